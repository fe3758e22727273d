//! Searching for the same bytes. It needs no decoding, and links no table.

use core::ops::{ControlFlow, Range};

use super::goal::{Goal, Stop, Which};
use super::kernel::{Filter, Probe, REACH, each_candidate, places_of};
use super::two_way::each_occurrence;
use crate::compare::Unit;
use crate::utf8;

/// Bytes that may be compared in vain for each byte that the search has moved on.
const WORK_PER_BYTE: usize = 64;

/// Text up to this length has a bit for each byte in one word.
const SHORT: usize = 64;

/// The first stretch that a backward search tries.
const LAST_STRETCH: usize = 64;

/// The first or last match that starts at or after byte `from`.
#[inline(always)]
pub(crate) fn find(text: &[u8], needle: &[u8], from: usize, which: Which) -> Option<Range<usize>> {
    let rest = text.get(from..)?;
    let offset = match (which, needle) {
        _ if !has_whole_ends(needle) => return find_slowly(text, needle, from, which),
        _ if rest.len() <= SHORT => search_short(rest, needle, which),
        (Which::First, &[byte]) => memchr::memchr(byte, rest),
        (Which::Last, &[byte]) => memchr::memrchr(byte, rest),
        // A match is often near, and then found before the probes would be set up.
        (Which::First, _) => match search_short(&rest[..SHORT], needle, which) {
            None => return find_slowly(text, needle, from, which),
            near => near,
        },
        (Which::Last, _) => return find_slowly(text, needle, from, which),
    };
    offset.map(|offset| from + offset..from + offset + needle.len())
}

/// Whether `needle` has bytes, and they are whole characters wherever they occur.
#[inline]
fn has_whole_ends(needle: &[u8]) -> bool {
    match *needle {
        [] | [0x80..0xC0, ..] => false,
        [.., ..0x80] | [.., 0xC0..0xE0, 0x80..0xC0] => true,
        _ => utf8::complete_len(needle) == needle.len(),
    }
}

/// Whether neither end of `span` is inside a character.
#[inline]
pub(super) fn is_whole(text: &[u8], span: &Range<usize>) -> bool {
    [span.start, span.end].into_iter().all(|at| utf8::char_start(text, at) == at)
}

/// Tries each place where the needle's last byte fits.
#[inline(always)]
fn search_short(text: &[u8], needle: &[u8], which: Which) -> Option<usize> {
    let (&last, head) = needle.split_last()?;
    let mut starts = places_of(last, text).checked_shr(head.len().min(SHORT) as u32)?;
    while starts != 0 {
        let start =
            if which == Which::First { starts.trailing_zeros() } else { starts.ilog2() } as usize;
        if head.iter().zip(&text[start..]).all(|(ours, theirs)| ours == theirs) {
            return Some(start);
        }
        starts ^= 1 << start;
    }
    None
}

#[inline(never)]
fn find_slowly(text: &[u8], needle: &[u8], from: usize, which: Which) -> Option<Range<usize>> {
    if needle.is_empty() {
        let start = if which == Which::First { from } else { text.len() };
        return (start..=text.len()).map(|at| at..at).find(|span| is_whole(text, span));
    }
    let mut goal = Goal::one(which, from);
    search(text, needle, &mut goal);
    goal.found
}

/// Offers `goal` the matches of a needle that is not empty.
#[inline(never)]
pub(super) fn search(text: &[u8], needle: &[u8], goal: &mut Goal) {
    // A lead byte says little, so the probes prefer the byte after it.
    let probe = |offset: usize| {
        let offset = (needle.len() - 1).min(offset + usize::from(needle[offset] >= 0xC0));
        Probe::new(offset, needle[offset], 0)
    };
    let last = (needle.len() - 1).min(REACH - 2);
    let filter = Filter { probes: [0, last / 2, last].map(probe), alarms: 0 };

    // Backwards, stretches of doubling length are each searched forwards.
    let (from, mut end) = (goal.floor, (text.len() + 1).saturating_sub(needle.len()));
    let mut stretch = if goal.is_backward() { LAST_STRETCH + needle.len() } else { end };
    while end > from && goal.found.is_none() {
        let starts = end.saturating_sub(stretch).max(from)..end;
        let mut debt = starts.start;
        let flow = each_candidate(&filter, text, starts.clone(), |start| {
            let span = start..start + needle.len();
            if start < goal.floor {
                return ControlFlow::Continue(());
            }
            if debt > span.end {
                return ControlFlow::Break(Stop::TooSlow(start));
            }
            debt += needle.len() / WORK_PER_BYTE;
            if text[span.clone()] == *needle && is_whole(text, &span) {
                goal.take(span).map_break(|()| Stop::Done)?;
            }
            ControlFlow::Continue(())
        });
        if let ControlFlow::Break(Stop::TooSlow(at)) = flow {
            search_in_linear_time(text, needle, at..end, goal);
        }
        (end, stretch) = (starts.start, stretch.saturating_mul(2));
    }
}

#[inline(never)]
fn search_in_linear_time(text: &[u8], needle: &[u8], starts: Range<usize>, goal: &mut Goal) {
    let unit = |(start, &byte): (usize, &u8)| Unit { code: byte.into(), start, end: start + 1 };
    let haystack = (starts.start..).zip(&text[starts.start..]).map(unit);
    let codes = needle.iter().map(|&byte| u32::from(byte));
    let _ = each_occurrence(haystack, codes, starts.end, |first, _, _| {
        let span = first.start..first.start + needle.len();
        let is_match = span.start >= goal.floor && is_whole(text, &span);
        if is_match { goal.take(span) } else { ControlFlow::Continue(()) }
    });
}
