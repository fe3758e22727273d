//! Guesses the charset of a text, as a whole or line by line.
//!
//! The rules, in order:
//!
//! 1. A UTF-16 or UTF-32 byte order mark decides.
//! 2. Valid UTF-8 is ASCII or UTF-8. The confidence is low when a legacy reading is likelier.
//! 3. UTF-8 with a few damaged bytes or a cut-off end is UTF-8.
//! 4. The candidate whose reading looks most like written language wins, unless control bytes
//!    and the lack of any good reading show the data to be binary.
//!
//! ```
//! use u8x::charset::Charset;
//! use u8x::detect::{DEFAULT_CANDIDATES, detect};
//!
//! let guess = detect(b"\xD0\xD2\xC9\xD7\xC5\xD4, \xCD\xC9\xD2", DEFAULT_CANDIDATES);
//! assert_eq!(guess.charset, Charset::Koi8R);
//! assert!(guess.confidence > 0.99);
//! ```

mod kernel;
#[rustfmt::skip]
mod table;
mod charset_set;
mod contest;
mod lines;
pub(crate) mod model;
#[allow(dead_code, unused_imports)]
pub(crate) mod prose;
mod survey;
pub(crate) mod symbol;

pub(crate) use charset_set::CharsetSet;
pub use lines::{Line, Lines, convert_lines, lines};

use crate::charset::Charset;
use crate::validate::{is_ascii, validate};
use contest::{Contest, Verdict, odds};
use lines::Neighbours;
use survey::{Controls, Utf8Survey};
use symbol::{BIT, Cost};

/// What [`detect`] chooses from unless the caller knows better.
pub const DEFAULT_CANDIDATES: &[Charset] = &[
    Charset::Ascii,
    Charset::Utf8,
    Charset::Cp1251,
    Charset::Koi8R,
    Charset::Koi8U,
    Charset::Cp866,
    Charset::Iso8859_5,
    Charset::Kz1048,
    Charset::Pt154,
    Charset::Cp1252,
];

/// The answer of [`detect`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess {
    /// The likeliest charset, or [`Charset::Binary`].
    pub charset: Charset,
    /// From 0 to 1: an estimate of the chance that converting by this guess gives the right text.
    pub confidence: f32,
}

impl Guess {
    /// Whether a person should look at the text before it is converted for good.
    pub fn is_doubtful(self) -> bool {
        self.confidence < DOUBTFUL_BELOW
    }
}

const DOUBTFUL_BELOW: f32 = 0.9;

/// Guesses the charset of `text` among `candidates`, in any order; none means the default ones.
///
/// Binary data, and UTF-16 or UTF-32 with a byte order mark, are recognised whatever the
/// candidates. When no candidate can hold the text, one of them comes back with confidence 0.
pub fn detect(text: &[u8], candidates: &[Charset]) -> Guess {
    detect_among(text, CharsetSet::of(candidates).or_default())
}

pub(crate) fn detect_among(text: &[u8], candidates: CharsetSet) -> Guess {
    if let Some(charset) = wide_charset(text) {
        return Guess { charset, confidence: 1.0 };
    }
    judge(text, candidates, &Neighbours::NONE).guess
}

/// UTF-16 or UTF-32, if the text starts with its byte order mark.
fn wide_charset(text: &[u8]) -> Option<Charset> {
    Charset::from_bom(text).map(|(charset, _)| charset).filter(|charset| charset.is_wide())
}

/// A guess with what a neighbouring line needs to know of it.
#[derive(Clone, Copy)]
struct Judgement {
    guess: Guess,
    /// The charsets that give the same text. Empty for ASCII and binary data, which tell nothing.
    equivalents: CharsetSet,
    /// For valid UTF-8, the legacy reading that is likelier, if there is one.
    likelier: Option<Verdict>,
}

impl Judgement {
    fn new(charset: Charset, confidence: f32, equivalents: CharsetSet) -> Self {
        Self { guess: Guess { charset, confidence }, equivalents, likelier: None }
    }

    fn utf8(confidence: f32) -> Self {
        Self::new(Charset::Utf8, confidence, CharsetSet::of(&[Charset::Utf8]))
    }
}

/// Legacy text of this many bytes beyond ASCII is not valid UTF-8 by chance.
const CERTAIN_UTF8_BYTES: usize = 24;
/// Being valid is evidence of its own: most legacy words are not.
const VALID_UTF8_HEAD_START: Cost = 6 * BIT;
/// The confidence in valid UTF-8 that is full of control bytes, as UTF-16 without its mark is.
const CONTROL_RIDDEN: f32 = 0.1;
/// The most confidence in a legacy charset for text that also holds a word of UTF-8.
const PARTLY_UTF8: f32 = 0.5;
/// Below this plausibility, a few control bytes are enough to call the data binary.
const IMPLAUSIBLE: f32 = 0.5;

#[inline(never)]
fn judge(text: &[u8], candidates: CharsetSet, neighbours: &Neighbours) -> Judgement {
    let controls = Controls::count(text);
    let ceiling = if controls.are_dense() { CONTROL_RIDDEN } else { 1.0 };
    if is_ascii(text) {
        let names = [Charset::Ascii, Charset::Utf8].into_iter().filter(|&c| candidates.contains(c));
        if let Some(charset) = names.chain(candidates.contestants(false).iter()).next() {
            return Judgement::new(charset, ceiling, CharsetSet::EMPTY);
        }
    }
    let allows_utf8 = candidates.contains(Charset::Utf8);
    if allows_utf8 && validate(text).is_ok() {
        let mut judgement = judge_valid_utf8(text, candidates, neighbours);
        judgement.guess.confidence = judgement.guess.confidence.min(ceiling);
        return judgement;
    }
    if controls.are_dense() {
        return Judgement::new(Charset::Binary, 1.0, CharsetSet::EMPTY);
    }
    let survey = Utf8Survey::of(text);
    if allows_utf8 && survey.is_clearly_utf8() {
        return Judgement::utf8(survey.intact_share());
    }

    let contestants = candidates.contestants(survey.may_be_utf8());
    let verdict =
        Contest::run(text, contestants).verdict(&|charset| neighbours.head_start(charset));
    let plausibility = verdict.as_ref().map_or(0.0, plausibility);
    if controls.are_suspicious() && plausibility < IMPLAUSIBLE {
        return Judgement::new(Charset::Binary, 1.0 - plausibility, CharsetSet::EMPTY);
    }
    let Some(verdict) = verdict else {
        let first = candidates.iter().next().unwrap_or(Charset::Binary);
        return Judgement::new(first, 0.0, CharsetSet::EMPTY);
    };
    // Between lines of the same charset, an odd line is an abbreviation rather than a stranger.
    let mut confidence =
        verdict.share * if neighbours.agree_on(verdict.charset) { 1.0 } else { plausibility };
    if verdict.charset != Charset::Utf8 && survey.has_utf8_word() {
        confidence = confidence.min(PARTLY_UTF8);
    }
    Judgement::new(verdict.charset, confidence, verdict.equivalents)
}

fn judge_valid_utf8(text: &[u8], candidates: CharsetSet, neighbours: &Neighbours) -> Judgement {
    let mut high_bytes = text.iter().filter(|byte| !byte.is_ascii());
    if Charset::from_bom(text).is_some() || high_bytes.nth(CERTAIN_UTF8_BYTES).is_some() {
        return Judgement::utf8(1.0);
    }
    let contest = Contest::run(text, candidates.contestants(true));
    let validity = |charset| if charset == Charset::Utf8 { VALID_UTF8_HEAD_START } else { 0 };
    match contest.verdict(&|charset| neighbours.head_start(charset) + validity(charset)) {
        Some(legacy) if legacy.charset != Charset::Utf8 => {
            let confidence = (1.0 - legacy.share).min(0.5);
            Judgement { likelier: Some(legacy), ..Judgement::utf8(confidence) }
        }
        verdict => Judgement::utf8(verdict.map_or(1.0, |verdict| verdict.share)),
    }
}

/// From 0 to 1: how much the best reading looks like language at all. It is low for text in a
/// charset that is no candidate, and for random bytes.
fn plausibility(verdict: &Verdict) -> f32 {
    const PER_PAIR: Cost = 7 * BIT;
    const ALLOWANCE: Cost = 16 * BIT;
    let excess = i64::from(verdict.cost) - i64::from(ALLOWANCE + verdict.pairs * PER_PAIR);
    if excess > 0 { 0.5 * odds(excess / 3) } else { 1.0 - 0.5 * odds(-excess) }
}
