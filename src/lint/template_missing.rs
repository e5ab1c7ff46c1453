//! Classes with no feature for some template.

use super::counts::countable;
use super::{Lint, LintCheck, LintContext};
use crate::diagnostic::{code, listed};
use crate::library::Entry;
use crate::model::{Class, LintLevel, Template};

pub const LINT: Lint = Lint {
    code: code! {
        /// ## What it checks
        /// That a class has a feature for each template from A to D, or for as many as
        /// `template_levels` in `[system]` grants.
        ///
        /// ## Why
        /// A player who takes the template would get nothing for it. A class that is meant to stop
        /// early says so with `allow = ["template-missing"]`.
        ///
        /// ## Wrong
        /// ```toml
        /// [class.porter]
        /// name = "Porter"
        /// features = [
        ///   { template = "A", name = "Broad Back", text = "You carry more." },
        ///   { template = "B", name = "Mind Your Feet", text = "Crowds part." },
        ///   { template = "D", name = "Anything", text = "You can lift it." },
        /// ]
        /// ```
        ///
        /// ## Right
        /// ```toml
        /// [class.porter]
        /// name = "Porter"
        /// features = [
        ///   { template = "A", name = "Broad Back", text = "You carry more." },
        ///   { template = "B", name = "Mind Your Feet", text = "Crowds part." },
        ///   { template = "C", name = "Fragile", text = "You drop nothing." },
        ///   { template = "D", name = "Anything", text = "You can lift it." },
        /// ]
        /// ```
        "template-missing"
    },
    level: LintLevel::Deny,
    check: LintCheck::Entry(check),
};

fn check(entry: &Entry, cx: &mut LintContext<'_>) {
    let Some(class) = entry.typed::<Class>() else { return };
    let Some(list) = countable(entry, "features", "template_levels") else { return };

    // A feature that could not be read may be the missing one.
    let mut features = (0..class.features.len()).map(|index| list.item(index));
    if features.any(|feature| feature.is_flawed() || feature.key("template").is_flawed()) {
        return;
    }

    // So may one past the last template, of which `template-range` tells.
    let system = cx.system();
    if class.features.iter().any(|feature| system.is_past_the_last(feature.template)) {
        return;
    }

    let mut missing: Vec<Template> = system.templates().collect();
    missing.retain(|&letter| class.features.iter().all(|feature| feature.template != letter));
    let Some(first) = missing.first() else { return };

    let templates = listed(missing.iter().map(|letter| format!("template {letter}")), "or");
    let message = format!("this class has no feature for {templates}");
    let help = format!(
        "add one with `template = \"{first}\"`, or write `allow = [\"template-missing\"]` if the \
         class stops early"
    );
    cx.report(cx.problem(list.key_place(), message).help(help));
}
