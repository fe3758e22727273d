//! Reads text in large blocks of whole lines, so that memory does not grow with the file.

use std::io::{self, Read};

use crate::position::{Columns, Cursor, Position};

const BLOCK: usize = 4 << 20;

/// The last block has at least this much of a longer text: a file may end in a declaration.
const TAIL: usize = 4096;

#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub start: Position,
    pub bytes: &'a [u8],
    pub is_last: bool,
}

impl<'a> Block<'a> {
    pub fn is_first(self) -> bool {
        self.start.offset == 0
    }

    pub fn cursor(self) -> Cursor<'a> {
        Cursor::new(self.start, self.bytes)
    }
}

pub struct Blocks<R> {
    reader: R,
    buffer: Vec<u8>,
    /// The length and the start of the block that was handed out last.
    length: usize,
    start: Position,
    has_ended: bool,
    is_indivisible: fn(&[u8]) -> bool,
}

impl<R: Read> Blocks<R> {
    pub fn new(reader: R) -> Self {
        Self::unless(reader, |_| false)
    }

    /// A text whose start `is_indivisible` comes as one block, however long.
    pub fn unless(reader: R, is_indivisible: fn(&[u8]) -> bool) -> Self {
        let (buffer, start) = (Vec::with_capacity(16 * 1024), Position::START);
        Self { reader, buffer, length: 0, start, has_ended: false, is_indivisible }
    }

    /// An empty text is one empty block.
    pub fn next(&mut self) -> io::Result<Option<Block<'_>>> {
        if self.has_ended {
            return Ok(None);
        }
        self.start = self.start.after(self.buffer.drain(..self.length).as_slice(), Columns::Utf8);
        let room = BLOCK - self.buffer.len();
        self.reader.by_ref().take(room as u64).read_to_end(&mut self.buffer)?;
        self.has_ended = self.buffer.len() < BLOCK;
        if !self.has_ended && self.start.offset == 0 && (self.is_indivisible)(&self.buffer) {
            self.reader.read_to_end(&mut self.buffer)?;
            self.has_ended = true;
        }
        self.length =
            if self.has_ended { self.buffer.len() } else { cut(&self.buffer[..BLOCK - TAIL]) };
        let bytes = &self.buffer[..self.length];
        Ok(Some(Block { start: self.start, bytes, is_last: self.has_ended }))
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
