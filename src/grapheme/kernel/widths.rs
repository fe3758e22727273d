//! Widths as sums over characters, with the corrections for emoji of `grapheme::columns`.

use super::carries::{After, Carries};
use super::survey::{Facts, Survey, lanes_of, printable_ascii};
use super::{Tally, count_columns, count_east_asian};
use crate::grapheme::class::*;
use crate::grapheme::count;
use crate::grapheme::table::ASCII_FACTS;
use crate::simd::{Mask, Simd, Window};

#[inline(always)]
fn ones(bits: u64) -> usize {
    bits.count_ones() as usize
}

#[derive(Default)]
pub(super) struct Columns {
    sum: usize,
    carries: u64,
}

impl Columns {
    #[inline(always)]
    fn correct_for_emoji<S: Simd>(
        &mut self,
        facts: &Facts<S>,
        continuations: u64,
        text: &[u8],
        at: usize,
    ) {
        let mut carries = Carries::new(self.carries, continuations);
        let joined = carries.joined_pictographs(facts);
        let (narrow, narrowing) = (facts.of(NARROW_PICTOGRAPH), facts.of(NARROWING_PICTOGRAPH));
        let after_any =
            carries.after(After::Pictograph, facts.among(NARROW_PICTOGRAPH, WIDE_PICTOGRAPH));
        let after_narrow = carries.after(After::NarrowPictograph, narrow & !joined);
        let after_narrowing = carries.after(After::NarrowingPictograph, narrowing & !joined);
        self.carries = carries.leaving;

        let (tones, selectors) = (facts.of(SKIN_TONE), facts.of(EMOJI_SELECTOR));
        self.sum += ones(after_narrow & (tones | selectors | facts.of(ZWJ)));
        self.sum -= ones(after_narrowing & facts.of(TEXT_SELECTOR) | joined & narrow);
        self.sum -= 2 * ones(after_any & tones | joined & !narrow);
        for lane in lanes_of(selectors & !after_any) {
            let before =
                text[..at + lane].last().and_then(|&byte| ASCII_FACTS.get(usize::from(byte)));
            self.sum += usize::from(before.is_some_and(|facts| facts & CLASS_BITS == KEYCAP));
        }
    }
}

impl Tally for Columns {
    #[inline(always)]
    fn add<S: Simd>(&mut self, window: &Window<S>, text: &[u8], at: usize) {
        let survey = Survey::of(window);
        let usual =
            printable_ascii(window.simd, window.first).bits() | survey.leads & !survey.unusual;
        self.sum += ones(usual) + ones(usual & survey.usually_wide);
        if survey.unusual | self.carries == 0 {
            return;
        }
        let facts = survey.look_up(window, &text[at..]);
        self.sum += ones(facts.with(ONE_COLUMN)) + 2 * ones(facts.with(TWO_COLUMNS));
        if facts.among(EMOJI_SELECTOR, WIDE_PICTOGRAPH) | self.carries != 0 {
            self.correct_for_emoji(&facts, survey.continuations, text, at);
        }
    }

    #[inline(always)]
    fn is_ready_for_ascii(&self) -> bool {
        self.carries == 0
    }

    #[inline(always)]
    fn add_ascii<S: Simd>(&mut self, simd: S, bytes: &[u8]) {
        self.sum += printable_ascii(simd, simd.load(bytes)).count();
    }

    #[inline(always)]
    fn total(&self, _: &[u8]) -> usize {
        self.sum
    }

    fn of_any_text(text: &[u8]) -> usize {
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

    fn of_any_text(text: &[u8]) -> usize {
        count::damaged(text, count_east_asian, count::east_asian_width)
    }
}
