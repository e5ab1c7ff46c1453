//! The index as a script, since a page opened from disk may run a file but not fetch one.

use indexmap::IndexMap;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use super::index::IndexedName;
use super::tuning::TUNING;
use super::{Index, IndexedPack, english, words};
use crate::language::{Label, Labels};
use crate::library::Entry;
use crate::model::Kind;
use crate::view::View;

impl<'a> Index<'_, 'a> {
    /// The contents of `search-index.js`. Its shape is the `Index` type of `templates/search.js`.
    ///
    /// The long lists hold arrays and not objects, which keeps the file small.
    pub fn to_script(&self) -> String {
        self.to_script_in(self.packs[0].view.labels)
    }

    /// The same, with `labels` for the names of the kinds.
    pub fn to_script_in(&self, labels: &Labels) -> String {
        let kinds = self.kinds_to_name();
        let mut entries = Vec::new();
        for (number, pack) in self.packs.iter().enumerate() {
            let rows =
                pack.entries.par_iter().map(|entry| entry_row(pack.view, entry, number, &kinds));
            entries.par_extend(rows);
        }
        let kinds: Vec<_> =
            kinds.iter().map(|(&kind, view)| describe_kind(view, kind, labels)).collect();
        let packs: Vec<_> = self.packs.iter().map(describe_pack).collect();
        let names: Vec<_> = self.names.iter().map(IndexedName::as_row).collect();
        let words: Vec<_> = self.words.iter().filter(|(_, term)| self.is_used(*term)).collect();
        let terms: Vec<_> =
            self.terms.iter().map(|(term, postings)| (term, postings.packed())).collect();

        let mut script = String::from("window.glogcSearchIndex = {\n");
        push_property(&mut script, "tuning", &TUNING);
        push_property(&mut script, "language", &language());
        push_property(&mut script, "kinds", &kinds);
        push_property(&mut script, "packs", &packs);
        push_property(&mut script, "entries", &entries);
        push_property(&mut script, "names", &names);
        push_property(&mut script, "words", &words);
        push_property(&mut script, "terms", &terms);
        script.push_str("};\n");
        script
    }

    /// Each with a view that knows it. Even the name of a declared kind may be a secret, if all of
    /// its entries are.
    fn kinds_to_name(&self) -> KindViews<'_, 'a> {
        let mut kinds = KindViews::new();
        for pack in &self.packs {
            for kind in pack.view.library.kinds().all() {
                let has_entries = || pack.entries.iter().any(|entry| entry.key.kind == kind);
                if !matches!(kind, Kind::Declared(_)) || has_entries() {
                    kinds.entry(kind).or_insert(pack.view);
                }
            }
        }
        kinds
    }
}

type KindViews<'v, 'a> = IndexMap<Kind, &'v View<'a>>;

fn entry_row<'a>(
    view: &View<'a>,
    entry: &'a Entry,
    pack: usize,
    kinds: &KindViews<'_, 'a>,
) -> Value {
    let kind = kinds.get_index_of(&entry.key.kind);
    let gist = view.isolated_text(view.gist(entry));
    let document = view.document(entry);
    if !document.is_long() {
        return json!([kind, entry.key.id, entry.name(), gist, pack]);
    }
    let anchors: Vec<&str> = document.anchors.iter().map(|anchor| &*anchor.id).collect();
    json!([kind, entry.key.id, entry.name(), gist, pack, anchors])
}

/// A site of one pack has no use for its title.
fn describe_pack(pack: &IndexedPack<'_, '_>) -> Value {
    let info = &pack.view.library.pack.info;
    if pack.folder.is_empty() {
        return json!({ "folder": "", "title": "", "authors": "" });
    }
    let authors = pack.view.labels.list(&info.authors, Label::And);
    json!({ "folder": pack.folder, "title": &*info.title, "authors": authors, "isLocal": pack.is_local })
}

/// The spellings are what may stand before the colon of `kind:words`.
fn describe_kind(view: &View<'_>, kind: Kind, labels: &Labels) -> Value {
    let view = View::new(view.library, view.audience).with_labels(labels);
    let spellings = view.library.kinds().words_for(kind).map(words::fold);
    let spellings: indexmap::IndexSet<_> = spellings.collect();
    json!({ "key": kind.key(), "noun": view.noun(kind), "spellings": spellings })
}

/// The tables with which the browser splits and stems a query as the index was.
fn language() -> Value {
    json!({
        "accentsEnd": words::ACCENTS_END,
        "plainLetters": words::PLAIN_LETTERS,
        "unspaced": words::UNSPACED,
        "stopWords": english::STOP_WORDS,
        "questionWords": english::QUESTION_WORDS,
        "irregular": english::IRREGULAR,
        "endings": english::ENDINGS,
        "kindred": *english::KINDRED_STEMS,
    })
}

fn push_property(script: &mut String, name: &str, value: &impl Serialize) {
    let json = serde_json::to_string(value).unwrap_or_default();
    // With no `<`, the script is harmless even if a template puts it inside a page.
    let json = if json.contains('<') { json.replace('<', "\\u003c") } else { json };
    script.extend(["\"", name, "\": ", &json, ",\n"]);
}
