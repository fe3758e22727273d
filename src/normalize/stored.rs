//! The decompositions of all characters but Hangul syllables, kept as UTF-8 so that the common
//! ones can be copied straight to the output.

use super::quick::listed_char;
use super::table::{DECOMPOSITION_OFFSETS, DECOMPOSITIONS, QUICK_LEN};

const KIND: u8 = 0xC0;

/// A character's full canonical decomposition or, if it has none, its full compatibility one.
#[derive(Clone, Copy)]
pub(super) struct Stored(usize);

impl Stored {
    #[inline(always)]
    pub(super) fn of(c: char) -> Self {
        Self(DECOMPOSITION_OFFSETS.get(c).into())
    }

    /// One of the `QUICK_*` kinds of the table, or 0.
    #[inline(always)]
    pub(super) fn kind(self) -> u8 {
        DECOMPOSITIONS[self.0] & KIND
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        usize::from(DECOMPOSITIONS[self.0] & !KIND)
    }

    /// The bytes of a quick kind, and whatever follows them.
    #[inline(always)]
    pub(super) fn padded(self) -> &'static [u8; QUICK_LEN] {
        DECOMPOSITIONS[self.0 + 1..].first_chunk().unwrap_or(&[0; QUICK_LEN])
    }

    #[inline(always)]
    pub(super) fn each_char(self, mut visit: impl FnMut(char)) {
        let (bytes, mut at) = (&DECOMPOSITIONS[self.0 + 1..][..self.len()], 0);
        while at < bytes.len() {
            let (c, end) = if bytes[at].is_ascii() {
                (bytes[at].into(), at + 1)
            } else {
                listed_char(bytes, at)
            };
            visit(c);
            at = end;
        }
    }
}
