//! Too few or too many spells in a school.

use std::collections::HashSet;

use super::counts::{add_or_take_out, countable};
use super::{Lint, LintCheck, LintContext};
use crate::diagnostic::{code, counted};
use crate::library::Entry;
use crate::model::{LintLevel, School};

pub const LINT: Lint = Lint {
    code: code! {
        /// ## What it checks
        /// That a school lists as many spells as its last template unlocks: the last number of
        /// `spell_access` in `[system]`.
        ///
        /// ## Why
        /// A wizard who rolls for a new spell must not land on an empty line, and a spell past the
        /// end could never be learned. Spells that can only be found go in `rare`. The list of a
        /// tradition or a faith may be of any length.
        ///
        /// ## Wrong
        /// ```toml
        /// [school.cartographer]
        /// patches = true
        /// spells = [
        ///   "you-are-here", "compass-rose", "not-to-scale", "preliminary-survey",
        ///   "disputed-border", "contour-lines", "fold-the-map", "trap-street",
        ///   "see-legend", "impassable-in-winter", "here-be-dragons",
        /// ]
        /// ```
        ///
        /// ## Right
        /// ```toml
        /// [school.cartographer]
        /// patches = true
        /// spells = [
        ///   "you-are-here", "compass-rose", "not-to-scale", "preliminary-survey",
        ///   "disputed-border", "contour-lines", "fold-the-map", "trap-street",
        ///   "see-legend", "impassable-in-winter", "here-be-dragons", "second-edition",
        /// ]
        /// ```
        "spell-count"
    },
    level: LintLevel::Deny,
    check: LintCheck::Entry(check),
};

fn check(entry: &Entry, cx: &mut LintContext<'_>) {
    let Some(school) = entry.typed::<School>() else { return };
    let Some(list) = countable(entry, "spells", "spell_access") else { return };
    let found = school.spells.len();
    let needed = cx.system().spell_list_length();
    if found == needed {
        return;
    }

    // A list that is too long only by a repeat has that one mistake.
    let different: HashSet<_> = school.spells.iter().map(|spell| &spell.id).collect();
    if different.len() == needed && list.is_sound() {
        return;
    }

    let message = format!("this school lists {}, and needs {needed}", counted(found, "spell"));
    let other_way = if found > needed {
        "move the rest to `rare`"
    } else {
        r#"write `allow = ["spell-count"]` for a short list"#
    };
    let help = format!("{}, or {other_way}", add_or_take_out(found, needed, "spell"));
    cx.report(cx.problem(list.key_place(), message).help(help));
}
