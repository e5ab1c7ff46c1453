//! Text as Markdown that needs nothing beyond GitHub's tables.

use tera::{Kwargs, State};

use super::addresses::Addresses;
use super::templates::Dialect;
use super::variables::Markup;
use super::view::{Line, Span, View, plain_line};
use crate::diagnostic::printable;
use crate::library::{Entry, Image};
use crate::text::{Align, Block};

pub const DIALECT: Dialect = Dialect {
    extension: "md",
    escape: |text, out| out.write_all(escaped(text).as_bytes()),
    add_filters: |tera| {
        tera.register_filter("yaml", |text: tera::Value, _: Kwargs, _: &State<'_>| {
            tera::Value::safe_string(&yaml(&text.to_string()))
        });
        tera.register_filter("cell", |text: tera::Value, _: Kwargs, _: &State<'_>| {
            let markdown = if text.is_safe() { text.to_string() } else { escaped(&text.to_string()) };
            tera::Value::safe_string(&markdown.replace("\\\n", "<br>").replace("\n\n", "<br>").replace('\n', "<br>"))
        });
    },
};

/// Text on one line, which no reader of Markdown takes for markup, nor Jekyll or Hugo for a template.
fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\n', '\t'], " ");
    let mut markdown = String::with_capacity(text.len() + 8);
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_markup = match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '~' | '#' | '$' | '{' => true,
            '&' => !after.starts_with(' '),
            '%' | '=' if before.ends_with([c, '{']) => true,
            // These start a list, or underline a heading.
            '-' | '+' | '=' => before.trim_start().is_empty() && (after.is_empty() || after.starts_with([' ', c])),
            '.' | ')' if after.starts_with(|c| c != ' ') => false,
            '.' | ')' => (1..10).contains(&before.len()) && before.bytes().all(|byte| byte.is_ascii_digit()),
            // These would make a link of a formula that stands beside them.
            '!' => after.is_empty(),
            '(' | ':' => before.is_empty(),
            _ => false,
        };
        markdown.extend(is_markup.then_some('\\').into_iter().chain([c]));
    }
    markdown
}

/// A quoted string for front matter, with nothing in it that a site generator or a browser acts on.
fn yaml(text: &str) -> String {
    let spelled = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '<' | '{' | '[' | '\n' | '\t' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
            format!("\\u{:04x}", c as u32)
        }
        c => c.into(),
    };
    format!("\"{}\"", printable(text).chars().map(spelled).collect::<String>())
}

/// Backticks that the code does not hold itself.
fn fence(code: &str, least: usize) -> String {
    "`".repeat(code.split(|c| c != '`').map(|run| run.len() + 1).fold(least, usize::max))
}

fn destination(url: &str) -> String {
    const ENCODED: &percent_encoding::AsciiSet =
        &percent_encoding::CONTROLS.add(b' ').add(b'(').add(b')').add(b'<').add(b'>').add(b'\\').add(b'|').add(b'{');
    percent_encoding::utf8_percent_encode(url, ENCODED).to_string()
}

/// Markers hug their words, or they would be printed.
fn marked(marker: &str, content: &str) -> String {
    match content.trim() {
        "" => content.into(),
        words => content.replacen(words, &format!("{marker}{words}{marker}"), 1),
    }
}

/// An entry in brief, with no links or images: what an editor shows on hovering.
pub fn card<'a>(view: &View<'a>, entry: &'a Entry) -> String {
    struct Nowhere;
    impl Addresses for Nowhere {
        fn entry(&self, _: &Entry) -> Option<String> {
            None
        }

        fn image(&self, _: &Image) -> String {
            String::new()
        }
    }
    let (markup, document) = (Markdown(Nowhere), view.entry(entry));
    let heading = format!("**{}** · {}", escaped(entry.name()), escaped(&document.subtitle));
    let stats = document
        .stats
        .iter()
        .map(|stat| format!("- {}: {}\n", escaped(&stat.label), markup.line(&stat.value)))
        .collect();
    let sections = document.sections.iter().map(|section| {
        let lines: String = section.plain().lines().take(20).map(|line| format!("\n- {}", escaped(line))).collect();
        marked("**", &escaped(&section.title)) + &lines
    });
    [heading, stats, markup.prose(&document.text, 3)]
        .into_iter()
        .chain(sections)
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("\n\n")
}

pub struct Markdown<A>(pub A);

impl<A: Addresses> Markup for Markdown<A> {
    fn line(&self, line: &[Span<'_>]) -> String {
        line.iter().map(|span| self.span(span)).collect()
    }

    fn prose(&self, prose: &[Block<Span<'_>>], level: u8) -> String {
        prose.iter().map(|block| self.block(block, level)).collect::<Vec<_>>().join("\n\n")
    }

    fn url(&self, entry: &Entry) -> String {
        self.0.entry(entry).unwrap_or_default()
    }

    fn image_url(&self, image: &Image) -> String {
        self.0.image(image)
    }
}

impl<A: Addresses> Markdown<A> {
    fn block(&self, block: &Block<Span<'_>>, level: u8) -> String {
        match block {
            Block::Paragraph(content) => self.line(content),
            Block::Heading { content, .. } => {
                format!("{} {}", "#".repeat((level + 1).min(6).into()), self.line(content))
            }
            Block::List { start, items } => {
                let item = |(at, item): (u64, &Vec<_>)| {
                    let marker = start.map_or("- ".into(), |start| format!("{}. ", start + at));
                    let indented = textwrap::indent(&self.prose(item, level), &" ".repeat(marker.len()));
                    marker + indented.trim_start()
                };
                (0..).zip(items).map(item).collect::<Vec<_>>().join("\n")
            }
            Block::Quote(quoted) => textwrap::indent(&self.prose(quoted, level), "> "),
            Block::Code(code) => format!("{0}\n{1}\n{0}", fence(code, 3), printable(code.trim_end())),
            Block::Table { align, head, rows } => {
                let row = |cells: &Vec<Line<'_>>| {
                    cells
                        .iter()
                        .map(|cell| format!("| {} ", self.line(cell).replace("\\\n", "<br>")))
                        .collect::<String>()
                        + "|"
                };
                let rule = |align: &Align| match align {
                    Align::Left => "|---",
                    Align::Center => "|:-:",
                    Align::Right => "|--:",
                };
                let lines = [row(head), align.iter().map(rule).collect::<String>() + "|"].into_iter();
                lines.chain(rows.iter().map(row)).collect::<Vec<_>>().join("\n")
            }
            Block::Rule => "* * *".into(),
        }
    }

    fn span(&self, span: &Span<'_>) -> String {
        match span {
            Span::Text(text) => escaped(text),
            Span::Emphasis(content) => marked("*", &self.line(content)),
            Span::Strong(content) => marked("**", &self.line(content)),
            Span::Strike(content) => marked("~~", &self.line(content)),
            Span::Lead(name) => marked("**", &escaped(name)),
            // In a table, a bar would end the cell even inside backticks, and the rest would be markup.
            Span::Code(code) if code.contains(['|', '`', '{']) => escaped(code),
            Span::Code(code) => format!("`{}`", printable(code)),
            Span::Bar(_) => plain_line(std::slice::from_ref(span)),
            Span::LineBreak => "\\\n".into(),
            Span::Formula { written, value } => {
                let written = escaped(written).replace("\\[", "[").replace("\\]", "]").replace("](", "]\\(");
                written + &value.as_ref().map(|value| format!(" (**{}**)", escaped(value))).unwrap_or_default()
            }
            Span::Link { entry, label } => match self.0.entry(entry) {
                Some(url) => format!("[{}]({})", escaped(label), destination(&url)),
                None => escaped(label),
            },
            Span::Web { url, content } => format!("[{}]({})", self.line(content), destination(url)),
            Span::Image { image, alt } => format!("![{}]({})", escaped(alt), destination(&self.0.image(image))),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulldown_cmark::{Event, Options, Parser};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn escaped_text_reads_back_as_itself(text in "[!-~]([ -/:-@\\[-`{-~a1]{0,12}[!-~])?") {
            let markdown = super::escaped(&text);
            let events = Parser::new_ext(&markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH);
            let read: String = events.filter_map(|event| if let Event::Text(text) = event { Some(text.into_string()) } else { None }).collect();
            prop_assert_eq!(read, text);
        }
    }
}
