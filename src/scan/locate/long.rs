//! The scan of long text: examining the blocks that the survey could not clear, and listing members.

use super::Located;
use super::survey::Queue;
use crate::base::hint::{align_frame, cold_path};
use crate::base::trie::CharSet;
use crate::scan::char_set::{BLOCK, Page, copy_block, has_ascii, members, members_in_block};
use crate::scan::list::{SPARE, append, count_before};
use crate::simd::window::starts_well;
use crate::simd::{Simd, Vector, Window};
use crate::utf8;

#[inline(always)]
pub(super) fn locate_vector<S: Simd>(
    simd: S,
    set: &CharSet,
    text: &[u8],
    list: &mut [u16],
    room: &mut [u8],
) -> Located {
    debug_assert!(text.len() <= usize::from(u16::MAX), "offsets are listed in 16 bits");
    align_frame();
    if !starts_well(text) {
        return Located { len: 0, count: 0, copied: 0 };
    }
    // The survey copies whole blocks that have a byte after them. A set with ASCII members gets none.
    let copied = if has_ascii(set) { 0 } else { (text.len() - 1).min(room.len()) / BLOCK * BLOCK };
    let room = &mut room[..copied];
    copy_block(simd, text, room.get_mut(..BLOCK));

    let (mut queue, mut recent_page) = (Queue::START, Page::latin_1([set]));
    let mut count = 0;
    let len = loop {
        let Some(start) = queue.next(simd, set, text, room) else { break text.len() };
        let with_margins = text.get(start.wrapping_sub(2)..).and_then(<[u8]>::first_chunk);
        let (found, is_well_formed) = if let Some(block) = with_margins
            && let Some(found) = members_in_block(simd, set, block, &mut recent_page)
        {
            if S::WIDTH < BLOCK && found == 0 {
                continue;
            }
            (found, true)
        } else {
            cold_path();
            examine_by_window(simd, set, text, start)
        };
        count += append(found, start, &mut list[count..]);
        if !is_well_formed {
            break next_fault(text, start);
        }
        if list.len() - count < SPARE {
            break utf8::char_start(text, start + BLOCK);
        }
    };
    Located { len, count: count_before(len, &list[..count]), copied: copied.min(len) }
}

/// A bit at each member in a block, and whether it is well-formed. This slower way also takes the
/// blocks at the ends of the text, and members of one byte or four.
#[inline(always)]
fn examine_by_window<S: Simd>(simd: S, set: &CharSet, text: &[u8], start: usize) -> (u64, bool) {
    let (mut faults, mut found, mut at) = (simd.splat(0), 0, start);
    while at < text.len().min(start + BLOCK) {
        let window = Window::at(simd, text, at);
        found |= members(set, &window, text, at) << (at - start);
        faults = faults | window.faults();
        at += S::WIDTH;
    }
    (found, faults.is_zero())
}

/// The first ill-formed subpart of a text that is well-formed before the block at `start`.
#[cold]
fn next_fault(text: &[u8], start: usize) -> usize {
    let from = utf8::char_start(text, start);
    let mut units = utf8::units(&text[from..]);
    units.find(|(_, unit)| unit.value.is_err()).map_or(text.len(), |(offset, _)| from + offset)
}
