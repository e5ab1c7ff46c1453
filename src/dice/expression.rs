//! `2d6+1`, `d%`, `d66`, `4d6kh3`.

use std::{fmt, str::FromStr};

use super::Rolls;
use crate::diagnostic::{Slip, codes, quoted};

const MAX_DICE: u32 = 1_000;
const MAX_SIDES: u32 = 10_000;
const MAX_TERMS: usize = 20;
const MAX_NUMBER: u32 = 1_000_000;

/// A sum or difference of numbers and dice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice {
    pub(super) terms: Vec<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub negative: bool,
    pub part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Number(u32),
    /// `count` is `None` in `d6`, so that it is printed as it was written.
    Roll {
        count: Option<u32>,
        faces: Faces,
        keep: Option<Keep>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Faces {
    Sides(u32),
    Percent,
    /// Two d6, read as tens and units.
    D66,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keep {
    Highest(u32),
    Lowest(u32),
}

impl Keep {
    pub fn count(self) -> u32 {
        let (Self::Highest(count) | Self::Lowest(count)) = self;
        count
    }
}

impl Faces {
    pub fn rolls(self) -> Rolls {
        match self {
            Self::Sides(sides) => Rolls::between(1, sides.into()),
            Self::Percent => Rolls::between(1, 100),
            Self::D66 => (1..=6).map(|tens| (tens * 10 + 1, tens * 10 + 6)).collect(),
        }
    }
}

impl Dice {
    pub fn single(sides: u32) -> Self {
        let part = Part::Roll { count: None, faces: Faces::Sides(sides.max(1)), keep: None };
        Self { terms: vec![Term { negative: false, part }] }
    }

    /// Whether it rolls anything, and is not a plain number.
    pub fn is_random(&self) -> bool {
        self.terms.iter().any(|term| matches!(term.part, Part::Roll { .. }))
    }

    /// Every total that can come up.
    pub fn rolls(&self) -> Rolls {
        self.terms.iter().fold(Rolls::between(0, 0), |total, term| {
            let rolls = match term.part {
                Part::Number(number) => Rolls::between(number.into(), number.into()),
                Part::Roll { count, faces, keep } => {
                    let counted = keep.map_or(count.unwrap_or(1), Keep::count);
                    let one = faces.rolls();
                    (1..counted).fold(one.clone(), |sum, _| sum.plus(&one))
                }
            };
            total.plus(&if term.negative { rolls.negated() } else { rolls })
        })
    }
}

fn bad(message: impl Into<String>) -> Slip {
    Slip::new(message).code(codes::BAD_DICE)
}

fn too_large(message: String) -> Slip {
    Slip::new(message).code(codes::TOO_LARGE).help("use fewer or smaller dice")
}

/// Takes the digits at the front of `rest`. A number too long to hold is over every limit.
fn take_number(rest: &mut &str) -> Option<u32> {
    let (digits, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    *rest = after;
    (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
}

fn take(rest: &mut &str, prefix: &str) -> bool {
    rest.strip_prefix(prefix).map(|after| *rest = after).is_some()
}

/// `Ok(None)` if this is no number or roll at all.
fn parse_part(mut rest: &str) -> Result<Option<Part>, Slip> {
    let count = take_number(&mut rest);
    if !take(&mut rest, "d") {
        return match count.filter(|_| rest.is_empty()) {
            Some(number) if number > MAX_NUMBER => Err(too_large(format!("a number in dice is at most {MAX_NUMBER}"))),
            number => Ok(number.map(Part::Number)),
        };
    }
    let faces = match (take(&mut rest, "%") || take(&mut rest, "00"), take_number(&mut rest)) {
        (true, None) => Faces::Percent,
        (false, Some(66)) => Faces::D66,
        (false, Some(0)) => {
            return Err(bad("a die cannot have 0 sides").help("write its sides after the `d`, as in `1d6`"));
        }
        (false, Some(sides)) if sides > MAX_SIDES => {
            return Err(too_large(format!("a die has at most {MAX_SIDES} sides")));
        }
        (false, Some(sides)) => Faces::Sides(sides),
        (false, None) if rest.is_empty() => {
            return Err(bad("this die has no number of sides").help("write its sides after the `d`, as in `1d6`"));
        }
        _ => return Ok(None),
    };
    let keep = if take(&mut rest, "kh") {
        Some(Keep::Highest(take_number(&mut rest).unwrap_or(1)))
    } else if take(&mut rest, "kl") {
        Some(Keep::Lowest(take_number(&mut rest).unwrap_or(1)))
    } else {
        None
    };
    let rolled = count.unwrap_or(1);
    if rolled == 0 {
        return Err(bad("this rolls no dice").help("roll at least one, or write a plain number"));
    }
    if let Some(kept) = keep.map(Keep::count).filter(|kept| !(1..=rolled).contains(kept)) {
        return Err(bad(format!("cannot keep {kept} of {rolled} dice"))
            .help("`4d6kh3` rolls four dice and keeps the highest three"));
    }
    Ok(rest.is_empty().then_some(Part::Roll { count, faces, keep }))
}

impl FromStr for Dice {
    type Err = Slip;

    fn from_str(written: &str) -> Result<Self, Slip> {
        const HELP: &str = "write dice such as `1d6`, `2d6+1`, `d%` or `4d6kh3`, or a plain number";
        let tidy = written.trim().to_lowercase().replace(['−', '–', '—'], "-");
        if tidy.is_empty() {
            return Err(bad("there are no dice here").help(HELP));
        }
        let mut terms = Vec::new();
        let mut rest = tidy.as_str();
        while !rest.is_empty() {
            let negative = take(&mut rest, "-");
            if !negative {
                take(&mut rest, "+");
            }
            let (part, after) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
            let part = parse_part(&part.trim().replace(" d", "d").replace("d ", "d"))?;
            let has_words =
                tidy.split([' ', '+', '-']).any(|word| word.len() > 2 && word.chars().all(char::is_alphabetic));
            let help = if has_words && tidy.contains(char::is_numeric) {
                "keep only the dice here, and say the rest in `text`"
            } else {
                HELP
            };
            let part = part.ok_or_else(|| bad(format!("{} cannot be rolled", quoted(written.trim()))).help(help))?;
            terms.push(Term { negative, part });
            if terms.len() > MAX_TERMS {
                return Err(too_large(format!("dice have at most {MAX_TERMS} parts")));
            }
            rest = after;
        }
        let rolled = terms.iter().map(|term| match term.part {
            Part::Number(_) => 0,
            Part::Roll { count, .. } => u64::from(count.unwrap_or(1)),
        });
        if rolled.sum::<u64>() > MAX_DICE.into() {
            return Err(too_large(format!("at most {MAX_DICE} dice are rolled at once")));
        }
        Ok(Self { terms })
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, term) in self.terms.iter().enumerate() {
            if term.negative || index > 0 {
                f.write_str(if term.negative { "-" } else { "+" })?;
            }
            match term.part {
                Part::Number(number) => write!(f, "{number}")?,
                Part::Roll { count, faces, keep } => {
                    count.map_or(Ok(()), |count| write!(f, "{count}"))?;
                    match faces {
                        Faces::Sides(sides) => write!(f, "d{sides}")?,
                        Faces::Percent => f.write_str("d%")?,
                        Faces::D66 => f.write_str("d66")?,
                    }
                    match keep {
                        Some(Keep::Highest(count)) => write!(f, "kh{count}")?,
                        Some(Keep::Lowest(count)) => write!(f, "kl{count}")?,
                        None => {}
                    }
                }
            }
        }
        Ok(())
    }
}

/// One plain die, by its number of sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Die(pub u32);

impl FromStr for Die {
    type Err = Slip;

    fn from_str(written: &str) -> Result<Self, Slip> {
        match written.parse::<Dice>()?.terms[..] {
            [Term { negative: false, part: Part::Roll { count: None | Some(1), faces: Faces::Sides(sides), .. } }] => {
                Ok(Self(sides))
            }
            _ => Err(bad(format!("`{written}` is not a single die")).help("write one die, such as `d6`")),
        }
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "d{}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expressions_and_what_they_can_roll() {
        for (written, tidy, rolls) in [
            ("1", "1", "1"),
            ("D8", "d8", "1-8"),
            (" 2d6 + 1", "2d6+1", "3-13"),
            ("d6 − d4", "d6-d4", "-3-5"),
            ("d%", "d%", "1-100"),
            ("4d6KH3", "4d6kh3", "3-18"),
            ("2d20kl", "2d20kl1", "1-20"),
            ("d66", "d66", "11-16, 21-26, 31-36, 41-46, 51-56 and 61-66"),
        ] {
            let dice: Dice = written.parse().unwrap();
            assert_eq!((dice.to_string().as_str(), dice.rolls().to_string().as_str()), (tidy, rolls));
        }
    }

    #[test]
    fn nonsense_and_excess_are_told_apart() {
        for written in ["", "d", "1d0", "0d6", "2d6+", "1 2", "d6x2", "2d6kh3", "2d6kh0", "sword", "1d6++1", "d%5"] {
            assert_eq!(written.parse::<Dice>().unwrap_err().code, codes::BAD_DICE, "{written}");
        }
        for written in ["1001d6", "d10001", "99999999999999999999d6", "d6+99999999999"] {
            assert_eq!(written.parse::<Dice>().unwrap_err().code, codes::TOO_LARGE, "{written}");
        }
    }
}
