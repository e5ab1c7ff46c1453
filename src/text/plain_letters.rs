//! Words as someone types them who has no accents at hand.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Marks before this are accents and vowel points, which people leave out. Later ones are parts of
/// letters.
pub const ACCENTS_END: char = '\u{700}';

/// Letters that Unicode does not take apart, and marks that do not end a word.
pub const PLAIN_LETTERS: &[(char, &str)] = &[
    ('\'', ""),
    ('’', ""),
    ('ʼ', ""),
    ('\u{ad}', ""),
    ('ß', "ss"),
    ('æ', "ae"),
    ('œ', "oe"),
    ('ø', "o"),
    ('ł', "l"),
    ('đ', "d"),
    ('ð', "d"),
    ('þ', "th"),
    ('ı', "i"),
    ('ς', "σ"),
];

/// `text` without capitals, accents or apostrophes.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    let mut rest = text;

    // Unicode's tables are slow, so they get only the stretches that are not ASCII.
    while let Some(non_ascii) = rest.bytes().position(|byte| !byte.is_ascii()) {
        // It may be an accent on the letter before it. No accent reaches back past a space.
        let start = non_ascii.saturating_sub(1);
        let end = rest[non_ascii..].find(' ').map_or(rest.len(), |space| non_ascii + space);
        push_without_apostrophes(&mut folded, &rest[..start]);
        folded.push_str(&fold_unicode(&rest[start..end]));
        rest = &rest[end..];
    }
    push_without_apostrophes(&mut folded, rest);

    folded.make_ascii_lowercase();
    folded
}

fn push_without_apostrophes(folded: &mut String, ascii: &str) {
    folded.extend(ascii.split('\''));
}

fn fold_unicode(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for c in text.nfkd().flat_map(char::to_lowercase) {
        let is_accent = c < ACCENTS_END && is_combining_mark(c);
        if is_accent {
            continue;
        }
        match PLAIN_LETTERS.iter().find(|&&(letter, _)| letter == c) {
            Some((_, plain)) => folded.push_str(plain),
            None => folded.push(c),
        }
    }
    folded.nfc().collect()
}
