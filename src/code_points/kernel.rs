//! Decoding to code points, while validating.
//!
//! A code point is built a byte at a time, in the lane of its character's last
//! byte but one. `E2 82 AC` gives the low byte `AC` from `82 AC`, and the middle
//! byte `20` from `E2 82`. Those lanes are then packed and widened.

use crate::base::hint::align_frame;
use crate::scan::validate::{Counted, ascii_prefix_scalar};
use crate::simd::window::{all_below, starts_well};
use crate::simd::word::HIGH_BITS;
use crate::simd::{Mask, Simd, Vector, Window, dispatch, low_bits};
use crate::utf8;

/// Bytes that are tested for ASCII together. A branch on fewer would be a coin toss in Latin text.
const BLOCK: usize = 64;

/// How far ahead long text is fetched.
const PREFETCH: usize = 1024;

/// Code points in a line of the cache.
const NUMBERS_IN_LINE: usize = 16;

/// ASCII is copied while it is still in the first-level cache.
const LONGEST_COPY: usize = 8192;

dispatch! {
    /// Decodes a well-formed prefix of `text`: the longest of at most `room.len()` bytes.
    pub(crate) fn decode_valid(text: &[u8], room: &mut [u32]) -> Counted {
        vector: decode_vector,
        scalar: decode_scalar,
    }
}

#[inline(always)]
fn decode_vector<S: Simd>(simd: S, text: &[u8], room: &mut [u32]) -> Counted {
    align_frame();
    let text = &text[..text.len().min(room.len())];
    if !starts_well(text) {
        return Counted { len: 0, chars: 0 };
    }
    let mut window = Window::start(simd, text);
    let (mut at, mut chars) = (0, 0);
    loop {
        let fault = window.first_fault(text, at);
        let len = fault.unwrap_or(text.len());
        chars += pack_with_care(&window, low_bits(len.saturating_sub(at)), &mut room[chars..]);
        at += S::WIDTH;
        if fault.is_some() || at >= text.len() {
            return Counted { len, chars };
        }
        while let Some(block) = text[at - 2..].first_chunk()
            && let Some(slots) = room[chars..].first_chunk_mut()
            && let Some(count) = decode_block(simd, block, slots)
        {
            (at, chars) = (at + BLOCK, chars + count);
        }
        window = Window::at(simd, text, at);
    }
}

/// Decodes the block that starts at byte 2 and returns its characters' number, or `None` for a fault.
#[inline(always)]
fn decode_block<S: Simd>(
    simd: S,
    block: &[u8; BLOCK + 4],
    room: &mut [u32; BLOCK],
) -> Option<usize> {
    simd.prefetch(block, PREFETCH);
    for line in (0..BLOCK).step_by(NUMBERS_IN_LINE) {
        simd.prefetch(room, PREFETCH / 2 + line);
    }
    let mut highest = simd.load(block);
    for offset in (0..BLOCK).step_by(S::WIDTH) {
        highest = highest.max(simd.load(&block[offset + 3..]));
    }
    if highest.is_ascii() {
        for offset in (0..BLOCK).step_by(S::WIDTH) {
            let bytes = simd.load(&block[offset + 2..]);
            bytes.store_numbers(simd.splat(0), None, low_bits(S::WIDTH), &mut room[offset..]);
        }
        return Some(BLOCK);
    }
    let (mut faults, mut count) = (simd.splat(0), 0);
    if all_below(simd, highest, 0xE0) {
        for offset in (0..BLOCK).step_by(S::WIDTH) {
            let window = Window::inside(simd, &block[offset..]);
            faults = faults | window.faults_below_e0();
            count += pack_below_e0(&window, &mut room[count..]);
        }
        return faults.is_ascii().then_some(count);
    }
    for offset in (0..BLOCK).step_by(S::WIDTH) {
        let window = Window::inside(simd, &block[offset..]);
        faults = faults | window.faults();
        count += pack(&window, u64::MAX, &mut room[count..]);
    }
    faults.is_zero().then_some(count)
}

/// As [`pack`], where `room` may be shorter than a vector.
#[inline(always)]
fn pack_with_care<S: Simd>(window: &Window<S>, wanted: u64, room: &mut [u32]) -> usize {
    if room.len() >= S::WIDTH {
        return pack(window, wanted, room);
    }
    let mut spare = [0; BLOCK];
    let count = pack(window, wanted, &mut spare);
    room[..count].copy_from_slice(&spare[..count]);
    count
}

/// Writes the characters in the `wanted` lanes, and returns their number.
#[inline(always)]
fn pack<S: Simd>(window: &Window<S>, wanted: u64, room: &mut [u32]) -> usize {
    let Window { simd, before2, before1, first, second, .. } = *window;
    let is_multibyte = first.lt_signed(simd.splat(0));
    let of_two = (first & simd.splat(0xE0)).eq(simd.splat(0xC0));
    let of_three = (before1 & simd.splat(0xF0)).eq(simd.splat(0xE0));
    let of_four = (before2 & simd.splat(0xF0)).eq(simd.splat(0xF0));
    let keep = (!is_multibyte | of_two | of_three | of_four).bits() & wanted;

    let low = is_multibyte.select(first.shl(6) | (second & simd.splat(0x3F)), first);
    let middle = (first.shr(2) & simd.splat(0x0F)) | (of_three | of_four).keep(before1.shl(4));
    let middle = is_multibyte.keep(middle);
    if of_four.any() {
        let top = (before2 & simd.splat(7)).shl(2) | (before1.shr(4) & simd.splat(3));
        low.store_numbers(middle, Some(of_four.keep(top)), keep, room)
    } else {
        low.store_numbers(middle, None, keep, room)
    }
}

/// As [`pack`], for a whole window of one- and two-byte characters.
#[inline(always)]
fn pack_below_e0<S: Simd>(window: &Window<S>, room: &mut [u32]) -> usize {
    let Window { simd, first, second, .. } = *window;
    let is_multibyte = first.lt_signed(simd.splat(0));
    let low = is_multibyte.select(first.shl(6) | (second & simd.splat(0x3F)), first);
    let middle = first.saturating_sub(simd.splat(0xC0)).shr(2);
    low.store_numbers(middle, None, (!window.continuations()).bits(), room)
}

/// Copies ASCII. The compiler vectorizes this loop, as long as its length is not a constant.
#[inline(always)]
fn widen(ascii: &[u8], room: &mut [u32]) {
    for (slot, &byte) in room.iter_mut().zip(ascii) {
        *slot = byte.into();
    }
}

fn decode_scalar(text: &[u8], room: &mut [u32]) -> Counted {
    let text = &text[..text.len().min(room.len())];
    let (mut rest, mut chars) = (text, 0);
    while let Some((&bytes, slots)) = rest.first_chunk().zip(room[chars..].first_chunk_mut::<8>()) {
        let word = u64::from_le_bytes(bytes);
        if word & HIGH_BITS == 0 {
            let (ascii, after) =
                rest.split_at(ascii_prefix_scalar(&rest[..rest.len().min(LONGEST_COPY)]));
            widen(ascii, &mut room[chars..]);
            (rest, chars) = (after, chars + ascii.len());
            continue;
        }
        if word & 0x80 == 0 {
            *slots = bytes.map(u32::from);
            let len = (word & HIGH_BITS).trailing_zeros() as usize / 8;
            (rest, chars) = (&rest[len..], chars + len);
            continue;
        }
        let Some((number, len)) = decode_word(word as u32) else { break };
        slots[0] = number;
        (rest, chars) = (&rest[len..], chars + 1);
        if len == 2 && word & 0xE0_0000 == 0xC0_0000 {
            let run = decode_letters(rest, &mut room[chars..]);
            (rest, chars) = (&rest[run.len..], chars + run.chars);
        }
    }
    while let utf8::Unit { value: Ok(c), len } = utf8::decode(rest) {
        room[chars] = c.into();
        (rest, chars) = (&rest[len..], chars + 1);
    }
    Counted { len: text.len() - rest.len(), chars }
}

/// Decodes text in two-byte letters, with no branch on where its spaces are. It stops at longer
/// characters, and at runs of ASCII, which are quicker to copy.
///
/// Each step takes up to four letters and then one ASCII byte. In `D0 96 D1 83 20 D0 B8 …` all four
/// pairs are written as if they were letters, and the space then overwrites the third.
#[inline(always)]
fn decode_letters(text: &[u8], room: &mut [u32]) -> Counted {
    const EACH_PAIR: u64 = 0x0001_0001_0001_0001;
    let (mut rest, mut chars) = (text, 0);
    while let Some(&bytes) = rest.first_chunk::<9>()
        && let Some(slots) = room.get_mut(chars..).and_then(<[u32]>::first_chunk_mut::<5>)
    {
        let [word @ .., _] = bytes;
        let word = u64::from_le_bytes(word);
        let unlike_letters = word & (0xC0E0 * EACH_PAIR) ^ (0x80C0 * EACH_PAIR);
        let letters = unlike_letters.trailing_zeros() as usize / 16;
        let numbers = (word & (0x1F * EACH_PAIR)) << 6 | word >> 8 & (0x3F * EACH_PAIR);
        for (index, slot) in slots.iter_mut().enumerate().take(4) {
            *slot = u32::from((numbers >> (16 * index)) as u16);
        }
        let after = bytes[2 * letters];
        slots[letters] = after.into();
        let is_cut = unlike_letters != 0;
        let overlong = !(numbers + 0x7F80 * EACH_PAIR) & (0x8000 * EACH_PAIR);
        let in_letters = unlike_letters.wrapping_sub(1) & !unlike_letters;
        if (overlong & in_letters != 0) | (is_cut & !after.is_ascii()) | (word & 0x8080 == 0) {
            break;
        }
        (rest, chars) =
            (&rest[2 * letters + usize::from(is_cut)..], chars + letters + usize::from(is_cut));
    }
    Counted { len: text.len() - rest.len(), chars }
}

/// The code point and length of the well-formed multibyte character in the low bytes of `word`.
/// Quicker than [`utf8::decode`], which must look for the end of the text after each byte.
#[inline(always)]
fn decode_word(word: u32) -> Option<(u32, usize)> {
    let payload = |byte: u32| word >> (8 * byte) & 0x3F;
    if word & 0xC0E0 == 0x80C0 {
        let number = payload(0) << 6 | payload(1);
        (number >= 0x80).then_some((number, 2))
    } else if word & 0xC0_C0F0 == 0x80_80E0 {
        let number = (word & 0x0F) << 12 | payload(1) << 6 | payload(2);
        matches!(number, 0x800..0xD800 | 0xE000..).then_some((number, 3))
    } else if word & 0xC0C0_C0F8 == 0x8080_80F0 {
        let number = (word & 0x07) << 18 | payload(1) << 12 | payload(2) << 6 | payload(3);
        matches!(number, 0x1_0000..0x11_0000).then_some((number, 4))
    } else {
        None
    }
}
