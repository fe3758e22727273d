//! Detecting, and converting by the guess, whole and by line.

#![no_main]

use u8x::charset::{Charset, Options, to_utf8};
use u8x::{Policy, collect};
use u8x_fuzz::calls;
use u8x_fuzz::input::Input;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(input) = Input::parse(data) else { return };
    input.use_backend();
    calls::run_among(calls::DETECTION, &input);

    let text = &input.text[..];
    let lines: Vec<_> = u8x::detect::lines(text, &[]).collect();
    assert_eq!(lines.iter().flat_map(|line| line.bytes).copied().collect::<Vec<_>>(), text);
    assert!(lines.iter().all(|line| (0.0..=1.0).contains(&line.guess.confidence)));

    let options =
        Options { policy: Policy::Replace, by_line: input.choice % 2 == 0, ..Options::default() };
    match collect(0, |out| to_utf8(text, None::<Charset>, options, out)) {
        Ok(converted) => assert!(str::from_utf8(&converted).is_ok()),
        Err(error) => assert_eq!(error.kind, u8x::ErrorKind::Binary),
    }
});
