//! What the built-in packs promise of themselves.

use std::collections::HashMap;

use serde_json::Value;

use crate::support::Folder;

fn entries() -> Vec<Value> {
    let folder = Folder::new();
    folder.run(&["build", "--to", "json"]).exits(0);
    serde_json::from_str::<Value>(&folder.read("dist/content.json")).unwrap()["entries"].as_array().unwrap().clone()
}

#[test]
fn no_name_is_given_to_two_entries() {
    let mut owners = HashMap::new();
    for entry in entries() {
        let key = format!("{}:{}", entry["kind"], entry["id"]);
        for name in [&entry["id"], &entry["name"]].into_iter().chain(entry["aliases"].as_array().unwrap()) {
            let folded = name.as_str().unwrap().to_lowercase().replace('-', " ");
            assert_eq!(*owners.entry(folded).or_insert_with(|| key.clone()), key, "{name}");
        }
    }
}

#[test]
fn every_spell_is_in_a_list_and_gains_from_more_dice() {
    let folder = Folder::copy_of("content/bcprpg");
    folder.write("pack.toml", folder.read("pack.toml") + "\n[lints]\nunused-spell = \"deny\"\nflat-spell = \"deny\"\n");
    folder.run(&["check"]).exits(0);
}

#[test]
fn the_credits_name_every_source_and_say_that_this_is_unofficial() {
    let folder = Folder::new();
    folder.run(&["build"]).exits(0);
    let credits = folder.read("dist/credits.html");
    for words in ["BCPRPG", "Beeks", "Arnold K.", "Crawl!", "Original to glogc", "unofficial"] {
        assert!(credits.contains(words), "{words}");
    }
}
