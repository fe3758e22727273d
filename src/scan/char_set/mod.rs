//! Finding the members of a [`CharSet`] in a window of text.
//!
//! A character's first byte and a half name its row, and most rows hold no
//! member or nothing else. Characters in the other rows are settled a page of
//! 128 code points at a time, so a window costs one step for each script in it.
//! With the set of marks, `D0 B8` (и) lies in an empty row and `CC 86` (U+0306)
//! in a full one, while `E0 A4 BE` (U+093E) needs the bitmap of U+0900-097F.

mod block;
mod page;

pub(crate) use block::{
    BLOCK, SPARSE, copy_block, copy_plain, follows_long_lead, members_in_block, sift,
};
pub(crate) use page::Page;

use crate::base::trie::{CharSet, Rows};
use crate::simd::{Mask, Simd, Vector, Window, low_bits};
use crate::utf8;

/// `1 << (index & 7)`.
const BIT: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
/// By high nibble: the bit of [`CharSet::ascii`].
const ASCII_BIT: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
/// By the high nibble of a lead: its half of an entry of [`Rows`].
const LEAD_HALF: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x0F, 0xF0, 0x0F, 0xF0];
/// By the high nibble of a second byte: its bit in either half.
const SECOND_BIT: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 0x11, 0x22, 0x44, 0x88, 0, 0, 0, 0];

/// A bit at each character beyond ASCII that is in one of `rows`.
#[inline(always)]
fn lanes_in_rows<S: Simd>(rows: &Rows, window: &Window<S>) -> u64 {
    let is_two_byte = window.first.lt_signed(window.simd.splat(0xE0));
    row_entries::<S>(rows, window.first, is_two_byte).test(row_bits(window)).bits()
}

/// The byte of its page's bitmap, and the bit in it, for each character that ends in these bytes.
/// The last holds six of the seven bits that count within a page.
#[inline(always)]
fn place_in_page<S: Simd>(
    simd: S,
    penultimate: S::Vector,
    last: S::Vector,
) -> (S::Vector, S::Vector) {
    let byte = (penultimate.shl(3) & simd.splat(8)) | (last.shr(3) & simd.splat(7));
    (byte, last.lookup_low_nibble(&BIT))
}

/// Not zero at each ASCII member, and at each other character whose row has a member.
#[inline(always)]
pub(crate) fn in_touched_rows<S: Simd>(set: &CharSet, window: &Window<S>) -> S::Vector {
    let is_two_byte = window.first.lt_signed(window.simd.splat(0xE0));
    let hits = row_entries::<S>(&set.touched, window.first, is_two_byte) & row_bits(window);
    if has_ascii(set) { hits | ascii_hits(set, window.first) } else { hits }
}

/// The bit of each character's row in its entry of [`Rows`].
#[inline(always)]
pub(crate) fn row_bits<S: Simd>(window: &Window<S>) -> S::Vector {
    window.first.lookup_high_nibble(&LEAD_HALF) & window.second.lookup_high_nibble(&SECOND_BIT)
}

/// A bit at the first byte of each member in `window`, which starts at `text[at]`.
/// Ill-formed bytes give arbitrary bits, but none outside the text.
#[inline(always)]
pub(crate) fn members<S: Simd>(set: &CharSet, window: &Window<S>, text: &[u8], at: usize) -> u64 {
    let mut found = 0;
    if has_ascii(set) {
        let hits = ascii_hits(set, window.first);
        found = hits.test(hits).bits() & low_bits(text.len() - at);
    }
    let row_bit = row_bits(window);
    let is_two_byte = window.first.lt_signed(window.simd.splat(0xE0));
    let touched = row_entries::<S>(&set.touched, window.first, is_two_byte).test(row_bit);
    if !touched.any() {
        return found;
    }
    let mixed = row_entries::<S>(&set.mixed, window.first, is_two_byte).test(row_bit).bits();
    found |= touched.bits() & !mixed;
    if mixed != 0 {
        found |= settle_by_page(set, window, is_two_byte, &text[at..], mixed);
    }
    found
}

#[inline(always)]
pub(crate) fn has_ascii(set: &CharSet) -> bool {
    set.ascii != [0; 16]
}

/// Not zero in the lanes that hold an ASCII member.
#[inline(always)]
fn ascii_hits<V: Vector>(set: &CharSet, bytes: V) -> V {
    bytes.lookup_low_nibble(&set.ascii) & bytes.lookup_high_nibble(&ASCII_BIT)
}

#[inline(always)]
pub(crate) fn row_entries<S: Simd>(
    rows: &Rows,
    leads: S::Vector,
    is_two_byte: S::Mask,
) -> S::Vector {
    is_two_byte
        .select(leads.lookup_low_nibble(&rows.two_byte), leads.lookup_low_nibble(&rows.longer))
}

/// The members among the `undecided` lanes, each a lead followed by a continuation.
#[inline(always)]
fn settle_by_page<S: Simd>(
    set: &CharSet,
    window: &Window<S>,
    is_two_byte: S::Mask,
    text: &[u8],
    mut undecided: u64,
) -> u64 {
    let simd = window.simd;
    let last = is_two_byte.select(window.second, window.third);
    let penultimate = is_two_byte.select(window.first, window.second);
    let (byte_in_page, bit_in_byte) = place_in_page(simd, penultimate, last);
    let page_byte = penultimate | simd.splat(1);

    let mut found = 0;
    while undecided != 0 {
        let lane = undecided.trailing_zeros() as usize;
        let (lead, second) = (text[lane], text[lane + 1]);
        let (page, same_page) = match lead {
            ..0xE0 => (usize::from(lead & 0x1F) >> 1, page_byte.eq(simd.splat(lead | 1))),
            0xE0..0xF0 => (
                usize::from(lead & 0x0F) << 5 | usize::from(second & 0x3F) >> 1,
                window.first.eq(simd.splat(lead)) & page_byte.eq(simd.splat(second | 1)),
            ),
            0xF0.. => {
                undecided &= !vacant_blocks(set, window, [lead, second]);
                if undecided >> lane & 1 != 0 {
                    found |= u64::from(starts_with_any_member(set, &text[lane..])) << lane;
                    undecided &= undecided - 1;
                }
                continue;
            }
        };
        let settled = same_page.bits() & undecided;
        found |= byte_in_page.lookup16(set.page(page)).test(bit_in_byte).bits() & settled;
        undecided &= !settled;
    }
    found
}

/// The four-byte characters that start with `pair` and have no member among their 64 neighbours.
#[inline(always)]
fn vacant_blocks<S: Simd>(set: &CharSet, window: &Window<S>, pair: [u8; 2]) -> u64 {
    let [0xF0, second @ 0x90..0xA0] = pair else { return 0 };
    let simd = window.simd;
    let occupied = u128::from(set.plane_1[usize::from(second & 15)]).to_le_bytes();
    let byte = (window.third.shr(3) & simd.splat(7)).lookup16(&occupied);
    let is_same = window.first.eq(simd.splat(0xF0)) & window.second.eq(simd.splat(second));
    (is_same & !byte.test(window.third.lookup_low_nibble(&BIT))).bits()
}

/// Whether a member starts `text`. Ill-formed bytes give an arbitrary answer.
#[inline(always)]
pub(crate) fn starts_with_member(set: &CharSet, text: &[u8]) -> bool {
    match *text {
        [lead @ (0xC0..0xE0), last, ..] => set.has_two_byte(lead, last),
        [lead @ (0xE0..0xF0), middle, last, ..] => {
            let page = usize::from(lead & 0x0F) << 5 | usize::from(middle & 0x3F) >> 1;
            set.page_has(page, [middle, last])
        }
        _ => starts_with_any_member(set, text),
    }
}

#[inline(never)]
fn starts_with_any_member(set: &CharSet, text: &[u8]) -> bool {
    utf8::decode(text).value.is_ok_and(|c| set.contains(c))
}
