//! What needs an operating system: the disk, locks, output folders, threads, time and memory
//! limits, the preview's server and the language server's transport.
#![expect(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "this is the place for them"
)]

mod disk;
pub mod files;
mod lock;
pub mod lsp;
pub mod output;
mod repository;
pub mod serve;
mod watch;
mod watchdog;
mod watched_packs;
mod workers;

pub use disk::{Disk, cannot_read, cannot_write, display_path};
pub use lock::FolderLock;
pub use repository::Checkout;
pub use watchdog::Watchdog;
pub use workers::start_workers;
