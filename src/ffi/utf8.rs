//! Single code points.

use core::ffi::{c_char, c_int};

use super::U8X_ERR_ARGUMENT;
use super::arguments::{code, rewrite, set, text};
use crate::ErrorKind;
use crate::utf8::{self, Unit};

fn number_or_code(unit: Unit) -> i32 {
    unit.value.map_or_else(code, |c| c as i32)
}

/// Decodes the character at byte *index, and moves *index past it. Returns its
/// code point or, having moved past an ill-formed subpart, why that is not one.
/// At or past the end it returns U8X_ERR_END and leaves *index alone.
/// A NULL index decodes the first character.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_get_code_point(
    s: *const c_char,
    len: usize,
    index: *mut usize,
) -> i32 {
    // SAFETY: the pointers keep the header's contract.
    let (text, at) = unsafe { (text(s, len), index.as_ref().copied().unwrap_or(0)) };
    let Some(text) = text else { return U8X_ERR_ARGUMENT };
    let unit = utf8::decode(text.get(at..).unwrap_or_default());
    // SAFETY: the pointers keep the header's contract.
    unsafe { set(index, at + unit.len) };
    number_or_code(unit)
}

/// Decodes the character that ends before byte *index, and moves *index to its
/// start. Returns what u8x_get_code_point would there, and U8X_ERR_END if *index
/// is 0 or greater than len. A NULL index decodes the last character.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_prev_code_point(
    s: *const c_char,
    len: usize,
    index: *mut usize,
) -> i32 {
    // SAFETY: the pointers keep the header's contract.
    let (text, at) = unsafe { (text(s, len), index.as_ref().copied().unwrap_or(len)) };
    let Some(text) = text else { return U8X_ERR_ARGUMENT };
    if at == 0 || at > len {
        return code(ErrorKind::End);
    }
    let start = utf8::char_start(text, at - 1);
    // SAFETY: the pointers keep the header's contract.
    unsafe { set(index, start) };
    number_or_code(utf8::decode(&text[start..]))
}

/// Encodes one code point, in at most U8X_CHAR_SIZE bytes with the terminator.
/// Returns its length, U8X_ERR_SURROGATE or U8X_ERR_TOO_LARGE.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_get_char(code_point: u32, dst: *mut c_char, cap: usize) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        rewrite((core::ptr::null(), 0), (dst, cap), Some(code_point), |_, code_point, out| {
            out.push_char(utf8::scalar(code_point).map_err(|why| why.at(0))?);
            Ok(())
        })
    }
}

/// 1 for a scalar value other than U+E000-F8FF, U+FEFF and those from U+F0000 up:
/// the filter that U8x\StringMultibyte::getCodePoint applies in PHP.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub extern "C" fn u8x_is_plain_code_point(code_point: u32) -> c_int {
    utf8::scalar(code_point).is_ok_and(utf8::is_plain).into()
}
