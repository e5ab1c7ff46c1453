//! Reading a pack's content files into drafts of the right shape.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::conform::conform;
use super::drafts::{EntryDraft, FileDrafts, read_drafts};
use super::index;
use super::known_kinds::KnownKinds;
use super::limits::{self, MAX_MISTAKES, too_large};
use super::validate::SchemaRoot;
use crate::diagnostic::{Diagnostic, Place, SourceFile, codes};
use crate::error::Error;
use crate::source::{Sources, parse_content};

/// What all the files of a pack hold.
pub struct PackDrafts {
    pub entries: Vec<EntryDraft>,
    /// Entries with the id of an earlier one. They are checked, and then dropped.
    pub repeats: Vec<EntryDraft>,
    /// Ids and names that may belong to entries too broken to be listed.
    pub unplaced: Vec<String>,
    /// Whether all of every file could be read.
    pub is_complete: bool,
    /// One for each file, if the reader keeps them.
    pub outlines: Vec<FileOutline>,
}

/// What the rest of a pack can see of one file.
pub struct FileOutline {
    pub file: Arc<SourceFile>,
    pub entries: usize,
    pub outline: String,
}

pub struct ContentReader<'a> {
    pub sources: &'a Sources,
    pub kinds: &'a KnownKinds,
    pub keeps_outlines: bool,
}

impl ContentReader<'_> {
    pub fn read(
        &self,
        paths: &[PathBuf],
        problems: &mut Vec<Diagnostic>,
    ) -> Result<PackDrafts, Error> {
        let files: Result<Vec<_>, Error> =
            paths.par_iter().map(|path| read_file(self, path)).collect();

        let mut all = PackDrafts {
            entries: Vec::new(),
            repeats: Vec::new(),
            unplaced: Vec::new(),
            is_complete: true,
            outlines: Vec::new(),
        };
        let files = files?;
        all.entries.reserve(files.iter().map(|file| file.drafts.entries.len()).sum());
        if self.keeps_outlines {
            all.outlines = files.par_iter().map(|file| file.outline(self.kinds)).collect();
        }
        for file in files {
            all.is_complete &= file.is_complete;
            all.entries.extend(file.drafts.entries);
            all.unplaced.extend(file.drafts.unplaced);
            problems.extend(file.drafts.problems);
        }
        Ok(all)
    }
}

impl PackDrafts {
    /// Reports each entry whose id an earlier one has, and moves it to `repeats`.
    pub fn set_repeats_aside(&mut self, problems: &mut Vec<Diagnostic>) {
        let mut firsts =
            foldhash::HashMap::with_capacity_and_hasher(self.entries.len(), Default::default());
        let mut is_repeat = Vec::with_capacity(self.entries.len());
        for draft in &self.entries {
            let first = *firsts.entry(&draft.key).or_insert(draft);
            let is_first = std::ptr::eq(first, draft);
            if !is_first {
                problems.push(duplicate_id(draft, first));
            }
            is_repeat.push(!is_first);
        }

        if !is_repeat.contains(&true) {
            return;
        }
        for (draft, is_repeat) in std::mem::take(&mut self.entries).into_iter().zip(is_repeat) {
            if !is_repeat {
                self.entries.push(draft);
                continue;
            }
            if let Some(name) = draft.origin.node.get("name").and_then(|name| name.text()) {
                self.unplaced.push(name.into());
            }
            self.repeats.push(draft);
        }
    }
}

fn duplicate_id(repeat: &EntryDraft, first: &EntryDraft) -> Diagnostic {
    let key = &repeat.key;
    let message = format!("the pack already has the {} `{}`", key.kind.noun(), key.id);
    Diagnostic::new(codes::DUPLICATE_ID, heading_or_id(repeat), message)
        .related("it is first written here", heading_or_id(first))
        .help("give one of them another id, or delete one")
}

fn heading_or_id(draft: &EntryDraft) -> Place {
    let heading = draft.origin.spot().place();
    if heading.text().starts_with('[') {
        heading
    } else {
        draft.origin.file.at(draft.origin.id_span)
    }
}

struct ContentFile {
    file: Arc<SourceFile>,
    drafts: FileDrafts,
    /// Whether all of it could be read.
    is_complete: bool,
}

impl ContentFile {
    /// A file that is past a limit has no entries, and no other mistake.
    fn refused(problem: Diagnostic) -> Self {
        let file = Arc::clone(&problem.place.file);
        let drafts = FileDrafts { problems: vec![problem], ..FileDrafts::default() };
        Self { file, drafts, is_complete: false }
    }

    fn outline(&self, kinds: &KnownKinds) -> FileOutline {
        let FileDrafts { entries, unplaced, .. } = &self.drafts;
        let of_entries: Vec<_> =
            entries.iter().map(|draft| index::outline(draft, &kinds.format.kinds)).collect();
        let outline = serde_json::json!([self.is_complete, unplaced, of_entries]).to_string();
        FileOutline { file: Arc::clone(&self.file), entries: entries.len(), outline }
    }
}

fn read_file(reader: &ContentReader<'_>, path: &Path) -> Result<ContentFile, Error> {
    let &ContentReader { sources, kinds, .. } = reader;
    let loaded = sources.read(path)?;
    let file = &loaded.file;
    let (document, syntax_problems) = parse_content(file, &kinds.format.kinds);
    if let Some(problem) = limits::in_content_file(file, &document) {
        return Ok(ContentFile::refused(problem));
    }
    let is_unloaded = loaded.problem.is_some() && file.text.is_empty();
    let is_complete = !document.flawed && !is_unloaded;

    let mut drafts = read_drafts(file, document, kinds);
    let mistakes = conform_all(&mut drafts.entries, file, kinds);
    if mistakes.len() > MAX_MISTAKES {
        let message = format!("this file has more than {MAX_MISTAKES} mistakes");
        return Ok(ContentFile::refused(too_large(file.at(0..0), message)));
    }
    drafts.problems.extend(mistakes);
    drafts.problems.extend(syntax_problems);

    if let Some(problem) = loaded.problem {
        // In a file of the wrong encoding, the garbled letters are not mistakes of their own.
        drafts.problems.retain(|other| !other.place.text().contains(char::REPLACEMENT_CHARACTER));
        drafts.problems.push(problem);
    }
    Ok(ContentFile { file: loaded.file, drafts, is_complete })
}

/// Mends the shape of each entry, but gives up once there are more than [`MAX_MISTAKES`].
fn conform_all(
    entries: &mut [EntryDraft],
    file: &Arc<SourceFile>,
    kinds: &KnownKinds,
) -> Vec<Diagnostic> {
    let count = AtomicUsize::new(0);
    let mistakes = entries.par_iter_mut().flat_map_iter(|draft| {
        let mut problems = Vec::new();
        if count.load(Ordering::Relaxed) <= MAX_MISTAKES {
            kinds.spare(draft.key.kind, &mut draft.origin.node);
            let schema = SchemaRoot::Entry(&kinds.format, draft.key.kind);
            conform(schema, &mut draft.origin.node, file, &mut problems);
            count.fetch_add(problems.len(), Ordering::Relaxed);
        }
        problems
    });
    mistakes.collect()
}
