//! Widths as sums over characters. Only emoji sequences need to know of clusters.

use super::survey::{Survey, lanes_of, printable_ascii};
use super::{Tally, count_columns, count_east_asian};
use crate::grapheme::class::{EAST_ASIAN_WIDE, EMOJI_MARK, ONE_COLUMN, TWO_COLUMNS, ZWJ};
use crate::grapheme::{EmojiCorrection, count};
use crate::simd::{Mask, Simd, Window};

#[derive(Default)]
pub(super) struct Columns {
    sum: usize,
    emoji: EmojiCorrection,
}

impl Tally for Columns {
    #[inline(always)]
    fn add<S: Simd>(&mut self, window: &Window<S>, text: &[u8], at: usize) {
        let survey = Survey::of(window);
        let usual =
            printable_ascii(window.simd, window.first).bits() | survey.leads & !survey.unusual;
        self.sum += (usual.count_ones() + (usual & survey.usually_wide).count_ones()) as usize;
        if survey.unusual != 0 {
            let facts = survey.look_up(window, &text[at..]);
            let (narrow, wide) = (facts.with(ONE_COLUMN), facts.with(TWO_COLUMNS));
            self.sum += (narrow.count_ones() + 2 * wide.count_ones()) as usize;
            for lane in lanes_of(facts.among(ZWJ, EMOJI_MARK)) {
                self.emoji.note(text, at + lane);
            }
        }
    }

    #[inline(always)]
    fn add_ascii<S: Simd>(&mut self, simd: S, bytes: &[u8]) {
        self.sum += printable_ascii(simd, simd.load(bytes)).count();
    }

    #[inline(always)]
    fn total(&self, _: &[u8]) -> usize {
        self.emoji.applied_to(self.sum)
    }

    fn of_damaged(text: &[u8]) -> usize {
        count::damaged(text, count_columns, count::columns)
    }
}

#[derive(Default)]
pub(super) struct EastAsian {
    /// The bytes that add nothing to the width.
    surplus: usize,
}

impl Tally for EastAsian {
    #[inline(always)]
    fn add<S: Simd>(&mut self, window: &Window<S>, text: &[u8], at: usize) {
        let survey = Survey::of(window);
        let mut wide = survey.usually_wide & !survey.unusual;
        if survey.unusual != 0 {
            wide |= survey.look_up(window, &text[at..]).with(EAST_ASIAN_WIDE);
        }
        // A wide character's continuations may all be in the next window.
        let more = survey.continuations.count_ones() as isize - wide.count_ones() as isize;
        self.surplus = self.surplus.wrapping_add_signed(more);
    }

    #[inline(always)]
    fn add_ascii<S: Simd>(&mut self, _: S, _: &[u8]) {}

    #[inline(always)]
    fn total(&self, text: &[u8]) -> usize {
        text.len() - self.surplus
    }

    fn of_damaged(text: &[u8]) -> usize {
        count::damaged(text, count_east_asian, count::east_asian_width)
    }
}
