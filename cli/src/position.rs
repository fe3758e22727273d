//! Lines and columns in text that passes by in pieces.

use memchr::{memchr_iter, memchr2, memrchr2};
use u8x::charset::Charset;

/// How columns are counted.
#[derive(Clone, Copy, PartialEq)]
pub enum Columns {
    Utf8,
    Bytes,
}

impl Columns {
    pub fn of(charset: Charset) -> Self {
        if charset == Charset::Utf8 { Self::Utf8 } else { Self::Bytes }
    }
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

/// The lines of `text`, each with its end.
pub fn lines_of(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = match memchr2(b'\n', b'\r', text) {
            Some(end) => end + 1 + usize::from(text[end..].starts_with(b"\r\n")),
            None => text.len(),
        };
        text.split_off(..length).filter(|line| !line.is_empty())
    })
}

/// Finds the places of offsets in a text, in rising order.
pub struct Cursor<'a> {
    text: &'a [u8],
    offset: usize,
    position: Position,
}

impl<'a> Cursor<'a> {
    pub fn new(start: Position, text: &'a [u8]) -> Self {
        Self { text, offset: 0, position: start }
    }

    pub fn move_to(&mut self, offset: usize) -> Position {
        self.position = self.position.after(&self.text[self.offset..offset], Columns::Utf8);
        self.offset = offset;
        self.position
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
