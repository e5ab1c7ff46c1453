//! What one pack's references can see, and what to say when one finds nothing.

use std::sync::{Arc, OnceLock};

use super::index::PackIndex;
use super::layers::Layers;
use crate::diagnostic::{Slip, closest, codes, listed, quoted};
use crate::dice::Notation;
use crate::format::ContentFormat;
use crate::language::Language;
use crate::library::{Found, Names};
use crate::model::{Key, Kind, Kinds};
use crate::source::{FileSystem, Root};
use crate::text::{Variable, fold, with_article};

pub const DROPPED_BY_REMOVE: &str = "it is dropped by `remove` in a pack.toml";

/// How many of the entries that fit an ambiguous reference are offered.
const MAX_OFFERED: usize = 5;

pub struct Scope<'a> {
    pub files: &'a dyn FileSystem,
    pub root: &'a Root,
    pub pack_id: &'a str,
    /// How the pack's language writes dice and numbers.
    pub notation: Notation,
    pub language: Language,
    pub format: &'a Arc<ContentFormat>,
    pub names: &'a Names,
    pub inherited: &'a Layers,
    pub removed_names: OnceLock<Names>,
    pub index: &'a PackIndex,
    /// If a whole file or pack could not be read, no reference is known to be wrong.
    pub is_complete: bool,
    pub lints: Vec<&'static str>,
}

/// Why a reference or a link leads to no entry.
pub enum Unresolved {
    /// Several entries fit it equally well.
    Ambiguous(Slip),
    /// The help says what went wrong. `meant` is what to write instead, if that is certain.
    Mistaken { slip: Slip, meant: Option<String> },
    /// Nothing in reach is like it.
    NoSuchEntry(Slip),
    /// The entry may be in something that could not be read, so there is nothing to report.
    FollowsFromAnotherMistake,
}

/// How a resolved reference is written: the id, or `kind:id` where no kind is `expected`.
pub fn as_reference(key: &Key, expected: Option<Kind>) -> String {
    if expected.is_some() { key.id.to_string() } else { key.to_string() }
}

/// A reference that fits no entry.
struct UnknownName<'a> {
    /// The kind that has to stand in its place.
    expected: Option<Kind>,
    written: &'a str,
    /// The kind that it starts with, as in `spell:zap`.
    prefix: Option<Kind>,
    /// What follows the prefix.
    name: &'a str,
}

impl UnknownName<'_> {
    fn kind(&self) -> Option<Kind> {
        self.expected.or(self.prefix)
    }

    fn noun(&self) -> &'static str {
        self.kind().map_or("entry", Kind::noun)
    }

    fn slip(&self) -> Slip {
        unknown_reference(format!("there is no {} called {}", self.noun(), quoted(self.name)))
    }
}

impl Scope<'_> {
    pub fn kinds(&self) -> &Kinds {
        &self.format.kinds
    }

    pub fn find(&self, expected: Option<Kind>, written: &str) -> Result<&Key, Unresolved> {
        match self.names.find_prefixed(expected, written) {
            Found::One(key) => Ok(key),
            Found::Several(keys) => Err(Unresolved::Ambiguous(ambiguous(expected, written, &keys))),
            Found::None => {
                let (prefix, name) = self.kinds().split_prefix(written);
                Err(self.explain(&UnknownName { expected, written, prefix, name }))
            }
        }
    }

    fn explain(&self, unknown: &UnknownName<'_>) -> Unresolved {
        if !self.is_complete || self.index.unplaced.contains(&fold(unknown.name)) {
            return Unresolved::FollowsFromAnotherMistake;
        }

        let known_mistake = self
            .removed_entry(unknown)
            .or_else(|| self.entry_of_other_kind(unknown))
            .or_else(|| misspelled_prefix(unknown, self.kinds()))
            .or_else(|| variable_as_link(unknown))
            .or_else(|| self.counted_item(unknown))
            .or_else(|| self.table_inside_entry(unknown));
        if let Some(slip) = known_mistake {
            return Unresolved::Mistaken { slip, meant: None };
        }
        if let Some(misspelled) = self.misspelled_name(unknown) {
            return misspelled;
        }

        if self.may_be_unread(unknown) {
            return Unresolved::FollowsFromAnotherMistake;
        }
        Unresolved::NoSuchEntry(unknown.slip().help(how_to_add(unknown)))
    }

    /// Whether it may be a name or an alias that could not be read.
    fn may_be_unread(&self, unknown: &UnknownName<'_>) -> bool {
        let fits = |kind: Kind| unknown.kind().is_none_or(|wanted| wanted == kind);
        if self.index.with_lost_aliases.iter().any(|&kind| fits(kind)) {
            return true;
        }
        // An id has no capitals.
        unknown.name.contains(char::is_uppercase)
            && self.index.nameless.iter().any(|key| fits(key.kind))
    }

    fn removed_entry(&self, unknown: &UnknownName<'_>) -> Option<Slip> {
        let removed = self.removed_names.get_or_init(|| self.inherited.removed_names());
        match removed.find(unknown.kind(), unknown.name) {
            Found::One(_) | Found::Several(_) => Some(unknown.slip().help(DROPPED_BY_REMOVE)),
            Found::None => None,
        }
    }

    fn entry_of_other_kind(&self, unknown: &UnknownName<'_>) -> Option<Slip> {
        let other = match self.names.find(None, unknown.name) {
            Found::One(key) => key,
            Found::Several(keys) => *keys.first()?,
            Found::None => return None,
        };
        let found = with_article(other.kind.noun());
        let wanted = with_article(unknown.noun());
        let message = format!("{} is {found}, not {wanted}", quoted(unknown.name));
        let help = match unknown.expected {
            Some(_) => format!("only {wanted} can stand here"),
            None => format!("did you mean `{other}`?"),
        };
        Some(unknown_reference(message).help(help))
    }

    fn counted_item(&self, unknown: &UnknownName<'_>) -> Option<Slip> {
        if unknown.expected != Some(Kind::Item) {
            return None;
        }
        let (count, name) = split_count(unknown.name)?;
        let (item, _) = self.names.suggest(Some(Kind::Item), name)?.value;
        let id = &item.id;
        let help =
            format!("write `\"{id}\"`, or for several `{{ item = \"{id}\", count = {count} }}`");
        Some(unknown.slip().help(help))
    }

    fn table_inside_entry(&self, unknown: &UnknownName<'_>) -> Option<Slip> {
        if unknown.kind() != Some(Kind::Table) {
            return None;
        }
        let link =
            quoted(format!("[[roll:{}]]", self.index.table_owners.full_name_of(unknown.name)?));
        Some(unknown.slip().help(format!("a table inside an entry is rolled by {link} in a text")))
    }

    fn misspelled_name(&self, unknown: &UnknownName<'_>) -> Option<Unresolved> {
        let near = self.names.suggest(unknown.kind(), unknown.name)?;
        let (key, name) = near.value;

        // The words of a link are printed, so a name is mended to a name and an id to an id.
        let is_a_name = unknown.name.contains(char::is_uppercase)
            || unknown.name.contains(' ')
            || (!unknown.name.is_ascii() && key.id.is_ascii() && !name.is_ascii());
        let words = if is_a_name { name } else { &key.id };
        let meant = match unknown.prefix {
            Some(kind) => format!("{kind}:{words}"),
            None => words.to_string(),
        };
        let slip = unknown.slip().help(format!("did you mean {}?", quoted(&meant)));
        let meant = if near.is_certain { Some(meant) } else { None };
        Some(Unresolved::Mistaken { slip, meant })
    }
}

fn unknown_reference(message: String) -> Slip {
    Slip::new(message).code(codes::UNKNOWN_REFERENCE)
}

pub fn ambiguous(expected: Option<Kind>, written: &str, keys: &[&Key]) -> Slip {
    let noun = expected.map_or("entry", Kind::noun);
    let choices = keys.iter().take(MAX_OFFERED).map(|key| quoted(as_reference(key, expected)));
    Slip::new(format!("{} fits more than one {noun}", quoted(written)))
        .code(codes::AMBIGUOUS_REFERENCE)
        .help(format!("write {}", listed(choices, "or")))
}

fn misspelled_prefix(unknown: &UnknownName<'_>, kinds: &Kinds) -> Option<Slip> {
    if unknown.prefix.is_some() {
        return None;
    }
    let (word, rest) = unknown.written.split_once(':')?;
    let near = closest(word.trim(), kinds.all().map(|kind| (kind.key(), kind)))?;
    let message = format!("{} is not a kind of entry", quoted(word));
    Some(unknown_reference(message).help(format!("did you mean `{}:{rest}`?", near.value)))
}

fn variable_as_link(unknown: &UnknownName<'_>) -> Option<Slip> {
    let name = unknown.name;
    let is_variable = Variable::SPELLINGS.iter().any(|(word, _)| word.eq_ignore_ascii_case(name));
    if !is_variable || unknown.kind().is_some() {
        return None;
    }
    Some(unknown.slip().help(format!("a variable takes single brackets: `[{name}]`")))
}

fn how_to_add(unknown: &UnknownName<'_>) -> String {
    if unknown.expected == Some(Kind::Item) {
        return "add it as an `[item.…]`".into();
    }
    match unknown.kind() {
        Some(kind) => {
            format!("add that {}, or see what there is with `glogc list {kind}`", kind.noun())
        }
        None => "add that entry, or see what there is with `glogc list`".into(),
    }
}

/// Reads `2 daggers`, `Rations (3)` or `torch x6` as a count and a name.
fn split_count(written: &str) -> Option<(u16, &str)> {
    let (first_word, name) = written.split_once(' ')?;
    if let Some(count) = parse_count(first_word) {
        return Some((count, name));
    }
    let (name, last_word) = written.rsplit_once(' ')?;
    Some((parse_count(last_word)?, name))
}

fn parse_count(word: &str) -> Option<u16> {
    word.trim_matches(['(', ')', 'x', '×']).parse().ok()
}
