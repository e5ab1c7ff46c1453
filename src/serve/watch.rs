//! Waiting for a change. Folders are watched, not files, since editors save by renaming.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::diagnostic::display_path;
use crate::error::Error;
use crate::source::Root;

/// One save is several events, close together.
const QUIET: Duration = Duration::from_millis(10);
const LONGEST_BURST: Duration = Duration::from_millis(300);

pub struct Watch {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    folders: HashSet<PathBuf>,
}

impl Watch {
    pub fn new() -> Result<Self, Error> {
        let (sender, events) = channel();
        let watcher = RecommendedWatcher::new(sender, notify::Config::default().with_follow_symlinks(false));
        Ok(Self {
            watcher: watcher.map_err(|cause| Error::new(format!("cannot watch for changes: {cause}")))?,
            events,
            folders: HashSet::new(),
        })
    }

    pub fn add(&mut self, root: &Root) -> Result<(), Error> {
        // A loose file may lie in a folder as large as a home.
        let (folders, mode): (Vec<&Path>, _) = match root {
            Root::Loose { files, .. } => {
                (files.iter().filter_map(|file| file.parent()).collect(), RecursiveMode::NonRecursive)
            }
            _ => (root.folder().into_iter().collect(), RecursiveMode::Recursive),
        };
        for folder in folders.into_iter().filter(|folder| self.folders.insert(folder.into())) {
            self.watcher
                .watch(folder, mode)
                .map_err(|cause| Error::new(format!("cannot watch {}: {cause}", display_path(folder))))?;
        }
        Ok(())
    }

    pub fn wait(&self) {
        self.events.iter().find(|event| event.as_ref().map_or(true, |event| self.matters(event)));
        let start = Instant::now();
        while start.elapsed() < LONGEST_BURST && self.events.recv_timeout(QUIET).is_ok() {}
    }

    /// Reading is no change, and nor is anything that happens in `.git` or to a swap file.
    fn matters(&self, event: &Event) -> bool {
        let is_hidden =
            |inside: &Path| inside.iter().any(|name| name.as_encoded_bytes().starts_with(b".") && name != ".gitignore");
        let is_seen = |path: &PathBuf| {
            self.folders.iter().any(|folder| path.strip_prefix(folder).is_ok_and(|inside| !is_hidden(inside)))
        };
        event.need_rescan() || (!event.kind.is_access() && event.paths.iter().any(is_seen))
    }
}
