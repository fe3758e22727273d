//! Shortening text to fit.

use core::ffi::{CStr, c_char, c_int};

use super::arguments::{BAD_ARGUMENT, locate, rewrite, second_text, set, text};
use crate::truncate::{self, Cut, Extent};
use crate::{cut, wrap};

/// Writes as many whole clusters as keep the result within all four limits; give
/// U8X_NO_LIMIT for those that do not apply. Width is as in u8x_width. If anything is
/// cut off, the marker follows and counts against the limits; it is left out if it does
/// not fit or would join the last cluster. Bad bytes are copied as they are.
/// For a fixed buffer, pass cap - 1 as bytes: cap alone may cut inside a cluster.
/// U8X_TRUNCATE_SIZE(len, marker_len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_truncate(
    s: *const c_char,
    len: usize,
    bytes: usize,
    chars: usize,
    graphemes: usize,
    width: usize,
    marker: *const c_char,
    marker_len: usize,
    dst: *mut c_char,
    cap: usize,
) -> isize {
    let limit = Extent { bytes, chars, clusters: graphemes, columns: width };
    let shorten = |text: &[u8], marker: &[u8]| truncate::truncate(text, limit, marker);
    // SAFETY: the pointers keep the header's contract.
    unsafe { write_cut((s, len), (marker, marker_len), (dst, cap), shorten) }
}

/// The number of bytes of s that u8x_truncate keeps, copying nothing.
/// Sets *marked to 1 if the marker follows them, and otherwise to 0.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_truncate_offset(
    s: *const c_char,
    len: usize,
    bytes: usize,
    chars: usize,
    graphemes: usize,
    width: usize,
    marker: *const c_char,
    marker_len: usize,
    marked: *mut c_int,
) -> isize {
    let limit = Extent { bytes, chars, clusters: graphemes, columns: width };
    let shorten = |text: &[u8], marker: &[u8]| truncate::truncate(text, limit, marker);
    // SAFETY: the pointers keep the header's contract.
    unsafe { report_cut((s, len), (marker, marker_len), marked, shorten) }
}

/// Like u8x_truncate, but ends after a word, or after the punctuation that comes before a
/// space. If not even the first word fits, it is cut between clusters.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_truncate_at_word(
    s: *const c_char,
    len: usize,
    bytes: usize,
    chars: usize,
    graphemes: usize,
    width: usize,
    marker: *const c_char,
    marker_len: usize,
    dst: *mut c_char,
    cap: usize,
) -> isize {
    let limit = Extent { bytes, chars, clusters: graphemes, columns: width };
    let shorten = |text: &[u8], marker: &[u8]| wrap::truncate_at_word(text, limit, marker);
    // SAFETY: the pointers keep the header's contract.
    unsafe { write_cut((s, len), (marker, marker_len), (dst, cap), shorten) }
}

/// Like u8x_truncate_offset, for u8x_truncate_at_word.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_truncate_at_word_offset(
    s: *const c_char,
    len: usize,
    bytes: usize,
    chars: usize,
    graphemes: usize,
    width: usize,
    marker: *const c_char,
    marker_len: usize,
    marked: *mut c_int,
) -> isize {
    let limit = Extent { bytes, chars, clusters: graphemes, columns: width };
    let shorten = |text: &[u8], marker: &[u8]| wrap::truncate_at_word(text, limit, marker);
    // SAFETY: the pointers keep the header's contract.
    unsafe { report_cut((s, len), (marker, marker_len), marked, shorten) }
}

/// Cuts between characters to a width as in u8x_east_asian_width, as PHP's mb_strimwidth
/// does. Text that does not fit ends in the marker, even if that alone is too wide.
/// U8X_TRUNCATE_SIZE(len, marker_len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_strimwidth(
    s: *const c_char,
    len: usize,
    width: usize,
    marker: *const c_char,
    marker_len: usize,
    dst: *mut c_char,
    cap: usize,
) -> isize {
    let shorten = |text: &[u8], marker: &[u8]| truncate::strimwidth(text, width, marker);
    // SAFETY: the pointers keep the header's contract.
    unsafe { write_cut((s, len), (marker, marker_len), (dst, cap), shorten) }
}

/// Like u8x_truncate_offset, for u8x_strimwidth.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_strimwidth_offset(
    s: *const c_char,
    len: usize,
    width: usize,
    marker: *const c_char,
    marker_len: usize,
    marked: *mut c_int,
) -> isize {
    let shorten = |text: &[u8], marker: &[u8]| truncate::strimwidth(text, width, marker);
    // SAFETY: the pointers keep the header's contract.
    unsafe { report_cut((s, len), (marker, marker_len), marked, shorten) }
}

#[inline(always)]
unsafe fn write_cut(
    input: (*const c_char, usize),
    marker: (*const c_char, usize),
    (dst, cap): (*mut c_char, usize),
    shorten: impl FnOnce(&[u8], &[u8]) -> Cut,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let marker = unsafe { second_text(marker, (dst, cap)) };
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        rewrite(input, (dst, cap), marker, |text, marker, out| {
            let Cut { len, marked } = shorten(text, marker);
            out.push(&text[..len]);
            if marked {
                out.push(marker);
            }
            Ok(())
        })
    }
}

#[inline(always)]
unsafe fn report_cut(
    (s, len): (*const c_char, usize),
    (marker, marker_len): (*const c_char, usize),
    marked: *mut c_int,
    shorten: impl FnOnce(&[u8], &[u8]) -> Cut,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let (Some(text), Some(marker)) = (unsafe { (text(s, len), text(marker, marker_len)) }) else {
        return BAD_ARGUMENT;
    };
    let cut = shorten(text, marker);
    // SAFETY: the pointers keep the header's contract.
    unsafe { set(marked, cut.marked.into()) };
    cut.len as isize
}

/// Like u8x_substr with start and count in bytes, as PHP's mb_strcut: the slice begins
/// with the character that holds byte start, and has whole characters of at most count bytes.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_strcut(
    s: *const c_char,
    len: usize,
    start: isize,
    count: isize,
    offset: *mut usize,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { locate((s, len), offset, |text| cut::strcut(text, start, Some(count))) }
}

/// Copies the whole characters that fit, bad bytes included, and returns len.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_copy(
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        rewrite((s, len), (dst, cap), Some(()), |text, (), out| {
            out.push(text);
            Ok(())
        })
    }
}

/// BSD's strlcpy, except that it never cuts a character: u8x_copy for a NUL-terminated
/// src. Returns strlen(src), which is cap or more if the copy is short, or
/// U8X_ERR_ARGUMENT if src is NULL.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_strlcpy(dst: *mut c_char, src: *const c_char, cap: usize) -> isize {
    if src.is_null() {
        return BAD_ARGUMENT;
    }
    // SAFETY: `src` is terminated, and `dst` keeps the header's contract.
    unsafe { u8x_copy(src, CStr::from_ptr(src).count_bytes(), dst, cap) }
}
