//! Another Rust archive, with the standard library's allocator and unwinding panics.

/// The length of `number` in decimal, or -1 after a caught panic if it is negative.
#[unsafe(no_mangle)]
pub extern "C" fn neighbour_digits(number: i32) -> i32 {
    std::panic::set_hook(Box::new(|_| ()));
    std::panic::catch_unwind(|| {
        assert!(number >= 0, "an expected panic");
        number.to_string().len() as i32
    })
    .unwrap_or(-1)
}
