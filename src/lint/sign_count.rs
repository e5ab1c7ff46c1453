//! Too few or too many signs in a form of a tradition.

use super::counts::{add_or_take_out, countable};
use super::{Lint, LintCheck, LintContext};
use crate::diagnostic::{code, counted};
use crate::library::Entry;
use crate::model::{Form, LintLevel, Tradition};

pub const LINT: Lint = Lint {
    code: code! {
        /// ## What it checks
        /// That each form of a tradition has as many signs as `sign_count` in `[system]` says.
        ///
        /// ## Why
        /// Signs are a witch's cantrips, and she trades one form's for another's when she changes.
        /// No form should come off worse.
        ///
        /// ## Wrong
        /// ```toml
        /// [tradition.ash-wife]
        /// name = "Ash Wife"
        /// spells = ["you-are-here", "trap-street"]
        /// maiden = { perk = "Fire likes you.", signs = ["Light a wick.", "Warm a bed."] }
        /// mother = { perk = "Bread rises.", drawback = "Soot.", signs = ["Bank a fire.", "Dry a coat."] }
        /// crone = { drawback = "You crumble.", signs = ["Read cinders."] }
        /// attentions = "common-mishaps"
        /// grip = ["Gray hair.", "Gray skin.", "Smoke for breath.", "Ash."]
        /// ```
        ///
        /// ## Right
        /// ```toml
        /// [tradition.ash-wife]
        /// name = "Ash Wife"
        /// spells = ["you-are-here", "trap-street"]
        /// maiden = { perk = "Fire likes you.", signs = ["Light a wick.", "Warm a bed."] }
        /// mother = { perk = "Bread rises.", drawback = "Soot.", signs = ["Bank a fire.", "Dry a coat."] }
        /// crone = { drawback = "You crumble.", signs = ["Read cinders.", "Snuff a flame."] }
        /// attentions = "common-mishaps"
        /// grip = ["Gray hair.", "Gray skin.", "Smoke for breath.", "Ash."]
        /// ```
        "sign-count"
    },
    level: LintLevel::Deny,
    check: LintCheck::Entry(check),
};

fn check(entry: &Entry, cx: &mut LintContext<'_>) {
    let Some(tradition) = entry.typed::<Tradition>() else { return };
    for &form in Form::ALL {
        if let Some(signs) = tradition.signs(form) {
            check_form(entry, form.word(), form.title(), signs.len(), cx);
        }
    }
}

fn check_form(entry: &Entry, key: &str, name: &str, found: usize, cx: &mut LintContext<'_>) {
    let Some(form) = countable(entry, key, "sign_count") else { return };
    let signs = form.key("signs");
    let needed = usize::from(cx.system().sign_count);
    if found == needed || signs.is_flawed() {
        return;
    }

    let message = format!("the {name} has {}, and needs {needed}", counted(found, "sign"));
    let help = add_or_take_out(found, needed, "sign");
    cx.report(cx.problem(signs.key_place(), message).help(help));
}
