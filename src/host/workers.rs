//! The threads that share a command's work.

use std::thread;
use std::time::Duration;

use rayon::{ThreadBuilder, ThreadPoolBuilder};

/// A small pack is done by then, and waking more threads would only have slowed it.
const TIME_ALONE: Duration = Duration::from_millis(5);

/// Makes this thread the first of a pool, which the others join if the work lasts.
pub fn start_workers() {
    let mut waiting: Vec<ThreadBuilder> = Vec::new();
    let builder = ThreadPoolBuilder::new().use_current_thread().spawn_handler(|worker| {
        waiting.push(worker);
        Ok(())
    });
    // It has to last until the exit.
    std::mem::forget(builder.build());

    let Some(first) = waiting.pop() else { return };
    // Where no thread can be started, this one does all of the work.
    let _ = thread::Builder::new().spawn(move || {
        thread::sleep(TIME_ALONE);
        for worker in waiting {
            let _ = thread::Builder::new().spawn(|| worker.run());
        }
        first.run();
    });
}
