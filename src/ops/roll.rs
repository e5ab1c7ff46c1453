//! Rolling dice, or on a table.

use serde::{Serialize, Serializer};

use super::tables::{dice_of, find_shown};
use super::{Failure, FrontEnd, LazyPack};
use crate::diagnostic::Slip;
use crate::dice::{Dice, Misroll, Roller};
use crate::engine::tables::{self, Landing, RowDice, RowRoller};
use crate::library::{EntryTable, Found};
use crate::model::Kind;
use crate::text::{Block, slug};
use crate::view::{Audience, Prose, Run, View, plain_prose};

/// In all the results of one request.
const MAX_ROLLS_IN_PLACE_IN_ALL: usize = 500_000;
const MAX_MEGABYTES_IN_PLACE_IN_ALL: usize = 20;

/// Dice have no longer run of letters than the `kh` of `4d6kh3`.
const MAX_LETTER_BYTES: usize = 2;

pub struct RollRequest {
    /// Dice, or the name of a table.
    pub what: String,
    pub times: u32,
    pub audience: Audience,
}

#[derive(Serialize)]
pub struct RollResults<'a> {
    pub rolls: Vec<RollResult<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum RollResult<'a> {
    Dice {
        total: i64,
        dice: Vec<RolledDie>,
    },
    Table {
        /// The roll on the table that was asked for.
        total: i64,
        /// That table's row, and then a row of each table that it sent on to.
        rows: Vec<RolledRow<'a>>,
        /// Whether a limit left some `[[roll:…]]` unrolled.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        cut_short: bool,
    },
}

#[derive(Serialize)]
pub struct RolledDie {
    pub face: u32,
    pub kept: bool,
}

#[derive(Serialize)]
pub struct RolledRow<'a> {
    #[serde(flatten)]
    pub roll: TableRoll,
    /// The dice and the `[[roll:…]]` in it have been rolled too.
    #[serde(serialize_with = "as_plain_text")]
    pub text: Prose<'a>,
    /// The roll for each column, if the table has `each_column`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub totals: Vec<i64>,
    /// What was rolled for the `[[roll:…]]` in it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub in_place: Vec<TableRoll>,
    /// The table's name, as it is printed.
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub dice: Dice,
}

#[derive(Serialize)]
pub struct TableRoll {
    /// The table's id. For one inside an entry, its name written as an id.
    pub table: String,
    /// The `kind:id` of the entry that the table is inside.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    pub total: i64,
}

impl TableRoll {
    fn new(table: EntryTable<'_>, total: i64) -> Self {
        let key = &table.entry.key;
        match table.inner_name() {
            Some(name) => Self { table: slug(name), entry: Some(key.to_string()), total },
            None => Self { table: key.id.to_string(), entry: None, total },
        }
    }
}

fn as_plain_text<S: Serializer>(text: &Prose<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&plain_prose(text))
}

/// Ordinary dice are rolled without opening the pack.
pub fn roll<'a>(
    front_end: &FrontEnd,
    pack: &'a LazyPack<'_>,
    request: &RollRequest,
    roller: &mut dyn Roller,
) -> Result<RollResults<'a>, Failure> {
    let what = &request.what;
    let as_dice = read_dice(what, pack);
    let mut rolls = Vec::new();

    if let Ok(dice) = &as_dice
        && !names_a_table(what, dice, pack)
    {
        for _ in 0..request.times {
            rolls.push(roll_dice(dice, roller)?);
        }
        return Ok(RollResults { rolls });
    }

    let view = View::new(pack.sound_library()?, request.audience);
    let table = match (find_shown(front_end, &view, what), as_dice) {
        (Ok(table), _) => table,
        (Err(_), Err(bad_dice)) if looks_like_dice(what) => return Err(bad_dice.into()),
        (Err(no_table), _) => return Err(no_table),
    };
    dice_of(&view, table)?;

    let mut spent = RolledInPlace::default();
    for _ in 0..request.times {
        rolls.push(roll_table(&view, table, roller, &mut spent)?);
        spent.check()?;
    }
    Ok(RollResults { rolls })
}

/// How much the `[[roll:…]]` of one request have come to.
#[derive(Default)]
struct RolledInPlace {
    rolls: usize,
    bytes: usize,
}

impl RolledInPlace {
    fn check(&self) -> Result<(), Failure> {
        let excess = if self.rolls > MAX_ROLLS_IN_PLACE_IN_ALL {
            format!("{MAX_ROLLS_IN_PLACE_IN_ALL} further rolls")
        } else if self.bytes > MAX_MEGABYTES_IN_PLACE_IN_ALL << 20 {
            format!("{MAX_MEGABYTES_IN_PLACE_IN_ALL} MB of further results")
        } else {
            return Ok(());
        };
        Err(Failure::Refused(format!("this leads to more than {excess}; roll it fewer times")))
    }
}

/// Reads dice that the user typed. Only a dot needs the pack, whose language says whether it is a
/// decimal point or groups thousands. Errors in the pack do not stop dice from being read.
pub(super) fn read_dice(written: &str, pack: &LazyPack<'_>) -> Result<Dice, Slip> {
    if written.contains('.')
        && let Some(library) = pack.library()
    {
        return library.pack.targets.notation.without_grouping_dots(written).parse();
    }
    written.parse()
}

/// Whether `written` reads as `dice` only by chance, like a table called "K9" or "d6 x d6".
fn names_a_table(written: &str, dice: &Dice, pack: &LazyPack<'_>) -> bool {
    if dice.is_plain_sum() && written.contains(['d', 'D']) {
        return false;
    }

    // Looking a name up ignores its signs, but `(2d6)` must not find a table called "2d6".
    let has_signs = written.chars().any(|c| !c.is_alphanumeric() && c != ' ');
    if has_signs || !written.contains(char::is_alphabetic) {
        return false;
    }

    let Some(library) = pack.library() else { return false };
    matches!(library.names.find(Some(Kind::Table), written), Found::One(_))
}

/// Whether words that are neither dice nor a table were probably meant as dice.
fn looks_like_dice(written: &str) -> bool {
    let has_digit = written.contains(|c: char| c.is_ascii_digit());
    let mut letter_runs = written.split(|c: char| !c.is_alphabetic());
    has_digit && letter_runs.all(|letters| letters.len() <= MAX_LETTER_BYTES)
}

fn roll_dice<'a>(dice: &Dice, roller: &mut dyn Roller) -> Result<RollResult<'a>, Misroll> {
    let rolled = dice.roll(roller)?;
    let dice = rolled.faces.into_iter().map(|(face, kept)| RolledDie { face, kept }).collect();
    Ok(RollResult::Dice { total: rolled.total, dice })
}

fn roll_table<'a>(
    view: &View<'a>,
    table: EntryTable<'a>,
    roller: &mut dyn Roller,
    spent: &mut RolledInPlace,
) -> Result<RollResult<'a>, Misroll> {
    let landings = tables::roll(view.library, table, |next| view.shows(next), roller)?;
    let mut row_roller = RowRoller::new(view.library, &view.audience, roller, RowDice::Rolled);
    let mut rows = Vec::new();
    for Landing { table, dice, roll, column_rolls, row } in landings {
        let rolls_before = row_roller.rolls.len();
        let text = match row {
            Some(row) => {
                let row = row_roller.finish(table, row)?;
                let entries_in_place = std::mem::take(&mut row_roller.entries);
                let stat_lines = view.stat_lines_of(&row, &entries_in_place);
                if !entries_in_place.is_empty() {
                    spent.bytes += plain_prose(&stat_lines).len();
                }
                [view.result(table, &row), stat_lines].concat()
            }
            None => vec![Block::Paragraph(vec![Run::Text("No row has this number.".into())])],
        };

        let in_place = row_roller.rolls[rolls_before..].iter();
        rows.push(RolledRow {
            roll: TableRoll::new(table, roll),
            text,
            totals: column_rolls,
            in_place: in_place.map(|&(table, roll)| TableRoll::new(table, roll)).collect(),
            name: view.table_name(table),
            dice,
        });
    }

    spent.rolls += row_roller.rolls.len();
    spent.bytes += row_roller.bytes;
    let total = rows.first().map_or(0, |first| first.roll.total);
    Ok(RollResult::Table { total, rows, cut_short: row_roller.is_cut_short })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Given;
    use crate::source::{MemoryFiles, Sources};

    const MANIFEST: &str = "[pack]\nformat = 1\nid = 'moor'\ntitle = 'The Moor'\n";
    const TABLES: &str = "
        [table.k9]
        name = 'K9'
        rows = ['A stray.', { text = '1d4 hounds.', then = 'moods' }]

        [table.moods]
        name = 'Moods'
        rows = ['Calm.', 'Hungry.']
    ";

    /// The JSON of one roll, with dice that fall as `faces`, in a pack that has `content`.
    fn roll_in(content: &str, what: &str, faces: &[u32]) -> Result<String, Failure> {
        let files = MemoryFiles::from_iter([("pack.toml", MANIFEST), ("tables.toml", content)]);
        let front_end = FrontEnd::new(Sources::new(files));
        let pack = LazyPack::new(&front_end, None);
        let request = RollRequest { what: what.into(), times: 1, audience: Audience::Gm };
        let mut roller = Given::new(faces.to_vec(), front_end.control_names);
        let results = roll(&front_end, &pack, &request, &mut roller)?;
        Ok(serde_json::to_string(&results.rolls[0]).unwrap())
    }

    #[test]
    fn only_a_table_needs_a_sound_pack() {
        assert_eq!(
            roll_in("not TOML", "2d6kh1+1", &[2, 5]).unwrap(),
            r#"{"total":6,"dice":[{"face":2,"kept":false},{"face":5,"kept":true}]}"#
        );
        assert!(matches!(roll_in("not TOML", "moods", &[1]), Err(Failure::Mistakes(_))));
    }

    #[test]
    fn a_table_whose_name_reads_as_dice_is_rolled_and_followed() {
        let expected = concat!(
            r#"{"total":2,"rows":[{"table":"k9","total":2,"text":"1d4 (3) hounds."},"#,
            r#"{"table":"moods","total":1,"text":"Calm."}]}"#,
        );
        assert_eq!(roll_in(TABLES, "K9", &[2, 1, 3]).unwrap(), expected);
    }

    #[test]
    fn bad_dice_are_invalid_and_an_unknown_table_is_refused() {
        assert!(matches!(roll_in(TABLES, "2d0", &[]), Err(Failure::Invalid(_))));
        assert!(matches!(roll_in(TABLES, "20 ravens", &[]), Err(Failure::Refused(_))));
    }
}
