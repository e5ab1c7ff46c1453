//! Running the lints, each at the level that it has there.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use rayon::prelude::*;

use super::context::{LintCache, LintContext, LintedPack};
use super::{ALL, Lint, LintCheck, Overrules};
use crate::diagnostic::{self, Diagnostic, Severity};
use crate::library::{Entry, Library, Pack};
use crate::source::Origin;

/// One run of the lints over a pack, under its own `[system]` and `[lints]`.
pub struct Linter<'a> {
    pub(super) pack: LintedPack<'a>,
    /// The lints that are switched on, with their levels in an entry that allows none.
    levels: Vec<(&'static Lint, Severity)>,
}

/// What the lints have to say of an entry.
#[derive(Default)]
pub struct LintFindings {
    pub found: Vec<Diagnostic>,
    pub depends_on_others: bool,
}

impl<'a> Linter<'a> {
    pub fn new(library: &'a Library, is_complete: bool, overrules: &'a Overrules) -> Self {
        let with_level = |lint: &'static Lint| {
            let level = lint.severity(&library.pack, None, overrules)?;
            Some((lint, level))
        };
        let pack = LintedPack { library, is_complete, overrules, cache: LintCache::default() };
        Self { pack, levels: ALL.iter().filter_map(with_level).collect() }
    }

    /// Lints the pack itself, and its own entries.
    pub fn run(&self, own: &[Arc<Entry>]) -> Vec<Diagnostic> {
        let mut found = self.lint(None).found;
        found.par_extend(own.par_iter().flat_map_iter(|entry| self.lint(Some(entry)).found));
        found
    }

    /// Lints an entry or, without one, the pack itself.
    pub(super) fn lint(&self, entry: Option<&Entry>) -> LintFindings {
        let mut findings = LintFindings::default();
        for (lint, level) in self.levels_in(entry) {
            let mut cx = LintContext::new(&self.pack, lint.code);
            match (&lint.check, entry) {
                (LintCheck::Entry(check), Some(entry)) => check(entry, &mut cx),
                (LintCheck::Text(check), Some(entry)) => check(&entry.targets, &mut cx),
                (LintCheck::Text(check), None) => check(&cx.pack().targets, &mut cx),
                (LintCheck::Pack(check), None) => check(&mut cx),
                _ => {}
            }
            findings.depends_on_others |= cx.has_seen_others();
            if cx.found.is_empty() {
                continue;
            }
            for diagnostic in cx.found {
                // The milder one counts: what a lint only warns of stays a warning if it is denied.
                let severity = level.max(diagnostic.severity);
                findings.found.push(Diagnostic { severity, code: lint.code, ..diagnostic });
            }
        }
        findings
    }

    fn levels_in(&self, entry: Option<&Entry>) -> impl Iterator<Item = (&'static Lint, Severity)> {
        let LintedPack { library, overrules, .. } = self.pack;
        let allows_none = entry.is_none_or(|entry| entry.common.allow.is_empty());
        self.levels.iter().copied().filter(move |(lint, _)| {
            allows_none || lint.severity(&library.pack, entry, overrules).is_some()
        })
    }

    fn lint_in_print(
        &self,
        origin: &Origin,
        entry: Option<&Entry>,
        missing: &BTreeSet<char>,
    ) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        for (lint, severity) in self.levels_in(entry) {
            let LintCheck::Print(check) = lint.check else { continue };
            let mut cx = LintContext::new(&self.pack, lint.code);
            check(origin, missing, &mut cx);
            found.extend(cx.found.into_iter().map(|problem| Diagnostic { severity, ..problem }));
        }
        found
    }
}

/// Lints packs for what they have in common.
pub fn run_among(libraries: &[&Library], overrules: &Overrules) -> Vec<Diagnostic> {
    let mut first_with_id: HashMap<&str, &Pack> = HashMap::new();
    let mut found = Vec::new();
    for &library in libraries.iter().filter(|library| library.pack.origin.is_some()) {
        let pack: &Pack = &library.pack;
        let earlier = *first_with_id.entry(&pack.info.id).or_insert(pack);
        if earlier.root == pack.root {
            continue;
        }
        let linter = Linter::new(library, true, overrules);
        for (lint, severity) in linter.levels_in(None) {
            let LintCheck::Namesake(check) = lint.check else { continue };
            let mut cx = LintContext::new(&linter.pack, lint.code);
            check(earlier, &mut cx);
            found.extend(cx.found.into_iter().map(|problem| Diagnostic { severity, ..problem }));
        }
    }
    found
}

/// Lints the manifest and the entries of a PDF.
///
/// The pack that is printed sets the levels, since the fonts are its own.
pub fn run_in_print<'a>(
    library: &'a Library,
    printed: impl IntoIterator<Item = &'a Entry>,
    missing: &BTreeSet<char>,
) -> Vec<Diagnostic> {
    if missing.is_empty() {
        return Vec::new();
    }

    let overrules = Overrules::default();
    let linter = Linter::new(library, true, &overrules);
    let mut found = Vec::new();
    for entry in printed {
        found.extend(linter.lint_in_print(&entry.origin, Some(entry), missing));
    }
    if let Some(manifest) = &library.pack.origin {
        found.extend(linter.lint_in_print(manifest, None, missing));
    }
    diagnostic::sort(&mut found);
    found
}
