//! Reads text in large blocks of whole lines, so that memory does not grow with the file.

use std::io::{self, Read};

use crate::position::{Columns, Position};

const BLOCK: usize = 4 << 20;

pub struct Blocks<R> {
    reader: R,
    buffer: Vec<u8>,
    /// The length and the start of the block that was handed out last.
    length: usize,
    start: Position,
}

impl<R: Read> Blocks<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, buffer: Vec::new(), length: 0, start: Position::START }
    }

    /// The next block and where it starts.
    pub fn next(&mut self) -> io::Result<Option<(Position, &[u8])>> {
        self.start = self.start.after(self.buffer.drain(..self.length).as_slice(), Columns::Utf8);
        let room = BLOCK - self.buffer.len();
        self.reader.by_ref().take(room as u64).read_to_end(&mut self.buffer)?;
        self.length = if self.buffer.len() < BLOCK { self.buffer.len() } else { cut(&self.buffer) };
        Ok((self.length > 0).then_some((self.start, &self.buffer[..self.length])))
    }
}

/// After the last line; in a line longer than a block, after a word or at least a character.
fn cut(full: &[u8]) -> usize {
    // A last CR may be half a line end.
    let last = full.len() - 1;
    memchr::memrchr(b'\n', full)
        .or_else(|| memchr::memrchr(b'\r', &full[..last]))
        .or_else(|| memchr::memrchr(b' ', full))
        .map_or_else(|| u8x::utf8::char_start(full, last), |end| end + 1)
}

/// The lines of `block` that hold a byte beyond ASCII, without their ends, and their offsets.
pub fn lines_beyond_ascii(block: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut start = 0;
    let ends = memchr::memchr2_iter(b'\n', b'\r', block).chain([block.len()]);
    ends.filter_map(move |end| {
        let line = (start, &block[start..end]);
        start = end + 1;
        (!line.1.is_ascii()).then_some(line)
    })
}

/// Finds the places of offsets in a block, in rising order.
pub struct Cursor<'a> {
    block: &'a [u8],
    offset: usize,
    position: Position,
}

impl<'a> Cursor<'a> {
    pub fn new(start: Position, block: &'a [u8]) -> Self {
        Self { block, offset: 0, position: start }
    }

    pub fn move_to(&mut self, offset: usize) -> Position {
        self.position = self.position.after(&self.block[self.offset..offset], Columns::Utf8);
        self.offset = offset;
        self.position
    }
}
