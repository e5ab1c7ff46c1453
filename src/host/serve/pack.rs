//! Finding the previewed pack again before each build, since it may have been replaced.

use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::host::watch::Watch;
use crate::host::watched_packs::watch_root;
use crate::host::{cannot_read, display_path};
use crate::ops::shelf::ShelfOptions;
use crate::ops::{Failure, FrontEnd, open};
use crate::source::{MANIFEST, Root, nearest_pack};

/// Its path is absolute, since the working folder may be deleted or moved with the pack.
pub enum PreviewedPack {
    One(PackPath),
    Shelf(PathBuf, ShelfOptions),
}

impl PreviewedPack {
    pub fn find(front_end: &FrontEnd, path: Option<&Path>) -> Result<Self, Failure> {
        PackPath::find(front_end, path).map(Self::One)
    }

    pub fn shelf(folder: &Path, options: ShelfOptions) -> Result<Self, Failure> {
        Ok(Self::Shelf(real_path(folder)?, options))
    }
}

pub enum PackPath {
    Folder(PathBuf),
    /// A file, or a folder of files, with no `pack.toml`.
    Loose(PathBuf),
    BuiltIn(Root),
}

impl PackPath {
    fn find(front_end: &FrontEnd, path: Option<&Path>) -> Result<Self, Failure> {
        let root = open::find_root(front_end, path)?;
        let Some(folder) = root.folder() else { return Ok(Self::BuiltIn(root)) };
        let path = absolute(path.unwrap_or(folder))?;
        if matches!(root, Root::Loose { .. }) {
            return Ok(Self::Loose(path));
        }

        // A link to the pack is kept, since it may come to lead to another copy.
        let leads_to_the_folder = real_path(&path).is_ok_and(|real| real == folder);
        Ok(Self::Folder(if leads_to_the_folder { path } else { folder.into() }))
    }

    /// Finds it as it is now, and watches it.
    pub fn root(&self, front_end: &FrontEnd, watch: &mut Watch) -> Result<Root, Failure> {
        let root = match self {
            Self::Folder(path) => {
                watch.poll(path);
                let folder = real_path(path)?;
                if nearest_pack(front_end.files(), &folder).as_ref() != Some(&folder) {
                    let shown = display_path(&folder);
                    return Err(Failure::invalid(format!("{shown} has no {MANIFEST}")));
                }
                Root::Folder(folder)
            }
            Self::Loose(path) => {
                watch.poll(path);
                if path.is_dir() {
                    watch.add_tree(&real_path(path)?)?;
                }
                open::find_root(front_end, Some(path))?
            }
            Self::BuiltIn(root) => root.clone(),
        };
        watch_root(watch, &root)?;
        Ok(root)
    }
}

fn real_path(path: &Path) -> Result<PathBuf, Error> {
    dunce::canonicalize(path).map_err(|cause| cannot_read(path, cause))
}

/// The path with its folder resolved, so that it no longer goes through the working folder. A link
/// at its end stays.
fn absolute(path: &Path) -> Result<PathBuf, Error> {
    let unreadable = |cause| cannot_read(path, cause);
    let whole = std::path::absolute(path).map_err(unreadable)?;
    match (whole.parent(), whole.file_name()) {
        (Some(folder), Some(name)) => {
            let folder = dunce::canonicalize(folder).map_err(unreadable)?;
            Ok(folder.join(name))
        }
        _ => real_path(path),
    }
}
