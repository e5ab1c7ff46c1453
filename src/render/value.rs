//! Building the maps and lists that templates read.

use std::collections::BTreeMap;

use tera::Value;

/// A map for a template, from `name: value` pairs.
macro_rules! map {
    ($($name:ident: $value:expr),* $(,)?) => {
        $crate::render::value::record([$((stringify!($name), tera::Value::from($value))),*])
    };
}

pub(super) use map;

/// A map's key that sorts by its position, so that the fields keep their order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct OrderedKey {
    position: usize,
    name: &'static str,
}

impl From<OrderedKey> for tera::value::Key<'static> {
    fn from(key: OrderedKey) -> Self {
        key.name.into()
    }
}

/// Tera copies any map into one of its own. A `BTreeMap` saves hashing each key twice.
pub fn record<const N: usize>(fields: [(&'static str, Value); N]) -> Value {
    let numbered = fields.into_iter().enumerate();
    let ordered = numbered.map(|(position, (name, value))| (OrderedKey { position, name }, value));
    BTreeMap::from_iter(ordered).into()
}

pub fn list<T>(items: impl IntoIterator<Item = T>, convert: impl FnMut(T) -> Value) -> Value {
    let values: Vec<Value> = items.into_iter().map(convert).collect();
    values.into()
}

pub fn strings<T: ToString>(items: &[T]) -> Value {
    list(items, |item| item.to_string().into())
}
