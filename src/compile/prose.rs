//! What is checked inside text: links, values of the game, variables, images and marks of layout.

use std::cell::LazyCell;

use super::defaults;
use super::limits::{MAX_MARKS, too_large};
use super::resolve::Resolver;
use super::scope::Unresolved;
use crate::diagnostic::{Diagnostic, Place, Slip, Span, closest, codes, quoted};
use crate::library::{
    Found, LooseEnd, LooseKind, has_roll_prefix, rolled_name, system_value, system_value_names,
};
use crate::model::{Key, Kind};
use crate::source::{Literal, Root};
use crate::text::{
    MAX_NESTING, Mark, MarkKind, MarkSlip, Survey, find_breaks, half_links, has_any,
    links_and_words, mark_slips, scan, secret_ranges, survey, tidy,
};

impl Resolver<'_> {
    pub(super) fn check_text(&mut self, text: &str, span: Span) {
        self.targets.has_a_blank |= text.trim_start().is_empty();
        // Every mark has one of these, and so has all that nests.
        if !has_any(text, b"[{\\>*_~\n\r") {
            self.targets.bytes += text.len();
            return;
        }
        let file = self.file;
        let text_file = self.text_file.filter(|text_file| text_file.path_span == span);
        let whole = || text_file.map_or_else(|| file.at(span), |text_file| text_file.place(0..0));
        // The tests check the built-in packs, which have no pictures.
        let is_trusted = matches!(self.scope.root, Root::BuiltIn(_));
        let survey = if is_trusted { Survey::default() } else { survey(text, self.scope.notation) };
        // Each takes several bytes, so a short text is spared the counting.
        let may_have_too_many = text.len() > MAX_MARKS;
        if may_have_too_many
            && scan(text, self.scope.notation).len() + survey.images.len() > MAX_MARKS
        {
            let message = format!("this text has more than {MAX_MARKS} links, formulas and images");
            self.problems.push(too_large(whole(), message));
            return;
        }
        self.targets.bytes += text.len();

        // Finding places inside a string takes time, and most texts need none.
        let literal = LazyCell::new(|| Literal::new(file, span, text).or_in(text_file));
        let secrets = LazyCell::new(|| secret_ranges(text));
        for mark in links_and_words(text) {
            if let MarkKind::Link { target, target_start, .. } = mark.kind {
                let end = target_start + target.len();
                let mentions_before = self.targets.mentions.len();
                match self.name_to_roll(target) {
                    Some(name) => self.check_roll(target, name, end - name.len(), &literal),
                    None => self.check_link(target, literal.place(target_start..end)),
                }
                for mention in &mut self.targets.mentions[mentions_before..] {
                    mention.in_gm_box = secrets.contains(target_start);
                }
                continue;
            }
            if matches!(mark.kind, MarkKind::Value(_)) {
                self.targets.values += 1;
            }
            if !is_trusted && let Some(kind) = self.check_brackets(&mark, text) {
                self.add_loose_end(kind, literal.place(mark.range));
            }
        }
        if is_trusted {
            return;
        }

        let half_links = if has_roll_prefix(text) { half_links(text) } else { Vec::new() };
        for (range, words) in half_links.into_iter().take(MAX_MARKS) {
            if self.would_roll(words) {
                self.add_loose_end(LooseKind::HalfRoll(words.into()), literal.place(range));
            }
        }

        for MarkSlip { slip, range, shows_a_secret } in mark_slips(text).into_iter().take(MAX_MARKS)
        {
            let kind =
                if shows_a_secret { LooseKind::OpenSecret(slip) } else { LooseKind::Mark(slip) };
            self.add_loose_end(kind, literal.place(range));
        }

        if self.is_in_one_column() {
            for range in find_breaks(text).into_iter().take(MAX_MARKS) {
                let slip = Slip::new("a break does nothing in a row, a list or `gm_notes`");
                let slip = slip.help("move it to the entry's `text`, or take it out");
                self.add_loose_end(LooseKind::Mark(slip), literal.place(range));
            }
        }

        if survey.too_deep {
            let message =
                format!("this text nests lists, quotes or emphasis more than {MAX_NESTING} deep");
            let problem = Diagnostic::new(codes::TOO_LARGE, whole(), message);
            self.problems.push(problem.help("flatten it"));
        }
        if survey.too_sparse {
            let message = "a table in this text is nearly all empty cells";
            let help = "give it fewer columns, and leave a blank line after its last row";
            let problem = Diagnostic::new(codes::TOO_LARGE, whole(), message);
            self.problems.push(problem.help(help));
        }

        for image in survey.images {
            let place = literal.place(image.range);
            match self.check_image(&image.path, place.clone()) {
                Ok(()) => {}
                Err(slip) if image.is_certain => self.problems.push(slip.at(place)),
                Err(slip) => self.add_loose_end(LooseKind::Picture(slip), place),
            }
        }
    }

    fn add_loose_end(&mut self, kind: LooseKind, place: Place) {
        self.targets.loose_ends.push(LooseEnd { kind, place });
    }

    fn check_link(&mut self, target: &str, place: Place) {
        match self.scope.find(None, target) {
            Ok(key) => self.add_link(target, key, place),
            Err(Unresolved::Ambiguous(slip)) => self.problems.push(slip.at(place)),
            Err(Unresolved::Mistaken { slip, meant }) => {
                self.add_loose_end(LooseKind::Link(slip, meant), place);
            }
            Err(Unresolved::NoSuchEntry(slip)) => {
                self.add_loose_end(LooseKind::Link(slip, None), place);
            }
            Err(Unresolved::FollowsFromAnotherMistake) => {}
        }
    }

    fn add_link(&mut self, target: &str, key: &Key, place: Place) {
        self.add_mention(key, true, place);
        for written in spellings(target) {
            self.targets.links.insert(written, key.clone());
        }
    }

    /// What follows `roll:`, unless the whole target is a name, such as "Roll: Initiative".
    fn name_to_roll<'t>(&self, target: &'t str) -> Option<&'t str> {
        let name = rolled_name(target)?;
        if matches!(self.scope.names.find(None, target), Found::None) { Some(name) } else { None }
    }

    /// Whether `[[words]]` would roll on a table.
    fn would_roll(&self, words: &str) -> bool {
        let target = words.split_once('|').map_or(words, |(target, _)| target);
        let name = self.name_to_roll(target.trim_end_matches('\\').trim());
        name.is_some_and(|name| self.scope.find_rolled(self.entry, name).is_ok())
    }

    /// `name` is the end of `target`, and starts at `start` in the text.
    fn check_roll(&mut self, target: &str, name: &str, start: usize, literal: &Literal<'_>) {
        let place = literal.place(start..start + name.len());
        let table = match self.scope.find_rolled(self.entry, name) {
            Ok(table) => table,
            Err(Unresolved::Mistaken { slip, meant }) => {
                return self.add_loose_end(LooseKind::Link(slip, meant), place);
            }
            Err(Unresolved::Ambiguous(slip) | Unresolved::NoSuchEntry(slip)) => {
                return self.add_loose_end(LooseKind::Link(slip, None), place);
            }
            Err(Unresolved::FollowsFromAnotherMistake) => return,
        };

        if table.entry_length > 0 {
            self.add_mention(table.entry, true, literal.place(start..start + table.entry_length));
        }
        let inner_name = table.inner_name.map(|name| tidy(name).into_owned());
        for written in spellings(target) {
            self.targets.links.insert(written.clone(), table.entry.clone());
            self.targets.rolls.insert(written, inner_name.clone());
        }
        self.add_loose_end(LooseKind::Roll(tidy(target).into_owned()), place);
    }

    /// Checks a mark in single brackets, and returns what is left for the lints to judge.
    fn check_brackets(&self, mark: &Mark<'_>, text: &str) -> Option<LooseKind> {
        match mark.kind {
            MarkKind::Word(word) => {
                let follows_bracket = text[..mark.range.start].ends_with('[');
                if follows_bracket && self.scope.find(None, word).is_ok() {
                    let slip = Slip::new("this link is not closed").help("end it with `]]`");
                    return Some(LooseKind::Link(slip, None));
                }
                Some(LooseKind::Word(word.into()))
            }
            MarkKind::Value(path) => self.unknown_value(path).map(LooseKind::Value),
            MarkKind::Formula(_) | MarkKind::Link { .. } => None,
        }
    }

    /// What is wrong with `[system.…]` or `[kind.id.key]`. Other brackets with a dot are prose.
    fn unknown_value(&self, path: &str) -> Option<Slip> {
        let path = path.to_lowercase();
        let (head, rest) = path.split_once('.')?;
        let help = match self.scope.kinds().by_key(head) {
            Some(kind) => self.help_for_entry_value(kind, rest)?,
            None => help_for_system_value(head, rest)?,
        };
        let written = quoted(format!("[{path}]"));
        Some(Slip::new(format!("{written} is not a value that can be filled in")).help(help))
    }

    /// Returns `None` if nothing is wrong with `[kind.rest]`.
    fn help_for_entry_value(&self, kind: Kind, rest: &str) -> Option<String> {
        let (id, path) = rest.split_once('.')?;
        let has_entry = match self.scope.names.find(Some(kind), id) {
            Found::One(found) => found.id == id,
            Found::Several(_) | Found::None => false,
        };
        // Such brackets were plain prose before the kind was declared.
        if !has_entry && matches!(kind, Kind::Declared(_)) {
            return None;
        }
        let has_key = self.scope.format.shape(kind).key(first_step(path)).is_some();
        if has_key && (has_entry || !self.scope.is_complete) {
            return None;
        }
        Some("write a kind, an id and a key, as in `[item.scroll.slots]`".into())
    }
}

/// A link may be broken over two lines, and is then also looked up as one line.
fn spellings(target: &str) -> Vec<String> {
    let written = tidy(target).into_owned();
    if written.contains(['\n', '\t']) || written.contains("  ") {
        let words: Vec<_> = written.split_ascii_whitespace().collect();
        return vec![words.join(" "), written];
    }
    vec![written]
}

/// Returns `None` if `[head.rest]` is a value of `[system]`, or was not meant to be one.
fn help_for_system_value(head: &str, rest: &str) -> Option<String> {
    let exists = system_value(&defaults::SYSTEM, &defaults::VALUES, rest).is_some();
    if head == "system" && !exists {
        return Some(help_for_system_key(first_step(rest)));
    }
    if exists && strsim::osa_distance(head, "system") == 1 {
        return Some(format!("did you mean `[system.{rest}]`?"));
    }
    None
}

fn help_for_system_key(key: &str) -> String {
    let names = system_value_names(&defaults::VALUES);
    let Some(near) = closest(key, names.iter().map(|&name| (name, name))) else {
        return "the page Keys in glogc's manual lists the keys of `[system]`".into();
    };
    if near.value != key {
        return format!("did you mean `[system.{}]`?", near.value);
    }

    // The key is right, so the mistake is in what follows it.
    let first_part = defaults::VALUES[key].as_object().and_then(|parts| parts.keys().next());
    let part = first_part.map_or("1", String::as_str);
    format!("name one of its parts, as in `[system.{key}.{part}]`")
}

/// What comes before the first dot.
fn first_step(path: &str) -> &str {
    path.split_once('.').map_or(path, |(first, _)| first)
}
