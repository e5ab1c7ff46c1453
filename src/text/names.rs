//! How names and ids are compared and made.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark, is_nfc};

use super::has_byte;

/// The form in which references are compared: letter case, spaces against hyphens, Unicode
/// normal form and the shape of apostrophes make no difference.
pub fn fold(name: &str) -> String {
    if is_folded(name) {
        return name.into();
    }
    let mut folded = String::with_capacity(name.len());
    if name.is_ascii() {
        // Most names need none of Unicode's tables.
        for c in name.trim().chars() {
            push_folded(&mut folded, c.to_ascii_lowercase());
        }
    } else {
        for c in name.trim().chars().flat_map(char::to_lowercase).nfc() {
            push_folded(&mut folded, c);
        }
    }
    folded
}

/// As most ids are.
fn is_folded(name: &str) -> bool {
    let mut previous = b'-';
    for byte in name.bytes() {
        let is_lone_hyphen = byte == b'-' && previous != b'-';
        if !(byte.is_ascii_lowercase() || byte.is_ascii_digit() || is_lone_hyphen) {
            return false;
        }
        previous = byte;
    }
    true
}

fn push_folded(folded: &mut String, c: char) {
    if c.is_whitespace() || matches!(c, '-' | '‐' | '‑' | '–') {
        if !folded.is_empty() && !folded.ends_with('-') {
            folded.push('-');
        }
        return;
    }
    match c {
        '’' | '‘' | 'ʼ' => folded.push('\''),
        'ς' => folded.push('σ'),
        'ß' => folded.push_str("ss"),
        _ => folded.push(c),
    }
}

fn is_id_letter(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_lowercase() || c.is_ascii_digit();
    }
    (c.is_alphanumeric() && c.to_lowercase().eq([c])) || is_combining_mark(c)
}

pub fn is_id(id: &str) -> bool {
    !id.is_empty() && id.chars().all(|c| c == '-' || is_id_letter(c))
}

/// Whether Windows keeps this name for a device, and allows no file to have it.
pub fn is_device_name(id: &str) -> bool {
    match id.strip_prefix("com").or(id.strip_prefix("lpt")) {
        Some(port) => matches!(port.as_bytes(), [b'1'..=b'9']) || matches!(port, "¹" | "²" | "³"),
        None => matches!(id, "con" | "prn" | "aux" | "nul"),
    }
}

/// An id made from a name. It is empty if the name has no letter or digit.
pub fn slug(name: &str) -> String {
    let lower: String = name.to_lowercase().nfc().filter(|c| !matches!(c, '\'' | '’')).collect();
    let pieces = lower.split(|c| !is_id_letter(c));
    let words: Vec<&str> = pieces.filter(|piece| !piece.is_empty()).collect();
    words.join("-")
}

/// The marks that force a direction count too, but not those that right-to-left writing needs.
fn is_control(c: char) -> bool {
    match c {
        '\n' | '\t' | '\r' => false,
        '\u{202d}' | '\u{202e}' => true,
        _ => c.is_control(),
    }
}

/// Text for a page, without the characters that control a terminal or a printer.
pub fn without_controls(text: &str) -> Cow<'_, str> {
    let is_plain = !has_byte(text, |byte| !matches!(byte, b' '..=b'~'));
    if is_plain || !text.contains(is_control) {
        text.into()
    } else {
        text.replace(is_control, "").into()
    }
}

/// Text without what depends on the machine that saved it: line endings and decomposed accents.
pub fn tidy(text: &str) -> Cow<'_, str> {
    let is_plain = !has_byte(text, |byte| !byte.is_ascii() | (byte == b'\r'));
    if is_plain || (!text.contains('\r') && is_nfc(text)) {
        return text.into();
    }
    let tidied: String = text.replace("\r\n", "\n").nfc().collect();
    tidied.into()
}

/// A title made from the name of a file or folder.
pub fn title_of(name: &str) -> String {
    let mut words = name.replace(['-', '_'], " ");
    if slug(&words).is_empty() {
        words = "homebrew".into();
    }
    let mut letters = words.chars();
    let Some(first) = letters.next() else { return words };
    format!("{}{}", first.to_uppercase(), letters.as_str())
}

pub fn with_article(noun: &str) -> String {
    let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
    format!("{article} {noun}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_fold_together() {
        assert_eq!(fold(" Sweep’s  Brush"), fold("sweep's-brush"));
        assert_eq!(fold("PHALE\u{300}NE"), fold("phalène"));
        assert_eq!(fold("ΟΔΟΣ"), fold("οδος"));
        assert_ne!(fold("phalene"), fold("phalène"));
    }

    #[test]
    fn ids_are_of_any_script() {
        assert!(["wick-1", "phalène", "龍", "जादू"].iter().all(|id| is_id(id)));
        assert!(!["", "Wick", "a b", "a_b", "a/b", "..", "É"].iter().any(|id| is_id(id)));
        assert_eq!(slug("The Drowned Man’s Bell!"), "the-drowned-mans-bell");
    }
}
