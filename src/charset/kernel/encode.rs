//! From UTF-8 to a single-byte charset.
//!
//! Each lead looks up its character in the page's hash table, and the store leaves out the
//! continuations: for CP1251, `41 D0 96` becomes `41 C6 -`. Only well-formed characters are in
//! the table, so the text is valid as far as those found cover all its bytes from 0x80 up.
//! Where wide look-ups are slow, the page's regular rows are tried first.

use super::decode::commit;
use crate::Writer;
use crate::base::hint::align_frame;
use crate::charset::page::{Page, row_of};
use crate::simd::{Mask, Simd, Vector, dispatch, low_bits};

dispatch! {
    /// Converts up to the first character that is ill-formed or has no slot in the page, and
    /// returns how many bytes that was. A character of a regular row may pass without one.
    pub(crate) fn encode_common(text: &[u8], page: &Page, out: &mut Writer) -> usize {
        vector: encode_vector,
        scalar: encode_scalar,
    }
}

dispatch! {
    /// Apart, so that a short string does not pay for setting up the loop.
    fn encode_long(text: &[u8], page: &Page, out: &mut Writer) -> usize {
        vector: encode_blocks,
        scalar: encode_scalar,
    }
}

/// One vector of text, converted.
struct Block<S: Simd> {
    bytes: S::Vector,
    /// The lanes of `bytes` that belong to the result.
    keep: u64,
    /// The lanes of text that no character found accounts for.
    unknown: u64,
    /// The lanes of the next block that continue a character of this one.
    carry: u64,
}

#[inline(always)]
fn encode_vector<S: Simd>(simd: S, text: &[u8], page: &Page, out: &mut Writer) -> usize {
    if text.len() > S::WIDTH {
        return encode_long(text, page, out);
    }
    let (first, zero) = (simd.load_padded(text), simd.splat(0));
    let block = encode_block(simd, [first, first.later(1, zero), first.later(2, zero)], 0, page);
    let read = text.len().min(block.unknown.trailing_zeros() as usize);
    let mut staged = None;
    let room = match out.spare().get_mut(..S::WIDTH) {
        Some(room) => room,
        None => &mut staged.insert([0; 64])[..S::WIDTH],
    };
    let written = block.bytes.store_compressed(block.keep & low_bits(read), room);
    commit(out, staged.as_ref(), written);
    read
}

#[inline(always)]
fn encode_blocks<S: Simd>(simd: S, text: &[u8], page: &Page, out: &mut Writer) -> usize {
    align_frame();
    let (mut rest, mut staged) = (text, None);
    let (mut carry, mut is_known) = (0, true);
    while is_known && rest.len() >= S::WIDTH + 2 {
        let mut room = match out.spare() {
            room if room.len() >= S::WIDTH => room,
            _ => staged.get_or_insert([0; 256]),
        };
        let room_before = room.len();
        while rest.len() >= S::WIDTH + 2 && room.len() >= S::WIDTH {
            let first = simd.load(rest);
            let written = if first.is_ascii() {
                first.store(room);
                S::WIDTH
            } else {
                let (second, third) = (simd.load(&rest[1..]), simd.load(&rest[2..]));
                let block = encode_block(simd, [first, second, third], carry, page);
                if block.unknown != 0 {
                    is_known = false;
                    break;
                }
                carry = block.carry;
                block.bytes.store_compressed(block.keep, &mut room[..S::WIDTH])
            };
            (rest, room) = (&rest[S::WIDTH..], &mut room[written..]);
        }
        let written = room_before - room.len();
        commit(out, staged.as_ref(), written);
    }
    // What is left to convert is at most a vector and a byte.
    let mut at = text.len() - rest.len() + carry.count_ones() as usize;
    loop {
        let end = text.len().min(at + S::WIDTH);
        let read = encode_common(&text[at..end], page, out);
        at += read;
        if end == text.len() || read + 2 < S::WIDTH {
            return at;
        }
    }
}

/// Converts `first`, given the two bytes after each lane and the `carry` of the block before.
#[inline(always)]
fn encode_block<S: Simd>(
    simd: S,
    [first, second, third]: [S::Vector; 3],
    carry: u64,
    page: &Page,
) -> Block<S> {
    let (high, first_lead) = (first.high_bits(), simd.splat(0xC0));
    let is_high = first.lt_signed(simd.splat(0));
    if !S::WIDE_LOOKUP {
        let rows = &page.rows_by_char;
        let row = (first.shl(2) & simd.splat(0b1100)) | (second.shr(4) & simd.splat(0b11));
        let found = (row.lookup16(&rows.keys).eq(first) & second.lt_signed(first_lead)).bits();
        let bytes = is_high.select(second.add(row.lookup16(&rows.deltas)), first);
        let block = account::<S>(bytes, high, found & high, 0, carry);
        if block.unknown == 0 {
            return block;
        }
    }
    let is_long = first.eq(simd.splat(page.long_lead));
    let (key, last) = (is_long.select(second, first), is_long.select(third, second));
    let shift = key.lookup_low_nibble(&page.shifts[0]).add(key.lookup_high_nibble(&page.shifts[1]));
    let held = last.add(shift).lookup128(&page.slot_bytes);
    let is_shaped = last.lt_signed(first_lead) & !(is_long ^ key.lt_signed(first_lead));
    let found = (held.lookup128(&page.keys).eq(key) & is_shaped).bits() & high & held.high_bits();
    let bytes = is_high.select(held, first);
    account::<S>(bytes, high, found, found & is_long.bits(), carry)
}

/// `found` has the leads of the characters that were converted, and `long` those of three bytes.
#[inline(always)]
fn account<S: Simd>(bytes: S::Vector, high: u64, found: u64, long: u64, carry: u64) -> Block<S> {
    Block {
        bytes,
        keep: !high | found,
        unknown: high & !(found | found << 1 | long << 2 | carry),
        carry: found >> (S::WIDTH - 1) | long >> (S::WIDTH - 2),
    }
}

fn encode_scalar(text: &[u8], page: &Page, out: &mut Writer) -> usize {
    let (mut staged, mut rest) = ([0; 256], text);
    loop {
        let piece = &rest[..rest.len().min(staged.len())];
        let (read, written) = encode_piece(piece, page, &mut staged);
        out.push(&staged[..written]);
        let is_last = piece.len() == rest.len();
        rest = &rest[read..];
        // The end of a piece may cut up to two bytes off a character.
        if is_last || read + 2 < piece.len() {
            return text.len() - rest.len();
        }
    }
}

/// Returns the bytes read and written. `room` is as long as `text`, at least.
#[inline(always)]
fn encode_piece(text: &[u8], page: &Page, room: &mut [u8; 256]) -> (usize, usize) {
    let rows = &page.rows_by_char;
    let (mut rest, mut written) = (text, 0);
    loop {
        while let Some((&[key, last], after)) = rest.split_first_chunk()
            && u16::from_le_bytes([key, last]) & 0xC0E0 == 0x80C0
            && rows.keys[row_of(key, last)] == key
        {
            room[written % 256] = last.wrapping_add(rows.deltas[row_of(key, last)]);
            (rest, written) = (after, written + 1);
        }
        let (byte, read) = match *rest {
            [byte @ ..0x80, ..] => match rest.first_chunk::<8>() {
                Some(word) if word.is_ascii() => {
                    room[written..written + 8].copy_from_slice(word);
                    (rest, written) = (&rest[8..], written + 8);
                    continue;
                }
                _ => (Some(byte), 1),
            },
            [key @ 0xC0..0xE0, last @ 0x80..0xC0, ..] => (page.find_slot(key, last), 2),
            [lead, key @ 0x80..0xC0, last @ 0x80..0xC0, ..] if lead == page.long_lead => {
                (page.find_slot(key, last), 3)
            }
            _ => (None, 0),
        };
        let Some(byte) = byte else { return (text.len() - rest.len(), written) };
        room[written % 256] = byte;
        (rest, written) = (&rest[read..], written + 1);
    }
}
