//! A spell that one entry lists twice.

use std::collections::HashMap;

use super::{Lint, LintCheck, LintContext};
use crate::diagnostic::{code, quoted};
use crate::library::Entry;
use crate::model::{Body, Key, LintLevel, Ref};
use crate::source::Spot;

pub const LINT: Lint = Lint {
    code: code! {
        /// ## What it checks
        /// That no spell stands twice in the lists of one school, tradition, faith or DCC wizard,
        /// under whatever name.
        ///
        /// ## Why
        /// The second place was most likely meant for another spell. Different lists may share a
        /// spell.
        ///
        /// ## Wrong
        /// ```toml
        /// [school.cartographer]
        /// patches = true
        /// spells = [
        ///   "you-are-here", "compass-rose", "not-to-scale", "preliminary-survey",
        ///   "disputed-border", "contour-lines", "fold-the-map", "trap-street",
        ///   "see-legend", "impassable-in-winter", "here-be-dragons", "Compass Rose",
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
        "duplicate-spell"
    },
    level: LintLevel::Deny,
    check: LintCheck::Entry(check),
};

fn check(entry: &Entry, cx: &mut LintContext<'_>) {
    let mut first_spots: HashMap<Key, Spot<'_>> = HashMap::new();
    for (list, spells) in spell_lists(&entry.body) {
        for (index, spell) in spells.into_iter().enumerate() {
            let spot = entry.origin.spot().key(list).item(index);
            if spot.is_flawed() {
                continue;
            }
            let Some(first) = first_spots.get(&spell) else {
                first_spots.insert(spell, spot);
                continue;
            };

            let message = format!("{} is listed twice", quoted(cx.library().name_of(&spell)));
            let problem = cx
                .problem(spot.place(), message)
                .related("it is first listed here", first.place())
                .help("put another spell in its place, or take it out");
            cx.report(problem);
        }
    }
}

/// Each list of spells, with the key that it is written under.
fn spell_lists(body: &Body) -> Vec<(&'static str, Vec<Key>)> {
    match body {
        Body::School(school) => vec![
            ("spells", school.spells.iter().map(Ref::key).collect()),
            ("rare", school.rare.iter().map(Ref::key).collect()),
        ],
        Body::Tradition(tradition) => {
            vec![("spells", tradition.spells.iter().map(Ref::key).collect())]
        }
        Body::Faith(faith) => vec![("spells", faith.spells.iter().map(Ref::key).collect())],
        Body::DccWizard(wizard) => vec![("spells", wizard.spells.iter().map(Ref::key).collect())],
        _ => Vec::new(),
    }
}
