//! Which rolls lead on to which, and whether they can end.

use std::collections::{HashMap, HashSet};

use crate::library::{EntryTable, Library, TablePart};
use crate::model::{Key, Row};
use crate::source::Spot;
use crate::text::{MarkKind, scan};

/// How one roll leads on to another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Onward {
    Then,
    /// `[[roll:…]]`
    Link,
}

#[derive(Clone, Copy)]
pub struct FurtherRoll<'a> {
    /// An index into [`RollGraph::tables`].
    pub table: usize,
    pub how: Onward,
    pub spot: Spot<'a>,
}

/// One throw of a table's die: for each row that it may land on, the rolls that follow. A table has
/// one throw, or one for each column.
type Throw<'a> = Vec<Vec<FurtherRoll<'a>>>;

pub struct RollGraph<'a> {
    library: &'a Library,
    /// Every table that is rolled on, but of the built-in ones only those that another leads to.
    pub tables: Vec<EntryTable<'a>>,
    indices: HashMap<(&'a Key, Option<&'a str>), usize>,
    /// For each table.
    throws: Vec<Vec<Throw<'a>>>,
}

impl<'a> RollGraph<'a> {
    pub fn new(library: &'a Library) -> Self {
        let mut graph =
            Self { library, tables: Vec::new(), indices: HashMap::new(), throws: Vec::new() };
        for entry in library.homebrew() {
            for table in entry.tables() {
                graph.add(table);
            }
        }

        // A table's rows may add more tables.
        while let Some(&table) = graph.tables.get(graph.throws.len()) {
            let throws = graph.throws_of(table);
            graph.throws.push(throws);
        }
        graph
    }

    /// Gives the table's index, or `None` if it is only looked up.
    fn add(&mut self, table: EntryTable<'a>) -> Option<usize> {
        let name = (&table.entry.key, table.inner_name());
        if let Some(&index) = self.indices.get(&name) {
            return Some(index);
        }
        table.dice()?;
        let index = self.tables.len();
        self.indices.insert(name, index);
        self.tables.push(table);
        Some(index)
    }

    fn throws_of(&mut self, table: EntryTable<'a>) -> Vec<Throw<'a>> {
        let spot = table.spot();
        let Some(keys) = table.keys() else {
            let TablePart::List(_, passages) = table.part else { return Vec::new() };
            let rows = passages.iter().enumerate();
            let rows = rows.map(|(at, passage)| self.links(table, passage.text(), spot.item(at)));
            return vec![rows.collect()];
        };

        let mut throws = Vec::new();
        if keys.each_column {
            throws.resize(keys.columns.len(), Throw::new());
        } else {
            throws.push(Throw::new());
        }
        for (index, row) in keys.rows.iter().enumerate() {
            let row_spot = spot.key("rows").item(index);
            if !keys.each_column {
                throws[0].push(self.after_row(table, row, row_spot));
                continue;
            }
            for (column, cell) in row.cells.iter().flatten().enumerate().take(throws.len()) {
                throws[column].push(self.links(table, cell, row_spot.key("cells").item(column)));
            }
        }

        // The sentence comes with every result, as if it were a throw with one row.
        if let Some(sentence) = keys.sentence() {
            throws.push(vec![self.links(table, sentence, spot.key("sentence"))]);
        }
        throws.retain(|throw| !throw.is_empty());
        throws
    }

    fn after_row(
        &mut self,
        table: EntryTable<'a>,
        row: &Row,
        spot: Spot<'a>,
    ) -> Vec<FurtherRoll<'a>> {
        let mut rolls = Vec::new();
        if let Some(next) = row.then.as_ref().and_then(|next| self.library.get(next)) {
            rolls.extend(self.further_roll(next.into(), Onward::Then, spot.key("then")));
        }
        if let Some(text) = &row.text {
            rolls.extend(self.links(table, text, spot.key("text")));
        }
        for (column, cell) in row.cells.iter().flatten().enumerate() {
            rolls.extend(self.links(table, cell, spot.key("cells").item(column)));
        }
        rolls
    }

    fn links(&mut self, table: EntryTable<'a>, text: &str, spot: Spot<'a>) -> Vec<FurtherRoll<'a>> {
        let targets = &table.entry.targets;
        let mut rolls = Vec::new();
        if targets.rolls.is_empty() {
            return rolls;
        }
        for mark in scan(text, targets.notation_of(text)) {
            if let MarkKind::Link { target, .. } = mark.kind
                && let Some(next) = self.library.rolled_by(targets, target)
            {
                rolls.extend(self.further_roll(next, Onward::Link, spot));
            }
        }
        rolls
    }

    fn further_roll(
        &mut self,
        next: EntryTable<'a>,
        how: Onward,
        spot: Spot<'a>,
    ) -> Option<FurtherRoll<'a>> {
        let table = self.add(next)?;
        Some(FurtherRoll { table, how, spot })
    }

    /// For each table, whether every throw has a row after which all further rolls can end.
    ///
    /// `counts` is given a table and one of its further rolls, and says whether to follow that.
    pub fn can_end(&self, counts: impl Fn(EntryTable<'_>, Onward) -> bool) -> Vec<bool> {
        /// A row, with how many of its further rolls are not yet known to end.
        struct OpenRow {
            table: usize,
            throw: usize,
            open_rolls: usize,
        }

        let mut rows = Vec::new();
        let mut waiting_for = vec![Vec::new(); self.tables.len()];
        for (table, throws) in self.throws.iter().enumerate() {
            for (throw, rows_of_throw) in throws.iter().enumerate() {
                for rolls in rows_of_throw {
                    let mut open_rolls = 0;
                    for roll in rolls.iter().filter(|roll| counts(self.tables[table], roll.how)) {
                        // A table with no throw has been reported, and is taken to end.
                        if !self.throws[roll.table].is_empty() {
                            waiting_for[roll.table].push(rows.len());
                            open_rolls += 1;
                        }
                    }
                    rows.push(OpenRow { table, throw, open_rolls });
                }
            }
        }

        // Work backward from the rows that stop.
        let mut open_throws: Vec<HashSet<usize>> =
            self.throws.iter().map(|throws| (0..throws.len()).collect()).collect();
        let mut ended: Vec<usize> =
            (0..rows.len()).filter(|&at| rows[at].open_rolls == 0).collect();
        while let Some(row) = ended.pop() {
            let OpenRow { table, throw, .. } = rows[row];
            open_throws[table].remove(&throw);
            if !open_throws[table].is_empty() {
                continue;
            }
            for waiting in std::mem::take(&mut waiting_for[table]) {
                rows[waiting].open_rolls -= 1;
                if rows[waiting].open_rolls == 0 {
                    ended.push(waiting);
                }
            }
        }
        open_throws.iter().map(HashSet::is_empty).collect()
    }

    /// For a table that cannot end, the first roll that keeps it going.
    pub fn endless_roll(&self, table: usize, can_end: &[bool]) -> Option<FurtherRoll<'a>> {
        let endless_in =
            |row: &Vec<FurtherRoll<'a>>| row.iter().find(|roll| !can_end[roll.table]).copied();
        let mut throws = self.throws[table].iter();
        let throw = throws.find(|throw| throw.iter().all(|row| endless_in(row).is_some()))?;
        endless_in(throw.first()?)
    }
}
