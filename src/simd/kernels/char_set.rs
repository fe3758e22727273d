//! Finding the members of a [`CharSet`] while validating.
//!
//! A character's first byte and a half name its row, and most rows hold no
//! member or nothing else. Characters in the other rows are settled a page of
//! 128 code points at a time, so a window costs one step for each script in it.
//! With the set of marks, `D0 B8` (и) lies in an empty row and `CC 86` (U+0306)
//! in a full one, while `E0 A4 BE` (U+093E) needs the bitmap of U+0900-097F.

use super::validate::ascii_prefix_scalar;
use crate::simd::window::starts_well;
use crate::simd::{Mask, Simd, Vector, Window, dispatch, low_bits};
use crate::trie::{CharSet, Rows};
use crate::utf8;

/// `1 << (index & 7)`.
const BIT: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
/// By high nibble: the bit of [`CharSet::ascii`].
const ASCII_BIT: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
/// By the high nibble of a lead: its half of an entry of [`Rows`].
const LEAD_HALF: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x0F, 0xF0, 0x0F, 0xF0];
/// By the high nibble of a second byte: its bit in either half.
const SECOND_BIT: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 0x11, 0x22, 0x44, 0x88, 0, 0, 0, 0];

/// Bytes of text that [`Members`] marks at once.
const CHUNK: usize = 1024;

type Bitmap = [u64; CHUNK / 64];

dispatch! {
    /// The offset of the first member of `set` or ill-formed subpart, or else the text's length.
    pub(crate) fn span(set: &CharSet, text: &[u8]) -> usize {
        vector: span_vector,
        scalar: span_scalar,
    }
}

dispatch! {
    /// Returns the length of the well-formed prefix of `chunk`, and sets a bit at each member in it.
    fn mark(set: &CharSet, chunk: &[u8], bitmap: &mut Bitmap) -> usize {
        vector: mark_vector,
        scalar: mark_scalar,
    }
}

/// Like repeated calls to [`span`], but cheaper where members are frequent.
pub(crate) struct Members<'a> {
    set: &'a CharSet,
    text: &'a [u8],
    /// The well-formed stretch of text that `bitmap` covers.
    start: usize,
    end: usize,
    bitmap: Bitmap,
}

impl<'a> Members<'a> {
    #[inline]
    pub(crate) fn new(set: &'a CharSet, text: &'a [u8]) -> Self {
        Self { set, text, start: 0, end: 0, bitmap: [0; _] }
    }

    /// The offset of the first member or ill-formed subpart from the character
    /// boundary `from` on, or else the text's length.
    #[inline]
    pub(crate) fn next(&mut self, mut from: usize) -> usize {
        loop {
            if !(self.start..self.end).contains(&from) && !self.mark_from(from) {
                return from;
            }
            while from < self.end {
                let bit = from - self.start;
                let ahead = self.bitmap[bit / 64 % self.bitmap.len()] >> (bit % 64);
                if ahead != 0 {
                    return self.end.min(from + ahead.trailing_zeros() as usize);
                }
                from += 64 - bit % 64;
            }
            from = self.end;
        }
    }

    /// Moves the bitmap to `from`, and says whether a character starts there.
    fn mark_from(&mut self, from: usize) -> bool {
        let rest = &self.text[from..];
        self.bitmap = [0; _];
        self.start = from;
        self.end = from + mark(self.set, &rest[..utf8::char_start(rest, CHUNK)], &mut self.bitmap);
        self.end > from
    }
}

#[inline(always)]
fn span_vector<S: Simd>(simd: S, set: &CharSet, text: &[u8]) -> usize {
    if !starts_well(text) {
        return 0;
    }
    let mut window = Window::start(simd, text);
    let mut at = 0;
    loop {
        let found = members(set, &window, text, at);
        let member = if found == 0 { text.len() } else { at + found.trailing_zeros() as usize };
        if let Some(fault) = window.first_fault(text, at) {
            return fault.min(member);
        }
        at += S::WIDTH;
        if found != 0 || at >= text.len() {
            return member;
        }
        while let Some(pair) = text[at..].get(..2 * S::WIDTH + 1) {
            simd.prefetch(pair, 2048);
            simd.prefetch(pair, 2048 + S::WIDTH);
            let (low, high) = (simd.load(pair), simd.load(&pair[S::WIDTH..]));
            let is_ascii = (low | high | simd.load(&pair[S::WIDTH + 1..])).is_ascii();
            if !is_ascii
                || has_ascii(set) && !(ascii_hits(set, low) | ascii_hits(set, high)).is_zero()
            {
                break;
            }
            at += 2 * S::WIDTH;
        }
        window = Window::at(simd, text, at);
    }
}

#[inline(always)]
fn mark_vector<S: Simd>(simd: S, set: &CharSet, chunk: &[u8], bitmap: &mut Bitmap) -> usize {
    if !starts_well(chunk) {
        return 0;
    }
    let mut at = 0;
    while at < chunk.len() {
        let window = Window::at(simd, chunk, at);
        simd.prefetch(chunk, at + 2 * CHUNK);
        bitmap[at / 64 % bitmap.len()] |= members(set, &window, chunk, at) << (at % 64);
        if let Some(fault) = window.first_fault(chunk, at) {
            return fault;
        }
        at += S::WIDTH;
    }
    chunk.len()
}

/// A bit at the first byte of each member in `window`, which starts at `text[at]`.
/// Ill-formed bytes give arbitrary bits, but none outside the text.
#[inline(always)]
pub(in crate::simd) fn members<S: Simd>(
    set: &CharSet,
    window: &Window<S>,
    text: &[u8],
    at: usize,
) -> u64 {
    let mut found = 0;
    if has_ascii(set) {
        let hits = ascii_hits(set, window.first);
        found = hits.test(hits).bits() & low_bits(text.len() - at);
    }
    let row_bit =
        window.first.lookup_high_nibble(&LEAD_HALF) & window.second.lookup_high_nibble(&SECOND_BIT);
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
fn has_ascii(set: &CharSet) -> bool {
    set.ascii != [0; 16]
}

/// Not zero in the lanes that hold an ASCII member.
#[inline(always)]
fn ascii_hits<V: Vector>(set: &CharSet, bytes: V) -> V {
    bytes.lookup_low_nibble(&set.ascii) & bytes.lookup_high_nibble(&ASCII_BIT)
}

#[inline(always)]
fn row_entries<S: Simd>(rows: &Rows, leads: S::Vector, is_two_byte: S::Mask) -> S::Vector {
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
    // The last byte holds six of the seven bits that count within a page.
    let last = is_two_byte.select(window.second, window.third);
    let penultimate = is_two_byte.select(window.first, window.second);
    let byte_in_page = (penultimate.shl(3) & simd.splat(8)) | (last.shr(3) & simd.splat(7));
    let bit_in_byte = last.lookup_low_nibble(&BIT);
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
                let is_member = utf8::decode(&text[lane..]).value.is_ok_and(|c| set.contains(c));
                found |= u64::from(is_member) << lane;
                undecided &= undecided - 1;
                continue;
            }
        };
        let settled = same_page.bits() & undecided;
        found |= byte_in_page.lookup16(set.page(page)).test(bit_in_byte).bits() & settled;
        undecided &= !settled;
    }
    found
}

fn span_scalar(set: &CharSet, text: &[u8]) -> usize {
    let skips_ascii = !has_ascii(set);
    let mut rest = text;
    while let Some(&byte) = rest.first() {
        if byte < 0x80 && skips_ascii {
            rest = &rest[ascii_prefix_scalar(rest)..];
            continue;
        }
        let unit = utf8::decode(rest);
        match unit.value {
            Ok(c) if !set.contains(c) => rest = &rest[unit.len..],
            _ => break,
        }
    }
    text.len() - rest.len()
}

fn mark_scalar(set: &CharSet, chunk: &[u8], bitmap: &mut Bitmap) -> usize {
    let mut at = 0;
    loop {
        at += span_scalar(set, &chunk[at..]);
        let unit = utf8::decode(&chunk[at..]);
        if unit.value.is_err() {
            return at;
        }
        bitmap[at / 64] |= 1 << (at % 64);
        at += unit.len;
    }
}
