//! Packs that are checked together and have one id.

use super::{Lint, LintCheck, LintContext};
use crate::diagnostic::{Place, code, quoted};
use crate::library::Pack;
use crate::model::LintLevel;

pub const LINT: Lint = Lint {
    code: code! {
        /// ## What it checks
        /// That no two packs which are checked together have the same `id`.
        ///
        /// ## Why
        /// The id is a pack's address on a shelf, and tells its entries and pictures from those of
        /// other packs. It is often left as it was in a pack that was copied.
        ///
        /// ## Wrong
        /// ```toml
        /// # sea/pack.toml
        /// pack = { format = 1, id = "magic", title = "Sea Magic" }
        /// ```
        /// ```toml
        /// # soot/pack.toml
        /// pack = { format = 1, id = "magic", title = "Soot Magic" }
        /// ```
        ///
        /// ## Right
        /// ```toml
        /// # sea/pack.toml
        /// pack = { format = 1, id = "sea-magic", title = "Sea Magic" }
        /// ```
        /// ```toml
        /// # soot/pack.toml
        /// pack = { format = 1, id = "soot-magic", title = "Soot Magic" }
        /// ```
        "duplicate-pack"
    },
    level: LintLevel::Warn,
    check: LintCheck::Namesake(check),
};

fn check(earlier: &Pack, cx: &mut LintContext<'_>) {
    let pack = cx.pack();
    let Some(place) = id_place(pack) else { return };
    let Some(other_place) = id_place(earlier) else { return };
    let id = quoted(&*pack.info.id);
    let message = format!("the pack {} has the id {id} too", quoted(&*earlier.info.title));
    let problem = cx.problem(place, message).related("the other pack's id", other_place);
    cx.report(problem.help("give one of the two an id of its own"));
}

/// `None` if the pack has no sound id of its own.
fn id_place(pack: &Pack) -> Option<Place> {
    let origin = pack.origin.as_ref()?;
    let id = origin.node.get("pack")?.get("id")?;
    if id.flawed { None } else { Some(origin.file.at(id.span)) }
}
