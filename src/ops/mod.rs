//! One function for each thing that a user can do: a typed request in, a typed result out.
//!
//! Nothing here prints or writes. A result that is `Serialize` is also the command's JSON, and one
//! that changes files holds their new contents.

pub mod add;
pub mod build;
#[cfg(test)]
mod built_in_tests;
pub mod character;
pub mod check;
pub mod diff;
#[cfg(test)]
mod edits;
mod exact;
mod failure;
pub mod fix;
mod front_end;
pub mod handout;
pub mod import;
mod lazy_pack;
pub mod lazy_site;
pub mod list;
pub mod lookup;
mod memory;
#[cfg(test)]
mod mutations;
pub mod names;
pub mod odds;
pub mod open;
mod pdf;
pub mod play;
pub mod roll;
pub mod shelf;
mod tables;
#[cfg(test)]
mod tests;

pub use failure::Failure;
pub use front_end::{FrontEnd, Progress};
pub use lazy_pack::LazyPack;
pub use memory::Memory;
