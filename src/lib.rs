//! glogc checks and prints content for tabletop games of the GLOG family.
//!
//! ```
//! let report = glogc::check("content/bcprpg")?;
//! for diagnostic in report.diagnostics() {
//!     println!("{}:{}: {}", diagnostic.file().display(), diagnostic.line(), diagnostic.message());
//! }
//! assert!(!report.has_errors());
//! # Ok::<(), glogc::Error>(())
//! ```

mod api;
mod check;
mod cli;
mod compile;
mod diagnostic;
mod dice;
mod edit;
mod engine;
mod error;
#[cfg(any(fuzzing, test))]
#[doc(hidden)]
pub mod fuzz;
mod import;
mod library;
mod lint;
mod lsp;
mod model;
mod render;
mod scaffold;
mod search;
mod serve;
mod source;
mod text;

pub use api::{Diagnostic, Report, check};
pub use cli::run;
pub use error::Error;
