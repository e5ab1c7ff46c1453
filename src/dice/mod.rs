//! Dice expressions and ranges of rolls.

mod expression;
mod range;

pub use expression::{Dice, Die};
pub use range::{RollRange, Rolls};
