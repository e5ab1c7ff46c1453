//! What a patch or a replacement takes over from the entry under it.

use std::sync::Arc;

use super::coherence;
use super::entry::{self, EntryKeys};
use super::redirect::Redirect;
use crate::diagnostic::Diagnostic;
use crate::format::ContentFormat;
use crate::library::{Entry, EntryContents, History, Pack, Targets};
use crate::model::{Kinds, Source};
use crate::source::{Node, Origin, Value};

/// Keys that are about the patch itself, and not about the entry.
const KEYS_ABOUT_THE_PATCH: [&str; 3] = ["patches", "replaces", "allow"];

/// Keys of a table that fit only the rows that they were written for.
const KEYS_TIED_TO_ROWS: [&str; 4] = ["die", "columns", "each_column", "sentence"];

/// Whether `entry` takes `key` over if it leaves it out.
///
/// A patch takes over everything, and a replacement only the names that people know the entry by.
pub fn inherits(entry: &Node, key: &str) -> bool {
    if entry.is_true("patches") {
        key != "replaces"
    } else {
        entry.is_true("replaces") && key == "aliases"
    }
}

/// Lists an entry's keys as [`History::settings`] does.
pub fn settings(entry: &Node) -> Vec<String> {
    let mut settings = Vec::new();
    for field in entry.fields() {
        if field.key == "source" {
            settings.extend(field.node.fields().iter().map(|part| format!("source.{}", part.key)));
        } else if !KEYS_ABOUT_THE_PATCH.contains(&field.key.as_str()) {
            settings.push(field.key.to_string());
        }
    }
    settings
}

/// Adds the keys that the entry inherits, and where the names in them lead.
pub fn inherit(
    origin: &mut Origin,
    targets: &mut Targets,
    base: &Entry,
) -> Result<(), Box<Diagnostic>> {
    if !origin.node.is_true("patches") {
        inherit_keys(&mut origin.node, base);
        return Ok(());
    }

    // The words of a link can mean one entry in the patch's pack and another in the original's.
    let mut redirect = Redirect::new(&base.format.kinds);
    for (written, key) in &base.targets.links {
        let Some(own) = targets.links.get(written) else { continue };
        if own != key || targets.rolls.get(written) != base.targets.rolls.get(written) {
            redirect.pinned.insert(written.clone(), key.clone());
        }
    }
    let base = if redirect.pinned.is_empty() { base } else { &redirect.entry(base)? };

    inherit_targets(targets, &origin.node, base);
    inherit_keys(&mut origin.node, base);
    Ok(())
}

fn inherit_targets(targets: &mut Targets, patch: &Node, base: &Entry) {
    for mention in &base.targets.mentions {
        if patch.get(&mention.under).is_none() {
            targets.mentions.push(mention.clone());
        }
    }
    for (written, key) in &base.targets.links {
        if targets.links.contains_key(written) {
            continue;
        }
        targets.links.insert(written.clone(), key.clone());
        if let Some(inner_name) = base.targets.rolls.get(written) {
            targets.rolls.insert(written.clone(), inner_name.clone());
        }
    }
    for (written, image) in &base.targets.images {
        targets.images.entry(written.clone()).or_insert_with(|| image.clone());
    }
    targets.inherit_notations(base, patch);
}

/// The inherited keys point at the entry's heading, since they were written in another file.
fn inherit_keys(entry: &mut Node, base: &Entry) {
    let mut inherited = Vec::new();
    for field in base.origin.node.fields() {
        if inherits(entry, &field.key) && entry.get(&field.key).is_none() {
            let mut field = field.clone();
            field.key_span = entry.span;
            field.node.move_to(entry.span);
            inherited.push(field);
        }
    }
    if let Value::Table(fields) = &mut entry.value {
        fields.extend(inherited);
    }
}

/// A patch's `source`, with whatever it leaves out from the original's credit.
pub fn source(written: Option<Source>, base: &Entry) -> Source {
    let written = written.unwrap_or_default();
    let original = base.source();
    Source {
        title: written.title.or(original.title),
        author: written.author.or(original.author),
        url: written.url.or(original.url),
        license: written.license.or(original.license),
    }
}

/// The packs that have patched an entry, once `pack` has patched `base`.
pub fn patched_by(base: &Entry, pack: &Arc<Pack>) -> Vec<Arc<Pack>> {
    let mut packs = base.history.patched_by.clone();
    packs.push(Arc::clone(pack));
    packs
}

/// The declared keys of `entry` that hold another type of value in `kinds`.
pub fn retyped_keys<'a>(entry: &'a Entry, kinds: &Kinds) -> Vec<&'a str> {
    let kind = entry.key.kind;
    let mut keys = Vec::new();
    for (key, old) in entry.format.kinds.keys(kind) {
        let is_the_same = kinds.key(kind, key).is_some_and(|new| new.holds_the_same_as(old));
        if !is_the_same && entry.declared.contains_key(key) {
            keys.push(key.as_str());
        }
    }
    keys
}

/// Lays a patch's own keys over `base`, which a pack beside it has changed.
///
/// Returns `None` if the keys of the two do not fit together.
pub fn lay_over(
    patch: &Entry,
    base: &Arc<Entry>,
    format: &Arc<ContentFormat>,
) -> Result<Option<Entry>, Box<Diagnostic>> {
    let sets = |key: &&str| patch.history.sets(key);
    let own_keys_fit = !retyped_keys(patch, &format.kinds).iter().any(sets);
    let other_keys_fit = retyped_keys(base, &format.kinds).iter().all(sets);
    if !own_keys_fit || !other_keys_fit {
        return Ok(None);
    }

    // Drop what the patch inherited before, and inherit from the new base.
    let mut origin = patch.origin.clone();
    if let Value::Table(fields) = &mut origin.node.value {
        fields.retain(|field| {
            patch.history.sets(&field.key) || KEYS_ABOUT_THE_PATCH.contains(&field.key.as_str())
        });
    }
    let mut targets = patch.targets.clone();
    targets.mentions.retain(|mention| patch.history.sets(&mention.under));
    targets.images.retain(|_, image| patch.files().any(|own| Arc::ptr_eq(own, &image.place.file)));
    inherit(&mut origin, &mut targets, base)?;

    // If both packs have changed the rows, the patch's rows keep the die and columns they had.
    let both_changed_rows =
        patch.history.sets("rows") && patch.inherited.as_deref().and_then(rows) != rows(base);
    if both_changed_rows && let Value::Table(fields) = &mut origin.node.value {
        fields.retain(|field| !KEYS_TIED_TO_ROWS.contains(&field.key.as_str()));
        for key in KEYS_TIED_TO_ROWS {
            if let Some(field) = patch.origin.node.field(key) {
                fields.push(field.clone());
            }
        }
    }

    let mut problems = Vec::new();
    coherence::check(patch.key.kind, &mut origin, &mut problems);
    if !problems.is_empty() {
        return Ok(None);
    }

    let EntryKeys { mut common, body, declared } =
        entry::read(&format.kinds, patch.key.kind, &origin)?;
    common.source = Some(source(common.source, base));
    Ok(Some(Entry {
        key: patch.key.clone(),
        pack: Arc::clone(&patch.pack),
        format: Arc::clone(format),
        contents: EntryContents { common, body, declared, origin, targets }.into(),
        inherited: Some(Arc::clone(base)),
        history: History { patched_by: patched_by(base, &patch.pack), ..patch.history.clone() },
    }))
}

fn rows(table: &Entry) -> Option<serde_json::Value> {
    table.origin.node.get("rows").map(Node::to_json)
}
