//! The names of the tables that are inside entries.

use indexmap::IndexMap;

use crate::library::InnerNames;
use crate::model::Key;

/// Each mistake is compared with the tables of this many entries.
pub const MAX_OWNERS_COMPARED: usize = 2000;

/// The entries in reach that have tables inside them.
#[derive(Default)]
pub struct TableOwners {
    pub names: IndexMap<Key, InnerNames, foldhash::fast::RandomState>,
    /// Whether the name of some table could not be read.
    pub has_nameless_table: bool,
}

impl TableOwners {
    /// `tables` are the names of the entry's `tables`. A later version replaces an earlier one.
    pub fn add(&mut self, key: &Key, tables: &[Option<&str>], has_key: impl Fn(&str) -> bool) {
        self.has_nameless_table |= tables.contains(&None);
        let names = InnerNames::new(key.kind, tables, has_key);
        if names.written.is_empty() {
            self.names.swap_remove(key);
        } else {
            self.names.insert(key.clone(), names);
        }
    }

    pub fn find(&self, owner: &Key, typed: &str) -> Option<&str> {
        self.names.get(owner)?.find(typed)
    }

    /// `ID TABLE` for the last entry that has a table of this name, since a pack's own come last.
    pub fn full_name_of(&self, typed: &str) -> Option<String> {
        let mut owners = self.names.iter().rev().take(MAX_OWNERS_COMPARED);
        let (key, _) = owners.find(|(_, names)| names.find(typed).is_some())?;
        Some(format!("{} {typed}", key.id))
    }
}
