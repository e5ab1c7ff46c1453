//! Too few or too many Dooms, or stages of Losing Grip.

use super::counts::{add_or_take_out, countable};
use super::{Lint, LintCheck, LintContext};
use crate::diagnostic::{code, counted, quoted};
use crate::library::Entry;
use crate::model::{Body, Consequences, LintLevel};
use crate::source::Spot;

pub const LINT: Lint = Lint {
    code: code! {
        /// ## What it checks
        /// That a school has as many Dooms as `doom_count` in `[system]` says, and a tradition as
        /// many stages of Losing Grip as `grip_stages` says. A table that stands in for the list
        /// needs that many rows.
        ///
        /// ## Why
        /// They come in order, and the last is the end of the character. With too few, the GM runs
        /// out; with too many, the end never comes.
        ///
        /// ## Wrong
        /// ```toml
        /// [school.cartographer]
        /// patches = true
        /// dooms = ["You are lost for a day.", "You are lost for a year."]
        /// ```
        ///
        /// ## Right
        /// ```toml
        /// [school.cartographer]
        /// patches = true
        /// dooms = ["You are lost for a day.", "You are lost for a year.", "You are lost."]
        /// ```
        "doom-count"
    },
    level: LintLevel::Deny,
    check: LintCheck::Entry(check),
};

fn check(entry: &Entry, cx: &mut LintContext<'_>) {
    let system = cx.system();
    let Some(dooms) = entry.dooms() else { return };
    match &entry.body {
        Body::School(_) => {
            let Some(spot) = countable(entry, "dooms", "doom_count") else { return };
            check_count(entry, spot, dooms, system.doom_count.into(), "Doom", cx);
        }
        Body::Tradition(_) => {
            let Some(spot) = countable(entry, "grip", "grip_stages") else { return };
            check_count(entry, spot, dooms, system.grip_stages.into(), "Grip stage", cx);
        }
        _ => {}
    }
}

fn check_count(
    entry: &Entry,
    spot: Spot<'_>,
    consequences: &Consequences,
    needed: usize,
    noun: &str,
    cx: &mut LintContext<'_>,
) {
    let kind = entry.key.kind;
    match consequences {
        Consequences::Listed(passages) => {
            let found = passages.len();
            if found == needed {
                return;
            }
            let message = format!("this {kind} lists {}, and needs {needed}", counted(found, noun));
            let help = add_or_take_out(found, needed, noun);
            cx.report(cx.problem(spot.key_place(), message).help(help));
        }
        Consequences::Shared(reference) => {
            let Some(table) = cx.library().get(reference) else { return };
            if table.rows.len() == needed || table.entry.origin.spot().key("rows").is_flawed() {
                return;
            }
            let name = quoted(table.entry.name());
            let rows = counted(table.rows.len(), "row");
            let message =
                format!("{name} has {rows}, and a {kind} needs {}", counted(needed, noun));
            let help = format!("name a table with a row for each {noun}, or list them here");
            cx.report(cx.problem(spot.place(), message).help(help));
        }
    }
}
