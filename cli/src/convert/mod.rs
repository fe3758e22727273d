//! `u8x convert`: decodes to UTF-8 by a named charset or by guesses, and encodes from there.

use u8x::charset::{self, Charset};
use u8x::detect::detect;
use u8x::stream::Operation;
use u8x::validate::validate;
use u8x::{ErrorKind, Policy};

use crate::arguments::Convert;
use crate::blocks::Blocks;
use crate::filter::{Filter, Sink};
use crate::guesser::{CERTAIN, Guesser};
use crate::input::{Content, Input, unmarked};
use crate::report::{Failure, Finding, Place, Report};
use crate::rewrite::Outcome;

pub fn list_charsets(report: &mut Report) -> Result<(), Failure> {
    Charset::ALL.iter().try_for_each(|charset| report.print(charset.name()))
}

pub struct Conversion {
    /// `None` stands for auto.
    pub from: Option<Charset>,
    to: Charset,
    pub by_line: bool,
    pub candidates: Vec<Charset>,
    pub options: charset::Options,
    edits: bool,
    pub force: bool,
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
            (Content::Unmarked(wide), _) => Err(Failure::Text(unmarked(wide))),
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
        let mut guesser = Guesser::new(self, source, outcome, report);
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
