//! The words of a text alone, without any markup.

use super::{Line, Prose, Run};
use crate::text::{Block, Markers};

/// In characters, of the longest bar of a chart.
const BAR_WIDTH: usize = 6;

/// A bar of block characters, which is `width` long when `share` is 1.
pub fn bar(share: f64, width: usize) -> String {
    const PARTIAL_BLOCKS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

    let eighths = (share.clamp(0.0, 1.0) * width as f64 * 8.0).round() as usize;
    "█".repeat(eighths / 8) + PARTIAL_BLOCKS[eighths % 8]
}

pub fn plain_line(line: &[Run<'_>]) -> String {
    let mut plain = String::new();
    push_plain(&mut plain, line);
    plain
}

fn push_plain(plain: &mut String, line: &[Run<'_>]) {
    for run in line {
        match run {
            Run::Text(text) | Run::Lead(text) | Run::Code(text) => plain.push_str(text),
            Run::Link { label, .. } => plain.push_str(label),
            Run::Image { alt, setting, .. } if setting.caption.is_empty() => plain.push_str(alt),
            Run::Image { alt, setting, .. } => {
                plain.push_str(format!("{alt} {}", plain_line(&setting.caption)).trim_start());
            }
            Run::Footnote(note) if note.content.is_empty() => {}
            Run::Footnote(note) => plain.extend([" (", &plain_line(&note.content), ")"]),
            Run::Emphasis(content)
            | Run::Strong(content)
            | Run::Strike(content)
            | Run::LeftToRight(content)
            | Run::Live { content, .. }
            | Run::Web { content, .. } => push_plain(plain, content),
            Run::LineBreak => plain.push(' '),
            Run::Bar(percentage) => {
                plain.push_str(&bar(f64::from(*percentage) / 100.0, BAR_WIDTH));
            }
            Run::Formula { written, value: Some(value) } => {
                plain.extend([written, " (", value, ")"]);
            }
            Run::Formula { written, value: None } => plain.push_str(written),
        }
    }
}

/// The words alone, with a line for each paragraph, item and row.
pub fn plain_prose(prose: &[Block<Run<'_>>]) -> String {
    if let [Block::Paragraph(only)] = prose {
        return plain_line(only);
    }
    let mut lines = Vec::new();
    for block in prose {
        match block {
            Block::Paragraph(content) | Block::Heading { content, .. } => {
                lines.push(plain_line(content));
            }
            Block::List { markers, items } => lines.extend(plain_items(markers, items)),
            Block::Quote(blocks) => lines.push(plain_prose(blocks)),
            Block::Boxed { title, body, .. } if title.is_empty() => lines.push(plain_prose(body)),
            Block::Boxed { title, body, .. } => {
                lines.push(format!("{}: {}", plain_line(title), plain_prose(body)));
            }
            Block::Code(code) => lines.push(code.trim_end().into()),
            Block::Table { head, rows, .. } => {
                lines.push(plain_row(head));
                lines.extend(rows.iter().map(|row| plain_row(row)));
            }
            Block::Rule | Block::Break(_) => {}
        }
    }
    lines.join("\n")
}

fn plain_row(cells: &[Line<'_>]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| plain_line(cell)).collect();
    cells.join(" | ")
}

/// An item has its number only where its place in the list does not tell it.
fn plain_items(markers: &Markers, items: &[Prose<'_>]) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, item) in items.iter().enumerate() {
        match markers.number(index) {
            Some(number) if *markers != Markers::CountFrom(1) => {
                lines.push(format!("{number}. {}", plain_prose(item)));
            }
            _ => lines.push(plain_prose(item)),
        }
    }
    lines
}
