//! `schemas/` is fresh, and works in other people's tools.

use std::process::Command;

use serde_json::Value;

use crate::support::{Folder, assert_fresh, files_under, has_tool, project};

#[test]
fn the_committed_schemas_are_fresh() {
    let folder = Folder::new();
    folder.run(&["schema", "--out", "out"]).exits(0);
    let written = files_under(&folder.path("out"));
    for name in written.iter().map(|path| path.file_name().unwrap().to_str().unwrap()) {
        assert_fresh(&format!("schemas/{name}"), &folder.read(&format!("out/{name}")));
    }
    assert_eq!(files_under(&project("schemas")).len(), written.len());
    assert_eq!(folder.run(&["schema"]).stdout, folder.read("out/content.schema.json"));
}

#[test]
fn every_key_has_a_description() {
    fn undescribed(schema: &Value) -> Vec<String> {
        let own = schema["properties"]
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(_, key)| key["description"].as_str().is_none_or(str::is_empty));
        let inner = schema["definitions"]
            .as_object()
            .into_iter()
            .flat_map(|all| all.values())
            .chain(schema["anyOf"].as_array().into_iter().flatten());
        own.map(|(name, _)| name.clone()).chain(inner.flat_map(undescribed)).collect()
    }
    for args in [&["schema"][..], &["schema", "--manifest"]] {
        assert_eq!(undescribed(&Folder::new().run(args).json()), [""; 0]);
    }
}

fn assert_stands_alone(tool: &str, args: impl Fn(&str) -> Vec<String>) {
    if !has_tool(tool) {
        return;
    }
    let folder = Folder::sample();
    folder.write("patch.toml", "[item.dagger]\npatches = true\nweight = \"HEAVY\"\n");
    let accepts = |schema: &str, files: &[&str]| {
        let schema = project(&format!("schemas/{schema}.schema.json"));
        Command::new(tool)
            .args(args(schema.to_str().unwrap()))
            .args(files)
            .current_dir(folder.path(""))
            .output()
            .unwrap()
            .status
            .success()
    };
    assert!(accepts(
        "content",
        &["dcc.toml", "folk.toml", "party.toml", "things.toml", "tidecaller.toml", "patch.toml"]
    ));
    assert!(accepts("pack", &["pack.toml"]));
    for (schema, file, right, wrong) in [
        ("content", "folk.toml", "language =", "langauge ="),
        ("content", "folk.toml", "count = 2", "cuont = 2"),
        ("content", "folk.toml", "reroll = \"DEX\"", ""),
        ("pack", "pack.toml", "license =", "licence ="),
    ] {
        folder.write("wrong.toml", folder.read(file).replace(right, wrong));
        assert!(!accepts(schema, &["wrong.toml"]), "{tool} accepts `{wrong}` for `{right}`");
    }
}

#[test]
fn taplo_agrees() {
    assert_stands_alone("taplo", |schema| vec!["check".into(), "--schema".into(), format!("file://{schema}")]);
}

#[test]
fn check_jsonschema_agrees() {
    assert_stands_alone("check-jsonschema", |schema| vec!["--schemafile".into(), schema.into()]);
}
