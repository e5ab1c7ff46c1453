//! Writing TOML as a person would, and changing a user's file safely.

mod file;
mod fix;
mod splice;
mod update;
mod write;

pub use file::{Held, create};
pub use fix::fix;
pub use update::updated;
pub use write::{comment, entry, entry_with, key, tidied};
