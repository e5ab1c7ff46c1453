//! Most text is a line with nothing in it that Markdown reads, and is spared the parser.

use super::shield::{CLOSE, OPEN, meaning_of, push_text};
use crate::dice::Notation;
use crate::text::{Inline, has_any, has_byte, scan};

/// Its words, formulas and links. `None` if it may have more.
pub fn plain_line(text: &str, notation: Notation) -> Option<Vec<Inline>> {
    if text.is_empty()
        || has_byte(text, |byte| byte < b' ')
        || has_any(text, b"*_~<&\\`^{|")
        || text.trim().len() < text.len()
        || (!text.is_ascii() && text.contains([OPEN, CLOSE]))
        || text.contains("[!")
    {
        return None;
    }

    let mut content = Vec::new();
    let mut copied = 0;
    for mark in scan(text, notation) {
        push_words(&mut content, &text[copied..mark.range.start])?;
        copied = mark.range.end;
        content.push(meaning_of(mark.kind)?);
    }
    push_words(&mut content, &text[copied..])?;
    Some(content)
}

/// Fails at a bracket, which may start a link to the web.
fn push_words(content: &mut Vec<Inline>, words: &str) -> Option<()> {
    if words.contains('[') {
        return None;
    }
    push_text(content, words);
    Some(())
}
