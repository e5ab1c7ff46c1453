//! Text as Typst markup. It calls the functions that `style.typ` defines.

use std::{collections::HashSet, fmt::Write};

use super::addresses::Gallery;
use super::templates::Dialect;
use super::variables::{Markup, anchor};
use super::view::{Line, Outline, Span};
use crate::library::{Entry, Image};
use crate::model::Key;
use crate::text::{Align, Block, without_controls};

pub const DIALECT: Dialect =
    Dialect { extension: "typ", escape: |text, out| out.write_all(escaped(text, "'").as_bytes()), add_filters: |_| {} };

/// Writes as `\u{…}` whatever could be code, since that means the same in markup and in a string.
///
/// The `quotes` stay as they are, for Typst to curl.
fn escaped(text: &str, quotes: &str) -> String {
    let mut markup = String::with_capacity(text.len() + 8);
    let mut before = ' ';
    for c in without_controls(text).chars() {
        match c {
            '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => markup.push(' '),
            // A straight one would end a string, so it is curled here. After a number it means inches.
            '"' if !quotes.contains(c) && !before.is_numeric() => {
                markup.push(if " ([".contains(before) { '“' } else { '”' })
            }
            // After a number a full stop would start a list, and after another an ellipsis.
            '.' if before.is_alphabetic() => markup.push(c),
            _ if !c.is_ascii_punctuation() || ",!?%&".contains(c) || quotes.contains(c) => markup.push(c),
            _ => drop(write!(markup, "\\u{{{:x}}}", u32::from(c))),
        }
        before = c;
    }
    markup
}

fn prose_text(text: &str) -> String {
    escaped(text, "'\"")
}

fn string(text: &str) -> String {
    let escape = |c: char| {
        if c.is_control() || matches!(c, '"' | '\\') { format!("\\u{{{:x}}}", u32::from(c)) } else { c.into() }
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// With an ending that it does not know, Typst goes by what is in the file, as browsers do.
pub fn image_path(shown: &str) -> String {
    format!("/{shown}.picture")
}

pub struct Typst<'v, 'a> {
    /// Only the entries of a book can be referred to.
    pub outline: Option<&'v Outline<'a>>,
    pub images: &'v Gallery,
}

impl Markup for Typst<'_, '_> {
    fn line(&self, line: &[Span<'_>]) -> String {
        Writer { typst: self, linked: HashSet::new() }.spans(line)
    }

    fn prose(&self, prose: &[Block<Span<'_>>], _: u8) -> String {
        Writer { typst: self, linked: HashSet::new() }.blocks(prose)
    }

    fn url(&self, entry: &Entry) -> String {
        self.outline.filter(|outline| outline.has(&entry.key)).map(|_| anchor(entry)).unwrap_or_default()
    }

    fn image_url(&self, image: &Image) -> String {
        image_path(&self.images.show(image))
    }
}

/// Every call that it writes ends in `;`, so that no text after it can be read as more code.
struct Writer<'w, 'a> {
    typst: &'w Typst<'w, 'w>,
    /// Only the first link to an entry in a text has a page number.
    linked: HashSet<&'a Key>,
}

impl<'a> Writer<'_, 'a> {
    fn blocks(&mut self, blocks: &[Block<Span<'a>>]) -> String {
        blocks.iter().map(|block| self.block(block)).collect::<Vec<_>>().join("\n\n")
    }

    fn block(&mut self, block: &Block<Span<'a>>) -> String {
        match block {
            Block::Paragraph(content) => self.spans(content),
            Block::Heading { content, .. } => format!("#subheading[{}];", self.spans(content)),
            Block::List { start, items } => {
                let items: String = items.iter().map(|item| format!("[{}], ", self.blocks(item))).collect();
                start.map_or_else(|| format!("#list({items});"), |start| format!("#enum(start: {start}, {items});"))
            }
            Block::Quote(quoted) => format!("#quote(block: true)[{}];", self.blocks(quoted)),
            Block::Code(code) => format!("#raw({}, block: true);", string(code.trim_end())),
            Block::Table { align, head, rows } => {
                let word = |align: &Align| match align {
                    Align::Left => "start, ",
                    Align::Center => "center, ",
                    Align::Right => "end, ",
                };
                let (align, head) = (align.iter().map(word).collect::<String>(), self.row(head));
                let rows: String = rows.iter().map(|row| self.row(row) + ",\n").collect();
                format!("#text-table(({align}), {head}, (\n{rows}));")
            }
            Block::Rule => "#ornament();".into(),
        }
    }

    fn row(&mut self, cells: &[Line<'a>]) -> String {
        format!("({})", cells.iter().map(|cell| format!("[{}], ", self.spans(cell))).collect::<String>())
    }

    fn spans(&mut self, line: &[Span<'a>]) -> String {
        line.iter().map(|span| self.span(span)).collect()
    }

    fn span(&mut self, span: &Span<'a>) -> String {
        match span {
            Span::Text(text) => prose_text(text),
            Span::Emphasis(content) => format!("#emph[{}];", self.spans(content)),
            Span::Strong(content) => format!("#strong[{}];", self.spans(content)),
            Span::Strike(content) => format!("#strike[{}];", self.spans(content)),
            Span::Lead(name) => format!("#lead[{}];", prose_text(name)),
            Span::Code(code) => format!("#raw({});", string(code)),
            Span::LineBreak => "#linebreak();".into(),
            Span::Bar(length) => format!("#chart-bar({length}%);"),
            Span::Formula { written, value: None } => format!("#formula[{}];", prose_text(written)),
            Span::Formula { written, value: Some(value) } => {
                format!("#formula[{}]; (#strong[{}];)", prose_text(written), prose_text(value))
            }
            Span::Link { entry, label } => match self.typst.url(entry) {
                anchor if anchor.is_empty() => prose_text(label),
                anchor => {
                    format!(
                        "#cross-reference({}, first: {})[{}];",
                        string(&anchor),
                        self.linked.insert(&entry.key),
                        prose_text(label)
                    )
                }
            },
            Span::Web { url, content } => format!("#web-link({})[{}];", string(url), self.spans(content)),
            Span::Image { image, alt } => {
                format!("#picture({}, {});", string(&self.typst.image_url(image)), string(alt))
            }
        }
    }
}
