//! The words that glogc itself prints into a site, a book or a handout.

use std::fmt::Display;
use std::sync::LazyLock;

use super::plurals::PluralForm;
use super::words::{self, Words};
use super::{Language, terms};

// `Label`, with a variant for each key of `languages/en.toml`. `build/labels.rs` writes it.
include!(concat!(env!("OUT_DIR"), "/label.rs"));

/// A label is the packs' own if they have one, or else the translation's, or else English.
#[derive(Clone)]
pub struct Labels {
    language: Language,
    own: Words,
    translation: Option<&'static Words>,
}

impl Labels {
    /// `own` has the keys and words of `[labels]`. Of two with one key, the later wins.
    pub fn new(language: Language, own: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut own: Words = own.into_iter().collect();
        if language.is_english() {
            terms::spread(&mut own);
        }
        let translation = words::translation(language.code());
        Self { language, own, translation }
    }

    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Labels> = LazyLock::new(|| Labels::new(Language::default(), []));
        &ENGLISH
    }

    pub fn language(&self) -> &Language {
        &self.language
    }

    pub fn get(&self, label: Label) -> &str {
        self.by_key(label.key()).expect("`Label` is made from the English file")
    }

    /// What `[labels]` has for it.
    pub(super) fn own(&self, label: Label) -> Option<&str> {
        self.own.get(label.key()).map(String::as_str)
    }

    /// The label with each `{name}` in it replaced by its value.
    pub fn fill(&self, label: Label, values: &[(&str, &dyn Display)]) -> String {
        fill(self.get(label), values)
    }

    /// For a template, which names a label by its key.
    pub fn by_key(&self, key: &str) -> Option<&str> {
        let mut sources = self.native_words().chain([words::english()]);
        sources.find_map(|words| words.get(key)).map(String::as_str)
    }

    /// The form of a counted phrase that suits `count`, with `shown` for its `{count}`. `one` and
    /// `other` are its two forms in English.
    pub fn plural(
        &self,
        one: Label,
        other: Label,
        count: &dyn Display,
        shown: &dyn Display,
    ) -> String {
        let count = count.to_string();
        let form = PluralForm::of(&self.language, &count);
        let key = form.key(other.key());

        let mut native = self.native_words().filter_map(|words| match form {
            PluralForm::One => words.get(one.key()),
            _ => words.get(&key).or(words.get(other.key())),
        });
        // English words need the English rule, by which 21 is no singular.
        let pattern = match native.next() {
            Some(pattern) => pattern,
            None if PluralForm::of(&Language::default(), &count) == PluralForm::One => {
                Self::english().get(one)
            }
            None => Self::english().get(other),
        };
        fill(pattern, &[("count", shown)])
    }

    /// The words that are in the language itself, the nearest first.
    fn native_words(&self) -> impl Iterator<Item = &Words> {
        [&self.own].into_iter().chain(self.translation)
    }
}

/// A stretch of a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelPiece<'a> {
    Words(&'a str),
    /// The name between a pair of braces.
    Placeholder(&'a str),
}

pub fn pieces(label: &str) -> Vec<LabelPiece<'_>> {
    let mut pieces = Vec::new();
    let mut rest = label;
    while let Some((words, after_brace)) = rest.split_once('{')
        && let Some((name, after)) = after_brace.split_once('}')
    {
        pieces.push(LabelPiece::Words(words));
        pieces.push(LabelPiece::Placeholder(name));
        rest = after;
    }
    pieces.push(LabelPiece::Words(rest));
    pieces
}

/// Replaces in one pass, so that braces in a value stay as they are.
fn fill(pattern: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut filled = String::new();
    for piece in pieces(pattern) {
        match piece {
            LabelPiece::Words(words) => filled.push_str(words),
            LabelPiece::Placeholder(name) => {
                match values.iter().find(|(known, _)| *known == name) {
                    Some((_, value)) => filled.push_str(&value.to_string()),
                    None => filled.extend(["{", name, "}"]),
                }
            }
        }
    }
    filled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_not_filled_in_again() {
        assert_eq!(fill("{a} of {b} {c", &[("a", &"{b}"), ("b", &2)]), "{b} of 2 {c");
    }
}
