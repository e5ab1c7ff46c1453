//! A wizard school.

mod find;
mod parts;
mod sections;
mod spell_order;

use serde_json::{Value, json};

pub use self::find::find;
use self::parts::SchoolPart;
pub use self::parts::label;
use self::sections::SchoolSection;
use super::{doubts, labels, lists, read_within, tables, titles};
use crate::diagnostic::quoted;
use crate::import::draft::ImportDraft;
use crate::import::post::{PostBlock, optional_prose, prose};
use crate::import::table::{self, DraftTable};
use crate::import::{equipment, sheet};
use crate::model::{Key, Kind};

/// A paragraph after the Dooms that has one of these tells how to escape them.
const ESCAPE_WORDS: [&str; 7] =
    ["escape", "avoid", "avert", "this doom", "your doom", "the doom", "these doom"];

/// With this many titles, each Doom has its own.
const TITLES_OF_NAMED_DOOMS: usize = 3;

/// Whether a class with these blocks is a school as well.
pub fn is_among(blocks: &[PostBlock]) -> bool {
    let has = |wanted: &[SchoolPart]| {
        blocks.iter().filter_map(label).any(|label| wanted.contains(&label.part))
    };
    has(&[SchoolPart::Mishaps, SchoolPart::Dooms])
        && has(&[SchoolPart::Spells])
        && has(&[SchoolPart::Perk, SchoolPart::Drawback])
}

pub fn read(draft: &mut ImportDraft<'_>, blocks: &[PostBlock], has_title: bool) -> Key {
    let line = blocks[0].line;
    let title = if has_title { blocks[0].title().to_string() } else { draft.file_title.clone() };
    if !has_title {
        draft.note(line, format!("this school has no name, so it is called {}", quoted(&title)));
    }
    if has_title {
        let head = blocks[1..].iter().take_while(|block| label(block).is_none()).count();
        doubts::of_title(draft, Kind::School, &blocks[..=head]);
    }
    let key =
        read_named(draft, titles::bare_name_in(&title), line, &blocks[usize::from(has_title)..]);
    draft.name_source(&key, &title);
    key
}

pub fn read_named(
    draft: &mut ImportDraft<'_>,
    name: &str,
    line: usize,
    blocks: &[PostBlock],
) -> Key {
    let key = draft.claim(Kind::School, name, line);
    let sections = sections::split(draft, blocks);

    let mut reader = SchoolReader { draft, name, sections: &sections, text: Vec::new() };
    reader.text = reader.under(SchoolPart::Text);
    let perk = reader.gift(SchoolPart::Perk);
    let drawback = reader.gift(SchoolPart::Drawback);
    let equipment = reader.equipment();
    let cantrips = reader.passages(&reader.under(SchoolPart::Cantrips));
    let spells = spell_order::read(reader.draft, &sections, &mut reader.text);
    let mishaps = reader.perils("Mishaps", &reader.under(SchoolPart::Mishaps));
    let (dooms, escape) = reader.dooms();

    let mut text = reader.text;
    text.sort_by_key(|block| block.line);
    let text = read_within(draft, &key, &text);
    let keys = json!({
        "name": name,
        "text": optional_prose(&text),
        "perk": perk,
        "drawback": drawback,
        "equipment": equipment,
        "cantrips": cantrips,
        "spells": spells.listed,
        "emblem": spells.emblem,
        "rare": spells.rare,
        "mishaps": mishaps,
        "dooms": dooms,
        "escape": optional_prose(&escape),
    });
    draft.fill(key.clone(), keys);
    key
}

struct SchoolReader<'a, 'l> {
    draft: &'a mut ImportDraft<'l>,
    name: &'a str,
    sections: &'a [SchoolSection],
    /// All that belongs to no part.
    text: Vec<PostBlock>,
}

impl SchoolReader<'_, '_> {
    fn under(&self, part: SchoolPart) -> Vec<PostBlock> {
        let labelled = self.sections.iter().filter(|section| section.part == part);
        labelled.flat_map(|section| section.blocks.clone()).collect()
    }

    /// One passage, or several.
    fn gift(&mut self, part: SchoolPart) -> Value {
        let mut blocks = self.under(part);
        let starts_other = |block: &PostBlock| {
            block.marker.is_none() && (block.is_after_blank() || labels::any(block).is_some())
        };
        let has_names =
            blocks.first().is_some_and(|first| first.is_title() || first.named().is_some());
        if !has_names && let Some(length) = blocks.iter().skip(1).position(starts_other) {
            let rest = blocks.split_off(length + 1);
            let message = "this is taken for the school's text, and not for more of the part above";
            self.draft.note(rest[0].line, message.into());
            self.text.extend(rest);
        }

        // A paragraph with a list under it is one passage.
        let starts_with_prose = blocks.first().is_some_and(|first| first.marker.is_none());
        let has_list = blocks.iter().any(|block| block.marker.is_some());
        if starts_with_prose && has_list {
            return prose(&blocks).into();
        }
        let mut passages = self.passages(&blocks);
        if passages.len() == 1 { passages.remove(0) } else { passages.into() }
    }

    fn equipment(&mut self) -> Vec<Value> {
        let blocks = self.under(SchoolPart::Equipment);
        let (listed, rest) = blocks.split_at(labels::value_length(&blocks));
        self.text.extend_from_slice(rest);
        equipment::read(self.draft, listed, &mut self.text)
    }

    fn passages(&mut self, blocks: &[PostBlock]) -> Vec<Value> {
        let list = lists::find(blocks);
        self.text.extend_from_slice(list.before);
        self.text.extend_from_slice(list.after);
        list.items.into_iter().map(lists::passage).collect()
    }

    /// A list, or the id of a table if it is a grid or some rolls share a result.
    fn perils(&mut self, noun: &str, blocks: &[PostBlock]) -> Value {
        let name = Some(format!("{} {noun}", self.name));
        if let Some(at) = blocks.iter().position(|block| block.grid().is_some()) {
            self.text.extend_from_slice(&blocks[..at]);
            self.text.extend_from_slice(&blocks[at + 1..]);
            let table = DraftTable { name, line: blocks[at].line, ..DraftTable::default() };
            let rows = blocks[at].grid().unwrap_or_default();
            let key = sheet::table::read_rows(self.draft, rows, table);
            return key.id.as_str().into();
        }

        let items = lists::find(blocks).items;
        let passages = self.passages(blocks);
        let has_ranges =
            items.iter().any(|item| item[0].is_numbered() && item[0].list_number().is_none());
        if !has_ranges {
            return passages.into();
        }
        let table = DraftTable {
            name,
            line: items[0][0].line,
            rows: tables::rows_of(&items),
            ..DraftTable::default()
        };
        let key = table::add(self.draft, table);
        self.draft.cover(&key, &items.concat());
        key.id.as_str().into()
    }

    /// The Dooms, and the paragraphs that tell how to escape them.
    fn dooms(&mut self) -> (Value, Vec<PostBlock>) {
        let all = self.under(SchoolPart::Dooms);
        // The last check keeps a heading that has more words than the label and the school's name.
        let blocks = &all[usize::from(has_heading_over_dooms(&all))..];

        let doom_count = usize::from(self.draft.library.system().doom_count);
        let last_doom = start_of_last_doom(blocks, doom_count);
        let starts_escape =
            |&at: &usize| tells_of_escape(&blocks[at]) && !blocks[at - 1].is_title();
        let start = (last_doom + 1..blocks.len()).find(starts_escape).unwrap_or(blocks.len());
        let end = blocks.len().min(start + 1);
        self.text.extend_from_slice(&blocks[end..]);

        let mut escape = blocks[start..end].to_vec();
        escape.extend(self.under(SchoolPart::Escape));
        (self.perils("Dooms", &blocks[..start]), escape)
    }
}

fn start_of_last_doom(blocks: &[PostBlock], doom_count: usize) -> usize {
    let is_marked = blocks.iter().any(|block| block.marker.is_some() || block.grid().is_some());
    if !is_marked {
        // Each Doom is taken to have at least one paragraph.
        return doom_count.saturating_sub(1);
    }
    let list = lists::find(blocks);
    match list.items.last() {
        Some(last) => blocks.len() - list.after.len() - last.len(),
        None => 0,
    }
}

/// Whether the first line, such as "Doom of the Moth", heads the list and does not name a Doom.
fn has_heading_over_dooms(blocks: &[PostBlock]) -> bool {
    let Some(first) = blocks.first() else { return false };
    if first.marker.is_some() || label(first).is_none() || first.named().is_some() {
        return false;
    }
    let titles = blocks.iter().filter(|block| block.marker.is_none() && block.is_title()).count();
    let is_above_item = blocks.get(1).is_some_and(|next| next.marker.is_some() || next.is_title());
    titles < TITLES_OF_NAMED_DOOMS || is_above_item
}

fn tells_of_escape(block: &PostBlock) -> bool {
    let lower = block.plain.to_lowercase();
    block.marker.is_none()
        && ESCAPE_WORDS.iter().any(|words| lower.contains(words))
        && block.named().is_none_or(|(name, _)| !name.to_lowercase().contains("doom"))
}
