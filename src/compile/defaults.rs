//! The `[system]` that every pack starts from, even one that stands alone.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::model::{HouseRules, System};
use crate::source::{BUILT_IN, Root, Sources, parse};

/// The values as the first built-in pack writes them.
pub static VALUES: LazyLock<serde_json::Value> =
    LazyLock::new(|| built_in_values().expect("the built-in pack has a [system]"));

pub static SYSTEM: LazyLock<System> =
    LazyLock::new(|| System::deserialize(&*VALUES).expect("the built-in [system] is complete"));

/// Whether each of these rules says only what the default does.
pub fn has_all(rules: &HouseRules) -> bool {
    rules.iter().all(|(key, value)| VALUES.get(key) == Some(value))
}

fn built_in_values() -> Option<serde_json::Value> {
    let root = Root::BuiltIn(BUILT_IN[0]);
    let manifest = Sources::empty().manifest(&root).ok()??;
    let (document, _) = parse(&manifest.file);
    Some(document.get("system")?.to_json())
}
