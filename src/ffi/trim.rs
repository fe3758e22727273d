//! Trimming and padding.

use core::ffi::{c_char, c_int};

use super::arguments::{BAD_ARGUMENT, locate, overlaps, rewrite, text};
use crate::pad;
use crate::trim::{self, Sides};

/// Sides: the start of the text.
pub const U8X_LEFT: c_int = 1;
/// Sides: the end of the text.
pub const U8X_RIGHT: c_int = 2;
/// Sides: the start and the end.
pub const U8X_BOTH: c_int = 3;

fn parse_sides(sides: c_int) -> Option<Sides> {
    match sides {
        U8X_LEFT => Some(Sides::Left),
        U8X_RIGHT => Some(Sides::Right),
        U8X_BOTH => Some(Sides::Both),
        _ => None,
    }
}

/// Finds the text without the white space and NULs at its sides, as PHP's mb_trim
/// does, copying nothing: returns its length in bytes and sets *offset.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_trim(
    s: *const c_char,
    len: usize,
    sides: c_int,
    offset: *mut usize,
) -> isize {
    let Some(sides) = parse_sides(sides) else { return BAD_ARGUMENT };
    // SAFETY: the pointers keep the header's contract.
    unsafe { locate((s, len), offset, |text| trim::trim(text, sides)) }
}

/// Like u8x_trim, but takes off any of the characters in chars.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_trim_chars(
    s: *const c_char,
    len: usize,
    chars: *const c_char,
    chars_len: usize,
    sides: c_int,
    offset: *mut usize,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let (Some(chars), Some(sides)) = (unsafe { text(chars, chars_len) }, parse_sides(sides)) else {
        return BAD_ARGUMENT;
    };
    // SAFETY: the pointers keep the header's contract.
    unsafe { locate((s, len), offset, |text| trim::trim_chars(text, chars, sides)) }
}

/// Repeats padding at the sides of the text until it has length characters, as PHP's
/// mb_str_pad does. The text is copied as it is; bad bytes in padding become U+FFFD.
/// Empty padding gives U8X_ERR_ARGUMENT, and a result too long to count U8X_ERR_OVERFLOW.
/// Padding beyond cap takes no time. U8X_PAD_SIZE(len, length) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_pad(
    s: *const c_char,
    len: usize,
    length: usize,
    padding: *const c_char,
    padding_len: usize,
    sides: c_int,
    dst: *mut c_char,
    cap: usize,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let padding = unsafe { text(padding, padding_len) }
        .filter(|padding| !padding.is_empty() && !overlaps(padding, dst, cap));
    let options = padding.zip(parse_sides(sides));
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        rewrite((s, len), (dst, cap), options, |text, (padding, sides), out| {
            pad::pad(text, length, padding, sides, out)
        })
    }
}
