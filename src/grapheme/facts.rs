//! A character's entry in the table of classes and widths.

use super::class::{CLASS_BITS, EAST_ASIAN_WIDE, ONE_COLUMN, OTHER, TWO_COLUMNS};
use super::table::{ASCII_FACTS, FACTS};
use crate::utf8;

#[derive(Clone, Copy)]
pub(crate) struct Character {
    /// The length in bytes.
    pub(crate) len: usize,
    /// The class and widths, packed as [`super::class`] describes.
    pub(crate) facts: u8,
}

impl Character {
    /// Shares one copy of the decoder among its callers.
    #[inline(never)]
    pub(crate) fn first(text: &[u8]) -> Option<Self> {
        Self::first_inlined(text)
    }

    /// For the loops that count whole texts.
    #[inline(always)]
    pub(super) fn first_inlined(text: &[u8]) -> Option<Self> {
        if let Some(&facts) = ASCII_FACTS.get(usize::from(*text.first()?)) {
            return Some(Self { len: 1, facts });
        }
        let unit = utf8::decode(text);
        Some(Self { len: unit.len, facts: unit.value.map_or(OTHER | ONE_COLUMN, |c| FACTS.get(c)) })
    }

    #[inline(never)]
    pub(super) fn last(text: &[u8]) -> Option<Self> {
        let is_continuation = |&at: &usize| utf8::is_continuation(text[at]);
        let lead = (text.len().saturating_sub(4)..text.len()).rfind(|at| !is_continuation(at));
        match lead.and_then(|lead| Some((lead, Self::first(&text[lead..])?))) {
            Some((lead, last)) if lead + last.len == text.len() => Some(last),
            _ => (!text.is_empty()).then_some(Self { len: 1, facts: OTHER | ONE_COLUMN }),
        }
    }

    #[inline(always)]
    pub(super) fn class(self) -> u8 {
        self.facts & CLASS_BITS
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
