//! Calling C functions shaped like `u8x_lower`, and checking their `snprintf` contract.

use std::cell::RefCell;
use std::ffi::c_char;
use std::ptr;

use u8x::ffi::U8X_ERR_ARGUMENT;

use super::{Guarded, std_pieces};

/// `(s, len, dst, cap)`, with any other arguments bound by a closure.
pub trait Rewriter: Fn(*const c_char, usize, *mut c_char, usize) -> isize {}

impl<F: Fn(*const c_char, usize, *mut c_char, usize) -> isize> Rewriter for F {}

thread_local! {
    static PAGES: RefCell<[Guarded; 2]> = RefCell::new([Guarded::new(), Guarded::new()]);
}

/// Measures, then writes: the result, or the error code.
pub fn call(text: &[u8], function: impl Rewriter) -> Result<Vec<u8>, i32> {
    let measured = function(text.as_ptr().cast(), text.len(), ptr::null_mut(), 0);
    let len = usize::try_from(measured).map_err(|_| measured as i32)?;
    let mut buffer = vec![0xAA; len + 1];
    let written = function(text.as_ptr().cast(), text.len(), buffer.as_mut_ptr().cast(), len + 1);
    assert_eq!((written, buffer.pop()), (measured, Some(0)), "on {}", text.escape_ascii());
    Ok(buffer)
}

/// Checks that each capacity up to a little over the result's length gives the right
/// prefix of `expected`, with input and output both ending at an unmapped page.
pub fn check_every_cap(text: &[u8], expected: Result<&[u8], i32>, function: impl Rewriter) {
    let result = expected.unwrap_or_default();
    let mut cuts = vec![0];
    cuts.extend(std_pieces(result).iter().scan(0, |end, piece| {
        *end += piece.len();
        Some(*end)
    }));
    let status = expected.map_or_else(|code| code as isize, |result| result.len() as isize);
    let longest = result.len().max(text.len());
    PAGES.with_borrow_mut(|[input, output]| {
        let text = input.at_end(text);
        for cap in (0..longest + 6).chain([longest + 70, longest + 1100]) {
            let dst = output.at_end(&vec![0xAA; cap]);
            let returned = function(text.as_ptr().cast(), text.len(), dst.as_mut_ptr().cast(), cap);
            assert_eq!(returned, status, "cap {cap} on {}", text.escape_ascii());
            if cap > 0 {
                let end = cuts[cuts.partition_point(|&cut| cut < cap) - 1];
                assert_eq!(
                    (&dst[..end], dst[end]),
                    (&result[..end], 0),
                    "cap {cap} on {}",
                    text.escape_ascii()
                );
            }
        }
    });
}

/// Checks the treatment of NULL, of impossible lengths and of overlapping buffers.
pub fn check_contract(function: impl Rewriter) {
    let refused = U8X_ERR_ARGUMENT as isize;
    let mut buffer = *b"abcdefgh";
    let (text, dst) = (c"abc".as_ptr(), buffer.as_mut_ptr().cast::<c_char>());
    assert_eq!(function(ptr::null(), 1, dst, 8), refused);
    assert_eq!(function(text, usize::MAX, dst, 8), refused);
    assert_eq!(function(text, 3, ptr::null_mut(), 1), refused);
    assert_eq!(function(dst, 4, dst, 8), refused);
    assert_eq!(function(dst, 4, dst.wrapping_add(3), 5), refused);
    assert_eq!(function(dst.wrapping_add(3), 4, dst, 4), refused);
    assert_eq!(&buffer, b"abcdefgh", "a refused call wrote something");
    assert_eq!(function(ptr::null(), 0, ptr::null_mut(), 0), 0);
    assert_eq!(function(ptr::null(), 0, buffer.as_mut_ptr().cast(), 8), 0);
    assert_eq!(buffer[0], 0);
}
