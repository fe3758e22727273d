//! The rules of UAX #29 on all the characters of a window at once.

use super::carries::{After, Carries};
use super::survey::{Facts, Survey, lanes_of, printable_ascii};
use super::{Tally, count_clusters};
use crate::grapheme::class::*;
use crate::grapheme::{count, would_join};
use crate::simd::{Mask, Simd, Vector, Window, low_bits};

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
        let mut carries = Carries::new(self.carries, survey.continuations);

        // The zero before the text is a control too (GB1, GB4).
        let after_text =
            printable_ascii(window.simd, window.before1).bits() | window.before1.high_bits();
        let mut joined = facts.among(SPACING_MARK, SKIN_TONE) & after_text; // GB9, GB9a
        let mut linkers = facts.of(LINKER);
        if facts.among(NARROW_PICTOGRAPH, T) != 0 || carries.any_from(After::Pictograph) {
            linkers |= facts.of(LINKING_LETTER);
            joined |= carries.joined_pictographs(&facts) | second_halves(&facts, &mut carries);
            let mut doubtful =
                carries.after(After::ControlOrPrepend, facts.among(CONTROL, PREPEND)); // GB4, GB9b
            if facts.among(L, T) != 0 || carries.any_from(After::L) {
                let (joined_jamo, beside_syllables) = jamo(&facts, &mut carries);
                (joined, doubtful) = (joined | joined_jamo, doubtful | beside_syllables);
            }
            for lane in lanes_of(doubtful & low_bits(S::WIDTH)) {
                let (before, after) = text.split_at(text.len().min(at + lane));
                joined = joined & !(1 << lane) | u64::from(would_join(before, after)) << lane;
            }
        }
        let after_linkers = carries.across(After::Linker, linkers, facts.among(EXTEND, SKIN_TONE));
        joined |= after_linkers & facts.of(CONSONANT); // GB9c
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

    fn of_any_text(text: &[u8]) -> usize {
        count::damaged(text, count_clusters, count::clusters)
    }
}

/// Each CR that has an LF after it (GB3).
#[inline(always)]
fn line_ends<S: Simd>(simd: S, first: S::Vector, second: S::Vector) -> S::Mask {
    first.eq(simd.splat(b'\r')) & second.eq(simd.splat(b'\n'))
}

/// The regional indicators that complete a flag (GB12, GB13).
#[inline(always)]
fn second_halves<S: Simd>(facts: &Facts<S>, carries: &mut Carries<S>) -> u64 {
    let regionals = facts.of(REGIONAL);
    let (mut unpaired, mut first_halves) = (regionals & !carries.after(After::HalfFlag, 0), 0);
    while unpaired != 0 {
        let first = unpaired & unpaired.wrapping_neg();
        first_halves |= first;
        // Each half is four bytes long.
        unpaired &= !(first | first << 4);
    }
    regionals & carries.after(After::HalfFlag, first_halves)
}

/// The jamo that join another (GB6 to GB8), and the places where a jamo may meet a whole syllable.
/// Syllables pass for plain characters, so those places need a closer look.
#[inline(always)]
fn jamo<S: Simd>(facts: &Facts<S>, carries: &mut Carries<S>) -> (u64, u64) {
    let (l, v, t) = (facts.of(L), facts.of(V), facts.of(T));
    let after_l = carries.after(After::L, l);
    let joined =
        after_l & (l | v) | carries.after(After::V, v) & (v | t) | carries.after(After::T, t) & t;
    (joined, (after_l | v | t) & !joined)
}
