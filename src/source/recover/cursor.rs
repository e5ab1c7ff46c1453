//! Moving through the text.

use std::ops::Range;

use super::Recoverer;

/// The zero-width space and the byte-order mark.
const INVISIBLE: [char; 2] = ['\u{200b}', '\u{feff}'];

/// Whether it looks like a space or like nothing, and TOML does not allow it.
pub fn is_odd_space(c: char) -> bool {
    (c.is_whitespace() && !matches!(c, ' ' | '\t' | '\n' | '\r')) || INVISIBLE.contains(&c)
}

impl<'a> Recoverer<'a> {
    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// What is left of the line, without its ending.
    pub(super) fn line(&mut self) -> &'a str {
        if self.line_end <= self.at {
            self.line_end = self.rest().find('\n').map_or(self.text.len(), |end| self.at + end);
        }
        self.text[self.at..self.line_end].trim_end_matches('\r')
    }

    /// The span of the next `length` bytes.
    pub(super) fn ahead(&self, length: usize) -> Range<usize> {
        self.at..self.at + length
    }

    /// Steps over `prefix` if it comes next, and tells whether it did.
    pub(super) fn eat(&mut self, prefix: &str) -> bool {
        let is_next = self.rest().starts_with(prefix);
        if is_next {
            self.at += prefix.len();
        }
        is_next
    }

    /// Goes back, perhaps to an earlier line.
    pub(super) fn rewind_to(&mut self, offset: usize) {
        // The end of a long line takes time to find again.
        if self.text.get(offset..self.at).is_none_or(|passed| passed.contains('\n')) {
            self.line_end = 0;
        }
        self.at = offset;
    }

    pub(super) fn skip_spaces(&mut self) {
        let rest = self.rest();
        let after = rest.trim_start_matches(|c| matches!(c, ' ' | '\t') || is_odd_space(c));
        let spaces = &rest[..rest.len() - after.len()];
        if spaces.contains(is_odd_space) {
            self.slip_with_fix(
                self.ahead(spaces.len()),
                "this is a non-breaking or invisible space, not a plain one",
                "it often comes with text pasted from a web page; delete it and type a space",
                spaces.replace(INVISIBLE, "").replace(is_odd_space, " "),
            );
        }
        self.at += spaces.len();
    }

    /// Skips spaces, comments and line endings, and tells whether a line ended.
    pub(super) fn skip_blanks(&mut self) -> bool {
        let mut line_ended = false;
        loop {
            self.skip_spaces();
            if self.rest().starts_with('#') {
                self.at += self.line().len();
            }
            if !self.eat("\n") && !self.eat("\r") {
                return line_ended;
            }
            line_ended = true;
        }
    }
}
