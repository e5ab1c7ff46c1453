//! Compiling a built-in pack: its manifest at once, and each entry when it is first read.
//!
//! Nothing here looks for mistakes. The tests check these packs as folders, and require the same
//! entries both ways.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::drafts::read_drafts;
use super::index::PackIndex;
use super::known_kinds::OwnKinds;
use super::layers::Layers;
use super::manifest::ParsedManifest;
use super::scope::Scope;
use super::{Compiled, entry, labels, settings};
use crate::diagnostic::SourceFile;
use crate::dice::Notation;
use crate::language::Language;
use crate::library::{Entry, EntryContents, FullId, HeldContents, History, Library, Names, Pack};
use crate::model::{Key, Kinds};
use crate::source::{BUILT_IN, CatalogEntry, CatalogFile, Root, Sources, parse_part};

/// What a [`Scope`] borrows, kept for as long as an entry may need it.
struct Surroundings {
    id: &'static str,
    root: Root,
    sources: Sources,
    notation: Notation,
    language: Language,
    names: Arc<Names>,
    inherited: Layers,
    index: PackIndex,
}

/// A file that is loaded for the first of its entries that is read.
struct WaitingFile {
    listed: &'static CatalogFile,
    loaded: OnceLock<Arc<SourceFile>>,
    pack: Arc<Pack>,
    surroundings: Arc<Surroundings>,
}

/// The built-in packs never change, so a process compiles each only once.
pub fn pack(id: &'static str) -> Arc<Compiled> {
    static PACKS: [OnceLock<Arc<Compiled>>; BUILT_IN.len()] =
        [const { OnceLock::new() }; BUILT_IN.len()];
    let position = BUILT_IN.iter().position(|&known| known == id);
    let slot = &PACKS[position.expect("a root names a known pack")];
    Arc::clone(slot.get_or_init(|| Arc::new(compile(id))))
}

pub fn compile(id: &'static str) -> Compiled {
    let root = Root::BuiltIn(id);
    let sources = Sources::empty();
    let manifest = ParsedManifest::read(&sources, &root, &mut Vec::new());
    let manifest = manifest.expect("the manifest is embedded");
    let files: Vec<_> = CatalogFile::of_pack(id).collect();
    let surroundings = Arc::new(Surroundings {
        id,
        root,
        sources,
        notation: labels::notation(&manifest.values, &[]),
        language: labels::language(&manifest.values.pack, &[]),
        names: Arc::new(names(id, &files)),
        inherited: Layers::of(&[], &mut Vec::new()),
        index: PackIndex::default(),
    });
    let (pack, house_rules) =
        settings::finish(manifest, &surroundings.scope(), files.len(), &mut Vec::new());

    let mut own = Vec::new();
    for listed in files {
        let file = Arc::new(WaitingFile {
            listed,
            loaded: OnceLock::new(),
            pack: Arc::clone(&pack),
            surroundings: Arc::clone(&surroundings),
        });
        own.extend(listed.entries.iter().map(|entry| deferred_entry(entry, &file)));
    }

    let library = Library {
        pack,
        bases: Vec::new(),
        entries: own.iter().map(|entry| (entry.key.clone(), Arc::clone(entry))).collect(),
        removed: HashMap::new(),
        names: Arc::clone(&surroundings.names),
        conflicts: Vec::new(),
        unread_links: Vec::new(),
    };
    Compiled {
        library: Arc::new(library),
        own,
        is_complete: true,
        removes: Vec::new(),
        hides: Vec::new(),
        house_rules,
        own_kinds: OwnKinds::default(),
        kinds: surroundings.inherited.kinds.clone(),
        lineage: Vec::new(),
    }
}

fn key_of(listed: &CatalogEntry) -> Key {
    let kind = Kinds::standard().by_key(listed.kind);
    Key::new(kind.expect("a built-in pack declares no kinds"), listed.id)
}

fn names(pack: &str, files: &[&CatalogFile]) -> Names {
    let mut names = Names::new(Kinds::standard());
    names.reserve(files.iter().map(|file| file.entries.len()).sum());
    for listed in files.iter().flat_map(|file| file.entries) {
        let full_id = FullId { id: listed.id, pack };
        names.add(&key_of(listed), full_id, 0, listed.name, listed.aliases.iter().copied());
    }
    names
}

fn deferred_entry(listed: &'static CatalogEntry, file: &Arc<WaitingFile>) -> Arc<Entry> {
    let key = key_of(listed);
    let history = History::new(&file.pack, &key, listed.id.into());
    let pack = Arc::clone(&file.pack);
    let format = Arc::clone(&pack.format);

    let file = Arc::clone(file);
    let contents = HeldContents::deferred(listed, move || {
        file.compile(listed).expect("a built-in entry is sound, and written in one piece")
    });
    Arc::new(Entry { key, pack, format, contents, inherited: None, history })
}

impl WaitingFile {
    fn compile(&self, listed: &CatalogEntry) -> Option<Arc<EntryContents>> {
        let surroundings = &self.surroundings;
        let file = self.loaded.get_or_init(|| {
            let loaded = surroundings.sources.read(&self.listed.path());
            loaded.expect("the catalog lists what is embedded").file
        });
        let document = parse_part(file, listed.bytes.clone())?;
        let draft = read_drafts(file, document, &surroundings.inherited.kinds).entries.pop()?;
        let entry = entry::finish(draft, &self.pack, &surroundings.scope(), &mut Vec::new())?;
        Some(Arc::clone(entry.contents.get()))
    }
}

impl Surroundings {
    fn scope(&self) -> Scope<'_> {
        Scope {
            files: self.sources.files(),
            root: &self.root,
            pack_id: self.id,
            notation: self.notation,
            language: self.language.clone(),
            format: &self.inherited.kinds.format,
            names: &self.names,
            inherited: &self.inherited,
            removed_names: OnceLock::new(),
            index: &self.index,
            // The index is empty, so no tag or category is known to be wrong.
            is_complete: false,
            lints: Vec::new(),
        }
    }
}
