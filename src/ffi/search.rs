//! Finding, counting and replacing.

use core::ffi::{c_char, c_int};
use core::ops::{ControlFlow, Range};

use super::arguments::{BAD_ARGUMENT, buffer, code, count_or_code, overlaps, rewrite, set, text};
use super::compare::comparison;
use super::flags::Flags;
use super::{U8X_BACKWARDS, U8X_WHOLE_GRAPHEMES};
use crate::search::{self, Finder, Which, exact};
use crate::{ErrorKind, Policy};

/// Under U8X_CANONICAL, U8X_COMPATIBLE or U8X_IGNORE_ACCENTS, the most bytes that the key of a
/// needle may have. Other searches, and those at the start or end of a text, have no limit.
pub const U8X_NEEDLE_MAX: usize = 16384;

const _: () = assert!(U8X_NEEDLE_MAX == search::NEEDLE_MAX);

/// A search for `needle` and a policy, which only replacing heeds. `None` for bad flags.
#[inline(always)]
fn parse(needle: &[u8], flags: u32) -> Option<(Finder<'_>, Policy)> {
    Flags::parse(flags, |flags| {
        let finder = Finder::new(needle, comparison(flags)?);
        Some((
            finder.whole_graphemes(flags.take(U8X_WHOLE_GRAPHEMES)),
            flags.policy(Policy::Strict)?,
        ))
    })
}

/// The haystack, and what to find in it. `None` for bad pointers or flags.
///
/// # Safety
/// As for [`text`].
unsafe fn arguments<'a>(
    (s, len): (*const c_char, usize),
    (needle, needle_len): (*const c_char, usize),
    flags: u32,
) -> Option<(&'a [u8], Finder<'a>)> {
    // SAFETY: the caller's promise is the same.
    unsafe { Some((text(s, len)?, parse(text(needle, needle_len)?, flags)?.0)) }
}

#[inline(always)]
fn direction(flags: u32) -> Which {
    if flags & U8X_BACKWARDS == 0 { Which::First } else { Which::Last }
}

/// Apart, so that a search without flags pays for none of this.
#[inline(never)]
fn find_with_flags(text: &[u8], needle: &[u8], from: usize, flags: u32) -> (isize, usize) {
    let Some((finder, _)) = parse(needle, flags & !U8X_BACKWARDS) else { return (BAD_ARGUMENT, 0) };
    offset_and_length(finder.find_one(text, from, direction(flags)))
}

/// The offset of a match or an error code, and the match's length: a pair that fits two registers.
#[inline(always)]
fn offset_and_length(found: Result<Option<Range<usize>>, ErrorKind>) -> (isize, usize) {
    match found.and_then(|span| span.ok_or(ErrorKind::NotFound)) {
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
/// A call may look far back from `from`: to go through all matches, use u8x_find_all.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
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
    let (start, found_len) = match flags & !U8X_BACKWARDS {
        0 => offset_and_length(Ok(exact::find(text, needle, from, direction(flags)))),
        _ => find_with_flags(text, needle, from, flags),
    };
    if start >= 0 {
        // SAFETY: the pointers keep the header's contract.
        unsafe { set(length, found_len) };
    }
    start
}

/// u8x_find for the same bytes, so a match has the needle's length. The only flag with an effect
/// is U8X_BACKWARDS, and those of u8x_equals are refused: a static program links no table for it.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_find_exact(
    s: *const c_char,
    len: usize,
    needle: *const c_char,
    needle_len: usize,
    from: usize,
    flags: u32,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let texts = unsafe { text(s, len).zip(text(needle, needle_len)) };
    let texts = Flags::parse(flags & !U8X_BACKWARDS, Flags::ignore_policy).and(texts);
    texts.map_or(BAD_ARGUMENT, |(text, needle)| {
        offset_and_length(Ok(exact::find(text, needle, from, direction(flags)))).0
    })
}

/// The number of matches that do not overlap, taken from the start. Flags as for u8x_find,
/// without U8X_BACKWARDS. An empty needle gives U8X_ERR_ARGUMENT.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_count(
    s: *const c_char,
    len: usize,
    needle: *const c_char,
    needle_len: usize,
    flags: u32,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { arguments((s, len), (needle, needle_len), flags) }
        .map_or(BAD_ARGUMENT, |(text, finder)| count_or_code(finder.count(text)))
}

/// Steps through the matches that u8x_count counts, reading the text as if it began at byte
/// `from`. Stores up to cap of them in spans, which has 2 * cap elements: the offset in s of each,
/// then its length. Returns how many it stored; if that is cap, call again from the end of the
/// last. A whole pass takes linear time. Flags and errors as for u8x_count.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_find_all(
    s: *const c_char,
    len: usize,
    needle: *const c_char,
    needle_len: usize,
    from: usize,
    flags: u32,
    spans: *mut usize,
    cap: usize,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let (arguments, needle) =
        unsafe { (arguments((s, len), (needle, needle_len), flags), text(needle, needle_len)) };
    let Some(((text, finder), needle)) = arguments.zip(needle) else { return BAD_ARGUMENT };
    let spans = spans.cast::<[usize; 2]>();
    if overlaps(needle, spans, cap) {
        return BAD_ARGUMENT;
    }
    // SAFETY: the pointers keep the header's contract, and the needle is elsewhere too.
    let Some(spans) = (unsafe { buffer(spans, cap, text) }) else { return BAD_ARGUMENT };
    let rest = text.get(from..).filter(|_| cap > 0).unwrap_or_default();
    let mut stored = 0;
    let result = finder.find_all(rest, |span| {
        spans[stored] = [from + span.start, span.len()];
        stored += 1;
        if stored < cap { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    count_or_code(result.map(|()| stored))
}

/// The length in s of the match that the text starts with, or U8X_ERR_NOT_FOUND. It reads no
/// further than it must, so a matcher can call it at any character. Flags as for u8x_find.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_match_prefix(
    s: *const c_char,
    len: usize,
    needle: *const c_char,
    needle_len: usize,
    flags: u32,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let arguments = unsafe { arguments((s, len), (needle, needle_len), flags & !U8X_BACKWARDS) };
    arguments.map_or(BAD_ARGUMENT, |(text, finder)| {
        count_or_code(finder.match_prefix(text).ok_or(ErrorKind::NotFound))
    })
}

/// 1 if the key of the text starts with a match, as it does with an empty needle.
/// Flags as for u8x_find.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_starts_with(
    s: *const c_char,
    len: usize,
    needle: *const c_char,
    needle_len: usize,
    flags: u32,
) -> c_int {
    // SAFETY: the pointers keep the header's contract.
    let arguments = unsafe { arguments((s, len), (needle, needle_len), flags & !U8X_BACKWARDS) };
    arguments.is_some_and(|(text, finder)| finder.is_prefix_of(text)).into()
}

/// Like u8x_starts_with, at the end of the text.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_ends_with(
    s: *const c_char,
    len: usize,
    needle: *const c_char,
    needle_len: usize,
    flags: u32,
) -> c_int {
    // SAFETY: the pointers keep the header's contract.
    let arguments = unsafe { arguments((s, len), (needle, needle_len), flags & !U8X_BACKWARDS) };
    arguments.is_some_and(|(text, finder)| finder.is_suffix_of(text)).into()
}

/// Writes the text with `replacement` in place of each match that u8x_count counts, and sets
/// *count to their number. An empty needle replaces nothing. Flags as for u8x_count; the bad-byte
/// policy applies to the replacement and to the text between the matches. Even U8X_KEEP gives
/// U8X_ERR_INCOMPLETE if kept bytes would join into a character. *error_offset counts through the
/// text, then the replacement.
/// U8X_REPLACE_SIZE(len, replacement_len) is always enough, and mostly far too much: measure.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_replace(
    s: *const c_char,
    len: usize,
    needle: *const c_char,
    needle_len: usize,
    replacement: *const c_char,
    replacement_len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
    count: *mut usize,
    error_offset: *mut usize,
) -> isize {
    let apart = |other: &&[u8]| !overlaps(other, dst, cap);
    // SAFETY: the pointers keep the header's contract, and no text is in the buffer.
    unsafe {
        let search = text(needle, needle_len).filter(apart).and_then(|needle| parse(needle, flags));
        let options = search.zip(text(replacement, replacement_len).filter(apart));
        rewrite((s, len), (dst, cap), options, |text, ((finder, policy), replacement), out| {
            let replaced = finder.replace(text, replacement, policy, out);
            replaced.inspect_err(|error| set(error_offset, error.offset)).map(|n| set(count, n))
        })
    }
}
