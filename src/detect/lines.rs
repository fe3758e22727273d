//! Detects each line by itself, for files that several editors have written to.
//!
//! Most files have one charset, so the first lines are judged together, and the answer stands
//! until a line proves another. A line that reads well in the standing charset is not tried in any
//! other. For one that stays unclear, the next clear line is heard as well.

use super::expectation::Expectation;
use super::history::{CLEAR, History};
use super::judge::{judge, judge_text};
use super::prose::{BIT, Cost};
use super::survey::Controls;
use super::verdict::Verdict;
use super::{CharsetSet, Guess, contest};
use crate::charset::{self, Charset};
use crate::scan::validate::ascii_prefix;
use crate::validate::{is_ascii, validate};
use crate::{Error, ErrorKind, Policy, Writer};

/// How many bytes of legacy lines are judged together at the start.
const OPENING: usize = 4096;
/// Trying every charset on every line takes too long on crafted text. Once the work is over this
/// allowance, lines are tried only in the charsets that the file has had.
const FREE_WORK: usize = 1 << 22;
const WORK_PER_BYTE: usize = 16;
/// A line with fewer bytes beyond ASCII may belong with the lines after it.
const SHORT: usize = 8;

/// What the first line of UTF-8 costs in a file of legacy lines.
const FIRST_UTF8_LINE: Cost = 14 * BIT;

/// One line and the guess at its charset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line<'a> {
    /// Where the line starts in the text.
    pub offset: usize,
    /// The line with its end: LF, CRLF or CR.
    pub bytes: &'a [u8],
    /// Its charset.
    pub guess: Guess,
}

/// The iterator of [`lines`].
#[derive(Clone)]
pub struct Lines<'a> {
    text: &'a [u8],
    offset: usize,
    expectation: Expectation,
    /// The guess at the text as a whole.
    whole: Guess,
    /// Valid UTF-8 as a whole is never read as anything else, so converting twice is harmless.
    is_utf8: bool,
    has_utf8_line: bool,
    history: History,
    /// The charsets of the next clear line, good for the lines that start before `ahead_offset`.
    ahead: CharsetSet,
    ahead_offset: usize,
    work: usize,
}

/// Splits `text` into lines and guesses the charset of each among `candidates`, as
/// [`detect`](super::detect) does. UTF-16, UTF-32 and ISO-2022-JP come as one line.
pub fn lines<'a>(text: &'a [u8], candidates: &[Charset]) -> Lines<'a> {
    let candidates = CharsetSet::of(candidates).or_default();
    let expectation = Expectation::among(candidates);
    let is_utf8 = candidates.contains(Charset::Utf8) && validate(text).is_ok();
    let whole = judge_text(text, candidates);
    let history = if is_utf8 { History::NONE } else { opening(text, &expectation) };
    let (whole, ahead) = (whole.guess(), CharsetSet::EMPTY);
    Lines {
        text,
        offset: 0,
        expectation,
        whole,
        is_utf8,
        has_utf8_line: is_utf8,
        history,
        ahead,
        ahead_offset: 0,
        work: 0,
    }
}

/// The first line of `text`, with its end.
fn first_line(text: &[u8]) -> &[u8] {
    match memchr::memchr2(b'\n', b'\r', text) {
        Some(end) if text[end..].starts_with(b"\r\n") => &text[..end + 2],
        Some(end) => &text[..end + 1],
        None => text,
    }
}

/// Judges the first lines that are not UTF-8, all together.
#[inline(never)]
fn opening(mut text: &[u8], expectation: &Expectation) -> History {
    let mut room = [0; OPENING];
    let (mut sample, mut count) = (Writer::new(&mut room), 0);
    while !text.is_empty() && sample.len() < OPENING {
        let line = first_line(text);
        text = &text[line.len()..];
        if validate(line).is_err() {
            // Of a long line, the part that tells something.
            sample.push(&line[ascii_prefix(line).saturating_sub(OPENING / 16)..]);
            count += 1;
        }
    }
    if count == 0 {
        return History::NONE;
    }
    History::opening_with(&contest::hold(sample.written(), expectation, true), count)
}

fn is_short(line: &[u8]) -> bool {
    line.iter().filter(|byte| !byte.is_ascii()).nth(SHORT - 1).is_none()
}

impl Lines<'_> {
    /// What the lines so far lead us to expect.
    fn expectation(&self) -> Expectation {
        let is_hurried = self.work > FREE_WORK + WORK_PER_BYTE * self.offset
            && self.history.standing() != CharsetSet::EMPTY;
        Expectation { is_hurried, ..self.history.expect(self.expectation) }
    }

    fn judge(&mut self, line: &[u8], expectation: &Expectation) -> Verdict {
        let verdict = judge(line, &Controls::count(line), expectation);
        self.work += verdict.work;
        verdict
    }

    fn guess(&mut self, line: &[u8]) -> Guess {
        if is_ascii(line) {
            return self.judge(line, &self.expectation.clone()).guess();
        }
        if self.expectation.candidates.contains(Charset::Utf8) && validate(line).is_ok() {
            return self.guess_valid(line);
        }
        let (standing, mut expectation) = (self.history.standing(), self.expectation());
        let is_short = is_short(line);
        let ahead = if is_short { self.look_ahead() } else { standing };
        if ahead == CharsetSet::EMPTY || ahead.shared_with(standing) != CharsetSet::EMPTY {
            if let Some(guess) = self.history.vouch_for(line) {
                self.history.record(standing);
                return guess;
            }
        } else {
            expectation.standing = standing.with(ahead);
        }

        if self.history.certainty < CLEAR && !expectation.is_hurried {
            // The file's charset is in doubt, which only a line that is clear by itself can end.
            let alone = self.judge(line, &self.expectation.clone());
            if alone.guess().confidence >= CLEAR {
                self.history.record(alone.equivalents);
                self.history.certainty = alone.guess().confidence;
            }
        }
        let verdict = self.judge(line, &expectation);
        let mut guess = verdict.guess();
        if guess.confidence >= CLEAR {
            self.history.record(verdict.equivalents);
        }
        if let Some(charset) = self.history.charset().filter(|&it| verdict.equivalents.contains(it))
        {
            guess = Guess { charset, confidence: guess.confidence.min(self.history.certainty) };
        }
        guess
    }

    /// CP866 "так" between lines of CP866 is not a Braille pattern in UTF-8.
    fn guess_valid(&mut self, line: &[u8]) -> Guess {
        let prior = if self.has_utf8_line { 0 } else { FIRST_UTF8_LINE };
        let met = (CharsetSet::of(&[Charset::Utf8]), prior);
        let standing = self.history.standing();
        let is_hurried = standing != CharsetSet::EMPTY || self.is_utf8;
        let verdict = self.judge(line, &Expectation { met, is_hurried, ..self.expectation() });
        self.has_utf8_line |= verdict.guess().confidence >= CLEAR;
        match verdict.ranking[1] {
            Some(legacy) if standing.contains(legacy.charset) && legacy.confidence > CLEAR => {
                Guess { confidence: legacy.confidence.min(self.history.certainty), ..legacy }
            }
            _ => verdict.guess(),
        }
    }

    /// The charsets of the next line that is long enough to be clear. No line is read for this twice.
    fn look_ahead(&mut self) -> CharsetSet {
        if self.ahead_offset >= self.offset {
            return self.ahead;
        }
        (self.ahead, self.ahead_offset) = (CharsetSet::EMPTY, self.offset);
        while self.ahead_offset < self.text.len() {
            let line = first_line(&self.text[self.ahead_offset..]);
            if !is_short(line) && validate(line).is_err() {
                self.ahead = match self.history.vouch_for(line) {
                    Some(_) => self.history.standing(),
                    None => match self.judge(line, &self.expectation()) {
                        verdict if verdict.guess().confidence >= CLEAR => verdict.equivalents,
                        _ => CharsetSet::EMPTY,
                    },
                };
                break;
            }
            self.ahead_offset += line.len();
        }
        self.ahead
    }

    /// Whether a line end is not one byte, or the charset has a state that outlasts it.
    fn is_one_line(&self) -> bool {
        self.whole.charset.is_wide() || self.whole.charset == Charset::Iso2022Jp
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let offset = self.offset;
        let rest = Some(&self.text[offset..]).filter(|rest| !rest.is_empty())?;
        let bytes = if self.is_one_line() { rest } else { first_line(rest) };
        self.offset += bytes.len();
        let guess = if self.is_one_line() { self.whole } else { self.guess(bytes) };
        Some(Line { offset, bytes, guess })
    }
}

/// Converts each of the [`lines`] of `text` to UTF-8 from its own charset. Line ends stay as they
/// are. Binary data is refused with [`ErrorKind::Binary`].
pub fn convert_lines(
    text: &[u8],
    candidates: &[Charset],
    policy: Policy,
    out: &mut Writer,
) -> Result<(), Error> {
    let mut lines = lines(text, candidates);
    if lines.is_utf8 && !lines.is_one_line() {
        out.push(text);
        return Ok(());
    }
    if lines.whole.charset == Charset::Binary {
        return Err(ErrorKind::Binary.at(0));
    }
    lines.try_for_each(|line| {
        charset::decode(line.bytes, line.guess.charset, policy, out)
            .map_err(|error| error.after(line.offset))
    })
}
