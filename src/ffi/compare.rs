//! Comparing, and keys.

use core::ffi::{c_char, c_int};

use super::arguments::{rewrite, set, text};
use super::flags::Flags;
use super::{
    U8X_CANONICAL, U8X_COMPATIBLE, U8X_ERR_ARGUMENT, U8X_IGNORE_ACCENTS, U8X_IGNORE_CASE, U8X_OK,
    U8X_SIMPLE, U8X_WHOLE_GRAPHEMES,
};
use crate::Policy;
use crate::compare::{Comparison, Equivalence, Options};

/// Reads the flags that say what counts as equal.
#[inline(always)]
pub(super) fn comparison(flags: &mut Flags) -> Option<Comparison> {
    let equivalence = match (flags.take(U8X_CANONICAL), flags.take(U8X_COMPATIBLE)) {
        (_, true) => Equivalence::Compatible,
        (true, false) => Equivalence::Canonical,
        (false, false) => Equivalence::Exact,
    };
    let (ignore_case, simple) = (flags.take(U8X_IGNORE_CASE), flags.take(U8X_SIMPLE));
    let comparison =
        Comparison::new(Options { ignore_case, simple, equivalence, language: flags.language()? });
    Some(if flags.take(U8X_IGNORE_ACCENTS) { comparison.ignoring_accents() } else { comparison })
}

/// Whole texts are whole clusters, so one set of flags can serve these functions and a search.
#[inline]
fn of_whole_texts(flags: &mut Flags) -> Option<Comparison> {
    flags.take(U8X_WHOLE_GRAPHEMES);
    comparison(flags)
}

#[inline]
fn of_two_texts(flags: &mut Flags) -> Option<Comparison> {
    flags.ignore_policy()?;
    of_whole_texts(flags)
}

/// 1 if the two texts are equal. With no flags, that means the same bytes.
/// Flags: U8X_IGNORE_CASE (and U8X_SIMPLE), U8X_CANONICAL, U8X_COMPATIBLE, a language, and
/// U8X_IGNORE_ACCENTS, which implies U8X_CANONICAL.
/// An ill-formed subpart equals only the same bytes; a bad-byte policy is accepted and ignored.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_equals(
    a: *const c_char,
    a_len: usize,
    b: *const c_char,
    b_len: usize,
    flags: u32,
) -> c_int {
    // SAFETY: the pointers keep the header's contract.
    let texts = unsafe { text(a, a_len).zip(text(b, b_len)) };
    let arguments = texts.zip(Flags::parse(flags, of_two_texts));
    arguments.is_some_and(|((a, b), comparison)| comparison.equals(a, b)).into()
}

/// Returns U8X_OK and sets *order to -1, 0 or 1 as a sorts before, with or after b.
/// Flags as for u8x_equals. The order is that of the keys, by code point: it is not alphabetical.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_compare(
    a: *const c_char,
    a_len: usize,
    b: *const c_char,
    b_len: usize,
    flags: u32,
    order: *mut c_int,
) -> c_int {
    // SAFETY: the pointers keep the header's contract.
    let texts = unsafe { text(a, a_len).zip(text(b, b_len)) };
    let (Some((a, b)), Some(comparison)) = (texts, Flags::parse(flags, of_two_texts)) else {
        return U8X_ERR_ARGUMENT;
    };
    // SAFETY: the pointers keep the header's contract.
    unsafe { set(order, comparison.compare(a, b) as c_int) };
    U8X_OK
}

/// Writes a key for hashing or a unique index: two valid texts have the same key exactly when
/// u8x_equals says so under the same flags. Also takes a bad-byte policy. Keys can change with
/// the Unicode version, so store u8x_unicode_version() beside them.
/// U8X_KEY_SIZE(len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_key(
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
) -> isize {
    let options =
        Flags::parse(flags, |flags| of_whole_texts(flags).zip(flags.policy(Policy::Strict)));
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        rewrite((s, len), (dst, cap), options, |text, (comparison, policy), out| {
            comparison.key(text, policy, out)
        })
    }
}
