//! Every integration test, in one binary so that it is linked once.

mod browser;
mod cases;
mod check;
mod damage;
mod docs;
mod explain;
mod lookup;
mod mistakes;
mod schemas;
mod site;
mod support;
