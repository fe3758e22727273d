//! Counting and slicing by character. Any bytes are accepted: each maximal
//! ill-formed subpart is one character.
//!
//! ```
//! let text = "Привет".as_bytes();
//! assert_eq!(u8x::slice::length(text), 6);
//! assert_eq!(&text[u8x::slice::substr(text, -3, Some(2))], "ве".as_bytes());
//! ```

pub mod cut;
mod kernel;
mod splice;

pub use splice::substr_replace;

use core::ops::Range;

use crate::scan::skip::{SHORT, short_substr, take_valid};
use crate::scan::validate::{Counted, count_leads, count_valid};
use crate::{Error, utf8, validate};

/// Below this many characters, stepping costs less than a call to a kernel.
const FEW: usize = 4;

/// Up to this many characters, finding the last costs less than counting stretches of them.
const NEAR: usize = 256;

/// How far scalar code goes on after ill-formed bytes, which tend to come together.
const DAMAGED_STRETCH: usize = 64;

/// The number of characters.
#[inline]
pub fn length(text: &[u8]) -> usize {
    let Counted { len, chars } = count_valid(text);
    if len == text.len() { chars } else { chars + damaged_length(&text[len..]) }
}

#[cold]
fn damaged_length(mut text: &[u8]) -> usize {
    let mut total = 0;
    while !text.is_empty() {
        let (damaged, rest) = text.split_at(utf8::char_start(text, DAMAGED_STRETCH));
        let Counted { len, chars } = count_valid(rest);
        total += utf8::units(damaged).count() + chars;
        text = &rest[len..];
    }
    total
}

/// The number of characters, or the first ill-formed subpart, in one pass.
#[inline]
pub fn strict_length(text: &[u8]) -> Result<usize, Error> {
    let Counted { len, chars } = count_valid(text);
    validate::fault_at(text, len).map(|()| chars)
}

/// The number of characters of text known to be valid. For other text, some number up to its length.
#[inline]
pub fn trusted_length(text: &[u8]) -> usize {
    count_leads(text)
}

/// The offset `count` characters from the start, or how many are missing.
#[inline]
pub(crate) fn skip(text: &[u8], count: usize) -> Result<usize, usize> {
    let Counted { len, chars } = match count {
        0 => return Ok(0),
        1 if !text.is_empty() => return Ok(utf8::decode(text).len),
        1..=NEAR => take_valid(text, count),
        _ => return skip_far(text, count),
    };
    if chars == count { Ok(len) } else { step(text, len, count - chars) }
}

fn skip_far(text: &[u8], mut count: usize) -> Result<usize, usize> {
    let mut at = 0;
    while count > NEAR {
        if at == text.len() {
            return Err(count);
        }
        // `count` bytes cannot hold too many characters, and hold at least a quarter of them.
        let end = utf8::char_start(text, at.saturating_add(count));
        count -= length(&text[at..end]);
        at = end;
    }
    skip(&text[at..], count).map(|rest| at + rest)
}

/// Goes `count` characters on from `at`, one at a time.
#[inline(never)]
fn step(text: &[u8], mut at: usize, mut count: usize) -> Result<usize, usize> {
    while count > 0 && at < text.len() {
        at += utf8::decode(&text[at..]).len;
        count -= 1;
    }
    if count == 0 { Ok(at) } else { Err(count) }
}

/// The offset `count` characters before the end, or how many are missing.
pub(crate) fn skip_back(text: &[u8], mut count: usize) -> Result<usize, usize> {
    let mut at = text.len();
    while count > 0 && at > 0 {
        if count <= FEW {
            at -= utf8::decode_last(&text[..at]).len;
            count -= 1;
        } else {
            let start = utf8::char_start(text, at.saturating_sub(count));
            count -= length(&text[start..at]);
            at = start;
        }
    }
    if count == 0 { Ok(at) } else { Err(count) }
}

/// The byte offset of character `index`, counted from the end if negative.
/// The index one past the last character gives the text's length.
pub fn index_to_offset(text: &[u8], index: isize) -> Option<usize> {
    match index {
        0.. => skip(text, index.unsigned_abs()).ok(),
        _ => skip_back(text, index.unsigned_abs()).ok(),
    }
}

/// The index of the character that holds byte `offset`.
/// The text's length gives the number of characters.
pub fn offset_to_index(text: &[u8], offset: usize) -> Option<usize> {
    (offset <= text.len()).then(|| length(&text[..utf8::char_start(text, offset)]))
}

/// The bytes of `count` characters from `start`, cut off at the ends of the text.
///
/// A negative `start` counts from the end; a negative `count` leaves that many
/// characters off the end; `None` takes the rest.
#[inline]
pub fn substr(text: &[u8], start: isize, count: Option<isize>) -> Range<usize> {
    if text.len() < SHORT
        && let Some(range) = short_substr(text, start, count.unwrap_or(isize::MAX))
    {
        return range.start.into()..range.end.into();
    }
    walk_to_substr(text, start, count)
}

#[inline(never)]
fn walk_to_substr(text: &[u8], start: isize, count: Option<isize>) -> Range<usize> {
    let clamped = |text: &[u8], index: isize| {
        index_to_offset(text, index).unwrap_or(if index < 0 { 0 } else { text.len() })
    };
    let from = clamped(text, start);
    let rest = &text[from..];
    match count {
        Some(count) if count < rest.len() as isize => from..from + clamped(rest, count),
        _ => from..text.len(),
    }
}
