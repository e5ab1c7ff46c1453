//! Symbolic links that are not followed.

use super::{Lint, LintCheck, LintContext};
use crate::diagnostic::code;
use crate::model::LintLevel;
use crate::source::Unread;

pub const LINT: Lint = Lint {
    code: code! {
        /// ## What it checks
        /// That each symbolic link to a content file or a folder is read. It is not if it leads out
        /// of the pack, to something hidden, into another pack, or nowhere, or if the file that it
        /// brings in has errors.
        ///
        /// ## Why
        /// The entries behind it are missing from the pack. glogc does not follow such a link,
        /// since a stranger's pack could use one to read your other files.
        ///
        /// ## Wrong
        /// ```sh
        /// ln -s ../elsewhere/spells.toml spells.toml
        /// ```
        ///
        /// ## Right
        /// ```sh
        /// cp ../elsewhere/spells.toml spells.toml
        /// ```
        "unread-link"
    },
    level: LintLevel::Warn,
    check: LintCheck::Pack(check),
};

fn check(cx: &mut LintContext<'_>) {
    const COPY: &str = "put a copy in its place, or add the link to `exclude` in pack.toml";
    for unread in &cx.library().unread_links {
        let (why, help) = match unread.reason {
            Unread::Outside => ("it leads out of the pack", COPY),
            Unread::Hidden => ("it leads to a hidden file or folder", COPY),
            Unread::InAnotherPack => {
                ("it leads into another pack", "name that pack in `extends`, and delete the link")
            }
            Unread::Nowhere => ("it leads nowhere", "delete it, or make it again"),
            Unread::Unreadable => ("what it leads to cannot be opened", COPY),
            Unread::HasErrors => (
                "it brings errors into the pack",
                "mend the mistakes that are shown with this, and it will be read",
            ),
        };
        let place = unread.link.at(0..0);
        cx.report(cx.problem(place, format!("this link is not read, since {why}")).help(help));
    }
}
