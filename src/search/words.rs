//! From text in any script to the words that are compared.

use unicode_normalization::char::is_combining_mark;

pub use crate::text::plain_letters::{ACCENTS_END, PLAIN_LETTERS, fold};

/// Scripts whose words are not set apart by spaces: Thai and Lao, Myanmar, Khmer, kana, Han and
/// Hangul.
pub const UNSPACED: &[(char, char)] = &[
    ('\u{e00}', '\u{eff}'),
    ('\u{1000}', '\u{109f}'),
    ('\u{1780}', '\u{17ff}'),
    ('\u{3005}', '\u{30ff}'),
    ('\u{3400}', '\u{9fff}'),
    ('\u{ac00}', '\u{d7af}'),
    ('\u{20000}', '\u{3ffff}'),
];

pub fn is_unspaced(c: char) -> bool {
    !c.is_ascii() && UNSPACED.iter().any(|&(first, last)| (first..=last).contains(&c))
}

/// The words of folded text. Where a script has no spaces, each two neighbors are a word.
pub fn split(folded: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for letters in folded.split(|c| !is_part_of_word(c)) {
        if !letters.is_ascii() {
            split_by_script(letters, &mut words);
        } else if !letters.is_empty() {
            words.push(letters);
        }
    }
    words
}

fn is_part_of_word(c: char) -> bool {
    c.is_alphanumeric() || (!c.is_ascii() && is_combining_mark(c))
}

/// Splits letters where a script with spaces meets one without.
fn split_by_script<'t>(letters: &'t str, words: &mut Vec<&'t str>) {
    let mut rest = letters;
    while let Some(first) = rest.chars().next() {
        let unspaced = is_unspaced(first);
        let end = rest.find(|c| is_unspaced(c) != unspaced).unwrap_or(rest.len());
        let (run, after) = rest.split_at(end);
        if unspaced && run.chars().count() > 1 {
            push_neighbor_pairs(run, words);
        } else {
            words.push(run);
        }
        rest = after;
    }
}

fn push_neighbor_pairs<'t>(run: &'t str, words: &mut Vec<&'t str>) {
    let mut first_start = 0;
    for (second_start, second) in run.char_indices().skip(1) {
        words.push(&run[first_start..second_start + second.len_utf8()]);
        first_start = second_start;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_of_any_script() {
        for (text, expected) in [
            ("The Sweep’s non-caster: 2d6!", "the sweeps non caster 2d6"),
            ("PHALE\u{300}NE, Straße, Œil", "phalene strasse oeil"),
            ("ΟΔΌΣ Ёж", "οδοσ еж"),
            ("जादू की", "जादू की"),
            ("火球術、龍 ＨＰ回復", "火球 球術 龍 hp 回復"),
            ("ドラゴン", "ドラ ラゴ ゴン"),
        ] {
            assert_eq!(split(&fold(text)).join(" "), expected);
        }
    }
}
