//! Compiling one pack over its bases.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use serde::Deserialize;

use super::conflicts::ExtendingPack;
use super::drafts::EntryDraft;
use super::extends::Bases;
use super::fault_messages::misread;
use super::files::{ContentReader, PackDrafts};
use super::game::InheritedRules;
use super::index::{self, PackIndex, own_or_inherited};
use super::known_kinds::KnownKinds;
use super::layers::Layers;
use super::manifest::ParsedManifest;
use super::memory::Findings;
use super::resolve::Resolver;
use super::scope::Scope;
use super::text_files::TextFileReader;
use super::{Compiled, Compiler, declarations, entry, game, labels, limits, settings, twins};
use crate::diagnostic::Diagnostic;
use crate::dice::Notation;
use crate::error::Error;
use crate::format::Shape;
use crate::language::Language;
use crate::library::{Entry, Library, Names, Pack};
use crate::model::{AnyRef, GameTerms, Key, Kind};
use crate::source::{ContentFiles, Node, Root};

/// How many entries a thread takes on at once. Few, because some kinds are far slower than others.
const ENTRIES_PER_TASK: usize = 64;

impl<'s> Compiler<'s> {
    pub(super) fn compile_over(
        &mut self,
        root: &Root,
        mut manifest: ParsedManifest,
        bases: &Bases,
    ) -> Result<(Compiled, Findings), Error> {
        // Work out what it inherits, and which kinds it knows.
        let mut layers = Layers::of(&bases.usable, &mut self.problems);
        layers.kinds.doubts.may_lack_a_kind |= !bases.is_complete;
        let mut own_kinds =
            declarations::read(manifest.origin.as_ref(), &layers.kinds, &mut self.problems);
        let inherited_rules = InheritedRules {
            values: &layers.system,
            doubts: &layers.kinds.doubts.house_rules,
            is_complete: bases.is_complete,
        };
        let game = game::check(manifest.origin.as_mut(), &inherited_rules, &mut self.problems);
        own_kinds.doubts.house_rules = game.doubts;
        layers.kinds = layers.kinds.with([&own_kinds]).in_game(game.terms);

        // Read the pack's own entries.
        let content = self.content(root, &manifest)?;
        let reader = self.content_reader(&layers.kinds);
        let mut mistakes = Vec::new();
        let mut drafts = reader.read(&content.files, &mut mistakes)?;
        let is_complete = manifest.is_readable && bases.is_complete && drafts.is_complete;
        let removes = self.resolve_removes(root, &mut manifest, &layers, is_complete);

        // Only now is it known whether a character needs `templates`.
        if is_classless(&layers, &removes, &drafts.entries) {
            let terms = GameTerms { has_classes: false, ..layers.kinds.format.terms.clone() };
            layers.kinds = layers.kinds.in_game(terms);
            if drafts.entries.iter().any(|draft| draft.key.kind == Kind::Character) {
                let reader = self.content_reader(&layers.kinds);
                mistakes.clear();
                drafts = reader.read(&content.files, &mut mistakes)?;
            }
        }
        self.problems.append(&mut mistakes);

        for draft in &mut drafts.entries {
            twins::resolve_heading(draft, &layers);
        }
        self.read_text_files(root, &mut drafts.entries, &layers);
        drafts.set_repeats_aside(&mut self.problems);
        layers.remove(&removes);
        let hides = twins::hidden_by(&drafts.entries, &layers);
        layers.hide(&hides);

        // Resolve the manifest and the entries against all that they can see.
        let pack_id = manifest.values.pack.id.to_string();
        let (names, index) = match root {
            // It has nothing of its own to resolve.
            Root::Defaults => (layers.names(|_| true), PackIndex::default()),
            _ => index::names_and_index(&layers, &drafts, &pack_id),
        };
        let notation = labels::notation(&manifest.values, &layers.packs);
        let scope = Scope {
            pack_id: &pack_id,
            notation,
            language: labels::language(&manifest.values.pack, &layers.packs),
            ..self.bare_scope(root, &names, &index, &layers, is_complete)
        };
        let (pack, house_rules) =
            settings::finish(manifest, &scope, content.files.len(), &mut self.problems);
        let files = std::mem::take(&mut drafts.outlines);
        let own = finish_entries(drafts, &pack, &scope, &mut self.problems);

        // Lay the entries on top, and check the whole.
        layers.entries.reserve(own.len());
        for entry in &own {
            layers.add(Arc::clone(entry));
        }
        let size = match limits::in_pack(&own, &layers.entries) {
            Ok(size) => size,
            Err(problem) => {
                self.problems.push(*problem);
                limits::PackSize::default()
            }
        };
        let extending = ExtendingPack { bases: &bases.usable, own: &own, removes: &removes };
        let conflicts = extending.conflicts(&layers.changes);
        for entry in layers.entries.values_mut() {
            game::fit_entry(entry, &pack.system);
        }

        let library = Arc::new(Library {
            pack,
            bases: layers.packs,
            entries: layers.entries,
            removed: layers.removed,
            names: Arc::new(names),
            conflicts,
            unread_links: content.unread,
        });
        let compiled = Compiled {
            library,
            own,
            is_complete,
            removes,
            hides,
            house_rules,
            own_kinds,
            kinds: layers.kinds,
            lineage: layers.lineage,
        };
        Ok((compiled, Findings { index, notation, files, size }))
    }

    pub(super) fn content_reader<'a>(&self, kinds: &'a KnownKinds) -> ContentReader<'a>
    where
        's: 'a,
    {
        ContentReader { sources: self.sources, kinds, keeps_outlines: self.memory.is_some() }
    }

    pub(super) fn read_text_files(
        &mut self,
        root: &Root,
        drafts: &mut [EntryDraft],
        inherited: &Layers,
    ) {
        let mut reader = TextFileReader::new(self.sources, root);
        for draft in drafts {
            if draft.origin.node.get("text_file").is_some() {
                let name = own_or_inherited(draft, inherited, "name").and_then(Node::text);
                let name = name.unwrap_or_default().to_string();
                reader.fill_in(&mut draft.origin, &name);
            }
        }
        self.problems.append(&mut reader.problems);
    }

    /// Finds the pack's content files.
    fn content(&mut self, root: &Root, manifest: &ParsedManifest) -> Result<ContentFiles, Error> {
        if !manifest.is_readable {
            return Ok(ContentFiles::default());
        }
        let exclude = manifest.exclude(&mut self.problems);
        let mut content = self.sources.content(root, &exclude)?;
        content.set_aside(&self.set_aside);
        self.linked.append(&mut content.linked);
        Ok(content)
    }

    /// A scope that knows nothing of the pack's manifest.
    pub(super) fn bare_scope<'a>(
        &self,
        root: &'a Root,
        names: &'a Names,
        index: &'a PackIndex,
        inherited: &'a Layers,
        is_complete: bool,
    ) -> Scope<'a>
    where
        's: 'a,
    {
        Scope {
            files: self.sources.files(),
            root,
            pack_id: "",
            notation: Notation::default(),
            language: Language::default(),
            format: &inherited.kinds.format,
            names,
            inherited,
            removed_names: OnceLock::new(),
            index,
            is_complete,
            lints: self.lints.clone(),
        }
    }

    /// The keys that `remove` drops. It sees only what is inherited.
    fn resolve_removes(
        &mut self,
        root: &Root,
        manifest: &mut ParsedManifest,
        inherited: &Layers,
        is_complete: bool,
    ) -> Vec<Key> {
        let Some(origin) = &mut manifest.origin else { return Vec::new() };
        let list = origin.node.get_mut("pack").and_then(|pack| pack.get_mut("remove"));
        let Some(list) = list else { return Vec::new() };
        let shape = Shape::manifest().child("pack").and_then(|pack| pack.child("remove"));
        let shape = shape.expect("the schema has `pack.remove`");

        let names = inherited.names(|_| true);
        let index = PackIndex::default();
        let scope = self.bare_scope(root, &names, &index, inherited, is_complete);
        let mut resolver = Resolver::for_remove(&scope, &origin.file);
        let mut resolved = list.clone();
        resolver.walk(&mut resolved, shape);
        self.problems.extend(resolver.problems);

        let references = match Vec::<AnyRef>::deserialize(&resolved) {
            Ok(references) => references,
            Err(cause) => {
                self.problems.push(misread(cause, &origin.file, &resolved));
                Vec::new()
            }
        };
        let mut keys = Vec::new();
        for (reference, written) in references.iter().zip(list.items()) {
            let Some(key) = reference.key() else { continue };
            keys.extend(twins::removed_with(&key, written.text().unwrap_or_default(), inherited));
            keys.push(key);
        }

        // The entries are gone when the rest of the manifest is resolved, so the list leaves it.
        *list = shape.stand_in(list.span);
        manifest.values.pack.remove = references;
        keys
    }
}

fn is_classless(inherited: &Layers, removes: &[Key], drafts: &[EntryDraft]) -> bool {
    let is_class = |key: &Key| key.kind == Kind::Class;
    let inherits_one = inherited.entries.keys().any(|key| is_class(key) && !removes.contains(key));
    let has_one = drafts.iter().any(|draft| is_class(&draft.key));
    !inherits_one && !has_one
}

pub(super) fn finish_entries(
    drafts: PackDrafts,
    pack: &Arc<Pack>,
    scope: &Scope<'_>,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Arc<Entry>> {
    let finished = drafts.entries.into_par_iter().with_max_len(ENTRIES_PER_TASK).map(|draft| {
        let mut problems = Vec::new();
        let entry = entry::finish(draft, pack, scope, &mut problems);
        (entry, problems)
    });
    let (entries, problems_of_each): (Vec<_>, Vec<_>) = finished.unzip();
    problems.extend(problems_of_each.into_iter().flatten());

    // These are finished only for their mistakes.
    for repeat in drafts.repeats {
        entry::finish(repeat, pack, scope, problems);
    }
    entries.into_iter().flatten().collect()
}
