//! Words and line breaks.

use core::ffi::{c_char, c_uchar};

use super::arguments::{BAD_ARGUMENT, buffer, overlaps, text};
use crate::segment;

/// The number of words: the segments of UAX #29 that hold a letter or a digit. There are
/// no dictionaries, so in Chinese, Japanese and Thai nearly each letter is a word.
/// An ill-formed subpart is treated as U+FFFD would be.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_word_count(s: *const c_char, len: usize) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { text(s, len) }.map_or(BAD_ARGUMENT, |text| segment::word_count(text) as isize)
}

/// Stores the offsets at which each word starts and ends, for up to cap words, and returns
/// how many it stored. If that is cap, call again on the text from the last end. Any cap
/// keeps a whole pass linear; some hundreds are fastest. Entries past those stored are
/// unspecified.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_words(
    s: *const c_char,
    len: usize,
    starts: *mut usize,
    ends: *mut usize,
    cap: usize,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let Some((text, ends)) = (unsafe { text_and_ends((s, len), (ends, cap)) }) else {
        return BAD_ARGUMENT;
    };
    if overlaps(ends, starts, cap) {
        return BAD_ARGUMENT;
    }
    // SAFETY: the pointers keep the header's contract.
    let starts = unsafe { buffer(starts, cap, text) };
    starts.map_or(BAD_ARGUMENT, |starts| segment::store_words(text, starts, ends) as isize)
}

/// Cuts the text at every word boundary, so spaces and punctuation are segments too.
/// Stores the offset at which each ends, up to cap of them, and returns how many it stored.
/// If the last is not len, call again on the text from there, as with u8x_words.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_word_breaks(
    s: *const c_char,
    len: usize,
    ends: *mut usize,
    cap: usize,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { text_and_ends((s, len), (ends, cap)) }
        .map_or(BAD_ARGUMENT, |(text, ends)| segment::store_word_breaks(text, ends) as isize)
}

/// Like u8x_word_breaks, for the places where a line may end (UAX #14). Spaces come before
/// a break. Unless forced is NULL, it has cap entries too, and gets a 1 for each break that
/// follows a line end of the text, and a 0 for each other.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_line_breaks(
    s: *const c_char,
    len: usize,
    ends: *mut usize,
    forced: *mut c_uchar,
    cap: usize,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let Some((text, ends)) = (unsafe { text_and_ends((s, len), (ends, cap)) }) else {
        return BAD_ARGUMENT;
    };
    let forced_cap = if forced.is_null() { 0 } else { cap };
    if overlaps(ends, forced, forced_cap) {
        return BAD_ARGUMENT;
    }
    // SAFETY: the pointers keep the header's contract.
    let Some(forced) = (unsafe { buffer(forced, forced_cap, text) }) else { return BAD_ARGUMENT };
    let stored = segment::store_line_breaks(text, ends);
    for (flag, &end) in forced.iter_mut().zip(&ends[..stored]) {
        *flag = segment::ends_with_newline(&text[..end]).into();
    }
    stored as isize
}

#[inline(always)]
unsafe fn text_and_ends<'a>(
    (s, len): (*const c_char, usize),
    (ends, cap): (*mut usize, usize),
) -> Option<(&'a [u8], &'a mut [usize])> {
    // SAFETY: the pointers keep the header's contract.
    unsafe { text(s, len).and_then(|text| Some((text, buffer(ends, cap, text)?))) }
}
