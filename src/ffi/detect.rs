//! Guessing a charset.

use core::ffi::{c_char, c_int};

use super::U8X_ERR_ARGUMENT;
use super::arguments::{items, set, text};
use crate::charset::Charset;
use crate::detect::{self, CharsetSet};

/// Returns the likeliest charset of the text among count candidates, in any order.
/// NULL, 0 stands for all charsets. Of those that give the same text, the commonest is named.
/// Whatever the candidates, the answer may be U8X_CHARSET_BINARY, or UTF-16 or UTF-32 for
/// text that starts with its byte order mark.
///
/// Valid UTF-8 wins if it is a candidate, unless it is ISO-2022-JP, or UTF-16 or UTF-32
/// without a mark. *confidence, from 0 to 1, estimates the chance that converting by the
/// answer gives the right text, whatever charset it is in; below 0.9, have a look.
/// U8X_CHARSET_AUTO and U8X_CHARSET_BINARY as candidates are U8X_ERR_ARGUMENT.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_detect(
    s: *const c_char,
    len: usize,
    candidates: *const c_int,
    count: usize,
    confidence: *mut f64,
) -> c_int {
    // SAFETY: the pointers keep the header's contract.
    let (text, numbers) = unsafe { (text(s, len), items(candidates, count)) };
    let (Some(text), Some(candidates)) = (text, numbers.and_then(parse_candidates)) else {
        return U8X_ERR_ARGUMENT;
    };
    let guess = detect::detect_among(text, candidates.or_default());
    // SAFETY: the pointers keep the header's contract.
    unsafe { set(confidence, guess.confidence.into()) };
    guess.charset as c_int
}

fn parse_candidates(numbers: &[c_int]) -> Option<CharsetSet> {
    let of_text = |&number| Charset::from_number(number).filter(|&c| c != Charset::Binary);
    numbers.iter().map(of_text).collect()
}
