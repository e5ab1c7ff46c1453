//! What the packs of a library have done to an entry.

use std::sync::Arc;

use compact_str::CompactString;

use super::Pack;
use crate::diagnostic::Place;
use crate::model::Key;

#[derive(Clone)]
pub struct History {
    /// The pack that brought the entry in. This tells it from another pack's of the same id.
    pub first_pack: Arc<Pack>,
    /// The id that it had in that pack.
    pub first_id: CompactString,
    /// The id in its heading. The entry's key may have `--PACK` where this has not, or the reverse.
    pub written_id: String,
    /// For a patch or a replacement, the keys that it has in its own file. Those in `source` are
    /// written `source.KEY`.
    pub settings: Vec<String>,
    /// The packs that have patched it, the farthest first.
    pub patched_by: Vec<Arc<Pack>>,
}

impl History {
    /// That of an entry which `pack` brings in.
    pub fn new(pack: &Arc<Pack>, key: &Key, written_id: String) -> Self {
        Self {
            first_pack: Arc::clone(pack),
            first_id: key.id.clone(),
            written_id,
            settings: Vec::new(),
            patched_by: Vec::new(),
        }
    }

    /// Whether a patch or a replacement has this key in its own file.
    pub fn sets(&self, key: &str) -> bool {
        self.settings.iter().any(|setting| setting.split('.').next() == Some(key))
    }
}

/// Two packs, of which neither extends the other, that want different things of one entry.
#[derive(Clone)]
pub struct Conflict {
    pub key: Key,
    pub earlier: Side,
    pub later: Side,
    /// The earlier pack's keys that are lost. Empty if one of the two removes the entry.
    pub settings: Vec<String>,
    /// The item of `extends` that brings in the later pack.
    pub place: Place,
}

/// What one of the two packs in a conflict does to the entry, and where.
#[derive(Clone)]
pub struct Side {
    pub pack: Arc<Pack>,
    pub action: ChangeKind,
    pub place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChangeKind {
    Patch,
    Replace,
    Remove,
}
