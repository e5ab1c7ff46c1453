//! The requests that change a pack. Each only says what its files should become.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Map;

use super::problem::utf16_offset;
use super::{CheckedPack, Session, full_path};
use crate::diagnostic::SourceFile;
use crate::edit::{self, PathStep, ValueEdit};
use crate::ide::form::{self, FormAction};
use crate::ide::{self, TextChange};
use crate::model::Key;
use crate::ops::add::{self, AddRequest};
use crate::ops::{Failure, names};
use crate::scaffold;
use crate::source::fonts::{FONT_FOLDER, is_font};
use crate::source::{FileSystem, is_picture, parse};
use crate::text::{slug, title_of};

/// The whole new text of each file by its path, or `None` for one that goes.
pub type NewTexts = BTreeMap<String, Option<String>>;

#[derive(Deserialize)]
pub struct FormAddress {
    pub file: String,
    pub path: Vec<PathStep>,
}

#[derive(Serialize, Deserialize)]
pub struct EntryAddress {
    pub file: String,
    pub kind: String,
    pub id: String,
}

#[derive(Serialize)]
pub struct AddedEntry {
    changes: NewTexts,
    entry: EntryAddress,
}

fn one_file(path: &str, text: String) -> NewTexts {
    NewTexts::from([(path.into(), Some(text))])
}

pub fn new_pack(title: &str) -> NewTexts {
    scaffold::pack(title).into_iter().map(|(path, text)| (path.into(), Some(text))).collect()
}

pub fn edit(
    session: &mut Session,
    field: &FormAddress,
    action: FormAction,
) -> Result<NewTexts, Failure> {
    let file = session.text_file(&field.file)?;
    let library = &session.last_checked()?.opened.library;
    let text = form::act(library, &file, &field.path, action)?;
    Ok(one_file(&field.file, text))
}

/// Changes nothing if that mistake is no longer there.
pub fn fix(
    session: &mut Session,
    file: &str,
    from: usize,
    code: &str,
) -> Result<NewTexts, Failure> {
    session.text_file(file)?;
    let path = full_path(file);
    for diagnostic in &session.checked()?.opened.diagnostics {
        let place = &diagnostic.place;
        if place.file.path == path
            && diagnostic.code.name == code
            && utf16_offset(&place.file.text, place.span.start()) == from
            && let Some(fix) = ide::quick_fix(diagnostic)
        {
            return Ok(applied(vec![fix.change]));
        }
    }
    Ok(NewTexts::new())
}

pub fn applied(mut changes: Vec<TextChange>) -> NewTexts {
    // From the end backward, so that each span still holds when its turn comes.
    changes.sort_by_key(|change| change.place.span);
    let mut texts: BTreeMap<String, String> = BTreeMap::new();
    for TextChange { place, text } in changes.into_iter().rev() {
        let whole = texts.entry(place.file.name()).or_insert_with(|| place.file.text.clone());
        whole.replace_range(place.span.range(), &text);
    }
    texts.into_iter().map(|(path, text)| (path, Some(text))).collect()
}

pub fn add(session: &mut Session, kind: &str, name: String) -> Result<AddedEntry, Failure> {
    let CheckedPack { front_end, opened } = session.checked()?;
    let kind = names::kind(&opened.library, kind)?;
    let key = Key::new(kind, slug(&name));
    let new = add::add(front_end.files(), &opened.library, &AddRequest { kind, name })?;
    let path = free_path(front_end.files(), &front_end.files().display(&new.path));
    Ok(added(path, new.text, key))
}

/// An entry that changes an inherited one.
pub fn patch(session: &mut Session, kind: &str, id: &str) -> Result<AddedEntry, Failure> {
    let CheckedPack { front_end, opened } = session.checked()?;
    let key = Key::new(names::kind(&opened.library, kind)?, id);
    let text = edit::entry(&key, &Map::from_iter([("patches".into(), true.into())]));
    let path = free_path(front_end.files(), &format!("changes/{}-{id}.toml", key.kind));
    Ok(added(path, text, key))
}

fn added(path: String, text: String, key: Key) -> AddedEntry {
    let changes = one_file(&path, text);
    AddedEntry {
        changes,
        entry: EntryAddress { file: path, kind: key.kind.key().into(), id: key.id.into() },
    }
}

/// A file that had no other entry goes too.
pub fn delete(session: &Session, entry: &EntryAddress) -> Result<NewTexts, Failure> {
    let file = session.text_file(&entry.file)?;
    let path = [PathStep::Key(entry.kind.clone()), PathStep::Key(entry.id.clone())];
    let Some(text) = edit::edited(&file, &path, ValueEdit::Remove) else {
        return Err(Failure::invalid("its file has a mistake of syntax; delete it in the TOML"));
    };
    let (rest, _) = parse(&SourceFile::new(&file.path, text.as_str()));
    let kept = if rest.fields().is_empty() { None } else { Some(text) };
    Ok(NewTexts::from([(entry.file.clone(), kept)]))
}

#[derive(Serialize)]
pub struct PlacedFile {
    path: String,
    /// What shows a picture in a text.
    markup: Option<String>,
}

/// Where a dropped picture or font belongs. `None` if it is neither.
pub fn place_file(session: &Session, name: &str) -> Option<PlacedFile> {
    let dropped = Path::new(name);
    let extension = dropped.extension()?.to_string_lossy().to_lowercase();
    let stem = file_stem(&dropped.file_stem()?.to_string_lossy());
    let path_in = |folder| free_path(&session.files, &format!("{folder}/{stem}.{extension}"));
    if is_font(dropped) {
        return Some(PlacedFile { path: path_in(FONT_FOLDER), markup: None });
    }
    if !is_picture(dropped) {
        return None;
    }
    let path = path_in("art");
    Some(PlacedFile { markup: Some(format!("![{}]({path})", title_of(&stem))), path })
}

pub fn file_stem(name: &str) -> String {
    let stem: String = slug(name).chars().take(60).collect();
    if stem.is_empty() || stem == "pack" { "untitled".into() } else { stem }
}

/// `wanted`, with a number if a file has that path already.
pub fn free_path(files: &dyn FileSystem, wanted: &str) -> String {
    let (stem, extension) = wanted.rsplit_once('.').unwrap_or((wanted, ""));
    let mut path = wanted.to_string();
    let mut number = 1;
    while files.exists(&full_path(&path)) {
        number += 1;
        path = format!("{stem}-{number}.{extension}");
    }
    path
}
