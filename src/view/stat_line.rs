//! An entry's numbers on one line, for where it is met: a room, or a row that was rolled.

use std::sync::OnceLock;

use super::builder::DocumentBuilder;
use super::kinds::{self, declared};
use super::rich::{joined, without_footnotes};
use super::{Line, Run, View};
use crate::library::Entry;
use crate::model::{KeyPrint, Layout};
use crate::text::Block;

/// No line starts with the dot.
const SEPARATOR: &str = "\u{a0}· ";

impl<'a> View<'a> {
    /// "HD 4 · Morale 9 · Ladle. 1d8". Empty for an entry that is not printed as a stat block, or
    /// that the audience may not see.
    pub fn stat_line(&self, entry: &'a Entry) -> Line<'a> {
        if self.layout(entry.key.kind) != Layout::Block || !self.shows(entry) {
            return Vec::new();
        }
        self.stats_of_any_kind(entry)
    }

    /// It is made only once, since one monster may be in every room.
    pub(super) fn stats_of_any_kind(&self, entry: &'a Entry) -> Line<'a> {
        let entries = &self.library.entries;
        let Some(index) = entries.get_index_of(&entry.key) else { return Vec::new() };
        let lines = self.stat_lines.get_or_init(|| vec![OnceLock::new(); entries.len()]);
        lines[index].get_or_init(|| self.make_stat_line(entry)).clone()
    }

    /// The declared sections are not built, since they may hold the stat line that is being made.
    fn make_stat_line(&self, entry: &'a Entry) -> Line<'a> {
        let mut builder = DocumentBuilder::new(self, entry);
        kinds::describe_body(&entry.body, &mut builder);
        declared::add_stats(entry, &mut builder);
        builder.add_fields();

        let mut parts = Vec::new();
        for stat in builder.document.stats {
            let mut part = self.apart(vec![Run::Text(stat.label)]);
            part.push(Run::text("\u{a0}"));
            part.extend(self.apart(stat.value));
            parts.push(part);
        }
        parts.extend(self.openings(entry));
        without_footnotes(&joined(parts, SEPARATOR)).into_owned()
    }

    /// The first paragraph of each text that was declared to be in the stat line.
    fn openings(&self, entry: &'a Entry) -> Vec<Line<'a>> {
        let kind = entry.key.kind;
        let mut openings = Vec::new();
        for (key, declaration) in self.library.kinds().keys(kind) {
            let Some(value) = entry.declared.get(key) else { continue };
            if declaration.print(kind) != KeyPrint::InStatLine {
                continue;
            }
            for prose in declared::texts(value, self.reader(&entry.targets)) {
                if let Some(Block::Paragraph(content)) = prose.into_iter().next() {
                    openings.push(self.apart(content.into_iter().map(subdued).collect()));
                }
            }
        }
        openings
    }
}

/// Only the entry's own name is to be bold, and a picture has no place in a line.
fn subdued(run: Run<'_>) -> Run<'_> {
    match run {
        Run::Lead(name) => Run::Emphasis(vec![Run::Text(name)]),
        Run::Image { alt, .. } => Run::Text(alt),
        Run::LineBreak => Run::text(" "),
        other => other,
    }
}
