//! glogc checks and prints content for tabletop games of the GLOG family.

mod check;
mod cli;
mod compile;
mod diagnostic;
mod dice;
mod error;
mod library;
mod lint;
mod model;
mod source;
mod text;

pub use cli::run;
