//! Searching for the same bytes, which needs no decoding if the needle's ends are whole characters.

use core::ops::{ControlFlow, Range};

use super::kernel::{Filter, Probe, REACH, each_candidate, places_of};
use super::{Goal, Outcome};
use crate::utf8;

/// Bytes that may be compared in vain for each byte of the text.
const WORK_PER_BYTE: usize = 64;

/// Text up to this length has a bit for each byte in one word.
const SHORT: usize = 64;

/// The first stretch that a backward search tries.
const LAST_STRETCH: usize = 64;

/// Whether `needle` has bytes, and they are whole characters wherever they occur.
#[inline]
pub(super) fn has_whole_ends(needle: &[u8]) -> bool {
    match *needle {
        [] | [0x80..0xC0, ..] => false,
        [.., ..0x80] | [.., 0xC0..0xE0, 0x80..0xC0] => true,
        _ => utf8::complete_len(needle) == needle.len(),
    }
}

/// `None` if the needle almost matches too often for this method to stay linear.
#[inline(always)]
pub(super) fn search(text: &[u8], needle: &[u8], from: usize, goal: Goal) -> Option<Outcome> {
    let rest = &text[from..];
    let offset = match (goal, needle) {
        (Goal::Count, &[byte]) => {
            return Some(Outcome { span: None, count: memchr::memchr_iter(byte, rest).count() });
        }
        (Goal::First | Goal::Last, _) if rest.len() <= SHORT => search_short(rest, needle, goal),
        (Goal::First, &[byte]) => memchr::memchr(byte, rest),
        (Goal::Last, &[byte]) => memchr::memrchr(byte, rest),
        // A match is often near, and then found before the probes would be set up.
        (Goal::First, _) => match search_short(&rest[..SHORT], needle, goal) {
            None => return search_by_probes(text, needle, from, goal),
            near => near,
        },
        _ => return search_by_probes(text, needle, from, goal),
    };
    Some(Outcome {
        span: offset.map(|offset| from + offset..from + offset + needle.len()),
        count: 0,
    })
}

/// Tries each place where the needle's last byte fits.
#[inline(always)]
fn search_short(text: &[u8], needle: &[u8], goal: Goal) -> Option<usize> {
    let (&last, head) = needle.split_last()?;
    let mut starts = places_of(last, text).checked_shr(head.len().min(SHORT) as u32)?;
    while starts != 0 {
        let start =
            if goal == Goal::First { starts.trailing_zeros() } else { starts.ilog2() } as usize;
        if head.iter().zip(&text[start..]).all(|(ours, theirs)| ours == theirs) {
            return Some(start);
        }
        starts ^= 1 << start;
    }
    None
}

#[inline(never)]
fn search_by_probes(text: &[u8], needle: &[u8], from: usize, goal: Goal) -> Option<Outcome> {
    // A lead byte says little, so the probes prefer the byte after it.
    let probe = |offset: usize| {
        let offset = (needle.len() - 1).min(offset + usize::from(needle[offset] >= 0xC0));
        Probe::new(offset, needle[offset], 0)
    };
    let last = (needle.len() - 1).min(REACH - 2);
    let filter = Filter { probes: [0, last / 2, last].map(probe), alarms: 0 };

    let (mut outcome, mut floor) = (Outcome::default(), from);
    let mut allowance = text.len().saturating_mul(WORK_PER_BYTE);
    let mut end = (text.len() + 1).saturating_sub(needle.len());
    let mut stretch = if goal == Goal::Last { LAST_STRETCH } else { end };
    while end > from && outcome.span.is_none() {
        let starts: Range<usize> = end.saturating_sub(stretch).max(from)..end;
        (end, stretch) = (starts.start, stretch.saturating_mul(2));
        let flow = each_candidate(&filter, text, starts, |start| {
            if start < floor {
                return ControlFlow::Continue(());
            }
            let Some(left) = allowance.checked_sub(needle.len()) else {
                return ControlFlow::Break(None);
            };
            allowance = left;
            let span = start..start + needle.len();
            if text[span.clone()] == *needle {
                if goal == Goal::Count {
                    (floor, outcome.count) = (span.end, outcome.count + 1);
                }
                outcome.span = Some(span);
                if goal == Goal::First {
                    return ControlFlow::Break(Some(()));
                }
            }
            ControlFlow::Continue(())
        });
        flow.break_value().unwrap_or(Some(()))?;
    }
    Some(outcome)
}
