//! Marking where characters end, for cutting text into short pieces.
//!
//! In valid text a character ends wherever the next byte is not a continuation:
//! `41 D0 96 E2 82 AC` gives the bits `1 0 1 0 0 1`.

use crate::simd::window::starts_well;
use crate::simd::{Mask, Simd, Vector, Window, dispatch, low_bits};
use crate::utf8;

dispatch! {
    /// A bit at the last byte of each of the first few characters. Zero only for empty text.
    pub(crate) fn char_ends(text: &[u8]) -> u64 {
        vector: char_ends_vector,
        scalar: char_ends_scalar,
    }
}

#[inline(always)]
fn char_ends_vector<S: Simd>(simd: S, text: &[u8]) -> u64 {
    let window = Window::start(simd, text);
    if !starts_well(text) || !window.faults().is_zero() {
        return char_ends_scalar(text);
    }
    !window.second.lt_signed(simd.splat(0xC0)).bits() & low_bits(text.len().min(S::WIDTH))
}

#[inline(never)]
fn char_ends_scalar(text: &[u8]) -> u64 {
    // So many characters cannot take more than 64 bytes.
    const CHARS: usize = 16;
    utf8::units(text)
        .take(CHARS)
        .fold(0, |ends, (offset, unit)| ends | 1 << (offset + unit.len - 1))
}
