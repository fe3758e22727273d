//! Converting text that comes in chunks, into buffers of any size.
//!
//! Each job knows where its input may be cut without changing the result. A
//! stream runs the job's one-shot function on the pieces between such cuts,
//! and holds back what follows the last one.
//!
//! ```
//! use u8x::Policy;
//! use u8x::stream::{Operation, Stream};
//!
//! let mut stream = Stream::new(Operation::Scrub(Policy::Replace))?;
//! let (mut buffer, mut result) = ([0; 64], Vec::new());
//! for mut chunk in [&b"caf\xC3"[..], b"\xA9 \xC3"] {
//!     while let written @ 1.. = stream.feed(&mut chunk, &mut buffer)? {
//!         result.extend_from_slice(&buffer[..written]);
//!     }
//! }
//! while let written @ 1.. = stream.finish(&mut buffer)? {
//!     result.extend_from_slice(&buffer[..written]);
//! }
//! assert_eq!(result, "café \u{FFFD}".as_bytes());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod converter;
mod operation;
mod unbounded;

use core::fmt;
use core::ops::Range;

use converter::Converter;
pub use operation::Operation;
pub use unbounded::{Step, Unbounded};

use crate::{ErrorKind, utf8};

/// The smallest output buffer: room for one character.
pub const MIN_OUTPUT: usize = 4;

/// The longest run of characters that depend on each other, in bytes, that is sure to pass.
pub const HOLD_BACK: usize = 4096;

/// The longest run, and the character that shows it to have ended.
const WINDOW: usize = HOLD_BACK + 4;

/// How much input is added to the held bytes at a time.
const STEP: usize = 240;

/// That of ASCII in UTF-32. Hardly any text grows more.
const USUAL_GROWTH: usize = 4;

/// No run of dependent characters grows more than this.
const RUN_GROWTH: usize = 3;

/// That of U+FDFA in NFKC.
const MOST_GROWTH: usize = 11;

/// The result of the longest run, of the character that starts it and of the step that ends it.
const READY: usize = RUN_GROWTH * WINDOW + MOST_GROWTH * (STEP + 4);

/// A failure and its place in the whole input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error {
    /// The cause.
    pub kind: ErrorKind,
    /// The offset in bytes from the start of the first chunk.
    pub offset: u64,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} at offset {}", self.kind, self.offset)
    }
}

impl core::error::Error for Error {}

/// An operation under way. However the input is cut, the output is that of one call on all of it.
#[derive(Clone)]
pub struct Stream {
    converter: Converter,
    is_finished: bool,
    /// Input whose result depends on what follows.
    held: [u8; WINDOW],
    held_len: usize,
    /// Output that the caller had no room for.
    ready: [u8; READY],
    undelivered: Range<usize>,
}

impl Stream {
    /// Fails with [`ErrorKind::Unsupported`] for an operation that needs the whole text at once.
    #[inline(always)]
    pub fn new(operation: Operation) -> Result<Self, ErrorKind> {
        Ok(Self {
            converter: Converter::new(operation)?,
            is_finished: false,
            held: [0; WINDOW],
            held_len: 0,
            ready: [0; READY],
            undelivered: 0..0,
        })
    }

    /// Forgets the text so far and any failure.
    pub fn reset(&mut self) {
        self.converter.reset();
        self.is_finished = false;
        self.held_len = 0;
        self.undelivered = 0..0;
    }

    /// Takes bytes off the front of `input`, and returns how many it wrote to `output`.
    /// Call it until that is 0: then `input` is empty.
    ///
    /// The result of the text before a failure comes first. The failure then stays until
    /// [`Stream::reset`]. An `output` shorter than [`MIN_OUTPUT`], or input after
    /// [`Stream::finish`], gives [`ErrorKind::Argument`] and changes nothing.
    pub fn feed(&mut self, input: &mut &[u8], output: &mut [u8]) -> Result<usize, Error> {
        self.check_room(output)?;
        if self.is_finished {
            return Err(self
                .converter
                .failure
                .unwrap_or(self.converter.error(ErrorKind::Argument)));
        }
        let mut written = self.deliver(output);
        while self.can_convert() && !input.is_empty() {
            let room = &mut output[written..];
            written += self.pass_through(input, room).unwrap_or_else(|| {
                self.gather(input);
                self.deliver(room)
            });
        }
        self.outcome(written)
    }

    /// Ends the text, and writes what was held back. Call it until it returns 0.
    pub fn finish(&mut self, output: &mut [u8]) -> Result<usize, Error> {
        self.check_room(output)?;
        self.is_finished = true;
        self.release(self.held_len, output)
    }

    /// Writes the whole characters that were held back, as if the text ended after them. Call it
    /// until it returns 0.
    ///
    /// More input may follow. It cannot change what is out, so where it would have (a mark after
    /// the last letter), the output differs from that of one call on all the text.
    pub fn flush(&mut self, output: &mut [u8]) -> Result<usize, Error> {
        self.check_room(output)?;
        self.release(self.converter.operation.complete_len(&self.held[..self.held_len]), output)
    }

    /// The number of input bytes that have been taken, and whose result waits for more input.
    pub fn held_len(&self) -> usize {
        if self.converter.failure.is_some() { 0 } else { self.held_len }
    }

    /// Converts the first `cut` held bytes as a last piece, once all earlier output is delivered.
    fn release(&mut self, cut: usize, output: &mut [u8]) -> Result<usize, Error> {
        let mut written = self.deliver(output);
        if self.can_convert() {
            self.convert_held(cut, true);
            self.forget_held(cut);
            written += self.deliver(&mut output[written..]);
        }
        self.outcome(written)
    }

    fn forget_held(&mut self, cut: usize) {
        self.held.copy_within(cut..self.held_len, 0);
        self.held_len -= cut;
    }

    fn check_room(&self, output: &[u8]) -> Result<(), Error> {
        if output.len() < MIN_OUTPUT && self.converter.operation.writes() {
            return Err(self.converter.error(ErrorKind::Argument));
        }
        Ok(())
    }

    fn can_convert(&self) -> bool {
        self.undelivered.is_empty() && self.converter.failure.is_none()
    }

    fn outcome(&self, written: usize) -> Result<usize, Error> {
        self.converter.failure.filter(|_| written == 0).map_or(Ok(written), Err)
    }

    /// Converts a piece from the caller's input straight into the caller's output, if it can.
    fn pass_through(&mut self, input: &mut &[u8], room: &mut [u8]) -> Option<usize> {
        let operation = self.converter.operation;
        let fitting = if operation.writes() { room.len() / USUAL_GROWTH } else { WINDOW };
        if self.held_len > 0 || fitting < input.len().min(STEP) {
            return None;
        }
        let window = &input[..input.len().min(fitting).min(WINDOW)];
        let cut = Some(self.converter.cut(window)).filter(|&cut| cut > 0)?;
        let written = self.converter.convert(window, cut, false, room)?;
        *input = &input[cut..];
        Some(written)
    }

    /// Adds a step of input to the held bytes, and converts those that it settles.
    fn gather(&mut self, input: &mut &[u8]) {
        let taken = input.len().min(STEP).min(WINDOW - self.held_len);
        self.held[self.held_len..][..taken].copy_from_slice(&input[..taken]);
        self.held_len += taken;

        let cut = self.converter.cut(&self.held[..self.held_len]);
        if cut == 0 {
            if self.held_len == WINDOW {
                self.converter.fail(ErrorKind::HoldBack);
            }
            *input = &input[taken..];
            return;
        }
        self.convert_held(cut, false);
        let unsettled = self.held_len - cut;
        if unsettled <= taken && taken < input.len() {
            // With nothing held, the rest of a long chunk needs no copying.
            *input = &input[taken - unsettled..];
            self.held_len = 0;
        } else {
            *input = &input[taken..];
            self.forget_held(cut);
        }
    }

    fn convert_held(&mut self, cut: usize, is_last: bool) {
        match self.converter.convert(&self.held[..self.held_len], cut, is_last, &mut self.ready) {
            Some(written) => self.undelivered = 0..written,
            None => self.converter.fail(ErrorKind::HoldBack),
        }
    }

    /// Moves as many whole characters of waiting output as fit.
    fn deliver(&mut self, room: &mut [u8]) -> usize {
        let waiting = &self.ready[self.undelivered.clone()];
        let len = if self.converter.operation.writes_utf8() {
            utf8::char_start(waiting, room.len())
        } else {
            waiting.len().min(room.len())
        };
        room[..len].copy_from_slice(&waiting[..len]);
        self.undelivered.start += len;
        len
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Stream")
            .field("operation", &self.converter.operation)
            .finish_non_exhaustive()
    }
}
