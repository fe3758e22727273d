//! The upper half of a single-byte charset, laid out for look-ups in both directions.
//!
//! Its characters take two or three bytes in UTF-8. The tables speak of the *last* of those
//! bytes and of the one before it, the *key*: `Ж` is `D0 96`, with key `D0`, and `№` is
//! `E2 84 96`, with key `84`. A key that is a continuation thus means three bytes.
//!
//! There is no room in that for a character from U+4000 up. MacRoman has three; the kernels take
//! them for undefined, and they are listed apart.

use crate::utf8::is_continuation;

/// The key of an undefined byte and of an irregular row.
pub(crate) const NO_KEY: u8 = 0;

/// Runs of 16 bytes that stand for 16 characters in a row, so that an addition converts them.
pub(crate) struct Rows {
    pub keys: [u8; 16],
    pub deltas: [u8; 16],
}

pub(crate) struct Page {
    /// The key of each byte from 0x80 up.
    pub keys: [u8; 128],
    /// Its last byte. In a three-byte character the top two bits are those that end the lead.
    pub lasts: [u8; 128],
    /// For decoding, by the high nibble of the byte.
    pub rows_by_byte: Rows,
    /// For encoding, by [`row_of`].
    pub rows_by_char: Rows,
    /// The lead of the three-byte characters that have slots.
    pub long_lead: u8,
    /// What the low and the high nibble of a key add to the last byte to give a slot.
    pub shifts: [[u8; 16]; 2],
    /// A hash table of most bytes, with 0 in empty slots. A character that has the slot and the
    /// key of a byte has its last byte too.
    pub slot_bytes: [u8; 128],
    /// The bytes of the characters from U+4000 up.
    far: &'static [(u8, char)],
}

/// The two low bits of the key, and the two high ones of the last byte's payload.
#[inline(always)]
pub(crate) const fn row_of(key: u8, last: u8) -> usize {
    ((key & 3) << 2 | last >> 4 & 3) as usize
}

/// The entries of [`Page::keys`] and [`Page::lasts`] for a code point from U+0080 to U+3FFF.
const fn key_and_last(code_point: u16) -> (u8, u8) {
    let (middle, low) = ((code_point >> 6) as u8 & 0x3F, code_point as u8 & 0x3F);
    match code_point {
        ..0x800 => (0xC0 | middle, 0x80 | low),
        _ => (0x80 | middle, ((code_point >> 12) as u8) << 6 | low),
    }
}

const fn is_regular(code_points: &[u16; 128], start: usize) -> bool {
    let (first, mut column) = (code_points[start], 1);
    while column < 16 && code_points[start + column] == first + column as u16 {
        column += 1;
    }
    column == 16 && first.is_multiple_of(16) && first < 0x800
}

impl Page {
    /// `code_points` has 0 for an undefined byte.
    pub const fn new(
        code_points: [u16; 128],
        long_lead: u8,
        shifts: [[u8; 16]; 2],
        slot_bytes: [u8; 128],
    ) -> Self {
        const IRREGULAR: Rows = Rows { keys: [NO_KEY; 16], deltas: [0; 16] };
        let (mut keys, mut lasts) = ([NO_KEY; 128], [0; 128]);
        let (mut rows_by_byte, mut rows_by_char) = (IRREGULAR, IRREGULAR);
        let mut index = 0;
        while index < 128 {
            assert!(code_points[index] < 0x4000);
            if code_points[index] != 0 {
                (keys[index], lasts[index]) = key_and_last(code_points[index]);
            }
            if index % 16 == 0 && is_regular(&code_points, index) {
                let (byte, key, last) = (0x80 + index as u8, keys[index], lasts[index]);
                rows_by_byte.keys[byte as usize >> 4] = key;
                rows_by_byte.deltas[byte as usize >> 4] = last.wrapping_sub(byte);
                rows_by_char.keys[row_of(key, last)] = key;
                rows_by_char.deltas[row_of(key, last)] = byte.wrapping_sub(last);
            }
            index += 1;
        }
        Self { keys, lasts, rows_by_byte, rows_by_char, long_lead, shifts, slot_bytes, far: &[] }
    }

    pub const fn with_far(self, far: &'static [(u8, char)]) -> Self {
        Self { far, ..self }
    }

    /// The UTF-8 of a byte from 0x80 up, padded, and its length; `None` if the byte is undefined.
    #[inline(always)]
    pub fn utf8_of_high(&self, byte: u8) -> Option<([u8; 4], usize)> {
        let index = usize::from(byte & 0x7F);
        let (key, last) = (self.keys[index], self.lasts[index]);
        let short = u32::from_le_bytes([key, last, 0, 0]);
        let long = u32::from_le_bytes([0xE0 | last >> 6, key, 0x80 | last & 0x3F, 0]);
        let is_long = is_continuation(key);
        let bytes = core::hint::select_unpredictable(is_long, long, short).to_le_bytes();
        (key != NO_KEY).then_some((bytes, 2 + usize::from(is_long)))
    }

    #[inline]
    pub fn decode(&self, byte: u8) -> Option<char> {
        let Some(index) = usize::from(byte).checked_sub(0x80) else { return Some(byte.into()) };
        let (key, last) = (self.keys[index], u32::from(self.lasts[index]));
        let low_bits = u32::from(key & 0x3F) << 6 | last & 0x3F;
        match key {
            NO_KEY => self.far.iter().find(|far| far.0 == byte).map(|far| far.1),
            _ if is_continuation(key) => char::from_u32(last >> 6 << 12 | low_bits),
            _ => char::from_u32(low_bits),
        }
    }

    #[inline(never)]
    pub fn encode(&self, c: char) -> Option<u8> {
        let (key, last) = match u32::from(c) {
            ..0x80 => return Some(c as u8),
            code_point @ ..0x4000 => key_and_last(code_point as u16),
            _ => return self.far.iter().find(|far| far.1 == c).map(|far| far.0),
        };
        let hashed = self.find_slot(key, 0x80 | last & 0x3F);
        hashed.filter(|&byte| self.lasts[usize::from(byte & 0x7F)] == last).or_else(|| {
            let index = memchr::memchr_iter(last, &self.lasts).find(|&at| self.keys[at] == key)?;
            Some(0x80 + index as u8)
        })
    }

    /// The byte in the hash table for a key from 0x80 up and a continuation.
    #[inline(always)]
    pub fn find_slot(&self, key: u8, last: u8) -> Option<u8> {
        let [by_low, by_high] = &self.shifts;
        let shift = by_low[usize::from(key & 15)].wrapping_add(by_high[usize::from(key >> 4)]);
        let byte = self.slot_bytes[usize::from(last.wrapping_add(shift) & 0x7F)];
        (byte >= 0x80 && self.keys[usize::from(byte & 0x7F)] == key).then_some(byte)
    }
}
