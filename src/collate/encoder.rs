//! The bytes of a key's levels after the first.
//!
//! Nearly every weight is the common one. So only the others are written, each after the count of
//! common ones before it, and then a byte that ends the level. The count after the last goes without
//! saying, since it is the same in texts that are the same so far. In rising order, the bytes are:
//!
//! | Bytes | Meaning |
//! | --- | --- |
//! | From 02 | A weight below the common one |
//! | The next 32 | A count before such a weight, rising; the last only adds to the next count |
//! | The next | The end |
//! | The next 32 | A count before a higher weight, falling; the first only adds to the next count |
//! | The rest | A weight above the common one, in two bytes from FC |

use core::hint::select_unpredictable;

use super::entry::Style;
use super::level::Level;
use super::table::STYLES;
use crate::base::hint::cold_path;

/// The count that the two bytes next to the end stand for. Others stand for less.
const FULL_COUNT: usize = 32;

const FIRST_LONG_CODE: u16 = 0xFC;

/// Writes `byte` if it fits, and counts it. Unlike a `Writer`, a length of its own stays in a register.
#[inline(always)]
pub(super) fn put(byte: u8, buffer: &mut [u8], len: &mut usize) {
    if let Some(slot) = buffer.get_mut(*len) {
        *slot = byte;
    }
    *len += 1;
}

impl Level {
    #[inline(always)]
    pub(super) const fn end_byte(self) -> u8 {
        (1 + self.common()) as u8 + FULL_COUNT as u8
    }

    /// The byte of a count from 1 to [`FULL_COUNT`], before a higher or a lower weight.
    #[inline(always)]
    fn count_byte(self, count: usize, is_higher: bool) -> u8 {
        let distance = (FULL_COUNT + 1 - count) as u8;
        if is_higher { self.end_byte() + distance } else { self.end_byte() - distance }
    }

    /// Whether `style` is known to have the common weight, and no other.
    #[inline(always)]
    pub(super) fn is_plain(self, style: u16) -> bool {
        style == Style::COMMON
            || matches!(Outline::of(style, self), Outline { before: 1, code: 0, .. })
    }

    const fn code(self, weight: u16) -> u16 {
        1 + weight + if weight > self.common() { 2 * FULL_COUNT as u16 } else { 0 }
    }

    /// Gives `take` the bytes of `count` common weights and then of another `weight`.
    #[inline(always)]
    fn encode(self, mut count: usize, weight: u16, mut take: impl FnMut(u8)) {
        while count > 0 {
            let part = count.min(FULL_COUNT);
            take(self.count_byte(part, weight > self.common()));
            count -= part;
        }
        self.code_bytes(weight).for_each(take);
    }

    /// The same bytes, from the last to the first.
    #[inline(always)]
    pub(super) fn encode_backwards(self, mut count: usize, weight: u16, mut take: impl FnMut(u8)) {
        self.code_bytes(weight).rev().for_each(&mut take);
        while count > 0 {
            let part = (count - 1) % FULL_COUNT + 1;
            take(self.count_byte(part, weight > self.common()));
            count -= part;
        }
    }

    #[inline(always)]
    fn code_bytes(self, weight: u16) -> impl DoubleEndedIterator<Item = u8> {
        let code = self.code(weight);
        let (first, second) = match code.checked_sub(FIRST_LONG_CODE) {
            Some(excess) => (FIRST_LONG_CODE + excess / 128, Some(excess as u8 | 0x80)),
            None => (code, None),
        };
        core::iter::once(first as u8).chain(second)
    }
}

/// How far a level has got.
#[derive(Clone, Copy, Default)]
pub(super) struct Encoder {
    /// Its end in the buffer, whether or not it fits.
    pub len: usize,
    /// The common weights since the last other one.
    pub count: usize,
}

impl Encoder {
    /// Adds a letter. At the usual levels this takes no branch on what the letter has, but may write
    /// a byte past the end.
    #[inline(always)]
    pub fn push(&mut self, level: Level, style: u16, buffer: &mut [u8]) {
        let &Outline { before, code, after } = Outline::of(style, level);
        let count = self.count + usize::from(before);
        let room = buffer.get_mut(self.len..).and_then(|rest| rest.first_chunk_mut::<2>());
        let Some(room) = room.filter(|_| count < FULL_COUNT) else {
            cold_path();
            return *self = self.with_any(level, style, buffer);
        };
        let count_len = usize::from(count > 0);
        room[0] = level.count_byte(count, true);
        room[count_len] = code;
        self.len += select_unpredictable(code != 0, count_len + 1, 0);
        self.count = select_unpredictable(code != 0, after.into(), count);
    }

    #[inline(never)]
    fn with_any(mut self, level: Level, style: u16, buffer: &mut [u8]) -> Self {
        let mut weights = level.weights(style);
        while weights != 0 {
            let weight = (weights >> 48) as u16;
            if weight == level.common() {
                self.count += 1;
            } else {
                level.encode(core::mem::take(&mut self.count), weight, |byte| {
                    put(byte, buffer, &mut self.len)
                });
            }
            weights <<= 16;
        }
        self
    }
}

/// One of the usual levels of a word: a few bytes, which stay in a register.
#[derive(Default)]
pub(super) struct Brief {
    /// From the lowest up.
    bytes: u64,
    bits: u32,
    /// The common weights since the last other one.
    count: u32,
}

impl Brief {
    /// Adds `common` letters in the common style, and then one in `style`. `None` for a rare style.
    #[inline(always)]
    pub fn push(&mut self, level: Level, common: u32, style: u16) -> Option<()> {
        let &Outline { before, code, after } = Outline::of(style, level);
        let count = self.count + common + u32::from(before);
        if count >= FULL_COUNT as u32 {
            return None;
        }
        let counted = u64::from(code) << 8 | u64::from(level.count_byte(count as usize, true));
        let (bytes, bits) = select_unpredictable(count > 0, (counted, 16), (code.into(), 8));
        let is_written = code != 0;
        self.bytes |= select_unpredictable(is_written, bytes, 0).wrapping_shl(self.bits);
        self.bits += select_unpredictable(is_written, bits, 0);
        self.count = select_unpredictable(is_written, after.into(), count);
        Some(())
    }

    /// Writes the level with its end, and returns its length. `None` if it has grown too long.
    #[inline(always)]
    pub fn finish(self, level: Level, room: &mut [u8; 8]) -> Option<usize> {
        *room = (self.bytes | u64::from(level.end_byte()).checked_shl(self.bits)?).to_le_bytes();
        Some(self.bits as usize / 8 + 1)
    }
}

/// What most styles come to at one level: `before` common weights, a higher one whose code is one
/// byte, and `after` more. Without a higher one, the code is 0.
#[derive(Clone, Copy)]
struct Outline {
    before: u8,
    code: u8,
    after: u8,
}

/// The outlines of each style at the two usual levels.
static OUTLINES: [[Outline; 2]; STYLES.len()] = {
    let mut outlines = [[Outline::NONE; 2]; STYLES.len()];
    let mut style = 0;
    while style < STYLES.len() {
        outlines[style] = [
            Outline::new(style as u16, Level::Accents),
            Outline::new(style as u16, Level::Variants),
        ];
        style += 1;
    }
    outlines
};

impl Outline {
    /// For other styles. Its count is too high for the short way.
    const NONE: Self = Self { before: u8::MAX, code: 0, after: 0 };

    const fn new(style: u16, level: Level) -> Self {
        let (mut outline, mut weights) =
            (Self { before: 0, code: 0, after: 0 }, level.weights(style));
        while weights != 0 {
            let weight = (weights >> 48) as u16;
            match (weight == level.common(), outline.code, level.code(weight)) {
                (true, 0, _) => outline.before += 1,
                (true, _, _) => outline.after += 1,
                (false, 0, code @ ..FIRST_LONG_CODE) if weight > level.common() => {
                    outline.code = code as u8
                }
                _ => return Self::NONE,
            }
            weights <<= 16;
        }
        outline
    }

    #[inline(always)]
    fn of(style: u16, level: Level) -> &'static Self {
        match level {
            Level::Accents | Level::AccentsBackwards => &OUTLINES[usize::from(style)][0],
            Level::Variants => &OUTLINES[usize::from(style)][1],
            _ => &Self::NONE,
        }
    }
}
