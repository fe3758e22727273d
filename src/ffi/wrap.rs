//! Wrapping lines.

use core::ffi::{c_char, c_int};

use super::arguments::{rewrite, second_text};
use crate::wrap::{self, Options};

/// Fills lines of up to width columns, as u8x_width counts them, and writes line_end in
/// place of the spaces at each new break. Breaks are those of u8x_line_breaks that split no
/// cluster. Line ends, the spaces before them and bad bytes are copied as they are. What has
/// no break sticks out, unless cut_long_words is not 0. A width of 0, or a line_end that is
/// empty or ill-formed, gives U8X_ERR_ARGUMENT.
/// U8X_WRAP_SIZE(len, line_end_len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_wrap(
    s: *const c_char,
    len: usize,
    width: usize,
    line_end: *const c_char,
    line_end_len: usize,
    cut_long_words: c_int,
    dst: *mut c_char,
    cap: usize,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let options = unsafe { second_text((line_end, line_end_len), (dst, cap)) }
        .map(|line_end| Options { width, line_end, cut_long_words: cut_long_words != 0 })
        .filter(|options| options.check().is_ok());
    // SAFETY: the pointers keep the header's contract.
    unsafe { rewrite((s, len), (dst, cap), options, wrap::wrap) }
}
