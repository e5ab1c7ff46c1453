//! What one pack's content files may hold: its kinds, as a JSON Schema, as shapes and as validators.
//!
//! Built-in and declared kinds are alike from here on.

mod shape;

use std::sync::{Arc, LazyLock, OnceLock};

use jsonschema::Validator;
use serde_json::Value as Json;

use self::shape::Shapes;
pub use self::shape::{KeyFormat, KeyShape, Shape, ShapeForm, ValueFormat};
use crate::model::{GameTerms, Kind, Kinds, schema};

/// Each part is made when it is first needed, since most runs meet only a few kinds.
pub struct ContentFormat {
    pub kinds: Arc<Kinds>,
    pub terms: GameTerms,
    schema: OnceLock<Arc<Json>>,
    /// Its roots are in the order of the kinds, as the validators are.
    shapes: OnceLock<Shapes>,
    validators: Vec<OnceLock<Validator>>,
}

impl ContentFormat {
    /// That of a pack that declares nothing.
    pub fn standard() -> &'static Arc<Self> {
        static STANDARD: LazyLock<Arc<ContentFormat>> = LazyLock::new(|| {
            Arc::new(ContentFormat::new(Arc::clone(Kinds::standard()), GameTerms::usual()))
        });
        &STANDARD
    }

    pub fn new(kinds: Arc<Kinds>, terms: GameTerms) -> Self {
        let validators = kinds.all().map(|_| OnceLock::new()).collect();
        Self { kinds, terms, schema: OnceLock::new(), shapes: OnceLock::new(), validators }
    }

    /// The schema of a content file.
    pub fn schema(&self) -> &Json {
        self.shared_schema()
    }

    fn shared_schema(&self) -> &Arc<Json> {
        self.schema.get_or_init(|| Arc::new(schema::content(&self.kinds, &self.terms)))
    }

    /// Every schema, by the name of its file.
    pub fn schema_files(&self) -> Vec<(&'static str, Json)> {
        vec![
            ("content.schema.json", self.schema().clone()),
            ("pack.schema.json", schema::MANIFEST.clone()),
            ("export.schema.json", schema::export(&self.kinds)),
        ]
    }

    /// The shape of an entry. `kind` must be one of this format's.
    pub fn shape(&self, kind: Kind) -> Shape<'_> {
        self.shapes.get_or_init(|| self.new_shapes()).root(self.position(kind))
    }

    fn new_shapes(&self) -> Shapes {
        let roots: Vec<_> = self.kinds.all().map(schema::definition_name).collect();
        if std::ptr::eq(self, &**Self::standard()) {
            Shapes::of_usual_content(&roots)
        } else {
            Shapes::of(Arc::clone(self.shared_schema()), &roots)
        }
    }

    pub fn validator(&self, kind: Kind) -> &Validator {
        self.validators[self.position(kind)].get_or_init(|| new_validator(&self.schema_of(kind)))
    }

    fn position(&self, kind: Kind) -> usize {
        self.kinds.position(kind).expect("a pack inherits the kinds of all that it inherits")
    }

    fn definition(&self, kind: Kind) -> &Json {
        &self.schema()["definitions"][schema::definition_name(kind)]
    }

    /// A whole schema for one entry. No kind's definition holds another's, so those are left out.
    fn schema_of(&self, kind: Kind) -> Json {
        let of_kinds: Vec<_> = self.kinds.all().map(schema::definition_name).collect();
        let all = self.schema()["definitions"].as_object().into_iter().flatten();
        let of_values = all.filter(|(name, _)| !of_kinds.contains(name));

        let mut schema = self.definition(kind).clone();
        schema["definitions"] =
            of_values.map(|(name, value)| (name.clone(), value.clone())).collect();
        schema
    }
}

pub fn manifest_validator() -> &'static Validator {
    static VALIDATOR: LazyLock<Validator> = LazyLock::new(|| new_validator(&schema::MANIFEST));
    &VALIDATOR
}

fn new_validator(schema: &Json) -> Validator {
    jsonschema::draft7::new(schema).expect("the generated schema is valid")
}
