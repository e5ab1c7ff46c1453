//! Spells that no list has.

use std::collections::HashSet;

use super::{Lint, LintCheck, LintContext};
use crate::diagnostic::{code, quoted};
use crate::library::{Entry, Library};
use crate::model::{Kind, LintLevel};

pub const LINT: Lint = Lint {
    code: code! {
        /// ## What it checks
        /// That each spell is listed by a school, tradition, faith, table or character. A link in
        /// text does not count.
        ///
        /// ## Why
        /// No player can learn or find a spell that is in no list. It may have been left out, or
        /// left over.
        ///
        /// ## Wrong
        /// ```toml
        /// [spell.soot-cloud]
        /// name = "Soot Cloud"
        /// text = "Soot blinds [dice] creatures."
        /// ```
        ///
        /// ## Right
        /// ```toml
        /// [spell.soot-cloud]
        /// name = "Soot Cloud"
        /// text = "Soot blinds [dice] creatures."
        ///
        /// [table.scrolls]
        /// name = "Scrolls"
        /// rows = [{ entry = "spell:soot-cloud" }, "Blank."]
        /// ```
        "unused-spell"
    },
    level: LintLevel::Allow,
    check: LintCheck::Entry(check),
};

fn check(entry: &Entry, cx: &mut LintContext<'_>) {
    if entry.key.kind != Kind::Spell || !cx.is_complete {
        return;
    }
    let listed = cx.cache().listed_spells.get_or_init(|| listed_spells(cx.library()));
    if listed.contains(entry.key.id.as_str()) {
        return;
    }
    // A misspelled name in some list may well be this spell's.
    if *cx.cache().has_broken_list.get_or_init(|| cx.library().homebrew().any(has_broken_list)) {
        return;
    }

    let place = entry.origin.file.at(entry.origin.id_span);
    let message = format!("{} is in no list", quoted(entry.name()));
    let help = format!("add `\"{}\"` to some `spells`, or to a school's `rare`", entry.key.id);
    cx.report(cx.problem(place, message).help(help));
}

/// The ids of the spells that some entry refers to, other than by a link in its text.
fn listed_spells(library: &Library) -> HashSet<String> {
    // A built-in entry lists only built-in spells, and is compiled only if one has been changed.
    let changes_built_in = library
        .homebrew()
        .any(|entry| entry.key.kind == Kind::Spell && entry.history.first_pack.is_built_in());
    let lists = library.all().filter(|entry| changes_built_in || !entry.pack.is_built_in());
    let mentions = lists.flat_map(|entry| &entry.targets.mentions);
    mentions
        .filter(|mention| !mention.is_link && mention.target.kind == Kind::Spell)
        .map(|mention| mention.target.id.to_string())
        .collect()
}

fn has_broken_list(entry: &Entry) -> bool {
    let spot = entry.origin.spot();
    !spot.key("spells").is_sound() || !spot.key("rare").is_sound()
}
