//! Decoding one character, by table 3-7 of the Unicode Standard. Ill-formed
//! bytes are cut into maximal subparts (definition D93b).
//!
//! ```
//! use u8x::{ErrorKind, utf8};
//!
//! let values: Vec<_> = utf8::units(b"\xD0\x96\xE2\x82!").map(|(_, unit)| unit.value).collect();
//! assert_eq!(values, [Ok('Ж'), Err(ErrorKind::CutShort), Ok('!')]);
//! ```

use crate::ErrorKind;

/// One character: a scalar value or a maximal ill-formed subpart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    /// The scalar value, or why the bytes are not one.
    pub value: Result<char, ErrorKind>,
    /// The length in bytes: 1 to 4, or 0 with [`ErrorKind::End`].
    pub len: usize,
}

impl Unit {
    /// The scalar value, with U+FFFD standing for ill-formed bytes.
    #[inline]
    pub fn or_replacement(self) -> char {
        self.value.unwrap_or(char::REPLACEMENT_CHARACTER)
    }
}

#[inline]
pub(crate) const fn is_continuation(byte: u8) -> bool {
    (byte as i8) < -0x40
}

/// Whether a lead from E0 to F4, its second byte and the one or two others make a character.
#[inline(always)]
pub(crate) fn is_well_formed<const N: usize>(lead: u8, second: u8, others: [u8; N]) -> bool {
    let in_range = match (N, u16::from_be_bytes([lead, second])) {
        (1, start) => matches!(start, 0xE0A0..0xEDA0 | 0xEE80..),
        (_, start) => matches!(start, 0xF090..0xF490),
    };
    in_range && others.iter().fold(second ^ 0x80, |all, byte| all | byte ^ 0x80) < 0x40
}

/// Decodes the first character of `bytes`.
#[inline(always)]
pub fn decode(bytes: &[u8]) -> Unit {
    let payload = |byte: u8| u32::from(byte & 0x3F);
    let (number, len) = match *bytes {
        [a @ ..0x80, ..] => (u32::from(a), 1),
        [a @ 0xC2..0xE0, b, ..] if is_continuation(b) => (u32::from(a & 0x1F) << 6 | payload(b), 2),
        [a @ 0xE0..0xF0, b, c, ..] if is_well_formed(a, b, [c]) => {
            (u32::from(a & 0x0F) << 12 | payload(b) << 6 | payload(c), 3)
        }
        [a @ 0xF0..0xF5, b, c, d, ..] if is_well_formed(a, b, [c, d]) => {
            (u32::from(a & 0x07) << 18 | payload(b) << 12 | payload(c) << 6 | payload(d), 4)
        }
        _ => return ill_formed(bytes),
    };
    let value = Ok(char::from_u32(number).unwrap_or(char::REPLACEMENT_CHARACTER));
    Unit { value, len }
}

#[inline(always)]
fn ill_formed(bytes: &[u8]) -> Unit {
    let (why, len) = diagnose(bytes);
    Unit { value: Err(why), len }
}

/// The fault and length of the subpart that starts `bytes`, which is known not to be a character.
#[cold]
fn diagnose(bytes: &[u8]) -> (ErrorKind, usize) {
    match *bytes {
        [] => (ErrorKind::End, 0),
        [..0xC0, ..] => (ErrorKind::StrayContinuation, 1),
        [0xC0 | 0xC1, ..] | [0xE0, 0x80..0xA0, ..] | [0xF0, 0x80..0x90, ..] => {
            (ErrorKind::Overlong, 1)
        }
        [0xED, 0xA0..0xC0, ..] => (ErrorKind::Surrogate, 1),
        [0xF4, 0x90..0xC0, ..] | [0xF5..0xF8, ..] => (ErrorKind::TooLarge, 1),
        [0xF8..0xFE, ..] => (ErrorKind::ObsoleteForm, 1),
        [0xFE | 0xFF, ..] => (ErrorKind::InvalidByte, 1),
        [_, ref rest @ ..] => {
            let tail = rest.iter().take_while(|&&byte| is_continuation(byte)).count();
            let why = if tail == rest.len() { ErrorKind::Incomplete } else { ErrorKind::CutShort };
            (why, 1 + tail)
        }
    }
}

/// Decodes the last character of `bytes`, cutting them as [`decode`] would from the start.
#[inline]
pub fn decode_last(bytes: &[u8]) -> Unit {
    decode(&bytes[char_start(bytes, bytes.len().saturating_sub(1))..])
}

/// The start of the character that holds byte `offset`, or the text's length from there on.
#[inline]
pub fn char_start(text: &[u8], offset: usize) -> usize {
    match text.get(offset) {
        None => text.len(),
        Some(&byte) if is_continuation(byte) => start_of_continuation(text, offset),
        Some(_) => offset,
    }
}

fn start_of_continuation(text: &[u8], offset: usize) -> usize {
    (offset.saturating_sub(3)..offset)
        .rfind(|&at| !is_continuation(text[at]))
        .filter(|&lead| lead + decode(&text[lead..]).len > offset)
        .unwrap_or(offset)
}

/// The length of `text` without a last character that more bytes could complete.
pub(crate) fn complete_len(text: &[u8]) -> usize {
    let start = char_start(text, text.len().saturating_sub(1));
    match text.get(start) {
        Some(&lead @ 0xC2..=0xF4) if text.len() - start < lead.leading_ones() as usize => start,
        _ => text.len(),
    }
}

/// The scalar value with this number, or why there is none.
#[inline]
pub fn scalar(code_point: u32) -> Result<char, ErrorKind> {
    char::from_u32(code_point).ok_or(match code_point {
        0xD800..0xE000 => ErrorKind::Surrogate,
        _ => ErrorKind::TooLarge,
    })
}

/// Whether `c` passes the filter of PHP's `String_Multibyte`, which refuses
/// the byte order mark and the private use areas.
pub fn is_plain(c: char) -> bool {
    !matches!(c, '\u{E000}'..='\u{F8FF}' | '\u{FEFF}' | '\u{F0000}'..)
}

/// The characters of `text` with their byte offsets, from either end.
#[inline]
pub fn units(text: &[u8]) -> Units<'_> {
    Units { rest: text, offset: 0 }
}

/// The iterator that [`units`] returns.
#[derive(Clone, Debug)]
pub struct Units<'a> {
    rest: &'a [u8],
    offset: usize,
}

impl Iterator for Units<'_> {
    type Item = (usize, Unit);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        let (offset, unit) = (self.offset, decode(self.rest));
        self.rest = &self.rest[unit.len..];
        self.offset += unit.len;
        Some((offset, unit))
    }
}

impl DoubleEndedIterator for Units<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        let unit = decode_last(self.rest);
        self.rest = &self.rest[..self.rest.len() - unit.len];
        Some((self.offset + self.rest.len(), unit))
    }
}
