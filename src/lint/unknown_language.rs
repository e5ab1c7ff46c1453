//! A `language` that is not the code of one.

use super::{Lint, LintCheck, LintContext};
use crate::diagnostic::{code, quoted};
use crate::language::Language;
use crate::model::LintLevel;

pub const LINT: Lint = Lint {
    code: code! {
        /// ## What it checks
        /// That `language` is a code such as `de` or `pt-BR`.
        ///
        /// ## Why
        /// With anything else, the pack is printed, sorted and hyphenated as English.
        ///
        /// ## Wrong
        /// ```toml
        /// # pack.toml
        /// [pack]
        /// format = 1
        /// id = "moor"
        /// title = "Das Moor"
        /// language = "Deutsch"
        /// ```
        ///
        /// ## Right
        /// ```toml
        /// # pack.toml
        /// [pack]
        /// format = 1
        /// id = "moor"
        /// title = "Das Moor"
        /// language = "de"
        /// ```
        "unknown-language"
    },
    level: LintLevel::Warn,
    check: LintCheck::Pack(check),
};

fn check(cx: &mut LintContext<'_>) {
    let pack = cx.pack();
    let Some(origin) = &pack.origin else { return };
    let Some(written) = &pack.info.language else { return };
    let spot = origin.spot().key("pack").key("language");
    if spot.is_sound() && Language::parse(written).is_none() {
        let message = format!("{} is not the code of a language", quoted(written));
        let help = "write `en` for English, `de` for German, `fr` for French, `es` for Spanish, \
                    `pt` for Portuguese, `pl` for Polish, or the two letters of another language";
        cx.report(cx.problem(spot.place(), message).help(help));
    }
}
