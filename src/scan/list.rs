//! The list of offsets that a scan fills.

use crate::scan::char_set::BLOCK;

/// Offsets that are written whether or not there are so many members, to save a branch.
const UNROLLED: usize = 4;

/// Room that a list needs beyond the members that are wanted.
pub(crate) const SPARE: usize = BLOCK + UNROLLED;

/// Writes the offset of each bit, counted from `start`, and returns their number.
#[inline(always)]
pub(crate) fn append(mut bits: u64, start: usize, list: &mut [u16]) -> usize {
    debug_assert!(list.len() >= SPARE);
    let count = bits.count_ones() as usize;
    for slots in list.as_chunks_mut::<UNROLLED>().0 {
        for slot in slots {
            *slot = (start + bits.trailing_zeros() as usize) as u16;
            bits &= bits.wrapping_sub(1);
        }
        if bits == 0 {
            break;
        }
    }
    count
}

/// How many of the offsets in `list` are below `end`. The last block may have listed some past it.
#[inline(always)]
pub(crate) fn count_before(end: usize, list: &[u16]) -> usize {
    list.iter().rposition(|&offset| usize::from(offset) < end).map_or(0, |last| last + 1)
}
