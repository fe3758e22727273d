//! Turning C's pointers into slices, and results into the `snprintf` contract.

use core::ffi::{c_char, c_int};
use core::ops::Range;
use core::slice;

use super::U8X_ERR_ARGUMENT;
use crate::base::hint::cold_path;
use crate::charset::{self, Charset};
use crate::{Error, ErrorKind, Writer, utf8};

/// `U8X_ERR_ARGUMENT` for functions that return a length.
pub(super) const BAD_ARGUMENT: isize = U8X_ERR_ARGUMENT as isize;

/// The `U8X_ERR_*` code.
#[inline]
pub(super) fn code(kind: ErrorKind) -> c_int {
    -(kind as c_int)
}

/// A length or an offset, or the `U8X_ERR_*` code.
#[inline]
pub(super) fn count_or_code(result: Result<usize, ErrorKind>) -> isize {
    result
        .and_then(|count| isize::try_from(count).map_err(|_| ErrorKind::Overflow))
        .unwrap_or_else(|kind| code(kind) as isize)
}

/// Whether `count` items could exist at `pointer`.
#[inline]
fn is_plausible<T>(pointer: *const T, count: usize) -> bool {
    !pointer.is_null() && pointer.is_aligned() && count <= isize::MAX as usize / size_of::<T>()
}

/// The array at `pointer`; `None` for NULL with a length, or an impossible length.
///
/// # Safety
/// Unless NULL, `pointer` must be readable for `count` items.
#[inline]
pub(super) unsafe fn items<'a, T>(pointer: *const T, count: usize) -> Option<&'a [T]> {
    if is_plausible(pointer, count) {
        // SAFETY: the caller vouches for the memory.
        Some(unsafe { slice::from_raw_parts(pointer, count) })
    } else {
        cold_path();
        (count == 0).then_some(&[])
    }
}

/// The text at `s`, as for [`items`].
///
/// # Safety
/// Unless NULL, `s` must be readable for `len` bytes.
#[inline]
pub(super) unsafe fn text<'a>(s: *const c_char, len: usize) -> Option<&'a [u8]> {
    // SAFETY: the caller's promise is the same.
    unsafe { items(s.cast(), len) }
}

/// A text that goes into the output beside the input: `None` also if it overlaps `dst`.
///
/// # Safety
/// As for [`text`].
#[inline]
pub(super) unsafe fn second_text<'a>(
    (s, len): (*const c_char, usize),
    (dst, cap): (*mut c_char, usize),
) -> Option<&'a [u8]> {
    // SAFETY: the caller's promise is the same.
    unsafe { text(s, len) }.filter(|text| !overlaps(text, dst, cap))
}

/// Whether `cap` items at `dst` share a byte with `input`.
#[inline]
pub(super) fn overlaps<I, O>(input: &[I], dst: *const O, cap: usize) -> bool {
    let (start, dst_start) = (input.as_ptr().addr(), dst.addr());
    let dst_end = dst_start.saturating_add(cap.saturating_mul(size_of::<O>()));
    start.max(dst_start) < (start + size_of_val(input)).min(dst_end)
}

/// The buffer at `dst`; `None` as for [`items`], and if it overlaps `input`.
///
/// # Safety
/// Unless NULL, `dst` must be writable for `cap` items.
#[inline]
pub(super) unsafe fn buffer<'a, I, O>(dst: *mut O, cap: usize, input: &[I]) -> Option<&'a mut [O]> {
    if is_plausible(dst, cap) && !overlaps(input, dst, cap) {
        // SAFETY: the caller vouches for the memory, and the input is elsewhere.
        Some(unsafe { slice::from_raw_parts_mut(dst, cap) })
    } else {
        cold_path();
        (cap == 0).then_some(&mut [])
    }
}

/// Sets an out-parameter.
///
/// # Safety
/// Unless NULL, `out` must be writable.
#[inline]
pub(super) unsafe fn set<T>(out: *mut T, value: T) {
    if !out.is_null() {
        // SAFETY: the caller vouches for the memory.
        unsafe { out.write(value) }
    }
}

/// The whole body of a function shaped like `u8x_substr`.
///
/// # Safety
/// As for [`text`] and [`set`].
#[inline(always)]
pub(super) unsafe fn locate(
    (s, len): (*const c_char, usize),
    offset: *mut usize,
    part_of: impl FnOnce(&[u8]) -> Range<usize>,
) -> isize {
    // SAFETY: the caller's promise is the same.
    let Some(part) = unsafe { text(s, len) }.map(part_of) else { return BAD_ARGUMENT };
    // SAFETY: the caller's promise is the same.
    unsafe { set(offset, part.start) };
    part.len() as isize
}

/// Where a result that does not fit may be cut.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Output<'a> {
    Utf8,
    /// What `from_utf8` writes for these arguments.
    Encoded(&'a [u8], Charset, charset::Options),
}

/// Runs `operation` into `buffer`, and terminates what it wrote as `snprintf` does.
#[inline(always)]
pub(super) fn write_terminated(
    buffer: &mut [u8],
    output: Output,
    operation: impl FnOnce(&mut Writer) -> Result<(), Error>,
) -> Result<usize, Error> {
    let mut out = Writer::new(buffer);
    let result = operation(&mut out).map(|()| out.len());
    // Matched here, where `output` is a constant, so that only `from_utf8` links the charsets.
    match (result, output) {
        (Ok(len), _) if len < buffer.len() => buffer[len] = 0,
        (Ok(_), Output::Utf8) => terminate_early(buffer, utf8::char_start),
        (Ok(_), Output::Encoded(text, to, options)) => terminate_early(buffer, |written, last| {
            charset::whole_prefix(&written[..last], text, to, options)
        }),
        (Err(_), _) => terminate_early(buffer, |_, _| 0),
    }
    result
}

/// Terminates a full `buffer` where `cut`, given it and its last offset, says.
#[cold]
fn terminate_early(buffer: &mut [u8], cut: impl FnOnce(&[u8], usize) -> usize) {
    if let Some(last) = buffer.len().checked_sub(1) {
        buffer[cut(buffer, last)] = 0;
    }
}

/// Returns a result to C, with the place of a failure in `error_offset`.
///
/// # Safety
/// Unless NULL, `error_offset` must be writable.
#[inline]
pub(super) unsafe fn report(result: Result<usize, Error>, error_offset: *mut usize) -> isize {
    count_or_code(result.map_err(|error| {
        // SAFETY: the caller's promise is the same.
        unsafe { set(error_offset, error.offset) };
        error.kind
    }))
}

/// The whole body of a function shaped like `u8x_lower`. `options` is `None` for bad flags.
///
/// # Safety
/// As for [`text`] and [`buffer`].
#[inline(always)]
pub(super) unsafe fn rewrite<O>(
    input: (*const c_char, usize),
    output: (*mut c_char, usize),
    options: Option<O>,
    operation: impl FnOnce(&[u8], O, &mut Writer) -> Result<(), Error>,
) -> isize {
    // SAFETY: the caller's promise is the same.
    unsafe { rewrite_reporting(input, output, core::ptr::null_mut(), options, operation) }
}

/// As [`rewrite`], for a function that says where it failed.
///
/// # Safety
/// As for [`rewrite`] and [`report`].
#[inline(always)]
pub(super) unsafe fn rewrite_reporting<O>(
    (s, len): (*const c_char, usize),
    (dst, cap): (*mut c_char, usize),
    error_offset: *mut usize,
    options: Option<O>,
    operation: impl FnOnce(&[u8], O, &mut Writer) -> Result<(), Error>,
) -> isize {
    // SAFETY: the caller's promise is the same.
    let (Some(text), Some(options)) = (unsafe { text(s, len) }, options) else {
        return BAD_ARGUMENT;
    };
    // SAFETY: the caller's promise is the same.
    let Some(buffer) = (unsafe { buffer(dst.cast(), cap, text) }) else { return BAD_ARGUMENT };
    let result = write_terminated(
        buffer,
        Output::Utf8,
        #[inline(always)]
        |out| operation(text, options, out),
    );
    // SAFETY: the caller's promise is the same.
    unsafe { report(result, error_offset) }
}
