//! Keys that roll on a table which is only looked up.

use super::{Lint, LintCheck, LintContext, tables};
use crate::diagnostic::{Place, code, quoted};
use crate::library::Entry;
use crate::model::{Key, Kind, LintLevel, Table, ValueType};

/// A table that is named under one of these is rolled on.
const KEYS_THAT_ROLL: [&str; 3] = ["equipment", "mishaps", "attentions"];

pub const LINT: Lint = Lint {
    code: code! {
        /// ## What it checks
        /// That no `then`, equipment, Mishaps or Attentions roll on a table with `die = "none"`.
        ///
        /// ## Why
        /// Such a table is looked up, and the reader would have no die to roll. To send a reader
        /// to it, write `entry` or a link.
        ///
        /// ## Wrong
        /// ```toml
        /// [table.tolls]
        /// name = "Tolls"
        /// die = "none"
        /// rows = ["On foot, 1 cp.", "With a cart, 1 sp."]
        ///
        /// [table.road]
        /// name = "Road"
        /// rows = ["Mud.", { text = "A gate.", then = "tolls" }]
        /// ```
        ///
        /// ## Right
        /// ```toml
        /// [table.tolls]
        /// name = "Tolls"
        /// die = "none"
        /// rows = ["On foot, 1 cp.", "With a cart, 1 sp."]
        ///
        /// [table.road]
        /// name = "Road"
        /// rows = ["Mud.", "A gate. See [[Tolls]]."]
        /// ```
        "unrollable-table"
    },
    level: LintLevel::Warn,
    check: LintCheck::Entry(check),
};

fn check(entry: &Entry, cx: &mut LintContext<'_>) {
    for (table, spot) in tables::to_check(entry, cx) {
        for (index, row) in table.rows.iter().enumerate() {
            if let Some(next) = &row.then {
                check_roll(&next.key(), spot.key("rows").item(index).key("then").place(), cx);
            }
        }
    }
    for mention in &entry.targets.mentions {
        if mention.target.kind != Kind::Table {
            continue;
        }
        let is_inherited = entry.common.patches && !entry.history.sets(&mention.under);
        if !mention.is_link && !is_inherited && rolls(entry, &mention.under) {
            check_roll(&mention.target, mention.place.clone(), cx);
        }
    }
}

fn rolls(entry: &Entry, key: &str) -> bool {
    match entry.format.kinds.key(entry.key.kind, key) {
        Some(declaration) => declaration.value_type() == ValueType::Equipment,
        None => KEYS_THAT_ROLL.contains(&key),
    }
}

fn check_roll(key: &Key, place: Place, cx: &mut LintContext<'_>) {
    let Some(table) = cx.library().entry(key).and_then(Entry::typed::<Table>) else { return };
    if table.dice().is_none() {
        let message = format!("{} is looked up and never rolled", quoted(table.entry.name()));
        let help = "name a table that is rolled on, or take `die = \"none\"` off that one";
        cx.report(cx.problem(place, message).help(help));
    }
}
