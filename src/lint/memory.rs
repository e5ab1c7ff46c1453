//! Linting only the entries that have changed, and those whose lints look at others.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::linter::LintFindings;
use super::{Linter, Overrules};
use crate::diagnostic::Diagnostic;
use crate::library::Entry;
use crate::source::Root;

/// More packs than this are not kept, since a session can meet any number of them.
const MAX_PACKS: usize = 1_000;

#[derive(Default)]
pub struct LintMemory {
    packs: Mutex<HashMap<Root, LastRun>>,
}

#[derive(Default)]
struct LastRun {
    overrules: Overrules,
    /// In the order of the pack's own. They are all made anew when its manifest or a base changes.
    entries: Vec<(Arc<Entry>, LintFindings)>,
}

impl LintMemory {
    /// The same as [`Linter::run`].
    pub fn run(&self, linter: &Linter<'_>, own: &[Arc<Entry>]) -> Vec<Diagnostic> {
        let mut packs = self.packs.lock().unwrap_or_else(PoisonError::into_inner);
        if packs.len() >= MAX_PACKS {
            packs.clear();
        }
        let last = packs.entry(linter.pack.library.pack.root.clone()).or_default();
        if last.overrules != *linter.pack.overrules {
            *last = LastRun { overrules: linter.pack.overrules.clone(), entries: Vec::new() };
        }
        last.entries.truncate(own.len());

        let lint = |entry: &Arc<Entry>| (Arc::clone(entry), linter.lint(Some(entry)));
        for (entry, known) in own.iter().zip(&mut last.entries) {
            let (old, findings) = &*known;
            if !Arc::ptr_eq(old, entry) || findings.depends_on_others {
                *known = lint(entry);
            }
        }
        let new = &own[last.entries.len()..];
        last.entries.extend(new.iter().map(lint));

        let mut found = linter.lint(None).found;
        for (_, findings) in &last.entries {
            found.extend_from_slice(&findings.found);
        }
        found
    }
}
