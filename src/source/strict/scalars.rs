//! Keys and single values, without their quotes and escapes.

use std::borrow::Cow;

use toml::value::Datetime;
use toml_parser::decoder::ScalarKind;
use toml_parser::parser::Event;
use toml_parser::{ParseError, Source};

use super::tables::KeyName;
use crate::source::Value;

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
    let stands_for_itself = |byte: u8| (byte >= b' ') & !matches!(byte, b'"' | b'\\' | 0x7f);
    // Without an early exit, the compiler tests many bytes at once.
    let is_plain = inside.bytes().fold(true, |all, byte| all & stands_for_itself(byte));
    if is_plain { Some(inside) } else { None }
}
