//! Status codes: `ErrorKind`, negated.

use core::ffi::{c_char, c_int};

use crate::ErrorKind;

/// Success.
pub const U8X_OK: c_int = 0;
/// NULL with a length, overlapping buffers, or unknown or contradictory flags.
pub const U8X_ERR_ARGUMENT: c_int = -1;
/// The needle is not in the text.
pub const U8X_ERR_NOT_FOUND: c_int = -2;
/// The position is at or past an end of the text.
pub const U8X_ERR_END: c_int = -3;
/// The text ends inside a character: more input could mend it.
pub const U8X_ERR_INCOMPLETE: c_int = -4;
/// A byte 80-BF where a character should start.
pub const U8X_ERR_STRAY_CONTINUATION: c_int = -5;
/// A character is interrupted by a byte that does not continue it.
pub const U8X_ERR_CUT_SHORT: c_int = -6;
/// A code point in more bytes than it needs.
pub const U8X_ERR_OVERLONG: c_int = -7;
/// U+D800-DFFF, or in UTF-16 one without its partner.
pub const U8X_ERR_SURROGATE: c_int = -8;
/// A code point above U+10FFFF.
pub const U8X_ERR_TOO_LARGE: c_int = -9;
/// A byte F8-FD, which once began a 5- or 6-byte form.
pub const U8X_ERR_OBSOLETE_FORM: c_int = -10;
/// The byte FE or FF.
pub const U8X_ERR_INVALID_BYTE: c_int = -11;
/// The target charset lacks a character.
pub const U8X_ERR_UNMAPPABLE: c_int = -12;
/// The source charset does not define a byte.
pub const U8X_ERR_UNDEFINED_BYTE: c_int = -13;
/// The label names no charset known here.
pub const U8X_ERR_UNKNOWN_CHARSET: c_int = -14;
/// The input is binary data, so it has no charset to detect.
pub const U8X_ERR_BINARY: c_int = -15;
/// Serialized data is malformed.
pub const U8X_ERR_SYNTAX: c_int = -16;
/// Serialized data is nested past the limit.
pub const U8X_ERR_TOO_DEEP: c_int = -17;
/// The needle is past the limit for this kind of search.
pub const U8X_ERR_NEEDLE_TOO_LONG: c_int = -18;
/// A stream would have to hold back more than its limit.
pub const U8X_ERR_HOLD_BACK: c_int = -19;
/// The result's length does not fit a ptrdiff_t.
pub const U8X_ERR_OVERFLOW: c_int = -20;
/// This processor, this build or a stream cannot do it, or the locale's order is lacking.
pub const U8X_ERR_UNSUPPORTED: c_int = -21;
/// Serialized data with stale lengths, or a script, can be read in more than one way.
pub const U8X_ERR_AMBIGUOUS: c_int = -22;
/// The name is that of no transliteration scheme, nor of a language that has one.
pub const U8X_ERR_UNKNOWN_SCHEME: c_int = -23;

/// A few words of English for a status code. The string is static and never NULL.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub extern "C" fn u8x_strerror(code: c_int) -> *const c_char {
    match ErrorKind::from_number(code.wrapping_neg()) {
        Some(kind) => kind.c_message(),
        None if code >= U8X_OK => c"no error",
        None => c"unknown error",
    }
    .as_ptr()
}
