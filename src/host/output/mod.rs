//! Putting rendered files on disk, without harm to any file that glogc did not write.

mod draft;
mod fingerprint;
mod folders;
mod handout;
mod plan;
mod record;
mod refusal;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};

use self::draft::clear_drafts;
pub use self::draft::replace;
pub use self::handout::{Overwrite, write_handout};
use self::plan::BuildPlan;
use self::record::BuildRecord;
pub use self::refusal::NotWritten;
use crate::error::Error;
use crate::host::{FolderLock, cannot_write};
use crate::render::Files;
use crate::view::Audience;

pub struct FolderChanges {
    pub written: usize,
    pub removed: usize,
    /// Files that are no longer needed, but that someone has changed.
    pub spared: Vec<PathBuf>,
}

/// Brings `folder` up to date with each target's files. Other targets' files stay, except that a
/// build for players leaves none of the GM's.
pub fn write(
    folder: &Path,
    audience: Audience,
    targets: &[(&str, Files)],
) -> Result<FolderChanges, NotWritten> {
    if folder.is_file() {
        return Err(NotWritten::in_the_way(folder, "is a file, where the build needs a folder", 0));
    }
    fs::create_dir_all(folder).map_err(|cause| cannot_write(folder, cause))?;
    // Two builds at once would each record only their own files.
    let _lock = FolderLock::take(folder).map_err(|cause| cannot_write(folder, cause))?;
    let before = BuildRecord::read(folder)?;
    let plan = BuildPlan::new(folder, &before, audience, targets)?;

    // Until the end, the old and the new contents are both ours, so that a build can stop anywhere.
    let mut meanwhile = before.clone();
    for file in &plan.fresh {
        let new = &plan.after.files[file.path];
        let both = meanwhile.files.entry(file.path.into()).or_default();
        for target in &new.targets {
            both.add_target(target);
        }
        for hash in &new.hashes {
            both.add_hash(hash);
        }
    }
    clear_all_drafts(folder, &meanwhile)?;
    if meanwhile != before {
        meanwhile.save(folder)?;
    }

    let removed = folders::remove_all(folder, &plan.stale)?;
    folders::write_all(folder, &plan.fresh)?;
    if plan.after != meanwhile {
        plan.after.save(folder)?;
    }
    let spared = plan.spared.iter().map(|path| folder.join(path)).collect();
    Ok(FolderChanges { written: plan.fresh.len(), removed, spared })
}

/// A build records a file before it writes it, so every draft is in a folder that the record names.
fn clear_all_drafts(folder: &Path, record: &BuildRecord) -> Result<(), Error> {
    clear_drafts(folder)?;
    for parent in folders::parents(record.files.keys().map(String::as_str)) {
        let mut way = parent.ancestors().filter(|above| !above.as_os_str().is_empty());
        if way.all(|above| is_real_folder(&folder.join(above))) {
            clear_drafts(&folder.join(parent))?;
        }
    }
    Ok(())
}

/// A link to a folder does not count.
fn is_real_folder(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|metadata| metadata.is_dir())
}
