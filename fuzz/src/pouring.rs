//! However its text is cut, a stream gives what the one-shot function gives.

use u8x::ffi::*;

use crate::calls::stream::{Job, Operation, Stream};
use crate::input::Input;

/// Feeds the text in chunks whose lengths the second text gives, over and over.
fn pour(stream: &mut Stream, input: &Input) -> Result<(), (isize, u64)> {
    let cap = U8X_STREAM_MIN_OUTPUT + (input.cap >> (input.size(0) % 16));
    let square = |&byte: &u8| usize::from(byte).pow(if byte < 0x40 { 1 } else { 2 }) / 2;
    let last = input.size(1).max(1);
    let mut lengths = input.other.iter().take(8).map(square).chain([last]).cycle();
    let mut rest = &input.text[..];
    while !rest.is_empty() {
        let chunk;
        (chunk, rest) = rest.split_at(lengths.next().unwrap().min(rest.len()));
        stream.feed(chunk, cap)?;
    }
    stream.finish(cap)
}

pub fn check(operation: Operation, input: &Input) {
    let expected = operation.at_once(&input.text);
    let mut stream = match Stream::new(operation, input.size(2) % 16, u8x_stream_size()) {
        Ok(stream) => stream,
        Err(U8X_ERR_UNSUPPORTED | U8X_ERR_BINARY) => return,
        Err(_) if operation.job == Job::Validate => return assert_ne!(operation.flags, 0),
        Err(code) => return assert_eq!(expected.map_err(|error| error.0), Err(code as isize)),
    };
    // What an earlier text left behind must not count.
    let _ = stream.feed(&input.other, 64);
    stream.reset();

    match pour(&mut stream, input) {
        Ok(()) => assert_eq!(Ok(stream.output), expected),
        Err((code, _)) if code == U8X_ERR_HOLD_BACK as isize => {
            assert!(input.text.len() > U8X_STREAM_HOLD_BACK);
            assert!(expected.is_err() || expected.unwrap().starts_with(&stream.output));
        }
        Err(error) => {
            assert_eq!(Err(error), expected);
            assert_eq!(stream.finish(64), Err(error), "an error stays");
            assert_eq!(Ok(stream.output), operation.at_once(&input.text[..error.1 as usize]));
        }
    }
}
