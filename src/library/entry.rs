//! An entry as the library holds it.

use std::ops::Deref;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Map, Value};

use super::{HeldContents, History, Pack};
use crate::diagnostic::SourceFile;
use crate::format::{ContentFormat, Shape};
use crate::language::Language;
use crate::model::{Common, EntryBody, Key, Kind, Ref, Source};
use crate::text::fold;

#[derive(Clone)]
pub struct Entry {
    pub key: Key,
    pub pack: Arc<Pack>,
    /// The format that its keys were read in. A nearer pack may have declared them anew.
    pub format: Arc<ContentFormat>,
    pub contents: HeldContents,
    /// The extended pack's entry that has this id.
    pub inherited: Option<Arc<Self>>,
    pub history: History,
}

impl Entry {
    /// The language of its main text, which a patch in another language may have left as it was.
    pub fn language(&self) -> &Language {
        self.language_of(self.common.text.as_deref().unwrap_or(self.name()))
    }

    /// The language of its name, or of one of its texts.
    pub fn language_of(&self, text: &str) -> &Language {
        self.targets.language_of(text)
    }

    pub fn shape(&self) -> Shape<'_> {
        self.format.shape(self.key.kind)
    }

    pub fn typed<T: EntryBody>(&self) -> Option<Typed<'_, T>> {
        // All declared kinds have the same body.
        if self.key.kind != T::KIND {
            return None;
        }
        Some(Typed { entry: self, body: T::of(&self.body)? })
    }

    /// The file with its keys, and then any with its text.
    pub fn files(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        let text_file = self.origin.text_file.as_ref().map(|text_file| &text_file.file);
        [&self.origin.file].into_iter().chain(text_file)
    }

    /// Its own text file, and those of the entries that it patches or replaces.
    pub fn text_files(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        let versions = std::iter::successors(Some(self), |entry| entry.inherited.as_deref());
        versions.filter_map(|entry| Some(&entry.origin.text_file.as_ref()?.file))
    }

    /// Whether it is a built-in entry of a declared kind, such as a monster. Packs that are older
    /// may have used its name, and their templates may not expect its kind, so it gives way to both.
    pub fn is_newcomer(&self) -> bool {
        self.pack.is_built_in() && matches!(self.key.kind, Kind::Declared(_))
    }

    pub fn has_tag(&self, wanted: &str) -> bool {
        self.tags().into_iter().any(|tag| fold(tag) == fold(wanted))
    }

    /// Its `source`, or else its pack's.
    pub fn source(&self) -> Source {
        self.common.source.clone().unwrap_or_else(|| self.pack.source())
    }

    /// The packs that share the credit, since they have patched it.
    pub fn further_sources(&self) -> Vec<Source> {
        let mut sources: Vec<_> =
            self.history.patched_by.iter().map(|pack| pack.source()).collect();
        sources.retain(|source| self.common.source.as_ref() != Some(source));
        sources
    }

    /// Whether its pack brought it in, and did not patch or replace an inherited entry.
    pub fn is_first(&self) -> bool {
        Arc::ptr_eq(&self.pack, &self.history.first_pack)
    }

    /// Every key of it that has a value, with references as ids.
    pub fn to_json(&self) -> Map<String, Value> {
        let common = Common { source: Some(self.source()), ..self.common.clone() };
        let mut keys = keys_of(&common);
        keys.extend(keys_of(&self.body));
        keys.extend(keys_of(&self.declared));
        keys
    }
}

/// The keys of a struct that have a value.
pub(super) fn keys_of(value: &impl Serialize) -> Map<String, Value> {
    match serde_json::to_value(value).map(without_nulls) {
        Ok(Value::Object(keys)) => keys,
        _ => Map::new(),
    }
}

fn without_nulls(value: Value) -> Value {
    match value {
        Value::Object(keys) => keys
            .into_iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(key, value)| (key, without_nulls(value)))
            .collect(),
        Value::Array(items) => items.into_iter().map(without_nulls).collect(),
        other => other,
    }
}

/// An entry whose kind is known. It derefs to the keys of that kind.
pub struct Typed<'a, T> {
    pub entry: &'a Entry,
    pub body: &'a T,
}

// Deriving these would ask that `T` be `Copy` too.
impl<T> Clone for Typed<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Typed<'_, T> {}

impl<T> Typed<'_, T> {
    pub fn reference(self) -> Ref<T> {
        Ref::to(&self.entry.key.id)
    }
}

impl<T> Deref for Typed<'_, T> {
    type Target = T;
    fn deref(&self) -> &T {
        self.body
    }
}
