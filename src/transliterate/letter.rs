//! Reading text a letter at a time, so that `и` with U+0306 is the same as `й`.

use core::iter;

use super::kind::{INVISIBLE, MARK, UNSPELLED};
use super::table::{ENTRIES, ENTRY_STARTS};
use crate::normalize::compose;
use crate::{Policy, utf8};

/// A character, with the marks that compose with it.
#[derive(Clone, Copy)]
pub(super) struct Letter {
    pub(super) c: char,
    pub(super) start: usize,
    pub(super) end: usize,
    /// Its kind, the length of its general spelling, and that spelling.
    entry: &'static [u8],
}

impl Letter {
    #[inline]
    pub(super) fn new(c: char, start: usize, end: usize) -> Self {
        Self { c, start, end, entry: &ENTRIES[usize::from(ENTRY_STARTS.get(c))..] }
    }

    #[inline]
    pub(super) fn kind(&self) -> u8 {
        self.entry[0]
    }

    #[inline]
    pub(super) fn general_spelling(&self) -> Option<&'static [u8]> {
        let len = self.entry[1];
        (len != UNSPELLED).then(|| &self.entry[2..][..usize::from(len)])
    }

    /// Whether the letters on either side of it count as neighbours.
    pub(super) fn is_transparent(&self) -> bool {
        matches!(self.kind(), MARK | INVISIBLE)
    }
}

/// A text in which bad bytes count as they will stand in the output: as nothing, or as a sign.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub(super) text: &'a [u8],
    pub(super) policy: Policy,
}

impl Reader<'_> {
    /// The first character from `at` on, by itself.
    #[inline(never)]
    pub(super) fn char_from(self, mut at: usize) -> Option<Letter> {
        while at < self.text.len() {
            let unit = utf8::decode(&self.text[at..]);
            if let Some(c) = self.policy.seen(unit) {
                return Some(Letter::new(c, at, at + unit.len));
            }
            at += unit.len;
        }
        None
    }

    /// The same, if it is a mark.
    #[inline(always)]
    pub(super) fn mark_from(self, at: usize) -> Option<Letter> {
        match self.text[at..] {
            // ASCII, and most of Latin, Greek and Cyrillic.
            [] | [..0x80, ..] | [0xC2..0xCC | 0xCE..0xD2, 0x80..0xC0, ..] => None,
            _ => self.char_from(at).filter(|next| next.kind() == MARK),
        }
    }

    /// The characters before `end`, each by itself, the nearest first.
    pub(super) fn chars_before(self, end: usize) -> impl Iterator<Item = Letter> {
        let units = utf8::units(&self.text[..end]).rev();
        units.filter_map(move |(at, unit)| {
            Some(Letter::new(self.policy.seen(unit)?, at, at + unit.len))
        })
    }

    /// `first` and as many of the marks after it as compose.
    #[inline]
    pub(super) fn composed(self, mut first: Letter) -> Letter {
        while let Some(mark) = self.mark_from(first.end)
            && let Some(composite) = compose(first.c, mark.c)
        {
            first = Letter::new(composite, first.start, mark.end);
        }
        first
    }

    /// The neighbours after `letter`.
    pub(super) fn ahead(self, letter: Letter) -> impl Iterator<Item = Letter> {
        let mut at = letter.end;
        iter::from_fn(move || {
            let next = self.composed(self.char_from(at)?);
            at = next.end;
            Some(next)
        })
        .filter(|next| !next.is_transparent())
    }

    /// The neighbours before `letter`, the nearest first.
    pub(super) fn behind(self, letter: Letter) -> impl Iterator<Item = Letter> {
        self.chars_before(letter.start)
            .filter(|previous| !previous.is_transparent())
            .map(move |previous| self.composed(previous))
    }
}
