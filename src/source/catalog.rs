//! What the built-in packs hold, as far as it is known without reading them. `build/catalog.rs`
//! writes the list.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::sources::BUILT_IN_FOLDER;

static CATALOG: &[CatalogFile] = include!(concat!(env!("OUT_DIR"), "/catalog.rs"));

pub struct CatalogFile {
    /// The pack's id, and then the path in it.
    path: &'static str,
    pub entries: &'static [CatalogEntry],
}

/// Where an entry is, and all of it that a pack needs to know of each entry that it inherits.
pub struct CatalogEntry {
    pub kind: &'static str,
    pub id: &'static str,
    /// From its heading to the next entry's.
    pub bytes: Range<usize>,
    pub keys: &'static [&'static str],
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub tags: &'static [&'static str],
    pub category: Option<&'static str>,
    pub table_names: &'static [&'static str],
}

impl CatalogFile {
    /// The content files of a built-in pack, in order.
    pub fn of_pack(id: &str) -> impl Iterator<Item = &'static Self> {
        CATALOG.iter().filter(move |file| file.path.split('/').next() == Some(id))
    }

    pub fn path(&self) -> PathBuf {
        Path::new(BUILT_IN_FOLDER).join(self.path)
    }
}
