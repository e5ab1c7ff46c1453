//! Putting keys and headings together into one tree.

use std::collections::HashMap;
use std::mem;
use std::ops::Range;

use super::Recoverer;
use super::headings::TomlHeading;
use super::keys::KeyPart;
use super::slips::SlipKind;
use crate::diagnostic::quoted;
use crate::source::{Field, Node, Value};

/// A table to which later lines may still add.
#[derive(Default)]
pub struct OpenTable {
    pub span: Range<usize>,
    pub flawed: bool,
    has_heading: bool,
    /// Whether a key such as `source.author` has put something in it.
    has_dotted_key: bool,
    fields: Vec<OpenField>,
    /// The index of the latest field of each name.
    latest: HashMap<String, usize>,
}

struct OpenField {
    key: KeyPart,
    value: OpenValue,
}

enum OpenValue {
    /// What stands after an `=`, to which nothing can be added.
    Complete(Node),
    Table(OpenTable),
    /// The tables under headings with double brackets.
    Tables(Vec<OpenTable>),
}

/// The two places of a key that may stand only once.
struct KeyClash {
    first: Range<usize>,
    second: Range<usize>,
}

impl OpenTable {
    pub fn headed(span: Range<usize>) -> Self {
        Self { span, has_heading: true, ..Self::default() }
    }

    /// Marks the latest value as a guess.
    pub fn flaw_last(&mut self) {
        self.flawed = true;
        if let Some(OpenField { value: OpenValue::Complete(node), .. }) = self.fields.last_mut() {
            node.flawed = true;
        }
    }

    pub fn into_node(self) -> Node {
        let fields = self.fields.into_iter().map(OpenField::into_field).collect();
        Node { value: Value::Table(fields), span: self.span.into(), flawed: self.flawed }
    }

    fn push(&mut self, key: KeyPart, value: OpenValue) {
        self.latest.insert(key.name.clone(), self.fields.len());
        self.fields.push(OpenField { key, value });
    }

    fn has(&self, name: &str) -> bool {
        self.latest.contains_key(name)
    }

    fn field_mut(&mut self, name: &str) -> Option<&mut OpenField> {
        let index = *self.latest.get(name)?;
        Some(&mut self.fields[index])
    }

    /// The table at `path`, made if need be. It fails if a key on the way has a complete value.
    fn descend(&mut self, path: &[KeyPart]) -> Result<&mut Self, KeyClash> {
        let Some((key, rest)) = path.split_first() else { return Ok(self) };
        if !self.has(&key.name) {
            let table = Self { span: key.span.clone(), ..Self::default() };
            self.push(key.clone(), OpenValue::Table(table));
        }

        let field = &mut self.fields[self.latest[&key.name]];
        let inner = match &mut field.value {
            OpenValue::Table(table) => Some(table),
            OpenValue::Tables(tables) => tables.last_mut(),
            OpenValue::Complete(_) => None,
        };
        match inner {
            Some(inner) => inner.descend(rest),
            None => Err(KeyClash { first: field.key.span.clone(), second: key.span.clone() }),
        }
    }
}

impl OpenField {
    fn into_field(self) -> Field {
        let node = match self.value {
            OpenValue::Complete(node) => node,
            OpenValue::Table(table) => table.into_node(),
            OpenValue::Tables(tables) => {
                let span = tables.first().map(|table| table.span.clone()).unwrap_or_default();
                let items = tables.into_iter().map(OpenTable::into_node).collect();
                Node::new(Value::List(items), span)
            }
        };
        Field { key: self.key.name.into(), key_span: self.key.span.into(), node }
    }
}

impl OpenValue {
    /// Adds a table to a list of tables. A single table becomes the first of that list.
    fn push_table(&mut self, table: OpenTable) {
        match self {
            Self::Tables(tables) => tables.push(table),
            Self::Table(first) => *self = Self::Tables(vec![mem::take(first), table]),
            Self::Complete(_) => *self = Self::Tables(vec![table]),
        }
    }
}

impl Recoverer<'_> {
    /// Puts the value of `path = node` into its table.
    pub(super) fn insert(&mut self, table: &mut OpenTable, path: &[KeyPart], node: Node) {
        let Some((key, parents)) = path.split_last() else { return };
        let is_entry = node.is_table() && self.is_headed_by_kind(table);
        for length in 1..=parents.len() {
            if let Ok(passed) = table.descend(&parents[..length]) {
                passed.has_dotted_key = true;
            }
        }
        let table = match table.descend(parents) {
            Ok(table) => table,
            Err(clash) => return self.report_repeated_key(clash),
        };

        if let Some(first) = table.field_mut(&key.name) {
            if !is_entry {
                let clash = KeyClash { first: first.key.span.clone(), second: key.span.clone() };
                // After a forgotten heading every key repeats, and it is still one mistake.
                let last_slip = self.slips.last().map(|slip| slip.kind);
                let is_reported = table.flawed && last_slip == Some(SlipKind::RepeatedKey);
                if !is_reported {
                    self.report_repeated_key(clash);
                }
                table.flawed = true;
                return;
            }
            self.repeats_an_entry = true;
        }
        table.push(key.clone(), OpenValue::Complete(node));
    }

    fn is_kind(&self, key: &str) -> bool {
        self.kinds.by_key(key).is_some()
    }

    /// Whether its heading is only a kind, such as `[spell]`, so that its keys are ids.
    fn is_headed_by_kind(&self, table: &OpenTable) -> bool {
        table.has_heading && self.is_kind(self.text[table.span.clone()].trim_matches(['[', ']']))
    }

    /// Puts the table that stands under `heading` into the document.
    pub(super) fn attach(&mut self, root: &mut OpenTable, heading: &TomlHeading, table: OpenTable) {
        let Some((key, parents)) = heading.path.split_last() else { return };
        let parent = match root.descend(parents) {
            Ok(parent) => parent,
            Err(clash) => {
                let help = "give its keys either in brackets after `=` or under headings, not both";
                return self.report_clash(SlipKind::Other, clash, help);
            }
        };
        let Some(first) = parent.field_mut(&key.name) else {
            if heading.is_list {
                parent.push(key.clone(), OpenValue::Tables(vec![table]));
            } else {
                parent.push(key.clone(), OpenValue::Table(table));
            }
            return;
        };

        let is_entry = matches!(parents, [kind] if self.is_kind(&kind.name));
        let is_entry_without_id =
            parents.is_empty() && self.is_kind(&key.name) && table.has("name");
        match &mut first.value {
            OpenValue::Tables(tables) if heading.is_list => tables.push(table),
            // So far the table was only implied, as `a` is by `[a.b]`.
            OpenValue::Table(implied) if !implied.has_heading && !heading.is_list => {
                if implied.has_dotted_key {
                    let clash =
                        KeyClash { first: first.key.span.clone(), second: key.span.clone() };
                    let start = quoted(format!("{}.", key.name));
                    let help = format!(
                        "move the keys that have {start} under this heading, and drop that part"
                    );
                    self.report_clash(SlipKind::Other, clash, &help);
                }
                let earlier = mem::replace(implied, table);
                for field in earlier.fields {
                    implied.push(field.key, field.value);
                }
                first.key.span = key.span.clone();
            }
            // The compiler reports a repeated id, and a missing one.
            _ if is_entry => {
                self.repeats_an_entry = true;
                parent.push(key.clone(), OpenValue::Table(table));
            }
            OpenValue::Table(_) | OpenValue::Tables(_) if is_entry_without_id => {
                self.repeats_an_entry = true;
                first.value.push_table(table);
            }
            OpenValue::Table(_) | OpenValue::Tables(_) if parents.len() > 1 => {
                self.report_single_brackets(&first.value, heading);
                first.value.push_table(table);
            }
            _ => {
                let clash = KeyClash { first: first.key.span.clone(), second: key.span.clone() };
                let help = "put all its keys under one heading; an entry's heading is `[kind.id]`";
                self.report_clash(SlipKind::Other, clash, help);
                self.gave_up |= self.rest().is_empty() && parents.is_empty();
            }
        }
    }

    /// Marks `heading` if it has single brackets, and otherwise the heading of `earlier`.
    fn report_single_brackets(&mut self, earlier: &OpenValue, heading: &TomlHeading) {
        let span = match earlier {
            OpenValue::Table(first) if heading.is_list => first.span.clone(),
            _ => heading.span.clone(),
        };
        let written = &self.text[span.clone()];
        let help = format!("write `[{written}]`, here and for the others in the list");
        self.slip(span, "a heading that is repeated takes double brackets", help);
    }

    fn report_repeated_key(&mut self, clash: KeyClash) {
        let help = "delete one of the two, or add a heading if a new entry starts here";
        self.report_clash(SlipKind::RepeatedKey, clash, help);
    }

    fn report_clash(&mut self, kind: SlipKind, clash: KeyClash, help: &str) {
        let message = format!("{} is written twice", quoted(&self.text[clash.second.clone()]));
        let diagnostic = self
            .syntax_error(clash.second, message)
            .help(help)
            .related("it is first written here", self.file.at(clash.first));
        self.report_always(kind, diagnostic);
    }
}
