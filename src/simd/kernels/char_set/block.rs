//! The same search in a whole block that has text on both sides, where nothing needs padding.

use core::hint::select_unpredictable;

use super::{ascii_hits, has_ascii, lanes_in_rows, place_in_page, row_bits, starts_with_member};
use crate::simd::window::all_below;
use crate::simd::{Mask, Simd, Vector, Window};
use crate::trie::CharSet;

/// Bytes that are examined together, a bit for each.
pub(in crate::simd) const BLOCK: usize = 64;

/// So few characters in a block are quicker to look up one by one.
pub(in crate::simd) const SPARSE: u32 = 4;

/// Whether the block that starts at byte 2 is well-formed and has only short characters, all in
/// rows without members.
///
/// Characters in the page of `page_lead` are looked up one by one, so their rows may have members.
#[inline(always)]
pub(in crate::simd) fn is_plain<S: Simd>(
    simd: S,
    set: &CharSet,
    block: &[u8; BLOCK + 4],
    page_lead: u8,
) -> bool {
    simd.prefetch(block, 2048);
    // Only the high bit of each lane of `faults` counts.
    let (mut highest, mut faults, mut hits) = (simd.load(block), simd.splat(0), simd.splat(0));
    for index in 0..BLOCK / S::WIDTH {
        let window = Window::inside(simd, &block[index * S::WIDTH..]);
        highest = highest.max(window.second);
        if has_ascii(set) {
            hits = hits | ascii_hits(set, window.first);
        }
    }
    if highest.is_ascii() {
        return hits.is_zero();
    }
    if !all_below(simd, highest, 0xE0) {
        return false;
    }
    for index in 0..BLOCK / S::WIDTH {
        let window = Window::inside(simd, &block[index * S::WIDTH..]);
        faults = faults | window.faults_below_e0();
        let in_rows = window.first.lookup_low_nibble(&set.touched.two_byte) & row_bits(&window);
        let (byte, bit) = place_in_page(simd, window.first, window.second);
        let in_page = byte.lookup16(set.page(usize::from(page_lead & 0x1F) >> 1)) & bit;
        let is_in_page = (window.first | simd.splat(1)).eq(simd.splat(page_lead | 1));
        hits = hits | is_in_page.select(in_page, in_rows);
    }
    (faults & simd.splat(0x80) | hits).is_zero()
}

/// A bit at the first byte of each member in the block that starts at byte 2. `None` leaves the
/// block to [`members`]: it is ill-formed, or may have a member of one byte or four.
#[inline(always)]
pub(in crate::simd) fn members_in_block<S: Simd>(
    simd: S,
    set: &CharSet,
    block: &[u8; BLOCK + 4],
) -> Option<u64> {
    if has_ascii(set) {
        return None;
    }
    let (mut faults, mut touched) = (simd.splat(0), 0);
    for offset in (0..BLOCK).step_by(S::WIDTH) {
        let window = Window::inside(simd, &block[offset..]);
        touched |= lanes_in_rows(&set.touched, &window) << offset;
        faults = faults | window.faults();
    }
    if !faults.is_zero() {
        return None;
    }
    let mut found = 0;
    if touched.count_ones() <= SPARSE {
        while touched != 0 {
            let lane = touched.trailing_zeros() as usize;
            let rest @ [..0xF0, ..] = &block[2 + lane..] else { return None };
            found |= u64::from(starts_with_member(set, rest)) << lane;
            touched &= touched - 1;
        }
        return Some(found);
    }
    let mut undecided = 0;
    for offset in (0..BLOCK).step_by(S::WIDTH) {
        undecided |= lanes_in_rows(&set.mixed, &Window::inside(simd, &block[offset..])) << offset;
    }
    found = touched & !undecided;
    while undecided != 0 {
        let page = PageLanes::of(simd, block, undecided.trailing_zeros() as usize)?;
        found |= undecided & page.members(set);
        undecided &= !page.lanes;
    }
    Some(found)
}

/// The characters of a block that are on one page.
pub(in crate::simd) struct PageLanes<'a, S> {
    simd: S,
    number: usize,
    /// The block, shifted so that each character's lane holds its last byte but one.
    pivots: &'a [u8],
    /// A bit at each character's first byte.
    pub(in crate::simd) lanes: u64,
}

impl<'a, S: Simd> PageLanes<'a, S> {
    /// Those that share a page with the character in `lane`; `None` if it has one byte or four.
    #[inline(always)]
    pub(in crate::simd) fn of(simd: S, block: &'a [u8; BLOCK + 4], lane: usize) -> Option<Self> {
        let lead @ 0xC0..0xF0 = block[2 + lane] else { return None };
        let is_long = lead >= 0xE0;
        let pivots = &block[2 + usize::from(is_long)..];
        let (pivot, lead_bits) = (pivots[lane], select_unpredictable(is_long, 0xFF, 0));
        let mut lanes = 0;
        for offset in (0..BLOCK).step_by(S::WIDTH) {
            let in_lead =
                (simd.load(&block[2 + offset..]) ^ simd.splat(lead)) & simd.splat(lead_bits);
            let in_pivot = (simd.load(&pivots[offset..]) ^ simd.splat(pivot)) & simd.splat(!1);
            lanes |= (in_lead | in_pivot).eq(simd.splat(0)).bits() << offset;
        }
        let number = usize::from(lead & 0x0F & lead_bits) << 5 | usize::from(pivot & 0x3F) >> 1;
        Some(Self { simd, number, pivots, lanes })
    }

    /// A bit at each of them that is in `set`.
    #[inline(always)]
    pub(in crate::simd) fn members(&self, set: &CharSet) -> u64 {
        let (simd, bitmap, mut others) = (self.simd, set.page(self.number), 0);
        for offset in (0..BLOCK).step_by(S::WIDTH) {
            let pivots = &self.pivots[offset..];
            let (byte, bit) = place_in_page(simd, simd.load(pivots), simd.load(&pivots[1..]));
            others |= (byte.lookup16(bitmap) & bit).eq(simd.splat(0)).bits() << offset;
        }
        self.lanes & !others
    }
}
