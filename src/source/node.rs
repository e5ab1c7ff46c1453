//! A TOML document with the place of every key and value.

use std::sync::Arc;

use compact_str::CompactString;

use super::TextFile;
use crate::diagnostic::{Place, SourceFile, Span};
use crate::text::tidy;

#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    /// For a table with a heading, the heading.
    pub span: Span,
    /// A mistake here has been reported, and the value is a stand-in about which no more is said.
    pub flawed: bool,
}

#[derive(Clone, Debug)]
pub enum Value {
    Text(String),
    Integer(i64),
    Float(f64),
    Bool(bool),
    Date(String),
    List(Vec<Node>),
    Table(Vec<Field>),
}

#[derive(Clone, Debug)]
pub struct Field {
    pub key: CompactString,
    pub key_span: Span,
    pub node: Node,
}

impl Node {
    pub fn new(value: Value, span: impl Into<Span>) -> Self {
        Self { value, span: span.into(), flawed: false }
    }

    /// A guess at a value whose mistake has been reported.
    pub(super) fn stand_in(value: Value, span: impl Into<Span>) -> Self {
        Self { value, span: span.into(), flawed: true }
    }

    pub fn fields(&self) -> &[Field] {
        if let Value::Table(fields) = &self.value { fields } else { &[] }
    }

    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    pub fn field(&self, key: &str) -> Option<&Field> {
        self.fields().iter().find(|field| field.key == key)
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.field(key).map(|field| &field.node)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Value::Table(fields) = &mut self.value else { return None };
        fields.iter_mut().find(|field| field.key == key).map(|field| &mut field.node)
    }

    pub fn is_true(&self, key: &str) -> bool {
        self.get(key).is_some_and(|node| matches!(node.value, Value::Bool(true)))
    }

    /// Whether nothing in it is flawed.
    pub fn is_sound(&self) -> bool {
        !self.flawed
            && self.items().iter().all(Self::is_sound)
            && self.fields().iter().all(|field| field.node.is_sound())
    }

    /// Makes everything in it point at one place.
    pub fn move_to(&mut self, span: Span) {
        self.change_spans(&|_| span);
    }

    pub(super) fn change_spans(&mut self, change: &impl Fn(Span) -> Span) {
        self.span = change(self.span);
        match &mut self.value {
            Value::List(items) => {
                for item in items {
                    item.change_spans(change);
                }
            }
            Value::Table(fields) => {
                for field in fields {
                    field.key_span = change(field.key_span);
                    field.node.change_spans(change);
                }
            }
            _ => {}
        }
    }

    /// The data alone, the same whichever way the file was saved.
    pub fn to_json(&self) -> serde_json::Value {
        match &self.value {
            Value::Text(text) | Value::Date(text) => tidy(text).into(),
            Value::Integer(number) => (*number).into(),
            Value::Float(number) => match as_whole_number(*number) {
                Some(whole) => whole.into(),
                None => (*number).into(),
            },
            Value::Bool(truth) => (*truth).into(),
            Value::List(items) => items.iter().map(Self::to_json).collect(),
            Value::Table(fields) => {
                fields.iter().map(|field| (field.key.clone(), field.node.to_json())).collect()
            }
        }
    }
}

/// JSON Schema takes `2.0` for a whole number, so serde has to as well.
pub(super) fn as_whole_number(number: f64) -> Option<i64> {
    let is_whole = number.fract() == 0.0 && number.abs() < 1e15;
    if is_whole { Some(number as i64) } else { None }
}

/// Where an entry or a manifest was written.
#[derive(Clone, Debug)]
pub struct Origin {
    pub file: Arc<SourceFile>,
    /// Its keys, with references resolved to ids.
    pub node: Node,
    /// The id in its heading.
    pub id_span: Span,
    /// Where its `text` is, if it has a `text_file`.
    pub text_file: Option<Arc<TextFile>>,
}

impl Origin {
    /// The text file, if the value at `span` was read from it.
    pub fn text_file_at(&self, span: Span) -> Option<&TextFile> {
        self.text_file.as_deref().filter(|text_file| text_file.path_span == span)
    }

    pub fn spot(&self) -> Spot<'_> {
        Spot {
            file: &self.file,
            node: Some(&self.node),
            key_span: self.node.span,
            span: self.node.span,
        }
    }
}

/// A way into an [`Origin`]. A step to something that was not written stays where it is.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    file: &'a Arc<SourceFile>,
    node: Option<&'a Node>,
    key_span: Span,
    span: Span,
}

impl Spot<'_> {
    pub fn key(self, key: &str) -> Self {
        match self.node.and_then(|node| node.field(key)) {
            Some(field) => Self {
                node: Some(&field.node),
                key_span: field.key_span,
                span: field.node.span,
                ..self
            },
            None => Self { node: None, ..self },
        }
    }

    pub fn item(self, index: usize) -> Self {
        match self.node.and_then(|node| node.items().get(index)) {
            Some(item) => Self { node: Some(item), key_span: item.span, span: item.span, ..self },
            None => Self { node: None, ..self },
        }
    }

    pub fn place(self) -> Place {
        self.file.at(self.span)
    }

    pub fn key_place(self) -> Place {
        self.file.at(self.key_span)
    }

    /// Whether the value itself is a stand-in.
    pub fn is_flawed(self) -> bool {
        self.node.is_some_and(|node| node.flawed)
    }

    /// Whether nothing in it is a stand-in.
    pub fn is_sound(self) -> bool {
        self.node.is_none_or(Node::is_sound)
    }
}
