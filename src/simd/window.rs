//! A vector of text with its neighbours, and the check that it is well-formed.
//!
//! The check is Keiser and Lemire's (2021). Each fault shows in some pair of
//! adjacent bytes, and in three of their nibbles; each nibble looks up the
//! faults that it could be part of, and a fault survives the AND of all three.
//! In `ED A0`, the nibbles `E`, `D` and `A` have only `SURROGATE` in common.

use super::{Mask, Simd, Vector};
use crate::utf8::{self, is_continuation};

const CUT_SHORT: u8 = 1 << 0;
const AFTER_ASCII: u8 = 1 << 1;
const OVERLONG_2: u8 = 1 << 2;
const OVERLONG_3: u8 = 1 << 3;
const SURROGATE: u8 = 1 << 4;
/// `F0 8x` is overlong, and `F5 8x` and up are too large.
const BAD_F_THEN_8: u8 = 1 << 5;
const TOO_LARGE: u8 = 1 << 6;
/// Right exactly where the second is the third or fourth byte of a character.
const TWO_CONTINUATIONS: u8 = 1 << 7;

/// The nibbles from `first` to `last`, as a set.
const fn nibbles(first: u8, last: u8) -> u16 {
    (u16::MAX << first) & (u16::MAX >> (15 - last))
}

const ANY: u16 = nibbles(0, 0xF);
const CONTINUATION: u16 = nibbles(8, 0xB);

/// Each fault, with the high and low nibbles of its first byte and the high ones of its second.
const FAULTS: [(u8, [u16; 3]); 8] = [
    (CUT_SHORT, [nibbles(0xC, 0xF), ANY, !CONTINUATION]),
    (AFTER_ASCII, [nibbles(0, 7), ANY, CONTINUATION]),
    (OVERLONG_2, [1 << 0xC, nibbles(0, 1), CONTINUATION]),
    (OVERLONG_3, [1 << 0xE, 1 << 0, nibbles(8, 9)]),
    (SURROGATE, [1 << 0xE, 1 << 0xD, nibbles(0xA, 0xB)]),
    (BAD_F_THEN_8, [1 << 0xF, 1 << 0 | nibbles(5, 0xF), 1 << 8]),
    (TOO_LARGE, [1 << 0xF, nibbles(4, 0xF), nibbles(9, 0xB)]),
    (TWO_CONTINUATIONS, [CONTINUATION, ANY, CONTINUATION]),
];

const FAULTS_BY_NIBBLE: [[u8; 16]; 3] = {
    let mut tables = [[0; 16]; 3];
    let mut cell = 0;
    while cell < FAULTS.len() * 3 * 16 {
        let ((fault, sets), position, nibble) = (FAULTS[cell / 48], cell / 16 % 3, cell % 16);
        if sets[position] >> nibble & 1 != 0 {
            tables[position][nibble] |= fault;
        }
        cell += 1;
    }
    tables
};

/// `WIDTH` bytes of text in `first`, and in the same lane of the other vectors
/// the bytes around each. Outside the text all bytes are zero.
#[derive(Clone, Copy)]
pub(crate) struct Window<S: Simd> {
    pub(crate) simd: S,
    pub(crate) before2: S::Vector,
    pub(crate) before1: S::Vector,
    pub(crate) first: S::Vector,
    pub(crate) second: S::Vector,
    pub(crate) third: S::Vector,
}

impl<S: Simd> Window<S> {
    /// The window that starts at byte `at`, which must not be past the end.
    #[inline(always)]
    pub(crate) fn at(simd: S, text: &[u8], at: usize) -> Self {
        if at >= 2 && at < text.len() && text.len() - at >= S::WIDTH + 2 {
            return Self::inside(simd, &text[at - 2..]);
        }
        let previous = [byte_at(text, at.wrapping_sub(2)), byte_at(text, at.wrapping_sub(1))];
        Self::after(simd, simd.splat_pair(previous), &text[at..])
    }

    /// The window that starts `text`. Quicker than [`Window::at`] on short strings.
    #[inline(always)]
    pub(crate) fn start(simd: S, text: &[u8]) -> Self {
        Self::after(simd, simd.splat(0), text)
    }

    /// The window that starts at byte 2 of `bytes`, which must have `WIDTH + 4`.
    #[inline(always)]
    pub(crate) fn inside(simd: S, bytes: &[u8]) -> Self {
        let bytes = &bytes[..S::WIDTH + 4];
        Self {
            simd,
            before2: simd.load(bytes),
            before1: simd.load(&bytes[1..]),
            first: simd.load(&bytes[2..]),
            second: simd.load(&bytes[3..]),
            third: simd.load(&bytes[4..]),
        }
    }

    #[inline(always)]
    fn after(simd: S, previous: S::Vector, text: &[u8]) -> Self {
        let (first, next) = if text.len() > S::WIDTH {
            (simd.load(text), simd.splat_pair([text[S::WIDTH], byte_at(text, S::WIDTH + 1)]))
        } else {
            (simd.load_padded(text), simd.splat(0))
        };
        Self {
            simd,
            before2: first.earlier(2, previous),
            before1: first.earlier(1, previous),
            first,
            second: first.later(1, next),
            third: first.later(2, next),
        }
    }

    /// Not zero in the lanes whose `second` byte cannot follow the bytes before it.
    ///
    /// Consecutive windows so check every byte and the end of the text, but not
    /// the very first byte: see [`starts_well`].
    #[inline(always)]
    pub(crate) fn faults(&self) -> S::Vector {
        let simd = self.simd;
        let pairs = self.first.lookup_high_nibble(&FAULTS_BY_NIBBLE[0])
            & self.first.lookup_low_nibble(&FAULTS_BY_NIBBLE[1])
            & self.second.lookup_high_nibble(&FAULTS_BY_NIBBLE[2]);
        // Each difference reaches 0x80 only for a lead that needs a byte this far on.
        let third_byte = self.before1.saturating_sub(simd.splat(0xE0 - 0x80));
        let fourth_byte = self.before2.saturating_sub(simd.splat(0xF0 - 0x80));
        pairs ^ ((third_byte | fourth_byte) & simd.splat(TWO_CONTINUATIONS))
    }

    /// As [`Window::faults`], where no byte reaches `E0`; only the high bit of each lane counts.
    /// Continuations must then come exactly after leads, and none of those may be `C0` or `C1`.
    #[inline(always)]
    pub(crate) fn faults_below_e0(&self) -> S::Vector {
        let simd = self.simd;
        let leads = self.first.saturating_sub(simd.splat(0xC0 - 0x80));
        let usable_leads = self.first.saturating_sub(simd.splat(0xC2 - 0x80));
        let continued = self.second.lt_signed(simd.splat(0xC0)).keep(self.second);
        (leads ^ continued) | (leads ^ usable_leads)
    }

    /// The same where no byte reaches `F0`. Then `E0` must not precede a low continuation, nor `ED`
    /// a high one.
    #[inline(always)]
    pub(crate) fn faults_below_f0(&self) -> S::Vector {
        let Self { simd, before1, first, second, .. } = *self;
        let leads = first.saturating_sub(simd.splat(0xC0 - 0x80));
        let usable_leads = first.saturating_sub(simd.splat(0xC2 - 0x80));
        let owed = leads | before1.saturating_sub(simd.splat(0xE0 - 0x80));
        let continued = second.lt_signed(simd.splat(0xC0));
        let is_low = second.lt_signed(simd.splat(0xA0));
        // `E0` where it is low and `ED` elsewhere, by less work than a select.
        let is_unfit = first.eq(is_low.keep(simd.splat(0xE0 ^ 0xED)) ^ simd.splat(0xED));
        let all = simd.splat(0xFF);
        (owed ^ continued.keep(all)) | (leads ^ usable_leads) | is_unfit.keep(all)
    }

    /// The lanes of `first` that continue a character.
    #[inline(always)]
    pub(crate) fn continuations(&self) -> S::Mask {
        self.first.lt_signed(self.simd.splat(0xC0))
    }

    /// The offset of the first ill-formed subpart, if this window shows one.
    /// It must start at `at`, after windows that showed none. The offset may be up to 2 before `at`.
    #[inline(always)]
    pub(crate) fn first_fault(&self, text: &[u8], at: usize) -> Option<usize> {
        let faults = self.faults();
        let lanes = faults.test(faults);
        if !lanes.any() {
            return None;
        }
        Some(subpart_start(text, at + lanes.bits().trailing_zeros() as usize))
    }
}

/// Whether every lane is below `limit`, which is 0x80 or more.
#[inline(always)]
pub(crate) fn all_below<S: Simd>(simd: S, bytes: S::Vector, limit: u8) -> bool {
    bytes.saturating_sub(simd.splat(limit - 0x80)).is_ascii()
}

/// Whether the first byte, which no window checks, may start a character.
#[inline(always)]
pub(crate) fn starts_well(text: &[u8]) -> bool {
    text.first().is_some_and(|&byte| !is_continuation(byte))
}

#[inline(always)]
pub(crate) fn byte_at(text: &[u8], offset: usize) -> u8 {
    text.get(offset).copied().unwrap_or(0)
}

/// The character that holds the last byte to pass is either ill-formed or followed by a stray byte.
#[cold]
fn subpart_start(text: &[u8], last_passed: usize) -> usize {
    let start = utf8::char_start(text, last_passed);
    let unit = utf8::decode(&text[start..]);
    if unit.value.is_ok() { start + unit.len } else { start }
}
