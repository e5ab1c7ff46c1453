//! Ranked search, for `lookup` and for the site.
//!
//! [`Index::new`] does the weighing. What is left for a query is whole-number arithmetic, which
//! `rank.rs` and `readings.rs` do for the terminal. `templates/search.js` repeats it, step for
//! step, in the browser.

mod document;
mod english;
mod index;
mod postings;
mod rank;
mod readings;
mod script;
mod stored;
mod tuning;
mod words;

pub use index::{Index, IndexedPack};
