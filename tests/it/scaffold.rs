//! `new`, `add`, completions and help.

use crate::support::{Folder, has_tool, manifest};

const KINDS: [&str; 12] = [
    "rule",
    "race",
    "class",
    "school",
    "tradition",
    "faith",
    "spell",
    "item",
    "table",
    "dcc_spell",
    "dcc_wizard",
    "character",
];

#[test]
fn a_new_pack_with_one_of_everything_checks() {
    let folder = Folder::new();
    folder.run(&["new", "Crème d'Or"]).exits(0);
    for kind in KINDS {
        folder.run(&["add", kind, &format!("Ægir's \"{kind}\""), "--pack", "Crème d'Or"]).exits(0);
    }
    assert!(folder.run(&["check", "Crème d'Or", "--deny-warnings"]).exits(0).stdout.contains("48 entries"));
}

#[test]
fn new_entries_follow_the_house_rules() {
    let rules =
        "[system]\nspell_access = [2, 4]\nmishap_count = 8\ndoom_count = 2\nskills_per_class = 4\nsign_count = 1";
    let folder = Folder::with(&[("pack.toml", &manifest("odd", &format!("extends = []\n{rules}")))]);
    ["school", "tradition", "class"]
        .into_iter()
        .for_each(|kind| drop(folder.run(&["add", kind, &format!("My {kind}")]).exits(0)));
    folder.run(&["check", "--deny-warnings"]).exits(0);
}

#[test]
fn nothing_is_overwritten() {
    let folder = Folder::with(&[(".gitignore", "mine"), ("spells/zap.toml", "# mine")]);
    folder.run(&["new", "."]).exits(0);
    folder.run(&["add", "spell", "Zip"]).exits(0);
    folder.write("spells/zip.toml", folder.read("spells/zip.toml") + "# mine");
    for args in [
        &["new", "."][..],
        &["add", "spell", "Zap"],
        &["add", "spell", "zip"],
        &["add", "race", "Elf"],
        &["add", "item", "?"],
    ] {
        folder.run(args).exits(2);
    }
    assert!(
        [".gitignore", "spells/zap.toml", "spells/zip.toml"].iter().all(|path| folder.read(path).ends_with("mine"))
    );
}

#[test]
fn a_toml_editor_finds_the_schemas() {
    if has_tool("taplo") {
        let folder = Folder::new();
        folder.run(&["new", "."]).exits(0);
        folder.run(&["add", "class", "Sweep"]).exits(0);
        let passes = || {
            std::process::Command::new("taplo")
                .arg("check")
                .current_dir(folder.path(""))
                .output()
                .unwrap()
                .status
                .success()
        };
        assert!(passes());
        folder.write("by-hand.toml", "[item.x]\nnmae = \"X\"");
        assert!(!passes());
    }
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let folder = Folder::new();
    let help = folder.run(&["--help"]).exits(0).stdout;
    let commands: Vec<_> = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.starts_with("  help"))
        .filter_map(|line| line.get(2..)?.split(' ').next())
        .filter(|name| !name.is_empty())
        .collect();
    assert_eq!(commands.len(), 17);
    let scripts =
        ["bash", "zsh", "fish", "powershell"].map(|shell| folder.run(&["completions", shell]).exits(0).stdout);
    for command in commands {
        assert!(folder.run(&[command, "--help"]).stdout.contains(&format!("\n  glogc {command}")), "{command}");
        assert!(scripts.iter().all(|script| script.contains(command)));
    }
}
