//! Every stream, against its one-shot function.

#![no_main]

use u8x_fuzz::calls::stream::Operation;
use u8x_fuzz::input::Input;
use u8x_fuzz::pouring;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(input) = Input::parse(data) else { return };
    input.use_backend();
    pouring::check(Operation::new(&input, input.choice), &input);
});
