//! Finding every mistake in some packs: compile, lint, and the templates' syntax.

use std::collections::HashSet;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{Failure, FrontEnd, Memory};
use crate::compile::{Compiler, refuse_unread};
use crate::diagnostic::report::{self, Summary};
use crate::diagnostic::{self, Diagnostic, Severity, listed};
use crate::error::Error;
use crate::language::Language;
use crate::library::Library;
use crate::lint::{self, Linter, Overrules};
use crate::render::{markdown, templates, terminal, typst};
use crate::source::{Root, Sources, current_root, locate};

#[derive(Default)]
pub struct CheckRequest {
    /// Packs, files or folders of packs. With none, it is the pack that the working folder is in.
    pub paths: Vec<PathBuf>,
    pub overrules: Overrules,
}

pub struct Checked {
    /// One for each pack that was asked for and could be read.
    pub libraries: Vec<Arc<Library>>,
    /// The other packs that those extend, each as it is by itself.
    pub bases: Vec<Arc<Library>>,
    /// In those packs and the packs that they extend, in the order of their places.
    pub diagnostics: Vec<Diagnostic>,
    /// Why some packs or templates could not be read at all.
    pub unreadable: Vec<Error>,
    /// The files that were read only because a link leads to them.
    linked_files: HashSet<PathBuf>,
}

pub fn check(front_end: &FrontEnd, request: &CheckRequest) -> Result<Checked, Failure> {
    let roots = find_roots(&front_end.sources, &request.paths)?;
    let options =
        CheckOptions { overrules: &request.overrules, memory: front_end.memory.as_deref() };
    Ok(check_with(&front_end.sources, &roots, options))
}

/// Having nothing to check is an error, so that a CI job that looks in the wrong place cannot pass.
pub fn find_roots(sources: &Sources, paths: &[PathBuf]) -> Result<Vec<Root>, Error> {
    let files = sources.files();
    if paths.is_empty() {
        let Some(root) = current_root(files) else {
            return Err(Error::new(
                "nothing to check: there is no pack.toml here or above; name a file or folder, as \
                 in `glogc check .`",
            ));
        };
        return Ok(vec![root]);
    }

    let roots = locate(files, paths)?;
    refuse_unread(sources, paths)?;
    if roots.is_empty() {
        let places = listed(paths.iter().map(|path| files.display(path)), "or");
        return Err(Error::new(format!("nothing to check: there is no .toml file in {places}")));
    }
    Ok(roots)
}

/// Goes on past a pack that cannot be read.
///
/// A link never makes a sound pack fail: a file that only a link leads to is set aside if it brings
/// errors, and those are shown as warnings.
pub fn check_roots(sources: &Sources, roots: &[Root]) -> Checked {
    check_again(sources, roots, None)
}

/// The same, but with `memory` it compiles only what has changed.
pub fn check_again(sources: &Sources, roots: &[Root], memory: Option<&Memory>) -> Checked {
    check_with(sources, roots, CheckOptions { overrules: &Overrules::default(), memory })
}

#[derive(Clone, Copy)]
struct CheckOptions<'a> {
    overrules: &'a Overrules,
    memory: Option<&'a Memory>,
}

fn check_with(sources: &Sources, roots: &[Root], options: CheckOptions<'_>) -> Checked {
    let whole = check_without(sources, roots, options, HashSet::new());
    if whole.linked_files.is_empty() || whole.errors().next().is_none() {
        return whole;
    }

    // First try without the linked files that an error points at, and then without any.
    let errors_before = whole.error_ids();
    for set_aside in [whole.linked_files_in_errors(), whole.linked_files.clone()] {
        let mut rest = check_without(sources, roots, options, set_aside);
        let errors_after = rest.error_ids();
        if errors_after.len() < errors_before.len() && errors_after.is_subset(&errors_before) {
            for error in whole.errors().filter(|error| !errors_after.contains(&ErrorId::of(error)))
            {
                rest.diagnostics.push(Diagnostic { severity: Severity::Warning, ..error.clone() });
            }
            diagnostic::sort(&mut rest.diagnostics);
            return rest;
        }
    }
    whole
}

fn check_without(
    sources: &Sources,
    roots: &[Root],
    options: CheckOptions<'_>,
    set_aside: HashSet<PathBuf>,
) -> Checked {
    let CheckOptions { overrules, memory } = options;
    let lint_names = lint::ALL.iter().map(|lint| lint.code.name).collect();
    let mut compiler = Compiler::new(sources, lint_names);
    compiler.set_aside = set_aside;
    compiler.memory = memory.map(|memory| &memory.packs);
    compiler.trusts_the_disk = memory.is_some_and(|memory| memory.trusts_the_disk);

    let mut libraries = Vec::new();
    let mut bases = Vec::new();
    let mut seen: HashSet<Root> = roots.iter().cloned().collect();
    let mut unreadable = Vec::new();
    for root in roots {
        match compiler.compile_anew(root) {
            Ok(pack) => {
                libraries.push(Arc::clone(&pack.library));
                bases.extend(
                    pack.bases().filter(|base| seen.insert(base.pack.root.clone())).cloned(),
                );
            }
            Err(error) => unreadable.push(error),
        }
    }

    // The tests lint the built-in packs, which spares every other run the time.
    let mut diagnostics = compiler.problems;
    for (root, pack) in &compiler.done {
        if root.folder().is_some() {
            let linter = Linter::new(&pack.library, pack.is_complete, overrules);
            diagnostics.extend(match memory {
                Some(memory) => memory.lints.run(&linter, &pack.own),
                None => linter.run(&pack.own),
            });
        }
    }
    let all: Vec<&Library> = bases.iter().chain(&libraries).map(Arc::as_ref).collect();
    diagnostics.extend(lint::run_among(&all, overrules));

    let typst = typst::dialect(&Language::default());
    let dialects = [templates::HTML, terminal::DIALECT, typst, markdown::DIALECT];
    for library in &libraries {
        match templates::check(sources, library, &dialects) {
            Ok(mistakes) => diagnostics.extend(mistakes),
            Err(error) => unreadable.push(error),
        }
    }

    diagnostic::sort(&mut diagnostics);
    let linked_files = compiler.linked.into_iter().map(|linked| linked.file).collect();
    Checked { libraries, bases, diagnostics, unreadable, linked_files }
}

/// What makes an error the same one in two checks.
#[derive(PartialEq, Eq, Hash)]
struct ErrorId {
    path: PathBuf,
    range: Range<usize>,
    code: &'static str,
}

impl ErrorId {
    fn of(error: &Diagnostic) -> Self {
        Self {
            path: error.place.file.path.clone(),
            range: error.place.span.range(),
            code: error.code.name,
        }
    }
}

impl Checked {
    /// Fails if anything could not be read.
    pub fn into_result(mut self) -> Result<Self, Error> {
        if self.unreadable.is_empty() { Ok(self) } else { Err(self.unreadable.remove(0)) }
    }

    pub fn summary(&self) -> Summary {
        let errors = self.errors().count();
        let mut summary =
            Summary { errors, warnings: self.diagnostics.len() - errors, files: 0, entries: 0 };
        for library in &self.libraries {
            let has_manifest = library.pack.origin.is_some();
            summary.files += library.pack.files + usize::from(has_manifest);
            summary.entries += library.all().filter(|entry| library.is_own(entry)).count();
        }
        summary
    }

    fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error())
    }

    fn error_ids(&self) -> HashSet<ErrorId> {
        self.errors().map(ErrorId::of).collect()
    }

    fn linked_files_in_errors(&self) -> HashSet<PathBuf> {
        let mut files = HashSet::new();
        for error in self.errors() {
            files.insert(error.place.file.path.clone());
            files.extend(error.related.iter().map(|(_, place)| place.file.path.clone()));
        }
        files.retain(|file| self.linked_files.contains(file));
        files
    }
}

impl Serialize for Checked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        report::json(&self.diagnostics, self.summary()).serialize(serializer)
    }
}
