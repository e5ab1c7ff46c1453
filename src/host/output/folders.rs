//! Looking at, writing and removing many files in one folder. Paths are from that folder, with `/`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::draft::{draft_of, replace};
use crate::error::Error;
use crate::host::{cannot_read, cannot_write};

#[derive(Clone, Copy)]
pub struct OutputFile<'a> {
    pub path: &'a str,
    pub bytes: &'a [u8],
}

/// What is at a path now.
pub enum Present {
    Nothing,
    File(Vec<u8>),
    /// A folder or a link.
    Other,
}

pub fn present(path: &Path) -> Result<Present, Error> {
    match fs::symlink_metadata(path) {
        Ok(metadata) if metadata.is_file() => {
            let bytes = fs::read(path).map_err(|cause| cannot_read(path, cause))?;
            Ok(Present::File(bytes))
        }
        Ok(_) => Ok(Present::Other),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Present::Nothing),
        Err(cause) => Err(cannot_write(path, cause)),
    }
}

/// Every folder on the way to these paths, each before those in it.
pub fn parents<'p>(paths: impl IntoIterator<Item = &'p str>) -> BTreeSet<&'p Path> {
    // Many files share a folder, and paths are slow to compare.
    let split = paths.into_iter().filter_map(|path| path.rsplit_once(std::path::is_separator));
    let folders: BTreeSet<&str> = split.map(|(folder, _)| folder).collect();

    let mut parents = BTreeSet::new();
    for folder in folders {
        parents.extend(Path::new(folder).ancestors());
    }
    parents.remove(Path::new(""));
    parents
}

/// A file or a link on the way to one of these paths. A link could lead anywhere.
pub fn first_non_folder<'p>(
    folder: &Path,
    paths: impl IntoIterator<Item = &'p str>,
) -> Option<PathBuf> {
    for parent in parents(paths) {
        let parent = folder.join(parent);
        if fs::symlink_metadata(&parent).is_ok_and(|metadata| !metadata.is_dir()) {
            return Some(parent);
        }
    }
    None
}

/// Writes each file whole or not at all.
pub fn write_all(folder: &Path, files: &[OutputFile<'_>]) -> Result<(), Error> {
    // Grouped by their top folder: `spell` for `spell/fog.html`, and "" for `index.html`.
    let mut groups: BTreeMap<&str, Vec<OutputFile<'_>>> = BTreeMap::new();
    for file in files {
        let (top, path) = file.path.split_once('/').unwrap_or(("", file.path));
        groups.entry(top).or_default().push(OutputFile { path, bytes: file.bytes });
    }

    groups.into_par_iter().try_for_each(|(top, files)| {
        let subfolder = folder.join(top);
        if subfolder.exists() {
            replace_each(&subfolder, &files)
        } else {
            create_folder_with(&subfolder, &files)
        }
    })
}

fn replace_each(folder: &Path, files: &[OutputFile<'_>]) -> Result<(), Error> {
    for parent in parents(files.iter().map(|file| file.path)) {
        let parent = folder.join(parent);
        fs::create_dir_all(&parent).map_err(|cause| cannot_write(&parent, cause))?;
    }
    files.par_iter().try_for_each(|file| replace(&folder.join(file.path), file.bytes))
}

/// A new folder is filled under another name and then renamed, which spares renaming each file.
fn create_folder_with(folder: &Path, files: &[OutputFile<'_>]) -> Result<(), Error> {
    let draft = draft_of(folder);
    let created = fill_and_rename(&draft, folder, files);
    if created.is_err() {
        let _ = fs::remove_dir_all(&draft);
    }
    created
}

fn fill_and_rename(draft: &Path, folder: &Path, files: &[OutputFile<'_>]) -> Result<(), Error> {
    fs::create_dir_all(draft).map_err(|cause| cannot_write(folder, cause))?;
    for parent in parents(files.iter().map(|file| file.path)) {
        let created = fs::create_dir_all(draft.join(parent));
        created.map_err(|cause| cannot_write(&folder.join(parent), cause))?;
    }
    // Threads that make files in one folder only wait for each other.
    files.iter().try_for_each(|file| {
        let written = fs::write(draft.join(file.path), file.bytes);
        written.map_err(|cause| cannot_write(&folder.join(file.path), cause))
    })?;
    fs::rename(draft, folder).map_err(|cause| cannot_write(folder, cause))
}

/// Removes files, and the folders that this empties. Gives how many of the files were there.
pub fn remove_all(folder: &Path, paths: &[String]) -> Result<usize, Error> {
    let mut removed = 0;
    for path in paths {
        let file = folder.join(path);
        match fs::remove_file(&file) {
            Ok(()) => removed += 1,
            Err(cause) if cause.kind() == ErrorKind::NotFound => {}
            Err(cause) => return Err(cannot_write(&file, cause)),
        }
    }
    for parent in parents(paths.iter().map(String::as_str)).into_iter().rev() {
        // Only an empty folder can be removed this way.
        let _ = fs::remove_dir(folder.join(parent));
    }
    Ok(removed)
}
