//! Odds as tables. What is too much to count is left out of the reference.

use num_traits::ToPrimitive;

use super::labels::{Label, Labels};
use super::rich::text_line;
use super::words::Plural;
use super::{Line, Prose, Run, View};
use crate::dice::{Die, Distribution, Fraction, RollRange, percent};
use crate::engine::odds::{Caster, Scaling, untrained};
use crate::library::Library;
use crate::model::{Casting, Form, Odds, System, Table, TableDie};
use crate::text::{Align, Block};

/// The reference goes up to the largest pool, but no further than a column has room for.
const MAX_DICE: u8 = 4;
const MAX_CHART_ROWS: i64 = 40;

impl View<'_> {
    /// Whether books and handouts have each spell's table of values.
    pub fn prints_spell_odds(&self) -> bool {
        self.library.pack.book.odds == Some(true)
    }
}

/// A table of plain words and numbers.
pub struct Grid {
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Grid {
    fn with_head(labels: &Labels, head: &[Label]) -> Self {
        let head = head.iter().map(|&label| labels.get(label).into()).collect();
        Self { head, rows: Vec::new() }
    }

    /// Each formula's mean, with its least and most.
    pub fn of_spell(labels: &Labels, scalings: &[Scaling], die: Die) -> Self {
        let mut grid = Self::with_head(labels, &[Label::Average]);
        let most_dice = scalings.first().map_or(0, |first| first.spreads.len());
        grid.head.extend((1..=most_dice).map(|dice| labels.dice(format!("{dice}{die}"))));
        grid.rows = scalings.iter().map(|scaling| scaling_row(labels, scaling)).collect();
        grid
    }

    /// The risk of each try at a written spell, for someone who is no caster.
    pub fn of_untrained(labels: &Labels, system: &System) -> Self {
        let head = [Label::Try, Label::Die, Label::Doom, Label::NoDoomYet];
        let mut grid = Self::with_head(labels, &head);
        for (number, attempt) in (1_usize..).zip(untrained(system)) {
            let die = match attempt.die {
                Some(die) => labels.dice(die),
                None => labels.get(Label::None).into(),
            };
            let doom = percentage(labels, &attempt.doom);
            let unscathed = percentage(labels, &attempt.unscathed);
            grid.rows.push(vec![number.to_string(), die, doom, unscathed]);
        }
        grid
    }

    pub fn prose<'a>(self) -> Prose<'a> {
        let mut align = vec![Align::Right; self.head.len()];
        if let Some(first) = align.first_mut() {
            *first = Align::Left;
        }
        let rows = self.rows.into_iter().map(text_cells).collect();
        vec![Block::Table { align, head: text_cells(self.head), rows }]
    }
}

fn text_cells<'a>(cells: Vec<String>) -> Vec<Line<'a>> {
    cells.into_iter().map(text_line).collect()
}

fn percentage(labels: &Labels, chance: &Fraction) -> String {
    labels.decimal(percent(chance))
}

fn mean(labels: &Labels, mean: &Fraction) -> String {
    labels.decimal(decimal(mean, 1))
}

/// With all of its decimal places.
fn in_full(labels: &Labels, number: &Fraction) -> String {
    if number.is_integer() {
        // A small number is far quicker to write.
        return match number.numer().to_i64() {
            Some(small) => small.to_string(),
            None => number.to_string(),
        };
    }
    labels.decimal(number.to_f64().unwrap_or_default())
}

fn scaling_row(labels: &Labels, scaling: &Scaling) -> Vec<String> {
    let mut row = vec![scaling.formula.written.clone()];
    for spread in scaling.spreads.iter() {
        row.push(match spread {
            Some(spread) if spread.least == spread.most => in_full(labels, &spread.least),
            Some(spread) => {
                let least = in_full(labels, &spread.least);
                let most = in_full(labels, &spread.most);
                format!("{} ({least}–{most})", mean(labels, &spread.mean))
            }
            None => "—".into(),
        });
    }
    row
}

/// "3.5", "7", "4.74"
pub fn decimal(number: &Fraction, places: usize) -> String {
    let scale = 10_f64.powi(places as i32);
    let rounded = (number.to_f64().unwrap_or(0.0) * scale).round() / scale;
    // Adding zero turns -0 into 0.
    (rounded + 0.0).to_string()
}

pub fn most_dice(system: &System) -> u32 {
    let largest_pool = system.casting_dice.iter().copied().max().unwrap_or(0);
    largest_pool.clamp(2, MAX_DICE).into()
}

/// The table that a rule asks for.
pub(super) fn of_rule<'a>(labels: &Labels, library: &Library, odds: Odds) -> Option<Prose<'a>> {
    let system = library.system();
    let grid = match odds {
        Odds::Sum => return sum_chart(labels, system),
        Odds::Untrained if !library.has_untrained_dooms() => return None,
        Odds::Untrained => Grid::of_untrained(labels, system),
        Odds::Wizard => wizard_risks(labels, Caster::in_game(library, Casting::School))?,
        Odds::Witch => witch_risks(labels, Caster::in_game(library, Casting::Tradition))?,
        Odds::Cleric => cleric_risks(labels, system)?,
    };
    Some(grid.prose())
}

fn wizard_risks(labels: &Labels, caster: Caster<'_>) -> Option<Grid> {
    let mut grid = empty_risk_grid(labels, caster, Label::Mishap, Label::Doom);
    grid.rows = risk_rows(labels, caster)?;
    Some(grid)
}

fn witch_risks(labels: &Labels, caster: Caster<'_>) -> Option<Grid> {
    let mut grid = empty_risk_grid(labels, caster, Label::Attention, Label::Grip);
    for &form in Form::ALL {
        let die = caster.system.work_dice.of(form);
        grid.rows.extend(risk_rows(labels, Caster { die, ..caster })?);
    }
    Some(grid)
}

/// It has a column for each risk that the caster runs.
fn empty_risk_grid(labels: &Labels, caster: Caster<'_>, mishap: Label, doom: Label) -> Grid {
    let mut head = vec![Label::Dice, Label::Sum];
    head.extend(caster.those_at_risk(mishap, doom));
    Grid::with_head(labels, &head)
}

/// A row for each number of dice.
fn risk_rows(labels: &Labels, caster: Caster<'_>) -> Option<Vec<Vec<String>>> {
    let mut rows = Vec::new();
    for dice in 1..=most_dice(caster.system) {
        let risks = caster.cast(dice, 0).ok()?;
        let mut row =
            vec![labels.dice(format!("{dice}{}", caster.die)), mean(labels, &risks.sum.mean())];
        for chance in caster.those_at_risk(risks.mishap, risks.doom) {
            row.push(percentage(labels, &chance));
        }
        rows.push(row);
    }
    Some(rows)
}

/// A row for each die that a cleric may come to roll.
fn cleric_risks(labels: &Labels, system: &System) -> Option<Grid> {
    let mut dice = vec![system.blessed_die];
    dice.extend(&system.faith_chain);

    let head = [Label::EachDie, Label::Fizzles, Label::IsSpent, Label::AddsToSum];
    let mut grid = Grid::with_head(labels, &head);
    for die in dice {
        let caster = Caster { die, ..Caster::new(system, Casting::Faith) };
        let risks = caster.cast(1, 0).ok()?;
        grid.rows.push(vec![
            labels.dice(die),
            percentage(labels, &risks.fizzle),
            percentage(labels, &risks.mean_spent),
            mean(labels, &risks.sum.mean()),
        ]);
    }
    Some(grid)
}

/// A bar chart with a row for each sum, and a column for each number of a wizard's dice.
fn sum_chart<'a>(labels: &Labels, system: &System) -> Option<Prose<'a>> {
    let caster = Caster::new(system, Casting::School);
    let mut head = vec![text_line(labels.get(Label::Sum))];
    let mut columns = Vec::new();
    for dice in 1..=most_dice(system) {
        head.push(text_line(labels.counted(dice, Plural::DICE)));
        columns.push(caster.cast(dice, 0).ok()?.sum);
    }

    let highest_sum = columns.last()?.most();
    if highest_sum > MAX_CHART_ROWS {
        return None;
    }

    // More dice only spread the chances out, so one die has the longest bar.
    let best_chance = columns.first()?.chances().map(|(_, chance)| chance).max()?;
    let mut rows = Vec::new();
    for sum in 1..=highest_sum {
        let mut row = vec![text_line(sum)];
        row.extend(columns.iter().map(|sums| chart_cell(labels, sums, sum, &best_chance)));
        rows.push(row);
    }
    Some(vec![Block::Table { align: vec![Align::Left; head.len()], head, rows }])
}

fn chart_cell<'a>(
    labels: &Labels,
    sums: &Distribution,
    sum: i64,
    best_chance: &Fraction,
) -> Line<'a> {
    if sum < sums.least() || sum > sums.most() {
        return Vec::new();
    }
    let chance = sums.chance_of(RollRange::exactly(sum));
    let share = (&chance / best_chance).to_f64().unwrap_or(0.0);
    let length = (share * 100.0).ceil() as u8;
    vec![Run::Bar(length), Run::Text(format!("\u{a0}{}", percentage(labels, &chance)))]
}

/// The chance of each row, unless they are all the same.
pub(super) fn of_rows(labels: &Labels, table: &Table) -> Option<Vec<String>> {
    let Some(TableDie::Rolled(die)) = &table.die else { return None };
    if !die.is_quick_to_count() {
        return None;
    }

    let totals = die.distribution().ok()?;
    let chances: Vec<_> = table.ranged_rows().map(|(range, _)| totals.chance_of(range)).collect();
    if chances.iter().all(|chance| *chance == chances[0]) {
        return None;
    }
    Some(chances.iter().map(|chance| percentage(labels, chance)).collect())
}
