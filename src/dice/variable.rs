//! The words in brackets that stand for a number: `[dice]`, `[sum]`, `[level]`.

/// In bytes. Longer words are not compared, which would be slow.
const LONGEST_MISSPELLING: usize = 19;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    Dice,
    Sum,
    Highest,
    Lowest,
    Level,
    Templates,
}

impl Variable {
    pub const SPELLINGS: &[(&str, Self)] = &[
        ("dice", Self::Dice),
        ("sum", Self::Sum),
        ("highest", Self::Highest),
        ("lowest", Self::Lowest),
        ("level", Self::Level),
        ("templates", Self::Templates),
        ("die", Self::Dice),
        ("best", Self::Highest),
        ("worst", Self::Lowest),
        ("template", Self::Templates),
    ];

    /// The spelling that `word` is one slip away from.
    pub fn misspelled_as(word: &str) -> Option<&'static str> {
        if word.len() > LONGEST_MISSPELLING {
            return None;
        }
        let written = word.trim().to_lowercase();
        let names = Self::SPELLINGS.iter().map(|&(name, _)| name);
        let near = names.filter(|name| strsim::osa_distance(&written, name) <= 1);
        near.min_by_key(|name| strsim::osa_distance(&written, name))
    }

    /// Whether it comes from the cast, and not from the character.
    pub fn is_of_the_dice(self) -> bool {
        !matches!(self, Self::Level | Self::Templates)
    }

    pub(super) fn name(self) -> &'static str {
        let first = Self::SPELLINGS.iter().find(|(_, variable)| *variable == self);
        first.map_or("", |(name, _)| name)
    }

    pub fn named(name: &str) -> Option<Self> {
        let mut spellings = Self::SPELLINGS.iter();
        let (_, variable) = spellings.find(|(spelling, _)| spelling.eq_ignore_ascii_case(name))?;
        Some(*variable)
    }
}
