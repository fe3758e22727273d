//! Converts text whose charset is guessed, or in doubt, and reports what may have come out wrong.

use u8x::charset::{self, Charset};
use u8x::detect::{Line, detect, lines};
use u8x::validate::validate;

use crate::blocks::{Cursor, lines_beyond_ascii};
use crate::convert::Conversion;
use crate::detect::{excerpt, percent};
use crate::filter::Sink;
use crate::position::{Columns, Position};
use crate::report::{Failure, Finding, Place, Report};
use crate::rewrite::Outcome;
use crate::walk::Source;

/// From this confidence on, a line that differs from its file shows the file to be mixed. A long
/// file has many lines that could be misjudged by chance.
pub const CERTAIN: f32 = 0.9999;

/// The bytes of the lines that were found to be in their file's charset. Once there are many, a
/// line made of the usual ones is not judged, which would take a hundred times as long.
struct Habits {
    counts: [u32; 128],
    total: u32,
}

impl Habits {
    const ENOUGH: u32 = 100_000;

    fn learn(&mut self, line: &[u8]) {
        if self.total < Self::ENOUGH {
            for byte in line.iter().filter(|byte| !byte.is_ascii()) {
                self.counts[usize::from(byte & 0x7F)] += 1;
                self.total += 1;
            }
        }
    }

    fn fit(&self, line: &[u8]) -> bool {
        let (mut beyond_ascii, mut rare) = (0, 0);
        for &byte in line {
            let is_rare = self.counts[usize::from(byte & 0x7F)] < Self::ENOUGH / 500;
            beyond_ascii += usize::from(!byte.is_ascii());
            rare += usize::from(!byte.is_ascii() & is_rare);
        }
        self.total >= Self::ENOUGH && 6 * rare <= beyond_ascii
    }
}

/// Converts the blocks of one source.
pub struct Guesser<'a> {
    conversion: &'a Conversion,
    source: &'a Source,
    /// Of the whole source, once it is known.
    charset: Option<Charset>,
    habits: Habits,
    outcome: &'a mut Outcome,
    report: &'a mut Report,
}

impl<'a> Guesser<'a> {
    pub fn new(
        conversion: &'a Conversion,
        source: &'a Source,
        outcome: &'a mut Outcome,
        report: &'a mut Report,
    ) -> Self {
        let habits = Habits { counts: [0; 128], total: 0 };
        Self { conversion, source, charset: conversion.from, habits, outcome, report }
    }

    pub fn convert(&mut self, start: Position, block: &[u8], sink: Sink) -> Result<(), Failure> {
        if block.is_ascii() {
            return sink(block);
        }
        if self.conversion.by_line {
            return sink(&self.convert_lines(start, block)?);
        }
        let charset = match self.charset {
            Some(charset) => charset,
            None => self.guess_whole(start, block)?,
        };
        if charset != Charset::Utf8 {
            self.find_strangers(start, block, charset)?;
        }
        self.outcome.add_detail(charset.name());
        sink(&self.decode(start, block, charset)?)
    }

    fn decode(&self, start: Position, text: &[u8], from: Charset) -> Result<Vec<u8>, Failure> {
        let options = self.conversion.options;
        let decoded =
            u8x::collect(2 * text.len(), |out| charset::to_utf8(text, Some(from), options, out));
        decoded.map_err(|error| {
            let columns = if from == Charset::Utf8 { Columns::Utf8 } else { Columns::Bytes };
            let (before, rest) = text.split_at(error.offset);
            let place = start.after(before, columns).into();
            let culprit = if from == Charset::Binary { &[] } else { rest };
            let mut finding = Finding::of_error(place, error.kind, culprit);
            if from == Charset::Utf8 && !self.conversion.by_line {
                finding.reason += " in text that is otherwise UTF-8; try --by-line or --bad";
            }
            Failure::Text(finding)
        })
    }

    fn convert_lines(&mut self, start: Position, block: &[u8]) -> Result<Vec<u8>, Failure> {
        if validate(block).is_ok() {
            return Ok(block.into());
        }
        let mut cursor = Cursor::new(start, block);
        let mut converted = Vec::with_capacity(2 * block.len());
        for line in lines(block, &self.conversion.candidates) {
            if line.bytes.is_ascii() {
                converted.extend_from_slice(line.bytes);
                continue;
            }
            let position = cursor.move_to(line.offset);
            converted.extend(self.decode(position, line.bytes, line.guess.charset)?);
            self.outcome.add_detail(line.guess.charset.name());
            if line.guess.is_doubtful() {
                self.doubt_guess(position, &line)?;
            }
        }
        Ok(converted)
    }

    fn guess_whole(&mut self, start: Position, block: &[u8]) -> Result<Charset, Failure> {
        let guess = detect(block, &self.conversion.candidates);
        let may_be_wrong = guess.is_doubtful() && guess.charset.is_single_byte();
        if let Some((offset, bytes)) = lines_beyond_ascii(block).next().filter(|_| may_be_wrong) {
            let position = start.after(&block[..offset], Columns::Bytes);
            self.doubt_guess(position, &Line { offset, bytes, guess })?;
        }
        Ok(*self.charset.insert(guess.charset))
    }

    /// Reports the lines that are clearly not in `charset`. Against a charset that the user
    /// named, only UTF-8 is believed.
    fn find_strangers(
        &mut self,
        start: Position,
        block: &[u8],
        charset: Charset,
    ) -> Result<(), Failure> {
        let mut cursor = Cursor::new(start, block);
        for (offset, bytes) in lines_beyond_ascii(block) {
            if validate(bytes).is_err()
                && (self.conversion.from.is_some() || self.habits.fit(bytes))
            {
                continue;
            }
            let guess = detect(bytes, &self.conversion.candidates);
            let reads_alike =
                |&byte: &u8| guess.charset.decode_byte(byte) == charset.decode_byte(byte);
            let is_stranger = match guess.charset {
                Charset::Utf8 => !guess.is_doubtful(),
                _ => guess.confidence >= CERTAIN && !bytes.iter().all(reads_alike),
            };
            if is_stranger {
                let reason = format!(
                    "{} in a file read as {}; try --by-line: {}",
                    guess.charset.name(),
                    charset.name(),
                    excerpt(&Line { offset, bytes, guess })
                );
                self.doubt(cursor.move_to(offset), reason)?;
            } else {
                self.habits.learn(bytes);
            }
        }
        Ok(())
    }

    fn doubt_guess(&mut self, position: Position, line: &Line) -> Result<(), Failure> {
        let (charset, percent) = (line.guess.charset.name(), percent(line.guess));
        self.doubt(position, format!("doubtful, read as {charset} ({percent}%): {}", excerpt(line)))
    }

    fn doubt(&mut self, position: Position, reason: String) -> Result<(), Failure> {
        let finding = Finding::new(Place::line(position.line), reason);
        if self.conversion.force {
            return self.report.remark(&self.source.path, &finding);
        }
        self.outcome.doubts += 1;
        self.report.finding(&self.source.path, &finding)
    }
}
