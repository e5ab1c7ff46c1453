//! A reference with a number beside it, such as `"2d6 rats"`.

use std::ops::Range;

use super::resolve::Resolver;
use super::scope::Unresolved;
use crate::dice::Dice;
use crate::format::{Shape, ShapeForm, ValueFormat};
use crate::library::Found;
use crate::model::{COUNT_KEY, Key, Kind};
use crate::source::{Field, Literal, Node, Value};

/// A count such as `2d6 + 1` has at most this many words.
const MAX_COUNT_WORDS: usize = 5;

/// How English plurals end, each with the ending of its singular. Any other needs an alias.
const PLURALS: &[(&str, &str)] =
    &[("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man")];

impl<'a> Resolver<'a> {
    /// Turns `"2d6 rats"` into `{ monster = "rat", count = "2d6" }`, if `shape` allows that.
    /// Returns `false` if the node is still to be resolved.
    pub(super) fn resolve_counted(&mut self, node: &mut Node, shape: Shape<'_>) -> bool {
        let Some(written) = node.text() else { return false };
        let Some(kind) = counted_kind(shape) else { return false };
        // A name may start with a number.
        let is_a_name = !matches!(self.scope.names.find_prefixed(Some(kind), written), Found::None);
        if node.flawed || is_a_name {
            return false;
        }
        let Some((count, name)) = split_count(written) else { return false };

        match self.find_singular(kind, &written[name.clone()]) {
            Ok((key, length)) => {
                let literal = Literal::new(self.file, node.span, written);
                self.add_mention(key, false, literal.place(name.start..name.start + length));
                let field = |key: &str, text: &str| Field {
                    key: key.into(),
                    key_span: node.span,
                    node: Node::new(Value::Text(text.into()), node.span),
                };
                let fields = vec![field(kind.key(), &key.id), field(COUNT_KEY, count)];
                node.value = Value::Table(fields);
            }
            Err(mut reason) => {
                // A fix would replace the count too.
                if let Unresolved::Mistaken { meant, .. } = &mut reason {
                    *meant = None;
                }
                self.report_unresolved(reason, self.file.at(node.span));
                node.value = Value::Text(String::new());
                node.flawed = true;
            }
        }
        true
    }

    /// The entry, and how many bytes of `name` are its own and no plural ending.
    fn find_singular(&self, kind: Kind, name: &str) -> Result<(&'a Key, usize), Unresolved> {
        let scope = self.scope;
        for (plural, singular) in PLURALS {
            let Some(stem) = name.strip_suffix(plural) else { continue };
            let spelling = format!("{stem}{singular}");
            if !matches!(scope.names.find_prefixed(Some(kind), &spelling), Found::None) {
                let length = if singular.is_empty() { stem.len() } else { name.len() };
                return Ok((scope.find(Some(kind), &spelling)?, length));
            }
        }
        Ok((scope.find(Some(kind), name)?, name.len()))
    }
}

/// The kind that is named here, if it may have dice for a count.
fn counted_kind(shape: Shape<'_>) -> Option<Kind> {
    let ShapeForm::Scalar { kind, .. } = shape.choices().next()?.form() else { return None };
    let count = shape.key_of_any_choice(COUNT_KEY)?;
    if count.shape.value_format() == ValueFormat::Dice { kind } else { None }
}

/// The count in `2d6 rats`, `12 × rat`, `rat x12` or `rats (2d6)`, and where the name is.
fn split_count(written: &str) -> Option<(&str, Range<usize>)> {
    let spaces: Vec<_> = written.match_indices(' ').take(MAX_COUNT_WORDS).collect();
    for &(space, _) in spaces.iter().rev() {
        let count = written[..space].trim_end_matches(['x', '×', ' ']);
        if is_count(count) && !written[space..].trim().is_empty() {
            return Some((count, space + 1..written.len()));
        }
    }

    // A bare number at the end is part of the name, as in "Guard 2".
    let (name, count) = match written.strip_suffix(')') {
        Some(unclosed) => unclosed.rsplit_once('(')?,
        None => written.rsplit_once('×').or_else(|| written.rsplit_once(" x"))?,
    };
    if is_count(count) { Some((count, 0..name.trim_end().len())) } else { None }
}

fn is_count(written: &str) -> bool {
    let written = written.trim();
    let is_below_one = written.starts_with(['-', '−']) || written.parse::<u32>() == Ok(0);
    !is_below_one && written.parse::<Dice>().is_ok()
}
