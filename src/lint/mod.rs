//! Checks that a pack may loosen or tighten. Each is one file, with its page and its messages.

mod context;
mod counts;
mod coverage;
mod linter;
mod memory;
mod nesting;
mod overrules;
mod roll_graph;
mod tables;

use std::collections::BTreeSet;

use self::context::LintContext;
use crate::diagnostic::{Code, Severity};
use crate::library::{Entry, Pack, Targets};
use crate::model::LintLevel;
use crate::source::Origin;

pub use linter::{Linter, run_among, run_in_print};
pub use memory::LintMemory;
pub use open_secret::LINT as OPEN_SECRET;
pub use overrules::Overrules;

macro_rules! lints {
    ($($lint:ident,)*) => {
        pub const ALL: &[Lint] = &[$($lint::LINT,)*];
    };
}

mod broken_link;
mod cell_count;
mod doom_count;
mod duplicate_pack;
mod duplicate_spell;
mod empty_text;
mod flat_spell;
mod front_matter;
mod illegal_character;
mod mishap_count;
mod missing_credit;
mod missing_glyph;
mod near_category;
mod nesting_cycle;
mod open_secret;
mod patch_conflict;
mod reserved_id;
mod shadowed_entry;
mod shared_key;
mod sign_count;
mod skill_count;
mod spell_count;
mod table_cycle;
mod table_gap;
mod table_overlap;
mod table_range;
mod template_missing;
mod template_range;
mod unknown_language;
mod unknown_mark;
mod unknown_variable;
mod unread_link;
mod unrollable_table;
mod unshown_picture;
mod unused_spell;

lints! {
    table_gap,
    table_overlap,
    table_range,
    table_cycle,
    unrollable_table,
    cell_count,
    spell_count,
    duplicate_spell,
    mishap_count,
    doom_count,
    sign_count,
    template_missing,
    template_range,
    nesting_cycle,
    shared_key,
    broken_link,
    illegal_character,
    unknown_variable,
    unknown_mark,
    open_secret,
    unshown_picture,
    shadowed_entry,
    patch_conflict,
    duplicate_pack,
    unread_link,
    empty_text,
    front_matter,
    near_category,
    reserved_id,
    unknown_language,
    skill_count,
    missing_glyph,
    missing_credit,
    unused_spell,
    flat_spell,
}

pub struct Lint {
    pub code: Code,
    /// Unless the pack or the entry says otherwise.
    pub level: LintLevel,
    check: LintCheck,
}

/// What a lint looks at.
enum LintCheck {
    Entry(fn(&Entry, &mut LintContext<'_>)),
    /// The pack as a whole.
    Pack(fn(&mut LintContext<'_>)),
    /// The texts of each entry, and those of the manifest.
    Text(fn(&Targets, &mut LintContext<'_>)),
    /// The pack, given an earlier one in the same check that has its id.
    Namesake(fn(&Pack, &mut LintContext<'_>)),
    /// What has been printed, given the characters that no font had.
    Print(fn(&Origin, &BTreeSet<char>, &mut LintContext<'_>)),
}

impl Lint {
    /// How serious it is in this pack and entry, unless it is switched off.
    fn severity(
        &self,
        pack: &Pack,
        entry: Option<&Entry>,
        overrules: &Overrules,
    ) -> Option<Severity> {
        if let Some(severity) = overrules.of(self) {
            return Some(severity);
        }
        let is_this = |name: &str| name.eq_ignore_ascii_case(self.code.name);
        if entry.is_some_and(|entry| entry.common.allow.iter().any(|name| is_this(name))) {
            return None;
        }
        let setting = pack.lints.iter().find(|(name, _)| is_this(name));
        match setting.map_or(self.level, |(_, &level)| level) {
            LintLevel::Allow => None,
            LintLevel::Warn => Some(Severity::Warning),
            LintLevel::Deny => Some(Severity::Error),
        }
    }
}
