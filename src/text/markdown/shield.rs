//! Markdown source in which placeholders stand for what the parser must not see.

use std::collections::HashMap;
use std::fmt::Write;
use std::ops::Range;

use pulldown_cmark::{BrokenLink, CowStr, Event, Options, Parser};

use crate::dice::Notation;
use crate::text::{Inline, MarkKind, scan};

// A placeholder is an index between these two. They are noncharacters, which Unicode sets aside
// for a program's own use. Markdown treats them as it does letters.
pub const OPEN: char = '\u{fdd0}';
pub const CLOSE: char = '\u{fdd1}';

pub const OPTIONS: Options = Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH);

/// The parser's events, each with its place in the source.
pub type Events<'a> = Box<dyn Iterator<Item = (Event<'a>, Range<usize>)> + 'a>;

/// A stretch of the source to swap for a placeholder.
pub struct Swap {
    pub range: Range<usize>,
    /// What it means in prose. Without a meaning, it prints as it was written.
    pub meaning: Option<Inline>,
}

impl Swap {
    /// Keeps a stretch as it was written.
    pub fn keep(range: Range<usize>) -> Self {
        Self { range, meaning: None }
    }

    /// Puts an unseen letter at a place, so that its two sides cannot be markup together.
    pub fn separate(at: usize) -> Self {
        Self::keep(at..at)
    }

    pub fn line_break(range: Range<usize>) -> Self {
        Self { range, meaning: Some(Inline::LineBreak) }
    }
}

/// What a placeholder stands for.
struct Placeholder {
    written: String,
    meaning: Option<Inline>,
}

enum ShieldedPiece<'a> {
    Text(&'a str),
    Placeholder(&'a Placeholder),
}

/// What follows the label in `[map]: cellar.png "The lower level"`.
pub struct LinkDefinition {
    pub address: String,
    pub title: String,
}

pub struct Shielded {
    pub source: String,
    /// For each label that a link uses, as in `[the post][1]`.
    pub definitions: HashMap<String, LinkDefinition>,
    /// The labels of the footnotes whose texts are the first paragraphs of the source.
    pub footnotes: Vec<String>,
    held: Vec<Placeholder>,
}

impl Shielded {
    /// Starts with placeholders for the formulas and the links to entries.
    pub fn new(text: &str, notation: Notation) -> Self {
        let source =
            if text.is_ascii() { text.into() } else { text.replace([OPEN, CLOSE], "\u{fffd}") };
        let mut swaps = Vec::new();
        for mark in scan(&source, notation) {
            if let Some(meaning) = meaning_of(mark.kind) {
                swaps.push(Swap { range: mark.range, meaning: Some(meaning) });
            }
        }
        let mut shielded =
            Self { source, definitions: HashMap::new(), footnotes: Vec::new(), held: Vec::new() };
        shielded.apply(swaps);
        shielded
    }

    /// The swaps are in order. An earlier placeholder that one covers loses its meaning.
    pub fn apply(&mut self, swaps: Vec<Swap>) {
        if swaps.is_empty() {
            return;
        }
        let mut source = String::with_capacity(self.source.len());
        let mut copied = 0;
        for Swap { range, meaning } in swaps {
            source.push_str(&self.source[copied..range.start]);
            let _ = write!(source, "{OPEN}{}{CLOSE}", self.held.len());
            copied = range.end;
            let written = self.as_written(&self.source[range]);
            self.held.push(Placeholder { written, meaning });
        }
        source.push_str(&self.source[copied..]);
        self.source = source;
    }

    /// Parses the source, or a part of it.
    pub fn events<'a>(&'a self, source: &'a str) -> Events<'a> {
        let look_up = |link: BrokenLink<'a>| {
            let LinkDefinition { address, title } = self.definitions.get(&*link.reference)?;
            Some((CowStr::Borrowed(address), CowStr::Borrowed(title)))
        };
        let parser = Parser::new_with_broken_link_callback(source, OPTIONS, Some(look_up));
        Box::new(parser.into_offset_iter())
    }

    /// Adds parsed text to `content`, with each placeholder's meaning.
    pub fn push_prose(&self, text: &str, content: &mut Vec<Inline>) {
        for piece in self.pieces(text) {
            match piece {
                ShieldedPiece::Text(text) => push_text(content, text),
                ShieldedPiece::Placeholder(Placeholder { meaning: Some(inline), .. }) => {
                    content.push(inline.clone())
                }
                ShieldedPiece::Placeholder(Placeholder { written, meaning: None }) => {
                    push_text(content, written)
                }
            }
        }
    }

    /// Parsed text as it was typed, for code and addresses.
    pub fn as_written(&self, text: &str) -> String {
        let mut written = String::with_capacity(text.len());
        for piece in self.pieces(text) {
            match piece {
                ShieldedPiece::Text(text) => written.push_str(text),
                ShieldedPiece::Placeholder(held) => written.push_str(&held.written),
            }
        }
        written
    }

    /// The placeholder that `text` starts with.
    pub fn placeholder_at_front(text: &str) -> Option<&str> {
        if !text.starts_with(OPEN) {
            return None;
        }
        Some(&text[..text.find(CLOSE)? + CLOSE.len_utf8()])
    }

    fn pieces<'a>(&'a self, text: &'a str) -> Vec<ShieldedPiece<'a>> {
        let mut parts = text.split(OPEN);
        let mut pieces = vec![ShieldedPiece::Text(parts.next().unwrap_or_default())];
        for part in parts {
            // An entity such as `&#xFDD0;` can bring in an `OPEN` that starts no placeholder.
            let (index, after) = part.split_once(CLOSE).unwrap_or(("", part));
            if let Ok(index) = index.parse::<usize>()
                && let Some(held) = self.held.get(index)
            {
                pieces.push(ShieldedPiece::Placeholder(held));
            }
            pieces.push(ShieldedPiece::Text(after));
        }
        pieces
    }
}

/// `None` for a mark that is printed as it was written.
pub fn meaning_of(mark: MarkKind<'_>) -> Option<Inline> {
    match mark {
        MarkKind::Formula(mut formula) => {
            if formula.written.contains('\\') {
                formula.written = formula.written.replace("\\*", "*");
            }
            Some(Inline::Formula(formula))
        }
        MarkKind::Link { target, label, .. } => {
            Some(Inline::Link { target: target.into(), label: label.map(String::from) })
        }
        MarkKind::Value(_) | MarkKind::Word(_) => None,
    }
}

pub fn push_text(content: &mut Vec<Inline>, text: &str) {
    if let Some(Inline::Text(last)) = content.last_mut() {
        last.push_str(text);
    } else if !text.is_empty() {
        content.push(Inline::Text(text.into()));
    }
}
