//! How large content may be. All of these are far above real use, and keep a stranger's files cheap to check and build.

use crate::diagnostic::{Diagnostic, Place, Slip, SourceFile, codes};
use crate::library::{Entries, Entry};
use crate::model::Kind;
use crate::source::{Node, Value};
use std::sync::Arc;

const MAX_LIST: usize = 10_000;
const MAX_KEYS: usize = 2_000;
const MAX_ENTRIES_OF_A_KIND_IN_A_FILE: usize = 25_000;
const MAX_ENTRIES: usize = 100_000;
/// Links, formulas and images in one text.
pub const MAX_MARKS: usize = 10_000;
/// A `[system.…]` of a few letters can stand for a whole table.
const MAX_VALUES: usize = 20_000;
/// A spell or table is printed again in each entry that lists it.
const MAX_REPEATED_MEGABYTES: usize = 50;

pub fn too_large(place: Place, message: String) -> Diagnostic {
    Slip::new(message).code(codes::TOO_LARGE).help("split it into several").at(place)
}

/// The first list or table that is too long. `depth` is 0 for a content file, and 2 for an entry or manifest.
pub fn in_tree(file: &Arc<SourceFile>, node: &Node, depth: usize) -> Option<Diagnostic> {
    let message = match &node.value {
        Value::List(items) if items.len() > MAX_LIST => format!("this list is longer than {MAX_LIST}"),
        Value::Table(fields) if depth == 1 && fields.len() > MAX_ENTRIES_OF_A_KIND_IN_A_FILE => {
            format!("this file has more than {MAX_ENTRIES_OF_A_KIND_IN_A_FILE} entries of one kind")
        }
        Value::Table(fields) if depth != 1 && fields.len() > MAX_KEYS => {
            format!("there are more than {MAX_KEYS} keys here")
        }
        _ => {
            return node
                .items()
                .iter()
                .chain(node.fields().iter().map(|field| &field.node))
                .find_map(|inner| in_tree(file, inner, depth + 1));
        }
    };
    Some(too_large(file.at(node.span), message))
}

/// At the entry with which a pack grows too large.
pub fn in_pack(own: &[Arc<Entry>], all: &Entries) -> Option<Diagnostic> {
    let (mut values, mut repeated) = (0, 0);
    own.iter().enumerate().find_map(|(before, entry)| {
        let listed = entry
            .targets
            .mentions
            .iter()
            .filter(|mention| !mention.is_link && !["equipment", "rows"].contains(&mention.under));
        let printed = listed
            .filter_map(|mention| all.get(&mention.target))
            .filter(|guest| matches!(guest.key.kind, Kind::Spell | Kind::DccSpell | Kind::Table));
        let (bytes, brought) =
            printed.fold((0, 0), |(bytes, values), guest| (bytes + guest.targets.bytes, values + guest.targets.values));
        (values, repeated) = (values + entry.targets.values + brought, repeated + bytes);
        let message = match () {
            () if before >= MAX_ENTRIES => format!("the pack has more than {MAX_ENTRIES} entries"),
            () if values > MAX_VALUES => format!("the pack fills in more than {MAX_VALUES} values of the game"),
            () if repeated >> 20 >= MAX_REPEATED_MEGABYTES => {
                format!("the pack's lists repeat more than {MAX_REPEATED_MEGABYTES} MB of spells and tables")
            }
            () => return None,
        };
        Some(too_large(entry.origin.spot().place(), message))
    })
}
