//! Validating and scrubbing.

use core::ffi::{c_char, c_int};

use super::U8X_ERR_ARGUMENT;
use super::arguments::{report, rewrite, text};
use super::flags::Flags;
use crate::{Policy, validate};

/// Returns U8X_OK for well-formed UTF-8. Otherwise sets *error_offset to the first
/// ill-formed subpart and returns why: U8X_ERR_INCOMPLETE to U8X_ERR_INVALID_BYTE.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_validate(
    s: *const c_char,
    len: usize,
    error_offset: *mut usize,
) -> c_int {
    // SAFETY: the pointers keep the header's contract.
    let Some(text) = (unsafe { text(s, len) }) else { return U8X_ERR_ARGUMENT };
    // SAFETY: the pointers keep the header's contract.
    unsafe { report(validate::validate(text).map(|()| 0), error_offset) as c_int }
}

/// 1 if every byte is below 0x80.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_is_ascii(s: *const c_char, len: usize) -> c_int {
    // SAFETY: the pointers keep the header's contract.
    unsafe { text(s, len) }.is_some_and(validate::is_ascii).into()
}

/// Copies the text, applying a bad-byte policy: by default U8X_REPLACE.
/// U8X_SCRUB_SIZE(len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_scrub(
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
) -> isize {
    let policy = Flags::parse(flags, |flags| flags.policy(Policy::Replace));
    // SAFETY: the pointers keep the header's contract.
    unsafe { rewrite((s, len), (dst, cap), policy, validate::scrub) }
}
