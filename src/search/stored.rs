//! The index of the built-in packs, made ahead of time, since making it is most of a lookup.
//!
//! A test keeps `built-in.txt` fresh. It has three parts with an empty line between them: terms
//! with their packed postings, words with the position of their term, and names.

use memchr::{memchr_iter, memmem};

use super::index::{IndexText, IndexedName};
use super::postings::{Postings, number};
use super::{Index, IndexedPack};
use crate::source::Root;
use crate::view::{Audience, View};

const STORED: &str = include_str!("built-in.txt");

impl<'v, 'a> Index<'v, 'a> {
    /// The same as [`Self::new`], for a view that has no rolls and is not that of a site.
    pub fn for_lookup(view: &'v View<'a>) -> Self {
        if view.library.pack.root != Root::Defaults || view.audience != Audience::Gm {
            return Self::new(view);
        }

        let (terms, rest) = first_part(STORED);
        let (words, names) = first_part(rest);
        let terms = rows(terms).map(|(term, packed)| (term, Postings::Unread(packed))).collect();
        let words = rows(words).map(|(word, term)| (word, number(term))).collect();
        let names = rows(names).map(name).collect();

        let entries: Vec<_> = view.entries().collect();
        let packs = vec![IndexedPack::alone(view, entries.clone())];
        Self { packs, entries, words, terms, names }
    }
}

/// The lines before an empty one, and those after it.
fn first_part(text: &str) -> (&str, &str) {
    let line_end = memmem::find(text.as_bytes(), b"\n\n");
    let (part, rest) = text.split_at(line_end.expect("the stored index has three parts") + 1);
    (part, &rest[1..])
}

/// Each line as what stands before its colon, and after.
fn rows(part: &'static str) -> impl Iterator<Item = (IndexText, &'static str)> {
    // Knowing their number, a map is made at its full size.
    let line_ends: Vec<usize> = memchr_iter(b'\n', part.as_bytes()).collect();
    let mut start = 0;
    line_ends.into_iter().map(move |end| {
        let line = &part[start..end];
        start = end + 1;
        let colon = line.bytes().position(|byte| byte == b':').expect("each row has a colon");
        (line[..colon].into(), &line[colon + 1..])
    })
}

fn name((phrase, numbers): (IndexText, &str)) -> IndexedName {
    let (entry, precedence) = numbers.split_once(' ').unwrap_or_default();
    IndexedName { phrase, entry: number(entry), precedence: number(precedence) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compile::Compiler;
    use crate::source::Sources;

    fn written(index: &Index<'_, '_>) -> String {
        let mut lines = Vec::new();
        for (term, postings) in &index.terms {
            let numbers: Vec<_> = postings.packed().iter().map(u64::to_string).collect();
            lines.push(format!("{term}:{}", numbers.join(" ")));
        }
        lines.push(String::new());
        lines.extend(index.words.iter().map(|(word, term)| format!("{word}:{term}")));
        lines.push(String::new());
        for (phrase, entry, precedence) in index.names.iter().map(IndexedName::as_row) {
            lines.push(format!("{phrase}:{entry} {precedence}"));
        }
        lines.join("\n") + "\n"
    }

    #[test]
    #[expect(clippy::disallowed_methods, reason = "it rewrites a file of the project")]
    fn the_stored_index_is_fresh() {
        let sources = Sources::empty();
        let compiled = Compiler::new(&sources, Vec::new()).compile_anew(&Root::Defaults).unwrap();
        let view = View::new(&compiled.library, Audience::Gm);
        let fresh = written(&Index::new(&view));
        if std::env::var_os("UPDATE").is_some() {
            let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/search/built-in.txt");
            return std::fs::write(path, fresh).unwrap();
        }
        let stored = written(&Index::for_lookup(&view));
        assert!(stored == fresh, "src/search/built-in.txt is stale; run `UPDATE=1 cargo test`");
    }
}
