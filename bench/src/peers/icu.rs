//! ICU4C, through `icu.cpp`.

use std::ffi::{CStr, c_char};

use crate::contender::{Answer, Contender};
use crate::rows::Operation;

pub const NAME: &str = "ICU4C";

type Rewrite = unsafe extern "C" fn(*const u8, usize, *mut u8, usize) -> isize;

unsafe extern "C" {
    fn peer_icu_version() -> *const c_char;
    fn peer_icu_length(s: *const u8, len: usize) -> isize;
    fn peer_icu_graphemes(s: *const u8, len: usize) -> isize;
    fn peer_icu_skip(s: *const u8, len: usize, count: usize) -> isize;
    fn peer_icu_code_points(s: *const u8, len: usize, dst: *mut u32) -> isize;
    fn peer_icu_find(s: *const u8, len: usize, needle: *const u8, needle_len: usize) -> isize;
    fn peer_icu_detect(s: *const u8, len: usize) -> *const c_char;
    fn peer_icu_lower(s: *const u8, len: usize, dst: *mut u8, cap: usize) -> isize;
    fn peer_icu_upper(s: *const u8, len: usize, dst: *mut u8, cap: usize) -> isize;
    fn peer_icu_fold(s: *const u8, len: usize, dst: *mut u8, cap: usize) -> isize;
    fn peer_icu_nfc(s: *const u8, len: usize, dst: *mut u8, cap: usize) -> isize;
    fn peer_icu_nfd(s: *const u8, len: usize, dst: *mut u8, cap: usize) -> isize;
    fn peer_icu_nfkc(s: *const u8, len: usize, dst: *mut u8, cap: usize) -> isize;
    fn peer_icu_from_cp1251(s: *const u8, len: usize, dst: *mut u8, cap: usize) -> isize;
    fn peer_icu_to_cp1251(s: *const u8, len: usize, dst: *mut u8, cap: usize) -> isize;
}

pub fn version() -> String {
    // SAFETY: the function returns a string literal.
    unsafe { CStr::from_ptr(peer_icu_version()) }.to_string_lossy().into_owned()
}

pub fn contender(operation: Operation) -> Option<Contender> {
    // SAFETY: each call gets the pointer and length of live slices, and `Scratch` has room
    // for a code point per input byte. The detector returns a static C string.
    Some(unsafe {
        match operation {
            Operation::Validate => Contender::new(NAME, |call, _| {
                Answer::from(peer_icu_length(call.text.as_ptr(), call.text.len()) >= 0)
            }),
            Operation::Length => Contender::new(NAME, |call, _| {
                Answer::Number(peer_icu_length(call.text.as_ptr(), call.text.len()))
            }),
            Operation::Substring => Contender::new(NAME, |call, _| {
                Answer::Number(peer_icu_skip(call.text.as_ptr(), call.text.len(), call.start))
            }),
            Operation::CodePoints => Contender::new(NAME, |call, scratch| {
                let dst = scratch.code_points.as_mut_ptr();
                Answer::CodePoints(peer_icu_code_points(call.text.as_ptr(), call.text.len(), dst))
            }),
            Operation::Find => Contender::new(NAME, |call, _| {
                let (text, needle) = (call.text, call.needle);
                Answer::Number(peer_icu_find(
                    text.as_ptr(),
                    text.len(),
                    needle.as_ptr(),
                    needle.len(),
                ))
            }),
            Operation::Graphemes => Contender::new(NAME, |call, _| {
                Answer::Number(peer_icu_graphemes(call.text.as_ptr(), call.text.len()))
            }),
            Operation::Detect => Contender::new(NAME, |call, _| {
                let name = CStr::from_ptr(peer_icu_detect(call.text.as_ptr(), call.text.len()));
                Answer::from(name == c"windows-1251")
            }),
            Operation::Lower => rewriter(peer_icu_lower),
            Operation::Upper => rewriter(peer_icu_upper),
            Operation::Fold => rewriter(peer_icu_fold),
            Operation::Nfc => rewriter(peer_icu_nfc),
            Operation::Nfd => rewriter(peer_icu_nfd),
            Operation::Nfkc => rewriter(peer_icu_nfkc),
            Operation::FromCp1251 => rewriter(peer_icu_from_cp1251),
            Operation::ToCp1251 => rewriter(peer_icu_to_cp1251),
            _ => return None,
        }
    })
}

fn rewriter(rewrite: Rewrite) -> Contender {
    Contender::new(NAME, move |call, scratch| {
        let dst = &mut scratch.bytes;
        // SAFETY: both pairs of pointer and length come from live slices.
        Answer::Bytes(unsafe {
            rewrite(call.text.as_ptr(), call.text.len(), dst.as_mut_ptr(), dst.len())
        })
    })
}
