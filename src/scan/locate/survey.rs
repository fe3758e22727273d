//! The first step of a scan: clearing blocks in bulk, and queueing the rest.
//!
//! A branch on each block would be a coin toss in text that is mostly ASCII, so 32 are tested
//! without one, each giving a bit. If of five blocks only the second and fifth hold a Czech letter,
//! the bits are `10010`, and the queue hands out the offsets 64 and 256.

use crate::base::trie::CharSet;
use crate::scan::char_set::{BLOCK, copy_block, follows_long_lead, has_ascii, sift};
use crate::simd::{Simd, Vector, low_bits};

/// The blocks of one survey.
const SURVEYED: usize = u32::BITS as usize;

/// The blocks of a text that need examining, in order.
pub(super) struct Queue {
    /// Bit `i` stands for the block `i` on from `base`.
    waiting: u32,
    base: usize,
    surveyed_end: usize,
}

impl Queue {
    /// The first block is always examined.
    pub(super) const START: Self = Self { waiting: 1, base: 0, surveyed_end: BLOCK };

    /// Where the next block to examine starts. Those that `room` covers are copied when surveyed.
    #[inline(always)]
    pub(super) fn next<S: Simd>(
        &mut self,
        simd: S,
        set: &CharSet,
        text: &[u8],
        room: &mut [u8],
    ) -> Option<usize> {
        while self.waiting == 0 {
            if self.surveyed_end >= text.len() {
                return None;
            }
            self.base = self.surveyed_end;
            self.waiting = survey(simd, set, text, self.base, room);
            self.surveyed_end += SURVEYED * BLOCK;
        }
        let start = self.base + BLOCK * self.waiting.trailing_zeros() as usize;
        self.waiting &= self.waiting - 1;
        debug_assert!(start < text.len());
        Some(start)
    }
}

/// A bit for each block from `start` on that needs examining.
#[inline(always)]
fn survey<S: Simd>(simd: S, set: &CharSet, text: &[u8], start: usize, room: &mut [u8]) -> u32 {
    // Every block waits until it is cleared, so the last, partial one always does.
    let mut waiting = low_bits((text.len() - start).div_ceil(BLOCK)) as u32;
    if has_ascii(set) {
        return waiting;
    }
    let mut places = room.get_mut(start..).unwrap_or_default().chunks_exact_mut(BLOCK);
    // A block answers for the byte after it too, so it is read once more, one byte on.
    let (shifted, _) = text[start + 1..].as_chunks::<BLOCK>();
    let (blocks, _) = text[start..].as_chunks::<BLOCK>();
    let count = shifted.len().min(blocks.len()).min(SURVEYED);

    // Any vector can clear the blocks that are ASCII.
    let can_sift = S::WIDTH == BLOCK;
    let mut index = 0;
    while index < count {
        simd.prefetch(&blocks[index], SURVEYED * BLOCK);
        // A character that runs into the block shows in its first byte.
        let mut all = simd.load(&blocks[index]);
        for piece in shifted[index].chunks_exact(S::WIDTH) {
            all = all | simd.load(piece);
        }
        if can_sift && !all.is_ascii() {
            break;
        }
        copy_block(simd, &blocks[index], places.next());
        waiting ^= u32::from(all.is_ascii()) << index;
        index += 1;
    }
    if !can_sift {
        return waiting;
    }

    // From the first that is not, a vector as wide as a block also clears two-byte text.
    let mut runs_in = follows_long_lead(text, start + index * BLOCK);
    for index in index..count {
        simd.prefetch(&blocks[index], SURVEYED * BLOCK);
        let doubts = sift(simd, set, simd.load(&blocks[index]), simd.load(&shifted[index]));
        copy_block(simd, &blocks[index], places.next());
        waiting ^= u32::from(doubts | u64::from(runs_in) == 0) << index;
        // A long character that starts in the last two lanes has bytes left to check.
        runs_in = doubts >> (BLOCK - 2) != 0;
    }
    waiting
}
