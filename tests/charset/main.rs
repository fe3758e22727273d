//! Charset conversion through the C interface, against glibc's iconv, ICU4X and the standard
//! library.

#[path = "../support/mod.rs"]
mod support;

#[cfg(feature = "east-asian")]
mod east_asian;
mod escape;
mod iconv;
mod kernels;
mod labels;
mod legacy;
mod modes;
mod serialized;
mod wide;

use std::ffi::{c_char, c_int};
use std::ptr;

use support::{Rewriter, call};
use u8x::charset::Charset;
use u8x::ffi::*;

/// The shape of `u8x_to_utf8`.
type Converter =
    unsafe extern "C" fn(c_int, *const c_char, usize, *mut c_char, usize, u32, *mut usize) -> isize;

/// The result, or the error code and its offset.
type Outcome = Result<Vec<u8>, (i32, usize)>;

fn bind(converter: Converter, charset: Charset, flags: u32) -> impl Rewriter {
    // SAFETY: the callers pass what the header allows.
    move |s, len, dst, cap| unsafe {
        converter(charset as c_int, s, len, dst, cap, flags, ptr::null_mut())
    }
}

fn run(converter: Converter, charset: c_int, text: &[u8], flags: u32) -> Outcome {
    let mut offset = usize::MAX;
    let offset_out = &raw mut offset;
    // SAFETY: `call` passes real buffers.
    call(text, |s, len, dst, cap| unsafe {
        converter(charset, s, len, dst, cap, flags, offset_out)
    })
    .map_err(|code| (code, offset))
}

fn to_utf8(from: Charset, text: impl AsRef<[u8]>, flags: u32) -> Outcome {
    run(u8x_to_utf8, from as c_int, text.as_ref(), flags)
}

fn from_utf8(to: Charset, text: impl AsRef<[u8]>, flags: u32) -> Outcome {
    run(u8x_from_utf8, to as c_int, text.as_ref(), flags)
}

fn ok(bytes: impl AsRef<[u8]>) -> Outcome {
    Ok(bytes.as_ref().to_vec())
}

fn single_byte_charsets() -> impl Iterator<Item = Charset> {
    Charset::ALL.into_iter().filter(|charset| charset.is_single_byte())
}

/// The characters of a charset from byte 0x80 up.
fn high_chars(charset: Charset) -> Vec<char> {
    (0x80..=0xFF).filter_map(|byte| charset.decode_byte(byte)).collect()
}

/// The text without its ill-formed bytes.
fn well_formed(bytes: &[u8]) -> String {
    bytes.utf8_chunks().map(|chunk| chunk.valid()).collect()
}

/// Checks each capacity for a result that is not UTF-8, whose characters end at `cuts`.
fn check_cuts(text: &[u8], expected: &[u8], cuts: &[usize], function: impl Rewriter) {
    let mut page = support::Guarded::new();
    for cap in 1..expected.len() + 70 {
        let dst = page.at_end(&vec![0xAA; cap]);
        let returned = function(text.as_ptr().cast(), text.len(), dst.as_mut_ptr().cast(), cap);
        let end = *cuts.iter().rfind(|&&cut| cut < cap).unwrap();
        let got = (returned as usize, &dst[..end], dst[end]);
        assert_eq!(got, (expected.len(), &expected[..end], 0), "cap {cap}");
    }
}
