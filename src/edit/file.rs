//! Replacing a user's file: by one command at a time, whole or not at all, and in its own encoding.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use same_file::Handle;

use crate::diagnostic::display_path;
use crate::error::Error;

/// A file that no other glogc changes until this is dropped. Take it before reading the file.
pub struct Held {
    path: PathBuf,
    lock_path: PathBuf,
    _lock: Handle,
}

impl Held {
    pub fn take(given: &Path) -> Result<Self, Error> {
        let path = dunce::canonicalize(given).map_err(|cause| Error::read(given, cause))?;
        // The file itself cannot carry the lock, since saving replaces it.
        let lock_path = path.with_file_name(".glogc.lock");
        let lock = || loop {
            let file = File::options().append(true).create(true).open(&lock_path)?;
            file.lock()?;
            let held = Handle::from_file(file)?;
            // Whoever held it before has deleted it, and someone else may hold its successor.
            if Handle::from_path(&lock_path).is_ok_and(|present| present == held) {
                return Ok(held);
            }
        };
        let held = lock().map_err(|cause| Error::write(&path, cause))?;
        Ok(Self { path, lock_path, _lock: held })
    }

    pub fn save(&self, text: &str) -> Result<(), Error> {
        let save = || -> io::Result<()> {
            let (old, mut start) = (File::open(&self.path)?, Vec::new());
            let permissions = old.metadata()?.permissions();
            if permissions.readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            old.take(3).read_to_end(&mut start)?;
            let mut draft =
                tempfile::Builder::new().prefix(".glogc-").tempfile_in(self.path.parent().unwrap_or(&self.path))?;
            draft.as_file_mut().write_all(&encoded_like(&start, text))?;
            draft.as_file().set_permissions(permissions)?;
            draft.as_file().sync_all()?;
            draft.persist(&self.path).map(drop).map_err(|failed| failed.error)
        };
        save().map_err(|cause| Error::write(&self.path, cause))
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.lock_path);
    }
}

/// Writes a new file, and never over anything.
pub fn create(path: &Path, text: &str) -> Result<(), Error> {
    let mut file =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create_new(path)).map_err(|cause| {
            match cause.kind() {
                io::ErrorKind::AlreadyExists => {
                    Error::new(format!("{} is there already, and was left alone", display_path(path)))
                }
                _ => Error::write(path, cause),
            }
        })?;
    file.write_all(text.as_bytes()).map_err(|cause| {
        let _ = fs::remove_file(path);
        Error::write(path, cause)
    })
}

/// With the byte-order mark that `start` has, if any.
fn encoded_like(start: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(start).unwrap_or((UTF_8, 0));
    if encoding == UTF_8 {
        return [&start[..mark], text.as_bytes()].concat();
    }
    let bytes_of = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
    start[..mark].iter().copied().chain(text.encode_utf16().flat_map(bytes_of)).collect()
}
