//! What only looks like a box, a footnote, a break or the options of a picture.

use std::collections::HashSet;
use std::ops::Range;

use memchr::{memchr, memchr_iter, memchr3};

use super::cells::secrets_in_cells;
use super::footnotes::Footnotes;
use super::pictures::{PictureOptions, find_options};
use super::{BoxKind, BreakKind, boxes, secret_ranges};
use crate::diagnostic::{Slip, closest, quoted};
use crate::text::code::find_outside_code;
use crate::text::lines::{TextLine, lines};

/// In bytes. A longer stretch in brackets or braces is prose.
const MAX_MARK: usize = 120;

/// What people call the GM, or the GM's secrets, in the built-in languages and other programs.
const WORDS_FOR_THE_GM: [&str; 17] = [
    "gm", "dm", "mj", "sl", "mg", "dj", "gmonly", "dmonly", "gmnote", "gmnotes", "referee",
    "judge", "keeper", "warden", "secret", "spoiler", "hidden",
];

/// How other programs spell a break.
const OTHER_BREAKS: [(&str, BreakKind); 5] = [
    ("{new-page}", BreakKind::Page),
    ("{break}", BreakKind::Page),
    ("{col-break}", BreakKind::Column),
    ("\\page", BreakKind::Page),
    ("\\column", BreakKind::Column),
];

pub struct MarkSlip {
    pub slip: Slip,
    pub range: Range<usize>,
    /// Whether players will read what was probably meant for the GM.
    pub shows_a_secret: bool,
}

/// In the order of the text.
pub fn mark_slips(text: &str) -> Vec<MarkSlip> {
    if !may_have_a_mark(text) {
        return Vec::new();
    }
    let lines = lines(text);
    let mut finder = SlipFinder { text, lines: &lines, slips: Vec::new() };
    finder.box_marks();
    finder.empty_boxes();
    finder.quotes_after_secrets();
    finder.footnotes();
    finder.braces();
    finder.slips.sort_by_key(|slip| slip.range.start);
    finder.slips
}

/// Most brackets are those of a variable or a link, which are no marks of layout.
fn may_have_a_mark(text: &str) -> bool {
    let bytes = text.as_bytes();
    if memchr3(b'{', b'\\', b'>', bytes).is_some() {
        return true;
    }
    if memchr(b'[', bytes).is_none() {
        return false;
    }
    let opens_a_mark = |inside: &str| {
        matches!(
            inside.trim_start().as_bytes(),
            [b'g' | b'G' | b'd' | b'D', b'm' | b'M', ..] | [b'^', ..]
        )
    };
    memchr(b'!', bytes).is_some()
        || memchr_iter(b'[', bytes).any(|at| opens_a_mark(&text[at + 1..]))
}

struct SlipFinder<'a> {
    text: &'a str,
    lines: &'a [TextLine<'a>],
    slips: Vec<MarkSlip>,
}

impl<'a> SlipFinder<'a> {
    fn add(&mut self, range: Range<usize>, slip: Slip) {
        self.slips.push(MarkSlip { slip, range, shows_a_secret: false });
    }

    fn line_at(&self, offset: usize) -> &'a TextLine<'a> {
        &self.lines[self.lines.partition_point(|line| line.range.end <= offset)]
    }

    /// From `start` up to and with the next `close` on its line.
    fn enclosed(&self, start: usize, close: u8) -> Option<Range<usize>> {
        let mut bytes = self.text[start..].bytes().take(MAX_MARK).take_while(|&byte| byte != b'\n');
        Some(start..start + bytes.position(|byte| byte == close)? + 1)
    }

    fn box_marks(&mut self) {
        let mut judged: HashSet<usize> =
            secrets_in_cells(self.lines).into_iter().flatten().collect();
        for line in self.lines.iter().filter(|line| !line.is_code) {
            let start = line.words_range().start;
            if boxes::opened_by(line).is_some() {
                judged.insert(start);
            } else if let Some(length) = misspelled_box_mark(line) {
                judged.extend(start..start + length);
                self.no_box(start..start + length);
            }
        }

        for at in find_outside_code(self.text, b'[') {
            let Some(range) = self.enclosed(at, b']') else { continue };
            let inside = self.text[at + 1..range.end - 1].trim();
            let Some(name) = inside.strip_prefix('!') else { continue };
            let is_name = name.chars().all(|c| c.is_alphabetic() || " -_|".contains(c));
            let is_link = self.text[range.end..].starts_with('(');
            if is_name && !letters(name).is_empty() && !is_link && !judged.contains(&at) {
                self.no_box(range);
            }
        }
    }

    fn no_box(&mut self, range: Range<usize>) {
        let written = &self.text[range.clone()];
        let name = letters(written.split('|').next().unwrap_or_default());
        let shows_a_secret = WORDS_FOR_THE_GM.contains(&name.as_str());
        let kinds = BoxKind::ALL.map(|kind| (kind.word(), kind));
        let meant = match closest(&name, kinds) {
            _ if shows_a_secret => Some(BoxKind::Gm),
            near => near.map(|near| near.value),
        };

        let mut message = format!("{} does not start a box", quoted(written));
        if BoxKind::split(written).is_some() {
            message.push_str(" here");
        }
        if meant == Some(BoxKind::Gm) {
            message.push_str(", so players can read what follows");
        }
        let help = match meant {
            Some(kind) => {
                format!("start a line with exactly `> [!{}]`", kind.word().to_uppercase())
            }
            None => "a box starts with `> [!NOTE]`, `> [!READ]` or `> [!GM]`, and its title may \
                     follow, as in `> [!NOTE] Warning`"
                .into(),
        };
        let slip = Slip::new(message).help(help);
        self.slips.push(MarkSlip { slip, range, shows_a_secret: meant == Some(BoxKind::Gm) });
    }

    fn empty_boxes(&mut self) {
        for found in boxes::find(self.lines) {
            let first = &self.lines[found.lines.start];
            let has_title = BoxKind::split(first.words).is_some_and(|(_, rest)| !rest.is_empty());
            let mut body = self.lines[found.lines].iter().skip(1);
            if has_title || body.any(|line| !line.is_blank()) {
                continue;
            }
            let shows_a_secret = found.kind == BoxKind::Gm;
            let message = if shows_a_secret {
                "this box is empty, so players can read what follows"
            } else {
                "this box is empty"
            };
            let help =
                "start each line of the box with `>`, and leave no blank line under its mark";
            let slip = Slip::new(message).help(help);
            self.slips.push(MarkSlip { slip, range: first.words_range(), shows_a_secret });
        }
    }

    /// A blank line ends a box, which is easy to miss in a secret of several paragraphs.
    fn quotes_after_secrets(&mut self) {
        let secrets = secret_ranges(self.text);
        let mut above: Option<&TextLine<'_>> = None;
        for line in self.lines.iter().filter(|line| !line.is_blank()) {
            let Some(above) = above.replace(line) else { continue };
            if line.quotes == 0 || line.starts_item() || boxes::opened_by(line).is_some() {
                continue;
            }
            if !secrets.contains(above.range.start) || secrets.contains(line.range.start) {
                continue;
            }
            // A box inside another ends where the `>` get fewer, and an empty one has been reported.
            let is_empty = BoxKind::split(above.words).is_some_and(|(_, rest)| rest.is_empty());
            if line.quotes < above.quotes || is_empty {
                continue;
            }
            let message = "the blank line above ends the GM's box, so players can read this quote";
            let help = "put a `>` on that line too; or if the quote is for players, start it with \
                        `> [!READ]`";
            let slip = Slip::new(message).help(help);
            self.slips.push(MarkSlip { slip, range: line.words_range(), shows_a_secret: true });
        }
    }

    fn footnotes(&mut self) {
        let footnotes = Footnotes::find(self.text, self.lines);
        let marked: HashSet<_> = footnotes.marks.iter().map(|mark| &mark.label).collect();
        let nested: HashSet<_> = footnotes.nested_marks.iter().map(|mark| &mark.label).collect();

        let mut with_text = HashSet::new();
        for text in footnotes.texts.iter().filter(|text| !text.words.is_empty()) {
            let start = self.lines[text.lines.start].words_range().start;
            let Some(range) = self.enclosed(start, b']') else { continue };
            let mark = quoted(&self.text[range.clone()]);
            if !with_text.insert(&text.label) {
                let slip = Slip::new(format!("the footnote {mark} has a text already"));
                self.add(range, slip.help("give this one, and its mark, another number"));
            } else if !marked.contains(&text.label) && !nested.contains(&text.label) {
                let slip = Slip::new(format!("nothing in this text points to the footnote {mark}"));
                self.add(range, slip.help(format!("put {mark} after the words that it is about")));
            }
        }

        for mark in footnotes.marks.iter().filter(|mark| !with_text.contains(&mark.label)) {
            let written = &self.text[mark.range.clone()];
            let slip = Slip::new(format!("the footnote {} has no text", quoted(written)));
            let help = format!("in the same text, add a line such as `{written}: Silver only.`");
            self.add(mark.range.clone(), slip.help(help));
        }
        for mark in &footnotes.nested_marks {
            let slip = Slip::new("a footnote cannot have a footnote of its own");
            self.add(mark.range.clone(), slip.help("put those words into this footnote"));
        }
    }

    fn braces(&mut self) {
        let after_pictures = find_options(self.text);
        for range in &after_pictures {
            let written = self.text[range.clone()].trim_start();
            if let Err(slip) = PictureOptions::parse(written) {
                self.add(range.end - written.len()..range.end, slip);
            }
        }

        let has_pictures = self.text.contains("![");
        for at in find_outside_code(self.text, b'{') {
            let ended = after_pictures.partition_point(|range| range.end <= at);
            let is_judged = after_pictures.get(ended).is_some_and(|range| range.contains(&at));
            if is_judged || BreakKind::of_line(self.line_at(at)).is_some() {
                continue;
            }
            let Some(range) = self.enclosed(at, b'}') else { continue };
            let written = &self.text[range.clone()];
            if let Some(kind) = break_meant_by(written) {
                self.no_break(range, kind);
            } else if has_pictures && PictureOptions::parse(written).is_ok() {
                let slip = Slip::new(format!("{} follows no picture", quoted(written)));
                let help = "put it right after the picture's `)`, as in `![Plan](map.png){wide}`";
                self.add(range, slip.help(help));
            }
        }

        for line in self.lines.iter().filter(|line| !line.is_code) {
            if line.words.starts_with('\\')
                && let Some((_, kind)) = OTHER_BREAKS.iter().find(|(other, _)| *other == line.words)
            {
                self.no_break(line.words_range(), *kind);
            }
        }
    }

    fn no_break(&mut self, range: Range<usize>, meant: BreakKind) {
        let written = &self.text[range.clone()];
        let slip = if BreakKind::from_words(written).is_some() {
            let slip = Slip::new(format!("{} is not alone on its line", quoted(written)));
            slip.help("give it a line of its own, outside any box, list or table")
        } else {
            let slip = Slip::new(format!("{} is not a break", quoted(written)));
            slip.help(format!("write `{}`, alone on its line", meant.written()))
        };
        self.add(range, slip);
    }
}

/// In lower case, and without all else.
fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// The length of what a line starts with, if that is a box's mark with its signs amiss: `[GM]`,
/// `![GM]`, `[!GM`.
fn misspelled_box_mark(line: &TextLine<'_>) -> Option<usize> {
    let from_name = line.words.trim_start_matches(['[', '(', '{', '!', ' ']);
    let opening = &line.words[..line.words.len() - from_name.len()];
    let after_name = from_name.trim_start_matches(char::is_alphabetic);
    let name = from_name[..from_name.len() - after_name.len()].to_lowercase();

    let is_for_the_gm = name == "gm" || name == "dm";
    let is_in_quote = line.quotes > 0 && BoxKind::ALL.iter().any(|kind| kind.word() == name);
    if !is_for_the_gm && !is_in_quote {
        return None;
    }

    let closing = after_name.trim_start_matches(['!', ' ']);
    let rest = closing.trim_start_matches([']', ')', '}']);
    if rest.starts_with(['(', '[']) {
        return None;
    }
    if rest.len() < closing.len() {
        let is_mark = opening.contains('!') || opening.trim_end() == "[";
        return if is_mark { Some(line.words.len() - rest.len()) } else { None };
    }
    // In `![GM screen](screen.png)`, the name goes on.
    let is_unclosed = opening.contains('!') && !after_name.contains(']');
    if is_unclosed { Some(line.words.len() - after_name.len()) } else { None }
}

fn break_meant_by(written: &str) -> Option<BreakKind> {
    let word = letters(written);
    let is_near = |kind: &BreakKind| strsim::osa_distance(&word, &letters(kind.written())) <= 2;
    if let Some(kind) = BreakKind::ALL.into_iter().find(is_near) {
        return Some(kind);
    }
    let mut others = OTHER_BREAKS.into_iter().filter(|(other, _)| other.starts_with('{'));
    others.find(|(other, _)| letters(other) == word).map(|(_, kind)| kind)
}
