use crate::model::Table;
use crate::render::view::{Part, draft::Draft, rolls::roll_table};

pub(super) fn describe(table: &Table, draft: &mut Draft<'_, '_>) {
    draft.section("rows", "", "", vec![Part::Table(roll_table(draft.read, table))]);
}
