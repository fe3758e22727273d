//! Finding and counting.

use core::ffi::c_char;

use super::arguments::{BAD_ARGUMENT, code, count_or_code, set, text};
use super::compare::comparison;
use super::flags::Flags;
use super::{U8X_BACKWARDS, U8X_WHOLE_GRAPHEMES};
use crate::ErrorKind;
use crate::search::{self, Goal, Options};

/// Under U8X_CANONICAL or U8X_COMPATIBLE, the most bytes that the key of a needle may have.
/// Other searches have no limit.
pub const U8X_NEEDLE_MAX: usize = 16384;

const _: () = assert!(U8X_NEEDLE_MAX == search::NEEDLE_MAX);

#[inline(always)]
fn matching(flags: &mut Flags) -> Option<Options> {
    flags.ignore_policy()?;
    Some(Options {
        comparison: comparison(flags)?,
        whole_graphemes: flags.take(U8X_WHOLE_GRAPHEMES),
    })
}

/// Apart, so that a search without flags pays for none of this.
#[inline(never)]
fn find_with_flags(
    text: &[u8],
    needle: &[u8],
    from: usize,
    flags: u32,
    goal: Goal,
) -> (isize, usize) {
    let Some(options) = Flags::parse(flags, matching) else { return (BAD_ARGUMENT, 0) };
    find(text, needle, from, options, goal)
}

/// The offset of a match or an error code, and the match's length: a pair that fits two registers.
#[inline(always)]
fn find(text: &[u8], needle: &[u8], from: usize, options: Options, goal: Goal) -> (isize, usize) {
    let found = search::search(text, needle, from, options, goal);
    match found.and_then(|outcome| outcome.span.ok_or(ErrorKind::NotFound)) {
        Ok(span) => (span.start as isize, span.len()),
        Err(kind) => (code(kind) as isize, 0),
    }
}

/// The byte offset of the first match that starts at or after byte `from`, or U8X_ERR_NOT_FOUND.
/// Sets *length to the match's length in s, which need not be the needle's.
/// Flags as for u8x_equals, U8X_WHOLE_GRAPHEMES, and U8X_BACKWARDS for the last such match.
/// A match is whole characters of the text's key, widened to whole characters of the text; under
/// an equivalence, no combining mark of a non-zero class may follow it, and a needle over
/// U8X_NEEDLE_MAX gives U8X_ERR_NEEDLE_TOO_LONG. An empty needle matches where the search begins.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn u8x_find(
    s: *const c_char,
    len: usize,
    needle: *const c_char,
    needle_len: usize,
    from: usize,
    flags: u32,
    length: *mut usize,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let texts = unsafe { text(s, len).zip(text(needle, needle_len)) };
    let Some((text, needle)) = texts else { return BAD_ARGUMENT };
    let goal = if flags & U8X_BACKWARDS == 0 { Goal::First } else { Goal::Last };
    let (start, found_len) = match flags & !U8X_BACKWARDS {
        0 => find(text, needle, from, Options::default(), goal),
        flags => find_with_flags(text, needle, from, flags, goal),
    };
    if start >= 0 {
        // SAFETY: the pointers keep the header's contract.
        unsafe { set(length, found_len) };
    }
    start
}

/// The number of matches that do not overlap, taken from the start. Flags as for u8x_find,
/// without U8X_BACKWARDS. An empty needle gives U8X_ERR_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn u8x_count(
    s: *const c_char,
    len: usize,
    needle: *const c_char,
    needle_len: usize,
    flags: u32,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let texts = unsafe { text(s, len).zip(text(needle, needle_len)) };
    texts.zip(Flags::parse(flags, matching)).map_or(BAD_ARGUMENT, |((text, needle), options)| {
        count_or_code(search::count(text, needle, options))
    })
}
