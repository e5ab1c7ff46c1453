//! Extended packs that disagree about an entry.

use super::{Lint, LintCheck, LintContext};
use crate::diagnostic::{code, listed, quoted};
use crate::library::{ChangeKind, Side};
use crate::model::LintLevel;

pub const LINT: Lint = Lint {
    code: code! {
        /// ## What it checks
        /// That packs which you extend side by side agree about an entry. They do not if both set
        /// one key to different values, if one replaces what the other has patched, or if one
        /// removes what the other changes.
        ///
        /// ## Why
        /// The later pack wins, and the other's change is lost. Patch the key in your own pack to
        /// say which you want.
        ///
        /// ## Wrong
        /// ```toml
        /// # pack.toml
        /// pack = { format = 1, id = "table", title = "Our Table", extends = ["sea", "soot"] }
        /// ```
        /// ```toml
        /// # sea/pack.toml
        /// pack = { format = 1, id = "sea", title = "Sea" }
        /// ```
        /// ```toml
        /// # sea/items.toml
        /// item.dagger = { patches = true, price = "2 gp" }
        /// ```
        /// ```toml
        /// # soot/pack.toml
        /// pack = { format = 1, id = "soot", title = "Soot" }
        /// ```
        /// ```toml
        /// # soot/items.toml
        /// item.dagger = { patches = true, price = "9 gp" }
        /// ```
        ///
        /// ## Right
        /// Add this to your own pack:
        /// ```toml
        /// item.dagger = { patches = true, price = "2 gp" }
        /// ```
        "patch-conflict"
    },
    level: LintLevel::Warn,
    check: LintCheck::Pack(check),
};

fn check(cx: &mut LintContext<'_>) {
    for conflict in &cx.library().conflicts {
        let entry = format!("the {} `{}`", conflict.key.kind.noun(), conflict.key.id);
        let earlier = quoted(&*conflict.earlier.pack.info.id);
        let later = quoted(&*conflict.later.pack.info.id);
        let keys = listed(conflict.settings.iter().map(quoted), "and");
        let message = match (conflict.earlier.action, conflict.later.action) {
            (ChangeKind::Remove, _) => {
                format!("{earlier} removes {entry}, but {later} changes it, so it stays")
            }
            (_, ChangeKind::Remove) => format!("{earlier} changes {entry}, but {later} removes it"),
            (_, ChangeKind::Replace) => {
                format!("{earlier} sets {keys} of {entry}, but {later} overrides the whole entry")
            }
            (_, ChangeKind::Patch) => {
                format!("{earlier} and {later} set {keys} of {entry} differently, and {later} wins")
            }
        };
        let help = match (conflict.earlier.action, conflict.later.action) {
            (ChangeKind::Remove, _) => {
                "name it in your own `remove` to drop it, or patch it to keep it".into()
            }
            (_, ChangeKind::Remove) => {
                format!("to keep it, put {earlier} after {later} in `extends`")
            }
            _ => format!("patch the entry in this pack with the {keys} that you want"),
        };
        let problem = cx
            .problem(conflict.place.clone(), message)
            .related(what_it_does(&conflict.earlier), conflict.earlier.place.clone())
            .related(what_it_does(&conflict.later), conflict.later.place.clone());
        cx.report(problem.help(help));
    }
}

fn what_it_does(side: &Side) -> String {
    let verb = if side.action == ChangeKind::Remove { "removes" } else { "changes" };
    format!("{} {verb} it here", quoted(&*side.pack.info.id))
}
