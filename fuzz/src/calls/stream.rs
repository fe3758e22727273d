//! Streams, beside the one-shot function that each stands for.

use std::ffi::{c_char, c_int, c_void};
use std::ptr;

use u8x::ffi::*;

use crate::input::*;
use crate::probe::{BAD_ARGUMENT, Probe, UNTOUCHED, raw};

#[derive(Clone, Copy, PartialEq)]
pub enum Job {
    Validate,
    Scrub,
    Sanitize,
    Case,
    Normalize,
    ToUtf8,
    FromUtf8,
}

/// A job with its arguments.
#[derive(Clone, Copy)]
pub struct Operation {
    pub job: Job,
    pub selector: c_int,
    pub flags: u32,
}

impl Operation {
    pub fn new(input: &Input, choice: usize) -> Self {
        let (job, selectors, meaningful) = [
            (Job::Validate, 1, 0),
            (Job::Scrub, 1, POLICIES),
            (Job::Sanitize, 1, SANITIZE_FLAGS),
            (Job::Case, CASE_MODES, CASE_FLAGS),
            (Job::Normalize, FORMS, NORMALIZE_FLAGS),
            (Job::ToUtf8, CHARSETS, CHARSET_FLAGS),
            (Job::FromUtf8, CHARSETS, FROM_UTF8_FLAGS),
        ][choice % 7];
        Self { job, selector: input.selector(selectors), flags: input.flags(meaningful) }
    }

    /// The one-shot function's result, or its error code and offset.
    pub fn at_once(self, text: &[u8]) -> Result<Vec<u8>, (isize, u64)> {
        let (Self { job, selector, flags }, (s, len)) = (self, raw(text));
        let (mut offset, mut buffer) = (0, vec![0; 12 * len + 8]);
        let (dst, cap) = (buffer.as_mut_ptr().cast(), buffer.len());
        let status = unsafe {
            let validity = u8x_validate(s, len, &mut offset);
            match job {
                Job::Validate => validity as isize,
                Job::Scrub => u8x_scrub(s, len, dst, cap, flags),
                Job::Sanitize => u8x_sanitize(s, len, dst, cap, flags),
                Job::Case => u8x_convert_case(selector, s, len, dst, cap, flags),
                Job::Normalize => u8x_normalize(selector, s, len, dst, cap, flags),
                Job::ToUtf8 => u8x_to_utf8(selector, s, len, dst, cap, flags, &mut offset),
                Job::FromUtf8 => u8x_from_utf8(selector, s, len, dst, cap, flags, &mut offset),
            }
        };
        buffer.truncate(usize::try_from(status).map_err(|_| (status, offset as u64))?);
        Ok(buffer)
    }
}

/// A stream in memory of just the size that it is told, at any alignment.
pub struct Stream {
    memory: Box<[u8]>,
    misalignment: usize,
    pub output: Vec<u8>,
}

impl Stream {
    pub fn new(operation: Operation, misalignment: usize, size: usize) -> Result<Self, c_int> {
        let memory = vec![UNTOUCHED; misalignment + size].into();
        let mut stream = Self { memory, misalignment, output: Vec::new() };
        let (Operation { job, selector, flags }, state) = (operation, stream.state());
        let status = unsafe {
            match job {
                Job::Validate => u8x_stream_init_validate(state, size, flags),
                Job::Scrub => u8x_stream_init_scrub(state, size, flags),
                Job::Sanitize => u8x_stream_init_sanitize(state, size, flags),
                Job::Case => u8x_stream_init_case(state, size, selector, flags),
                Job::Normalize => u8x_stream_init_normalize(state, size, selector, flags),
                Job::ToUtf8 => u8x_stream_init_to_utf8(state, size, selector, flags),
                Job::FromUtf8 => u8x_stream_init_from_utf8(state, size, selector, flags),
            }
        };
        if status == U8X_OK { Ok(stream) } else { Err(status) }
    }

    fn state(&mut self) -> *mut c_void {
        self.memory[self.misalignment..].as_mut_ptr().cast()
    }

    /// Calls `step` until it has no more to write.
    fn drain(
        &mut self,
        cap: usize,
        mut step: impl FnMut(*mut c_char, *mut u64) -> isize,
    ) -> Result<(), (isize, u64)> {
        let (mut buffer, mut offset) = (vec![UNTOUCHED; cap], 0);
        loop {
            match step(buffer.as_mut_ptr().cast(), &mut offset) {
                0 => return Ok(()),
                code @ ..0 => return Err((code, offset)),
                written => self.output.extend(&buffer[..written as usize]),
            }
        }
    }

    pub fn feed(&mut self, chunk: &[u8], cap: usize) -> Result<(), (isize, u64)> {
        // A copy, so that ASan sees a read past the chunk or after the call.
        let chunk: Box<[u8]> = chunk.into();
        let (state, (s, len), mut index) = (self.state(), raw(&chunk), 0);
        self.drain(cap, |dst, offset| unsafe {
            u8x_stream_feed(state, s, len, &mut index, dst, cap, offset)
        })?;
        assert_eq!(index, len);
        Ok(())
    }

    pub fn finish(&mut self, cap: usize) -> Result<(), (isize, u64)> {
        let state = self.state();
        self.drain(cap, |dst, offset| unsafe { u8x_stream_finish(state, dst, cap, offset) })
    }

    fn flush(&mut self, cap: usize) -> Result<(), (isize, u64)> {
        let state = self.state();
        self.drain(cap, |dst, offset| unsafe { u8x_stream_flush(state, dst, cap, offset) })?;
        assert!((0..=4).contains(&unsafe { u8x_stream_held(state) }));
        Ok(())
    }

    pub fn reset(&mut self) {
        assert_eq!(unsafe { u8x_stream_reset(self.state()) }, U8X_OK);
        self.output.clear();
    }
}

/// Makes the stream's calls in any order, with any sizes.
pub fn misuse(input: &Input, probe: &mut Probe) {
    let operation = Operation::new(input, input.size(0));
    let size = u8x_stream_size() - usize::from(input.size(1) == 1);
    let Ok(mut stream) = Stream::new(operation, input.size(2) % 16, size) else { return };
    let (s, len) = raw(&input.text);
    for &action in input.other.iter().take(16) {
        let cap = usize::from(action / 5);
        let status = match action % 5 {
            0 => stream.feed(&input.text, cap),
            1 => stream.finish(cap),
            2 => {
                let (mut index, mut buffer) = (input.size(3), vec![0; cap]);
                let dst = buffer.as_mut_ptr();
                let written = unsafe {
                    u8x_stream_feed(stream.state(), s, len, &mut index, dst, cap, ptr::null_mut())
                };
                assert!(written <= cap as isize && (written == BAD_ARGUMENT || index <= len));
                Ok(())
            }
            3 => stream.flush(cap),
            _ => {
                stream.reset();
                Ok(())
            }
        };
        probe.number(status.err().map_or(0, |(code, _)| code));
    }
}
