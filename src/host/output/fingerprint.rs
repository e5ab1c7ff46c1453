//! Telling whether a file is still what glogc wrote, even if Git has changed its line endings.

use std::borrow::Cow;

use siphasher::sip128::SipHasher13;

pub fn hash(bytes: &[u8]) -> String {
    format!("{:032x}", SipHasher13::new().hash(bytes).as_u128())
}

/// The same for every choice of line endings.
pub fn fingerprint(bytes: &[u8]) -> String {
    match std::str::from_utf8(bytes) {
        Ok(text) => hash(with_unix_endings(text).as_bytes()),
        Err(_) => hash(bytes),
    }
}

/// Whether one of `known` is that of these bytes. A folder that version 0.1 built has each file
/// recorded with the line endings that it had.
pub fn is_among(bytes: &[u8], known: &[String]) -> bool {
    if known.contains(&fingerprint(bytes)) || known.contains(&hash(bytes)) {
        return true;
    }
    let Ok(text) = std::str::from_utf8(bytes) else { return false };
    let with_windows_endings = with_unix_endings(text).replace('\n', "\r\n");
    known.contains(&hash(with_windows_endings.as_bytes()))
}

fn with_unix_endings(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").into() } else { text.into() }
}
