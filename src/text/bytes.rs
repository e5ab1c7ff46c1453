//! Quick looks at a text, which spare most texts a closer one.

/// Whether any of these ASCII signs is in the text.
pub fn has_any<const N: usize>(text: &str, signs: &[u8; N]) -> bool {
    // Without an early exit, the compiler tests many bytes at once.
    let is_sign = |byte: u8| signs.iter().fold(false, |is, &sign| is | (byte == sign));
    text.bytes().fold(false, |has, byte| has | is_sign(byte))
}
