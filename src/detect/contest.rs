//! Scores a text in each candidate charset and weighs the readings against each other.
//!
//! Only the text around bytes on which the remaining candidates disagree is scored, and a
//! candidate that falls far behind is dropped. Russian in CP1251 sheds all rivals but KZ-1048 and
//! PT154 within a few words; the rest is only searched for a byte that those would read otherwise.

use super::CharsetSet;
use super::kernel::{HighBytes, find};
use super::model::{ANY_CYRILLIC, CyrillicBits, KOI8_R_LANGUAGES, Scorer};
use super::symbol::{BIT, Cost};
use crate::charset::Charset;
use crate::scan::validate::ascii_prefix;
use crate::{ErrorKind, utf8};

/// Candidates are compared after about this many bytes.
const WINDOW: usize = 24;
/// How far a window reaches back or ahead so as not to cut a word.
const LONGEST_WORD: usize = 24;
/// A candidate this far behind the leader is dropped.
const HOPELESS: Cost = 96 * BIT;
/// What is still undecided after this many bytes of evidence will stay so.
const MOST_EVIDENCE: usize = 1 << 16;
const DAMAGED_BYTE: Cost = 22 * BIT;
const CUT_OFF_END: Cost = 16 * BIT;

/// How unusual the charset is, in bits, and how unusual each Cyrillic language is in it.
fn prior(charset: Charset) -> (Cost, CyrillicBits) {
    use Charset::*;
    match charset {
        Utf8 | Cp1252 => (0, ANY_CYRILLIC),
        Cp1251 => (0, [0, 3, 5, 5, 5, 6, 9]),
        Koi8R => (1, KOI8_R_LANGUAGES),
        Koi8U => (3, [2, 0, 5, 9, 9, 9, 9]),
        Cp866 => (1, [0, 5, 5, 6, 9, 9, 9]),
        Iso8859_5 => (2, [0, 3, 5, 5, 5, 6, 9]),
        MacCyrillic => (2, [0, 3, 5, 5, 5, 6, 9]),
        Kz1048 => (3, [1, 9, 9, 9, 9, 9, 0]),
        Pt154 => (4, [1, 9, 9, 9, 9, 9, 0]),
        Cp1250 | Cp1253 | Cp1254 | Cp1255 | Cp1256 | Iso8859_1 => (1, ANY_CYRILLIC),
        Iso8859_2 | Iso8859_7 | Iso8859_9 | Iso8859_15 => (2, ANY_CYRILLIC),
        _ => (4, ANY_CYRILLIC),
    }
}

#[derive(Clone, Copy)]
struct Reading {
    charset: Charset,
    scorer: Scorer,
}

impl Reading {
    fn new(charset: Charset) -> Self {
        let (bits, languages) = prior(charset);
        let mut scorer = Scorer::new(languages);
        scorer.add_cost(bits * BIT);
        Self { charset, scorer }
    }

    fn read(&mut self, window: &[u8]) {
        if self.charset != Charset::Utf8 {
            for &byte in window {
                match self.charset.decode_byte(byte) {
                    Some(c) => self.scorer.push(c),
                    None => self.scorer.push_undecodable(),
                }
            }
            return;
        }
        for (_, unit) in utf8::units(window) {
            match unit.value {
                Ok(c) => self.scorer.push(c),
                Err(why) => {
                    self.scorer.push_edge();
                    let is_cut_off = why == ErrorKind::Incomplete;
                    self.scorer.add_cost(if is_cut_off { CUT_OFF_END } else { DAMAGED_BYTE });
                }
            }
        }
    }
}

/// The bytes that the readings do not all decode alike.
fn disputed_bytes(readings: &[Reading]) -> HighBytes {
    let differs = |pair: &[Reading], byte| !agree(pair[0].charset, pair[1].charset, byte);
    HighBytes::new(|byte| readings.windows(2).any(|pair| differs(pair, byte)))
}

#[inline(never)]
fn agree(a: Charset, b: Charset, byte: u8) -> bool {
    a != Charset::Utf8 && b != Charset::Utf8 && a.decode_byte(byte) == b.decode_byte(byte)
}

/// The winner of a [`Contest`].
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub charset: Charset,
    /// The candidates that decode this text exactly as the winner does.
    pub equivalents: CharsetSet,
    /// The probability that the winner's reading is the right one, if any candidate's is.
    pub share: f32,
    /// The cost of the winner's reading, and the pairs of characters that it is spread over.
    pub cost: Cost,
    pub pairs: u32,
}

/// The readings of one text that are still in the running.
pub(super) struct Contest {
    readings: [Reading; Charset::ALL.len()],
    count: usize,
    /// Bit `n` is set when byte `0x80 + n` was scored.
    seen: u128,
}

impl Contest {
    /// `candidates` are single-byte charsets or UTF-8.
    pub(super) fn run(text: &[u8], candidates: CharsetSet) -> Self {
        let readings = [Reading::new(Charset::Utf8); Charset::ALL.len()];
        let mut contest = Self { readings, count: 0, seen: 0 };
        for charset in candidates.iter() {
            contest.readings[contest.count] = Reading::new(charset);
            contest.count += 1;
        }
        contest.score(text);
        contest
    }

    fn score(&mut self, text: &[u8]) {
        let (mut position, mut evidence) = (0, 0);
        let mut disputed: Option<HighBytes> = None;
        while evidence < MOST_EVIDENCE {
            let rest = &text[position..];
            let next = match &disputed {
                Some(disputed) => find(disputed, rest),
                None => ascii_prefix(rest),
            };
            if next == rest.len() {
                break;
            }
            let window = window_around(rest, next);
            for reading in &mut self.readings[..self.count] {
                if window.start > 0 {
                    reading.scorer.push_edge();
                }
                reading.read(&rest[window.clone()]);
            }
            for byte in rest[window.clone()].iter().filter(|byte| !byte.is_ascii()) {
                self.seen |= 1 << (byte & 0x7F);
            }
            evidence += window.len();
            position += window.end;

            let count_before = self.count;
            self.drop_hopeless();
            if self.count <= 1 {
                break;
            }
            // On a short text, finding the disputed bytes takes longer than scoring all of it.
            if self.count < count_before && text.len() - position > 4 * WINDOW {
                disputed = Some(disputed_bytes(&self.readings[..self.count]));
            }
        }
        for reading in &mut self.readings[..self.count] {
            reading.scorer.push_edge();
        }
    }

    fn drop_hopeless(&mut self) {
        let costs = self.readings[..self.count].iter().map(|reading| reading.scorer.cost());
        let limit = costs.min().unwrap_or(0) + HOPELESS;
        let mut kept = 0;
        for index in 0..self.count {
            if self.readings[index].scorer.cost() <= limit {
                self.readings[kept] = self.readings[index];
                kept += 1;
            }
        }
        self.count = kept;
    }

    /// The winner once `head_start` is taken off each charset's cost. `None` without candidates.
    #[inline(never)]
    pub(super) fn verdict(&self, head_start: &dyn Fn(Charset) -> Cost) -> Option<Verdict> {
        let readings = &self.readings[..self.count];
        let cost = |r: &Reading| i64::from(r.scorer.cost()) - i64::from(head_start(r.charset));
        // Text with nothing but shared punctuation is a tie, and Windows-1252 the best name for it.
        let winner = readings.iter().min_by_key(|r| (cost(r), r.charset != Charset::Cp1252))?;
        let mut equivalents = CharsetSet::EMPTY;
        let mut rivals = 0.0;
        for reading in readings {
            if self.decode_alike(winner.charset, reading.charset) {
                equivalents.insert(reading.charset);
            } else {
                rivals += odds(cost(reading) - cost(winner));
            }
        }
        Some(Verdict {
            charset: winner.charset,
            equivalents,
            share: 1.0 / (1.0 + rivals),
            cost: winner.scorer.cost(),
            pairs: winner.scorer.pairs(),
        })
    }

    fn decode_alike(&self, a: Charset, b: Charset) -> bool {
        let mut left = if a == b { 0 } else { self.seen };
        while left != 0 && agree(a, b, 0x80 | left.trailing_zeros() as u8) {
            left &= left - 1;
        }
        left == 0
    }
}

/// The stretch to score for the byte at `index`: from the word before its own, which tells the
/// script around it, to the end of a word about [`WINDOW`] bytes on.
fn window_around(text: &[u8], index: usize) -> core::ops::Range<usize> {
    let is_continuation = |at: usize| text.get(at).is_some_and(|byte| byte & 0xC0 == 0x80);
    // Either end moves by at most three bytes so as not to cut a character of UTF-8.
    let mut start = index.saturating_sub(LONGEST_WORD);
    start += (start..index).take(3).take_while(|&at| start > 0 && is_continuation(at)).count();
    let mut end = text.len().min(index + WINDOW);
    end += text[end..].iter().take(LONGEST_WORD).take_while(|byte| **byte > b' ').count();
    end += (end..).take(3).take_while(|&at| is_continuation(at)).count();
    start..text.len().min(end + usize::from(text.get(end).is_some_and(u8::is_ascii)))
}

/// The odds of a reading that is `behind` the winner. They halve every bit and a half rather than
/// every bit, as real text strays further from the model than the model expects.
pub(super) fn odds(behind: i64) -> f32 {
    const HALVING: i64 = 3 * BIT as i64 / 2;
    let behind = behind.clamp(0, 62 * HALVING);
    let between_halvings = 1.0 - (behind % HALVING) as f32 / (2 * HALVING) as f32;
    between_halvings / (1u64 << (behind / HALVING)) as f32
}
