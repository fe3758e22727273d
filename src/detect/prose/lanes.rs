//! Costs in all languages at once, a lane each, and the tables of letter pairs that fill them.

use super::table::{ALPHABETS, IDEOGRAPH_ROWS, LATIN_ROWS, PAIRS};
use super::{Cost, Symbol};
use crate::simd::shorts::{self, Shorts};

/// The lanes of a half: the languages of the Latin alphabet are one half, all others the second.
const WIDTH: usize = 24;

/// A cost for each language of one half. Sums saturate.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(crate) struct Half(pub [Shorts; WIDTH / 8]);

/// A cost for each language.
pub(crate) type Lanes = [Half; 2];

impl Half {
    pub(super) const ZERO: Half = Half([[0; 8]; 3]);

    #[inline(always)]
    fn zip(&self, other: &Half, join: impl Fn(Shorts, Shorts) -> Shorts) -> Half {
        let (a, b) = (&self.0, &other.0);
        Half([join(a[0], b[0]), join(a[1], b[1]), join(a[2], b[2])])
    }

    #[inline(always)]
    pub(super) fn all(cost: i16) -> Half {
        let all = shorts::splat(cost);
        Half([all, all, all])
    }

    #[inline(always)]
    pub(super) fn lane(&self, lane: usize) -> i16 {
        self.0.as_flattened()[lane]
    }

    #[inline(always)]
    pub(super) fn change(&mut self, lane: usize, change: impl Fn(i16) -> i16) {
        self.0.as_flattened_mut()[lane] = change(self.lane(lane));
    }

    #[inline(always)]
    pub(super) fn plus(&self, other: &Half) -> Half {
        self.zip(other, shorts::saturating_add)
    }

    #[inline(always)]
    pub(super) fn min(&self, other: &Half) -> Half {
        self.zip(other, shorts::min)
    }

    #[inline(always)]
    pub(super) fn least(&self) -> i16 {
        shorts::least(shorts::min(shorts::min(self.0[0], self.0[1]), self.0[2]))
    }

    /// The costs that start at `offset` in `PAIRS`.
    #[inline(always)]
    fn load(offset: usize) -> Half {
        let (row, _) = PAIRS[offset..offset + WIDTH].as_chunks();
        Half([shorts::widen(row[0]), shorts::widen(row[1]), shorts::widen(row[2])])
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
    #[inline(always)]
    pub(super) fn of(letter: Symbol) -> &'static Alphabet {
        &ALPHABETS[letter.kind as usize]
    }

    /// What it costs in each language for class `next` to follow `previous`.
    #[inline(always)]
    pub(super) fn pair(&self, previous: u8, next: u8) -> Half {
        let pair = usize::from(previous) * self.classes + usize::from(next);
        // No language has most pairs of Latin letters, so those share rows.
        let row = if self.half == 0 { LATIN_ROWS[pair].into() } else { pair };
        Half::load(self.offset + row * self.languages)
    }
}

/// What an ideograph of this rank costs in each language of East Asia.
#[inline(always)]
pub(super) fn ideograph_costs(rank: u8) -> Half {
    let (offset, languages) = IDEOGRAPH_ROWS;
    Half::load(offset + usize::from(rank) * languages)
}
