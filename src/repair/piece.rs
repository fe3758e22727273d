//! Cuts text into the pieces that are judged one by one, and holds a piece while it is mended.

use crate::validate::validate;
use crate::{ErrorKind, Policy, utf8};

/// The most bytes in a piece, and so the most characters.
pub(super) const CAPACITY: usize = 1024;

/// A long line goes on in another piece after this many bytes, at least.
pub(super) const ENOUGH: usize = CAPACITY / 4 * 3;

/// The length of a surrogate pair in CESU-8.
pub(super) const PAIR_LENGTH: usize = 6;

/// The character that `bytes` start with, if it is written as a surrogate pair (UTR #26).
pub(super) fn surrogate_pair(bytes: &[u8]) -> Option<char> {
    let &[0xED, a @ 0xA0..=0xAF, b @ 0x80..=0xBF, 0xED, c @ 0xB0..=0xBF, d @ 0x80..=0xBF, ..] =
        bytes
    else {
        return None;
    };
    let ten_bits = |first: u8, second: u8| u32::from(first & 0x0F) << 6 | u32::from(second & 0x3F);
    char::from_u32(0x10000 + (ten_bits(a, b) << 10 | ten_bits(c, d)))
}

/// The characters as the policy leaves them, up to the first bytes that it keeps or refuses.
#[derive(Clone)]
pub(super) struct Chars<'a> {
    pub rest: &'a [u8],
    policy: Policy,
    pub met_cesu8: bool,
}

impl<'a> Chars<'a> {
    pub fn new(text: &'a [u8], policy: Policy) -> Self {
        Self { rest: text, policy, met_cesu8: false }
    }

    /// The bytes that the characters have stopped at, and what is wrong with them.
    pub fn fault(&self) -> Option<(&'a [u8], ErrorKind)> {
        let unit = utf8::decode(self.rest);
        let why = unit.value.err().filter(|_| !self.rest.is_empty())?;
        let mut ahead = self.clone();
        let is_stuck = ahead.next().is_none() && !ahead.rest.is_empty();
        is_stuck.then(|| (&self.rest[..unit.len], why))
    }

    #[cold]
    fn next_at_fault(&mut self) -> Option<char> {
        while !self.rest.is_empty() {
            let unit = utf8::decode(self.rest);
            let (c, len) = match surrogate_pair(self.rest) {
                Some(c) => (Some(c), PAIR_LENGTH),
                None if self.policy.keeps_bytes() => return None,
                None => (self.policy.char_for(unit.value, 0).ok()?, unit.len),
            };
            self.met_cesu8 |= len == PAIR_LENGTH;
            self.rest = &self.rest[len..];
            if c.is_some() {
                return c;
            }
        }
        None
    }
}

impl Iterator for Chars<'_> {
    type Item = char;

    #[inline(always)]
    fn next(&mut self) -> Option<char> {
        let unit = utf8::decode(self.rest);
        let Ok(c) = unit.value else { return self.next_at_fault() };
        self.rest = &self.rest[unit.len..];
        Some(c)
    }
}

/// Room for a piece whose bytes are not those of the text.
pub(super) type Spare = Option<[u8; CAPACITY]>;

/// A line, or a part of a long one, as valid UTF-8.
pub(super) struct Piece<'a> {
    pub text: &'a [u8],
    /// The piece may end inside a damaged character.
    pub is_cut: bool,
    /// No fault was replaced, dropped or joined.
    is_verbatim: bool,
}

impl<'a> Piece<'a> {
    /// The piece that `line` starts with. It is the same as that of the line once scrubbed.
    pub fn first_of(line: &'a [u8], policy: Policy, spare: &'a mut Spare) -> Self {
        let is_verbatim = validate(&line[..utf8::char_start(line, CAPACITY + 4)]).is_ok();
        let (text, has_more) = if is_verbatim {
            (&line[..utf8::char_start(line, CAPACITY)], line.len() > CAPACITY)
        } else {
            fill(spare.get_or_insert([0; CAPACITY]), Chars::new(line, policy))
        };
        // A space or a question mark after any other character may stand for a byte of it.
        let is_break =
            |pair: &[u8]| pair[0].is_ascii_graphic() && pair[0] != b'?' && pair[1] == b' ';
        match has_more.then(|| text[ENOUGH..].windows(2).rposition(is_break)).flatten() {
            Some(at) => Self { text: &text[..ENOUGH + at + 2], is_cut: false, is_verbatim },
            None => Self { text, is_cut: has_more, is_verbatim },
        }
    }

    /// What is left of the piece's `line` after `len` bytes of the piece.
    pub fn after<'b>(&self, len: usize, line: &'b [u8], policy: Policy) -> Chars<'b> {
        if self.is_verbatim {
            return Chars::new(&line[len..], policy);
        }
        let (mut chars, mut taken) = (Chars::new(line, policy), 0);
        // An empty piece takes the dropped bytes that are all there is.
        while taken < len.max(1)
            && let Some(c) = chars.next()
        {
            taken += c.len_utf8();
        }
        chars
    }
}

/// As many of `chars` as fit `room`, and whether there are more.
fn fill<'a>(room: &'a mut [u8], chars: Chars) -> (&'a [u8], bool) {
    let mut len = 0;
    for c in chars {
        if len + c.len_utf8() > room.len() {
            return (&room[..len], true);
        }
        len += c.encode_utf8(&mut room[len..]).len();
    }
    (&room[..len], false)
}

/// A character of a piece under repair.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub c: char,
    /// The offset, in the piece as it came, of the first character that it was made from.
    pub source: u16,
}

pub(super) struct Cells {
    cells: [Cell; CAPACITY],
    len: usize,
}

impl Cells {
    pub const fn new() -> Self {
        Self { cells: [Cell { c: '\0', source: 0 }; CAPACITY], len: 0 }
    }

    /// Undoing a mistake never adds characters, so there is always room.
    #[inline]
    pub fn push(&mut self, cell: Cell) {
        debug_assert!(self.len < CAPACITY);
        if let Some(slot) = self.cells.get_mut(self.len) {
            *slot = cell;
            self.len += 1;
        }
    }

    pub fn extend(&mut self, cells: &[Cell]) {
        cells.iter().for_each(|&cell| self.push(cell));
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }
}

impl core::ops::Deref for Cells {
    type Target = [Cell];

    #[inline]
    fn deref(&self) -> &[Cell] {
        &self.cells[..self.len]
    }
}

pub(super) fn chars_of(cells: &[Cell]) -> impl Iterator<Item = char> + Clone {
    cells.iter().map(|cell| cell.c)
}
