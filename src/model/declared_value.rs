//! What an entry has under a key that a pack declared.

use indexmap::IndexMap;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    COUNT_KEY, Cell, Cost, Equipment, Key, KeyDeclaration, Kind, Name, Passage, Text, ValueType,
};
use crate::dice::Dice;

/// By their keys.
pub type DeclaredValues = IndexMap<String, DeclaredValue>;

/// It knows its own type, since a nearer pack may declare its key anew.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum DeclaredValue {
    Line(Cell),
    Number(serde_json::Number),
    Flag(bool),
    Dice(Dice),
    Price(Cost),
    /// Spelled as it was declared.
    Choice(Name),
    Text(Text),
    Passage(Passage),
    Equipment(Equipment),
    Reference(#[serde(serialize_with = "only_the_id")] Key),
    Counted(CountedEntry),
    List(Vec<Self>),
}

/// So many of one entry: "2d6 rats".
#[derive(Clone, Debug)]
pub struct CountedEntry {
    pub key: Key,
    pub count: Dice,
}

impl Serialize for CountedEntry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let count = self.count.to_string();
        serializer.collect_map([(self.key.kind.key(), &*self.key.id), (COUNT_KEY, &*count)])
    }
}

#[derive(Deserialize)]
#[serde(untagged)]
enum WrittenReference {
    Id(String),
    Counted {
        count: Option<Dice>,
        #[serde(flatten)]
        by_kind: IndexMap<String, String>,
    },
}

impl DeclaredValue {
    /// Reads one value, which in a list is one item.
    pub fn read<'de, D: Deserializer<'de>>(
        declaration: &KeyDeclaration,
        written: D,
    ) -> Result<Self, D::Error> {
        let value = match declaration.value_type() {
            ValueType::Line => Self::Line(Deserialize::deserialize(written)?),
            ValueType::Number => Self::Number(Deserialize::deserialize(written)?),
            ValueType::Flag => Self::Flag(Deserialize::deserialize(written)?),
            ValueType::Dice => Self::Dice(Deserialize::deserialize(written)?),
            ValueType::Price => Self::Price(Deserialize::deserialize(written)?),
            ValueType::Choice => Self::Choice(chosen(declaration, Name::deserialize(written)?)),
            ValueType::Text => Self::Text(Deserialize::deserialize(written)?),
            ValueType::Passage => Self::Passage(Deserialize::deserialize(written)?),
            ValueType::Equipment => Self::Equipment(Deserialize::deserialize(written)?),
            ValueType::Reference(kind) => read_reference(kind, written)?,
        };
        Ok(value)
    }

    /// The items of a list, or else the value alone.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            single => std::slice::from_ref(single),
        }
    }
}

fn read_reference<'de, D: Deserializer<'de>>(
    kind: Kind,
    written: D,
) -> Result<DeclaredValue, D::Error> {
    let (id, count) = match WrittenReference::deserialize(written)? {
        WrittenReference::Id(id) => (id, None),
        WrittenReference::Counted { count, mut by_kind } => {
            let id = by_kind.swap_remove(kind.key());
            (id.ok_or_else(|| D::Error::missing_field(kind.key()))?, count)
        }
    };
    let key = Key::new(kind, id);
    match count {
        Some(count) => Ok(DeclaredValue::Counted(CountedEntry { key, count })),
        None => Ok(DeclaredValue::Reference(key)),
    }
}

fn chosen(declaration: &KeyDeclaration, written: Name) -> Name {
    let lower = written.to_lowercase();
    let declared = declaration.of.iter().find(|word| word.to_lowercase() == lower);
    declared.cloned().unwrap_or(written)
}

fn only_the_id<S: Serializer>(key: &Key, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&key.id)
}
