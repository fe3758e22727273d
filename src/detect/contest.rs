//! Scores a text in every charset that it may be in.
//!
//! Each different word counts once. A reading that falls far behind is dropped, and the rest of
//! the text is only searched for bytes on which the remaining ones disagree: Russian in CP1251
//! sheds all rivals but KZ-1048 and PT154 within a few lines.

use super::expectation::Expectation;
use super::kernel::{HighBytes, find};
use super::prose::{BIT, Cost, Kind, Scorer, Symbol};
use super::reading::{Reading, Suspect, Unread};
use super::suspect_table::SUSPECTS;
use super::verdict::Verdict;
use super::words::{Vocabulary, Word, end_of_word};
use crate::charset::Charset;
use crate::scan::validate::ascii_prefix;

/// A reading this far behind the leader is dropped.
const HOPELESS: Cost = 56 * BIT;
/// So is one that could not catch up in what is left of a short text.
const NEGLIGIBLE: Cost = 24 * BIT;
const MOST_GAIN_PER_BYTE: Cost = 6 * BIT;
/// What is undecided after this many words will stay so, unless a new byte turns up.
const ENOUGH_WORDS: u32 = 512;
/// A repeated word is no new evidence, but the ASCII around it is, this many times.
const HEARD_REPEATS: u32 = 16;
/// On a shorter rest, finding the disputed bytes takes longer than scoring all of it.
const WORTH_SEARCHING: usize = 96;
/// For a string of letters that is no word, such as a code or a row of initials.
const NO_WORD: Cost = 3 * BIT;

/// Starting or ending a word takes as long as this many letters.
const WORK_OF_WORD: usize = 6;

/// The readings of one text that are still in the running.
struct Contest<'a> {
    expectation: &'a Expectation,
    readings: &'a mut [Reading],
    unread: Unread,
    /// The bytes scored, over all readings, and a few more for each word.
    work: usize,
}

/// Weighs the readings of `text`, and UTF-8 among them if it `may_be_utf8`.
#[inline(never)]
pub(super) fn hold(text: &[u8], expectation: &Expectation, may_be_utf8: bool) -> Verdict {
    let mut readings = [Reading::new(Suspect::UTF8); SUSPECTS.len()];
    let mut count = 0;
    for suspect in Suspect::all().filter(|it| may_be_utf8 || it.charset != Some(Charset::Utf8)) {
        readings[count] = Reading::new(suspect);
        readings[count].scorer.add_cost(expectation.prior(suspect));
        count += 1;
    }
    let (readings, unread) = (&mut readings[..count], Unread::new());
    let mut contest = Contest { expectation, readings, unread, work: count * WORK_OF_WORD };
    contest.unread.scorer.add_cost(expectation.unknown());
    contest.score(text);
    Verdict::of(contest.readings, &contest.unread, expectation, contest.work)
}

impl Contest<'_> {
    fn score(&mut self, text: &[u8]) {
        let mut vocabulary = Vocabulary::EMPTY;
        let (mut position, mut heard_to, mut words, mut repeats) = (0, 0, 0, 0);
        let mut disputed: Option<HighBytes> = None;
        loop {
            let rest = &text[position..];
            let next = disputed.as_ref().map_or_else(|| ascii_prefix(rest), |set| find(set, rest));
            if next == rest.len() {
                return;
            }
            let word = Word::around(text, position + next, position);
            position = word.place.end;
            if word.after == Kind::Edge && self.has_long_characters() {
                // There is no telling where a character starts in the rest of a cut word.
                position = end_of_word(text, position);
            }
            let is_new = vocabulary.insert(&word) || word.high_bytes() & !self.unread.seen != 0;
            if !is_new && repeats == HEARD_REPEATS {
                continue;
            }
            let [before, after] = word.context(text, heard_to);
            heard_to = after.end;
            self.hear([&text[before], &text[after]]);
            if !is_new {
                repeats += 1;
                continue;
            }
            let count_before = self.readings.len();
            let margin = margin(&text[position..]);
            let leader = self.read(&word, margin);
            self.drop_hopeless(leader, margin);
            words += 1;

            let is_enough = words >= ENOUGH_WORDS;
            let is_known = self.unread.scorer.cost().abs_diff(leader) > HOPELESS || is_enough;
            if is_known && self.readings.len() <= 1 || is_enough && self.has_long_characters() {
                return;
            }
            let is_stale = disputed.is_none() || self.readings.len() < count_before || is_enough;
            let is_long = text.len() - position > WORTH_SEARCHING;
            if is_known && is_stale && is_long && !self.has_long_characters() {
                disputed = Some(self.disputed_bytes(if is_enough { self.unread.seen } else { 0 }));
            }
        }
    }

    fn has_long_characters(&self) -> bool {
        self.readings.iter().any(|reading| reading.suspect.high_half.is_none())
    }

    /// Lets the ASCII before and after a word tell each reading about the language.
    fn hear(&mut self, context: [&[u8]; 2]) {
        if let Some(context) = Scorer::of_context(context) {
            self.unread.scorer.learn_from(&context);
            self.readings.iter_mut().for_each(|reading| reading.scorer.learn_from(&context));
            self.work += self.readings.len();
        }
    }

    /// Scores a word in each reading. Returns the least cost.
    fn read(&mut self, word: &Word, margin: Cost) -> Cost {
        let seen = self.unread.seen;
        let unread = self.unread.read(word);
        let (mut leader, mut best_candidate) = (Cost::MAX, Cost::MAX);
        for reading in self.readings.iter_mut() {
            let (cost, oddities) = (reading.scorer.cost(), reading.scorer.oddities());
            reading.read(word, seen, best_candidate.saturating_add(margin));
            // In the charset of its file, a string of letters need not be a word.
            if self.expectation.is_standing(reading.suspect)
                && reading.scorer.oddities() == oddities
                && is_beyond_latin(word, reading.suspect)
            {
                reading.scorer.limit_cost(cost + unread + NO_WORD);
            }
            leader = leader.min(reading.scorer.cost());
            if self.expectation.name(reading.suspect).is_some() {
                best_candidate = best_candidate.min(reading.scorer.cost());
            }
        }
        self.work += self.readings.len() * (word.bytes().len() + WORK_OF_WORD);
        leader
    }

    /// A candidate is measured against the other candidates only, as one of them must be named.
    fn drop_hopeless(&mut self, leader: Cost, margin: Cost) {
        let is_candidate = |reading: &Reading| self.expectation.name(reading.suspect).is_some();
        let candidates = self.readings.iter().filter(|reading| is_candidate(reading));
        let best_candidate = candidates.map(|reading| reading.scorer.cost()).min().unwrap_or(0);
        let mut kept = 0;
        for index in 0..self.readings.len() {
            let reading = &self.readings[index];
            let rival = if is_candidate(reading) { best_candidate } else { leader };
            if reading.scorer.cost() <= rival.saturating_add(margin) {
                if kept < index {
                    self.readings[kept] = *reading;
                }
                kept += 1;
            }
        }
        self.readings = &mut core::mem::take(&mut self.readings)[..kept];
    }

    /// The bytes that the readings do not all decode alike, but for those in `settled`.
    fn disputed_bytes(&self, settled: u128) -> HighBytes {
        let mut differences = [0; 128];
        let mut halves = self.readings.iter().filter_map(|reading| reading.suspect.high_half);
        let first = halves.next().unwrap_or(&[0; 128]);
        for half in halves {
            for (index, difference) in differences.iter_mut().enumerate() {
                *difference |= first[index] ^ half[index];
            }
        }
        HighBytes::new(|byte| {
            differences[usize::from(byte & 0x7F)] != 0 && settled >> (byte & 0x7F) & 1 == 0
        })
    }
}

/// How far behind a reading may be while `rest` is still to come.
fn margin(rest: &[u8]) -> Cost {
    if rest.len() > WORTH_SEARCHING {
        return HOPELESS;
    }
    let high_bytes = rest.iter().filter(|byte| !byte.is_ascii()).count() as Cost;
    HOPELESS.min(NEGLIGIBLE + high_bytes * MOST_GAIN_PER_BYTE)
}

/// Whether `suspect` reads the start of `word` as a letter of an alphabet other than Latin.
fn is_beyond_latin(word: &Word, suspect: &Suspect) -> bool {
    let index = word.bytes().first().and_then(|byte| byte.checked_sub(0x80));
    let first = index.zip(suspect.high_half).map(|(index, half)| half[usize::from(index)]);
    let kind = first.and_then(|code| char::from_u32(code.into())).map(|c| Symbol::of(c).kind);
    kind.is_some_and(|kind| kind.is_letter() && kind != Kind::Latin)
}
