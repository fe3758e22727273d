//! Repair, of text that has first been misread in the ways that the second text names.

#![no_main]

use u8x::charset::{Options, to_utf8};
use u8x::repair::Step;
use u8x::{Policy, collect};
use u8x_fuzz::calls;
use u8x_fuzz::input::Input;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(mut input) = Input::parse(data) else { return };
    input.use_backend();
    let options = Options { policy: Policy::Replace, ..Options::default() };
    for &mistake in input.other.iter().take(3) {
        let (_, read_as) = Step::ALL[usize::from(mistake) % Step::ALL.len()].charsets();
        let mut misread =
            collect(0, |out| to_utf8(&input.text, Some(read_as), options, out)).unwrap();
        // Some texts lose their end, and none grows without bound.
        misread.truncate(misread.len().min(6000).saturating_sub(usize::from(mistake >> 7)));
        input.text = misread.into();
    }
    calls::run_among(calls::REPAIR, &input);
});
