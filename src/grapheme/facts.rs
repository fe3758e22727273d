//! A decoded character with its entry in the table of classes and widths.

use super::class::{EAST_ASIAN_WIDE, ONE_COLUMN, OTHER, TWO_COLUMNS};
use crate::tables::grapheme::{ASCII_FACTS, FACTS};
use crate::utf8::{self, Unit};

#[derive(Clone, Copy)]
pub(crate) struct Character {
    /// `None` for an ill-formed subpart.
    pub(crate) value: Option<char>,
    pub(crate) len: usize,
    /// The class and widths, packed as [`super::class`] describes.
    pub(super) facts: u8,
}

impl Character {
    #[inline(always)]
    pub(crate) fn first(text: &[u8]) -> Option<Self> {
        Self::ascii(*text.first()?).or_else(|| Some(Self::of(utf8::decode(text))))
    }

    #[inline]
    pub(crate) fn last(text: &[u8]) -> Option<Self> {
        Self::ascii(*text.last()?).or_else(|| Some(Self::of(utf8::decode_last(text))))
    }

    #[inline(always)]
    fn ascii(byte: u8) -> Option<Self> {
        let facts = *ASCII_FACTS.get(usize::from(byte))?;
        Some(Self { value: Some(byte.into()), len: 1, facts })
    }

    #[inline(always)]
    fn of(unit: Unit) -> Self {
        let value = unit.value.ok();
        Self { value, len: unit.len, facts: value.map_or(OTHER | ONE_COLUMN, |c| FACTS.get(c)) }
    }

    /// Terminal columns, outside an emoji sequence.
    #[inline(always)]
    pub(super) fn columns(self) -> usize {
        usize::from((self.facts & (ONE_COLUMN | TWO_COLUMNS)) / ONE_COLUMN)
    }

    #[inline(always)]
    pub(crate) fn east_asian_width(self) -> usize {
        1 + usize::from(self.facts & EAST_ASIAN_WIDE != 0)
    }
}
