//! Finding the notable characters in any window: the careful way, for any option and any bytes.

use super::suspects::{Carry, Notable};
use crate::sanitize::table::{NOTABLE, ODD_SPACES, QUIET_MARKS, SORTED_MARKS};
use crate::scan::char_set::members;
use crate::simd::{Mask, Simd, Vector, Window};

pub(super) const FIRST_FOUR_BYTE_LEAD: u8 = 0xF0;

/// Sorted marks are found only where one mark follows another.
#[inline(always)]
pub(super) fn notable_in_window<S: Simd>(
    window: &Window<S>,
    text: &[u8],
    at: usize,
    carry: Carry,
) -> Notable {
    let all = members(&NOTABLE, &without_late_hangul(window), text, at);
    let mut notable = Notable { all, quiet: 0, sorted: 0 };
    if all != 0 {
        notable.quiet = members(&QUIET_MARKS, window, text, at);
        if notable.following(carry) != 0 {
            notable.sorted = members(&SORTED_MARKS, window, text, at);
        }
    }
    notable
}

/// Blanks the leads of U+D000-D77F. These common Hangul syllables, none notable, share a row with
/// unassigned code points, and would cost a step for each of their pages.
#[inline(always)]
pub(super) fn without_late_hangul<S: Simd>(window: &Window<S>) -> Window<S> {
    let simd = window.simd;
    let is_late = window.first.eq(simd.splat(0xED)) & window.second.lt_signed(simd.splat(0x9E));
    Window { first: is_late.select(simd.splat(b'x'), window.first), ..*window }
}

/// A bit at each white space character, except a space that something other than one follows.
#[inline(always)]
pub(super) fn untidy_spaces<S: Simd>(window: &Window<S>, text: &[u8], at: usize) -> u64 {
    let simd = window.simd;
    // The end of the text reads as NUL.
    let is_last_or_doubled = window.second.lt(simd.splat(b' ' + 1));
    (window.first.eq(simd.splat(b' ')) & is_last_or_doubled).bits()
        | members(&ODD_SPACES, window, text, at)
}

/// A bit at each character above U+FFFF.
#[inline(always)]
pub(super) fn beyond_bmp<S: Simd>(window: &Window<S>) -> u64 {
    (!window.first.lt(window.simd.splat(FIRST_FOUR_BYTE_LEAD))).bits()
}
