//! What the words of a query may stand for. `templates/search.js` must do the same.

use indexmap::IndexMap;

use super::Index;
use super::english::{KINDRED_STEMS, is_stop_word, stem};
use super::tuning::{FULL, TUNING};

/// Terms by their positions in the index, each with the percentage of its weight that counts.
pub(super) type Readings = IndexMap<usize, u64>;

/// The last word of a query may still be being typed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WordPosition {
    Earlier,
    Last,
}

impl Index<'_, '_> {
    /// Spaces the names in a query as the game does: "longsword" is "long sword", and "water skin"
    /// is "waterskin".
    pub(super) fn respace(&self, words: &[&str]) -> Vec<String> {
        let mut respaced = Vec::new();
        let mut words = words.iter().peekable();
        while let Some(word) = words.next() {
            if let Some(next) = words.next_if(|next| self.is_split_name(word, next)) {
                respaced.push(format!("{word}{next}"));
            } else if let Some(name) = self.run_together_name(word) {
                // Some text may have the word as it was typed.
                if self.find_term(&stem(word)).is_some() {
                    respaced.push(word.to_string());
                }
                respaced.extend(name.split(' ').map(String::from));
            } else {
                respaced.push(word.to_string());
            }
        }
        respaced
    }

    /// Whether two words make a name of one word, and stand apart in no name.
    fn is_split_name(&self, first: &str, second: &str) -> bool {
        if is_stop_word(first) || is_stop_word(second) {
            return false;
        }
        let joined = stem(&format!("{first}{second}"));
        let apart = format!("{} {}", stem(first), stem(second));
        self.find_term(&joined).is_some()
            && self.find_term(&apart).is_none()
            && self.has_name(&joined)
    }

    /// The name of several words that `word` is without its spaces.
    fn run_together_name(&self, word: &str) -> Option<&str> {
        if is_stop_word(word) {
            return None;
        }
        let word_stem = stem(word);
        for name in &self.names {
            // The first word is a quick test that spares most of the stemming.
            if let Some((first_word, _)) = name.phrase.split_once(' ')
                && word.starts_with(first_word)
                && stem(&name.phrase.replace(' ', "")) == word_stem
            {
                return Some(&name.phrase);
            }
        }
        None
    }

    pub(super) fn has_name(&self, phrase: &str) -> bool {
        self.names.iter().any(|name| name.phrase == phrase)
    }

    /// The position of a stem or a pair of stems, if some entry uses it.
    pub(super) fn find_term(&self, term: &str) -> Option<usize> {
        self.terms.get_index_of(term).filter(|&position| self.is_used(position))
    }

    /// A stop word that is in no name or tag has a term, but no postings.
    pub(super) fn is_used(&self, term: usize) -> bool {
        !self.terms[term].is_empty()
    }

    /// A stop word is worth little, and is neither completed nor corrected.
    pub(super) fn stop_word_readings(&self, word: &str) -> Readings {
        let mut readings = self.kindred(word);
        if let Some(term) = self.find_term(&stem(word)) {
            readings.insert(term, TUNING.stop_word);
        }
        readings
    }

    /// The word itself, its kindred, and the words that it starts or is part of. Failing those, its
    /// corrections.
    pub(super) fn keyword_readings(&self, word: &str, position: WordPosition) -> Readings {
        let [min_length, ..] = TUNING.typo_lengths;
        let exact = self.find_term(&stem(word));

        let worth = if exact.is_some() { TUNING.extension } else { TUNING.compound };
        let mut readings = self.words_where(worth, |other| is_in_compound(word, other));
        if position == WordPosition::Last || word.chars().count() >= min_length {
            let worth = if exact.is_some() { TUNING.extension } else { TUNING.completion };
            readings.extend(self.words_where(worth, |other| other.starts_with(word)));
        }
        readings.extend(self.kindred(word));
        if let Some(term) = exact {
            readings.insert(term, FULL);
        }

        if readings.is_empty() { self.corrections(word, position) } else { readings }
    }

    /// The words that are the fewest typos away.
    fn corrections(&self, word: &str, position: WordPosition) -> Readings {
        let [one_typo, two_typos, too_long] = TUNING.typo_lengths;
        let length = word.chars().count();
        let has_digit = word.contains(|c: char| c.is_ascii_digit());
        if has_digit || !(one_typo..too_long).contains(&length) {
            return Readings::new();
        }

        let mut readings = self.words_where(TUNING.typo, |other| is_near(word, other, 1));
        if readings.is_empty() && length >= two_typos {
            readings = self.words_where(TUNING.typo, |other| is_near(word, other, 2));
        }
        if readings.is_empty() && position == WordPosition::Last && length > one_typo + 1 {
            readings = self.words_where(TUNING.typo, |other| is_near_start(word, other));
        }
        readings
    }

    /// The other words of each group that the word is in.
    fn kindred(&self, word: &str) -> Readings {
        let word_stem = stem(word);
        let groups = KINDRED_STEMS.iter().filter(|group| group.contains(&word_stem));

        let mut readings = Readings::new();
        for other in groups.flatten() {
            if *other != word_stem
                && let Some(term) = self.find_term(other)
            {
                readings.insert(term, TUNING.kindred);
            }
        }
        readings
    }

    /// The terms of the words whose spelling passes a test.
    fn words_where(&self, worth: u64, test: impl Fn(&str) -> bool) -> Readings {
        let mut readings = Readings::new();
        for (word, term) in &self.words {
            if test(word) && self.is_used(*term) {
                readings.insert(*term, worth);
            }
        }
        readings
    }
}

/// Whether `word` is a later part of `other`, as "ball" is of "feuerball".
fn is_in_compound(word: &str, other: &str) -> bool {
    let length = word.chars().count();
    if length < TUNING.part_length {
        return false;
    }
    // Arabic and Hebrew join words of a single letter to the next.
    let skipped = if word.is_ascii() { TUNING.part_length } else { 1 };
    let Some((start, _)) = other.char_indices().nth(skipped) else { return false };
    let rest = &other[start..];
    if length == TUNING.part_length { rest.ends_with(word) } else { rest.contains(word) }
}

fn is_near(word: &str, other: &str, typos: usize) -> bool {
    // The lengths are a quick test that spares most of the measuring.
    let length_difference = word.chars().count().abs_diff(other.chars().count());
    length_difference <= typos && strsim::osa_distance(word, other) <= typos
}

/// Whether an unfinished word is one typo from a start of `other` as long as it, or one longer.
fn is_near_start(unfinished: &str, other: &str) -> bool {
    let length = unfinished.chars().count();
    let mut starts = other.char_indices().skip(length).take(2).map(|(end, _)| &other[..end]);
    starts.any(|start| is_near(unfinished, start, 1))
}
