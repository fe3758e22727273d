//! Decoding to code points, while validating.
//!
//! A code point is built a byte at a time, in the lane of its character's last
//! byte but one. `E2 82 AC` gives the low byte `AC` from `82 AC`, and the middle
//! byte `20` from `E2 82`. Each plane of bytes is packed by itself, and the planes
//! are joined a chunk at a time.

use crate::simd::window::starts_well;
use crate::simd::{Mask, Simd, Vector, Window, dispatch, low_bits};
use crate::utf8;

use super::validate::Counted;

/// Bytes of text between two joins.
const CHUNK: usize = 512;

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
    if !starts_well(text) {
        return Counted { len: 0, chars: 0 };
    }
    let mut planes: [Plane; 3] = [[0; _]; 3];
    let (mut at, mut chars) = (0, 0);
    loop {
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
    for ((slot, &low), &middle) in room.iter_mut().zip(&*low).zip(&*middle) {
        *slot = u32::from(low) | u32::from(middle) << 8;
    }
    if has_top {
        for (slot, top) in room.iter_mut().zip(top) {
            *slot |= u32::from(core::mem::take(top)) << 16;
        }
    }
}

fn decode_scalar(text: &[u8], room: &mut [u32]) -> Counted {
    let text = &text[..text.len().min(room.len())];
    let (mut rest, mut chars) = (text, 0);
    while let utf8::Unit { value: Ok(c), len } = utf8::decode(rest) {
        room[chars] = c.into();
        (rest, chars) = (&rest[len..], chars + 1);
    }
    Counted { len: text.len() - rest.len(), chars }
}
