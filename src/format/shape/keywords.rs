//! The part of JSON Schema that the format is written in.

use std::borrow::Cow;
use std::fmt;

use indexmap::IndexMap;
use serde::de::value::MapAccessDeserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;

type Named<'a> = IndexMap<String, Box<Keywords<'a>>, foldhash::fast::RandomState>;

/// One schema. A keyword that is not here is refused, since a shape could not say what it asks.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Keywords<'a> {
    #[serde(rename = "$ref", borrow)]
    reference: Cow<'a, str>,
    all_of: Vec<Self>,
    pub any_of: Vec<Self>,
    #[serde(rename = "type")]
    types: Json,
    pub properties: Option<Box<Named<'a>>>,
    #[serde(deserialize_with = "schema_or_truth")]
    pub additional_properties: Option<Box<Self>>,
    pub required: Option<Vec<String>>,
    #[serde(rename = "if")]
    pub condition: Option<IgnoredAny>,
    #[serde(rename = "else")]
    pub otherwise: Option<Box<Self>>,
    pub items: Option<Box<Self>>,
    pub min_items: Option<u64>,
    pub max_items: Option<u64>,
    pub minimum: Option<i64>,
    pub maximum: Option<i64>,
    #[serde(rename = "enum")]
    pub words: Vec<Json>,
    #[serde(rename = "const")]
    constant: Option<IgnoredAny>,
    pattern: Option<IgnoredAny>,
    property_names: Option<IgnoredAny>,

    // These ask nothing of a value.
    pub title: Option<String>,
    #[serde(borrow)]
    pub description: Cow<'a, str>,
    pub examples: Vec<Json>,
    #[serde(rename = "x-advice")]
    pub advice: Option<String>,
    #[serde(rename = "x-label")]
    pub label: Option<String>,
    #[serde(rename = "x-format")]
    pub format: Option<&'a str>,
    #[serde(rename = "x-keys")]
    pub key_format: Option<&'a str>,
    #[serde(rename = "x-kind")]
    pub kind: Option<&'a str>,
    #[serde(rename = "x-spellings")]
    pub spellings: Vec<String>,
    #[serde(rename = "$schema")]
    _dialect: IgnoredAny,
    #[serde(rename = "x-tombi-toml-version")]
    _toml_version: IgnoredAny,
    #[serde(rename = "writeOnly")]
    _write_only: IgnoredAny,
}

impl<'a> Keywords<'a> {
    pub fn parse(json: &'a str) -> Self {
        serde_json::from_str(json).expect("a published schema has only known keywords")
    }

    pub fn of(schema: &'a Json) -> Self {
        Self::deserialize(schema).expect("a generated schema has only known keywords")
    }

    /// The name of the definition that it stands for.
    pub fn target(&self) -> Option<&str> {
        let reference = &self.all_of.first().unwrap_or(self).reference;
        reference.strip_prefix("#/definitions/")
    }

    pub fn is_typed(&self) -> bool {
        !self.types.is_null()
    }

    pub fn has_type(&self, name: &str) -> bool {
        match &self.types {
            Json::Array(several) => several.iter().any(|each| each == name),
            one => one == name,
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = (&String, &Box<Self>)> {
        self.properties.iter().flat_map(|properties| properties.iter())
    }

    /// Whether a shape can say all that it asks.
    pub fn is_exact(&self) -> bool {
        // A shape forgets what stands beside a reference.
        let keys = self.keys().map(|(_, key)| key);
        let boxed = keys.chain(&self.items).chain(&self.additional_properties);
        let mut inner = boxed.map(Box::as_ref).chain(&self.any_of);
        let loses_nothing = inner.all(|inner| inner.target().is_none() || inner.only_refers());

        let first_word = self.any_of.first().and_then(|choice| choice.words.first());
        let has_words = self.is_typed() && !self.any_of.is_empty();
        let are_words_read = !has_words || first_word.is_some_and(Json::is_string);
        !self.asks_more_than_a_shape() && are_words_read && loses_nothing
    }

    fn asks_more_than_a_shape(&self) -> bool {
        self.constant.is_some()
            || self.pattern.is_some()
            || self.property_names.is_some()
            || !self.words.is_empty()
    }

    fn only_refers(&self) -> bool {
        let has_limits = self.minimum.is_some()
            || self.maximum.is_some()
            || self.min_items.is_some()
            || self.max_items.is_some();
        let has_parts = self.properties.is_some()
            || self.additional_properties.is_some()
            || self.required.is_some()
            || self.condition.is_some()
            || self.items.is_some()
            || !self.any_of.is_empty();
        !self.is_typed() && !has_limits && !has_parts && !self.asks_more_than_a_shape()
    }
}

/// `true` is a schema that allows anything, and `false` is none.
fn schema_or_truth<'de: 'a, 'a, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<Box<Keywords<'a>>>, D::Error> {
    deserializer.deserialize_any(SchemaOrTruth)
}

struct SchemaOrTruth;

impl<'de> Visitor<'de> for SchemaOrTruth {
    type Value = Option<Box<Keywords<'de>>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a schema")
    }

    fn visit_bool<E>(self, allows_anything: bool) -> Result<Self::Value, E> {
        Ok(allows_anything.then(Box::default))
    }

    fn visit_map<M: MapAccess<'de>>(self, keywords: M) -> Result<Self::Value, M::Error> {
        Box::<Keywords<'de>>::deserialize(MapAccessDeserializer::new(keywords)).map(Some)
    }
}
