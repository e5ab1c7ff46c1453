//! Paths as a code host knows them, wherever in the repository glogc is run.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

static HERE: LazyLock<Option<PathBuf>> = LazyLock::new(|| dunce::canonicalize(".").ok());
static CURRENT: LazyLock<Option<&Path>> = LazyLock::new(|| top_of(HERE.as_ref()?));
/// A checkout has no `.git` when the runner has no git.
static WORKSPACE: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| dunce::canonicalize(std::env::var_os("GITHUB_WORKSPACE")?).ok());

fn top_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// From the top of the repository, or else from the working directory. `None` for a file that is under neither.
pub fn relative(path: &Path) -> Option<String> {
    let under = |top: Option<&Path>| path.strip_prefix(top?).ok();
    let inside = under(*CURRENT)
        .or_else(|| under(top_of(path)))
        .or_else(|| under(WORKSPACE.as_deref()))
        .or_else(|| under(HERE.as_deref()))?;
    Some(inside.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}
