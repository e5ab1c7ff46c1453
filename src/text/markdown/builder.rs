//! From the parser's events to the tree.

use std::iter::Peekable;
use std::ops::Range;

use pulldown_cmark::{Alignment, CodeBlockKind, Event, LinkType, Tag};

use super::arrange::FOOTNOTE_START;
use super::finish::{FootnoteTexts, as_line, split_at_pictures, tidy_breaks};
use super::line_starts::{as_paragraph, is_language};
use super::pictures::{is_web_address, with_scheme};
use super::shield::{Events, Shielded, push_text};
use crate::text::{Align, Block, BoxKind, BreakKind, Inline, Markers, PictureOptions};

/// Lists, quotes and emphasis inside one another. What lies deeper is read as plain text.
pub const MAX_NESTING: usize = 32;

/// A table gains up to this many columns for rows that are longer than its head. The last holds
/// all the rest.
const MAX_EXTRA_COLUMNS: usize = 8;

/// Each method reads up to and including the end of the element that it is called in.
pub struct TreeBuilder<'a> {
    shielded: &'a Shielded,
    source: &'a str,
    events: Peekable<Events<'a>>,
    /// The placeholder for the options of the last picture, which the next text starts with.
    used_options: &'a str,
}

impl<'a> TreeBuilder<'a> {
    /// `source` is all or part of what is `shielded`.
    pub fn new(shielded: &'a Shielded, source: &'a str) -> Self {
        Self { shielded, source, events: shielded.events(source).peekable(), used_options: "" }
    }

    /// Reads the paragraphs that the source starts with, one for each footnote.
    pub fn footnote_texts(&mut self) -> FootnoteTexts {
        let mut texts = FootnoteTexts::new();
        for label in &self.shielded.footnotes {
            self.events.next();
            let mut content = self.line(1);
            if let Some(Inline::Text(first)) = content.first_mut() {
                *first = first.strip_prefix(FOOTNOTE_START).unwrap_or(first).trim_start().into();
            }
            texts.insert(label.clone(), Some(content));
        }
        texts
    }

    pub fn blocks(&mut self, depth: usize) -> Vec<Block> {
        let mut blocks = Vec::new();
        loop {
            // The items of a tight list hold their text with no paragraph around it.
            let bare_text = tidy_breaks(self.inline_run(depth));
            if !bare_text.is_empty() {
                blocks.extend(split_at_pictures(bare_text));
            }
            match self.events.next() {
                Some((Event::Start(tag), range)) => match self.block(tag, range, depth + 1) {
                    Block::Paragraph(content) if content.is_empty() => {}
                    Block::Paragraph(content) => blocks.extend(split_at_pictures(content)),
                    block => blocks.push(block),
                },
                Some((Event::Rule, _)) => blocks.push(Block::Rule),
                _ => return blocks,
            }
        }
    }

    fn block(&mut self, tag: Tag<'a>, range: Range<usize>, depth: usize) -> Block {
        if depth > MAX_NESTING {
            return Block::Paragraph(vec![Inline::Text(self.flattened())]);
        }
        match tag {
            Tag::Heading { level, .. } => {
                Block::Heading { level: level as u8, content: self.line(depth) }
            }
            Tag::BlockQuote(_) => self.quote(range, depth),
            Tag::Paragraph
                if depth == 1
                    && let Some(kind) =
                        BreakKind::from_words(self.source[range.clone()].trim()) =>
            {
                self.flattened();
                Block::Break(kind)
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) if is_language(&info) => {
                Block::Code(self.flattened())
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => {
                let first_line = self.shielded.as_written(&info);
                Block::Code(format!("{first_line}\n{}", self.flattened()))
            }
            Tag::List(start) => self.list(start.is_some(), depth),
            Tag::Table(alignments) => self.table(&alignments, depth),
            // An indented paragraph is still a paragraph.
            _ => Block::Paragraph(self.line(depth)),
        }
    }

    /// A box, if it starts with the mark of one.
    fn quote(&mut self, range: Range<usize>, depth: usize) -> Block {
        let first_line = self.source[range].lines().next().unwrap_or_default().trim_start();
        let first_line = self.shielded.as_written(first_line.strip_prefix('>').unwrap_or_default());
        let starts_with_words =
            matches!(self.events.peek(), Some((Event::Start(Tag::Paragraph), _)));
        let kind = match BoxKind::split(first_line.trim_start()) {
            Some((kind, _)) if starts_with_words => kind,
            _ => return Block::Quote(self.blocks(depth)),
        };

        self.events.next();
        let mut title = self.line(depth + 1);
        if let Some(Inline::Text(first)) = title.first_mut()
            && let Some((_, rest)) = BoxKind::split(first.trim_start())
        {
            *first = rest.trim_start().into();
        }
        title.retain(|inline| !matches!(inline, Inline::Text(text) if text.is_empty()));

        // Words beside the mark are a title only if there is a text under them.
        let mut body = self.blocks(depth);
        if body.is_empty() && !title.is_empty() {
            body = split_at_pictures(std::mem::take(&mut title));
        }
        if kind == BoxKind::Gm {
            if !title.is_empty() {
                title.insert(0, Inline::Text(" · ".into()));
            }
            title.insert(0, Inline::ForTheGm);
        }
        Block::Boxed { kind, title, body }
    }

    fn list(&mut self, is_numbered: bool, depth: usize) -> Block {
        let mut items = Vec::new();
        let mut numbers = Vec::new();
        while let Some((Event::Start(_), range)) = self.events.next() {
            if is_numbered {
                let from_number =
                    self.source[range].trim_start_matches(|c: char| !c.is_ascii_digit());
                numbers.push(from_number.chars().take_while(char::is_ascii_digit).collect());
            }
            items.push(self.blocks(depth + 1));
        }
        Block::List { markers: Markers::from_numbers(numbers), items }
    }

    fn table(&mut self, alignments: &[Alignment], depth: usize) -> Block {
        let mut rows = Vec::new();
        while let Some((Event::Start(_), range)) = self.events.next() {
            rows.push(self.row(range, depth));
        }
        let mut align = Vec::new();
        for alignment in alignments {
            align.push(match alignment {
                Alignment::Center => Align::Center,
                Alignment::Right => Align::Right,
                Alignment::None | Alignment::Left => Align::Left,
            });
        }

        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        align.resize(width, Align::Left);
        for row in &mut rows {
            row.resize(width, Vec::new());
        }
        let mut rows = rows.into_iter();
        let head = rows.next().unwrap_or_default();
        Block::Table { align, head, rows: rows.collect() }
    }

    fn row(&mut self, range: Range<usize>, depth: usize) -> Vec<Vec<Inline>> {
        let mut cells = Vec::new();
        let mut read_to = range.start;
        while let Some((Event::Start(_), cell)) = self.events.next() {
            cells.push(self.line(depth));
            read_to = cell.end;
        }

        // The parser drops the cells that have no heading, so they are taken from the source.
        let unread = self.source.get(read_to..range.end).unwrap_or_default();
        for written in extra_cells(unread) {
            cells.push(self.read_apart(written, depth - 1));
        }
        cells
    }

    /// Reads words in which the parser has not looked for markup.
    fn read_apart(&self, written: &str, depth: usize) -> Vec<Inline> {
        let source = as_paragraph(written);
        as_line(TreeBuilder::new(self.shielded, &source).blocks(depth))
    }

    /// The whole of a paragraph, heading or cell.
    fn line(&mut self, depth: usize) -> Vec<Inline> {
        tidy_breaks(self.inlines(depth))
    }

    fn inlines(&mut self, depth: usize) -> Vec<Inline> {
        let content = self.inline_run(depth);
        self.events.next();
        content
    }

    /// Stops before the first event that is not inline.
    fn inline_run(&mut self, depth: usize) -> Vec<Inline> {
        let mut content = Vec::new();
        while let Some((event, range)) = self.events.next_if(|(event, _)| is_inline(event)) {
            match event {
                Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                    let options = std::mem::take(&mut self.used_options);
                    let text = text.strip_prefix(options).unwrap_or(&text);
                    self.shielded.push_prose(&text.replace('\n', " "), &mut content);
                }
                Event::Code(code) => content.push(Inline::Code(self.shielded.as_written(&code))),
                Event::HardBreak => content.push(Inline::LineBreak),
                Event::Start(_) if depth >= MAX_NESTING => {
                    push_text(&mut content, &self.flattened())
                }
                Event::Start(Tag::Emphasis) => {
                    content.push(Inline::Emphasis(self.inlines(depth + 1)))
                }
                Event::Start(Tag::Strong) => content.push(Inline::Strong(self.inlines(depth + 1))),
                Event::Start(Tag::Strikethrough) => {
                    content.push(Inline::Strike(self.inlines(depth + 1)))
                }
                Event::Start(Tag::Image { dest_url, title, .. }) => {
                    content.push(self.picture(&dest_url, &title, range, depth));
                }
                Event::Start(Tag::Link { link_type, dest_url, .. }) => {
                    if let Some(link) = self.web_link(link_type, &dest_url, depth) {
                        content.push(link);
                    } else {
                        let written = self.source[range].replace('\n', " ");
                        self.shielded.push_prose(&written, &mut content);
                    }
                }
                _ => push_text(&mut content, " "),
            }
        }
        content
    }

    fn picture(&mut self, path: &str, caption: &str, range: Range<usize>, depth: usize) -> Inline {
        let alt = self.flattened();
        let mut written = self.shielded.as_written(&self.source[range.clone()]);
        let mut options = PictureOptions::default();
        if let Some(placeholder) = Shielded::placeholder_at_front(&self.source[range.end..])
            && let braces = self.shielded.as_written(placeholder)
            && braces.trim_start().starts_with('{')
            && let Ok(found) = PictureOptions::parse(&braces)
        {
            options = found;
            written.push_str(&braces);
            self.used_options = placeholder;
        }
        let caption = self.read_apart(&caption.replace('\n', " "), depth + 1);
        Inline::Image { path: self.shielded.as_written(path), alt, written, caption, options }
    }

    /// `None` if it does not lead to the web, as in `[HD](max)`.
    fn web_link(&mut self, link_type: LinkType, address: &str, depth: usize) -> Option<Inline> {
        let mut content = self.inlines(depth + 1);
        let address = self.shielded.as_written(address);
        let url = if link_type == LinkType::Email {
            format!("mailto:{address}")
        } else {
            with_scheme(&address)
        };
        if !is_web_address(&url) {
            return None;
        }
        if content.is_empty() {
            content.push(Inline::Text(address));
        }
        Some(Inline::Web { url, content })
    }

    /// The text alone, without its markup.
    fn flattened(&mut self) -> String {
        let mut text = String::new();
        let mut open = 1;
        while open > 0 {
            let Some((event, _)) = self.events.next() else { break };
            match event {
                Event::Start(_) => open += 1,
                Event::End(_) => open -= 1,
                Event::Text(part)
                | Event::Code(part)
                | Event::Html(part)
                | Event::InlineHtml(part) => {
                    text.push_str(&part);
                }
                _ => text.push(' '),
            }
        }
        self.shielded.as_written(&text)
    }
}

fn is_inline(event: &Event<'_>) -> bool {
    match event {
        Event::Start(tag) => {
            matches!(
                tag,
                Tag::Emphasis
                    | Tag::Strong
                    | Tag::Strikethrough
                    | Tag::Link { .. }
                    | Tag::Image { .. }
            )
        }
        Event::End(_) | Event::Rule => false,
        _ => true,
    }
}

/// Splits the end of a row, such as `| ale | bread |`, at each bar with no backslash before it.
fn extra_cells(unread: &str) -> Vec<&str> {
    let mut rest = unread.trim().strip_prefix('|').unwrap_or_default();
    while let Some(shorter) = rest.trim_end().strip_suffix('|')
        && !shorter.ends_with('\\')
    {
        rest = shorter;
    }
    if rest.trim().is_empty() {
        return Vec::new();
    }

    let mut cells = Vec::new();
    let mut start = 0;
    for (at, _) in rest.match_indices('|') {
        if cells.len() + 1 < MAX_EXTRA_COLUMNS && !rest[..at].ends_with('\\') {
            cells.push(&rest[start..at]);
            start = at + 1;
        }
    }
    cells.push(&rest[start..]);
    cells
}
