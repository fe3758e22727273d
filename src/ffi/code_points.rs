//! Whole texts to and from code points.

use core::ffi::c_char;

use super::arguments::{
    BAD_ARGUMENT, Output, buffer, count_or_code, items, report, text, write_terminated,
};
use super::flags::Flags;
use crate::{Policy, code_points};

fn policy(flags: u32) -> Option<Policy> {
    Flags::parse(flags, |flags| flags.policy(Policy::Strict))
        .filter(|&policy| policy != Policy::Keep)
}

/// Decodes the whole text. Works like snprintf, with cap and the result counted in
/// code points and a 0 as terminator; U8X_CODE_POINTS_SIZE(len) is always enough.
/// Takes a bad-byte policy other than U8X_KEEP.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_code_points(
    s: *const c_char,
    len: usize,
    dst: *mut u32,
    cap: usize,
    flags: u32,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let Some((text, policy)) = unsafe { text(s, len) }.zip(policy(flags)) else {
        return BAD_ARGUMENT;
    };
    // SAFETY: the pointers keep the header's contract.
    let Some(room) = (unsafe { buffer(dst, cap, text) }) else { return BAD_ARGUMENT };
    let result = code_points::decode(text, policy, room);
    if let Some(last) = cap.checked_sub(1) {
        room[result.unwrap_or(0).min(last)] = 0;
    }
    count_or_code(result.map_err(|error| error.kind))
}

/// Encodes count code points; U8X_FROM_CODE_POINTS_SIZE(count) is always enough.
/// The policy, which cannot be U8X_KEEP, applies to surrogates and to values above
/// U+10FFFF. A strict failure sets *error_index.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_from_code_points(
    code_points: *const u32,
    count: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
    error_index: *mut usize,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let Some((numbers, policy)) = unsafe { items(code_points, count) }.zip(policy(flags)) else {
        return BAD_ARGUMENT;
    };
    // SAFETY: the pointers keep the header's contract.
    let Some(room) = (unsafe { buffer(dst.cast(), cap, numbers) }) else { return BAD_ARGUMENT };
    let result =
        write_terminated(room, Output::Utf8, |out| code_points::encode(numbers, policy, out));
    // SAFETY: the pointers keep the header's contract.
    unsafe { report(result, error_index) }
}
