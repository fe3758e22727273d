//! Untrusted text: sanitizing it, and detecting look-alikes.

use core::ffi::{c_char, c_int};

use super::arguments::{rewrite, text};
use super::flags::{Flags, U8X_ALLOW_PRIVATE_USE, U8X_ALLOW_UNASSIGNED, U8X_BMP_ONLY, U8X_NAME};
use crate::sanitize::{self, Options};
use crate::{Policy, lookalike};

/// Removing a character between two kept bytes could fuse them into a new one.
#[inline]
fn policy_without_keep(flags: &mut Flags, default: Policy) -> Option<Policy> {
    flags.policy(default).filter(|&policy| policy != Policy::Keep)
}

#[inline]
pub(super) fn parse(flags: u32) -> Option<Options> {
    Flags::parse(flags, |flags| {
        Some(Options {
            policy: policy_without_keep(flags, Policy::Replace)?,
            name: flags.take(U8X_NAME),
            bmp_only: flags.take(U8X_BMP_ONLY),
            allow_private_use: flags.take(U8X_ALLOW_PRIVATE_USE),
            allow_unassigned: flags.take(U8X_ALLOW_UNASSIGNED),
        })
    })
}

/// Makes untrusted text fit to store and show: valid, in NFC, allowed by XML 1.0,
/// and unchanged by a second pass. Removes controls other than tab, LF and CR, byte
/// order marks, noncharacters, private use and unassigned code points, bidi
/// overrides, unbalanced embeddings and isolates, invisible characters that serve
/// nothing where they stand, and marks past the eighth on one base.
///
/// This is not HTML or SQL escaping: sanitize, then truncate, then escape.
///
/// Flags: U8X_NAME, U8X_BMP_ONLY, U8X_ALLOW_PRIVATE_USE, U8X_ALLOW_UNASSIGNED, and
/// a bad-byte policy other than U8X_KEEP: by default U8X_REPLACE.
/// U8X_SANITIZE_SIZE(len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_sanitize(
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { rewrite((s, len), (dst, cap), parse(flags), sanitize::sanitize) }
}

/// 1 if nothing is visible: the text is empty, or holds only white space,
/// default-ignorable code points such as U+3164, and empty glyphs such as U+2800.
/// Bad bytes and other controls count as visible, so sanitize first.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_is_blank(s: *const c_char, len: usize) -> c_int {
    // SAFETY: the pointers keep the header's contract.
    unsafe { text(s, len) }.is_some_and(sanitize::is_blank).into()
}

/// Writes a string that is equal for texts that look alike (UTS #39), for an index
/// and never for display. It is case-sensitive and changes with the Unicode version.
/// Flags: a bad-byte policy other than U8X_KEEP.
/// U8X_SKELETON_SIZE(len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_skeleton(
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
) -> isize {
    let policy = Flags::parse(flags, |flags| policy_without_keep(flags, Policy::Strict));
    // SAFETY: the pointers keep the header's contract.
    unsafe { rewrite((s, len), (dst, cap), policy, lookalike::skeleton) }
}

/// 1 if no one writing system covers the whole text (UTS #39). Digits, punctuation,
/// emoji and bad bytes fit any. Han counts as one with kana, Hangul or Bopomofo.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_is_mixed_script(s: *const c_char, len: usize) -> c_int {
    // SAFETY: the pointers keep the header's contract.
    unsafe { text(s, len) }.is_some_and(lookalike::is_mixed_script).into()
}
