//! Going through the haystack. A filter picks the places worth a look, and the keys are compared
//! at each. Should that take more than linear work, [`two_way`](super::two_way) does the rest.

use core::marker::PhantomData;
use core::ops::{ControlFlow, Range};

use super::kernel::{Filter, REACH, each_candidate};
use super::probes::filter_for;
use super::two_way::each_occurrence;
use super::{Goal, Options, Outcome};
use crate::base::trie::CharSet;
use crate::compare::{self, Folded, KeyUnits, Unit};
use crate::grapheme::WholeClusters;
use crate::normalize::combining_class;
use crate::scan::locate::span;
use crate::utf8;

/// Bytes that comparing may read for each byte that the search has moved on.
const WORK_PER_BYTE: usize = 8;
const FREE_WORK: usize = 1024;

/// How far ahead special characters are looked for. It bounds the waste after an early match.
const STRETCH: usize = 2048;

/// The first stretch that a backward search tries.
const LAST_STRETCH: usize = 256;

/// Why a pass over the text ended early.
enum Stop {
    Found,
    /// Comparing has cost too much by this offset.
    TooSlow(usize),
}

/// One search, over a haystack whose key `K` reads.
pub(super) struct Scan<'a, 'f, K> {
    text: &'a [u8],
    needle: Folded<'a>,
    /// The needle's first character, and the rest.
    initial: u32,
    tail: Folded<'a>,
    options: compare::Options,
    filter: &'f Filter,
    clusters: Option<WholeClusters<'a>>,
    goal: Goal,
    /// No match starts before this.
    floor: usize,
    /// The offset that the search must have reached to pay for the comparing done so far.
    debt: usize,
    allowance: usize,
    outcome: Outcome,
    key: PhantomData<K>,
}

impl<'a, K: KeyUnits<'a>> Scan<'a, '_, K> {
    /// The needle, which is not empty, comes with the options that turn it into its key.
    #[inline(never)]
    pub(super) fn run(
        text: &'a [u8],
        (needle_text, needle_options): (&'a [u8], compare::Options),
        from: usize,
        options: Options,
        goal: Goal,
    ) -> Outcome {
        let needle = Folded::starting_at(needle_text, 0, needle_options);
        let filter = filter_for(needle.clone(), needle_text.len(), options.comparison);
        let mut tail = needle.clone();
        let mut scan = Scan::<K> {
            initial: tail.next().map_or(0, |unit| unit.code),
            tail,
            text,
            filter: &filter,
            needle,
            options: options.comparison,
            clusters: options.whole_graphemes.then(|| WholeClusters::new(text)),
            goal,
            floor: from,
            debt: 0,
            allowance: FREE_WORK + needle_text.len(),
            outcome: Outcome::default(),
            key: PhantomData,
        };
        // Backwards, stretches of doubling length are each searched forwards.
        let mut end = text.len();
        let mut stretch = if goal == Goal::Last { LAST_STRETCH + needle_text.len() } else { end };
        while end > from && scan.outcome.span.is_none() {
            let start = K::piece_start(text, end.saturating_sub(stretch).max(from), scan.options);
            scan.search(start..end);
            (end, stretch) = (start, text.len() - start);
        }
        scan.outcome
    }

    /// Visits the matches that begin in these pieces, and perhaps later ones.
    #[inline(always)]
    fn search(&mut self, starts: Range<usize>) {
        self.debt = starts.start;
        let flow = match self.options.special() {
            None => self.try_filtered(starts),
            Some(special) => self.try_around(special, starts),
        };
        if let ControlFlow::Break(Stop::TooSlow(at)) = flow {
            self.search_in_linear_time(at);
        }
    }

    #[inline(never)]
    fn search_in_linear_time(&mut self, at: usize) {
        let (haystack, needle) = (K::starting_at(self.text, at, self.options), self.needle.clone());
        let _ = each_occurrence(haystack, Codes(needle), |window, after| {
            self.visit(window, after).map_break(drop)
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
            let found = at + span(special, stretch);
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
        let mut window = K::starting_at(self.text, start, self.options);
        let mut end = self.text.len();
        loop {
            let mut after = window.clone();
            let Some(first) = after.next().filter(|first| first.start < end) else {
                return ControlFlow::Continue(end);
            };
            end = after.piece_end();
            let is_last = !after.is_inside_piece();
            if first.code == self.initial
                && self
                    .tail
                    .clone()
                    .all(|expected| after.next().is_some_and(|unit| unit.code == expected.code))
            {
                self.visit(&window, &after)?;
            }
            self.debt += (after.piece_end() - start) / WORK_PER_BYTE;
            if self.debt > start + self.allowance {
                return ControlFlow::Break(Stop::TooSlow(start));
            }
            if is_last {
                return ControlFlow::Continue(end);
            }
            window.next();
        }
    }

    /// Considers the occurrence in the key that lies between `window` and `after`.
    #[inline(never)]
    fn visit(&mut self, window: &K, after: &K) -> ControlFlow<Stop> {
        if K::COMPOSED && after.clone().next().is_some_and(is_mark) {
            return ControlFlow::Continue(());
        }
        let span = if K::COMPOSED {
            self.span_of(window.clone(), after.furthest())
        } else {
            window.clone().next().map_or(0, |first| first.start)..after.furthest()
        };
        if span.start < self.floor
            || self.clusters.as_mut().is_some_and(|clusters| !clusters.contains(span.clone()))
        {
            return ControlFlow::Continue(());
        }
        if self.goal == Goal::Count {
            self.floor = span.end;
            self.outcome.count += 1;
        }
        self.outcome.span = Some(span);
        if self.goal == Goal::First {
            ControlFlow::Break(Stop::Found)
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Marks at the start of a match may have been reordered, so each can move its start.
    #[inline]
    fn span_of(&self, window: K, furthest: usize) -> Range<usize> {
        let (mut start, mut end) = (usize::MAX, 0);
        for (_, unit) in Codes(self.needle.clone()).zip(window) {
            (start, end) = (start.min(unit.start), end.max(unit.end));
            if !is_mark(unit) {
                return start..furthest;
            }
        }
        start..end
    }
}

fn is_mark(unit: Unit) -> bool {
    unit.char().is_some_and(|c| combining_class(c) != 0)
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
