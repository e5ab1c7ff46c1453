//! Lists, tables in curly brackets, and the commas between their members.

use super::Recoverer;
use super::lookahead::{
    is_unopened_heading, lacks_both_braces, lacks_opening_brace, starts_pair, starts_statement,
};
use super::slips::SlipKind;
use super::tables::OpenTable;
use crate::diagnostic::Safety;
use crate::model::Kinds;
use crate::source::{Node, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Brackets {
    Square,
    Curly {
        /// Whether the `{` ends its line, so that keys are expected on the lines below.
        spans_lines: bool,
    },
}

impl Brackets {
    fn closer(self) -> &'static str {
        match self {
            Self::Square => "]",
            Self::Curly { .. } => "}",
        }
    }

    /// Whether `line` cannot be a further member, so that the closer must have been left out.
    fn end_before(self, line: &str, gap: &MemberGap, kinds: &Kinds) -> bool {
        match self {
            Self::Square => {
                // In `[fog, mist]`, the last word and the closer are no heading that lacks a `[`.
                let may_be_heading = gap.has_line_break && line.contains('.');
                let is_last_word = is_unopened_heading(line) && !may_be_heading;
                starts_statement(line, kinds) && !lacks_opening_brace(line) && !is_last_word
            }
            Self::Curly { spans_lines } => {
                let may_be_outer_key = !spans_lines && gap.has_line_break && gap.commas == 0;
                line.starts_with(['{', '[']) || (may_be_outer_key && starts_pair(line))
            }
        }
    }
}

/// What stands between two members, or between a member and a bracket.
struct MemberGap {
    commas: usize,
    has_line_break: bool,
    /// The offset after the last comma. With no comma, it is where the gap starts.
    after_commas: usize,
}

/// What follows a gap.
#[derive(PartialEq, Eq)]
enum AfterGap {
    Member,
    Closer,
    MissingCloser,
}

impl Recoverer<'_> {
    pub(super) fn list(&mut self, depth: usize) -> Node {
        let start = self.at;
        let slips_before = self.slips.len();
        self.eat("[");

        let mut items: Vec<Node> = Vec::new();
        let mut next = self.next_member(Brackets::Square, None);
        while next == AfterGap::Member {
            let item = if lacks_opening_brace(self.line()) {
                self.unopened_inline_table(depth + 1)
            } else if lacks_both_braces(self.rest()) {
                self.table_without_braces(depth + 1)
            } else {
                self.value(depth + 1)
            };
            next = self.next_member(Brackets::Square, Some(item.span.end()));
            items.push(item);
        }
        if next == AfterGap::Closer {
            return Node::new(Value::List(items), start..self.at);
        }

        // A `}` is the wrong closer, if nothing around the list could own it.
        if depth == 0 {
            self.eat("}");
        }
        self.report_unclosed(Brackets::Square, start, slips_before);
        Node::stand_in(Value::List(items), start..self.at)
    }

    pub(super) fn unopened_inline_table(&mut self, depth: usize) -> Node {
        self.slip(self.ahead(1), "a curly bracket is missing before this", "add `{`");
        self.inline_table(depth)
    }

    /// Reads the keys on one line as an item of a list.
    fn table_without_braces(&mut self, depth: usize) -> Node {
        let start = self.at;
        let slips_before = self.slips.len();
        let mut table = OpenTable::default();
        let mut end = start;
        while starts_pair(self.line()) && self.pair(&mut table, depth + 1) {
            end = self.at;
            self.skip_spaces();
            self.eat(",");
            self.skip_spaces();
        }
        if end == start {
            return self.value(depth);
        }

        if !self.gave_up {
            self.rewind_to(end);
            self.slips.truncate(slips_before);
            let help =
                "put `{` before them and `}` after; if the list has ended, close it with `]`";
            self.slip(start..end, "keys in a list need curly brackets around them", help);
        }
        table.span = start..end;
        table.flawed = true;
        table.into_node()
    }

    pub(super) fn inline_table(&mut self, depth: usize) -> Node {
        let start = self.at;
        let slips_before = self.slips.len();
        let guesses_before = self.guesses;
        self.eat("{");
        let brackets = Brackets::Curly { spans_lines: self.line().trim().is_empty() };

        let mut table = OpenTable::default();
        let mut previous_end = None;
        let mut next = self.next_member(brackets, previous_end);
        while next == AfterGap::Member {
            if !self.pair(&mut table, depth + 1) {
                self.value_without_key(&mut table, depth + 1);
            }
            previous_end = Some(self.at);
            next = self.next_member(brackets, previous_end);
        }
        if next == AfterGap::MissingCloser {
            // The comma after it belongs to the list that it is in.
            self.rewind_to(previous_end.unwrap_or(self.at));
            self.report_unclosed(brackets, start, slips_before);
        }

        table.span = start..self.at;
        table.flawed |= self.guesses > guesses_before;
        table.into_node()
    }

    /// Reads past the value. Only the first in a table is reported.
    fn value_without_key(&mut self, table: &mut OpenTable, depth: usize) {
        let slips_before = self.slips.len();
        let value = self.value(depth);
        if !table.flawed && !self.gave_up {
            self.slips.truncate(slips_before);
            let help = "curly brackets hold `key = value`; a plain list goes in square brackets";
            self.slip(value.span.range(), "this value has no key", help);
        }
        table.flawed = true;
    }

    /// Steps to the next member, or past the closer. `previous_end` is `None` before the first.
    fn next_member(&mut self, brackets: Brackets, previous_end: Option<usize>) -> AfterGap {
        let gap = self.gap(brackets, previous_end);
        if self.eat(brackets.closer()) {
            return AfterGap::Closer;
        }

        let line = self.line();
        let is_over = self.rest().is_empty() || line.starts_with([']', '}']);
        let is_item = brackets == Brackets::Square && lacks_both_braces(self.rest());
        if is_over || (!is_item && brackets.end_before(line, &gap, self.kinds)) {
            if gap.has_line_break {
                self.rewind_to(gap.after_commas);
            } else if brackets == Brackets::Square && previous_end.is_none() {
                // `[}` is an empty list with the wrong closer.
                if line.starts_with('}') && line.matches('}').count() == 1 {
                    self.eat("}");
                }
            }
            return AfterGap::MissingCloser;
        }

        if let Some(previous_end) = previous_end
            && gap.commas == 0
        {
            self.report_missing_comma(previous_end);
        }
        AfterGap::Member
    }

    /// Reads blanks and commas, and reports the commas that are wrong.
    fn gap(&mut self, brackets: Brackets, previous_end: Option<usize>) -> MemberGap {
        let mut gap = MemberGap { commas: 0, has_line_break: false, after_commas: self.at };
        gap.has_line_break = self.skip_blanks();
        while self.rest().starts_with([',', ';']) {
            if self.rest().starts_with(';') {
                let message = "things are separated by commas, not `;`";
                self.slip_with_fix(self.ahead(1), message, "write `,` instead", ",");
            } else if gap.commas > 0 || previous_end.is_none() {
                self.report_spare_comma(brackets);
            }
            self.at += 1;
            gap.commas += 1;
            gap.after_commas = self.at;
            gap.has_line_break |= self.skip_blanks();
        }
        gap
    }

    fn report_spare_comma(&mut self, brackets: Brackets) {
        let diagnostic = self.syntax_error(self.ahead(1), "this comma follows nothing");
        let after = self.rest().trim_start_matches([',', ' ', '\t', '\r', '\n']);

        // Before a further item it may stand for an empty cell, and deleting it moves the rest.
        let diagnostic = if brackets == Brackets::Square && !after.starts_with(']') {
            diagnostic
                .help("delete it, or write `\"\"` before it for an empty item")
                .fix(Safety::Unsafe, Some(String::new()))
        } else {
            diagnostic.help("delete it").fix(Safety::Safe, Some(String::new()))
        };
        self.report(SlipKind::Other, diagnostic);
    }

    fn report_missing_comma(&mut self, member_end: usize) {
        // If the end of the member was a guess, the comma may not be missing at all.
        if let Some(last) = self.slips.last()
            && last.diagnostic.fix.is_none()
            && last.diagnostic.place.span.end() >= member_end
        {
            return;
        }
        let last_letter = self.text.floor_char_boundary(member_end.saturating_sub(1))..member_end;
        let fix = format!("{},", &self.text[last_letter.clone()]);
        self.slip_with_fix(last_letter, "a comma is missing after this", "add `,`", fix);
    }

    /// `slips_before` is how many slips there were when the bracket at `start` was opened.
    fn report_unclosed(&mut self, brackets: Brackets, start: usize, slips_before: usize) {
        let closer = brackets.closer();
        // A string that lost its quote may have swallowed the closer.
        let slips_inside = self.slips.get(slips_before..).unwrap_or_default();
        if slips_inside.last().is_some_and(|slip| slip.diagnostic.place.text().contains(closer)) {
            return;
        }
        let message = match brackets {
            Brackets::Square => "this list is never closed",
            Brackets::Curly { .. } => "this curly bracket is never closed",
        };
        self.slip(start..start + 1, message, format!("add `{closer}` after its last value"));
    }
}
