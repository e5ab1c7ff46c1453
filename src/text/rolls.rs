//! Finds the dice in a text, outside code, links and addresses.

use std::ops::Range;

use super::code::CodeSpans;
use super::has_any;
use super::scan::{MarkKind, scan};
use super::unknowns::Unknowns;
use crate::dice::{Dice, Expr, FOOT_MARKS, Notation, read_in_prose};

/// A longer stretch in brackets is no link's label.
const MAX_LABEL: usize = 400;

#[derive(Clone)]
pub struct DiceInText {
    pub expr: Expr,
    /// Where `expr` is written.
    pub range: Range<usize>,
    pub unknowns: Unknowns,
}

impl DiceInText {
    /// Whether it comes to a sum that the reader has to finish, as `1d6+STR` does.
    pub fn is_open(&self) -> bool {
        self.expr.has_variables() || !self.unknowns.is_empty()
    }

    pub fn can_be_rolled(&self) -> bool {
        if self.is_open() {
            self.expr.has_known_dice()
        } else {
            Dice::new(self.expr.clone()).is_ok()
        }
    }
}

/// Each expression that rolls dice. One with a variable in it is a whole formula.
pub fn dice_in(text: &str, notation: Notation) -> Vec<DiceInText> {
    // The sides of a die are a number, `%` or a variable.
    if text.is_ascii() && !has_any(text, b"0123456789%[") {
        return Vec::new();
    }
    let mut marks = scan(text, notation).into_iter().peekable();
    let mut code_spans = CodeSpans::default();
    let mut dice = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        if let Some(mark) = marks.next_if(|mark| mark.range.start <= at) {
            let mut end = mark.range.end;
            if let MarkKind::Formula(formula) = mark.kind
                && mark.range.start == at
                && formula.expr.is_random()
            {
                let unknowns = Unknowns::around(text, mark.range.clone());
                end = unknowns.end;
                dice.push(DiceInText { expr: formula.expr, range: mark.range, unknowns });
            }
            at = at.max(end);
        } else if rest.starts_with("\\`") {
            at += 2;
        } else if first == '`' {
            at = code_spans.end_of(text, at);
        } else if let Some(length) = label_length(rest).or_else(|| address_length(rest)) {
            at += length;
        } else if let Some(found) = read_in_prose(text, at, notation) {
            let mut end = found.end;
            if found.expr.is_random() {
                // A foot mark stays after the value, since it may be a closing quote.
                let length = text[at..end].trim_end_matches(FOOT_MARKS).len();
                let unknowns = Unknowns::around(text, at..at + length);
                end = end.max(unknowns.end);
                dice.push(DiceInText { expr: found.expr, range: at..at + length, unknowns });
            }
            at = end;
        } else {
            at += first.len_utf8();
        }
    }
    dice
}

/// The `[label` of a Markdown link or picture.
fn label_length(rest: &str) -> Option<usize> {
    let label = rest.strip_prefix('[')?;
    let length = label.bytes().take(MAX_LABEL).position(|byte| matches!(byte, b'[' | b']'))?;
    if label[length..].starts_with("](") { Some(length + 1) } else { None }
}

fn address_length(rest: &str) -> Option<usize> {
    if !["](", "://", "www."].iter().any(|start| rest.starts_with(start)) {
        return None;
    }
    // A picture's name may have spaces in it.
    if rest.starts_with("](")
        && let Some(length) = rest.bytes().take(MAX_LABEL).position(|byte| byte == b')')
    {
        return Some(length);
    }
    Some(rest.find(|c: char| c == ')' || c.is_whitespace()).unwrap_or(rest.len()))
}
