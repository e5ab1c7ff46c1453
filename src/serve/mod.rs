//! The live preview: the site in memory, rebuilt whenever a file of the pack changes.

mod http;
mod watch;

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

pub use http::listen;
pub use watch::Watch;

use crate::render::output::Files;

/// What the browser should be showing.
#[derive(Clone, Default)]
struct Shown {
    /// Counts every change.
    version: u64,
    /// The version at which the files last changed.
    built: u64,
    /// The last good build.
    files: Arc<Files>,
    /// What has been wrong since.
    errors: String,
}

#[derive(Default)]
pub struct Preview {
    shown: Mutex<Shown>,
    changed: Condvar,
}

impl Preview {
    /// Takes a build or its errors, and tells whether that is news.
    pub fn show(&self, build: Result<Files, String>) -> bool {
        let mut shown = self.shown.lock().unwrap_or_else(PoisonError::into_inner);
        let (files, errors) = build.map_or_else(|errors| (None, errors), |files| (Some(files), String::new()));
        let files = files.filter(|files| *files != *shown.files);
        let is_news = files.is_some() || errors != shown.errors;
        if is_news {
            (shown.version, shown.errors) = (shown.version + 1, errors);
            if let Some(files) = files {
                (shown.built, shown.files) = (shown.version, Arc::new(files));
            }
            self.changed.notify_all();
        }
        is_news
    }

    /// Waits a while for a version other than the one that is `known`.
    fn after(&self, known: Option<u64>) -> Shown {
        const PATIENCE: Duration = Duration::from_secs(20);
        let shown = self.shown.lock().unwrap_or_else(PoisonError::into_inner);
        self.changed
            .wait_timeout_while(shown, PATIENCE, |shown| Some(shown.version) == known)
            .unwrap_or_else(PoisonError::into_inner)
            .0
            .clone()
    }
}
