//! Tables on which a roll never ends.

use std::collections::HashMap;

use super::roll_graph::{FurtherRoll, Onward, RollGraph};
use super::{Lint, LintCheck, LintContext, broken_link, tables};
use crate::diagnostic::{Diagnostic, Severity, code};
use crate::library::{Entry, EntryTable};
use crate::model::{Key, LintLevel};

pub const LINT: Lint = Lint {
    code: code! {
        /// ## What it checks
        /// That a roll on a table can end, however its rows lead on by `then` or `[[roll:…]]`.
        /// Where `broken-link` is no error, a circle of such links is only a warning.
        ///
        /// ## Why
        /// "Roll again" is fine as long as some row stops. If every row leads on to another roll,
        /// the GM rolls for ever.
        ///
        /// ## Wrong
        /// ```toml
        /// [table.echo]
        /// name = "Echo"
        /// rows = [{ text = "Hello.", then = "echo" }, { text = "Who?", then = "echo" }]
        /// ```
        ///
        /// ## Right
        /// ```toml
        /// [table.echo]
        /// name = "Echo"
        /// rows = [{ text = "Hello.", then = "echo" }, "Silence."]
        /// ```
        "table-cycle"
    },
    level: LintLevel::Deny,
    check: LintCheck::Entry(check),
};

fn check(entry: &Entry, cx: &mut LintContext<'_>) {
    if !entry.tables().into_iter().any(may_lead_on) {
        return;
    }
    let endless = cx.cache().endless_tables.get_or_init(|| endless_tables(cx));
    for problem in endless.get(&entry.key).into_iter().flatten() {
        cx.report(problem.clone());
    }
}

fn may_lead_on(table: EntryTable<'_>) -> bool {
    let mut rows = table.keys().into_iter().flat_map(|keys| &keys.rows);
    !table.entry.targets.rolls.is_empty() || rows.any(|row| row.then.is_some())
}

/// For each cycle with no way out, a report at one table of the pack's own that is in it.
fn endless_tables(cx: &LintContext<'_>) -> HashMap<Key, Vec<Diagnostic>> {
    let graph = RollGraph::new(cx.library());
    let can_end = graph.can_end(|_, _| true);
    let mut reports: HashMap<Key, Vec<Diagnostic>> = HashMap::new();
    if !can_end.contains(&false) {
        return reports;
    }

    // A pack that lets its links lead nowhere may never have meant them to be rolled.
    let can_end_without_loose_links =
        graph.can_end(|table, how| how == Onward::Then || has_strict_links(table, cx));

    for cycle in endless_cycles(&graph, &can_end) {
        let is_own = |&(index, _): &(usize, _)| {
            let table = graph.tables[index];
            cx.is_own(table.entry) && !tables::is_inherited(table)
        };
        let Some((index, roll)) = cycle.into_iter().find(is_own) else { continue };
        let table = graph.tables[index];
        if tables::is_checked(table, cx) {
            let mut problem = problem(roll, cx);
            if can_end_without_loose_links[index] {
                problem.severity = Severity::Warning;
            }
            reports.entry(table.entry.key.clone()).or_default().push(problem);
        }
    }
    reports
}

fn has_strict_links(table: EntryTable<'_>, cx: &LintContext<'_>) -> bool {
    let severity = broken_link::LINT.severity(&table.entry.pack, Some(table.entry), cx.overrules);
    severity == Some(Severity::Error)
}

fn problem(roll: FurtherRoll<'_>, cx: &LintContext<'_>) -> Diagnostic {
    let message = "a roll on this table never ends: every row leads on to another roll";
    let help = match roll.how {
        Onward::Then => "take `then` off at least one row",
        Onward::Link => "give it a result with no `[[roll:…]]` that leads back here",
    };
    cx.problem(roll.spot.place(), message).help(help)
}

/// Following a table that cannot end leads into a cycle. Each is found once, as the index of each
/// table in it, with the roll that leads on from there.
fn endless_cycles<'a>(
    graph: &RollGraph<'a>,
    can_end: &[bool],
) -> Vec<Vec<(usize, FurtherRoll<'a>)>> {
    let mut is_visited = vec![false; can_end.len()];
    let mut cycles = Vec::new();
    for start in (0..can_end.len()).filter(|&table| !can_end[table]) {
        let mut path = Vec::new();
        let mut table = start;
        while !is_visited[table]
            && let Some(roll) = graph.endless_roll(table, can_end)
        {
            is_visited[table] = true;
            path.push((table, roll));
            table = roll.table;
        }
        // If the walk ran into an earlier one, its cycle is known already.
        if let Some(cycle_start) = path.iter().position(|&(visited, _)| visited == table) {
            cycles.push(path.split_off(cycle_start));
        }
    }
    cycles
}
