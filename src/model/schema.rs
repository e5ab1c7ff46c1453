//! The JSON Schemas of the format, in draft 7, which editors know best.

use std::sync::LazyLock;

use schemars::{JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings, transform::transform_subschemas};
use serde_json::{Map, Value, json};

use super::{Common, Kind, Manifest};

/// The schema of a content file.
pub static CONTENT: LazyLock<Value> = LazyLock::new(content);

/// The schema of `pack.toml`.
pub static MANIFEST: LazyLock<Value> = LazyLock::new(manifest);

/// Editors' regular expressions know no Unicode classes, so this only rules out what ASCII can show.
const ID_PATTERN: &str = r"^[^\x00-\x2c./\x3a-\x60\x7b-\x7f]+$";

fn generator() -> SchemaGenerator {
    SchemaSettings::draft07().into_generator()
}

fn content() -> Value {
    let mut generator = generator();
    let mut kinds = Map::new();
    for &kind in Kind::ALL {
        let entry = required_unless_patching(entry(kind, &mut generator));
        kinds.insert(
            kind.key().into(),
            json!({
                "description": entry["description"],
                "type": "object",
                "propertyNames": { "pattern": ID_PATTERN },
                "additionalProperties": { "$ref": format!("#/definitions/{kind}") },
            }),
        );
        generator.definitions_mut().insert(kind.key().into(), entry);
    }
    let root = json!({
        "title": "glogc content",
        "description": "Entries for a game of the GLOG family, each under a heading `[kind.id]`.",
        "type": "object",
        "properties": kinds,
    });
    finish(root, generator)
}

fn manifest() -> Value {
    let mut generator = generator();
    let root = Manifest::json_schema(&mut generator).to_value();
    // A house rule names only what it changes.
    if let Some(Value::Object(system)) = generator.definitions_mut().get_mut("System") {
        system.shift_remove("required");
    }
    finish(root, generator)
}

/// The keys of one kind, together with those of every entry.
pub fn entry(kind: Kind, generator: &mut SchemaGenerator) -> Value {
    let mut entry = Common::json_schema(generator).to_value();
    let mut body = kind.body_schema(generator).to_value();
    if let (Some(all), Value::Object(own)) = (entry["properties"].as_object_mut(), body["properties"].take()) {
        // The kind's own keys follow `name` and `text`, which is how designers write them.
        let rest: Vec<_> = all.iter().skip(2).map(|(key, schema)| (key.clone(), schema.clone())).collect();
        all.retain(|key, _| rest.iter().all(|(later, _)| later != key));
        all.extend(own.into_iter().chain(rest));
    }
    if let (Some(all), Value::Array(own)) = (entry["required"].as_array_mut(), body["required"].take()) {
        all.extend(own);
    }
    entry["title"] = crate::text::with_article(kind.noun()).into();
    entry["description"] = body["description"].take();
    entry
}

fn required_unless_patching(mut entry: Value) -> Value {
    let required = entry.as_object_mut().and_then(|entry| entry.shift_remove("required"));
    entry["if"] = json!({ "properties": { "patches": { "const": true } }, "required": ["patches"] });
    entry["else"] = json!({ "required": required });
    entry
}

fn finish(mut root: Value, mut generator: SchemaGenerator) -> Value {
    root["definitions"] = generator.take_definitions(false).into();
    let mut schema = Schema::default();
    schema.insert("$schema".into(), "http://json-schema.org/draft-07/schema#".into());
    schema.ensure_object().extend(root.as_object_mut().map(std::mem::take).unwrap_or_default());
    suit_toml(&mut schema);
    for transform in generator.transforms_mut() {
        transform.transform(&mut schema);
    }
    schema.to_value()
}

/// Rejects unknown keys, and drops what means nothing in TOML: `null`, and Rust's integer types.
fn suit_toml(schema: &mut Schema) {
    if let Some(keywords) = schema.as_object_mut() {
        keywords.shift_remove("format");
        keywords.shift_remove("default");
        if let Some(Value::Array(types)) = keywords.get_mut("type") {
            types.retain(|name| name != "null");
            if let [only] = types.as_slice() {
                keywords["type"] = only.clone();
            }
        }
        if let Some(Value::Array(choices)) = keywords.get("anyOf")
            && let [Value::Object(some), none] = choices.as_slice()
            && none["type"] == "null"
        {
            let some = some.clone();
            keywords.shift_remove("anyOf");
            keywords.extend(some);
        }
        if keywords.contains_key("properties") && keywords.contains_key("type") {
            keywords.insert("additionalProperties".into(), false.into());
        }
    }
    transform_subschemas(&mut suit_toml, schema);
}

/// Every schema, by the name of its file.
pub fn files() -> Vec<(&'static str, Value)> {
    vec![("content.schema.json", CONTENT.clone()), ("pack.schema.json", MANIFEST.clone())]
}
