//! Writing TOML as a person would, and changing a user's file safely.

mod file;
mod splice;
mod update;
mod write;

pub use file::Held;
pub use update::updated;
pub use write::{entry, tidied};
