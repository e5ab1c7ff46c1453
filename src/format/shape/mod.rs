//! The schema as the compiler walks it: what may stand at each place, and what to call it.

mod definitions;
mod examples;
mod fit;
mod keywords;
mod meaning;
mod read;

use std::sync::LazyLock;

use serde_json::Value as Json;

pub(super) use self::definitions::Shapes;
pub use self::meaning::{KeyFormat, ValueFormat};
use self::read::{KeyDefinition, ShapeDefinition, ShapeId, ShapeParts};
use crate::diagnostic::{closest, listed};
use crate::model::Kind;
use crate::source::{Node, Value};

/// How many keys of a table are looked at, to tell which of several shapes it was meant to have.
const MAX_KEYS_COMPARED: usize = 20;

/// A sentence names no more choices than this.
const MAX_CHOICES_NAMED: usize = 3;

/// What may stand at one place in an entry or a manifest.
#[derive(Clone, Copy)]
pub struct Shape<'f> {
    all: &'f Shapes,
    id: ShapeId,
}

impl PartialEq for Shape<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.definition(), other.definition())
    }
}

#[derive(Clone, Copy)]
pub enum ShapeForm<'f> {
    Any,
    Scalar {
        /// The JSON types that it may have.
        types: &'f [&'static str],
        format: ValueFormat,
        /// For a reference, the kind that it has to name.
        kind: Option<Kind>,
    },
    List(Shape<'f>),
    /// A table with fixed [`Shape::keys`].
    Record,
    /// A table with keys of the designer's choosing.
    Map {
        value: Shape<'f>,
        keys: KeyFormat,
    },
    /// One of several [`Shape::choices`].
    Choice,
}

#[derive(Clone, Copy)]
pub struct KeyShape<'f> {
    pub name: &'f str,
    pub shape: Shape<'f>,
    /// What a pack has printed in place of the name.
    pub label: Option<&'f str>,
    pub description: &'f str,
}

impl<'f> Shape<'f> {
    /// That of `pack.toml`, which is the same for every pack.
    pub fn manifest() -> Self {
        static SHAPES: LazyLock<Shapes> = LazyLock::new(Shapes::of_manifest);
        SHAPES.root(0)
    }

    fn definition(self) -> &'f ShapeDefinition {
        self.all.get(self.id)
    }

    fn other(self, id: ShapeId) -> Self {
        Self { id, ..self }
    }

    pub fn form(self) -> ShapeForm<'f> {
        match self.definition().parts {
            ShapeParts::Any => ShapeForm::Any,
            ShapeParts::Scalar { ref types, format, kind } => {
                ShapeForm::Scalar { types, format, kind }
            }
            ShapeParts::List(item) => ShapeForm::List(self.other(item)),
            ShapeParts::Record { .. } => ShapeForm::Record,
            ShapeParts::Map { value, keys } => ShapeForm::Map { value: self.other(value), keys },
            ShapeParts::Choice(_) => ShapeForm::Choice,
        }
    }

    /// `help`, and then how a declaration could allow what was written.
    pub fn with_advice(self, help: String) -> String {
        match &self.definition().advice {
            Some(advice) => format!("{help}; {advice}"),
            None => help,
        }
    }

    /// Whether a declaration could allow more here.
    pub fn has_advice(self) -> bool {
        self.definition().advice.is_some()
    }

    /// The key of this name in the shape, or in one of its choices.
    pub fn key_of_any_choice(self, name: &str) -> Option<KeyShape<'f>> {
        self.key(name).or_else(|| self.choices().find_map(|choice| choice.key_of_any_choice(name)))
    }

    pub fn value_format(self) -> ValueFormat {
        if let ShapeForm::Scalar { format, .. } = self.form() { format } else { ValueFormat::Plain }
    }

    pub fn key_format(self) -> KeyFormat {
        if let ShapeForm::Map { keys, .. } = self.form() { keys } else { KeyFormat::Any }
    }

    pub fn choices(self) -> impl Iterator<Item = Self> + Clone {
        let ids: &[ShapeId] = match &self.definition().parts {
            ShapeParts::Choice(choices) => choices,
            _ => &[],
        };
        ids.iter().map(move |&id| self.other(id))
    }

    pub fn keys(self) -> impl ExactSizeIterator<Item = KeyShape<'f>> + Clone {
        let keys: &[KeyDefinition] = match &self.definition().parts {
            ShapeParts::Record { keys, .. } => keys,
            _ => &[],
        };
        keys.iter().map(move |key| KeyShape {
            name: &key.name,
            shape: self.other(key.shape),
            label: key.label.as_deref(),
            description: &key.description,
        })
    }

    pub fn required(self) -> &'f [String] {
        match &self.definition().parts {
            ShapeParts::Record { required, .. } => required,
            _ => &[],
        }
    }

    pub fn requires(self, key: &str) -> bool {
        self.required().iter().any(|required| required == key)
    }

    pub fn key(self, name: &str) -> Option<KeyShape<'f>> {
        self.keys().find(|key| key.name == name)
    }

    /// The shape under a key, or of a list's items.
    pub fn child(self, key: &str) -> Option<Self> {
        match self.form() {
            ShapeForm::List(inner) | ShapeForm::Map { value: inner, .. } => Some(inner),
            _ => self.key(key).map(|key| key.shape),
        }
    }

    /// The fixed words that may stand here.
    pub fn words(self) -> Vec<&'f str> {
        self.definition().words.iter().map(String::as_str).collect()
    }

    /// The fixed words, and the other ways to write them.
    pub fn spellings(self) -> Vec<&'f str> {
        self.definition().spellings.iter().map(String::as_str).collect()
    }

    /// Whether the value is of the right sort, whatever is inside it.
    pub fn accepts(self, value: &Value) -> bool {
        match self.form() {
            ShapeForm::Any => true,
            ShapeForm::Scalar { types, .. } => has_one_of_types(value, types),
            ShapeForm::List(_) => matches!(value, Value::List(_)),
            ShapeForm::Record | ShapeForm::Map { .. } => matches!(value, Value::Table(_)),
            ShapeForm::Choice => self.choices().any(|choice| choice.accepts(value)),
        }
    }

    /// The shape that the designer meant, if this is a choice, and otherwise this one.
    pub fn meant(self, node: &Node) -> Self {
        match self.choice_meant(node) {
            Some((_, choice)) => choice.meant(node),
            None => self,
        }
    }

    /// Which choice the designer meant, with its index: the one of the right sort whose keys are
    /// most like those written.
    pub fn choice_meant(self, node: &Node) -> Option<(usize, Self)> {
        let choices = self.choices().enumerate();
        let mut fitting = choices.filter(|(_, choice)| choice.accepts(&node.value));
        if fitting.clone().count() < 2 {
            return fitting.next();
        }

        let mut best = None;
        let mut best_score = 0;
        for (index, choice) in fitting {
            let fields = node.fields().iter().take(MAX_KEYS_COMPARED);
            let score: usize = fields.map(|field| choice.score_of_key(&field.key)).sum();
            if score > best_score {
                best = Some((index, choice));
                best_score = score;
            }
        }
        best
    }

    /// How strongly a written key suggests that this shape was meant.
    fn score_of_key(self, written: &str) -> usize {
        if self.requires(written) {
            5
        } else if self.key(written).is_some() {
            3
        } else if closest(written, self.keys().map(|key| (key.name, ()))).is_some() {
            2
        } else {
            0
        }
    }

    /// Which of several shapes an exported value has.
    pub fn of_json(self, value: &Json) -> Self {
        let mut candidates = self.choices().map(|choice| choice.of_json(value));
        candidates.find(|choice| choice.fits_json(value)).unwrap_or(self)
    }

    fn fits_json(self, value: &Json) -> bool {
        match (self.form(), value) {
            (ShapeForm::Record, Json::Object(keys)) => {
                self.required().iter().all(|key| keys.contains_key(key))
            }
            (ShapeForm::Map { .. }, Json::Object(_))
            | (ShapeForm::List(_), Json::Array(_))
            | (ShapeForm::Scalar { .. }, Json::String(_)) => true,
            _ => false,
        }
    }

    /// What to call it in a sentence.
    pub fn noun(self) -> String {
        if let Some(title) = &self.definition().title {
            return title.into();
        }
        let noun = match self.form() {
            ShapeForm::Any => "anything",
            ShapeForm::Scalar { types, .. } if types.contains(&"boolean") => "`true` or `false`",
            ShapeForm::Scalar { types, .. } if types.contains(&"integer") => "a whole number",
            ShapeForm::Scalar { .. } => "text",
            ShapeForm::List(_) => "a list",
            ShapeForm::Record | ShapeForm::Map { .. } => "keys in curly brackets",
            ShapeForm::Choice => return noun_of_choices(&Vec::from_iter(self.choices())),
        };
        noun.into()
    }
}

fn noun_of_choices(choices: &[Shape<'_>]) -> String {
    if choices.len() > MAX_CHOICES_NAMED {
        return format!("{} or one of the forms in curly brackets", choices[0].noun());
    }
    listed(choices.iter().map(|choice| choice.noun()), "or")
}

fn has_one_of_types(value: &Value, types: &[&str]) -> bool {
    match value {
        Value::Text(_) | Value::Date(_) => types.contains(&"string"),
        Value::Bool(_) => types.contains(&"boolean"),
        Value::Integer(_) => types.contains(&"integer") || types.contains(&"number"),
        Value::Float(number) => {
            types.contains(&"number") || (types.contains(&"integer") && number.fract() == 0.0)
        }
        Value::List(_) | Value::Table(_) => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_format_is_refused() {
        assert_eq!(ValueFormat::from_schema("refrence"), None);
        assert_eq!(KeyFormat::from_schema("clas"), None);
    }
}
