//! Spelling in ASCII, slugs, and approximating what a charset lacks.

#[cfg(feature = "transliterate")]
mod ascii;
#[cfg(feature = "transliterate")]
mod charsets;
#[cfg(feature = "transliterate")]
mod schemes;
#[cfg(feature = "transliterate")]
mod slug;
#[path = "../support/mod.rs"]
mod support;

use std::ffi::{CString, c_int};
use std::ptr::null_mut;

use support::Rewriter;
use u8x::ffi::*;

fn scheme(name: &str) -> c_int {
    // SAFETY: the name is terminated.
    unsafe { u8x_scheme(CString::new(name).unwrap().as_ptr()) }
}

fn speller(scheme: c_int, flags: u32) -> impl Rewriter {
    // SAFETY: the callers keep the header's contract.
    move |s, len, dst, cap| unsafe { u8x_to_ascii(scheme, s, len, dst, cap, flags, null_mut()) }
}

fn slugger(scheme: c_int, separator: &[u8], flags: u32) -> impl Rewriter {
    // SAFETY: the callers keep the header's contract.
    move |s, len, dst, cap| unsafe {
        u8x_slug(scheme, s, len, separator.as_ptr().cast(), separator.len(), dst, cap, flags)
    }
}

fn encoder(charset: c_int, flags: u32) -> impl Rewriter {
    // SAFETY: the callers keep the header's contract.
    move |s, len, dst, cap| unsafe {
        u8x_from_utf8(charset, s, len, dst, cap, U8X_TRANSLIT | flags, null_mut())
    }
}

#[test]
fn the_functions_work_just_with_the_feature() {
    let expected = match cfg!(feature = "transliterate") {
        true => Ok(b"e".to_vec()),
        false => Err(U8X_ERR_UNSUPPORTED),
    };
    let text = "é".as_bytes();
    assert_eq!(support::call(text, speller(scheme("fr"), 0)), expected);
    assert_eq!(support::call(text, slugger(scheme("de"), b"-", 0)), expected);
    assert_eq!(support::call(text, encoder(U8X_CHARSET_CP1251, 0)), expected);
}
