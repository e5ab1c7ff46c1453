//! `import`.

use serde_json::{Value, json};

use crate::support::{Folder, project};

/// The entries by id as the compiler reads them, which must be without a complaint, and what was told.
fn imported(name: &str, text: &[u8]) -> (Value, String) {
    let folder = Folder::with(&[]);
    folder.write(name, text);
    let run = folder.run(&["import", name]).exits(0);
    folder.write("out.toml", &run.stdout);
    folder.run(&["check", "out.toml", "--deny-warnings"]).exits(0);
    let kinds: Value = toml::from_str(&run.stdout).unwrap();
    (kinds.as_object().unwrap().values().flat_map(|entries| entries.as_object().unwrap().clone()).collect(), run.stderr)
}

fn post(name: &str) -> String {
    std::fs::read_to_string(project("tests/fixtures/posts").join(name)).unwrap()
}

fn sample(name: &str) -> (Value, String) {
    imported(name, post(name).as_bytes())
}

fn stats(spell: &Value) -> [&str; 3] {
    ["range", "target", "duration"].map(|key| spell[key].as_str().unwrap_or_default())
}

fn features(class: &Value) -> Vec<String> {
    let words = |feature: &Value| ["template", "name"].map(|key| feature[key].as_str().unwrap()).join(" ");
    class["features"].as_array().unwrap().iter().map(words).collect()
}

#[test]
fn a_school_is_read_however_it_was_pasted() {
    let (entries, told) = sample("blog-post.txt");
    let school = &entries["lamplighter"];
    assert_eq!(told, "Imported 1 school and 12 spells.\n");
    assert_eq!(
        ["cantrips", "spells", "mishaps", "dooms"].map(|key| school[key].as_array().unwrap().len()),
        [3, 12, 6, 3]
    );
    assert_eq!(
        [&school["emblem"], &school["spells"][11], &school["drawback"]],
        [&json!(2), &json!("lights-out"), &json!("You cannot cast in daylight.")]
    );
    assert!(school["escape"].as_str().unwrap().ends_with("on the moon."));
    assert_eq!(stats(&entries["moth-call"]), ["[sum]*3 ft", "area", "[dice] turns"]);
    assert_eq!(stats(&entries["night-watch"]), ["self", "", "until dawn"]);
    assert_eq!(stats(&entries["hot-glass"]), ["10′", "[dice]*5' cone", "instant"]);
    assert_eq!(entries["soot"]["text"], "Blacken [sum] square feet.");

    let plain = post("blog-post.txt");
    let bold = ["Perk:", "Drawback:", "Cantrips:", "R:", "Mishaps", "Spell List", "1. Flare"]
        .iter()
        .fold(plain.clone(), |text, label| text.replace(label, &format!("**{label}**")));
    for variant in [
        bold,
        plain.replace(": ", ":\u{a0}").replace('\n', " \r\n"),
        plain.replace("\n\n", "\n"),
        plain.replace('\n', "\n\n"),
        format!("\u{feff}# {plain}"),
    ] {
        assert_eq!(imported("post.md", variant.as_bytes()).0, entries, "{variant}");
    }
}

#[test]
fn a_summary_of_templates_is_joined_to_the_full_text() {
    let (entries, told) = sample("class-summary.md");
    let class = &entries["the-gleaner"];
    assert_eq!(
        features(class),
        ["A Leavings", "A Stoop", "B Second Look", "C Winnow", "C +1 Save", "D Last Sheaf", "delta Corn Dolly"]
    );
    assert_eq!(class["skills"], json!(["Farmer", "Beggar", "Rat-Catcher"]));
    assert_eq!(class["equipment"][2], json!({ "one_of": ["dagger", "quarterstaff"] }));
    assert_eq!(class["features"][2]["text"], "Search a searched room again. Roll:\n\n1. Nothing.\n2. A button.");
    assert_eq!(class["features"][6]["requires"], "Sleep in a stook on the last night of harvest.");
    assert!(told.starts_with("class-summary.md:36: not understood"), "{told}");
}

#[test]
fn templates_may_be_headings() {
    let class = &sample("class-headings.txt").0["bellringer"];
    assert_eq!(features(class), ["A Peal", "A Deaf as a Post", "B Toll", "C Muffle", "D Great Tom"]);
    assert_eq!([&class["skills"][1], &class["hit_die"], &class["equipment"][1]], ["Rope-maker", "d8", "leather-armor"]);
}

#[test]
fn stat_lines_have_many_spellings() {
    let (spells, _) = sample("spells.md");
    assert_eq!(
        ["reduce", "proof", "dagger-of-salt", "baste"].map(|id| stats(&spells[id])),
        [
            ["touch", "a liquid", "[sum] minutes"],
            ["30 ft", "dough", "1d6 hours"],
            ["10'", "", "D6 rounds"],
            ["self", "", "until golden"]
        ]
    );
}

#[test]
fn tables_keep_their_dice_and_ranges() {
    let (tables, told) = sample("tables.txt");
    assert_eq!(tables["d6-things-in-the-well"]["rows"][3], "2 frogs.");
    assert_eq!(
        [&tables["weather-2d6"]["die"], &tables["weather-2d6"]["rows"][2]],
        [&json!("2d6"), &json!({ "roll": "10-12", "text": "Eels" })]
    );
    assert!(told.contains("tables.txt:15: not understood"));
    assert_eq!(sample("folk.csv").0["folk"]["rows"][0], json!({ "roll": "1-2", "cells": ["Abel", "tar, mostly"] }));
    let piped = imported("t.md", b"# Moods\n\n| d4 | Result |\n|---|---|\n| 1-3 | Sour |\n| 4 | a \\| b |\n").0;
    assert_eq!(piped["moods"]["rows"][1], json!({ "roll": 4, "text": "a | b" }));
}

#[test]
fn a_spreadsheet_is_read_as_it_was_saved() {
    let (items, told) = sample("market.csv");
    assert_eq!(items["crème-brûlée-torch"], json!({ "name": "Crème brûlée torch", "price": "2.5 gp", "slots": "1/2" }));
    assert_eq!(items["gaff"], json!({ "name": "Gaff", "price": "40 sp", "slots": 2, "damage": "1d6" }));
    assert!(told.contains("market.csv:1:") && told.contains("3 items"));
    let (items, told) = imported("shop.tsv", b"Item\tCost (sp)\tColor\n\n\nPeg\t3\tred\nPeg\task\n");
    assert_eq!(
        items,
        json!({ "peg": { "name": "Peg", "price": "3 sp", "fields": { "Color": "red" } }, "peg-2": { "name": "Peg", "fields": { "Cost (sp)": "ask" } } })
    );
    assert!(told.contains("shop.tsv:5: `ask` cannot be `price`"), "{told}");
    assert_eq!(
        imported("folk.csv", b"Race,Re-roll,Bonus,Weakness\nMoleman,Con,Digs,Squints").0["moleman"]["reroll"],
        "CON"
    );
    assert_eq!(
        stats(&imported("s.csv", b"Spell,Range,Target,Effect\nZap,5 ft,one,(sum) damage").0["zap"]),
        ["5 ft", "one", ""]
    );
}

#[test]
fn no_line_is_dropped_in_silence() {
    let folder = Folder::new();
    for name in ["blog-post.txt", "class-summary.md", "class-headings.txt", "spells.md", "tables.txt"] {
        let lines: Vec<_> =
            post(name).lines().enumerate().map(|(at, line)| format!("{line}\nStray words, x{at}x.\n")).collect();
        folder.write(name, lines.concat());
        let toml = folder.run(&["import", name]).exits(0).stdout;
        assert!((0..lines.len()).all(|at| toml.contains(&format!("x{at}x"))), "{toml}");
    }
}

#[test]
fn what_cannot_be_imported_says_why() {
    let folder =
        Folder::with(&[("empty.txt", "\n"), ("diary.txt", "Dear diary."), ("old.toml", ""), ("t.txt", "1. a\n2. b")]);
    for (args, why) in [
        (&["empty.txt"][..], "nothing in it"),
        (&["diary.txt"], "--kind"),
        (&["diary.txt", "--kind", "faith"], "glogc add faith"),
        (&["t.txt", "--out", "old.toml"], "left alone"),
    ] {
        assert!(folder.run(&[&["import"], args].concat()).exits(2).stderr.contains(why), "{why}");
    }
}
