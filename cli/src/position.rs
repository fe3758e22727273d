//! Lines and columns in text that passes by in pieces.

use memchr::{memchr_iter, memrchr2};

/// How columns are counted.
#[derive(Clone, Copy, PartialEq)]
pub enum Columns {
    Utf8,
    Bytes,
}

/// A place in a text. Lines end at LF, CRLF or CR; lines and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub offset: u64,
    pub line: u64,
    pub column: u64,
    after_cr: bool,
}

impl Position {
    pub const START: Self = Self { offset: 0, line: 1, column: 1, after_cr: false };

    /// The place after `text`, which starts here.
    #[must_use]
    pub fn after(mut self, text: &[u8], columns: Columns) -> Self {
        let Some(&last) = text.last() else { return self };
        let mut last_line = text;
        if let Some(end) = memrchr2(b'\n', b'\r', text) {
            let is_lone = |&at: &usize| text.get(at + 1) != Some(&b'\n');
            let ends =
                memchr_iter(b'\n', text).count() + memchr_iter(b'\r', text).filter(is_lone).count();
            self.line += ends as u64 - u64::from(self.after_cr && text[0] == b'\n');
            self.column = 1;
            last_line = &text[end + 1..];
        }
        self.column += match columns {
            Columns::Utf8 => last_line.iter().filter(|&&byte| byte & 0xC0 != 0x80).count(),
            Columns::Bytes => last_line.len(),
        } as u64;
        self.offset += text.len() as u64;
        self.after_cr = last == b'\r';
        self
    }
}

/// Remembers enough of the past to place an error that a stream reports late.
pub struct Locator {
    columns: Columns,
    /// Where `recent` starts.
    start: Position,
    recent: Vec<u8>,
}

impl Locator {
    /// More than a stream holds back.
    const MEMORY: usize = 16 * 1024;

    pub fn new(columns: Columns) -> Self {
        Self { columns, start: Position::START, recent: Vec::new() }
    }

    pub fn pass(&mut self, piece: &[u8]) {
        let excess = (self.recent.len() + piece.len()).saturating_sub(Self::MEMORY);
        let from_recent = excess.min(self.recent.len());
        let (forgotten, kept) = piece.split_at(excess - from_recent);
        self.start = self.start.after(self.recent.drain(..from_recent).as_slice(), self.columns);
        self.start = self.start.after(forgotten, self.columns);
        self.recent.extend_from_slice(kept);
    }

    /// The place of byte `offset` and the text from there on. `piece` follows what has passed.
    pub fn find(&self, offset: u64, piece: &[u8]) -> Option<(Position, Vec<u8>)> {
        let text = [&self.recent, piece].concat();
        let at = usize::try_from(offset.checked_sub(self.start.offset)?).ok()?;
        let (before, rest) = text.split_at_checked(at)?;
        Some((self.start.after(before, self.columns), rest.into()))
    }
}

#[test]
fn the_place_is_the_same_however_the_text_is_cut() {
    let text = "a\r\nb\rc\n\r\nяблоко".as_bytes();
    for size in 1..=text.len() {
        let end =
            text.chunks(size).fold(Position::START, |at, piece| at.after(piece, Columns::Utf8));
        assert_eq!((end.offset, end.line, end.column), (21, 5, 7));
    }
}
