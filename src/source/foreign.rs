//! Telling other programs' settings from content that happens to have the same file name.

use std::io::{self, Read};
use std::path::Path;

use super::file_system::MAX_FILE_MEGABYTES;
use super::paths::has_foreign_name;
use super::{FileSystem, MANIFEST, Node, nearest_pack, parse};
use crate::diagnostic::SourceFile;
use crate::model::{Kind, starting_declarations};

/// Whether a file has a well-known name such as `book.toml`, and no entry in it.
pub(super) fn is_foreign(files: &dyn FileSystem, path: &Path) -> bool {
    if !has_foreign_name(path) {
        return false;
    }
    match read_text(files, path) {
        Ok(text) => !has_entry_heading(text, &declared_kinds(files, path)),
        Err(_) => true,
    }
}

/// The names of the kinds that every pack starts with, and of those that the file's pack declares.
fn declared_kinds(files: &dyn FileSystem, path: &Path) -> Vec<String> {
    let mut names: Vec<_> = starting_declarations().keys().cloned().collect();
    if let Some(folder) = nearest_pack(files, path)
        && let Ok(text) = read_text(files, &folder.join(MANIFEST))
    {
        let (manifest, _) = parse(&SourceFile::new("", text));
        let kinds = manifest.get("kinds").map(Node::fields).unwrap_or_default();
        names.extend(kinds.iter().map(|kind| kind.key.to_string()));
    }
    names
}

fn read_text(files: &dyn FileSystem, path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    files.open(path)?.take(MAX_FILE_MEGABYTES << 20).read_to_end(&mut bytes)?;
    let (text, _, _) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.into_owned())
}

/// Whether there is a heading such as `[spell.fog]`, even among mistakes.
///
/// A search of the lines would be misled by Taplo's `[rule.formatting]`, which follows `[[rule]]`.
fn has_entry_heading(text: String, declared: &[String]) -> bool {
    let file = SourceFile::new("", text);
    let (document, _) = parse(&file);
    let has_heading =
        |entry: &Node| entry.is_table() && file.at(entry.span).text().starts_with('[');

    document.fields().iter().any(|kind| {
        let mut entries = kind.node.fields().iter().map(|entry| &entry.node);
        if Kind::built_in(&kind.key).is_some() {
            return entries.any(has_heading);
        }
        // A blog's settings may well have `[article.meta]`.
        declared.contains(&kind.key.to_string()) && entries.any(|entry| entry.get("name").is_some())
    })
}

#[cfg(test)]
mod tests {
    use crate::source::{MemoryFiles, locate};

    /// Whether a file is found when its folder is named.
    fn is_found(name: &str, text: &str) -> bool {
        let files = MemoryFiles::from_iter([(format!("notes/{name}"), text)]);
        !locate(&files, &["notes".into()]).unwrap().is_empty()
    }

    #[test]
    fn a_file_with_entries_is_content_whatever_its_name() {
        assert!(is_found("book.toml", "[spell.fog]\nname = 'Fog'"));
        assert!(is_found("config.toml", "\u{feff}# Mine\r\n[ item.\"épée\" ]\r\n"));
        assert!(is_found("book.toml", "[spell.fog]\nname = “Fog”"));
        assert!(is_found("book.toml", "[article.foreword]\nname = 'Foreword'"));
        assert!(!is_found("config.toml", "[article.meta]\nshow_date = true"));
    }

    #[test]
    fn the_settings_of_other_programs_are_passed_over() {
        for (name, text) in [
            ("book.toml", "[book]\ntitle = 'Moor'\n[output.html]\n[preprocessor.links]"),
            ("config.toml", "baseURL = '/'\n[markup.goldmark]\n[[menus.main]]\nname = 'Home'"),
            ("Cargo.toml", "[package]\nname = 'moor'\n[dependencies.serde]\nversion = '1'"),
            ("taplo.toml", "[[rule]]\nkeys = ['a']\n[rule.formatting]\nreorder_keys = true"),
            ("hugo.toml", "[params]\nexample = '''\n[spell.fog]\n'''"),
        ] {
            assert!(!is_found(name, text), "{name}");
        }
    }
}
