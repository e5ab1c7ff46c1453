//! Working out what a key that the format lacks was meant to be.

use std::sync::Arc;

use crate::diagnostic::{
    Diagnostic, Place, Safety, SourceFile, Suggestion, closest, codes, listed, quoted, toml_string,
};
use crate::dice::RollRange;
use crate::format::{KeyShape, Shape, ShapeForm};
use crate::language::Labels;
use crate::source::{Field, Node, Value};
use crate::text::fold;

/// Words that other formats and blog posts use, with the key that means the same here.
const SYNONYMS: &[(&str, &str)] = &[
    ("description", "text"),
    ("desc", "text"),
    ("effect", "text"),
    ("result", "text"),
    ("file", "text_file"),
    ("path", "text_file"),
    ("include", "text_file"),
    ("title", "name"),
    ("name", "title"),
    ("cost", "price"),
    ("quantity", "count"),
    ("qty", "count"),
    ("amount", "count"),
    ("type", "category"),
    ("ac", "ac_bonus"),
    ("hd", "hit_die"),
    ("hit_dice", "hd"),
    ("hit_points", "hp"),
    ("armor_class", "ac"),
    ("speed", "move"),
    ("movement", "move"),
    ("ml", "morale"),
    ("number_appearing", "appearing"),
    ("special", "abilities"),
    ("loot", "treasure"),
    ("choices", "of"),
    ("options", "of"),
    ("values", "of"),
    ("description", "help"),
    ("plural", "heading"),
    ("fields", "keys"),
    ("abilities", "features"),
    ("starting_equipment", "equipment"),
    ("spell_list", "spells"),
    ("entries", "rows"),
    ("r", "range"),
    ("t", "target"),
    ("d", "duration"),
    ("strength", "str"),
    ("dexterity", "dex"),
    ("constitution", "con"),
    ("intelligence", "int"),
    ("wisdom", "wis"),
    ("charisma", "cha"),
    ("house_rules", "system"),
];

/// Words that games put in a stat block or a room. They are meant as they stand, however near to
/// one of an entry's keys they are.
const GAME_WORDS: &[&str] = &[
    "ab",
    "age",
    "al",
    "align",
    "alignment",
    "area",
    "arms",
    "atk",
    "att",
    "aura",
    "av",
    "bane",
    "cha",
    "clues",
    "con",
    "cr",
    "damage",
    "def",
    "defense",
    "dex",
    "diet",
    "dmg",
    "doors",
    "dr",
    "drive",
    "exp",
    "fame",
    "fears",
    "foes",
    "gp",
    "hates",
    "hazards",
    "hex",
    "hit",
    "home",
    "hooks",
    "init",
    "int",
    "lair",
    "level",
    "light",
    "likes",
    "lore",
    "love",
    "loves",
    "magic",
    "map",
    "morals",
    "motive",
    "mp",
    "needs",
    "notes",
    "npcs",
    "role",
    "rumors",
    "san",
    "save",
    "saves",
    "secrets",
    "senses",
    "size",
    "smell",
    "sounds",
    "sp",
    "stealth",
    "str",
    "sv",
    "tactics",
    "terrain",
    "tests",
    "thac0",
    "traits",
    "trap",
    "traps",
    "tricks",
    "wands",
    "wards",
    "wil",
    "will",
    "wis",
    "wounds",
    "xp",
];

/// The unknown keys that found no place in their table.
#[derive(Default)]
pub struct RemovedKeys {
    /// A key was dropped with no guess at its meaning, so the table may lack something.
    pub has_lost_a_key: bool,
    /// Keys of the whole entry that were written under one of its inner headings.
    pub misplaced: Vec<Field>,
}

/// Renames or removes each key that `shape` lacks.
///
/// `outer` is the shape of the entry, if `table` is only a part of it.
pub fn mend(
    table: &mut Node,
    shape: Shape<'_>,
    outer: Option<Shape<'_>>,
    file: &Arc<SourceFile>,
    problems: &mut Vec<Diagnostic>,
) -> RemovedKeys {
    let is_patch = table.is_true("patches");
    let Value::Table(fields) = &mut table.value else { return RemovedKeys::default() };
    let unknown: Vec<_> = fields.extract_if(.., |field| shape.key(&field.key).is_none()).collect();

    if let Some(problem) = numbered_rows(&unknown, shape, file) {
        problems.push(problem);
        table.flawed = true;
        return RemovedKeys::default();
    }

    let mut mender = KeyMender {
        fields,
        shape,
        outer,
        heading: file.at(table.span),
        may_be_missing_key: unknown.len() == 1 && !is_patch,
        removed: RemovedKeys::default(),
    };
    for field in unknown {
        let is_reported = field.node.flawed;
        let problem = mender.mend(field);
        if !is_reported {
            problems.push(problem);
        }
    }
    mender.removed
}

/// Rows that are written as `1 = "…"` are one mistake, however many they are.
fn numbered_rows(
    unknown: &[Field],
    shape: Shape<'_>,
    file: &Arc<SourceFile>,
) -> Option<Diagnostic> {
    let first = unknown.first()?;
    let is_numbered = |field: &Field| field.key.parse::<RollRange>().is_ok();
    if shape.key("rows").is_none() || !unknown.iter().all(is_numbered) {
        return None;
    }
    let message = "a table's rows are a list, not numbered keys";
    let help = "write `rows = [\"first\", \"second\"]`, \
                or `rows = [{ roll = \"1-2\", text = \"...\" }]`";
    Some(Diagnostic::new(codes::UNKNOWN_KEY, file.at(first.key_span), message).help(help))
}

/// Deals with the unknown keys of one table.
struct KeyMender<'a> {
    /// The table's known keys.
    fields: &'a mut Vec<Field>,
    shape: Shape<'a>,
    outer: Option<Shape<'a>>,
    /// The table's heading, or the whole of it if it is in curly brackets.
    heading: Place,
    /// Whether the unknown key may be taken for a required one, however it is spelled.
    may_be_missing_key: bool,
    removed: RemovedKeys,
}

impl<'a> KeyMender<'a> {
    /// Finds a place for one unknown key, and says what was wrong.
    fn mend(&mut self, mut field: Field) -> Diagnostic {
        let place = self.heading.file.at(field.key_span);
        let message = format!("{} is not a key of {}", quoted(&field.key), self.shape.noun());
        let problem = Diagnostic::new(codes::UNKNOWN_KEY, place, message);

        if self.is_misplaced(&field) {
            self.removed.misplaced.push(field);
            return problem.help(format!(
                "every key belongs to the heading above it; move this one up, to before `{}`",
                self.heading.text()
            ));
        }

        if let Some(guess) = self.guess(&field)
            && let Some(meant) = self.shape.key(guess.value)
        {
            let fits = meant.shape.accepts(&field.node.value);
            let is_open = may_be_a_new_key(&field.key, meant.name, self.shape);
            let help = if is_open {
                guess_or_new_key_help(&field.key, meant.name, self.shape)
            } else {
                renaming_help(&field.key, meant.name, self.shape)
            };
            let mut problem = problem.help(help);
            if guess.is_certain && fits && !is_open {
                let safety = safety_of_renaming(&field.key, meant.name, self.shape);
                problem = problem.fix(safety, Some(meant.name.into()));
            }
            field.key = meant.name.into();
            field.node.flawed |= !fits;
            self.fields.push(field);
            return problem;
        }

        if let Some(meant) = join_to_its_list(&mut field, self.fields, self.shape) {
            let problem = problem.help(format!("did you mean `{meant}`?"));
            // Only headings may be repeated, so only they are mended by the right spelling.
            if !self.heading.file.at(field.node.span).text().starts_with("[[") {
                return problem;
            }
            let safety = safety_of_renaming(&field.key, &meant, self.shape);
            return problem.fix(safety, Some(meant));
        }

        self.removed.has_lost_a_key = true;
        problem.help(what_there_is(self.shape, &field.key))
    }

    /// `text` and `text_file` are two ways to write one key.
    fn has(&self, key: &str) -> bool {
        let is_text = |key: &str| matches!(key, "text" | "text_file");
        self.fields.iter().any(|known| known.key == key || (is_text(&known.key) && is_text(key)))
    }

    /// Whether it is a key of the whole entry that stands below an inner heading.
    fn is_misplaced(&self, field: &Field) -> bool {
        let has_heading = self.heading.text().starts_with('[');
        has_heading
            && !is_labels(self.shape)
            && self.outer.is_some_and(|outer| outer.key(&field.key).is_some())
    }

    /// The key that `field` was meant to be, among those that the table does not have.
    fn guess(&self, field: &Field) -> Option<Suggestion<&'a str>> {
        let is_absent = |key: &KeyShape<'_>| !self.has(key.name);
        let absent: Vec<_> = self.shape.keys().filter(is_absent).collect();

        if is_labels(self.shape)
            && let Some(meant) = label_that_says(&field.key, &absent)
        {
            return Some(Suggestion { value: meant, is_certain: false });
        }
        if let Some(meant) = synonym(&field.key, &absent) {
            return Some(Suggestion { value: meant, is_certain: false });
        }
        if let Some(near) = closest(&field.key, absent.iter().map(|key| (key.name, key.name)))
            && !is_a_word_of_its_own(&field.key, near.value, self.shape)
        {
            return Some(near);
        }
        if self.may_be_missing_key
            && let Some(meant) = missing_key_that_suits(&field.node, self.shape, &absent)
        {
            return Some(Suggestion { value: meant, is_certain: false });
        }
        None
    }
}

/// A designer takes the English that is printed for the label's key: `hd` for `monster_hd`.
fn label_that_says<'f>(written: &str, absent: &[KeyShape<'f>]) -> Option<&'f str> {
    let words = fold(&written.replace('_', " "));
    // A key that differs only in its capitals is a slip, which can be mended for certain.
    if absent.iter().any(|key| key.name.eq_ignore_ascii_case(written)) {
        return None;
    }
    let says_it = |name: &&str| Labels::english().by_key(name).is_some_and(|en| fold(en) == words);
    absent.iter().map(|key| key.name).find(says_it)
}

/// Whether a key of an entry is no slip for `near`, though it is spelled much like it.
fn is_a_word_of_its_own(written: &str, near: &str, shape: Shape<'_>) -> bool {
    let written = written.to_lowercase();
    let differs_by_a_plural = written.trim_end_matches('s') == near.trim_end_matches('s');
    if shape.key("fields").is_none() || differs_by_a_plural {
        return false;
    }
    // Any short word is a letter or two from `hp`, `ac` or `key`.
    let is_short = written.chars().count() <= 3;
    GAME_WORDS.contains(&written.as_str()) || (is_short && may_be_a_new_key(&written, near, shape))
}

/// Each game has its own keys for a declared kind, so only a plain typo is surely `near`.
fn may_be_a_new_key(written: &str, near: &str, shape: Shape<'_>) -> bool {
    shape.has_advice() && safety_of_renaming(written, near, shape) == Safety::Unsafe
}

fn synonym<'f>(written: &str, absent: &[KeyShape<'f>]) -> Option<&'f str> {
    let written = written.to_lowercase();
    let has_label =
        |key: &&KeyShape<'f>| key.label.is_some_and(|label| fold(label) == fold(&written));
    if let Some(key) = absent.iter().find(has_label) {
        return Some(key.name);
    }
    let mut names = absent.iter().map(|key| key.name);
    names.find(|&name| SYNONYMS.contains(&(written.as_str(), name)))
}

/// One unknown key and one missing key that its value would suit are the same mistake.
fn missing_key_that_suits<'f>(
    node: &Node,
    shape: Shape<'_>,
    absent: &[KeyShape<'f>],
) -> Option<&'f str> {
    let missing: Vec<_> = absent.iter().filter(|key| shape.requires(key.name)).collect();
    let [key] = missing[..] else { return None };
    if !key.shape.accepts(&node.value) {
        return None;
    }

    // Where only fixed words may stand, the value has to be one of them.
    let spellings = key.shape.spellings();
    let is_word = |text: &str| spellings.iter().any(|word| word.eq_ignore_ascii_case(text));
    if spellings.is_empty() || node.text().is_some_and(is_word) { Some(key.name) } else { None }
}

/// Moves the items of `stray` into the list whose key it misspells, and returns that key.
/// This happens when one heading of several has a slip.
fn join_to_its_list(stray: &mut Field, fields: &mut [Field], shape: Shape<'_>) -> Option<String> {
    let keys = fields.iter().enumerate().map(|(index, field)| (field.key.as_str(), index));
    let near = closest(&stray.key, keys)?;
    if !near.is_certain {
        return None;
    }
    let list = &mut fields[near.value];
    if is_a_word_of_its_own(&stray.key, &list.key, shape)
        || may_be_a_new_key(&stray.key, &list.key, shape)
    {
        return None;
    }
    let Value::List(items) = &mut list.node.value else { return None };
    let Value::List(more) = &mut stray.node.value else { return None };
    items.append(more);
    Some(list.key.to_string())
}

fn safety_of_renaming(written: &str, meant: &str, shape: Shape<'_>) -> Safety {
    // A house rule changes the whole game, and the designer may want one that does not exist.
    if Shape::manifest().child("system").is_some_and(|system| is_within(shape, system)) {
        return Safety::Unsafe;
    }
    // It may as well be a second try at a key that the table has already.
    match closest(written, shape.keys().map(|key| (key.name, key.name))) {
        Some(near) if near.is_certain && near.value == meant => {
            Safety::of_respelling(written, meant)
        }
        _ => Safety::Unsafe,
    }
}

/// Whether `shape` is `outer`, or that of one of its keys.
fn is_within(shape: Shape<'_>, outer: Shape<'_>) -> bool {
    let has_shape = |key: KeyShape<'_>| match key.shape.form() {
        ShapeForm::List(item) => item == shape,
        _ => key.shape == shape,
    };
    shape == outer || outer.keys().any(has_shape)
}

fn renaming_help(written: &str, meant: &str, shape: Shape<'_>) -> String {
    if changes_a_word(written, meant) {
        let keys = what_there_is(shape, written);
        format!("the nearest key is `{meant}`, which may mean something else; {keys}")
    } else {
        format!("did you mean `{meant}`?")
    }
}

fn guess_or_new_key_help(written: &str, meant: &str, shape: Shape<'_>) -> String {
    format!("did you mean `{meant}`? If not: {}", how_to_add_a_key(shape, written))
}

/// Whether two keys of several words differ by a whole word, which may be its opposite.
fn changes_a_word(written: &str, meant: &str) -> bool {
    let words = written.split('_').count();
    words > 1
        && words == meant.split('_').count()
        && Safety::of_respelling(written, meant) == Safety::Unsafe
}

fn is_labels(shape: Shape<'_>) -> bool {
    Shape::manifest().child("labels") == Some(shape)
}

/// Tells which keys a table can have, to someone who wrote `written`.
fn what_there_is(shape: Shape<'_>, written: &str) -> String {
    if shape == Shape::manifest() {
        let is_key_of_pack = shape.child("pack").is_some_and(|pack| pack.key(written).is_some());
        if is_key_of_pack {
            return "put it under the heading `[pack]`".into();
        }
        let headings = listed(shape.keys().map(|key| format!("`[{}]`", key.name)), "and");
        return format!("it has {headings}; entries go in other files");
    }
    if is_labels(shape) {
        return "the page Labels in glogc's manual lists every label, with its English".into();
    }
    if Shape::manifest().child("system") == Some(shape) {
        return "the page Keys in glogc's manual lists every house rule".into();
    }

    // From `aliases` on come the keys that every entry has.
    let main_keys = shape.keys().take_while(|key| key.name != "aliases");
    let main_keys = listed(main_keys.map(|key| format!("`{}`", key.name)), "and");
    if shape.key("fields").is_none() {
        return format!("its keys are {main_keys}");
    }
    format!("its main keys are {main_keys}; {}", how_to_add_a_key(shape, written))
}

fn how_to_add_a_key(shape: Shape<'_>, written: &str) -> String {
    shape.with_advice(format!(
        "to print a line of your own, write `fields = {{ {} = \"...\" }}`",
        toml_string(written)
    ))
}
