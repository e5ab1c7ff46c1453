//! Where each pack of a shelf is, and where an inherited entry has its page.

use std::collections::{HashMap, HashSet};

use super::paths::{entry_path, file_stem};
use crate::library::{Entry, Library, Pack};
use crate::model::Key;
use crate::source::Root;

pub struct PackFolders<'a> {
    by_root: HashMap<&'a Root, Home<'a>>,
}

struct Home<'a> {
    /// From the top of the shelf, with a `/` at the end.
    folder: String,
    library: &'a Library,
}

impl<'a> PackFolders<'a> {
    /// Of two packs with one id, the later gets a number.
    pub fn new(libraries: impl Iterator<Item = &'a Library>) -> Self {
        let mut by_root = HashMap::new();
        let mut taken = HashSet::new();
        for library in libraries {
            let stem = file_stem(&library.pack.info.id);
            let mut name = stem.clone();
            let mut number = 1;
            while !taken.insert(name.clone()) {
                number += 1;
                name = format!("{stem}_{number}");
            }
            by_root.insert(&library.pack.root, Home { folder: format!("packs/{name}/"), library });
        }
        Self { by_root }
    }

    pub fn of_pack(&self, pack: &Pack) -> Option<&str> {
        Some(&self.by_root.get(&pack.root)?.folder)
    }

    /// From the top of the shelf to the entry's page in the pack that wrote it.
    pub fn path_of(&self, entry: &Entry) -> Option<String> {
        let folder = self.of_pack(&entry.pack)?;
        let (_, at_home) = self.at_home(entry)?;
        Some([folder, &entry_path(&at_home.key)].concat())
    }

    /// The entry as its own pack has it. It has another id there if it has since met a twin.
    pub fn at_home(&self, entry: &Entry) -> Option<(&'a Library, &'a Entry)> {
        let library = self.by_root.get(&entry.pack.root)?.library;
        let is_same = |other: &&Entry| {
            other.origin.id_span == entry.origin.id_span
                && other.origin.file.path == entry.origin.file.path
        };
        let as_written = || library.entry(&Key::new(entry.key.kind, &entry.history.written_id));
        let found =
            library.entry(&entry.key).filter(is_same).or_else(|| as_written().filter(is_same));
        Some((library, found.or_else(|| library.all().find(is_same))?))
    }
}
