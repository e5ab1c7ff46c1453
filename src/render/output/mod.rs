//! Putting rendered files in a folder, without harm to any file that a build did not write.

mod record;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    fs::{self, File},
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

use rayon::prelude::*;

use self::record::{Record, Written, hash};
use crate::diagnostic::{counted, display_path};
use crate::error::Error;

/// Contents by path from the output folder, with `/`.
pub type Files = BTreeMap<String, Vec<u8>>;

#[derive(Default)]
pub struct Changes {
    pub written: usize,
    pub removed: usize,
    /// Files that are no longer needed, but that someone has changed.
    pub spared: Vec<PathBuf>,
}

/// What is at a path now.
#[derive(PartialEq)]
enum Present {
    Nothing,
    /// A plain file, by its hash.
    File(String),
    /// A folder or a link.
    Other,
}

/// Brings `folder` up to date with each target's files. Other targets' files stay.
pub fn write(folder: &Path, targets: &[(&str, Files)]) -> Result<Changes, Error> {
    if folder.is_file() {
        return Err(in_the_way(folder, "is a file, where the build needs a folder", 0));
    }
    let before = Record::read(folder)?;
    let plan = Plan::new(folder, &before, targets)?;
    let mut changes = Changes { written: plan.fresh.len(), removed: 0, spared: Vec::new() };
    fs::create_dir_all(folder).map_err(|cause| Error::write(folder, cause))?;

    // Until the end, the old and the new contents are both ours, so that a build can stop anywhere.
    let mut meanwhile = before.clone();
    for (path, _) in &plan.fresh {
        let (both, new) = (meanwhile.files.entry((*path).into()).or_default(), &plan.after.files[*path]);
        both.targets.extend(new.targets.iter().cloned());
        both.hashes.extend(new.hashes.iter().cloned());
    }
    if meanwhile != before {
        replace(&folder.join(record::NAME), &meanwhile.bytes())?;
    }

    for (path, written) in before.files.iter().filter(|(path, _)| !plan.after.files.contains_key(*path)) {
        remove(folder, path, written, &mut changes)?;
    }
    put(folder, &plan.fresh)?;
    if plan.after != meanwhile {
        replace(&folder.join(record::NAME), &plan.after.bytes())?;
    }
    Ok(changes)
}

/// A folder that is new is filled under another name and then renamed, which spares renaming each file in it.
fn put<'f>(folder: &Path, files: &[(&'f str, &'f [u8])]) -> Result<(), Error> {
    let top = |path: &str| path.split_once('/').map_or(0, |(top, _)| top.len());
    let groups: Vec<_> = files.chunk_by(|a, b| a.0[..top(a.0)] == b.0[..top(b.0)]).collect();
    groups.into_par_iter().with_max_len(1).try_for_each(|group| {
        let (length, real) = (top(group[0].0), folder.join(&group[0].0[..top(group[0].0)]));
        let is_new = !real.exists();
        let place = if is_new { draft_of(&real) } else { real.clone() };
        let within = |&(path, bytes): &(&'f str, &'f [u8])| (path[length..].trim_start_matches('/'), bytes);
        let fill = || {
            for parent in parents(group.iter().map(|file| within(file).0)).into_iter().chain([Path::new("")]) {
                fs::create_dir_all(place.join(parent)).map_err(|cause| Error::write(&real.join(parent), cause))?;
            }
            group.par_iter().map(within).try_for_each(|(path, bytes)| match is_new {
                true => fs::write(place.join(path), bytes).map_err(|cause| Error::write(&real.join(path), cause)),
                false => replace(&place.join(path), bytes),
            })
        };
        if !is_new {
            return fill();
        }
        let _ = fs::remove_dir_all(&place);
        fill()
            .and_then(|()| fs::rename(&place, &real).map_err(|cause| Error::write(&real, cause)))
            .inspect_err(|_| drop(fs::remove_dir_all(&place)))
    })
}

struct Plan<'f> {
    /// The files that are missing or out of date.
    fresh: Vec<(&'f str, &'f [u8])>,
    after: Record,
}

impl<'f> Plan<'f> {
    fn new(folder: &Path, before: &Record, targets: &'f [(&str, Files)]) -> Result<Self, Error> {
        let mut after = before.clone();
        after.files.retain(|_, written| {
            written.targets.retain(|target| !targets.iter().any(|(rebuilt, _)| rebuilt == target));
            !written.targets.is_empty()
        });
        let wanted: BTreeMap<&str, &[u8]> =
            targets.iter().flat_map(|(_, files)| files).map(|(path, bytes)| (&**path, &**bytes)).collect();
        if let Some(parent) = first_non_folder(folder, wanted.keys().copied()) {
            return Err(in_the_way(&parent, "is a file or a link, where the build needs a folder", 0));
        }
        // On a disk that ignores letter case, a file can be found under its new spelling.
        let stale = before.files.iter().filter(|(path, _)| !wanted.contains_key(path.as_str()));
        let respelled: HashMap<_, _> = stale.map(|(path, written)| (path.to_lowercase(), written)).collect();

        let found =
            wanted.par_iter().map(|(&path, &bytes)| Ok((path, bytes, hash(bytes), present(&folder.join(path))?)));
        let (mut fresh, mut foreign) = (Vec::new(), Vec::new());
        for (path, bytes, new, present) in found.collect::<Result<Vec<_>, Error>>()? {
            let holds =
                |written: Option<&Written>, old: &String| written.is_some_and(|written| written.hashes.contains(old));
            let recorded = before.files.get(path);
            match &present {
                Present::File(old) if *old == new && recorded.is_some() => {}
                Present::File(old)
                    if holds(recorded, old) || holds(respelled.get(&path.to_lowercase()).copied(), old) =>
                {
                    fresh.push((path, bytes))
                }
                Present::Nothing => fresh.push((path, bytes)),
                // Someone else's file that happens to be right stays theirs.
                Present::File(old) if *old == new => continue,
                Present::File(_) | Present::Other => foreign.push(path),
            }
            let written = after.files.entry(path.into()).or_default();
            written
                .targets
                .extend(targets.iter().filter(|(_, files)| files.contains_key(path)).map(|&(target, _)| target.into()));
            written.hashes = BTreeSet::from([new]);
        }
        match foreign.split_first() {
            Some((&first, others)) => {
                let why = if before.files.contains_key(first) {
                    "has been changed since glogc wrote it"
                } else {
                    "was not written by glogc"
                };
                Err(in_the_way(&folder.join(first), why, others.len()))
            }
            None => Ok(Self { fresh, after }),
        }
    }
}

fn in_the_way(path: &Path, why: &str, others: usize) -> Error {
    let others =
        if others == 0 { String::new() } else { format!(" (with {} in the way)", counted(others, "more file")) };
    Error::new(format!(
        "{} {why}{others}, so nothing was built; move it away, or choose another folder with `--out`",
        display_path(path)
    ))
}

fn present(path: &Path) -> Result<Present, Error> {
    match fs::symlink_metadata(path) {
        Ok(metadata) if metadata.is_file() => {
            Ok(Present::File(hash(&fs::read(path).map_err(|cause| Error::read(path, cause))?)))
        }
        Ok(_) => Ok(Present::Other),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Present::Nothing),
        Err(cause) => Err(Error::write(path, cause)),
    }
}

/// Every folder on the way to these paths, each before those in it.
fn parents<'p>(paths: impl Iterator<Item = &'p str>) -> BTreeSet<&'p Path> {
    paths.flat_map(|path| Path::new(path).ancestors().skip(1)).filter(|parent| !parent.as_os_str().is_empty()).collect()
}

/// A link on the way to a file could lead anywhere.
fn first_non_folder<'p>(folder: &Path, paths: impl Iterator<Item = &'p str>) -> Option<PathBuf> {
    let mut parents = parents(paths).into_iter().map(|parent| folder.join(parent));
    parents.find(|parent| fs::symlink_metadata(parent).is_ok_and(|metadata| !metadata.is_dir()))
}

fn remove(folder: &Path, path: &str, written: &Written, changes: &mut Changes) -> Result<(), Error> {
    if first_non_folder(folder, [path].into_iter()).is_some() {
        return Ok(());
    }
    let file = folder.join(path);
    let _ = fs::remove_file(draft_of(&file));
    match present(&file)? {
        Present::File(found) if written.hashes.contains(&found) => {
            fs::remove_file(&file).map_err(|cause| Error::write(&file, cause))?;
            changes.removed += 1;
            // Only an empty folder can be removed this way.
            let _ = parents([path].into_iter())
                .into_iter()
                .rev()
                .try_for_each(|parent| fs::remove_dir(folder.join(parent)));
        }
        Present::File(_) | Present::Other => changes.spared.push(file),
        Present::Nothing => {}
    }
    Ok(())
}

/// The name is always the same, so that the next build clears what an interrupted one left.
fn draft_of(path: &Path) -> PathBuf {
    path.with_file_name(format!(".glogc-{}.tmp", hash(path.file_name().unwrap_or_default().as_encoded_bytes())))
}

/// A reader sees the old file or the new one, and never half of either.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let draft = draft_of(path);
    let created = File::create_new(&draft).or_else(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => fs::remove_file(&draft).and_then(|()| File::create_new(&draft)),
        _ => Err(cause),
    });
    created.and_then(|mut file| file.write_all(bytes)).and_then(|()| fs::rename(&draft, path)).map_err(|cause| {
        let _ = fs::remove_file(&draft);
        Error::write(path, cause)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn files(files: &[(&str, &str)]) -> Files {
        files.iter().map(|&(path, text)| (path.into(), text.into())).collect()
    }

    #[test]
    fn a_file_stays_while_any_target_needs_it() {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path();
        write(
            out,
            &[("html", files(&[("a.html", "a"), ("art/x.png", "x")])), ("markdown", files(&[("art/x.png", "x")]))],
        )
        .unwrap();
        write(out, &[("html", files(&[]))]).unwrap();
        assert!(!out.join("a.html").exists() && out.join("art/x.png").exists());
        write(out, &[("markdown", files(&[]))]).unwrap();
        assert!(!out.join("art").exists());
    }

    #[test]
    fn a_build_that_stopped_halfway_is_finished_by_the_next() {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path();
        write(out, &[("html", files(&[("a", "old"), ("b", "old")]))]).unwrap();
        fs::create_dir(draft_of(&out.join("b"))).unwrap();
        assert!(write(out, &[("html", files(&[("a", "new"), ("b", "new")]))]).is_err());
        assert_eq!(fs::read(out.join("b")).unwrap(), b"old");

        fs::remove_dir(draft_of(&out.join("b"))).unwrap();
        fs::write(draft_of(&out.join("b")), "ne").unwrap();
        write(out, &[("html", files(&[("a", "newer"), ("b", "newer")]))]).unwrap();
        assert_eq!([fs::read(out.join("a")).unwrap(), fs::read(out.join("b")).unwrap()], [b"newer"; 2]);
        assert_eq!(fs::read_dir(out).unwrap().count(), 3);
    }
}
