//! Values that fit a shape, to show in a help or to stand in for a broken one.

use serde_json::Value as Json;

use super::{Shape, ShapeForm};
use crate::diagnostic::{Span, toml_string};
use crate::source::{Field, Node, Value};

impl Shape<'_> {
    /// Ways to write it, in TOML.
    pub fn examples(self) -> Vec<String> {
        match self.form() {
            ShapeForm::Choice => self.choices().flat_map(Self::examples).collect(),
            ShapeForm::List(item) => vec![format!("[{}, …]", to_toml(&item.example()))],
            ShapeForm::Map { .. } => vec!["{ key = \"...\" }".into()],
            _ => vec![to_toml(&self.example()).replace("\"\"", "\"...\"")],
        }
    }

    /// What takes the place of a broken value, so that the rest of its entry can be checked.
    pub fn stand_in(self, span: Span) -> Node {
        flawed_node(&self.example(), span)
    }

    /// Gives a table of this shape a stand-in for a key that it lacks.
    pub fn add_stand_in(self, table: &mut Node, key: &str) {
        let span = table.span;
        if let Some(wanted) = self.key(key)
            && let Value::Table(fields) = &mut table.value
        {
            let node = wanted.shape.stand_in(span);
            fields.push(Field { key: key.into(), key_span: span, node });
        }
    }

    /// A value that the schema and serde both accept.
    pub fn example(self) -> Json {
        let definition = self.definition();
        if let Some(example) = &definition.example {
            return example.clone();
        }
        if let Some(&word) = self.words().first() {
            return word.into();
        }

        match self.form() {
            ShapeForm::Scalar { types, .. } if types.contains(&"boolean") => true.into(),
            ShapeForm::Scalar { types, .. } if types.contains(&"integer") => {
                definition.minimum.unwrap_or(1).max(1).into()
            }
            ShapeForm::Any | ShapeForm::Scalar { .. } => "...".into(),
            ShapeForm::List(item) if definition.needs_an_item => Json::Array(vec![item.example()]),
            ShapeForm::List(_) => Json::Array(Vec::new()),
            ShapeForm::Record | ShapeForm::Map { .. } => self.example_table(),
            ShapeForm::Choice => self.choices().next().map_or(Json::Null, Self::example),
        }
    }

    /// A table with only the keys that are required.
    fn example_table(self) -> Json {
        let mut table = serde_json::Map::new();
        for key in self.required() {
            if let Some(child) = self.child(key) {
                table.insert(key.into(), child.example());
            }
        }
        Json::Object(table)
    }
}

fn flawed_node(json: &Json, span: Span) -> Node {
    let value = match json {
        Json::Array(items) => {
            Value::List(items.iter().map(|item| flawed_node(item, span)).collect())
        }
        Json::Object(keys) => {
            let mut fields = Vec::new();
            for (key, value) in keys {
                let node = flawed_node(value, span);
                fields.push(Field { key: key.into(), key_span: span, node });
            }
            Value::Table(fields)
        }
        Json::Number(number) => Value::Integer(number.as_i64().unwrap_or(1)),
        // A stand-in must not switch anything on, such as `patches`.
        Json::Bool(_) => Value::Bool(false),
        Json::String(text) => Value::Text(text.clone()),
        Json::Null => Value::Text(String::new()),
    };
    Node { value, span, flawed: true }
}

fn to_toml(json: &Json) -> String {
    match json {
        Json::Array(items) => {
            let items: Vec<_> = items.iter().map(to_toml).collect();
            format!("[{}]", items.join(", "))
        }
        Json::Object(keys) => {
            let pairs: Vec<_> =
                keys.iter().map(|(key, value)| format!("{key} = {}", to_toml(value))).collect();
            format!("{{ {} }}", pairs.join(", "))
        }
        Json::String(text) => toml_string(text),
        other => other.to_string(),
    }
}
