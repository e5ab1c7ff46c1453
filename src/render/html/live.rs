//! What the site's script is told in a text. Its shapes are in `templates/play/dice.js`.

use serde::Serialize;

use super::{Html, escaped};
use crate::dice::ExprData;
use crate::render::addresses::Addresses;
use crate::text::{DiceInText, Formula, has_any};
use crate::view::{LiveMark, Run};

impl<A: Addresses> Html<A> {
    pub(super) fn live(&self, mark: &LiveMark<'_>, content: &[Run<'_>], html: &mut String) {
        match mark {
            LiveMark::Dice(dice) => {
                self.element("span", &data_attribute("dice", &dice_data(dice)), content, html);
            }
            LiveMark::Formula(formula) => {
                let attribute = data_attribute("formula", &formula_data(formula));
                self.element("span", &attribute, content, html);
            }
            LiveMark::Anchor { owner, id } => {
                if self.addresses.is_page_of(owner) {
                    html.extend([r#"<span id=""#, &escaped(id), r#""></span>"#]);
                }
            }
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LiveData<'e> {
    expr: ExprData<'e>,
    /// What the reader has to add, before and after the dice.
    #[serde(skip_serializing_if = "Option::is_none")]
    around: Option<[&'e str; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unit: Option<&'e str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    decimal_mark: Option<&'e str>,
}

pub fn dice_data(dice: &DiceInText) -> LiveData<'_> {
    let around = dice.is_open().then_some([&*dice.unknowns.before, &*dice.unknowns.after]);
    LiveData { expr: ExprData(&dice.expr), around, unit: None, decimal_mark: None }
}

fn formula_data(formula: &Formula) -> LiveData<'_> {
    LiveData {
        expr: ExprData(&formula.expr),
        around: None,
        unit: Some(&*formula.unit).filter(|unit| !unit.is_empty()),
        decimal_mark: Some(formula.decimal_mark).filter(|&mark| mark != "."),
    }
}

/// In single quotes, since JSON is full of double ones.
fn data_attribute(name: &str, data: &LiveData<'_>) -> String {
    let mut json = serde_json::to_string(data).unwrap_or_default();
    if has_any(&json, b"&'<") {
        json = json.replace('&', "&amp;").replace('\'', "&#39;").replace('<', "&lt;");
    }
    [" data-", name, "='", &json, "'"].concat()
}
