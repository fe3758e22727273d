//! A set of charsets in one word.

use super::DEFAULT_CANDIDATES;
use crate::charset::Charset;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CharsetSet(u64);

impl CharsetSet {
    pub(super) const EMPTY: Self = Self(0);
    pub(super) const DEFAULT: Self = Self::of(DEFAULT_CANDIDATES);

    pub(super) const fn of(mut charsets: &[Charset]) -> Self {
        let mut set = Self::EMPTY;
        while let [charset, rest @ ..] = charsets {
            set.insert(*charset);
            charsets = rest;
        }
        set
    }

    /// No candidates at all stand for the default ones.
    pub(crate) fn or_default(self) -> Self {
        self.or(Self::DEFAULT)
    }

    pub(super) fn or(self, other: Self) -> Self {
        if self == Self::EMPTY { other } else { self }
    }

    pub(super) fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(super) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn has_all(self, other: Self) -> bool {
        self.shared_with(other) == other
    }

    pub(super) const fn insert(&mut self, charset: Charset) {
        self.0 |= 1 << charset as u8;
    }

    pub(super) fn contains(self, charset: Charset) -> bool {
        self.0 & 1 << charset as u8 != 0
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Charset> {
        let mut left = self.0;
        core::iter::from_fn(move || {
            let number = left.trailing_zeros();
            left &= left.wrapping_sub(1);
            Charset::from_number(number as i32)
        })
    }
}

impl FromIterator<Charset> for CharsetSet {
    fn from_iter<I: IntoIterator<Item = Charset>>(charsets: I) -> Self {
        let mut set = Self::EMPTY;
        charsets.into_iter().for_each(|charset| set.insert(charset));
        set
    }
}
