//! Crochemore and Perrin's Two-Way search: linear time, constant space.
//!
//! The needle is cut in two at a critical position. Each window is compared with the right part
//! first, and a mismatch there moves the window past everything just read. The left part is
//! compared only when the right part matched. Neither step goes back in the haystack, so it works
//! on iterators that make the characters of a key as they are needed.

use core::cmp::Ordering;
use core::ops::ControlFlow;

use crate::compare::Unit;

/// Calls `visit` for every occurrence of `needle` that starts before byte `limit`, overlapping ones
/// too, and perhaps for later ones. It gets the first unit, the haystack after that unit, and the
/// haystack after the occurrence. `needle` must not be empty.
pub(super) fn each_occurrence<H, N>(
    haystack: H,
    needle: N,
    limit: usize,
    mut visit: impl FnMut(Unit, &H, &H) -> ControlFlow<()>,
) -> ControlFlow<()>
where
    H: Iterator<Item = Unit> + Clone,
    N: Iterator<Item = u32> + Clone,
{
    let Factors { len, critical, shift, resume } = Factors::of(&needle);
    let right_part = skipped(needle.clone(), critical);
    let unknown_part = skipped(needle.clone(), resume);
    let mut tail = needle;
    let initial = tail.next();

    // `scanner` stands `compared` items into the window; `window` is `lag` items short of its start.
    let mut scanner = haystack.clone();
    skip(&mut scanner, critical);
    let (mut window, mut lag) = (haystack, 0);
    let (mut expected, mut compared) = (right_part.clone(), critical);
    let mut past_limit = 0;
    while past_limit <= len {
        if let Some(code) = expected.next() {
            let Some(unit) = scanner.next() else { break };
            past_limit += usize::from(unit.start >= limit);
            compared += 1;
            if unit.code != code {
                lag += compared - critical;
                (expected, compared) = (right_part.clone(), critical);
            }
            continue;
        }
        skip(&mut window, lag);
        let Some(first) = window.next() else { break };
        let codes = || window.clone().map(|unit| unit.code);
        if Some(first.code) == initial
            && (critical <= 1 || start_alike(codes(), tail.clone(), critical - 1))
        {
            visit(first, &window, &scanner)?;
        }
        lag = shift - 1;
        skip(&mut scanner, shift + resume - len);
        (expected, compared) = (unknown_part.clone(), resume);
    }
    ControlFlow::Continue(())
}

struct Factors {
    len: usize,
    /// Where the right part starts.
    critical: usize,
    /// How far the window moves after the right part has matched.
    shift: usize,
    /// Where comparing goes on after that move: a periodic needle is known to match up to there.
    resume: usize,
}

impl Factors {
    #[inline(never)]
    fn of<N: Iterator<Item = u32> + Clone>(needle: &N) -> Self {
        let len = needle.clone().count();
        let (critical, period) =
            maximal_suffix(needle, Ordering::Less).max(maximal_suffix(needle, Ordering::Greater));
        let is_periodic = start_alike(needle.clone(), skipped(needle.clone(), period), critical);
        if is_periodic {
            Self { len, critical, shift: period, resume: critical.max(len - period) }
        } else {
            Self { len, critical, shift: critical.max(len - critical) + 1, resume: critical }
        }
    }
}

/// The start and the period of the suffix that sorts last, where `loses` is the losing order.
fn maximal_suffix<N: Iterator<Item = u32> + Clone>(needle: &N, loses: Ordering) -> (usize, usize) {
    let (mut best, mut best_start, mut period) = (needle.clone(), 0, 1);
    let (mut rival, mut rival_start) = (skipped(needle.clone(), 1), 1);
    'rivals: loop {
        let (mut ours, mut theirs) = (best.clone(), rival.clone());
        let most = period;
        for compared in 1..=most {
            let (Some(their_code), Some(our_code)) = (theirs.next(), ours.next()) else {
                return (best_start, period);
            };
            let order = their_code.cmp(&our_code);
            if order == loses {
                (rival, rival_start) = (theirs, rival_start + compared);
                period = rival_start - best_start;
                continue 'rivals;
            }
            if order.is_ne() {
                (best, best_start, period) = (rival.clone(), rival_start, 1);
                (rival, rival_start) = (skipped(rival, 1), rival_start + 1);
                continue 'rivals;
            }
        }
        (rival, rival_start) = (theirs, rival_start + period);
    }
}

#[inline(never)]
fn skip(items: &mut impl Iterator, count: usize) {
    if let Some(last) = count.checked_sub(1) {
        items.nth(last);
    }
}

fn skipped<I: Iterator>(mut items: I, count: usize) -> I {
    skip(&mut items, count);
    items
}

/// Whether the first `count` items are the same, or the same up to an end that both share.
#[inline(never)]
fn start_alike(
    mut ours: impl Iterator<Item = u32>,
    mut theirs: impl Iterator<Item = u32>,
    count: usize,
) -> bool {
    (0..count).all(|_| ours.next() == theirs.next())
}
