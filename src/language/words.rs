//! The files of `languages/`, which are read when they are first needed.

use std::sync::{LazyLock, OnceLock};

/// The words of labels by their keys, in the order of their file.
pub type Words = indexmap::IndexMap<String, String, foldhash::fast::RandomState>;

struct LanguageFile {
    code: &'static str,
    text: &'static str,
    words: OnceLock<Words>,
}

macro_rules! language_file {
    ($code:literal) => {
        LanguageFile {
            code: $code,
            text: include_str!(concat!("../../languages/", $code, ".toml")),
            words: OnceLock::new(),
        }
    };
}

static TRANSLATIONS: [LanguageFile; 5] = [
    language_file!("de"),
    language_file!("es"),
    language_file!("fr"),
    language_file!("pl"),
    language_file!("pt"),
];

impl LanguageFile {
    fn words(&self) -> &Words {
        self.words.get_or_init(|| toml::from_str(self.text).expect("each label is a string"))
    }
}

pub fn english() -> &'static Words {
    // Nearly every run needs these, so `build/labels.rs` has read their file.
    static PAIRS: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/english.rs"));
    static WORDS: LazyLock<Words> =
        LazyLock::new(|| PAIRS.iter().map(|&(key, words)| (key.into(), words.into())).collect());
    &WORDS
}

pub fn translation(code: &str) -> Option<&'static Words> {
    TRANSLATIONS.iter().find(|file| file.code == code).map(LanguageFile::words)
}
