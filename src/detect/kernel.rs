//! Finding the first byte that belongs to a set of bytes from 0x80 up.
//!
//! The set is a grid of 16 entries of 8 bits. A byte's low nibble picks the entry and its high
//! nibble the bit, so `BF` is bit 3 of entry 15. ASCII picks no bit.

use crate::simd::{Mask, Simd, Vector, dispatch};

const BIT_BY_HIGH_NIBBLE: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128];

/// A set of bytes beyond ASCII.
#[derive(Clone, Copy)]
pub(crate) struct HighBytes([u8; 16]);

impl HighBytes {
    pub(crate) const ALL: Self = Self([u8::MAX; 16]);

    pub(crate) fn remove(&mut self, byte: u8) {
        self.0[usize::from(byte & 15)] &= !BIT_BY_HIGH_NIBBLE[usize::from(byte >> 4)];
    }

    pub(crate) fn new(is_member: impl Fn(u8) -> bool) -> Self {
        let mut entries = [0; 16];
        for byte in (0x80..=0xFF).filter(|&byte| is_member(byte)) {
            entries[usize::from(byte & 15)] |= BIT_BY_HIGH_NIBBLE[usize::from(byte >> 4)];
        }
        Self(entries)
    }
}

dispatch! {
    /// The offset of the first member of `set`, or else the text's length.
    pub(crate) fn find(set: &HighBytes, text: &[u8]) -> usize {
        vector: find_vector,
        scalar: find_scalar,
    }
}

#[inline(always)]
fn members<V: Vector>(set: &HighBytes, bytes: V) -> V::Mask {
    bytes.lookup_low_nibble(&set.0).test(bytes.lookup_high_nibble(&BIT_BY_HIGH_NIBBLE))
}

#[inline(always)]
fn find_vector<S: Simd>(simd: S, set: &HighBytes, text: &[u8]) -> usize {
    let mut rest = text;
    while rest.len() >= S::WIDTH && !members(set, simd.load(rest)).any() {
        rest = &rest[S::WIDTH..];
    }
    match members(set, simd.load_padded(rest)).bits() {
        0 => text.len(),
        lanes => text.len() - rest.len() + lanes.trailing_zeros() as usize,
    }
}

fn find_scalar(set: &HighBytes, text: &[u8]) -> usize {
    let bit =
        |byte: &u8| set.0[usize::from(byte & 15)] & BIT_BY_HIGH_NIBBLE[usize::from(byte >> 4)];
    text.iter().position(|byte| bit(byte) != 0).unwrap_or(text.len())
}
