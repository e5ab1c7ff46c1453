use std::{fmt, io, path::Path};

use crate::diagnostic::display_path;

/// A request that cannot be carried out: a file cannot be read or written, or a path holds no pack.
///
/// Mistakes in content are not errors of this type, but diagnostics.
#[derive(Debug)]
pub struct Error(String);

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    pub(crate) fn read(path: &Path, cause: io::Error) -> Self {
        Self::io("read", path, &cause)
    }

    pub(crate) fn write(path: &Path, cause: io::Error) -> Self {
        Self::io("write", path, &cause)
    }

    fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        let cause = match cause.kind() {
            io::ErrorKind::NotFound => "there is no such file or folder".into(),
            _ => cause.to_string(),
        };
        Self(format!("cannot {action} {}: {cause}", display_path(path)))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
