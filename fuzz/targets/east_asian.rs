//! The streams from and to the East Asian charsets, against the one-shot functions.

#![no_main]

use u8x::ffi::{U8X_CHARSET_EUC_KR, U8X_CHARSET_SHIFT_JIS};
use u8x_fuzz::calls::stream::{Job, Operation};
use u8x_fuzz::input::{CHARSET_FLAGS, FROM_UTF8_FLAGS, Input};
use u8x_fuzz::pouring;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(input) = Input::parse(data) else { return };
    input.use_backend();
    let (job, meaningful) =
        [(Job::ToUtf8, CHARSET_FLAGS), (Job::FromUtf8, FROM_UTF8_FLAGS)][input.choice % 2];
    let (first, last) = (U8X_CHARSET_SHIFT_JIS, U8X_CHARSET_EUC_KR);
    let selector = first.wrapping_add(input.selector(last - first + 1));
    pouring::check(Operation { job, selector, flags: input.flags(meaningful) }, &input);
});
