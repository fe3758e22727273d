//! Counting and slicing by character.

use core::ffi::c_char;

use super::arguments::{BAD_ARGUMENT, count_or_code, locate, rewrite, second_text, text};
use crate::{ErrorKind, slice, utf8};

/// The number of characters. Each ill-formed subpart counts as one.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_length(s: *const c_char, len: usize) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { text(s, len) }.map_or(BAD_ARGUMENT, |text| slice::length(text) as isize)
}

/// The number of characters, or the error that u8x_validate would return, in one pass.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_strict_length(s: *const c_char, len: usize) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let Some(text) = (unsafe { text(s, len) }) else { return BAD_ARGUMENT };
    count_or_code(slice::strict_length(text).map_err(|error| error.kind))
}

/// The number of characters of text that is known to be valid, without checking it.
/// Other text is safe to pass, but gives some number between 0 and len.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_trusted_length(s: *const c_char, len: usize) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { text(s, len) }.map_or(BAD_ARGUMENT, |text| slice::trusted_length(text) as isize)
}

/// Finds count characters from character start, copying nothing: returns their
/// length in bytes and sets *offset. As in PHP's mb_substr, a negative start
/// counts from the end, a negative count leaves that many off the end, and the
/// slice is cut to the text. A count of U8X_TO_END takes the rest.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_substr(
    s: *const c_char,
    len: usize,
    start: isize,
    count: isize,
    offset: *mut usize,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { locate((s, len), offset, |text| slice::substr(text, start, Some(count))) }
}

/// Writes the text with replacement in place of what u8x_substr finds. Bad bytes are copied
/// as they are; where they would fuse into a character, that is U8X_ERR_CUT_SHORT.
/// U8X_SUBSTR_REPLACE_SIZE(len, replacement_len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_substr_replace(
    s: *const c_char,
    len: usize,
    start: isize,
    count: isize,
    replacement: *const c_char,
    replacement_len: usize,
    dst: *mut c_char,
    cap: usize,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        let replacement = second_text((replacement, replacement_len), (dst, cap));
        rewrite((s, len), (dst, cap), replacement, |text, replacement, out| {
            slice::substr_replace(text, start, Some(count), replacement, out)
        })
    }
}

/// The byte offset of a character, counted from the end if index is negative.
/// The index after the last character gives len; one outside that, U8X_ERR_END.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_index_to_offset(s: *const c_char, len: usize, index: isize) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let Some(text) = (unsafe { text(s, len) }) else { return BAD_ARGUMENT };
    count_or_code(slice::index_to_offset(text, index).ok_or(ErrorKind::End))
}

/// The index of the character that holds the byte at offset.
/// An offset of len gives the number of characters; a greater one, U8X_ERR_END.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_offset_to_index(s: *const c_char, len: usize, offset: usize) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let Some(text) = (unsafe { text(s, len) }) else { return BAD_ARGUMENT };
    count_or_code(slice::offset_to_index(text, offset).ok_or(ErrorKind::End))
}

/// The start of the character that holds the byte at offset, in constant time:
/// the last place up to offset where the text can be cut. Gives len from len on.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_char_start(s: *const c_char, len: usize, offset: usize) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { text(s, len) }.map_or(BAD_ARGUMENT, |text| utf8::char_start(text, offset) as isize)
}
