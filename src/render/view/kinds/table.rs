use crate::model::Table;
use crate::render::view::{Part, Span, draft::Draft, odds, rolls::roll_table};
use crate::text::Block;

pub(super) fn describe(table: &Table, draft: &mut Draft<'_, '_>) {
    let mut rolls = roll_table(draft.read, table);
    if let Some(chances) = draft.read.view.odds.as_ref().and_then(|_| odds::of_rows(table)) {
        rolls.columns.push("Chance".into());
        rolls
            .rows
            .iter_mut()
            .zip(chances)
            .for_each(|(row, chance)| row.cells.push(vec![Block::Paragraph(vec![Span::Text(chance)])]));
    }
    draft.section("rows", "", "", vec![Part::Table(rolls)]);
}
