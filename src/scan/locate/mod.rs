//! Scanning a text for the members of a [`CharSet`], while validating it.
//!
//! Most text has few, so each step is there to spare the next. A survey passes over the blocks
//! that are ASCII, and on AVX-512 also those with two-byte characters that are no members. The
//! other blocks are checked for faults and for rows that have members; only characters in such
//! rows are looked up. With the characters that NFD changes, a block holding `Größe` has two of
//! those, `C3 B6` and `C3 9F`, and the offset of the first is listed.

mod scalar;

use super::char_set::{
    BLOCK, Page, copy_block, follows_long_lead, has_ascii, in_touched_rows, members,
    members_in_block, sift,
};
use crate::base::hint::{align_frame, cold_path};
use crate::base::trie::CharSet;
use crate::simd::window::starts_well;
use crate::simd::{Simd, Vector, Window, dispatch, is_tiny, low_bits};
use crate::utf8;

/// Text up to this length is scanned without a list.
pub(crate) const SHORT: usize = 128;

/// The most text that one list covers. It is still in the first-level cache when it is copied.
const STRETCH: usize = 16 * 1024;

/// Blocks that are tested for ASCII before any is examined. A branch on each would be a coin toss.
const SURVEYED: usize = 32;

/// Offsets that are written whether or not there are so many members, to save a branch.
const UNROLLED: usize = 4;

/// Room that a list needs beyond the members that are wanted.
pub(crate) const SPARE: usize = BLOCK + UNROLLED;

/// What [`locate`] went through.
pub(crate) struct Located {
    /// The length of a well-formed prefix. It is empty only before ill-formed bytes or the end.
    pub(crate) len: usize,
    /// The members in it.
    pub(crate) count: usize,
    /// How much of it was copied in passing.
    pub(crate) copied: usize,
}

/// A quick test for short text: if true, it is well-formed and has no member, and it has been
/// copied to `room` if that is long enough. False may only mean that a member's row occurs.
#[inline(always)]
pub(crate) fn copy_if_clear(set: &CharSet, text: &[u8], room: &mut [u8]) -> bool {
    if is_tiny(text) {
        copy_tiny_if_clear(set, text, room)
    } else {
        copy_any_if_clear(set, text, room)
    }
}

dispatch! {
    fn copy_tiny_if_clear(set: &CharSet, text: &[u8], room: &mut [u8]) -> bool {
        tiny: copy_tiny_vector,
        scalar: scalar::copy_if_clear,
    }
}

dispatch! {
    fn copy_any_if_clear(set: &CharSet, text: &[u8], room: &mut [u8]) -> bool {
        vector: copy_if_clear_vector,
        scalar: scalar::copy_if_clear,
    }
}

dispatch! {
    fn tiny_span(set: &CharSet, text: &[u8]) -> usize {
        tiny: tiny_span_vector,
        scalar: scalar::span,
    }
}

dispatch! {
    fn short_span(set: &CharSet, text: &[u8]) -> usize {
        vector: span_vector,
        scalar: scalar::span,
    }
}

dispatch! {
    fn locate_in_stretch(set: &CharSet, text: &[u8], list: &mut [u16], room: &mut [u8]) -> Located {
        vector: locate_vector,
        scalar: |set, text, list, _| scalar::locate(set, text, list),
    }
}

/// Lists the offsets of the members in a prefix of `text`, until fewer than [`SPARE`] places are left.
/// `list` must start with that many. The text may be copied to `room`, which can be empty.
#[inline]
pub(crate) fn locate(set: &CharSet, text: &[u8], list: &mut [u16], room: &mut [u8]) -> Located {
    locate_in_stretch(set, &text[..utf8::char_start(text, STRETCH)], list, room)
}

/// The offset of the first member of `set` or ill-formed subpart, or else the text's length.
#[inline]
pub(crate) fn span(set: &CharSet, text: &[u8]) -> usize {
    if is_tiny(text) {
        tiny_span(set, text)
    } else if text.len() <= SHORT {
        short_span(set, text)
    } else {
        long_span(set, text)
    }
}

#[inline(never)]
fn long_span(set: &CharSet, text: &[u8]) -> usize {
    let (mut at, mut list) = (0, [0; SPARE]);
    loop {
        match locate(set, &text[at..], &mut list, &mut []) {
            Located { len: 0, .. } => return at,
            Located { count: 0, len, .. } => at += len,
            _ => return at + usize::from(list[0]),
        }
    }
}

#[inline(always)]
fn copy_tiny_vector<S: Simd>(simd: S, set: &CharSet, text: &[u8], room: &mut [u8]) -> bool {
    text.len() < S::WIDTH && copy_if_clear_vector(simd, set, text, room)
}

#[inline(always)]
fn copy_if_clear_vector<S: Simd>(simd: S, set: &CharSet, text: &[u8], room: &mut [u8]) -> bool {
    let copies = room.len() >= text.len();
    let window = Window::start(simd, text);
    if copies {
        window.first.store_partial(room);
    }
    let mut doubts = window.faults() | in_touched_rows(set, &window);
    let mut at = S::WIDTH;
    while at < text.len() {
        let window = Window::at(simd, text, at);
        if copies {
            window.first.store_partial(&mut room[at..]);
        }
        doubts = doubts | window.faults() | in_touched_rows(set, &window);
        at += S::WIDTH;
    }
    doubts.is_zero() && starts_well(text)
}

#[inline(always)]
fn tiny_span_vector<S: Simd>(simd: S, set: &CharSet, text: &[u8]) -> usize {
    if text.len() < S::WIDTH { span_vector(simd, set, text) } else { short_span(set, text) }
}

#[inline(always)]
fn span_vector<S: Simd>(simd: S, set: &CharSet, text: &[u8]) -> usize {
    if !starts_well(text) {
        return 0;
    }
    let mut window = Window::start(simd, text);
    let mut at = 0;
    loop {
        let found = members(set, &window, text, at);
        let member = if found == 0 { text.len() } else { at + found.trailing_zeros() as usize };
        if let Some(fault) = window.first_fault(text, at) {
            return fault.min(member);
        }
        at += S::WIDTH;
        if found != 0 || at >= text.len() {
            return member;
        }
        window = Window::at(simd, text, at);
    }
}

#[inline(always)]
fn locate_vector<S: Simd>(
    simd: S,
    set: &CharSet,
    text: &[u8],
    list: &mut [u16],
    room: &mut [u8],
) -> Located {
    align_frame();
    if !starts_well(text) {
        return Located { len: 0, count: 0, copied: 0 };
    }
    // It is the survey that copies, and a set with ASCII members gets none.
    let copied = if has_ascii(set) { 0 } else { (text.len() - 1).min(room.len()) / BLOCK * BLOCK };
    let room = &mut room[..copied];
    copy_block(simd, text, room.get_mut(..BLOCK));
    let mut recent = Page::latin_1([set]);
    // Bit `i` of `waiting` stands for the block `i` on from `base`.
    let (mut base, mut waiting, mut surveyed_end) = (0, 1_u32, BLOCK);
    let mut count = 0;
    let len = loop {
        if waiting == 0 {
            if surveyed_end >= text.len() {
                break text.len();
            }
            (base, waiting) = (surveyed_end, survey(simd, set, text, surveyed_end, room));
            surveyed_end += SURVEYED * BLOCK;
            continue;
        }
        let start = base + BLOCK * waiting.trailing_zeros() as usize;
        waiting &= waiting - 1;
        let inside = text.get(start.wrapping_sub(2)..).and_then(<[u8]>::first_chunk);
        let (found, is_valid) = if let Some(block) = inside
            && let Some(found) = members_in_block(simd, set, block, &mut recent)
        {
            if found == 0 {
                continue;
            }
            (found, true)
        } else {
            cold_path();
            examine_with_care(simd, set, text, start)
        };
        count += append(found, start, &mut list[count..]);
        if !is_valid {
            break next_fault(text, start);
        }
        if list.len() - count < SPARE {
            break utf8::char_start(text, start + BLOCK);
        }
    };
    while count > 0 && usize::from(list[count - 1]) >= len {
        count -= 1;
    }
    Located { len, count, copied: copied.min(len) }
}

/// Writes the offset of each bit, counted from `start`, and returns their number.
#[inline(always)]
fn append(mut bits: u64, start: usize, list: &mut [u16]) -> usize {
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

/// A bit for each block from `start` on that needs examining. Copies those that `room` covers.
#[inline(always)]
fn survey<S: Simd>(simd: S, set: &CharSet, text: &[u8], start: usize, room: &mut [u8]) -> u32 {
    let mut waiting = low_bits((text.len() - start).div_ceil(BLOCK)) as u32;
    if has_ascii(set) {
        return waiting;
    }
    let mut places = room.get_mut(start..).unwrap_or_default().chunks_exact_mut(BLOCK);
    // A block answers for the byte after it too.
    let (seconds, _) = text[start + 1..].as_chunks::<BLOCK>();
    let (firsts, _) = text[start..].as_chunks::<BLOCK>();
    let count = seconds.len().min(firsts.len()).min(SURVEYED);
    let mut index = 0;
    while index < count {
        simd.prefetch(&firsts[index], SURVEYED * BLOCK);
        // A character that runs into the block shows in its first byte.
        let mut all = simd.load(&firsts[index]);
        for piece in seconds[index].chunks_exact(S::WIDTH) {
            all = all | simd.load(piece);
        }
        if S::WIDTH == BLOCK && !all.is_ascii() {
            break;
        }
        copy_block(simd, &firsts[index], places.next());
        waiting ^= u32::from(all.is_ascii()) << index;
        index += 1;
    }
    if S::WIDTH < BLOCK {
        return waiting;
    }
    // Wide vectors sift the rest, from the first block that is not ASCII.
    let mut runs_in = follows_long_lead(text, start + index * BLOCK);
    for index in index..count {
        simd.prefetch(&firsts[index], SURVEYED * BLOCK);
        let doubts = sift(simd, set, simd.load(&firsts[index]), simd.load(&seconds[index]));
        copy_block(simd, &firsts[index], places.next());
        waiting ^= u32::from(doubts | u64::from(runs_in) == 0) << index;
        // A long character that starts in the last two lanes has bytes left to check.
        runs_in = doubts >> (BLOCK - 2) != 0;
    }
    waiting
}

/// A bit at each member in any block, and whether that block is well-formed.
#[inline(always)]
fn examine_with_care<S: Simd>(simd: S, set: &CharSet, text: &[u8], start: usize) -> (u64, bool) {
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
