//! Rich text as lines that fit a terminal. Everything that a designer wrote passes through [`styled`].

use anstyle::{AnsiColor, Style};
use textwrap::{Options, WordSplitter, WrapAlgorithm, core::display_width};

use super::table::{Cell, table};
use crate::diagnostic::printable;
use crate::render::view::{Span, plain_line};
use crate::text::{Align, Block};

/// Indents stop where they would leave fewer columns than this.
const NARROWEST: usize = 12;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

/// Harmless text on one line. Each word is styled alone, so that wrapping cannot carry a style into the next column.
pub fn styled(text: &str, style: Style) -> String {
    let word = |word: &str| if word.is_empty() { String::new() } else { format!("{style}{word}{style:#}") };
    printable(text).split([' ', '\n', '\t', '\u{2028}', '\u{2029}']).map(word).collect::<Vec<_>>().join(" ")
}

pub fn line(spans: &[Span<'_>], style: Style) -> String {
    let colored = |color: AnsiColor| style.fg_color(Some(color.into()));
    let span = |span: &Span<'_>| match span {
        Span::Text(text) | Span::Code(text) => styled(text, style),
        Span::Emphasis(content) => line(content, style.italic()),
        Span::Strong(content) => line(content, style.bold()),
        // Without color, struck words would read as if they still held.
        Span::Strike(content) => format!("~~{}~~", line(content, style.strikethrough())),
        Span::Lead(name) => styled(name, style.bold()),
        Span::LineBreak => "\n".into(),
        Span::Formula { written, value } => {
            let value = value.as_ref().map(|value| styled(&format!(" ({value})"), colored(AnsiColor::Magenta).bold()));
            styled(written, colored(AnsiColor::Magenta)) + &value.unwrap_or_default()
        }
        Span::Link { label, .. } => styled(label, colored(AnsiColor::Cyan)),
        Span::Web { url, content } if url.ends_with(&plain_line(content)) => line(content, style),
        Span::Web { url, content } => line(content, style) + &styled(&format!(" <{url}>"), DIM),
        Span::Image { alt, .. } if alt.is_empty() => styled("(picture)", DIM),
        Span::Image { alt, .. } => styled(&format!("(picture: {alt})"), DIM),
    };
    spans.iter().map(span).collect()
}

pub fn wrap(text: &str, width: usize) -> String {
    let options =
        Options::new(width).word_splitter(WordSplitter::NoHyphenation).wrap_algorithm(WrapAlgorithm::FirstFit);
    textwrap::fill(text, options)
}

/// What `content` lays out in the width that is left, with `marker` before its first line.
pub fn hanging(marker: &str, width: usize, content: impl FnOnce(usize) -> String) -> String {
    let indent = display_width(marker);
    if width < indent + NARROWEST {
        return format!("{}\n{}", wrap(marker.trim_end(), width), content(width));
    }
    let indented = textwrap::indent(&content(width - indent), &" ".repeat(indent));
    format!("{marker}{}", indented.strip_prefix(&" ".repeat(indent)).unwrap_or(&indented)).trim_end().into()
}

/// As much of plain `text` as fits in `width`.
pub fn clipped(text: &str, width: usize) -> String {
    match &textwrap::wrap(text, Options::new(width.saturating_sub(1)).wrap_algorithm(WrapAlgorithm::FirstFit))[..] {
        [first, _, ..] if display_width(text) > width => {
            format!("{}…", first.trim_end_matches([',', ';', ':', '.', '·', ' ']))
        }
        _ => text.into(),
    }
}

pub fn prose(blocks: &[Block<Span<'_>>], width: usize) -> String {
    blocks.iter().map(|each| block(each, width)).collect::<Vec<_>>().join("\n\n")
}

fn block(block: &Block<Span<'_>>, width: usize) -> String {
    match block {
        Block::Paragraph(content) => wrap(&line(content, Style::new()), width),
        Block::Heading { content, .. } => wrap(&line(content, BOLD), width),
        Block::List { start, items } => {
            let digits = start.map_or(0, |start| (start + items.len() as u64).saturating_sub(1).to_string().len());
            let item = |(at, item): (u64, &Vec<_>)| {
                let marker = start.map_or("• ".into(), |start| format!("{:>digits$}. ", start + at));
                hanging(&marker, width, |width| prose(item, width))
            };
            (0..).zip(items).map(item).collect::<Vec<_>>().join("\n")
        }
        Block::Quote(blocks) if width < NARROWEST + 2 => prose(blocks, width),
        Block::Quote(blocks) => textwrap::indent(&prose(blocks, width - 2), "│ "),
        Block::Code(code) => {
            hanging("  ", width, |width| wrap(&printable(code.trim_end()).replace('\t', "    "), width))
        }
        Block::Table { align, head, rows } => {
            let head: Vec<_> = head.iter().map(|cell| line(cell, BOLD)).collect();
            let row =
                |cells: &Vec<Vec<Span<'_>>>| cells.iter().map(|cell| Cell::Line(line(cell, Style::new()))).collect();
            table(align, &head, &rows.iter().map(row).collect::<Vec<_>>(), width)
        }
        Block::Rule => padded("* * *", width, Align::Center).trim_end().into(),
    }
}

pub fn padded(text: &str, width: usize, align: Align) -> String {
    let spare = width.saturating_sub(display_width(text));
    let before = match align {
        Align::Left => 0,
        Align::Center => spare / 2,
        Align::Right => spare,
    };
    format!("{}{text}{}", " ".repeat(before), " ".repeat(spare - before))
}
