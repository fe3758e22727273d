//! Going through the haystack. A filter picks the places worth a look, and the keys are compared
//! at each. Should that take more than linear work, [`two_way`](super::two_way) does the rest.

use core::marker::PhantomData;
use core::ops::{ControlFlow, Range};

use super::Finder;
use super::goal::{Goal, Stop};
use super::kernel::{Filter, REACH, each_candidate};
use super::probes::filter_for;
use super::two_way::each_occurrence;
use crate::base::trie::CharSet;
use crate::compare::{Comparison, Folded, KeyUnits, Unit, ordinary_len};
use crate::grapheme::WholeClusters;
use crate::utf8;

/// Bytes that comparing may read for each byte that the search has moved on.
const WORK_PER_BYTE: usize = 2;
/// How far comparing may run into debt.
const FREE_WORK: usize = 256;

/// How far ahead special characters are looked for. It bounds the waste after an early match.
const STRETCH: usize = 2048;

/// The first stretch that a backward search tries.
const LAST_STRETCH: usize = 256;

/// One search, over a haystack whose key `K` reads.
pub(super) struct Scan<'a, 's, 'v, K> {
    text: &'a [u8],
    needle: Folded<'a>,
    /// The needle's first character, and the rest.
    initial: u32,
    tail: Folded<'a>,
    comparison: Comparison,
    filter: &'s Filter,
    clusters: Option<WholeClusters<'a>>,
    goal: &'s mut Goal<'v>,
    /// The offset that the search must have reached to pay for the comparing done so far.
    debt: usize,
    /// Whether the filter has been given up.
    is_too_slow: bool,
    key: PhantomData<K>,
}

impl<'a, K: KeyUnits<'a>> Scan<'a, '_, '_, K> {
    /// The needle, which is not empty, comes with the comparison that turns it into its key.
    #[inline(never)]
    pub(super) fn run(
        text: &'a [u8],
        (needle_text, needle_comparison): (&'a [u8], Comparison),
        finder: &Finder,
        goal: &mut Goal,
    ) {
        let (comparison, from) = (finder.comparison, goal.floor);
        let needle = Folded::starting_at(needle_text, 0, needle_comparison);
        let filter = filter_for(needle.clone(), needle_text.len(), comparison);
        let mut tail = needle.clone();
        // Backwards, stretches of doubling length are each searched forwards.
        let mut end = text.len();
        let mut stretch = if goal.is_backward() { LAST_STRETCH + needle_text.len() } else { end };
        let mut scan = Scan::<K> {
            initial: tail.next().map_or(0, |unit| unit.code),
            tail,
            text,
            filter: &filter,
            needle,
            comparison,
            clusters: finder.whole_graphemes.then(|| WholeClusters::new(text)),
            goal,
            debt: 0,
            is_too_slow: false,
            key: PhantomData,
        };
        while end > from && scan.goal.found.is_none() {
            let start = K::piece_start(text, end.saturating_sub(stretch).max(from), comparison);
            scan.search(start..end);
            (end, stretch) = (start, text.len() - start);
        }
    }

    /// Visits the matches that begin in these pieces, and perhaps later ones.
    #[inline(always)]
    fn search(&mut self, starts: Range<usize>) {
        self.debt = starts.start;
        let flow = match self.comparison.special() {
            _ if self.is_too_slow => ControlFlow::Break(Stop::TooSlow(starts.start)),
            None => self.try_filtered(starts.clone()),
            Some(special) => self.try_around(special, starts.clone()),
        };
        if let ControlFlow::Break(Stop::TooSlow(at)) = flow {
            self.is_too_slow = true;
            self.search_in_linear_time(at..starts.end);
        }
    }

    #[inline(never)]
    fn search_in_linear_time(&mut self, starts: Range<usize>) {
        let haystack = K::starting_at(self.text, starts.start, self.comparison);
        let needle = Codes(self.needle.clone());
        let _ = each_occurrence(haystack, needle, starts.end, |first, rest, after| {
            self.visit(first, rest, after).map_break(drop)
        });
    }

    /// Near a special character the filter knows nothing, so every piece there is tried.
    #[inline(never)]
    fn try_around(&mut self, special: &CharSet, starts: Range<usize>) -> ControlFlow<Stop> {
        // The special character may be a mark on the last character that the filter reads.
        const NEAR: usize = REACH + 4;
        let (text, mut at) = (self.text, starts.start);
        while at < starts.end {
            let stretch = &text[at..utf8::char_start(text, (at + STRETCH).min(starts.end + NEAR))];
            let found = at + ordinary_len(special, stretch);
            let near = if found == text.len() {
                found
            } else {
                utf8::char_start(text, found.saturating_sub(NEAR)).max(at)
            };
            self.try_filtered(at..near.min(starts.end))?;
            at = near;
            while at <= found && at < starts.end {
                at = self.try_piece(at)?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn try_filtered(&mut self, starts: Range<usize>) -> ControlFlow<Stop> {
        each_candidate(self.filter, self.text, starts, |start| {
            if utf8::char_start(self.text, start) == start {
                self.try_piece(start)?;
            }
            ControlFlow::Continue(())
        })
    }

    /// Compares the needle from each character in the key of the piece at `start`, and returns its end.
    #[inline(never)]
    fn try_piece(&mut self, start: usize) -> ControlFlow<Stop, usize> {
        let mut rest = K::starting_at(self.text, start, self.comparison);
        while let Some(first) = rest.next() {
            if first.code == self.initial && first.start >= self.goal.floor {
                if self.debt > start + FREE_WORK {
                    return ControlFlow::Break(Stop::TooSlow(start));
                }
                let (mut after, mut tail) = (rest.clone(), self.tail.clone());
                if tail.all(|expected| after.next().is_some_and(|unit| unit.code == expected.code))
                {
                    self.visit(first, &rest, &after)?;
                }
                self.debt += (after.reach() - start) / WORK_PER_BYTE;
            }
            if let Some(end) = rest.piece_end() {
                return ControlFlow::Continue(end);
            }
        }
        ControlFlow::Continue(self.text.len())
    }

    /// Considers an occurrence in the key: the unit `first`, and then `rest` as far as `after`.
    #[inline(never)]
    fn visit(&mut self, first: Unit, rest: &K, after: &K) -> ControlFlow<Stop> {
        if first.start < self.goal.floor || after.is_before_mark() {
            return ControlFlow::Continue(());
        }
        let span = span_of(first, rest, self.tail.clone(), after.furthest());
        if span.start < self.goal.floor
            || self.clusters.as_mut().is_some_and(|clusters| !clusters.contains(span.clone()))
        {
            return ControlFlow::Continue(());
        }
        self.goal.take(span).map_break(|()| Stop::Done)
    }
}

/// The source of a match: the unit `first`, and one of `rest` for each item of `tail`, after which
/// the key has come to `furthest`. Marks at the start may have been reordered, so each can move it.
#[inline]
pub(super) fn span_of<'a, K: KeyUnits<'a>>(
    first: Unit,
    rest: &K,
    tail: impl Iterator,
    furthest: usize,
) -> Range<usize> {
    if !(K::COMPOSED && first.is_mark()) {
        return first.start..furthest;
    }
    let Unit { mut start, mut end, .. } = first;
    for (_, unit) in tail.zip(rest.clone()) {
        (start, end) = (start.min(unit.start), end.max(unit.end));
        if !unit.is_mark() {
            return start..furthest;
        }
    }
    start..end
}

/// The needle as Two-Way reads it: one type, and one copy of the code, for every haystack.
#[derive(Clone)]
struct Codes<'a>(Folded<'a>);

impl Iterator for Codes<'_> {
    type Item = u32;

    #[inline(never)]
    fn next(&mut self) -> Option<u32> {
        self.0.next().map(|unit| unit.code)
    }
}
