//! The note that a build leaves in its folder, of which files are its own.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use super::NotWritten;
use super::draft::replace;
use super::folders::{Present, present};
use crate::error::Error;
use crate::host::display_path;
use crate::view::Audience;

pub const NAME: &str = ".glogc-build.json";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct BuildRecord {
    /// By path from the folder, with `/`.
    pub files: BTreeMap<String, RecordedFile>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct RecordedFile {
    /// The outputs that need the file, such as `html`.
    pub targets: Vec<String>,
    /// What it may hold and still be ours. There are two while it is being replaced.
    pub hashes: Vec<String>,
}

impl RecordedFile {
    pub fn add_target(&mut self, target: &str) {
        add_sorted(&mut self.targets, target);
    }

    pub fn add_hash(&mut self, hash: &str) {
        add_sorted(&mut self.hashes, hash);
    }
}

/// A set would take ten times the memory, for each of thousands of files.
fn add_sorted(list: &mut Vec<String>, new: &str) {
    if !list.iter().any(|known| known == new) {
        list.push(new.into());
        list.sort();
    }
}

const FOR_PLAYERS: &str = " for players";

/// What the record calls an output, such as `html`, when it is built for this audience.
pub fn target_name(output: &str, audience: Audience) -> String {
    match audience {
        Audience::Gm => output.into(),
        Audience::Players => format!("{output}{FOR_PLAYERS}"),
    }
}

pub fn is_for_gm(target: &str) -> bool {
    !target.ends_with(FOR_PLAYERS)
}

impl BuildRecord {
    /// Without a record, no file is ours.
    pub fn read(folder: &Path) -> Result<Self, NotWritten> {
        let path = folder.join(NAME);
        let record: Option<Self> = match present(&path)? {
            Present::Nothing => return Ok(Self::default()),
            Present::File(bytes) => serde_json::from_slice(&bytes).ok(),
            Present::Other => None,
        };
        let Some(mut record) = record else {
            return Err(NotWritten::UnknownRecord { path: display_path(&path) });
        };
        record.files.retain(|path, _| is_inside(path));
        Ok(record)
    }

    pub fn save(&self, folder: &Path) -> Result<(), Error> {
        let json = serde_json::to_vec(self).unwrap_or_default();
        replace(&folder.join(NAME), &json)
    }
}

/// Whether a path stays in the folder, and out of `.git`.
fn is_inside(path: &str) -> bool {
    !path.is_empty() && Path::new(path).components().all(is_plain_name)
}

fn is_plain_name(part: Component<'_>) -> bool {
    matches!(part, Component::Normal(name) if !name.eq_ignore_ascii_case(".git"))
}
