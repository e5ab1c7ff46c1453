//! The lints beyond their pages' examples: their other kinds of entry, their silence after other
//! mistakes, their levels.

use crate::support::{Folder, assert_one_mistake, manifest, said};

const SCHOOL: &str = "[school.cartographer]\npatches = true\n";

const TRADITION: &str = r#"[tradition.t]
name = "T"
maiden = { perk = "P", signs = ["1", "2"] }
mother = { perk = "P", drawback = "D", signs = ["1", "2"] }
crone = { drawback = "D", signs = ["1", "2"] }
spells = ["trap-street"]
attentions = "common-mishaps"
grip = ["1", "2", "3", "4"]
"#;

#[test]
fn each_list_is_counted_once() {
    let tradition = |right: &str, wrong: &str| TRADITION.replacen(right, wrong, 1);
    let cases = [
        (
            tradition("attentions = \"common-mishaps\"", "§attentions = [\"1\"]"),
            "mishap-count",
            "add 5 Attentions",
        ),
        (tradition("grip = [\"1\", ", "§grip = ["), "doom-count", "3 Grip stages, and needs 4"),
        (
            tradition("[\"1\", \"2\", \"3\", \"4\"]", "§\"common-dooms\""),
            "doom-count",
            "has 3 rows",
        ),
        (tradition("signs = [", "§signs = [\"0\", "), "sign-count", "Maiden has 3 signs"),
        (
            tradition("[\"trap-street\"]", "[\"trap-street\", §\"Trap Street\"]"),
            "duplicate-spell",
            "first listed",
        ),
        (format!("{SCHOOL}rare = [§\"trap-street\"]"), "duplicate-spell", "Trap Street"),
        (format!("{SCHOOL}§spells = []"), "spell-count", "0 spells"),
        (format!("{SCHOOL}spells = §\"trap-street\""), "wrong-type", "list"),
        (format!("{SCHOOL}dooms = §\"common-doosm\""), "unknown-reference", "common-dooms"),
        (tradition("signs = [\"1\", \"2\"]", "signs = §3"), "wrong-type", "list"),
        (
            "[class.c]\nname = \"C\"\n\
             §features = [{ template = \"b\", name = \"N\", text = \"T\" }]"
                .into(),
            "template-missing",
            "template A, template C or template D",
        ),
        (
            "[class.c]\nname = \"C\"\n\
             features = [{ template = §\"E\", name = \"N\", text = \"T\" }]"
                .into(),
            "template-range",
            "the last is D",
        ),
        (
            format!("{SCHOOL}allow = [§\"spell-cuont\"]\nspells = []"),
            "invalid-value",
            "`spell-count`",
        ),
        ("[item.dagger]\nname = \"D\"\n§replace = true".into(), "unknown-key", "`replaces`"),
    ];
    assert_one_mistake(
        "a.toml",
        &cases.each_ref().map(|(text, code, words)| (&**text, *code, *words)),
    );
}

#[test]
fn counts_follow_house_rules_but_not_broken_ones() {
    let codes = |rules: &str, entries: &str| {
        Folder::with(&[
            ("pack.toml", &manifest("p", &format!("[system]\n{rules}"))),
            ("a.toml", entries),
        ])
        .codes(".")
    };
    let short = TRADITION.replace(", \"4\"", "");
    assert!(codes("grip_stages = 3", &short).is_empty());
    assert_eq!(codes("grip_stages = \"three\"", &short), ["wrong-type"]);
    assert_eq!(codes("sign_count = 1", TRADITION), ["sign-count"; 3]);
    assert!(
        codes("spell_access = [2, 4]\ndoom_count = 2", &format!("{SCHOOL}perk = \"P\"")).is_empty()
    );
    assert!(
        codes(
            "template_levels = [1]",
            "[class.c]\nname = \"C\"\n\
             features = [{ template = \"A\", name = \"N\", text = \"T\" }]"
        )
        .is_empty()
    );
}

#[test]
fn a_pack_sets_each_level_and_an_entry_may_allow() {
    let severities = |lints: &str, allow: &str| {
        let entry = format!("[class.thief]\npatches = true\nskills = [\"Lies\"]\n{allow}");
        let folder = Folder::with(&[
            ("pack.toml", &manifest("p", &format!("[lints]\n{lints}"))),
            ("a.toml", &entry),
        ]);
        folder
            .diagnostics(".")
            .iter()
            .map(|found| format!("{} {}", found["severity"], found["code"]).replace('"', ""))
            .collect::<Vec<_>>()
    };
    assert_eq!(severities("", ""), ["warning skill-count"]);
    assert_eq!(severities("skill-count = \"DENY\"", ""), ["error skill-count"]);
    assert!(severities("skill-count = \"allow\"", "").is_empty());
    assert!(severities("skill-count = \"deny\"", "allow = [\"skill-count\"]").is_empty());
    assert_eq!(severities("skill_count = \"allow\"", ""), ["error unknown-key"]);
}

#[test]
fn a_pack_without_credit_is_told_once() {
    let folder = Folder::with(&[
        ("pack.toml", &manifest("p", "authors = [\"Me\"]\n[lints]\nmissing-credit = \"warn\"")),
        ("a.toml", "item.a.name = \"A\"\nitem.b.name = \"B\""),
    ]);
    let found = folder.diagnostics(".");
    assert_eq!(found.len(), 1, "{found:?}");
    assert_eq!(found[0]["file"], "pack.toml", "{found:?}");
    assert!(said(&found[0]).contains("no license"), "{found:?}");
}

#[test]
fn a_typo_makes_no_spell_unused_or_flat() {
    let folder = Folder::with(&[
        ("pack.toml", &manifest("p", "[lints]\nunused-spell = \"warn\"\nflat-spell = \"warn\"")),
        (
            "a.toml",
            &format!(
                "{SCHOOL}rare = [\"sprak\"]\n[spell.spark]\nname = \"Spark\"\n\
                 text = \"[smu] damage.\""
            ),
        ),
    ]);
    assert_eq!(folder.codes("."), ["unknown-reference", "unknown-variable"]);
}

#[test]
fn a_changed_built_in_spell_is_unused_only_without_its_school() {
    let codes = |more: &str| {
        let manifest = manifest("p", &format!("{more}\n[lints]\nunused-spell = \"warn\""));
        let patch = "[spell.compass-rose]\npatches = true\nrange = \"touch\"";
        Folder::with(&[("pack.toml", &manifest), ("a.toml", patch)]).codes(".")
    };
    assert!(codes("").is_empty());
    assert_eq!(codes("remove = [\"school:cartographer\"]"), ["unused-spell"]);
}
