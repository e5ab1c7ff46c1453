//! Laying packs over one another.

use std::{collections::HashMap, sync::Arc};

use super::{Compiled, defaults};
use crate::library::{Entry, Names};
use crate::model::Key;

/// What a pack inherits.
pub struct Layers {
    pub entries: crate::library::Entries,
    pub removed: HashMap<Key, Arc<Entry>>,
    pub system: serde_json::Map<String, serde_json::Value>,
    /// Each extended pack once, after all that it extends itself.
    pub lineage: Vec<Arc<Compiled>>,
}

impl Layers {
    pub fn over(bases: &[Arc<Compiled>]) -> Self {
        let system = defaults::VALUES.as_object().cloned().unwrap_or_default();
        let mut layers = Self { entries: Default::default(), removed: HashMap::new(), system, lineage: Vec::new() };
        for pack in bases.iter().flat_map(|base| base.lineage.iter().chain([base])) {
            if !layers.lineage.iter().any(|known| Arc::ptr_eq(known, pack)) {
                layers.remove(&pack.removes);
                layers.add(&pack.own);
                layers.system.extend(pack.house_rules.clone());
                layers.lineage.push(Arc::clone(pack));
            }
        }
        layers
    }

    pub fn remove(&mut self, keys: &[Key]) {
        self.removed.extend(keys.iter().filter_map(|key| Some((key.clone(), Arc::clone(self.entries.get(key)?)))));
        if !keys.is_empty() {
            self.entries.retain(|key, _| !self.removed.contains_key(key));
        }
    }

    pub fn add(&mut self, entries: &[Arc<Entry>]) {
        for entry in entries {
            self.removed.remove(&entry.key);
            self.entries.insert(entry.key.clone(), Arc::clone(entry));
        }
    }

    /// The names of the entries that `keep` accepts.
    pub fn names(&self, keep: impl Fn(&Key) -> bool) -> Names {
        let mut names = Names::default();
        for entry in self.entries.values().filter(|entry| keep(&entry.key)) {
            let behind = self.lineage.iter().rev().position(|pack| Arc::ptr_eq(&pack.library.pack, &entry.pack));
            add_names(&mut names, entry, behind.map_or(0, |behind| behind + 1));
        }
        names
    }

    pub fn removed_names(&self) -> Names {
        let mut names = Names::default();
        self.removed.values().for_each(|entry| add_names(&mut names, entry, 0));
        names
    }
}

fn add_names(names: &mut Names, entry: &Entry, distance: usize) {
    names.add(&entry.key, distance, entry.name(), entry.common.aliases.iter().map(|alias| &**alias));
}
