//! How well a line reads in one charset, without a contest.

use super::prose::{BIT, Cost};
use super::reading::{Reading, Suspect};
use super::words::Word;
use crate::scan::validate::ascii_prefix;

pub(super) struct Fit {
    pub cost: Cost,
    oddities: u32,
    /// The bytes and the ends of the words that were read.
    length: Cost,
    /// What each of those may cost.
    rate: Cost,
}

impl Fit {
    /// Once a line is this far ahead of its rate, it will not turn out to be misread.
    const CONVINCING: Cost = 12 * BIT;
    /// A longer line is judged by its start.
    const LONGEST: Cost = 256;

    /// Reads the words of `line` that go beyond ASCII; if `may_stop`, only until they convince.
    pub(super) fn of(line: &[u8], suspect: &'static Suspect, may_stop: bool) -> Self {
        let rate = suspect.rate;
        let (mut reading, mut length) = (Reading::new(suspect), 0);
        let mut position = ascii_prefix(line);
        let mut floor = 0;
        while position < line.len() && length < Self::LONGEST {
            let word = Word::around(line, position, floor);
            reading.read(&word, u128::MAX, Cost::MAX);
            length += word.bytes().len() as Cost + 1;
            if may_stop && reading.scorer.cost() + Self::CONVINCING <= length * rate {
                break;
            }
            floor = word.place.end;
            position = floor + ascii_prefix(&line[floor..]);
        }
        Self { cost: reading.scorer.cost(), oddities: reading.scorer.oddities(), length, rate }
    }

    /// Whether no charset that starts `handicap` behind is likely to do better.
    pub(super) fn is_good(&self, handicap: Cost) -> bool {
        let at_best = self.length * (self.rate - 3 * BIT / 2);
        self.cost <= Cost::max(self.length * self.rate, at_best + handicap)
    }

    /// The cost, where a string of letters need not be a word.
    pub(super) fn lenient_cost(&self) -> Cost {
        let no_word = self.length * (self.rate + BIT);
        if self.oddities == 0 { self.cost.min(no_word) } else { self.cost }
    }
}
