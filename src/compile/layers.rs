//! Laying packs over one another.

use std::collections::HashMap;
use std::sync::Arc;

use super::conflicts::{Change, ChangesByEntry};
use super::extends::Base;
use super::ids::TwinIds;
use super::known_kinds::KnownKinds;
use super::redirect::Redirect;
use super::{Compiled, defaults, patch};
use crate::diagnostic::Diagnostic;
use crate::library::{ChangeKind, Entries, Entry, FullId, Names, Pack};
use crate::model::{HouseRules, Key};
use crate::source::{Field, Node, Value};

/// What a pack inherits.
#[derive(Default)]
pub struct Layers {
    pub entries: Entries,
    pub removed: HashMap<Key, Arc<Entry>>,
    pub system: HouseRules,
    pub kinds: KnownKinds,
    /// Each extended pack once, after all that it extends itself.
    pub lineage: Vec<Arc<Compiled>>,
    /// Their manifests, with links that lead to these entries.
    pub packs: Vec<Arc<Pack>>,
    pub changes: ChangesByEntry,
    pub ids: TwinIds,
}

impl Layers {
    pub fn of(bases: &[Base], problems: &mut Vec<Diagnostic>) -> Self {
        let lineage = lineage_of(bases);
        let mut layers = Self {
            system: defaults::VALUES.as_object().cloned().unwrap_or_default(),
            kinds: KnownKinds::of(&lineage),
            ids: TwinIds::among(&lineage),
            ..Self::default()
        };
        for pack in &lineage {
            layers.lay_pack(pack, problems);
        }
        layers.lineage = lineage;
        layers
    }

    fn lay_pack(&mut self, pack: &Arc<Compiled>, problems: &mut Vec<Diagnostic>) {
        let moved = self.ids.moved_from(&pack.library);
        let redirect = Redirect { moved, ..Redirect::new(&self.kinds.format.kinds) };

        let removes = redirect.keys(&pack.removes);
        for key in &removes {
            if let Some(entry) = self.last_version(key).cloned() {
                self.record(pack, ChangeKind::Remove, entry);
            }
        }
        self.remove(&removes);
        self.hide(&redirect.keys(&pack.hides));

        self.lay_manifest(pack, &redirect);
        self.entries.reserve(pack.own.len());
        for entry in &pack.own {
            if let Err(problem) = self.lay_entry(pack, entry, &redirect) {
                problems.push(*problem);
            }
        }
    }

    fn lay_manifest(&mut self, pack: &Compiled, redirect: &Redirect) {
        let manifest = &pack.library.pack;
        if redirect.moved.is_empty() {
            self.system.extend(pack.house_rules.clone());
            self.packs.push(Arc::clone(manifest));
            return;
        }

        if let Some(system) = redirect.system(manifest) {
            for field in system.fields() {
                if pack.house_rules.contains_key(field.key.as_str()) {
                    self.system.insert(field.key.to_string(), field.node.to_json());
                }
            }
        }
        self.packs.push(Arc::new(redirect.pack(manifest)));
    }

    fn lay_entry(
        &mut self,
        pack: &Arc<Compiled>,
        own: &Arc<Entry>,
        redirect: &Redirect,
    ) -> Result<(), Box<Diagnostic>> {
        let own = if redirect.moved.is_empty() {
            Arc::clone(own)
        } else {
            Arc::new(redirect.entry(own)?)
        };
        let Some(under) = self.last_version(&own.key) else {
            self.add(own);
            return Ok(());
        };

        // A patch is merged again if a pack beside it has changed the entry that it was made for.
        let is_unchanged = own.inherited.as_ref().is_some_and(|seen| Arc::ptr_eq(seen, under));
        let (action, result) = if !own.common.patches {
            (ChangeKind::Replace, Arc::clone(&own))
        } else if is_unchanged {
            (ChangeKind::Patch, Arc::clone(&own))
        } else if let Some(merged) = patch::lay_over(&own, under, &self.kinds.format)? {
            (ChangeKind::Patch, Arc::new(merged))
        } else {
            (ChangeKind::Replace, Arc::clone(&own))
        };
        self.record(pack, action, own);
        self.add(result);
        Ok(())
    }

    fn record(&mut self, pack: &Arc<Compiled>, action: ChangeKind, entry: Arc<Entry>) {
        let changes = self.changes.entry(entry.key.clone()).or_default();
        changes.push(Change { pack: Arc::clone(pack), action, entry });
    }

    /// The entry with this key, even if it has been removed.
    pub fn last_version(&self, key: &Key) -> Option<&Arc<Entry>> {
        self.entries.get(key).or_else(|| self.removed.get(key))
    }

    pub fn add(&mut self, entry: Arc<Entry>) {
        self.removed.remove(&entry.key);
        self.entries.insert(entry.key.clone(), entry);
    }

    pub fn remove(&mut self, keys: &[Key]) {
        if keys.is_empty() {
            return;
        }
        for key in keys {
            if let Some(entry) = self.entries.get(key) {
                self.removed.insert(key.clone(), Arc::clone(entry));
            }
        }
        // All at once, since taking one out shifts every entry after it.
        self.entries.retain(|key, _| !self.removed.contains_key(key));
    }

    /// Makes these entries GM-only, even removed ones, which inherited text may still name.
    pub fn hide(&mut self, keys: &[Key]) {
        for key in keys {
            if let Some(entry) = self.entries.get_mut(key).or(self.removed.get_mut(key)) {
                make_gm_only(Arc::make_mut(entry));
            }
        }
    }

    /// The names of the entries that `keep` accepts.
    pub fn names(&self, keep: impl Fn(&Key) -> bool) -> Names {
        let mut names = Names::new(&self.kinds.format.kinds);
        names.reserve(self.entries.len());
        for entry in self.entries.values() {
            if keep(&entry.key) {
                add_names(&mut names, entry, self.distance_of_names(entry));
            }
        }
        names
    }

    fn distance_of_names(&self, entry: &Entry) -> usize {
        if entry.is_newcomer() {
            return usize::MAX;
        }
        self.distance_as_twin(entry).unwrap_or_else(|| self.distance_of(&entry.pack))
    }

    pub fn removed_names(&self) -> Names {
        let mut names = Names::new(&self.kinds.format.kinds);
        for entry in self.removed.values() {
            add_names(&mut names, entry, 0);
        }
        names
    }

    /// How far away the names of an entry are, if it has lost its id to a twin. They stay as far
    /// as its first pack, so that no patch wins the bare name back for it.
    pub fn distance_as_twin(&self, entry: &Entry) -> Option<usize> {
        if entry.key.id == entry.history.first_id {
            return None;
        }
        Some(self.distance_of(&entry.history.first_pack))
    }

    /// How far behind the inheriting pack `pack` is. That pack itself is at 0.
    fn distance_of(&self, pack: &Arc<Pack>) -> usize {
        let mut nearest_first = self.lineage.iter().rev();
        match nearest_first.position(|base| Arc::ptr_eq(&base.library.pack, pack)) {
            Some(between) => between + 1,
            None => 0,
        }
    }
}

fn lineage_of(bases: &[Base]) -> Vec<Arc<Compiled>> {
    let mut lineage: Vec<Arc<Compiled>> = Vec::new();
    for base in bases {
        for pack in base.pack.lineage.iter().chain([&base.pack]) {
            if !lineage.iter().any(|known| Arc::ptr_eq(known, pack)) {
                lineage.push(Arc::clone(pack));
            }
        }
    }
    lineage
}

/// The key is also set in the tree, since that is what a later patch inherits from.
fn make_gm_only(entry: &mut Entry) {
    entry.common.gm_only = true;
    let span = entry.origin.node.span;
    if let Value::Table(fields) = &mut entry.origin.node.value {
        fields.retain(|field| field.key != "gm_only");
        let node = Node::new(Value::Bool(true), span);
        fields.push(Field { key: "gm_only".into(), key_span: span, node });
    }
}

fn add_names(names: &mut Names, entry: &Entry, distance: usize) {
    names.add(&entry.key, FullId::of(entry), distance, entry.name(), entry.aliases());
}
