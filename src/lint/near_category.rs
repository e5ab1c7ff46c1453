//! Categories of items that are probably misspelled.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Lint, LintCheck, LintContext};
use crate::diagnostic::{code, quoted};
use crate::library::{Entry, Library};
use crate::model::{Item, LintLevel};
use crate::text::fold;

pub const LINT: Lint = Lint {
    code: code! {
        /// ## What it checks
        /// That an item's `category` is not one slip away from `weapon`, `armor`, `shield`, or a
        /// category that more items have.
        ///
        /// ## Why
        /// Any word may be a category, so a misspelled one is no error. But the item would stand
        /// alone in the price list, and would not count as a weapon or as armor.
        ///
        /// ## Wrong
        /// ```toml
        /// [item.boathook]
        /// name = "Boathook"
        /// category = "wepon"
        /// ```
        ///
        /// ## Right
        /// ```toml
        /// [item.boathook]
        /// name = "Boathook"
        /// category = "weapon"
        /// ```
        "near-category"
    },
    level: LintLevel::Warn,
    check: LintCheck::Entry(check),
};

const IN_THE_RULES: [&str; 4] = ["weapon", "armor", "armour", "shield"];

/// Words of their own, though they are one letter from a common category.
const OTHER_WORDS: [&str; 4] = ["armory", "armoury", "portion", "wander"];

/// Only the commonest are compared, so that thousands of categories cost no more than a few.
const MAX_KNOWN: usize = 100;

pub struct Categories {
    /// How many items have each folded category.
    uses: BTreeMap<String, usize>,
    /// The commonest first.
    known: Vec<String>,
}

impl Categories {
    fn of(library: &Library) -> Self {
        let mut uses = BTreeMap::new();
        for category in library.all().filter_map(Entry::category) {
            *uses.entry(fold(category)).or_default() += 1;
        }
        let mut known: Vec<String> = uses.keys().cloned().collect();
        known.sort_by_key(|category| Reverse(uses[category]));
        known.truncate(MAX_KNOWN);
        Self { uses, known }
    }

    /// The category that a folded one is probably a slip for.
    fn meant(&self, written: &str) -> Option<&str> {
        if IN_THE_RULES.contains(&written) || OTHER_WORDS.contains(&written) {
            return None;
        }
        if let Some(word) =
            IN_THE_RULES.into_iter().find(|word| strsim::osa_distance(written, word) == 1)
        {
            return Some(word);
        }
        let uses = self.uses.get(written)?;
        let mut commoner = self.known.iter().take_while(|known| self.uses[*known] > *uses);
        commoner.find(|known| is_slip(written, known)).map(String::as_str)
    }
}

fn is_slip(written: &str, known: &str) -> bool {
    // The sizes are compared first, since that is quicker. One character has at most four bytes.
    let is_one_edit_away =
        written.len().abs_diff(known.len()) <= 4 && strsim::osa_distance(written, known) == 1;
    if !is_one_edit_away {
        return false;
    }

    // Many words are one edit from another: "stool" and "tool", "ring" and "rung".
    let has_same_initial = written.chars().next() == known.chars().next();
    let is_letter_replaced = strsim::hamming(written, known) == Ok(1);
    let min_length = if is_letter_replaced { 6 } else { 4 };
    has_same_initial
        && known.chars().count() >= min_length
        && !is_one_of_a_series(written)
        && !is_one_of_a_series(known)
}

/// As `tier-b` and `level-2` are, which differ from the others by one character on purpose.
fn is_one_of_a_series(category: &str) -> bool {
    category.contains(char::is_numeric) || category.split('-').any(|word| word.chars().count() < 3)
}

fn check(entry: &Entry, cx: &mut LintContext<'_>) {
    let Some(item) = entry.typed::<Item>() else { return };
    let Some(written) = &item.category else { return };
    let spot = entry.origin.spot().key("category");
    let is_inherited = entry.common.patches && !entry.history.sets("category");
    if spot.is_flawed() || is_inherited {
        return;
    }
    let categories = cx.cache().categories.get_or_init(|| Categories::of(cx.library()));
    if let Some(meant) = categories.meant(&fold(written)) {
        let message =
            format!("the category {} is one slip away from {}", quoted(&**written), quoted(meant));
        let help =
            format!("did you mean {}? if not, add `allow = [\"near-category\"]`", quoted(meant));
        cx.report(cx.problem(spot.place(), message).help(help));
    }
}
