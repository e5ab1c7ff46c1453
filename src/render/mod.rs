//! One view of the library, and one thin back end for each output.

pub mod html;
pub mod json;
pub mod output;
pub mod site;
pub mod templates;
pub mod terminal;
pub mod variables;
pub mod view;

use crate::{diagnostic::Diagnostic, error::Error};

/// Why nothing was rendered.
pub enum Unrendered {
    Mistakes(Vec<Diagnostic>),
    Unreadable(Error),
}

impl From<Error> for Unrendered {
    fn from(error: Error) -> Self {
        Self::Unreadable(error)
    }
}
