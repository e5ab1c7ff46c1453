//! Knowing that nothing on disk has changed, which spares reading a large pack at every key.

use crate::host::watch::Watch;
use crate::host::watched_packs::watch_library;
use crate::library::Library;

/// Fewer files than this are read again, which is quick and needs no watching.
const MANY_FILES: usize = 50;

#[derive(Default)]
pub enum SavedFiles {
    #[default]
    Unwatched,
    Watched(Box<Watch>),
    /// The system has refused, and is not asked again.
    Unwatchable,
}

impl SavedFiles {
    pub fn may_have_changed(&mut self) -> bool {
        match self {
            Self::Watched(watch) => watch.may_have_changed(),
            Self::Unwatched | Self::Unwatchable => true,
        }
    }

    /// For after all of these have been read.
    pub fn watch(&mut self, libraries: &[&Library]) {
        let packs = libraries.iter().flat_map(|library| library.packs());
        let on_disk = packs.filter(|pack| pack.root.folder().is_some());
        let has_many = on_disk.map(|pack| pack.files).sum::<usize>() >= MANY_FILES;
        match self {
            Self::Unwatched if has_many => *self = Self::Watched(Box::new(Watch::new())),
            Self::Watched(_) if !has_many => *self = Self::Unwatched,
            _ => {}
        }

        let Self::Watched(watch) = self else { return };
        if libraries.iter().any(|library| watch_library(watch, library).is_err()) {
            *self = Self::Unwatchable;
        }
    }
}
