//! The texts of packs: built in, saved, or still in an editor.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use globset::GlobSet;
use include_dir::{Dir, include_dir};

use super::file_system::MAX_FILE_MEGABYTES;
use super::links::{self, ContentFiles};
use super::paths::MANIFEST;
use super::walk::Walked;
use super::{CatalogFile, FileSystem, MemoryFiles, Root, locate};
use crate::diagnostic::{Diagnostic, SourceFile, codes};
use crate::error::Error;

static BUILT_IN_CONTENT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/content");

/// The built-in packs' files are shown under this folder, which is on no disk.
pub(super) const BUILT_IN_FOLDER: &str = "<built-in>";

/// A file system, with any unsaved text in place of its files.
#[derive(Clone)]
pub struct Sources {
    files: Arc<dyn FileSystem>,
    pub unsaved: HashMap<PathBuf, Arc<SourceFile>>,
}

/// A file, as far as it could be read as text.
pub struct Loaded {
    pub file: Arc<SourceFile>,
    pub problem: Option<Diagnostic>,
}

impl Sources {
    pub fn new(files: impl FileSystem + 'static) -> Self {
        Self { files: Arc::new(files), unsaved: HashMap::new() }
    }

    /// Only the built-in packs.
    pub fn empty() -> Self {
        Self::new(MemoryFiles::default())
    }

    pub fn files(&self) -> &dyn FileSystem {
        &*self.files
    }

    /// A text, as if it were in the file at `path`.
    pub fn text_at(&self, path: &Path, text: impl Into<String>) -> Arc<SourceFile> {
        SourceFile::named(path, self.files.display(path), text)
    }

    /// From now on, `text` is read as the file at the canonical `path`, which need not exist.
    pub fn set_unsaved(&mut self, path: &Path, text: impl Into<String>) {
        self.unsaved.insert(path.into(), self.text_at(path, text));
    }

    pub fn read(&self, path: &Path) -> Result<Loaded, Error> {
        if let Some(file) = self.unsaved.get(path) {
            return Ok(Loaded { file: Arc::clone(file), problem: None });
        }
        if let Ok(inside) = path.strip_prefix(BUILT_IN_FOLDER)
            && let Some(built_in) = BUILT_IN_CONTENT.get_file(inside)
        {
            return Ok(self.decode(path, built_in.contents()));
        }
        let file = self.files.open(path).map_err(|cause| self.files.cannot_read(path, cause))?;
        self.read_from(path, file)
    }

    /// Reads a stream, such as what is piped in, under the name `path`.
    pub fn read_from(&self, path: &Path, reader: impl Read) -> Result<Loaded, Error> {
        let limit = MAX_FILE_MEGABYTES << 20;
        let mut bytes = Vec::with_capacity(16 << 10);
        if let Err(cause) = reader.take(limit + 1).read_to_end(&mut bytes) {
            return Err(self.files.cannot_read(path, cause));
        }
        if bytes.len() as u64 <= limit {
            return Ok(self.decode(path, &bytes));
        }

        let file = self.text_at(path, "");
        let message = format!("this file is larger than {MAX_FILE_MEGABYTES} MB");
        let problem = Diagnostic::new(codes::TOO_LARGE, file.at(0..0), message);
        Ok(Loaded { file, problem: Some(problem.help("split it into several files")) })
    }

    /// `None` for loose files and the defaults, which have no `pack.toml`.
    pub fn manifest(&self, root: &Root) -> Result<Option<Loaded>, Error> {
        let path = match root {
            Root::Folder(folder) => {
                let path = locate::manifest_in(self.files(), folder)
                    .unwrap_or_else(|| folder.join(MANIFEST));
                if root.inside(self.files(), &path).is_none() {
                    return Err(Error::new(format!(
                        "{} leads out of its pack",
                        self.files.display(&path)
                    )));
                }
                path
            }
            Root::BuiltIn(id) => Path::new(BUILT_IN_FOLDER).join(id).join(MANIFEST),
            Root::Loose { .. } | Root::Defaults => return Ok(None),
        };
        self.read(&path).map(Some)
    }

    /// A pack's content, in order.
    pub fn content(&self, root: &Root, exclude: &GlobSet) -> Result<ContentFiles, Error> {
        let files = self.files();
        let mut content = ContentFiles::default();
        match root {
            Root::Folder(folder) => {
                let mut walked = locate::content_in(files, folder, Path::new(""), exclude)?;
                for path in self.unsaved.keys() {
                    if !files.exists(path) && locate::would_be_content(files, folder, path, exclude)
                    {
                        walked.files.push(path.clone());
                    }
                }
                content = links::follow(files, folder, walked, exclude);
            }
            Root::Loose { folder, files: paths, .. } => {
                let mut walked = Walked::default();
                for path in paths {
                    let list =
                        if files.is_link(path) { &mut walked.links } else { &mut walked.files };
                    list.push(path.clone());
                }
                content = links::follow(files, folder, walked, exclude);
            }
            Root::BuiltIn(id) => {
                content.files.extend(CatalogFile::of_pack(id).map(CatalogFile::path))
            }
            Root::Defaults => {}
        }
        content.files.sort_by_cached_key(|path| sort_key(path));
        Ok(content)
    }

    /// Reads UTF-8, or UTF-16 with its byte-order mark.
    fn decode(&self, path: &Path, bytes: &[u8]) -> Loaded {
        let (text, _, is_malformed) = UTF_8.decode(bytes);
        // UTF-16 without its mark passes for UTF-8 that is half zeros.
        let is_binary =
            Encoding::for_bom(bytes).is_none() && bytes.iter().take(4).any(|&byte| byte == 0);
        let file = self.text_at(path, if is_binary { "".into() } else { text });
        if !is_malformed && !is_binary {
            return Loaded { file, problem: None };
        }

        let place = file.at(first_garbled(&file.text));
        let help = if file.path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv"))
        {
            "save it again, and under \"Save As\" in Excel choose \"CSV UTF-8\""
        } else {
            "save it again with the encoding UTF-8, which most editors offer under \"Save As\""
        };
        let problem =
            Diagnostic::new(codes::ENCODING, place, "this file is not saved as UTF-8").help(help);
        Loaded { file, problem: Some(problem) }
    }
}

/// Sorts as the path does, name by name, but is faster to compare.
fn sort_key(path: &Path) -> Vec<u8> {
    let names: Vec<&[u8]> = path.iter().map(OsStr::as_encoded_bytes).collect();
    names.join(&0)
}

/// The first letter that could not be read, in an entry rather than a comment if there is one.
fn first_garbled(text: &str) -> std::ops::Range<usize> {
    const GARBLED: char = char::REPLACEMENT_CHARACTER;
    let mut first = text.find(GARBLED);
    let mut line_start = 0;
    for line in text.split_inclusive('\n') {
        if let Some(at) = line.find(GARBLED)
            && !line.trim_start().starts_with('#')
        {
            first = Some(line_start + at);
            break;
        }
        line_start += line.len();
    }
    first.map_or(0..0, |at| at..at + GARBLED.len_utf8())
}
