//! The one diagnostic type, its codes, and the ways to report it.

mod code;
pub mod codes;
mod file;
mod fix;
pub mod report;
mod wording;

use std::fmt;

pub use code::Code;
pub(crate) use code::code;
pub use file::{Place, Position, SourceFile, Span};
pub use fix::{Fix, Safety};
pub use wording::{
    Suggestion, closest, counted, listed, most_typos, printable, quoted, signed, toml_string,
};

/// Whether a diagnostic stops a build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// One mistake, and where it is.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub code: Code,
    pub severity: Severity,
    /// Short, lower-case and about the problem.
    pub message: String,
    /// What to write instead.
    pub help: Option<String>,
    /// The smallest thing to change.
    pub place: Place,
    /// Other places that bear on it, each with what it is.
    pub related: Vec<(String, Place)>,
    /// What replaces `place`, if there is one clear candidate.
    pub fix: Option<Fix>,
}

impl Diagnostic {
    pub fn new(code: Code, place: Place, message: impl Into<String>) -> Self {
        Slip::new(message).code(code).at(place)
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn related(mut self, message: impl Into<String>, place: Place) -> Self {
        self.related.push((message.into(), place));
        self
    }

    pub fn fix(mut self, safety: Safety, replacement: Option<String>) -> Self {
        self.fix = replacement.map(|text| Fix { text, safety });
        self
    }

    pub fn fix_safety(&self) -> Option<Safety> {
        self.fix.as_ref().map(|fix| fix.safety)
    }

    /// The fix, with the quotes and the line endings that the file has there.
    pub fn replacement(&self) -> Option<String> {
        let fix = self.fix.as_ref()?.text.as_str();
        let old = self.place.text();
        let file = &self.place.file;
        let after_line = file.line(self.place.start().line).end;
        let has_crlf = file.text[after_line..].starts_with('\r');

        let replacement = match with_quotes_of(old, fix) {
            Some(requoted) => requoted,
            None if has_crlf && !fix.contains('\r') => fix.replace('\n', "\r\n"),
            None => fix.into(),
        };
        if replacement == old { None } else { Some(replacement) }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// The string `fix` in the quotes that `old` has, if those are of another sort and can hold it.
fn with_quotes_of(old: &str, fix: &str) -> Option<String> {
    let words = fix.strip_prefix('"')?.strip_suffix('"')?;
    if words.contains(['\'', '"', '\\']) {
        return None;
    }
    for quote in ["\"\"\"", "'''", "'"] {
        if old.strip_prefix(quote).is_some_and(|rest| rest.ends_with(quote)) {
            return Some(format!("{quote}{words}{quote}"));
        }
    }
    None
}

/// Puts diagnostics in the order of their places, once each.
pub fn sort(diagnostics: &mut Vec<Diagnostic>) {
    fn order(each: &Diagnostic) -> impl Ord {
        (each.place.file.path.as_os_str(), each.place.span, each.code.name, &each.message)
    }
    diagnostics.sort_by(|a, b| order(a).cmp(&order(b)));
    diagnostics.dedup_by(|a, b| order(a) == order(b));
}

/// What is wrong with a value, said by code that does not know where the value stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slip {
    pub code: Code,
    pub message: String,
    pub help: Option<String>,
}

impl Slip {
    pub fn new(message: impl Into<String>) -> Self {
        Self { code: codes::INVALID_VALUE, message: message.into(), help: None }
    }

    pub fn code(self, code: Code) -> Self {
        Self { code, ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn or_help(self, help: &str) -> Self {
        if self.help.is_some() { self } else { self.help(help) }
    }

    pub fn at(self, place: Place) -> Diagnostic {
        let Self { code, message, help } = self;
        Diagnostic {
            code,
            severity: Severity::Error,
            message,
            help,
            place,
            related: Vec::new(),
            fix: None,
        }
    }
}

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        if let Some(help) = &self.help {
            write!(f, "; {help}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Slip {}
