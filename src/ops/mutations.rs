//! A sound pack, broken in one place at a time, must give one diagnostic, at that place.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use globset::GlobSet;
use rayon::prelude::*;

use super::built_in_tests::copy_of;
use super::check::check_roots;
use crate::diagnostic::{Diagnostic, SourceFile};
use crate::dice::{RollRange, Roller, Seeded};
use crate::format::{Shape, ShapeForm, ValueFormat};
use crate::source::{Field, MemoryFiles, Node, Root, Sources, Value, parse};

const TRIED_OF_EACH_KIND: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
enum MutationKind {
    DropKey,
    RenameKey,
    ChangeType,
    MisspellReference,
    ShiftRoll,
}

impl MutationKind {
    const ALL: [Self; 5] = [
        Self::DropKey,
        Self::RenameKey,
        Self::ChangeType,
        Self::MisspellReference,
        Self::ShiftRoll,
    ];
}

/// A change that makes the content invalid, by the schema or by the rules.
struct Mutation {
    kind: MutationKind,
    file: Arc<SourceFile>,
    cut: Range<usize>,
    text: String,
    /// Where the diagnostic has to start, as the file was before.
    blamed: Range<usize>,
}

impl Mutation {
    /// Checks the mutated pack, and says what is wrong with the diagnostics, if anything.
    fn failure(&self, sound: &Sources) -> Option<String> {
        let mut text = self.file.text.to_string();
        text.replace_range(self.cut.clone(), &self.text);
        let mut sources = sound.clone();
        sources.set_unsaved(&self.file.path, text);

        let found = check_roots(&sources, &[root()]).diagnostics;
        if let [only] = &found[..]
            && self.is_blamed_by(only)
        {
            return None;
        }

        let Self { kind, text, .. } = self;
        let place = self.file.at(self.cut.clone());
        let said: Vec<_> =
            found.iter().take(3).map(|each| format!("{:?} {}", each.place, each.message)).collect();
        Some(format!("{kind:?} at {place:?} to `{text}` gave {}: {said:?}", found.len()))
    }

    fn is_blamed_by(&self, diagnostic: &Diagnostic) -> bool {
        let allowed = self.blamed.start..=self.blamed.end + self.text.len();
        let place = &diagnostic.place;
        place.file.path == self.file.path && allowed.contains(&place.span.start())
    }
}

/// Collects the mutations of one file.
struct MutationFinder<'a> {
    file: &'a Arc<SourceFile>,
    found: &'a mut Vec<Mutation>,
}

impl MutationFinder<'_> {
    fn add(&mut self, kind: MutationKind, cut: &Range<usize>, text: &str, blamed: &Range<usize>) {
        self.found.push(Mutation {
            kind,
            file: Arc::clone(self.file),
            cut: cut.clone(),
            text: text.into(),
            blamed: blamed.clone(),
        });
    }

    /// `list` runs from the key of the list that the node is in to the end of that list.
    fn walk(&mut self, node: &Node, shape: Shape<'_>, list: &Range<usize>) {
        let shape = shape.meant(node);
        let span = node.span.range();
        match (shape.form(), &node.value) {
            (ShapeForm::List(item_shape), Value::List(items)) => {
                for item in items {
                    self.walk(item, item_shape, list);
                }
            }
            (ShapeForm::Record, Value::Table(fields)) => {
                for field in fields {
                    self.mutate_field(field, shape, &span);
                    let whole_field = field.key_span.start()..field.node.span.range().end;
                    let list = if field.node.items().is_empty() { list } else { &whole_field };
                    self.walk(&field.node, shape.child(&field.key).unwrap(), list);
                }
            }
            (_, Value::Text(name)) if shape.value_format() == ValueFormat::Reference => {
                self.add(MutationKind::MisspellReference, &span, &format!("\"{name}q\""), &span);
            }
            _ if shape.value_format() == ValueFormat::Roll => self.shift_roll(&span, list),
            _ => {}
        }
    }

    fn mutate_field(&mut self, field: &Field, table_shape: Shape<'_>, table: &Range<usize>) {
        let key = field.key_span.range();
        let value = field.node.span.range();
        let is_heading = !self.file.text[key.end..].starts_with(" =");
        if is_heading {
            return;
        }

        self.add(MutationKind::RenameKey, &key, &format!("{}x", field.key), &key);

        let other_type = if matches!(field.node.value, Value::Bool(_)) { "[1]" } else { "true" };
        self.add(MutationKind::ChangeType, &value, other_type, &value);

        if table_shape.requires(&field.key) {
            let has_comma = self.file.text[value.end..].starts_with(',');
            let end = if has_comma { value.end + 1 } else { value.end };
            self.add(MutationKind::DropKey, &(key.start..end), "", table);
        }
    }

    /// Moves either end of a roll by one, which leaves a gap or an overlap in the list.
    fn shift_roll(&mut self, span: &Range<usize>, list: &Range<usize>) {
        let roll: RollRange = self.file.text[span.clone()].trim_matches('"').parse().unwrap();
        if !roll.is_closed() {
            return;
        }
        for step in [-1, 1] {
            for (low, high) in [(roll.low + step, roll.high), (roll.low, roll.high + step)] {
                if 0 < low && low <= high {
                    self.add(MutationKind::ShiftRoll, span, &format!("\"{low}-{high}\""), list);
                }
            }
        }
    }
}

fn root() -> Root {
    Root::Folder("/pack".into())
}

fn pack_with_its_own_kinds() -> Sources {
    let mut files = MemoryFiles::default();
    files.insert("pack/pack.toml", include_str!("../../tests/fixtures/shipyard/pack.toml"));
    files.insert("pack/ships.toml", include_str!("../../tests/fixtures/shipyard/ships.toml"));
    Sources::new(files)
}

fn all_mutations(sources: &Sources) -> Vec<Mutation> {
    let checked = check_roots(sources, &[root()]);
    assert!(checked.diagnostics.is_empty());
    let format = &checked.libraries[0].pack.format;

    let mut found = Vec::new();
    for path in sources.content(&root(), &GlobSet::empty()).unwrap().files {
        let file = sources.read(&path).unwrap().file;
        let (document, _) = parse(&file);
        let mut finder = MutationFinder { file: &file, found: &mut found };
        for kind in document.fields() {
            let shape = format.shape(format.kinds.by_key(&kind.key).unwrap());
            for entry in kind.node.fields() {
                finder.walk(&entry.node, shape, &(0..0));
            }
        }
    }
    found
}

fn assert_one_diagnostic_each(mutations: &[&Mutation], sound: &Sources) {
    let failures: BTreeSet<_> =
        mutations.par_iter().filter_map(|mutation| mutation.failure(sound)).collect();
    let failures = Vec::from_iter(failures);
    assert!(
        failures.is_empty(),
        "{} of {}:\n{}",
        failures.len(),
        mutations.len(),
        failures.join("\n")
    );
}

#[test]
fn one_mistake_is_one_diagnostic() {
    let sound = copy_of("bcprpg");
    let all = all_mutations(&sound);

    let roller: &mut dyn Roller = &mut Seeded::new(1);
    let mut chosen = Vec::new();
    for kind in MutationKind::ALL {
        let of_kind: Vec<_> = all.iter().filter(|mutation| mutation.kind == kind).collect();
        for _ in 0..TRIED_OF_EACH_KIND {
            chosen.push(*roller.pick(&of_kind).unwrap().unwrap());
        }
    }
    assert_one_diagnostic_each(&chosen, &sound);
}

#[test]
fn one_mistake_in_a_declared_kind_is_one_diagnostic() {
    let sound = pack_with_its_own_kinds();
    let all = all_mutations(&sound);
    assert!(all.len() > 50);
    assert_one_diagnostic_each(&Vec::from_iter(&all), &sound);
}
