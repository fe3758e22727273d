//! The primaries of a run of decimal digits, which order it by its value (UTS #35, "kn").
//!
//! Each primary is `NUMBER_LEAD` and up to three bytes of a code. The code of a number below a
//! million takes one to three bytes. That of a longer one gives the count of its digits, and then
//! the digits in pairs.

use super::table::{NUMBER_LEAD, ZEROS};
use crate::utf8;

/// The lowest byte of a code, and how many values a byte after the first can have.
const LOWEST: u32 = 2;
const BASE: u32 = 250;

/// The first bytes of the codes of numbers from 100, from 10,000, and of seven digits or more.
const TWO_BYTES: u32 = LOWEST + 100;
const THREE_BYTES: u32 = TWO_BYTES + 10_000 / BASE;
const COUNTED: u32 = THREE_BYTES + 1_000_000 / BASE / BASE;
/// The first byte where the count itself takes ten more.
const HUGE: u32 = 0xFF;

/// The value and the length of the decimal digit, of any script, that starts `text`.
fn digit(text: &[u8]) -> Option<(u32, usize)> {
    let unit = utf8::decode(text);
    let number = u32::from(unit.value.ok()?);
    let index =
        if number < ZEROS[1] { 0 } else { ZEROS.partition_point(|&zero| zero <= number) - 1 };
    let value = number.wrapping_sub(ZEROS[index]);
    (value < 10).then_some((value, unit.len))
}

/// What is left to give of a number's code.
#[derive(Default)]
pub(super) struct Number<'a> {
    /// The next bytes, from the lowest up.
    bytes: u128,
    digits: &'a [u8],
}

impl<'a> Number<'a> {
    /// The number that starts `text`, and its length.
    pub fn read(text: &'a [u8]) -> Option<(Self, usize)> {
        let (mut start, mut end, mut count) = (0, 0, 0_u64);
        while let Some((value, len)) = digit(&text[end..]) {
            end += len;
            if count == 0 && value == 0 {
                start = end;
            } else {
                count += 1;
            }
        }
        let mut number = Self { bytes: 0, digits: &text[start..end] };
        if count < 7 {
            let value = number.take_digits(6);
            number.start_with(&match value {
                ..100 => [LOWEST + value, 0, 0],
                100..10_000 => [TWO_BYTES + value / BASE, LOWEST + value % BASE, 0],
                _ => [
                    THREE_BYTES + value / BASE / BASE,
                    LOWEST + value / BASE % BASE,
                    LOWEST + value % BASE,
                ],
            });
        } else if count - 7 < u64::from(HUGE - COUNTED) {
            number.start_with(&[COUNTED + count as u32 - 7]);
        } else {
            number.start_with(&core::array::from_fn::<_, 11, _>(|index| match index {
                0 => HUGE,
                _ => (count >> (7 * (10 - index))) as u32 & 0x7F | 0x80,
            }));
        }
        (end > 0).then_some((number, end))
    }

    fn start_with(&mut self, bytes: &[u32]) {
        self.bytes = bytes.iter().rfold(0, |later, &byte| later << 8 | u128::from(byte));
    }

    fn take_digits(&mut self, most: usize) -> u32 {
        let mut value = 0;
        for _ in 0..most {
            let Some((next, len)) = digit(self.digits) else { break };
            (value, self.digits) = (value * 10 + next, &self.digits[len..]);
        }
        value
    }

    #[inline(always)]
    pub fn is_done(&self) -> bool {
        self.bytes == 0 && self.digits.is_empty()
    }

    fn next_byte(&mut self) -> u8 {
        if self.bytes == 0 && !self.digits.is_empty() {
            return (LOWEST + self.take_digits(2)) as u8;
        }
        let byte = self.bytes as u8;
        self.bytes >>= 8;
        byte
    }

    pub fn next_primary(&mut self) -> u32 {
        u32::from_be_bytes([NUMBER_LEAD, self.next_byte(), self.next_byte(), self.next_byte()])
    }
}
