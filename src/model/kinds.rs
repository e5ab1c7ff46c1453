//! All the kinds that one pack knows.

use std::sync::{Arc, LazyLock};

use indexmap::IndexMap;
use serde::Deserialize;

use super::{Declarations, KeyDeclaration, Kind, KindDeclaration};
use crate::text::fold;

/// The built-in kinds with what has been declared about them, and the declared kinds.
#[derive(Debug)]
pub struct Kinds {
    /// In the order of a book's chapters.
    declarations: IndexMap<Kind, KindDeclaration, foldhash::fast::RandomState>,
    /// The folded words for each kind. Of two kinds that have one word, the first keeps it.
    words: Vec<(String, Kind)>,
}

/// The declarations that every pack starts with.
pub fn starting_declarations() -> &'static Declarations {
    #[derive(Deserialize)]
    struct StartingFile {
        kinds: Declarations,
    }
    static FILE: LazyLock<StartingFile> = LazyLock::new(|| {
        toml::from_str(include_str!("starting_kinds.toml")).expect("the starting kinds are sound")
    });
    &FILE.kinds
}

impl Kinds {
    /// Those of a pack that declares nothing.
    pub fn standard() -> &'static Arc<Self> {
        static STANDARD: LazyLock<Arc<Kinds>> =
            LazyLock::new(|| Arc::new(Kinds::new(starting_declarations())));
        &STANDARD
    }

    pub fn new(declared: &Declarations) -> Self {
        let mut declarations = IndexMap::default();
        for &built_in in Kind::BUILT_IN {
            for (key, declaration) in declared {
                let before = declaration.before.as_deref().and_then(Kind::built_in);
                if Kind::built_in(key).is_none() && before.unwrap_or(Kind::Table) == built_in {
                    declarations.insert(Kind::with_key(key), declaration.clone());
                }
            }
            let declaration = declared.get(built_in.key()).cloned().unwrap_or_default();
            declarations.insert(built_in, declaration);
        }

        let mut kinds = Self { declarations, words: Vec::new() };
        kinds.words = kinds.list_words();
        kinds
    }

    fn list_words(&self) -> Vec<(String, Kind)> {
        let mut words = Vec::new();
        for kind in self.all() {
            let noun = fold(&kind.noun().replace('_', " "));
            words.push((format!("{noun}s"), kind));
            words.push((noun, kind));
            words.push((fold(&self.plural(kind)), kind));
        }
        // A pack's own words come last, so that they never take a word from another kind.
        for (&kind, declaration) in &self.declarations {
            for word in [&declaration.noun, &declaration.heading].into_iter().flatten() {
                words.push((fold(word), kind));
            }
        }
        words
    }

    /// In the order of a book's chapters.
    pub fn all(&self) -> impl Iterator<Item = Kind> + Clone {
        self.declarations.keys().copied()
    }

    /// Where the kind stands in [`Self::all`].
    pub fn position(&self, kind: Kind) -> Option<usize> {
        self.declarations.get_index_of(&kind)
    }

    pub fn declaration(&self, kind: Kind) -> Option<&KindDeclaration> {
        self.declarations.get(&kind)
    }

    /// The keys that have been declared for a kind, in the order of printing.
    pub fn keys(&self, kind: Kind) -> impl Iterator<Item = (&String, &KeyDeclaration)> {
        self.declaration(kind).into_iter().flat_map(|declaration| &declaration.keys)
    }

    pub fn key(&self, kind: Kind, key: &str) -> Option<&KeyDeclaration> {
        self.declaration(kind)?.keys.get(key)
    }

    /// Many of the kind, in English: "DCC Spells", "poisons".
    pub fn plural(&self, kind: Kind) -> String {
        match kind.plural() {
            Some(plural) => plural.into(),
            None => english_plural(&kind.key().replace(['_', '-'], " ")),
        }
    }

    /// The folded words that [`Self::by_word`] takes for the kind.
    pub fn words_for(&self, kind: Kind) -> impl Iterator<Item = &str> {
        let of_kind = self.words.iter().filter(move |(_, owner)| *owner == kind);
        of_kind.map(|(word, _)| word.as_str())
    }

    pub fn by_key(&self, key: &str) -> Option<Kind> {
        self.all().find(|kind| kind.key() == key)
    }

    /// Reads a kind as people say it: `Spell`, `spells`, `dcc-spell`, `equipment`.
    pub fn by_word(&self, word: &str) -> Option<Kind> {
        if let Some(kind) = self.by_key(word) {
            return Some(kind);
        }
        let word = fold(&word.replace('_', " "));
        self.words.iter().find(|(known, _)| *known == word).map(|&(_, kind)| kind)
    }

    /// Splits `kind:name`. A colon after anything but a kind is part of the name.
    pub fn split_prefix<'a>(&self, written: &'a str) -> (Option<Kind>, &'a str) {
        if let Some((prefix, name)) = written.split_once(':')
            && let Some(kind) = self.by_word(prefix.trim())
        {
            return (Some(kind), name.trim());
        }
        (None, written.trim())
    }
}

/// The regular plural. A pack gives `heading` where that is wrong.
pub fn english_plural(noun: &str) -> String {
    if let Some(stem) = noun.strip_suffix('y')
        && !stem.ends_with(['a', 'e', 'i', 'o', 'u'])
    {
        return format!("{stem}ies");
    }
    if ["ss", "us", "x", "sh", "ch"].iter().any(|ending| noun.ends_with(ending)) {
        return format!("{noun}es");
    }
    if noun.ends_with('s') { noun.into() } else { format!("{noun}s") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plurals_are_regular() {
        let nouns = ["poison", "deity", "journey", "hex", "dish", "boss", "species"];
        let plurals = ["poisons", "deities", "journeys", "hexes", "dishes", "bosses", "species"];
        assert_eq!(nouns.map(english_plural), plurals);
    }

    #[test]
    fn a_heading_takes_no_word_from_another_kind() {
        let declared = toml::from_str("hex.heading = 'Spells'\ngift.heading = 'Gifte'").unwrap();
        let kinds = Kinds::new(&declared);
        assert_eq!(kinds.by_word("Spells"), Some(Kind::Spell));
        assert_eq!(kinds.by_word("hexes"), Some(Kind::Declared("hex")));
        assert_eq!(kinds.by_word("gifte"), Some(Kind::Declared("gift")));
    }
}
