//! The driver that every front end calls: source, compile, lint, and the templates' syntax.

use std::sync::Arc;

use crate::compile::Compiler;
use crate::diagnostic::{self, Diagnostic, report::Summary};
use crate::error::Error;
use crate::library::Library;
use crate::lint;
use crate::render::{markdown, templates, terminal, typst};
use crate::source::{Root, Sources};

pub struct Checked {
    /// One for each pack that was asked for.
    pub libraries: Vec<Arc<Library>>,
    /// In those packs and the packs that they extend, in the order of their places.
    pub diagnostics: Vec<Diagnostic>,
}

pub fn check(sources: &Sources, roots: &[Root]) -> Result<Checked, Error> {
    let (checked, unreadable) = check_each(sources, roots);
    unreadable.into_iter().next().map_or(Ok(checked), Err)
}

/// Goes on past a pack that cannot be read.
pub fn check_each(sources: &Sources, roots: &[Root]) -> (Checked, Vec<Error>) {
    let mut compiler = Compiler::new(sources, lint::ALL.iter().map(|lint| lint.code.name).collect());
    let (mut libraries, mut unreadable) = (Vec::new(), Vec::new());
    for root in roots {
        match compiler.compile_anew(root) {
            Ok(pack) => libraries.push(Arc::clone(&pack.library)),
            Err(error) => unreadable.push(error),
        }
    }
    let mut diagnostics = compiler.problems;
    for (_, pack) in compiler.done.iter().filter(|(root, _)| root.folder().is_some()) {
        diagnostics.extend(lint::run(&pack.library, &pack.own, pack.is_complete));
    }
    for library in &libraries {
        match templates::check(
            sources,
            library,
            &[templates::HTML, terminal::DIALECT, typst::DIALECT, markdown::DIALECT],
        ) {
            Ok(mistakes) => diagnostics.extend(mistakes),
            Err(error) => unreadable.push(error),
        }
    }
    diagnostic::sort(&mut diagnostics);
    (Checked { libraries, diagnostics }, unreadable)
}

impl Checked {
    pub fn summary(&self) -> Summary {
        let errors = self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let files =
            self.libraries.iter().map(|library| library.pack.files + usize::from(library.pack.origin.is_some())).sum();
        let entries =
            self.libraries.iter().map(|library| library.all().filter(|entry| library.is_own(entry)).count()).sum();
        Summary { errors, warnings: self.diagnostics.len() - errors, files, entries }
    }
}
