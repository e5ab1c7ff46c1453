//! TOML to a spanned tree.

use std::ops::Range;
use std::sync::Arc;

use toml::de::DeTable;

use super::recover::recover;
use super::{Node, Value, strict};
use crate::diagnostic::{Diagnostic, SourceFile, codes};
use crate::model::Kinds;

/// Gives a tree whatever the mistakes. In a broken file, an entry's id may stand twice.
pub fn parse(file: &Arc<SourceFile>) -> (Node, Vec<Diagnostic>) {
    parse_content(file, Kinds::standard())
}

/// The same, for a pack that may have kinds of its own. They help to tell what a slip was.
pub fn parse_content(file: &Arc<SourceFile>, kinds: &Kinds) -> (Node, Vec<Diagnostic>) {
    if let Some(document) = strict::document(&file.text) {
        return (document, Vec::new());
    }
    if let Some(problem) = old_mac_line_endings(file) {
        return (Node::stand_in(Value::Table(Vec::new()), 0..0), vec![problem]);
    }

    let mut recovered = recover(file, kinds);
    // The text is not valid, even where we cannot name the slip.
    if recovered.problems.is_empty() && !recovered.repeats_an_entry {
        recovered.problems.push(invalid_toml(file));
    }
    (recovered.document, recovered.problems)
}

/// Some lines of a file, as if they were all of it. `None` if they are not valid TOML.
pub fn parse_part(file: &SourceFile, bytes: Range<usize>) -> Option<Node> {
    let start = bytes.start;
    let mut document = strict::document(file.text.get(bytes)?)?;
    document.change_spans(&|span| (start + span.start()..start + span.end()).into());
    Some(document)
}

/// Why a text is not TOML, in the words of `toml`.
fn invalid_toml(file: &Arc<SourceFile>) -> Diagnostic {
    let error = DeTable::parse(&file.text).err();
    // `toml` does not convert numbers while it parses.
    let cause = error.as_ref().map_or("a number is malformed", |error| error.message());
    let span = error.as_ref().and_then(|error| error.span()).unwrap_or(0..0);

    let start = file.text.floor_char_boundary(span.start);
    let end = file.text.ceil_char_boundary(span.end);
    let message = format!("this is not valid TOML: {cause}");
    Diagnostic::new(codes::SYNTAX, file.at(start..end), message).help("retype the marked place")
}

/// A file whose lines all end in a lone carriage return would be read as one line.
fn old_mac_line_endings(file: &Arc<SourceFile>) -> Option<Diagnostic> {
    if file.text.contains('\n') {
        return None;
    }
    let at = file.text.find('\r')?;
    let message = "this file has the line endings of an old Mac";
    let problem = Diagnostic::new(codes::SYNTAX, file.at(at..at + 1), message);
    Some(problem.help("save it again with Unix (LF) or Windows (CRLF) line endings"))
}
