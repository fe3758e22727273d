//! Takes a literal back to the bytes that its column stored.
//!
//! The server converted those from the column's declared charset to the dump's. Where the
//! declaration lies, that was a misreading, and it has to be undone before the bytes can be judged.

use u8x::charset::Charset;
use u8x::column::ServerCharset;
use u8x::validate::{is_ascii, validate};
use u8x::{Policy, Writer, utf8};

/// Longer values are rewritten piece by piece, so as not to be held twice.
pub const PIECE: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// The stored bytes; but in UTF-8 for a column in UTF-16 or the like.
    Stored,
    /// UTF-8 that the server made, and whose stored bytes cannot be told.
    Text,
    /// In a charset that only the server knows.
    Unknown,
}

/// The charset in which [`Form::Stored`] values of a column are declared to be.
pub fn judged_charset(declared: ServerCharset) -> ServerCharset {
    if declared.standard().is_some_and(Charset::is_wide) {
        ServerCharset::UTF8MB4
    } else {
        declared
    }
}

pub fn is_unicode(charset: ServerCharset) -> bool {
    judged_charset(charset).standard() == Some(Charset::Utf8)
}

/// The charset that the server converted a value of this column to, if it did.
pub fn converted_to(
    literal: Option<ServerCharset>,
    declared: ServerCharset,
) -> Option<ServerCharset> {
    let is_raw = |charset| charset == ServerCharset::BINARY;
    literal.filter(|&literal| literal != declared && !is_raw(literal) && !is_raw(declared))
}

/// In a dump that names no charset, this tells converted text from UTF-16 as it was stored.
fn is_plain_text(value: &[u8]) -> bool {
    validate(value).is_ok() && value.iter().all(|&byte| byte >= b'\t')
}

/// Makes sure of `length` bytes in `room`. Those that are never written take no memory.
pub fn reserve(room: &mut Vec<u8>, length: usize) -> Writer<'_> {
    if room.len() < length {
        *room = vec![0; length.next_power_of_two()];
    }
    Writer::new(room)
}

#[derive(Default)]
pub struct Restorer {
    room: Vec<u8>,
}

impl Restorer {
    /// Rewrites `value`, a literal in the charset `literal` for a column in `declared`.
    pub fn restore(
        &mut self,
        value: &mut Vec<u8>,
        literal: Option<ServerCharset>,
        declared: ServerCharset,
    ) -> Form {
        let Some(dumped) = converted_to(literal, declared) else {
            return match declared.standard() {
                // The letters of swe7 are where ASCII has brackets.
                None if !is_ascii(value) || declared.name() == "swe7" => Form::Unknown,
                Some(wide) if wide.is_wide() && (literal.is_some() || !is_plain_text(value)) => {
                    if self.decode(value, declared) {
                        Form::Stored
                    } else {
                        Form::Unknown
                    }
                }
                _ => Form::Stored,
            };
        };
        if is_ascii(value) {
            return Form::Stored;
        }
        let is_text = match dumped.standard() {
            Some(Charset::Utf8) => validate(value).is_ok(),
            _ => self.decode(value, dumped),
        };
        // What is not in the dump's charset was never converted to it.
        match !is_text || is_unicode(declared) || self.encode(value, declared) {
            true => Form::Stored,
            false => Form::Text,
        }
    }

    fn decode(&mut self, value: &mut Vec<u8>, charset: ServerCharset) -> bool {
        let mut out = reserve(&mut self.room, 3 * value.len());
        let is_decoded = charset.decode(value, Policy::Strict, &mut out).is_ok();
        if is_decoded {
            out.written().clone_into(value);
        }
        is_decoded
    }

    /// The result is never longer, so each piece can go where earlier ones were.
    fn encode(&mut self, value: &mut Vec<u8>, charset: ServerCharset) -> bool {
        if value.len() > PIECE && !charset.encode(value, &mut Writer::new(&mut [])) {
            return false;
        }
        let (mut read, mut written) = (0, 0);
        while read < value.len() {
            let end = utf8::char_start(value, value.len().min(read + PIECE));
            let mut out = reserve(&mut self.room, 1024 + end - read);
            if !charset.encode(&value[read..end], &mut out) {
                return false;
            }
            value[written..][..out.len()].copy_from_slice(out.written());
            (read, written) = (end, written + out.len());
        }
        value.truncate(written);
        true
    }
}

/// Windows-1251 has no byte 98, so the server dumps the UTF-8 of "И" in such a column as "Р?".
/// If `value` is UTF-8 but for that, returns it whole, and whether it has any other letter.
pub fn with_lost_bytes(value: &[u8]) -> Option<(Vec<u8>, bool)> {
    let mut at = validate(value).err()?.offset;
    let is_near = |at: usize| value[at..].iter().take(4).any(|&byte| byte == b'?');
    if !is_near(at) {
        return None;
    }
    let (mut whole, mut has_other) = (value.to_vec(), !is_ascii(&value[..at]));
    loop {
        let lost = at + utf8::decode(&whole[at..]).len;
        *whole.get_mut(lost).filter(|byte| **byte == b'?')? = 0x98;
        let Err(error) = validate(&whole[at..]) else {
            has_other |= !is_ascii(&whole[lost + 1..]);
            return Some((whole, has_other));
        };
        has_other |= error.offset > 0 && !is_ascii(&whole[lost + 1..at + error.offset]);
        at += error.offset;
    }
}

/// Whether [`with_lost_bytes`] applies to values in `literal` for this column.
pub fn may_lose_bytes(literal: Option<ServerCharset>, declared: ServerCharset) -> bool {
    declared.standard() == Some(Charset::Cp1251) && converted_to(literal, declared).is_some()
}
