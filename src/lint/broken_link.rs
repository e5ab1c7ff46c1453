//! Links that lead to no entry.

use super::{Lint, LintCheck, LintContext};
use crate::diagnostic::{Place, Safety, Severity, code, quoted};
use crate::library::{LooseKind, Targets};
use crate::model::LintLevel;

pub const LINT: Lint = Lint {
    code: code! {
        /// ## What it checks
        /// That each `[[link]]` in text leads to an entry, and each `[[roll:…]]` to a table that
        /// can be rolled on. A `[roll:…]` that names a table in single brackets is only a warning.
        /// To keep one as prose, write it with a backslash: `'\[roll:weather]'`.
        ///
        /// ## Why
        /// A reader would follow it to nothing. Where this lint is allowed, a broken link is
        /// printed as plain text.
        ///
        /// ## Wrong
        /// ```toml
        /// [rule.whittling]
        /// name = "Whittling"
        /// text = "You need a [[Dager]]."
        /// ```
        ///
        /// ## Right
        /// ```toml
        /// [rule.whittling]
        /// name = "Whittling"
        /// text = "You need a [[Dagger]]."
        /// ```
        "broken-link"
    },
    level: LintLevel::Deny,
    check: LintCheck::Text(check),
};

fn check(targets: &Targets, cx: &mut LintContext<'_>) {
    for end in &targets.loose_ends {
        if let LooseKind::Roll(written) = &end.kind {
            check_roll(targets, written, &end.place, cx);
        }
        if let LooseKind::HalfRoll(words) = &end.kind {
            report_half_roll(words, &end.place, cx);
        }
        let LooseKind::Link(slip, meant) = &end.kind else { continue };
        // A quote or backslash would have to be escaped to suit the TOML string that it goes into.
        let replacement = meant.clone().filter(|meant| !meant.contains(['"', '\'', '\\']));
        cx.report(slip.clone().at(end.place.clone()).fix(Safety::Unsafe, replacement));
    }
}

fn report_half_roll(words: &str, place: &Place, cx: &mut LintContext<'_>) {
    let link = format!("[[{words}]]");
    let message = "this is printed as it stands, and its table is not rolled";
    let help = format!("a roll takes double brackets: {}", quoted(&link));
    // The words go back into the file as they are, so they must have had no escapes there.
    let is_verbatim = place.text().trim_matches(['[', ']']) == words;
    let replacement = if is_verbatim { Some(link) } else { None };

    let mut problem = cx.problem(place.clone(), message).help(help);
    problem.severity = Severity::Warning;
    cx.report(problem.fix(Safety::Unsafe, replacement));
}

fn check_roll(targets: &Targets, written: &str, place: &Place, cx: &mut LintContext<'_>) {
    if cx.library().rolled_by(targets, written).is_some_and(|table| table.dice().is_none()) {
        let message = "this table is looked up and never rolled";
        let help = "link to it without `roll:`, or take its `die = \"none\"` off";
        cx.report(cx.problem(place.clone(), message).help(help));
    }
}
