//! The library as its readers see it, in a shape that knows nothing of kinds or of any output.
//!
//! Every back end is written from this, and so none has to think about what players may see.

mod backlinks;
mod credits;
mod document;
mod draft;
mod kinds;
mod listing;
mod outline;
mod rich;
mod rolls;

use std::{borrow::Cow, sync::OnceLock};

pub use credits::{Credit, credit_line};
pub use document::{Document, Labelled, Listed, Part, RollRow, RollTable, Section};
pub use listing::PriceList;
pub use outline::{Content, Outline};
pub use rich::{Line, Prose, Span, plain_line, plain_prose};

use crate::library::{Entry, Library, Targets};
use crate::model::Key;
use crate::text::{Block, Values};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Gm,
    Players,
}

pub struct View<'a> {
    pub library: &'a Library,
    pub audience: Audience,
    /// With these, a formula has its value beside it.
    pub values: Option<Values>,
    backlinks: OnceLock<backlinks::Backlinks<'a>>,
}

impl<'a> View<'a> {
    pub fn new(library: &'a Library, audience: Audience) -> Self {
        Self { library, audience, values: None, backlinks: OnceLock::new() }
    }

    pub fn shows(&self, entry: &Entry) -> bool {
        self.audience == Audience::Gm || !entry.common.gm_only
    }

    /// The entries that the audience may see, in the library's order.
    pub fn entries(&self) -> impl Iterator<Item = &'a Entry> {
        self.library.all().filter(|entry| self.shows(entry))
    }

    pub fn get(&self, key: &Key) -> Option<&'a Entry> {
        self.library.entry(key).filter(|entry| self.shows(entry))
    }

    pub fn entry(&self, entry: &'a Entry) -> Document<'a> {
        let mut draft = draft::Draft::new(self, entry);
        kinds::describe(&entry.body, &mut draft);
        draft.finish()
    }

    /// `text` with the game's values in it, still as Markdown.
    pub fn fill<'t>(&self, text: &'t str) -> Cow<'t, str> {
        self.library.fill(text, (self.audience == Audience::Players).then_some("(ask the GM)"))
    }

    /// What the pack says of itself.
    pub fn description(&self) -> Prose<'a> {
        let pack = &self.library.pack;
        self.reader(&pack.targets).prose(pack.info.description.as_deref().unwrap_or_default())
    }

    /// The opening words of an entry, for an index.
    pub fn summary(&self, entry: &'a Entry) -> String {
        let text = entry.common.text.as_deref().unwrap_or_default();
        rich::opening(&self.reader(&entry.targets).prose(text))
    }

    /// A line to tell an entry by among matches: its opening words, or else its first stats or section.
    pub fn gist(&self, entry: &'a Entry) -> String {
        let opening = self.summary(entry);
        if !opening.is_empty() {
            return opening;
        }
        let Document { stats, sections, .. } = self.entry(entry);
        if stats.is_empty() {
            let first = sections.iter().find(|section| !section.is_aside()).map(Section::plain).unwrap_or_default();
            return rich::opening(&[Block::Paragraph(vec![Span::text(first.replace('\n', " · "))])]);
        }
        let stats = stats.iter().take(4);
        stats.map(|stat| format!("{} {}", stat.label, plain_line(&stat.value))).collect::<Vec<_>>().join(" · ")
    }

    fn is_secret(&self, key: &Key) -> bool {
        let entry = self.library.entries.get(key).or_else(|| self.library.removed.get(key));
        entry.is_some_and(|entry| !self.shows(entry))
    }

    fn reader(&self, targets: &'a Targets) -> rich::Reader<'_, 'a> {
        rich::Reader { view: self, targets }
    }
}
