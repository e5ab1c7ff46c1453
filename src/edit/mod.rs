//! Writing TOML as a person would, and changing a user's file safely.

mod write;

pub use write::{entry, tidied};
