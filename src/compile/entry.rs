//! From a draft to an entry: references resolved, a patch merged, and read by serde.

use std::sync::Arc;

use serde::Deserialize;

use super::drafts::EntryDraft;
use super::fault_messages::misread;
use super::resolve::Resolver;
use super::scope::{DROPPED_BY_REMOVE, Scope};
use super::{coherence, patch};
use crate::diagnostic::{Diagnostic, closest, codes, quoted};
use crate::library::{Entry, EntryContents, History, Pack};
use crate::model::{Body, Common, DeclaredValue, DeclaredValues, Key, Kind, Kinds};
use crate::source::{Misread, Node, Origin, Value};

/// How many inherited ids are compared with one that overrides nothing.
const MAX_IDS_COMPARED: usize = 2000;

/// Returns `None` if the entry is too broken to be read.
pub fn finish(
    draft: EntryDraft,
    pack: &Arc<Pack>,
    scope: &Scope<'_>,
    problems: &mut Vec<Diagnostic>,
) -> Option<Arc<Entry>> {
    let EntryDraft { key, written_id, mut origin } = draft;
    let shape = scope.format.shape(key.kind);
    let mut resolver = Resolver::new(scope, &origin.file);
    resolver.text_file = origin.text_file.as_deref();
    resolver.entry = Some(&key);
    resolver.walk(&mut origin.node, shape);
    problems.append(&mut resolver.problems);
    let mut targets = resolver.targets;

    // Take over from the entry that this one overrides.
    if let Some(problem) = override_problem(&key, &origin, scope) {
        problems.push(problem);
    }
    let mut history = history(&key, written_id, &origin, pack, scope);
    let inherited = scope.inherited.entries.get(&key).cloned();
    if let Some(base) = &inherited {
        for retyped in patch::retyped_keys(base, scope.kinds()) {
            if patch::inherits(&origin.node, retyped) && origin.node.get(retyped).is_none() {
                problems.push(retyped_key(retyped, &origin, base));
                shape.add_stand_in(&mut origin.node, retyped);
            }
        }
        if let Err(problem) = patch::inherit(&mut origin, &mut targets, base) {
            problems.push(*problem);
        }
    } else {
        // A patch of nothing has been reported, and lacks what it would have inherited.
        for required in shape.required() {
            if origin.node.get(required).is_none() {
                shape.add_stand_in(&mut origin.node, required);
            }
        }
    }
    coherence::check(key.kind, &mut origin, problems);

    let EntryKeys { mut common, body, declared } = match read(scope.kinds(), key.kind, &origin) {
        Ok(read) => read,
        Err(problem) => {
            problems.push(*problem);
            return None;
        }
    };
    if let Some(base) = &inherited
        && common.patches
    {
        common.source = Some(patch::source(common.source, base));
        history.patched_by = patch::patched_by(base, pack);
    }
    Some(Arc::new(Entry {
        key,
        pack: Arc::clone(pack),
        format: Arc::clone(scope.format),
        contents: EntryContents { common, body, declared, origin, targets }.into(),
        inherited,
        history,
    }))
}

/// What serde makes of an entry.
pub struct EntryKeys {
    pub common: Common,
    pub body: Body,
    pub declared: DeclaredValues,
}

pub fn read(kinds: &Kinds, kind: Kind, origin: &Origin) -> Result<EntryKeys, Box<Diagnostic>> {
    let problem = |cause| Box::new(misread(cause, &origin.file, &origin.node));
    Ok(EntryKeys {
        common: Common::deserialize(&origin.node).map_err(problem)?,
        body: kind.read_body(&origin.node).map_err(problem)?,
        declared: read_declared(kinds, kind, &origin.node).map_err(problem)?,
    })
}

fn read_declared(kinds: &Kinds, kind: Kind, entry: &Node) -> Result<DeclaredValues, Misread> {
    let mut values = DeclaredValues::new();
    for (key, declaration) in kinds.keys(kind) {
        let Some(node) = entry.get(key) else { continue };
        let value = match &node.value {
            Value::List(items) => {
                let items = items.iter().map(|item| DeclaredValue::read(declaration, item));
                DeclaredValue::List(items.collect::<Result<_, _>>()?)
            }
            _ => DeclaredValue::read(declaration, node)?,
        };
        values.insert(key.clone(), value);
    }
    Ok(values)
}

fn retyped_key(key: &str, patch: &Origin, base: &Entry) -> Diagnostic {
    let message =
        format!("this patch keeps {}, which has been given another type since", quoted(key));
    Diagnostic::new(codes::MISSING_KEY, patch.spot().place(), message)
        .related("it has the old type here", base.origin.spot().key(key).place())
        .help(format!("add {} to the patch, with a value of the new type", quoted(key)))
}

/// An entry that has the id of an inherited one, even of a removed one, is a new version of that.
fn history(
    key: &Key,
    written_id: String,
    origin: &Origin,
    pack: &Arc<Pack>,
    scope: &Scope<'_>,
) -> History {
    match scope.inherited.last_version(key) {
        Some(earlier) => History {
            first_pack: Arc::clone(&earlier.history.first_pack),
            first_id: earlier.history.first_id.clone(),
            written_id,
            settings: patch::settings(&origin.node),
            patched_by: Vec::new(),
        },
        None => History::new(pack, key, written_id),
    }
}

/// What is wrong with the entry's `patches` or `replaces`.
fn override_problem(key: &Key, origin: &Origin, scope: &Scope<'_>) -> Option<Diagnostic> {
    let patches = origin.node.is_true("patches");
    let replaces = origin.node.is_true("replaces");
    if !patches && !replaces {
        return None;
    }
    if patches && replaces {
        let place = origin.spot().key("replaces").key_place();
        let message = "an entry cannot both patch and replace another";
        let help = "keep `patches` to change some keys, or `replaces` to start afresh";
        return Some(Diagnostic::new(codes::INVALID_VALUE, place, message).help(help));
    }

    // A replacement needs nothing from the original, so it may bring back a removed entry.
    let is_removed = scope.inherited.removed.contains_key(key);
    let has_original = scope.inherited.entries.contains_key(key) || (replaces && is_removed);
    if has_original || !scope.is_complete {
        return None;
    }

    let verb = if patches { "patches" } else { "replaces" };
    let noun = key.kind.noun();
    let help = if is_removed {
        DROPPED_BY_REMOVE.into()
    } else if let Some(near) = nearest_inherited_id(key, scope) {
        format!("did you mean `{near}`?")
    } else {
        format!("give it the id of the {noun} that it {verb}, or delete `{verb}`")
    };
    let message = format!("this {verb} nothing: no extended pack has the {noun} `{}`", key.id);
    let place = origin.file.at(origin.id_span);
    Some(Diagnostic::new(codes::UNKNOWN_REFERENCE, place, message).help(help))
}

fn nearest_inherited_id<'a>(key: &Key, scope: &Scope<'a>) -> Option<&'a str> {
    let same_kind = scope.inherited.entries.keys().filter(|other| other.kind == key.kind);
    let ids = same_kind.take(MAX_IDS_COMPARED).map(|other| other.id.as_str());
    let near = closest(&key.id, ids.map(|id| (id, id)))?;
    Some(near.value)
}
