//! Keeping apart twins: the entries to which unrelated packs gave one id.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::IndexMap;

use super::Compiled;
use crate::library::{Entry, Library, Pack};
use crate::model::Key;

/// An id becomes a file's name, and those are limited.
const MAX_SUFFIX_BYTES: usize = 40;

/// The key of each twin among some packs.
#[derive(Default)]
pub struct TwinIds {
    by_shared_key: HashMap<Key, Vec<Twin>>,
}

struct Twin {
    /// The pack that brought it in.
    pack: Arc<Pack>,
    key: Key,
}

impl TwinIds {
    /// The last pack keeps the id, and each earlier one's entry becomes `ID--PACK`.
    pub fn among(lineage: &[Arc<Compiled>]) -> Self {
        let mut ids = Self::default();
        if lineage.len() < 2 {
            return ids;
        }

        let mut owners: IndexMap<&Key, Vec<&Arc<Pack>>> = IndexMap::new();
        for entry in lineage.iter().flat_map(|pack| &pack.own) {
            if entry.is_first() {
                owners.entry(&entry.key).or_default().push(&entry.pack);
            }
        }

        let mut given = HashSet::new();
        for (&shared, packs) in &owners {
            let [earlier @ .., last] = &packs[..] else { continue };
            if earlier.is_empty() {
                continue;
            }
            let mut twins = vec![Twin { pack: Arc::clone(last), key: shared.clone() }];
            for &pack in earlier {
                let is_taken = |key: &Key| owners.contains_key(key) || given.contains(key);
                let key = suffixed_key(shared, &pack.info.id, is_taken);
                given.insert(key.clone());
                twins.push(Twin { pack: Arc::clone(pack), key });
            }
            ids.by_shared_key.insert(shared.clone(), twins);
        }
        ids
    }

    /// Maps the keys of one pack's library to those that they have among all the packs, where
    /// the two differ.
    pub fn moved_from(&self, library: &Library) -> HashMap<Key, Key> {
        let mut moved = HashMap::new();
        if self.by_shared_key.is_empty() {
            return moved;
        }
        for entry in library.entries.values().chain(library.removed.values()) {
            if let Some(key) = self.key_of(entry)
                && *key != entry.key
            {
                moved.insert(entry.key.clone(), key.clone());
            }
        }
        moved
    }

    /// The keys of all the entries that were first given this id, if there are several.
    pub fn twins(&self, shared: &Key) -> impl Iterator<Item = &Key> {
        let twins = self.by_shared_key.get(shared).map(Vec::as_slice).unwrap_or_default();
        twins.iter().map(|twin| &twin.key)
    }

    fn key_of(&self, entry: &Entry) -> Option<&Key> {
        let shared = Key::new(entry.key.kind, entry.history.first_id.clone());
        let twins = self.by_shared_key.get(&shared)?;
        let twin = twins.iter().find(|twin| Arc::ptr_eq(&twin.pack, &entry.history.first_pack))?;
        Some(&twin.key)
    }
}

/// `ID--PACK`, with a number after it if that is taken. It can be, since two packs may have one id,
/// and an entry's own id may have two hyphens in it.
fn suffixed_key(shared: &Key, pack_id: &str, is_taken: impl Fn(&Key) -> bool) -> Key {
    let suffix = &pack_id[..pack_id.floor_char_boundary(MAX_SUFFIX_BYTES)];
    let mut key = Key::new(shared.kind, format!("{}--{suffix}", shared.id));
    let mut number = 1;
    while is_taken(&key) {
        number += 1;
        key.id = format!("{}--{suffix}-{number}", shared.id).into();
    }
    key
}
