//! A designer's text: Markdown with formulas, links and the game's values in it.
//!
//! [`scan`] finds what glogc adds to Markdown, and [`links_and_words`] what can be wrong in that.
//! [`parse`] gives the one tree that every output is written from.

mod bytes;
mod cast;
mod code;
mod formula;
mod layout;
mod lines;
mod markdown;
mod names;
pub mod plain_letters;
mod rolls;
mod scan;
mod tree;
mod unknowns;

pub use crate::dice::Variable;
pub use bytes::{has_any, has_byte};
pub use cast::worked_out;
pub use formula::{Formula, Values};
pub use layout::{
    BoxKind, BreakKind, MarkSlip, PictureOptions, Placement, find_breaks, has_line_marks,
    mark_slips, marked_lines, only_secrets, secret_ranges, without_secrets,
};
pub use markdown::{
    FileLayout, MAX_NESTING, Survey, is_web_address, markers_too_deep, parse, parse_line, survey,
};
pub use names::{
    fold, is_device_name, is_id, slug, tidy, title_of, with_article, without_controls,
};
pub use rolls::{DiceInText, dice_in};
pub use scan::{Mark, MarkKind, half_links, links_and_words, scan};
pub use tree::{Align, Block, Inline, LineRole, Markers};
