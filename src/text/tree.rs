//! The tree of a parsed text. It holds no markup: every string in it is plain text.

use super::Formula;

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Paragraph(Vec<Inline>),
    Heading {
        level: u8,
        content: Vec<Inline>,
    },
    /// Numbered from `start`, or else bulleted.
    List {
        start: Option<u64>,
        items: Vec<Vec<Block>>,
    },
    Quote(Vec<Block>),
    Code(String),
    Table {
        align: Vec<Align>,
        head: Vec<Vec<Inline>>,
        rows: Vec<Vec<Vec<Inline>>>,
    },
    Rule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Inline {
    Text(String),
    Emphasis(Vec<Inline>),
    Strong(Vec<Inline>),
    Strike(Vec<Inline>),
    Code(String),
    LineBreak,
    Formula(Formula),
    /// `[[target|label]]`, with the target as it was written.
    Link {
        target: String,
        label: Option<String>,
    },
    /// A link whose address is `http`, `https` or `mailto`.
    Web {
        url: String,
        content: Vec<Inline>,
    },
    Image {
        path: String,
        alt: String,
    },
}
