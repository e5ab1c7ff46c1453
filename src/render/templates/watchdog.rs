//! Ends the process if a pack's own templates run away. Neither Tera nor Typst can be interrupted.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use crate::diagnostic::{Diagnostic, SourceFile, codes, report};

const PAGE: Duration = Duration::from_secs(3);
const PAGE_PER_ENTRY: Duration = Duration::from_millis(2);
/// All the pages together, or the typesetting of a PDF, may take this many times as long as one page.
const WHOLE: u32 = 20;
/// A value that doubles can do so once more before it is noticed.
const MAX_MEGABYTES: usize = 900;
/// On top of that, since a book needs memory for each of its entries.
const KILOBYTES_PER_ENTRY: usize = 200;
const GLANCE: Duration = Duration::from_millis(10);

pub struct Watchdog {
    page: Duration,
    /// Each job that is running, by its number: its deadline, and the template to blame.
    running: Mutex<BTreeMap<u64, (Instant, Arc<SourceFile>)>>,
    jobs: std::sync::atomic::AtomicU64,
}

impl Watchdog {
    pub fn start(entries: usize) -> Arc<Self> {
        let watchdog =
            Arc::new(Self { page: PAGE + PAGE_PER_ENTRY * entries as u32, running: Mutex::default(), jobs: 0.into() });
        let (weak, megabytes) = (Arc::downgrade(&watchdog), MAX_MEGABYTES + entries * KILOBYTES_PER_ENTRY / 1024);
        std::thread::spawn(move || patrol(&weak, megabytes));
        watchdog
    }

    pub fn watch<T>(&self, template: &Arc<SourceFile>, is_whole: bool, job: impl FnOnce() -> T) -> T {
        let number = self.jobs.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        self.running()
            .insert(number, (Instant::now() + self.page * if is_whole { WHOLE } else { 1 }, Arc::clone(template)));
        let result = job();
        self.running().remove(&number);
        result
    }

    fn running(&self) -> MutexGuard<'_, BTreeMap<u64, (Instant, Arc<SourceFile>)>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn patrol(watchdog: &Weak<Watchdog>, megabytes: usize) {
    let mut busy = Duration::ZERO;
    loop {
        std::thread::sleep(GLANCE);
        let Some(watchdog) = watchdog.upgrade() else { return };
        let Some((deadline, template)) = watchdog.running().values().min_by_key(|(deadline, _)| *deadline).cloned()
        else {
            continue;
        };
        busy += GLANCE;
        if Instant::now() > deadline || busy > watchdog.page * (WHOLE + 1) {
            stop(&template, "takes too long");
        }
        if memory_stats::memory_stats().is_some_and(|used| used.physical_mem >> 20 > megabytes) {
            stop(&template, "takes too much memory");
        }
    }
}

/// Nothing is written before everything is rendered, so this leaves no file half done.
fn stop(template: &Arc<SourceFile>, why: &str) -> ! {
    let problem = Diagnostic::new(codes::TOO_LARGE, template.at(0..0), format!("rendering with this template {why}"))
        .help("look for a loop inside a loop, or a value that grows each time around, here or in the pack's other templates");
    let _ = anstream::stderr().write_all(report::without_commands(&report::human(&[problem], 100)).as_bytes());
    std::process::exit(1)
}
