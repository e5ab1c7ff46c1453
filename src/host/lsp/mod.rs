//! The language server: the protocol on stdin and stdout, around `ide`.

mod convert;
mod documents;
mod requests;
mod saved_files;
mod session;
mod uri;
mod workspace;

use std::{fmt, io};

use lsp_server::Connection;

use self::session::Session;

/// Why the server did not end as the protocol says that it should.
#[derive(Debug)]
pub enum ServerStopped {
    NotShutDown,
    EditorGone,
    Transport(io::Error),
}

impl fmt::Display for ServerStopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotShutDown => f.write_str("the editor did not shut it down first"),
            Self::EditorGone => f.write_str("the editor has gone"),
            Self::Transport(cause) => cause.fmt(f),
        }
    }
}

/// Serves until the editor says `exit` or closes the input.
pub fn run() -> Result<(), ServerStopped> {
    let (connection, threads) = Connection::stdio();
    let mut session = Session::new(connection);
    session.serve()?;
    let outcome = session.end();

    // This waits until the last answer has been written.
    threads.join().map_err(ServerStopped::Transport)?;
    outcome
}
