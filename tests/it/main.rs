//! Every integration test, in one binary so that it is linked once.

mod browser;
mod cases;
mod characters;
mod check;
mod content;
mod damage;
mod docs;
mod explain;
mod handouts;
mod lints;
mod lookup;
mod mistakes;
mod odds;
mod packs;
mod play;
#[cfg(feature = "pdf")]
mod print;
mod roll;
mod schemas;
mod site;
mod support;
mod walkthroughs;
