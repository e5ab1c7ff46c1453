//! The published schemas cut into their definitions, so that a run reads only those that it needs.
//!
//! `glogc schema` has laid the files out, with one key to a line.

const DEFINITIONS_START: &str = "  \"definitions\": {";
const DEFINITIONS_END: &str = "  },";

/// What stands before the name of a definition.
const NAME_START: &str = "    \"";

/// A list of names with their JSON. The schema without its definitions is first, and has no name.
pub fn source(schema: &str) -> String {
    let mut lines = schema.lines();
    let mut root = String::new();
    root.extend(lines.by_ref().take_while(|&line| line != DEFINITIONS_START).map(str::trim));

    let mut parts: Vec<(&str, String)> = Vec::new();
    for line in lines.by_ref().take_while(|&line| line != DEFINITIONS_END) {
        match line.strip_prefix(NAME_START).and_then(|line| line.split_once("\": ")) {
            Some((name, opening)) => parts.push((name, opening.into())),
            None => parts.last_mut().expect("a name comes first").1.push_str(line.trim()),
        }
    }
    root.extend(lines.map(str::trim));
    parts.insert(0, ("", root));

    let parts: Vec<_> =
        parts.iter().map(|(name, json)| (name, json.trim_end_matches(','))).collect();
    format!("&{parts:?}")
}
