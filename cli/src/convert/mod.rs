//! `u8x convert`: decodes to UTF-8 by a named charset or by guesses, and encodes from there.
//!
//! In a pipe with `-f` that is all. Elsewhere a source is a document too: its declarations are read
//! and rewritten, serialized data keeps its lengths, and an SQL dump is refused.

mod company;
mod declared;
mod evidence;
mod guesser;
pub mod names;
mod serialized;
mod settings;

use company::CERTAIN;
pub use declared::Declared;
use declared::Redeclarer;
use guesser::Guesser;
use serialized::{Parts, escaped_string};
pub use settings::Conversion;
use u8x::charset::Charset;
use u8x::detect::detect;
use u8x::stream::Operation;
use u8x::validate::validate;
use u8x::{ErrorKind, Policy};

use crate::blocks::{Block, Blocks};
use crate::content::{Content, is_ascii, is_dump, is_utf8, starts_serialized};
use crate::filter::{Filter, Sink};
use crate::finding::{Failure, Finding, Place, is_legacy};
use crate::input::Input;
use crate::journal::Journal;
use crate::position::Columns;
use crate::report::Report;
use crate::walk::Origin;

const DUMP: &str = "an SQL dump, which plain conversion would damage; see `u8x sql convert`";

pub fn list_charsets(report: &mut Report) -> Result<(), Failure> {
    Charset::ALL.iter().try_for_each(|charset| report.print(charset.iconv_name()))
}

/// What is at stake with a source.
#[derive(Clone, Copy, PartialEq)]
pub enum Stake {
    /// It stays as it is, and the result goes elsewhere.
    Copy,
    /// The result replaces it.
    Overwrite,
    /// The same, and all of it is valid UTF-8.
    OverwriteUtf8,
}

impl Conversion {
    pub fn run(
        &self,
        input: &mut Input,
        stake: Stake,
        sink: Sink,
        journal: &mut Journal,
    ) -> Result<(), Failure> {
        let known = self.known_charset(input, stake)?;
        // No legacy charset has the mark, and UTF-16 and UTF-32 write their own.
        if !self.writes_utf8() && !self.reads_wide() {
            input.skip_utf8_mark();
        }
        let is_piped = self.from.is_some() && input.source.origin == Origin::StandardInput;
        let is_filter = stake == Stake::Copy && (is_piped || self.mimics_iconv);
        if let Some(from) = known.or(self.from).filter(|_| stake == Stake::Copy) {
            if is_legacy(from) && !self.by_line && is_clearly_utf8(&input.head) {
                journal.report.note(journal.path, "warning: this looks like UTF-8 already");
            }
            if is_filter && from != self.to && is_dump(&input.head, journal.path) {
                journal.report.note(journal.path, &format!("warning: {DUMP}"));
            }
            if is_filter && !self.by_line && !self.decodes_entities {
                return self.stream(input, from, sink);
            }
        }
        self.convert_blocks(
            input,
            Guesser::new(self, known, stake != Stake::Copy),
            !is_filter,
            sink,
            journal,
        )
    }

    /// The charset that the source shows beyond doubt, whatever `-f` says.
    fn known_charset(&self, input: &Input, stake: Stake) -> Result<Option<Charset>, Failure> {
        match (input.content, self.from) {
            (Content::Wide(marked), _) => Ok(Some(marked)),
            _ if stake == Stake::OverwriteUtf8 => Ok(Some(Charset::Utf8)),
            _ if self.reads_wide() => Ok(None),
            (Content::Binary, None) => Err(Finding::of_all(ErrorKind::Binary.message()).into()),
            (Content::Unmarked(guess), None) if !guess.is_doubtful() => Ok(Some(guess.charset)),
            (content, _) => match content.objection() {
                Some(objection) => Err(objection.into()),
                None => {
                    Ok(input.has_utf8_mark().then_some(Charset::Utf8).filter(|_| !self.by_line))
                }
            },
        }
    }

    fn stream(&self, input: &mut Input, from: Charset, sink: Sink) -> Result<(), Failure> {
        let (decode, skipped) = (Operation::ToUtf8(from, self.decoding()), Some(input.skipped()));
        let encode = self.encoder();
        if self.writes_utf8() || from == Charset::Utf8 && !self.approximates {
            return Filter::new(if self.writes_utf8() { decode } else { encode }, skipped)?
                .run(input, sink);
        }
        let mut encoder = Filter::new(encode, None)?;
        Filter::new(decode, skipped)?.run(input, &mut |text| encoder.feed(text, sink))?;
        encoder.finish(sink)
    }

    fn convert_blocks(
        &self,
        input: &mut Input,
        mut guesser: Guesser,
        is_document: bool,
        sink: Sink,
        journal: &mut Journal,
    ) -> Result<(), Failure> {
        let mut encoder = Filter::new(self.encoder(), Some(input.skipped()))?;
        let mut redeclarer = Redeclarer::new(self.to, self.keeps_declarations);
        let mut blocks = Blocks::unless(input, starts_serialized);
        let parts_of: fn(&[u8]) -> Parts =
            if is_document { |text| Parts::of(text) } else { |text| Parts::plain(text) };
        let mut is_sql = false;
        while let Some(block) = blocks.next()? {
            is_sql |= is_document && block.is_first() && is_dump(block.bytes, journal.path);
            if is_sql {
                if !self.leaves_alone(block.bytes) {
                    return Err(Finding::of_all(DUMP).into());
                }
                sink(block.bytes)?;
                continue;
            }
            let parts = parts_of(block.bytes);
            if is_document && !parts.has_serialized() && block.is_first() {
                guesser.declared = Declared::all_in(block, journal.path);
            }
            let mut text = guesser.decode(block, &parts, journal)?;
            if self.decodes_entities {
                text = decode_entities(&parts_of(&text), journal).into();
            }
            if text != block.bytes || !self.writes_utf8() {
                self.guard_declarations(block, &parts, journal)?;
                self.guard_lengths(block, &parts, is_document, journal)?;
            }
            if is_document
                && let Some(redeclared) =
                    redeclarer.pass(&text, block, parts.has_serialized(), journal)?
            {
                text = redeclared.into();
            }
            if text != block.bytes {
                encoder.forget_offsets();
            }
            if self.writes_utf8() {
                sink(&text)?;
            } else if parts.has_serialized() {
                encoder.finish(sink)?;
                sink(&self.encode_strings(block, &text)?)?;
            } else {
                encoder.feed(&text, sink)?;
            }
        }
        if self.writes_utf8() { Ok(()) } else { encoder.finish(sink) }
    }

    /// Whether `text` is its own result.
    fn leaves_alone(&self, text: &[u8]) -> bool {
        let fits =
            if self.writes_utf8() { is_utf8(text) } else { is_ascii(text) && !self.to.is_wide() };
        fits && !self.decodes_entities
    }

    /// Beside serialized data a declaration is not rewritten, as it may be inside a string.
    fn guard_declarations(
        &self,
        block: Block,
        parts: &Parts,
        journal: &mut Journal,
    ) -> Result<(), Failure> {
        if !parts.has_serialized() || starts_serialized(block.bytes) || self.keeps_declarations {
            return Ok(());
        }
        let declared = Declared::all_in(block, journal.path);
        match declared.iter().find(|declared| declared.charset != Some(self.to)) {
            Some(stale) => {
                journal.doubt(&stale.but("holds serialized data, so that stays as it is"))
            }
            None => Ok(()),
        }
    }

    /// Doubts a conversion that would break a length which it cannot mend.
    fn guard_lengths(
        &self,
        block: Block,
        parts: &Parts,
        is_document: bool,
        journal: &mut Journal,
    ) -> Result<(), Failure> {
        let changes = |&byte: &u8| !byte.is_ascii() || self.decodes_entities && byte == b'#';
        let escaped = || escaped_string(block.bytes).filter(|_| is_document);
        let Some(at) = parts.endangered(changes).or_else(escaped) else { return Ok(()) };
        let reason = "serialized PHP data that is malformed or set in other text; \
                      converting leaves its lengths wrong";
        journal.doubt(&Finding::new(Place::line(block.cursor().move_to(at).line), reason))
    }

    /// Encodes `text`, the decoded `block`, which holds serialized data.
    fn encode_strings(&self, block: Block, text: &[u8]) -> Result<Vec<u8>, Failure> {
        if self.to.is_wide() {
            return Err(
                Finding::of_all("serialized PHP data, which cannot be UTF-16 or UTF-32").into()
            );
        }
        let encoded = Parts::of(text).rewrite(&mut |text, out| self.encode(text, out));
        Ok(encoded
            .map_err(|error| Finding::of_error_in(block.start, text, Columns::Utf8, error))?)
    }
}

/// An entity that names no character stays, so that nothing is lost.
fn decode_entities(parts: &Parts, journal: &mut Journal) -> Vec<u8> {
    let decoded = parts.rewrite(&mut |text, out| u8x::entities::decode(text, Policy::Keep, out));
    let decoded = decoded.unwrap_or_else(|_| parts.text.into());
    if decoded != parts.text {
        journal.add_detail("entities");
    }
    decoded
}

fn is_clearly_utf8(head: &[u8]) -> bool {
    let whole = match validate(head) {
        Err(error) if error.kind == ErrorKind::Incomplete => &head[..error.offset],
        Err(_) => return false,
        Ok(()) => head,
    };
    !whole.is_ascii() && {
        let guess = detect(whole, &[]);
        guess.charset == Charset::Utf8 && guess.confidence >= CERTAIN
    }
}
