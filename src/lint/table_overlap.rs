use super::{Check, Context, Lint, coverage::Coverage};
use crate::{diagnostic::code, library::Entry, model::LintLevel};

pub const LINT: Lint = Lint {
    code: code! {
        /// ## What it checks
        /// That no roll lands on two rows.
        ///
        /// ## Why
        /// The GM would have to choose, and the odds of each row would be wrong.
        ///
        /// ## Wrong
        /// ```toml
        /// [table.weather]
        /// name = "Weather"
        /// die = "d6"
        /// rows = [
        ///   { roll = "1-3", text = "Rain." },
        ///   { roll = "3-6", text = "Fog." },
        /// ]
        /// ```
        ///
        /// ## Right
        /// ```toml
        /// [table.weather]
        /// name = "Weather"
        /// die = "d6"
        /// rows = [
        ///   { roll = "1-3", text = "Rain." },
        ///   { roll = "4-6", text = "Fog." },
        /// ]
        /// ```
        "table-overlap"
    },
    level: LintLevel::Deny,
    check: Check::Entry(check),
};

fn check(entry: &Entry, cx: &mut Context<'_>) {
    let Some(coverage) = Coverage::of(entry) else { return };
    let mut overlaps = coverage.overlaps();
    let mut help = "change one of the two, so that each roll has one row".to_string();
    if let Some((misplaced, gap)) = coverage.misplaced_row() {
        help = format!("no row covers {gap}: did you mean `\"{gap}\"`?");
        overlaps.truncate(usize::from(coverage.impossible().next().is_none()));
        for (row, other, _) in &mut overlaps {
            if *other == misplaced {
                std::mem::swap(row, other);
            }
        }
    }
    for (row, other, shared) in overlaps {
        let problem = cx.problem(coverage.roll(row).place(), format!("two rows cover {shared}"));
        cx.report(problem.related("this is the other", coverage.roll(other).place()).help(&help));
    }
}
