//! The words of an entry, read from the view: what a reader can see is what search can find.

use crate::library::Entry;
use crate::render::view::{Part, View, plain_line, plain_prose};

/// Everything on an entry's page. The spells that it lists count by name only, since each has its own.
pub fn body<'a>(view: &View<'a>, entry: &'a Entry) -> String {
    let document = view.entry(entry);
    let mut pieces = vec![document.subtitle, document.badges.join(" "), plain_prose(&document.text)];
    pieces.extend(document.stats.into_iter().flat_map(|stat| [stat.label, plain_line(&stat.value)]));
    for section in document.sections {
        pieces.extend([section.title, section.note]);
        for part in section.parts {
            match part {
                Part::Prose(prose) => pieces.push(plain_prose(&prose)),
                Part::Table(table) => {
                    pieces.extend(table.columns);
                    pieces.extend(table.rows.iter().flat_map(|row| &row.cells).map(|cell| plain_prose(cell)));
                }
                Part::Entries { items, .. } => pieces.extend(items.iter().map(|item| item.name.into())),
            }
        }
    }
    pieces.join("\n")
}
