//! A set of charsets in one word.

use super::DEFAULT_CANDIDATES;
use crate::charset::Charset;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CharsetSet(u64);

impl CharsetSet {
    pub(super) const EMPTY: Self = Self(0);

    pub(super) fn of(charsets: &[Charset]) -> Self {
        charsets.iter().copied().collect()
    }

    /// No candidates at all stand for the default ones.
    pub(crate) fn or_default(self) -> Self {
        self.or(Self::of(DEFAULT_CANDIDATES))
    }

    pub(super) fn or(self, other: Self) -> Self {
        if self == Self::EMPTY { other } else { self }
    }

    pub(super) fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(super) fn insert(&mut self, charset: Charset) {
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

    /// The single-byte charsets beyond ASCII, and UTF-8 if it `may_be_utf8`.
    pub(super) fn contestants(self, may_be_utf8: bool) -> Self {
        const LEGACY: u64 = (2 << Charset::MacRoman as u8) - (1 << Charset::Cp1250 as u8);
        Self(self.0 & (LEGACY | u64::from(may_be_utf8) << Charset::Utf8 as u8))
    }
}

impl FromIterator<Charset> for CharsetSet {
    fn from_iter<I: IntoIterator<Item = Charset>>(charsets: I) -> Self {
        let mut set = Self::EMPTY;
        charsets.into_iter().for_each(|charset| set.insert(charset));
        set
    }
}
