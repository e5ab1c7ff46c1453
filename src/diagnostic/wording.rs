//! The common parts of messages: lists, counts, quotations and "did you mean".

use std::fmt::Display;

/// A quotation is cut after about this many bytes.
const MAX_QUOTED_BYTES: usize = 60;

/// Nothing is suggested for a text with more letters than this.
const MAX_MISSPELLED_LETTERS: usize = 100;

/// "a, b and c"
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// "1 spell", "2 spells", "2 dice"
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    if count == "1" {
        return format!("1 {noun}");
    }
    match noun {
        "die" => format!("{count} dice"),
        "entry" => format!("{count} entries"),
        "class" => format!("{count} classes"),
        _ => format!("{count} {noun}s"),
    }
}

/// "+2", "−1"
pub fn signed(bonus: impl Into<i64>) -> String {
    format!("{:+}", bonus.into()).replace('-', "−")
}

/// A designer's words in backticks, cut short if they would swamp the message.
pub fn quoted(text: impl AsRef<str>) -> String {
    let text = text.as_ref();
    let beginning = &text[..text.ceil_char_boundary(MAX_QUOTED_BYTES)];
    let shown = beginning.split('\n').next().unwrap_or_default();
    let ellipsis = if shown.len() < text.len() { "…" } else { "" };
    format!("`{}{ellipsis}`", shown.trim_end_matches('\r'))
}

/// `text` as a TOML string on one line.
pub fn toml_string(text: &str) -> String {
    // JSON's escapes are all TOML's too.
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007F")
}

/// Text that cannot move a terminal's cursor or turn its writing around.
pub fn printable(text: &str) -> String {
    text.replace(is_unprintable, "\u{fffd}")
}

fn is_unprintable(c: char) -> bool {
    let sets_direction = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    sets_direction || (c.is_control() && c != '\n' && c != '\t')
}

#[derive(Clone, Debug)]
pub struct Suggestion<T> {
    pub value: T,
    /// It is a slip or two away, and nothing else is as near.
    pub is_certain: bool,
}

/// How many letters of a word may be wrong in a misspelling: one in three, and three in all.
pub fn most_typos(letters: usize) -> usize {
    letters.div_ceil(3).min(3)
}

/// The candidate whose spelling is nearest to `written`, if any is near.
pub fn closest<'a, T: PartialEq>(
    written: &str,
    candidates: impl IntoIterator<Item = (&'a str, T)>,
) -> Option<Suggestion<T>> {
    let written = written.to_lowercase();
    let length = written.chars().count();
    if length > MAX_MISSPELLED_LETTERS {
        return None;
    }
    let max_distance = most_typos(length);

    let mut best: Option<Suggestion<T>> = None;
    let mut best_distance = usize::MAX;
    for (spelling, value) in candidates {
        // The lengths are much cheaper to compare than the letters.
        if spelling.chars().count().abs_diff(length) > max_distance {
            continue;
        }
        let distance = strsim::osa_distance(&written, &spelling.to_lowercase());
        if distance > max_distance || distance >= length {
            continue;
        }
        if distance < best_distance {
            let is_certain = distance <= 1 || distance * 4 <= length;
            best = Some(Suggestion { value, is_certain });
            best_distance = distance;
        } else if distance == best_distance
            && let Some(best) = &mut best
            && best.value != value
        {
            best.is_certain = false;
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suggestion_is_certain_only_without_a_rival() {
        let suggest = |written| {
            closest(written, ["price", "prize", "slots"].map(|word| (word, word)))
                .map(|found| (found.value, found.is_certain))
        };
        assert_eq!(suggest("Solts"), Some(("slots", true)));
        assert_eq!(suggest("prise"), Some(("price", false)));
        assert_eq!(suggest("weight"), None);
    }
}
