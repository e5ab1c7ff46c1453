//! What an entry says. A built-in one is compiled only when that is first asked for, since most
//! runs need few of them.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, LazyLock};

use super::{Entry, Targets, table_names};
use crate::model::{Body, Common, DeclaredValues, Item, Kind, TABLES_KEY};
use crate::source::{CatalogEntry, Node, Origin};

/// An [`Entry`] derefs to this.
#[derive(Clone)]
pub struct EntryContents {
    pub common: Common,
    pub body: Body,
    pub declared: DeclaredValues,
    pub origin: Origin,
    pub targets: Targets,
}

type Compile = Box<dyn FnOnce() -> Arc<EntryContents> + Send>;

#[derive(Clone)]
pub enum HeldContents {
    Compiled(Arc<EntryContents>),
    Deferred(&'static CatalogEntry, Arc<LazyLock<Arc<EntryContents>, Compile>>),
}

impl HeldContents {
    pub fn deferred(
        listed: &'static CatalogEntry,
        compile: impl FnOnce() -> Arc<EntryContents> + Send + 'static,
    ) -> Self {
        Self::Deferred(listed, Arc::new(LazyLock::new(Box::new(compile))))
    }

    pub fn get(&self) -> &Arc<EntryContents> {
        match self {
            Self::Compiled(contents) => contents,
            Self::Deferred(_, contents) => contents,
        }
    }
}

#[cfg(test)]
impl HeldContents {
    pub fn is_compiled(&self) -> bool {
        match self {
            Self::Compiled(_) => true,
            Self::Deferred(_, contents) => LazyLock::get(contents).is_some(),
        }
    }
}

impl From<EntryContents> for HeldContents {
    fn from(contents: EntryContents) -> Self {
        Self::Compiled(Arc::new(contents))
    }
}

impl Deref for Entry {
    type Target = EntryContents;

    fn deref(&self) -> &EntryContents {
        self.contents.get()
    }
}

impl DerefMut for Entry {
    fn deref_mut(&mut self) -> &mut EntryContents {
        match self.contents {
            HeldContents::Compiled(ref mut contents) => Arc::make_mut(contents),
            HeldContents::Deferred(..) => {
                // What the catalog says of it may be about to change.
                self.contents = HeldContents::Compiled(Arc::clone(self.contents.get()));
                self.deref_mut()
            }
        }
    }
}

/// What is asked of every entry in every run. The catalog answers for a built-in one.
impl Entry {
    pub fn name(&self) -> &str {
        match self.listed() {
            Some(listed) => listed.name,
            None => &self.common.name,
        }
    }

    pub fn aliases(&self) -> Vec<&str> {
        match self.listed() {
            Some(listed) => listed.aliases.to_vec(),
            None => self.common.aliases.iter().map(|alias| &**alias).collect(),
        }
    }

    pub fn tags(&self) -> Vec<&str> {
        match self.listed() {
            Some(listed) => listed.tags.to_vec(),
            None => self.common.tags.iter().map(|tag| &**tag).collect(),
        }
    }

    /// `None` for anything but an item.
    pub fn category(&self) -> Option<&str> {
        match self.listed() {
            Some(listed) if self.key.kind == Kind::Item => listed.category,
            _ => self.typed::<Item>()?.body.category.as_deref(),
        }
    }

    /// The names of its `tables` as they are written, with `None` for one that could not be read.
    pub fn table_names(&self) -> Vec<Option<&str>> {
        match self.listed() {
            Some(listed) => listed.table_names.iter().copied().map(Some).collect(),
            None => table_names(self.origin.node.get(TABLES_KEY)),
        }
    }

    pub fn has_key(&self, key: &str) -> bool {
        match self.listed() {
            Some(listed) => listed.keys.contains(&key),
            None => self.origin.node.get(key).is_some(),
        }
    }

    /// This compiles it only if it has the key.
    pub fn value_of(&self, key: &str) -> Option<&Node> {
        if self.has_key(key) { self.origin.node.get(key) } else { None }
    }

    fn listed(&self) -> Option<&'static CatalogEntry> {
        match self.contents {
            HeldContents::Compiled(_) => None,
            HeldContents::Deferred(listed, _) => Some(listed),
        }
    }
}
