//! Every C entry point, with arbitrary bytes, flags and capacities.

#![no_main]

use u8x_fuzz::calls;
use u8x_fuzz::input::Input;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(input) = Input::parse(data) else { return };
    input.use_backend();
    calls::run(&input);
});
