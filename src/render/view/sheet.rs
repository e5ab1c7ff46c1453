//! A character sheet. An empty value is a blank to write in.

use super::{Labelled, Line, Section, View};
use crate::library::Entry;
use crate::model::Stat;

#[derive(Default)]
pub struct Sheet<'a> {
    pub name: &'a str,
    /// Race, class, level and the like.
    pub identity: Vec<Labelled<'a>>,
    /// The note is the bonus.
    pub stats: Vec<Figure>,
    /// The note is how it adds up.
    pub numbers: Vec<Figure>,
    pub convictions: Vec<Line<'a>>,
    /// Languages and money.
    pub details: Vec<Labelled<'a>>,
    /// What each takes in slots, and the thing.
    pub equipment: Vec<Labelled<'a>>,
    pub slots_used: String,
    /// Pools, where spells are kept, and how near the end is. Empty for someone who has none of these.
    pub magic: Vec<Labelled<'a>>,
    pub features: Vec<Section<'a>>,
    pub spells: Vec<&'a Entry>,
}

pub struct Figure {
    pub label: &'static str,
    pub value: String,
    pub note: String,
}

impl<'a> View<'a> {
    pub fn blank_sheet(&self) -> Sheet<'a> {
        let system = self.library.system();
        let blanks =
            |labels: &[&str]| labels.iter().map(|&label| Labelled { label: label.into(), value: Vec::new() }).collect();
        let figure = |label, note: String| Figure { label, value: String::new(), note };
        Sheet {
            identity: blanks(&["Race", "Templates", "Level", "XP", "Skill"]),
            stats: Stat::ALL.iter().map(|stat| figure(stat.word(), String::new())).collect(),
            numbers: vec![
                figure("Armor Class", format!("{} + armor + shield + DEX", system.base_ac)),
                figure("Save", "by level".into()),
                figure("Max HP", format!("{} + CON at first", system.hit_die)),
                figure("HP", String::new()),
                figure("Conviction", format!("a point adds {} to a d20", system.conviction_bonus)),
            ],
            convictions: vec![Vec::new(); system.min_convictions.into()],
            details: blanks(&["Languages", "Money"]),
            magic: blanks(&["School", "Dice", "Memorized", "Spellbook", "Scrolls", "Dooms"]),
            ..Sheet::default()
        }
    }
}
