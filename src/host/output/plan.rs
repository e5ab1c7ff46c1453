//! Deciding what a build writes and removes, before it changes anything.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use rayon::prelude::*;

use super::NotWritten;
use super::fingerprint::{fingerprint, is_among};
use super::folders::{OutputFile, Present, first_non_folder, present};
use super::record::{BuildRecord, RecordedFile, is_for_gm, target_name};
use crate::error::Error;
use crate::render::Files;
use crate::view::Audience;

#[derive(Default)]
pub struct BuildPlan<'f> {
    /// The files that are missing or out of date.
    pub fresh: Vec<OutputFile<'f>>,
    /// The files to remove.
    pub stale: Vec<String>,
    /// Files that are no longer needed, but that someone has changed.
    pub spared: Vec<String>,
    pub after: BuildRecord,
}

/// What is at the path of a file that the build has.
enum Occupant {
    UpToDate,
    /// Nothing, or what an earlier build wrote.
    Replaceable,
    /// Someone else's file that happens to be right, and stays theirs.
    Borrowed,
    Foreign,
}

/// A file of the build, and what is in its place.
struct ComparedFile<'f> {
    file: OutputFile<'f>,
    fingerprint: String,
    occupant: Occupant,
}

impl<'f> BuildPlan<'f> {
    pub fn new(
        folder: &Path,
        before: &BuildRecord,
        audience: Audience,
        targets: &'f [(&str, Files)],
    ) -> Result<Self, NotWritten> {
        let mut wanted: BTreeMap<&str, &[u8]> = BTreeMap::new();
        for (_, files) in targets {
            for (path, bytes) in files {
                wanted.insert(path, bytes);
            }
        }
        if let Some(parent) = first_non_folder(folder, wanted.keys().copied()) {
            let why = "is a file or a link, where the build needs a folder";
            return Err(NotWritten::in_the_way(&parent, why, 0));
        }

        let mut plan = Self { after: untouched(before, audience, targets), ..Self::default() };
        let mut foreign = Vec::new();
        for compared in compare_with_disk(folder, before, &wanted)? {
            let path = compared.file.path;
            match compared.occupant {
                Occupant::UpToDate => {}
                Occupant::Replaceable => plan.fresh.push(compared.file),
                Occupant::Borrowed => continue,
                Occupant::Foreign => foreign.push(path),
            }

            let recorded = plan.after.files.entry(path.into()).or_default();
            recorded.hashes = vec![compared.fingerprint];
            for (target, files) in targets {
                if files.contains_key(path) {
                    recorded.add_target(&target_name(target, audience));
                }
            }
        }

        if let Some((&first, others)) = foreign.split_first() {
            let why = if before.files.contains_key(first) {
                "has been changed since glogc wrote it"
            } else {
                "was not written by glogc"
            };
            return Err(NotWritten::in_the_way(&folder.join(first), why, others.len()));
        }
        plan.find_stale(folder, before, audience)?;
        Ok(plan)
    }

    fn find_stale(
        &mut self,
        folder: &Path,
        before: &BuildRecord,
        audience: Audience,
    ) -> Result<(), NotWritten> {
        let mut secret = Vec::new();
        for (path, recorded) in &before.files {
            let is_still_needed = self.after.files.contains_key(path);
            if is_still_needed || first_non_folder(folder, [path.as_str()]).is_some() {
                continue;
            }
            match present(&folder.join(path))? {
                Present::Nothing => self.stale.push(path.clone()),
                Present::File(old) if is_among(&old, &recorded.hashes) => {
                    self.stale.push(path.clone());
                }
                Present::File(_) if recorded.targets.iter().any(|target| is_for_gm(target)) => {
                    secret.push(path);
                    self.spared.push(path.clone());
                    // A later build for players has to know of it.
                    self.after.files.insert(path.clone(), recorded.clone());
                }
                Present::File(_) | Present::Other => self.spared.push(path.clone()),
            }
        }

        if audience == Audience::Players
            && let Some((first, others)) = secret.split_first()
        {
            let why = "may hold GM material, and has been changed since glogc wrote it";
            return Err(NotWritten::in_the_way(&folder.join(first), why, others.len()));
        }
        Ok(())
    }
}

/// The record of the files that stay because another target needs them.
fn untouched(before: &BuildRecord, audience: Audience, targets: &[(&str, Files)]) -> BuildRecord {
    let mut rebuilt = BTreeSet::new();
    for (target, _) in targets {
        rebuilt.insert(target_name(target, Audience::Gm));
        rebuilt.insert(target_name(target, Audience::Players));
    }

    let mut after = BuildRecord::default();
    for (path, recorded) in &before.files {
        let mut kept = recorded.clone();
        kept.targets.retain(|target| !rebuilt.contains(target));
        // A folder for players must not keep the GM's book from an earlier build.
        if audience == Audience::Players {
            kept.targets.retain(|target| !is_for_gm(target));
        }

        // If a build stopped while it was replacing this file, it may hold any target's version.
        let is_in_doubt = recorded.hashes.len() > 1 && kept.targets != recorded.targets;
        if !is_in_doubt && !kept.targets.is_empty() {
            after.files.insert(path.clone(), kept);
        }
    }
    after
}

fn compare_with_disk<'f>(
    folder: &Path,
    before: &BuildRecord,
    wanted: &BTreeMap<&'f str, &'f [u8]>,
) -> Result<Vec<ComparedFile<'f>>, Error> {
    // On a disk that ignores letter case, a file can be found under its new spelling.
    let mut unwanted = HashMap::new();
    for (path, recorded) in &before.files {
        if !wanted.contains_key(path.as_str()) {
            unwanted.insert(path.to_lowercase(), recorded);
        }
    }

    let compared = wanted.par_iter().map(|(&path, &bytes)| {
        let present = present(&folder.join(path))?;
        let respelled = unwanted.get(&path.to_lowercase()).copied();
        Ok(ComparedFile {
            file: OutputFile { path, bytes },
            fingerprint: fingerprint(bytes),
            occupant: occupant(present, bytes, before.files.get(path), respelled),
        })
    });
    compared.collect()
}

fn occupant(
    present: Present,
    new: &[u8],
    recorded: Option<&RecordedFile>,
    respelled: Option<&RecordedFile>,
) -> Occupant {
    let old = match present {
        Present::File(old) => old,
        Present::Nothing => return Occupant::Replaceable,
        Present::Other => return Occupant::Foreign,
    };
    if recorded.is_some() && old == new {
        return Occupant::UpToDate;
    }
    let is_unchanged = |file: &RecordedFile| is_among(&old, &file.hashes);
    if recorded.is_some_and(is_unchanged) || respelled.is_some_and(is_unchanged) {
        return Occupant::Replaceable;
    }
    if fingerprint(&old) != fingerprint(new) {
        return Occupant::Foreign;
    }
    if recorded.is_some() { Occupant::Replaceable } else { Occupant::Borrowed }
}
