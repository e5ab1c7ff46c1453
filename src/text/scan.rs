//! Finds what glogc adds to Markdown, outside code and backslash escapes.

use std::ops::Range;

use memchr::{memchr, memchr3, memrchr};

use super::code::CodeSpans;
use super::{Formula, is_web_address};
use crate::dice::{Notation, Variable};

/// A longer stretch in brackets is prose.
const MAX_BRACKET: usize = 400;

#[derive(Clone, Debug, PartialEq)]
pub struct Mark<'a> {
    pub range: Range<usize>,
    pub kind: MarkKind<'a>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MarkKind<'a> {
    Formula(Formula),
    /// `[[target|label]]`. The target starts at `target_start`.
    Link {
        target: &'a str,
        target_start: usize,
        label: Option<&'a str>,
    },
    /// `[system.base_ac]` or `[item.spellbook.holds_spells]`, or any other word with a dot in it.
    Value(&'a str),
    /// One word in brackets that is no variable: prose, or a slip.
    Word(&'a str),
}

pub fn scan(text: &str, notation: Notation) -> Vec<Mark<'_>> {
    let mut marks = Vec::new();
    // Every mark has a bracket in it, so none starts after the last one.
    let Some(last_bracket) = memrchr(b'[', text.as_bytes()) else { return marks };
    let bytes = &text.as_bytes()[..=last_bracket];

    let mut code_spans = CodeSpans::default();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        if !can_start_something(byte, notation) || is_inside_a_word(bytes, at) {
            at += 1;
        } else if byte == b'\\' {
            at += 2;
        } else if byte == b'`' {
            at = code_spans.end_of(text, at);
        } else {
            match mark_at(text, at, notation) {
                Ok(mark) => {
                    at = mark.range.end;
                    marks.push(mark);
                }
                Err(next) => at = next,
            }
        }
    }
    marks
}

/// What [`scan`] finds but for the formulas, which take most of its time and cannot be wrong.
pub fn links_and_words(text: &str) -> Vec<Mark<'_>> {
    let is_variable = |mark: &Mark<'_>| match mark.kind {
        MarkKind::Word(word) => Variable::named(word).is_some(),
        _ => false,
    };

    let mut marks = Vec::new();
    let mut code_spans = CodeSpans::default();
    let mut from = 0;
    while let Some(at) = next_bracket(text, from, &mut code_spans) {
        let mark = link_at(text, at).or_else(|| word_at(text, at));
        from = mark.as_ref().map_or(at + 1, |mark| mark.range.end);
        marks.extend(mark.filter(|mark| !is_variable(mark)));
    }
    marks
}

/// The first `[` from `from` on that is neither escaped nor in code.
fn next_bracket(text: &str, mut from: usize, code_spans: &mut CodeSpans) -> Option<usize> {
    let bytes = text.as_bytes();
    loop {
        let at = from + memchr3(b'[', b'\\', b'`', bytes.get(from..)?)?;
        from = match bytes[at] {
            b'\\' => at + 2,
            b'`' => code_spans.end_of(text, at),
            _ => return Some(at),
        };
    }
}

/// Words with a colon that would be a link if they had both pairs of brackets: `[roll:weather]`.
/// Each comes with the range of the words and all their brackets.
pub fn half_links(text: &str) -> Vec<(Range<usize>, &str)> {
    let mut found = Vec::new();
    if memchr(b':', text.as_bytes()).is_none() {
        return found;
    }

    let mut code_spans = CodeSpans::default();
    let mut from = 0;
    while let Some(at) = next_bracket(text, from, &mut code_spans) {
        found.extend(half_link_at(text, at));
        from = at + 1;
    }
    found
}

fn half_link_at(text: &str, start: usize) -> Option<(Range<usize>, &str)> {
    let inner = enclosed(&text[start..], "[", "]")?;
    let end = start + "[]".len() + inner.len();
    let opens_twice = text[..start].ends_with('[');
    let closes_twice = text[end..].starts_with(']');
    let is_markdown_link = text[end..].starts_with('(');
    if !inner.contains(':') || (opens_twice && closes_twice) || is_markdown_link {
        return None;
    }
    Some((start - usize::from(opens_twice)..end + usize::from(closes_twice), inner))
}

fn is_inside_a_word(bytes: &[u8], at: usize) -> bool {
    at > 0 && bytes[at - 1].is_ascii_alphanumeric() && bytes[at].is_ascii_alphanumeric()
}

fn can_start_something(byte: u8, notation: Notation) -> bool {
    /// The first byte of every full-width digit and sign.
    const FULL_WIDTH: u8 = 0xef;
    const ARABIC_DIGIT: u8 = 0xd9;
    const PERSIAN_DIGIT: u8 = 0xdb;
    match byte {
        b'\\' | b'`' | b'[' | b'(' | b'0'..=b'9' | b'd' | b'D' => true,
        FULL_WIDTH | ARABIC_DIGIT | PERSIAN_DIGIT => true,
        _ => notation.has_own_letters() && could_be_a_die_letter(byte),
    }
}

/// An ASCII letter, or the first byte of a longer character.
fn could_be_a_die_letter(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte >= 0xc0
}

/// The mark that starts at `start`. Failing that, gives the place to look on from.
fn mark_at(text: &str, start: usize, notation: Notation) -> Result<Mark<'_>, usize> {
    if let Some(link) = link_at(text, start) {
        return Ok(link);
    }
    match Formula::read(text, start, notation) {
        Ok(formula) => {
            let range = start..start + formula.written.len();
            Ok(Mark { range, kind: MarkKind::Formula(formula) })
        }
        Err(next) => word_at(text, start).ok_or(next),
    }
}

/// What stands between `open` and the next `close`, if there is no other bracket in it.
fn enclosed<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    let rest = text.strip_prefix(open)?;
    let end = rest.bytes().take(MAX_BRACKET).position(|byte| matches!(byte, b'[' | b']'))?;
    let (inner, after) = rest.split_at(end);
    if after.starts_with(close) { Some(inner) } else { None }
}

fn link_at(text: &str, start: usize) -> Option<Mark<'_>> {
    let inner = enclosed(&text[start..], "[[", "]]")?;
    if inner.trim().is_empty() {
        return None;
    }

    let mut target = inner;
    let mut label = None;
    if let Some((before, after)) = inner.split_once('|') {
        // In a Markdown table, people escape the bar.
        target = before.trim_end_matches('\\');
        if !after.trim().is_empty() {
            label = Some(after.trim());
        }
    }

    let leading_spaces = target.len() - target.trim_start().len();
    let target_start = start + "[[".len() + leading_spaces;
    let end = start + "[[]]".len() + inner.len();
    let kind = MarkKind::Link { target: target.trim(), target_start, label };
    Some(Mark { range: start..end, kind })
}

fn word_at(text: &str, start: usize) -> Option<Mark<'_>> {
    let inner = enclosed(&text[start..], "[", "]")?;
    let word = inner.trim();
    if word.is_empty() || word.contains(char::is_whitespace) {
        return None;
    }

    let end = start + "[]".len() + inner.len();
    let is_picture = text[..start].ends_with('!');
    let is_web_link = text[end..].strip_prefix('(').is_some_and(is_web_address);
    if is_picture || is_web_link {
        return None;
    }
    let kind = if inner.contains('.') { MarkKind::Value(inner) } else { MarkKind::Word(inner) };
    Some(Mark { range: start..end, kind })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{Values, worked_out};

    fn filled(text: &str) -> String {
        let values = Values { faces: vec![2, 5], level: Some(3), templates: None };
        worked_out(text, &values, Notation::default())
    }

    #[test]
    fn formulas_in_real_use() {
        for (text, expected) in [
            ("[sum]*3 ft by [dice]*2", "[sum]*3 (21) ft by [dice]*2 (4)"),
            ("if [dice] is 4", "if [dice] (2) is 4"),
            ("[dice]d6 and 1 + [DICE]d6", "[dice]d6 (2d6) and 1 + [DICE]d6 (1+2d6)"),
            ("([dice]+1)d6", "([dice]+1)d6 (3d6)"),
            ("[dice]x200lbs", "[dice]x200lbs (400lbs)"),
            ("7 + [dice]×2.", "7 + [dice]×2 (11)."),
            ("[dice]² HP, 2[sum]", "[dice]² (4) HP, 2[sum] (14)"),
            ("10' + ([dice] × 10')", "10' + ([dice] × 10') (30')"),
            ("[sum]/2, [best] - [worst]", "[sum]/2 (3), [best] - [worst] (3)"),
            ("[dice] x 1,000 gp, [sum] * 1.5", "[dice] x 1,000 (2000) gp, [sum] * 1.5 (10.5)"),
            ("1d6+[dice], 1d6 - [dice] + 1", "1d6+[dice] (1d6+2), 1d6 - [dice] + 1 (1d6-2+1)"),
            ("[sum] + 1d6", "[sum] + 1d6 (7+1d6)"),
            ("[dice]d6 + 2 damage, d4+[dice]", "[dice]d6 + 2 (2d6+2) damage, d4+[dice] (d4+2)"),
            (
                "[dice]d6*10 gp, ([dice]d4+1) × 10'",
                "[dice]d6*10 (2d6 × 10) gp, ([dice]d4+1) × 10' ((2d4 + 1) × 10')",
            ),
            (
                "2[dice]d6, 1d[sum]+2, [dice] d8",
                "2[dice]d6 (4d6), 1d[sum]+2 (1d7+2), [dice] d8 (2d8)",
            ),
            ("[sum]d6dl1 ([dice]d%)", "[sum]d6dl1 (7d6dl1) ([dice]d% (2d%))"),
            ("1d6 + ([dice] - [sum])", "1d6 + ([dice] - [sum]) (1d6+(-5))"),
            ("[dice]d6s, 1d6/[dice]", "[dice]d6 (2d6)s, 1d6/[dice] (2)"),
            ("受到[dice]ｄ６＋１点，２×[sum]米", "受到[dice]ｄ６＋１ (2d6+1)点，２×[sum] (14)米"),
            ("HD - [dice] + 1\n- [dice] + 1", "HD - [dice] (2) + 1\n- [dice] + 1 (3)"),
            ("*[sum]* 3 times ([level] at most)", "*[sum] (7)* 3 times ([level] (3) at most)"),
            ("[sum](rounded down)", "[sum] (7)(rounded down)"),
            ("3^[dice] lbs, [level]^3, [dice]³", "3^[dice] (9) lbs, [level]^3 (27), [dice]³ (8)"),
            ("1-[dice] foes, 1–[sum] days", "1-[dice] (2) foes, 1–[sum] (7) days"),
            ("2-[sum] rats, 2 - [sum]", "2-[sum] (7) rats, 2 - [sum] (-5)"),
            ("3^[dice]d6, [level]^2d6", "3^[dice]d6 (9d6), [level]^2d6 (9d6)"),
            ("6-[dice] hours, 10–[sum] days", "6-[dice] (4) hours, 10–[sum] (3) days"),
            ("[dice]0 feet, [sum]00'", "[dice]0 (20) feet, [sum]00 (700)'"),
            ("[sum]*½, [dice] × 1½", "[sum]*½ (3.5), [dice] × 1½ (3)"),
            ("[dice]'x10', 5' × [sum]'", "[dice] (2)'x10', 5' × [sum]' (7')"),
            ("[dice]+1 x 10", "[dice]+1 x 10 (12)"),
        ] {
            assert_eq!(filled(text), expected);
        }
    }

    #[test]
    fn formulas_in_other_languages() {
        let values = Values { faces: vec![2, 5], ..Values::default() };
        for (language, text, expected) in [
            ("de-AT", "[dice]W6 + 2 und W4+[sum]", "[dice]W6 + 2 (2W6+2) und W4+[sum] (W4+7)"),
            ("de", "[dice] × 1.000, [dice] × 1,5", "[dice] × 1.000 (2000), [dice] × 1,5 (3)"),
            ("pl", "[dice]k6, [dice] × 1 500", "[dice]k6 (2k6), [dice] × 1 500 (3000)"),
            ("fr", "[sum] × 1,5 m, [sum] × 1.5", "[sum] × 1,5 (10,5) m, [sum] × 1.5 (10,5)"),
            ("fr", "[sum] × 1,5 / 2, [dice] + 0,25", "[sum] × 1,5 / 2 (5), [dice] + 0,25 (2,25)"),
            ("he", "[dice]ק6+1, ק6+[dice]", "[dice]ק6+1 (2ק6+1), ק6+[dice] (ק6+2)"),
            ("ar", "٢d٦+[dice], [sum] × ۱۰", "٢d٦+[dice] (2d6+2), [sum] × ۱۰ (70)"),
            ("ru", "[dice]к6, д6+[dice]", "[dice]к6 (2к6), д6+[dice] (д6+2)"),
            ("en", "[dice]W6, [dice] × 1.500", "[dice] (2)W6, [dice] × 1.500 (3)"),
        ] {
            assert_eq!(worked_out(text, &values, Notation::of(Some(language))), expected);
        }
    }

    #[test]
    fn what_stays_as_written() {
        for text in [
            "1 [die]: minutes, 3 [dice]: hours",
            "4+ [dice]",
            "3 or more [dice]",
            r"\[dice] [sic] `[sum]`",
            "[templates]",
            "[sum]/0",
            "[dice]d6/([dice]-2)",
        ] {
            assert_eq!(filled(text), text);
        }
    }

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config {
            cases: 3_000,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        })]

        #[test]
        fn checking_sees_all_but_the_formulas(
            text in r"(\[|\]|\[\[|\]\]|\[dice\]|\[SUM\]|\[a\.b\]|dice|d6|2|\(|\)|\*|\\|`|!| |-|é){0,12}",
        ) {
            let mut marks = scan(&text, Notation::default());
            marks.retain(|mark| !matches!(mark.kind, MarkKind::Formula(_)));
            assert_eq!(links_and_words(&text), marks, "in {text}");
        }
    }

    #[test]
    fn links_and_values() {
        let text =
            "[[ spell:undertow | the tide]] [system.base_ac] [dcie] [a b] [x](https://x.org)";
        let marks = scan(text, Notation::default());
        let kinds: Vec<_> = marks.into_iter().map(|mark| mark.kind).collect();
        let link =
            MarkKind::Link { target: "spell:undertow", target_start: 3, label: Some("the tide") };
        assert_eq!(kinds, [link, MarkKind::Value("system.base_ac"), MarkKind::Word("dcie")]);
    }
}
