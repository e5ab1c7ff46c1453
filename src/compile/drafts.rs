//! From a file to its entries, whatever is wrong with their headings.

use std::sync::Arc;

use super::fault_messages::sort_of;
use super::known_kinds::KnownKinds;
use super::unknown_kinds::{guess_kind, holds_entries, id_from, name_in, unknown_kind};
use crate::diagnostic::{Diagnostic, Slip, SourceFile, Span, closest, codes, quoted, toml_string};
use crate::format::{ContentFormat, Shape};
use crate::model::{Key, Kind};
use crate::source::{Field, Node, Origin, Value};
use crate::text::{is_id, slug, tidy};

/// An id becomes a file's name, and those are limited.
pub const MAX_ID_BYTES: usize = 200;

/// How many entries back a mistyped heading may find the one that it belongs to.
const MAX_LOOK_BACK: usize = 50;

/// An entry before its references are resolved.
pub struct EntryDraft {
    pub key: Key,
    /// The id in its heading, which may be `ID--PACK` where the key has only `ID`.
    pub written_id: String,
    pub origin: Origin,
}

/// What one file holds.
#[derive(Default)]
pub struct FileDrafts {
    pub entries: Vec<EntryDraft>,
    /// The ids and names under headings whose kind could not be guessed.
    pub unplaced: Vec<String>,
    pub problems: Vec<Diagnostic>,
}

pub fn read_drafts(file: &Arc<SourceFile>, document: Node, kinds: &KnownKinds) -> FileDrafts {
    let mut reader = HeadingReader {
        file,
        format: &kinds.format,
        may_lack_a_kind: kinds.doubts.may_lack_a_kind,
        drafts: FileDrafts::default(),
        last_unknown_kind: None,
        has_met_stray_key: false,
    };
    for field in into_fields(document) {
        reader.read_top_level(field);
    }
    reader.sort_entries();
    reader.drafts
}

struct HeadingReader<'a> {
    file: &'a Arc<SourceFile>,
    format: &'a ContentFormat,
    /// A declaration is broken or out of reach, so no heading is known to be wrong.
    may_lack_a_kind: bool,
    drafts: FileDrafts,
    /// The last word that was reported as no kind. Nothing more is said about its heading.
    last_unknown_kind: Option<Span>,
    /// Keys above the first heading are one mistake, however many they are.
    has_met_stray_key: bool,
}

impl HeadingReader<'_> {
    fn report(&mut self, span: Span, slip: Slip) {
        self.drafts.problems.push(slip.at(self.file.at(span)));
    }

    fn add_entry(&mut self, kind: Kind, id: String, id_span: Span, node: Node) {
        self.drafts.entries.push(EntryDraft {
            key: Key::new(kind, &id),
            written_id: id,
            origin: Origin { file: Arc::clone(self.file), node, id_span, text_file: None },
        });
    }

    /// Puts the entries in the order written.
    fn sort_entries(&mut self) {
        self.drafts.entries.sort_by_key(|draft| draft.origin.node.span);
    }

    /// Reads a key at the top of the file, which should be a kind.
    fn read_top_level(&mut self, field: Field) {
        let holds_tables = field.node.is_table() || first_table(&field.node).is_some();
        if !holds_tables {
            self.report_stray_key(&field);
            return;
        }
        if let Some(kind) = self.format.kinds.by_key(&field.key) {
            self.read_kind(kind, field.node);
            return;
        }

        // After one stray key, `source = { … }` is another of them, and no heading.
        let is_inline = self.file.at(field.node.span).text().starts_with('{');
        if !(self.has_met_stray_key && is_inline) {
            self.read_unknown_kind(field);
        }
    }

    fn report_stray_key(&mut self, field: &Field) {
        if !self.has_met_stray_key && !field.node.flawed {
            let message = format!("{} belongs to no entry", quoted(&field.key));
            let help = "put a heading above it with the entry's kind and id, \
                        such as `[spell.undertow]`";
            self.report(field.key_span, Slip::new(message).code(codes::UNKNOWN_KEY).help(help));
        }
        self.has_met_stray_key = true;
    }

    /// Reads what stands under a kind, which should be one table for each id.
    fn read_kind(&mut self, kind: Kind, node: Node) {
        let mut fields = match node.value {
            Value::Table(fields) => fields,
            Value::List(items) => {
                for item in items {
                    self.read_entry_without_id(kind, item);
                }
                return;
            }
            _ => return,
        };

        let shape = self.format.shape(kind);
        // Under a heading such as `[spell]`, an entry's keys stand where the ids should.
        if fields.iter().any(|field| is_key_of(shape, field) && !field.node.is_table()) {
            let keys = fields
                .extract_if(.., |field| is_key_of(shape, field) || !field.node.is_table())
                .collect();
            let entry = Node { value: Value::Table(keys), span: node.span, flawed: node.flawed };
            self.read_entry_without_id(kind, entry);
        }
        for field in fields {
            self.read_entry(kind, field);
        }
    }

    /// Reports the missing id, and makes one from the entry's name if it has one.
    fn read_entry_without_id(&mut self, kind: Kind, node: Node) {
        let id = name_in(&node).and_then(id_from);
        let is_reported =
            self.last_unknown_kind.is_some_and(|word| node.span.range().contains(&word.start()));
        if !is_reported {
            let example = id.as_deref().unwrap_or("its-name");
            let message = format!("this {} has no id", kind.noun());
            let help =
                format!("put an id after the kind, in single brackets: `[{kind}.{example}]`");
            self.report(node.span, Slip::new(message).code(codes::WRONG_TYPE).help(help));
        }
        if let Some(id) = id {
            self.add_entry(kind, id, node.span, node);
        }
    }

    fn read_entry(&mut self, kind: Kind, field: Field) {
        let id = self.checked_id(&field);
        let id_span = field.key_span;
        let node = self.checked_table(kind, &id, field.node);

        // A table with no heading of its own exists only because a longer heading runs through it.
        let has_heading = node.span != id_span;
        if !has_heading && node.get("name").is_none() {
            if node.fields().iter().all(|inner| is_entry_of(self.format.shape(kind), inner)) {
                self.read_dotted_ids(kind, &id, node);
                return;
            }
            if let Some(owner) = self.owner_of_mistyped(kind, &id, node.span) {
                self.give_parts_to(owner, &id, id_span, node);
                return;
            }
        }
        self.add_entry(kind, id, id_span, node);
    }

    /// The id in a heading. One with the wrong characters is reported, and mended.
    fn checked_id(&mut self, heading: &Field) -> String {
        let written = tidy(&heading.key).into_owned();
        if written.len() > MAX_ID_BYTES {
            let slip = Slip::new(format!("this id is longer than {MAX_ID_BYTES} bytes"));
            self.report(heading.key_span, slip.code(codes::TOO_LARGE).help("shorten it"));
            return written;
        }
        if is_id(&written) {
            return written;
        }

        let id = slug(&written);
        if !heading.key_span.range().is_empty() {
            let mut help = String::from("an id is lower-case letters, digits and hyphens");
            if !id.is_empty() {
                let spelled = if id.is_ascii() { id.clone() } else { toml_string(&id) };
                help.push_str(&format!(": write `{spelled}`"));
            }
            let message = format!("{} cannot be an id", quoted(&heading.key));
            self.report(heading.key_span, Slip::new(message).help(help));
        }
        id
    }

    /// The keys of an entry. Anything but a table is reported, and a flawed one takes its place.
    fn checked_table(&mut self, kind: Kind, id: &str, node: Node) -> Node {
        if node.is_table() {
            return node;
        }

        let (slip, mut table) = match first_table(&node) {
            Some(first) => {
                let slip = Slip::new("an entry's heading takes single brackets");
                (slip.help(format!("write `[{kind}.{id}]`")), first.clone())
            }
            None => {
                let message = format!("an entry is a set of keys, not {}", sort_of(&node.value));
                let help = format!("write `[{kind}.{id}]`, and its keys on the lines below");
                (Slip::new(message).help(help), Node::new(Value::Table(Vec::new()), node.span))
            }
        };
        if !node.flawed {
            self.report(node.span, slip.code(codes::WRONG_TYPE));
        }
        table.flawed = true;
        table
    }

    /// Reads a heading such as `[spell.st.elmo]` as `[spell.st-elmo]`.
    fn read_dotted_ids(&mut self, kind: Kind, before_dot: &str, node: Node) {
        for inner in into_fields(node) {
            let id = slug(&format!("{before_dot}-{}", inner.key));
            let help = format!("write `[{kind}.{id}]`");
            self.report(inner.node.span, Slip::new("an id cannot have a dot in it").help(help));
            self.add_entry(kind, id, inner.key_span, inner.node);
        }
    }

    /// The index of the entry that a heading such as `[[class.mudlrk.features]]` was meant for:
    /// one with nearly that id, or else the one above it.
    fn owner_of_mistyped(&self, kind: Kind, id: &str, span: Span) -> Option<usize> {
        let entries = &self.drafts.entries;
        let recent = (0..entries.len()).rev().take(MAX_LOOK_BACK);
        let of_kind: Vec<_> = recent.filter(|&index| entries[index].key.kind == kind).collect();

        let ids = of_kind.iter().map(|&index| (entries[index].key.id.as_str(), index));
        if let Some(near) = closest(id, ids) {
            return Some(near.value);
        }
        let span_of = |index: &usize| entries[*index].origin.node.span;
        of_kind.into_iter().filter(|index| span_of(index) < span).max_by_key(span_of)
    }

    /// Gives the entry at `owner` the parts that were written under the mistyped `id`.
    fn give_parts_to(&mut self, owner: usize, id: &str, id_span: Span, parts: Node) {
        let Key { kind, id: meant } = &self.drafts.entries[owner].key;
        if meant != id {
            let message = format!("this file has no heading `[{kind}.{id}]`");
            let help =
                format!("did you mean `{meant}`? otherwise add the heading `[{kind}.{id}]` above");
            self.report(id_span, Slip::new(message).code(codes::UNKNOWN_REFERENCE).help(help));
        }
        for part in into_fields(parts) {
            merge(&mut self.drafts.entries[owner].origin.node, part);
        }
    }

    /// Reads a heading whose first word is no kind.
    fn read_unknown_kind(&mut self, field: Field) {
        if looks_like_part_of_entry(&field, self.format) {
            self.sort_entries();
            if let Some(owners) = self.owners_above(&field) {
                for (owner, part) in owners.into_iter().zip(tables_in(&field.node)) {
                    self.give_unqualified_part_to(owner, &field, part);
                }
                return;
            }
        }

        if self.may_lack_a_kind {
            self.note_unplaced(&field);
            return;
        }

        let guess = guess_kind(&field, self.format);
        // A space in a heading has been reported with the syntax.
        let has_space = self.file.at(field.key_span).text().contains(' ');
        if !has_space && !field.key.is_empty() {
            let problem = unknown_kind(&field, guess.as_ref(), self.file, self.format);
            self.drafts.problems.push(problem);
            self.last_unknown_kind = Some(field.key_span);
        }

        match guess {
            Some(guess) => self.read_kind(guess.value, field.node),
            None => self.note_unplaced(&field),
        }
    }

    /// For each heading such as `[[features]]`, the index of the entry above it.
    /// Returns `None` unless all of those entries can have such a key.
    fn owners_above(&self, field: &Field) -> Option<Vec<usize>> {
        let entries = &self.drafts.entries;
        let mut owners = Vec::new();
        for part in tables_in(&field.node) {
            let above = entries.partition_point(|draft| draft.origin.node.span < part.span);
            let owner = above.checked_sub(1)?;
            self.format.shape(entries[owner].key.kind).key(&field.key)?;
            owners.push(owner);
        }
        Some(owners)
    }

    /// Gives the entry at `owner` one part of `field`, whose heading lacks the kind and the id.
    fn give_unqualified_part_to(&mut self, owner: usize, field: &Field, part: &Node) {
        let EntryDraft { key, origin, .. } = &mut self.drafts.entries[owner];
        let node = if field.node.is_table() {
            part.clone()
        } else {
            Node::new(Value::List(vec![part.clone()]), part.span)
        };
        merge(&mut origin.node, Field { key: field.key.clone(), key_span: part.span, node });

        let qualified = format!("{}.{}.{}", key.kind, key.id, field.key);
        let heading = self.file.at(part.span).text().replacen(field.key.as_str(), &qualified, 1);
        let slip = Slip::new("this heading does not say which entry it belongs to");
        self.report(part.span, slip.code(codes::UNKNOWN_KEY).help(format!("write `{heading}`")));
    }

    /// Keeps whatever may be an id or a name, so that references to it are no second mistake.
    fn note_unplaced(&mut self, heading: &Field) {
        for field in heading.node.fields().iter().chain([heading]) {
            self.drafts.unplaced.push(field.key.to_string());
            if let Some(name) = name_in(&field.node) {
                self.drafts.unplaced.push(name.into());
            }
        }
    }
}

/// Whether a field looks like a key of an entry of this shape.
fn is_key_of(shape: Shape<'_>, field: &Field) -> bool {
    shape.key(&field.key).is_some() && field.node.get("name").is_none()
}

/// Whether a field looks like a whole entry of this shape.
fn is_entry_of(shape: Shape<'_>, field: &Field) -> bool {
    shape.key(&field.key).is_none() && field.node.get("name").is_some()
}

/// Whether a heading is like `[[features]]`: a key of some kind, with no entries under it.
fn looks_like_part_of_entry(heading: &Field, format: &ContentFormat) -> bool {
    let mut shapes = format.kinds.all().map(|kind| format.shape(kind));
    shapes.any(|shape| shape.key(&heading.key).is_some()) && !holds_entries(heading)
}

fn into_fields(node: Node) -> Vec<Field> {
    if let Value::Table(fields) = node.value { fields } else { Vec::new() }
}

/// The first item of a list, if it is a table.
fn first_table(list: &Node) -> Option<&Node> {
    list.items().first().filter(|first| first.is_table())
}

/// The one table of `[heading]`, or all those of `[[heading]]`.
fn tables_in(node: &Node) -> &[Node] {
    if node.is_table() { std::slice::from_ref(node) } else { node.items() }
}

/// Adds a key to an entry, or more items to a list that it has.
fn merge(entry: &mut Node, part: Field) {
    if let Some(existing) = entry.get_mut(&part.key) {
        if let Value::List(items) = &mut existing.value {
            items.extend_from_slice(part.node.items());
        }
    } else if let Value::Table(fields) = &mut entry.value {
        fields.push(part);
    }
}
