//! Normalizing, checking and joining.

use core::ffi::{c_char, c_int};

use super::U8X_KEEP_SUPER_SUB;
use super::arguments::{
    BAD_ARGUMENT, Output, buffer, overlaps, report, rewrite, text, write_terminated,
};
use super::flags::Flags;
use crate::Policy;
use crate::normalize::{self, Form, Options};

/// Form: composed. The usual choice for storing and exchanging text.
pub const U8X_NFC: c_int = 1;
/// Form: decomposed into letters and marks.
pub const U8X_NFD: c_int = 2;
/// Form: composed, with ligatures, width variants and the like replaced by plain characters.
pub const U8X_NFKC: c_int = 3;
/// Form: as U8X_NFKC, but decomposed.
pub const U8X_NFKD: c_int = 4;
/// Form: U8X_NFKC, case-folded and without invisible characters. For identifiers.
pub const U8X_NFKC_CASEFOLD: c_int = 5;

#[inline]
pub(super) fn parse(form: c_int, flags: u32) -> Option<Options> {
    let form = match form {
        U8X_NFC => Form::Nfc,
        U8X_NFD => Form::Nfd,
        U8X_NFKC => Form::Nfkc,
        U8X_NFKD => Form::Nfkd,
        U8X_NFKC_CASEFOLD => Form::NfkcCasefold,
        _ => return None,
    };
    Flags::parse(flags, |flags| {
        let keep_super_sub =
            matches!(form, Form::Nfkc | Form::Nfkd) && flags.take(U8X_KEEP_SUPER_SUB);
        Some(Options { form, keep_super_sub, policy: flags.policy(Policy::Strict)? })
    })
}

/// Writes the text in a normalization form, U8X_NFC to U8X_NFKC_CASEFOLD.
/// Flags: a bad-byte policy and, with U8X_NFKC and U8X_NFKD, U8X_KEEP_SUPER_SUB.
/// U8X_NORMALIZE_SIZE(len) is always enough; for U8X_NFC and U8X_NFD, so is U8X_NFC_SIZE(len).
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_normalize(
    form: c_int,
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { rewrite((s, len), (dst, cap), parse(form, flags), normalize::normalize) }
}

/// 1 if the text is well-formed and u8x_normalize would not change it.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_is_normalized(
    form: c_int,
    s: *const c_char,
    len: usize,
    flags: u32,
) -> c_int {
    // SAFETY: the pointers keep the header's contract.
    let arguments = unsafe { text(s, len) }.zip(parse(form, flags));
    arguments.is_some_and(|(text, options)| normalize::is_normalized(text, options)).into()
}

/// The length of a prefix that is well-formed and normal whatever is done to the rest:
/// u8x_normalize gives this prefix, then the rest normalized. It is len if nothing changes.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_normalized_prefix(
    form: c_int,
    s: *const c_char,
    len: usize,
    flags: u32,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let arguments = unsafe { text(s, len) }.zip(parse(form, flags));
    arguments.map_or(BAD_ARGUMENT, |(text, options)| {
        normalize::normalized_prefix(text, options) as isize
    })
}

/// Joins two texts that are in the given form into one that is too, redoing only the seam.
/// Flags as for u8x_normalize. Each text must be well-formed by itself; *error_offset counts
/// through both. Even U8X_KEEP gives U8X_ERR_INCOMPLETE if right would continue an unfinished
/// character of left. U8X_CONCAT_NORMALIZED_SIZE(left_len, right_len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_concat_normalized(
    form: c_int,
    left: *const c_char,
    left_len: usize,
    right: *const c_char,
    right_len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
    error_offset: *mut usize,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let texts = unsafe { text(left, left_len).zip(text(right, right_len)) };
    let (Some((left, right)), Some(options)) = (texts, parse(form, flags)) else {
        return BAD_ARGUMENT;
    };
    if overlaps(right, dst, cap) {
        return BAD_ARGUMENT;
    }
    // SAFETY: the pointers keep the header's contract, and `right` is elsewhere too.
    let Some(buffer) = (unsafe { buffer(dst.cast(), cap, left) }) else { return BAD_ARGUMENT };
    let result =
        write_terminated(buffer, Output::Utf8, |out| normalize::concat(left, right, options, out));
    // SAFETY: the pointers keep the header's contract.
    unsafe { report(result, error_offset) }
}
