//! Compiling only the files that have changed, where no other file can tell the difference.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::conflicts::ExtendingPack;
use super::extends::Bases;
use super::layers::Layers;
use super::manifest::ParsedManifest;
use super::memory::{RememberedPack, checksums, lacks_a_picture, pictures_and_fonts};
use super::pack::finish_entries;
use super::scope::Scope;
use super::{Compiled, Compiler, game, limits, twins};
use crate::diagnostic::{Diagnostic, SourceFile};
use crate::error::Error;
use crate::library::Entry;
use crate::source::{Root, Sources, find_text_file};

impl Compiler<'_> {
    pub(super) fn compile_or_recall(
        &mut self,
        root: &Root,
        manifest: ParsedManifest,
        bases: &Bases,
    ) -> Result<Arc<Compiled>, Error> {
        let (Some(memory), Some(_)) = (self.memory, root.folder()) else {
            let (compiled, _) = self.compile_over(root, manifest, bases)?;
            return Ok(Arc::new(compiled));
        };

        let problems_before = self.problems.len();
        let recalled = memory.take(root).and_then(|old| self.recall(root, &manifest, bases, old));
        // An attempt that was given up may have reported some.
        self.problems.truncate(problems_before);

        let pack = match recalled {
            Some(pack) => pack,
            None => {
                let manifest_file = manifest.origin.as_ref().map(|origin| Arc::clone(&origin.file));
                let (compiled, findings) = self.compile_over(root, manifest, bases)?;
                let of_entries = compiled.own.iter().map(|entry| &entry.targets);
                if of_entries.chain([&compiled.library.pack.targets]).any(lacks_a_picture) {
                    return Ok(Arc::new(compiled));
                }
                let files = self.sources.files();
                RememberedPack {
                    pictures_and_fonts: checksums(files, pictures_and_fonts(files, &compiled)),
                    compiled: Arc::new(compiled),
                    findings,
                    manifest: manifest_file,
                    bases: bases.usable.iter().map(|base| Arc::clone(&base.pack)).collect(),
                    problems: self.problems.split_off(problems_before),
                }
            }
        };
        self.problems.extend(pack.problems.iter().cloned());
        let compiled = Arc::clone(&pack.compiled);
        if bases.is_complete && compiled.library.unread_links.is_empty() {
            memory.keep(root, pack);
        }
        Ok(compiled)
    }

    /// The pack as it is now. `None` if all of it has to be compiled.
    fn recall(
        &mut self,
        root: &Root,
        manifest: &ParsedManifest,
        bases: &Bases,
        mut pack: RememberedPack,
    ) -> Option<RememberedPack> {
        let changed = self.changed_files(root, manifest, bases, &pack)?;
        if changed.is_empty() {
            return Some(pack);
        }
        let old = &pack.compiled;
        let paths: Vec<PathBuf> =
            changed.iter().map(|&index| pack.findings.files[index].file.path.clone()).collect();
        drop_problems_in(&paths, &mut pack.problems)?;

        // Read them over what the pack inherits.
        let mut layers = Layers::of(&bases.usable, &mut Vec::new());
        layers.kinds = old.kinds.clone();
        let problems_before = self.problems.len();
        let mut drafts = self.content_reader(&old.kinds).read(&paths, &mut self.problems).ok()?;
        for (&index, new) in changed.iter().zip(std::mem::take(&mut drafts.outlines)) {
            if new.outline != pack.findings.files[index].outline {
                return None;
            }
            pack.findings.files[index] = new;
        }
        for draft in &mut drafts.entries {
            twins::resolve_heading(draft, &layers);
        }
        self.read_text_files(root, &mut drafts.entries, &layers);
        layers.remove(&old.removes);
        layers.hide(&old.hides);

        let library = &old.library;
        library.names.renew_budget();
        let scope = Scope {
            pack_id: &library.pack.info.id,
            notation: pack.findings.notation,
            language: library.pack.language().clone(),
            ..self.bare_scope(root, &library.names, &pack.findings.index, &layers, old.is_complete)
        };
        let count = drafts.entries.len();
        let fresh = finish_entries(drafts, &library.pack, &scope, &mut self.problems);
        if fresh.len() != count || fresh.iter().any(|entry| lacks_a_picture(&entry.targets)) {
            return None;
        }
        let problems = self.problems.split_off(problems_before);
        if !problems.iter().all(|problem| paths.contains(&problem.place.file.path)) {
            return None;
        }
        pack.problems.extend(problems);
        let has_pictures = fresh.iter().any(|entry| !entry.targets.images.is_empty());
        replace_entries(&mut pack, &changed, fresh)?;

        let compiled = Arc::make_mut(&mut pack.compiled);
        let extending =
            ExtendingPack { bases: &bases.usable, own: &compiled.own, removes: &compiled.removes };
        Arc::make_mut(&mut compiled.library).conflicts = extending.conflicts(&layers.changes);

        // The pictures that it had before are known to be the same.
        if has_pictures {
            let paths = pictures_and_fonts(self.sources.files(), compiled);
            if !paths.iter().eq(pack.pictures_and_fonts.keys()) {
                pack.pictures_and_fonts = checksums(self.sources.files(), paths);
            }
        }
        Some(pack)
    }

    /// Their indices. `None` if anything else has changed that the pack is made from.
    fn changed_files(
        &self,
        root: &Root,
        manifest: &ParsedManifest,
        bases: &Bases,
        pack: &RememberedPack,
    ) -> Option<Vec<usize>> {
        let sources = self.sources;
        let has_same_manifest = pack.manifest.as_ref().is_none_or(|old| is_unchanged(sources, old))
            && pack.manifest.is_some() == manifest.origin.is_some();
        let has_same_bases = bases.is_complete
            && bases.usable.len() == pack.bases.len()
            && bases.usable.iter().zip(&pack.bases).all(|(new, old)| Arc::ptr_eq(&new.pack, old));
        if !has_same_manifest || !has_same_bases {
            return None;
        }

        let files = &pack.findings.files;
        if self.trusts_the_disk {
            let position = |path: &Path| {
                files.iter().position(|old| old.file.path.as_os_str() == path.as_os_str())
            };
            let mut open: Vec<_> =
                sources.unsaved.keys().filter_map(|path| position(path)).collect();
            open.retain(|&index| !is_unchanged(sources, &files[index].file));
            open.sort_unstable();
            return Some(open);
        }

        let paths = pictures_and_fonts(sources.files(), &pack.compiled);
        if !pack.compiled.own.iter().all(|entry| has_same_text_file(sources, root, entry))
            || checksums(sources.files(), paths) != pack.pictures_and_fonts
        {
            return None;
        }

        let content = sources.content(root, &manifest.exclude(&mut Vec::new())).ok()?;
        let has_links = !content.linked.is_empty() || !content.unread.is_empty();
        let is_same_path = |(new, old): (&PathBuf, &super::files::FileOutline)| {
            new.as_os_str() == old.file.path.as_os_str()
        };
        if has_links
            || content.files.len() != files.len()
            || !content.files.iter().zip(files).all(is_same_path)
        {
            return None;
        }
        Some(
            (0..files.len())
                .into_par_iter()
                .filter(|&index| !is_unchanged(sources, &files[index].file))
                .collect(),
        )
    }
}

fn has_same_text_file(sources: &Sources, root: &Root, entry: &Entry) -> bool {
    let Some(old) = &entry.origin.text_file else { return true };
    let found = find_text_file(sources, root, &entry.origin.file.path, &old.written);
    found.is_ok_and(|path| path == old.file.path) && is_unchanged(sources, &old.file)
}

fn is_unchanged(sources: &Sources, old: &Arc<SourceFile>) -> bool {
    match sources.read(&old.path) {
        Ok(loaded) => {
            loaded.problem.is_none()
                && loaded.file.text == old.text
                && loaded.file.name() == old.name()
        }
        Err(_) => false,
    }
}

/// Fails if a problem elsewhere points into one of these files.
fn drop_problems_in(paths: &[PathBuf], problems: &mut Vec<Diagnostic>) -> Option<()> {
    problems.retain(|problem| !paths.contains(&problem.place.file.path));
    let mut related = problems.iter().flat_map(|problem| &problem.related);
    let points_there = related.any(|(_, place)| paths.contains(&place.file.path));
    // What a text file has wrong may follow from the entry that names it.
    let is_in_text_file =
        problems.iter().any(|problem| !crate::source::is_toml(&problem.place.file.path));
    if points_there || is_in_text_file { None } else { Some(()) }
}

/// Puts `fresh` in place of the entries of the `changed` files. What else holds the pack keeps it
/// as it was.
fn replace_entries(
    pack: &mut RememberedPack,
    changed: &[usize],
    fresh: Vec<Arc<Entry>>,
) -> Option<()> {
    let mut positions = Vec::new();
    let mut start = 0;
    for (index, file) in pack.findings.files.iter().enumerate() {
        if changed.binary_search(&index).is_ok() {
            positions.extend(start..start + file.entries);
        }
        start += file.entries;
    }

    let Compiled { library, own, .. } = Arc::make_mut(&mut pack.compiled);
    let library = Arc::make_mut(library);
    let size = &mut pack.findings.size;
    for (position, entry) in positions.into_iter().zip(fresh) {
        let old = own.get_mut(position).filter(|old| old.key == entry.key)?;
        let mut fitted = Arc::clone(&entry);
        game::fit_entry(&mut fitted, &library.pack.system);
        *library.entries.get_mut(&entry.key)? = fitted;
        size.allow_for(old, &entry, &library.entries);
        *old = entry;
    }
    if size.may_be_too_large() {
        *size = limits::in_pack(own, &library.entries).ok()?;
    }
    Some(())
}
