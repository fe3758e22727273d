//! Spelling in ASCII, and slugs.

use core::ffi::{CStr, c_char, c_int};
use core::ptr;

use super::arguments::{rewrite, rewrite_reporting, second_text};
use super::flags::Flags;
use super::{U8X_ERR_ARGUMENT, U8X_ERR_UNKNOWN_SCHEME};
use crate::transliterate::{self, Scheme};
use crate::{Policy, validate};

/// The scheme that spells each character in one way, whatever its language.
pub const U8X_SCHEME_GENERAL: c_int = 0;

fn scheme_of(number: c_int) -> Option<Scheme> {
    Scheme::ALL.get(usize::try_from(number).ok()?).copied()
}

/// The scheme that a NUL-terminated name stands for, or U8X_ERR_UNKNOWN_SCHEME. That is
/// "ru-icao", "ru-gost", "ru-bgn", "uk-2010", "uk-bgn", "bg-2009", "bg-bgn", "be-bgn",
/// "kk-bgn", "sr-latin", "sr-bgn", "mk-bgn", "el-bgn" or "de-din"; or a language tag, such
/// as "uk" or "de_AT.UTF-8", for that language's first. "", "general" and languages that
/// need no scheme, such as "fr", give U8X_SCHEME_GENERAL.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_scheme(name: *const c_char) -> c_int {
    if name.is_null() {
        return U8X_ERR_ARGUMENT;
    }
    // SAFETY: the pointers keep the header's contract.
    let name = unsafe { CStr::from_ptr(name) }.to_bytes();
    Scheme::from_name(name).map_or(U8X_ERR_UNKNOWN_SCHEME, |scheme| scheme as c_int)
}

/// The name of a scheme, as a static string. Their numbers run from 0; others give NULL.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub extern "C" fn u8x_scheme_name(scheme: c_int) -> *const c_char {
    scheme_of(scheme).map_or(ptr::null(), |scheme| scheme.c_name().as_ptr())
}

/// Spells the text in ASCII. The policy is for bad bytes and for characters with no spelling,
/// such as emoji: U8X_ERR_UNMAPPABLE at *error_offset, or "?" with U8X_REPLACE. A spelling
/// may hold quotes or "<", so escape afterwards. A build without the feature "transliterate"
/// gives U8X_ERR_UNSUPPORTED. U8X_TO_ASCII_SIZE(len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_to_ascii(
    scheme: c_int,
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
    error_offset: *mut usize,
) -> isize {
    let options = scheme_of(scheme).zip(Flags::parse(flags, |flags| flags.policy(Policy::Strict)));
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        rewrite_reporting(
            (s, len),
            (dst, cap),
            error_offset,
            options,
            |text, (scheme, policy), out| transliterate::to_ascii(text, scheme, policy, out),
        )
    }
}

/// Writes the letters and digits in lower-case ASCII, with one separator for whatever stands
/// between them; an apostrophe after a letter is left out. The result may be empty. It is safe
/// to store: a character that has a spelling keeps it in later versions. The policy is for bad
/// bytes; U8X_KEEP and an ill-formed separator are refused. It needs the same feature as
/// u8x_to_ascii. U8X_SLUG_SIZE(len, separator_len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_slug(
    scheme: c_int,
    s: *const c_char,
    len: usize,
    separator: *const c_char,
    separator_len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
) -> isize {
    let policy = Flags::parse(flags, |flags| flags.policy(Policy::Strict));
    let options = scheme_of(scheme).zip(policy.filter(|&policy| policy != Policy::Keep));
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        let separator = second_text((separator, separator_len), (dst, cap));
        let options = options.zip(separator.filter(|text| validate::validate(text).is_ok()));
        rewrite((s, len), (dst, cap), options, |text, ((scheme, policy), separator), out| {
            transliterate::slug(text, scheme, separator, policy, out)
        })
    }
}
