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
    let mut compiler = Compiler::new(sources, lint::ALL.iter().map(|lint| lint.code.name).collect());
    let libraries: Vec<_> =
        roots.iter().map(|root| Ok(Arc::clone(&compiler.compile(root)?.library))).collect::<Result<_, Error>>()?;
    let mut diagnostics = compiler.problems;
    for (_, pack) in compiler.done.iter().filter(|(root, _)| root.folder().is_some()) {
        diagnostics.extend(lint::run(&pack.library, &pack.own, pack.is_complete));
    }
    for library in &libraries {
        diagnostics.extend(templates::check(
            sources,
            library,
            &[templates::HTML, terminal::DIALECT, typst::DIALECT, markdown::DIALECT],
        )?);
    }
    diagnostic::sort(&mut diagnostics);
    Ok(Checked { libraries, diagnostics })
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
