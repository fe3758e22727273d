//! Converts one stored value as its column's decision says.

use u8x::charset::Charset;
use u8x::column::Reading;
use u8x::serialized::{is_serialized, mend, rewrite_strings};
use u8x::validate::{is_ascii, validate};
use u8x::{ErrorKind, Policy, Writer, entities};

use super::decision::Decision;
use super::stored::{Form, PIECE, judged_charset, reserve};

/// What was found of serialized PHP in a value.
#[derive(Clone, Copy, PartialEq)]
pub enum Lengths {
    /// They were right, or it has none.
    Right,
    Mended,
    /// They were wrong before, and stay so.
    Broken,
}

pub struct Converted<'a> {
    pub text: &'a [u8],
    /// What the value was.
    pub kind: Reading,
    pub lengths: Lengths,
}

#[derive(Default)]
pub struct Converter {
    converted: Vec<u8>,
    decoded: Vec<u8>,
    mended: Vec<u8>,
}

impl Converter {
    pub fn convert<'a>(
        &'a mut self,
        value: &'a [u8],
        form: Form,
        decision: &Decision,
    ) -> Result<Converted<'a>, ErrorKind> {
        let (reading, declared) = (decision.reading(), judged_charset(decision.declared));
        let (mut text, kind) = match (form, reading.sole_charset()) {
            (Form::Unknown, _) => return Err(ErrorKind::UnknownCharset),
            (_, Some(Charset::Binary)) => {
                return Ok(Converted { text: value, kind: reading, lengths: Lengths::Right });
            }
            (_, sole) if is_ascii(value) && !sole.is_some_and(reads_ascii_otherwise) => {
                (value, Reading::of(Charset::Ascii))
            }
            (Form::Text, _) => (value, Reading::of(declared.standard().unwrap_or(Charset::Utf8))),
            (_, Some(Charset::Utf8)) if validate(value).is_ok() => (value, reading),
            _ => {
                let mut kind = reading;
                let text = write(&mut self.converted, 3 * value.len(), |out| {
                    reading
                        .convert(value, declared, decision.options.policy(), out)
                        .map(|found| kind = found)
                })?;
                (text, kind)
            }
        };
        let mut lengths = Lengths::Right;
        if kind.has_binary() {
            return Ok(Converted { text, kind, lengths });
        }
        if looks_serialized(text) && !is_serialized(text) {
            match write(&mut self.mended, 2 * text.len(), |out| mend(text, out)) {
                Ok(mended) => (text, lengths) = (mended, Lengths::Mended),
                Err(_) if text[1] == b':' => lengths = Lengths::Broken,
                Err(_) => {}
            }
        }
        if decision.options.entities == Some(true) {
            text = write(&mut self.decoded, text.len(), |out| decode_entities(text, out))?;
        }
        Ok(Converted { text, kind, lengths })
    }
}

/// A reference to no character stays as it is.
fn decode_entities(text: &[u8], out: &mut Writer) -> Result<(), u8x::Error> {
    match is_serialized(text) {
        true => {
            rewrite_strings(text, &mut |text, out| entities::decode(text, Policy::Keep, out), out)
        }
        false => entities::decode(text, Policy::Keep, out),
    }
}

fn reads_ascii_otherwise(charset: Charset) -> bool {
    charset.is_wide() || charset == Charset::Iso2022Jp
}

/// Runs `rewrite` into `room`, again if `expected` bytes were too few.
fn write(
    room: &mut Vec<u8>,
    mut expected: usize,
    mut rewrite: impl FnMut(&mut Writer) -> Result<(), u8x::Error>,
) -> Result<&[u8], ErrorKind> {
    loop {
        let mut out = reserve(room, expected + 1024);
        rewrite(&mut out).map_err(|error| error.kind)?;
        expected = out.len();
        if out.is_complete() {
            return Ok(&room[..expected]);
        }
    }
}

/// Whether `text` starts and ends as a serialized string, array or object does, or as a session.
fn looks_serialized(text: &[u8]) -> bool {
    let starts = |text: &[u8]| {
        matches!(text, [b'a' | b's' | b'O' | b'C' | b'i' | b'b' | b'd', b':', b'0'..=b'9', ..])
    };
    let after_name =
        || text.iter().take(64).position(|&byte| byte == b'|').map(|at| &text[at + 1..]);
    matches!(text.trim_ascii_end(), [.., b'"', b';'] | [.., b'}'] | [.., b'0'..=b'9' | b'N', b';'])
        && (starts(text) || after_name().is_some_and(starts))
}

/// The pieces of a long value that can be converted each by itself, so that it is held only once.
pub fn pieces<'a>(
    value: &'a [u8],
    form: Form,
    decision: &Decision,
) -> Option<std::slice::Chunks<'a, u8>> {
    let can_split = value.len() > PIECE
        && form == Form::Stored
        && decision.reading().sole_charset().is_some_and(Charset::is_single_byte)
        && decision.options.entities != Some(true)
        && !looks_serialized(value);
    can_split.then(|| value.chunks(PIECE))
}
