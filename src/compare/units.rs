//! Reading a key a character at a time, each with its place in the text.

use super::Comparison;
use super::table::COMMON_FOLDS;
use crate::case::{self, Mapped};
use crate::normalize::combining_class;
use crate::utf8;

/// One character of a key.
#[derive(Clone, Copy)]
pub(crate) struct Unit {
    /// A scalar value, or the bytes of an ill-formed subpart from the top down, which is more.
    pub(crate) code: u32,
    /// The source characters that it came from.
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Unit {
    #[cold]
    pub(super) fn ill_formed(text: &[u8], start: usize, end: usize) -> Self {
        let code =
            text[start..end].iter().rfold(0, |code, &byte| code >> 8 | u32::from(byte) << 24);
        Self { code, start, end }
    }

    #[inline]
    pub(crate) fn char(self) -> Option<char> {
        char::from_u32(self.code)
    }

    /// Whether it is a character with a combining class.
    #[inline]
    pub(crate) fn is_mark(self) -> bool {
        self.char().is_some_and(|c| combining_class(c) != 0)
    }

    #[inline]
    pub(crate) fn len_and_last_byte(self) -> (usize, u8) {
        match self.char() {
            Some('\0'..='\x7F') => (1, self.code as u8),
            Some(c) => (c.len_utf8(), 0x80 | self.code as u8 & 0x3F),
            None => (self.end - self.start, self.bytes().last().unwrap_or(0)),
        }
    }

    pub(crate) fn bytes(self) -> impl Iterator<Item = u8> {
        let mut bytes = self.code.to_be_bytes();
        let len = self.char().map_or(self.end - self.start, |c| c.encode_utf8(&mut bytes).len());
        bytes.into_iter().take(len)
    }
}

/// The key of a text from some offset on. Text falls into *pieces*, each with a key of its own.
pub(crate) trait KeyUnits<'a>: Iterator<Item = Unit> + Clone {
    /// Whether the key is composed, so that a character and the marks after it belong together.
    const COMPOSED: bool;

    /// `at` must be the start of a piece.
    fn starting_at(text: &'a [u8], at: usize, comparison: Comparison) -> Self;

    /// The start of the piece that holds byte `at`, or the text's length from there on.
    fn piece_start(text: &[u8], at: usize, comparison: Comparison) -> usize;

    /// The end of the last unit's piece, unless that has more units.
    fn piece_end(&self) -> Option<usize>;

    /// The end of the source of the units so far.
    fn furthest(&self) -> usize;

    /// An offset up to which the text may have been read to make those units.
    fn reach(&self) -> usize;

    /// Whether the key is composed and its next unit is a mark, so that no match may end here.
    fn is_before_mark(&self) -> bool;
}

/// What folding, if the comparison asks for it, makes of `c`.
#[inline(always)]
pub(super) fn fold(c: char, comparison: Comparison) -> Mapped {
    match comparison {
        Comparison { ignore_case: false, .. } => c.into(),
        Comparison { simple: true, .. } => case::simple_fold_char(c, comparison.language).into(),
        _ => case::fold_char(c, comparison.language),
    }
}

/// A key under no equivalence. Each character is a piece.
#[derive(Clone)]
pub(crate) struct Folded<'a> {
    text: &'a [u8],
    comparison: Comparison,
    /// The last character read.
    start: usize,
    end: usize,
    /// What is left of its folding, then NUL, which is in no longer folding.
    rest: [char; 2],
}

impl Folded<'_> {
    #[inline]
    pub(crate) fn is_finished(&self) -> bool {
        self.piece_end() == Some(self.text.len())
    }
}

impl<'a> KeyUnits<'a> for Folded<'a> {
    const COMPOSED: bool = false;

    #[inline]
    fn starting_at(text: &'a [u8], at: usize, comparison: Comparison) -> Self {
        Self { text, comparison, start: at, end: at, rest: ['\0'; 2] }
    }

    #[inline]
    fn piece_start(text: &[u8], at: usize, _: Comparison) -> usize {
        utf8::char_start(text, at)
    }

    #[inline]
    fn piece_end(&self) -> Option<usize> {
        (self.rest[0] == '\0').then_some(self.end)
    }

    #[inline]
    fn furthest(&self) -> usize {
        self.end
    }

    #[inline]
    fn reach(&self) -> usize {
        self.end
    }

    #[inline]
    fn is_before_mark(&self) -> bool {
        false
    }
}

/// The first unit of the key of the character at `start`, that character's end, and its other units.
#[inline(never)]
fn read_any(text: &[u8], start: usize, comparison: Comparison) -> (u32, usize, [char; 2]) {
    let unit = utf8::decode(&text[start..]);
    let end = start + unit.len;
    let c = match unit.value {
        Ok('ё') if comparison.merges_yo() => 'е',
        Ok('Ё') if comparison.merges_yo() => 'Е',
        Ok(c) => c,
        Err(_) => return (Unit::ill_formed(text, start, end).code, end, ['\0'; 2]),
    };
    let folded = fold(c, comparison);
    (folded[0].into(), end, [1, 2].map(|index| folded.get(index).copied().unwrap_or('\0')))
}

impl Iterator for Folded<'_> {
    type Item = Unit;

    #[inline(always)]
    fn next(&mut self) -> Option<Unit> {
        let code = if let [next @ ('\x01'..), last] = self.rest {
            self.rest = [last, '\0'];
            next.into()
        } else {
            let byte = *self.text.get(self.end)?;
            self.start = self.end;
            let (number, len) = match self.text[self.start..] {
                [lead @ (0xC2..0xE0), last @ (0x80..0xC0), ..] => {
                    (usize::from(lead & 0x1F) << 6 | usize::from(last & 0x3F), 2)
                }
                _ => (if byte.is_ascii() { byte.into() } else { 0 }, 1),
            };
            match COMMON_FOLDS.get(number) {
                Some(&folded @ 1..) => {
                    self.end += len;
                    if self.comparison.ignore_case { folded.into() } else { number as u32 }
                }
                None if !self.comparison.ignore_case => {
                    self.end += len;
                    number as u32
                }
                _ => {
                    let code;
                    (code, self.end, self.rest) = read_any(self.text, self.start, self.comparison);
                    code
                }
            }
        };
        Some(Unit { code, start: self.start, end: self.end })
    }
}
