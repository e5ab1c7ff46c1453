//! Two rooms with one number.

use std::collections::HashMap;

use super::{Lint, LintCheck, LintContext, nesting};
use crate::diagnostic::{Diagnostic, code, quoted};
use crate::library::{Entry, comparable_key};
use crate::model::{Key, KeyPrint, Kind, LintLevel};

pub const LINT: Lint = Lint {
    code: code! {
        /// ## What it checks
        /// That no two places have one `key` if they are `within` the same place, or are of one
        /// pack and within none. The same goes for any key that is declared with
        /// `print = "before-name"`.
        ///
        /// ## Why
        /// The GM could not tell which of them the map means.
        ///
        /// ## Wrong
        /// ```toml
        /// [place.porch]
        /// name = "The Porch"
        /// key = 1
        ///
        /// [place.pantry]
        /// name = "The Pantry"
        /// key = 1
        /// ```
        ///
        /// ## Right
        /// ```toml
        /// [place.porch]
        /// name = "The Porch"
        /// key = 1
        ///
        /// [place.pantry]
        /// name = "The Pantry"
        /// key = 2
        /// ```
        "shared-key"
    },
    level: LintLevel::Warn,
    check: LintCheck::Entry(check),
};

/// What no two entries should have in common.
#[derive(PartialEq, Eq, Hash)]
struct Address<'a> {
    kind: Kind,
    home: Home<'a>,
    map_key: String,
}

#[derive(PartialEq, Eq, Hash)]
enum Home<'a> {
    Within(&'a Key),
    /// By its id. Each pack numbers its own rooms from 1.
    Pack(&'a str),
}

fn check(entry: &Entry, cx: &mut LintContext<'_>) {
    if address(entry, cx).is_none() {
        return;
    }
    let reports = cx.cache().shared_keys.get_or_init(|| reports(cx));
    if let Some(problem) = reports.get(&entry.key) {
        cx.report(problem.clone());
    }
}

fn address<'a>(entry: &'a Entry, cx: &LintContext<'_>) -> Option<Address<'a>> {
    let kind = entry.key.kind;
    let kinds = cx.kinds();
    let node = &entry.origin.node;
    let map_key = comparable_key(node.get(kinds.key_printed(kind, KeyPrint::BeforeName)?)?)?;

    // The key that was lost may be the one that says where it lies.
    let parent = kinds.key_printed(kind, KeyPrint::Nested).and_then(|key| node.get(key));
    if parent.map_or(node.flawed, |parent| parent.flawed) {
        return None;
    }
    let home = match nesting::parent(entry, cx) {
        Some(parent) => Home::Within(parent),
        None => Home::Pack(&entry.history.first_pack.info.id),
    };
    Some(Address { kind, home, map_key })
}

/// Whether the pack that is linted gave the entry its address.
fn is_placed_here(entry: &Entry, cx: &LintContext<'_>) -> bool {
    let prints = [KeyPrint::BeforeName, KeyPrint::Nested].into_iter();
    let mut keys = prints.filter_map(|print| cx.kinds().key_printed(entry.key.kind, print));
    keys.any(|key| nesting::is_written_here(entry, key, cx))
}

/// One for each entry that the pack puts at an address that is taken.
fn reports(cx: &LintContext<'_>) -> HashMap<Key, Diagnostic> {
    let (own, inherited): (Vec<_>, Vec<_>) =
        cx.library().all().partition(|entry| is_placed_here(entry, cx));
    let mut taken = HashMap::new();
    for entry in inherited {
        taken.extend(address(entry, cx).map(|address| (address, entry)));
    }

    let mut reports = HashMap::new();
    for entry in own {
        let Some(address) = address(entry, cx) else { continue };
        let first = *taken.entry(address).or_insert(entry);
        if first.key != entry.key {
            reports.extend(problem(entry, first, cx).map(|problem| (entry.key.clone(), problem)));
        }
    }
    reports
}

fn problem(entry: &Entry, first: &Entry, cx: &LintContext<'_>) -> Option<Diagnostic> {
    let kind = entry.key.kind;
    let key = cx.kinds().key_printed(kind, KeyPrint::BeforeName)?;
    let message =
        format!("{} has the same `{key}` as {}", quoted(entry.name()), quoted(first.name()));
    let help = match cx.kinds().key_printed(kind, KeyPrint::Nested) {
        Some(nested) => format!("change one, or give the two a different `{nested}`"),
        None => "change one of them".into(),
    };
    let problem = cx.problem(entry.origin.spot().key(key).place(), message);
    Some(problem.related("it is taken here", first.origin.spot().key(key).place()).help(help))
}
