use serde_json::{Value, json};

use super::Summary;
use crate::diagnostic::{Diagnostic, Place};

pub fn json(diagnostics: &[Diagnostic], summary: Summary) -> Value {
    json!({ "diagnostics": diagnostics.iter().map(diagnostic).collect::<Value>(), "summary": summary })
}

fn diagnostic(diagnostic: &Diagnostic) -> Value {
    let (start, end) = (diagnostic.place.start(), diagnostic.place.end());
    let related = |(message, place): &(String, Place)| json!({ "message": message, "file": place.file.name(), "line": place.start().line, "column": place.start().column });
    json!({
        "code": diagnostic.code.name,
        "severity": diagnostic.severity.to_string(),
        "message": diagnostic.message,
        "help": diagnostic.help,
        "file": diagnostic.place.file.name(),
        "line": start.line,
        "column": start.column,
        "end_line": end.line,
        "end_column": end.column,
        "related": diagnostic.related.iter().map(related).collect::<Value>(),
    })
}
