//! Values as TOML text.

use serde_json::{Map, Value};

use crate::diagnostic::toml_string;
use crate::model::Key;

/// A longer list gets a line for each item.
const LINE: usize = 100;

pub fn key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    if is_bare { name.into() } else { toml_string(name) }
}

/// On one line.
pub fn inline(value: &Value) -> String {
    match value {
        Value::String(text) => toml_string(text),
        Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Value::Object(keys) if !keys.is_empty() => {
            format!(
                "{{ {} }}",
                keys.iter()
                    .map(|(name, value)| format!("{} = {}", key(name), inline(value)))
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        }
        other => other.to_string(),
    }
}

/// `name = value`, over several lines if it is a long list.
pub fn pair(name: &str, value: &Value) -> String {
    pair_at(&key(name), value)
}

/// As [`pair`], for a key that is TOML already.
pub fn pair_at(path: &str, value: &Value) -> String {
    let line = format!("{path} = {}", inline(value));
    match value {
        Value::Array(items)
            if line.chars().count() > LINE
                || items.first().is_some_and(Value::is_object) && path.starts_with("state") =>
        {
            format!("{path} = [\n{}]", items.iter().map(|item| format!("  {},\n", inline(item))).collect::<String>())
        }
        _ => line,
    }
}

pub fn entry(id: &Key, keys: &Map<String, Value>) -> String {
    format!(
        "[{}.{}]\n{}",
        id.kind,
        key(&id.id),
        keys.iter().map(|(name, value)| pair(name, value) + "\n").collect::<String>()
    )
}

/// Without the keys that say no more than leaving them out would.
pub fn tidied(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(tidied).collect(),
        Value::Object(keys) => {
            let keys = keys.into_iter().map(|(name, value)| match value.as_str().map(str::parse::<u32>) {
                Some(Ok(slots)) if name == "slots" => (name, if slots == 1 { Value::Null } else { slots.into() }),
                _ if name == "state" || name == "burnt" => {
                    let mut state = tidied(value);
                    // With no minutes left, time is still being counted.
                    state
                        .as_object_mut()
                        .into_iter()
                        .for_each(|state| state.retain(|key, value| *value != 0 || key == "minutes_left"));
                    (name, state)
                }
                _ => (name, tidied(value)),
            });
            let is_empty = |value: &Value| {
                [Value::Null, false.into(), Value::Array(Vec::new()), Map::new().into()].contains(value)
            };
            keys.filter(|(_, value)| !is_empty(value)).collect()
        }
        other => other,
    }
}
