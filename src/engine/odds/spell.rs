//! How a spell's formulas grow with its dice.

use std::sync::Mutex;

use indexmap::IndexMap;
use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::cast::Caster;
use super::phrase::{Phrase, sides};
use crate::diagnostic::{Slip, codes};
use crate::dice::{Die, Distribution, Fraction, Tally, binomial};
use crate::library::{Library, Typed};
use crate::model::{Casting, Key, Kind, Spell};
use crate::text::{Formula, Variable};
use foldhash::HashMap;
use std::sync::Arc;

/// Dice times sides, for a formula with `[highest]` or `[lowest]`.
const MAX_EXTREMES: u32 = 240;

/// Of one spell.
const MAX_FORMULAS: usize = 40;

/// The values of one formula at one number of dice.
#[derive(Clone)]
pub struct Spread {
    pub least: i64,
    pub mean: Fraction,
    pub most: i64,
}

pub struct Scaling {
    pub formula: Phrase,
    /// From one die up. `None` where it has no value, as after a division by zero.
    pub spreads: Arc<[Option<Spread>]>,
}

/// One way for a cast to come out, as far as a formula can tell.
#[derive(Clone, Copy)]
struct Outcome {
    dice: i64,
    sum: i64,
    lowest: i64,
    highest: i64,
}

/// The caster, the most dice and the formula as it is written.
type Question = (Casting, Die, u32, String);

/// Works spells out, and remembers each formula, since many spells share one.
pub struct SpellOdds<'a> {
    library: &'a Library,
    /// With it, `[level]` and `[templates]` have values too.
    level: Option<i16>,
    /// For each spell that is in some list, the first way of casting that lists it.
    castings: HashMap<&'a Key, Casting>,
    known: Mutex<HashMap<Question, Arc<[Option<Spread>]>>>,
}

impl<'a> SpellOdds<'a> {
    pub fn new(library: &'a Library, level: Option<i16>) -> Self {
        let mut castings = HashMap::default();
        for (kind, casting) in
            [(Kind::Faith, Casting::Faith), (Kind::Tradition, Casting::Tradition), (Kind::School, Casting::School)]
        {
            let mentions = library.all().filter(|list| list.key.kind == kind).flat_map(|list| &list.targets.mentions);
            castings.extend(mentions.filter(|mention| !mention.is_link).map(|mention| (&mention.target, casting)));
        }
        Self { library, level, castings, known: Mutex::default() }
    }

    /// Who casts it: a wizard, unless only witches or clerics have it.
    pub fn usual_caster(&self, spell: Typed<'_, Spell>) -> Caster<'a> {
        Caster::new(self.library.system(), self.castings.get(&spell.entry.key).copied().unwrap_or(Casting::School))
    }

    /// Each formula of the dice in the spell, once.
    pub fn of(&self, spell: Typed<'_, Spell>, caster: Caster<'_>, most_dice: u32) -> Result<Vec<Scaling>, Slip> {
        caster.check_size(most_dice, 0)?;
        let common = &spell.entry.common;
        let texts =
            [&spell.range, &spell.target, &spell.duration, &common.text].into_iter().flatten().map(|text| &**text);
        let mut formulas = IndexMap::new();
        for text in texts.chain(common.fields.values().map(|value| &**value)) {
            for formula in Phrase::all_in(&self.library.fill(text, Some(""))) {
                if formula.variables().any(Variable::is_of_the_dice)
                    && (self.level.is_some() || formula.variables().all(Variable::is_of_the_dice))
                {
                    formulas.entry(formula.written.to_lowercase().replace(' ', "")).or_insert(formula);
                }
            }
        }
        let scaling = |formula: Phrase| {
            let question = (caster.casting, caster.die, most_dice, formula.written.clone());
            if let Some(spreads) = self.known.lock().ok().and_then(|known| known.get(&question).cloned()) {
                return Ok(Scaling { formula, spreads });
            }
            let spreads = (1..=most_dice).map(|dice| self.spread(&formula, caster, dice)).collect::<Result<_, _>>()?;
            if let Ok(mut known) = self.known.lock() {
                known.insert(question, Arc::clone(&spreads));
            }
            Ok(Scaling { formula, spreads })
        };
        formulas.into_values().take(MAX_FORMULAS).map(scaling).collect()
    }

    fn spread(&self, formula: &Phrase, caster: Caster<'_>, dice: u32) -> Result<Option<Spread>, Slip> {
        let value = |formula: &Formula, outcome: Outcome| {
            formula.evaluate(|variable| match variable {
                Variable::Dice => Some(outcome.dice),
                Variable::Sum => Some(outcome.sum),
                Variable::Highest => Some(outcome.highest),
                Variable::Lowest => Some(outcome.lowest),
                Variable::Level => self.level.map(i64::from),
                Variable::Templates => self.level.map(|level| caster.system.templates_at(level) as i64),
            })
        };
        // The least, twice the mean, and the most, of the dice that one outcome calls for.
        let bounds = |outcome| {
            formula.formulas.iter().try_fold([0_i64; 3], |[least, twice_mean, most], (factor, formula)| {
                let low = value(formula, outcome)?.checked_mul(*factor)?;
                let high = low.checked_mul(sides(formula))?;
                Some([
                    least.checked_add(low.min(high))?,
                    twice_mean.checked_add(low.checked_add(high)?)?,
                    most.checked_add(low.max(high))?,
                ])
            })
        };
        let all = outcomes(formula, caster, dice)?.into_iter().map(|(outcome, ways)| Some((bounds(outcome)?, ways)));
        let mut spread = all.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty()).map(|all| {
            let [least, twice, most] = [0, 1, 2]
                .map(|at| Distribution::from_iter(all.iter().map(|(bounds, ways)| (bounds[at], ways.clone()))));
            Spread { least: least.least(), mean: twice.mean() / BigInt::from(2), most: most.most() }
        });
        for (factor, fixed) in &formula.dice {
            let totals = fixed.distribution()?.map(|total| total.saturating_mul(*factor));
            spread = spread.map(|Spread { least, mean, most }| Spread {
                least: least.saturating_add(totals.least()),
                mean: mean + totals.mean(),
                most: most.saturating_add(totals.most()),
            });
        }

        Ok(spread)
    }
}

/// The ways for each outcome of a cast that does not wholly fizzle. What the formula does not ask is not told apart.
fn outcomes(formula: &Phrase, caster: Caster<'_>, invested: u32) -> Result<Vec<(Outcome, BigInt)>, Slip> {
    let asks = |variable| formula.variables().any(|each| each == variable);
    let (top, fizzling) = (caster.top_face() as usize, BigInt::from(caster.die.0 - caster.top_face()));
    if (asks(Variable::Lowest) || asks(Variable::Highest)) && invested * caster.top_face() > MAX_EXTREMES {
        let message =
            format!("`[highest]` and `[lowest]` are counted for dice with up to {MAX_EXTREMES} sides among them");
        return Err(Slip::new(message).code(codes::TOO_LARGE));
    }
    let mut all = Vec::new();
    for dice in (1..=invested).filter(|&dice| dice == invested || !fizzling.is_zero()) {
        let choices = binomial(invested, dice) * fizzling.pow(invested - dice);
        let between = |low: usize, high: usize| match asks(Variable::Sum) {
            true => (0..dice).fold(Tally::start(), |tally, _| tally.with_die(&[(low, high)])),
            false => Tally(vec![BigInt::from((high + 1).saturating_sub(low)).pow(dice)]),
        };
        for lowest in 1..=if asks(Variable::Lowest) { top } else { top.min(1) } {
            for highest in if asks(Variable::Highest) { lowest } else { top }..=top {
                // Of the rolls between the two, those that miss either end are taken away.
                let mut tally = Tally(Vec::new());
                for up in 0..=usize::from(asks(Variable::Lowest)) {
                    for down in 0..=usize::from(asks(Variable::Highest)) {
                        tally.add(
                            &between(lowest + up, highest - down),
                            0,
                            &if up == down { BigInt::one() } else { -BigInt::one() },
                        );
                    }
                }
                let outcome = |sum| Outcome { dice: dice.into(), sum, lowest: lowest as i64, highest: highest as i64 };
                all.extend(
                    (0..)
                        .zip(tally.0)
                        .filter(|(_, ways)| !ways.is_zero())
                        .map(|(sum, ways)| (outcome(sum), ways * &choices)),
                );
            }
        }
    }
    Ok(all)
}
