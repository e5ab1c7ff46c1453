//! TOML's rules for which heading or key may add to which table. `None` means that one is broken.

use std::borrow::Cow;

use foldhash::HashMap;

use crate::diagnostic::Span;
use crate::source::{Field, Node, Value};

/// A table with no more fields than this is searched without an index.
const FEW_FIELDS: usize = 16;

/// One part of a key.
pub struct KeyName<'t> {
    pub name: Cow<'t, str>,
    pub span: Span,
}

/// What a table owes its being to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MadeBy {
    OwnHeading,
    /// One that only passes through it, so that it may still get its own.
    LongerHeading,
    DottedKey,
}

/// A table to which later lines may still add.
pub struct StrictTable<'t> {
    span: Span,
    made_by: MadeBy,
    fields: Vec<StrictField<'t>>,
    /// The position of each field after the first few.
    later: HashMap<Cow<'t, str>, usize>,
}

struct StrictField<'t> {
    key: KeyName<'t>,
    value: StrictValue<'t>,
}

enum StrictValue<'t> {
    /// What stands after an `=`, to which nothing can be added.
    Complete(Node),
    Table(Box<StrictTable<'t>>),
    /// The tables under headings with double brackets.
    Tables(Vec<StrictTable<'t>>),
    /// The table has since got a heading, and stands where that does.
    Moved,
}

impl<'t> StrictTable<'t> {
    pub fn new(span: impl Into<Span>) -> Self {
        Self::made_by(MadeBy::OwnHeading, span.into())
    }

    fn made_by(made_by: MadeBy, span: Span) -> Self {
        Self { span, made_by, fields: Vec::new(), later: HashMap::default() }
    }

    pub fn insert(&mut self, key: KeyName<'t>, node: Node) -> Option<()> {
        if self.position(&key.name).is_some() {
            return None;
        }
        self.push(key, StrictValue::Complete(node));
        Some(())
    }

    /// The table of a heading with single brackets.
    pub fn define(&mut self, key: KeyName<'t>, heading: impl Into<Span>) -> Option<&mut Self> {
        let mut table = Box::new(Self::new(heading));
        if let Some(position) = self.position(&key.name) {
            match std::mem::replace(&mut self.fields[position].value, StrictValue::Moved) {
                StrictValue::Table(earlier) if earlier.made_by == MadeBy::LongerHeading => {
                    table.fields = earlier.fields;
                    table.later = earlier.later;
                }
                _ => return None,
            }
        }
        let position = self.push(key, StrictValue::Table(table));
        self.fields[position].value.last_table()
    }

    /// The table of a heading with double brackets.
    pub fn add_to_list(&mut self, key: KeyName<'t>, heading: impl Into<Span>) -> Option<&mut Self> {
        let position = match self.position(&key.name) {
            Some(position) => position,
            None => self.push(key, StrictValue::Tables(Vec::new())),
        };
        let StrictValue::Tables(tables) = &mut self.fields[position].value else { return None };
        tables.push(Self::new(heading));
        tables.last_mut()
    }

    /// The table that all but the last part of a heading lead to.
    pub fn under_heading(&mut self, path: &mut Vec<KeyName<'t>>) -> Option<&mut Self> {
        let mut table = self;
        for key in path.drain(..) {
            table = table.step(key, MadeBy::LongerHeading).last_table()?;
        }
        Some(table)
    }

    /// The table that all but the last part of a key lead to.
    pub fn under_dotted_key(&mut self, path: &mut Vec<KeyName<'t>>) -> Option<&mut Self> {
        if path.is_empty() {
            return Some(self);
        }
        let mut table = self;
        for key in path.drain(..) {
            let value = table.step(key, MadeBy::DottedKey);
            if let StrictValue::Table(inner) = value {
                if inner.made_by == MadeBy::OwnHeading {
                    return None;
                }
                inner.made_by = MadeBy::DottedKey;
            }
            table = value.last_table()?;
        }
        if table.made_by == MadeBy::OwnHeading { None } else { Some(table) }
    }

    /// What is under the key, which becomes a table if nothing is.
    fn step(&mut self, key: KeyName<'t>, made_by: MadeBy) -> &mut StrictValue<'t> {
        let position = match self.position(&key.name) {
            Some(position) => position,
            None => {
                let table = Box::new(Self::made_by(made_by, key.span));
                self.push(key, StrictValue::Table(table))
            }
        };
        &mut self.fields[position].value
    }

    fn position(&self, name: &str) -> Option<usize> {
        if let Some(&position) = self.later.get(name) {
            return Some(position);
        }
        let first = &self.fields[..self.fields.len().min(FEW_FIELDS)];
        first.iter().rposition(|field| field.key.name == name)
    }

    fn push(&mut self, key: KeyName<'t>, value: StrictValue<'t>) -> usize {
        let position = self.fields.len();
        if position >= FEW_FIELDS {
            self.later.insert(key.name.clone(), position);
        }
        self.fields.push(StrictField { key, value });
        position
    }

    pub fn into_node(self) -> Node {
        let mut fields = Vec::with_capacity(self.fields.len());
        for StrictField { key, value } in self.fields {
            if let Some(node) = value.into_node() {
                fields.push(Field { key: key.name.into(), key_span: key.span, node });
            }
        }
        Node::new(Value::Table(fields), self.span)
    }
}

impl<'t> StrictValue<'t> {
    fn last_table(&mut self) -> Option<&mut StrictTable<'t>> {
        match self {
            Self::Table(table) => Some(table),
            Self::Tables(tables) => tables.last_mut(),
            Self::Complete(_) | Self::Moved => None,
        }
    }

    fn into_node(self) -> Option<Node> {
        match self {
            Self::Complete(node) => Some(node),
            Self::Table(table) => Some(table.into_node()),
            Self::Tables(tables) => {
                let span = tables.first()?.span;
                let nodes = tables.into_iter().map(StrictTable::into_node);
                Some(Node::new(Value::List(nodes.collect()), span))
            }
            Self::Moved => None,
        }
    }
}
