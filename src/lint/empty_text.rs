//! Texts with nothing in them.

use super::{Lint, LintCheck, LintContext};
use crate::diagnostic::code;
use crate::format::{Shape, ShapeForm, ValueFormat};
use crate::library::Entry;
use crate::model::LintLevel;
use crate::source::{Node, Value};

pub const LINT: Lint = Lint {
    code: code! {
        /// ## What it checks
        /// That no text is empty. A table's cell may be, and so may a text with which a patch
        /// blanks the original's.
        ///
        /// ## Why
        /// It prints as a heading or a number with nothing after it, and is usually something that
        /// was left for later.
        ///
        /// ## Wrong
        /// ```toml
        /// [spell.undertow]
        /// name = "Undertow"
        /// text = ""
        /// ```
        ///
        /// ## Right
        /// ```toml
        /// [spell.undertow]
        /// name = "Undertow"
        /// text = "Drags [dice] swimmers under."
        /// ```
        "empty-text"
    },
    level: LintLevel::Warn,
    check: LintCheck::Entry(check),
};

fn check(entry: &Entry, cx: &mut LintContext<'_>) {
    if !entry.targets.has_a_blank {
        return;
    }
    let shape = entry.shape();
    for field in entry.origin.node.fields() {
        if entry.common.patches
            && let Some(original) = &entry.inherited
        {
            let blanks_it =
                field.node.text().is_some() && original.origin.node.get(&field.key).is_some();
            if blanks_it || !entry.history.sets(&field.key) {
                continue;
            }
        }
        if let Some(shape) = shape.child(&field.key) {
            walk(entry, &field.node, shape, cx);
        }
    }
}

fn walk(entry: &Entry, node: &Node, shape: Shape<'_>, cx: &mut LintContext<'_>) {
    if node.flawed {
        return;
    }
    match &node.value {
        Value::Text(text) if text.trim().is_empty() => {
            // A cell, which may also be a number, is often left blank on purpose.
            if let ShapeForm::Scalar { format: ValueFormat::Text, types, .. } =
                shape.meant(node).form()
                && !types.contains(&"number")
            {
                let problem = cx.problem(entry.origin.file.at(node.span), "this text is empty");
                let help = match entry.origin.text_file_at(node.span) {
                    Some(text_file) => format!("write something in {}", text_file.file.name()),
                    None => "write something between the quotes, or delete it".into(),
                };
                cx.report(problem.help(help));
            }
        }
        Value::List(items) => {
            let Some(inner) = shape.meant(node).child("") else { return };
            for item in items {
                walk(entry, item, inner, cx);
            }
        }
        Value::Table(fields) => {
            let shape = shape.meant(node);
            for field in fields {
                if let Some(inner) = shape.child(&field.key) {
                    walk(entry, &field.node, inner, cx);
                }
            }
        }
        _ => {}
    }
}
