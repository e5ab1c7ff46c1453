//! Waiting for a change. Folders are watched, not files, since editors save by renaming.
//!
//! A watch ends with its folder, and says nothing if a folder above it is moved. So each folder is
//! also polled, to see whether it is still the same one.

use std::collections::HashMap;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant, SystemTime};

use notify::event::{EventKind, ModifyKind};
use notify::{Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::error::Error;
use crate::host::display_path;
use crate::source::IGNORE_FILE;

/// One save is several events, close together.
const QUIET_TIME: Duration = Duration::from_millis(10);
const LONGEST_BURST: Duration = Duration::from_millis(300);
const POLL_INTERVAL: Duration = Duration::from_millis(200);

pub struct Watch {
    /// `None` until there is a folder to watch.
    watcher: Option<RecommendedWatcher>,
    sender: Sender<notify::Result<Event>>,
    events: Receiver<notify::Result<Event>>,
    folders: HashMap<PathBuf, RecursiveMode>,
    polled: HashMap<PathBuf, Option<PathStamp>>,
    /// Whether a path has been added since the last wait.
    has_grown: bool,
}

impl Watch {
    pub fn new() -> Self {
        let (sender, events) = channel();
        Self {
            watcher: None,
            sender,
            events,
            folders: HashMap::new(),
            polled: HashMap::new(),
            has_grown: false,
        }
    }

    /// Watches a folder and all that is under it.
    pub fn add_tree(&mut self, folder: &Path) -> Result<(), Error> {
        self.add(folder, RecursiveMode::Recursive)
    }

    /// Watches only the files that are right in a folder.
    pub fn add_folder(&mut self, folder: &Path) -> Result<(), Error> {
        self.add(folder, RecursiveMode::NonRecursive)
    }

    /// Notices when a path comes, goes or leads elsewhere, and when a file there changes.
    pub fn poll(&mut self, path: &Path) {
        if !self.polled.contains_key(path) {
            self.polled.insert(path.into(), PathStamp::of(path));
            self.has_grown = true;
        }
    }

    fn add(&mut self, folder: &Path, mode: RecursiveMode) -> Result<(), Error> {
        if let Some(&watched) = self.folders.get(folder)
            && (watched == mode || watched == RecursiveMode::Recursive)
        {
            return Ok(());
        }
        self.poll(folder);
        if let Err(cause) = self.start_watching(folder, mode) {
            return Err(Error::new(format!("cannot watch {}: {cause}", display_path(folder))));
        }
        self.folders.insert(folder.into(), mode);
        self.has_grown = true;
        Ok(())
    }

    fn start_watching(&mut self, folder: &Path, mode: RecursiveMode) -> notify::Result<()> {
        let watcher = match &mut self.watcher {
            Some(watcher) => watcher,
            None => {
                let config = notify::Config::default().with_follow_symlinks(false);
                let config = config.with_event_kinds(EventKindMask::CORE);
                self.watcher.insert(RecommendedWatcher::new(self.sender.clone(), config)?)
            }
        };
        watcher.watch(folder, mode)
    }

    /// Returns when there may be a change, or after `limit`. Folders must then be added again.
    pub fn wait(&mut self, limit: Option<Duration>) {
        // What was read before it was watched may have changed in between.
        if self.has_grown {
            self.has_grown = false;
            return;
        }
        let events = self.next_burst(limit);
        self.catch_up(&events);
    }

    /// Whether there may have been a change since the last call. If so, folders must be added again.
    pub fn may_have_changed(&mut self) -> bool {
        let has_grown = std::mem::take(&mut self.has_grown);
        let events: Vec<_> = self.events.try_iter().collect();
        let matters = |event: &notify::Result<Event>| match event {
            Ok(event) => self.matters(event),
            Err(_) => true,
        };
        let has_heard = events.iter().any(matters);
        let has_seen = self.catch_up(&events);
        has_grown || has_heard || has_seen
    }

    /// Takes note of the polled paths as they are now, and tells whether any is not as it was.
    fn catch_up(&mut self, events: &[notify::Result<Event>]) -> bool {
        let mut has_lost_folder = events.iter().flatten().any(|event| self.ends_a_watch(event));
        let mut has_changed = false;
        for (path, stamp) in &mut self.polled {
            let current = PathStamp::of(path);
            if current != *stamp {
                has_changed = true;
                has_lost_folder |= self.folders.contains_key(path);
            }
            *stamp = current;
        }
        if has_lost_folder {
            self.watcher = None;
            self.folders.clear();
        }
        has_changed || has_lost_folder
    }

    /// Waits for a change, and then until things are quiet again.
    fn next_burst(&self, limit: Option<Duration>) -> Vec<notify::Result<Event>> {
        let mut events = Vec::new();
        if let Some(first) = self.first_change(limit) {
            events.push(first);
        }
        let start = Instant::now();
        while start.elapsed() < LONGEST_BURST
            && let Ok(event) = self.events.recv_timeout(QUIET_TIME)
        {
            events.push(event);
        }
        events
    }

    /// `None` if it was found by polling, or if the time ran out.
    fn first_change(&self, limit: Option<Duration>) -> Option<notify::Result<Event>> {
        let start = Instant::now();
        let mut last_poll = start;
        loop {
            match self.events.recv_timeout(POLL_INTERVAL) {
                Ok(Ok(event)) if !self.matters(&event) => {}
                Ok(event) => return Some(event),
                Err(_) => {}
            }
            if last_poll.elapsed() >= POLL_INTERVAL {
                let has_changed =
                    self.polled.iter().any(|(path, stamp)| PathStamp::of(path) != *stamp);
                if has_changed || limit.is_some_and(|limit| start.elapsed() >= limit) {
                    return None;
                }
                last_poll = Instant::now();
            }
        }
    }

    /// Reading is no change, and nor is anything that happens in `.git` or to a swap file.
    fn matters(&self, event: &Event) -> bool {
        if event.need_rescan() {
            return true;
        }
        !event.kind.is_access() && event.paths.iter().any(|path| self.is_watched(path))
    }

    fn is_watched(&self, path: &Path) -> bool {
        let mut inside_folders = self.folders.keys().flat_map(|folder| path.strip_prefix(folder));
        inside_folders.any(|inside| !is_hidden(inside))
    }

    /// A folder that is moved away and back looks the same to polling.
    fn ends_a_watch(&self, event: &Event) -> bool {
        let is_gone =
            matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
        event.need_rescan()
            || (is_gone && event.paths.iter().any(|path| self.folders.contains_key(path)))
    }
}

/// A `.gitignore` does not count as hidden, since it decides which files are read.
fn is_hidden(path: &Path) -> bool {
    path.iter().any(|name| name.as_encoded_bytes().starts_with(b".") && name != IGNORE_FILE)
}

/// Enough to tell a folder from its replacement, and a file from its next version.
#[derive(PartialEq)]
struct PathStamp {
    inode: Option<u64>,
    created: Option<SystemTime>,
    modified: Option<SystemTime>,
}

impl PathStamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        let inode = inode(&metadata);
        // A folder's time changes with each file that is made in it, so it counts only where there
        // is nothing better.
        let modified =
            if metadata.is_dir() && inode.is_some() { None } else { metadata.modified().ok() };
        Some(Self { inode, created: metadata.created().ok(), modified })
    }
}

#[cfg(unix)]
fn inode(metadata: &Metadata) -> Option<u64> {
    Some(std::os::unix::fs::MetadataExt::ino(metadata))
}

#[cfg(not(unix))]
fn inode(_: &Metadata) -> Option<u64> {
    None
}
