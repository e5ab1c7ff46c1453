//! An expression as plain data, for the site's script. Its shape is `Expr` in `templates/play/`.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::tree::{Expr, Faces, Number, Operator, Roll};

/// JavaScript reads larger whole numbers only roughly.
const MAX_EXACT: u64 = 1 << 53;

impl Expr {
    pub fn to_data(&self) -> Value {
        json!(ExprData(self))
    }
}

/// It is written without a tree of JSON in between, since a site has one for each die.
pub struct ExprData<'e>(pub &'e Expr);

impl Serialize for ExprData<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Expr::Number(number) => number_data(*number).serialize(serializer),
            Expr::Variable(variable) => variable.name().serialize(serializer),
            Expr::Roll(roll) => RollKeys::of(*roll).serialize(serializer),
            Expr::OpenRoll { count, sides, roll } => {
                let open_count = count.as_deref().map(ExprData);
                let open_sides = sides.as_deref().map(ExprData);
                RollKeys { open_count, open_sides, ..RollKeys::of(*roll) }.serialize(serializer)
            }
            Expr::Group(inner) => ("group", Self(inner)).serialize(serializer),
            Expr::Negative(inner) => ("negative", Self(inner)).serialize(serializer),
            Expr::Binary(left, operator, right) => {
                (sign(*operator), Self(left), Self(right)).serialize(serializer)
            }
        }
    }
}

fn number_data(number: Number) -> Value {
    if number.is_integer() && number.numer().unsigned_abs() < MAX_EXACT {
        return number.to_integer().into();
    }
    json!(["ratio", number.numer().to_string(), number.denom().to_string()])
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RollKeys<'e> {
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    letter: Option<char>,
    sides: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    keep: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    open_count: Option<ExprData<'e>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    open_sides: Option<ExprData<'e>>,
}

impl RollKeys<'_> {
    fn of(roll: Roll) -> Self {
        let sides = match roll.faces {
            Faces::Sides(sides) => sides.into(),
            Faces::Percent => "%".into(),
            Faces::D66 => "66".into(),
        };
        Self {
            count: roll.count,
            letter: Some(roll.letter).filter(|&letter| letter != 'd'),
            sides,
            keep: roll.keep.map(|keep| json!(keep.spelling())),
            open_count: None,
            open_sides: None,
        }
    }
}

fn sign(operator: Operator) -> &'static str {
    match operator {
        Operator::Add => "+",
        Operator::Subtract => "-",
        Operator::Multiply => "*",
        Operator::Divide => "/",
        Operator::Power => "^",
    }
}
