//! Completion of kinds, keys, words, references, links and variables.

use std::collections::HashSet;
use std::ops::Range;

use super::FilePosition;
use super::cursor::{Within, context_at, is_word_character};
use super::shapes::shapes_at;
use crate::diagnostic::toml_string;
use crate::format::{KeyFormat, Shape, ShapeForm, ValueFormat};
use crate::library::{Entry, Found, Library, ROLL_PREFIX, rolled_name, system_value_names};
use crate::lint;
use crate::model::{CharacterValue, Item, Kind, Selector, Stat, StatRef, TableDie};
use crate::text::{Variable, fold, slug};

/// The editor asks again as more is typed.
const MAX_COMPLETIONS: usize = 300;

pub struct Completions {
    /// What has been typed so far, which a completion replaces.
    pub range: Range<usize>,
    pub items: Vec<Completion>,
}

#[derive(Debug)]
pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    pub detail: String,
    /// Another spelling to find it by, or nothing.
    pub alias: String,
    /// What is written when it is chosen.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Variable,
    Key,
    Word,
    Boolean,
    Entry,
}

impl Completion {
    fn new(kind: CompletionKind, label: impl Into<String>, detail: impl Into<String>) -> Self {
        let label = label.into();
        Self { text: label.clone(), label, kind, detail: detail.into(), alias: String::new() }
    }

    fn with_alias(mut self, alias: &str) -> Self {
        self.alias = alias.into();
        self
    }

    fn fits(&self, folded: &str) -> bool {
        folded.is_empty()
            || fold(&self.label).contains(folded)
            || fold(&self.alias).contains(folded)
    }
}

pub fn complete(position: FilePosition<'_>) -> Completions {
    let Completions { range, mut items } = candidates(position);
    let typed = fold(&position.file.text[range.clone()]);
    let mut labels = HashSet::new();
    items.retain(|item| item.fits(&typed) && labels.insert(item.label.clone()));
    items.truncate(MAX_COMPLETIONS);
    Completions { range, items }
}

/// All that may stand at the cursor, whatever has been typed of it.
fn candidates(position: FilePosition<'_>) -> Completions {
    let FilePosition { library, file, offset } = position;
    let nothing = Completions { range: offset..offset, items: Vec::new() };
    if position.is_in_text_file() {
        let Some(start) = after_open_bracket(&file.text, 0..offset) else { return nothing };
        return Completions { range: start..offset, items: in_brackets(position, start) };
    }
    let Some(context) = context_at(file, offset) else { return nothing };
    let shapes = shapes_at(&library.pack.format, file, &context.path);

    if context.within == Within::String
        && shapes.iter().any(|&shape| is_prose(shape))
        && let Some(start) = after_open_bracket(&file.text, context.start..offset)
    {
        return Completions { range: start..offset, items: in_brackets(position, start) };
    }

    if context.within == Within::String
        && shapes.iter().any(|shape| shape.value_format() == ValueFormat::Formula)
        && let Some(start) = after_open_bracket(&file.text, context.start..offset)
    {
        let closing = if file.text[offset..].starts_with(']') { "" } else { "]" };
        let items = with_ending(character_values(library), closing);
        return Completions { range: start..offset, items };
    }

    let mut items = match &context.within {
        Within::Heading if shapes.is_empty() => kinds_or_ids(library, &context.path),
        Within::Heading => table_keys(&shapes),
        Within::Key { siblings } => new_keys(&shapes, siblings, &file.text[offset..]),
        Within::BareValue => with_quotes(values(library, &shapes)),
        Within::String => values(library, &shapes),
    };
    if let [kind, _id, ..] = &context.path[..]
        && let Some(kind) = library.kinds().by_key(kind)
    {
        items.retain(|item| {
            item.kind != CompletionKind::Key || library.has_use_for_key(kind, &item.label)
        });
    }
    Completions { range: context.start..offset, items }
}

fn with_ending(mut items: Vec<Completion>, ending: &str) -> Vec<Completion> {
    for item in &mut items {
        item.text.push_str(ending);
    }
    items
}

fn with_quotes(mut items: Vec<Completion>) -> Vec<Completion> {
    for item in &mut items {
        if item.kind != CompletionKind::Boolean {
            item.text = toml_string(&item.text);
        }
    }
    items
}

/// The pack's own entries, and then those that it inherits.
fn nearest_first(library: &Library) -> impl Iterator<Item = &Entry> {
    let own = library.all().filter(|entry| library.is_own(entry));
    let inherited = library.all().filter(|entry| !library.is_own(entry));
    own.chain(inherited)
}

/// The start of a heading: a kind, and then the id of an entry to go on with or to patch.
fn kinds_or_ids(library: &Library, path: &[String]) -> Vec<Completion> {
    match path {
        [] => {
            let kinds = library.kinds();
            let complete =
                |kind: Kind| Completion::new(CompletionKind::Key, kind.key(), kinds.plural(kind));
            let of_use = kinds.all().filter(|&kind| library.has_use_for_kind(kind));
            with_ending(of_use.map(complete).collect(), ".")
        }
        [kind] => nearest_first(library)
            .filter(|entry| entry.key.kind.key() == kind)
            .map(|entry| Completion::new(CompletionKind::Entry, &*entry.key.id, entry.name()))
            .collect(),
        _ => Vec::new(),
    }
}

fn keys(shapes: &[Shape<'_>]) -> Vec<Completion> {
    let mut items = Vec::new();
    for key in shapes.iter().flat_map(|shape| shape.keys()) {
        items.push(Completion::new(CompletionKind::Key, key.name, key.description));
    }
    if shapes.iter().any(|shape| shape.key_format() == KeyFormat::Lint) {
        items.extend(lints());
    }
    items
}

/// The keys that the table does not have yet. `after` is the text after the cursor.
fn new_keys(shapes: &[Shape<'_>], taken: &[String], after: &str) -> Vec<Completion> {
    let mut items = keys(shapes);
    items.retain(|item| !taken.contains(&item.label));

    let after_key = after.trim_start_matches(is_word_character).trim_start_matches(' ');
    if after_key.starts_with('=') { items } else { with_ending(items, " = ") }
}

/// The keys that can have a heading of their own.
fn table_keys(shapes: &[Shape<'_>]) -> Vec<Completion> {
    let mut items = Vec::new();
    for key in shapes.iter().flat_map(|shape| shape.keys()) {
        if is_table_or_list_of_tables(key.shape) {
            items.push(Completion::new(CompletionKind::Key, key.name, key.description));
        }
    }
    items
}

fn is_table_or_list_of_tables(shape: Shape<'_>) -> bool {
    let inner = match shape.form() {
        ShapeForm::List(item) => item,
        _ => shape,
    };
    matches!(inner.form(), ShapeForm::Record | ShapeForm::Map { .. })
}

fn values(library: &Library, shapes: &[Shape<'_>]) -> Vec<Completion> {
    shapes.iter().flat_map(|&shape| values_of(library, shape)).collect()
}

pub(super) fn values_of(library: &Library, shape: Shape<'_>) -> Vec<Completion> {
    match shape.form() {
        ShapeForm::Scalar { format: ValueFormat::Reference, kind, .. } => entries(library, kind),
        ShapeForm::Scalar { format: ValueFormat::Selector, .. } => selectors(library),
        ShapeForm::Scalar { format: ValueFormat::Lint, .. } => lints(),
        ShapeForm::Scalar { format: ValueFormat::Stat, .. } => stats(library),
        ShapeForm::Scalar { format: ValueFormat::TableDie, .. } => {
            words(CompletionKind::Word, [TableDie::LOOKED_UP])
        }
        ShapeForm::Scalar { format: ValueFormat::Category, .. } => {
            let items = library.every::<Item>();
            words(CompletionKind::Word, items.filter_map(|item| item.body.category.as_deref()))
        }
        ShapeForm::Scalar { types, .. } if types.contains(&"boolean") => {
            words(CompletionKind::Boolean, ["true", "false"])
        }
        _ => words(CompletionKind::Word, shape.words()),
    }
}

fn words<'a>(kind: CompletionKind, words: impl IntoIterator<Item = &'a str>) -> Vec<Completion> {
    words.into_iter().map(|word| Completion::new(kind, word, "")).collect()
}

fn stats(library: &Library) -> Vec<Completion> {
    let mut items = Vec::new();
    for stat in &library.system().stats {
        let item = Completion::new(CompletionKind::Word, stat.reference().0, &*stat.name);
        items.push(item.with_alias(&stat.name));
    }
    items.push(Completion::new(CompletionKind::Word, StatRef::NONE, ""));
    items
}

/// What the formula of a derived number can use.
fn character_values(library: &Library) -> Vec<Completion> {
    let mut items = Vec::new();
    for Stat { id, name, .. } in &library.system().stats {
        let score = format!("{id}.score");
        items.push(Completion::new(CompletionKind::Variable, id, format!("The bonus in {name}")));
        items.push(Completion::new(
            CompletionKind::Variable,
            score,
            format!("The score in {name}"),
        ));
    }
    items.extend(words(
        CompletionKind::Variable,
        [CharacterValue::LEVEL, CharacterValue::TEMPLATES],
    ));
    items
}

pub(super) fn lints() -> Vec<Completion> {
    let codes = lint::ALL.iter().map(|lint| &lint.code);
    codes.map(|code| Completion::new(CompletionKind::Word, code.name, code.summary())).collect()
}

/// By id where the kind is settled, and as `kind:id` where any will do.
pub(super) fn entries(library: &Library, kind: Option<Kind>) -> Vec<Completion> {
    let mut items = Vec::new();
    for entry in nearest_first(library) {
        let label = match kind {
            None => entry.key.to_string(),
            Some(kind) if kind == entry.key.kind => entry.key.id.to_string(),
            Some(_) => continue,
        };
        let item = Completion::new(CompletionKind::Entry, label, entry.name());
        items.push(item.with_alias(entry.name()));
    }
    items
}

/// What a chapter can hold: whole kinds, tags and single entries.
fn selectors(library: &Library) -> Vec<Completion> {
    let kinds = library.kinds();
    let mut items = Vec::new();
    for kind in kinds.all().filter(|&kind| library.has_use_for_kind(kind)) {
        items.push(Completion::new(CompletionKind::Word, format!("{kind}:*"), kinds.plural(kind)));
    }
    for tag in nearest_first(library).flat_map(|entry| &entry.common.tags) {
        let label = format!("{}:{}", Selector::TAG_PREFIX, &**tag);
        items.push(Completion::new(CompletionKind::Word, label, "The entries with this tag"));
    }
    items.extend(entries(library, None));
    items
}

/// Whether links and variables can be written in it.
fn is_prose(shape: Shape<'_>) -> bool {
    shape.value_format() == ValueFormat::Text
}

/// The offset after a `[` that is still open on the last line of `typed`.
fn after_open_bracket(text: &str, typed: Range<usize>) -> Option<usize> {
    let last = typed.start + text[typed].rfind(['[', ']', '\n', '\r'])?;
    if text[last..].starts_with('[') { Some(last + 1) } else { None }
}

/// A link after `[[`, or a variable after `[`. `start` is the offset after the brackets.
fn in_brackets(position: FilePosition<'_>, start: usize) -> Vec<Completion> {
    let FilePosition { library, file, offset } = position;
    let (items, closing) = if file.text[..start].ends_with("[[") {
        (links(library, &file.text[start..offset]), "]]")
    } else {
        (variables(library), "]")
    };
    let is_closed = file.text[offset..].starts_with(']');
    if is_closed { items } else { with_ending(items, closing) }
}

/// By name, since that is what a link prints, unless the name will not do or a kind has been typed.
fn links(library: &Library, typed: &str) -> Vec<Completion> {
    if rolled_name(typed).is_some() {
        return roll_links(library);
    }
    let has_kind = typed.contains(':');
    let mut items = Vec::new();
    for entry in nearest_first(library) {
        let noun = entry.key.kind.noun();
        let item = if !has_kind && can_be_linked_by_name(library, entry) {
            Completion::new(CompletionKind::Entry, entry.name(), noun).with_alias(&entry.key.id)
        } else {
            Completion::new(CompletionKind::Entry, entry.key.to_string(), noun)
                .with_alias(entry.name())
        };
        items.push(item);
    }
    items
}

/// Every table that can be rolled. One inside an entry is also found by its own name.
fn roll_links(library: &Library) -> Vec<Completion> {
    let mut items = Vec::new();
    for entry in nearest_first(library) {
        let id = &entry.key.id;
        for table in entry.tables().into_iter().filter(|table| table.dice().is_some()) {
            let label = match table.inner_name() {
                Some(name) => format!("{ROLL_PREFIX}:{id} {}", slug(name)),
                None => format!("{ROLL_PREFIX}:{id}"),
            };
            let alias = format!("{ROLL_PREFIX}:{}", table.inner_name().unwrap_or(entry.name()));
            items.push(
                Completion::new(CompletionKind::Entry, label, entry.name()).with_alias(&alias),
            );
        }
    }
    items
}

fn can_be_linked_by_name(library: &Library, entry: &Entry) -> bool {
    let found = library.names.find(None, entry.name());
    let leads_to_it = matches!(found, Found::One(key) if *key == entry.key);
    leads_to_it && !entry.name().contains(['"', '\\', '[', ']', '|'])
}

fn variables(library: &Library) -> Vec<Completion> {
    let names = Variable::SPELLINGS.iter().map(|&(name, _)| name);
    let mut items = words(CompletionKind::Variable, names);

    let system = Shape::manifest().child("system");
    for name in system_value_names(library.pack.system_json()) {
        let key = system.and_then(|system| system.key(name));
        let detail = key.map_or("", |key| key.description);
        items.push(Completion::new(CompletionKind::Variable, format!("system.{name}"), detail));
    }
    items
}
