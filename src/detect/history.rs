//! What the lines of a file so far say about its next line.

use super::expectation::Expectation;
use super::fit::Fit;
use super::kernel::{HighBytes, find};
use super::prose::{BIT, Cost};
use super::reading::Suspect;
use super::verdict::{Verdict, odds};
use super::{CharsetSet, Guess};
use crate::charset::Charset;

/// From this confidence on, a line tells its neighbours their charset.
pub(super) const CLEAR: f32 = 0.99;
/// For a charset that the file has not had, in bits. It grows by one as the file doubles.
const NEW_CHARSET_BITS: u32 = 7;
const MOST_BITS: u32 = 14;
/// For the first line of UTF-8 in a file of legacy lines.
const FIRST_UTF8_LINE: Cost = 8 * BIT;
/// In a file of several charsets, a line is taken on trust only after this many in one.
const SETTLED_RUN: u32 = 8;
/// The confidence in a line that reads well in a charset of the lines before.
const FITS: f32 = 0.999;

/// Whether `line` has too few bytes beyond ASCII to be sure of by itself.
pub(super) fn is_short(line: &[u8]) -> bool {
    const ENOUGH: usize = 8;
    line.iter().filter(|byte| !byte.is_ascii()).nth(ENOUGH - 1).is_none()
}

/// A charset that lines have been in.
#[derive(Clone, Copy)]
struct Known {
    charset: Charset,
    suspect: &'static Suspect,
}

#[derive(Clone, Copy)]
pub(super) struct History {
    /// The charsets that the latest clear lines can all be in.
    standing: CharsetSet,
    /// The commonest of those, and then the ones that stood before, the latest first.
    known: [Option<Known>; 5],
    /// The bytes beyond ASCII that no line in the standing charset has had.
    new_bytes: HighBytes,
    /// How sure the standing charset is. No line is surer for agreeing with it.
    pub certainty: f32,
    /// The number of clear lines in the standing charset in a row, and in any.
    run: u32,
    total: u32,
    has_utf8: bool,
}

impl History {
    pub(super) const NONE: Self = Self {
        standing: CharsetSet::EMPTY,
        known: [None; 5],
        new_bytes: HighBytes::ALL,
        certainty: 1.0,
        run: 0,
        total: 0,
        has_utf8: false,
    };

    /// Starts from the verdict on the file's first `lines`, taken together.
    pub(super) fn opening_with(verdict: &Verdict, lines: u32) -> Self {
        let mut history = Self::NONE;
        history.record(verdict.equivalents, b"");
        Self { certainty: verdict.guess().confidence, run: lines, total: lines, ..history }
    }

    pub(super) fn standing(&self) -> CharsetSet {
        self.standing
    }

    /// Notes a clear line that can be in any of `charsets`.
    pub(super) fn record(&mut self, charsets: CharsetSet, line: &[u8]) {
        if charsets == CharsetSet::EMPTY || charsets.contains(Charset::Utf8) {
            return;
        }
        // A Russian line in a Kazakh file does not make us forget which Kazakh charset it was.
        let shared = self.standing.shared_with(charsets);
        if shared == CharsetSet::EMPTY {
            let is_back = |it: &Option<Known>| it.is_some_and(|it| charsets.contains(it.charset));
            let dropped = self.known.iter().position(is_back).unwrap_or(self.known.len() - 1);
            self.known[..=dropped].rotate_right(1);
            (self.new_bytes, self.run, self.certainty) = (HighBytes::ALL, 0, 1.0);
        }
        if self.standing != shared.or(charsets) {
            self.standing = shared.or(charsets);
            let known = |suspect: &'static Suspect| {
                Some(Known { charset: suspect.name_among(self.standing)?, suspect })
            };
            self.known[0] = Suspect::all().find_map(known);
        }
        line.iter().for_each(|&byte| self.new_bytes.remove(byte));
        self.count_line();
    }

    /// Notes a line that was taken on trust.
    pub(super) fn count_line(&mut self) {
        (self.run, self.total) = (self.run.saturating_add(1), self.total.saturating_add(1));
    }

    fn is_mixed(&self) -> bool {
        self.known[1].is_some()
    }

    /// What it costs to go back to an earlier charset, and to change to a new one.
    fn handicaps(&self) -> (Cost, Cost) {
        let doublings = |count: u32| count.saturating_add(1).ilog2();
        let lines = if self.is_mixed() { self.run } else { self.total };
        let (back, new) = (2 * doublings(self.run), NEW_CHARSET_BITS + doublings(lines));
        (back.min(MOST_BITS) * BIT, new.min(MOST_BITS) * BIT)
    }

    pub(super) fn expect(&self, base: Expectation) -> Expectation {
        if self.standing == CharsetSet::EMPTY {
            return base;
        }
        let met = self.known.iter().flatten().map(|known| known.charset).collect();
        let (back, change) = self.handicaps();
        Expectation { standing: self.standing, met: (met, back), change, ..base }
    }

    /// Whether `line` reads as language in the standing charset.
    pub(super) fn reads_well(&self, line: &[u8]) -> bool {
        let handicap = NEW_CHARSET_BITS * BIT;
        self.known[0].is_some_and(|known| Fit::of(line, known.suspect, true).is_good(handicap))
    }

    /// The standing charset, if `line` reads so well in it that no other need be tried.
    pub(super) fn vouch_for(&self, line: &[u8]) -> Option<Guess> {
        let Known { charset, suspect } = self.known[0]?;
        let is_settled = self.certainty >= CLEAR && (!self.is_mixed() || self.run >= SETTLED_RUN);
        let (back, change) = self.handicaps();
        let handicap = if self.is_mixed() { back.min(change) } else { change };
        let fits = is_settled
            && find(&self.new_bytes, line) == line.len()
            && Fit::of(line, suspect, true).is_good(handicap);
        fits.then_some(Guess { charset, confidence: FITS.min(self.certainty) })
    }

    /// The guess at a line that was tried in every charset. Only proof leaves the file's charsets.
    pub(super) fn settle(&self, verdict: &Verdict, line: &[u8]) -> Guess {
        let guess = verdict.guess();
        let Some(Known { charset, .. }) = self.known[0] else { return guess };
        let is_known = |known: &Known| verdict.equivalents.contains(known.charset);
        let is_unproved = guess.is_doubtful()
            && (guess.confidence < 0.5 || verdict.standing > 0.01 || is_short(line));
        let confidence = match self.known.iter().flatten().position(is_known) {
            _ if verdict.equivalents == CharsetSet::EMPTY => return guess,
            _ if matches!(guess.charset, Charset::Utf8 | Charset::Gb18030) => return guess,
            // That it is no language in any charset does not speak against this one.
            Some(0) => guess.confidence + verdict.unknown,
            None if is_unproved => verdict.standing,
            _ => return guess,
        };
        Guess { charset, confidence: confidence.min(self.certainty) }
    }

    /// The charset that reads `line` best among those that the file has had.
    pub(super) fn choose_for(&self, line: &[u8]) -> Option<Guess> {
        let (back, change) = self.handicaps();
        let fits = self.known.iter().flatten().enumerate().map(|(rank, known)| {
            let fit = Fit::of(line, known.suspect, false);
            (fit.cost + if rank == 0 { 0 } else { back }, fit.is_good(2 * change), known.charset)
        });
        let (_, is_good, charset) = fits.min_by_key(|&(cost, ..)| cost)?;
        let is_sure = is_good && !(self.is_mixed() && is_short(line));
        Some(Guess { charset, confidence: if is_sure { CLEAR.min(self.certainty) } else { 0.0 } })
    }

    /// Judges a short line that is valid UTF-8: CP866 "так" among lines of CP866 is no Braille.
    pub(super) fn judge_valid(&mut self, line: &[u8]) -> Guess {
        let utf8 = |confidence| Guess { charset: Charset::Utf8, confidence };
        let Some(Known { charset, suspect }) = self.known[0] else { return utf8(1.0) };
        let prior = if self.has_utf8 { 0 } else { FIRST_UTF8_LINE };
        let as_utf8 = prior + Fit::of(line, Suspect::UTF8, false).cost;
        let as_legacy = Fit::of(line, suspect, false).lenient_cost();
        let likelier = 1.0 / (1.0 + odds(as_utf8.abs_diff(as_legacy)));
        self.has_utf8 |= as_utf8 < as_legacy && likelier >= CLEAR;
        match as_legacy < as_utf8 {
            true if likelier >= CLEAR || !self.has_utf8 => {
                Guess { charset, confidence: likelier.min(self.certainty) }
            }
            true => utf8(1.0 - likelier),
            false => utf8(likelier),
        }
    }

    /// Notes a line that is beyond doubt in UTF-8.
    pub(super) fn record_utf8(&mut self) {
        self.has_utf8 = true;
    }
}
