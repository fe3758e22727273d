//! The same search in a whole block that has text on both sides, where nothing needs padding.

use super::{
    Page, ascii_hits, has_ascii, lanes_in_rows, place_in_page, row_bits, starts_with_member,
};
use crate::base::trie::CharSet;
use crate::simd::window::all_below;
use crate::simd::{Mask, Simd, Vector, Window};

/// Bytes that are examined together, a bit for each.
pub(crate) const BLOCK: usize = 64;

/// So few characters in a block are quicker to look up one by one.
pub(crate) const SPARSE: u32 = 4;

/// A bit at each lane of `first` that needs a closer look, given the byte after each in `second`.
///
/// That is a lead that a sieve catches, a lead with no continuation after it, and any other byte
/// with one. It is quick only where a vector holds a block.
#[inline(always)]
pub(crate) fn sift<S: Simd>(simd: S, set: &CharSet, first: S::Vector, second: S::Vector) -> u64 {
    let is_lead = !first.lt(simd.splat(0xC0));
    let mut caught = simd.splat(0);
    for sieve in &set.sieves {
        caught = caught | first.lookup64(&sieve.by_lead) & second.lookup64(&sieve.by_second);
    }
    (is_lead & caught.test(caught) | is_lead ^ second.lt_signed(simd.splat(0xC0))).bits()
}

/// Whether a long character starts just before `at`, which is 2 or more. [`sift`] and the test for
/// plain blocks would not check the rest of it.
#[inline(always)]
pub(crate) fn follows_long_lead(text: &[u8], at: usize) -> bool {
    debug_assert!(at >= 2);
    text[at - 2].max(text[at - 1]) >= 0xE0
}

/// Where the plain blocks from `at`, which is 2 or more, end. Copies those that `room` covers.
#[inline(always)]
pub(crate) fn copy_plain<S: Simd>(
    simd: S,
    set: &CharSet,
    text: &[u8],
    mut at: usize,
    page_lead: u8,
    room: &mut [u8],
) -> usize {
    if follows_long_lead(text, at) {
        return at;
    }
    while let Some(block) = text[at - 2..].first_chunk()
        && is_plain(simd, set, block, page_lead)
    {
        copy_block(simd, &block[2..], room.get_mut(at..at + BLOCK));
        at += BLOCK;
    }
    at
}

/// Whether the block that starts at byte 2 is well-formed, and has only short characters and no
/// member. No long character may run into it.
///
/// Narrow vectors go by rows, and look up only the characters in the page of `page_lead`.
#[inline(always)]
fn is_plain<S: Simd>(simd: S, set: &CharSet, block: &[u8; BLOCK + 4], page_lead: u8) -> bool {
    simd.prefetch(block, 2048);
    if S::WIDTH == BLOCK {
        let Window { first, second, .. } = Window::inside(simd, block);
        let hits = ascii_hits(set, first);
        return sift(simd, set, first, second) | hits.test(hits).bits() == 0;
    }
    // Only the high bit of each lane of `faults` counts.
    let (mut highest, mut faults, mut hits) =
        (simd.load(&block[2..]), simd.splat(0), simd.splat(0));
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
///
/// Most text keeps to one page, so the `recent` one is looked at first, without a branch.
#[inline(always)]
pub(crate) fn members_in_block<'a, S: Simd>(
    simd: S,
    set: &'a CharSet,
    block: &[u8; BLOCK + 4],
    recent: &mut Page<'a, 1>,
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
    // Wide vectors look every two-byte character up at once, and so spare a branch.
    if S::WIDTH == BLOCK {
        let window = Window::inside(simd, block);
        let is_two_byte = window.first.lt_signed(simd.splat(0xE0)).bits();
        found = touched & is_two_byte & two_byte_members(set, &window);
        touched &= !is_two_byte;
    } else if touched == 0 {
        return Some(0);
    }
    let known = recent.lanes(simd, block);
    found |= known & recent.members(simd, block, 0);
    touched &= !known;
    if touched == 0 {
        return Some(found);
    }
    if known == 0 {
        *recent = Page::of([set], block, touched.trailing_zeros() as usize)?;
    }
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
    undecided &= touched;
    found |= touched & !undecided;
    while undecided != 0 {
        let page = Page::of([set], block, undecided.trailing_zeros() as usize)?;
        let lanes = page.lanes(simd, block);
        found |= lanes & page.members(simd, block, 0);
        undecided &= !lanes;
    }
    Some(found)
}

/// A bit at each member, in the lanes that start a character of two bytes. The lead and the next
/// three bits name a byte of the bitmap: `C3 B6` is bit 6 of byte 3 * 8 + 6.
#[inline(always)]
fn two_byte_members<S: Simd>(set: &CharSet, window: &Window<S>) -> u64 {
    let Window { simd, first, second, .. } = *window;
    let [low, high] = &set.two_byte;
    let index = first.shl(3) | second.shr(3) & simd.splat(7);
    let bytes = first.test(simd.splat(0x10)).select(index.lookup128(high), index.lookup128(low));
    bytes.test(second.lookup_low_nibble(&super::BIT)).bits()
}

/// Copies the first block of `text`, if it is given a place.
#[inline(always)]
pub(crate) fn copy_block<S: Simd>(simd: S, text: &[u8], place: Option<&mut [u8]>) {
    if let Some(place) = place {
        for offset in (0..BLOCK).step_by(S::WIDTH) {
            simd.load(&text[offset..]).store(&mut place[offset..]);
        }
    }
}
