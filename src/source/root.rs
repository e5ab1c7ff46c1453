//! Where a pack's files are.

use std::path::{Component, Path, PathBuf};

use include_dir::{Dir, include_dir};

pub const MANIFEST: &str = "pack.toml";

pub const BUILT_IN: [&str; 2] = ["bcprpg", "practicable-magic"];

pub(super) static CONTENT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/content");

/// Every path in it is canonical.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Root {
    /// A folder with a `pack.toml`.
    Folder(PathBuf),
    /// Files that have no `pack.toml` above them, and the folder that holds them all.
    Loose {
        folder: PathBuf,
        files: Vec<PathBuf>,
        /// As in a manifest.
        extends: Vec<String>,
    },
    BuiltIn(&'static str),
    /// The built-in packs together, for when there is no pack.
    Defaults,
}

impl Root {
    pub fn built_in(id: &str) -> Option<Self> {
        BUILT_IN.into_iter().find(|known| known.eq_ignore_ascii_case(id)).map(Self::BuiltIn)
    }

    pub fn folder(&self) -> Option<&Path> {
        match self {
            Self::Folder(folder) | Self::Loose { folder, .. } => Some(folder),
            Self::BuiltIn(_) | Self::Defaults => None,
        }
    }

    /// The real path of `path`, if it exists and does not lead out of the pack, even by a link.
    ///
    /// Nor may a link lead to what is hidden, since `.git` can hold a CI job's credentials.
    pub fn inside(&self, path: &Path) -> Option<PathBuf> {
        let folder = self.folder()?;
        let real = dunce::canonicalize(folder.join(path)).ok()?;
        let named = path.strip_prefix(folder).unwrap_or(path);
        let mut hidden =
            real.strip_prefix(folder).ok()?.iter().filter(|name| name.as_encoded_bytes().starts_with(b"."));
        hidden.all(|name| named.iter().any(|written| written == name)).then_some(real)
    }

    /// A path inside the pack, from its folder and with `/`.
    pub fn relative(&self, path: &Path) -> String {
        let path = self.folder().and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path);
        let names = path.components().filter(|part| matches!(part, Component::Normal(_)));
        names.map(|name| name.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
    }

    /// The files under one of the pack's folders, such as `templates`, in order.
    pub fn files_under(&self, subfolder: &str) -> Vec<PathBuf> {
        let Self::Folder(folder) = self else { return Vec::new() };
        let walk = ignore::WalkBuilder::new(folder.join(subfolder))
            .standard_filters(false)
            .hidden(true)
            .sort_by_file_name(Ord::cmp)
            .build();
        let paths = walk.flatten().map(ignore::DirEntry::into_path);
        paths.filter(|path| self.inside(path).is_some_and(|real| real.is_file())).collect()
    }
}
