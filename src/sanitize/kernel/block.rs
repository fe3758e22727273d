//! Finding the notable characters in a whole block with text on both sides: the quick way.
//!
//! Characters in rows without a notable one are cleared at once. The others are settled a page of
//! 128 code points at a time, the page of the previous block first, as text keeps to its script.
//! In Hindi with a dash, one step settles all the Devanagari, and the dash is looked up by itself.

use core::hint::select_unpredictable;

use super::suspects::Notable;
use super::window::{FIRST_FOUR_BYTE_LEAD, without_late_hangul};
use crate::base::trie::CharSet;
use crate::sanitize::table::{NOTABLE, QUIET_MARKS, SORTED_MARKS};
use crate::scan::char_set::{BLOCK, Page, SPARSE, in_touched_rows, starts_with_member};
use crate::simd::{Mask, Simd, Vector, Window};

/// The bytes that come with a block on either side.
pub(super) const MARGIN: usize = 2;
type Block = [u8; MARGIN + BLOCK + MARGIN];

const LATIN_1_LEAD: u8 = 0xC2;

/// The sets of a [`Notable`], in the order of its fields.
const SETS: [&CharSet; 3] = [&NOTABLE, &QUIET_MARKS, &SORTED_MARKS];

/// The script of the text so far, which the next block is expected to keep to.
pub(super) struct Recent {
    /// The lead of the last two-byte character that needed looking up. Greek and Hebrew letters
    /// share rows with unassigned code points, and narrow vectors need this to see them as plain.
    pub(super) lead: u8,
    page: Page<'static, 3>,
}

impl Recent {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { lead: LATIN_1_LEAD, page: Page::latin_1(SETS) }
    }
}

/// `None` leaves the block to the windows: it is ill-formed, or may have a notable character of
/// one byte or four.
#[inline(always)]
pub(super) fn notable_in_block<S: Simd>(
    simd: S,
    block: &Block,
    recent: &mut Recent,
) -> Option<Notable> {
    let mut undecided = in_doubtful_rows(simd, block)?;
    // With none undecided, this is the byte after the block, and is ignored.
    let lead = first_of(undecided, block)[0];
    recent.lead = select_unpredictable(undecided != 0 && lead & 0xE0 == 0xC0, lead, recent.lead);
    let mut notable = Notable::default();
    if undecided == 0 {
        return Some(notable);
    }
    if lead >= FIRST_FOUR_BYTE_LEAD {
        return None;
    }

    let in_recent_page = settle_page(simd, block, &recent.page, &mut notable);
    undecided &= !in_recent_page;
    if undecided == 0 {
        return Some(notable);
    }
    if in_recent_page == 0 {
        recent.page = Page::of(SETS, block, undecided.trailing_zeros() as usize)?;
    }

    // A few are mostly punctuation, whose rows hold invisible characters too.
    if undecided.count_ones() <= 2 * SPARSE {
        while undecided != 0
            && let rest @ [..FIRST_FOUR_BYTE_LEAD, ..] = first_of(undecided, block)
            && !starts_with_member(&NOTABLE, rest)
        {
            undecided &= undecided - 1;
        }
    }
    while undecided != 0 {
        let page = Page::of(SETS, block, undecided.trailing_zeros() as usize)?;
        undecided &= !settle_page(simd, block, &page, &mut notable);
    }
    Some(notable)
}

/// The text from the lowest of `lanes` on.
#[inline(always)]
fn first_of(lanes: u64, block: &Block) -> &[u8] {
    &block[MARGIN + lanes.trailing_zeros() as usize..]
}

/// A bit at each character whose row has a notable one, or `None` if the block is ill-formed.
#[inline(always)]
fn in_doubtful_rows<S: Simd>(simd: S, block: &Block) -> Option<u64> {
    let (mut faults, mut lanes) = (simd.splat(0), 0);
    for offset in (0..BLOCK).step_by(S::WIDTH) {
        let window = Window::inside(simd, &block[offset..]);
        let hits = in_touched_rows(&NOTABLE, &without_late_hangul(&window));
        lanes |= hits.test(hits).bits() << offset;
        faults = faults | window.faults();
    }
    faults.is_zero().then_some(lanes)
}

/// Adds the notable characters of `page`, and returns a bit for each character of that page.
#[inline(always)]
fn settle_page<S: Simd>(simd: S, block: &Block, page: &Page<3>, notable: &mut Notable) -> u64 {
    let lanes = page.lanes(simd, block);
    notable.all |= lanes & page.members(simd, block, 0);
    notable.quiet |= lanes & page.members(simd, block, 1);
    notable.sorted |= lanes & page.members(simd, block, 2);
    lanes
}
