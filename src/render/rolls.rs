//! Tables and casters as data for a script. Their shapes are in `templates/play/`.

use std::collections::HashSet;

use indexmap::IndexMap;
use rayon::prelude::*;
use serde_json::{Map, Value, json};

use super::html::dice_data;
use super::variables::{Markup, caster_id};
use crate::dice::RollRange;
use crate::engine::tables::{self, Blank, BlankKind};
use crate::language::Label;
use crate::library::{Entry, EntryTable, Visibility};
use crate::text::Block;
use crate::view::{Audience, Peril, Prose, RollableRow, Run, View};

/// A table that a script can come to.
#[derive(Clone, Copy)]
struct WantedTable<'a> {
    table: EntryTable<'a>,
    /// Whether its result runs on inside another row.
    is_in_place: bool,
}

pub struct RollData<'v, 'a, M> {
    pub view: &'v View<'a>,
    pub markup: &'v M,
    /// For a post, the entries that it shows. Any other's table is as players may see it, since
    /// whoever pastes the post cannot tell that it is there.
    pub shown: Option<&'v [&'a Entry]>,
}

impl<'a, M: Markup> RollData<'_, 'a, M> {
    /// As JSON, all that can be rolled or cast in these entries, and all that it leads on to. It
    /// has no `<`, and so is harmless inside a page.
    pub fn of(&self, entries: &[&'a Entry]) -> String {
        let mut printed = entries.to_vec();
        for entry in entries.iter().filter(|entry| entry.casting().is_some()) {
            printed.extend(self.view.document(entry).embedded());
        }

        let mut wanted = Vec::new();
        for entry in &printed {
            let whole = entry.typed().map(EntryTable::from);
            let inside = self.view.tables_in(entry).into_iter().map(|(_, table)| table);
            wanted.extend(whole.into_iter().chain(inside).map(WantedTable::by_itself));
        }
        let casters = self.casters(entries, &mut wanted);

        let limits = json!({
            "chain": tables::MAX_CHAIN,
            "rolls": tables::MAX_ROLLS_IN_PLACE,
            "depth": tables::MAX_DEPTH,
            "letters": tables::MAX_BYTES,
        });
        let tables = self.tables(wanted);
        let json = format!(r#"{{"limits":{limits},"casters":{casters},"tables":{{{tables}}}}}"#);
        // The feed of a blog is XML, which allows no U+FFFF.
        json.replace('<', "\\u003c").replace('\u{ffff}', "\\uffff")
    }

    fn casters(&self, entries: &[&'a Entry], wanted: &mut Vec<WantedTable<'a>>) -> Value {
        let mut lists: IndexMap<String, Option<&Entry>> = IndexMap::new();
        for &entry in entries {
            let found: Vec<Option<&Entry>> = match self.view.lists_with(entry) {
                Some(lists) if lists.is_empty() => vec![None],
                Some(lists) => lists.into_iter().map(Some).collect(),
                None if entry.casting().is_some() => vec![Some(entry)],
                None => continue,
            };
            lists.extend(found.into_iter().map(|list| (caster_id(list), list)));
        }

        let mut casters = Map::new();
        for (id, list) in lists {
            let caster = self.view.caster(list);
            let perils = caster.mishap.iter().chain(&caster.doom);
            wanted.extend(perils.filter_map(|peril| peril.table).map(WantedTable::by_itself));
            let dice = caster.dice.iter().map(
                |die| json!({ "name": die.name, "sides": die.sides, "firstDoom": die.first_doom }),
            );
            let data = json!({
                "name": list.map_or("", Entry::name),
                "dice": dice.collect::<Vec<_>>(),
                "mostDice": caster.most_dice,
                "fizzleFrom": caster.fizzle_from,
                "returnUpTo": caster.return_up_to,
                "mishap": caster.mishap.as_ref().map(|peril| self.peril(peril)),
                "doom": caster.doom.as_ref().map(|peril| self.peril(peril)),
            });
            casters.insert(id, data);
        }
        casters.into()
    }

    fn peril(&self, peril: &Peril<'a>) -> Value {
        json!({
            "name": peril.name,
            "matches": peril.matches,
            "count": peril.count,
            "table": peril.table.map(|table| self.view.table_id(table)),
        })
    }

    /// The members of a JSON object. A table is written again if it turns out to be rolled in place.
    fn tables(&self, mut wanted: Vec<WantedTable<'a>>) -> String {
        let mut written: IndexMap<String, String> = IndexMap::new();
        let mut in_place = HashSet::new();
        while !wanted.is_empty() {
            let mut round = IndexMap::new();
            for next in wanted.drain(..) {
                let id = self.view.table_id(next.table);
                let is_newly_in_place = next.is_in_place && in_place.insert(id.clone());
                if is_newly_in_place || !(written.contains_key(&id) || round.contains_key(&id)) {
                    round.insert(id, next);
                }
            }

            let round: Vec<_> = round.into_iter().collect();
            let results: Vec<_> = round.par_iter().map(|(_, next)| self.table(*next)).collect();
            for ((id, _), (json, leads_to)) in round.into_iter().zip(results) {
                written.insert(id, json);
                wanted.extend(leads_to);
            }
        }
        let members = written.into_iter().map(|(id, json)| format!("\n{}:{json}", json!(id)));
        members.collect::<Vec<_>>().join(",")
    }

    /// Its JSON, and the tables that it leads on to.
    fn table(&self, wanted: WantedTable<'a>) -> (String, Vec<WantedTable<'a>>) {
        let WantedTable { table, is_in_place } = wanted;
        let is_unseen =
            self.shown.is_some_and(|shown| shown.iter().all(|entry| entry.key != table.entry.key));
        let rollable = if !is_unseen {
            self.view.rollable(table, is_in_place)
        } else if Audience::Players.shows_table(table) {
            View::new(self.view.library, Audience::Players).rollable(table, is_in_place)
        } else {
            let name = self.view.labels.get(Label::AskTheGm);
            return (json!({ "name": name, "rows": [] }).to_string(), Vec::new());
        };
        let mut leads_to = Vec::new();

        let mut rows = Vec::new();
        for (range, row) in &rollable.rows {
            let mut data = self.row(row, is_in_place, &mut leads_to);
            data["rolls"] = range_data(*range);
            rows.push(data);
        }
        let mut data = json!({ "name": self.view.table_name(table) });
        data["rows"] = rows.into();
        if let Some(dice) = table.dice() {
            data["dice"] = dice.expr().to_data();
            data["die"] = self.view.labels.dice(dice).into();
        }
        if let Some(frame) = &rollable.frame {
            data["frame"] = self.row(frame, is_in_place, &mut leads_to);
            data["columns"] = table.columns().len().into();
        }
        (data.to_string(), leads_to)
    }

    fn row(
        &self,
        row: &RollableRow<'a>,
        is_in_place: bool,
        leads_to: &mut Vec<WantedTable<'a>>,
    ) -> Value {
        let mut data = json!({ "result": self.prose(&row.result) });
        if let Some(words) = &row.words {
            data["words"] = match &words[..] {
                [Block::Paragraph(line)] => self.line(line).into(),
                _ => self.prose(words).into(),
            };
        }
        if !row.blanks.is_empty() {
            data["blanks"] =
                row.blanks.iter().map(|blanks| self.blanks(blanks, leads_to)).collect();
        }
        if !row.cells.is_empty() {
            let cells = row.cells.iter().map(|cell| {
                json!({ "words": self.line(&cell.words), "blanks": self.blanks(&cell.blanks, leads_to) })
            });
            data["cells"] = cells.collect();
        }
        if let Some(table) = row.then {
            data["then"] = self.view.table_id(table).into();
            leads_to.push(WantedTable { table, is_in_place });
        }
        if !row.brought.is_empty() {
            let brought = row.brought.iter().map(|(entry, stats)| {
                json!({ "key": entry.key.to_string(), "name": entry.name(), "stats": self.line(stats) })
            });
            data["brought"] = brought.collect();
        }
        data
    }

    fn blanks(&self, blanks: &[Blank<'a>], leads_to: &mut Vec<WantedTable<'a>>) -> Value {
        let mut all = Vec::new();
        for Blank { number, kind, joint } in blanks {
            let mut data = json!({ "number": number });
            match kind {
                BlankKind::Dice(dice) => data["dice"] = json!(dice_data(dice)),
                BlankKind::Column(column) => data["column"] = (*column).into(),
                BlankKind::Table(table) => {
                    data["table"] = self.view.table_id(*table).into();
                    leads_to.push(WantedTable { table: *table, is_in_place: true });
                }
            }
            if !matches!(kind, BlankKind::Dice(_)) {
                data["goesOn"] = joint.goes_on.into();
                data["closesGap"] = joint.closes_gap.into();
            }
            all.push(data);
        }
        all.into()
    }

    fn line(&self, line: &[Run<'a>]) -> String {
        self.markup.line(line)
    }

    fn prose(&self, prose: &Prose<'a>) -> String {
        /// A result has no heading of its own, and ranks as a part of an entry.
        const LEVEL: u8 = 2;
        self.markup.prose(prose, LEVEL)
    }
}

impl<'a> WantedTable<'a> {
    fn by_itself(table: EntryTable<'a>) -> Self {
        Self { table, is_in_place: false }
    }
}

/// An open end is `null`.
fn range_data(range: RollRange) -> Value {
    let end =
        |number: i64| if number == i64::MIN || number == i64::MAX { None } else { Some(number) };
    json!([end(range.low), end(range.high)])
}
