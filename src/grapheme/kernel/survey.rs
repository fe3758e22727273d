//! Finding the characters of a window that are out of the ordinary, and looking them up.
//!
//! Nearly all characters with the same lead byte are alike: each a cluster of its own, and all
//! narrow or all wide. The rest have their second byte in one range. After `D2`, for example, only
//! `83` to `89` (Cyrillic marks) are unusual. Those that differ only in their last byte share a leaf
//! of the table and are looked up together, so all of Devanagari takes two steps.

use crate::grapheme::class::CLASS_BITS;
use crate::grapheme::table::{FACTS, FIRST_UNUSUAL, UNUSUAL_COUNT_AND_WIDE};
use crate::simd::{Mask, Simd, Vector, Window};

/// What a window shows before any character is looked up. A bit stands for the lane of a lead.
pub(super) struct Survey<S: Simd> {
    pub(super) continuations: u64,
    /// The characters beyond ASCII.
    pub(super) leads: u64,
    /// Those that are wide unless they are unusual.
    pub(super) usually_wide: u64,
    pub(super) unusual: u64,
    /// Right only in the lanes of leads.
    unusual_lanes: S::Mask,
}

impl<S: Simd> Survey<S> {
    #[inline(always)]
    pub(super) fn of(window: &Window<S>) -> Self {
        let Window { simd, first, second, .. } = *window;
        let continuations = window.continuations().bits();
        let leads = first.high_bits() & !continuations;
        let count_and_wide = first.lookup64(&UNUSUAL_COUNT_AND_WIDE);
        // The table counts from byte 0x80, which leaves both sides offset for a signed comparison.
        let place = second.sub(first.lookup64(&FIRST_UNUSUAL));
        let unusual_lanes = place.lt_signed(count_and_wide | simd.splat(0x80));
        let usually_wide = count_and_wide.high_bits() & leads;
        Self {
            continuations,
            leads,
            usually_wide,
            unusual: unusual_lanes.bits() & leads,
            unusual_lanes,
        }
    }

    /// Looks up the unusual characters of the window, which starts `text`.
    #[inline(always)]
    pub(super) fn look_up(&self, window: &Window<S>, text: &[u8]) -> Facts<S> {
        let Window { simd, first, second, third, .. } = *window;
        let is_two_byte = first.lt_signed(simd.splat(0xE0));
        let last = is_two_byte.select(second, third);
        let (mut facts, mut unknown) = (simd.splat(0), self.unusual);
        while unknown != 0 {
            let (sharers, found) = match text[unknown.trailing_zeros() as usize..] {
                [lead @ ..0xE0, ..] => {
                    (first.eq(simd.splat(lead)), last.lookup64(leaf(0, lead & 0x1F)))
                }
                [lead @ ..0xF0, next, ..] => (
                    first.eq(simd.splat(lead)) & second.eq(simd.splat(next)),
                    last.lookup64(leaf(payload(lead & 0x0F), next)),
                ),
                // Emoji are spread over too many leaves to gain by sharing them.
                ref bytes => {
                    let alone = simd.mask(unknown & unknown.wrapping_neg());
                    facts = facts | alone.keep(simd.splat(facts_of_four(bytes)));
                    unknown &= unknown - 1;
                    continue;
                }
            };
            facts = facts | sharers.keep(found);
            unknown &= !sharers.bits();
        }
        Facts { simd, lanes: self.unusual_lanes.keep(facts) }
    }
}

/// The facts of 64 characters, given the number of their 4,096 and the byte before their last.
#[inline(always)]
fn leaf(root: usize, branch: u8) -> &'static [u8; 64] {
    // Ill-formed bytes may name a root past the last.
    let root = FACTS.roots[root.min(FACTS.roots.len() - 1)];
    let start = usize::from(FACTS.branches[usize::from(root)][payload(branch)]);
    &FACTS.leaves[start..start + 64].as_chunks().0[0]
}

#[inline(always)]
fn payload(byte: u8) -> usize {
    usize::from(byte & 0x3F)
}

#[inline(always)]
fn facts_of_four(bytes: &[u8]) -> u8 {
    let [lead, second, third, fourth, ..] = *bytes else { return 0 };
    leaf(payload(lead & 0x07) << 6 | payload(second), third)[payload(fourth)]
}

/// The numbers of the bits that are set, from the lowest.
#[inline(always)]
pub(super) fn lanes_of(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lane = (bits != 0).then_some(bits.trailing_zeros() as usize % 64)?;
        bits &= bits - 1;
        Some(lane)
    })
}

/// The facts of each unusual character in the lane of its lead, and 0 in other lanes.
pub(super) struct Facts<S: Simd> {
    simd: S,
    lanes: S::Vector,
}

impl<S: Simd> Facts<S> {
    /// The characters whose class is from `first` to `last`.
    #[inline(always)]
    pub(super) fn among(&self, first: u8, last: u8) -> u64 {
        let moved = (self.lanes & self.simd.splat(CLASS_BITS)).add(self.simd.splat(0x80 - first));
        moved.lt_signed(self.simd.splat(0x81 + last - first)).bits()
    }

    #[inline(always)]
    pub(super) fn of(&self, class: u8) -> u64 {
        (self.lanes & self.simd.splat(CLASS_BITS)).eq(self.simd.splat(class)).bits()
    }

    /// The characters whose facts have the given bit.
    #[inline(always)]
    pub(super) fn with(&self, bit: u8) -> u64 {
        self.lanes.shl(bit.leading_zeros()).high_bits()
    }
}

/// The lanes that hold ASCII from the space to the tilde.
#[inline(always)]
pub(super) fn printable_ascii<S: Simd>(simd: S, bytes: S::Vector) -> S::Mask {
    // Adding one makes DEL negative, as all bytes above it but FF already are.
    simd.splat(b' ').lt_signed(bytes.add(simd.splat(1)))
}
