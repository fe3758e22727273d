//! Cuts text into the lines and words that are judged one by one, and reads their characters.

use super::plan::{PAIR_LENGTH, surrogate_pair};
use crate::{ErrorKind, Policy, utf8};

/// A longer line is judged in parts, so that one damaged stretch in it is not outweighed.
const MOST_SPACES_IN_LINE: usize = 256;

/// What a text holds at one place.
pub(super) enum Unit {
    Char(char),
    SurrogatePair(char),
    IllFormed(ErrorKind),
}

/// The unit that `bytes` start with, and its length.
#[inline(never)]
pub(super) fn first_unit(bytes: &[u8]) -> (Unit, usize) {
    let utf8::Unit { value, len: length } = utf8::decode(bytes);
    match value {
        Ok(c) => (Unit::Char(c), length),
        Err(why) => match surrogate_pair(bytes) {
            Some(c) => (Unit::SurrogatePair(c), PAIR_LENGTH),
            None => (Unit::IllFormed(why), length),
        },
    }
}

/// A part of the text.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub bytes: &'a [u8],
    /// Where it starts in the whole text.
    pub offset: usize,
    pub policy: Policy,
}

impl<'a> Span<'a> {
    /// The characters as the policy leaves them. Bytes that it keeps or refuses count as U+FFFF,
    /// which no plan can undo, so no plan ever works across them.
    pub(super) fn chars(self) -> impl Iterator<Item = char> {
        let mut rest = self.bytes;
        core::iter::from_fn(move || {
            while !rest.is_empty() {
                let (unit, length) = first_unit(rest);
                rest = &rest[length..];
                match unit {
                    Unit::Char(c) | Unit::SurrogatePair(c) => return Some(c),
                    Unit::IllFormed(_) if self.policy.joins_neighbours() => {}
                    Unit::IllFormed(_) if self.policy.replaces() => {
                        return Some(char::REPLACEMENT_CHARACTER);
                    }
                    Unit::IllFormed(_) => return Some('\u{FFFF}'),
                }
            }
            None
        })
    }

    #[inline(never)]
    pub(super) fn is_ascii(self) -> bool {
        self.bytes.is_ascii() || self.chars().all(|c| c.is_ascii())
    }

    pub(super) fn lines(self) -> impl Iterator<Item = Span<'a>> + Clone {
        let mut spaces = 0;
        self.split_after(move |byte| {
            spaces += usize::from(byte == b' ');
            let is_end = matches!(byte, b'\n' | b'\r') || spaces == MOST_SPACES_IN_LINE;
            spaces = if is_end { 0 } else { spaces };
            is_end
        })
    }

    pub(super) fn words(self) -> impl Iterator<Item = Span<'a>> + Clone {
        self.split_after(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric())
    }

    fn split_after(
        self,
        mut is_end: impl FnMut(u8) -> bool + Clone,
    ) -> impl Iterator<Item = Span<'a>> + Clone {
        let mut offset = self.offset;
        self.bytes.split_inclusive(move |&byte| is_end(byte)).map(move |bytes| {
            offset += bytes.len();
            Span { bytes, offset: offset - bytes.len(), ..self }
        })
    }
}
