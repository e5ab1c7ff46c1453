//! Quick looks at a text, which spare most texts a closer one.

/// So many bytes can be tested at once.
const CHUNK: usize = 16;

/// Whether any of these ASCII signs is in the text.
pub fn has_any<const N: usize>(text: &str, signs: &[u8; N]) -> bool {
    has_byte(text, |byte| signs.iter().fold(false, |is, &sign| is | (byte == sign)))
}

/// Whether any byte passes the test, which is quickest if it has no branches.
pub fn has_byte(text: &str, test: impl Fn(u8) -> bool) -> bool {
    let bytes = text.as_bytes();
    // It overlaps the whole chunks, so that no bytes are left to be tested one by one.
    let Some(last) = bytes.last_chunk::<CHUNK>() else {
        return bytes.iter().any(|&byte| test(byte));
    };
    let has_one = |chunk: &[u8; CHUNK]| chunk.iter().fold(false, |has, &byte| has | test(byte));
    let (chunks, _) = bytes.as_chunks::<CHUNK>();
    chunks.iter().any(has_one) || has_one(last)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_is_found_at_every_place_in_a_text_of_any_length() {
        for length in 0..3 * CHUNK {
            assert!(!has_any(&"a".repeat(length), b"*["));
            for place in 0..=length {
                let mut text = "a".repeat(length);
                text.insert(place, '[');
                assert!(has_any(&text, b"*["), "{text}");
            }
        }
    }
}
