//! Finds a character of UTF-8 among the characters that a single-byte charset made of its bytes.
//!
//! Some bytes may not have survived. `A0` was read as a no-break space, which later became a
//! space. A byte that the charset does not define became U+FFFD or `?`, or was left out. And text
//! that was cut to a length ends anywhere.

use super::piece::{Cell, PAIR_LENGTH, surrogate_pair};
use super::traits::{Shape, Traits, only};
use crate::charset::Charset;
use crate::detect::prose::{BIT, Cost, cost_of};
use crate::utf8::{self, is_continuation};

const NO_BREAK_SPACE: u8 = 0xA0;

/// The one byte that CP1251 does not define. "И" is `D0 98`.
const HOLE_IN_CP1251: u8 = 0x98;

/// A character that costs more than this is too rare to be worth guessing a byte for.
const RARE: Cost = 30 * BIT;

/// The byte from 0x80 up that was read as `c`. Decoders differ a little, so this takes all their habits.
#[inline]
pub(super) fn byte_of(c: char, read_as: Charset) -> Option<u8> {
    if c.is_ascii() || Traits::of(c).charsets & only(read_as) == 0 {
        return None;
    }
    match (read_as, c) {
        (Charset::Cp1252, ..='\u{FF}') => Some(c as u8),
        (Charset::MacRoman, '\u{2126}') => Some(0xBD),
        (Charset::MacRoman, '\u{394}') => Some(0xC6),
        (Charset::MacRoman, '\u{E01E}') => Some(0xF0),
        // An undefined byte may have been read as in Latin-1.
        _ => read_as.encode_char(c).or(u8::try_from(c).ok()),
    }
}

/// What Windows-1252 shows in place of a C1 control.
pub(super) fn in_cp1252(c: char) -> char {
    let byte = u8::try_from(c).ok().filter(|byte| (0x80..0xA0).contains(byte));
    byte.and_then(|byte| Charset::Cp1252.decode_byte(byte)).unwrap_or(c)
}

/// Whether decoders write `c` for a byte that they cannot read.
pub(super) fn marks_loss(c: char) -> bool {
    matches!(c, char::REPLACEMENT_CHARACTER | '?' | '\x1A')
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    Whole,
    /// A byte had to be guessed.
    Guessed,
    /// A mark stands for a byte. The character is U+FFFD.
    Marked,
    /// A byte is missing without a trace. The character is U+FFFD.
    Short,
}

#[derive(Clone, Copy)]
pub(super) struct Sequence {
    pub c: char,
    /// How many cells it takes.
    pub len: usize,
    pub lead: u8,
    pub state: State,
    /// Whether a continuation byte has survived as such.
    pub has_continuation: bool,
}

impl Sequence {
    /// The sequence that `cells` start with.
    #[inline]
    pub fn first_of(cells: &[Cell], read_as: Charset) -> Option<Self> {
        let first = cells.first()?.c;
        let lead = byte_of(first, read_as).filter(|lead| (0xC2..=0xF4).contains(lead))?;
        let len = length_after(lead);
        let mut bytes = [lead; 4];
        for (at, byte) in bytes.iter_mut().enumerate().take(len).skip(1) {
            match cells.get(at).and_then(|cell| continuation(cell.c, read_as)) {
                Some(next) => *byte = next,
                None => return Some(Self::damaged(cells, read_as, lead)),
            }
        }
        match utf8::decode(&bytes[..len]).value {
            Ok(c) => Some(Self { c, len, lead, state: State::Whole, has_continuation: true }),
            Err(_) => Self::in_cesu8(cells, read_as),
        }
    }

    pub fn is_cesu8(&self) -> bool {
        self.len == PAIR_LENGTH
    }

    fn in_cesu8(cells: &[Cell], read_as: Charset) -> Option<Self> {
        let byte = |cell: &Cell| match cell.c {
            ' ' => NO_BREAK_SPACE,
            c => byte_of(c, read_as).unwrap_or_default(),
        };
        let bytes = cells.first_chunk::<PAIR_LENGTH>()?.each_ref().map(byte);
        let (c, lead) = (surrogate_pair(&bytes)?, bytes[0]);
        Some(Self { c, len: PAIR_LENGTH, lead, state: State::Whole, has_continuation: true })
    }

    /// Whether a lead is all that is left.
    pub fn is_bare(&self) -> bool {
        matches!(self.state, State::Marked | State::Short) && !self.has_continuation
    }

    /// A sequence that lacks some of its bytes.
    fn damaged(cells: &[Cell], read_as: Charset, lead: u8) -> Self {
        Self::in_cesu8(cells, read_as)
            .or_else(|| Self::guessed(cells, read_as, lead))
            .unwrap_or_else(|| Self::lost(cells, read_as, lead))
    }

    fn guessed(cells: &[Cell], read_as: Charset, lead: u8) -> Option<Self> {
        let (len, mut bytes, mut has_continuation) = (length_after(lead), [lead; 4], false);
        for (byte, cell) in bytes[1..].iter_mut().zip(cells.get(1..len)?) {
            let survivor = continuation(cell.c, read_as);
            has_continuation |= survivor.is_some();
            *byte = match cell.c {
                ' ' if read_as.decode_byte(NO_BREAK_SPACE) == Some('\u{A0}') => NO_BREAK_SPACE,
                c if marks_loss(c) && read_as == Charset::Cp1251 => HOLE_IN_CP1251,
                _ => survivor?,
            };
        }
        let c = utf8::decode(&bytes).value.ok()?;
        is_worth_guessing(c, cells.get(len)).then_some(Self {
            c,
            len,
            lead,
            state: State::Guessed,
            has_continuation,
        })
    }

    /// What is left of a character that cannot come back.
    pub fn lost(cells: &[Cell], read_as: Charset, lead: u8) -> Self {
        let c = char::REPLACEMENT_CHARACTER;
        let mut lost = Self { c, len: 1, lead, state: State::Short, has_continuation: false };
        for (at, cell) in cells.iter().enumerate().take(length_after(lead)).skip(1) {
            match cell.c {
                // It belongs to the sequence only if more of that follows.
                ' ' => continue,
                '?' if at > lost.len => break,
                c if marks_loss(c) => lost.state = State::Marked,
                c if continuation(c, read_as).is_some() => lost.has_continuation = true,
                _ => break,
            }
            lost.len = at + 1;
        }
        lost
    }
}

fn length_after(lead: u8) -> usize {
    lead.leading_ones() as usize
}

#[inline]
fn continuation(c: char, read_as: Charset) -> Option<u8> {
    byte_of(c, read_as).filter(|&byte| is_continuation(byte))
}

fn is_worth_guessing(c: char, next: Option<&Cell>) -> bool {
    match c {
        // Far more often "â€" is a closing quote that lost its `9D`, before a true space.
        '†' => next.is_some_and(|next| next.c == ' ' || next.c.is_ascii_digit()),
        '\u{80}'..='\u{7FF}' => Traits::of(c).shape != Shape::Other,
        _ => cost_of([c]) < RARE,
    }
}
