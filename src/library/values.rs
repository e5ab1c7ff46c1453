//! Fills the game's values into text: `[system.level_table]`, `[item.scroll.slots]`.

use std::borrow::Cow;
use std::slice;

use serde_json::{Value, json};

use super::{GameValue, Library, Owner, SystemTable, Visibility, WordedSetting, Wording};
use crate::format::{Shape, ShapeForm, ValueFormat};
use crate::model::{Key, StatRef, System};
use crate::text::{MarkKind, links_and_words};

/// In bytes, of a value that is taken from an entry.
const MAX_ENTRY_VALUE_LENGTH: usize = 80;

type Derive = fn(&System) -> GameValue<'static>;

/// The values that are no key of `[system]`, but follow from its keys.
const DERIVED: &[(&str, Derive)] = &[
    ("exhausted_from", |system| GameValue::Number(usize::from(system.return_up_to) + 1)),
    ("exhausted_up_to", |system| GameValue::Number(system.fizzle_from.saturating_sub(1).into())),
    ("spell_list_length", |system| GameValue::Number(system.spell_list_length())),
    ("stats", |system| GameValue::Stats(system.stats.clone())),
    ("starting_kit", |_| GameValue::StartingKit),
    ("level_table", |_| GameValue::Table(SystemTable::Levels)),
    ("stat_bonus_table", |_| GameValue::Table(SystemTable::StatBonuses)),
    ("spell_access_table", |_| GameValue::Table(SystemTable::SpellAccess)),
    ("faith_chain_table", |_| GameValue::Table(SystemTable::FaithChain)),
    ("dcc_known_spells_table", |_| GameValue::Table(SystemTable::DccKnownSpells)),
    ("dcc_int_table", |_| GameValue::Table(SystemTable::DccKnownSpellsByInt)),
];

impl Library {
    /// What the reader may see of `text`, with each value written out, as Markdown. `stand_in` is
    /// for the values that are secret.
    pub fn fill<'a>(
        &self,
        text: &'a str,
        visibility: &dyn Visibility,
        stand_in: &str,
    ) -> Cow<'a, str> {
        self.fill_worded(text, visibility, visibility.default_wording(), stand_in)
    }

    /// The same as [`Self::fill`], in the words of a given language.
    pub fn fill_worded<'a>(
        &self,
        text: &'a str,
        visibility: &dyn Visibility,
        wording: &dyn Wording,
        stand_in: &str,
    ) -> Cow<'a, str> {
        let text = visibility.readable(text);
        if !may_hold_a_value(&text) {
            return text;
        }

        let writer = ValueWriter { library: self, visibility, wording, stand_in };
        let mut filled = String::new();
        let mut copied_up_to = 0;
        for mark in links_and_words(&text) {
            if let MarkKind::Value(path) = mark.kind
                && let Some(value) = writer.write(path)
            {
                filled.push_str(&text[copied_up_to..mark.range.start]);
                filled.push_str(&value);
                copied_up_to = mark.range.end;
            }
        }
        filled.push_str(&text[copied_up_to..]);
        filled.into()
    }
}

/// Whether a bracket opens on a word with a dot in it. This spares most texts the scan.
fn may_hold_a_value(text: &str) -> bool {
    text.split('[').skip(1).any(|after_bracket| {
        let word = after_bracket.split([']', ' ']).next().unwrap_or_default();
        word.contains('.')
    })
}

/// Looks values up and writes them out for one reader.
struct ValueWriter<'a> {
    library: &'a Library,
    visibility: &'a dyn Visibility,
    wording: &'a dyn Wording,
    stand_in: &'a str,
}

impl ValueWriter<'_> {
    /// The value at a path such as `system.saves.1` or `item.scroll.slots`.
    fn write(&self, path: &str) -> Option<String> {
        let path = path.to_lowercase();
        let (head, rest) = path.split_once('.')?;
        if head == "system" {
            return self.of_system(rest);
        }

        let kind = self.library.kinds().by_key(head)?;
        let (id, rest) = rest.split_once('.')?;
        self.of_entry(&Key::new(kind, id), rest)
    }

    fn of_system(&self, path: &str) -> Option<String> {
        let system = self.library.system();
        let visible = self.visible_keys(Owner::System, self.library.pack.system_json(), path);
        let value = system_value(system, &visible, path)?;
        Some(self.wording.write_value(system, value))
    }

    fn of_entry(&self, key: &Key, path: &str) -> Option<String> {
        let library = self.library;
        let entry = library.entries.get(key).or_else(|| library.removed.get(key))?;
        if !self.visibility.shows(entry) {
            return Some(self.stand_in.into());
        }

        let keys = entry.to_json().into();
        let visible = self.visible_keys(Owner::Entry(entry), &keys, path);
        let Some(value) = follow(&visible, path) else {
            let is_hidden = follow(&keys, path).is_some();
            return if is_hidden { Some(self.stand_in.into()) } else { None };
        };

        // Only short values, so that no text can be made to hold itself.
        let written = self.wording.write_value(library.system(), value);
        if written.len() > MAX_ENTRY_VALUE_LENGTH || written.contains('[') {
            return None;
        }
        Some(written)
    }

    /// A copy of the one key that `path` starts with, less what the reader may not see.
    fn visible_keys(&self, owner: Owner<'_>, keys: &Value, path: &str) -> Value {
        let first = path.split('.').next().unwrap_or_default();
        let mut visible = json!({ first: keys[first] });
        self.visibility.redact(self.library, owner, &mut visible, self.stand_in);
        visible
    }
}

/// What may follow `system.` in text.
pub fn system_value_names(values: &Value) -> Vec<&str> {
    let mut names = Vec::new();
    if let Some(keys) = values.as_object() {
        names.extend(keys.keys().map(String::as_str));
    }
    names.extend(DERIVED.iter().map(|&(name, _)| name));
    names
}

/// What `path` leads to after `system.`, if anything. `values` is `system` as JSON.
pub fn system_value<'a>(system: &System, values: &'a Value, path: &str) -> Option<GameValue<'a>> {
    if let Some(key) = path.strip_suffix(".in_words") {
        return match WordedSetting::from_key(key) {
            Some(setting) => Some(GameValue::InWords(setting)),
            None => stored_in_system(system, values, key),
        };
    }
    match DERIVED.iter().find(|&&(name, _)| name == path) {
        Some((_, derive)) => Some(derive(system)),
        None => stored_in_system(system, values, path),
    }
}

/// A stat is stored by its id, and printed by its name.
fn stored_in_system<'a>(system: &System, values: &'a Value, path: &str) -> Option<GameValue<'a>> {
    let value = follow(values, path)?;
    let GameValue::Stored(stored) = value else { return Some(value) };
    if !names_stats(path.split('.').next().unwrap_or_default()) {
        return Some(value);
    }

    let references = stored.as_array().map_or(slice::from_ref(stored), Vec::as_slice);
    let mut stats = Vec::new();
    for written in references.iter().filter_map(Value::as_str) {
        stats.extend(system.stat(&StatRef(written.into())).cloned());
    }
    Some(GameValue::Stats(stats))
}

/// Whether this key of `[system]` holds a stat, or a list of them.
fn names_stats(key: &str) -> bool {
    let Some(shape) = Shape::manifest().child("system").and_then(|system| system.child(key)) else {
        return false;
    };
    match shape.form() {
        ShapeForm::List(item) => item.value_format() == ValueFormat::Stat,
        _ => shape.value_format() == ValueFormat::Stat,
    }
}

/// In a list, a step is a number from 1, `last` or `count`. A number past the end is the last.
fn follow<'a>(mut value: &'a Value, path: &str) -> Option<GameValue<'a>> {
    for step in path.split('.') {
        value = match (value, step) {
            (Value::Array(items), "count") => return Some(GameValue::Number(items.len())),
            (Value::Array(items), "last") => items.last()?,
            (Value::Array(items), number) => {
                let number: usize = number.parse().ok()?;
                let index = number.min(items.len()).checked_sub(1)?;
                &items[index]
            }
            (other, key) => other.get(key)?,
        };
    }
    if can_be_written(value) { Some(GameValue::Stored(value)) } else { None }
}

fn can_be_written(value: &Value) -> bool {
    match value {
        Value::String(_) | Value::Number(_) | Value::Bool(_) => true,
        Value::Array(items) => items.iter().all(can_be_written),
        Value::Null | Value::Object(_) => false,
    }
}
