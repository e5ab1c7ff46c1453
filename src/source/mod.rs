//! From paths to spanned trees: finding packs and files, reading them, and parsing TOML.

mod catalog;
mod deserialize;
mod file_system;
pub mod fonts;
mod foreign;
mod links;
mod literal;
mod locate;
mod memory;
mod named;
mod node;
mod parse;
mod paths;
mod picture;
mod recover;
mod root;
mod sources;
mod strict;
mod text_file;
mod walk;

pub use catalog::{CatalogEntry, CatalogFile};
pub use deserialize::Misread;
pub use file_system::{FileSystem, FileType, FolderEntry, Metadata};
pub use links::{ContentFiles, LinkedFile, Unread, UnreadLink};
pub use literal::Literal;
pub use locate::{current_root, locate, loose_files_under, nearest_pack};
pub use memory::MemoryFiles;
pub use named::NamedPath;
pub use node::{Field, Node, Origin, Spot, Value};
pub use parse::{parse, parse_content, parse_part};
pub use paths::{
    MANIFEST, TEMPLATE_FOLDER, is_content, is_hidden, is_manifest, is_picture, is_toml,
};
pub use picture::{Medium, read_picture, scale_down};
pub use recover::MAX_NESTING;
pub use root::{BUILT_IN, Root};
pub use sources::{Loaded, Sources};
pub use text_file::{NoTextFile, TextFile, find_text_file, may_be_text_file};
pub use walk::IGNORE_FILE;
