//! What a file's name says about it.

use std::ffi::OsStr;
use std::path::Path;

pub const MANIFEST: &str = "pack.toml";
pub const TEMPLATE_FOLDER: &str = "templates";

const PICTURE_EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "gif", "webp", "svg"];

/// The names of other programs' settings, which lie about in the same folders as loose content.
const FOREIGN: &[&str] = &[
    "_typos.toml",
    "book.toml",
    "Cargo.toml",
    "cliff.toml",
    "config.toml",
    "deny.toml",
    "fly.toml",
    "hugo.toml",
    "lychee.toml",
    "mise.toml",
    "netlify.toml",
    "pixi.toml",
    "pyproject.toml",
    "REUSE.toml",
    "ruff.toml",
    "rust-toolchain.toml",
    "rustfmt.toml",
    "taplo.toml",
    "tombi.toml",
    "typos.toml",
    "uv.toml",
    "wrangler.toml",
];

pub fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// Whether it is of a format that every output can show.
pub fn is_picture(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    PICTURE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

pub fn is_manifest(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST))
}

pub fn is_content(path: &Path) -> bool {
    is_toml(path) && !is_manifest(path)
}

pub(super) fn has_foreign_name(path: &Path) -> bool {
    path.file_name().is_some_and(|name| FOREIGN.iter().any(|foreign| name == *foreign))
}

/// Whether any name in a path inside a pack starts with a dot.
pub fn is_hidden(inside: &Path) -> bool {
    inside.iter().any(is_hidden_name)
}

pub(super) fn is_hidden_name(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}
