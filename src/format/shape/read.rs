//! Reading one definition of a JSON schema into shapes.

use std::ops::RangeInclusive;

use serde_json::Value as Json;

use super::keywords::Keywords;
use super::{KeyFormat, ValueFormat};
use crate::model::Kind;

/// The JSON types that a single value can have.
const SCALAR_TYPES: [&str; 4] = ["string", "integer", "number", "boolean"];

/// Shapes refer to each other in this way, since a shape may hold itself.
#[derive(Clone, Copy)]
pub(super) struct ShapeId {
    /// The position of the schema's definition that it is written in.
    pub definition: u32,
    pub index: u32,
}

pub(super) struct ShapeDefinition {
    pub parts: ShapeParts,
    pub title: Option<String>,
    pub advice: Option<String>,
    pub example: Option<Json>,
    pub minimum: Option<i64>,
    pub maximum: Option<i64>,
    pub needs_an_item: bool,
    pub item_counts: RangeInclusive<u64>,
    /// Whether the shape says all that its schema does, so that a value can be passed by it alone.
    pub is_exact: bool,
    /// Whether it is that of an entry, which requires nothing if it is a patch.
    pub is_entry: bool,
    pub words: Vec<String>,
    pub spellings: Vec<String>,
}

pub(super) enum ShapeParts {
    Any,
    Scalar { types: Vec<&'static str>, format: ValueFormat, kind: Option<Kind> },
    List(ShapeId),
    Record { keys: Vec<KeyDefinition>, required: Vec<String> },
    Map { value: ShapeId, keys: KeyFormat },
    Choice(Vec<ShapeId>),
}

pub(super) struct KeyDefinition {
    pub name: String,
    pub shape: ShapeId,
    pub label: Option<String>,
    pub description: String,
}

/// The shape of the definition at `position`, and then those written inside it. `position_of`
/// finds another definition by its name.
pub(super) fn read_definition(
    keywords: &Keywords<'_>,
    position: usize,
    position_of: &dyn Fn(&str) -> usize,
) -> Vec<ShapeDefinition> {
    let mut reader = SchemaReader { position_of, definition: position as u32, all: Vec::new() };
    reader.read(keywords);
    reader.all
}

struct SchemaReader<'s> {
    position_of: &'s dyn Fn(&str) -> usize,
    definition: u32,
    all: Vec<ShapeDefinition>,
}

impl SchemaReader<'_> {
    fn read(&mut self, schema: &Keywords<'_>) -> ShapeId {
        if let Some(name) = schema.target() {
            let position = (self.position_of)(name);
            return ShapeId { definition: position as u32, index: 0 };
        }

        let index = self.all.len();
        let words = schema.any_of.first().into_iter().flat_map(|choice| &choice.words);
        self.all.push(ShapeDefinition {
            parts: ShapeParts::Any,
            title: schema.title.clone(),
            advice: schema.advice.clone(),
            example: schema.examples.first().cloned(),
            minimum: schema.minimum,
            maximum: schema.maximum,
            needs_an_item: schema.min_items.is_some(),
            item_counts: schema.min_items.unwrap_or(0)..=schema.max_items.unwrap_or(u64::MAX),
            is_exact: schema.is_exact(),
            is_entry: schema.condition.is_some(),
            words: words.filter_map(Json::as_str).map(String::from).collect(),
            spellings: schema.spellings.clone(),
        });
        self.all[index].parts = self.read_parts(schema);
        ShapeId { definition: self.definition, index: index as u32 }
    }

    fn read_parts(&mut self, schema: &Keywords<'_>) -> ShapeParts {
        let parts = if schema.properties.is_some() {
            self.read_record(schema)
        } else if schema.has_type("object") {
            let value = schema.additional_properties.as_ref().expect("a map has values");
            let keys = KeyFormat::from_schema(schema.key_format.unwrap_or_default());
            ShapeParts::Map {
                value: self.read(value),
                keys: keys.expect("every `x-keys` has a `KeyFormat`"),
            }
        } else if schema.has_type("array") {
            ShapeParts::List(self.read(schema.items.as_ref().expect("a list has items")))
        } else if schema.is_typed() {
            read_scalar(schema)
        } else if !schema.any_of.is_empty() {
            ShapeParts::Choice(schema.any_of.iter().map(|choice| self.read(choice)).collect())
        } else {
            ShapeParts::Any
        };

        // A format on any other shape would be lost, and its values would go unchecked.
        assert!(schema.format.is_none() || matches!(parts, ShapeParts::Scalar { .. }));
        assert!(schema.key_format.is_none() || matches!(parts, ShapeParts::Map { .. }));
        parts
    }

    fn read_record(&mut self, schema: &Keywords<'_>) -> ShapeParts {
        let mut keys = Vec::new();
        for (name, property) in schema.keys() {
            keys.push(KeyDefinition {
                name: name.clone(),
                shape: self.read(property),
                label: property.label.clone(),
                description: property.description.to_string(),
            });
        }

        // An entry's keys are required only if it is no patch, which the schema says in `else`.
        // `text` is required only if there is no `text_file`, which is said one `else` further in.
        let mut required = Vec::new();
        for branch in std::iter::successors(Some(schema), |branch| branch.otherwise.as_deref()) {
            required.extend(branch.required.iter().flatten().cloned());
        }
        ShapeParts::Record { keys, required }
    }
}

fn read_scalar(schema: &Keywords<'_>) -> ShapeParts {
    let format = ValueFormat::from_schema(schema.format.unwrap_or_default());
    ShapeParts::Scalar {
        types: SCALAR_TYPES.into_iter().filter(|name| schema.has_type(name)).collect(),
        format: format.expect("every `x-format` has a `ValueFormat`"),
        kind: schema.kind.map(Kind::with_key),
    }
}
