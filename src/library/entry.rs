use std::{collections::HashMap, path::PathBuf, sync::Arc};

use super::Pack;
use crate::diagnostic::{Place, Slip};
use crate::model::{Body, Common, EntryBody, Key, Source};
use crate::source::Origin;

pub struct Entry {
    pub key: Key,
    pub pack: Arc<Pack>,
    pub common: Common,
    pub body: Body,
    pub origin: Origin,
    pub targets: Targets,
}

impl Entry {
    pub fn name(&self) -> &str {
        &self.common.name
    }

    pub fn typed<T: EntryBody>(&self) -> Option<Typed<'_, T>> {
        T::of(&self.body).map(|body| Typed { entry: self, body })
    }

    /// Its `source`, or else its pack's.
    pub fn source(&self) -> Source {
        self.common.source.clone().unwrap_or_else(|| self.pack.source())
    }

    /// Every key of it that has a value, with references as ids.
    pub fn to_json(&self) -> serde_json::Map<String, serde_json::Value> {
        let parts = [serde_json::to_value(&self.common), serde_json::to_value(&self.body)];
        let keys = parts.into_iter().flatten().filter_map(|part| match without_nulls(part) {
            serde_json::Value::Object(keys) => Some(keys),
            _ => None,
        });
        keys.flatten().collect()
    }
}

pub(super) fn without_nulls(value: serde_json::Value) -> serde_json::Value {
    match value {
        serde_json::Value::Object(keys) => keys
            .into_iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(key, value)| (key, without_nulls(value)))
            .collect(),
        serde_json::Value::Array(items) => items.into_iter().map(without_nulls).collect(),
        other => other,
    }
}

/// An entry whose kind is known. It derefs to the keys of that kind.
pub struct Typed<'a, T> {
    pub entry: &'a Entry,
    pub body: &'a T,
}

impl<T> Clone for Typed<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Typed<'_, T> {}

impl<T> std::ops::Deref for Typed<'_, T> {
    type Target = T;
    fn deref(&self) -> &T {
        self.body
    }
}

/// Where the names in an entry or manifest lead, as seen from its own pack.
#[derive(Clone, Default)]
pub struct Targets {
    /// By a link's target as written. A broken link that was allowed is not here.
    pub links: HashMap<String, Key>,
    /// By an image's path as written.
    pub images: HashMap<String, Image>,
    /// Every reference and link, in the order written.
    pub mentions: Vec<Mention>,
    pub loose_ends: Vec<LooseEnd>,
}

/// Brackets in text that lead nowhere. The lints judge whether that is a mistake.
#[derive(Clone)]
pub struct LooseEnd {
    pub kind: LooseKind,
    pub place: Place,
}

#[derive(Clone)]
pub enum LooseKind {
    /// A link, and the target that it surely means.
    Link(Slip, Option<String>),
    Value(Slip),
    Word(String),
}

/// An image that is known to be inside its pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub file: PathBuf,
    /// The pack's id, then the path in it, with `/`.
    pub name: String,
}

#[derive(Clone)]
pub struct Mention {
    pub target: Key,
    pub is_link: bool,
}
