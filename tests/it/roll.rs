//! `glogc roll`.

use serde_json::Value;

use crate::support::{Folder, manifest};

fn rolls(folder: &Folder, args: &[&str]) -> Vec<Value> {
    folder.run(&[&["roll", "--format", "json"], args].concat()).exits(0).json()["rolls"].as_array().unwrap().clone()
}

#[test]
fn a_seed_always_gives_the_same_dice() {
    // ChaCha8 with a key of zeros starts 3e00ef2f 895f40d6 7f5bb8e8, read as little-endian words.
    let words = [0x2fef_003e_u32, 0xd640_5f89, 0xe8b8_5b7f];
    let totals: Vec<_> = rolls(&Folder::new(), &["d1000", "--seed", "0", "--times", "3"])
        .iter()
        .map(|roll| roll["total"].clone())
        .collect();
    assert_eq!(totals, words.map(|word| word % 1000 + 1));
}

#[test]
fn only_the_kept_dice_count() {
    for roll in rolls(&Folder::new(), &["4d6kh3", "+", "1", "--seed", "1", "--times", "50"]) {
        let mut faces: Vec<_> =
            roll["dice"].as_array().unwrap().iter().map(|die| die["face"].as_i64().unwrap()).collect();
        faces.sort_unstable();
        assert_eq!(roll["total"], faces[1..].iter().sum::<i64>() + 1);
    }
}

#[test]
fn a_table_follows_then_and_rolls_its_dice() {
    let folder = Folder::with(&[
        ("pack.toml", &manifest("p", "")),
        (
            "a.toml",
            r#"
        table.door = { name = "Door", rows = [{ text = "3d1+1 rats, and:", then = "vault" }] }
        table.vault = { name = "Vault", gm_only = true, columns = ["Gold"], rows = [{ item = "dagger", cells = ["2d1"] }] }
    "#,
        ),
    ]);
    let texts = |args: &[&str]| {
        rolls(&folder, args)[0]["rows"].as_array().unwrap().iter().map(|row| row["text"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(texts(&["Door"]), ["3d1+1 (4) rats, and:", "Dagger\nGold: 2d1 (2)"]);
    assert_eq!(texts(&["Door", "--players"]).len(), 1);
    assert!(folder.run(&["roll", "dor"]).exits(1).stderr.contains("`Door`"));
    assert!(folder.run(&["roll", "2d"]).exits(2).stderr.contains("sides"));
}
