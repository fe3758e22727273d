//! Judges text that is in some legacy charset: which one, and whether all of it is.

use super::sample::Sample;
use super::verdict::Judgement;
use crate::charset::Charset;
use crate::detect::{Guess, detect, high_bytes, plausibility, reads_alike};

/// An excerpt that is less plausible than this in the charset of its column is a stranger there.
const STRANGE: f32 = 0.02;
/// A declaration less plausible than this is contradicted, and one above `UPHELD` is not in doubt.
const CONTRADICTED: f32 = 0.1;
const UPHELD: f32 = 0.9;
const LIKELY: f32 = 0.5;
const SURE: f32 = 0.99;
const MANY_LETTERS: u32 = 14;
/// The length of a SHA-1 hash. Most such have one of the `SYMBOLS`, and few words do.
const HASH_LEN: usize = 20;
const SYMBOLS: &[u8] = b"#$%&*+<=>@[\\]^_`{|}~";

/// What is known before the values are seen.
#[derive(Clone, Copy)]
pub(super) struct Expectation {
    pub declared: Option<Charset>,
    /// Whether somebody chose the declared charset. Nobody chooses `latin1`.
    pub is_deliberate: bool,
    /// What columns that are declared alike were proved to hold.
    pub neighbour: Option<Charset>,
}

pub(super) struct Finding {
    pub judgement: Judgement,
    pub charset: Charset,
    pub confidence: f32,
    /// The charset of values that cannot be in the other.
    pub stranger: Option<Charset>,
}

#[derive(Clone)]
pub(super) struct LegacyText {
    sample: Sample,
    /// The best guess at the time that the sample filled up.
    standing: Option<Charset>,
    /// Found among the excerpts that came after that.
    late_stranger: Option<Charset>,
}

impl LegacyText {
    pub fn new() -> Self {
        Self { sample: Sample::new(), standing: None, late_stranger: None }
    }

    pub fn add(&mut self, excerpt: &[u8]) {
        if !self.sample.notice(excerpt, false) || self.sample.keep(excerpt) {
            return;
        }
        let standing = *self.standing.get_or_insert_with(|| best_guess(self.sample.text()).charset);
        self.late_stranger = self.late_stranger.or_else(|| stranger(excerpt, standing));
    }

    /// `None` if there was no such text.
    pub fn judge(&self, expected: Expectation) -> Option<Finding> {
        let text = Some(self.sample.text()).filter(|text| !text.is_empty())?;
        let guess = best_guess(text);
        let (judgement, charset) = choose(text, guess, expected);
        let stranger = (self.late_stranger.filter(|&late| late != charset))
            .or_else(|| self.sample.excerpts().find_map(|excerpt| stranger(excerpt, charset)));
        Some(Finding { judgement, charset, confidence: guess.confidence, stranger })
    }
}

/// A legacy charset, or binary.
fn best_guess(text: &[u8]) -> Guess {
    match detect(text, &[]) {
        guess if guess.charset.is_wide() => Guess { charset: Charset::Binary, ..guess },
        Guess { charset: Charset::Utf8, .. } => Guess { charset: Charset::Cp1252, confidence: 0.0 },
        guess => guess,
    }
}

fn stranger(excerpt: &[u8], standing: Charset) -> Option<Charset> {
    if standing == Charset::Binary || plausibility(excerpt, standing) >= STRANGE {
        return None;
    }
    let guess = detect(excerpt, &[]);
    let is_other_text = guess.charset != Charset::Binary && !guess.charset.is_wide();
    (is_other_text && guess.confidence >= LIKELY).then_some(guess.charset)
}

fn choose(text: &[u8], guess: Guess, expected: Expectation) -> (Judgement, Charset) {
    let is_guess = |charset: &Charset| reads_alike(text, guess.charset, *charset);
    let is_text = guess.charset != Charset::Binary;
    // A few random bytes, as in a hash, read as a word once in a while.
    let is_enough = (high_bytes(text).count_ones() >= MANY_LETTERS || guess.confidence >= SURE)
        && (text.len() > HASH_LEN + 1 || !text.iter().any(|byte| SYMBOLS.contains(byte)));
    let is_proved = is_text && !guess.is_doubtful() && is_enough;
    let neighbour = expected.neighbour.filter(|&neighbour| {
        expected.declared.is_none_or(|declared| !reads_alike(text, declared, neighbour))
            && plausibility(text, neighbour) >= LIKELY
    });
    let otherwise = match neighbour {
        Some(neighbour) if is_guess(&neighbour) && guess.confidence >= LIKELY && is_word(text) => {
            (Judgement::Other, neighbour)
        }
        _ if is_proved => (Judgement::Other, guess.charset),
        _ => (Judgement::Doubtful, neighbour.unwrap_or(guess.charset)),
    };
    let Some(declared) = expected.declared else { return otherwise };
    if is_proved && is_guess(&declared) {
        return (Judgement::Declared, declared);
    }
    let support = plausibility(text, declared);
    let stands = match expected.is_deliberate {
        true => support >= LIKELY || guess.confidence < LIKELY || !is_text || !is_word(text),
        false if is_guess(&declared) => guess.confidence >= LIKELY || !is_word(text),
        false => support >= UPHELD && !is_proved,
    };
    match otherwise {
        _ if stands && neighbour.is_none() => (Judgement::Assumed, declared),
        (_, charset) if expected.is_deliberate && support >= CONTRADICTED => {
            (Judgement::Doubtful, if stands { neighbour.unwrap_or(charset) } else { charset })
        }
        otherwise => otherwise,
    }
}

/// Whether `text` has three different letters or more.
fn is_word(text: &[u8]) -> bool {
    high_bytes(text).count_ones() >= 3
}
