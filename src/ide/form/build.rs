//! Making the fields of a form from shapes and written values.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::Value as Json;

use super::columns::{column_names, ends_in};
use super::convert::converted;
use super::slot::{Slot, alternatives};
use super::{FilledForm, FormField, FormInput, OtherShape, PickOption};
use crate::diagnostic::{Diagnostic, SourceFile};
use crate::edit::PathStep;
use crate::format::{KeyFormat, KeyShape, ShapeForm, ValueFormat};
use crate::ide::complete::{self, Completion, CompletionKind};
use crate::library::{Found, Library};
use crate::model::Kind;
use crate::source::{Field, is_manifest, parse_content};
use crate::text::{fold, title_of};

/// Words of keys that are written in capitals.
const ABBREVIATIONS: [&str; 7] = ["ac", "dcc", "gm", "hd", "hp", "url", "xp"];

/// Keys that are worth seeing wherever they may stand.
const ALWAYS_SHOWN: [&str; 2] = ["name", "text"];

pub struct FormRequest<'a> {
    pub library: &'a Library,
    pub file: &'a Arc<SourceFile>,
    /// A kind and an id, or a heading of the manifest.
    pub path: &'a [PathStep],
    pub diagnostics: &'a [Diagnostic],
    /// The paths of the pack's pictures.
    pub pictures: &'a [String],
    pub font_families: &'a [String],
}

/// `None` if the file has no such entry.
pub fn form(request: &FormRequest<'_>) -> Option<FilledForm> {
    let FormRequest { library, file, path, .. } = *request;
    let (document, mistakes) = parse_content(file, library.kinds());
    let slot = Slot::find(library, file, &document, path)?;

    let mut unplaced = Vec::new();
    for (index, diagnostic) in request.diagnostics.iter().enumerate() {
        if diagnostic.place.file.path == file.path {
            unplaced.push((index, diagnostic.place.span.start()));
        }
    }
    let kind = match path.first() {
        Some(PathStep::Key(key)) if !is_manifest(&file.path) => library.kinds().by_key(key),
        _ => None,
    };
    let mut builder = FormBuilder {
        request,
        kind,
        unplaced,
        options: IndexMap::new(),
        depth: path.len(),
        columns: Vec::new(),
    };

    let fields = match slot.shape().form() {
        ShapeForm::Record => builder.record_fields(&slot),
        _ => vec![builder.field(&slot, String::new())],
    };
    Some(FilledForm { fields, options: builder.options, is_locked: !mistakes.is_empty() })
}

struct FormBuilder<'r, 'a> {
    request: &'r FormRequest<'a>,
    /// `None` in the manifest.
    kind: Option<Kind>,
    /// The file's diagnostics that no field has taken yet, each with its offset.
    unplaced: Vec<(usize, usize)>,
    options: IndexMap<String, Vec<PickOption>>,
    /// The length of the form's own path.
    depth: usize,
    /// Those of the table whose rows are being made.
    columns: Vec<String>,
}

impl FormBuilder<'_, '_> {
    fn field(&mut self, slot: &Slot<'_>, label: String) -> FormField {
        // The innermost field that a mistake lies in takes it, so the input comes first.
        let input = self.input(slot);
        let problems = slot.node.map(|node| self.take_problems(node.span.range()));
        FormField {
            path: slot.path.clone(),
            label,
            help: String::new(),
            is_required: slot.is_required,
            is_written: slot.node.is_some(),
            is_main: true,
            problems: problems.unwrap_or_default(),
            other_shapes: other_shapes(slot),
            input,
        }
    }

    fn take_problems(&mut self, range: Range<usize>) -> Vec<usize> {
        let inside = self.unplaced.extract_if(.., |(_, offset)| range.contains(offset));
        inside.map(|(index, _)| index).collect()
    }

    fn input(&mut self, slot: &Slot<'_>) -> FormInput {
        let shape = slot.shape();
        let is_scalar = |value: &Json| !value.is_array() && !value.is_object();
        let fits = slot.node.is_none_or(|node| shape.accepts(&node.value));
        match shape.form() {
            ShapeForm::Scalar { .. } if is_scalar(&slot.written()) => self.scalar_input(slot),
            ShapeForm::List(_) if fits => self.list_input(slot),
            ShapeForm::Record if fits => FormInput::Group { fields: self.record_fields(slot) },
            ShapeForm::Map { keys, .. } if fits => self.map_input(slot, keys),
            _ => FormInput::Raw { value: as_text(&slot.written()) },
        }
    }

    fn scalar_input(&mut self, slot: &Slot<'_>) -> FormInput {
        let shape = slot.shape();
        let written = slot.written();
        let value = as_text(&written);
        let placeholder = if slot.node.is_none() { as_text(&slot.in_force) } else { String::new() };
        let library = self.request.library;

        // In the manifest, what is left out may be neither yes nor no.
        if shape.example().is_boolean() && self.kind.is_none() {
            let option = |truth: bool| PickOption {
                value: truth.to_string(),
                label: yes_or_no(&truth.to_string()),
            };
            let options = self.share("yes or no".into(), || vec![option(true), option(false)]);
            let placeholder = yes_or_no(&placeholder);
            return FormInput::Pick { shown: yes_or_no(&value), value, placeholder, options };
        }
        if shape.example().is_boolean() {
            let value = written.as_bool().or(slot.in_force.as_bool()).unwrap_or(false);
            return FormInput::Flag { value };
        }
        match shape.value_format() {
            ValueFormat::Text => FormInput::Prose { value, placeholder },
            ValueFormat::Color => FormInput::Color { value },
            format @ (ValueFormat::Image | ValueFormat::Font) => {
                let FormRequest { pictures, font_families, .. } = *self.request;
                let names = if format == ValueFormat::Image { pictures } else { font_families };
                let list = names
                    .iter()
                    .map(|name| PickOption { value: name.clone(), label: name.clone() });
                let options = self.share(options_name(slot), || list.collect());
                FormInput::Pick { shown: value.clone(), value, placeholder, options }
            }
            ValueFormat::Reference | ValueFormat::Word | ValueFormat::Stat | ValueFormat::Lint => {
                let options = self.share(options_name(slot), || {
                    pick_options(complete::values_of(library, shape))
                });
                let chosen = self.chosen(slot, &options, value);
                let placeholder = self.chosen(slot, &options, placeholder).label;
                FormInput::Pick { value: chosen.value, shown: chosen.label, placeholder, options }
            }
            _ => {
                let name = self.share(options_name(slot), || {
                    pick_options(complete::values_of(library, shape))
                });
                let options = if self.options[&name].is_empty() { None } else { Some(name) };
                FormInput::Line { value, placeholder, options }
            }
        }
    }

    fn share(&mut self, name: String, list: impl FnOnce() -> Vec<PickOption>) -> String {
        self.options.entry(name.clone()).or_insert_with(list);
        name
    }

    /// The option that some words stand for, in whichever spelling, or else those words.
    fn chosen(&self, slot: &Slot<'_>, options: &str, written: String) -> PickOption {
        let library = self.request.library;
        if let ShapeForm::Scalar { format: ValueFormat::Reference, kind, .. } = slot.shape().form()
            && let Found::One(key) = library.names.find_prefixed(kind, &written)
        {
            let value = if kind.is_some() { key.id.to_string() } else { key.to_string() };
            return PickOption { value, label: library.name_of(key).into() };
        }
        let folded = fold(&written);
        match self.options[options].iter().find(|option| fold(&option.value) == folded) {
            Some(option) => PickOption { value: option.value.clone(), label: option.label.clone() },
            None => PickOption { value: written.clone(), label: written },
        }
    }

    fn list_input(&mut self, slot: &Slot<'_>) -> FormInput {
        let count = slot.node.map_or(0, |list| list.items().len());
        let mut items = Vec::new();
        for index in 0..count {
            if let Some(item) = slot.child(PathStep::Item(index)) {
                items.push(self.field(&item, (index + 1).to_string()));
            }
        }
        if ends_in(&slot.path, "cells") && count > 0 && count == self.columns.len() {
            for (cell, column) in items.iter_mut().zip(&self.columns) {
                cell.label.clone_from(column);
            }
            return FormInput::Group { fields: items };
        }

        let inherited_items = match slot.node {
            Some(_) => 0,
            None => slot.in_force.as_array().map_or(0, Vec::len),
        };
        let item = slot.shape().child("");
        let takes_paste = item.is_some_and(|item| item.words().is_empty());
        FormInput::List { items, inherited_items, takes_paste }
    }

    fn map_input(&mut self, slot: &Slot<'_>, keys: KeyFormat) -> FormInput {
        let mut fields = Vec::new();
        for written in written_fields(slot) {
            if let Some(child) = slot.child(PathStep::Key(written.key.to_string())) {
                let mut field = self.field(&child, written.key.to_string());
                field.problems.extend(self.take_problems(written.key_span.range()));
                fields.push(field);
            }
        }
        let library = self.request.library;
        let name = format!("keys {keys:?}");
        let options = match keys {
            KeyFormat::Any => None,
            KeyFormat::Lint => Some(self.share(name, || pick_options(complete::lints()))),
            KeyFormat::Reference(kind) => {
                Some(self.share(name, || pick_options(complete::entries(library, Some(kind)))))
            }
        };
        FormInput::Map { fields, options }
    }

    fn record_fields(&mut self, slot: &Slot<'_>) -> Vec<FormField> {
        let shape = slot.shape();
        if shape.key("rows").is_some() {
            self.columns = column_names(slot.node);
        }
        let mut fields = Vec::new();
        for key in shape.keys() {
            let Some(child) = slot.child(PathStep::Key(key.name.into())) else { continue };
            if child.node.is_none() && !self.is_of_use(key) {
                continue;
            }
            let label = key.label.map_or_else(|| label_of(key.name), String::from);
            let mut field = self.field(&child, label);
            field.help = key.description.into();
            field.is_main = field.is_written || field.is_required || self.is_main(slot, key);
            if let Some(written) = slot.node.and_then(|table| table.field(key.name)) {
                field.problems.extend(self.take_problems(written.key_span.range()));
            }
            fields.push(field);
        }
        for written in written_fields(slot) {
            if shape.key(&written.key).is_none() {
                fields.push(self.unknown_field(slot, written));
            }
        }
        fields
    }

    fn is_of_use(&self, key: KeyShape<'_>) -> bool {
        let has_control = !matches!(key.shape.form(), ShapeForm::Any);
        let library = self.request.library;
        has_control && self.kind.is_none_or(|kind| library.has_use_for_key(kind, key.name))
    }

    /// At the top of a form, all keys are shown but those that every kind has.
    fn is_main(&self, record: &Slot<'_>, key: KeyShape<'_>) -> bool {
        if record.node.is_some_and(|row| row.get("cells").is_some()) {
            return false;
        }
        if ALWAYS_SHOWN.contains(&key.name) {
            return true;
        }
        if record.path.len() > self.depth {
            let holds_chosen_keys = matches!(key.shape.form(), ShapeForm::Map { .. });
            return holds_chosen_keys || record.shape().keys().len() <= 4;
        }
        let format = &self.request.library.pack.format;
        let is_common = format.kinds.all().all(|kind| format.shape(kind).key(key.name).is_some());
        self.kind.is_none() || !is_common
    }

    fn unknown_field(&mut self, record: &Slot<'_>, written: &Field) -> FormField {
        let mut path = record.path.clone();
        path.push(PathStep::Key(written.key.to_string()));
        FormField {
            path,
            label: written.key.to_string(),
            help: String::new(),
            is_required: false,
            is_written: true,
            is_main: true,
            problems: self.take_problems(written.key_span.start()..written.node.span.end()),
            other_shapes: Vec::new(),
            input: FormInput::Raw { value: as_text(&written.node.to_json()) },
        }
    }
}

fn written_fields<'a>(slot: &Slot<'a>) -> &'a [Field] {
    slot.node.map(|table| table.fields()).unwrap_or_default()
}

fn other_shapes(slot: &Slot<'_>) -> Vec<OtherShape> {
    let all = alternatives(slot.allowed);
    let mut others = Vec::new();
    if all.len() == 1 {
        return others;
    }
    let current = slot.shape();
    let written = slot.written();
    for (index, shape) in all.into_iter().enumerate() {
        if shape != current && converted(&written, current, shape).is_some() {
            others.push(OtherShape { index, noun: shape.noun() });
        }
    }
    others
}

/// The same for all fields that have the same things to pick from.
fn options_name(slot: &Slot<'_>) -> String {
    let shape = slot.shape();
    let kind = match shape.form() {
        ShapeForm::Scalar { kind: Some(kind), .. } => kind.key(),
        _ => "",
    };
    format!("{:?} {kind} {}", shape.value_format(), shape.words().join(" "))
}

fn pick_options(completions: Vec<Completion>) -> Vec<PickOption> {
    let mut options = IndexMap::new();
    for Completion { label, kind, detail, .. } in completions {
        let shown = match label.split_once(':') {
            _ if kind != CompletionKind::Entry => label.clone(),
            Some((of_kind, _)) => format!("{detail} ({of_kind})"),
            None => detail,
        };
        options.insert(label, shown);
    }
    options.into_iter().map(|(value, label)| PickOption { value, label }).collect()
}

fn label_of(key: &str) -> String {
    let mut words = Vec::new();
    for word in key.split('_') {
        let is_abbreviation = ABBREVIATIONS.contains(&word);
        words.push(if is_abbreviation { word.to_uppercase() } else { word.into() });
    }
    title_of(&words.join(" "))
}

fn yes_or_no(written: &str) -> String {
    match written {
        "true" => "Yes".into(),
        "false" => "No".into(),
        other => other.into(),
    }
}

fn as_text(value: &Json) -> String {
    match value {
        Json::Null => String::new(),
        Json::String(text) => text.clone(),
        other => other.to_string(),
    }
}
