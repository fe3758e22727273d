//! Runs a C stream as a daemon would, and the one-shot function that it must equal.

use std::ffi::{c_char, c_int, c_void};
use std::ptr::null_mut;

use u8x::ffi::*;

use crate::support::{Rng, call};

/// An operation, with its mode, form or charset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Validate,
    Scrub,
    Case(c_int),
    Normalize(c_int),
    ToUtf8(c_int),
    FromUtf8(c_int),
    Sanitize,
}

#[derive(Clone, Copy, Debug)]
pub struct Job(pub Kind, pub u32);

/// All the output, and the error code and offset that ended it.
#[derive(Debug, Default, PartialEq)]
pub struct Outcome {
    pub output: Vec<u8>,
    pub failure: Option<(c_int, u64)>,
}

impl Job {
    pub fn init(self, memory: &mut [u8]) -> c_int {
        let (Self(kind, flags), size) = (self, memory.len());
        let stream = memory.as_mut_ptr().cast();
        // SAFETY: the memory is a live slice.
        unsafe {
            match kind {
                Kind::Validate => u8x_stream_init_validate(stream, size, flags),
                Kind::Scrub => u8x_stream_init_scrub(stream, size, flags),
                Kind::Case(mode) => u8x_stream_init_case(stream, size, mode, flags),
                Kind::Normalize(form) => u8x_stream_init_normalize(stream, size, form, flags),
                Kind::ToUtf8(from) => u8x_stream_init_to_utf8(stream, size, from, flags),
                Kind::FromUtf8(to) => u8x_stream_init_from_utf8(stream, size, to, flags),
                Kind::Sanitize => u8x_stream_init_sanitize(stream, size, flags),
            }
        }
    }

    fn call(self, text: &[u8], error_offset: &mut usize) -> Result<Vec<u8>, c_int> {
        let Self(kind, flags) = self;
        let place = &raw mut *error_offset;
        // SAFETY: `call` passes live buffers, and `error_offset` outlives the calls.
        call(text, |s: *const c_char, len, dst: *mut c_char, cap| unsafe {
            let validity = u8x_validate(s, len, place);
            match kind {
                Kind::Validate if validity != U8X_OK => validity as isize,
                Kind::Validate => u8x_scrub(s, 0, dst, cap, 0),
                Kind::Scrub => u8x_scrub(s, len, dst, cap, flags),
                Kind::Case(mode) => u8x_convert_case(mode, s, len, dst, cap, flags),
                Kind::Normalize(form) => u8x_normalize(form, s, len, dst, cap, flags),
                Kind::ToUtf8(from) => u8x_to_utf8(from, s, len, dst, cap, flags, place),
                Kind::FromUtf8(to) => u8x_from_utf8(to, s, len, dst, cap, flags, place),
                Kind::Sanitize => u8x_sanitize(s, len, dst, cap, flags),
            }
        })
    }

    /// Whether the one-shot function takes these arguments.
    pub fn is_valid(self) -> bool {
        self.call(b"", &mut 0) != Err(U8X_ERR_ARGUMENT)
    }

    /// The one-shot result; after a failure, that of the text before it.
    pub fn at_once(self, text: &[u8]) -> Outcome {
        let mut offset = 0;
        match self.call(text, &mut offset) {
            Ok(output) => Outcome { output, failure: None },
            Err(code) => {
                assert_ne!(code, U8X_ERR_ARGUMENT, "{self:?}");
                Outcome { failure: Some((code, offset as u64)), ..self.at_once(&text[..offset]) }
            }
        }
    }

    /// Streams `text` in chunks of `chunk` bytes into a buffer of `cap`.
    pub fn evenly(self, text: &[u8], chunk: usize, cap: usize) -> Outcome {
        Driver::new(self).run(text, || chunk, || cap)
    }
}

pub struct Driver {
    memory: Vec<u8>,
}

impl Driver {
    pub fn new(job: Job) -> Self {
        let mut memory = vec![0xAA; u8x_stream_size()];
        assert_eq!(job.init(&mut memory), U8X_OK, "{job:?}");
        Self { memory }
    }

    fn stream(&mut self) -> *mut c_void {
        self.memory.as_mut_ptr().cast()
    }

    /// One call of feed, or of finish if there is no chunk.
    pub fn step(
        &mut self,
        chunk: Option<(&[u8], &mut usize)>,
        cap: usize,
    ) -> Result<Vec<u8>, (c_int, u64)> {
        let (mut buffer, mut offset) = (vec![0; cap], u64::MAX);
        let dst = if cap == 0 { null_mut() } else { buffer.as_mut_ptr().cast() };
        // SAFETY: every pointer is to live memory of the stated length.
        let written = unsafe {
            match chunk {
                Some((chunk, index)) => {
                    let (s, len) = (chunk.as_ptr().cast(), chunk.len());
                    u8x_stream_feed(self.stream(), s, len, index, dst, cap, &mut offset)
                }
                None => u8x_stream_finish(self.stream(), dst, cap, &mut offset),
            }
        };
        buffer.truncate(usize::try_from(written).map_err(|_| (written as c_int, offset))?);
        Ok(buffer)
    }

    /// Feeds a whole chunk, or finishes. Returns false after a failure.
    fn drain(
        &mut self,
        chunk: Option<&[u8]>,
        cap: &mut impl FnMut() -> usize,
        outcome: &mut Outcome,
    ) -> bool {
        let mut index = 0;
        loop {
            match self.step(chunk.map(|chunk| (chunk, &mut index)), cap()) {
                Ok(bytes) if bytes.is_empty() => break,
                Ok(bytes) => outcome.output.extend(bytes),
                Err(failure) => {
                    outcome.failure = Some(failure);
                    return false;
                }
            }
        }
        assert_eq!(index, chunk.unwrap_or_default().len(), "0 came with input left");
        true
    }

    /// What comes out for `chunk`, without finishing.
    pub fn feed(&mut self, chunk: &[u8]) -> Outcome {
        let mut outcome = Outcome::default();
        self.drain(Some(chunk), &mut || 4096, &mut outcome);
        outcome
    }

    /// What a flush brings out, through the smallest buffer.
    pub fn flush(&mut self) -> Vec<u8> {
        let (mut output, mut buffer) = (Vec::new(), [0; U8X_STREAM_MIN_OUTPUT]);
        loop {
            let (dst, cap) = (buffer.as_mut_ptr().cast(), buffer.len());
            // SAFETY: the memory holds a stream, and the buffer is live.
            let written = unsafe { u8x_stream_flush(self.stream(), dst, cap, null_mut()) };
            if written == 0 {
                return output;
            }
            output.extend(&buffer[..usize::try_from(written).expect("the flush succeeds")]);
        }
    }

    pub fn held(&mut self) -> isize {
        // SAFETY: the memory holds a stream.
        unsafe { u8x_stream_held(self.stream()) }
    }

    /// Resets the stream and runs all of `text` through it.
    pub fn run(
        &mut self,
        mut text: &[u8],
        mut chunk_len: impl FnMut() -> usize,
        mut cap: impl FnMut() -> usize,
    ) -> Outcome {
        // SAFETY: the memory holds a stream.
        assert_eq!(unsafe { u8x_stream_reset(self.stream()) }, U8X_OK);
        let mut outcome = Outcome::default();
        while !text.is_empty() {
            let (chunk, rest) = text.split_at(chunk_len().min(text.len()));
            if !self.drain(Some(chunk), &mut cap, &mut outcome) {
                return outcome;
            }
            text = rest;
        }
        self.drain(None, &mut cap, &mut outcome);
        outcome
    }

    /// Runs `text` with chunks, empty ones too, and buffers of changing sizes.
    pub fn run_randomly(&mut self, text: &[u8], rng: &mut Rng) -> Outcome {
        let longest_chunk = rng.pick(&[1, 3, 20, 700, 3 * U8X_STREAM_HOLD_BACK]);
        let most_spare = rng.pick(&[0, 5, 100, 2000, 5 * U8X_STREAM_HOLD_BACK]);
        let most_spare = most_spare.min(longest_chunk * 40);
        let mut caps = Rng::new(rng.next());
        let cap = || U8X_STREAM_MIN_OUTPUT + caps.below(most_spare + 1);
        self.run(text, || rng.below(longest_chunk + 1), cap)
    }
}
