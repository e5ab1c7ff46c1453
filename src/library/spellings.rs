//! Ruling out most spellings as what a typo meant, before any is measured against it.

use crate::diagnostic::most_typos;
use crate::text::plain_letters;

pub struct Spellings {
    /// The shortest first.
    all: Vec<Spelling>,
}

/// A folded name, made quick to compare with others.
pub struct Spelling {
    pub folded: String,
    /// What is compared, since accents that are left out are not so many typos.
    pub plain: String,
    length: usize,
    /// A bit for each letter in it.
    letters: u64,
}

impl Spellings {
    pub fn new(folded: impl Iterator<Item = String>) -> Self {
        let mut all: Vec<_> = folded.map(Spelling::new).collect();
        all.sort_by_key(|spelling| spelling.length);
        Self { all }
    }

    /// Those that are not too long or too short to have been meant.
    pub fn about_as_long_as(&self, written: &Spelling) -> &[Spelling] {
        let typos = most_typos(written.length);
        let start = self.all.partition_point(|other| other.length + typos < written.length);
        let end = self.all.partition_point(|other| other.length <= written.length + typos);
        &self.all[start..end]
    }
}

impl Spelling {
    pub fn new(folded: String) -> Self {
        let plain = plain_letters::fold(&folded);
        let mut letters = 0;
        for letter in plain.chars() {
            letters |= 1 << (u32::from(letter) % u64::BITS);
        }
        Self { length: plain.chars().count(), folded, plain, letters }
    }

    /// Each typo brings in at most one letter, and drops at most one.
    pub fn may_mean(&self, other: &Self) -> bool {
        let typos = most_typos(self.length) as u32;
        (self.letters & !other.letters).count_ones() <= typos
            && (other.letters & !self.letters).count_ones() <= typos
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::closest;

    #[test]
    fn nothing_is_ruled_out_that_would_be_suggested() {
        let words = "a ab ox axe axes äxe taxes fog frog forge rope grope torch porches lantern \
            latern lanterns pattern soot-cloud sootcloud foot-clod shoot-clouds";
        let spellings = Spellings::new(words.split(' ').map(String::from));
        let mut suggested = 0;
        for written in words.split(' ') {
            let typo = Spelling::new(written.into());
            for meant in words.split(' ').filter(|&meant| meant != written) {
                if closest(&typo.plain, [(&*plain_letters::fold(meant), ())]).is_some() {
                    let mut near = spellings.about_as_long_as(&typo).iter();
                    assert!(near.any(|other| other.folded == meant && typo.may_mean(other)));
                    suggested += 1;
                }
            }
        }
        assert!(suggested > 20);
    }
}
