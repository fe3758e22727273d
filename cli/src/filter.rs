//! The library's streams, fed from a reader, with their errors placed by line and column.

use std::io::Read;

use u8x::stream::{self, Operation, Stream};

use crate::position::{Columns, Locator, Position};
use crate::report::{Failure, Finding, Place};

/// Small enough for input and output to stay in the second-level cache.
const PIECE: usize = 128 * 1024;

/// Where rewritten text goes.
pub type Sink<'a> = &'a mut dyn FnMut(&[u8]) -> Result<(), Failure>;

pub fn each_piece(mut reader: impl Read, sink: Sink) -> Result<(), Failure> {
    let mut buffer = vec![0; PIECE];
    loop {
        match reader.read(&mut buffer)? {
            0 => return Ok(()),
            count => sink(&buffer[..count])?,
        }
    }
}

pub struct Filter {
    stream: Box<Stream>,
    output: Vec<u8>,
    /// `None` for UTF-16 and UTF-32, where errors have only an offset.
    locator: Option<Locator>,
    /// The bytes of the source before those that the filter sees. `None` if it sees the output of
    /// another filter, so that its offsets mean nothing to the user.
    skipped: Option<u64>,
}

impl Filter {
    pub fn new(operation: Operation, skipped: Option<u64>) -> Result<Self, Failure> {
        let columns = match operation {
            Operation::ToUtf8(from, _) if from.is_wide() => None,
            Operation::ToUtf8(from, _) if from.is_single_byte() => Some(Columns::Bytes),
            _ => Some(Columns::Utf8),
        };
        let stream = Stream::new(operation).map_err(|why| Failure::Usage(why.to_string()))?;
        Ok(Self {
            stream: Box::new(stream),
            output: vec![0; 2 * PIECE + 4096],
            locator: columns.map(Locator::new),
            skipped,
        })
    }

    /// Filters all of `reader`.
    pub fn run(mut self, reader: impl Read, sink: Sink) -> Result<(), Failure> {
        each_piece(reader, &mut |piece| self.feed(piece, sink))?;
        self.finish(sink)
    }

    pub fn feed(&mut self, piece: &[u8], sink: Sink) -> Result<(), Failure> {
        let mut rest = piece;
        self.drain(piece, sink, |stream, output| stream.feed(&mut rest, output))?;
        if let Some(locator) = &mut self.locator {
            locator.pass(piece);
        }
        Ok(())
    }

    pub fn finish(&mut self, sink: Sink) -> Result<(), Failure> {
        self.drain(&[], sink, Stream::finish)
    }

    fn drain(
        &mut self,
        piece: &[u8],
        sink: Sink,
        mut step: impl FnMut(&mut Stream, &mut [u8]) -> Result<usize, stream::Error>,
    ) -> Result<(), Failure> {
        loop {
            match step(&mut self.stream, &mut self.output) {
                Ok(0) => return Ok(()),
                Ok(count) => sink(&self.output[..count])?,
                Err(error) => return Err(Failure::Text(self.explain(error, piece))),
            }
        }
    }

    fn explain(&self, error: stream::Error, piece: &[u8]) -> Finding {
        let found: Option<(Position, Vec<u8>)> =
            self.locator.as_ref().and_then(|locator| locator.find(error.offset, piece));
        let (place, rest) = found.map(|(at, rest)| (Place::from(at), rest)).unwrap_or_default();
        let offset = self.skipped.map(|skipped| skipped + error.offset);
        Finding::of_error(Place { offset, ..place }, error.kind, &rest)
    }
}
