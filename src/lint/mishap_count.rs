//! Too few or too many Mishaps or Attentions.

use super::counts::{add_or_take_out, countable};
use super::{Lint, LintCheck, LintContext};
use crate::diagnostic::{code, counted};
use crate::library::Entry;
use crate::model::{Body, Consequences, LintLevel};

pub const LINT: Lint = Lint {
    code: code! {
        /// ## What it checks
        /// That a school lists as many Mishaps, and a tradition as many Attentions, as
        /// `mishap_count` in `[system]` says.
        ///
        /// ## Why
        /// They are rolled for, and each side of the die needs a result. For another die, write a
        /// `[table]` and give its name in place of the list.
        ///
        /// ## Wrong
        /// ```toml
        /// [school.cartographer]
        /// patches = true
        /// mishaps = ["Hiccups.", "Smoke.", "Frogs.", "A bang.", "Blue hair."]
        /// ```
        ///
        /// ## Right
        /// ```toml
        /// [school.cartographer]
        /// patches = true
        /// mishaps = ["Hiccups.", "Smoke.", "Frogs.", "A bang.", "Blue hair.", "Gout."]
        /// ```
        "mishap-count"
    },
    level: LintLevel::Deny,
    check: LintCheck::Entry(check),
};

fn check(entry: &Entry, cx: &mut LintContext<'_>) {
    let Some(mishaps) = entry.mishaps() else { return };
    match &entry.body {
        Body::School(_) => check_list(entry, "mishaps", mishaps, "Mishap", cx),
        Body::Tradition(_) => check_list(entry, "attentions", mishaps, "Attention", cx),
        _ => {}
    }
}

fn check_list(entry: &Entry, key: &str, list: &Consequences, noun: &str, cx: &mut LintContext<'_>) {
    let Consequences::Listed(passages) = list else { return };
    let Some(spot) = countable(entry, key, "mishap_count") else { return };
    let found = passages.len();
    let needed = usize::from(cx.system().mishap_count);
    if found == needed {
        return;
    }

    let kind = entry.key.kind;
    let message = format!("this {kind} lists {}, and needs {needed}", counted(found, noun));
    let change = add_or_take_out(found, needed, noun);
    let help = format!("{change}, or give the name of a table, which may use any die");
    cx.report(cx.problem(spot.key_place(), message).help(help));
}
