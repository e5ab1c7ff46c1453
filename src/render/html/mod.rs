//! Text as HTML.

mod layout;
mod live;

use std::borrow::Cow;
use std::fmt::Write;

pub use self::live::dice_data;
use super::addresses::Addresses;
use super::variables::Markup;
use crate::library::{Entry, Image};
use crate::text::{Align, Block, BreakKind, Markers, without_controls};
use crate::view::{Footnoted, Line, Prose, Run, plain_line};

/// A cell of so many letters that starts with a digit is an amount, such as "120 gp".
const MAX_AMOUNT_LETTERS: usize = 12;

/// HTML has no heading below `<h6>`.
const LOWEST_HEADING: u8 = 6;

pub struct Html<A> {
    pub addresses: A,
}

impl<A: Addresses> Markup for Html<A> {
    fn line(&self, line: &[Run<'_>]) -> String {
        let mut html = String::with_capacity(128);
        self.spans(line, &mut html);
        html
    }

    fn cell(&self, cell: &[Block<Run<'_>>], level: u8) -> String {
        match cell {
            [Block::Paragraph(line)] if is_amount(line) => {
                format!(r#"<p class="amount">{}</p>"#, self.line(line))
            }
            _ => self.prose(cell, level),
        }
    }

    fn prose(&self, prose: &[Block<Run<'_>>], level: u8) -> String {
        if prose.is_empty() {
            return String::new();
        }
        let mut html = String::with_capacity(1024);
        let headings = HeadingLevels::new(prose, level);
        match Footnoted::of(prose) {
            Some(footnoted) => {
                self.blocks(&footnoted.prose, headings, &mut html);
                self.footnotes(&footnoted.notes, &mut html);
            }
            None => self.blocks(prose, headings, &mut html),
        }
        html
    }

    fn url(&self, entry: &Entry) -> String {
        self.addresses.entry(entry).unwrap_or_default()
    }

    fn image_url(&self, image: &Image) -> String {
        self.addresses.image(image)
    }

    fn is_page_of(&self, entry: &Entry) -> bool {
        self.addresses.is_page_of(entry)
    }
}

/// A text's highest heading comes just below the one above the text, however many `#` it has.
#[derive(Clone, Copy)]
struct HeadingLevels {
    above_text: u8,
    highest_in_text: u8,
}

impl HeadingLevels {
    fn new(prose: &[Block<Run<'_>>], above_text: u8) -> Self {
        Self { above_text, highest_in_text: Block::highest_heading(prose).unwrap_or(1) }
    }

    /// The tag for a heading that is written with `level` times `#`.
    fn tag(self, level: u8) -> String {
        let depth = level.saturating_sub(self.highest_in_text);
        format!("h{}", LOWEST_HEADING.min(self.above_text + 1 + depth))
    }
}

impl<A: Addresses> Html<A> {
    fn blocks(&self, blocks: &[Block<Run<'_>>], headings: HeadingLevels, html: &mut String) {
        for block in blocks {
            match block {
                Block::Paragraph(content) => self.paragraph(content, html),
                Block::Heading { level, content } => {
                    self.element(&headings.tag(*level), r#" class="subheading""#, content, html);
                }
                Block::List { markers, items } => self.list(markers, items, headings, html),
                Block::Quote(quoted) => {
                    html.push_str("<blockquote>");
                    self.blocks(quoted, headings, html);
                    html.push_str("</blockquote>");
                }
                Block::Boxed { kind, title, body } => {
                    self.boxed(*kind, title, body, headings, html)
                }
                Block::Break(BreakKind::Page) => html.push_str(r#"<div class="new-page"></div>"#),
                Block::Break(BreakKind::Column) => {
                    html.push_str(r#"<div class="new-column"></div>"#);
                }
                Block::Code(code) => html.extend(["<pre><code>", &escaped(code), "</code></pre>"]),
                Block::Table { align, head, rows } => {
                    html.push_str(r#"<div class="scroll"><table><thead>"#);
                    self.row("th", align, head, html);
                    html.push_str("</thead><tbody>");
                    for row in rows {
                        self.row("td", align, row, html);
                    }
                    html.push_str("</tbody></table></div>");
                }
                Block::Rule => html.push_str("<hr>"),
            }
        }
    }

    fn list(
        &self,
        markers: &Markers,
        items: &[Prose<'_>],
        headings: HeadingLevels,
        html: &mut String,
    ) {
        match markers {
            Markers::Bullets => html.push_str("<ul>"),
            Markers::CountFrom(start) => html.push_str(&format!(r#"<ol start="{start}">"#)),
            Markers::Written(_) => html.push_str("<ol>"),
        }
        for (index, item) in items.iter().enumerate() {
            match markers {
                Markers::Written(numbers) => html.push_str(&numbered_item(&numbers[index])),
                _ => html.push_str("<li>"),
            }
            match &item[..] {
                [Block::Paragraph(only)] => self.spans(only, html),
                several => self.blocks(several, headings, html),
            }
            html.push_str("</li>");
        }
        html.push_str(if *markers == Markers::Bullets { "</ul>" } else { "</ol>" });
    }

    fn row(&self, tag: &str, align: &[Align], cells: &[Line<'_>], html: &mut String) {
        html.push_str("<tr>");
        for (cell, align) in cells.iter().zip(align) {
            let class = match align {
                Align::Left => "",
                Align::Center => r#" class="center""#,
                Align::Right => r#" class="right""#,
            };
            html.extend(["<", tag, class, ">"]);
            if is_amount(cell) {
                self.element("span", r#" class="amount""#, cell, html);
            } else {
                self.spans(cell, html);
            }
            html.extend(["</", tag, ">"]);
        }
        html.push_str("</tr>");
    }

    fn element(&self, tag: &str, attributes: &str, content: &[Run<'_>], html: &mut String) {
        html.extend(["<", tag, attributes, ">"]);
        self.spans(content, html);
        html.extend(["</", tag, ">"]);
    }

    fn spans(&self, line: &[Run<'_>], html: &mut String) {
        for span in line {
            self.span(span, html);
        }
    }

    fn span(&self, span: &Run<'_>, html: &mut String) {
        match span {
            Run::Text(text) => push_escaped(html, text),
            Run::Emphasis(content) => self.element("em", "", content, html),
            Run::Strong(content) => self.element("strong", "", content, html),
            Run::Strike(content) => self.element("s", "", content, html),
            Run::LeftToRight(content) => self.element("bdi", r#" dir="ltr""#, content, html),
            Run::Lead(name) => html.extend([r#"<b class="lead">"#, &escaped(name), "</b>"]),
            Run::Code(code) => html.extend(["<code>", &escaped(code), "</code>"]),
            Run::LineBreak => html.push_str("<br>"),
            Run::Bar(length) => {
                let _ = write!(html, r#"<span class="bar" style="--length: {length}"></span>"#);
            }
            Run::Formula { written, value } => {
                html.extend([r#"<span class="formula">"#, &escaped(written), "</span>"]);
                if let Some(value) = value {
                    let _ = write!(html, " (<b>{}</b>)", escaped(value));
                }
            }
            Run::Link { entry, label } => match self.addresses.entry(entry) {
                Some(url) => {
                    let _ = write!(html, r#"<a href="{}">{}</a>"#, escaped(&url), escaped(label));
                }
                None => push_escaped(html, label),
            },
            Run::Web { url, content } => {
                let href = format!(r#" href="{}""#, escaped(url));
                self.element("a", &href, content, html);
            }
            Run::Image { image, alt, setting, .. } => {
                self.picture_in_line(image, alt, setting, html)
            }
            Run::Footnote(note) => self.footnote_mark(note, html),
            Run::Live { mark, content } => self.live(mark, content, html),
        }
    }
}

/// Whether it is a number with a unit, which a narrow column must not part.
fn is_amount(cell: &[Run<'_>]) -> bool {
    // Most cells are one piece of text, which needs no copy.
    let text: Cow<'_, str> = match cell {
        [Run::Text(text)] => text.into(),
        _ => plain_line(cell).into(),
    };
    let is_short = text.chars().count() <= MAX_AMOUNT_LETTERS;
    is_short && text.starts_with(|c: char| c.is_ascii_digit()) && text.contains(' ')
}

/// `number` is only digits. A browser drops the zeros in front of a `value`, and `00` is a roll.
fn numbered_item(number: &str) -> String {
    if number.len() > 1 && number.starts_with('0') {
        format!(r#"<li value="{number}" style="list-style-type: '{number}. '">"#)
    } else {
        format!(r#"<li value="{number}">"#)
    }
}

fn push_escaped(html: &mut String, text: &str) {
    // Writing to memory cannot fail.
    let _ = pulldown_cmark_escape::escape_html(html, &without_controls(text));
}

fn escaped(text: &str) -> String {
    let mut html = String::with_capacity(text.len());
    push_escaped(&mut html, text);
    html
}
