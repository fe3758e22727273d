//! Each backend gives the answers that scalar gives.

#![no_main]

use u8x_fuzz::input::Input;
use u8x_fuzz::{BACKENDS, calls, use_backend};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(input) = Input::parse(data) else { return };
    let run_on = |backend| {
        use_backend(backend);
        calls::run(&input)
    };
    let expected = run_on(BACKENDS[0]);
    for backend in &BACKENDS[1..] {
        assert_eq!(run_on(backend), expected, "{backend:?} differs from scalar");
    }
});
