//! Words, line breaks and wrapping.

#![no_main]

use u8x_fuzz::calls;
use u8x_fuzz::input::Input;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(input) = Input::parse(data) else { return };
    input.use_backend();
    calls::run_among(calls::BREAKING, &input);
});
