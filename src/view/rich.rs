//! Text with its values filled in and its links and images resolved, and ways to put it together.

use std::borrow::Cow;

use super::labels::{Label, Labels};
use super::{Footnote, LiveMark};
use crate::language::{LabelPiece, pieces};
use crate::library::{Entry, Image};
use crate::model::Price;
use crate::text::{Block, Placement};

pub type Line<'a> = Vec<Run<'a>>;
pub type Prose<'a> = Vec<Block<Run<'a>>>;

/// Every string in it is plain text, which a back end must escape.
#[derive(Clone)]
pub enum Run<'a> {
    Text(String),
    Emphasis(Line<'a>),
    Strong(Line<'a>),
    Strike(Line<'a>),
    /// What keeps its own order among words that run right to left.
    LeftToRight(Line<'a>),
    /// The name of a passage, with its full stop, run in before the text.
    Lead(String),
    Code(String),
    LineBreak,
    /// A bar of a chart, as a percentage of the longest.
    Bar(u8),
    /// Printed as `written (value)`.
    Formula {
        written: String,
        value: Option<String>,
    },
    /// Always to an entry that the audience may see.
    Link {
        entry: &'a Entry,
        label: String,
    },
    Web {
        url: String,
        content: Line<'a>,
    },
    Image {
        image: &'a Image,
        alt: String,
        /// What is printed where no picture can be shown.
        stand_in: String,
        setting: Box<PictureSetting<'a>>,
    },
    Footnote(Box<Footnote<'a>>),
    /// What a reader of the site can tap or link to. No other output has any.
    Live {
        mark: Box<LiveMark<'a>>,
        content: Line<'a>,
    },
}

/// Where a picture goes, and what is printed under it.
#[derive(Clone)]
pub struct PictureSetting<'a> {
    pub placement: Option<Placement>,
    /// As a percentage of the room that there is.
    pub width: Option<u8>,
    pub caption: Line<'a>,
    /// As it is printed: "Art: An Artist".
    pub credit: Option<String>,
}

impl PictureSetting<'_> {
    /// Whether the picture needs more than a place in a line.
    pub fn is_figure(&self) -> bool {
        self.placement.is_some() || !self.caption.is_empty()
    }

    /// Whether nothing was asked of it.
    pub fn is_plain(&self) -> bool {
        !self.is_figure() && self.width.is_none() && self.credit.is_none()
    }

    /// A picture at the side has a width even if it was given none.
    pub fn width_or_default(&self) -> Option<u8> {
        const SIDE_WIDTH: u8 = 40;
        let is_at_side = self.placement.is_some_and(Placement::is_side);
        if is_at_side { self.width.or(Some(SIDE_WIDTH)) } else { self.width }
    }
}

/// Shows `visit` each run of the text, and the runs inside it.
pub(super) fn visit_runs<'a>(prose: &[Block<Run<'a>>], visit: &mut impl FnMut(&Run<'a>)) {
    fn visit_line<'a>(line: &[Run<'a>], visit: &mut impl FnMut(&Run<'a>)) {
        for run in line {
            visit(run);
            visit_line(run.inner(), visit);
        }
    }
    for block in prose {
        block.visit_lines(&mut |line| visit_line(line, visit));
    }
}

/// The line without its footnotes, for where it is only quoted.
pub(super) fn without_footnotes<'l, 'a>(line: &'l [Run<'a>]) -> Cow<'l, [Run<'a>]> {
    let mut line = Cow::Borrowed(line);
    if has_footnote(&line) {
        drop_footnotes(line.to_mut());
    }
    line
}

fn has_footnote(line: &[Run<'_>]) -> bool {
    line.iter().any(|run| matches!(run, Run::Footnote(_)) || has_footnote(run.inner()))
}

fn drop_footnotes(line: &mut [Run<'_>]) {
    for run in line {
        match run {
            Run::Footnote(_) => *run = Run::text(""),
            _ => drop_footnotes(run.inner_mut()),
        }
    }
}

impl<'a> Run<'a> {
    /// The runs inside it.
    fn inner(&self) -> &[Self] {
        match self {
            Self::Emphasis(content)
            | Self::Strong(content)
            | Self::Strike(content)
            | Self::LeftToRight(content)
            | Self::Live { content, .. }
            | Self::Web { content, .. } => content,
            Self::Image { setting, .. } => &setting.caption,
            Self::Footnote(note) => &note.content,
            _ => &[],
        }
    }

    pub(super) fn inner_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Emphasis(content)
            | Self::Strong(content)
            | Self::Strike(content)
            | Self::LeftToRight(content)
            | Self::Live { content, .. }
            | Self::Web { content, .. } => content,
            Self::Image { setting, .. } => &mut setting.caption,
            Self::Footnote(note) => &mut note.content,
            _ => &mut [],
        }
    }

    pub(super) fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn link(entry: &'a Entry) -> Self {
        Self::Link { entry, label: entry.name().into() }
    }
}

impl Labels {
    /// The label as a line, with each `{name}` in it replaced by runs, such as a link.
    pub(super) fn phrase<'a>(&self, label: Label, values: &[(&str, &[Run<'a>])]) -> Line<'a> {
        let mut line = Vec::new();
        for piece in pieces(self.get(label)) {
            match piece {
                LabelPiece::Words(words) => push_text(&mut line, words),
                LabelPiece::Placeholder(name) => {
                    match values.iter().find(|(known, _)| *known == name) {
                        Some((_, runs)) => line.extend_from_slice(runs),
                        None => line.push(Run::Text(format!("{{{name}}}"))),
                    }
                }
            }
        }
        line
    }

    /// The money that a character has. It is empty if none is written down.
    pub(super) fn purse<'a>(&self, money: Option<&Price>) -> Line<'a> {
        optional_line(money.map(|money| self.money(money)))
    }
}

fn push_text(line: &mut Line<'_>, text: &str) {
    if !text.is_empty() {
        line.push(Run::text(text));
    }
}

pub(super) fn text_line<'a>(text: impl ToString) -> Line<'a> {
    vec![Run::text(text)]
}

/// An empty line if there is no value.
pub(super) fn optional_line<'a>(value: Option<impl ToString>) -> Line<'a> {
    value.map(text_line).unwrap_or_default()
}

/// A name to run in before a text. It gains a full stop unless it has punctuation of its own.
pub(super) fn lead<'a>(name: &str) -> Run<'a> {
    if name.ends_with(['.', '!', '?', ':', '…', '。', '！', '？']) {
        Run::Lead(name.into())
    } else {
        Run::Lead(format!("{name}."))
    }
}

/// Puts `start` at the head of the first paragraph.
pub(super) fn run_in<'a>(mut start: Line<'a>, mut prose: Prose<'a>) -> Prose<'a> {
    // The name stands beside a picture at the side, and above any other figure.
    let figure = prose.first().and_then(figure_in);
    let skipped =
        usize::from(figure.and_then(|figure| figure.placement).is_some_and(Placement::is_side));
    let starts_with_words = prose.get(skipped).is_some_and(|block| figure_in(block).is_none());
    if starts_with_words && let Some(Block::Paragraph(content)) = prose.get_mut(skipped) {
        start.push(Run::text(" "));
        start.append(content);
        *content = start;
    } else {
        prose.insert(0, Block::Paragraph(start));
    }
    prose
}

fn figure_in<'b, 'a>(block: &'b Block<Run<'a>>) -> Option<&'b PictureSetting<'a>> {
    let Block::Paragraph(content) = block else { return None };
    match &content[..] {
        [Run::Image { setting, .. }] if setting.is_figure() => Some(setting),
        _ => None,
    }
}

pub(super) fn joined<'a>(lines: impl IntoIterator<Item = Line<'a>>, separator: &str) -> Line<'a> {
    let mut whole = Vec::new();
    for (index, line) in lines.into_iter().enumerate() {
        if index > 0 {
            whole.push(Run::text(separator));
        }
        whole.extend(line);
    }
    whole
}
