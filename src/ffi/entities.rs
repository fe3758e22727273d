//! Numeric entities.

use core::ffi::{c_char, c_int};

use super::arguments::{rewrite, rewrite_reporting};
use super::flags::Flags;
use crate::charset::Charset;
use crate::{Policy, entities};

/// Turns the numeric entities above U+007F, such as "&#1241;" and "&#x4D9;", into characters.
/// All others stay as they are, named ones too, so no "<" or "&" is ever made. As in HTML,
/// the ";" may be missing, 128 to 159 are read as Windows-1252, and a surrogate or a number
/// past U+10FFFF is U+FFFD; with U8X_KEEP those two stay as they are.
/// U8X_DECODE_ENTITIES_SIZE(len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_decode_entities(
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
) -> isize {
    let policy = Flags::parse(flags, |flags| flags.policy(Policy::Strict));
    // SAFETY: the pointers keep the header's contract.
    unsafe { rewrite((s, len), (dst, cap), policy, entities::decode) }
}

/// Writes each character that the charset lacks as a decimal entity. The result is still
/// UTF-8, ready for u8x_from_utf8. ASCII stays as it is, "&" too. The policy is for bad bytes,
/// and for the controls from U+0080 to U+009F whose entities HTML would read as other
/// characters: those are U8X_ERR_UNMAPPABLE. A failure sets *error_offset.
/// U8X_ENCODE_ENTITIES_SIZE(len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_encode_entities(
    charset: c_int,
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
    error_offset: *mut usize,
) -> isize {
    let charset = Charset::from_number(charset).filter(|&charset| charset != Charset::Binary);
    let options = charset.zip(Flags::parse(flags, |flags| flags.policy(Policy::Strict)));
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        rewrite_reporting(
            (s, len),
            (dst, cap),
            error_offset,
            options,
            |text, (charset, policy), out| entities::encode(text, charset, policy, out),
        )
    }
}
