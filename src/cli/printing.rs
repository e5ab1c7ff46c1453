//! What `build` and `handout` share in making a PDF.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::{Failure, output, packs};
use crate::diagnostic::counted;
use crate::library::Library;
use crate::lint;
use crate::render::pdf::{self, Manuscript, Printed};
use crate::render::templates::Templates;

/// With more entries than this, typesetting takes long enough to be announced.
const MANY: usize = 40;

pub fn pdf(mut manuscript: Manuscript, library: &Library, templates: &Templates) -> Result<Vec<u8>, Failure> {
    let keys = std::mem::take(&mut manuscript.keys);
    let message = format!("Typesetting {}", counted(keys.len(), "entry"));
    let style = ProgressStyle::with_template("{spinner} {msg} ({elapsed})")
        .unwrap_or_else(|_| ProgressStyle::default_spinner());
    let spinner = ProgressBar::new_spinner().with_style(style).with_message(message.clone());
    match (keys.len() > MANY, spinner.is_hidden()) {
        (false, _) => {}
        (true, true) => output::note(format_args!("{message}...")),
        (true, false) => spinner.enable_steady_tick(Duration::from_millis(100)),
    }
    let printed = pdf::print(manuscript, library, templates);
    spinner.finish_and_clear();
    let Printed { bytes, missing } = printed?;
    packs::show(&lint::run_in_print(library, keys.iter().filter_map(|key| library.entry(key)), &missing))?;
    Ok(bytes)
}
