//! Keys and single values, without their quotes and escapes.

use std::borrow::Cow;

use toml::value::Datetime;
use toml_parser::decoder::ScalarKind;
use toml_parser::parser::Event;
use toml_parser::{ParseError, Source};

use super::tables::KeyName;
use crate::source::Value;
use crate::text::has_byte;

pub fn key<'t>(source: Source<'t>, event: &Event) -> Option<KeyName<'t>> {
    let mut name = Cow::Borrowed("");
    let mut error: Option<ParseError> = None;
    source.get(event)?.decode_key(&mut name, &mut error);
    let span = event.span().start()..event.span().end();
    if error.is_some() { None } else { Some(KeyName { name, span: span.into() }) }
}

pub fn value(source: Source<'_>, event: &Event) -> Option<Value> {
    let raw = source.get(event)?;
    if let Some(text) = plain_string(raw.as_str()) {
        return Some(Value::Text(text.into()));
    }

    let mut decoded = Cow::Borrowed("");
    let mut error: Option<ParseError> = None;
    let kind = raw.decode_scalar(&mut decoded, &mut error);
    if error.is_some() {
        return None;
    }
    Some(match kind {
        ScalarKind::String => Value::Text(decoded.into_owned()),
        ScalarKind::Boolean(truth) => Value::Bool(truth),
        ScalarKind::DateTime => Value::Date(decoded.parse::<Datetime>().ok()?.to_string()),
        ScalarKind::Float => Value::Float(decoded.parse().ok()?),
        ScalarKind::Integer(radix) => {
            Value::Integer(i64::from_str_radix(&decoded, radix.value()).ok()?)
        }
    })
}

/// Most of a pack is strings with nothing to decode.
fn plain_string(raw: &str) -> Option<&str> {
    let inside = raw.strip_prefix('"')?.strip_suffix('"')?;
    let is_special = |byte: u8| (byte < b' ') | (byte == b'"') | (byte == b'\\') | (byte == 0x7f);
    if has_byte(inside, is_special) { None } else { Some(inside) }
}
