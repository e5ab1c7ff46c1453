//! Rewriting compiled entries so that their references, links and values keep their meaning.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::entry::{self, EntryKeys};
use super::scope::as_reference;
use crate::diagnostic::Diagnostic;
use crate::format::{KeyFormat, Shape, ShapeForm, ValueFormat};
use crate::library::{Entry, EntryContents, Pack, ROLL_PREFIX, Targets};
use crate::model::{Key, Kind, Kinds};
use crate::source::{Node, Value};
use crate::text::{Mark, MarkKind, is_id, scan, slug, tidy};

pub struct Redirect {
    pub kinds: Arc<Kinds>,
    /// The new key of each entry that has moved.
    pub moved: HashMap<Key, Key>,
    /// Links to write as `kind:id`, since their words are about to mean another entry.
    pub pinned: HashMap<String, Key>,
}

/// What to write in place of a part of a text.
struct MarkRewrite {
    range: Range<usize>,
    text: String,
}

impl Redirect {
    /// One that changes nothing yet.
    pub fn new(kinds: &Arc<Kinds>) -> Self {
        Self { kinds: Arc::clone(kinds), moved: HashMap::new(), pinned: HashMap::new() }
    }

    fn key(&self, key: &Key) -> Key {
        self.moved.get(key).unwrap_or(key).clone()
    }

    pub fn keys(&self, keys: &[Key]) -> Vec<Key> {
        keys.iter().map(|key| self.key(key)).collect()
    }

    pub fn entry(&self, old: &Entry) -> Result<Entry, Box<Diagnostic>> {
        let mut origin = old.origin.clone();
        let mut targets = self.targets(&old.targets);
        self.walk(&mut origin.node, old.shape(), &mut targets);

        let EntryKeys { mut common, body, declared } =
            entry::read(&old.format.kinds, old.key.kind, &origin)?;
        // A patch's credit has been merged with the original's, which the tree does not show.
        common.source.clone_from(&old.common.source);
        let contents = EntryContents { common, body, declared, origin, targets }.into();
        Ok(Entry { key: self.key(&old.key), contents, ..old.clone() })
    }

    /// The pack, with the links and values in its description rewritten.
    pub fn pack(&self, old: &Pack) -> Pack {
        let mut pack = old.clone();
        pack.targets = self.targets(&old.targets);
        if let Some(description) = &mut pack.info.description {
            self.rewrite_text(&mut description.0, &mut pack.targets);
        }
        pack
    }

    /// The pack's own `[system]`, rewritten.
    pub fn system(&self, pack: &Pack) -> Option<Node> {
        let mut system = pack.origin.as_ref()?.node.get("system")?.clone();

        // Links in house rules are followed without the pack's targets, so they are pinned.
        let mut redirect = Self { moved: self.moved.clone(), ..Self::new(&self.kinds) };
        for (written, key) in &pack.targets.links {
            if let Some(moved) = self.moved.get(key) {
                redirect.pinned.insert(written.clone(), moved.clone());
            }
        }
        let mut targets = Targets { rolls: pack.targets.rolls.clone(), ..Targets::default() };
        redirect.walk(&mut system, Shape::manifest().child("system")?, &mut targets);
        Some(system)
    }

    fn targets(&self, old: &Targets) -> Targets {
        let mut targets = old.clone();
        for key in targets.links.values_mut() {
            *key = self.key(key);
        }
        for mention in &mut targets.mentions {
            mention.target = self.key(&mention.target);
        }
        for (written, key) in &self.pinned {
            let Some(inner_name) = old.rolls.get(written) else {
                targets.links.insert(key.to_string(), key.clone());
                continue;
            };
            let target = pinned_roll(key, inner_name.as_deref());
            targets.links.insert(target.clone(), key.clone());
            targets.rolls.insert(target, inner_name.clone());
        }
        targets
    }

    fn walk(&self, node: &mut Node, shape: Shape<'_>, targets: &mut Targets) {
        let shape = shape.meant(node);
        match (shape.form(), &mut node.value) {
            (ShapeForm::List(inner), Value::List(items)) => {
                for item in items {
                    self.walk(item, inner, targets);
                }
            }
            (ShapeForm::Record | ShapeForm::Map { .. }, Value::Table(fields)) => {
                for field in fields {
                    if let Some(child) = shape.child(&field.key) {
                        self.walk(&mut field.node, child, targets);
                    }
                    if let KeyFormat::Reference(kind) = shape.key_format()
                        && let Some(moved) = self.moved_reference(&field.key, Some(kind))
                    {
                        field.key = moved.into();
                    }
                }
            }
            (ShapeForm::Scalar { kind, .. }, Value::Text(text)) => match shape.value_format() {
                ValueFormat::Reference => {
                    if let Some(moved) = self.moved_reference(text, kind) {
                        *text = moved;
                    }
                }
                ValueFormat::Text => self.rewrite_text(text, targets),
                _ => {}
            },
            _ => {}
        }
    }

    /// A resolved reference is an id, or `kind:id` where no kind is `expected`.
    /// `None` if it can stay as it is.
    fn moved_reference(&self, reference: &str, expected: Option<Kind>) -> Option<String> {
        let key = match expected {
            Some(kind) => Key::new(kind, reference),
            None => Key::of_resolved(reference)?,
        };
        Some(as_reference(self.moved.get(&key)?, expected))
    }

    fn rewrite_text(&self, text: &mut String, targets: &mut Targets) {
        let notation = targets.notation_of(&tidy(text));
        let marks = scan(text, notation).into_iter();
        let rewrites: Vec<_> = marks.filter_map(|mark| self.rewrite_mark(mark, targets)).collect();
        if rewrites.is_empty() {
            return;
        }

        let mut rewritten = String::new();
        let mut copied_to = 0;
        for rewrite in rewrites {
            rewritten.push_str(&text[copied_to..rewrite.range.start]);
            rewritten.push_str(&rewrite.text);
            copied_to = rewrite.range.end;
        }
        rewritten.push_str(&text[copied_to..]);

        // A text's notation is looked up by its words, and those have changed.
        let language = targets.text_language(&tidy(text));
        targets.foreign_texts.insert(tidy(&rewritten).into_owned(), language);
        *text = rewritten;
    }

    fn rewrite_mark(&self, mark: Mark<'_>, targets: &Targets) -> Option<MarkRewrite> {
        match mark.kind {
            MarkKind::Value(path) => {
                Some(MarkRewrite { range: mark.range, text: self.moved_value(path)? })
            }
            MarkKind::Link { target, target_start, label } => {
                let key = self.pinned.get(&*tidy(target))?;
                let text = if let Some(inner_name) = targets.rolls.get(&*tidy(target)) {
                    pinned_roll(key, inner_name.as_deref())
                } else if label.is_some() || self.prints_the_name(target) {
                    key.to_string()
                } else {
                    // Words that are printed as they were written stay, as the link's label.
                    format!("{key}|{target}")
                };
                Some(MarkRewrite { range: target_start..target_start + target.len(), text })
            }
            MarkKind::Formula(_) | MarkKind::Word(_) => None,
        }
    }

    /// `[kind.id.key]` with the new id, if its entry has moved.
    fn moved_value(&self, path: &str) -> Option<String> {
        let path = tidy(path).to_lowercase();
        let (kind, rest) = path.split_once('.')?;
        let (id, rest) = rest.split_once('.')?;
        let moved = self.moved.get(&Key::new(self.kinds.by_key(kind)?, id))?;
        Some(format!("[{kind}.{}.{rest}]", moved.id))
    }

    /// Whether a link with this target is printed as the entry's name, and not as it is written.
    fn prints_the_name(&self, target: &str) -> bool {
        let (prefix, _) = self.kinds.split_prefix(target);
        prefix.is_some() || (target.contains('-') && is_id(target))
    }
}

/// The target of a `[[roll:…]]` that means the same in any pack.
fn pinned_roll(entry: &Key, inner_name: Option<&str>) -> String {
    match inner_name {
        Some(name) => format!("{ROLL_PREFIX}:{entry} {}", slug(name)),
        None => format!("{ROLL_PREFIX}:{entry}"),
    }
}
