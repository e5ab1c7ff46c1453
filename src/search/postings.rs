//! The entries that a term is in, and the numbers that they are packed into.

use std::borrow::Cow;
use std::str::FromStr;

/// What a term is worth in one entry.
#[derive(Clone, Copy)]
pub(super) struct Posting {
    pub entry: usize,
    pub weight: u64,
}

/// Those of one term.
pub(super) enum Postings {
    Weighed(Vec<Posting>),
    /// As they are stored. A query reads only those of a few terms.
    Unread(&'static str),
}

impl Postings {
    pub fn list(&self) -> Cow<'_, [Posting]> {
        match self {
            Self::Weighed(postings) => postings.into(),
            Self::Unread(packed) => unpacked(packed).into(),
        }
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Self::Weighed(postings) => postings.is_empty(),
            Self::Unread(packed) => packed.is_empty(),
        }
    }

    /// For each posting, the step from the entry before, then the weight.
    pub fn packed(&self) -> Vec<u64> {
        let postings = self.list();
        let mut numbers = Vec::with_capacity(2 * postings.len());
        let mut previous_entry = 0;
        for posting in postings.iter() {
            numbers.push((posting.entry - previous_entry) as u64);
            numbers.push(posting.weight);
            previous_entry = posting.entry;
        }
        numbers
    }
}

fn unpacked(packed: &str) -> Vec<Posting> {
    let mut postings = Vec::new();
    let mut numbers = packed.split_ascii_whitespace();
    let mut entry = 0;
    while let (Some(step), Some(weight)) = (numbers.next(), numbers.next()) {
        entry += number::<usize>(step);
        postings.push(Posting { entry, weight: number(weight) });
    }
    postings
}

pub(super) fn number<T: FromStr>(written: &str) -> T {
    written.parse().ok().expect("the stored index has a number here")
}
