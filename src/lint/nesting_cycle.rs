//! Entries that lie within each other.

use std::collections::{HashMap, HashSet};

use super::{Lint, LintCheck, LintContext, nesting};
use crate::diagnostic::{Diagnostic, code, quoted};
use crate::library::Entry;
use crate::model::{Key, KeyPrint, LintLevel};

pub const LINT: Lint = Lint {
    code: code! {
        /// ## What it checks
        /// That no place is `within` itself, directly or by way of others. The same goes for any
        /// key that is declared with `print = "nested"`.
        ///
        /// ## Why
        /// Places that lie within each other belong nowhere on the map, and are printed last.
        ///
        /// ## Wrong
        /// ```toml
        /// [place.mill]
        /// name = "The Mill"
        /// within = "loft"
        ///
        /// [place.loft]
        /// name = "The Loft"
        /// within = "mill"
        /// ```
        ///
        /// ## Right
        /// ```toml
        /// [place.mill]
        /// name = "The Mill"
        ///
        /// [place.loft]
        /// name = "The Loft"
        /// within = "mill"
        /// ```
        "nesting-cycle"
    },
    level: LintLevel::Warn,
    check: LintCheck::Entry(check),
};

fn check(entry: &Entry, cx: &mut LintContext<'_>) {
    if nesting::parent(entry, cx).is_none() {
        return;
    }
    let reports = cx.cache().nesting_cycles.get_or_init(|| reports(cx));
    if let Some(problem) = reports.get(&entry.key) {
        cx.report(problem.clone());
    }
}

/// One for each cycle, at an entry of the pack's own.
fn reports(cx: &LintContext<'_>) -> HashMap<Key, Diagnostic> {
    let mut reports = HashMap::new();
    let mut visited = HashSet::new();
    for start in cx.library().all() {
        let mut path: Vec<&Entry> = Vec::new();
        let mut next = Some(start);
        while let Some(entry) = next
            && visited.insert(&entry.key)
        {
            path.push(entry);
            let parent = nesting::parent(entry, cx);
            next = parent.and_then(|key| cx.library().entries.get(key)).map(|parent| &**parent);
        }

        // If the walk ran into an earlier one, its cycle is known already.
        let Some(repeated) = next else { continue };
        if let Some(first) = path.iter().position(|entry| entry.key == repeated.key) {
            reports.extend(report(&path[first..], cx));
        }
    }
    reports
}

fn report(cycle: &[&Entry], cx: &LintContext<'_>) -> Option<(Key, Diagnostic)> {
    let key = cx.kinds().key_printed(cycle[0].key.kind, KeyPrint::Nested)?;
    let position = cycle.iter().position(|entry| nesting::is_written_here(entry, key, cx))?;
    let entry = cycle[position];
    let parent = cycle[(position + 1) % cycle.len()];

    let name = quoted(entry.name());
    let place = entry.origin.spot().key(key).place();
    let problem = if cycle.len() == 1 {
        let help =
            format!("name the {} that it is part of, or delete `{key}`", entry.key.kind.noun());
        cx.problem(place, format!("{name} lies within itself")).help(help)
    } else {
        let message = format!("{name} and {} lie within each other", quoted(parent.name()));
        cx.problem(place, message)
            .related("the circle goes on here", parent.origin.spot().key(key).place())
            .help(format!("delete `{key}` from the one that holds the rest"))
    };
    Some((entry.key.clone(), problem))
}
