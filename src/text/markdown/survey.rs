//! What checking needs to know of a text's Markdown.

use std::ops::Range;

use memchr::memchr3_iter;
use pulldown_cmark::{Event, LinkType, Tag};

use super::builder::MAX_NESTING;
use super::shield;
use crate::dice::Notation;
use crate::text::has_any;

#[derive(Debug, Default)]
pub struct Survey {
    pub images: Vec<NamedImage>,
    pub too_deep: bool,
    /// Its tables have far more cells than it has letters.
    pub too_sparse: bool,
}

#[derive(Debug)]
pub struct NamedImage {
    pub path: String,
    /// Where the path stands in the text.
    pub range: Range<usize>,
    /// False if it could as well be prose: its path has spaces, or comes from a later line.
    pub is_certain: bool,
}

pub fn survey(text: &str, notation: Notation) -> Survey {
    let mut survey = Survey::default();

    // Each level of nesting takes at least one sign, so most texts need no parsing.
    let may_have_blocks = has_any(text, b"\n\r!^{");
    let openers = if may_have_blocks {
        text.bytes().filter(|byte| b")*+-.>_~\n".contains(byte)).count()
    } else {
        memchr3_iter(b'*', b'_', b'~', text.as_bytes()).count()
    };
    if openers < MAX_NESTING / 2 && !(may_have_blocks && text.contains("![")) {
        return survey;
    }
    if text.contains('|') && most_cells(text) > text.len() * 2 {
        survey.too_sparse = true;
        return survey;
    }

    if !text.contains("![") && is_surely_shallow(text) {
        return survey;
    }

    let shielded = shield(text, notation);
    let mut depth = 0;
    let mut searched = 0;
    let mut blocks = 0;
    for (event, _) in shielded.events(&shielded.source) {
        if depth == 0 {
            blocks += 1;
        }
        match &event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
        survey.too_deep |= depth > MAX_NESTING;

        if let Event::Start(Tag::Image { dest_url, link_type, .. }) = event {
            let path = shielded.as_written(&dest_url);
            let has_loose_spaces = path.contains(' ') && !dest_url.contains(' ');
            let is_certain = link_type == LinkType::Inline && !has_loose_spaces;
            let mut range = 0..text.len();
            if let Some(at) = text[searched..].find(&path) {
                range = searched + at..searched + at + path.len();
                // The footnotes are read first, wherever they stand.
                if link_type == LinkType::Inline && blocks > shielded.footnotes.len() {
                    searched = range.end;
                }
            }
            survey.images.push(NamedImage { path, range, is_certain });
        }
    }
    survey
}

/// A block nests no deeper than its line's markers are wide, and emphasis than there are signs.
fn is_surely_shallow(text: &str) -> bool {
    // A footnote's text and a box's title start blocks in the middle of a line.
    if text.contains("[^") || text.contains("[!") {
        return false;
    }
    let marker_width = |line: &str| {
        let markers = line.bytes().take_while(|byte| b" \t>-+*.)0123456789".contains(byte));
        markers.map(|byte| if byte == b'\t' { 4 } else { 1 }).sum::<usize>()
    };
    let widest = text.split(['\n', '\r']).map(marker_width).max().unwrap_or(0);
    let signs = text.bytes().filter(|byte| matches!(byte, b'*' | b'_' | b'~')).count();
    widest + signs / 2 < MAX_NESTING * 3 / 4
}

/// Markdown fills a short row up with empty cells, so a small text can make a vast table.
fn most_cells(text: &str) -> usize {
    let mut cells = 0;
    let mut columns = 0;
    for line in text.replace("\r\n", "\n").split(['\n', '\r']) {
        if line.trim_matches([' ', '\t']).is_empty() {
            columns = 0;
        } else if could_underline_a_table_head(line) {
            columns = columns.max(line.split('|').filter(|cell| cell.contains('-')).count());
        }
        cells += columns;
    }
    cells
}

fn could_underline_a_table_head(line: &str) -> bool {
    let from_first_bar = line.trim_start_matches(|c| !matches!(c, '|' | '-'));
    from_first_bar.chars().all(|c| "|-:".contains(c) || c.is_whitespace())
}
