//! Too few or too many skills in a class.

use super::counts::{add_or_take_out, countable};
use super::{Lint, LintCheck, LintContext};
use crate::diagnostic::{code, counted};
use crate::library::Entry;
use crate::model::{Class, LintLevel, Part};

pub const LINT: Lint = Lint {
    code: code! {
        /// ## What it checks
        /// That a class with skills lists as many as `skills_per_class` in `[system]` says.
        ///
        /// ## Why
        /// A die picks a new character's skill from the list. A class may also have no skills at
        /// all.
        ///
        /// ## Wrong
        /// ```toml
        /// [class.thief]
        /// patches = true
        /// skills = ["Locks", "Lies"]
        /// ```
        ///
        /// ## Right
        /// ```toml
        /// [class.thief]
        /// patches = true
        /// skills = ["Locks", "Lies", "Ladders"]
        /// ```
        "skill-count"
    },
    level: LintLevel::Warn,
    check: LintCheck::Entry(check),
};

fn check(entry: &Entry, cx: &mut LintContext<'_>) {
    let Some(class) = entry.typed::<Class>() else { return };
    let Some(list) = countable(entry, "skills", "skills_per_class") else { return };
    // A mistake in `without` leaves it open whether the game has skills.
    if !cx.system().has(Part::Skills) || countable(entry, "skills", "without").is_none() {
        return;
    }
    let found = class.skills.len();
    let needed = usize::from(cx.system().skills_per_class);
    if found == 0 || found == needed {
        return;
    }

    let skills = counted(found, "skill");
    let message = format!("this class lists {skills}, and a d{needed} picks among {needed}");
    let help = add_or_take_out(found, needed, "skill");
    cx.report(cx.problem(list.key_place(), message).help(help));
}
