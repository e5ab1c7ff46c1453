//! The browser as a front end: one pack in memory, and requests and replies as JSON.
//!
//! Nothing here is promised to anyone. `studio/src/core/protocol.ts` is its other half.

mod changes;
mod dice;
mod editor;
#[cfg(feature = "pdf")]
mod exports;
mod overview;
mod paste;
mod preview;
mod problem;
mod request;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::control::Control;
use crate::diagnostic::SourceFile;
#[cfg(all(target_family = "wasm", not(feature = "pdf")))]
pub use crate::language::collator::compare_with;
use crate::ops::Memory;
use crate::ops::open::{self, Opened};
use crate::ops::{Failure, FrontEnd};
use crate::render::Files;
#[cfg(target_family = "wasm")]
pub use crate::source::fonts::fetched::fetch_fonts_with;
use crate::source::{MemoryFiles, Root, Sources};

/// The pack's folder.
const TOP: &str = "/";

/// The pack that is open in one tab.
#[derive(Default)]
pub struct Session {
    files: MemoryFiles,
    /// As of the last check, which may be older than the files.
    checked: Option<CheckedPack>,
    is_stale: bool,
    memory: Arc<Memory>,
    /// What the last request made that is not text.
    outputs: Files,
}

struct CheckedPack {
    front_end: FrontEnd,
    opened: Opened,
}

impl Session {
    pub fn write(&mut self, path: &str, bytes: Vec<u8>) {
        self.files.insert(path, bytes);
        self.is_stale = true;
    }

    pub fn remove(&mut self, path: &str) {
        self.files.remove(path);
        self.is_stale = true;
    }

    /// Gives `{"result": …}` or `{"refusal": …}`.
    pub fn call(&mut self, request: &str) -> String {
        self.outputs.clear();
        let result = match serde_json::from_str(request) {
            Ok(request) => request::answer(self, request),
            Err(error) => Err(Failure::invalid(format!("this request is not understood: {error}"))),
        };
        match result {
            Ok(result) => format!("{{\"result\":{result}}}"),
            Err(failure) => {
                serde_json::json!({ "refusal": problem::refusal(&failure) }).to_string()
            }
        }
    }

    /// The files that the last request made.
    pub fn output_names(&self) -> Vec<String> {
        self.outputs.keys().cloned().collect()
    }

    pub fn take_output(&mut self, name: &str) -> Vec<u8> {
        self.outputs.remove(name).unwrap_or_default()
    }

    /// Checks the pack, unless nothing has changed.
    fn checked(&mut self) -> Result<&CheckedPack, Failure> {
        if self.is_stale {
            self.checked = None;
        }
        self.last_checked()
    }

    /// For what needs only the format, which typing in a form seldom changes.
    fn last_checked(&mut self) -> Result<&CheckedPack, Failure> {
        let checked = match self.checked.take() {
            Some(checked) => checked,
            None => {
                self.is_stale = false;
                CheckedPack::of(self.files.clone(), Some(Arc::clone(&self.memory)))?
            }
        };
        Ok(self.checked.insert(checked))
    }

    /// The pack as it would be with one more file.
    #[cfg(feature = "pdf")]
    fn checked_with(&self, path: &str, text: &str) -> Result<CheckedPack, Failure> {
        let mut files = self.files.clone();
        files.insert(path, text);
        CheckedPack::of(files, None)
    }

    /// A file that could not be read whole is refused, since saving it again would lose letters.
    fn text_file(&self, path: &str) -> Result<Arc<SourceFile>, Failure> {
        let loaded = Sources::new(self.files.clone()).read(&full_path(path))?;
        match loaded.problem {
            Some(problem) => Err(Failure::Mistakes(vec![problem])),
            None => Ok(loaded.file),
        }
    }
}

impl CheckedPack {
    fn of(files: MemoryFiles, memory: Option<Arc<Memory>>) -> Result<Self, Failure> {
        let front_end = FrontEnd { control_names, memory, ..FrontEnd::new(Sources::new(files)) };
        let opened = open::root(&front_end, Root::Folder(TOP.into()))?;
        Ok(Self { front_end, opened })
    }
}

fn full_path(path: &str) -> PathBuf {
    Path::new(TOP).join(path)
}

/// As the studio labels them. It has none of those that playing takes.
fn control_names(control: Control<'_>) -> String {
    let label = match control {
        Control::Players => "For players",
        Control::Kind => "Read as",
        Control::SheetForm => "Character sheets",
        _ => return "another setting".into(),
    };
    format!("“{label}”")
}
