//! From a query to the best entries. A change here must be made in `templates/search.js` too.

use std::cmp::Reverse;

use super::english::{QUESTION_WORDS, is_stop_word, stem};
use super::index::LOOSE_PRECEDENCE;
use super::readings::{Readings, WordPosition};
use super::tuning::{FULL, TUNING};
use super::{Index, words};
use crate::library::Entry;
use crate::model::Kind;

/// How one entry matches a query. A keyword is a word of the query that is not a stop word.
#[derive(Clone, Copy, Default)]
struct EntryMatch {
    /// That of the entry's name that the query is, or 0 if it is none of them.
    precedence: usize,
    score: u64,
    matched_keywords: u64,
    /// Whether one of the entry's names starts with the query.
    starts_name: bool,
}

impl EntryMatch {
    /// It takes a name, the start of one, or a third of the keywords.
    fn is_hit(&self, keywords: u64) -> bool {
        self.precedence > 0 || self.starts_name || self.matched_keywords * 3 >= keywords
    }

    /// `kind_boost` is a percentage.
    fn final_score(&self, keywords: u64, kind_boost: u64) -> u64 {
        // An entry with every keyword gets three times the score of one with none.
        let coverage = keywords + 2 * self.matched_keywords;
        let name_boost = if self.starts_name { TUNING.name_start } else { FULL };
        self.score * coverage * name_boost * kind_boost / (FULL * FULL)
    }
}

struct SearchHit<'a> {
    entry: &'a Entry,
    precedence: usize,
    score: u64,
}

impl<'a> Index<'_, 'a> {
    /// The best matches, best first. `kind:words` looks among one kind, as `kind` does.
    pub fn search(&self, query: &str, kind: Option<Kind>) -> Vec<&'a Entry> {
        // An entry's name may look like a prefix and words, and is then taken whole.
        let phrase = words::split(&words::fold(query)).join(" ");
        if let (Some(prefix), rest) = self.packs[0].view.library.kinds().split_prefix(query)
            && kind.is_none_or(|kind| kind == prefix)
            && !self.has_name(&phrase)
        {
            return self.rank(rest, Some(prefix));
        }
        self.rank(query, kind)
    }

    fn rank(&self, query: &str, kind: Option<Kind>) -> Vec<&'a Entry> {
        let folded = words::fold(query);
        let mut words = words::split(&folded);
        if words.is_empty() {
            return Vec::new();
        }

        let mut matches = vec![EntryMatch::default(); self.entries.len()];
        self.match_names(&words, &mut matches);
        words.truncate(TUNING.max_words);
        let keywords = self.match_words(&self.respace(&words), &mut matches);

        let is_question = is_question(&words);
        let mut hits = Vec::new();
        for (&entry, found) in self.entries.iter().zip(&matches) {
            if found.is_hit(keywords) && kind.is_none_or(|kind| kind == entry.key.kind) {
                let is_answer = is_question && entry.key.kind == Kind::Rule;
                let kind_boost = if is_answer { TUNING.answer } else { FULL };
                let score = found.final_score(keywords, kind_boost);
                hits.push(SearchHit { entry, precedence: found.precedence, score });
            }
        }
        best_entries(hits)
    }

    /// Compares the whole query with every name.
    fn match_names(&self, words: &[&str], matches: &mut [EntryMatch]) {
        let phrase = words.join(" ");
        let run_together = words.concat();
        let stems: Vec<_> = words.iter().map(|word| stem(word)).collect();
        let stemmed = stems.join(" ");

        for name in &self.names {
            let found = &mut matches[name.entry];
            found.starts_name |= name.phrase.starts_with(&phrase);
            if name.phrase == phrase {
                found.precedence = found.precedence.max(name.precedence);
            } else if name.phrase == stemmed || name.phrase == run_together {
                found.precedence = found.precedence.max(LOOSE_PRECEDENCE);
            }
        }
    }

    /// Scores each word and each pair of words. Gives the number of keywords.
    fn match_words(&self, words: &[String], matches: &mut [EntryMatch]) -> u64 {
        let only_stop_words = words.iter().all(|word| is_stop_word(word));
        let mut keyword_stems = Vec::new();
        let mut known_keywords = 0;

        for (index, word) in words.iter().enumerate() {
            // If there is no other keyword, the last word counts as one: it may be unfinished.
            let is_last = index + 1 == words.len();
            let is_keyword = !is_stop_word(word) || (only_stop_words && is_last);
            if !is_keyword {
                self.add_scores(&self.stop_word_readings(word), matches);
                continue;
            }

            let position = if is_last { WordPosition::Last } else { WordPosition::Earlier };
            let readings = self.keyword_readings(word, position);
            if !readings.is_empty() {
                known_keywords += 1;
            }
            for entry in self.add_scores(&readings, matches) {
                matches[entry].matched_keywords += 1;
            }
            keyword_stems.push(stem(word));
        }
        self.match_pairs(&keyword_stems, matches);

        // If the query is mostly nonsense, one word that happens to match is no answer.
        if known_keywords * 2 < keyword_stems.len() {
            for found in matches {
                found.matched_keywords = 0;
            }
        }
        keyword_stems.len() as u64
    }

    /// Scores each two stems that are neighbors in a name.
    fn match_pairs(&self, stems: &[String], matches: &mut [EntryMatch]) {
        for (first_index, first) in stems.iter().enumerate() {
            for (second_index, second) in stems.iter().enumerate() {
                let Some(term) = self.find_term(&format!("{first} {second}")) else { continue };
                let worth = if second_index == first_index + 1 { FULL } else { TUNING.scattered };
                self.add_scores(&Readings::from([(term, worth)]), matches);
            }
        }
    }

    /// Adds to each entry's score the best of the readings that it has. Gives the entries that have
    /// any.
    fn add_scores(&self, readings: &Readings, matches: &mut [EntryMatch]) -> Vec<usize> {
        let mut best = vec![0; matches.len()];
        for (&term, worth) in readings {
            for posting in self.terms[term].list().iter() {
                best[posting.entry] = best[posting.entry].max(posting.weight * worth);
            }
        }

        let mut scored = Vec::new();
        for (entry, score) in best.into_iter().enumerate() {
            if score > 0 {
                matches[entry].score += score;
                scored.push(entry);
            }
        }
        scored
    }
}

fn is_question(words: &[&str]) -> bool {
    words.len() >= TUNING.question_length || words.iter().any(|word| QUESTION_WORDS.contains(word))
}

/// Those that the query names, then those that score well enough beside the best.
fn best_entries(mut hits: Vec<SearchHit<'_>>) -> Vec<&Entry> {
    let best_score = hits.iter().map(|hit| hit.score).max().unwrap_or(0);
    hits.retain(|hit| hit.precedence > 0 || hit.score * FULL >= best_score * TUNING.cutoff);
    hits.sort_by_key(|hit| Reverse((hit.precedence, hit.score)));
    hits.iter().take(TUNING.max_results).map(|hit| hit.entry).collect()
}
