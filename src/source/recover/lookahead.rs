//! Guessing what a line is meant to be, without reading it.

use crate::model::Kinds;
use crate::text::Variable;

/// Looking no further keeps the cost of a long line down.
const LONGEST_KEY: usize = 1000;

/// How far along a line a curly bracket is looked for.
const BRACE_SEARCH_BYTES: usize = 2000;

/// Whether a key needs no quotes.
pub fn is_bare(key: &str) -> bool {
    !key.is_empty() && key.bytes().all(is_bare_byte)
}

fn is_bare_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}

/// The offset of the first of the `wanted` characters that is not in quotes.
pub fn find_unquoted(line: &str, wanted: &[char]) -> Option<usize> {
    let mut open_quote = None;
    let mut is_in_word = false;
    for (at, c) in line.char_indices().take(LONGEST_KEY) {
        match open_quote {
            Some(quote) if c == quote => open_quote = None,
            None if wanted.contains(&c) => return Some(at),
            // An apostrophe inside a word opens nothing.
            None if c == '"' || (c == '\'' && !is_in_word) => open_quote = Some(c),
            _ => {}
        }
        is_in_word = c.is_alphanumeric();
    }
    None
}

/// Whether the line is a heading, rather than prose or a list that starts with a bracket.
pub fn starts_heading(line: &str, kinds: &Kinds) -> bool {
    let Some(inside) = line.strip_prefix('[') else {
        return is_heading_without_brackets(line, kinds) || is_unopened_heading(line);
    };
    let inside = inside.strip_prefix('[').unwrap_or(inside);
    let (name, after) = inside.split_once(']').unwrap_or((inside, ""));

    // Prose may start with `[dice]`, and a list with a text or a table.
    let is_variable =
        Variable::SPELLINGS.iter().any(|(spelling, _)| spelling.eq_ignore_ascii_case(name));
    if is_variable || name.trim_start().starts_with(['"', '{']) {
        return false;
    }

    let after = after.trim_start_matches(']').trim();
    name.contains('.') || after.is_empty() || after.starts_with('#') || starts_pair(after)
}

/// As in `spell.fog`.
fn is_heading_without_brackets(line: &str, kinds: &Kinds) -> bool {
    let Some((kind, id)) = line.trim_end().split_once('.') else { return false };
    kinds.by_key(kind).is_some() && is_bare(id)
}

/// As in `spell.fog]`.
pub fn is_unopened_heading(line: &str) -> bool {
    let Some(name) = line.trim_end().strip_suffix(']') else { return false };
    let name = name.trim_end_matches(']');
    name.starts_with(char::is_alphabetic) && name.split('.').all(is_bare)
}

/// Whether the line starts with a key that has no quotes, and `=`.
pub fn starts_pair(line: &str) -> bool {
    let is_in_key = |byte: &u8| is_bare_byte(*byte) || matches!(byte, b'.' | b' ' | b'\t');
    let key_length = line.bytes().take(LONGEST_KEY).take_while(is_in_key).count();
    let (key, after) = line.split_at(key_length);
    after.starts_with('=') && key.trim().split('.').all(is_bare)
}

/// Whether the line is surely something new, so that whatever is still open was left unclosed.
pub fn starts_statement(line: &str, kinds: &Kinds) -> bool {
    let line = line.trim_start();
    starts_pair(line) || (starts_heading(line, kinds) && !has_list_comma(line))
}

/// Whether a line in square brackets has a comma in them or at its end, as a list would.
fn has_list_comma(line: &str) -> bool {
    let in_brackets = line.split(']').next().unwrap_or_default();
    in_brackets.contains(',') || line.trim_end().ends_with(',')
}

/// Whether the line has keys and a `}` after them, but no `{` before.
pub fn lacks_opening_brace(line: &str) -> bool {
    if !starts_pair(line) {
        return false;
    }
    let first_brace =
        line.bytes().take(BRACE_SEARCH_BYTES).find(|byte| matches!(byte, b'{' | b'}'));
    first_brace == Some(b'}')
}

/// Whether a line in a list is keys that were meant as one item, and not the end of a list that
/// was left open. `rest` is the text from there on.
pub fn lacks_both_braces(rest: &str) -> bool {
    if !starts_pair(rest) {
        return false;
    }
    let near = &rest[..rest.floor_char_boundary(BRACE_SEARCH_BYTES)];
    let (line, later) = near.split_once('\n').unwrap_or((near, ""));
    let opened = line.matches('[').count();
    let closed = line.matches(']').count();
    if opened > closed || line.contains(['{', '}']) || line.contains("\"\"\"") {
        return false;
    }
    opened < closed || line.trim_end().ends_with(',') || later.trim_start().starts_with([']', '{'])
}
