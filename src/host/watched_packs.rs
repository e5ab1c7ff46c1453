//! What a build reads, and so what must be watched.

use super::watch::Watch;
use crate::error::Error;
use crate::library::{Entry, Library};
use crate::source::{IGNORE_FILE, MANIFEST, Root};

pub fn watch_root(watch: &mut Watch, root: &Root) -> Result<(), Error> {
    match root {
        Root::Folder(folder) => {
            watch.add_tree(folder)?;
            for above in folder.ancestors().skip(1) {
                watch.poll(&above.join(IGNORE_FILE));
            }
        }
        // A loose file may lie in a folder as large as a home.
        Root::Loose { files, .. } => {
            for folder in files.iter().filter_map(|file| file.parent()) {
                watch.add_folder(folder)?;
            }
        }
        Root::BuiltIn(_) | Root::Defaults => {}
    }
    Ok(())
}

pub fn watch_library(watch: &mut Watch, library: &Library) -> Result<(), Error> {
    for pack in library.packs() {
        watch_root(watch, &pack.root)?;
        let Some(folder) = pack.root.folder() else { continue };
        // A base may be missing for now, or be named through a link.
        for written in &pack.info.extends {
            if Root::built_in(written.trim()).is_none() {
                let base = folder.join(written.replace('\\', "/"));
                watch.poll(&base.join(MANIFEST));
                watch.poll(&base);
            }
        }
    }

    // A picture may be in a folder that is not watched: a hidden one, or one under a loose file's.
    let of_packs = library.packs().map(|pack| &pack.targets);
    let of_entries = library.all().map(|entry| &entry.targets);
    for targets in of_packs.chain(of_entries) {
        for image in targets.images.values() {
            watch.poll(&image.file);
        }
    }
    // So may a text file.
    for file in library.all().flat_map(Entry::text_files) {
        watch.poll(&file.path);
    }
    Ok(())
}
