//! What an editor or a preview keeps from one check to the next.

use crate::compile::PackMemory;
use crate::lint::LintMemory;

#[derive(Default)]
pub struct Memory {
    pub(super) packs: PackMemory,
    pub(super) lints: LintMemory,
    /// Whether only the unsaved content files can have changed since the last check.
    pub trusts_the_disk: bool,
}
