//! The entries of one file so far, with what has to be told about them.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::mem;

use indexmap::IndexMap;
use serde_json::{Map, Value, json};

use super::accounting::{self, Words};
use super::gm;
use super::gm::passages::GmPassage;
use super::post::{GridRow, PostBlock, SourceLines};
use crate::diagnostic::{counted, quoted};
use crate::dice::Notation;
use crate::library::{Found, Library};
use crate::model::{Key, Kind};
use crate::text::slug;

/// How many bytes of a name go into its id.
const MAX_ID: usize = 80;

/// The ids that all files of an import have taken, each with the last number that was put after it.
pub type TakenIds = HashMap<Key, usize>;

pub struct ImportDraft<'a> {
    pub library: &'a Library,
    /// For what has no name of its own.
    pub file_title: String,
    /// While this is set, a new table is one of that entry's `tables`.
    pub owner_of_tables: Option<Key>,
    pub taken: TakenIds,
    /// All lines in the draft are those of its blocks, and these tell where they are in the file.
    pub source_lines: SourceLines,
    /// In the order in which their ids were claimed.
    pub entries: IndexMap<Key, DraftEntry>,
    /// The words of labels and of values that were read, and so stand in no entry as written.
    pub understood: Words,
    /// Each goes to an entry once all are known.
    pub gm_passages: Vec<GmPassage>,
    /// What is kept as a comment, with its first line.
    pub kept: Vec<(usize, String)>,
    pub notes: Vec<(usize, String)>,
}

pub struct DraftEntry {
    pub keys: Map<String, Value>,
    pub first_line: usize,
    pub last_line: usize,
    /// For a table inside another entry.
    pub owner: Option<Key>,
    /// The index of the entry that it was found in.
    parent: Option<usize>,
    /// Its name without the tag, if it was tagged as the GM's.
    secret_name: Option<String>,
    is_hidden: bool,
}

impl<'a> ImportDraft<'a> {
    pub fn new(library: &'a Library, file_title: String, taken: TakenIds) -> Self {
        Self {
            library,
            file_title,
            owner_of_tables: None,
            taken,
            source_lines: SourceLines::default(),
            entries: IndexMap::new(),
            understood: Words::default(),
            gm_passages: Vec::new(),
            kept: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// How the pack's language writes dice and numbers.
    pub fn notation(&self) -> Notation {
        self.library.pack.targets.notation
    }

    /// Starts an entry at this line, under an id that nothing else has.
    pub fn claim(&mut self, kind: Kind, name: &str, line: usize) -> Key {
        let untagged = gm::labels::without_tag(name);
        let owner = if kind == Kind::Table { self.owner_of_tables.clone() } else { None };
        let key = match owner {
            // Such a table has no id, and this one is never written.
            Some(_) => Key::new(kind, format!("#{}", self.entries.len())),
            None => self.free_id(kind, untagged.unwrap_or(name), line),
        };
        if untagged.is_some() {
            self.understand(name);
        }
        let secret_name = untagged.map(String::from);
        let entry = DraftEntry {
            keys: Map::new(),
            first_line: line,
            last_line: line,
            owner,
            parent: None,
            secret_name,
            is_hidden: false,
        };
        self.entries.insert(key.clone(), entry);
        if untagged.is_some() {
            self.hide(&key, line);
        }
        key
    }

    fn free_id(&mut self, kind: Kind, name: &str, line: usize) -> Key {
        let id = slug(&name[..name.floor_char_boundary(MAX_ID)]);
        let wanted = Key::new(kind, if id.is_empty() { kind.key().into() } else { id });

        let mut key = wanted.clone();
        while self.taken.contains_key(&key) || self.library.entry(&key).is_some() {
            let suffix = self.taken.entry(wanted.clone()).or_insert(1);
            *suffix += 1;
            key.id = format!("{}-{suffix}", wanted.id).into();
        }
        self.taken.insert(key.clone(), 1);
        if key != wanted {
            let noun = kind.noun();
            self.note(
                line,
                format!("another {noun} has the id `{}`, so this one is `{}`", wanted.id, key.id),
            );
        }
        key
    }

    /// Gives an entry its keys. Those that are null or an empty list are left out.
    pub fn fill(&mut self, key: Key, keys: Value) {
        let Value::Object(mut keys) = keys else { return };
        keys.retain(|_, value| !value.is_null() && !value.as_array().is_some_and(Vec::is_empty));
        self.entries[&key].keys = keys;
    }

    /// For an entry that is filled.
    pub fn name_of(&self, key: &Key) -> &str {
        self.entries[key].keys.get("name").and_then(Value::as_str).unwrap_or_default()
    }

    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    /// The entries that were started after the first `count`.
    pub fn keys_from(&self, count: usize) -> Vec<Key> {
        self.entries[count..].keys().cloned().collect()
    }

    /// Says that the entries after the first `count` were found inside this one.
    pub fn adopt(&mut self, key: &Key, count: usize) {
        let parent = self.entries.get_index_of(key);
        for (inner, entry) in &mut self.entries[count..] {
            if inner != key && entry.parent.is_none() {
                entry.parent = parent;
            }
        }
    }

    /// Counts these blocks among the lines that an entry came from.
    pub fn cover(&mut self, key: &Key, blocks: &[PostBlock]) {
        self.cover_lines(key, blocks.iter().flat_map(|block| [block.line, block.last_line]));
    }

    pub fn cover_lines(&mut self, key: &Key, lines: impl Iterator<Item = usize>) {
        let entry = &mut self.entries[key];
        for line in lines {
            entry.first_line = entry.first_line.min(line);
            entry.last_line = entry.last_line.max(line);
        }
    }

    /// For each line, the index of the innermost entry that it is in, or else of the one above it.
    pub fn owners_of_lines(&self) -> LineOwners {
        let last_line = self.entries.values().map(|entry| entry.last_line).max().unwrap_or(0);
        let mut entries: Vec<_> = self.entries.values().enumerate().collect();
        entries.sort_by_key(|(_, entry)| Reverse(entry.last_line - entry.first_line));
        let mut inside = vec![None; last_line + 1];
        for (index, entry) in entries {
            inside[entry.first_line..=entry.last_line].fill(Some(index));
        }

        let mut owners = Vec::new();
        let mut current = 0;
        for owner in inside {
            current = owner.unwrap_or(current);
            owners.push(current);
        }
        LineOwners(owners)
    }

    /// Puts prose before and after the `text` of an entry that is filled.
    pub fn add_text(&mut self, key: &Key, before: &str, after: &str) {
        let keys = &mut self.entries[key].keys;
        let own = keys.get("text").and_then(Value::as_str).unwrap_or_default();
        let parts: Vec<&str> =
            [before, own, after].into_iter().filter(|part| !part.is_empty()).collect();
        if !parts.is_empty() {
            let text = parts.join("\n\n");
            keys.shift_insert(1, "text".into(), text.into());
        }
    }

    pub fn add_tag(&mut self, key: &Key, tag: &str) {
        if let Value::Array(tags) = self.entries[key].keys.entry("tags").or_insert(json!([]))
            && !tags.iter().any(|known| known == tag)
        {
            tags.push(tag.into());
        }
    }

    /// Keeps a title as the entry's source, if it says more than the name and the kind.
    pub fn name_source(&mut self, key: &Key, title: &str) {
        let entry = &mut self.entries[key];
        let name = entry.keys.get("name").and_then(Value::as_str).unwrap_or_default();
        if entry.owner.is_none() && accounting::says_more(title, name) {
            entry.keys.entry("source").or_insert(json!({ "title": title }));
        }
        if gm::labels::without_tag(title).is_some() {
            self.hide(key, self.entries[key].first_line);
        }
    }

    /// Gives each passage to the entry that it stood in.
    pub fn place_gm_passages(&mut self) {
        let mut passages = mem::take(&mut self.gm_passages);
        passages.sort_by_key(|passage| passage.first_line);
        let owners = self.owners_of_lines();
        for GmPassage { first_line, last_line, after, text } in passages {
            let Some((key, entry)) = self.entries.get_index(owners.of(after)) else { return };
            let id = entry.owner.as_ref().unwrap_or(key).id.clone();
            let key = key.clone();
            let first = self.source_lines.in_file(first_line);
            let last = self.source_lines.in_file(last_line);
            let subject = if first == last {
                "this is for the GM, so it is".into()
            } else {
                format!("lines {first} to {last} are taken to be for the GM, so they are")
            };
            self.note(first_line, format!("{subject} in the `gm_notes` of `{id}`"));
            self.add_gm_notes(&key, &[text]);
        }
    }

    /// For an entry that is filled.
    pub fn add_gm_notes(&mut self, key: &Key, paragraphs: &[String]) {
        let keys = &mut self.entries[key].keys;
        for paragraph in paragraphs {
            if let Some(Value::String(notes)) = keys.get_mut("gm_notes") {
                notes.push_str("\n\n");
                notes.push_str(paragraph);
            } else {
                keys.insert("gm_notes".into(), paragraph.as_str().into());
            }
        }
    }

    /// For an entry that is filled.
    pub fn make_gm_only(&mut self, key: &Key) {
        self.entries[key].keys.insert("gm_only".into(), true.into());
    }

    /// For an entry whose title is tagged as the GM's. All that is inside it is hidden with it.
    pub fn hide(&mut self, key: &Key, line: usize) {
        let entry = &mut self.entries[key];
        if !entry.is_hidden {
            entry.is_hidden = true;
            self.note(line, "this is marked as not for players, so it is `gm_only`".into());
        }
    }

    pub fn hide_tagged_entries(&mut self) {
        for index in 0..self.entries.len() {
            let is_in_hidden =
                self.entries[index].parent.is_some_and(|parent| self.entries[parent].is_hidden);
            let entry = &mut self.entries[index];
            entry.is_hidden |= is_in_hidden;
            if let Some(name) = entry.secret_name.take() {
                entry.keys.insert("name".into(), name.into());
            }
            if entry.is_hidden {
                entry.keys.insert("gm_only".into(), true.into());
            }
        }
    }

    /// The id of the entry that the pack has by this name.
    pub fn known_id(&self, kind: Kind, name: &str) -> Option<&'a str> {
        match self.library.names.find(Some(kind), name) {
            Found::One(key) => Some(&key.id),
            _ => None,
        }
    }

    /// Says that these words were read, though no entry will have them as they are.
    ///
    /// The last check then looks no further for them. So they must be a known label, or a value
    /// that an entry has in another form, and never a whole line that only starts like one.
    pub fn understand(&mut self, words: &str) {
        self.understood.add(words);
    }

    /// The reader of spreadsheets keeps what it cannot use by itself.
    pub fn understand_rows(&mut self, rows: &[GridRow]) {
        for cell in rows.iter().flat_map(GridRow::filled) {
            self.understood.add(cell);
        }
    }

    pub fn note(&mut self, line: usize, message: String) {
        self.notes.push((line, message));
    }

    pub fn keep_text(&mut self, line: usize, text: String) {
        let mut message = format!("not understood, and kept as a comment: {}", quoted(&text));
        let line_count = text.lines().count();
        if line_count > 1 {
            message += &format!(" and {}", counted(line_count - 1, "more line"));
        }
        self.note(line, message);
        self.kept.push((line, text));
    }

    /// Keeps as a comment what was understood, and cannot be used.
    pub fn keep_because(&mut self, line: usize, text: String, reason: &str) {
        self.note(line, format!("{reason}; kept as a comment: {}", quoted(&text)));
        self.kept.push((line, text));
    }
}

pub struct LineOwners(Vec<usize>);

impl LineOwners {
    pub fn of(&self, line: usize) -> usize {
        self.0[line.min(self.0.len() - 1)]
    }
}
