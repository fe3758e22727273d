//! Looking up all the characters of a block that lie on one page, at once.

use core::hint::select_unpredictable;

use super::{BLOCK, place_in_page};
use crate::base::trie::CharSet;
use crate::simd::{Mask, Simd, Vector};

/// 128 code points of two or three bytes, with their bitmaps in `N` sets.
#[derive(Clone, Copy)]
pub(crate) struct Page<'a, const N: usize> {
    lead: u8,
    /// The last byte but one, whose low bit does not count. A two-byte character's is its lead.
    pivot: u8,
    bitmaps: [&'a [u8; 16]; N],
}

impl<'a, const N: usize> Page<'a, N> {
    #[inline(always)]
    pub(crate) fn latin_1(sets: [&'a CharSet; N]) -> Self {
        Self::new(sets, 0xC3, 0xC3)
    }

    /// The page of the character in `lane`; `None` if that has one byte or four.
    #[inline(always)]
    pub(crate) fn of(sets: [&'a CharSet; N], block: &[u8; BLOCK + 4], lane: usize) -> Option<Self> {
        let lead @ 0xC0..0xF0 = block[2 + lane] else { return None };
        Some(Self::new(sets, lead, pivots(lead, block)[lane]))
    }

    #[inline(always)]
    fn new(sets: [&'a CharSet; N], lead: u8, pivot: u8) -> Self {
        let number =
            usize::from(lead & 0x0F & lead_bits(lead)) << 5 | usize::from(pivot & 0x3F) >> 1;
        Self { lead, pivot, bitmaps: core::array::from_fn(|index| sets[index].page(number)) }
    }

    /// A bit at the first byte of each of its characters, in the block that starts at byte 2.
    #[inline(always)]
    pub(crate) fn lanes<S: Simd>(&self, simd: S, block: &[u8; BLOCK + 4]) -> u64 {
        let (pivots, mut lanes) = (pivots(self.lead, block), 0);
        for offset in (0..BLOCK).step_by(S::WIDTH) {
            let in_lead = simd.load(&block[2 + offset..]) ^ simd.splat(self.lead);
            let in_pivot = simd.load(&pivots[offset..]) ^ simd.splat(self.pivot);
            let unlike = in_lead & simd.splat(lead_bits(self.lead)) | in_pivot & simd.splat(!1);
            lanes |= unlike.eq(simd.splat(0)).bits() << offset;
        }
        lanes
    }

    /// Which of its [`Page::lanes`] are in the set numbered `set`. Other lanes get arbitrary bits.
    #[inline(always)]
    pub(crate) fn members<S: Simd>(&self, simd: S, block: &[u8; BLOCK + 4], set: usize) -> u64 {
        let mut others = 0;
        for offset in (0..BLOCK).step_by(S::WIDTH) {
            let pivots = &pivots(self.lead, block)[offset..];
            let (byte, bit) = place_in_page(simd, simd.load(pivots), simd.load(&pivots[1..]));
            others |= (byte.lookup16(self.bitmaps[set]) & bit).eq(simd.splat(0)).bits() << offset;
        }
        !others
    }
}

/// The block, shifted so that the lane of each character as long as `lead`'s holds its pivot.
#[inline(always)]
fn pivots(lead: u8, block: &[u8; BLOCK + 4]) -> &[u8] {
    &block[2 + usize::from(lead >= 0xE0)..]
}

/// The bits of `lead` that tell pages apart, beside the pivot.
#[inline(always)]
fn lead_bits(lead: u8) -> u8 {
    select_unpredictable(lead >= 0xE0, 0xFF, 0)
}
