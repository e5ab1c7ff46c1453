//! Where the references, links and images in an entry or a manifest lead.

use std::path::PathBuf;

use compact_str::CompactString;
use foldhash::HashMap;

use super::Entry;
use crate::diagnostic::{Place, Slip};
use crate::dice::Notation;
use crate::language::Language;
use crate::model::{Key, Kind};
use crate::source::Node;
use crate::text::tidy;

/// Where the names in an entry or manifest lead, as seen from its own pack.
#[derive(Clone, Default)]
pub struct Targets {
    /// By a link's target as written. A broken link that was allowed is not here.
    pub links: HashMap<String, Key>,
    /// Those of `links` that are rolled in place, each with its table's name if that is inside the
    /// entry.
    pub rolls: HashMap<String, Option<String>>,
    /// By an image's path as written.
    pub images: HashMap<String, Image>,
    /// Every reference and link, in the order written.
    pub mentions: Vec<Mention>,
    pub loose_ends: Vec<LooseEnd>,
    /// How many bytes of text there are.
    pub bytes: usize,
    /// Whether one of its own texts is empty, or only spaces.
    pub has_a_blank: bool,
    /// How many values of the game that text fills in.
    pub values: usize,
    /// How its own pack writes dice and numbers. For one text, ask [`Self::notation_of`].
    pub notation: Notation,
    /// That of its own pack. For one text, ask [`Self::language_of`].
    pub language: Language,
    /// The texts that a patch took over from a pack in another language.
    pub foreign_texts: HashMap<String, TextLanguage>,
}

/// How one text is read. A pack that names no language inherits one, but not its notation.
#[derive(Clone)]
pub struct TextLanguage {
    language: Language,
    notation: Notation,
}

impl Targets {
    /// How dice and numbers are written in one of the entry's texts.
    pub fn notation_of(&self, text: &str) -> Notation {
        self.foreign_texts.get(text).map_or(self.notation, |foreign| foreign.notation)
    }

    pub fn language_of(&self, text: &str) -> &Language {
        self.foreign_texts.get(text).map_or(&self.language, |foreign| &foreign.language)
    }

    pub fn text_language(&self, text: &str) -> TextLanguage {
        TextLanguage { language: self.language_of(text).clone(), notation: self.notation_of(text) }
    }

    /// Keeps the texts that `patch` leaves alone in the language that they were written in.
    pub fn inherit_notations(&mut self, base: &Entry, patch: &Node) {
        let is_alike =
            base.targets.notation == self.notation && base.targets.language == self.language;
        if is_alike && base.targets.foreign_texts.is_empty() {
            return;
        }
        for field in base.origin.node.fields() {
            if patch.get(&field.key).is_none() {
                self.keep_notations(&field.node, &base.targets);
            }
        }
    }

    fn keep_notations(&mut self, node: &Node, original: &Self) {
        if let Some(text) = node.text().map(tidy) {
            self.foreign_texts.insert(text.to_string(), original.text_language(&text));
        }
        for item in node.items() {
            self.keep_notations(item, original);
        }
        for field in node.fields() {
            self.keep_notations(&field.node, original);
        }
    }

    /// Where a link leads.
    pub fn link(&self, written: &str) -> Option<Key> {
        if let Some(key) = self.links.get(written) {
            return Some(key.clone());
        }
        // A link that a value of the game brought in is not among `links`, and is `kind:id`.
        let (kind, id) = written.split_once(':')?;
        Some(Key::new(Kind::built_in(kind)?, id))
    }
}

/// Brackets in text that lead nowhere. The lints judge whether that is a mistake.
#[derive(Clone)]
pub struct LooseEnd {
    pub kind: LooseKind,
    pub place: Place,
}

#[derive(Clone)]
pub enum LooseKind {
    /// A link, and the target that it surely means.
    Link(Slip, Option<String>),
    /// The target of a `[[roll:…]]`, whose table may be one that is only looked up.
    Roll(String),
    /// The words of a `[roll:…]` that names a table, and lacks its second brackets.
    HalfRoll(String),
    /// A value of the game that does not exist.
    Value(Slip),
    /// What looks like a picture, and cannot be shown.
    Picture(Slip),
    /// What only looks like a box, a footnote, a break or the options of a picture.
    Mark(Slip),
    /// The same, where it was meant to keep something from players.
    OpenSecret(Slip),
    /// One word in brackets, which may be a misspelled variable.
    Word(String),
}

/// An image that is known to be inside its pack.
#[derive(Clone, Debug)]
pub struct Image {
    pub file: PathBuf,
    /// The pack's id, then the path in it, with `/`.
    pub name: String,
    /// Where it is named.
    pub place: Place,
}

/// A reference or a link to an entry.
#[derive(Clone)]
pub struct Mention {
    pub target: Key,
    /// The entry's key that it stands under.
    pub under: CompactString,
    pub in_table: Option<InTable>,
    pub is_link: bool,
    /// Whether it stands in a `[!GM]` box, or in a footnote of one.
    pub in_gm_box: bool,
    /// A whole string, or the target inside a link.
    pub place: Place,
}

/// A place in one of an entry's `tables`.
#[derive(Clone)]
pub struct InTable {
    pub index: usize,
    /// The table's key that it stands under.
    pub under: CompactString,
}
