//! Detects each line by itself, for files that several editors have written to.
//!
//! Most files have one charset, so the first lines are judged together, and the answer stands
//! until a line proves another. A line that reads well in the standing charset is not tried in any
//! other. For one that stays unclear, the next clear line is heard as well.

use super::expectation::Expectation;
use super::history::{CLEAR, History, is_short};
use super::judge::{is_beyond_chance, judge, judge_text};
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
const FREE_WORK: usize = 1 << 20;
const WORK_PER_BYTE: usize = 8;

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
    /// In a text that is valid UTF-8 no line is judged by itself, so converting twice is harmless.
    is_utf8: bool,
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
    Lines { text, offset: 0, expectation, whole, is_utf8, history, ahead, ahead_offset: 0, work: 0 }
}

/// The first line of `text`, with its end.
fn first_line(text: &[u8]) -> &[u8] {
    match memchr::memchr2(b'\n', b'\r', text) {
        Some(end) if text[end..].starts_with(b"\r\n") => &text[..end + 2],
        Some(end) => &text[..end + 1],
        None => text,
    }
}

/// Judges the first lines that are not UTF-8 together. Among them, lines in a second charset could
/// make a third one win, so they are judged again without those that the winner reads badly.
fn opening(text: &[u8], expectation: &Expectation) -> History {
    let first = judge_together(text, expectation, &|_| true);
    let again = judge_together(text, expectation, &|line| first.reads_well(line));
    if again.certainty >= CLEAR && again.standing() != CharsetSet::EMPTY { again } else { first }
}

#[inline(never)]
fn judge_together(
    mut text: &[u8],
    expectation: &Expectation,
    is_heard: &dyn Fn(&[u8]) -> bool,
) -> History {
    let mut room = [0; OPENING];
    let (mut sample, mut count, mut passed) = (Writer::new(&mut room), 0, 0);
    while !text.is_empty() && passed < OPENING {
        let line = first_line(text);
        text = &text[line.len()..];
        if validate(line).is_err() {
            // Of a long line, the part that tells something.
            let line = &line[ascii_prefix(line).saturating_sub(OPENING / 16)..];
            passed += line.len();
            if is_heard(line) {
                sample.push(line);
                count += 1;
            }
        }
    }
    if count == 0 {
        return History::NONE;
    }
    History::opening_with(&contest::hold(sample.written(), expectation, true), count)
}

impl Lines<'_> {
    fn guess(&mut self, line: &[u8]) -> Guess {
        if is_ascii(line) {
            return judge(line, &Controls::count(line), &self.expectation).guess();
        }
        if self.is_utf8 {
            return self.whole;
        }
        if self.expectation.candidates.contains(Charset::Utf8) && validate(line).is_ok() {
            if !is_beyond_chance(line) {
                return self.history.judge_valid(line);
            }
            self.history.record_utf8();
            return Guess { charset: Charset::Utf8, confidence: 1.0 };
        }
        let ahead = if is_short(line) { self.look_ahead() } else { CharsetSet::EMPTY };
        let is_at_border = ahead != CharsetSet::EMPTY
            && ahead.shared_with(self.history.standing()) == CharsetSet::EMPTY;
        if !is_at_border && let Some(guess) = self.history.vouch_for(line) {
            self.history.count_line();
            return guess;
        }
        if self.is_hurried() {
            let unknown = Guess { confidence: 0.0, ..self.whole };
            return self.history.choose_for(line).unwrap_or(unknown);
        }
        self.try_all(line, if is_at_border { ahead } else { CharsetSet::EMPTY })
    }

    fn is_hurried(&self) -> bool {
        self.work > FREE_WORK.saturating_add(self.offset.saturating_mul(WORK_PER_BYTE))
    }

    fn judge(&mut self, line: &[u8], expectation: Expectation) -> Verdict {
        let verdict = judge(line, &Controls::count(line), &expectation);
        self.work = self.work.saturating_add(verdict.work);
        verdict
    }

    /// Tries `line` in every charset, expecting those of the lines before and those `ahead`.
    fn try_all(&mut self, line: &[u8], ahead: CharsetSet) -> Guess {
        if self.history.certainty < CLEAR {
            // The file's charset is in doubt, which only a line that is clear by itself can end.
            let alone = self.judge(line, self.expectation);
            if alone.guess().confidence >= CLEAR {
                self.history.record(alone.equivalents, line);
                self.history.certainty = alone.guess().confidence;
            }
        }
        let mut expectation = self.history.expect(self.expectation);
        expectation.standing = expectation.standing.with(ahead);
        let verdict = self.judge(line, expectation);
        if verdict.guess().confidence >= CLEAR {
            self.history.record(verdict.equivalents, line);
        }
        self.history.settle(&verdict, line)
    }

    /// The charsets of the next line that is not short, if it is clear. No line is passed twice.
    fn look_ahead(&mut self) -> CharsetSet {
        if self.ahead_offset >= self.offset {
            return self.ahead;
        }
        (self.ahead, self.ahead_offset) = (CharsetSet::EMPTY, self.offset);
        while self.ahead_offset < self.text.len() {
            let line = first_line(&self.text[self.ahead_offset..]);
            if !is_ascii(line) && !is_short(line) && validate(line).is_err() {
                if self.history.vouch_for(line).is_none() && !self.is_hurried() {
                    let verdict = self.judge(line, self.history.expect(self.expectation));
                    if verdict.guess().confidence >= CLEAR {
                        self.ahead = verdict.equivalents;
                    }
                }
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
