//! A check that remembers the last one must come out as a fresh one does, whatever was typed.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::Memory;
use super::check::{Checked, check_again, check_roots};
use crate::dice::{Die, Roller, Seeded};
use crate::source::{MemoryFiles, Root, Sources, is_content};

macro_rules! file {
    ($name:literal, $path:literal) => {
        ($name, include_str!(concat!("../../", $path)))
    };
}

const FILES: [(&str, &str); 10] = [
    (
        "base/pack.toml",
        "[pack]\nformat = 1\nid = 'base'\ntitle = 'Base'\nextends = ['bcprpg', 'practicable-magic']",
    ),
    (
        "top/pack.toml",
        "[pack]\nformat = 1\nid = 'top'\ntitle = 'Top'\nextends = ['../base']\nremove = ['item:tide-table']",
    ),
    file!("base/folk.toml", "tests/fixtures/salt-marsh/folk.toml"),
    file!("base/things.toml", "tests/fixtures/salt-marsh/things.toml"),
    file!("base/tidecaller.toml", "tests/fixtures/salt-marsh/tidecaller.toml"),
    file!("top/party.toml", "tests/fixtures/salt-marsh/party.toml"),
    file!("top/rolling.toml", "tests/fixtures/rolling.toml"),
    (
        "top/more.toml",
        "[item.eel-spear]\npatches = true\nprice = 9\n[article.tale]\nname = 'Tale'\ntext_file = 'tale.md'\n",
    ),
    (
        "top/rooms.toml",
        "[place.a]\nname = 'A'\nkey = 1\nexits = [2]\n[place.b]\nname = 'B'\nkey = 2\nwithin = 'a'\n",
    ),
    ("top/tale.md", "Of the [[Bog Hag]] and [[roll:bog hag spoor]].\n"),
];

const TYPED: [&str; 8] = ["", "x", "1", "\n", "\"", " ", "#", "[[Weather]]"];

fn all_of(checked: &Checked) -> Value {
    let library = &checked.libraries[0];
    let entries = library.all().filter(|entry| entry.pack.root.folder().is_some()).map(|entry| {
        let mentions: Vec<_> =
            entry.targets.mentions.iter().map(|mention| mention.target.to_string()).collect();
        json!([
            entry.key.to_string(),
            entry.to_json(),
            entry.origin.spot().place().to_string(),
            mentions
        ])
    });
    json!([checked, entries.collect::<Vec<_>>()])
}

#[test]
fn a_remembered_check_is_the_same_as_a_fresh_one() {
    let mut dice = Seeded::new(7);
    let mut below = |count: usize| dice.roll(Die(count as u32)).unwrap() as usize - 1;
    let mut sources = Sources::new(MemoryFiles::from_iter(FILES));
    let roots = [Root::Folder("/top".into())];
    let mut memory = Memory::default();
    let mut last = Arc::clone(&check_again(&sources, &roots, Some(&memory)).libraries[0].pack);
    let mut recalled = 0;

    for round in 0..300 {
        // Each edit starts from the sound file, so that mistakes come and go.
        let (name, text) = FILES[below(FILES.len())];
        let start = text.floor_char_boundary(below(text.len()));
        let end = text.ceil_char_boundary(start + below(3));
        let edited = [&text[..start], TYPED[below(TYPED.len())], &text[end..]].concat();
        memory.trusts_the_disk = round % 3 != 0 && is_content(Path::new(name));
        if round % 3 == 0 {
            sources.unsaved.clear();
        }
        sources.set_unsaved(&Path::new("/").join(name), edited.clone());

        let again = check_again(&sources, &roots, Some(&memory));
        assert!(
            all_of(&again) == all_of(&check_roots(&sources, &roots)),
            "round {round}, {name}:\n{edited}"
        );
        recalled += usize::from(Arc::ptr_eq(&again.libraries[0].pack, &last));
        last = Arc::clone(&again.libraries[0].pack);
    }
    assert!(recalled > 20, "{recalled}");
}

#[test]
fn an_edit_can_bring_a_lint_to_an_entry_in_another_file() {
    let ping = "[table.ping]\nname = 'Ping'\nrows = [{ text = 'On.', then = 'pong' }]";
    let pong = |more: &str| format!("[table.pong]\nname = 'Pong'\n{more}");
    let mut sources = Sources::new(MemoryFiles::from_iter([
        ("top/pack.toml", "[pack]\nformat = 1\nid = 'top'\ntitle = 'Top'"),
        ("top/ping.toml", ping),
        ("top/pong.toml", &pong("rows = ['Off.']")),
    ]));
    let roots = [Root::Folder("/top".into())];
    let mut memory = Memory::default();
    assert!(check_again(&sources, &roots, Some(&memory)).diagnostics.is_empty());

    memory.trusts_the_disk = true;
    for (keys, expected) in [
        ("rows = [{ text = 'Back.', then = 'ping' }]", vec!["table-cycle"]),
        ("die = 'none'\nrows = ['Off.']", vec!["unrollable-table"]),
        ("rows = ['Off.']", vec![]),
    ] {
        sources.set_unsaved(Path::new("/top/pong.toml"), pong(keys));
        let found = check_again(&sources, &roots, Some(&memory)).diagnostics;
        assert_eq!(found.iter().map(|each| each.code.name).collect::<Vec<_>>(), expected);
        assert!(found.iter().all(|each| each.place.file.path.ends_with("ping.toml")));
    }
}

#[test]
fn a_remembered_check_follows_the_files_that_entries_name() {
    let article = "[article.tale]\nname = 'Tale'\ntext_file = 'tale.md'\n";
    let item = "[item.map]\nname = 'Map'\ntext = '![Map](map.svg)'\n";
    let mut files = MemoryFiles::from_iter([
        ("top/pack.toml", "[pack]\nformat = 1\nid = 'top'\ntitle = 'Top'"),
        ("top/inner/tale.toml", article),
        ("top/inner/tale.md", "The old tale."),
        ("top/inner/map.toml", item),
        ("top/inner/map.svg", "<svg/>"),
    ]);
    let roots = [Root::Folder("/top".into())];
    let memory = Memory::default();
    let outcome = |checked: &Checked| {
        let library = &checked.libraries[0];
        let images = library.all().flat_map(|entry| entry.targets.images.values());
        (all_of(checked), images.map(|image| image.file.clone()).collect::<Vec<_>>())
    };
    let mut last = outcome(&check_again(&Sources::new(files.clone()), &roots, Some(&memory)));

    // The first two take a path over, and the last breaks a picture and keeps its size.
    let saved =
        [("top/tale.md", "A new tale."), ("top/map.svg", "<svg/>"), ("top/map.svg", "xxxxxx")];
    for (path, contents) in saved {
        files.insert(path, contents);
        let sources = Sources::new(files.clone());
        let again = outcome(&check_again(&sources, &roots, Some(&memory)));
        assert_ne!(again, last, "{path}");
        assert_eq!(again, outcome(&check_roots(&sources, &roots)), "{path}");
        last = again;
    }
}
