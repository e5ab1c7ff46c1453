//! The last steps on a tree: footnotes join their marks, and pictures leave their paragraphs.

use std::cell::RefCell;

use indexmap::IndexMap;

use crate::text::{Block, Inline, Placement};

/// By label.
pub type FootnoteTexts = IndexMap<String, Option<Vec<Inline>>>;

/// Gives the first mark of each footnote its text.
pub fn attach_footnotes(blocks: Vec<Block>, texts: FootnoteTexts) -> Vec<Block> {
    if texts.is_empty() {
        return blocks;
    }
    let texts = RefCell::new(texts);
    let attach = |mut content: Vec<Inline>| {
        attach_in(&mut content, &mut texts.borrow_mut());
        content
    };
    let mut blocks: Vec<Block> = blocks.into_iter().map(|block| block.map(&attach)).collect();

    // A mark in a picture's description, say, cannot be shown. Its text still is.
    for (label, text) in texts.into_inner() {
        if let Some(mut content) = text {
            content.insert(0, Inline::Text(format!("[^{label}]: ")));
            blocks.push(Block::Paragraph(content));
        }
    }
    blocks
}

fn attach_in(line: &mut [Inline], texts: &mut FootnoteTexts) {
    for inline in line {
        match inline {
            Inline::Footnote { label, content } => {
                *content = texts.get_mut(label).and_then(Option::take).unwrap_or_default();
            }
            Inline::Emphasis(content)
            | Inline::Strong(content)
            | Inline::Strike(content)
            | Inline::Web { content, .. }
            | Inline::Image { caption: content, .. } => attach_in(content, texts),
            _ => {}
        }
    }
}

/// A paragraph as blocks, in which each picture with a caption or a place of its own stands alone.
pub fn split_at_pictures(content: Vec<Inline>) -> Vec<Block> {
    if !content.iter().any(stands_alone) {
        return vec![Block::Paragraph(content)];
    }
    let mut paragraphs = Vec::new();
    let mut words = Vec::new();
    for inline in content {
        if !stands_alone(&inline) {
            words.push(inline);
            continue;
        }
        // A picture at the side goes before the words that are to run beside it.
        if !placement(&inline).is_some_and(Placement::is_side) {
            paragraphs.push(trimmed(std::mem::take(&mut words)));
        }
        paragraphs.push(vec![inline]);
    }
    paragraphs.push(trimmed(words));
    paragraphs.into_iter().filter(|content| !content.is_empty()).map(Block::Paragraph).collect()
}

fn placement(inline: &Inline) -> Option<Placement> {
    match inline {
        Inline::Image { options, .. } => options.placement,
        _ => None,
    }
}

fn stands_alone(inline: &Inline) -> bool {
    let has_caption = matches!(inline, Inline::Image { caption, .. } if !caption.is_empty());
    has_caption || placement(inline).is_some()
}

/// Without the spaces and line breaks at either end.
fn trimmed(mut content: Vec<Inline>) -> Vec<Inline> {
    content.push(Inline::LineBreak);
    tidy_breaks(content)
}

/// All the words of some blocks as one line, for a place that takes no more.
pub fn as_line(blocks: Vec<Block>) -> Vec<Inline> {
    let mut parts = Vec::new();
    for block in blocks {
        match block {
            Block::Paragraph(content) => parts.push(content),
            Block::Heading { content, .. } => parts.push(vec![Inline::Strong(content)]),
            Block::List { markers, items } => {
                for (index, item) in items.into_iter().enumerate() {
                    let marker =
                        markers.number(index).map_or("• ".into(), |number| number + ". ");
                    parts.push([vec![Inline::Text(marker)], as_line(item)].concat());
                }
            }
            Block::Quote(quoted) => parts.push(as_line(quoted)),
            Block::Boxed { title, body, .. } if title.is_empty() => parts.push(as_line(body)),
            Block::Boxed { title, body, .. } => {
                let start = vec![Inline::Strong(title), Inline::Text(": ".into())];
                parts.push([start, as_line(body)].concat());
            }
            Block::Code(code) => parts.push(vec![Inline::Code(code)]),
            Block::Table { head, rows, .. } => {
                for row in [head].into_iter().chain(rows) {
                    parts.push(row.join(&Inline::Text(" | ".into())));
                }
            }
            Block::Rule | Block::Break(_) => {}
        }
    }
    parts.join(&Inline::LineBreak)
}

/// Drops the line breaks at either end, and the spaces around the others.
pub fn tidy_breaks(content: Vec<Inline>) -> Vec<Inline> {
    if !content.contains(&Inline::LineBreak) {
        return content;
    }
    let mut tidy = Vec::new();
    for line in content.split(|inline| *inline == Inline::LineBreak) {
        let mut line = line.to_vec();
        if let Some(Inline::Text(first)) = line.first_mut() {
            *first = first.trim_start_matches(' ').into();
        }
        if let Some(Inline::Text(last)) = line.last_mut() {
            *last = last.trim_end_matches(' ').into();
        }
        line.retain(|inline| !matches!(inline, Inline::Text(text) if text.is_empty()));
        if !tidy.is_empty() {
            tidy.push(Inline::LineBreak);
        }
        tidy.extend(line);
    }
    while tidy.last() == Some(&Inline::LineBreak) {
        tidy.pop();
    }
    tidy
}
