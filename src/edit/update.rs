//! Bringing an entry in a file from its old values to its new ones, with few changes.
//!
//! In these values, null stands for a key that is left out.

use std::sync::Arc;

use indexmap::IndexSet;
use serde_json::{Map, Value};

use super::splice::{KeyContext, Splice, TableStyle, TomlText};
use super::write::{self, tidied};
use crate::diagnostic::SourceFile;
use crate::library::Entry;
use crate::source::{Field, Node, parse};
use crate::text::{fold, tidy};

/// The text of the entry's file with `new` in place of `old`.
///
/// Both are the entry's keys as the model has them.
pub fn updated(entry: &Entry, old: &Value, new: &Value) -> String {
    let old = tidied(old.clone());
    let new = tidied(new.clone());
    let mut editor = FileEditor::new(Arc::clone(&entry.origin.file));
    for key in changed_keys(&old, &new) {
        let path = [entry.key.kind.key(), &entry.history.written_id, key];
        let empty = empty_like(&old[key]);

        // A list that loses its last item stays, as `[]`.
        let is_emptied_list = old[key].is_array() && new[key].is_null();
        let wanted = if is_emptied_list { &empty } else { &new[key] };
        editor.set(&path, &old[key], wanted);

        // In a patch, a key that is left out keeps its inherited value.
        if entry.common.patches && editor.node_at(&path).is_none() {
            editor.insert(&path, &empty);
        }
    }
    editor.file.text.clone()
}

/// The keys of two tables, those of `new` first.
fn all_keys<'v>(old: &'v Value, new: &'v Value) -> IndexSet<&'v str> {
    let tables = [new, old].into_iter().filter_map(Value::as_object);
    tables.flat_map(Map::keys).map(String::as_str).collect()
}

fn changed_keys<'v>(old: &'v Value, new: &'v Value) -> impl Iterator<Item = &'v str> {
    all_keys(old, new).into_iter().filter(|&key| old[key] != new[key])
}

/// The value of the same sort that says nothing.
fn empty_like(value: &Value) -> Value {
    match value {
        Value::Array(_) => Value::Array(Vec::new()),
        Value::Bool(_) => false.into(),
        Value::Number(_) => 0.into(),
        _ => Map::new().into(),
    }
}

fn items_of(list: &Value) -> &[Value] {
    list.as_array().map(Vec::as_slice).unwrap_or_default()
}

/// Whether tables are only added at the end, or some items are dropped and the rest are kept.
fn only_grows_or_shrinks(old: &[Value], new: &[Value]) -> bool {
    match new.split_at_checked(old.len()) {
        Some((start, added)) => start == old && added.iter().all(Value::is_object),
        None => !new.is_empty() && new.iter().all(|item| old.contains(item)),
    }
}

fn child_path<'k>(path: &[&'k str], key: &'k str) -> Vec<&'k str> {
    [path, &[key]].concat()
}

/// A key as the model has it, or else in another spelling, such as `Witch` for `witch`.
fn find_field<'n>(table: &'n Node, key: &str) -> Option<&'n Field> {
    let fields = table.fields();
    let exact = fields.iter().find(|field| tidy(&field.key) == key);
    exact.or_else(|| fields.iter().find(|field| fold(&field.key) == fold(key)))
}

/// A file that is parsed again after each change, so that no span is ever stale.
struct FileEditor {
    file: Arc<SourceFile>,
    document: Node,
}

impl FileEditor {
    fn new(file: Arc<SourceFile>) -> Self {
        let (document, _) = parse(&file);
        Self { file, document }
    }

    fn toml(&self) -> TomlText<'_> {
        TomlText { text: &self.file.text }
    }

    fn apply(&mut self, splices: Vec<Splice>) {
        let text = self.toml().spliced(splices);
        *self = Self::new(SourceFile::new(&self.file.path, text));
    }

    /// The fields along `path`, as far as they are written.
    fn fields_along(&self, path: &[&str]) -> Vec<&Field> {
        let mut fields = Vec::new();
        let mut table = &self.document;
        for key in path {
            let Some(field) = find_field(table, key) else { break };
            fields.push(field);
            table = &field.node;
        }
        fields
    }

    fn node_at(&self, path: &[&str]) -> Option<&Node> {
        let field = *self.fields_along(path).get(path.len() - 1)?;
        Some(&field.node)
    }

    /// The innermost of `fields` that has a heading or brackets, and how many keys lead to it.
    fn enclosing_table<'n>(&'n self, fields: &[&'n Field]) -> (&'n Node, usize) {
        let toml = self.toml();
        match fields.iter().rposition(|field| toml.style(&field.node) != TableStyle::Dotted) {
            Some(index) => (&fields[index].node, index + 1),
            None => (&self.document, 0),
        }
    }

    fn set(&mut self, path: &[&str], old: &Value, new: &Value) {
        let Some(node) = self.node_at(path) else { return self.insert(path, new) };
        let is_value = self.toml().is_value(node);
        // Brackets with a comment in them are emptied bit by bit, so that the comment stays.
        let has_comment = is_value && self.toml().has_comment(node);
        // Tables under headings of their own can only be added and dropped where they stand.
        let can_edit_items =
            new.is_array() && (is_value || only_grows_or_shrinks(items_of(old), items_of(new)));

        if node.is_table() && (!new.is_null() || has_comment) {
            let stray_keys = stray_counts(node, old, new);
            for key in changed_keys(old, new) {
                self.set(&child_path(path, key), &old[key], &new[key]);
            }
            for key in &stray_keys {
                self.remove(&child_path(path, key));
            }
        } else if can_edit_items || (old.is_array() && has_comment) {
            self.set_items(path, items_of(old), items_of(new));
        } else if is_value && !new.is_null() {
            let splice = Splice::replace(node.span.range(), write::inline(new));
            self.apply(vec![splice]);
        } else {
            self.remove(path);
            self.insert(path, new);
        }
    }

    /// An item that stays keeps its spelling and its comment.
    fn set_items(&mut self, path: &[&str], old: &[Value], new: &[Value]) {
        // The written list starts with this many of the new items, and goes on with old ones.
        let mut done = 0;
        for (index, item) in old.iter().enumerate() {
            let later_items = &old[index + 1..];
            match new.get(done) {
                Some(wanted) if wanted == item => done += 1,
                Some(wanted) if !later_items.contains(wanted) => {
                    self.replace_item(path, done, wanted);
                    done += 1;
                }
                _ => self.remove_item(path, done),
            }
        }
        for item in &new[done..] {
            self.add_item(path, item);
        }
    }

    fn item_at(&self, path: &[&str], index: usize) -> Option<&Node> {
        self.node_at(path)?.items().get(index)
    }

    fn replace_item(&mut self, path: &[&str], index: usize, value: &Value) {
        let Some(item) = self.item_at(path, index) else { return };
        let splice = Splice::replace(item.span.range(), write::inline(value));
        self.apply(vec![splice]);
    }

    fn remove_item(&mut self, path: &[&str], index: usize) {
        let Some(item) = self.item_at(path, index) else { return };
        let toml = self.toml();
        let splices = if toml.is_value(item) {
            toml.remove_item(item.span.range())
        } else {
            toml.remove_table(item, KeyContext::default())
        };
        self.apply(splices);
    }

    fn add_item(&mut self, path: &[&str], value: &Value) {
        let Some(list) = self.node_at(path) else { return };
        let splices = self.toml().add_item(list, value);
        self.apply(splices);
    }

    /// Adds a key that is not written yet.
    fn insert(&mut self, path: &[&str], value: &Value) {
        if value.is_null() {
            return;
        }
        // A state goes in with a line for each of its keys.
        if let Value::Object(keys) = value
            && path.last() == Some(&"state")
            && !keys.is_empty()
        {
            for (key, value) in keys {
                self.insert(&child_path(path, key), value);
            }
            return;
        }

        let fields = self.fields_along(path);
        let (table, depth) = self.enclosing_table(&fields);
        let near = fields.last().map_or(table, |field| &field.node);
        let splice = self.toml().add_pair(table, near, &path[depth..], value);
        self.apply(vec![splice]);
    }

    fn remove(&mut self, path: &[&str]) {
        let fields = self.fields_along(path);
        let Some((field, parents)) = fields.split_last() else { return };
        let (table, depth) = self.enclosing_table(parents);
        let context = KeyContext {
            is_in_curly_brackets: self.toml().style(table) == TableStyle::Inline,
            is_dotted: parents.len() > depth,
        };
        let splices = self.toml().remove_field(field, context);
        self.apply(splices);
    }
}

/// The keys of counts that the model has under another name, as it has a class's alias under
/// the class's id. They are written anew under that name, so these must go.
fn stray_counts(table: &Node, old: &Value, new: &Value) -> Vec<String> {
    let known: Vec<String> = all_keys(old, new).into_iter().map(fold).collect();
    let mut strays = Vec::new();
    for field in table.fields() {
        let is_count = field.node.to_json().as_u64().is_some_and(|count| count > 0);
        if is_count && !known.contains(&fold(&field.key)) {
            strays.push(field.key.to_string());
        }
    }
    strays
}
