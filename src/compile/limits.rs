//! How large content may be.
//!
//! All of these are far above real use, and keep a stranger's files cheap to check and build.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Place, Slip, SourceFile, Span, codes};
use crate::library::{Entries, Entry};
use crate::model::Kind;
use crate::source::{MAX_NESTING, Node};

const MAX_LIST: usize = 10_000;
const MAX_KEYS: usize = 2_000;
const MAX_ENTRIES_OF_A_KIND_IN_A_FILE: usize = 25_000;
const MAX_ENTRIES: usize = 100_000;
const MAX_VALUES_IN_AN_ENTRY: usize = 100_000;
const MAX_VALUES_IN_A_FILE: usize = 500_000;
/// Mistakes against the schema in one file.
pub const MAX_MISTAKES: usize = 50_000;
/// Links, formulas and images in one text.
pub const MAX_MARKS: usize = 10_000;
/// A link finds one of them by going through them all.
pub const MAX_TABLES_IN_AN_ENTRY: usize = 200;
/// A `sentence` may name one long cell many times.
pub const MAX_SENTENCE_MEGABYTES: usize = 1;
/// A `[system.…]` of a few letters can stand for a whole table.
const MAX_FILLED_IN: usize = 20_000;
/// A spell or table is printed again in each entry that lists it.
const MAX_REPEATED_MEGABYTES: usize = 50;

/// Under these keys an entry is only named, and not printed again.
const KEYS_THAT_ONLY_NAME: [&str; 3] = ["equipment", "rows", "tables"];

// A content file holds kinds, and a kind holds entries.
const FILE_DEPTH: usize = 0;
const KIND_DEPTH: usize = 1;
const ENTRY_DEPTH: usize = 2;

pub fn too_large(place: Place, message: String) -> Diagnostic {
    Slip::new(message).code(codes::TOO_LARGE).help("split it into several").at(place)
}

/// The first part of a content file that is too large.
pub fn in_content_file(file: &Arc<SourceFile>, document: &Node) -> Option<Diagnostic> {
    let excess = count_values(document, FILE_DEPTH).err()?;
    Some(too_large(file.at(excess.span), excess.message))
}

/// The first part of a manifest that is too large. It has the limits of one entry.
pub fn in_manifest(file: &Arc<SourceFile>, document: &Node) -> Option<Diagnostic> {
    let excess = count_values(document, ENTRY_DEPTH).err()?;
    Some(too_large(file.at(excess.span), excess.message))
}

/// A part of a file that is past a limit.
struct Excess {
    span: Span,
    message: String,
}

fn count_values(node: &Node, depth: usize) -> Result<usize, Excess> {
    let items = node.items();
    let fields = node.fields();
    if items.is_empty() && fields.is_empty() {
        return Ok(1);
    }

    if depth == KIND_DEPTH {
        let most = MAX_ENTRIES_OF_A_KIND_IN_A_FILE;
        at_most(most, fields.len(), node, "this file", "entries of one kind")?;
    } else {
        at_most(MAX_KEYS, fields.len(), node, "this", "keys")?;
    }
    at_most(MAX_LIST, items.len(), node, "this list", "items")?;
    // Dotted keys inside braces multiply the depth, which the parser does not notice.
    at_most(MAX_NESTING, depth.saturating_sub(ENTRY_DEPTH), node, "this", "levels of nesting")?;

    let mut values = 0;
    for item in items {
        values += count_values(item, depth + 1)?;
    }
    for field in fields {
        values += count_values(&field.node, depth + 1)?;
    }
    match depth {
        FILE_DEPTH => at_most(MAX_VALUES_IN_A_FILE, values, node, "this file", "values")?,
        ENTRY_DEPTH => at_most(MAX_VALUES_IN_AN_ENTRY, values, node, "this", "values")?,
        _ => {}
    }
    Ok(values)
}

fn at_most(most: usize, found: usize, node: &Node, whose: &str, what: &str) -> Result<(), Excess> {
    if found > most {
        let message = format!("{whose} has more than {most} {what}");
        return Err(Excess { span: node.span, message });
    }
    Ok(())
}

/// Fails at the entry with which a pack grows too large.
pub fn in_pack(own: &[Arc<Entry>], all: &Entries) -> Result<PackSize, Box<Diagnostic>> {
    let mut size = PackSize::default();
    for entry in own {
        size.entries += 1;
        size.add(entry, all);
        if let Some(message) = size.excess() {
            return Err(Box::new(too_large(entry.origin.spot().place(), message)));
        }
    }
    Ok(size)
}

/// A pack is no larger than this.
#[derive(Default)]
pub struct PackSize {
    entries: usize,
    /// How often a spell or a table is printed again.
    listings: usize,
    filled_in: usize,
    repeated_bytes: usize,
}

impl PackSize {
    /// Assumes the worst of an edit, which is that every listing is of this entry.
    pub fn allow_for(&mut self, old: &Entry, new: &Entry, all: &Entries) {
        self.add(new, all);
        let values = new.targets.values.saturating_sub(old.targets.values);
        let bytes = new.targets.bytes.saturating_sub(old.targets.bytes);
        self.filled_in = self.filled_in.saturating_add(values.saturating_mul(self.listings));
        self.repeated_bytes =
            self.repeated_bytes.saturating_add(bytes.saturating_mul(self.listings));
    }

    pub fn may_be_too_large(&self) -> bool {
        self.excess().is_some()
    }

    fn add(&mut self, entry: &Entry, all: &Entries) {
        self.filled_in += entry.targets.values;
        for mention in &entry.targets.mentions {
            if mention.is_link || KEYS_THAT_ONLY_NAME.contains(&&*mention.under) {
                continue;
            }
            if let Some(listed) = all.get(&mention.target)
                && matches!(listed.key.kind, Kind::Spell | Kind::DccSpell | Kind::Table)
            {
                self.listings += 1;
                self.filled_in += listed.targets.values;
                self.repeated_bytes += listed.targets.bytes;
            }
        }
    }

    fn excess(&self) -> Option<String> {
        if self.entries > MAX_ENTRIES {
            Some(format!("the pack has more than {MAX_ENTRIES} entries"))
        } else if self.filled_in > MAX_FILLED_IN {
            Some(format!("the pack fills in more than {MAX_FILLED_IN} values of the game"))
        } else if self.repeated_bytes >= MAX_REPEATED_MEGABYTES << 20 {
            Some(format!(
                "the pack's lists repeat more than {MAX_REPEATED_MEGABYTES} MB of spells and tables"
            ))
        } else {
            None
        }
    }
}
