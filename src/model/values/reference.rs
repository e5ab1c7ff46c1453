//! References between entries. The compiler resolves what was written before serde reads it,
//! so these hold ids.

use std::{borrow::Cow, fmt, marker::PhantomData};

use compact_str::CompactString;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::model::{EntryBody, Kind, Kinds};
use crate::text::with_article;

/// What identifies an entry.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub kind: Kind,
    pub id: CompactString,
}

impl Key {
    pub fn new(kind: Kind, id: impl Into<CompactString>) -> Self {
        Self { kind, id: id.into() }
    }

    /// Reads the `kind:id` that the compiler has put in place of a reference.
    pub fn of_resolved(resolved: &str) -> Option<Self> {
        let (kind, id) = resolved.split_once(':')?;
        Some(Self::new(Kind::with_key(kind), id))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.kind, self.id)
    }
}

/// A reference to an entry of one kind.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Ref<T> {
    pub id: String,
    #[serde(skip)]
    kind: PhantomData<T>,
}

impl<T: EntryBody> Ref<T> {
    pub fn key(&self) -> Key {
        Key::new(T::KIND, &self.id)
    }
}

impl<T> Ref<T> {
    pub fn to(id: &str) -> Self {
        Self { id: id.into(), kind: PhantomData }
    }
}

impl<T> Default for Ref<T> {
    fn default() -> Self {
        Self::to("")
    }
}

impl<T> PartialEq for Ref<T> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<T: EntryBody> JsonSchema for Ref<T> {
    fn schema_name() -> Cow<'static, str> {
        format!("{}_reference", T::KIND).into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        reference_schema(T::KIND)
    }
}

pub fn reference_schema(kind: Kind) -> Schema {
    json_schema!({
        "type": "string",
        "title": format!("the name of {}", with_article(kind.noun())),
        "x-format": "reference",
        "x-kind": kind.key(),
    })
}

/// A reference to an article, which is a declared kind and so has no type of its own.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(
    title = "the name of an article",
    example = &"colophon",
    extend("x-format" = "reference", "x-kind" = "article")
)]
pub struct ArticleRef(String);

impl ArticleRef {
    pub fn key(&self) -> Key {
        Key::new(Kind::with_key("article"), &self.0)
    }
}

/// An entry of any kind, such as `"race:elf"`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(title = "the name of an entry", example = &"race:elf", extend("x-format" = "reference"))]
pub struct AnyRef(String);

impl AnyRef {
    pub fn key(&self) -> Option<Key> {
        Key::of_resolved(&self.0)
    }
}

/// An entry such as `"race:elf"`, a whole kind such as `"class:*"`, or a tag such as `"tag:undead"`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(title = "the name of an entry", example = &"class:*", extend("x-format" = "selector"))]
pub struct Selector(String);

/// What a [`Selector`] asks for.
pub enum Selected<'a> {
    Entry(Key),
    Kind(Kind),
    Tag(&'a str),
}

impl Selector {
    pub const TAG_PREFIX: &'static str = "tag";

    /// The tag that `written` asks for, unless the pack has a kind that is called `tag`.
    pub fn tag_in<'a>(written: &'a str, kinds: &Kinds) -> Option<&'a str> {
        let (prefix, tag) = written.split_once(':')?;
        let is_tag = prefix.trim().eq_ignore_ascii_case(Self::TAG_PREFIX);
        if is_tag && kinds.by_key(Self::TAG_PREFIX).is_none() { Some(tag.trim()) } else { None }
    }

    pub fn selected(&self, kinds: &Kinds) -> Option<Selected<'_>> {
        if let Some(tag) = Self::tag_in(&self.0, kinds) {
            return Some(Selected::Tag(tag));
        }
        let key = Key::of_resolved(&self.0)?;
        Some(if key.id == "*" { Selected::Kind(key.kind) } else { Selected::Entry(key) })
    }
}
