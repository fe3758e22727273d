//! The rules of UAX #29 on all the characters of a window at once.
//!
//! "The character after each of these" is an addition: a bit put on the byte after a lead is
//! carried across the continuation bytes to the next lead. Letting it cross extenders too gives
//! the rules that look further back. For `क् + ZWJ + ष`, a bit that starts after the virama is
//! carried over the joiner, and lands on the consonant that must stay in the cluster.

use super::survey::{Facts, Survey, lanes_of, printable_ascii};
use super::{Tally, count_clusters};
use crate::grapheme::class::*;
use crate::grapheme::{count, would_join};
use crate::simd::{Mask, Simd, Vector, Window, low_bits};

/// What an addition that runs off the end of a window has been carried from.
#[derive(Clone, Copy)]
enum After {
    Linker,
    Pictograph,
    EmojiJoiner,
    HalfFlag,
    /// A character that decides for itself what joins it: a control, a prepended sign or an L jamo.
    Exception,
}

/// The carries that enter a window and those that leave it, a bit for each [`After`].
struct Carries<S> {
    entering: u64,
    leaving: u64,
    _simd: S,
}

impl<S: Simd> Carries<S> {
    /// The first lane after each of `these` that is not `skipped`. The two must not overlap.
    #[inline(always)]
    fn after(&mut self, kind: After, these: u64, skipped: u64) -> u64 {
        let entering = self.entering >> kind as u8 & 1;
        let (sum, overflowed) = (these << 1 | entering).overflowing_add(skipped);
        let leaving =
            sum.checked_shr(S::WIDTH as u32).unwrap_or(u64::from(overflowed) | these >> 63);
        self.leaving |= leaving << kind as u8;
        sum & !skipped
    }
}

#[derive(Default)]
pub(super) struct Clusters {
    /// The bytes that start no cluster.
    inside: usize,
    carries: u64,
}

impl Tally for Clusters {
    #[inline(always)]
    fn add<S: Simd>(&mut self, window: &Window<S>, text: &[u8], at: usize) {
        let survey = Survey::of(window);
        let line_ends = line_ends(window.simd, window.first, window.second).bits();
        self.inside += (survey.continuations | line_ends).count_ones() as usize;
        if survey.unusual | self.carries == 0 {
            return;
        }
        let facts = survey.look_up(window, &text[at..]);
        let mut carries = Carries { entering: self.carries, leaving: 0, _simd: window.simd };
        let inside = survey.continuations;

        // The zero before the text is a control too (GB1, GB4).
        let after_text =
            printable_ascii(window.simd, window.before1).bits() | window.before1.high_bits();
        let mut joined = facts.among(SPACING_MARK, EMOJI_MARK) & after_text; // GB9, GB9a
        let mut linkers = facts.of(LINKER);
        if facts.among(PICTOGRAPH, T) != 0 || self.carries > 1 << After::Linker as u8 {
            linkers |= facts.of(LINKING_LETTER);
            joined |= joined_emoji(&facts, inside, &mut carries);
            // Only a look at both neighbours settles these (GB4, GB6 to GB8, GB9b).
            let exceptions = carries.after(After::Exception, facts.among(CONTROL, L), inside);
            for lane in lanes_of(exceptions & low_bits(S::WIDTH) | facts.among(L, T)) {
                let (before, after) = text.split_at(text.len().min(at + lane));
                joined = joined & !(1 << lane) | u64::from(would_join(before, after)) << lane;
            }
        }
        let extenders = facts.among(EXTEND, EMOJI_MARK);
        joined |= carries.after(After::Linker, linkers, inside | extenders) & facts.of(CONSONANT); // GB9c
        self.inside += joined.count_ones() as usize;
        self.carries = carries.leaving;
    }

    #[inline(always)]
    fn is_ready_for_ascii(&self) -> bool {
        self.carries == 0
    }

    #[inline(always)]
    fn add_ascii<S: Simd>(&mut self, simd: S, bytes: &[u8]) {
        self.inside += line_ends(simd, simd.load(bytes), simd.load(&bytes[1..])).count();
    }

    #[inline(always)]
    fn total(&self, text: &[u8]) -> usize {
        text.len() - self.inside
    }

    fn of_damaged(text: &[u8]) -> usize {
        count::damaged(text, count_clusters, count::clusters)
    }
}

/// Each CR that has an LF after it (GB3).
#[inline(always)]
fn line_ends<S: Simd>(simd: S, first: S::Vector, second: S::Vector) -> S::Mask {
    first.eq(simd.splat(b'\r')) & second.eq(simd.splat(b'\n'))
}

/// The pictographs that a joiner ties to another (GB11), and the second halves of flags (GB12, GB13).
#[inline(always)]
fn joined_emoji<S: Simd>(facts: &Facts<S>, inside: u64, carries: &mut Carries<S>) -> u64 {
    let (pictographs, joiners) = (facts.of(PICTOGRAPH), facts.of(ZWJ));
    let extenders = facts.among(NON_JOINER, EMOJI_MARK) & !joiners;
    let joiners = carries.after(After::Pictograph, pictographs, inside | extenders) & joiners;
    let joined = carries.after(After::EmojiJoiner, joiners, inside) & pictographs;

    let regionals = facts.of(REGIONAL);
    let mut unpaired = regionals & !carries.after(After::HalfFlag, 0, inside);
    let mut first_halves = 0;
    while unpaired != 0 {
        let first = unpaired & unpaired.wrapping_neg();
        first_halves |= first;
        // Each half is four bytes long.
        unpaired &= !(first | first << 4);
    }
    joined | carries.after(After::HalfFlag, first_halves, inside) & regionals
}
