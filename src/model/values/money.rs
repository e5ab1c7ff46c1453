//! Prices and starting money.

use std::{fmt, str::FromStr};

use super::amount::{Amount, parse_amount, spelled};
use crate::{diagnostic::Slip, dice::Dice};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coin {
    Gold,
    Silver,
    Copper,
}

impl Coin {
    fn from_word(word: &str) -> Option<Self> {
        let word = word.trim().trim_end_matches(['.', ',']).to_lowercase();
        let metal = ["pieces", "piece", "coins", "coin"].iter().find_map(|noun| word.strip_suffix(noun));
        match metal.unwrap_or(&word).trim() {
            "gp" | "g" | "gold" => Some(Self::Gold),
            "sp" | "s" | "silver" => Some(Self::Silver),
            "cp" | "c" | "copper" => Some(Self::Copper),
            _ => None,
        }
    }

    fn parse(word: &str) -> Result<Self, Slip> {
        if word.trim().is_empty() {
            return Ok(Self::Gold);
        }
        Self::from_word(word).ok_or_else(|| {
            Slip::new(format!("`{}` is not a coin", word.trim()))
                .help("the coins are `gp`, `sp` and `cp`, or `gold`, `silver` and `copper`")
        })
    }
}

impl fmt::Display for Coin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Gold => "gp",
            Self::Silver => "sp",
            Self::Copper => "cp",
        })
    }
}

/// A sum of money, in the coins in which it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Price(pub Vec<(Amount, Coin)>);

impl FromStr for Price {
    type Err = Slip;
    fn from_str(written: &str) -> Result<Self, Slip> {
        const HELP: &str =
            "write a number of gold pieces, or a sum such as `\"40 sp\"`; leave the key out if there is no price";
        let mut rest = written.trim();
        if !rest.starts_with(|c: char| c.is_numeric() || matches!(c, '.' | '-')) {
            return Err(Slip::new(format!("`{rest}` is not a price")).help(HELP));
        }
        let mut parts = Vec::new();
        while !rest.is_empty() {
            let (amount, after) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
            let (coin, after) = after.split_at(after.find(char::is_numeric).unwrap_or(after.len()));
            if coin.is_empty() && !parts.is_empty() {
                return Err(Slip::new(format!("`{amount}` has no coin")).help(HELP));
            }
            parts.push((parse_amount(amount).map_err(|slip| slip.or_help(HELP))?, Coin::parse(coin)?));
            rest = after;
        }
        Ok(Self(parts))
    }
}

impl fmt::Display for Price {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (amount, coin)) in self.0.iter().enumerate() {
            let space = if index == 0 { "" } else { " " };
            write!(f, "{space}{} {coin}", spelled(*amount, 100 % amount.denom() == 0))?;
        }
        Ok(())
    }
}

/// Money that is rolled for: `3d6 gp`, or `3d6 × 10 gp`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Money {
    pub dice: Dice,
    pub times: u16,
    pub coin: Coin,
}

impl FromStr for Money {
    type Err = Slip;
    fn from_str(written: &str) -> Result<Self, Slip> {
        let end = written.rfind(|c: char| c.is_ascii_digit() || c == '%').map_or(written.len(), |at| at + 1);
        let (sum, coin) = written.split_at(end);
        let product =
            sum.rsplit_once(['x', 'X', '×', '*']).and_then(|(dice, times)| Some((dice, times.trim().parse().ok()?)));
        let (dice, times) = product.unwrap_or((sum, 1));
        Ok(Self { dice: dice.parse()?, times, coin: Coin::parse(coin)? })
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.times {
            1 => write!(f, "{} {}", self.dice, self.coin),
            times => write!(f, "{} × {times} {}", self.dice, self.coin),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prices_are_read_as_people_write_them() {
        for (written, tidy) in [
            ("5", "5 gp"),
            ("40SP", "40 sp"),
            ("1,000 gold", "1000 gp"),
            ("2,5 gp", "2.5 gp"),
            ("3 gp, 5 Silver pieces", "3 gp 5 sp"),
            ("1/3 cp", "1/3 cp"),
            ("5\u{a0}gp.", "5 gp"),
        ] {
            assert_eq!(written.parse::<Price>().unwrap().to_string(), tidy);
        }
        for written in ["", "free", "5 zorkmids", "-5", "5 gp 3", "1d6 gp"] {
            assert!(written.parse::<Price>().is_err(), "{written}");
        }
    }

    #[test]
    fn money_is_dice_and_a_coin() {
        for (written, tidy) in
            [("4d6 silver", "4d6 sp"), ("3D6x10GP", "3d6 × 10 gp"), ("d% cp", "d% cp"), ("0", "0 gp")]
        {
            assert_eq!(written.parse::<Money>().unwrap().to_string(), tidy);
        }
    }
}
