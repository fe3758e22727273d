//! Detects each line by itself, for files that several editors have written to.
//!
//! A line that is clear decides alone. For any other, the charsets of the nearest clear lines
//! before and after it get a head start: enough to settle a near tie, too little to overrule a
//! few words. The look ahead is remembered, so no line is scored more than three times.

use super::symbol::{BIT, Cost};
use super::{CharsetSet, Guess, Judgement, judge, wide_charset};
use crate::charset::{self, Charset};
use crate::validate::validate;
use crate::{Error, ErrorKind, Policy, Writer};

/// From this confidence on, a line needs no help, and may give it.
const CLEAR: f32 = 0.99;
/// A clear line with no more bytes beyond ASCII than this becomes doubtful if its neighbours
/// would read it otherwise: "ТБ" in CP1251 is "ра" in KOI8-R.
const SHORT: usize = 4;
const DISPUTED: f32 = 0.5;
/// Each neighbour's weight. A line with one clear neighbour only hears it twice.
const NEIGHBOUR_BITS: u32 = 5;
/// It grows by a bit each time that a run of lines in one charset doubles, up to this.
const MOST_NEIGHBOUR_BITS: u32 = 8;

/// The charsets of the clear lines before and after a line, and the weight of each.
pub(super) struct Neighbours {
    sides: [CharsetSet; 2],
    weight: Cost,
}

impl Neighbours {
    pub(super) const NONE: Self = Self { sides: [CharsetSet::EMPTY; 2], weight: 0 };

    pub(super) fn head_start(&self, charset: Charset) -> Cost {
        self.sides.iter().map(|side| Cost::from(side.contains(charset)) * self.weight).sum()
    }

    pub(super) fn agree_on(&self, charset: Charset) -> bool {
        self.sides.iter().all(|side| side.contains(charset))
    }
}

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
    candidates: CharsetSet,
    /// Valid UTF-8 as a whole is never read as anything else, so converting twice is harmless.
    is_utf8: bool,
    /// The charsets of the last clear line.
    before: CharsetSet,
    /// How many clear lines in a row have had them.
    run: u32,
    /// The charsets of the next clear line, good for the lines that start before `after_offset`.
    after: CharsetSet,
    after_offset: usize,
}

/// Splits `text` into lines and guesses the charset of each among `candidates`, as
/// [`detect`](super::detect) does. UTF-16 or UTF-32 with a byte order mark comes as one line.
pub fn lines<'a>(text: &'a [u8], candidates: &[Charset]) -> Lines<'a> {
    let candidates = CharsetSet::of(candidates).or_default();
    Lines {
        text,
        offset: 0,
        candidates,
        is_utf8: candidates.contains(Charset::Utf8) && validate(text).is_ok(),
        before: CharsetSet::EMPTY,
        run: 0,
        after: CharsetSet::EMPTY,
        after_offset: 0,
    }
}

impl<'a> Lines<'a> {
    #[inline(never)]
    fn line_at(&self, offset: usize) -> &'a [u8] {
        let rest = &self.text[offset..];
        match rest.iter().position(|byte| matches!(byte, b'\n' | b'\r')) {
            Some(end) if rest[end..].starts_with(b"\r\n") => &rest[..end + 2],
            Some(end) => &rest[..end + 1],
            None => rest,
        }
    }

    fn look_ahead(&mut self) {
        if self.after_offset >= self.offset {
            return;
        }
        (self.after, self.after_offset) = (CharsetSet::EMPTY, self.offset);
        while self.after_offset < self.text.len() {
            let line = self.line_at(self.after_offset);
            let judgement = judge(line, self.candidates, &Neighbours::NONE);
            if is_clear(&judgement) {
                self.after = judgement.equivalents;
                return;
            }
            self.after_offset += line.len();
        }
    }

    fn is_disputed(&mut self, line: &[u8], readings: CharsetSet) -> bool {
        let helped = self.judge_with_neighbours(line);
        helped.is_doubtful() || !readings.contains(helped.charset)
    }

    #[inline(never)]
    fn judge_with_neighbours(&mut self, line: &[u8]) -> Guess {
        self.look_ahead();
        let bits = NEIGHBOUR_BITS + (self.run / 2).checked_ilog2().unwrap_or(0);
        let neighbours = Neighbours {
            sides: [self.before.or(self.after), self.after.or(self.before)],
            weight: bits.min(MOST_NEIGHBOUR_BITS) * BIT,
        };
        let judgement = judge(line, self.candidates, &neighbours);
        match judgement.likelier {
            // CP866 "так" between lines of CP866 is not a Braille pattern in UTF-8.
            Some(legacy)
                if !self.is_utf8 && neighbours.agree_on(legacy.charset) && legacy.share > CLEAR =>
            {
                Guess { charset: legacy.charset, confidence: legacy.share }
            }
            _ => judgement.guess,
        }
    }
}

fn is_clear(judgement: &Judgement) -> bool {
    judgement.guess.confidence >= CLEAR && judgement.equivalents != CharsetSet::EMPTY
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let offset = self.offset;
        if offset == self.text.len() {
            return None;
        }
        if let (0, Some(charset)) = (offset, wide_charset(self.text)) {
            self.offset = self.text.len();
            let guess = Guess { charset, confidence: 1.0 };
            return Some(Line { offset, bytes: self.text, guess });
        }
        let bytes = self.line_at(offset);
        self.offset += bytes.len();
        let alone = judge(bytes, self.candidates, &Neighbours::NONE);
        let mut guess = alone.guess;
        let is_short = || bytes.iter().filter(|byte| !byte.is_ascii()).nth(SHORT).is_none();
        if is_clear(&alone) && is_short() && self.is_disputed(bytes, alone.equivalents) {
            guess.confidence = DISPUTED;
        } else if is_clear(&alone) {
            // A Russian line in a Kazakh file does not make us forget which Kazakh charset it was.
            let shared = self.before.shared_with(alone.equivalents);
            self.run = if shared == CharsetSet::EMPTY { 1 } else { self.run.saturating_add(1) };
            self.before = shared.or(alone.equivalents);
        } else if alone.equivalents != CharsetSet::EMPTY {
            guess = self.judge_with_neighbours(bytes);
        }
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
    if lines.is_utf8 {
        out.push(text);
        return Ok(());
    }
    if super::detect(text, candidates).charset == Charset::Binary {
        return Err(ErrorKind::Binary.at(0));
    }
    lines.try_for_each(|line| {
        charset::decode(line.bytes, line.guess.charset, policy, out)
            .map_err(|error| error.after(line.offset))
    })
}
