//! Counting the ways in which dice can fall, without trying each.

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::Distribution;
use super::expression::{Dice, Faces, Keep, Part};
use crate::diagnostic::{Slip, codes};

const MAX_DICE: u64 = 200;
/// The dice that count, times their sides.
const MAX_TOTALS: u64 = 5_000;

pub fn check_countable(dice: u64, totals: u64) -> Result<(), Slip> {
    if dice <= MAX_DICE && totals <= MAX_TOTALS {
        return Ok(());
    }
    let help =
        format!("exact odds are for up to {MAX_DICE} dice, with up to {MAX_TOTALS} sides among those that count");
    Err(Slip::new("that is too much to count").code(codes::TOO_LARGE).help(help))
}

pub fn binomial(of: u32, chosen: u32) -> BigInt {
    (0..chosen).fold(BigInt::one(), |ways, step| ways * of.saturating_sub(step) / (step + 1))
}

/// The ways to reach each total, from 0 up.
#[derive(Clone, Debug)]
pub struct Tally(pub Vec<BigInt>);

impl Tally {
    /// Before any die is rolled.
    pub fn start() -> Self {
        Self(vec![BigInt::one()])
    }

    /// With one more die, whose faces are these runs of numbers.
    pub fn with_die(&self, runs: &[(usize, usize)]) -> Self {
        let highest = runs.iter().map(|&(_, high)| high).max().unwrap_or(0);
        // Each count starts to matter at its run's low end and stops after the high one, so only those steps are added.
        let mut steps = vec![BigInt::zero(); self.0.len() + highest + 1];
        for (total, ways) in self.0.iter().enumerate().filter(|(_, ways)| !ways.is_zero()) {
            for &(low, high) in runs.iter().filter(|(low, high)| low <= high) {
                steps[total + low] += ways;
                steps[total + high + 1] -= ways;
            }
        }
        steps.pop();
        let mut running = BigInt::zero();
        for step in &mut steps {
            running += &*step;
            step.clone_from(&running);
        }
        Self(steps)
    }

    /// Adds `other`, moved up by `shift` and taken `times` over.
    pub fn add(&mut self, other: &Self, shift: usize, times: &BigInt) {
        self.0.resize(self.0.len().max(other.0.len() + shift), BigInt::zero());
        for (sum, ways) in self.0[shift..].iter_mut().zip(&other.0).filter(|(_, ways)| !ways.is_zero()) {
            *sum += ways * times;
        }
    }

    pub fn distribution(self) -> Distribution {
        (0..).zip(self.0).collect()
    }
}

impl Dice {
    /// How many dice are rolled, and how many sides those that are kept have among them.
    fn size(&self) -> (u64, u64) {
        let sizes = self.terms.iter().map(|term| match term.part {
            Part::Number(_) => (0, 0),
            Part::Roll { count, faces, keep } => {
                let count = count.unwrap_or(1);
                (u64::from(count), u64::from(keep.map_or(count, Keep::count)) * top(faces) as u64)
            }
        });
        sizes.fold((0, 0), |sum, size| (sum.0 + size.0, sum.1 + size.1))
    }

    /// Whether it can be counted for each of thousands of entries.
    pub fn is_quick_to_count(&self) -> bool {
        let (dice, sides) = self.size();
        dice <= 12 && dice * sides <= 1_000
    }

    pub fn distribution(&self) -> Result<Distribution, Slip> {
        let (dice, totals) = self.size();
        check_countable(dice, totals)?;

        let (mut tally, mut offset) = (Tally::start(), 0);
        for term in &self.terms {
            let sign = if term.negative { -1 } else { 1 };
            match term.part {
                Part::Number(number) => offset += sign * i64::from(number),
                Part::Roll { count, faces, keep } => {
                    let mut part = rolled(count.unwrap_or(1), faces, keep);
                    if term.negative {
                        offset -= part.0.len() as i64 - 1;
                        part.0.reverse();
                    }
                    let mut both = Tally(Vec::new());
                    tally
                        .0
                        .iter()
                        .enumerate()
                        .filter(|(_, ways)| !ways.is_zero())
                        .for_each(|(total, ways)| both.add(&part, total, ways));
                    tally = both;
                }
            }
        }
        Ok((offset..).zip(tally.0).collect())
    }
}

fn runs(faces: Faces) -> Vec<(usize, usize)> {
    faces.rolls().runs().iter().map(|&(low, high)| (low as usize, high as usize)).collect()
}

fn top(faces: Faces) -> usize {
    runs(faces).last().map_or(0, |&(_, high)| high)
}

fn rolled(count: u32, faces: Faces, keep: Option<Keep>) -> Tally {
    let runs = runs(faces);
    match keep.filter(|keep| keep.count() < count) {
        None => (0..count).fold(Tally::start(), |tally, _| tally.with_die(&runs)),
        Some(Keep::Highest(kept)) => highest(count, kept, &runs),
        // The lowest dice are the highest of a die that is numbered backward.
        Some(Keep::Lowest(kept)) => {
            let top = top(faces);
            let backward: Vec<_> = runs.iter().rev().map(|&(low, high)| (top - high, top - low)).collect();
            let mut tally = highest(count, kept, &backward);
            tally.0.resize(top * kept as usize + 1, BigInt::zero());
            tally.0.reverse();
            tally
        }
    }
}

/// Goes by the lowest face that is kept: some dice are above it, enough equal it, and the rest are below.
fn highest(count: u32, kept: u32, runs: &[(usize, usize)]) -> Tally {
    let mut tally = Tally(Vec::new());
    for (faces_below, floor) in runs.iter().flat_map(|&(low, high)| low..=high).enumerate() {
        let excess: Vec<_> = runs
            .iter()
            .filter(|&&(_, high)| high > floor)
            .map(|&(low, high)| (low.max(floor + 1) - floor, high - floor))
            .collect();
        let mut above = Tally::start();
        for dice_above in 0..kept {
            // Horner's rule for the sum, over how many dice are below, of the ways to choose and roll them.
            let (rest, most_below) = (count - dice_above, count - kept);
            let (mut ways, mut choices) = (BigInt::zero(), binomial(rest, most_below));
            for below in (0..=most_below).rev() {
                ways = ways * faces_below + &choices;
                choices = choices * below / (rest - below + 1);
            }
            tally.add(&above, floor * kept as usize, &(ways * binomial(count, dice_above)));
            if dice_above + 1 < kept {
                above = above.with_die(&excess);
            }
        }
    }
    tally
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use crate::dice::{Dice, Fraction, roller::every_way};

    fn term() -> impl Strategy<Value = String> {
        let dice = (1..=4_u32, 1..=5_u32, 0..3_usize, 0..4_u32).prop_map(|(count, sides, keep, kept)| {
            format!(
                "{count}d{sides}{}",
                ["".into(), format!("kh{}", kept % count + 1), format!("kl{}", kept % count + 1)][keep]
            )
        });
        prop_oneof![4 => dice, 1 => (0..9_u8).prop_map(|number| number.to_string())]
    }

    fn assert_counted_right(written: &str) {
        let dice: Dice = written.parse().unwrap();
        let mut tried = BTreeMap::<i64, Fraction>::new();
        every_way(|roller| dice.roll(roller).unwrap().total)
            .for_each(|(total, chance)| *tried.entry(total).or_default() += chance);
        let counted: BTreeMap<_, _> = dice.distribution().unwrap().chances().collect();
        assert_eq!(counted, tried, "{written}");
        assert_eq!(counted.values().sum::<Fraction>(), Fraction::from_integer(1.into()));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: proptest::test_runner::RngSeed::Fixed(5), ..Default::default() })]
        #[test]
        fn counting_agrees_with_trying_every_roll(first in term(), sign in "[+-]", second in "[12]d[1-3](kh1|kl1)?|[0-9]") {
            assert_counted_right(&format!("{first}{sign}{second}"));
            assert_counted_right(&format!("{second}{sign}{first}"));
        }
    }

    #[test]
    fn odd_dice_are_counted_too() {
        ["d66", "2d66", "2d66kh1", "2d66kl1", "d%-d4", "-2d3", "7"].into_iter().for_each(assert_counted_right);
    }
}
