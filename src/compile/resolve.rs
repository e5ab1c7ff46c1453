//! Checking each value by its format, and replacing each reference by the id that it stands for.

use std::borrow::Cow;
use std::str::FromStr;
use std::sync::Arc;

use compact_str::CompactString;

use super::book;
use super::fault_messages::is_short;
use super::scope::{Scope, Unresolved, as_reference};
use crate::diagnostic::{
    Diagnostic, Place, Safety, Slip, SourceFile, Span, closest, codes, listed, quoted, toml_string,
};
use crate::dice::{Dice, Die, RollRange};
use crate::format::{KeyFormat, Shape, ShapeForm, ValueFormat};
use crate::library::{InTable, Mention, Targets};
use crate::model::{Key, Kind, Money, Price, Selector, Slots, TABLES_KEY, TableDie};
use crate::source::{Field, Node, TextFile, Value};
use crate::text::{fold, is_id, slug, tidy};

const MAX_CATEGORIES_LISTED: usize = 20;

/// Walks one entry or manifest along its shape.
pub struct Resolver<'a> {
    pub scope: &'a Scope<'a>,
    pub file: &'a Arc<SourceFile>,
    /// Where the entry's `text` is, if it is not in `file`.
    pub text_file: Option<&'a TextFile>,
    pub targets: Targets,
    pub problems: Vec<Diagnostic>,
    /// The outermost key on the way to the value at hand.
    under: CompactString,
    /// Where that value is, if it is in one of the entry's `tables`.
    in_table: Option<InTable>,
    /// Whether that value is in a list, other than that of the entry's `tables`.
    is_listed: bool,
    /// `None` in a manifest.
    pub entry: Option<&'a Key>,
    /// Whether it reads `remove`, where it is no use to add the entry that is missing.
    is_for_remove: bool,
}

impl<'a> Resolver<'a> {
    pub fn new(scope: &'a Scope<'a>, file: &'a Arc<SourceFile>) -> Self {
        let language = scope.language.clone();
        let targets = Targets { notation: scope.notation, language, ..Targets::default() };
        Self {
            scope,
            file,
            text_file: None,
            targets,
            problems: Vec::new(),
            under: CompactString::default(),
            in_table: None,
            is_listed: false,
            entry: None,
            is_for_remove: false,
        }
    }

    pub fn for_remove(scope: &'a Scope<'a>, file: &'a Arc<SourceFile>) -> Self {
        Self { is_for_remove: true, ..Self::new(scope, file) }
    }

    pub fn walk(&mut self, node: &mut Node, shape: Shape<'_>) {
        if self.resolve_counted(node, shape) {
            return;
        }
        let one_off = as_one_off(node, shape);
        let problems_before = self.problems.len();
        self.walk_meant(node, shape);

        // What has a sure fix is a slip, and anything else may need no entry.
        if let Some(one_off) = one_off
            && let Some(problem) = self.problems.get_mut(problems_before)
            && problem.code == codes::UNKNOWN_REFERENCE
            && problem.fix.is_none()
            && let Some(help) = &mut problem.help
        {
            let joint = if help.ends_with('?') { " If not," } else { ";" };
            let one_off = toml_string(&one_off);
            *help = format!("{help}{joint} a one-off can be `{{ text = {one_off} }}`");
        }
    }

    fn walk_meant(&mut self, node: &mut Node, shape: Shape<'_>) {
        let shape = shape.meant(node);
        match (shape.form(), &mut node.value) {
            (ShapeForm::List(inner), Value::List(items)) => {
                let was_listed = std::mem::replace(&mut self.is_listed, true);
                for item in items {
                    self.walk(item, inner);
                }
                self.is_listed = was_listed;
            }
            (ShapeForm::Record | ShapeForm::Map { .. }, Value::Table(fields)) => {
                self.walk_fields(fields, shape);
            }
            (ShapeForm::Scalar { kind, .. }, _) => self.visit_scalar(node, shape, kind),
            _ => {}
        }
    }

    fn walk_fields(&mut self, fields: &mut [Field], shape: Shape<'_>) {
        let is_outermost = self.under.is_empty();
        for field in fields {
            if is_outermost {
                self.under.clone_from(&field.key);
            }
            match shape.key_format() {
                KeyFormat::Any => {}
                KeyFormat::Lint => self.check_lint_key(field),
                KeyFormat::Reference(kind) => {
                    let found = self.scope.find(Some(kind), &field.key);
                    let id = self.follow(found, Some(kind), field.key_span);
                    field.key = id.unwrap_or_default().into();
                }
            }
            let Some(child) = shape.child(&field.key) else { continue };
            if is_outermost && field.key == TABLES_KEY {
                self.walk_tables(&mut field.node, child);
            } else {
                self.walk(&mut field.node, child);
            }
        }
    }

    /// Keeps track of the table and its key, since either may be a secret.
    fn walk_tables(&mut self, list: &mut Node, shape: Shape<'_>) {
        let ShapeForm::List(table_shape) = shape.form() else { return };
        let Value::List(tables) = &mut list.value else { return };
        for (index, table) in tables.iter_mut().enumerate() {
            let Value::Table(fields) = &mut table.value else { continue };
            for field in fields {
                self.in_table = Some(InTable { index, under: field.key.clone() });
                if let Some(child) = table_shape.child(&field.key) {
                    self.walk(&mut field.node, child);
                }
            }
        }
        self.in_table = None;
    }

    /// Whether the text at hand is printed in a row, a list or a box, which no break can leave.
    pub(super) fn is_in_one_column(&self) -> bool {
        let key = self.in_table.as_ref().map_or(&*self.under, |table| &table.under);
        match key {
            "gm_notes" => true,
            // Features and chapters are running text.
            "features" | "book" => false,
            _ => self.is_listed,
        }
    }

    pub(super) fn add_mention(&mut self, target: &Key, is_link: bool, place: Place) {
        self.targets.mentions.push(Mention {
            target: target.clone(),
            under: self.under.clone(),
            in_table: self.in_table.clone(),
            is_link,
            in_gm_box: false,
            place,
        });
    }

    /// `kind` is the kind of entry that the value has to name, if it is a reference.
    fn visit_scalar(&mut self, node: &mut Node, shape: Shape<'_>, kind: Option<Kind>) {
        let problems_before = self.problems.len();
        let loose_ends_before = self.targets.loose_ends.len();
        let is_reported = node.flawed;

        if let Err(slip) = self.check_scalar(node, shape, kind) {
            self.problems.push(slip.at(self.file.at(node.span)));
            *node = shape.stand_in(node.span);
        }

        // A flawed value is resolved like any other, but nothing more is said about it.
        if is_reported {
            self.problems.truncate(problems_before);
            self.targets.loose_ends.truncate(loose_ends_before);
        }
    }

    /// Fails if the value is of no use, and a stand-in has to take its place.
    fn check_scalar(
        &mut self,
        node: &mut Node,
        shape: Shape<'_>,
        kind: Option<Kind>,
    ) -> Result<(), Slip> {
        match shape.value_format() {
            // The schema has checked all there is to check.
            ValueFormat::Plain | ValueFormat::Word => {}
            // These were checked with the rest of the game, before any entry was read.
            ValueFormat::Stat | ValueFormat::Formula => {}
            ValueFormat::Text => {
                if let Some(text) = node.text() {
                    self.check_text(text, node.span);
                }
            }
            ValueFormat::Reference => self.resolve_reference(node, kind),
            ValueFormat::Selector => self.resolve_selector(node, kind),
            ValueFormat::Lint => self.check_lint_value(node),
            ValueFormat::Name => check_name(&as_text(node))?,
            ValueFormat::Id => check_id(&as_text(node))?,
            ValueFormat::Category => self.check_category(&as_text(node))?,
            ValueFormat::Image => self.check_image(&as_text(node), self.file.at(node.span))?,
            ValueFormat::Color => book::check_color(&as_text(node))?,
            ValueFormat::Font => book::check_font(&as_text(node), self.scope)?,
            ValueFormat::Kind => book::resolve_kind(node, self.scope)?,
            ValueFormat::Die => check_parses::<Die>(node)?,
            ValueFormat::Roll => check_parses::<RollRange>(node)?,
            ValueFormat::Slots => check_parses::<Slots>(node)?,
            ValueFormat::Dice => self.check_amount::<Dice>(node)?,
            ValueFormat::TableDie => self.check_amount::<TableDie>(node)?,
            ValueFormat::Price => self.check_price(node, &shape.words())?,
            ValueFormat::Money => self.check_amount::<Money>(node)?,
        }
        Ok(())
    }

    /// Checks a value in which the pack's language may group thousands with dots, or have coins of
    /// its own. It is respelled, so that it reads the same in a pack of another language.
    fn check_amount<T: FromStr<Err = Slip>>(&self, node: &mut Node) -> Result<(), Slip> {
        if let Value::Text(text) = &mut node.value {
            let ungrouped = self.scope.notation.without_grouping_dots(text);
            *text = self.scope.language.with_coins_as_metals(&ungrouped);
        }
        check_parses::<T>(node)
    }

    /// A price is a sum, or one of the game's `words`, which gets the spelling that it has there.
    fn check_price(&self, node: &mut Node, words: &[&str]) -> Result<(), Slip> {
        let written = as_text(node).into_owned();
        let in_lower_case = written.trim().to_lowercase();
        if let Some(&word) = words.iter().find(|word| word.to_lowercase() == in_lower_case) {
            node.value = Value::Text(word.into());
            return Ok(());
        }
        let as_sum = self.check_amount::<Price>(node);
        if as_sum.is_ok() || words.is_empty() || written.contains(char::is_numeric) {
            return as_sum;
        }

        let choices = listed(words.iter().map(|word| quoted(toml_string(word))), "or");
        let mut help = format!("write {choices}, or a sum such as `\"40 sp\"`");
        if let Some(near) = closest(&written, words.iter().map(|&word| (word, word))) {
            help = format!("did you mean {}? {help}", quoted(toml_string(near.value)));
        }
        Err(Slip::new(format!("{} is not a price in this game", quoted(&written))).help(help))
    }

    /// A selector is a reference, `kind:*` for all the entries of a kind, or `tag:name`.
    fn resolve_selector(&mut self, node: &mut Node, kind: Option<Kind>) {
        let written = as_text(node);
        if let Some(tag) = Selector::tag_in(&written, self.scope.kinds()) {
            self.check_tag(tag, node.span);
            return;
        }
        match self.scope.kinds().split_prefix(&written) {
            (Some(whole_kind), "*") => node.value = Value::Text(format!("{whole_kind}:*")),
            _ => self.resolve_reference(node, kind),
        }
    }

    fn check_tag(&mut self, written: &str, span: Span) {
        let tags = &self.scope.index.tags;
        if !self.scope.is_complete || tags.contains_key(&fold(written)) {
            return;
        }

        let message = format!("no entry has the tag {}", quoted(written));
        let mut help =
            format!("add `tags = [{}]` to the entries that belong here", toml_string(written));
        let mut meant = None;
        if let Some(near) = closest(written, tags.values().map(|tag| (tag.as_str(), tag))) {
            let selector = toml_string(&format!("{}:{}", Selector::TAG_PREFIX, near.value));
            help = format!("did you mean {}?", quoted(&selector));
            if near.is_certain {
                meant = Some(selector);
            }
        }
        let slip = Slip::new(message).code(codes::UNKNOWN_REFERENCE).help(help);
        self.problems.push(slip.at(self.file.at(span)).fix(Safety::Unsafe, meant));
    }

    fn resolve_reference(&mut self, node: &mut Node, kind: Option<Kind>) {
        let scope = self.scope;
        let by_map_key =
            kind.and_then(|kind| scope.find_by_map_key(kind, node, self.entry, &self.under));
        let found = by_map_key.unwrap_or_else(|| scope.find(kind, &as_text(node)));
        let resolved = self.follow(found, kind, node.span);
        node.flawed |= resolved.is_none();
        node.value = Value::Text(resolved.unwrap_or_default());
    }

    /// Returns what the reference is to become, or reports why it leads nowhere.
    fn follow(
        &mut self,
        found: Result<&Key, Unresolved>,
        kind: Option<Kind>,
        span: Span,
    ) -> Option<String> {
        let place = self.file.at(span);
        match found {
            Ok(key) => {
                self.add_mention(key, false, place);
                Some(as_reference(key, kind))
            }
            Err(reason) => {
                self.report_unresolved(reason, place);
                None
            }
        }
    }

    pub(super) fn report_unresolved(&mut self, reason: Unresolved, place: Place) {
        let problem = match reason {
            Unresolved::FollowsFromAnotherMistake => return,
            Unresolved::NoSuchEntry(slip) if self.is_for_remove => slip.at(place).help(
                "`remove` drops only what is inherited; delete an entry of your own from its file",
            ),
            Unresolved::NoSuchEntry(slip) | Unresolved::Ambiguous(slip) => slip.at(place),
            // The fix is unsafe, since the entry that was meant may not be written yet.
            Unresolved::Mistaken { slip, meant } => {
                slip.at(place).fix(Safety::Unsafe, meant.as_deref().map(toml_string))
            }
        };
        self.problems.push(problem);
    }

    /// Checks a key of `[lints]`. A wrong one becomes the lint that it surely means, or empty.
    fn check_lint_key(&mut self, field: &mut Field) {
        let Some(UnknownLint { slip, meant }) = self.unknown_lint(&field.key) else { return };
        let safety = Safety::of_respelling(&field.key, meant.unwrap_or_default());
        let problem = slip.code(codes::UNKNOWN_KEY).at(self.file.at(field.key_span));
        self.problems.push(problem.fix(safety, meant.map(String::from)));
        field.key = meant.unwrap_or_default().into();
    }

    /// Checks an item of `allow`, and mends it in the same way.
    fn check_lint_value(&mut self, node: &mut Node) {
        let written = as_text(node);
        let Some(UnknownLint { slip, meant }) = self.unknown_lint(&written) else { return };
        let safety = Safety::of_respelling(&written, meant.unwrap_or_default());
        let problem = slip.at(self.file.at(node.span));
        self.problems.push(problem.fix(safety, meant.map(toml_string)));
        node.value = Value::Text(meant.unwrap_or_default().into());
    }

    fn unknown_lint(&self, written: &str) -> Option<UnknownLint> {
        let lints = &self.scope.lints;
        if lints.iter().any(|lint| lint.eq_ignore_ascii_case(written)) {
            return None;
        }
        if codes::ALL.iter().any(|code| code.name == written) {
            let slip = Slip::new(format!("`{written}` is always an error, and not a lint"));
            return Some(UnknownLint { slip: slip.help("mend the mistake instead"), meant: None });
        }

        let slip = Slip::new(format!("there is no lint called {}", quoted(written)));
        let Some(near) = closest(written, lints.iter().map(|&lint| (lint, lint))) else {
            let slip = slip.help("`glogc explain` lists the lints");
            return Some(UnknownLint { slip, meant: None });
        };
        let slip = slip.help(format!("did you mean `{}`?", near.value));
        let meant = if near.is_certain { Some(near.value) } else { None };
        Some(UnknownLint { slip, meant })
    }

    fn check_category(&self, written: &str) -> Result<(), Slip> {
        let categories = &self.scope.index.categories;
        if !self.scope.is_complete || categories.contains(&fold(written)) {
            return Ok(());
        }

        let help = match closest(written, categories.iter().map(|each| (each.as_str(), each))) {
            Some(near) => format!("did you mean `{}`?", near.value),
            None if categories.is_empty() => "give some items this `category`".into(),
            None => {
                let some = categories.iter().take(MAX_CATEGORIES_LISTED).map(quoted);
                format!("the categories are {}", listed(some, "and"))
            }
        };
        let message = format!("no item has the category {}", quoted(written));
        Err(Slip::new(message).code(codes::UNKNOWN_REFERENCE).help(help))
    }
}

/// What is wrong with the name of a lint.
struct UnknownLint {
    slip: Slip,
    /// The lint that it surely means.
    meant: Option<&'static str>,
}

/// The words of a reference that could also be written as `{ text = "…" }`, cut short for a help.
fn as_one_off(node: &Node, shape: Shape<'_>) -> Option<String> {
    let written = node.text()?;
    if shape.choices().next()?.value_format() != ValueFormat::Reference {
        return None;
    }
    shape.key_of_any_choice("text")?;
    Some(if is_short(written) { written } else { "…" }.into())
}

/// A value as text, since a price or a roll may be written as a number.
fn as_text(node: &Node) -> Cow<'_, str> {
    match &node.value {
        Value::Text(text) | Value::Date(text) => text.into(),
        _ => node.to_json().to_string().into(),
    }
}

fn check_parses<T: FromStr<Err = Slip>>(node: &Node) -> Result<(), Slip> {
    as_text(node).parse::<T>()?;
    Ok(())
}

fn check_name(written: &str) -> Result<(), Slip> {
    if written.trim().is_empty() {
        return Err(Slip::new("this is blank").help("write something between the quotes"));
    }
    Ok(())
}

fn check_id(written: &str) -> Result<(), Slip> {
    if is_id(&tidy(written)) {
        return Ok(());
    }
    let id = slug(written);
    let help = format!("an id is lower-case letters, digits and hyphens: write `\"{id}\"`");
    Err(Slip::new(format!("{} cannot be an id", quoted(written))).help(help))
}
