//! A built-in pack is compiled entry by entry, from a catalog, and must be as if it were a folder.

use std::sync::Arc;

use globset::GlobSet;
use serde_json::{Value, json};

use crate::compile::{Compiled, Compiler, compile_built_in};
use crate::library::{Entry, Targets};
use crate::lint::{self, Linter, Overrules};
use crate::source::{BUILT_IN, MemoryFiles, Root, Sources};

fn compiler(sources: &Sources) -> Compiler<'_> {
    Compiler::new(sources, lint::ALL.iter().map(|lint| lint.code.name).collect())
}

/// A copy at `/pack`, which is validated and linted as any other.
pub(super) fn copy_of(id: &'static str) -> Sources {
    let built_in = Sources::empty();
    let root = Root::BuiltIn(id);
    let mut files = MemoryFiles::default();

    let manifest = built_in.manifest(&root).unwrap().unwrap().file;
    files.insert("pack/pack.toml", manifest.text.as_str());
    let paths = built_in.content(&root, &GlobSet::empty()).unwrap().files;
    for (number, path) in paths.iter().enumerate() {
        let file = built_in.read(path).unwrap().file;
        files.insert(format!("pack/{number:03}.toml"), file.text.as_str());
    }
    Sources::new(files)
}

fn as_folder(id: &'static str) -> Arc<Compiled> {
    let sources = copy_of(id);
    let mut compiler = compiler(&sources);
    let compiled = compiler.compile_anew(&Root::Folder("/pack".into())).unwrap();
    assert!(compiler.problems.is_empty());
    compiled
}

fn catalogued(entry: &Entry) -> Value {
    json!({
        "key": entry.key.to_string(),
        "name": entry.name(),
        "aliases": entry.aliases(),
        "tags": entry.tags(),
        "category": entry.category(),
        "tables": entry.table_names(),
    })
}

fn targets(targets: &Targets) -> Value {
    let mentions = targets.mentions.iter().map(|mention| {
        json!([mention.target.to_string(), mention.under, mention.place.text(), mention.is_link])
    });
    let links = targets.links.iter().map(|(written, key)| (written.as_str(), key.to_string()));
    json!({
        "mentions": Value::from_iter(mentions),
        "links": Value::from_iter(links),
        "rolls": targets.rolls,
        "sizes": [targets.bytes, targets.values, targets.images.len()],
    })
}

#[test]
fn the_catalog_answers_without_compiling_an_entry() {
    for id in BUILT_IN {
        let deferred = compile_built_in(id);
        let whole = as_folder(id);
        assert_eq!(deferred.own.len(), whole.own.len());
        for (deferred, whole) in deferred.own.iter().zip(&whole.own) {
            assert_eq!(catalogued(deferred), catalogued(whole));
            for key in whole.shape().keys() {
                assert_eq!(deferred.has_key(key.name), whole.has_key(key.name));
            }
            assert!(!deferred.contents.is_compiled());
        }
    }
}

#[test]
fn each_entry_is_what_a_folder_would_give() {
    for id in BUILT_IN {
        let deferred = compile_built_in(id);
        let whole = as_folder(id);
        for (deferred, whole) in deferred.library.all().zip(whole.library.all()) {
            assert_eq!(deferred.to_json(), whole.to_json());
            assert_eq!(targets(&deferred.targets), targets(&whole.targets));
            // With the place of every key and value.
            assert_eq!(format!("{:?}", deferred.origin.node), format!("{:?}", whole.origin.node));
            assert_eq!(deferred.origin.id_span, whole.origin.id_span);
        }

        let deferred = &deferred.library.pack;
        let whole = &whole.library.pack;
        assert_eq!(json!(deferred.system), json!(whole.system));
        assert_eq!(targets(&deferred.targets), targets(&whole.targets));
        assert_eq!(deferred.files, whole.files);
        assert!(whole.origin.as_ref().unwrap().node.get("kinds").is_none());
    }
}

#[test]
fn a_changed_copy_leaves_the_catalog_and_the_original_behind() {
    let pack = compile_built_in(BUILT_IN[0]);
    let original = pack.own.iter().find(|entry| !entry.aliases().is_empty()).unwrap();
    let mut copy = Entry::clone(original);
    copy.common.aliases.clear();
    assert!(copy.aliases().is_empty());
    assert!(!original.common.aliases.is_empty());
}

#[test]
fn checking_a_pack_compiles_only_the_built_in_entries_that_it_reads() {
    let content = r#"
        [spell.zap]
        name = "Zap"
        text = "It melts a [[dagger]]."
        [item.hook]
        name = "Hook"
        category = "weapon"
        [table.fate]
        name = "Fate"
        rows = ["Nothing.", { text = "Worse.", then = "common-dooms" }]
        [race.human]
        patches = true
        name = "Tall Folk"
    "#;
    let manifest = "[pack]\nformat = 1\nid = 'moor'\ntitle = 'The Moor'\n";
    let files = [("moor/pack.toml", manifest), ("moor/all.toml", content)];
    let sources = Sources::new(MemoryFiles::from_iter(files));

    // The copy that the process shares has been read by other tests.
    let game = Arc::new(compile_built_in(BUILT_IN[0]));
    let mut compiler = compiler(&sources);
    compiler.done.insert(Root::BuiltIn(BUILT_IN[0]), Arc::clone(&game));
    let pack = compiler.compile_anew(&Root::Folder("/moor".into())).unwrap();
    assert!(compiler.problems.is_empty());
    Linter::new(&pack.library, true, &Overrules::default()).run(&pack.own);

    let compiled = game.own.iter().filter(|entry| entry.contents.is_compiled());
    let compiled: Vec<_> = compiled.map(|entry| entry.key.to_string()).collect();
    assert_eq!(compiled, ["race:human", "table:common-dooms"]);
}
