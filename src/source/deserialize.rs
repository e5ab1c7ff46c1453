//! A tree as serde's input, with the same data as [`Node::to_json`] and no copy of it.

use std::borrow::Cow;
use std::fmt;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, IntoDeserializer, Visitor};

use super::node::{Node, Value, as_whole_number};
use crate::diagnostic::Span;
use crate::text::tidy;

/// What serde refused, and the innermost value that it was reading.
#[derive(Debug)]
pub struct Misread {
    pub cause: String,
    pub span: Option<Span>,
}

impl fmt::Display for Misread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Misread {}

impl serde::de::Error for Misread {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self { cause: cause.to_string(), span: None }
    }
}

impl<'de> IntoDeserializer<'de, Misread> for &'de Node {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for &'de Node {
    type Error = Misread;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        let outcome: Result<_, Misread> = match &self.value {
            Value::Text(text) | Value::Date(text) => match tidy(text) {
                Cow::Borrowed(text) => visitor.visit_borrowed_str(text),
                Cow::Owned(text) => visitor.visit_string(text),
            },
            Value::Integer(number) => visitor.visit_i64(*number),
            Value::Float(number) => match as_whole_number(*number) {
                Some(whole) => visitor.visit_i64(whole),
                None => visitor.visit_f64(*number),
            },
            Value::Bool(truth) => visitor.visit_bool(*truth),
            Value::List(items) => SeqDeserializer::new(items.iter()).deserialize_any(visitor),
            Value::Table(fields) => {
                let pairs = fields.iter().map(|field| (KeyText(&field.key), &field.node));
                MapDeserializer::new(pairs).deserialize_any(visitor)
            }
        };
        // A value inside this one has set the span already, if the fault is there.
        outcome.map_err(|misread| Misread { span: misread.span.or(Some(self.span)), ..misread })
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Misread> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        seq tuple tuple_struct map struct enum identifier
    }
}

/// A key of a table. serde's own reader of a `&str` cannot fill a type such as `LintName`.
struct KeyText<'de>(&'de str);

impl<'de> IntoDeserializer<'de, Misread> for KeyText<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for KeyText<'de> {
    type Error = Misread;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        visitor.visit_borrowed_str(self.0)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Misread> {
        visitor.visit_newtype_struct(self)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}
