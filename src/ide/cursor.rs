//! Where in the format the cursor is, in text that may be half typed.
//!
//! A copy of the file is parsed with a placeholder for the word that is being typed. The tree then
//! shows whether that word is a key or a value, and which keys lead to it.

use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::SourceFile;
use crate::source::{Field, Node, Value, parse};
use crate::text::tidy;

/// A bare key that no one would write. It starts with no letter, since the parser takes `word]` for
/// a heading that has lost its bracket.
pub const PLACEHOLDER: &str = "_glogc_placeholder_";

/// The longer ones come first, since they start as the shorter ones do.
pub const QUOTES: [&str; 4] = ["\"\"\"", "'''", "\"", "'"];

#[derive(Debug, PartialEq, Eq)]
pub struct CursorContext {
    pub within: Within,
    /// The keys that lead there, without the one that is being typed.
    pub path: Vec<String>,
    /// Where the key or value that is being typed starts, after any opening quotes.
    pub start: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Within {
    Heading,
    Key {
        /// The other keys of the same table.
        siblings: Vec<String>,
    },
    /// A value that has no quotes, or none yet.
    BareValue,
    String,
}

/// A key that is written in a file.
pub struct WrittenKey {
    /// The keys that lead to it.
    pub parents: Vec<String>,
    pub name: String,
    pub range: Range<usize>,
}

pub fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '-' | '_')
}

/// `None` where nothing can be typed, as in a comment.
pub fn context_at(file: &SourceFile, offset: usize) -> Option<CursorContext> {
    let before_word = file.text[..offset].trim_end_matches(is_word_character);
    let after = &file.text[offset..];
    let search_with = |placeholder: &str| {
        let copy = SourceFile::new(&file.path, [before_word, placeholder, after].concat());
        PlaceholderSearch::run(&copy, before_word.len())
    };

    if let Some(context) = search_with(PLACEHOLDER) {
        return Some(context);
    }
    // A key that has no value yet is left out of the tree, so it is given one.
    if may_start_a_key(before_word) {
        return search_with(&format!("{PLACEHOLDER} = 0"));
    }
    None
}

/// The key under the cursor, in a heading or before a value.
pub fn key_at(file: &SourceFile, offset: usize) -> Option<WrittenKey> {
    let after_word = file.text[offset..].trim_start_matches(is_word_character);
    let end = file.text.len() - after_word.len();
    let context = context_at(file, end)?;

    let is_key = matches!(context.within, Within::Heading | Within::Key { .. });
    let range = context.start..end;
    if !is_key || range.is_empty() {
        return None;
    }
    let name = tidy(&file.text[range.clone()]).into_owned();
    Some(WrittenKey { parents: context.path, name, range })
}

fn may_start_a_key(before: &str) -> bool {
    let line = last_line(before).trim();
    line.is_empty() || line.ends_with(['{', ',', '.'])
}

fn last_line(text: &str) -> &str {
    text.rsplit_once('\n').map_or(text, |(_, line)| line)
}

/// A walk through the copy's tree, to the key or value that holds the placeholder.
struct PlaceholderSearch<'a> {
    text: &'a str,
    /// Where the placeholder starts. Up to there, the copy has the same offsets as the file.
    offset: usize,
    path: Vec<String>,
}

impl<'a> PlaceholderSearch<'a> {
    fn run(copy: &'a Arc<SourceFile>, offset: usize) -> Option<CursorContext> {
        let (document, _) = parse(copy);
        Self { text: &copy.text, offset, path: Vec::new() }.in_node(&document)
    }

    fn in_node(&mut self, node: &Node) -> Option<CursorContext> {
        match &node.value {
            Value::Table(fields) => self.in_table(fields),
            Value::List(items) => items.iter().find_map(|item| self.in_node(item)),
            _ => self.in_scalar(node.span.range()),
        }
    }

    fn in_table(&mut self, fields: &[Field]) -> Option<CursorContext> {
        for field in fields {
            if field.key_span.range().contains(&self.offset) {
                return Some(self.at_key(field, fields));
            }
            self.path.push(field.key.to_string());
            if let Some(context) = self.in_node(&field.node) {
                return Some(context);
            }
            self.path.pop();
        }
        None
    }

    fn at_key(&self, field: &Field, table: &[Field]) -> CursorContext {
        let within = if self.is_in_heading() {
            Within::Heading
        } else {
            let others = table.iter().filter(|other| other.key != field.key);
            Within::Key { siblings: others.map(|other| other.key.to_string()).collect() }
        };
        let start = self.after_quotes(field.key_span.start());
        CursorContext { within, path: self.path.clone(), start }
    }

    fn in_scalar(&self, range: Range<usize>) -> Option<CursorContext> {
        if !range.contains(&self.offset) {
            return None;
        }
        let start = self.after_quotes(range.start);
        let within = if start > range.start { Within::String } else { Within::BareValue };
        Some(CursorContext { within, path: self.path.clone(), start })
    }

    /// A line of a list may start with a bracket too, but any key in it comes after a `{`.
    fn is_in_heading(&self) -> bool {
        let line = last_line(&self.text[..self.offset]);
        line.trim_start().starts_with('[') && !line.contains('{')
    }

    fn after_quotes(&self, start: usize) -> usize {
        let written = &self.text[start..self.offset];
        let quotes = QUOTES.into_iter().find(|quotes| written.starts_with(quotes));
        start + quotes.map_or(0, str::len)
    }
}
