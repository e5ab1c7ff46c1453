//! Rolling up new characters.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use crate::dice::{Misroll, Roller};
use crate::edit;
use crate::engine::creation::{self, CharacterRequest};
use crate::engine::require;
use crate::language::Label;
use crate::library::{Library, Typed};
use crate::model::{Character, Form, HitPoints, Key, Kind, Part, Ref};
use crate::ops::{Failure, names};
use crate::text::slug;
use crate::view::Audience;

/// A name is rolled this often while it is taken. After that it gets a number in its id.
const NAME_ATTEMPTS: usize = 20;

/// A longer name is not made into an id.
const MAX_ID_BYTES: usize = 99;

/// Whatever is left out is rolled. Entries are given by name.
#[derive(Default)]
pub struct NewCharactersRequest {
    pub race: Option<String>,
    pub background: Option<String>,
    /// The class of each template. The last goes on for those that are left.
    pub classes: Vec<String>,
    pub school: Option<String>,
    pub tradition: Option<String>,
    pub faith: Option<String>,
    pub form: Option<Form>,
    pub level: i16,
    pub name: Option<String>,
    pub count: u16,
    /// Without this, the pack's way.
    pub hit_points: Option<HitPoints>,
    pub reroll_hopeless: bool,
}

/// Its JSON has the same keys as its TOML.
#[derive(Serialize)]
pub struct NewCharacters {
    /// By id.
    #[serde(rename = "character")]
    pub characters: IndexMap<String, NewCharacter>,
}

pub struct NewCharacter {
    pub name: String,
    pub character: Character,
    is_classless: bool,
}

/// The characters are for players, so the dice choose nothing that is only the GM's.
pub fn new(
    library: &Library,
    request: &NewCharactersRequest,
    roller: &mut dyn Roller,
) -> Result<NewCharacters, Failure> {
    let choices = find_choices(library, request)?;
    let mut taken_ids: HashSet<String> =
        library.every::<Character>().map(|other| other.entry.key.id.to_string()).collect();

    let mut characters = IndexMap::new();
    for _ in 0..request.count {
        let character = creation::create(library, &Audience::Players, &choices, roller)
            .map_err(|refusal| Failure::from_refusal(refusal, library))?;
        let name = choose_name(library, request, &character, &taken_ids, roller)?;
        let id = choose_id(&name, &taken_ids);
        taken_ids.insert(id.clone());
        let is_classless = library.system().is_classless;
        characters.insert(id, NewCharacter { name, character, is_classless });
    }
    Ok(NewCharacters { characters })
}

/// Looks up the entries that the request names.
fn find_choices<'a>(
    library: &'a Library,
    request: &NewCharactersRequest,
) -> Result<CharacterRequest<'a>, Failure> {
    if request.race.is_some() {
        let system = library.system();
        require(system, Part::Races).map_err(|refusal| Failure::from_refusal(refusal, library))?;
    }
    let race = names::find_if_named(library, request.race.as_deref())?;
    let background = names::find_if_named(library, request.background.as_deref())?;
    let mut classes = Vec::new();
    for class in &request.classes {
        classes.push(names::find(library, class)?);
    }
    let school = names::find_if_named(library, request.school.as_deref())?;
    let tradition = names::find_if_named(library, request.tradition.as_deref())?;
    let faith = names::find_if_named(library, request.faith.as_deref())?;

    Ok(CharacterRequest {
        race,
        background,
        classes,
        school: school.map(Typed::reference),
        tradition: tradition.map(Typed::reference),
        faith: faith.map(Typed::reference),
        form: request.form,
        level: request.level,
        hit_points: request.hit_points,
        reroll_hopeless: request.reroll_hopeless,
    })
}

/// The name that was asked for, else one from the pack's tables, else one made from the race, the
/// class or the background.
fn choose_name(
    library: &Library,
    request: &NewCharactersRequest,
    character: &Character,
    taken_ids: &HashSet<String>,
    roller: &mut dyn Roller,
) -> Result<String, Misroll> {
    if let Some(name) = &request.name
        && !name.trim().is_empty()
    {
        return Ok(name.clone());
    }

    let mut attempts = 0;
    while let Some(name) = creation::roll_name(library, &Audience::Players, roller)? {
        attempts += 1;
        if attempts == NAME_ATTEMPTS || !taken_ids.contains(&slug(&name)) {
            return Ok(name);
        }
    }
    let race = character.race.as_ref().map(Ref::key);
    let class = character.templates.first().map(Ref::key);
    let background = character.background.as_ref().map(Ref::key);
    let labels = &library.pack.labels;
    match race.or(class).or(background) {
        Some(key) => Ok(labels.fill(Label::NamelessOf, &[("kind", &library.name_of(&key))])),
        None => Ok(labels.get(Label::Nameless).into()),
    }
}

/// An id that nobody has, made from the name if that can be done.
fn choose_id(name: &str, taken_ids: &HashSet<String>) -> String {
    let mut stem = slug(name);
    if stem.is_empty() || stem.len() > MAX_ID_BYTES {
        stem = "character".into();
    }

    // Counting on from the number of characters nearly always finds a free id at once.
    let mut id = stem.clone();
    let mut number = taken_ids.len();
    while taken_ids.contains(&id) {
        number += 1;
        id = format!("{stem}-{number}");
    }
    id
}

impl NewCharacters {
    /// The text of a content file.
    pub fn to_toml(&self) -> String {
        let mut entries = Vec::new();
        for (id, character) in &self.characters {
            entries.push(edit::entry(&Key::new(Kind::Character, id), &character.keys()));
        }
        entries.join("\n")
    }
}

impl NewCharacter {
    /// The keys as a person would write them: the name first, and none that says nothing.
    fn keys(&self) -> Map<String, Value> {
        let mut keys = Map::new();
        keys.insert("name".into(), self.name.as_str().into());
        if let Ok(Value::Object(rest)) = serde_json::to_value(&self.character).map(edit::tidied) {
            keys.extend(rest);
        }
        // A game with classes requires this key, even when it is empty.
        if !self.is_classless {
            keys.entry("templates").or_insert(Value::Array(Vec::new()));
        }
        keys
    }
}

impl Serialize for NewCharacter {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.keys().serialize(serializer)
    }
}
