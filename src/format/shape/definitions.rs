//! A schema's definitions, each of which is read into shapes when it is first needed.

use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;
use serde_json::Value as Json;

use super::Shape;
use super::keywords::Keywords;
use super::read::{ShapeDefinition, ShapeId, read_definition};

/// Names with their JSON, as `build/schemas.rs` lists them.
type Published = &'static [(&'static str, &'static str)];

// Making a schema takes longer than checking a small pack, so the usual ones are read as they are
// published. A test keeps those files fresh.
static CONTENT: Published = include!(concat!(env!("OUT_DIR"), "/content_schema.rs"));
static MANIFEST: Published = include!(concat!(env!("OUT_DIR"), "/pack_schema.rs"));

/// All the shapes of one schema.
pub struct Shapes {
    text: SchemaText,
    /// By name. The shape of the definition itself is first, and then those written inside it.
    definitions: IndexMap<String, OnceLock<Vec<ShapeDefinition>>, foldhash::fast::RandomState>,
    /// The positions of the definitions that are asked for from outside.
    roots: Vec<usize>,
}

enum SchemaText {
    Published(Published),
    Generated(Arc<Json>),
}

impl Shapes {
    pub fn of_manifest() -> Self {
        Self::new(SchemaText::Published(MANIFEST), &[String::new()])
    }

    /// Those of a pack that declares nothing. `roots` are names of definitions.
    pub fn of_usual_content(roots: &[String]) -> Self {
        Self::new(SchemaText::Published(CONTENT), roots)
    }

    pub fn of(schema: Arc<Json>, roots: &[String]) -> Self {
        Self::new(SchemaText::Generated(schema), roots)
    }

    fn new(text: SchemaText, roots: &[String]) -> Self {
        let definitions = text.names().into_iter().map(|name| (name, OnceLock::new())).collect();
        let mut shapes = Self { text, definitions, roots: Vec::new() };
        shapes.roots = roots.iter().map(|name| shapes.position(name)).collect();
        shapes
    }

    pub fn root(&self, position: usize) -> Shape<'_> {
        let definition = self.roots[position] as u32;
        Shape { all: self, id: ShapeId { definition, index: 0 } }
    }

    fn position(&self, name: &str) -> usize {
        let found = self.definitions.get_index_of(name);
        found.expect("the schema defines each kind, and all that it refers to")
    }

    pub(super) fn get(&self, id: ShapeId) -> &ShapeDefinition {
        let position = id.definition as usize;
        let shapes = self.definitions[position].get_or_init(|| self.read(position));
        &shapes[id.index as usize]
    }

    fn read(&self, position: usize) -> Vec<ShapeDefinition> {
        let mut keywords = self.keywords(position);
        // A definition may be only another name for a second.
        while let Some(name) = keywords.target() {
            keywords = self.keywords(self.position(name));
        }
        read_definition(&keywords, position, &|name| self.position(name))
    }

    fn keywords(&self, position: usize) -> Keywords<'_> {
        match &self.text {
            SchemaText::Published(parts) => Keywords::parse(parts[position].1),
            SchemaText::Generated(schema) => {
                let name = &self.definitions.keys()[position];
                Keywords::of(&schema["definitions"][name])
            }
        }
    }
}

impl SchemaText {
    fn names(&self) -> Vec<String> {
        match self {
            Self::Published(parts) => parts.iter().map(|&(name, _)| name.into()).collect(),
            Self::Generated(schema) => {
                let definitions = schema["definitions"].as_object().into_iter().flatten();
                definitions.map(|(name, _)| name.clone()).collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::ContentFormat;
    use crate::model::schema;

    #[test]
    fn the_parts_make_up_the_schemas_and_each_can_be_read() {
        let content = ContentFormat::standard().schema();
        for (parts, schema) in [(CONTENT, content), (MANIFEST, &*schema::MANIFEST)] {
            let mut whole: Json = serde_json::from_str(parts[0].1).unwrap();
            for &(name, json) in &parts[1..] {
                whole["definitions"][name] = serde_json::from_str(json).unwrap();
            }
            assert!(whole == *schema, "schemas/ is stale; run `UPDATE=1 cargo test`");

            let shapes = Shapes::new(SchemaText::Published(parts), &[]);
            for position in 1..parts.len() {
                assert!(!shapes.read(position).is_empty());
            }
        }
    }
}
