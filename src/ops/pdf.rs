//! What the book and the handouts share in making a PDF.

use super::{Failure, FrontEnd, Progress};
use crate::diagnostic::Diagnostic;
use crate::library::Library;
use crate::lint;
use crate::render::pdf::{self, Manuscript};
use crate::render::templates::Templates;

/// Typst holds every page in memory until the end, which takes some hundreds of kilobytes an entry.
const MAX_ENTRIES: usize = 4_000;
/// Of the text that Typst is given, for a few entries that are very long.
const MAX_MEGABYTES: usize = 10;

const HELP: &str = "print it in parts, as several packs or as handouts of fewer entries";

/// Fails at once if a PDF of so many entries would take too much memory.
pub fn check_length(entries: usize) -> Result<(), Failure> {
    if entries > MAX_ENTRIES {
        return Err(Failure::Refused(format!(
            "a PDF holds at most {MAX_ENTRIES} entries, and this has {entries}; {HELP}"
        )));
    }
    Ok(())
}

pub fn typeset(
    front_end: &FrontEnd,
    library: &Library,
    templates: &Templates,
    mut manuscript: Manuscript,
) -> Result<Vec<u8>, Failure> {
    let keys = std::mem::take(&mut manuscript.keys);
    check_length(keys.len())?;
    if manuscript.source.len() > MAX_MEGABYTES << 20 {
        return Err(Failure::Refused(format!(
            "a PDF holds at most {MAX_MEGABYTES} MB of text; {HELP}"
        )));
    }
    (front_end.on_progress)(Progress::TypesettingStarts { entries: keys.len() });
    let end =
        |warnings: &[Diagnostic]| (front_end.on_progress)(Progress::TypesettingEnds { warnings });

    let printed = match pdf::print(front_end.files(), manuscript, library, templates) {
        Ok(printed) => printed,
        Err(unrendered) => {
            end(&[]);
            return Err(unrendered.into());
        }
    };

    // A pack can make a missing glyph an error.
    let entries = keys.iter().filter_map(|key| library.entry(key));
    let diagnostics = lint::run_in_print(library, entries, &printed.missing);
    if diagnostics.iter().any(Diagnostic::is_error) {
        end(&[]);
        return Err(Failure::Mistakes(diagnostics));
    }
    end(&diagnostics);
    Ok(printed.bytes)
}
