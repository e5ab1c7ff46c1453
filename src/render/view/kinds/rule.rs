use crate::model::Rule;
use crate::render::view::draft::Draft;

pub(super) fn describe(rule: &Rule, draft: &mut Draft<'_, '_>) {
    if let Some(chapter) = &rule.chapter {
        draft.document.subtitle = format!("Rule · {chapter}");
    }
    draft.document.badges.extend(rule.optional.then_some("Optional"));
    draft.text("ruling", "Ruling", rule.ruling.as_ref());
}
