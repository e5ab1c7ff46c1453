//! The tree of a parsed text. It holds no markup: every string in it is plain text.

use super::Formula;

#[derive(Clone, Debug, PartialEq)]
pub enum Block<I = Inline> {
    Paragraph(Vec<I>),
    Heading {
        level: u8,
        content: Vec<I>,
    },
    /// Numbered from `start`, or else bulleted.
    List {
        start: Option<u64>,
        items: Vec<Vec<Self>>,
    },
    Quote(Vec<Self>),
    Code(String),
    Table {
        align: Vec<Align>,
        head: Vec<Vec<I>>,
        rows: Vec<Vec<Vec<I>>>,
    },
    Rule,
}

impl<I> Block<I> {
    /// The same structure, with each run of text converted.
    pub fn map<J>(self, convert: &impl Fn(Vec<I>) -> Vec<J>) -> Block<J> {
        let blocks = |blocks: Vec<Self>| blocks.into_iter().map(|block| block.map(convert)).collect();
        let row = |cells: Vec<Vec<I>>| cells.into_iter().map(convert).collect();
        match self {
            Self::Paragraph(content) => Block::Paragraph(convert(content)),
            Self::Heading { level, content } => Block::Heading { level, content: convert(content) },
            Self::List { start, items } => Block::List { start, items: items.into_iter().map(blocks).collect() },
            Self::Quote(quoted) => Block::Quote(blocks(quoted)),
            Self::Code(code) => Block::Code(code),
            Self::Table { align, head, rows } => {
                Block::Table { align, head: row(head), rows: rows.into_iter().map(row).collect() }
            }
            Self::Rule => Block::Rule,
        }
    }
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
