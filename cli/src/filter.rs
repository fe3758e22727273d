//! The library's streams, fed from a reader, with their errors placed by line and column.

use std::io::Read;

use u8x::stream::{Operation, Step, Unbounded};

use crate::finding::{Failure, Finding, Place};
use crate::position::{Columns, Position};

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
    stream: Unbounded,
    locator: Locator,
}

struct Locator {
    /// The end of the input that has been converted.
    position: Position,
    /// `None` for UTF-16 and UTF-32, where errors have only an offset.
    columns: Option<Columns>,
    /// The bytes of the source that `position` does not count. `None` if the filter sees other
    /// bytes than the source has, so that its offsets mean nothing to the user.
    skipped: Option<u64>,
}

impl Filter {
    pub fn new(operation: Operation, skipped: Option<u64>) -> Result<Self, Failure> {
        let columns = match operation {
            Operation::ToUtf8(from, _) => (!from.is_wide()).then(|| Columns::of(from)),
            _ => Some(Columns::Utf8),
        };
        let stream = Unbounded::new(operation).map_err(|why| Failure::Usage(why.to_string()))?;
        Ok(Self { stream, locator: Locator { position: Position::START, columns, skipped } })
    }

    /// For a text whose first part the filter does not see.
    #[must_use]
    pub fn starting_at(mut self, position: Position) -> Self {
        self.locator.position = position;
        self
    }

    pub fn forget_offsets(&mut self) {
        self.locator.skipped = None;
    }

    /// Filters all of `reader`.
    pub fn run(mut self, reader: impl Read, sink: Sink) -> Result<(), Failure> {
        each_piece(reader, &mut |piece| self.feed(piece, sink))?;
        self.finish(sink)
    }

    pub fn feed(&mut self, text: &[u8], sink: Sink) -> Result<(), Failure> {
        text.chunks(PIECE).try_for_each(|piece| self.locator.pass(self.stream.feed(piece), sink))
    }

    pub fn finish(&mut self, sink: Sink) -> Result<(), Failure> {
        self.locator.pass(self.stream.finish(), sink)
    }
}

impl Locator {
    fn pass(&mut self, step: Step, sink: Sink) -> Result<(), Failure> {
        sink(step.output)?;
        self.position = self.position.after(step.input, self.columns.unwrap_or(Columns::Bytes));
        let Some(error) = step.failure else { return Ok(()) };
        let (place, rest) =
            self.columns.map(|_| (self.position.into(), step.rest)).unwrap_or_default();
        let offset = self.skipped.map(|skipped| skipped + self.position.offset);
        Err(Finding::of_error(Place { offset, ..place }, error.kind, rest).into())
    }
}
