//! From a command's `PATH` or `--pack` to a library, and from a `NAME` to an entry.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Failure, Outcome, output};
use crate::check::check;
use crate::diagnostic::{Diagnostic, display_path, listed, quoted, report};
use crate::library::{Entry, Found, Library};
use crate::model::Kind;
use crate::source::{Root, Sources, locate, nearest_pack};

#[derive(clap::Args)]
pub struct PackArg {
    /// The pack to use [default: the nearest pack.toml upward, else the built-in packs]
    #[arg(long, value_name = "PATH", global = true)]
    pub pack: Option<PathBuf>,
}

impl PackArg {
    /// The library, for a command that only reads it. Warnings are for `check` and `build` to tell.
    pub fn load(&self) -> Result<Arc<Library>, Failure> {
        let (library, mut diagnostics) = compile(self.pack.as_deref())?;
        diagnostics.retain(Diagnostic::is_error);
        show(&diagnostics).map(|()| library)
    }
}

/// The pack that the working directory is in.
pub fn current() -> Option<Root> {
    nearest_pack(&dunce::canonicalize(".").ok()?).map(Root::Folder)
}

/// The one pack that `path` stands for.
pub fn one(path: Option<&Path>) -> Result<Root, Failure> {
    let Some(path) = path else { return Ok(current().unwrap_or(Root::Defaults)) };
    if let Some(built_in) = path.to_str().and_then(Root::built_in).filter(|_| !path.exists()) {
        return Ok(built_in);
    }
    let mut roots = locate(&[path.into()])?;
    let around = dunce::canonicalize(path).ok().and_then(|path| nearest_pack(&path));
    match (around, roots.len()) {
        (Some(folder), _) => Ok(Root::Folder(folder)),
        (None, 0) => Err(Failure::usage(format!("{} has no pack.toml and no .toml files", display_path(path)))),
        (None, 1) => Ok(roots.remove(0)),
        (None, _) => {
            let folders = roots.iter().filter_map(Root::folder).map(display_path);
            Err(Failure::usage(format!(
                "{} holds several packs; name one of {}",
                display_path(path),
                listed(folders, "or")
            )))
        }
    }
}

pub fn compile(path: Option<&Path>) -> Result<(Arc<Library>, Vec<Diagnostic>), Failure> {
    let mut checked = check(&Sources::default(), &[one(path)?])?;
    Ok((checked.libraries.remove(0), checked.diagnostics))
}

/// Shows diagnostics on stderr, and fails if any is an error.
pub fn show(diagnostics: &[Diagnostic]) -> Outcome {
    if !diagnostics.is_empty() {
        output::note(report::human(diagnostics, output::width()).trim_end());
    }
    if diagnostics.iter().any(Diagnostic::is_error) { Err(Failure::Reported) } else { Ok(()) }
}

/// The entry that a `NAME` on the command line stands for.
pub fn find<'a>(library: &'a Library, kind: Option<Kind>, name: &str) -> Result<&'a Entry, Failure> {
    let noun = kind.map_or("entry", Kind::noun);
    let missing = || {
        let (prefix, bare) = Kind::split_prefix(name);
        let near = library.names.suggest(kind.or(prefix), bare);
        let help = near.map(|near| format!("; did you mean {}?", quoted(near.value.1))).unwrap_or_default();
        Failure::Refused(format!("there is no {noun} called {}{help}", quoted(name)))
    };
    match library.names.find_prefixed(kind, name) {
        Found::One(key) => library.entry(key).ok_or_else(missing),
        Found::Several(keys) => {
            let keys = listed(keys.iter().map(|key| format!("`{key}`")), "or");
            Err(Failure::usage(format!("{} names more than one {noun}; write {keys}", quoted(name))))
        }
        Found::None => Err(missing()),
    }
}

/// Reads a `KIND` argument.
pub fn kind(word: &str) -> Result<Kind, String> {
    Kind::from_word(word).ok_or_else(|| format!("the kinds are {}", listed(Kind::ALL, "and")))
}
