//! What one lint is given for one check, and where it reports.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use super::{Overrules, near_category};
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::library::{Entry, Library, Pack};
use crate::model::{Key, Kinds, System};

/// What lints work out once for a whole pack.
#[derive(Default)]
pub struct LintCache {
    /// What there is to report at each entry about cycles with no way out.
    pub endless_tables: OnceLock<HashMap<Key, Vec<Diagnostic>>>,
    pub nesting_cycles: OnceLock<HashMap<Key, Diagnostic>>,
    pub shared_keys: OnceLock<HashMap<Key, Diagnostic>>,
    pub listed_spells: OnceLock<HashSet<String>>,
    pub has_broken_list: OnceLock<bool>,
    pub categories: OnceLock<near_category::Categories>,
}

/// What all the checks of one pack share.
pub struct LintedPack<'a> {
    pub library: &'a Library,
    pub is_complete: bool,
    pub overrules: &'a Overrules,
    pub cache: LintCache,
}

pub struct LintContext<'a> {
    pack: &'a LintedPack<'a>,
    /// If part of the pack could not be read, nothing is known to be absent.
    pub is_complete: bool,
    pub overrules: &'a Overrules,
    pub code: Code,
    pub found: Vec<Diagnostic>,
    has_seen_others: Cell<bool>,
}

impl<'a> LintContext<'a> {
    pub fn new(pack: &'a LintedPack<'a>, code: Code) -> Self {
        Self {
            pack,
            is_complete: pack.is_complete,
            overrules: pack.overrules,
            code,
            found: Vec::new(),
            has_seen_others: Cell::new(false),
        }
    }

    pub fn pack(&self) -> &'a Pack {
        &self.pack.library.pack
    }

    pub fn system(&self) -> &'a System {
        self.pack.library.system()
    }

    pub fn kinds(&self) -> &'a Kinds {
        self.pack.library.kinds()
    }

    pub fn is_own(&self, entry: &Entry) -> bool {
        self.pack.library.is_own(entry)
    }

    /// An entry whose check asks for this, or for the cache, is linted again after every edit.
    pub fn library(&self) -> &'a Library {
        self.has_seen_others.set(true);
        self.pack.library
    }

    pub fn cache(&self) -> &'a LintCache {
        self.has_seen_others.set(true);
        &self.pack.cache
    }

    /// Whether what was found may depend on other entries.
    pub fn has_seen_others(&self) -> bool {
        self.has_seen_others.get()
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.found.push(diagnostic);
    }

    pub fn problem(&self, place: Place, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(self.code, place, message)
    }
}
