//! Costs in all languages at once, a lane each, and the tables of letter pairs that fill them.

use super::Cost;
use super::table::{IDEOGRAPH_ROWS, LATIN_ROWS, PAIRS};

/// The lanes of a half: the languages of the Latin alphabet are one half, all others the second.
pub(super) const WIDTH: usize = 24;

/// A cost for each language of one half. Sums saturate.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(crate) struct Half(pub [i16; WIDTH]);

/// A cost for each language.
pub(crate) type Lanes = [Half; 2];

impl Half {
    pub(super) const ZERO: Half = Half([0; WIDTH]);

    #[inline(always)]
    fn zip(&self, other: &Half, join: impl Fn(i16, i16) -> i16) -> Half {
        let mut result = *self;
        for lane in 0..WIDTH {
            result.0[lane] = join(self.0[lane], other.0[lane]);
        }
        result
    }

    #[inline(always)]
    pub(super) fn all(cost: i16) -> Half {
        Half([cost; WIDTH])
    }

    #[inline(always)]
    pub(super) fn plus(&self, other: &Half) -> Half {
        self.zip(other, i16::saturating_add)
    }

    #[inline(always)]
    pub(super) fn min(&self, other: &Half) -> Half {
        self.zip(other, i16::min)
    }

    #[inline(always)]
    pub(super) fn least(&self) -> i16 {
        self.0.into_iter().fold(i16::MAX, i16::min)
    }

    /// The costs that start at `offset` in a table of bytes.
    #[inline(always)]
    pub(super) fn load(table: &[u8], offset: usize) -> Half {
        let mut half = Half::ZERO;
        for (lane, &cost) in half.0.iter_mut().zip(&table[offset..offset + WIDTH]) {
            *lane = cost.into();
        }
        half
    }
}

/// A cost as a lane holds it.
pub(super) const fn lane_cost(cost: Cost) -> i16 {
    cost as i16
}

/// The classes that stand for no letter. The last two are only ever the first of a pair.
pub(super) const BOUNDARY: u8 = 0;
pub(super) const EDGE: u8 = 1;
/// The letter is a word by itself.
pub(super) const LONE: u8 = 2;
/// The letter is an initial, a unit or such a word.
pub(super) const ABBREVIATION: u8 = 3;

/// Where the pairs of one script are.
pub(crate) struct Alphabet {
    /// The half that holds its languages.
    pub half: usize,
    /// Nothing in the lanes of its languages, and the most in all others. Those can therefore take
    /// whatever stands beside a row of `PAIRS`, and rows need no padding.
    pub start: Half,
    /// Where in `PAIRS` lane 0 of the first row would be.
    pub offset: usize,
    pub languages: usize,
    pub classes: usize,
}

impl Alphabet {
    /// What it costs in each language for class `next` to follow `previous`.
    #[inline(always)]
    pub(super) fn pair(&self, previous: u8, next: u8) -> Half {
        let pair = usize::from(previous) * self.classes + usize::from(next);
        // No language has most pairs of Latin letters, so those share rows.
        let row = if self.half == 0 { LATIN_ROWS[pair].into() } else { pair };
        Half::load(&PAIRS, self.offset + row * self.languages)
    }
}

/// What an ideograph of this rank costs in each language of East Asia.
#[inline(always)]
pub(super) fn ideograph_costs(rank: u8) -> Half {
    let (offset, languages) = IDEOGRAPH_ROWS;
    Half::load(&PAIRS, offset + usize::from(rank) * languages)
}
