//! What an editor or a preview keeps of a pack from one check to the next.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::Compiled;
use super::files::FileOutline;
use super::images::find_image;
use super::index::PackIndex;
use super::limits::PackSize;
use crate::diagnostic::{Diagnostic, SourceFile, codes};
use crate::dice::Notation;
use crate::library::{LooseKind, Targets};
use crate::source::{FileSystem, Root, fonts};

/// More packs than this are not kept, since a session can meet any number of loose files.
const MAX_PACKS: usize = 1_000;

/// A file that cannot be read has none.
pub type Checksums = BTreeMap<PathBuf, Option<u32>>;

#[derive(Default)]
pub struct PackMemory {
    packs: Mutex<HashMap<Root, RememberedPack>>,
}

/// What compiling a pack works out on the way.
pub struct Findings {
    pub index: PackIndex,
    pub notation: Notation,
    /// In the order of the pack's own entries.
    pub files: Vec<FileOutline>,
    pub size: PackSize,
}

pub struct RememberedPack {
    pub compiled: Arc<Compiled>,
    pub findings: Findings,
    pub manifest: Option<Arc<SourceFile>>,
    pub bases: Vec<Arc<Compiled>>,
    /// All that was found after the manifest and the bases had been read.
    pub problems: Vec<Diagnostic>,
    pub pictures_and_fonts: Checksums,
}

impl PackMemory {
    pub(super) fn take(&self, root: &Root) -> Option<RememberedPack> {
        self.packs.lock().unwrap_or_else(PoisonError::into_inner).remove(root)
    }

    /// A pack is not kept if its mistakes may be mended by something other than its own texts.
    pub(super) fn keep(&self, root: &Root, pack: RememberedPack) {
        let outside = [codes::BAD_IMAGE, codes::BAD_TEXT_FILE, codes::TOO_LARGE, codes::ENCODING];
        if pack.problems.iter().any(|problem| outside.contains(&problem.code)) {
            return;
        }
        let own = &pack.compiled.own;
        // An entry that is a repeat, or too broken to be read, is in no file's range of them.
        if pack.findings.files.iter().map(|file| file.entries).sum::<usize>() != own.len() {
            return;
        }

        let mut packs = self.packs.lock().unwrap_or_else(PoisonError::into_inner);
        if packs.len() >= MAX_PACKS {
            packs.clear();
        }
        packs.insert(root.clone(), pack);
    }
}

/// Such a pack is not remembered, since a new file would mend it.
pub fn lacks_a_picture(targets: &Targets) -> bool {
    targets.loose_ends.iter().any(|end| matches!(end.kind, LooseKind::Picture(_)))
}

/// The files that the pack's paths lead to now.
pub fn pictures_and_fonts(files: &dyn FileSystem, pack: &Compiled) -> BTreeSet<PathBuf> {
    let own = &pack.library.pack;
    let mut paths = BTreeSet::new();
    for layer in pack.library.packs() {
        paths.extend(fonts::in_pack(files, &layer.root));
    }

    let in_entries = pack.own.iter().map(|entry| (&entry.origin, &entry.targets));
    let in_manifest = own.origin.as_ref().map(|origin| (origin, &own.targets));
    for (origin, targets) in in_entries.chain(in_manifest) {
        for (written, image) in &targets.images {
            paths.insert(image.file.clone());
            // A new file may have taken the path over.
            let named_in = &image.place.file.path;
            paths.extend(find_image(files, &own.root, written, &origin.file.path, named_in));
        }
    }
    paths
}

pub fn checksums(files: &dyn FileSystem, paths: BTreeSet<PathBuf>) -> Checksums {
    let with_checksum = |path: PathBuf| {
        let checksum = files.read(&path).ok().map(|bytes| crc32fast::hash(&bytes));
        (path, checksum)
    };
    paths.into_iter().map(with_checksum).collect()
}
