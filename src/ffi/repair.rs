//! Repairing text that was decoded in the wrong charset.

use core::ffi::{c_char, c_int};
use core::ptr;

use super::arguments::{BAD_ARGUMENT, buffer, report, rewrite, text};
use super::flags::Flags;
use crate::repair::{Step, Steps, repair};
use crate::{Policy, Writer};

/// A wrong decoding that u8x_repair undoes: UTF-8 read as ISO-8859-1.
pub const U8X_STEP_UTF8_AS_LATIN1: c_int = 1;
/// UTF-8 read as Windows-1252, where the text shows that it was not ISO-8859-1.
pub const U8X_STEP_UTF8_AS_CP1252: c_int = 2;
/// UTF-8 read as Windows-1251.
pub const U8X_STEP_UTF8_AS_CP1251: c_int = 3;
/// UTF-8 read as KOI8-R.
pub const U8X_STEP_UTF8_AS_KOI8R: c_int = 4;
/// UTF-8 read as CP866.
pub const U8X_STEP_UTF8_AS_CP866: c_int = 5;
/// Windows-1251 read as ISO-8859-1.
pub const U8X_STEP_CP1251_AS_LATIN1: c_int = 6;
/// Windows-1251 read as Windows-1252, where the text shows that it was not ISO-8859-1.
pub const U8X_STEP_CP1251_AS_CP1252: c_int = 7;
/// KOI8-R read as Windows-1251.
pub const U8X_STEP_KOI8R_AS_CP1251: c_int = 8;
/// Windows-1251 read as KOI8-R.
pub const U8X_STEP_CP1251_AS_KOI8R: c_int = 9;
/// Characters above U+FFFF written as surrogate pairs.
pub const U8X_STEP_CESU8: c_int = 10;
/// The most steps that u8x_repair_steps reports. Any step without a constant above is
/// 256 * the U8X_CHARSET_* that the text was in + the one that it was taken for.
pub const U8X_REPAIR_MAX_STEPS: c_int = 32;

const _: () = assert!(U8X_REPAIR_MAX_STEPS as usize == Steps::MAX);

fn parse(flags: u32) -> Option<Policy> {
    Flags::parse(flags, |flags| flags.policy(Policy::Strict))
}

/// Undoes wrong decodings, line by line, and leaves alone what is not clearly damaged.
/// The lengths in serialized PHP stay right. Takes a bad-byte policy; surrogate pairs
/// (CESU-8) are mended under any. U8X_REPAIR_SIZE(len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_repair(
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
) -> isize {
    let operation = |text: &[u8], policy, out: &mut Writer| repair(text, policy, out).map(drop);
    // SAFETY: the pointers keep the header's contract.
    unsafe { rewrite((s, len), (dst, cap), parse(flags), operation) }
}

/// Returns how many U8X_STEP_* u8x_repair undoes, and stores the first cap of them, the
/// latest mistake first. A mistake made twice over is there twice; one that many lines
/// share, once. On a strict failure *error_offset is the first bad byte that is no
/// part of a surrogate pair.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_repair_steps(
    s: *const c_char,
    len: usize,
    steps: *mut c_int,
    cap: usize,
    flags: u32,
    error_offset: *mut usize,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let (Some(text), Some(policy)) = (unsafe { text(s, len) }, parse(flags)) else {
        return BAD_ARGUMENT;
    };
    // SAFETY: the pointers keep the header's contract.
    let Some(slots) = (unsafe { buffer(steps, cap, text) }) else { return BAD_ARGUMENT };
    let count = repair(text, policy, &mut Writer::new(&mut [])).map(|undone| {
        slots.iter_mut().zip(undone.iter()).for_each(|(slot, &step)| *slot = step as c_int);
        undone.len()
    });
    // SAFETY: the pointers keep the header's contract.
    unsafe { report(count, error_offset) }
}

/// A step in words, such as "UTF-8 read as windows-1251"; NULL for an unknown one.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub extern "C" fn u8x_repair_step_name(step: c_int) -> *const c_char {
    let known = Step::ALL.into_iter().find(|&known| known as c_int == step);
    known.map_or(ptr::null(), |step| step.c_name().as_ptr())
}
