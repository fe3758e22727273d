//! Grapheme clusters, width and splitting.

use core::ffi::{c_char, c_int};
use core::num::NonZero;

use super::arguments::{BAD_ARGUMENT, buffer, count_or_code, locate, rewrite, text};
use super::flags::Flags;
use crate::{ErrorKind, Policy, cut, grapheme, width};

/// The number of extended grapheme clusters (UAX #29): what a reader takes for
/// characters. An ill-formed subpart is treated as U+FFFD would be.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_grapheme_length(s: *const c_char, len: usize) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { text(s, len) }.map_or(BAD_ARGUMENT, |text| grapheme::length(text) as isize)
}

/// Like u8x_substr, with start and count in grapheme clusters.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_grapheme_substr(
    s: *const c_char,
    len: usize,
    start: isize,
    count: isize,
    offset: *mut usize,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { locate((s, len), offset, |text| grapheme::substr(text, start, Some(count))) }
}

/// The cluster boundary after the one at offset; U8X_ERR_END from len on.
/// If offset is not a boundary, the result is past it but may not be one either.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_grapheme_next(s: *const c_char, len: usize, offset: usize) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let Some(text) = (unsafe { text(s, len) }) else { return BAD_ARGUMENT };
    count_or_code(grapheme::next_boundary(text, offset).ok_or(ErrorKind::End))
}

/// The cluster boundary before the one at offset; U8X_ERR_END at 0 and past len.
/// If offset is not a boundary, the result is before it but may not be one either.
/// Pass the same len at each step: the text after offset keeps a walk over flags linear.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_grapheme_prev(s: *const c_char, len: usize, offset: usize) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let Some(text) = (unsafe { text(s, len) }) else { return BAD_ARGUMENT };
    count_or_code(grapheme::previous_boundary(text, offset).ok_or(ErrorKind::End))
}

/// 1 if offset is 0, len or between two clusters. A call may read back to the start
/// of a run of flags, so visit all boundaries with u8x_grapheme_next instead.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_is_grapheme_boundary(
    s: *const c_char,
    len: usize,
    offset: usize,
) -> c_int {
    // SAFETY: the pointers keep the header's contract.
    unsafe { text(s, len) }.is_some_and(|text| grapheme::is_boundary(text, offset)).into()
}

/// Writes the clusters in reverse order. Refuses U8X_KEEP, since bad bytes in a new
/// order could form a character. U8X_GRAPHEME_REVERSE_SIZE(len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_grapheme_reverse(
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
) -> isize {
    let policy = Flags::parse(flags, |flags| flags.policy(Policy::Strict));
    let policy = policy.filter(|&policy| policy != Policy::Keep);
    // SAFETY: the pointers keep the header's contract.
    unsafe { rewrite((s, len), (dst, cap), policy, grapheme::reverse) }
}

/// Cuts the text into pieces of piece_length characters, as PHP's mb_str_split does.
/// Stores the offset at which each ends, up to cap of them, and returns how many it
/// stored. If the last is not len, call again on the text from there.
/// A piece_length of 0 gives U8X_ERR_ARGUMENT.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_split(
    s: *const c_char,
    len: usize,
    piece_length: usize,
    ends: *mut usize,
    cap: usize,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { store_ends((s, len), piece_length, (ends, cap), cut::split) }
}

/// Like u8x_split, with piece_length in grapheme clusters.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_grapheme_split(
    s: *const c_char,
    len: usize,
    piece_length: usize,
    ends: *mut usize,
    cap: usize,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { store_ends((s, len), piece_length, (ends, cap), grapheme::split) }
}

#[inline(always)]
unsafe fn store_ends<'a, Pieces: Iterator<Item = &'a [u8]>>(
    (s, len): (*const c_char, usize),
    piece_length: usize,
    (ends, cap): (*mut usize, usize),
    split: impl FnOnce(&'a [u8], NonZero<usize>) -> Pieces,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let (Some(text), Ok(piece_length)) = (unsafe { text(s, len) }, piece_length.try_into()) else {
        return BAD_ARGUMENT;
    };
    // SAFETY: the pointers keep the header's contract.
    let Some(ends) = (unsafe { buffer(ends, cap, text) }) else { return BAD_ARGUMENT };
    let (mut end, mut stored) = (0, 0);
    for (slot, piece) in ends.iter_mut().zip(split(text, piece_length)) {
        end += piece.len();
        *slot = end;
        stored += 1;
    }
    stored
}

/// Terminal columns, summed over clusters: 2 for an East Asian wide character, a flag
/// or a joined emoji; 0 for controls and non-spacing marks; 1 for an ill-formed subpart.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_width(s: *const c_char, len: usize) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { text(s, len) }.map_or(BAD_ARGUMENT, |text| width::columns(text) as isize)
}

/// The width that PHP's mb_strwidth gives: 2 for each East Asian wide or fullwidth
/// character, and 1 for every other, marks and controls included.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_east_asian_width(s: *const c_char, len: usize) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { text(s, len) }.map_or(BAD_ARGUMENT, |text| width::east_asian(text) as isize)
}
