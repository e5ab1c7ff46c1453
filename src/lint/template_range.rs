//! Features of a template that the game does not have.

use super::counts::countable;
use super::{Lint, LintCheck, LintContext};
use crate::diagnostic::code;
use crate::library::Entry;
use crate::model::{Class, LintLevel, Template};

pub const LINT: Lint = Lint {
    code: code! {
        /// ## What it checks
        /// That each feature of a class belongs to a template that some level brings. There are as
        /// many as `template_levels` in `[system]` has numbers.
        ///
        /// ## Why
        /// A feature past the last template is printed, but no character ever gains it. If that is
        /// meant, say so with `allow = ["template-range"]`.
        ///
        /// ## Wrong
        /// ```toml
        /// [class.porter]
        /// name = "Porter"
        /// features = [
        ///   { template = "A", name = "Broad Back", text = "You carry more." },
        ///   { template = "B", name = "Mind Your Feet", text = "Crowds part." },
        ///   { template = "C", name = "Fragile", text = "You drop nothing." },
        ///   { template = "D", name = "Anything", text = "You can lift it." },
        ///   { template = "E", name = "Anywhere", text = "You can deliver it." },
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
        ///   { template = "D", name = "Anywhere", text = "You can deliver it." },
        /// ]
        /// ```
        "template-range"
    },
    level: LintLevel::Warn,
    check: LintCheck::Entry(check),
};

fn check(entry: &Entry, cx: &mut LintContext<'_>) {
    let Some(class) = entry.typed::<Class>() else { return };
    let Some(list) = countable(entry, "features", "template_levels") else { return };
    let system = cx.system();
    let last = Template::nth(system.template_levels.len());

    for (index, feature) in class.features.iter().enumerate() {
        let spot = list.item(index).key("template");
        if !system.is_past_the_last(feature.template) || spot.is_flawed() {
            continue;
        }
        let message = format!("no level brings template {}: the last is {last}", feature.template);
        let help = "move the feature to an earlier template, or add a level to `template_levels` \
                    in `[system]`";
        cx.report(cx.problem(spot.place(), message).help(help));
    }
}
