//! Building the maps and lists that templates read.

use serde::ser::{Serialize, SerializeStruct, Serializer};
use tera::Value;

/// A map for a template, from `name: value` pairs.
macro_rules! map {
    ($($name:ident: $value:expr),* $(,)?) => {
        $crate::render::value::record(&[$((stringify!($name), tera::Value::from($value))),*])
    };
}

pub(super) use map;

/// Named values, which keep their order.
struct Record<'f>(&'f [(&'static str, Value)]);

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Record", self.0.len())?;
        for (name, value) in self.0 {
            record.serialize_field(name, value)?;
        }
        record.end()
    }
}

/// Tera would copy a map of ours into one of its own, but fills that straight from a struct.
pub fn record(fields: &[(&'static str, Value)]) -> Value {
    Value::from_serializable(&Record(fields))
}

pub fn list<T>(items: impl IntoIterator<Item = T>, convert: impl FnMut(T) -> Value) -> Value {
    let values: Vec<Value> = items.into_iter().map(convert).collect();
    values.into()
}

pub fn strings<T: ToString>(items: &[T]) -> Value {
    list(items, |item| item.to_string().into())
}
