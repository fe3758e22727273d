//! simdutf, through `simdutf.cpp`, held to the instruction set of the backend it faces.

use std::ffi::{CStr, c_char};

use crate::contender::{Answer, Backend, Contender};
use crate::rows::Operation;

const NAME: &str = "simdutf";

unsafe extern "C" {
    fn peer_simdutf_version() -> *const c_char;
    fn peer_simdutf_use(name: *const c_char);
    fn peer_simdutf_validate(s: *const u8, len: usize) -> bool;
    fn peer_simdutf_count(s: *const u8, len: usize) -> usize;
    fn peer_simdutf_code_points(s: *const u8, len: usize, dst: *mut u32) -> usize;
}

pub fn version() -> String {
    // SAFETY: the function returns a string literal.
    unsafe { CStr::from_ptr(peer_simdutf_version()) }.to_string_lossy().into_owned()
}

pub fn contenders(operation: Operation) -> Vec<Contender> {
    [(Backend::Avx512, c"icelake"), (Backend::Avx2, c"haswell"), (Backend::Neon, c"arm64")]
        .into_iter()
        .filter_map(|(backend, implementation)| {
            // SAFETY: the name is a C string.
            let choose = move || unsafe { peer_simdutf_use(implementation.as_ptr()) };
            Some(contender(operation)?.on(backend, choose))
        })
        .collect()
}

fn contender(operation: Operation) -> Option<Contender> {
    // SAFETY: each call gets the pointer and length of a live slice, and `Scratch` has room
    // for a code point per input byte.
    Some(unsafe {
        match operation {
            Operation::Validate => Contender::new(NAME, |call, _| {
                Answer::from(peer_simdutf_validate(call.text.as_ptr(), call.text.len()))
            }),
            Operation::Length => Contender::new(NAME, |call, _| {
                let (s, len) = (call.text.as_ptr(), call.text.len());
                Answer::from(peer_simdutf_validate(s, len).then(|| peer_simdutf_count(s, len)))
            }),
            Operation::CodePoints => Contender::new(NAME, |call, scratch| {
                let dst = scratch.code_points.as_mut_ptr();
                let count = peer_simdutf_code_points(call.text.as_ptr(), call.text.len(), dst);
                Answer::CodePoints(count.cast_signed())
            }),
            _ => return None,
        }
    })
}
