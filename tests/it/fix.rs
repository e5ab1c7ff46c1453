//! `check --fix`.

use crate::support::{Folder, manifest};

#[test]
fn fixes_change_nothing_else_and_only_once() {
    let broken = "# Mine\n[clas.sweep]  # x\nname = “Sweep”\nallow = ['template-missing']\n\
        equipment = ['dager', “quarterstaf”,   \"Blankit\"]\n\
        features = [] txet = \"See [[Dager]].\"\n\n\n# end";
    let mended = "# Mine\n[class.sweep]  # x\nname = \"Sweep\"\nallow = ['template-missing']\n\
        equipment = ['dagger', \"quarterstaff\",   \"Blanket\"]\nfeatures = [] \n\
        text = \"See [[Dagger]].\"\n\n\n# end";
    for (mark, ending) in [("", "\n"), ("\u{feff}", "\r\n")] {
        let saved = |text: &str| format!("{mark}{}", text.replace('\n', ending));
        let folder = Folder::with(&[("sweep.toml", &saved(broken))]);
        let run = folder.run(&["check", "sweep.toml", "--fix", "--unsafe-fixes"]).exits(0);
        assert!(run.stderr.contains("Fixed 9 mistakes"));
        assert_eq!(folder.read("sweep.toml"), saved(mended));
        assert_eq!(
            folder.run(&["check", "sweep.toml", "--fix", "--unsafe-fixes"]).exits(0).stderr,
            ""
        );
        assert_eq!(folder.read("sweep.toml"), saved(mended));
    }
}

#[test]
fn what_is_in_doubt_or_someone_elses_is_left() {
    let doubtful = "[item.bat]\nname = \"Bat\"\n[item.hat]\nname = \"Hat\"\n[table.t]\n\
        name = \"T\"\nrows = [{ item = \"gat\" }]";
    let misspelled = "[item.x]\nnmae = \"X\"";
    let garbled = b"[item.y]\nnmae = \"Caf\xe9\"";
    let folder = Folder::with(&[
        ("own/pack.toml", &manifest("own", "extends = [\"../base\"]")),
        ("own/a.toml", doubtful),
        ("base/pack.toml", &manifest("base", "")),
        ("base/a.toml", misspelled),
    ]);
    folder.write("own/b.toml", garbled);
    folder.run(&["check", "own", "--fix", "--unsafe-fixes"]).exits(1);
    assert_eq!([folder.read("own/a.toml"), folder.read("base/a.toml")], [doubtful, misspelled]);
    assert_eq!(std::fs::read(folder.path("own/b.toml")).unwrap(), garbled);
}

#[test]
fn a_word_of_its_own_is_no_slip() {
    let text = "[rule.r]\nname = \"R\"\n\
        text = \"[[Moose]] [[Chief]] [[Orb]] [[Elk]] [[Robe]] [[Ice Bolt]] [[Bolt 12]]\"\n\
        [item.a]\nname = \"Fire Bolt\"\n[item.b]\nname = \"Bolt 1\"";
    let folder = Folder::with(&[("a.toml", text)]);
    folder.run(&["check", "a.toml", "--fix", "--unsafe-fixes"]).exits(1);
    assert_eq!(folder.read("a.toml"), text);
}

#[test]
fn a_guess_is_made_only_when_asked_for() {
    for (file, written, guessed) in [
        ("pack.toml", "[system]\nmax_hit_points = 20", "min_hit_points"),
        ("pack.toml", "[system]\nmagic_dei = 'd8'", "magic_die"),
        ("a.toml", "[rule.r]\nname = 'R'\ntext = 'See [[Danger]].'", "[[Dagger]]"),
        ("a.toml", "[table.t]\nname = 'T'\nrows = [{ item = 'danger' }]", "'dagger'"),
        ("a.toml", "[item.i]\nname = 'I'\nhp_bonus = 1", "ac_bonus"),
        ("a.toml", "[item.i]\nname = 'I'\nweight = 'night'", "'light'"),
        ("a.toml", "[rune.r]\nname = 'R'\ntext = 'x'", "[rule.r]"),
    ] {
        let folder = Folder::with(&[("pack.toml", &manifest("p", ""))]);
        let written = if file == "pack.toml" { manifest("p", written) } else { written.into() };
        folder.write(file, &written);
        let report = folder.run(&["check", "--fix"]).exits(1).stdout;
        assert!(report.contains("`--fix --unsafe-fixes` guesses at 1 of these"), "{report}");
        assert_eq!(folder.read(file), written);
        folder.run(&["check", "--fix", "--unsafe-fixes"]);
        assert!(folder.read(file).contains(guessed), "{written}");
    }
}

#[test]
fn safe_fixes_and_guesses_are_counted_apart() {
    let folder = Folder::with(&[("a.toml", "[rules.r]\nnmae = “R”\ntext = '[[Danger]]'")]);
    let report = folder.run(&["check", "a.toml"]).exits(1).stdout;
    assert!(
        report.contains("`--fix` mends 3 of these, and `--fix --unsafe-fixes` guesses at 1 more"),
        "{report}"
    );
    folder.run(&["check", "a.toml", "--fix"]).exits(1);
    assert_eq!(folder.read("a.toml"), "[rule.r]\nname = \"R\"\ntext = '[[Danger]]'");
}

#[test]
fn a_key_that_differs_by_a_word_is_not_called_a_slip() {
    let folder = Folder::with(&[("pack.toml", &manifest("p", "[system]\nmax_hit_points = 20"))]);
    let help = folder.diagnostics(".")[0]["help"].to_string();
    assert!(help.contains("may mean something else") && !help.contains("did you mean"), "{help}");
}

#[test]
fn a_comma_that_may_stand_for_an_empty_cell_is_left() {
    let table = |cells: &str| {
        format!("[table.t]\nname = 'T'\ncolumns = ['A', 'B']\nrows = [{{ cells = [{cells}] }}]")
    };
    for (written, fixed) in [("'x',,'z'", "'x',,'z'"), ("'x', 'z',,", "'x', 'z',")] {
        let folder = Folder::with(&[("a.toml", &table(written))]);
        folder.run(&["check", "a.toml", "--fix"]);
        assert_eq!(folder.read("a.toml"), table(fixed));
    }
}

#[test]
fn a_line_is_split_only_where_a_second_key_is_certain() {
    let folder = Folder::with(&[("a.toml", "[item.hook]\nname = \"Hook\" slots = 1\n")]);
    let run = folder.run(&["check", "--fix", "a.toml"]).exits(0);
    assert!(run.stderr.contains("`slots` now starts a line"), "{}", run.stderr);

    let prose = "[item.hook]\nname = \"Hook\"\ntext = 1 slot = 100\n";
    folder.write("a.toml", prose);
    folder.run(&["check", "--fix", "--unsafe-fixes", "a.toml"]).exits(1);
    assert_eq!(folder.read("a.toml"), prose);
}
