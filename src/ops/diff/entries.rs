//! Pairing the entries of two versions of a pack.

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value};

use super::meaning::Meaning;
use super::{ChangeSort, GameChange, Renames};
use crate::library::{Entry, Library};
use crate::model::Key;
use crate::text::fold;

/// These say how an entry is written down, and not what it is.
const KEYS_OF_THE_FILE: [&str; 4] = ["text_file", "patches", "replaces", "allow"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    WholeGame,
    /// Among several packs, what one inherits is told of with the pack that it comes from.
    OwnEntries,
}

/// An entry is renamed if a new one of its kind has its id or its name as an alias.
pub fn renames(old: &Library, new: &Library) -> Renames {
    let mut by_alias = HashMap::new();
    for entry in new.all().filter(|entry| old.entry(&entry.key).is_none()) {
        for alias in &entry.common.aliases {
            by_alias.entry((entry.key.kind, fold(alias))).or_insert(&entry.key);
        }
    }

    let mut renames = Renames::new();
    let mut taken = HashSet::new();
    for entry in old.all().filter(|entry| new.entry(&entry.key).is_none()) {
        let find = |name: &str| by_alias.get(&(entry.key.kind, fold(name)));
        if let Some(&key) = find(&entry.key.id).or_else(|| find(entry.name()))
            && taken.insert(key)
        {
            renames.insert(entry.key.clone(), key.clone());
        }
    }
    renames
}

pub fn compare(old: &Library, new: &Library, renames: &Renames, scope: Scope) -> Vec<GameChange> {
    let earlier_keys: HashMap<&Key, &Key> = renames.iter().map(|(old, new)| (new, old)).collect();
    let is_whole = scope == Scope::WholeGame;
    let mut changes = Vec::new();

    for entry in new.all() {
        let key = earlier_keys.get(&entry.key).copied().unwrap_or(&entry.key);
        match old.entry(key) {
            Some(before) if std::ptr::eq(before, entry) => {}
            Some(before) if is_whole || new.is_own(entry) || old.is_own(before) => {
                changes.extend(changed(
                    Meaning::of_entries((old, before), (new, entry), renames),
                    new,
                    before,
                    entry,
                ));
            }
            None if is_whole || new.is_own(entry) || old.removed.contains_key(key) => {
                changes.push(about(new, entry, ChangeSort::Added));
            }
            _ => {}
        }
    }
    for entry in old.all() {
        let is_gone = new.entry(&entry.key).is_none() && !renames.contains_key(&entry.key);
        if is_gone && (is_whole || old.is_own(entry) || new.removed.contains_key(&entry.key)) {
            changes.push(about(new, entry, ChangeSort::Removed));
        }
    }
    changes
}

/// What a new pack's patch or replacement does to the entry that it inherits.
pub fn overridden(library: &Library, base: &Entry, entry: &Entry) -> Option<GameChange> {
    let renames = Renames::new();
    changed(Meaning::of_entries((library, base), (library, entry), &renames), library, base, entry)
}

fn changed(
    meaning: Meaning<'_>,
    library: &Library,
    old: &Entry,
    new: &Entry,
) -> Option<GameChange> {
    let (keys, details) = meaning.compare(&keys_of(old), &keys_of(new), [old.shape(), new.shape()]);
    let mut change = GameChange { keys, details, ..about(library, new, ChangeSort::Changed) };
    if old.key != new.key {
        change.change = ChangeSort::Renamed;
        change.from = Some(old.key.id.to_string());
    } else if change.keys.is_empty() {
        return None;
    }
    Some(change)
}

fn keys_of(entry: &Entry) -> Map<String, Value> {
    let mut keys = entry.to_json();
    keys.retain(|key, _| !KEYS_OF_THE_FILE.contains(&key.as_str()));
    // Without one of its own, it would change with the title of its pack.
    if entry.common.source.is_none() {
        keys.shift_remove("source");
    }
    keys
}

pub fn about(library: &Library, entry: &Entry, change: ChangeSort) -> GameChange {
    GameChange {
        kind: entry.key.kind.key().into(),
        id: entry.key.id.to_string(),
        change,
        keys: Vec::new(),
        name: entry.name().into(),
        pack: library.pack.info.id.to_string(),
        from: None,
        details: Vec::new(),
        noun: entry.key.kind.noun().into(),
        pack_title: library.pack.info.title.to_string(),
    }
}
