//! A pack together with those that it extends, resolved, as plain data.

mod background;
mod contents;
mod entry;
mod history;
mod magic;
mod map_key;
mod names;
mod pack;
mod parts;
mod spellings;
mod stand_ins;
mod table_names;
mod tables;
mod targets;
mod values;
mod visibility;
mod wording;

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;

pub use contents::{EntryContents, HeldContents};
pub use entry::{Entry, Typed};
pub use history::{ChangeKind, Conflict, History, Side};
pub use map_key::comparable_key;
pub use names::{Found, FullId, Names};
pub use pack::Pack;
pub use table_names::{
    InnerNames, ROLL_PREFIX, has_roll_prefix, owner_and_table, rolled_name, table_names,
};
pub use tables::{EntryTable, ListKey, TablePart};
pub use targets::{Image, InTable, LooseEnd, LooseKind, Mention, Targets};
pub use values::{system_value, system_value_names};
pub use visibility::{Owner, Visibility};
pub use wording::{GameValue, SystemTable, WordedSetting, Wording};

use crate::model::{EntryBody, Key, Kinds, Ref, System};
use crate::source::{Root, UnreadLink};

pub type Entries = IndexMap<Key, Arc<Entry>, foldhash::fast::RandomState>;

/// A reference can lead nowhere even in a library with no errors: to an entry that a later pack
/// removed, or from the `[system]` of a pack that stands alone.
#[derive(Clone)]
pub struct Library {
    /// The pack that was compiled.
    pub pack: Arc<Pack>,
    /// The packs that it extends, the farthest first.
    pub bases: Vec<Arc<Pack>>,
    /// The farthest pack's first, each in the order written. A replacement keeps the place of the
    /// original.
    pub entries: Entries,
    /// What `remove` dropped, so that inherited text can still name it.
    pub removed: HashMap<Key, Arc<Entry>>,
    pub names: Arc<Names>,
    /// Where the packs that it extends disagree.
    pub conflicts: Vec<Conflict>,
    /// The symbolic links among its own files that were not followed.
    pub unread_links: Vec<UnreadLink>,
}

impl Library {
    pub fn system(&self) -> &System {
        &self.pack.system
    }

    pub fn kinds(&self) -> &Kinds {
        &self.pack.format.kinds
    }

    /// Every pack, the farthest first.
    pub fn packs(&self) -> impl DoubleEndedIterator<Item = &Arc<Pack>> {
        self.bases.iter().chain([&self.pack])
    }

    pub fn all(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values().map(Arc::as_ref)
    }

    /// The entries of every pack that is not built in.
    pub fn homebrew(&self) -> impl Iterator<Item = &Entry> {
        self.all().filter(|entry| !entry.pack.is_built_in())
    }

    pub fn every<T: EntryBody + 'static>(&self) -> impl Iterator<Item = Typed<'_, T>> {
        self.all().filter_map(Entry::typed)
    }

    pub fn entry(&self, key: &Key) -> Option<&Entry> {
        self.entries.get(key).map(Arc::as_ref)
    }

    pub fn get<T: EntryBody>(&self, reference: &Ref<T>) -> Option<Typed<'_, T>> {
        self.entry(&reference.key())?.typed()
    }

    /// The name to print for a reference, even one that leads nowhere.
    pub fn name_of<'a>(&'a self, key: &'a Key) -> &'a str {
        match self.entries.get(key).or_else(|| self.removed.get(key)) {
            Some(entry) => entry.name(),
            None => &key.id,
        }
    }

    /// The library as if the pack had removed each entry that [`Entry::is_newcomer`].
    pub fn without_newcomers(&self) -> Self {
        let mut entries = self.entries.clone();
        let mut removed = self.removed.clone();
        removed.extend(entries.extract_if(.., |_, entry| entry.is_newcomer()));
        Self {
            pack: Arc::clone(&self.pack),
            bases: self.bases.clone(),
            names: Arc::new(self.names.filtered(|key, _| entries.contains_key(key))),
            entries,
            removed,
            conflicts: Vec::new(),
            unread_links: Vec::new(),
        }
    }

    /// The library as if each entry that `is_secret` accepts were `gm_only`.
    pub fn with_secrets(&self, is_secret: impl Fn(&Entry) -> bool) -> Self {
        let mut entries = self.entries.clone();
        for entry in entries.values_mut().filter(|entry| is_secret(entry)) {
            Arc::make_mut(entry).common.gm_only = true;
        }
        Self {
            pack: Arc::clone(&self.pack),
            bases: self.bases.clone(),
            names: Arc::clone(&self.names),
            entries,
            removed: self.removed.clone(),
            conflicts: Vec::new(),
            unread_links: Vec::new(),
        }
    }

    /// Whether the entry is the compiled pack's own. With no pack, all the built-in entries are.
    pub fn is_own(&self, entry: &Entry) -> bool {
        Arc::ptr_eq(&entry.pack, &self.pack) || self.pack.root == Root::Defaults
    }
}
