//! Weighs every word of every entry: BM25 for the text, and more for a name, an alias or a tag.

use std::borrow::Cow;

use foldhash::HashMap;
use rayon::prelude::*;

use super::document::SearchableText;
use super::english::{is_stop_word, stem};
use super::postings::{Posting, Postings};
use super::words;
use crate::library::Entry;
use crate::view::View;

type IndexMap<K, V> = indexmap::IndexMap<K, V, foldhash::fast::RandomState>;

/// The stored index lends its words, and any other owns them.
pub(super) type IndexText = Cow<'static, str>;

/// BM25's k1: how soon saying a word again stops helping.
const SATURATION: f64 = 1.2;
/// BM25's b: how much a long text is marked down.
const LENGTH_PENALTY: f64 = 0.6;
/// Price lists are many short entries, beside which every rule would count as long.
const MIN_USUAL_LENGTH: f64 = 100.0;

/// The prominence of a word that is a whole name. A text that is all about the word is worth 1.
const NAME: f64 = 1.6;
const ALIAS: f64 = 1.3;
const TAG: f64 = 0.6;
/// Two words side by side in a name, on top of what each is worth.
const PAIR: f64 = 0.5;

/// Weights are whole numbers, so that Rust and JavaScript add them up alike.
const SCALE: f64 = 20.0;

/// The precedence of a name's stems, of its words run together, and of the name of a passage.
pub(super) const LOOSE_PRECEDENCE: usize = 1;

pub struct Index<'v, 'a> {
    /// There is at least one.
    pub(super) packs: Vec<IndexedPack<'v, 'a>>,
    /// Those of each pack in turn.
    pub(super) entries: Vec<&'a Entry>,
    /// Each word as it is spelled, for completing and correcting, with the position of its stem in
    /// `terms`.
    pub(super) words: Vec<(IndexText, usize)>,
    /// Each stem, and each pair of stems in a name.
    pub(super) terms: IndexMap<IndexText, Postings>,
    pub(super) names: Vec<IndexedName>,
}

pub struct IndexedPack<'v, 'a> {
    pub view: &'v View<'a>,
    pub entries: Vec<&'a Entry>,
    /// On a shelf, where its pages are.
    pub folder: &'v str,
    /// Whether they are another pack's entries under this one's rules, which only its own pages find.
    pub is_local: bool,
}

impl<'v, 'a> IndexedPack<'v, 'a> {
    pub fn alone(view: &'v View<'a>, entries: Vec<&'a Entry>) -> Self {
        Self { view, entries, folder: "", is_local: false }
    }
}

/// A query that is this phrase puts the entry first.
pub(super) struct IndexedName {
    pub phrase: IndexText,
    pub entry: usize,
    /// Of two entries with one phrase, the higher wins.
    pub precedence: usize,
}

impl IndexedName {
    pub fn as_row(&self) -> (&str, usize, usize) {
        (&self.phrase, self.entry, self.precedence)
    }
}

impl<'v, 'a> Index<'v, 'a> {
    pub fn new(view: &'v View<'a>) -> Self {
        Self::of_packs(vec![IndexedPack::alone(view, view.entries().collect())])
    }

    pub fn of_packs(packs: Vec<IndexedPack<'v, 'a>>) -> Self {
        let mut builder = IndexBuilder::default();
        let mut entries = Vec::new();
        for IndexedPack { view, entries: of_pack, .. } in &packs {
            let texts: Vec<_> =
                of_pack.par_iter().map(|entry| SearchableText::of(view, entry)).collect();
            for (entry, text) in of_pack.iter().zip(&texts) {
                builder.add_entry(entry, pack_position(view, entry), text);
            }
            entries.extend(of_pack);
        }

        let words = builder.words.into_iter().map(|(word, known)| (word, known.term)).collect();
        let terms = weigh(builder.terms, &builder.lengths);
        Self { packs, entries, words, terms, names: builder.names }
    }
}

/// The farthest pack is at 1, and 0 is behind them all.
fn pack_position(view: &View<'_>, entry: &Entry) -> usize {
    if entry.is_newcomer() {
        return 0;
    }
    let position = view.library.packs().position(|pack| pack.root == entry.pack.root);
    position.unwrap_or(0) + 1
}

/// The ways to name an entry, from the lowest precedence to the highest.
#[derive(Clone, Copy)]
enum NameSource {
    Alias,
    Name,
    Id,
}

impl NameSource {
    const COUNT: usize = 3;

    fn prominence(self) -> f64 {
        match self {
            Self::Name => NAME,
            Self::Alias | Self::Id => ALIAS,
        }
    }

    /// As with references, any name in a nearer pack wins over those in the packs that it extends.
    fn precedence(self, pack_position: usize) -> usize {
        LOOSE_PRECEDENCE + 1 + pack_position * Self::COUNT + self as usize
    }
}

/// How an entry uses a term.
#[derive(Clone, Copy)]
struct TermUse {
    /// How often it is in the text.
    count: f64,
    /// What it is worth as part of a name or a tag.
    prominence: f64,
}

impl TermUse {
    const ONCE_IN_TEXT: Self = Self { count: 1.0, prominence: 0.0 };

    fn prominent(prominence: f64) -> Self {
        Self { count: 0.0, prominence }
    }
}

/// A posting before it is weighed.
struct RawPosting {
    entry: usize,
    usage: TermUse,
}

#[derive(Clone, Copy)]
struct KnownWord {
    /// The position of its stem among the terms.
    term: usize,
    is_stop_word: bool,
}

#[derive(Default)]
struct IndexBuilder {
    words: IndexMap<IndexText, KnownWord>,
    terms: IndexMap<IndexText, Vec<RawPosting>>,
    names: Vec<IndexedName>,
    /// The number of words in each entry that is finished.
    lengths: Vec<f64>,
}

impl IndexBuilder {
    /// The position of the entry that is being added.
    fn current_entry(&self) -> usize {
        self.lengths.len()
    }

    fn add_entry(&mut self, entry: &Entry, pack_position: usize, text: &SearchableText) {
        self.add_names(entry, pack_position, text);

        for tag in &entry.common.tags {
            self.add_tag(tag);
        }
        self.add_tag(entry.key.kind.noun());

        for passage in &text.passages {
            let words = words::split(passage);
            if words.len() > 1 {
                self.push_phrase(words.join(" "), LOOSE_PRECEDENCE);
            }
        }

        let words = words::split(&text.text);
        for word in &words {
            self.add_word(word, TermUse::ONCE_IN_TEXT);
        }
        self.lengths.push(words.len() as f64);
    }

    fn add_names(&mut self, entry: &Entry, pack_position: usize, text: &SearchableText) {
        let mut names = vec![(&*entry.key.id, NameSource::Id), (entry.name(), NameSource::Name)];
        names.extend(text.aliases.iter().map(|alias| (&**alias, NameSource::Alias)));

        let mut positions = HashMap::default();
        for (name, source) in names {
            let folded = words::fold(name);
            let words = words::split(&folded);
            let stems: Vec<_> = words.iter().map(|word| stem(word)).collect();
            self.add_name_words(&words, &stems, source.prominence());

            self.add_phrase(words.join(" "), source.precedence(pack_position), &mut positions);
            self.add_phrase(stems.join(" "), LOOSE_PRECEDENCE, &mut positions);
            self.add_phrase(words.concat(), LOOSE_PRECEDENCE, &mut positions);
        }
    }

    /// A phrase that the entry has twice keeps the higher precedence. `positions` says where in
    /// `names` the entry's phrases are.
    fn add_phrase(
        &mut self,
        phrase: String,
        precedence: usize,
        positions: &mut HashMap<String, usize>,
    ) {
        if let Some(&position) = positions.get(&phrase) {
            let known = &mut self.names[position];
            known.precedence = known.precedence.max(precedence);
        } else {
            positions.insert(phrase.clone(), self.names.len());
            self.push_phrase(phrase, precedence);
        }
    }

    fn push_phrase(&mut self, phrase: String, precedence: usize) {
        let entry = self.current_entry();
        self.names.push(IndexedName { phrase: phrase.into(), entry, precedence });
    }

    fn add_name_words(&mut self, words: &[&str], stems: &[String], prominence: f64) {
        let mut keywords = Vec::new();
        for (word, stem) in words.iter().zip(stems) {
            if !is_stop_word(word) {
                keywords.push(stem);
            }
        }

        // A word says less of a long name than of a short one.
        let share = prominence / (keywords.len().max(1) as f64).sqrt();
        for word in words {
            self.add_word(word, TermUse::prominent(share));
        }
        for pair in keywords.windows(2) {
            let term = self.intern(format!("{} {}", pair[0], pair[1]));
            self.record(term, TermUse::prominent(share * PAIR));
        }
    }

    fn add_tag(&mut self, tag: &str) {
        for word in words::split(&words::fold(tag)) {
            self.add_word(word, TermUse::prominent(TAG));
        }
    }

    fn add_word(&mut self, word: &str, usage: TermUse) {
        let known = self.known_word(word);
        if known.is_stop_word {
            // A stop word counts in names and tags, but not in text.
            self.record(known.term, TermUse::prominent(usage.prominence));
        } else {
            self.record(known.term, usage);
        }

        // In a script without spaces, each character of a pair can be a word too.
        if word.starts_with(words::is_unspaced) && word.chars().count() > 1 {
            let half = TermUse { count: usage.count / 2.0, prominence: usage.prominence / 2.0 };
            for character in word.chars() {
                self.add_word(character.encode_utf8(&mut [0; 4]), half);
            }
        }
    }

    /// Stemming is slow, so each spelling is stemmed once.
    fn known_word(&mut self, word: &str) -> KnownWord {
        if let Some(&known) = self.words.get(word) {
            return known;
        }
        let known = KnownWord { term: self.intern(stem(word)), is_stop_word: is_stop_word(word) };
        self.words.insert(word.to_string().into(), known);
        known
    }

    /// The position of a term, which is added if it is new.
    fn intern(&mut self, term: String) -> usize {
        let slot = self.terms.entry(term.into());
        let position = slot.index();
        slot.or_default();
        position
    }

    fn record(&mut self, term: usize, usage: TermUse) {
        let entry = self.current_entry();
        let postings = &mut self.terms[term];
        if let Some(last) = postings.last_mut()
            && last.entry == entry
        {
            last.usage.count += usage.count;
            last.usage.prominence = last.usage.prominence.max(usage.prominence);
        } else if usage.count + usage.prominence > 0.0 {
            postings.push(RawPosting { entry, usage });
        }
    }
}

fn weigh(
    terms: IndexMap<IndexText, Vec<RawPosting>>,
    lengths: &[f64],
) -> IndexMap<IndexText, Postings> {
    let entry_count = lengths.len() as f64;
    let usual_length = (lengths.iter().sum::<f64>() / entry_count).max(MIN_USUAL_LENGTH);

    let mut weighed = IndexMap::with_capacity_and_hasher(terms.len(), Default::default());
    for (term, raw_postings) in terms {
        let rarity = (1.0 + entry_count / raw_postings.len() as f64).ln();
        let mut postings = Vec::with_capacity(raw_postings.len());
        for RawPosting { entry, usage } in raw_postings {
            let length_factor =
                1.0 - LENGTH_PENALTY + LENGTH_PENALTY * lengths[entry] / usual_length;
            let frequency = usage.count / (usage.count + SATURATION * length_factor);
            let weight = SCALE * rarity * (frequency + usage.prominence);
            postings.push(Posting { entry, weight: weight.ceil() as u64 });
        }
        weighed.insert(term, Postings::Weighed(postings));
    }
    weighed
}
