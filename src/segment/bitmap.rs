//! A bit for each byte in a stretch of text.

use core::ops::Range;

use crate::simd::{dispatch, low_bits};

/// The bytes that share a word of bits.
pub(super) const BLOCK: usize = 64;
/// The bytes that a [`Bitmap`] covers.
pub(super) const SPAN: usize = 32 * BLOCK;

#[derive(Clone, Debug, Default)]
pub(super) struct Bitmap(pub(super) [u64; SPAN / BLOCK]);

impl Bitmap {
    #[inline]
    pub(super) fn has(&self, place: usize) -> bool {
        self.0[place / BLOCK] >> (place % BLOCK) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn set(&mut self, place: usize, value: bool) {
        let (bits, lane) = (&mut self.0[place / BLOCK], place % BLOCK);
        *bits = *bits & !(1 << lane) | u64::from(value) << lane;
    }

    /// Clears as much of `range` as the bitmap covers, which must be its start at least.
    #[inline(always)]
    pub(super) fn clear(&mut self, range: Range<usize>) {
        let mut block = range.start / BLOCK;
        self.0[block] &= !(low_bits(range.len()) << (range.start % BLOCK));
        block += 1;
        while block * BLOCK < range.end.min(SPAN) {
            self.0[block] &= !low_bits(range.end - block * BLOCK);
            block += 1;
        }
    }

    /// The first set bit from `place` on.
    #[inline]
    pub(super) fn first_from(&self, place: usize) -> Option<usize> {
        let mut block = place / BLOCK;
        let mut bits = self.0.get(block)? & u64::MAX << (place % BLOCK);
        while bits == 0 {
            block += 1;
            bits = *self.0.get(block)?;
        }
        Some(block * BLOCK + bits.trailing_zeros() as usize)
    }

    /// The last set bit before `place`, which must be within the bitmap.
    #[inline]
    pub(super) fn last_before(&self, place: usize) -> Option<usize> {
        let mut block = place / BLOCK;
        let mut bits = self.0[block] & low_bits(place % BLOCK);
        while bits == 0 {
            block = block.checked_sub(1)?;
            bits = self.0[block];
        }
        Some(block * BLOCK + bits.ilog2() as usize)
    }

    /// The next of these bits after each of `earlier`, no two of which may share it.
    #[inline]
    pub(super) fn after_each(&self, earlier: &Self) -> Self {
        // An addition carries a bit across the gap that follows it.
        let mut carry = 0;
        Self(core::array::from_fn(|block| {
            let gaps = u128::from(!self.0[block]);
            let sum = gaps + (u128::from(earlier.0[block]) << 1) + carry;
            carry = sum >> BLOCK;
            sum as u64 & self.0[block]
        }))
    }

    /// The set bits, from the first.
    #[inline(always)]
    pub(super) fn places(&self) -> impl Iterator<Item = usize> {
        let (mut block, mut bits) = (0, self.0[0]);
        core::iter::from_fn(move || {
            while bits == 0 {
                block += 1;
                bits = *self.0.get(block)?;
            }
            let lane = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(block * BLOCK + lane)
        })
    }
}

// These use no vectors, but the instructions for bits that come with them.
dispatch! {
    /// The number of set bits.
    pub(super) fn count(bitmap: &Bitmap) -> usize {
        vector: count_with,
        scalar: |bitmap| count_with((), bitmap),
    }
}

dispatch! {
    /// Stores the set bits plus `base` in `places`, as many as fit, and returns how many.
    /// May scribble on the rest.
    pub(super) fn store(bitmap: &Bitmap, base: usize, places: &mut [usize]) -> usize {
        vector: store_with,
        scalar: |bitmap, base, places| store_with((), bitmap, base, places),
    }
}

#[inline(always)]
fn count_with(_backend: impl Copy, bitmap: &Bitmap) -> usize {
    // Counted by vector, this is more straight code than valgrind 3.19 can translate.
    bitmap.0.iter().map(|bits| core::hint::black_box(bits.count_ones()) as usize).sum()
}

#[inline(always)]
fn store_with(_backend: impl Copy, bitmap: &Bitmap, base: usize, places: &mut [usize]) -> usize {
    // A fixed number at a time, so that the loop's end is easy to predict.
    const AT_ONCE: usize = 8;
    let mut stored = 0;
    for (block, &bits) in bitmap.0.iter().enumerate() {
        let (mut bits, mut next, block_start) = (bits, stored, base + block * BLOCK);
        stored += bits.count_ones() as usize;
        while next < stored {
            let Some(room) = places[next..].first_chunk_mut::<AT_ONCE>() else {
                return store_rest(bitmap, base, places, next);
            };
            for place in room {
                *place = block_start + bits.trailing_zeros() as usize;
                bits &= bits.wrapping_sub(1);
            }
            next += AT_ONCE;
        }
    }
    stored
}

/// Goes on one at a time, after the first `stored`.
#[inline(never)]
fn store_rest(bitmap: &Bitmap, base: usize, places: &mut [usize], stored: usize) -> usize {
    let rest = places[stored..].iter_mut().zip(bitmap.places().skip(stored));
    stored + rest.map(|(slot, place)| *slot = base + place).count()
}
