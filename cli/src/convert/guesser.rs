//! Decodes the blocks of a source whose charset is guessed, or may be in doubt, and reports what
//! may have come out wrong.

use std::borrow::Cow;

use u8x::charset::{self, Charset};
use u8x::detect::{Line, detect};
use u8x::stream::Operation;

use super::company::{Company, is_compatible, is_stranger};
use super::declared::Declared;
use super::evidence::{Choice, Evidence, for_plain_text};
use super::serialized::Parts;
use super::settings::Conversion;
use crate::blocks::Block;
use crate::content::{is_ascii, is_utf8, without_mark};
use crate::excerpt::{doubtful, excerpt};
use crate::filter::Filter;
use crate::finding::{Failure, Finding, Place, is_legacy};
use crate::journal::Journal;
use crate::position::{Columns, lines_of};

pub struct Guesser<'a> {
    conversion: &'a Conversion,
    /// What a byte order mark, or a survey of the whole file, has shown.
    known: Option<Charset>,
    overwrites: bool,
    pub declared: Vec<Declared>,
    /// Of the whole source, once it is chosen.
    charset: Option<Charset>,
    /// A block may end inside a character.
    decoder: Option<Filter>,
}

impl<'a> Guesser<'a> {
    pub fn new(conversion: &'a Conversion, known: Option<Charset>, overwrites: bool) -> Self {
        Self { conversion, known, overwrites, declared: Vec::new(), charset: None, decoder: None }
    }

    /// `block`, which has these `parts`, in UTF-8.
    pub fn decode<'b>(
        &mut self,
        block: Block<'b>,
        parts: &Parts,
        journal: &mut Journal,
    ) -> Result<Cow<'b, [u8]>, Failure> {
        let Conversion { from, by_line, .. } = *self.conversion;
        let is_wide = self.known.or(from).is_some_and(Charset::is_wide);
        if !is_wide && self.decoder.is_none() && is_ascii(without_mark(block.bytes)) {
            return Ok(block.bytes.into());
        }
        if parts.has_serialized() && !is_wide {
            return self.decode_strings(block, parts, journal).map(Cow::from);
        }
        if block.is_first() && block.is_last && by_line && is_utf8(block.bytes) {
            self.known.get_or_insert(Charset::Utf8);
        }
        if by_line && self.known.is_none() {
            return self.decode_lines(block, journal);
        }
        let charset = self.settle(block, block.bytes, journal)?;
        if self.known != Some(Charset::Utf8) || !self.conversion.writes_utf8() {
            journal.add_reading(1, charset);
        }
        if is_legacy(charset) && (self.overwrites || from.is_none()) {
            self.find_strangers(block, charset, journal)?;
        }
        self.decode_whole(block, charset)
    }

    /// The charset of the source, chosen by `sample` if this is its first text beyond ASCII.
    fn settle(
        &mut self,
        block: Block,
        sample: &[u8],
        journal: &mut Journal,
    ) -> Result<Charset, Failure> {
        if let Some(charset) = self.charset {
            return Ok(charset);
        }
        let Conversion { from, keeps_declarations, .. } = *self.conversion;
        let (declared, candidates) = (&self.declared, &self.conversion.candidates);
        let evidence = Evidence { sample, declared, candidates };
        let choice = match (self.known, from) {
            (Some(Charset::Utf8), _) if from != Some(Charset::Utf8) => evidence.against_utf8(),
            (Some(known), _) | (None, Some(known @ Charset::Utf8)) => Choice::Named(known),
            (None, Some(from)) if self.overwrites => evidence.check(from),
            (None, Some(from)) => Choice::Named(from),
            (None, None) => evidence.choose(),
        };
        let charset = match choice {
            Choice::Named(charset) => charset,
            Choice::Guessed(guess) => {
                let is_beyond_ascii = |line: &&[u8]| !is_ascii(line);
                if guess.is_doubtful() && !matches!(guess.charset, Charset::Utf8 | Charset::Binary)
                {
                    let before = lines_of(block.bytes).take_while(|line| !is_beyond_ascii(line));
                    let place = Place::line(block.start.line + before.count() as u64);
                    let line = lines_of(sample).find(is_beyond_ascii).unwrap_or_default();
                    journal.doubt(&Finding::new(place, doubtful(line, guess)))?;
                }
                guess.charset
            }
            // It is what `--keep-declarations` leaves behind.
            Choice::Disputed(Charset::Utf8, _) if keeps_declarations => Charset::Utf8,
            Choice::Disputed(charset, finding) => journal.doubt(&finding).map(|()| charset)?,
        };
        Ok(*self.charset.insert(charset))
    }

    fn decode_whole<'b>(
        &mut self,
        block: Block<'b>,
        from: Charset,
    ) -> Result<Cow<'b, [u8]>, Failure> {
        if from == Charset::Utf8 && is_utf8(block.bytes) {
            return Ok(block.bytes.into());
        }
        if from == Charset::Binary {
            return Err(Finding::of_all(u8x::ErrorKind::Binary.message()).into());
        }
        let operation = Operation::ToUtf8(from, self.conversion.decoding());
        let decoder = match &mut self.decoder {
            Some(decoder) => decoder,
            none => none.insert(Filter::new(operation, Some(0))?.starting_at(block.start)),
        };
        let mut text = Vec::with_capacity(2 * block.bytes.len());
        let mut keep = |piece: &[u8]| {
            text.extend_from_slice(piece);
            Ok(())
        };
        let mut result = decoder.feed(block.bytes, &mut keep);
        if block.is_last || from == Charset::Utf8 {
            result = result.and_then(|()| decoder.finish(&mut keep));
            self.decoder = None;
        }
        if let (Err(Failure::Text(finding)), Charset::Utf8) = (&mut result, from) {
            finding.reason += " in text that is otherwise UTF-8; try --by-line or --bad";
        }
        result.map(|()| text.into())
    }

    /// Converts serialized data string by string. Those that are UTF-8 already stay so.
    fn decode_strings(
        &mut self,
        block: Block,
        parts: &Parts,
        journal: &mut Journal,
    ) -> Result<Vec<u8>, Failure> {
        let sample = parts.gather(|text| !is_utf8(text));
        if sample.is_empty() {
            return Ok(block.bytes.into());
        }
        let charset = self.settle(block, &sample, journal)?;
        journal.add_reading(1, charset);
        journal.add_detail("serialized lengths");
        if self.conversion.from.is_none() && is_legacy(charset) {
            let (mut cursor, company) =
                (block.cursor(), Company::of(block.bytes, &self.conversion.candidates));
            for line in company.lines.iter().filter(|line| is_stranger(line, charset)) {
                let (own, usual) = (line.guess.charset.iconv_name(), charset.iconv_name());
                let reason = format!("{own} in a file of serialized data that is read as {usual}");
                journal
                    .doubt(&Finding::new(Place::line(cursor.move_to(line.offset).line), reason))?;
            }
        }
        let options = self.conversion.decoding();
        let decoded = parts.rewrite(&mut |text, out| {
            let from = if is_utf8(text) { Charset::Utf8 } else { charset };
            charset::to_utf8(text, Some(from), options, out)
        });
        let place = |error| Finding::of_error_in(block.start, block.bytes, Columns::Bytes, error);
        Ok(decoded.map_err(place)?)
    }

    fn decode_lines<'b>(
        &mut self,
        block: Block<'b>,
        journal: &mut Journal,
    ) -> Result<Cow<'b, [u8]>, Failure> {
        if is_utf8(block.bytes) {
            journal.add_reading(block.start.line, Charset::Utf8);
            return Ok(block.bytes.into());
        }
        // A byte order mark is UTF-8, whatever the rest of its line is in.
        let body = if block.is_first() { without_mark(block.bytes) } else { block.bytes };
        let mark = &block.bytes[..block.bytes.len() - body.len()];
        let block = Block { bytes: body, start: block.start.after(mark, Columns::Utf8), ..block };
        let company = Company::of(block.bytes, &self.conversion.candidates);
        let usual = self.usual_charset(block, &company, journal)?;
        let (mut cursor, options) = (block.cursor(), self.conversion.decoding());
        let (mut text, mut copied) = (Vec::with_capacity(2 * block.bytes.len()), 0);
        text.extend(mark);
        for line in &company.lines {
            let position = cursor.move_to(line.offset);
            let (from, doubt) = self.read_line(line, usual, &company);
            let decode =
                |out: &mut u8x::Writer| charset::to_utf8(line.bytes, Some(from), options, out);
            let place =
                |error| Finding::of_error_in(position, line.bytes, Columns::of(from), error);
            text.extend(&block.bytes[copied..line.offset]);
            text.extend(u8x::collect(3 * line.bytes.len(), decode).map_err(place)?);
            copied = line.offset + line.bytes.len();
            journal.add_reading(position.line, from);
            if let Some(reason) = doubt {
                journal.doubt(&Finding::new(Place::line(position.line), reason))?;
            }
        }
        text.extend(&block.bytes[copied..]);
        Ok(text.into())
    }

    /// The legacy charset that is named for the source, or that the clear lines of `block` share.
    fn usual_charset(
        &mut self,
        block: Block,
        company: &Company,
        journal: &mut Journal,
    ) -> Result<Option<Charset>, Failure> {
        let legacy_lines = || {
            let lines = company.lines.iter().map(|line| line.bytes);
            lines.filter(|line| !is_utf8(line)).collect::<Vec<_>>().concat()
        };
        let needs_help =
            |line: &Line| line.guess.is_doubtful() || line.guess.charset == Charset::Utf8;
        let usual = if self.is_named() {
            Some(self.settle(block, &legacy_lines(), journal)?)
        } else if company.lines.iter().any(needs_help) {
            let guess = detect(&legacy_lines(), &self.conversion.candidates);
            Some(guess.charset).filter(|&usual| !guess.is_doubtful() && company.is_uniform(usual))
        } else {
            None
        };
        Ok(usual.filter(|&charset| is_legacy(charset)))
    }

    fn is_named(&self) -> bool {
        !self.declared.is_empty() || self.conversion.from.is_some()
    }

    /// The charset of `line`, and any reason to doubt it.
    fn read_line(
        &self,
        line: &Line,
        usual: Option<Charset>,
        company: &Company,
    ) -> (Charset, Option<String>) {
        let Line { bytes, guess, .. } = *line;
        match usual.filter(|&usual| !company.is_utf8(line, usual)) {
            Some(usual) if guess.charset == Charset::Utf8 => (usual, None),
            Some(usual) if self.is_named() => match self.stranger(line, usual, company) {
                Some(reason) => (guess.charset, Some(reason)),
                None => (usual, None),
            },
            Some(usual) if guess.is_doubtful() && is_compatible(line, usual) => (usual, None),
            _ => {
                let guess = for_plain_text(guess);
                (guess.charset, guess.is_doubtful().then(|| doubtful(bytes, guess)))
            }
        }
    }

    fn find_strangers(
        &self,
        block: Block,
        charset: Charset,
        journal: &mut Journal,
    ) -> Result<(), Failure> {
        let (mut cursor, company) =
            (block.cursor(), Company::of(block.bytes, &self.conversion.candidates));
        for line in &company.lines {
            if let Some(reason) = self.stranger(line, charset, &company) {
                journal
                    .doubt(&Finding::new(Place::line(cursor.move_to(line.offset).line), reason))?;
            }
        }
        Ok(())
    }

    /// The reason to report `line`, if it is clearly not in `usual`. Against a charset that the
    /// user named, only UTF-8 is believed.
    fn stranger(&self, line: &Line, usual: Charset, company: &Company) -> Option<String> {
        let Line { bytes, guess, .. } = *line;
        let is_foreign = company.is_utf8(line, usual) && !guess.is_doubtful()
            || self.conversion.from.is_none() && is_stranger(line, usual);
        is_foreign.then(|| {
            let (own, usual) = (guess.charset.iconv_name(), usual.iconv_name());
            let advice = if self.conversion.by_line { "" } else { "; try --by-line" };
            format!("{own} in a file read as {usual}{advice}: {}", excerpt(bytes, guess.charset))
        })
    }
}
