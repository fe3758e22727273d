//! Decoding to code points, while validating.
//!
//! A code point is built a byte at a time, in the lane of its character's last
//! byte but one. `E2 82 AC` gives the low byte `AC` from `82 AC`, and the middle
//! byte `20` from `E2 82`. Each plane of bytes is packed by itself, and the planes
//! are joined a chunk at a time.

use crate::simd::window::starts_well;
use crate::simd::{Mask, Simd, Vector, Window, dispatch, low_bits};
use crate::utf8;

use super::validate::{Counted, HIGH_BITS, ascii_prefix_scalar};

/// Bytes of text between two joins.
const CHUNK: usize = 512;

/// On shorter text, clearing the planes costs more than vectors save.
const SHORT: usize = 32;

/// ASCII is copied while it is still in the first-level cache.
const LONGEST_COPY: usize = 8192;

/// A chunk's worth, and what a store may scribble on.
type Plane = [u8; CHUNK + 64];

dispatch! {
    /// Decodes a well-formed prefix of `text`: the longest of at most `room.len()` bytes.
    pub(crate) fn decode_valid(text: &[u8], room: &mut [u32]) -> Counted {
        vector: decode_vector,
        scalar: decode_scalar,
    }
}

#[inline(always)]
fn decode_vector<S: Simd>(simd: S, text: &[u8], room: &mut [u32]) -> Counted {
    let text = &text[..text.len().min(room.len())];
    if text.len() < SHORT || !starts_well(text) {
        return decode_scalar(text, room);
    }
    let mut planes: [Plane; 3] = [[0; _]; 3];
    let (mut at, mut chars) = (0, 0);
    loop {
        let ascii = &text[at..][..ascii_vectors(simd, &text[at..])];
        widen(ascii, &mut room[chars..]);
        (at, chars) = (at + ascii.len(), chars + ascii.len());
        let chunk_end = text.len().min(at + CHUNK);
        let (mut count, mut has_top, mut fault) = (0, false, None);
        while at < chunk_end && fault.is_none() {
            simd.prefetch(text, at + 2 * CHUNK);
            let window = Window::at(simd, text, at);
            if (window.first | window.second).is_ascii() {
                window.first.store(&mut planes[0][count..]);
                simd.splat(0).store(&mut planes[1][count..]);
                count += S::WIDTH.min(chunk_end - at);
            } else {
                fault = window.first_fault(text, at);
                let wanted = low_bits(fault.unwrap_or(chunk_end).saturating_sub(at));
                count += pack(&window, wanted, &mut planes, count, &mut has_top);
            }
            at += S::WIDTH;
        }
        join(&mut planes, has_top, &mut room[chars..chars + count]);
        chars += count;
        if fault.is_some() || at >= text.len() {
            return Counted { len: fault.unwrap_or(text.len()), chars };
        }
    }
}

/// The length of the whole vectors of ASCII that start `text`, with ASCII after them too:
/// no window would see a stray continuation there.
#[inline(always)]
fn ascii_vectors<S: Simd>(simd: S, text: &[u8]) -> usize {
    let mut len = 0;
    while let Some(bytes) = text[len..].get(..S::WIDTH + 1)
        && len < LONGEST_COPY
        && (simd.load(bytes) | simd.load(&bytes[1..])).is_ascii()
    {
        len += S::WIDTH;
    }
    len
}

/// Appends the characters in the `wanted` lanes after the first `count`, and returns their number.
#[inline(always)]
fn pack<S: Simd>(
    window: &Window<S>,
    wanted: u64,
    [low, middle, top]: &mut [Plane; 3],
    count: usize,
    has_top: &mut bool,
) -> usize {
    let Window { simd, before2, before1, first, second, .. } = *window;
    let is_multibyte = first.lt_signed(simd.splat(0));
    let of_two = (first & simd.splat(0xE0)).eq(simd.splat(0xC0));
    let of_three = (before1 & simd.splat(0xF0)).eq(simd.splat(0xE0));
    let of_four = (before2 & simd.splat(0xF0)).eq(simd.splat(0xF0));
    let keep = (!is_multibyte | of_two | of_three | of_four).bits() & wanted;

    if of_four.any() {
        let bytes = (before2 & simd.splat(7)).shl(2) | (before1.shr(4) & simd.splat(3));
        of_four.keep(bytes).store_compressed(keep, &mut top[count..]);
        // Later windows may leave this plane alone, so the scribble must go.
        simd.splat(0).store(&mut top[count + keep.count_ones() as usize..]);
        *has_top = true;
    }
    let bytes = (first.shr(2) & simd.splat(0x0F)) | (of_three | of_four).keep(before1.shl(4));
    is_multibyte.keep(bytes).store_compressed(keep, &mut middle[count..]);
    let bytes = first.shl(6) | (second & simd.splat(0x3F));
    is_multibyte.select(bytes, first).store_compressed(keep, &mut low[count..])
}

/// Fills `room` from the planes, and leaves the top one zero. The compiler vectorizes these loops.
#[inline(always)]
fn join([low, middle, top]: &mut [Plane; 3], has_top: bool, room: &mut [u32]) {
    let slots = room.iter_mut().zip(&*low).zip(&*middle);
    if has_top {
        for (((slot, &low), &middle), top) in slots.zip(top) {
            *slot = u32::from_le_bytes([low, middle, core::mem::take(top), 0]);
        }
    } else {
        for ((slot, &low), &middle) in slots {
            *slot = u32::from(low) | u32::from(middle) << 8;
        }
    }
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
    while let Some((&bytes, slots)) = rest.first_chunk().zip(room[chars..].first_chunk_mut()) {
        let word = u64::from_le_bytes(bytes);
        if word & HIGH_BITS == 0 {
            let (ascii, after) =
                rest.split_at(ascii_prefix_scalar(&rest[..rest.len().min(LONGEST_COPY)]));
            widen(ascii, &mut room[chars..]);
            (rest, chars) = (after, chars + ascii.len());
            continue;
        }
        if word & 0xE0 != 0xE0
            && let Some(run) = decode_below_e0(word, slots)
        {
            (rest, chars) = (&rest[run.len..], chars + run.chars);
            continue;
        }
        let Some((number, len)) = decode_word(word as u32) else { break };
        slots[0] = number;
        (rest, chars) = (&rest[len..], chars + 1);
    }
    while let utf8::Unit { value: Ok(c), len } = utf8::decode(rest) {
        room[chars] = c.into();
        (rest, chars) = (&rest[len..], chars + 1);
    }
    Counted { len: text.len() - rest.len(), chars }
}

/// Decodes a word of one- and two-byte characters, with no branch to tell them apart.
/// A lead in the last byte is left for the next word.
#[inline(always)]
fn decode_below_e0(word: u64, slots: &mut [u32; 8]) -> Option<Counted> {
    const EACH_BYTE: u64 = HIGH_BITS >> 7;
    let leads = word & word << 1 & HIGH_BITS;
    let continuations = (word & HIGH_BITS) ^ leads;
    let above_c1 = (word & (0x1E * EACH_BYTE)) + 0x7F * EACH_BYTE;
    if leads & word << 2 != 0 || leads & !above_c1 != 0 || continuations != leads << 8 {
        return None;
    }
    let in_leads = |bits: u64| (leads >> 7) * bits;
    let low =
        (word & !in_leads(0xFF)) | (word << 6 & in_leads(0xC0)) | (word >> 8 & in_leads(0x3F));
    let high = word >> 2 & in_leads(0x07);
    // Each byte becomes the number of characters that start up to it.
    let places = ((!continuations & HIGH_BITS) >> 7).wrapping_mul(EACH_BYTE);
    let byte = |word: u64, index: usize| (word >> (8 * index)) as u8;
    for index in 0..8 {
        let number = u16::from_le_bytes([byte(low, index), byte(high, index)]);
        slots[usize::from(byte(places << 8, index) % 8)] = number.into();
    }
    let left = (leads >> 63) as usize;
    Some(Counted { len: 8 - left, chars: usize::from(byte(places, 7)) - left })
}

/// The code point and length of the character in the low bytes of `word`, if it is well-formed.
/// Quicker than [`utf8::decode`], which must look for the end of the text after each byte.
#[inline(always)]
fn decode_word(word: u32) -> Option<(u32, usize)> {
    let payload = |byte: u32| word >> (8 * byte) & 0x3F;
    if word & 0x80 == 0 {
        Some((word & 0x7F, 1))
    } else if word & 0xC0E0 == 0x80C0 {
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
