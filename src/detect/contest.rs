//! Scores a text in every charset that it may be in.
//!
//! Each different word counts once. A reading that falls far behind is dropped, and the rest of
//! the text is only searched for bytes on which the remaining ones disagree: Russian in CP1251
//! sheds all rivals but KZ-1048 and PT154 within a few lines.

use super::expectation::Expectation;
use super::kernel::{HighBytes, find};
use super::prose::{BIT, Cost, Kind, Scorer};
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
/// The most that a word which is language in no charset counts against any, such as the alphabet
/// in a pattern. A text may have a few of those.
const ODD_WORD: Cost = 16 * BIT;
const MOST_ODD_WORDS: u32 = 8;
/// From this many different characters that stand alone, a text may be a table of them.
const TABLE: u32 = 8;
/// The most confidence in a table of letters, which is one in many charsets.
const IN_TABLE: f32 = 0.5;

/// Starting or ending a word takes as long as this many letters.
const WORK_OF_WORD: usize = 6;

/// The readings of one text that are still in the running.
struct Contest<'a> {
    expectation: &'a Expectation,
    readings: &'a mut [Reading],
    unread: Unread,
    /// Whether that one is out of the running.
    is_language: bool,
    /// A bit for each byte from 0x80 up that has stood alone, and the number of other words.
    lone_bytes: u128,
    longer_words: u32,
    odd_words: u32,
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
    let mut contest = Contest {
        expectation,
        readings: &mut readings[..count],
        unread: Unread::new(),
        is_language: false,
        lone_bytes: 0,
        longer_words: 0,
        odd_words: 0,
        work: count * WORK_OF_WORD,
    };
    contest.unread.scorer.add_cost(expectation.unknown());
    contest.score(text);
    contest.verdict()
}

impl Contest<'_> {
    fn verdict(&mut self) -> Verdict {
        if self.is_language {
            // It has only heard the disputed words since, and those are the oddest.
            self.unread.scorer.add_cost(Cost::MAX);
        }
        let verdict = Verdict::of(self.readings, &self.unread, self.expectation, self.work);
        let best = self.readings.iter().min_by_key(|reading| reading.scorer.cost());
        let is_lone_letter = |&byte: &u8| {
            self.lone_bytes >> (byte & 0x7F) & 1 != 0
                && best.is_some_and(|best| best.suspect.kind_of(byte).is_letter())
        };
        let is_table =
            self.is_table() && (0x80..=0xFF).filter(is_lone_letter).count() as u32 >= TABLE / 2;
        if is_table { verdict.at_most(IN_TABLE) } else { verdict }
    }

    /// Whether so many characters have stood alone that the text is an index or a keyboard's layout.
    fn is_table(&self) -> bool {
        let lone = self.lone_bytes.count_ones();
        lone >= TABLE && lone / 2 > self.longer_words
    }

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
            self.is_language |= self.unread.scorer.cost().saturating_sub(leader) > HOPELESS;
            let is_known = self.is_language || is_enough;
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
        match word.is_lone() {
            true => self.lone_bytes |= word.high_bytes(),
            false => self.longer_words += 1,
        }
        let is_entry = word.is_lone() && self.is_table();
        let mut costs_before = [0; SUSPECTS.len()];
        let (mut leader, mut leader_before) = (Cost::MAX, Cost::MAX);
        let mut best_candidate = Cost::MAX;
        for (reading, before) in self.readings.iter_mut().zip(&mut costs_before) {
            let (cost, oddities) = (reading.scorer.cost(), reading.scorer.oddities());
            reading.read(word, seen, best_candidate.saturating_add(margin));
            let is_regular = reading.scorer.oddities() == oddities;
            if is_regular && is_entry {
                // Any character may stand in a table.
                reading.scorer.set_cost(cost.saturating_add(unread));
            } else if is_regular
                && self.expectation.is_standing(reading.suspect)
                && is_beyond_latin(word, reading.suspect)
            {
                // In the charset of its file, a string of letters need not be a word.
                reading.scorer.limit_cost(cost.saturating_add(unread + NO_WORD));
            }
            (*before, leader_before) = (cost, leader_before.min(cost));
            leader = leader.min(reading.scorer.cost());
            if self.expectation.name(reading.suspect).is_some() {
                best_candidate = best_candidate.min(reading.scorer.cost());
            }
        }
        self.work += self.readings.len() * (word.bytes().len() + WORK_OF_WORD);
        let most = unread + ODD_WORD;
        if leader - leader_before <= most || self.odd_words == MOST_ODD_WORDS {
            return leader;
        }
        self.odd_words += 1;
        for (reading, before) in self.readings.iter_mut().zip(costs_before) {
            reading.scorer.limit_cost(before.saturating_add(most));
        }
        leader_before + most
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
    let kind = word.bytes().first().map(|&byte| suspect.kind_of(byte));
    kind.is_some_and(|kind| kind.is_letter() && kind != Kind::Latin)
}
