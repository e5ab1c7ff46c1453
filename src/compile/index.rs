//! What a pack's entries can see of one another: names, tags, categories, keys and tables.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde_json::{Value, json};

use super::drafts::EntryDraft;
use super::files::PackDrafts;
use super::layers::Layers;
use super::map_keys::{KeyedEntry, MapKeys};
use super::patch;
use super::table_owners::TableOwners;
use crate::library::{FullId, ListKey, Names, table_names};
use crate::model::{Key, KeyPrint, Kind, Kinds, TABLES_KEY};
use crate::source::Node;
use crate::text::fold;

/// Each unresolved reference is compared with the entries that have no name, so few are kept.
const MAX_NAMELESS: usize = 100;

#[derive(Default)]
pub struct PackIndex {
    pub table_owners: TableOwners,
    pub map_keys: MapKeys,
    /// The folded categories of all items.
    pub categories: BTreeSet<String>,
    /// The tags of all entries, each under its folded form.
    pub tags: BTreeMap<String, String>,
    /// Folded names that may belong to entries too broken to be listed.
    pub unplaced: HashSet<String>,
    /// Entries whose `name` could not be read.
    pub nameless: HashSet<Key>,
    /// Kinds with an entry whose `aliases` could not be read.
    pub with_lost_aliases: HashSet<Kind>,
}

pub fn names_and_index(
    inherited: &Layers,
    drafts: &PackDrafts,
    pack_id: &str,
) -> (Names, PackIndex) {
    let entries = &drafts.entries;
    let without_map_keys = || PackIndex {
        table_owners: table_owners(inherited, entries),
        map_keys: MapKeys::default(),
        categories: categories(inherited, entries),
        tags: tags(inherited, entries),
        unplaced: drafts.unplaced.iter().map(|name| fold(name)).collect(),
        nameless: nameless(entries),
        with_lost_aliases: with_lost_aliases(entries),
    };
    let (names, index) = rayon::join(|| all_names(inherited, entries, pack_id), without_map_keys);
    let map_keys = map_keys(inherited, entries, &names);
    (names, PackIndex { map_keys, ..index })
}

/// All of a draft that this file reads, or that decides what it overrides. While this stays the
/// same, no other entry has to be compiled again.
pub fn outline(draft: &EntryDraft, kinds: &Kinds) -> Value {
    let node = &draft.origin.node;
    let kind = draft.key.kind;
    let whole = |node: &Node| json!([node.to_json(), node.is_sound()]);

    let mut keys = vec!["name", "aliases", "tags", "category", "patches", "replaces", "gm_only"];
    keys.extend(kinds.key_printed(kind, KeyPrint::BeforeName));
    keys.extend(kinds.key_printed(kind, KeyPrint::Nested));
    let values: Vec<_> = keys.iter().map(|key| node.get(key).map(whole)).collect();

    let lists: Vec<_> =
        ListKey::of_kind(kind).iter().map(|list| node.get(list.key()).is_some()).collect();
    let tables = node.get(TABLES_KEY).map(|tables| {
        let names: Vec<_> =
            tables.items().iter().map(|table| table.get("name").map(whole)).collect();
        json!([tables.flawed, names])
    });
    json!([kind.key(), draft.written_id, values, lists, tables])
}

/// The names of the pack's own entries, and of the inherited ones that it leaves as they are.
fn all_names(inherited: &Layers, drafts: &[EntryDraft], pack_id: &str) -> Names {
    let own_keys = drafts.iter().map(|draft| &draft.key);
    let overridden: HashSet<_> =
        own_keys.filter(|key| inherited.entries.contains_key(*key)).collect();
    let mut names = inherited.names(|key| !overridden.contains(key));
    names.reserve(drafts.len());

    for draft in drafts {
        let name = own_or_inherited(draft, inherited, "name").and_then(Node::text);
        let aliases = own_or_inherited(draft, inherited, "aliases").map(Node::items);
        let aliases = aliases.unwrap_or_default().iter().filter_map(Node::text);

        let earlier = inherited.last_version(&draft.key);
        let full_id = match earlier {
            Some(earlier) => FullId::of(earlier),
            None => FullId { id: &draft.key.id, pack: pack_id },
        };
        let distance = earlier.and_then(|earlier| inherited.distance_as_twin(earlier)).unwrap_or(0);
        names.add(&draft.key, full_id, distance, name.unwrap_or_default(), aliases);
    }
    names
}

/// A key of a draft, or of the entry that it inherits the key from.
pub fn own_or_inherited<'a>(
    draft: &'a EntryDraft,
    inherited: &'a Layers,
    key: &str,
) -> Option<&'a Node> {
    let node = &draft.origin.node;
    if let Some(own) = node.get(key) {
        return Some(own);
    }
    if !patch::inherits(node, key) {
        return None;
    }
    inherited.entries.get(&draft.key)?.origin.node.get(key)
}

fn table_owners(inherited: &Layers, drafts: &[EntryDraft]) -> TableOwners {
    let mut owners = TableOwners::default();
    for entry in inherited.entries.values() {
        owners.add(&entry.key, &entry.table_names(), |key| entry.has_key(key));
    }
    for draft in drafts {
        let value_of = |key: &str| own_or_inherited(draft, inherited, key);
        let tables = table_names(value_of(TABLES_KEY));
        owners.add(&draft.key, &tables, |key| value_of(key).is_some());
    }
    owners
}

fn map_keys(inherited: &Layers, drafts: &[EntryDraft], names: &Names) -> MapKeys {
    let kinds = &inherited.kinds.format.kinds;
    let mut keyed = Vec::new();
    let mut own_keys = HashSet::new();
    for draft in drafts {
        let value_of = |key: &str| own_or_inherited(draft, inherited, key);
        if let Some(entry) = KeyedEntry::new(kinds, &draft.key, true, value_of) {
            keyed.push(entry);
            own_keys.insert(&draft.key);
        }
    }
    for entry in inherited.entries.values().filter(|entry| !own_keys.contains(&entry.key)) {
        keyed.extend(KeyedEntry::new(kinds, &entry.key, false, |key| entry.value_of(key)));
    }
    MapKeys::new(&keyed, names)
}

fn categories(inherited: &Layers, drafts: &[EntryDraft]) -> BTreeSet<String> {
    let items = drafts.iter().filter(|draft| draft.key.kind == Kind::Item);
    let own = items.filter_map(|draft| draft.origin.node.get("category")?.text());
    let others = inherited.entries.values().filter_map(|entry| entry.category());
    own.chain(others).map(fold).collect()
}

fn tags(inherited: &Layers, drafts: &[EntryDraft]) -> BTreeMap<String, String> {
    let own = drafts.iter().filter_map(|draft| draft.origin.node.get("tags"));
    let own = own.flat_map(Node::items).filter_map(Node::text);
    let others = inherited.entries.values().flat_map(|entry| entry.tags());
    let written: BTreeSet<&str> = own.chain(others).collect();
    written.into_iter().map(|tag| (fold(tag), tag.into())).collect()
}

fn nameless(drafts: &[EntryDraft]) -> HashSet<Key> {
    let nameless = drafts.iter().filter(|draft| draft.origin.spot().key("name").is_flawed());
    nameless.take(MAX_NAMELESS).map(|draft| draft.key.clone()).collect()
}

fn with_lost_aliases(drafts: &[EntryDraft]) -> HashSet<Kind> {
    let mut kinds = HashSet::new();
    for draft in drafts {
        if draft.origin.node.get("aliases").is_some_and(|aliases| !aliases.is_sound()) {
            kinds.insert(draft.key.kind);
        }
    }
    kinds
}
