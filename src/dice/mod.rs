//! The grammar of dice and formulas, ranges of rolls, rolling, and exact odds.
//!
//! One parser reads keys, prose and formulas into an [`Expr`]. [`Dice`] is one that is known to be
//! safe to roll.

mod counting;
mod cursor;
mod data;
mod distribution;
mod evaluate;
mod expression;
mod grammar;
mod notation;
mod number;
mod possible;
mod prose;
mod punctuation;
mod range;
mod roller;
mod slips;
mod spelling;
mod tally;
mod tree;
mod variable;

pub use counting::{Effort, check_countable};
pub use data::ExprData;
pub use distribution::{Distribution, Fraction, percent};
pub use expression::{Dice, Die};
pub use notation::Notation;
pub use number::FOOT_MARKS;
pub use prose::read_in_prose;
pub use range::{RollRange, Rolls};
#[cfg(test)]
pub use roller::every_way;
pub use roller::{Given, Misroll, Roller, Seeded};
pub use tally::{Tally, binomial};
pub use tree::Expr;
pub use variable::Variable;
