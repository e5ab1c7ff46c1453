//! Characters that the rules forbid.

use super::{Lint, LintCheck, LintContext};
use crate::diagnostic::{Diagnostic, Severity, code};
use crate::engine::hero::Hero;
use crate::engine::legality::{Breach, BreachPart, breaches};
use crate::library::{Entry, Library};
use crate::model::{Character, LintLevel};
use crate::source::Spot;

pub const LINT: Lint = Lint {
    code: code! {
        /// ## What it checks
        /// That a character has nothing that the rules forbid at any time: a level or stat out of
        /// bounds, the wrong number of templates, a class that is closed to its race or school,
        /// more spells than slots or pages, or a witch's form that she cannot have reached. A
        /// caster with no school, tradition or faith gets only a warning, as do an `earned` feature
        /// that no class has, and more Conviction or lost Grip than there can be.
        ///
        /// ## Why
        /// The sheet and `glogc play` work from these values. What play could have brought, such as
        /// any spell, item or sum of money, is never questioned.
        ///
        /// ## Wrong
        /// ```toml
        /// [character.tam]
        /// name = "Tam"
        /// race = "human"
        /// level = 2
        /// stats = { str = 9, dex = 14, con = 10, int = 8, wis = 12, cha = 11 }
        /// templates = ["thief", "fighter"]
        /// ```
        ///
        /// ## Right
        /// ```toml
        /// [character.tam]
        /// name = "Tam"
        /// race = "human"
        /// level = 3
        /// stats = { str = 9, dex = 14, con = 10, int = 8, wis = 12, cha = 11 }
        /// templates = ["thief", "fighter"]
        /// ```
        "illegal-character"
    },
    level: LintLevel::Deny,
    check: LintCheck::Entry(check),
};

fn check(entry: &Entry, cx: &mut LintContext<'_>) {
    let Some(character) = entry.typed::<Character>() else { return };
    if let Some(manifest) = &entry.pack.origin
        && !manifest.spot().key("system").is_sound()
    {
        return;
    }

    let spot = entry.origin.spot();
    let has_broken_reference = has_broken_class_or_item(entry, cx.library());
    for breach in breaches(Hero { library: cx.library(), character: character.body }) {
        // What rests on another mistake may go away when that is mended.
        let at_fault = spot_at_fault(spot, &breach);
        let is_read_as_meant = at_fault.is_sound()
            && !spot.key(breach.key).is_flawed()
            && breach.rests_on.iter().all(|key| spot.key(key).is_sound());
        if !is_read_as_meant || (has_broken_reference && !breach.rests_on.is_empty()) {
            continue;
        }

        let help = breach.rule.cited_after(&breach.help, cx.library());
        let severity = if breach.is_doubt { Severity::Warning } else { Severity::Error };
        let problem = cx.problem(at_fault.place(), breach.message).help(help);
        cx.report(Diagnostic { severity, ..problem });
    }
}

/// A class or item with a mistake in it may lack just the key that would make the character legal.
fn has_broken_class_or_item(character: &Entry, library: &Library) -> bool {
    let mentions = character.targets.mentions.iter();
    mentions
        .filter(|mention| ["templates", "equipment"].contains(&&*mention.under))
        .map(|mention| library.entry(&mention.target))
        .any(|target| target.is_none_or(|target| !target.origin.spot().is_sound()))
}

fn spot_at_fault<'a>(character: Spot<'a>, breach: &Breach) -> Spot<'a> {
    let value = character.key(breach.key);
    match &breach.part {
        BreachPart::Whole => value,
        BreachPart::Item(index) => value.item(*index),
        BreachPart::Key(key) => value.key(key),
    }
}
