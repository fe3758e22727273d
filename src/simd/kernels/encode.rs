//! From UTF-8 to a single-byte charset.
//!
//! Each lead looks up its character in the page's hash table, and the store leaves out the
//! continuations: for CP1251, `41 D0 96` becomes `41 C6 -`. Only well-formed characters are in
//! the table, so the text is valid as far as those found cover all its bytes from 0x80 up.
//! Where wide look-ups are slow, the page's regular rows are tried first.

use crate::Writer;
use crate::charset::page::Page;
use crate::simd::{Mask, Simd, Vector, Window, dispatch, low_bits};
use crate::utf8::is_continuation;

dispatch! {
    /// Converts up to the first character that is ill-formed or has no slot in the page, and
    /// returns how many bytes that was. A vector may also pass a character of a regular row.
    pub(crate) fn encode_common(text: &[u8], page: &Page, out: &mut Writer) -> usize {
        vector: encode_vector,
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
    let (mut rest, mut carry) = (text, 0);
    let mut room = out.spare();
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
                break;
            }
            carry = block.carry;
            block.bytes.store_compressed(block.keep, &mut room[..S::WIDTH])
        };
        (rest, room) = (&rest[S::WIDTH..], &mut room[written..]);
    }
    let written = room_before - room.len();
    out.advance(written);

    while !rest.is_empty() {
        let window = Window::start(simd, rest);
        let block = encode_block(simd, [window.first, window.second, window.third], carry, page);
        let lanes = rest.len().min(S::WIDTH).min(block.unknown.trailing_zeros() as usize);
        let mut staged = [0; 64];
        let written = block.bytes.store_compressed(block.keep & low_bits(lanes), &mut staged);
        out.push(&staged[..written]);
        (rest, carry) = (&rest[lanes..], block.carry);
        if block.unknown != 0 {
            break;
        }
    }
    text.len() - rest.len()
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
    let slot = last.add(shift);
    let is_shaped = last.lt_signed(first_lead) & !(is_long ^ key.lt_signed(first_lead));
    let found = (slot.lookup128(&page.slot_keys).eq(key) & is_shaped).bits() & high;
    let bytes = is_high.select(slot.lookup128(&page.slot_bytes), first);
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
    let mut staged = [0; 128];
    let mut rest = text;
    loop {
        let mut len = 0;
        while len <= staged.len() - 8 {
            let (byte, read) = match *rest {
                [byte @ ..0x80, ..] => match rest.first_chunk::<8>() {
                    Some(word) if word.is_ascii() => {
                        staged[len..len + 8].copy_from_slice(word);
                        (rest, len) = (&rest[8..], len + 8);
                        continue;
                    }
                    _ => (Some(byte), 1),
                },
                [key @ 0xC0..0xE0, last, ..] if is_continuation(last) => {
                    (page.find_slot(key, last), 2)
                }
                [lead, key @ 0x80..0xC0, last @ 0x80..0xC0, ..] if lead == page.long_lead => {
                    (page.find_slot(key, last), 3)
                }
                _ => (None, 0),
            };
            let Some(byte) = byte else {
                out.push(&staged[..len]);
                return text.len() - rest.len();
            };
            staged[len] = byte;
            (rest, len) = (&rest[read..], len + 1);
        }
        out.push(&staged[..len]);
    }
}
