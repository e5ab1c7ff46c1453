//! Values with neither quotes nor brackets: numbers, dates, truths, and text that needs quotes.

use std::ops::Range;

use super::Recoverer;
use super::lookahead::starts_pair;
use super::slips::SlipKind;
use crate::diagnostic::{quoted, toml_string};
use crate::dice::{Dice, RollRange};
use crate::source::strict::scalar;
use crate::source::{Node, Value};

/// How much of a value is looked at to tell whether it is a number, a date or a truth.
const LONGEST_SCALAR: usize = 40;

/// A text this long is not repeated in a help.
const LONG_EXAMPLE: usize = 50;

impl Recoverer<'_> {
    pub(super) fn bare_value(&mut self, depth: usize) -> Node {
        let line = self.line();
        let raw = line[..value_end(line, depth)].trim_end();

        // A comma or semicolon after a sound value is reported with the end of the line.
        let unpunctuated = raw.strip_suffix([',', ';']).unwrap_or(raw);
        if let Some(value) = scalar(unpunctuated) {
            let span = self.ahead(unpunctuated.len());
            self.at = span.end;
            return Node::new(value, span);
        }
        if raw.is_empty() {
            return self.missing_value(depth);
        }

        let span = self.ahead(raw.len());
        self.at = span.end;
        let text = raw.strip_suffix(['"', '”']).unwrap_or(raw);
        match second_key(raw) {
            Some(key) => self.report_second_key(span.clone(), key, depth),
            None => self.report_bare_value(span.clone(), raw, text),
        }
        Node::stand_in(Value::Text(text.into()), span)
    }

    /// `1 price = 2` has a second key and `1 gp = 10` has none, so both readings are offered.
    fn report_second_key(&mut self, span: Range<usize>, key: &str, depth: usize) {
        let raw = &self.text[span.clone()];
        let divider = if depth == 0 { "start a new line" } else { "put a comma" };
        let message = format!("{} is not one value", quoted(raw));
        let help = format!(
            "if {} is another key, {divider} before it; if it is all one text, {}",
            quoted(key),
            quoting_help(raw),
        );
        self.slip(span, message, help);
    }

    /// `text` is `raw` without its closing quote, if it has one.
    fn report_bare_value(&mut self, span: Range<usize>, raw: &str, text: &str) {
        let add_quotes = quoting_help(text);
        if let Some(truth) = meant_truth(raw) {
            let message = format!("{} is not how to say yes or no", quoted(raw));
            self.slip(span, message, format!("write `{truth}`"));
        } else if text.len() < raw.len() {
            self.slip(span, "this text has no opening quote", add_quotes);
        } else if raw.bytes().all(|byte| byte.is_ascii_digit()) && !raw.starts_with('0') {
            self.slip(span, "this number is too large", "write a smaller one");
        } else if raw.parse::<RollRange>().is_ok() {
            self.slip(span, "a roll like this needs quotes", add_quotes);
        } else if raw.parse::<Dice>().is_ok() {
            self.slip(span, "dice need quotes", add_quotes);
        } else if raw.starts_with('.') && raw.parse::<f64>().is_ok() {
            self.slip(span, "a number needs a digit before its point", format!("write `0{raw}`"));
        } else if raw.starts_with(|c: char| c.is_numeric() || c == '.') {
            let message = format!("{} is not a plain number, so it needs quotes", quoted(raw));
            self.slip(span, message, add_quotes);
        } else {
            let diagnostic = self.syntax_error(span, "text needs quotes").help(add_quotes);
            self.report(SlipKind::UnquotedText, diagnostic);
        }
    }

    fn missing_value(&mut self, depth: usize) -> Node {
        // The mark goes on what was written last, which is usually the `=`.
        let span = self.ahead(0);
        let written_end = self.text[..self.at].trim_end().len();
        let last_letter = self.text.floor_char_boundary(written_end.saturating_sub(1));
        let help = "write it on the same line as its key, or delete the line";
        self.slip(last_letter..self.at, "the value is missing", help);

        // It may stand on the next line.
        if depth == 0 && self.rest().trim_start().starts_with(['"', '{']) {
            self.skip_blanks();
            let is_list = self.line().trim_end().ends_with(',');
            let mut node = if is_list { self.list(0) } else { self.value(1) };
            node.flawed = true;
            return node;
        }

        // In brackets, a character that nothing else will read must be passed, or reading stalls.
        if depth > 0 && !self.rest().starts_with([',', '}', ']', '#', '\r', '\n']) {
            self.at = self.text.ceil_char_boundary(self.at + 1);
        }
        Node::stand_in(Value::Text(String::new()), span)
    }
}

/// A value ends at a comment or with its line. In brackets, it also ends at a comma or a closer.
fn value_end(line: &str, depth: usize) -> usize {
    // The text may have square brackets of its own, as in `[dice] rounds`.
    let mut open_brackets = 0;
    for (at, c) in line.char_indices() {
        match c {
            '#' if starts_comment(&line[..at]) => return at,
            ',' | '}' if depth > 0 => return at,
            ']' if depth > 0 && open_brackets == 0 => return at,
            '[' => open_brackets += 1,
            ']' => open_brackets -= 1,
            _ => {}
        }
    }
    line.len()
}

/// What may be another key after a number or a truth, as `price` is in `1 price = 2`.
fn second_key(raw: &str) -> Option<&str> {
    let (first, rest) = raw.split_once([' ', '\t'])?;
    scalar(first.strip_suffix([',', ';']).unwrap_or(first))?;
    let (key, _value) = rest.split_once('=')?;
    if starts_pair(rest.trim_start()) { Some(key.trim()) } else { None }
}

/// Whether a `#` that follows `before` starts a comment, and is not part of a word.
fn starts_comment(before: &str) -> bool {
    before.is_empty()
        || before.ends_with([' ', '\t'])
        || scalar(&before[..before.floor_char_boundary(LONGEST_SCALAR)]).is_some()
}

fn meant_truth(raw: &str) -> Option<bool> {
    match raw.to_lowercase().as_str() {
        "true" | "yes" => Some(true),
        "false" | "no" => Some(false),
        _ => None,
    }
}

fn quoting_help(text: &str) -> String {
    let spelled = toml_string(text);
    if spelled.len() < LONG_EXAMPLE {
        format!("write `{spelled}`")
    } else {
        "put `\"` before and after it".into()
    }
}
