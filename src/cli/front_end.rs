//! The command line as a front end: the disk, its flags, its limits and its spinner.

use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::{flags, output};
use crate::diagnostic::counted;
use crate::host::{Disk, Watchdog};
use crate::ops::{FrontEnd, Progress};
use crate::source::Sources;

/// With more entries than this, typesetting takes long enough to be announced.
const MANY_ENTRIES: usize = 40;

/// With more than this, it takes hundreds of megabytes.
const VERY_MANY_ENTRIES: usize = 500;

pub fn front_end() -> &'static FrontEnd {
    static FRONT_END: LazyLock<FrontEnd> = LazyLock::new(|| FrontEnd {
        sources: Sources::new(Disk),
        control_names: flags::flag_for,
        new_supervisor: Some(Watchdog::start),
        on_progress,
        ends_soon: true,
        memory: None,
    });
    &FRONT_END
}

fn on_progress(progress: Progress<'_>) {
    static SPINNER: Mutex<Option<ProgressBar>> = Mutex::new(None);
    let mut spinner = SPINNER.lock().unwrap_or_else(PoisonError::into_inner);
    match progress {
        Progress::TypesettingStarts { entries } => {
            if entries > VERY_MANY_ENTRIES {
                give_memory_back_at_once();
            }
            if entries > MANY_ENTRIES {
                *spinner = Some(announce(format!("Typesetting {}", counted(entries, "entry"))));
            }
        }
        Progress::TypesettingEnds { warnings } => {
            if let Some(spinner) = spinner.take() {
                spinner.finish_and_clear();
            }
            output::diagnostics(warnings);
        }
    }
}

/// The allocator would keep what is freed for a while, which is a little faster.
fn give_memory_back_at_once() {
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
}

/// Shows a spinner in a terminal, and a plain line anywhere else.
fn announce(message: String) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg} ({elapsed})");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_spinner());
    let spinner = ProgressBar::new_spinner().with_style(style).with_message(message.clone());
    if spinner.is_hidden() {
        output::note(format_args!("{message}..."));
    } else {
        spinner.enable_steady_tick(Duration::from_millis(100));
    }
    spinner
}
