//! `check --fix`.

use crate::support::{Folder, manifest};

#[test]
fn certain_fixes_change_nothing_else_and_only_once() {
    let broken = "# Mine\n[clas.sweep]  # x\nname = “Sweep”\nallow = ['template-missing']\nequipment = ['dager', “quarterstaf”,   \"Blankit\"]\nfeatures = [] txet = \"See [[Dager]].\"\n\n\n# end";
    let mended = "# Mine\n[class.sweep]  # x\nname = \"Sweep\"\nallow = ['template-missing']\nequipment = ['dagger', \"quarterstaff\",   \"Blanket\"]\nfeatures = [] \ntext = \"See [[Dagger]].\"\n\n\n# end";
    for (mark, ending) in [("", "\n"), ("\u{feff}", "\r\n")] {
        let saved = |text: &str| format!("{mark}{}", text.replace('\n', ending));
        let folder = Folder::with(&[("sweep.toml", &saved(broken))]);
        assert!(folder.run(&["check", "sweep.toml", "--fix"]).exits(0).stderr.contains("Fixed 9 mistakes"));
        assert_eq!(folder.read("sweep.toml"), saved(mended));
        assert_eq!(folder.run(&["check", "sweep.toml", "--fix"]).exits(0).stderr, "");
        assert_eq!(folder.read("sweep.toml"), saved(mended));
    }
}

#[test]
fn what_is_in_doubt_or_someone_elses_is_left() {
    let doubtful =
        "[item.bat]\nname = \"Bat\"\n[item.hat]\nname = \"Hat\"\n[table.t]\nname = \"T\"\nrows = [{ item = \"gat\" }]";
    let (misspelled, garbled) = ("[item.x]\nnmae = \"X\"", b"[item.y]\nnmae = \"Caf\xe9\"");
    let folder = Folder::with(&[
        ("own/pack.toml", &manifest("own", "extends = [\"../base\"]")),
        ("own/a.toml", doubtful),
        ("base/pack.toml", &manifest("base", "")),
        ("base/a.toml", misspelled),
    ]);
    folder.write("own/b.toml", garbled);
    folder.run(&["check", "own", "--fix"]).exits(1);
    assert_eq!([folder.read("own/a.toml"), folder.read("base/a.toml")], [doubtful, misspelled]);
    assert_eq!(std::fs::read(folder.path("own/b.toml")).unwrap(), garbled);
}

#[test]
fn a_word_of_its_own_is_no_slip() {
    let text = "[rule.r]\nname = \"R\"\ntext = \"[[Moose]] [[Chief]] [[Orb]] [[Elk]] [[Robe]] [[Ice Bolt]] [[Bolt 12]]\"\n[item.a]\nname = \"Fire Bolt\"\n[item.b]\nname = \"Bolt 1\"";
    let folder = Folder::with(&[("a.toml", text)]);
    folder.run(&["check", "a.toml", "--fix"]).exits(1);
    assert_eq!(folder.read("a.toml"), text);
}
