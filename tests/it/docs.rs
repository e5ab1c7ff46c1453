//! The manual is true: its keys come from the schemas, its examples check, and its links lead
//! somewhere.

use serde_json::Value;

use crate::support::{Folder, assert_fresh, files_under, project};

fn key_table(title: &str, schema: &Value, keep: impl Fn(&str) -> bool) -> String {
    let required = schema
        .get("required")
        .unwrap_or(&schema["else"]["required"])
        .as_array()
        .cloned()
        .unwrap_or_default();
    let mut rows = String::new();
    for (name, key) in schema["properties"].as_object().unwrap() {
        if !keep(name) {
            continue;
        }
        let mark = if required.contains(&name.as_str().into()) { " (required)" } else { "" };
        let meaning = key["description"].as_str().unwrap().replace('|', "\\|");
        rows += &format!("| `{name}`{mark} | {meaning} |\n");
    }
    if rows.is_empty() {
        return format!("\n{title}\n");
    }
    format!("\n{title}\n\n| Key | Meaning |\n|---|---|\n{rows}")
}

fn part_table(part: &Value) -> String {
    let title = format!("### Keys of {}", part["title"].as_str().unwrap());
    key_table(&title, part, |_| true)
}

#[test]
fn every_key_is_in_the_manual() {
    let content = Folder::new().run(&["schema"]).json();
    let manifest = Folder::new().run(&["schema", "--manifest"]).json();
    let definitions = content["definitions"].as_object().unwrap();
    let kinds = content["properties"].as_object().unwrap();
    let definition_of = |kind: &str| {
        let reference = kinds[kind]["additionalProperties"]["$ref"].as_str().unwrap();
        content.pointer(reference.trim_start_matches('#')).unwrap()
    };
    let is_common =
        |key: &str| kinds.keys().all(|kind| definition_of(kind)["properties"].get(key).is_some());
    let mut page =
        String::from("# Keys\n\n<!-- Generated from the code by `UPDATE=1 cargo test`. -->\n\n");
    page += "[The format](format.md) explains the values. An entry with `patches = true` may \
        leave required keys out.\n";
    page += &key_table("## Every entry", &definitions["item"], is_common);
    for (kind, about) in kinds {
        let needs_text = definition_of(kind)["else"]["else"].is_object();
        let title = format!(
            "## {kind}\n\n{}{}",
            about["description"].as_str().unwrap(),
            if needs_text { " It needs `text` or `text_file`." } else { "" }
        );
        page += &key_table(&title, definition_of(kind), |key| !is_common(key));
    }
    page += "\n## Parts of entries\n";
    for part in definitions.values() {
        let is_kind = kinds.keys().any(|kind| definition_of(kind) == part);
        if !is_kind && part.get("properties").is_some() {
            page += &part_table(part);
        }
    }
    page += &key_table("## pack.toml", &manifest, |_| true);
    for name in ["PackInfo", "Book", "Chapter"] {
        page += &part_table(&manifest["definitions"][name]);
    }
    assert_fresh("docs/keys.md", &page);
}

#[test]
fn every_label_is_in_the_manual() {
    let manifest = Folder::new().run(&["schema", "--manifest"]).json();
    let mut page = String::from(
        "# Labels\n\n<!-- Generated from the code by `UPDATE=1 cargo test`. -->\n\n\
        These are the keys of `[labels]`. [Languages](languages.md#words-of-your-own) explains them.\n\n\
        | Key | In English |\n|---|---|\n",
    );
    for (name, key) in manifest["definitions"]["Labels"]["properties"].as_object().unwrap() {
        // A plural form that English lacks has no row.
        let description = key["description"].as_str().unwrap();
        if let Some(english) = description.strip_prefix("In English, ") {
            page += &format!("| `{name}` | {} |\n", english.replace('|', "\\|"));
        }
    }
    assert_fresh("docs/labels.md", &page);
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn the_examples_of_the_format_are_a_clean_pack() {
    let folder = Folder::new();
    let page = std::fs::read_to_string(project("docs/format.md")).unwrap();
    for (index, block) in blocks(&page, "toml").enumerate() {
        if block.starts_with("# pack.toml") {
            folder.write("pack.toml", block);
        } else {
            folder.write(&format!("{index}.toml"), block);
        }
    }
    folder.write("chapters/foreword.md", "Bring a lantern.");
    folder.run(&["check", "--deny-warnings"]).exits(0);
}

#[test]
fn the_examples_of_tables_are_clean_and_can_be_rolled() {
    let page = std::fs::read_to_string(project("docs/tables.md")).unwrap();
    let content: String = blocks(&page, "toml").collect();
    let manifest = crate::support::manifest("flues", "");
    let folder = Folder::with(&[("pack.toml", &manifest), ("tables.toml", &content)]);
    folder.run(&["check", "--deny-warnings"]).exits(0);
    for line in blocks(&page, "sh").flat_map(str::lines) {
        folder.run(&crate::support::words(line)[1..]).exits(0);
    }
}

#[test]
fn the_readme_shows_a_real_diagnostic() {
    let readme = std::fs::read_to_string(project("README.md")).unwrap();
    let folder = Folder::with(&[("sweep.toml", blocks(&readme, "toml").next().unwrap())]);
    let report = folder.run(&["check", "sweep.toml"]).exits(1).stdout;
    assert!(report.starts_with(blocks(&readme, "text").next().unwrap()), "{report}");
}

#[test]
fn links_between_pages_lead_somewhere() {
    let pages = files_under(&project("docs")).into_iter().chain([project("README.md")]);
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        for event in pulldown_cmark::Parser::new(&std::fs::read_to_string(&page).unwrap()) {
            use pulldown_cmark::{Event::Start, Tag};
            if let Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
                && !dest_url.starts_with("http")
            {
                assert!(
                    page.with_file_name(dest_url.split('#').next().unwrap()).exists(),
                    "{}: {dest_url}",
                    page.display()
                );
            }
        }
    }
}

#[test]
fn the_example_of_a_games_numbers_is_a_clean_pack() {
    let page = std::fs::read_to_string(project("docs/system.md")).unwrap();
    let rules: String = blocks(&page, "toml").collect();
    let folder = Folder::with(&[("pack.toml", &crate::support::manifest("own", &rules))]);
    folder.run(&["check", "--deny-warnings"]).exits(0);
    assert!(folder.run(&["character", "new"]).exits(0).stdout.contains("will = "));
}

#[test]
fn the_examples_of_adventures_are_a_clean_pack() {
    let page = std::fs::read_to_string(project("docs/adventures.md")).unwrap();
    let folder = Folder::with(&[("a.toml", &blocks(&page, "toml").collect::<String>())]);
    folder.run(&["check", "a.toml", "--deny-warnings"]).exits(0);
    let sump = folder.run(&["lookup", "place:sump", "--pack", "a.toml"]).exits(0).stdout;
    assert!(sump.starts_with("1. The Sump") && sump.contains("×2"), "{sump}");
}

/// The manual's `cargo install --git URL` fails if another package has one.
#[test]
fn only_glogc_has_a_binary() {
    let output = std::process::Command::new(env!("CARGO"))
        .args(["metadata", "--no-deps", "--offline", "--format-version", "1"])
        .current_dir(project(""))
        .output()
        .unwrap();
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    let targets = packages.iter().flat_map(|package| package["targets"].as_array().unwrap());
    let binaries: Vec<_> = targets.filter(|target| target["kind"][0] == "bin").collect();
    assert_eq!(binaries.len(), 1);
    assert_eq!(binaries[0]["name"], "glogc");
}
