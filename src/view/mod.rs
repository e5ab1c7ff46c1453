//! The library as its readers see it, in a shape that knows nothing of kinds or of any output.
//!
//! Every back end is written from this, and so none has to think about what players may see.

mod alphabet;
mod anchors;
mod artists;
mod backlinks;
mod builder;
mod casters;
mod credits;
mod deck;
mod direction;
mod document;
mod equipment;
mod footnotes;
mod index;
mod kind_words;
mod kinds;
pub mod labels;
mod layout;
mod listing;
mod live;
mod magic;
mod odds;
mod order;
mod outline;
mod passages;
mod plain;
mod quotes;
mod reader;
mod rich;
mod rollable;
mod rolls;
mod roster;
mod screen;
mod secrecy;
mod selection;
mod sheet;
mod stat_line;
mod stats;
mod summary;
mod table_names;
#[cfg(test)]
mod tests;
mod values;
mod words;

use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;
use rayon::prelude::*;

pub use anchors::Anchor;
pub use casters::Peril;
pub use credits::{Credit, credit_line, notices};
pub use direction::{ISOLATE_END, ISOLATE_START};
pub use document::{
    Document, Labelled, ListedEntry, Role, RollRow, RollTable, Section, SectionPart,
};
pub use footnotes::{Footnote, Footnoted};
pub use listing::PriceList;
pub use live::LiveMark;
pub use odds::{Grid, decimal, most_dice};
pub use outline::{ChapterContent, Outline};
pub use plain::{bar, plain_line, plain_prose};
pub use rich::{Line, PictureSetting, Prose, Run};
pub use rollable::RollableRow;
pub use secrecy::{Audience, SECRET};
pub use sheet::{Figure, Sheet};

use crate::engine::odds::SpellOdds;
use crate::library::{Entry, Library, Pack};
use crate::model::{Key, Kind};
use crate::text::Values;
use labels::Labels;

pub struct View<'a> {
    pub library: &'a Library,
    pub audience: Audience,
    /// Decides on `[!GM]` boxes. It differs from `audience` only in play.
    box_audience: Audience,
    /// The words that glogc prints around the pack's own.
    pub labels: &'a Labels,
    /// With these, a formula has its value beside it.
    pub values: Option<Values>,
    /// With these, it is a reference, which prints odds beside its rules, spells and tables.
    odds: Option<SpellOdds<'a>>,
    /// Whether it is for the site, where dice can be rolled and sections linked to.
    is_live: bool,
    kind_words: OnceLock<IndexMap<Kind, kind_words::KindWords>>,
    backlinks: OnceLock<backlinks::Backlinks<'a>>,
    positions: OnceLock<order::Positions<'a>>,
    /// In the order of the library's entries.
    stat_lines: OnceLock<Vec<OnceLock<Line<'a>>>>,
    /// In the same order.
    documents: OnceLock<Vec<OnceLock<Arc<Document<'a>>>>>,
}

impl<'a> View<'a> {
    pub fn new(library: &'a Library, audience: Audience) -> Self {
        Self {
            library,
            audience,
            box_audience: audience,
            labels: &library.pack.labels,
            values: None,
            odds: None,
            is_live: false,
            kind_words: OnceLock::new(),
            backlinks: OnceLock::new(),
            positions: OnceLock::new(),
            stat_lines: OnceLock::new(),
            documents: OnceLock::new(),
        }
    }

    pub fn with_odds(self) -> Self {
        let odds = SpellOdds::new(self.library, self.audience, None);
        Self { odds: Some(odds), documents: OnceLock::new(), ..self }
    }

    pub fn for_site(library: &'a Library, audience: Audience) -> Self {
        Self::new(library, audience).with_odds().live()
    }

    /// With dice and tables that a script can roll.
    pub fn live(self) -> Self {
        Self { is_live: true, documents: OnceLock::new(), stat_lines: OnceLock::new(), ..self }
    }

    /// With other words than its pack's.
    pub fn with_labels(self, labels: &'a Labels) -> Self {
        Self { labels, ..self.afresh() }
    }

    /// With no translation, and none of the pack's own labels.
    pub fn in_english(&self) -> Self {
        Self { labels: Labels::english(), ..self.afresh() }
    }

    pub fn with_values(&self, values: &Values) -> Self {
        Self { labels: self.labels, values: Some(values.clone()), ..self.afresh() }
    }

    /// For the same readers, with nothing worked out yet.
    fn afresh(&self) -> Self {
        let Self { box_audience, is_live, .. } = *self;
        Self { box_audience, is_live, ..Self::new(self.library, self.audience) }
    }

    /// The entries that the audience may see, in the library's order.
    pub fn entries(&self) -> impl Iterator<Item = &'a Entry> {
        self.library.all().filter(|entry| self.shows(entry))
    }

    pub fn get(&self, key: &Key) -> Option<&'a Entry> {
        self.library.entry(key).filter(|entry| self.shows(entry))
    }

    pub fn entry(&self, entry: &'a Entry) -> Document<'a> {
        let mut builder = builder::DocumentBuilder::new(self, entry);
        kinds::describe(entry, &mut builder);
        let mut document = builder.finish();
        if self.is_live {
            self.make_live(&mut document);
        }
        document
    }

    /// The same as [`Self::entry`], but made only once. A spell is on its own page, on its
    /// school's, in the book and in the index.
    pub fn document(&self, entry: &'a Entry) -> Arc<Document<'a>> {
        let entries = &self.library.entries;
        let Some(index) = entries.get_index_of(&entry.key) else {
            return Arc::new(self.entry(entry));
        };
        let documents = self.documents.get_or_init(|| vec![OnceLock::new(); entries.len()]);
        let document = documents[index].get_or_init(|| Arc::new(self.entry(entry)));
        Arc::clone(document)
    }

    /// Makes every document now. Threads that need them in the same order would take turns.
    pub fn make_documents(&self) {
        let entries: Vec<&Entry> = self.entries().collect();
        entries.into_par_iter().for_each(|entry| {
            self.document(entry);
        });
    }

    /// What a pack says of itself.
    pub fn description(&self, pack: &'a Pack) -> Prose<'a> {
        let description = pack.info.description.as_deref().unwrap_or_default();
        self.reader(&pack.targets).prose(description)
    }
}
