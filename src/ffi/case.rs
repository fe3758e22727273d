//! Case mapping.

use core::ffi::{c_char, c_int};

use super::arguments::{BAD_ARGUMENT, code, rewrite, text};
use super::flags::Flags;
use super::{U8X_ERR_ARGUMENT, U8X_REPLACE, U8X_SIMPLE};
use crate::case::{self, Case, Options};
use crate::{Policy, utf8};

/// Modes for u8x_convert_case, with the values of PHP's MB_CASE_*.
pub const U8X_CASE_UPPER: c_int = 0;
/// As u8x_lower.
pub const U8X_CASE_LOWER: c_int = 1;
/// As u8x_title.
pub const U8X_CASE_TITLE: c_int = 2;
/// As u8x_fold.
pub const U8X_CASE_FOLD: c_int = 3;
/// As u8x_upper with U8X_SIMPLE.
pub const U8X_CASE_UPPER_SIMPLE: c_int = 4;
/// As u8x_lower with U8X_SIMPLE.
pub const U8X_CASE_LOWER_SIMPLE: c_int = 5;
/// As u8x_title with U8X_SIMPLE.
pub const U8X_CASE_TITLE_SIMPLE: c_int = 6;
/// As u8x_fold with U8X_SIMPLE.
pub const U8X_CASE_FOLD_SIMPLE: c_int = 7;

#[inline(always)]
fn options(flags: u32) -> Option<Options> {
    if flags & !U8X_REPLACE == 0 {
        // Most calls come this way, and short ones would notice the rest.
        let policy = if flags == 0 { Policy::Strict } else { Policy::Replace };
        return Some(Options { policy, ..Options::default() });
    }
    Flags::parse(flags, |flags| {
        let (language, simple) = (flags.language()?, flags.take(U8X_SIMPLE));
        Some(Options { language, simple, policy: flags.policy(Policy::Strict)? })
    })
}

/// The mapping of a mode, and the flags that it adds.
#[inline(always)]
fn mode_parts(mode: c_int) -> Option<(Case, u32)> {
    let case = match mode {
        U8X_CASE_UPPER | U8X_CASE_UPPER_SIMPLE => Case::Upper,
        U8X_CASE_LOWER | U8X_CASE_LOWER_SIMPLE => Case::Lower,
        U8X_CASE_TITLE | U8X_CASE_TITLE_SIMPLE => Case::Title,
        U8X_CASE_FOLD | U8X_CASE_FOLD_SIMPLE => Case::Fold,
        _ => return None,
    };
    Some((case, if mode >= U8X_CASE_UPPER_SIMPLE { U8X_SIMPLE } else { 0 }))
}

pub(super) fn parse(mode: c_int, flags: u32) -> Option<(Case, Options)> {
    let (case, simple) = mode_parts(mode)?;
    Some((case, options(flags | simple)?))
}

/// Inlined, so that a program which names one mapping links no other's kernel.
///
/// # Safety
/// As for [`rewrite`].
#[inline(always)]
unsafe fn convert(
    case: Case,
    input: (*const c_char, usize),
    output: (*mut c_char, usize),
    flags: u32,
) -> isize {
    // SAFETY: the caller's promise is the same.
    unsafe {
        rewrite(
            input,
            output,
            options(flags),
            #[inline(always)]
            move |text, options, out| case::convert(text, case, options, out),
        )
    }
}

/// # Safety
/// As for [`rewrite`].
unsafe fn convert_first(
    case: Case,
    input: (*const c_char, usize),
    output: (*mut c_char, usize),
    flags: u32,
) -> isize {
    // SAFETY: the caller's promise is the same.
    unsafe {
        rewrite(input, output, options(flags), |text, options, out| {
            case::convert_first(text, case, options, out)
        })
    }
}

/// Lower case, with final sigma. Like all the case functions it takes a bad-byte
/// policy, one U8X_LANG_* and U8X_SIMPLE, and U8X_CASE_SIZE(len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_lower(
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { convert(Case::Lower, (s, len), (dst, cap), flags) }
}

/// Upper case. One character may become several: sharp s gives "SS".
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_upper(
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { convert(Case::Upper, (s, len), (dst, cap), flags) }
}

/// Title case at the start of each word, and lower case in the rest. A word is a run
/// of cased characters with any case-ignorable ones, such as apostrophes, among them.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_title(
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { convert(Case::Title, (s, len), (dst, cap), flags) }
}

/// Case folding: texts that differ only in case fold to the same bytes.
/// Of the languages, only U8X_LANG_TR makes a difference.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_fold(
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { convert(Case::Fold, (s, len), (dst, cap), flags) }
}

/// Applies the mapping that mode, a U8X_CASE_*, names.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_convert_case(
    mode: c_int,
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
) -> isize {
    let Some((case, simple)) = mode_parts(mode) else { return BAD_ARGUMENT };
    let function = match case {
        Case::Lower => u8x_lower,
        Case::Upper => u8x_upper,
        Case::Title => u8x_title,
        Case::Fold => u8x_fold,
    };
    // SAFETY: the pointers keep the header's contract.
    unsafe { function(s, len, dst, cap, flags | simple) }
}

/// Puts the first character in title case, and copies the rest.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_ucfirst(
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { convert_first(Case::Title, (s, len), (dst, cap), flags) }
}

/// Puts the first character, and each that follows white space, in title case, and copies
/// the rest. U8X_CASE_SIZE(len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_ucwords(
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { rewrite((s, len), (dst, cap), options(flags), case::capitalize_words) }
}

/// Puts the first character in lower case, and copies the rest.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_lcfirst(
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { convert_first(Case::Lower, (s, len), (dst, cap), flags) }
}

/// 1 if u8x_convert_case would succeed and change nothing. Stops soon after the first change.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_is_case(
    mode: c_int,
    s: *const c_char,
    len: usize,
    flags: u32,
) -> c_int {
    // SAFETY: the pointers keep the header's contract.
    let arguments = unsafe { text(s, len) }.zip(parse(mode, flags));
    arguments.is_some_and(|(text, (case, options))| case::is_unchanged(text, case, options)).into()
}

/// The simple case folding of one code point, as u8x_fold gives it with U8X_SIMPLE: for a matcher
/// that goes a character at a time. Flags as for u8x_fold, of which only U8X_LANG_TR has an effect.
/// Returns a code point, U8X_ERR_SURROGATE or U8X_ERR_TOO_LARGE.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub extern "C" fn u8x_fold_code_point(code_point: u32, flags: u32) -> i32 {
    let Some(Options { language, .. }) = options(flags) else { return U8X_ERR_ARGUMENT };
    utf8::scalar(code_point).map_or_else(code, |c| case::simple_fold_char(c, language) as i32)
}
