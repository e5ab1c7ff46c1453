//! From files to a [`Library`]: first each entry's shape, then its references.
//!
//! Mistakes pile up and never stop the run. Each is mended in the tree as it is reported, so that
//! it causes no others.

mod book;
mod built_in;
mod coherence;
mod conflicts;
mod conform;
mod counts;
mod declarations;
mod defaults;
mod drafts;
mod entry;
mod extends;
mod fault_messages;
mod files;
mod game;
mod ids;
mod images;
mod index;
mod known_kinds;
mod labels;
mod layers;
mod limits;
mod manifest;
mod map_keys;
mod memory;
mod pack;
mod patch;
mod prose;
mod recompile;
mod redirect;
mod resolve;
mod roll_links;
mod scope;
mod settings;
mod table_owners;
mod tables;
mod text_files;
mod twins;
mod unknown_keys;
mod unknown_kinds;
mod unread;
mod validate;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexMap;

#[cfg(test)]
pub use self::built_in::compile as compile_built_in;
use self::known_kinds::{KnownKinds, OwnKinds};
pub use self::limits::too_large;
use self::manifest::ParsedManifest;
pub use self::memory::PackMemory;
pub use self::unread::refuse_unread;
use crate::diagnostic::Diagnostic;
use crate::error::Error;
use crate::library::{Entry, Library};
use crate::model::{HouseRules, Key};
use crate::source::{LinkedFile, Root, Sources};

#[cfg(test)]
pub fn default_system() -> &'static crate::model::System {
    &defaults::SYSTEM
}

/// A pack, and what it passes on to those that extend it.
#[derive(Clone)]
pub struct Compiled {
    pub library: Arc<Library>,
    /// The entries in its own files.
    pub own: Vec<Arc<Entry>>,
    /// Whether every file and pack behind it could be read.
    pub is_complete: bool,
    removes: Vec<Key>,
    /// The twins that it makes GM-only without having entries for them.
    hides: Vec<Key>,
    house_rules: HouseRules,
    /// What its own `[kinds]` says.
    own_kinds: OwnKinds,
    /// That, over all that it inherits.
    kinds: KnownKinds,
    /// Each pack that it extends, directly or not, the farthest first.
    lineage: Vec<Arc<Self>>,
}

impl Compiled {
    /// Each pack that it extends, as that pack is by itself. The farthest is first.
    pub fn bases(&self) -> impl Iterator<Item = &Arc<Library>> {
        self.lineage.iter().map(|base| &base.library)
    }

    /// Whether this pack is `other`, or extends it.
    fn includes(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.lineage.iter().any(|base| std::ptr::eq(&**base, other))
    }
}

/// Compiles packs with all that they extend, and collects their mistakes.
pub struct Compiler<'a> {
    sources: &'a Sources,
    lints: Vec<&'static str>,
    /// The packs that are waiting for their bases, the outermost first.
    waiting: Vec<Root>,
    /// The packs that are known to extend themselves.
    in_cycle: HashSet<Root>,
    /// Each pack is compiled once, however many extend it.
    pub done: IndexMap<Root, Arc<Compiled>>,
    pub problems: Vec<Diagnostic>,
    /// The files that were read only because a link leads to them.
    pub linked: Vec<LinkedFile>,
    /// Those of such files that are not to be read.
    pub set_aside: HashSet<PathBuf>,
    /// With it, only the files that have changed since the last time are compiled.
    pub memory: Option<&'a PackMemory>,
    /// Whether, of all that `memory` has seen, only the unsaved content files can have changed.
    pub trusts_the_disk: bool,
}

impl<'a> Compiler<'a> {
    /// `lints` are the names that `allow` and `[lints]` may use.
    pub fn new(sources: &'a Sources, lints: Vec<&'static str>) -> Self {
        Self {
            sources,
            lints,
            waiting: Vec::new(),
            in_cycle: HashSet::new(),
            done: IndexMap::new(),
            problems: Vec::new(),
            linked: Vec::new(),
            set_aside: HashSet::new(),
            memory: None,
            trusts_the_disk: false,
        }
    }

    /// Compiles a pack, even if the last call failed halfway through another.
    pub fn compile_anew(&mut self, root: &Root) -> Result<Arc<Compiled>, Error> {
        self.waiting.clear();
        self.compile(root)
    }

    fn compile(&mut self, root: &Root) -> Result<Arc<Compiled>, Error> {
        if let Some(done) = self.done.get(root) {
            return Ok(Arc::clone(done));
        }
        if let Root::BuiltIn(id) = root {
            return Ok(built_in::pack(id));
        }

        let manifest = ParsedManifest::read(self.sources, root, &mut self.problems)?;
        let bases = self.compile_bases(root, &manifest)?;
        let compiled = self.compile_or_recall(root, manifest, &bases)?;
        self.done.insert(root.clone(), Arc::clone(&compiled));
        Ok(compiled)
    }
}
