//! Checking a manifest's `[kinds]`. What is wrong is reported once, and left out.

mod keys;
mod layout;
mod names;

use std::sync::Arc;

use serde::Deserialize;

use super::fault_messages::misread;
use super::known_kinds::{KnownKinds, OwnKinds, lay_declarations};
use crate::diagnostic::{Diagnostic, Slip, SourceFile, Span, closest, codes, listed, quoted};
use crate::format::{ContentFormat, Shape};
use crate::model::{Declarations, Kind, KindDeclaration};
use crate::source::{Field, Node, Origin, Value};

/// Declared kinds in a pack, with those that it inherits.
const MAX_KINDS: usize = 100;

/// Declared keys of one kind.
const MAX_KEYS: usize = 100;

pub fn read(
    manifest: Option<&Origin>,
    inherited: &KnownKinds,
    problems: &mut Vec<Diagnostic>,
) -> OwnKinds {
    let Some(manifest) = manifest else { return OwnKinds::default() };
    let mut reader = DeclarationReader {
        file: &manifest.file,
        inherited,
        kinds: inherited.format.kinds.all().collect(),
        own: OwnKinds::default(),
        problems,
    };
    // A part of the manifest that was lost may have been a declaration.
    reader.own.doubts.may_lack_a_kind = manifest.node.flawed;
    if let Some(kinds) = manifest.node.get("kinds") {
        reader.read_all(kinds);
    }
    reader.own
}

/// Puts keys that are declared right under `[kinds.KIND]` where they belong, as one mistake.
pub fn supply_keys_heading(
    manifest: &mut Node,
    file: &Arc<SourceFile>,
    problems: &mut Vec<Diagnostic>,
) {
    let Some(Value::Table(kinds)) = manifest.get_mut("kinds").map(|kinds| &mut kinds.value) else {
        return;
    };
    for kind in kinds {
        let has_keys = kind.node.get("keys").is_some();
        let Value::Table(fields) = &mut kind.node.value else { continue };
        let declares_a_key = |field: &mut Field| {
            field.node.get("type").is_some_and(|name| !name.is_table()) && !has_keys
        };
        let keys: Vec<_> = fields.extract_if(.., declares_a_key).collect();
        let Some(first) = keys.first() else { continue };

        let span = first.key_span;
        let message = "the keys of a kind need a heading of their own";
        let help =
            format!("write {} on the line above", quoted(format!("[kinds.{}.keys]", kind.key)));
        problems.push(Diagnostic::new(codes::UNKNOWN_KEY, file.at(span), message).help(help));
        let node = Node::new(Value::Table(keys), span);
        fields.push(Field { key: "keys".into(), key_span: span, node });
    }
}

struct DeclarationReader<'a> {
    file: &'a Arc<SourceFile>,
    inherited: &'a KnownKinds,
    /// Every kind that a key may refer to.
    kinds: Vec<Kind>,
    own: OwnKinds,
    problems: &'a mut Vec<Diagnostic>,
}

impl DeclarationReader<'_> {
    fn report(&mut self, span: Span, slip: Slip) {
        self.problems.push(slip.at(self.file.at(span)));
    }

    fn read_all(&mut self, table: &Node) {
        self.own.doubts.may_lack_a_kind |= table.flawed;

        // The names come first, since a key may refer to a kind that is declared below it.
        let mut named = Vec::new();
        for field in table.fields() {
            let Some(kind) = self.kind_named(field) else { continue };
            if !self.kinds.contains(&kind) {
                self.kinds.push(kind);
            }
            if self.kinds.len() > Kind::BUILT_IN.len() + MAX_KINDS {
                let slip = Slip::new(format!("the pack has more than {MAX_KINDS} declared kinds"));
                let help = "let one kind serve for several, and tell its entries apart by `tags`";
                self.report(field.key_span, slip.code(codes::TOO_LARGE).help(help));
                self.own.doubts.may_lack_a_kind = true;
                self.kinds.pop();
                break;
            }
            named.push((kind, &field.node));
        }

        for (kind, node) in named {
            let declaration = self.read_kind(kind, node);
            let declarations = Declarations::from([(kind.key().into(), declaration)]);
            lay_declarations(&mut self.own.declarations, &declarations);
        }
    }

    fn read_kind(&mut self, kind: Kind, node: &Node) -> KindDeclaration {
        let mut declaration = KindDeclaration::deserialize(node).unwrap_or_else(|cause| {
            self.problems.push(misread(cause, self.file, node));
            KindDeclaration::default()
        });
        if node.flawed {
            self.own.doubts.open_kinds.insert(kind);
            self.own.doubts.lax_kinds.insert(kind);
        }

        if let Some(keys) = node.get("keys") {
            self.keep_sound_keys(kind, keys, &mut declaration);
        }
        if let Some(optional) = node.get("optional") {
            self.keep_sound_excuses(kind, optional, &mut declaration);
        }
        if let Some(before) = node.get("before") {
            self.check_before(kind, before);
        }
        if let Some(written) = node.get("layout")
            && !written.flawed
            && let Err(slip) = layout::check_layout(kind)
        {
            self.report(written.span, slip);
        }
        declaration
    }

    fn keep_sound_keys(&mut self, kind: Kind, keys: &Node, declaration: &mut KindDeclaration) {
        let inherited = self.inherited.format.kinds.keys(kind);
        let kept = inherited.filter(|(key, _)| !declaration.keys.contains_key(*key)).count();
        if kept + declaration.keys.len() > MAX_KEYS {
            let slip = Slip::new(format!("this kind has more than {MAX_KEYS} declared keys"));
            let help = "put those that few entries have in their `fields`";
            self.report(keys.span, slip.code(codes::TOO_LARGE).help(help));
            self.own.doubts.open_kinds.insert(kind);
            declaration.keys.clear();
            return;
        }
        if keys.flawed {
            self.own.doubts.open_kinds.insert(kind);
        }

        for field in keys.fields() {
            let Some(key) = declaration.keys.get(field.key.as_str()) else { continue };
            if !self.is_sound_key(kind, field, key) {
                declaration.keys.shift_remove(field.key.as_str());
                self.own.doubts.keys.insert((kind, field.key.to_string()));
            }
        }
    }

    fn keep_sound_excuses(&mut self, kind: Kind, list: &Node, declaration: &mut KindDeclaration) {
        let mut known: Vec<&str> = built_in_shape(kind).keys().map(|key| key.name).collect();
        known.retain(|key| is_built_in_key(kind, key));
        known.extend(self.inherited.format.kinds.keys(kind).map(|(key, _)| key.as_str()));
        known.extend(declaration.keys.keys().map(String::as_str));

        let mut is_sound = list.is_sound();
        for item in list.items().iter().filter(|item| !item.flawed) {
            let key = item.text().unwrap_or_default();
            let is_doubted = self.own.doubts.keys.contains(&(kind, key.into()));
            if !is_doubted && let Err(slip) = check_excuse(kind, key, &known) {
                self.report(item.span, slip);
                is_sound = false;
            }
        }
        if !is_sound {
            declaration.optional.clear();
            self.own.doubts.lax_kinds.insert(kind);
        }
    }

    fn check_before(&mut self, kind: Kind, before: &Node) {
        let written = before.text().unwrap_or_default();
        if before.flawed || written.trim().is_empty() {
            return;
        }
        if !matches!(kind, Kind::Declared(_)) {
            let slip = Slip::new("a built-in kind keeps its place");
            self.report(before.span, slip.help("order the book with `chapters` in `[book]`"));
        } else if Kind::built_in(written).is_none() {
            let kinds = listed(Kind::BUILT_IN.iter().map(|kind| format!("`\"{kind}\"`")), "or");
            let slip = Slip::new(format!("{} is not a built-in kind", quoted(written)));
            self.report(before.span, slip.help(format!("write one of {kinds}")));
        }
    }
}

/// `known` are all the keys of the kind.
fn check_excuse(kind: Kind, key: &str, known: &[&str]) -> Result<(), Slip> {
    let noun = crate::text::with_article(kind.noun());
    let shape = built_in_shape(kind);
    if shape.requires(key) && !kind.can_do_without(key) {
        let slip = Slip::new(format!("{noun} cannot do without `{key}`"));
        return Err(slip.help("take it out of this list"));
    }
    if known.contains(&key) {
        return Ok(());
    }

    let excusable = shape.required().iter().filter(|key| kind.can_do_without(key));
    let excusable = listed(excusable.map(quoted), "and");
    let help = match closest(key, known.iter().map(|&each| (each, each))) {
        Some(near) => format!("did you mean `\"{}\"`?", near.value),
        None if excusable.is_empty() => "take it out of this list".into(),
        None => format!("it can be excused from {excusable}"),
    };
    let message = format!("{} is not a key of {noun}", quoted(key));
    Err(Slip::new(message).code(codes::UNKNOWN_KEY).help(help))
}

/// The keys that a kind has before any pack speaks of it. Of a declared kind, those are the keys of
/// every entry, and an article has no others.
fn built_in_shape(kind: Kind) -> Shape<'static> {
    match kind {
        Kind::Declared(_) => ContentFormat::standard().shape(Kind::Declared("article")),
        built_in => ContentFormat::standard().shape(built_in),
    }
}

fn is_built_in_key(kind: Kind, key: &str) -> bool {
    built_in_shape(kind).key(key).is_some()
}
