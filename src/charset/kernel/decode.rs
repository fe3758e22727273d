//! From a single-byte charset to UTF-8.
//!
//! Each byte looks up the last two bytes of its character, and the store leaves out the first
//! of them for ASCII: in CP1251, `41 C6` gives `(-, 41) (D0, 96)` and so `41 D0 96`. Where wide
//! look-ups are slow, a block that keeps to the page's regular rows needs only an addition.

use crate::Writer;
use crate::base::hint::align_frame;
use crate::charset::page::{NO_KEY, Page, Rows};
use crate::simd::{Mask, Simd, Vector, dispatch, is_tiny};
use crate::utf8::is_continuation;

/// Vectors of room that a block may write to: three bytes a lane, and a store's overshoot.
const ROOM: usize = 4;

/// Marks a lane to leave out. UTF-8 never has it.
const UNUSED: u8 = 0xFF;

/// Converts up to the first undefined byte, and returns how many bytes that was.
#[inline(always)]
pub(crate) fn decode_defined(text: &[u8], page: &Page, out: &mut Writer) -> usize {
    if is_tiny(text) { decode_tiny(text, page, out) } else { decode_any(text, page, out) }
}

dispatch! {
    fn decode_tiny(text: &[u8], page: &Page, out: &mut Writer) -> usize {
        tiny: decode_tiny_vector,
        scalar: decode_scalar,
    }
}

dispatch! {
    fn decode_any(text: &[u8], page: &Page, out: &mut Writer) -> usize {
        vector: decode_vector,
        scalar: decode_scalar,
    }
}

dispatch! {
    /// Apart, so that a short string does not pay for setting up the loop.
    fn decode_long(text: &[u8], page: &Page, out: &mut Writer) -> usize {
        vector: decode_blocks,
        scalar: decode_scalar,
    }
}

/// Takes only the common case, which needs no frame: room to spare, and no three-byte character.
#[inline(always)]
fn decode_tiny_vector<S: Simd>(simd: S, text: &[u8], page: &Page, out: &mut Writer) -> usize {
    if text.len() < S::WIDTH
        && let Some(room) = out.spare().get_mut(..2 * S::WIDTH)
    {
        let bytes = simd.load_padded(text);
        let (keys, lasts) =
            if S::WIDE_LOOKUP { by_tables(simd, bytes, page) } else { by_rows(bytes, page) };
        if are_short(bytes, keys) {
            let padding = S::WIDTH - text.len();
            let written = keys.store_pairs(lasts, bytes.high_bits(), room);
            out.advance(written - padding);
            return text.len();
        }
    }
    decode_any(text, page, out)
}

#[inline(always)]
fn decode_vector<S: Simd>(simd: S, text: &[u8], page: &Page, out: &mut Writer) -> usize {
    if text.len() > S::WIDTH {
        return decode_long(text, page, out);
    }
    let mut staged = None;
    let room = match out.spare().get_mut(..ROOM * S::WIDTH) {
        Some(room) => room,
        None => &mut staged.insert([0; ROOM * 64])[..ROOM * S::WIDTH],
    };
    match decode_block(simd, simd.load_padded(text), page, room) {
        Ok(written) => {
            let padding = S::WIDTH - text.len();
            commit(out, staged.as_ref(), written - padding);
            text.len()
        }
        Err(defined) => decode_defined(&text[..defined], page, out),
    }
}

/// Counts `len` bytes that were written in place, or copies them from where they were staged.
#[inline(always)]
pub(super) fn commit<const N: usize>(out: &mut Writer, staged: Option<&[u8; N]>, len: usize) {
    match staged {
        None => out.advance(len),
        Some(staged) => out.push(&staged[..len]),
    }
}

#[inline(always)]
fn decode_blocks<S: Simd>(simd: S, text: &[u8], page: &Page, out: &mut Writer) -> usize {
    align_frame();
    let (mut rest, mut staged) = (text, None);
    let mut is_defined = true;
    while is_defined && rest.len() > S::WIDTH {
        let mut room = match out.spare() {
            room if room.len() >= ROOM * S::WIDTH => room,
            _ => staged.get_or_insert([0; 2 * ROOM * 64]),
        };
        let room_before = room.len();
        while rest.len() > S::WIDTH && room.len() >= ROOM * S::WIDTH {
            let step = decode_some(simd, rest, page, &mut room[..ROOM * S::WIDTH]);
            is_defined = step.is_some();
            let Some((read, written)) = step else { break };
            (rest, room) = (&rest[read..], &mut room[written..]);
        }
        let written = room_before - room.len();
        commit(out, staged.as_ref(), written);
    }
    text.len() - rest.len() + decode_defined(&rest[..rest.len().min(S::WIDTH)], page, out)
}

/// Converts a vector of `text` or less, and returns the lengths read and written.
/// `None` means that the vector has an undefined byte.
#[inline(always)]
fn decode_some<S: Simd>(
    simd: S,
    text: &[u8],
    page: &Page,
    room: &mut [u8],
) -> Option<(usize, usize)> {
    let bytes = simd.load(text);
    let high = bytes.high_bits();
    if high == 0 {
        bytes.store(room);
        return Some((S::WIDTH, S::WIDTH));
    }
    if !S::WIDE_LOOKUP {
        let (keys, lasts) = by_rows(bytes, page);
        let irregular = high ^ keys.high_bits();
        if irregular == 0 {
            return Some((S::WIDTH, keys.store_pairs(lasts, high, room)));
        }
        // One dash or quotation mark is quicker to write by itself, and to go on after.
        if irregular.is_power_of_two() {
            keys.store_pairs(lasts, high, room);
            let lane = irregular.trailing_zeros() as usize;
            let at = lane + (high & (irregular - 1)).count_ones() as usize;
            let (encoded, len) = page.utf8_of_high(text[lane])?;
            room[at..at + encoded.len()].copy_from_slice(&encoded);
            return Some((lane + 1, at + len));
        }
    }
    Some((S::WIDTH, decode_by_tables(simd, bytes, page, room).ok()?))
}

/// Writes a whole vector and returns the length, or fails with the first undefined lane.
#[inline(always)]
fn decode_block<S: Simd>(
    simd: S,
    bytes: S::Vector,
    page: &Page,
    room: &mut [u8],
) -> Result<usize, usize> {
    if !S::WIDE_LOOKUP {
        let (keys, lasts) = by_rows(bytes, page);
        if keys.high_bits() == bytes.high_bits() {
            return Ok(keys.store_pairs(lasts, bytes.high_bits(), room));
        }
    }
    decode_by_tables(simd, bytes, page, room)
}

/// The keys and last bytes of ASCII and of regular rows. Other lanes get no key.
#[inline(always)]
fn by_rows<V: Vector>(bytes: V, page: &Page) -> (V, V) {
    let Rows { keys, deltas } = &page.rows_by_byte;
    (bytes.lookup_high_nibble(keys), bytes.add(bytes.lookup_high_nibble(deltas)))
}

/// The keys and last bytes of all lanes. Those of ASCII get an arbitrary key.
#[inline(always)]
fn by_tables<S: Simd>(simd: S, bytes: S::Vector, page: &Page) -> (S::Vector, S::Vector) {
    let is_high = bytes.lt_signed(simd.splat(0));
    (bytes.lookup128(&page.keys), is_high.select(bytes.lookup128(&page.lasts), bytes))
}

/// Whether each byte from 0x80 up has the key of a two-byte character. Only those have bit 6.
#[inline(always)]
fn are_short<V: Vector>(bytes: V, keys: V) -> bool {
    bytes.high_bits() & !keys.add(keys).high_bits() == 0
}

/// As [`decode_block`], with no short cut.
#[inline(always)]
fn decode_by_tables<S: Simd>(
    simd: S,
    bytes: S::Vector,
    page: &Page,
    room: &mut [u8],
) -> Result<usize, usize> {
    let high = bytes.high_bits();
    let is_high = bytes.lt_signed(simd.splat(0));
    let (keys, lasts) = by_tables(simd, bytes, page);
    if are_short(bytes, keys) {
        return Ok(keys.store_pairs(lasts, high, room));
    }
    match high & keys.eq(simd.splat(NO_KEY)).bits() {
        0 => Ok(store_triples(simd, is_high, keys, lasts, room)),
        undefined => Err(undefined.trailing_zeros() as usize),
    }
}

/// Spreads each lane over four, and packs the one to three that it uses.
#[inline(always)]
fn store_triples<S: Simd>(
    simd: S,
    is_high: S::Mask,
    keys: S::Vector,
    lasts: S::Vector,
    room: &mut [u8],
) -> usize {
    let unused = simd.splat(UNUSED);
    let is_long = is_high & keys.lt_signed(simd.splat(0xC0));
    let leads = is_long.select(lasts.shr(6) | simd.splat(0xE0), unused);
    let lasts = is_long.select(lasts & simd.splat(0x3F) | simd.splat(0x80), lasts);
    let (outer, inner) = (leads.zip(lasts), is_high.select(keys, unused).zip(unused));
    let (front, back) = (outer.0.zip(inner.0), outer.1.zip(inner.1));
    let mut written = 0;
    for quarter in [front.0, front.1, back.0, back.1] {
        let room = &mut room[written..written + S::WIDTH];
        written += quarter.store_compressed((!quarter.eq(unused)).bits(), room);
    }
    written
}

fn decode_scalar(text: &[u8], page: &Page, out: &mut Writer) -> usize {
    const PIECE: usize = 64;
    let mut staged = [0; 256];
    let mut at = 0;
    for piece in text.chunks(PIECE) {
        if piece.is_ascii() {
            out.push(piece);
            at += piece.len();
            continue;
        }
        // A `u8` indexes `staged` without a check.
        let mut len = 0_u8;
        for (index, &byte) in piece.iter().enumerate() {
            let (is_high, entry) = (byte >> 7, usize::from(byte & 0x7F));
            let key = page.keys[entry];
            let mut last = core::hint::select_unpredictable(is_high == 1, page.lasts[entry], byte);
            if byte & !(key << 1) >= 0x80 {
                if !is_continuation(key) {
                    out.push(&staged[..usize::from(len)]);
                    return at + index;
                }
                staged[usize::from(len)] = 0xE0 | last >> 6;
                (len, last) = (len + 1, 0x80 | last & 0x3F);
            }
            staged[usize::from(len)] = key;
            len += is_high;
            staged[usize::from(len)] = last;
            len += 1;
        }
        out.push(&staged[..usize::from(len)]);
        at += piece.len();
    }
    at
}
