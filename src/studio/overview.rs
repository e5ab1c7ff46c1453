//! What the studio shows of a pack after each change: its entries, its mistakes and the open form.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use super::changes::FormAddress;
use super::problem::{MAX_PROBLEMS, Problem};
use super::{CheckedPack, Session};
use crate::diagnostic::Diagnostic;
use crate::format::Shape;
use crate::ide::form::{self, FilledForm, FormRequest};
use crate::import::KINDS_NOT_IN_POSTS;
use crate::library::{Entry, Library};
use crate::model::Theme;
use crate::ops::Failure;
use crate::render::paper::Paper;
use crate::source::{Root, fonts, is_hidden, is_picture};
use crate::text::title_of;

#[derive(Serialize)]
pub struct Overview {
    title: String,
    theme: &'static str,
    themes: Vec<&'static str>,
    papers: Vec<PaperLine>,
    kinds: Vec<KindLine>,
    entries: Vec<ListedLine>,
    /// The headings of the manifest, each of which has a form.
    settings: Vec<SettingsLine>,
    problems: Vec<Problem>,
    errors: usize,
    warnings: usize,
    form: Option<FilledForm>,
}

#[derive(Serialize)]
struct PaperLine {
    value: Paper,
    label: &'static str,
}

#[derive(Serialize)]
struct KindLine {
    key: &'static str,
    noun: String,
    plural: String,
    can_be_imported: bool,
}

#[derive(Serialize)]
struct ListedLine {
    kind: &'static str,
    id: String,
    name: String,
    tags: Vec<String>,
    has_sheet: bool,
    /// `None` for one that is inherited.
    written: Option<WrittenAt>,
}

#[derive(Serialize)]
struct WrittenAt {
    file: String,
    /// The id as its heading has it.
    id: String,
    line: usize,
}

#[derive(Serialize)]
struct SettingsLine {
    key: &'static str,
    help: &'static str,
}

pub fn inspect(session: &mut Session, address: Option<&FormAddress>) -> Result<Overview, Failure> {
    let pictures = pictures(session);
    let font_families =
        Vec::from_iter(fonts::families(&session.files, [&Root::Folder(super::TOP.into())]));
    let file = address.and_then(|address| session.text_file(&address.file).ok());
    let CheckedPack { opened, .. } = session.checked()?;
    let library = &*opened.library;

    // With too many to show, the errors are the ones to keep.
    let mut shown = opened.diagnostics.clone();
    shown.sort_by_key(|diagnostic| diagnostic.severity);
    shown.truncate(MAX_PROBLEMS);

    let mut filled = None;
    if let Some(address) = address
        && let Some(file) = &file
    {
        let path = &address.path;
        let diagnostics = &shown;
        filled = form::form(&FormRequest {
            library,
            file,
            path,
            diagnostics,
            pictures: &pictures,
            font_families: &font_families,
        });
    }

    let errors = opened.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let settings = Shape::manifest().keys();
    Ok(Overview {
        theme: library.pack.book.chosen_theme().word(),
        themes: Theme::ALL.iter().map(|theme| theme.word()).collect(),
        papers: Paper::ALL.map(|value| PaperLine { value, label: value.title() }).into(),
        title: library.pack.info.title.to_string(),
        kinds: kinds(library),
        entries: library.all().map(|entry| listed(library, entry)).collect(),
        settings: settings
            .map(|key| SettingsLine { key: key.name, help: key.description })
            .collect(),
        problems: problems_by_entry(library, &shown),
        errors,
        warnings: opened.diagnostics.len() - errors,
        form: filled,
    })
}

fn pictures(session: &Session) -> Vec<String> {
    let root = Root::Folder(super::TOP.into());
    let mut pictures = Vec::new();
    for path in session.files.paths() {
        if is_picture(path) && !is_hidden(path) {
            pictures.push(root.relative(path));
        }
    }
    pictures
}

fn kinds(library: &Library) -> Vec<KindLine> {
    let mut lines = Vec::new();
    for kind in library.kinds().all().filter(|&kind| library.has_use_for_kind(kind)) {
        lines.push(KindLine {
            key: kind.key(),
            noun: title_of(kind.noun()),
            plural: title_of(&library.kinds().plural(kind)),
            can_be_imported: !KINDS_NOT_IN_POSTS.contains(&kind),
        });
    }
    lines
}

fn listed(library: &Library, entry: &Entry) -> ListedLine {
    let mut written = None;
    if library.is_own(entry) {
        let file = &entry.origin.file;
        let position = file.position(entry.origin.id_span.start());
        written = Some(WrittenAt {
            file: file.name(),
            id: entry.history.written_id.clone(),
            line: position.line,
        });
    }
    ListedLine {
        kind: entry.key.kind.key(),
        id: entry.key.id.to_string(),
        name: entry.name().into(),
        tags: entry.common.tags.iter().map(ToString::to_string).collect(),
        has_sheet: entry.key.kind.has_sheet(),
        written,
    }
}

/// A mistake belongs to the nearest entry above it in its file.
fn problems_by_entry(library: &Library, diagnostics: &[Diagnostic]) -> Vec<Problem> {
    let mut starts: BTreeMap<(&Path, usize), &Entry> = BTreeMap::new();
    for entry in library.all().filter(|entry| library.is_own(entry)) {
        let file = &entry.origin.file;
        starts.insert((&file.path, file.position(entry.origin.id_span.start()).line), entry);
        if let Some(text_file) = &entry.origin.text_file {
            starts.insert((&text_file.file.path, 0), entry);
        }
    }

    let mut problems = Vec::new();
    for diagnostic in diagnostics {
        let path = diagnostic.place.file.path.as_path();
        let above = starts.range((path, 0)..=(path, diagnostic.place.start().line)).next_back();
        let mut problem = Problem::new(diagnostic);
        problem.entry = above.map(|(_, entry)| entry.key.to_string());
        problems.push(problem);
    }
    problems
}
