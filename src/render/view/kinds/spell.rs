use crate::model::Spell;
use crate::render::view::draft::Draft;

pub(super) fn describe(spell: &Spell, draft: &mut Draft<'_, '_>) {
    draft.text_stat("Range", spell.range.as_deref());
    draft.text_stat("Target", spell.target.as_deref());
    draft.text_stat("Duration", spell.duration.as_deref());
}
