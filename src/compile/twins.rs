//! What a pack means when it names an id that several of its bases brought in.
//!
//! Such entries are twins. The last keeps the id, and a patch or a replacement changes only that
//! one. But whoever hides or removes `orb` wants no orb to be left, so those two reach every twin.
//! `ID--PACK` always means one entry.

use super::drafts::{EntryDraft, MAX_ID_BYTES};
use super::layers::Layers;
use crate::library::Entry;
use crate::model::Key;
use crate::text::fold;

/// Points a patch or a replacement that is headed `ID--PACK` at that pack's entry, even if the
/// entry has kept its id.
pub fn resolve_heading(draft: &mut EntryDraft, inherited: &Layers) {
    let heading = &draft.written_id;
    if !heading.contains("--") || heading.len() > MAX_ID_BYTES {
        return;
    }
    let node = &draft.origin.node;
    let is_override = node.is_true("patches") || node.is_true("replaces");
    if !is_override || inherited.last_version(&draft.key).is_some() {
        return;
    }

    // The id may have two hyphens of its own, so each place is tried.
    for (at, _) in heading.match_indices('-') {
        let Some(pack_id) = heading[at..].strip_prefix("--") else { continue };
        let key = Key::new(draft.key.kind, &heading[..at]);
        if let Some(entry) = inherited.last_version(&key)
            && *entry.history.first_pack.info.id == *pack_id
        {
            draft.key = key;
            return;
        }
    }
}

/// The earlier twins of the entries that `drafts` make GM-only under the shared id.
pub fn hidden_by(drafts: &[EntryDraft], inherited: &Layers) -> Vec<Key> {
    let mut hidden = Vec::new();
    for draft in drafts {
        if draft.origin.node.is_true("gm_only") && draft.written_id == draft.key.id {
            let twins = inherited.ids.twins(&draft.key);
            hidden.extend(twins.filter(|twin| **twin != draft.key).cloned());
        }
    }
    hidden
}

/// The twins of `removed` that go with it, because the words in `remove` fit them as well.
pub fn removed_with(removed: &Key, written: &str, inherited: &Layers) -> Vec<Key> {
    let Some(entry) = inherited.entries.get(removed) else { return Vec::new() };
    let shared = Key::new(removed.kind, entry.history.first_id.clone());
    let (_, name) = inherited.kinds.format.kinds.split_prefix(written);
    let folded = fold(name);

    let mut keys = Vec::new();
    for key in inherited.ids.twins(&shared) {
        if key != removed
            && let Some(twin) = inherited.entries.get(key)
            && is_called(twin, &folded)
        {
            keys.push(key.clone());
        }
    }
    keys
}

fn is_called(entry: &Entry, folded: &str) -> bool {
    fold(&entry.history.first_id) == folded
        || fold(entry.name()) == folded
        || entry.aliases().into_iter().any(|alias| fold(alias) == folded)
}
