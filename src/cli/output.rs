//! Results to stdout and everything else to stderr. Color is stripped where it is not wanted.

use std::{
    fmt::Display,
    io::{ErrorKind, Write},
};

use anstyle::{AnsiColor, Style};

use super::{Failure, Outcome};
use crate::diagnostic::report::without_commands;

const ERROR: Style = AnsiColor::Red.on_default().bold();
pub const DIM: Style = Style::new().dimmed();
pub const BOLD: Style = Style::new().bold();

/// How to print data.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For reading
    #[default]
    Human,
    /// For programs
    Json,
}

/// Prints a result for reading, which may end up in a CI job's log.
pub fn print(text: impl Display) -> Outcome {
    print_exactly(&without_commands(&text.to_string()))
}

/// A reader who has gone away is no failure.
pub fn print_exactly(text: &str) -> Outcome {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::usage(format!("cannot write the result: {cause}")))
        }
        _ => Ok(()),
    }
}

pub fn print_json(value: &serde_json::Value) -> Outcome {
    // The same data, in which GitHub's runner sees no command.
    print_exactly(&format!("{value:#}\n").replace("##[", "#\\u0023["))
}

/// Prints a line of progress or complaint.
pub fn note(text: impl Display) {
    let _ = anstream::stderr().write_all(without_commands(&format!("{text}\n")).as_bytes());
}

pub fn error(message: &str) {
    note(format_args!("{ERROR}error:{ERROR:#} {}", crate::diagnostic::printable(message)));
}

/// The columns to wrap text in.
pub fn width() -> usize {
    let set = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    set.or_else(|| terminal_size::terminal_size().map(|(width, _)| width.0.into())).unwrap_or(100).clamp(30, 100)
}
