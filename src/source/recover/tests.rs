//! For each kind of slip: what is marked, what mends it, and the tree that is read on.

use serde_json::{Value, json};

use super::{MAX_NESTING, Recovered, recover};
use crate::diagnostic::{Diagnostic, Safety, SourceFile, codes};
use crate::model::Kinds;

fn read(text: &str) -> Recovered {
    recover(&SourceFile::new("a.toml", text), Kinds::standard())
}

/// Checks that there is one slip, whose place is between `⟨` and `⟩`, and that `tree` is read.
#[track_caller]
fn only_slip(marked: &str, message: &str, tree: Value) -> Diagnostic {
    let start = marked.find('⟨').unwrap();
    let end = marked.find('⟩').unwrap() - '⟨'.len_utf8();
    let mut recovered = read(&marked.replace(['⟨', '⟩'], ""));
    assert_eq!(recovered.problems.len(), 1, "{:#?}", recovered.problems);

    let slip = recovered.problems.remove(0);
    assert!(slip.message.contains(message), "{}", slip.message);
    assert_eq!(slip.place.span.range(), start..end, "marked {:?}", slip.place.text());
    assert_eq!(recovered.document.to_json(), tree);
    slip
}

/// A slip with no fix.
#[track_caller]
fn guessed(marked: &str, message: &str, tree: Value) {
    assert_eq!(only_slip(marked, message, tree).replacement(), None);
}

/// A slip with a safe fix.
#[track_caller]
fn fixed(marked: &str, message: &str, fix: &str, tree: Value) {
    let slip = only_slip(marked, message, tree);
    assert_eq!(slip.replacement().as_deref(), Some(fix));
    assert_eq!(slip.fix_safety(), Some(Safety::Safe));
}

#[test]
fn headings() {
    let fog = || json!({ "spell": { "fog": { "a": 1 } } });
    fixed("⟨[spell.fog⟩\na = 1", "is not closed", "[spell.fog]", fog());
    fixed("⟨spell.fog]⟩\na = 1", "is not opened", "[spell.fog]", fog());
    fixed("⟨spell.fog⟩\na = 1", "needs square brackets", "[spell.fog]", fog());
    guessed("[⟨spell: Fog⟩]\na = 1", "has a dot between", fog());
    fixed("⟨[[a.b]⟩\nc = 1", "is not closed", "[[a.b]]", json!({ "a": { "b": [{ "c": 1 }] } }));
}

#[test]
fn the_last_word_of_a_list_is_no_heading() {
    for text in ["a = [\"fog\", mist]\nb = 1", "a = [\n  \"fog\",\n  mist]\nb = 1"] {
        let recovered = read(text);
        let marked: Vec<_> = recovered.problems.iter().map(|slip| slip.place.text()).collect();
        assert_eq!(marked, ["mist"]);
        assert_eq!(recovered.document.to_json(), json!({ "a": ["fog", "mist"], "b": 1 }));
    }
}

#[test]
fn ids_and_keys() {
    guessed("[spell.⟨Sea Fret⟩]", "cannot be an id", json!({ "spell": { "sea-fret": {} } }));
    fixed("[item.⟨龍⟩]", "outside A to Z", "\"龍\"", json!({ "item": { "龍": {} } }));
    guessed("[spell.⟨⟩]", "a name is missing", json!({ "spell": { "": {} } }));
    guessed("⟨hit die⟩ = 6", "has a space", json!({ "hit_die": 6 }));
    fixed("⟨“a b”⟩ = 6", "needs straight quotes", "\"a b\"", json!({ "a b": 6 }));
}

#[test]
fn signs() {
    fixed("⟨a:⟩ 1", "not `:`", "a =", json!({ "a": 1 }));
    fixed("⟨a ==⟩ 1", "not `==`", "a =", json!({ "a": 1 }));
    fixed("⟨a ⟩\"x\"", "`=` is missing", "a = ", json!({ "a": "x" }));
    guessed("⟨Range:⟩ far away", "not `:`", json!({ "Range": "far away" }));
    fixed("a =⟨\u{a0}⟩1", "non-breaking", " ", json!({ "a": 1 }));
}

#[test]
fn quotes() {
    let with = |text: &str| json!({ "a": text, "b": 1 });
    fixed("a = ⟨“x”⟩\nb = 1", "curly quotes", "\"x\"", with("x"));
    fixed("a = ⟨\"x”⟩\nb = 1", "closing quote is a curly one", "\"x\"", with("x"));
    guessed("a = 'it⟨'⟩s'\nb = 1", "apostrophe", with("it's"));
    guessed("a = \"6⟨\"⟩ nail\"\nb = 1", "inch mark", with("6\" nail"));
    guessed("a = \"say ⟨\"⟩no\" now\"\nb = 1", "quote ends the text", with("say \"no\" now"));
    guessed("a = ⟨\"x⟩\nb = 1", "no closing quote", with("x"));
    guessed("a = ⟨x\"⟩\nb = 1", "no opening quote", with("x"));
    guessed("a = ⟨\"x⟩\ny\"\nb = 1", "runs over several lines", with("x\ny"));
    guessed("a = [⟨\"x⟩, \"y\"]", "no closing quote", json!({ "a": ["x", "y"] }));
}

#[test]
fn what_is_inside_quotes() {
    guessed(r#"a = "\\ art⟨\m⟩ap""#, "backslash", json!({ "a": r"\\ art\map" }));
    let slip = read("a = \"x\u{1}y\"").problems.remove(0);
    assert!(slip.message.contains("control character"), "{}", slip.message);
    assert_eq!(slip.place.text(), "\u{1}");
}

#[test]
fn long_texts() {
    let tree = || json!({ "a": "x", "b": "y" });
    guessed("a = ⟨\"\"\"⟩x\nb = \"\"\"y\"\"\"", "never closed", tree());
    guessed("a = ⟨“““⟩x”””\nb = 'y'", "curly quotes", tree());
    guessed("a = \"\"\"x⟨”””⟩\nb = 'y'", "curly quotes", tree());
}

#[test]
fn values_without_quotes() {
    for (value, message) in [
        ("Sea Fret", "text needs quotes"),
        ("[dice] rounds", "text needs quotes"),
        ("Yes", "yes or no"),
        ("2d6", "dice need quotes"),
        ("1-3", "a roll like this"),
        ("30 feet", "not a plain number"),
        ("99999999999999999999", "too large"),
    ] {
        guessed(&format!("a = ⟨{value}⟩ # note"), message, json!({ "a": value }));
    }
    guessed("a ⟨=⟩\nb = 1", "value is missing", json!({ "a": "", "b": 1 }));
    guessed("a ⟨=⟩\n\"x\"", "value is missing", json!({ "a": "x" }));
}

#[test]
fn commas() {
    let list = || json!({ "a": [1, 2] });
    fixed("a = [\n⟨1⟩\n2]", "comma is missing", "1,", list());
    fixed("a = [1, 2,⟨,⟩]", "follows nothing", "", list());
    fixed("a = [1⟨;⟩\n2]", "not `;`", ",", list());
    fixed("a = [1, 2]⟨,⟩", "does not end with", "", list());

    // This one may stand for an empty cell.
    let slip = only_slip("a = [1,⟨,⟩ 2]", "follows nothing", list());
    assert_eq!(slip.fix_safety(), Some(Safety::Unsafe));
}

#[test]
fn brackets() {
    guessed("a = ⟨[⟩1,\nb = 2", "list is never closed", json!({ "a": [1], "b": 2 }));
    guessed("a = ⟨{⟩ c = 1\nb = 2", "bracket is never closed", json!({ "a": { "c": 1 }, "b": 2 }));
    guessed("a = ⟨c⟩ = 1 }", "bracket is missing", json!({ "a": { "c": 1 } }));
    guessed("a = ⟨'x', 'y'⟩", "needs square brackets", json!({ "a": ["x", "y"] }));
    guessed("a = { ⟨'x'⟩, 'y' }", "has no key", json!({ "a": {} }));
    guessed("a = [1]⟨]⟩", "closes nothing", json!({ "a": [1] }));
}

#[test]
fn lines() {
    let tree = || json!({ "a": "x", "b": 2 });
    fixed("a = 'x' ⟨b⟩ = 2", "line of its own", "\nb", tree());
    guessed("a = 'x' ⟨// note⟩\nb = 2", "not `//`", tree());
    guessed("a = 'x'\n⟨Some prose.⟩\nAnd more.\nb = 2", "not of the form", tree());
    guessed("⟨```toml⟩\na = 'x'\nb = 2\n```", "backticks", tree());
}

#[test]
fn repeats() {
    guessed("a = 1\nb = 2\n⟨a⟩ = 3\nb = 4", "written twice", json!({ "a": 1, "b": 2 }));
    guessed("a = 1\n[⟨a⟩.b]", "written twice", json!({ "a": 1 }));
    guessed(
        "[class.x.features]\na = 1\n⟨[class.x.features]⟩\na = 2",
        "takes double brackets",
        json!({ "class": { "x": { "features": [{ "a": 1 }, { "a": 2 }] } } }),
    );
}

#[test]
fn a_repeated_entry_is_left_to_the_compiler() {
    let recovered = read("[item.a]\n[item.a]");
    assert!(recovered.repeats_an_entry && recovered.problems.is_empty());
    assert_eq!(recovered.document.get("item").unwrap().fields().len(), 2);
}

#[test]
fn a_guess_silences_the_rest_of_its_line_unless_it_is_unquoted_text() {
    let marked = |text: &str| -> Vec<String> {
        read(text).problems.iter().map(|slip| slip.place.text().into()).collect()
    };
    assert_eq!(marked("a = [2d6, 3d6, 1]\nb = 4d6"), ["2d6", "4d6"]);
    assert_eq!(marked("a = [fog, mist, 1]"), ["fog", "mist"]);
}

#[test]
fn only_a_guessed_value_is_flawed() {
    let document = read("a = “x”\nb = x").document;
    assert!(!document.get("a").unwrap().flawed);
    assert!(document.get("b").unwrap().flawed);
}

#[test]
fn each_limit_ends_the_reading_and_names_itself() {
    let too_deep = format!("a = {}", "{ a = ".repeat(MAX_NESTING + 1));
    let too_many: String = (0..10_001).map(|number| format!("a{number} = x\n")).collect();
    for (text, limit) in [(too_deep, "more than 80 deep"), (too_many, "more than 10000 slips")] {
        let recovered = read(&text);
        let last = recovered.problems.last().unwrap();
        assert_eq!(last.code, codes::TOO_LARGE);
        assert!(last.message.contains(limit), "{}", last.message);
        assert!(recovered.document.flawed);
    }
}

#[test]
fn a_row_without_its_curly_brackets_is_one_slip() {
    let message = "need curly brackets";
    let rows = || json!({ "a": [{ "t": "x" }, { "r": 2, "t": "y" }], "b": 1 });
    guessed("a = [\n  { t = 'x' },\n  ⟨r = 2, t = 'y'⟩,\n]\nb = 1", message, rows());
    guessed("a = [\r\n  { t = 'x' },\r\n  ⟨r = 2, t = 'y'⟩\r\n]\r\nb = 1", message, rows());
    guessed("a = [{ t = 'x' }, ⟨r = 2, t = 'y'⟩]\nb = 1", message, rows());
    guessed(
        "a = [\n⟨t = '[sum]'⟩,\n{ t = 'y' }]",
        message,
        json!({ "a": [{ "t": "[sum]" }, { "t": "y" }] }),
    );

    // These keys follow a list that was left open.
    guessed("a = ⟨[⟩1,\nb = [2,\n3]", "never closed", json!({ "a": [1], "b": [2, 3] }));
    guessed("a = ⟨[⟩1,\nb = \"\"\"x,\ny\"\"\"", "never closed", json!({ "a": [1], "b": "x,\ny" }));
}

#[test]
fn a_fraction_needs_its_zero() {
    let slip = only_slip("a = ⟨.5⟩", "a digit before its point", json!({ "a": ".5" }));
    assert_eq!(slip.help.unwrap(), "write `0.5`");
}

#[test]
fn a_second_key_after_a_number() {
    for rest in ["price=2", "price = 1d6", "price = [sum] damage", "price = \"a\""] {
        let slip = only_slip(
            &format!("a = ⟨1 {rest}⟩"),
            "is not one value",
            json!({ "a": format!("1 {}", rest.trim_end_matches('"')) }),
        );
        assert_eq!(slip.replacement(), None);
        assert!(slip.help.unwrap().starts_with("if `price` is another key, start a new line"));
    }

    let tree = json!({ "a": { "b": "true c = 1" } });
    let in_braces = only_slip("a = { b = ⟨true c = 1⟩ }", "is not one value", tree);
    assert!(in_braces.help.unwrap().contains("put a comma"));
}

#[test]
fn a_heading_for_a_table_that_dotted_keys_have_begun() {
    let tree = json!({ "a": { "b": { "c": 1, "d": 2 } } });
    let slip = only_slip("[a]\nb.c = 1\n[a.⟨b⟩]\nd = 2", "written twice", tree);
    assert!(slip.help.unwrap().contains("that have `b.` under this heading"));

    let tree = json!({ "a": { "b": { "c": 1 }, "d": 2 } });
    only_slip("a.b.c = 1\n[⟨a⟩]\nd = 2", "written twice", tree);
}
