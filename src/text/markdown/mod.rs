//! Markdown to the tree.
//!
//! Designers type much that Markdown would take for markup and drop: `1d6*10`, `+ 1 to hit`,
//! `[Fire]: burns`. So the text is first shielded: such things are swapped for placeholders, which
//! the builder swaps back.

mod arrange;
mod builder;
mod definitions;
mod file;
mod finish;
mod line_starts;
mod nesting;
mod pictures;
mod plain;
mod shield;
mod signs;
mod survey;
#[cfg(test)]
mod tests;

pub use builder::MAX_NESTING;
pub use file::FileLayout;
pub use nesting::markers_too_deep;
pub use pictures::is_web_address;
pub use survey::{Survey, survey};

use std::collections::HashSet;

use super::layout::footnotes::Footnotes;
use super::layout::pictures::find_options;
use super::lines::lines;
use super::{Block, Inline, PictureOptions, has_line_marks};
use crate::dice::Notation;
use builder::TreeBuilder;
use plain::plain_line;
use shield::{Shielded, Swap};

/// Reads a text. One with no line break in it starts no list, plain quote or heading.
pub fn parse(text: &str, notation: Notation) -> Vec<Block> {
    match plain_line(text, notation) {
        Some(content) => vec![Block::Paragraph(content)],
        None => parse_markdown(text, notation),
    }
}

fn parse_markdown(text: &str, notation: Notation) -> Vec<Block> {
    let shielded = shield(text, notation);
    let mut builder = TreeBuilder::new(&shielded, &shielded.source);
    let footnotes = builder.footnote_texts();
    finish::attach_footnotes(builder.blocks(0), footnotes)
}

/// Reads text that belongs on one line, such as a range or a cell.
pub fn parse_line(text: &str, notation: Notation) -> Vec<Inline> {
    if !text.contains("  ")
        && let Some(content) = plain_line(text, notation)
    {
        return content;
    }
    if has_line_marks(text) {
        return finish::as_line(parse(text, notation));
    }
    let words: Vec<&str> = text.split_ascii_whitespace().collect();
    finish::as_line(parse(&words.join(" "), notation))
}

fn shield(text: &str, notation: Notation) -> Shielded {
    let is_one_line = !text.contains(['\n', '\r']) && !has_line_marks(text);
    let arranged = arrange::arrange(dedent(text));
    let mut shielded = Shielded::new(&arranged.text, notation);
    shielded.footnotes = arranged.footnotes;
    shielded.apply(picture_options(&shielded));
    shielded.apply(footnote_marks(&shielded));
    shielded.apply(pictures::spaces_in_paths(&shielded.source));
    shielded.apply(signs::line_breaks(&shielded.source));
    shielded.apply(signs::stars_and_tildes(&shielded.source));
    if is_one_line {
        shielded.source = line_starts::as_paragraph(&shielded.source);
    } else {
        shielded.apply(line_starts::signs(&shielded.source));
        let too_deep = markers_too_deep(&shielded.source);
        shielded.apply(too_deep.into_iter().map(Swap::separate).collect());
        definitions::take_those_in_use(&mut shielded);
    }
    shielded
}

/// Each becomes one placeholder, which the builder finds right after its picture.
fn picture_options(shielded: &Shielded) -> Vec<Swap> {
    let mut ranges = find_options(&shielded.source);
    ranges.retain(|range| PictureOptions::parse(&shielded.source[range.clone()]).is_ok());
    ranges.into_iter().map(Swap::keep).collect()
}

fn footnote_marks(shielded: &Shielded) -> Vec<Swap> {
    let mut swaps = Vec::new();
    if shielded.footnotes.is_empty() {
        return swaps;
    }
    let source = &shielded.source;
    let labels: HashSet<_> = shielded.footnotes.iter().collect();
    let texts_end: usize = source.split_inclusive("\n\n").take(labels.len()).map(str::len).sum();
    for mark in Footnotes::find(source, &lines(source)).marks {
        if mark.range.start >= texts_end && labels.contains(&mark.label) {
            let footnote = Inline::Footnote { label: mark.label, content: Vec::new() };
            swaps.push(Swap { range: mark.range, meaning: Some(footnote) });
        }
    }
    swaps
}

/// People indent a long text to line up with its key, and do not mean code by it.
fn dedent(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let filled_lines = text.lines().filter(|line| !line.trim().is_empty());
    let common = filled_lines.map(indent).min().unwrap_or(0);

    let mut dedented = String::with_capacity(text.len() + 1);
    for line in text.lines() {
        dedented.push_str(&line[common.min(indent(line))..]);
        dedented.push('\n');
    }
    dedented
}
