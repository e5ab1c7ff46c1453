//! What the lints about entries within entries share.

use super::LintContext;
use crate::library::Entry;
use crate::model::{DeclaredValue, Key, KeyPrint};

/// What the entry lies within.
pub fn parent<'a>(entry: &'a Entry, cx: &LintContext<'_>) -> Option<&'a Key> {
    let key = cx.kinds().key_printed(entry.key.kind, KeyPrint::Nested)?;
    match entry.declared.get(key)? {
        DeclaredValue::Reference(parent) => Some(parent),
        _ => None,
    }
}

/// Whether the pack that is linted wrote this key of the entry.
pub fn is_written_here(entry: &Entry, key: &str, cx: &LintContext<'_>) -> bool {
    cx.is_own(entry) && (!entry.common.patches || entry.history.sets(key))
}
