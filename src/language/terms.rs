//! A game's own word for a term, carried into the other labels that have the term in them.
//!
//! This is only for English, and only for plurals, which no article or ending has to agree with.

use super::Label;
use super::words::{self, Words};

const TERMS: [Label; 4] = [Label::Spells, Label::Mishaps, Label::Dooms, Label::Attentions];

/// With `spells = "Mutters"` among `own`, adds `rare_spells = "Rare mutters"` and the like.
pub fn spread(own: &mut Words) {
    if own.is_empty() {
        return;
    }
    let english = words::english();
    let mut renamed = Vec::new();
    for term in TERMS {
        if let Some(new) = own.get(term.key()) {
            renamed.push((english[term.key()].as_str(), new.clone()));
        }
    }
    if renamed.is_empty() {
        return;
    }

    for (key, label) in english {
        // "Two mutters" would not go with "one spell".
        let is_counted = key.ends_with("_other");
        if !is_counted && !own.contains_key(key) {
            own.insert(key.clone(), with_new_words(label, &renamed));
        }
    }
}

fn with_new_words(label: &str, renamed: &[(&str, String)]) -> String {
    let mut changed = String::new();
    // A word that touches a bracket or an underscore is the name of a value.
    for piece in label.split_inclusive([' ', '\n', '*']) {
        let word = piece.trim_end_matches([' ', '\n', '*', '.', ',', ':']);
        match renamed.iter().find(|(old, _)| old.eq_ignore_ascii_case(word)) {
            Some((old, new)) if *old == word => changed.push_str(new),
            Some((_, new)) => changed.push_str(&new.to_lowercase()),
            None => changed.push_str(word),
        }
        changed.push_str(&piece[word.len()..]);
    }
    changed
}
