use super::*;

const SECRETS: &str = r#"
[table.hush-table]
name = "Hush Table"
gm_only = true
text = "![hush](hush.svg) [[Dagger]]"
rows = ["Hush."]
source = { title = "Hush Weekly" }

[item.hush-key]
name = "Hush Key"
category = "hush"
gm_only = true

[table.finds]
name = "Finds"
text = "See [[hush-table|the other one]]."
gm_notes = "Hush: [[Blanket]] ![hush](hush.svg)"
rows = [{ text = "A door.", then = "hush-table" }, { item = "hush-key" }]

[race.mole]
name = "Mole"
advantage = "Digs."
disadvantage = "Squints."
reroll = "CON"
equipment = ["hush-key", { roll = "hush-table" }]
"#;

#[test]
fn players_get_no_gm_material_even_over_a_build_for_the_gm() {
    let folder = pack(SECRETS);
    folder.write("hush.svg", PICTURE);
    let chapter = "[book]\nchapters = [{ title = \"Hush\", text = \"Hush.\", entries = [\"table:hush-table\"] }]";
    folder.write("pack.toml", manifest("moor", chapter));
    folder.run(&["build"]).exits(0);
    assert_in_order(&folder.read("dist/table/finds.html"), &["Then roll on", "Hush Key", "For the GM", "hush.svg"]);
    assert!(folder.read("dist/item/blanket.html").contains("finds.html"));

    folder.run(&["build", "--players"]).exits(0);
    for (path, text) in built(&folder) {
        assert!(
            !path.contains("hush") && !text.contains("Hush") && !text.contains("hush-") && !text.contains("hush.svg"),
            "{path}"
        );
    }
    assert!(folder.read("dist/table/finds.html").contains("See the other one."));
    assert!(!folder.read("dist/item/blanket.html").contains("finds.html"));
    assert_no_dead_link(&folder);
}

#[test]
fn a_secret_spell_keeps_its_number() {
    let folder = Folder::sample();
    let school = folder.read("tidecaller.toml").replace("[spell.brine-lash]", "[spell.brine-lash]\ngm_only = true");
    folder.write("tidecaller.toml", school);
    folder.run(&["build", "--players"]).exits(0);
    assert_in_order(&folder.read("dist/school/tidecaller.html"), &[">2</span> <i>Ask the GM", ">3</span>", "Sea Fret"]);
    assert!(built(&folder).values().all(|text| !text.contains("Brine Lash") && !text.contains("interest in oysters")));
}
