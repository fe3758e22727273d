//! Eight bytes in a little-endian word: what scalar kernels have in place of a vector.

pub(crate) const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
pub(crate) const HIGH_BITS: u64 = 0x80 * EACH_BYTE;

/// A bit for each byte that is 0x80. The others must be zero.
#[inline(always)]
pub(crate) fn gather(high_bits: u64) -> u64 {
    high_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56
}

/// The bytes of the form `10xxxxxx` in a few words.
#[inline(always)]
pub(crate) fn continuations_in<const N: usize>(words: [u64; N]) -> usize {
    let flags: u64 = words.iter().map(|word| (word & !(word << 1) & HIGH_BITS) >> 7).sum();
    (flags.wrapping_mul(EACH_BYTE) >> 56) as usize
}

/// The bytes after the last whole word of `text`, then zeros.
#[inline(always)]
pub(crate) fn last_partial_word(text: &[u8]) -> u64 {
    match text.last_chunk() {
        Some(&bytes) => u64::from_le_bytes(bytes) >> 8 >> (56 - text.len() % 8 * 8),
        None => text.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}
