//! From a name to a table, which may be inside an entry.

use foldhash::HashMap;

use super::{Entry, EntryTable, Found, Library, ListKey, TablePart, Targets};
use crate::model::{Kind, Table};
use crate::source::Node;
use crate::text::{fold, slug, tidy};

/// What starts a link that is rolled in place, before its colon.
pub const ROLL_PREFIX: &str = "roll";

/// An entry's name is looked for in no more than this many words.
const MAX_OWNER_WORDS: usize = 40;

/// What the tables inside one entry are called.
#[derive(Default)]
pub struct InnerNames {
    /// The name of each of its `tables` and the key of each of its lists, as they are written.
    pub written: Vec<String>,
    /// From each spelling to an index into `written`.
    spellings: HashMap<String, usize>,
}

impl InnerNames {
    /// `tables` are the names of the entry's `tables`.
    pub fn new(kind: Kind, tables: &[Option<&str>], has_key: impl Fn(&str) -> bool) -> Self {
        let mut names = Self::default();
        for name in tables.iter().flatten() {
            names.add(name, [fold(name)]);
        }
        for list in ListKey::of_kind(kind) {
            if has_key(list.key()) {
                names.add(list.key(), list.spellings().iter().map(ToString::to_string));
            }
        }

        // A name such as "What's in the pot?" is hard to type in a shell.
        for (index, name) in names.written.iter().enumerate() {
            names.spellings.entry(slug(name)).or_insert(index);
        }
        names.spellings.remove("");
        names
    }

    fn add(&mut self, name: &str, spellings: impl IntoIterator<Item = String>) {
        for spelling in spellings {
            self.spellings.entry(spelling).or_insert(self.written.len());
        }
        self.written.push(name.into());
    }

    /// The name that `typed` stands for.
    pub fn find(&self, typed: &str) -> Option<&str> {
        let index = self.spellings.get(&fold(typed)).or(self.spellings.get(&slug(typed)))?;
        Some(&self.written[*index])
    }
}

impl Library {
    /// The table that `entry` has under a name that someone typed.
    pub fn table_in<'a>(&'a self, entry: &'a Entry, typed: &str) -> Option<EntryTable<'a>> {
        // Most links have been resolved to the name as it is written, which is quick to find.
        if let Some(table) = self.table_called(entry, typed) {
            return Some(table);
        }
        let names = InnerNames::new(entry.key.kind, &entry.table_names(), |key| entry.has_key(key));
        self.table_called(entry, &tidy(names.find(typed)?))
    }

    fn table_called<'a>(&'a self, entry: &'a Entry, name: &str) -> Option<EntryTable<'a>> {
        for (index, inner) in entry.common.tables.iter().enumerate() {
            if &*inner.name == name {
                return Some(EntryTable { entry, part: TablePart::Inner(index, inner) });
            }
        }
        let &list = ListKey::of_kind(entry.key.kind).iter().find(|list| list.key() == name)?;
        self.list_in(entry, list)
    }

    /// The table of a link such as `[[roll:weather]]`. `None` for any other link.
    pub fn rolled_by(&self, targets: &Targets, written: &str) -> Option<EntryTable<'_>> {
        let name = rolled_name(written)?;
        let Some(key) = targets.links.get(written) else {
            // A link that a value of the game brought in has no targets of its own.
            return self.find_table(name);
        };

        let entry = self.entry(key)?;
        match targets.rolls.get(written)? {
            Some(inner_name) => self.table_in(entry, inner_name),
            None => entry.typed::<Table>().map(EntryTable::from),
        }
    }

    fn find_table(&self, name: &str) -> Option<EntryTable<'_>> {
        if let Found::One(key) = self.names.find_prefixed(Some(Kind::Table), name) {
            return self.entry(key)?.typed::<Table>().map(EntryTable::from);
        }
        for (owner, inner_name) in owner_and_table(name) {
            let table_in = |key: &_| self.table_in(self.entry(key)?, inner_name);
            if let Found::One(key) = self.names.find_where(owner, |key| table_in(key).is_some()) {
                return table_in(key);
            }
        }
        None
    }
}

/// The names in what an entry has under `tables`, with `None` for what could not be read.
pub fn table_names(tables: Option<&Node>) -> Vec<Option<&str>> {
    let Some(tables) = tables else { return Vec::new() };
    let mut names = Vec::new();
    let mut has_lost_one = tables.flawed;
    for table in tables.items() {
        let name = table.get("name");
        has_lost_one |= name.is_some_and(|name| name.flawed);
        names.push(name.and_then(Node::text));
    }
    if has_lost_one {
        names.push(None);
    }
    names
}

/// Whether `roll:` stands anywhere in a text.
pub fn has_roll_prefix(text: &str) -> bool {
    memchr::memchr_iter(b':', text.as_bytes()).any(|colon| {
        let before = text[..colon].trim_end().as_bytes();
        let start = before.len().saturating_sub(ROLL_PREFIX.len());
        before[start..].eq_ignore_ascii_case(ROLL_PREFIX.as_bytes())
    })
}

/// What follows `roll:` in a link's target.
pub fn rolled_name(target: &str) -> Option<&str> {
    let (prefix, name) = target.split_once(':')?;
    if prefix.trim().eq_ignore_ascii_case(ROLL_PREFIX) { Some(name.trim_start()) } else { None }
}

/// Each way to read `bog hag spoor` as an entry and one of its tables, the longest entry first.
pub fn owner_and_table(written: &str) -> Vec<(&str, &str)> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, '-' | '/' | '.' | ':' | ',');
    let mut readings = Vec::new();
    for (at, separator) in written.match_indices(is_separator).take(MAX_OWNER_WORDS) {
        let owner = written[..at].trim_end();
        let table = written[at + separator.len()..].trim_start();
        if !owner.is_empty() && !table.is_empty() {
            readings.push((owner, table));
        }
    }
    readings.reverse();
    readings
}
