//! The list of the built-in packs' entries. Its types are in `src/source/catalog.rs`.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use toml::de::{DeTable, DeValue};

/// An entry, with where the line of its heading starts.
struct FoundEntry<'t> {
    kind: &'t str,
    id: &'t str,
    keys: &'t DeTable<'t>,
    start: usize,
}

pub fn source(content: &Path) -> String {
    let mut paths = Vec::new();
    add_content_files(content, &mut paths);
    paths.sort();

    let mut files = String::new();
    for path in paths {
        let text = fs::read_to_string(&path).expect("the built-in packs are UTF-8");
        let entries = entries_source(&path, &text);
        let inside = path.strip_prefix(content).expect("it was found there");
        let inside = inside.to_string_lossy().replace('\\', "/");
        let _ = writeln!(files, "CatalogFile {{ path: {inside:?}, entries: &[{entries}] }},");
    }
    format!("&[{files}]")
}

fn add_content_files(folder: &Path, paths: &mut Vec<PathBuf>) {
    for found in fs::read_dir(folder).expect("the built-in packs are in the package") {
        let path = found.expect("the folder can be listed").path();
        let is_hidden =
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
        if is_hidden || path.ends_with("pack.toml") {
            continue;
        }
        if path.is_dir() {
            add_content_files(&path, paths);
        } else if path.extension().is_some_and(|extension| extension == "toml") {
            paths.push(path);
        }
    }
}

fn entries_source(path: &Path, text: &str) -> String {
    let document = match DeTable::parse(text) {
        Ok(document) => document,
        Err(error) => panic!("{} is not TOML: {error}", path.display()),
    };
    let entries = find_entries(document.get_ref(), text);

    let mut source = String::new();
    for (index, &FoundEntry { kind, id, keys, start }) in entries.iter().enumerate() {
        let end = entries.get(index + 1).map_or(text.len(), |next| next.start);
        let name = string(keys, "name").unwrap_or_default();
        let aliases = strings(keys, "aliases");
        let tags = strings(keys, "tags");
        let category = string(keys, "category");
        let table_names = table_names(keys);
        let keys: Vec<&str> = keys.keys().map(|key| key.get_ref().as_ref()).collect();
        let _ = writeln!(
            source,
            "CatalogEntry {{
                kind: {kind:?}, id: {id:?}, bytes: {start}..{end}, keys: &{keys:?},
                name: {name:?}, aliases: &{aliases:?}, tags: &{tags:?}, category: {category:?},
                table_names: &{table_names:?},
            }},"
        );
    }
    source
}

/// In the order written.
fn find_entries<'t>(document: &'t DeTable<'t>, text: &str) -> Vec<FoundEntry<'t>> {
    let mut entries = Vec::new();
    for (kind, of_kind) in document {
        for (id, entry) in table(of_kind.get_ref()) {
            let before = &text[..entry.span().start];
            entries.push(FoundEntry {
                kind: kind.get_ref(),
                id: id.get_ref(),
                keys: table(entry.get_ref()),
                start: before.rfind('\n').map_or(0, |line_end| line_end + 1),
            });
        }
    }
    entries.sort_by_key(|entry| entry.start);
    entries
}

fn table<'t>(value: &'t DeValue<'t>) -> &'t DeTable<'t> {
    value.as_table().expect("each built-in entry has a heading `[kind.id]`")
}

fn string<'t>(keys: &'t DeTable<'t>, key: &str) -> Option<&'t str> {
    keys.get(key)?.get_ref().as_str()
}

fn strings<'t>(keys: &'t DeTable<'t>, key: &str) -> Vec<&'t str> {
    items(keys, key).filter_map(DeValue::as_str).collect()
}

fn table_names<'t>(keys: &'t DeTable<'t>) -> Vec<&'t str> {
    items(keys, "tables").filter_map(|inner| string(inner.as_table()?, "name")).collect()
}

fn items<'t>(keys: &'t DeTable<'t>, key: &str) -> impl Iterator<Item = &'t DeValue<'t>> {
    let list = keys.get(key).and_then(|list| list.get_ref().as_array());
    list.into_iter().flatten().map(|item| item.get_ref())
}
