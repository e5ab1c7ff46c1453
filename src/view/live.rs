//! What the site adds to a document: dice to tap, tables to roll, and places to link to.

use super::direction::with_sign;
use super::{Document, Line, Role, Run, SectionPart, View};
use crate::dice::Notation;
use crate::library::{Entry, EntryTable, ListKey, TablePart, Visibility};
use crate::text::{DiceInText, Formula, dice_in, has_any};

#[derive(Clone)]
pub enum LiveMark<'a> {
    Dice(DiceInText),
    Formula(Formula),
    /// It counts only on the page of `owner`, which may be printed on others too.
    Anchor {
        owner: &'a Entry,
        id: String,
    },
}

impl<'a> View<'a> {
    pub(super) fn make_live(&self, document: &mut Document<'a>) {
        self.add_from_sheet(document);

        // glogc writes these dice itself, in the language of the site.
        let notation = Notation::of(Some(self.labels.language().code()));
        for stat in &mut document.stats {
            stat.value = self.with_live_dice(std::mem::take(&mut stat.value), notation);
        }
        self.identify_tables(document);
        super::anchors::add(document);
    }

    /// The line with a mark around each of its dice, if this is for the site.
    pub(super) fn with_live_dice(&self, line: Line<'a>, notation: Notation) -> Line<'a> {
        if !self.is_live || !line.iter().any(may_have_dice) {
            return line;
        }
        let mut marked = Vec::with_capacity(line.len() + 2);
        for run in line {
            match &run {
                Run::Text(text) if may_have_dice(&run) => {
                    self.mark_dice(text, notation, &mut marked)
                }
                _ => marked.push(run),
            }
        }
        marked
    }

    fn mark_dice(&self, text: &str, notation: Notation, marked: &mut Line<'a>) {
        let mut copied_up_to = 0;
        for dice in dice_in(text, notation) {
            if dice.expr.has_variables() || !dice.can_be_rolled() {
                continue;
            }
            // Among words that run right to left, a sign has to stay with its dice.
            let mut start = dice.range.start;
            if self.has_right_to_left() {
                start = with_sign(text, start).max(copied_up_to);
            }
            if start > copied_up_to {
                marked.push(Run::text(&text[copied_up_to..start]));
            }
            copied_up_to = dice.range.end;
            let content = vec![Run::text(&text[start..copied_up_to])];
            marked.push(Run::Live { mark: Box::new(LiveMark::Dice(dice)), content });
        }
        if copied_up_to < text.len() {
            marked.push(Run::text(&text[copied_up_to..]));
        }
    }

    fn identify_tables(&self, document: &mut Document<'a>) {
        let entry = document.entry;
        let mut inner_tables = self.inner_tables(entry).into_iter();
        for section in &mut document.sections {
            let table = match section.role {
                Role::Rows => entry.typed().map(EntryTable::from),
                Role::Table => inner_tables.next(),
                Role::Mishaps => self.library.list_in(entry, ListKey::Mishaps),
                Role::Attentions => self.library.list_in(entry, ListKey::Attentions),
                Role::Misfire => self.library.list_in(entry, ListKey::Misfire),
                Role::Corruption => self.library.list_in(entry, ListKey::Corruption),
                _ => None,
            };
            let Some(table) = table.filter(|table| table.dice().is_some()) else { continue };
            for part in &mut section.parts {
                if let SectionPart::Table(printed) = part {
                    printed.id = Some(self.table_id(table));
                }
            }
        }
    }

    /// Those of the entry's `tables` that the audience may see.
    fn inner_tables(&self, entry: &'a Entry) -> Vec<EntryTable<'a>> {
        if entry.common.tables.is_empty() {
            return Vec::new();
        }
        let mut tables = entry.tables();
        tables.retain(|&table| {
            matches!(table.part, TablePart::Inner(..)) && self.audience.shows_table(table)
        });
        tables
    }

    /// What the site's script knows a table by. It has no number, which could betray a secret one.
    pub fn table_id(&self, table: EntryTable<'_>) -> String {
        let key = &table.entry.key;
        match table.part {
            TablePart::Whole(_) => key.to_string(),
            TablePart::List(list, _) => format!("{key}:{}", list.key()),
            TablePart::Inner(_, inner) => format!("{key}/{}", &*inner.name),
        }
    }
}

/// All dice have a digit or `%` in them. Most text has none, and is not read any further.
fn may_have_dice(run: &Run<'_>) -> bool {
    let Run::Text(text) = run else { return false };
    has_any(text, b"0123456789%") || (!text.is_ascii() && text.contains(char::is_numeric))
}
