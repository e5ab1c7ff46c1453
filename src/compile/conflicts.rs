//! Finding where packs side by side want different things of one entry.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;

use super::Compiled;
use super::extends::Base;
use crate::library::{ChangeKind, Conflict, Entry, Side};
use crate::model::Key;

/// What one pack does to an entry that it inherits.
pub struct Change {
    pub pack: Arc<Compiled>,
    pub action: ChangeKind,
    /// The pack's version of the entry, or the one that it removes.
    pub entry: Arc<Entry>,
}

/// The changes to each entry, the farthest pack's first.
pub type ChangesByEntry = IndexMap<Key, Vec<Change>>;

/// The pack that brings the others together.
pub struct ExtendingPack<'a> {
    pub bases: &'a [Base],
    pub own: &'a [Arc<Entry>],
    pub removes: &'a [Key],
}

/// A change that is lost, wholly or in part, to a later one.
struct LostChange<'a> {
    loser: &'a Change,
    winner: &'a Change,
    /// The keys that are lost. Empty if one of the two removes the entry.
    settings: Vec<String>,
}

impl ExtendingPack<'_> {
    /// The conflicts that arise in this pack, and that it does not settle with a change of its own.
    pub fn conflicts(&self, changes: &ChangesByEntry) -> Vec<Conflict> {
        let mut conflicts = Vec::new();
        if self.bases.len() < 2 || changes.values().all(|changes| changes.len() < 2) {
            return conflicts;
        }

        let own: HashMap<_, _> = self.own.iter().map(|entry| (&entry.key, &**entry)).collect();
        for (key, changes) in changes {
            if changes.len() < 2 {
                continue;
            }
            let own_version = own.get(key).copied();
            let is_replaced = own_version.is_some_and(|entry| !entry.common.patches);
            if is_replaced || self.removes.contains(key) {
                continue;
            }
            for lost in lost_changes(changes, own_version) {
                if let Some(conflict) = self.conflict(key, lost) {
                    conflicts.push(conflict);
                }
            }
        }
        conflicts
    }

    /// Returns `None` if one base has both packs, since the conflict is then reported there.
    fn conflict(&self, key: &Key, lost: LostChange<'_>) -> Option<Conflict> {
        let LostChange { loser, winner, settings } = lost;
        let has_winner = |base: &&Base| base.pack.includes(&winner.pack);
        if self.bases.iter().filter(has_winner).any(|base| base.pack.includes(&loser.pack)) {
            return None;
        }

        let base = self.bases.iter().find(has_winner)?;
        let first_setting = settings.first().map(String::as_str);
        Some(Conflict {
            key: key.clone(),
            earlier: loser.side(first_setting),
            later: winner.side(first_setting),
            settings,
            place: base.place.clone(),
        })
    }
}

/// What is lost among the changes to one entry, apart from what `own_patch` settles.
fn lost_changes<'a>(changes: &'a [Change], own_patch: Option<&Entry>) -> Vec<LostChange<'a>> {
    let mut lost = Vec::new();
    for (index, loser) in changes.iter().enumerate() {
        let after = &changes[index + 1..];
        if let Some(winner) = winner_about_removal(loser, after) {
            if own_patch.is_none() {
                lost.push(LostChange { loser, winner, settings: Vec::new() });
            }
            continue;
        }

        let mut settings_by_winner: IndexMap<usize, Vec<String>> = IndexMap::new();
        for setting in loser.settings() {
            let is_settled = own_patch.is_some_and(|own| own.history.settings.contains(setting));
            if !is_settled && let Some(winner) = winner_of_setting(loser, after, setting) {
                settings_by_winner.entry(winner).or_default().push(setting.clone());
            }
        }
        for (winner, settings) in settings_by_winner {
            lost.push(LostChange { loser, winner: &after[winner], settings });
        }
    }
    lost
}

/// The last change, if just one of it and `earlier` removes the entry.
fn winner_about_removal<'a>(earlier: &Change, after: &'a [Change]) -> Option<&'a Change> {
    let last = after.last()?;
    // A pack may change whatever it extends.
    if after.iter().any(|later| later.pack.includes(&earlier.pack)) {
        return None;
    }
    if earlier.removes() == last.removes() {
        return None;
    }
    Some(last)
}

/// The index in `after` of the change whose value for `setting` stands in place of `earlier`'s.
fn winner_of_setting(earlier: &Change, after: &[Change], setting: &str) -> Option<usize> {
    if after.last()?.removes() {
        return None;
    }
    // A pack may change whatever it extends.
    if after.iter().any(|later| later.overrides(setting) && later.pack.includes(&earlier.pack)) {
        return None;
    }

    let index = after.iter().rposition(|later| later.overrides(setting))?;
    let winner = &after[index];
    let both_replace =
        earlier.action == ChangeKind::Replace && winner.action == ChangeKind::Replace;
    if both_replace || winner.value(setting) == earlier.value(setting) {
        return None;
    }
    Some(index)
}

impl Change {
    fn removes(&self) -> bool {
        self.action == ChangeKind::Remove
    }

    fn overrides(&self, setting: &str) -> bool {
        self.action == ChangeKind::Replace || self.settings().iter().any(|own| own == setting)
    }

    fn settings(&self) -> &[String] {
        match self.action {
            ChangeKind::Patch | ChangeKind::Replace => &self.entry.history.settings,
            ChangeKind::Remove => &[],
        }
    }

    /// The value as the model has it, so that two spellings of one value are the same.
    fn value(&self, setting: &str) -> Option<serde_json::Value> {
        let keys = serde_json::Value::Object(self.entry.to_json());
        let pointer = format!("/{}", setting.replace('.', "/"));
        keys.pointer(&pointer).cloned()
    }

    /// This change as one side of a conflict, pointing at `setting` if there is one.
    fn side(&self, setting: Option<&str>) -> Side {
        let pack = &self.pack.library.pack;
        let mut spot = match &pack.origin {
            Some(manifest) if self.removes() => manifest.spot().key("pack").key("remove"),
            _ => self.entry.origin.spot(),
        };
        if let Some(setting) = setting {
            for key in setting.split('.') {
                spot = spot.key(key);
            }
        }
        Side { pack: Arc::clone(pack), action: self.action, place: spot.place() }
    }
}
