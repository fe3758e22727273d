//! A stream for programs that have a heap, which takes every text that the one-shot function takes.

use alloc::vec::Vec;

use super::converter::Converter;
use super::{Error, HOLD_BACK, Operation};
use crate::ErrorKind;

/// Like [`Stream`](super::Stream), but its memory grows with the longest run of dependent
/// characters, so that it never fails with [`ErrorKind::HoldBack`].
///
/// ```
/// use u8x::stream::{Operation, Unbounded};
///
/// let mut stream = Unbounded::new(Operation::Sanitize(Default::default()))?;
/// let line = format!("a\u{202B}{}", "word ".repeat(2000));
/// let mut result = stream.feed(line.as_bytes()).output.to_vec();
/// result.extend(stream.finish().output);
/// assert_eq!(result, line.replace('\u{202B}', "").as_bytes());
/// # Ok::<(), u8x::ErrorKind>(())
/// ```
pub struct Unbounded {
    converter: Converter,
    held: Vec<u8>,
    /// How much of `held` the last step converted.
    spent: usize,
    /// A long run is searched for its end again only once it has doubled.
    next_search: usize,
    room: Vec<u8>,
}

/// What one call did.
#[derive(Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// The input that was converted, which may have been held from earlier calls.
    pub input: &'a [u8],
    /// Its result.
    pub output: &'a [u8],
    /// The input that is still held. After a failure it starts with the cause.
    pub rest: &'a [u8],
    /// What ended the stream. Nothing more is converted after it.
    pub failure: Option<Error>,
}

impl Unbounded {
    /// Fails as [`Stream::new`](super::Stream::new) does.
    pub fn new(operation: Operation) -> Result<Self, ErrorKind> {
        let converter = Converter::new(operation)?;
        Ok(Self { converter, held: Vec::new(), spent: 0, next_search: 0, room: Vec::new() })
    }

    /// Adds `input`, and converts all that it settles.
    pub fn feed(&mut self, input: &[u8]) -> Step<'_> {
        self.held.drain(..self.spent);
        self.held.extend_from_slice(input);
        let mut cut = 0;
        if self.held.len() > self.next_search {
            cut = self.converter.cut(&self.held);
            let run = self.held.len() - cut;
            self.next_search = if run > HOLD_BACK { 2 * run } else { 0 };
        }
        self.convert(cut, false)
    }

    /// Ends the text, and converts what was held back.
    pub fn finish(&mut self) -> Step<'_> {
        self.held.drain(..self.spent);
        self.convert(self.held.len(), true)
    }

    fn convert(&mut self, cut: usize, is_last: bool) -> Step<'_> {
        let (start, mut wanted) = (self.converter.offset(), 2 * cut + 16);
        let mut written = 0;
        while self.converter.failure.is_none() && (cut > 0 || is_last) {
            self.room.resize(wanted.max(self.room.len()), 0);
            if let Some(length) = self.converter.convert(&self.held, cut, is_last, &mut self.room) {
                written = length;
                break;
            }
            wanted = 2 * self.room.len();
        }
        self.spent = (self.converter.offset() - start) as usize;
        let (input, rest) = self.held.split_at(self.spent);
        Step { input, output: &self.room[..written], rest, failure: self.converter.failure }
    }
}
