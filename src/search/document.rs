//! The words of an entry, read from the view: what a reader can see is what search can find.

use super::words::fold;
use crate::library::Entry;
use crate::render::view::{Part, Span, View, plain_line, plain_prose};
use crate::text::Block;

/// Folded text.
pub struct Body {
    /// Everything on an entry's page. The spells that it lists count by name only, since each has its own.
    pub text: String,
    /// The names of its features, Dooms and the like.
    pub passages: Vec<String>,
}

impl Body {
    pub fn of<'a>(view: &View<'a>, entry: &'a Entry) -> Self {
        let document = view.entry(entry);
        let mut pieces = vec![document.subtitle, document.badges.join(" "), plain_prose(&document.text)];
        pieces.extend(document.stats.into_iter().flat_map(|stat| [stat.label, plain_line(&stat.value)]));
        let mut passages = Vec::new();
        for section in document.sections {
            pieces.extend([section.title, section.note]);
            for part in section.parts {
                let texts = match part {
                    Part::Prose(prose) => vec![prose],
                    Part::Table(table) => {
                        pieces.extend(table.columns);
                        table.rows.into_iter().flat_map(|row| row.cells).collect()
                    }
                    Part::Entries { items, .. } => {
                        pieces.extend(items.iter().map(|item| item.name.into()));
                        continue;
                    }
                };
                pieces.extend(texts.iter().map(|prose| plain_prose(prose)));
                passages.extend(texts.iter().flatten().flat_map(passage_names));
            }
        }
        Self { text: fold(&pieces.join("\n")), passages }
    }
}

fn passage_names(block: &Block<Span<'_>>) -> Vec<String> {
    match block {
        Block::Paragraph(content) if let Some(Span::Lead(name)) = content.first() => vec![fold(name)],
        Block::List { items, .. } => items.iter().flatten().flat_map(passage_names).collect(),
        _ => Vec::new(),
    }
}
