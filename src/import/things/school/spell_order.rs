//! A school's spells in their order. A list of names is tied to the descriptions by name.

use super::parts::SchoolPart;
use super::sections::SchoolSection;
use crate::diagnostic::quoted;
use crate::import::draft::ImportDraft;
use crate::import::post::{PostBlock, without_aside};
use crate::import::things::spells::SpellParts;
use crate::import::things::titles::{are_alike, name_key};
use crate::import::things::{doubts, spell_list};
use crate::model::Kind;

/// A longer list is not searched for names that are only spelled alike.
const MAX_COMPARED: usize = 200;

#[derive(Default)]
pub struct SchoolSpells {
    pub listed: Vec<String>,
    pub emblem: Option<usize>,
    pub rare: Vec<String>,
}

struct ListedSpell<'a> {
    part: SchoolPart,
    blocks: &'a [PostBlock],
    parts: SpellParts<'a>,
    name_key: String,
}

/// What is no spell is added to `text`.
pub fn read(
    draft: &mut ImportDraft<'_>,
    sections: &[SchoolSection],
    text: &mut Vec<PostBlock>,
) -> SchoolSpells {
    let mut spells: Vec<ListedSpell<'_>> = Vec::new();
    for section in sections.iter().filter(|section| section.part.has_spells()) {
        for blocks in spell_list::split(&section.blocks, text) {
            let spell = ListedSpell::new(section.part, blocks);
            match mention_of(&spells, &spell) {
                Some(index) => write_out(draft, &mut spells[index], spell),
                None => spells.push(spell),
            }
        }
    }

    let mut found = SchoolSpells::default();
    let mut emblems = 0;
    for spell in spells {
        let part = spell.part;
        let id = spell.add(draft);
        if part == SchoolPart::Rare {
            found.rare.push(id);
            continue;
        }
        found.listed.push(id);
        emblems = if part == SchoolPart::Emblems { emblems + 1 } else { 0 };
    }
    if emblems > 0 {
        found.emblem = Some(emblems);
    }
    found
}

/// Puts a spell in the place of its bare name.
fn write_out<'a>(
    draft: &mut ImportDraft<'_>,
    mention: &mut ListedSpell<'a>,
    spell: ListedSpell<'a>,
) {
    draft.understand(without_aside(&mention.parts.name));
    if mention.name_key != spell.name_key {
        let message = doubts::of_spelling(&spell.parts.name, &mention.parts.name);
        draft.note(spell.parts.line, message);
    }

    // Either place may tell that it is an emblem or rare.
    let part = if spell.part == SchoolPart::Spells { mention.part } else { spell.part };
    *mention = ListedSpell { part, ..spell };
}

/// The index of the bare name that this spell writes out.
fn mention_of(spells: &[ListedSpell<'_>], spell: &ListedSpell<'_>) -> Option<usize> {
    if spell.parts.is_only_a_name() {
        return None;
    }
    let mut first_alike = None;
    for (index, known) in spells.iter().enumerate().take(MAX_COMPARED) {
        if !known.parts.is_only_a_name() {
            continue;
        }
        if known.name_key == spell.name_key {
            return Some(index);
        }
        if first_alike.is_none() && are_alike(&known.name_key, &spell.name_key) {
            first_alike = Some(index);
        }
    }
    first_alike
}

impl<'a> ListedSpell<'a> {
    fn new(mut part: SchoolPart, blocks: &'a [PostBlock]) -> Self {
        let mut parts = SpellParts::of(blocks);
        // As in `Lights Out (emblem)`.
        if let Some((name, mark)) = parts.name.rsplit_once(['(', '['])
            && mark.to_lowercase().starts_with("emblem")
        {
            parts.name = name.trim().into();
            part = SchoolPart::Emblems;
        }
        Self { part, blocks, name_key: name_key(&parts.name), parts }
    }

    /// Returns its id.
    fn add(self, draft: &mut ImportDraft<'_>) -> String {
        let name = &self.parts.name;
        if self.parts.is_only_a_name()
            && let Some(id) = draft.known_id(Kind::Spell, without_aside(name))
        {
            let message =
                format!("{} has only a name, so the pack's spell `{id}` is used", quoted(name));
            draft.understand(without_aside(name));
            draft.note(self.parts.line, message);
            return id.into();
        }
        let key = self.parts.add(draft);
        draft.cover(&key, self.blocks);
        key.id.into()
    }
}
