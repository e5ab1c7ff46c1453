//! From the draft of one file to its TOML, with what is told about each entry.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::draft::ImportDraft;
use super::links::{LinkWriter, PostAddresses};
use super::{Imported, ImportedEntry, Note, summary};
use crate::diagnostic::{listed, quoted};
use crate::edit;
use crate::model::Key;
use crate::text::with_article;

pub fn finish(mut draft: ImportDraft<'_>, file: &str, posts: &PostAddresses) -> Imported {
    draft.hide_tagged_entries();
    move_tables_inside(&mut draft);
    doubt_missing_keys(&mut draft);
    rewrite_links(&mut draft, posts);
    draft.entries.sort_by(|_, one, _, other| one.first_line.cmp(&other.first_line));
    draft.kept.sort();

    let toml = toml_of(&draft);
    let mut entries = Vec::new();
    for key in draft.entries.keys() {
        entries.push(describe(&draft, key, file));
    }

    let owners = draft.owners_of_lines();
    let mut seen = HashSet::new();
    let lines = &draft.source_lines;
    draft.notes.retain(|(line, message)| seen.insert((lines.in_file(*line), message.clone())));
    draft.notes.sort_by_key(|(line, _)| (lines.in_file(*line), *line));
    let mut notes = Vec::new();
    for (line, message) in draft.notes {
        let note = Note { file: file.into(), line: lines.in_file(line), message };
        entries[owners.of(line)].doubts.push(note.clone());
        notes.push(note);
    }
    Imported { toml, entries, notes }
}

fn rewrite_links(draft: &mut ImportDraft<'_>, posts: &PostAddresses) {
    for (key, entry) in &mut draft.entries {
        let mut writer = LinkWriter { posts, entry: key, doubts: Vec::new() };
        for value in entry.keys.values_mut() {
            writer.rewrite(value);
        }
        for doubt in writer.doubts {
            draft.notes.push((entry.first_line, doubt));
        }
    }
}

/// The entries, and after them what is kept as comments.
fn toml_of(draft: &ImportDraft<'_>) -> String {
    let mut blocks = Vec::new();
    for (key, entry) in &draft.entries {
        blocks.push(edit::entry(key, &entry.keys));
    }
    for (line, text) in &draft.kept {
        let line = draft.source_lines.in_file(*line);
        blocks.push(edit::comment(&format!("Left over, from line {line}:\n{text}")));
    }
    blocks.join("\n")
}

fn describe(draft: &ImportDraft<'_>, key: &Key, file: &str) -> ImportedEntry {
    let entry = &draft.entries[key];
    // In a list with several columns, the last item may stand above the first.
    let mut lines =
        [entry.first_line, entry.last_line].map(|line| draft.source_lines.in_file(line));
    lines.sort_unstable();
    ImportedEntry {
        kind: key.kind,
        id: key.id.to_string(),
        name: draft.name_of(key).into(),
        file: file.into(),
        lines,
        summary: summary::of(key.kind, &entry.keys),
        doubts: Vec::new(),
    }
}

fn move_tables_inside(draft: &mut ImportDraft<'_>) {
    let inner: Vec<_> = draft.entries.extract_if(.., |_, entry| entry.owner.is_some()).collect();
    for (_, table) in inner {
        let Some(owner) = table.owner.and_then(|owner| draft.entries.get_mut(&owner)) else {
            continue;
        };
        if let Value::Array(tables) = owner.keys.entry("tables").or_insert(json!([])) {
            tables.push(table.keys.into());
        }
    }
}

fn doubt_missing_keys(draft: &mut ImportDraft<'_>) {
    let format = &draft.library.pack.format;
    for (key, entry) in &draft.entries {
        let required = format.shape(key.kind).required().iter();
        let missing: Vec<String> =
            required.filter(|name| !entry.keys.contains_key(*name)).map(quoted).collect();
        if !missing.is_empty() {
            let noun = with_article(key.kind.noun());
            let message =
                format!("{noun} needs {}, which could not be found", listed(missing, "and"));
            draft.notes.push((entry.first_line, message));
        }
    }
}
