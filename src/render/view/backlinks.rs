//! Which entries refer to which.

use std::collections::{HashMap, HashSet};

use super::{Audience, Labelled, Span, View, rich::joined};
use crate::library::Entry;
use crate::model::{Key, Kind};
use crate::text::{MarkKind, scan};

/// For each entry, those that name it, and whether they do so only in a text.
pub(super) type Backlinks<'a> = HashMap<&'a Key, Vec<(&'a Entry, bool)>>;

impl<'a> View<'a> {
    /// The entries that list this one, kind by kind, and then those whose text links to it.
    pub fn used_by(&self, entry: &Entry) -> Vec<Labelled<'a>> {
        let Some(users) = self.backlinks.get_or_init(|| self.find_backlinks()).get(&entry.key) else {
            return Vec::new();
        };
        let groups = Kind::ALL.iter().map(|&kind| Some(kind)).chain([None]).filter_map(|group| {
            let members = users.iter().filter(|(user, is_link)| (!is_link).then_some(user.key.kind) == group);
            let value = joined(members.map(|(user, _)| vec![Span::link(user)]), ", ");
            (!value.is_empty()).then(|| Labelled { label: group.map_or("Mentioned in", Kind::heading).into(), value })
        });
        groups.collect()
    }

    fn find_backlinks(&self) -> Backlinks<'a> {
        let mut backlinks = Backlinks::new();
        for entry in self.entries() {
            let (mut secret, mut seen) = (self.secret_links(entry), HashSet::from([&entry.key]));
            let (links, references): (Vec<_>, Vec<_>) =
                entry.targets.mentions.iter().partition(|mention| mention.is_link);
            for mention in references.into_iter().chain(links) {
                match secret.get_mut(&mention.target) {
                    Some(count @ 1..) if mention.is_link => *count -= 1,
                    _ if seen.insert(&mention.target) => {
                        backlinks.entry(&mention.target).or_default().push((entry, mention.is_link))
                    }
                    _ => {}
                }
            }
        }
        backlinks
    }

    /// How often each entry is linked from notes that the audience does not see.
    fn secret_links(&self, entry: &'a Entry) -> HashMap<&'a Key, usize> {
        let notes = entry.common.gm_notes.as_deref().filter(|_| self.audience == Audience::Players);
        let mut counts = HashMap::new();
        for mark in scan(notes.unwrap_or_default()) {
            if let MarkKind::Link { target, .. } = mark.kind
                && let Some(key) = entry.targets.links.get(target)
            {
                *counts.entry(key).or_default() += 1;
            }
        }
        counts
    }
}
