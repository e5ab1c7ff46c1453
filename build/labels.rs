//! The English labels: an enum of their keys, and a list of their words.

use std::fmt::Write;

use toml::de::DeTable;

pub struct EnglishLabel {
    key: String,
    words: String,
}

/// In the order written.
pub fn read(text: &str) -> Vec<EnglishLabel> {
    let document = DeTable::parse(text).expect("the English labels are TOML");
    let mut pairs: Vec<_> = document.get_ref().iter().collect();
    pairs.sort_by_key(|(key, _)| key.span().start);

    let mut labels = Vec::new();
    for (key, words) in pairs {
        let words = words.get_ref().as_str().expect("each label is a string");
        labels.push(EnglishLabel { key: key.get_ref().to_string(), words: words.into() });
    }
    labels
}

pub fn words_source(labels: &[EnglishLabel]) -> String {
    let pairs: Vec<_> = labels.iter().map(|label| (&label.key, &label.words)).collect();
    format!("{pairs:?}")
}

/// With this, a key that the English file lacks is a compile error.
pub fn enum_source(labels: &[EnglishLabel]) -> String {
    let mut variants = String::new();
    let mut arms = String::new();
    for EnglishLabel { key, .. } in labels {
        let variant: String = key.split('_').map(capitalized).collect();
        let _ = writeln!(variants, "{variant},");
        let _ = writeln!(arms, "Self::{variant} => \"{key}\",");
    }
    // Only templates use some of the keys. A test finds those that nothing uses.
    format!(
        "#[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(dead_code)]
        pub enum Label {{ {variants} }}

        impl Label {{
            pub fn key(self) -> &'static str {{ match self {{ {arms} }} }}
        }}"
    )
}

fn capitalized(word: &str) -> String {
    let (first, rest) = word.split_at(1);
    first.to_uppercase() + rest
}
