//! What the lines of a file so far say about its next line.

use super::expectation::Expectation;
use super::prose::{BIT, Cost};
use super::reading::{Reading, Suspect, Unread};
use super::verdict::Verdict;
use super::words::Word;
use super::{CharsetSet, Guess};
use crate::charset::Charset;
use crate::scan::validate::ascii_prefix;

/// From this confidence on, a line tells its neighbours their charset.
pub(super) const CLEAR: f32 = 0.99;
/// For a charset that the file has not had, in bits. It grows by one as the file doubles.
const NEW_CHARSET_BITS: u32 = 7;
const MOST_BITS: u32 = 14;
/// In a file of several charsets, a line is taken on trust only after this many in one.
const SETTLED_RUN: u32 = 8;
/// A word that costs this much more than unread bytes do calls for a closer look at its line.
const STRANGE_WORD: Cost = 8 * BIT;
/// The confidence in a line that reads well in the charset of the lines before.
const FITS: f32 = 0.999;

#[derive(Clone, Copy)]
pub(super) struct History {
    /// The commonest of the charsets that the latest clear lines can all be in.
    suspect: Option<&'static Suspect>,
    standing: CharsetSet,
    /// How sure that is. No line is surer for agreeing with it.
    pub certainty: f32,
    /// The charsets that stood before, the latest first.
    earlier: [Option<Charset>; 4],
    /// The number of clear lines in the standing charset in a row, and in any.
    run: u32,
    total: u32,
}

impl History {
    pub(super) const NONE: Self = Self {
        suspect: None,
        standing: CharsetSet::EMPTY,
        certainty: 1.0,
        earlier: [None; 4],
        run: 0,
        total: 0,
    };

    /// Starts from the verdict on the file's first `lines`, taken together.
    pub(super) fn opening_with(verdict: &Verdict, lines: u32) -> Self {
        let mut history = Self::NONE;
        history.record(verdict.equivalents);
        Self { certainty: verdict.guess().confidence, run: lines, total: lines, ..history }
    }

    pub(super) fn standing(&self) -> CharsetSet {
        self.standing
    }

    pub(super) fn charset(&self) -> Option<Charset> {
        let named = self.suspect?.charset.filter(|&charset| self.standing.contains(charset));
        named.or_else(|| self.standing.iter().next())
    }

    /// Notes a clear line that can be in any of `charsets`.
    pub(super) fn record(&mut self, charsets: CharsetSet) {
        if charsets == CharsetSet::EMPTY || charsets.contains(Charset::Utf8) {
            return;
        }
        // A Russian line in a Kazakh file does not make us forget which Kazakh charset it was.
        let shared = self.standing.shared_with(charsets);
        if shared == CharsetSet::EMPTY {
            let last = self.charset();
            let kept = self.earlier.iter().position(|&earlier| earlier == last);
            self.earlier[..=kept.unwrap_or(3)].rotate_right(1);
            (self.earlier[0], self.run, self.certainty) = (last, 0, 1.0);
        }
        (self.run, self.total) = (self.run.saturating_add(1), self.total.saturating_add(1));
        if self.standing != shared.or(charsets) {
            self.standing = shared.or(charsets);
            let names = Expectation::among(self.standing);
            self.suspect = Suspect::all().find(|suspect| names.name(suspect).is_some());
        }
    }

    pub(super) fn expect(&self, base: Expectation) -> Expectation {
        if self.standing == CharsetSet::EMPTY {
            return base;
        }
        let doublings = |count: u32| count.saturating_add(1).ilog2();
        let met = self.earlier.into_iter().flatten().collect();
        let is_mixed = met != CharsetSet::EMPTY;
        let lines = if is_mixed { self.run } else { self.total };
        Expectation {
            standing: self.standing,
            met: (met, (2 * doublings(self.run)).min(MOST_BITS) * BIT),
            change: (NEW_CHARSET_BITS + doublings(lines)).min(MOST_BITS) * BIT,
            ..base
        }
    }

    /// The standing charset, if `line` reads so well in it that no other need be tried.
    pub(super) fn vouch_for(&self, line: &[u8]) -> Option<Guess> {
        if self.certainty < CLEAR || self.earlier[0].is_some() && self.run < SETTLED_RUN {
            return None;
        }
        let mut reading = Reading::new(self.suspect?);
        let (mut position, mut unread) = (0, Unread::new());
        loop {
            let next = position + ascii_prefix(&line[position..]);
            if next == line.len() {
                break;
            }
            let word = Word::around(line, next, position);
            let word_unread = unread.read(&word);
            let limit = reading.scorer.cost().saturating_add(word_unread + STRANGE_WORD);
            reading.read(&word, 0, limit);
            if reading.scorer.cost() > limit || reading.scorer.oddities() > 0 {
                return None;
            }
            position = word.place.end;
        }
        let guess = Guess { charset: self.charset()?, confidence: FITS.min(self.certainty) };
        (reading.scorer.cost() <= unread.scorer.cost()).then_some(guess)
    }
}
