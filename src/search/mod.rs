//! Ranked search, for `lookup` and for the site.
//!
//! [`Index::new`] does the weighing. What is left for a query is whole-number arithmetic, which
//! `rank.rs` does for the terminal and `templates/search.js` repeats, step for step, in the browser.

mod document;
mod english;
mod index;
mod rank;
mod script;
mod words;

pub use index::Index;
