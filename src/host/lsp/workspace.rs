//! The open files, their packs, and what the editor has been told about them.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use lsp_types as lsp;

use super::documents::{FileAddress, OpenDocuments};
use super::saved_files::SavedFiles;
use super::{convert, uri};
use crate::diagnostic::{self, Diagnostic, SourceFile};
use crate::host::Disk;
use crate::ide::{self, FilePosition};
use crate::library::Library;
use crate::ops::Memory;
use crate::ops::check::{Checked, check_again};
use crate::source::{Root, Sources, is_content, is_toml};

/// By the URI as the editor spells it.
type DiagnosticLists = BTreeMap<String, Vec<lsp::Diagnostic>>;

pub struct Workspace {
    sources: Sources,
    memory: Memory,
    documents: OpenDocuments,
    /// The pack of each open file that is ours.
    roots: HashMap<PathBuf, Root>,
    checked: HashMap<Root, Checked>,
    /// The files that have been opened or changed since the last check.
    touched: HashSet<PathBuf>,
    staleness: Staleness,
    saved_files: SavedFiles,
    published: DiagnosticLists,
    /// Each is shown once, and not again at every keystroke.
    shown_failures: HashSet<String>,
}

/// What has happened since the last check.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Staleness {
    #[default]
    Nothing,
    /// Only typing, in content files that were open.
    Typing,
    Anything,
}

/// What the editor has not been told yet.
#[derive(Default)]
pub struct WorkspaceNews {
    /// Why some packs could not be read.
    pub failures: Vec<String>,
    pub diagnostics: Vec<lsp::PublishDiagnosticsParams>,
}

/// An open file, with what came of checking its pack.
pub struct CheckedFile<'a> {
    pub file: &'a Arc<SourceFile>,
    pub diagnostics: &'a [Diagnostic],
    library: &'a Library,
}

impl<'a> CheckedFile<'a> {
    pub fn position(&self, position: lsp::Position) -> FilePosition<'a> {
        FilePosition::new(self.library, self.file, convert::offset(self.file, position))
    }
}

impl Workspace {
    pub fn new() -> Self {
        Self {
            sources: Sources::new(Disk),
            memory: Memory::default(),
            documents: OpenDocuments::default(),
            roots: HashMap::new(),
            checked: HashMap::new(),
            touched: HashSet::new(),
            staleness: Staleness::Nothing,
            saved_files: SavedFiles::default(),
            published: BTreeMap::new(),
            shown_failures: HashSet::new(),
        }
    }

    pub fn documents(&self) -> &OpenDocuments {
        &self.documents
    }

    /// Those of all the open files.
    pub fn libraries(&self) -> Vec<&Library> {
        self.checked.values().flat_map(|checked| &checked.libraries).map(Arc::as_ref).collect()
    }

    /// `None` if the file is not open, is not ours, or is in a pack that cannot be read.
    pub fn checked_file(&self, document: &lsp::TextDocumentIdentifier) -> Option<CheckedFile<'_>> {
        let path = FileAddress::parse(&document.uri)?.real;
        let file = self.sources.unsaved.get(&path)?;
        let checked = self.checked.get(self.roots.get(&path)?)?;
        let library = checked.libraries.first()?;
        Some(CheckedFile { file, diagnostics: &checked.diagnostics, library })
    }

    pub fn open(&mut self, params: lsp::DidOpenTextDocumentParams) {
        let Some(address) = FileAddress::parse(&params.text_document.uri) else { return };
        let file = SourceFile::new(&address.real, params.text_document.text);
        self.set(address, file);
        self.mark_stale();
    }

    pub fn change(&mut self, params: lsp::DidChangeTextDocumentParams) {
        let Some(address) = FileAddress::parse(&params.text_document.uri) else { return };
        let mut file = match self.documents.text(&address) {
            Some(file) => Arc::clone(file),
            None => {
                self.mark_stale();
                SourceFile::new(&address.real, "")
            }
        };
        for change in params.content_changes {
            file = SourceFile::new(&address.real, changed_text(&file, change));
        }
        self.set(address, file);
    }

    pub fn close(&mut self, params: &lsp::DidCloseTextDocumentParams) {
        let Some(address) = FileAddress::parse(&params.text_document.uri) else { return };
        self.documents.close(&address);
        self.mark_stale();
    }

    pub fn mark_stale(&mut self) {
        self.staleness = Staleness::Anything;
    }

    fn set(&mut self, address: FileAddress, file: Arc<SourceFile>) {
        self.touched.insert(address.real.clone());
        let news = if is_content(&address.real) { Staleness::Typing } else { Staleness::Anything };
        self.staleness = self.staleness.max(news);
        self.documents.set(address, file);
    }

    /// Checks again if anything has changed.
    pub fn refresh(&mut self) -> WorkspaceNews {
        let staleness = std::mem::take(&mut self.staleness);
        if staleness == Staleness::Nothing {
            return WorkspaceNews::default();
        }
        // A pack that could not be read is not watched, and nor is all of it remembered.
        let has_all_packs = self.roots.values().all(|root| self.checked.contains_key(root));
        let is_disk_unchanged = !self.saved_files.may_have_changed();
        self.memory.trusts_the_disk =
            staleness == Staleness::Typing && has_all_packs && is_disk_unchanged;

        self.sources.unsaved = self.documents.unsaved();
        self.find_roots();
        let failures = self.check();
        self.place_text_files();
        if !self.memory.trusts_the_disk {
            let libraries = self.checked.values().flat_map(|checked| &checked.libraries);
            self.saved_files.watch(&libraries.map(Arc::as_ref).collect::<Vec<_>>());
        }
        WorkspaceNews { failures, diagnostics: self.unpublished_diagnostics() }
    }

    fn find_roots(&mut self) {
        self.roots.clear();
        for (path, file) in &self.sources.unsaved {
            if let Some(root) = ide::pack_of(self.sources.files(), file) {
                self.roots.insert(path.clone(), root);
            }
        }
    }

    /// Checks each open pack once, and gives the failures that have not been shown before.
    fn check(&mut self) -> Vec<String> {
        self.checked.clear();
        let roots: HashSet<&Root> = self.roots.values().collect();
        let mut failures = Vec::new();
        for root in roots {
            match check_again(&self.sources, std::slice::from_ref(root), Some(&self.memory))
                .into_result()
            {
                Ok(checked) => {
                    self.checked.insert(root.clone(), checked);
                }
                Err(error) => failures.push(error.to_string()),
            }
        }
        failures.retain(|failure| self.shown_failures.insert(failure.clone()));
        failures
    }

    /// Gives each open text file the pack that reads it. Any other, such as a README, is not ours,
    /// and nor is its pack of interest for its sake.
    fn place_text_files(&mut self) {
        for path in self.sources.unsaved.keys().filter(|path| !is_toml(path)) {
            let reads_it = |root: &Root| {
                let Some(checked) = self.checked.get(root) else { return false };
                checked.libraries.iter().any(|library| ide::is_text_file_of(library, path))
            };
            let nearest = self.roots.remove(path);
            let mut candidates = nearest.iter().chain(self.checked.keys());
            if let Some(root) = candidates.find(|root| reads_it(root)) {
                self.roots.insert(path.clone(), root.clone());
            }
        }
        let wanted: HashSet<&Root> = self.roots.values().collect();
        self.checked.retain(|root, _| wanted.contains(root));
    }

    fn unpublished_diagnostics(&mut self) -> Vec<lsp::PublishDiagnosticsParams> {
        let current = self.current_diagnostics();
        // A file that was opened or changed always gets an answer.
        let touched = self.take_touched_uris();

        // Empty lists go first. A file's old URI and its new one may be the same to the editor,
        // and then the last list wins.
        let mut lists = Vec::new();
        let known: BTreeSet<&String> = self.published.keys().chain(&touched).collect();
        for written in known {
            if !current.contains_key(written) {
                lists.push(publication(written, Vec::new()));
            }
        }
        for (written, list) in &current {
            if touched.contains(written) || self.published.get(written) != Some(list) {
                lists.push(publication(written, list.clone()));
            }
        }
        self.published = current;
        lists
    }

    fn current_diagnostics(&self) -> DiagnosticLists {
        let mut all = Vec::new();
        for checked in self.checked.values() {
            all.extend_from_slice(&checked.diagnostics);
        }
        diagnostic::sort(&mut all);

        let mut lists = BTreeMap::new();
        for in_file in all.chunk_by(|a, b| a.place.file.path == b.place.file.path) {
            let list: Vec<_> =
                in_file.iter().map(|each| convert::diagnostic(&self.documents, each)).collect();
            for written in self.documents.uris(&in_file[0].place.file.path) {
                lists.insert(written, list.clone());
            }
        }
        lists
    }

    fn take_touched_uris(&mut self) -> BTreeSet<String> {
        let mut uris = BTreeSet::new();
        for path in self.touched.drain() {
            if self.roots.contains_key(&path) {
                uris.extend(self.documents.uris(&path));
            }
        }
        uris
    }
}

/// A change with no range is the whole new text.
fn changed_text(file: &SourceFile, change: lsp::TextDocumentContentChangeEvent) -> String {
    let Some(range) = change.range else { return change.text };
    let mut text = file.text.clone();
    text.replace_range(convert::offsets(file, range), &change.text);
    text
}

fn publication(written: &str, list: Vec<lsp::Diagnostic>) -> lsp::PublishDiagnosticsParams {
    lsp::PublishDiagnosticsParams { uri: uri::wrap(written), diagnostics: list, version: None }
}
