//! `u8x convert`: decodes to UTF-8 by a named charset or by guesses, and encodes from there.

use u8x::charset::{self, Charset};
use u8x::detect::{Line, detect, lines};
use u8x::stream::Operation;
use u8x::validate::validate;
use u8x::{ErrorKind, Policy};

use crate::arguments::Convert;
use crate::blocks::{Blocks, Cursor, lines_beyond_ascii};
use crate::detect::{excerpt, percent};
use crate::filter::{Filter, Sink};
use crate::input::{Content, Input};
use crate::position::{Columns, Position};
use crate::report::{Failure, Finding, Place, Report};
use crate::rewrite::Outcome;
use crate::walk::Source;

/// From this confidence on, a line that differs from its file shows the file to be mixed. A long
/// file has many lines that could be misjudged by chance.
const CERTAIN: f32 = 0.9999;

pub fn list_charsets(report: &mut Report) -> Result<(), Failure> {
    Charset::ALL.iter().try_for_each(|charset| report.print(charset.name()))
}

pub struct Conversion {
    /// `None` stands for auto.
    from: Option<Charset>,
    to: Charset,
    by_line: bool,
    candidates: Vec<Charset>,
    options: charset::Options,
    edits: bool,
    force: bool,
}

impl Conversion {
    pub fn new(arguments: &Convert) -> Result<Self, Failure> {
        let drops = arguments.drop || arguments.to.drops;
        let policy = arguments.rewriting.policy(if drops { Policy::Drop } else { Policy::Strict });
        let (from, to) = (arguments.from.0, arguments.to.charset);
        let (by_line, edits) = (arguments.guessing.by_line, arguments.rewriting.edits());
        let refuse = |why: &str| Err(Failure::Usage(why.into()));
        if policy == Policy::Keep && to != Charset::Utf8 {
            return refuse("bad bytes can be kept only when converting to UTF-8");
        }
        if by_line && from.is_some_and(|from| !from.is_single_byte()) {
            return refuse("--by-line chooses among UTF-8 and single-byte charsets: leave out -f");
        }
        if edits && to != Charset::Utf8 && from != Some(Charset::Utf8) {
            return refuse(
                "in place, -f or -t must be UTF-8, or a second run would garble the text",
            );
        }
        let candidates = match from {
            Some(from) => vec![Charset::Utf8, from],
            None => arguments.guessing.candidates(),
        };
        let options = charset::Options { policy, ..Default::default() };
        Ok(Self { from, to, by_line, candidates, options, edits, force: arguments.force })
    }

    pub fn reads_wide(&self) -> bool {
        self.from.is_some_and(Charset::is_wide)
    }

    /// Whether valid UTF-8 is already what is wanted.
    pub fn writes_utf8(&self) -> bool {
        self.to == Charset::Utf8
    }

    pub fn run(
        &self,
        input: &mut Input,
        sink: Sink,
        report: &mut Report,
    ) -> Result<Outcome, Failure> {
        let charset = self.settled_charset(input)?;
        let mut outcome = Outcome::default();
        outcome.details.extend(charset.map(Charset::name));
        if self.writes_utf8() {
            self.decode(input, charset, sink, &mut outcome, report)?;
            return Ok(outcome);
        }
        let operation = Operation::FromUtf8(self.to, self.options);
        // No legacy charset has the mark, and UTF-16 and UTF-32 write their own.
        let skipped = if self.reads_wide() { 0 } else { input.skip_utf8_mark() };
        if charset == Some(Charset::Utf8) {
            Filter::new(operation, Some(skipped as u64))?.run(input, sink)?;
        } else {
            let mut encoder = Filter::new(operation, None)?;
            self.decode(
                input,
                charset,
                &mut |text| encoder.feed(text, sink),
                &mut outcome,
                report,
            )?;
            encoder.finish(sink)?;
        }
        Ok(outcome)
    }

    /// The one charset in which the input can be streamed; `None` if its lines need a look.
    fn settled_charset(&self, input: &Input) -> Result<Option<Charset>, Failure> {
        let has_utf8_mark = matches!(Charset::from_bom(&input.head), Some((Charset::Utf8, _)));
        match (input.content, self.from) {
            (Content::Wide(marked), _) => Ok(Some(marked)),
            (_, Some(wide)) if wide.is_wide() => Ok(Some(wide)),
            (Content::Binary, None) => {
                Err(Failure::Text(Finding::new(Place::default(), ErrorKind::Binary.message())))
            }
            (Content::Unmarked(_), _) => {
                input.content.objection().map(Failure::Text).map_or(Ok(None), Err)
            }
            _ if self.by_line => Ok(None),
            _ if has_utf8_mark => Ok(Some(Charset::Utf8)),
            (_, Some(legacy)) if self.edits && legacy.is_single_byte() => Ok(None),
            (_, from) => Ok(from),
        }
    }

    fn decode(
        &self,
        input: &mut Input,
        charset: Option<Charset>,
        sink: Sink,
        outcome: &mut Outcome,
        report: &mut Report,
    ) -> Result<(), Failure> {
        let source = input.source;
        if let Some(charset) = charset {
            if charset.is_single_byte() && is_clearly_utf8(&input.head) {
                report.note(&source.path, "warning: this looks like UTF-8 already");
            }
            return Filter::new(Operation::ToUtf8(charset, self.options), Some(0))?
                .run(input, sink);
        }
        let mut guesser = Guesser { conversion: self, source, charset: self.from, outcome, report };
        let mut blocks = Blocks::new(input);
        while let Some((start, block)) = blocks.next()? {
            guesser.convert(start, block, sink)?;
        }
        Ok(())
    }
}

fn is_clearly_utf8(sample: &[u8]) -> bool {
    let is_valid = validate(sample).err().is_none_or(|error| error.kind == ErrorKind::Incomplete);
    is_valid && !sample.is_ascii() && {
        let guess = detect(sample, &[]);
        guess.charset == Charset::Utf8 && guess.confidence >= CERTAIN
    }
}

/// Converts the blocks of one source, and reports the lines that may have come out wrong.
struct Guesser<'a> {
    conversion: &'a Conversion,
    source: &'a Source,
    /// Of the whole source, once it is known.
    charset: Option<Charset>,
    outcome: &'a mut Outcome,
    report: &'a mut Report,
}

impl Guesser<'_> {
    fn convert(&mut self, start: Position, block: &[u8], sink: Sink) -> Result<(), Failure> {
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
            if self.conversion.from.is_some() && validate(bytes).is_err() {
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
