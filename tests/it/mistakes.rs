//! One mistake gives one diagnostic, at the smallest thing to change. `§` marks that place.

use crate::support::{Folder, assert_one_mistake};

#[test]
fn slips_with_quotes() {
    assert_one_mistake(
        "a.toml",
        &[
            ("[item.nail]\nname = §“Nail”\nprice = 1", "syntax", "curly"),
            ("[item.nail]\nname = §\"Nail”\nprice = 1", "syntax", "curly"),
            ("[item.nail]\nname = §‘Nail’", "syntax", "curly"),
            ("[item.nail]\nname = §“The sweep’s nail”", "syntax", "curly"),
            ("[item.nail]\nname = \"Nail\"\ntags = [\"a\", §“b”, \"c\"]", "syntax", "curly"),
            ("[item.nail]\nname = \"6§\" Nail\"\nprice = 1", "syntax", "inch"),
            ("[item.nail]\nname = \"Nail, 6§\"\"", "syntax", "inch"),
            ("[item.nail]\nname = \"Nail\"\ntags = [\"6§\" long\", \"b\"]", "syntax", "inch"),
            ("[item.nail]\nname = \"Nail\"\ntext = \"Say §\"ow\", loudly.\"", "syntax", "quote"),
            ("[item.nail]\nname = 'Sweep§'s Nail'", "syntax", "apostrophe"),
            ("[item.nail]\nname = §\"Nail\nprice = 1", "syntax", "closing quote"),
            ("[item.nail]\nname = §Nail\"\nprice = 1", "syntax", "opening quote"),
            (
                "[item.nail]\nname = \"Nail\"\ntags = [\n  §\"a,\n  \"b\",\n]",
                "syntax",
                "closing quote",
            ),
            (
                "[item.nail]\nname = \"Nail\"\ntags = [\"a\", §\"b]\nprice = 1",
                "syntax",
                "closing quote",
            ),
            (
                "[item.nail]\nname = \"Nail\"\ntext = §\"One.\n\nTwo: three.\"\nprice = 1",
                "syntax",
                "several lines",
            ),
            (
                "[item.nail]\ntext = §\"\"\"\nOne.\nname = \"Nail\"\n[item.b]\nname = \"B\"\n\
                 text = \"\"\"\nTwo.\n\"\"\"",
                "syntax",
                "never closed",
            ),
            ("[item.nail]\nname = \"Nail\"\ntext = \"Not §\\[dice].\"", "syntax", "backslash"),
            ("[item.nail]\nname = §Nail", "syntax", "\"Nail\""),
            ("[item.nail]\nname = \"Nail\"\ndamage = §1d6", "syntax", "\"1d6\""),
            ("[item.nail]\nname = \"Nail\"\nprice = §5 gp # cheap", "syntax", "\"5 gp\""),
            ("[item.nail]\nname = \"Nail\"\nslots = §1/3", "syntax", "\"1/3\""),
            ("[item.nail]\nname = \"Nail\"\nslots = §0,5", "syntax", "quotes"),
            ("[item.nail]\nname = \"Nail\"\nrange = §[dice] miles", "syntax", "quotes"),
            ("[item.nail]\nname = \"Nail\"\nwieldable = §True", "syntax", "`true`"),
            (
                "[item.nail]\nname = \"Nail\"\nac_bonus = §99999999999999999999",
                "syntax",
                "too large",
            ),
            (
                "[table.t]\nname = \"T\"\ndie = \"d2\"\nrows = [{ roll = §1-2, text = \"x\" }]",
                "syntax",
                "\"1-2\"",
            ),
        ],
    );
}

#[test]
fn slips_with_punctuation() {
    assert_one_mistake(
        "a.toml",
        &[
            ("[item.nail]\n§name: \"Nail\"", "syntax", "`=`"),
            ("[item.nail]\n§Name: Rusty nail", "syntax", "name = \"Rusty nail\""),
            ("[item.nail]\n§name \"Nail\"", "syntax", "`=`"),
            ("[item.nail]\nname §=\nprice = 1", "syntax", "missing"),
            ("[item.nail]\nname = \"Nail\"§,\nprice = 1", "syntax", "`,`"),
            ("[item.nail]\nname = \"Nail\" §// rusty", "syntax", "`#`"),
            ("[item.nail]\nname§\u{a0}= \"Nail\"", "syntax", "non-breaking"),
            (
                "[item.nail]\nname = \"Nail\"\n§It is rusty.\nVery rusty.\nprice = 1",
                "syntax",
                "key = value",
            ),
            ("[item.nail]\nname = \"Nail\"\ntags = §\"a\", \"b\"", "syntax", "square brackets"),
            ("[item.nail]\nname = \"Nail\"\ntags = [\"a§\" \"b\"]", "syntax", "comma"),
            ("[item.nail]\nname = \"Nail\"\ntags = [\n\"a§\"\n\"b\"\n]", "syntax", "comma"),
            ("[item.nail]\ntags = §[\"a\", \"b\"\nname = \"Nail\"", "syntax", "`]`"),
            (
                "[item.nail]\nname = \"Nail\"\ntags = §[\n\"a\",\n\n[item.b]\nname = \"B\"",
                "syntax",
                "`]`",
            ),
            ("[item.nail]\nsource = §{ title = \"a\"\nname = \"Nail\"", "syntax", "`}`"),
            (
                "[item.nail]\nname = \"Nail\"\nsource = { title = \"a§\" author = \"b\" }",
                "syntax",
                "comma",
            ),
            (
                "[table.t]\nname = \"T\"\nrows = [\n§{ text = \"a\",\n{ text = \"b\" },\n]",
                "syntax",
                "`}`",
            ),
            (
                "[table.t]\nname = \"T\"\nrows = [\n{ text = \"a\" §}\n{ text = \"b\" },\n]",
                "syntax",
                "comma",
            ),
            ("[item.nail]\nname = \"Nail\"\n§name = \"Tack\"", "syntax", "first written"),
            (
                "[item.nail]\nname = \"Nail\"\nprice = 1\n\n§name = \"Tack\"\nprice = 2",
                "syntax",
                "heading",
            ),
            ("[item.nail]\nname = \"Nail\"\n§price 5", "syntax", "`=`"),
            ("[item.nail]\nprice = 5\ntext = \"x\" §name = \"Nail\"", "syntax", "line of its own"),
            ("§item.nail]\nname = \"Nail\"", "syntax", "not opened"),
            ("§```toml\n[item.nail]\nname = \"Nail\"\n```", "syntax", "Markdown"),
            (
                "[table.t]\nname = \"T\"\nrows = [\n§text = \"a\" },\n{ text = \"b\" },\n]",
                "syntax",
                "`{`",
            ),
            (
                "[table.t]\nname = \"T\"\nrows §=\n{ text = \"a\" },\n{ text = \"b\" },\n]",
                "syntax",
                "missing",
            ),
            (
                "[table.t]\nname = \"T\"\ndie = \"d2\"\nrows = [{ roll = §\"1-2, text = \"b\" }]",
                "syntax",
                "closing quote",
            ),
            (
                "[item.nail]\nname = \"Nail\"\nallow = [§\"table-gap, \"cell-count\"]",
                "syntax",
                "closing quote",
            ),
            (
                "[item.nail]\nname = \"Nail\"\nallow = [\"table-gap\", §cell-count\"]",
                "syntax",
                "opening quote",
            ),
            ("[item.nail]\nname = \"Nail\"\n§ac bonus = 1", "syntax", "ac_bonus"),
        ],
    );
}

/// A class with four features, of which the third stands under `third`. `end` follows the last.
fn class(third: &str, end: &str) -> String {
    let usual = "[[class.sweep.features]]";
    let mut features = String::new();
    for (heading, letter) in [(usual, "A"), (usual, "B"), (third, "C"), (usual, "D")] {
        features += &format!("\n{heading}\ntemplate = \"{letter}\"\nname = \"x\"\ntext = \"x\"");
    }
    format!("[class.sweep]\nname = \"Sweep\"{features}{end}")
}

#[test]
fn slips_with_headings() {
    assert_one_mistake(
        "a.toml",
        &[
            (
                "§[item.nail\nname = \"Nail\"\n[rule.r]\nname = \"R\"\ntext = \"[[nail]]\"",
                "syntax",
                "not closed",
            ),
            ("[item.§Rusty Nail]\nname = \"Nail\"", "syntax", "rusty-nail"),
            ("[item.§épée]\nname = \"Épée\"", "syntax", "\"épée\""),
            ("[§item nail]\nname = \"Nail\"", "syntax", "item.nail"),
            ("[item.§Rusty_Nail]\nname = \"Nail\"", "invalid-value", "rusty-nail"),
            ("§[item.nail.rusty]\nname = \"Nail\"", "invalid-value", "nail-rusty"),
            ("§[item]\nname = \"Rusty Nail\"", "wrong-type", "[item.rusty-nail]"),
            ("[§item:nail]\nname = \"Nail\"", "syntax", "[item.nail]"),
            ("§item.nail\nname = \"Nail\"", "syntax", "[item.nail]"),
            (
                "[item.nail]\nname = \"Nail\"\n§[source]\ntitle = \"T\"",
                "unknown-key",
                "[item.nail.source]",
            ),
            (&class("§[[features]]", ""), "unknown-key", "[[class.sweep.features]]"),
            ("§[[item]]\nname = \"Nail\"", "wrong-type", "[item.nail]"),
            ("§[[item.nail]]\nname = \"Nail\"", "wrong-type", "single brackets"),
            (
                "[§items.nail]\nname = \"Nail\"\n[rule.r]\nname = \"R\"\ntext = \"[[nail]]\"",
                "unknown-key",
                "`item`",
            ),
            (
                "[§vehicle.rat]\nname = \"Rat\"\n[rule.r]\nname = \"R\"\ntext = \"[[Rat]]\"",
                "unknown-key",
                "the kinds are",
            ),
            ("[§system]\nbase_ac = 9", "unknown-key", "pack.toml"),
            ("§name = \"Nail\"\nprice = 1\ntags = [\"a\"]", "unknown-key", "heading"),
            (
                "[item]\nnail = { name = \"A\" }\n§nail = { name = \"B\" }",
                "duplicate-id",
                "first written",
            ),
            (&class("§[class.sweep.features]", ""), "syntax", "double brackets"),
            (&class("[[class.§swep.features]]", ""), "unknown-reference", "`sweep`"),
            (&class("[[§clas.sweep.features]]", ""), "unknown-key", "`class`"),
            (&class("[[class.sweep.§feature]]", ""), "unknown-key", "`features`"),
            (
                &class("[[class.sweep.features]]", "\n§money = \"2d6 sp\""),
                "unknown-key",
                "move this one up",
            ),
        ],
    );
}

#[test]
fn keys_and_values() {
    const RACE: &str = "[race.moth]\nname = \"Moth\"\ndisadvantage = \"x\"\nreroll = \"DEX\"\n";
    let race = |more: &str| format!("{RACE}{more}");
    let kit = |line: &str| race(&format!("advantage = \"x\"\nequipment = [{line}]"));
    assert_one_mistake(
        "a.toml",
        &[
            (&race("§Advantage = \"x\""), "unknown-key", "`advantage`"),
            (&race("§boon = \"x\""), "unknown-key", "`advantage`"),
            (&race("advantage = { name = \"x\", §txet = \"y\" }"), "unknown-key", "`text`"),
            (&race("advantage = §{ name = \"x\" }"), "missing-key", "named passage"),
            (&race("advantage = §3"), "wrong-type", "text or a named passage"),
            (&kit("{ item = \"dagger\", count = §\"2\" }"), "wrong-type", "quotes off"),
            (&kit("{ item = \"dagger\", count = §0 }"), "invalid-value", "1 or more"),
            (&kit("{ one_of = [\"dagger\", { §itme = \"shield\" }] }"), "unknown-key", "`item`"),
            (&kit("{ one_of = §\"dagger\" }"), "wrong-type", "[\"dagger\"]"),
            (&kit("{ one_of = §[] }"), "invalid-value", "empty"),
            (&kit("{ any = §\"armour\" }"), "unknown-reference", "`armor`"),
            (&kit("{ roll = §\"dagger\" }"), "unknown-reference", "not a table"),
            (&kit("§\"2 daggers\""), "unknown-reference", "{ item = \"dagger\", count = 2 }"),
            ("[item.nail]\nname = \"Nail\"\nweight = §3", "wrong-type", "\"light\""),
            (
                "[item.nail]\nname = \"Nail\"\nsource = §\"https://a.example\"",
                "wrong-type",
                "url =",
            ),
            ("[item.nail]\nname = \"Nail\"\ndamage = §\"1d6 fire\"", "bad-dice", "`text`"),
            (&kit("§{ colour = \"red\" }"), "wrong-type", "one_of"),
            ("[item.nail]\nname = \"Nail\"\n§description = \"x\"", "unknown-key", "`text`"),
            ("[item.nail]\nname = \"Nail\"\n§colour = \"red\"", "unknown-key", "fields"),
            ("[item.nail]\nname = §\" \"", "invalid-value", "blank"),
            ("[item.nail]\nname = \"Nail\"\nrange = §30", "wrong-type", "\"30\""),
            ("[item.nail]\nname = \"Nail\"\nprice = §\"5 groats\"", "invalid-value", "`gp`"),
            ("[item.nail]\nname = \"Nail\"\nprice = §-1", "invalid-value", "0 or more"),
            ("[item.nail]\nname = \"Nail\"\nprice = §nan", "wrong-type", "price"),
            ("[item.nail]\nname = \"Nail\"\nslots = §\"1/0\"", "invalid-value", "1/3"),
            ("[item.nail]\nname = \"Nail\"\nac_bonus = §1.5", "wrong-type", "whole number"),
            ("[item.nail]\nname = \"Nail\"\nac_bonus = §100000", "invalid-value", "too high"),
            (
                "[item.nail]\nname = \"Nail\"\nallow = [§\"table-gpa\"]",
                "invalid-value",
                "`table-gap`",
            ),
            ("[item.§nail]\npatches = true\nprice = 1", "unknown-reference", "patches nothing"),
            ("§[spell.glow]\nname = \"Glow\"", "missing-key", "`text`"),
        ],
    );
}

#[test]
fn inside_text() {
    let rule = |text: &str| format!("[rule.r]\nname = \"R\"\ntext = {text}");
    assert_one_mistake(
        "a.toml",
        &[
            (&rule("'''\né\n\n| a |\n|---|\n| [[§Dager|x]] |\n'''"), "broken-link", "`Dagger`"),
            (&rule("\"[[§spell:dagger]]\""), "broken-link", "item:dagger"),
            (&rule("\"[[§itme:dagger]]\""), "broken-link", "item:dagger"),
            (&rule("\"[§[Dagger]\""), "broken-link", "not closed"),
            (&rule("\"[[§dice]]\""), "broken-link", "single brackets"),
            (&rule("\"`[smu]` \\\\[smu] §[SMU]\""), "unknown-variable", "[sum]"),
            (&rule("\"§[system.base_ca]\""), "unknown-variable", "system.base_ac"),
            (&rule("\"§[system.work_dice]\""), "unknown-variable", "work_dice.maiden"),
            (&rule("\"![x](§art/none.png)\""), "bad-image", "art/none.png"),
            (&rule("\"![x](§https://example.org/a.png)\""), "bad-image", "web"),
            (&rule("\"![x](§a.toml)\""), "bad-image", "PNG"),
            (
                "[item.a]\nname = \"Twin\"\n[item.b]\nname = \"Twin\"\ntext = \"[[§Twin]]\"",
                "ambiguous-reference",
                "item:a",
            ),
        ],
    );
}

#[test]
fn tables() {
    let table = |die: &str, rolls: &[&str]| {
        let rows: String =
            rolls.iter().map(|roll| format!("{{ roll = {roll}, text = \"x\" }},\n")).collect();
        format!("[table.t]\nname = \"T\"\n{die}rows = [\n{rows}]")
    };
    assert_one_mistake(
        "a.toml",
        &[
            (&format!("§{}", table("", &["1", "2"])), "missing-key", "`die`"),
            (&table("§dice = \"d2\"\n", &["1", "2"]), "unknown-key", "`die`"),
            (&table("die = §\"d\"\n", &["1", "2"]), "bad-dice", "sides"),
            (
                &table("die = \"d6\"\n", &["\"1-2\"", "§\"4-5\"", "\"5-6\""]),
                "table-overlap",
                "\"3-4\"",
            ),
            (&table("die = \"d6\"\n", &["\"1-3\"", "§\"5-7\""]), "table-range", "\"4-6\""),
            (&table("die = §\"d2\"\n", &["1", "2", "3", "4"]), "table-range", "\"d4\""),
            ("[table.t]\nname = \"T\"\ndie = §2\nrows = [\"a\", \"b\"]", "table-range", "\"d2\""),
            (
                "[table.t]\nname = \"T\"\ndie = §\"2d2\"\nrows = [\"a\", \"b\", \"c\"]",
                "table-range",
                "roll = 2",
            ),
            ("[table.t]\nname = \"T\"\n§1 = \"a\"\n2 = \"b\"", "unknown-key", "rows ="),
            (&table("die = \"d66\"\n", &["§\"11-20\"", "\"21-66\""]), "table-range", "20"),
            (&table("die = \"d6\"\n", &["\"1-3\"", "§\"four\""]), "invalid-value", "2-4"),
            (&table("die = \"2d6\"\n§", &["\"3-11\""]), "table-gap", "2 and 12"),
            (
                "[table.t]\nname = \"T\"\ndie = \"d2\"\nrows = [\"a\", \"b\", §\"c\", \"d\"]",
                "table-range",
                "d4",
            ),
            ("[table.t]\nname = \"T\"\nrows = §[]", "invalid-value", "empty"),
            ("[table.t]\nname = \"T\"\nrows = [\"a\", §{}]", "missing-key", "no result"),
            (
                "[table.t]\nname = \"T\"\ncolumns = §[\"A\"]\n\
                 rows = [{ cells = [1, 2] }, { cells = [3, 4] }]",
                "cell-count",
                "2 cells",
            ),
            (
                "[table.a]\nname = \"A\"\nrows = [{ then = §\"b\" }]\n[table.b]\nname = \"B\"\n\
                 rows = [{ then = \"a\" }]",
                "table-cycle",
                "never ends",
            ),
            (
                "[dcc_spell.s]\nname = \"S\"\nlevel = 1\ncasting_time = \"1 action\"\n\
                 §results = [{ roll = \"1-31\", text = \"x\" }]",
                "table-gap",
                "32+",
            ),
        ],
    );
}

#[test]
fn manifests() {
    let pack = |more: &str| crate::support::manifest("p", more);
    assert_one_mistake(
        "pack.toml",
        &[
            ("§", "missing-key", "[pack]"),
            ("§format = 1\nid = \"p\"\ntitle = \"P\"", "missing-key", "[pack]"),
            ("§[pack]\nid = \"p\"\ntitle = \"P\"", "missing-key", "format = 1"),
            ("[pack]\nformat = 1\nid = §\"My Pack\"\ntitle = \"P\"", "invalid-value", "my-pack"),
            (&pack("§author = \"Me\""), "unknown-key", "`authors`"),
            (&pack("extends = [§\"bcrpg\"]"), "unknown-reference", "`bcprpg`"),
            (&pack("extends = §\"bcprpg\""), "wrong-type", "[\"bcprpg\"]"),
            (&pack("exclude = [§\"a[\"]"), "invalid-value", "pattern"),
            (&pack("remove = [§\"race:gose\"]"), "unknown-reference", "race:goose"),
            (&pack("[system]\nhit_points = §\"rerol\""), "invalid-value", "reroll"),
            (&pack("[system]\nspell_access = §[]"), "invalid-value", "empty"),
            (&pack("[system]\nspell_access = [10, §4]"), "invalid-value", "go down"),
            (&pack("[system]\nmagic_die = §\"2d6\""), "bad-dice", "single die"),
            (&pack("[lints]\n§table-gpa = \"allow\""), "unknown-key", "`table-gap`"),
            (&pack("[lints]\n§syntax = \"allow\""), "unknown-key", "always an error"),
            (&pack("[book]\ncover = §\"none.png\""), "bad-image", "none.png"),
            (
                &pack(
                    "[book]\nchapters = [{ title = \"A\", entries = [\"class:*\", \
                     §\"race:elff\"] }]",
                ),
                "unknown-reference",
                "race:elf",
            ),
            (
                &pack("[book]\nchapters = [{ title = \"A\", text = \"[[§Nowhere]]\" }]"),
                "broken-link",
                "Nowhere",
            ),
        ],
    );
}

#[test]
fn mistakes_in_one_entry_do_not_hide_one_another() {
    let table = "[table.t]\nname = “T”\ntags = 3\ndie = \"d6\"\nrows = [\n\
        { roll = \"1-2\", txet = \"[[Nowhere]]\" },\n{ roll = 4, item = \"daggre\" },\n]";
    let codes = Folder::with(&[("a.toml", table)]).codes("a.toml");
    assert_eq!(
        codes,
        ["syntax", "wrong-type", "table-gap", "unknown-key", "broken-link", "unknown-reference"]
    );
}

#[test]
fn a_repeated_slip_is_reported_each_time() {
    let codes = |text: &str| Folder::with(&[("a.toml", text)]).codes("a.toml");
    assert_eq!(codes("[item]\nname = \"A\"\n[item]\nname = \"B\""), ["wrong-type"; 2]);
    assert_eq!(codes("[item.a]\nname = \"A\"\ntags = [iron, small]"), ["syntax"; 2]);
}

#[test]
fn a_name_is_suggested_across_accents_and_scripts() {
    let entries = "[item.boat]\nname = 'Żółta Łódź'\n[item.window]\nname = 'Œil de bœuf'\n\
        [item.lantern-staff]\nname = '提灯の杖'\n[rule.a]\nname = 'A'\n";
    let linked = |name: &str| format!("{entries}text = '[[§{name}]]'");
    assert_one_mistake(
        "a.toml",
        &[
            (&linked("Zolta Lodz"), "broken-link", "did you mean `Żółta Łódź`?"),
            (&linked("Oeil de boeuf"), "broken-link", "did you mean `Œil de bœuf`?"),
            (&linked("提灯の枝"), "broken-link", "did you mean `提灯の杖`?"),
        ],
    );
}
