//! The inherited entries that read or play differently under a pack's house rules and patches.

use std::collections::HashSet;

use crate::library::{Entry, Library};
use crate::model::Kind;
use crate::render::site::PackFolders;
use crate::source::Node;
use crate::view::{Audience, View};

/// Those that quote a value of the game that is another here than in their own pack, and the spells
/// that the pack's own entries name, if it casts them by other rules.
pub fn reworded<'a>(
    view: &View<'a>,
    folders: &PackFolders<'_>,
    own: &[&'a Entry],
) -> Vec<&'a Entry> {
    let mut named = HashSet::new();
    for entry in own {
        let shown =
            entry.targets.mentions.iter().filter(|mention| view.shows_mention(entry, mention));
        named.extend(shown.map(|mention| &mention.target));
    }

    let mut found = Vec::new();
    for entry in view.entries().filter(|entry| !view.library.is_own(entry)) {
        let is_named_spell = entry.key.kind == Kind::Spell && named.contains(&entry.key);
        if entry.targets.values == 0 && !is_named_spell {
            continue;
        }
        let Some((home, _)) = folders.at_home(entry) else { continue };
        let plays_differently =
            is_named_spell && home.pack.system_json() != view.library.pack.system_json();
        if plays_differently || differs(&entry.origin.node, view.library, home, view.audience) {
            found.push(entry);
        }
    }
    found
}

fn differs(node: &Node, here: &Library, home: &Library, audience: Audience) -> bool {
    if let Some(text) = node.text() {
        return here.fill(text, &audience, "") != home.fill(text, &audience, "");
    }
    let mut inside = node.items().iter().chain(node.fields().iter().map(|field| &field.node));
    inside.any(|inner| differs(inner, here, home, audience))
}
