//! The live preview: the site in memory, rebuilt whenever a file of the pack changes.

mod attempt;
pub mod child;
mod http;
mod pack;
mod preview;
mod rebuild;
mod responses;
mod site;

pub use attempt::PreviewOptions;
pub use http::listen;
pub use pack::PreviewedPack;
pub use rebuild::{BuildNews, Rebuilder};
