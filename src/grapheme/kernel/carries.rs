//! Finding the character after each of some others, within a window and into the next.
//!
//! This is an addition: a bit put on the byte after a lead is carried across the continuation
//! bytes to the next lead. Letting it cross extenders too gives the rules that look further back.
//! For `क् + ZWJ + ष`, a bit that starts after the virama is carried over the joiner, and lands on
//! the consonant that must stay in the cluster.

use core::marker::PhantomData;

use super::survey::Facts;
use crate::grapheme::class::{NARROW_PICTOGRAPH, NON_JOINER, SKIN_TONE, WIDE_PICTOGRAPH, ZWJ};
use crate::simd::Simd;

/// Where an addition starts, from the commonest kind to the rarest.
#[derive(Clone, Copy)]
pub(super) enum After {
    Linker,
    Pictograph,
    NarrowPictograph,
    NarrowingPictograph,
    PictographAndExtenders,
    EmojiJoiner,
    HalfFlag,
    ControlOrPrepend,
    L,
    V,
    T,
}

/// The carries that enter a window and those that leave it, a bit for each [`After`].
pub(super) struct Carries<S> {
    entering: u64,
    pub(super) leaving: u64,
    continuations: u64,
    lanes: PhantomData<S>,
}

impl<S: Simd> Carries<S> {
    #[inline(always)]
    pub(super) fn new(entering: u64, continuations: u64) -> Self {
        Self { entering, leaving: 0, continuations, lanes: PhantomData }
    }

    /// Whether a carry of this kind or a rarer one enters.
    #[inline(always)]
    pub(super) fn any_from(&self, kind: After) -> bool {
        self.entering >> kind as u8 != 0
    }

    /// The character after each of `these`. Bits past the window mean nothing.
    #[inline(always)]
    pub(super) fn after(&mut self, kind: After, these: u64) -> u64 {
        self.across(kind, these, 0)
    }

    /// The first character after each of `these` that is not `skipped`. The two must not overlap.
    #[inline(always)]
    pub(super) fn across(&mut self, kind: After, these: u64, skipped: u64) -> u64 {
        let (entering, skipped) = (self.entering >> kind as u8 & 1, skipped | self.continuations);
        let (sum, overflowed) = (these << 1 | entering).overflowing_add(skipped);
        let leaving =
            sum.checked_shr(S::WIDTH as u32).unwrap_or(u64::from(overflowed) | these >> 63);
        self.leaving |= leaving << kind as u8;
        sum & !skipped
    }

    /// The pictographs that a joiner ties to an earlier one (GB11).
    #[inline(always)]
    pub(super) fn joined_pictographs(&mut self, facts: &Facts<S>) -> u64 {
        let (pictographs, joiners) =
            (facts.among(NARROW_PICTOGRAPH, WIDE_PICTOGRAPH), facts.of(ZWJ));
        let extenders = facts.among(NON_JOINER, SKIN_TONE) & !joiners;
        let joiners = joiners & self.across(After::PictographAndExtenders, pictographs, extenders);
        pictographs & self.after(After::EmojiJoiner, joiners)
    }
}
