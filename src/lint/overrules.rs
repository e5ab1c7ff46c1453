//! The levels that whoever runs the check sets, over those of any pack or entry.

use super::{ALL, Lint, LintCheck};
use crate::diagnostic::{Severity, closest, codes, quoted};
use crate::error::Error;

#[derive(Clone, Default, PartialEq)]
pub struct Overrules {
    levels: Vec<(&'static str, Severity)>,
}

impl Overrules {
    /// A lint that is named in both lists is denied.
    pub fn new(denied: &[String], warned: &[String]) -> Result<Self, Error> {
        let mut levels = Vec::new();
        for (names, severity) in [(denied, Severity::Error), (warned, Severity::Warning)] {
            for name in names {
                levels.push((find(name.trim())?.code.name, severity));
            }
        }
        Ok(Self { levels })
    }

    pub(super) fn of(&self, lint: &Lint) -> Option<Severity> {
        let (_, severity) = self.levels.iter().find(|(name, _)| *name == lint.code.name)?;
        Some(*severity)
    }
}

fn find(name: &str) -> Result<&'static Lint, Error> {
    let shown = quoted(name);
    if let Some(lint) = ALL.iter().find(|lint| lint.code.name.eq_ignore_ascii_case(name)) {
        if matches!(lint.check, LintCheck::Print(_)) {
            return Err(Error::new(format!(
                "{shown} shows only when a PDF is made, and never in a check"
            )));
        }
        return Ok(lint);
    }
    if codes::ALL.iter().any(|code| code.name.eq_ignore_ascii_case(name)) {
        return Err(Error::new(format!("{shown} is not a lint, and no pack can switch it off")));
    }
    let help = match closest(name, ALL.iter().map(|lint| (lint.code.name, lint.code.name))) {
        Some(near) => format!("did you mean `{}`?", near.value),
        None => "`glogc explain` lists them".into(),
    };
    Err(Error::new(format!("there is no lint called {shown}; {help}")))
}
