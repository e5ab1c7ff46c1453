//! The open files, their packs, and what the editor has been told about them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use lsp_server::Notification;
use serde_json::{Value, json};
use url::Url;

use super::protocol;
use crate::check::{Checked, check};
use crate::diagnostic::SourceFile;
use crate::library::Library;
use crate::model::{Kind, default_extends};
use crate::source::{Root, Sources, is_toml, nearest_pack, parse};

#[derive(Default)]
pub struct Workspace {
    sources: Sources,
    pub uris: protocol::Uris,
    /// Of the open files that are ours.
    roots: HashMap<PathBuf, Root>,
    checked: HashMap<Root, Checked>,
    /// The files that have been opened or changed since the last check.
    touched: HashSet<PathBuf>,
    is_stale: bool,
    published: BTreeMap<String, Vec<Value>>,
    complaints: HashSet<String>,
}

/// A request about a place in one of our files.
pub struct Asked<'a> {
    pub workspace: &'a Workspace,
    pub params: &'a Value,
    pub checked: &'a Checked,
    pub library: &'a Library,
    pub file: &'a Arc<SourceFile>,
    pub offset: usize,
}

/// As the compiler knows the file, which may not be on disk yet.
fn path_of(document: &Value) -> Option<PathBuf> {
    let path = Url::parse(document["uri"].as_str()?).ok()?.to_file_path().ok()?;
    path.ancestors()
        .find_map(|above| Some(dunce::canonicalize(above).ok()?.iter().chain(path.strip_prefix(above).ok()?).collect()))
}

fn root_of(file: &Arc<SourceFile>) -> Option<Root> {
    let has_entry = || {
        parse(file).0.fields().iter().any(|kind| {
            Kind::from_key(&kind.key).is_some() && kind.node.fields().iter().any(|entry| entry.node.is_table())
        })
    };
    let loose = || {
        Some(Root::Loose {
            folder: file.path.parent()?.into(),
            files: vec![file.path.clone()],
            extends: default_extends(),
        })
        .filter(|_| has_entry())
    };
    nearest_pack(&file.path).map(Root::Folder).or_else(loose).filter(|_| is_toml(&file.path))
}

impl Workspace {
    pub fn hear(&mut self, method: &str, params: &Value) {
        let document = &params["textDocument"];
        match (method, path_of(document)) {
            ("textDocument/didOpen" | "textDocument/didChange", Some(path)) => {
                let old = self.sources.unsaved.get(&path).filter(|_| document["text"].is_null()).cloned();
                let mut file =
                    old.unwrap_or_else(|| SourceFile::new(&path, document["text"].as_str().unwrap_or_default()));
                for change in params["contentChanges"].as_array().into_iter().flatten() {
                    let range = if change["range"].is_null() {
                        0..file.text.len()
                    } else {
                        protocol::span(&file, &change["range"])
                    };
                    file = SourceFile::new(
                        &path,
                        [
                            &file.text[..range.start],
                            change["text"].as_str().unwrap_or_default(),
                            &file.text[range.end..],
                        ]
                        .concat(),
                    );
                }
                self.uris.0.insert(path.clone(), document["uri"].as_str().unwrap_or_default().into());
                self.sources.unsaved.insert(path.clone(), file);
                self.touched.insert(path);
            }
            ("textDocument/didClose", Some(path)) => drop(self.sources.unsaved.remove(&path)),
            ("textDocument/didSave" | "workspace/didChangeWatchedFiles", _) => {}
            _ => return,
        }
        self.is_stale = true;
    }

    /// Checks again if anything has changed, and gives the news for the editor.
    pub fn refresh(&mut self) -> Vec<Notification> {
        if !std::mem::take(&mut self.is_stale) {
            return Vec::new();
        }
        let (mut news, touched) = (Vec::new(), std::mem::take(&mut self.touched));
        self.roots =
            self.sources.unsaved.iter().filter_map(|(path, file)| Some((path.clone(), root_of(file)?))).collect();
        self.checked.clear();
        for root in self.roots.values().collect::<HashSet<_>>() {
            match check(&self.sources, std::slice::from_ref(root)) {
                Ok(checked) => drop(self.checked.insert(root.clone(), checked)),
                Err(error) if self.complaints.insert(error.to_string()) => {
                    news.push(Notification::new(
                        "window/showMessage".into(),
                        json!({ "type": 1, "message": format!("glogc: {error}") }),
                    ));
                }
                Err(_) => {}
            }
        }
        let mut all: Vec<_> = self.checked.values().flat_map(|checked| checked.diagnostics.iter().cloned()).collect();
        crate::diagnostic::sort(&mut all);
        let mut current: BTreeMap<_, _> = self.published.keys().map(|uri| (uri.clone(), Vec::new())).collect();
        let touched: Vec<_> = touched
            .iter()
            .filter(|path| self.roots.contains_key(*path))
            .filter_map(|path| self.uris.of(path))
            .collect();
        current.extend(touched.iter().map(|uri| (uri.clone(), Vec::new())));
        for in_file in all.chunk_by(|a, b| a.place.file.path == b.place.file.path) {
            current.extend(
                self.uris
                    .of(&in_file[0].place.file.path)
                    .map(|uri| (uri, in_file.iter().map(|each| protocol::diagnostic(&self.uris, each)).collect())),
            );
        }
        let changed = current
            .iter()
            .filter(|(uri, diagnostics)| touched.contains(uri) || self.published.get(*uri) != Some(diagnostics));
        news.extend(changed.map(|(uri, diagnostics)| {
            Notification::new(
                "textDocument/publishDiagnostics".into(),
                json!({ "uri": uri, "diagnostics": diagnostics }),
            )
        }));
        current.retain(|_, diagnostics| !diagnostics.is_empty());
        self.published = current;
        news
    }

    /// Those of all the open files.
    pub fn libraries(&self) -> impl Iterator<Item = &Library> {
        self.checked.values().flat_map(|checked| &checked.libraries).map(Arc::as_ref)
    }

    pub fn asked<'a>(&'a self, params: &'a Value) -> Option<Asked<'a>> {
        let path = path_of(&params["textDocument"])?;
        let (file, checked) = (self.sources.unsaved.get(&path)?, self.checked.get(self.roots.get(&path)?)?);
        Some(Asked {
            workspace: self,
            params,
            checked,
            library: checked.libraries.first()?,
            file,
            offset: protocol::offset(file, &params["position"]),
        })
    }
}
