//! TOML to a spanned tree.

use std::sync::Arc;

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{Field, Node, Value, recover::recover};
use crate::diagnostic::{Diagnostic, SourceFile, codes};

/// Gives a tree whatever the mistakes. In a broken file, an entry's id may stand twice.
pub fn parse(file: &Arc<SourceFile>) -> (Node, Vec<Diagnostic>) {
    let error = match DeTable::parse(&file.text) {
        Ok(table) => match node(Spanned::new(0..0, DeValue::Table(table.into_inner()))) {
            Some(document) => return (document, Vec::new()),
            None => None,
        },
        Err(error) => Some(error),
    };
    if let Some(at) = file.text.find('\r').filter(|_| !file.text.contains('\n')) {
        let problem =
            Diagnostic::new(codes::SYNTAX, file.at(at..at + 1), "this file has the line endings of an old Mac");
        let unread = Node { flawed: true, ..Node::new(Value::Table(Vec::new()), 0..0) };
        return (unread, vec![problem.help("save it again with Unix (LF) or Windows (CRLF) line endings")]);
    }
    let recovered = recover(file);
    let mut problems = recovered.problems;
    // `toml` has the last word on what is valid, even where we cannot name the slip.
    if problems.is_empty() && !recovered.repeats_an_entry {
        let span = error.as_ref().and_then(toml::de::Error::span).unwrap_or(0..0);
        let span = file.text.floor_char_boundary(span.start)..file.text.ceil_char_boundary(span.end);
        let cause = error.as_ref().map_or("a number is malformed", toml::de::Error::message);
        problems.push(
            Diagnostic::new(codes::SYNTAX, file.at(span), format!("this is not valid TOML: {cause}"))
                .help("retype the marked place"),
        );
    }
    (recovered.document, problems)
}

/// Reads one string, number, date or truth.
pub(super) fn scalar(raw: &str) -> Option<Value> {
    DeValue::parse(raw).ok().and_then(node).map(|node| node.value)
}

/// `None` if a number is malformed, which `toml` notices only on conversion.
fn node(spanned: Spanned<DeValue<'_>>) -> Option<Node> {
    let span = spanned.span();
    let value = match spanned.into_inner() {
        DeValue::String(text) => Value::Text(text.into_owned()),
        DeValue::Integer(number) => Value::Integer(i64::from_str_radix(number.as_str(), number.radix()).ok()?),
        DeValue::Float(number) => Value::Float(number.as_str().parse().ok()?),
        DeValue::Boolean(truth) => Value::Bool(truth),
        DeValue::Datetime(date) => Value::Date(date.to_string()),
        DeValue::Array(items) => Value::List(items.into_iter().map(node).collect::<Option<_>>()?),
        DeValue::Table(table) => {
            let mut fields = Vec::with_capacity(table.len());
            for (key, value) in table {
                fields.push(Field {
                    key_span: key.span().into(),
                    key: key.into_inner().into_owned(),
                    node: node(value)?,
                });
            }
            Value::Table(fields)
        }
    };
    Some(Node::new(value, span))
}
