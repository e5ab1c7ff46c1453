//! Which rolls the rows of a table or a DCC spell cover, for the lints that ask.

use super::{LintContext, tables};
use crate::dice::{RollRange, Rolls};
use crate::library::Entry;
use crate::model::{Body, Table};
use crate::source::Spot;

/// With more faulty rows than this, no single row is looked for to blame.
const MAX_FAULTY_ROWS: usize = 6;

#[derive(Clone)]
pub struct Coverage<'a> {
    /// What can be rolled.
    pub possible: Rolls,
    /// What is rolled, in words.
    pub die: String,
    pub rows: Vec<RollRange>,
    /// Whether the rows have no `roll`, and count from 1.
    pub is_counted: bool,
    pub table: Spot<'a>,
    pub list: Spot<'a>,
}

/// An end of a row's range that cannot be rolled.
pub struct ImpossibleRoll {
    pub row: usize,
    pub roll: i64,
}

/// Two rows that share some rolls.
pub struct RowOverlap {
    pub row: usize,
    pub other_row: usize,
    pub rolls: Rolls,
}

/// A row that would mend everything if it were moved into the only gap.
pub struct MisplacedRow {
    pub row: usize,
    pub gap: RollRange,
}

impl MisplacedRow {
    pub fn help(&self) -> String {
        let gap = self.gap;
        format!("no row covers {gap}: did you mean `\"{gap}\"`?")
    }
}

/// Whether each row starts where the last has ended, from the lowest roll to the highest.
fn is_covered_in_order(possible: &Rolls, table: &Table) -> bool {
    let &[(lowest, highest)] = possible.runs() else { return false };
    let mut reached = lowest.checked_sub(1);
    for (range, _) in table.ranged_rows() {
        if range.high < range.low || range.low.checked_sub(1) != reached {
            return false;
        }
        reached = Some(range.high);
    }
    reached == Some(highest)
}

impl<'a> Coverage<'a> {
    /// One for each table that may have a fault, unless its die or any roll could not be read.
    pub fn in_entry(entry: &'a Entry, cx: &LintContext<'_>) -> Vec<Self> {
        let mut all = Vec::new();
        if let Body::DccSpell(spell) = &entry.body {
            let spot = entry.origin.spot();
            all.push(Self {
                possible: Rolls::between(1, i64::MAX),
                die: "a spell check".into(),
                rows: spell.results.iter().map(|result| result.roll).collect(),
                is_counted: false,
                table: spot,
                list: spot.key("results"),
            });
        }
        for (table, spot) in tables::to_check(entry, cx) {
            let Some(dice) = table.dice() else { continue };
            let Ok(possible) = dice.rolls() else { continue };
            if is_covered_in_order(&possible, table) {
                continue;
            }
            all.push(Self {
                possible,
                die: format!("`{dice}`"),
                rows: table.ranged_rows().map(|(range, _)| range).collect(),
                is_counted: table.is_counted(),
                table: spot,
                list: spot.key("rows"),
            });
        }
        all.retain(Self::is_read_as_meant);
        all
    }

    fn is_read_as_meant(&self) -> bool {
        if self.table.key("die").is_flawed() || self.list.is_flawed() {
            return false;
        }
        if self.is_counted {
            return true;
        }
        // In a table with a flaw, the key that could not be read may be `die`.
        !self.table.is_flawed() && (0..self.rows.len()).all(|row| !self.roll(row).is_flawed())
    }

    /// A row's `roll`, or the row if it has none.
    pub fn roll(&self, index: usize) -> Spot<'a> {
        self.list.item(index).key("roll")
    }

    pub fn covered(&self) -> Rolls {
        self.rows.iter().map(|row| (row.low, row.high)).collect()
    }

    pub fn gaps(&self) -> Rolls {
        self.possible.without(&self.covered())
    }

    /// At most one for each row. A row with an open end may reach past the die.
    pub fn impossible_rolls(&self) -> Vec<ImpossibleRoll> {
        let mut found = Vec::new();
        for (row, range) in self.rows.iter().enumerate() {
            if !range.is_closed() {
                continue;
            }
            let ends = [range.low, range.high];
            if let Some(roll) = ends.into_iter().find(|&end| !self.possible.contains(end)) {
                found.push(ImpossibleRoll { row, roll });
            }
        }
        found
    }

    /// One for each row that shares rolls with a row that starts no higher.
    ///
    /// Of the two, `row` is the one that is written later.
    pub fn overlaps(&self) -> Vec<RowOverlap> {
        let mut by_start: Vec<usize> = (0..self.rows.len()).collect();
        by_start.sort_by_key(|&row| self.rows[row].low);
        let Some((&first, others)) = by_start.split_first() else { return Vec::new() };

        // Each row is compared with the one that has reached highest so far.
        let mut overlaps = Vec::new();
        let mut highest = first;
        for &row in others {
            let range = self.rows[row];
            let reached = self.rows[highest].high;
            let shared = RollRange { low: range.low, high: range.high.min(reached) };
            let rolls = self.possible.within(shared);
            if !rolls.is_empty() {
                let other_row = row.min(highest);
                overlaps.push(RowOverlap { row: row.max(highest), other_row, rolls });
            }
            if range.high > reached {
                highest = row;
            }
        }
        overlaps
    }

    /// The rows that overlap another or cannot be rolled.
    fn faulty_rows(&self) -> Vec<usize> {
        let mut rows = Vec::new();
        for overlap in self.overlaps() {
            rows.extend([overlap.row, overlap.other_row]);
        }
        for impossible in self.impossible_rolls() {
            rows.push(impossible.row);
        }
        rows
    }

    /// Such a row is one mistake, though it makes both a gap and another fault.
    pub fn misplaced_row(&self) -> Option<MisplacedRow> {
        let faulty = self.faulty_rows();
        if self.is_counted || faulty.len() > MAX_FAULTY_ROWS || self.gaps().is_empty() {
            return None;
        }
        for row in faulty {
            let mut without_row = self.clone();
            let moved = without_row.rows.remove(row);
            let &[(low, high)] = without_row.gaps().runs() else { continue };
            let is_same_size = high.checked_sub(low) == moved.high.checked_sub(moved.low);
            if is_same_size && without_row.faulty_rows().is_empty() {
                return Some(MisplacedRow { row, gap: RollRange { low, high } });
            }
        }
        None
    }
}
