//! Finding entries by a name, some words or a question.

use serde::{Serialize, Serializer};

use super::{Failure, FrontEnd};
use crate::library::{Entry, Library};
use crate::model::Kind;
use crate::render::terminal;
use crate::search::Index;
use crate::text::{Values, worked_out};
use crate::view::{Audience, View, plain_line};

pub struct LookupRequest {
    pub query: String,
    pub kind: Option<Kind>,
    /// The faces of a cast, to work formulas out with.
    pub rolls: Vec<u32>,
    pub audience: Audience,
}

pub struct Matches<'a> {
    view: View<'a>,
    /// The best first.
    pub entries: Vec<&'a Entry>,
}

pub fn lookup<'a>(
    front_end: &FrontEnd,
    library: &'a Library,
    request: &LookupRequest,
) -> Matches<'a> {
    // The ranking is without the rolls, whose values are no words of an entry.
    let plain_view = View::new(library, request.audience);
    let index = Index::for_lookup(&plain_view);
    let entries = index.search(&request.query, request.kind);
    front_end.discard(index);
    front_end.discard(plain_view);

    let mut view = View::new(library, request.audience);
    if !request.rolls.is_empty() {
        view.values = Some(Values { faces: request.rolls.clone(), ..Values::default() });
    }
    Matches { view, entries }
}

impl Matches<'_> {
    /// The best match in full and a line for each other, by the pack's template. Empty if there is
    /// none.
    pub fn as_text(&self, front_end: &FrontEnd, width: usize) -> Result<String, Failure> {
        let Some((best, others)) = self.entries.split_first() else { return Ok(String::new()) };
        let templates = front_end.templates(self.view.library, terminal::DIALECT)?;
        Ok(terminal::lookup(&self.view, &templates, best, others, width)?)
    }
}

impl Serialize for Matches<'_> {
    /// The entries are described only now, since a reader needs just the first in full.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Results<'a> {
            results: Vec<PlainEntry<'a>>,
        }
        let results = self.entries.iter().map(|entry| PlainEntry::new(&self.view, entry)).collect();
        Results { results }.serialize(serializer)
    }
}

/// An entry's page for a program.
#[derive(Serialize)]
pub struct PlainEntry<'a> {
    pub kind: Kind,
    pub id: &'a str,
    pub name: &'a str,
    /// Markdown, with the game's values and the view's rolls filled in.
    pub text: String,
    pub stats: Vec<PlainStat>,
    pub sections: Vec<PlainSection>,
}

#[derive(Serialize)]
pub struct PlainStat {
    pub label: String,
    pub value: String,
}

#[derive(Serialize)]
pub struct PlainSection {
    pub role: &'static str,
    pub title: String,
    pub text: String,
}

impl<'a> PlainEntry<'a> {
    pub fn new(view: &View<'a>, entry: &'a Entry) -> Self {
        let written = entry.common.text.as_deref().unwrap_or_default();
        let mut text = view.markdown(&entry.targets, written);
        if let Some(values) = &view.values {
            text = worked_out(&text, values, entry.targets.notation_of(written));
        }

        let document = view.entry(entry);
        let mut stats = Vec::new();
        for stat in &document.stats {
            stats.push(PlainStat { label: stat.label.clone(), value: plain_line(&stat.value) });
        }
        let mut sections = Vec::new();
        for section in &document.sections {
            sections.push(PlainSection {
                role: section.role.name(),
                title: section.title.clone(),
                text: section.plain(),
            });
        }
        Self { kind: entry.key.kind, id: &entry.key.id, name: entry.name(), text, stats, sections }
    }
}
