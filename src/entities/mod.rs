//! Numeric character references, such as `&#1241;`: what a browser sends from a form for a
//! character that the page's charset lacks. They are read as in the HTML Standard, section 13.2.5.
//!
//! ```
//! use u8x::charset::Charset;
//! use u8x::{Policy, entities};
//!
//! let stored = "С&#1241;лем &#60;3".as_bytes();
//! let text = u8x::collect(32, |out| entities::decode(stored, Policy::Strict, out))?;
//! assert_eq!(text, "Сәлем &#60;3".as_bytes());
//!
//! let again = u8x::collect(32, |out| entities::encode(&text, Charset::Cp1251, Policy::Strict, out))?;
//! assert_eq!(again, stored);
//! # Ok::<(), u8x::Error>(())
//! ```

use core::ops::Range;

use crate::base::writer::decimal;
use crate::charset::{self, Charset};
use crate::scan::validate::ascii_prefix;
use crate::validate::scrub;
use crate::{Error, ErrorKind, Policy, Writer, utf8};

/// Turns each reference above U+007F into its character. All others stay as they are, named ones
/// too, so no `<` or `&` is ever made.
///
/// As in HTML, the `;` may be missing, `&#128;` to `&#159;` are read as Windows-1252, and a
/// surrogate or a number past U+10FFFF is U+FFFD. With [`Policy::Keep`] those two stay as they are.
pub fn decode(text: &[u8], policy: Policy, out: &mut Writer) -> Result<(), Error> {
    let mut copied = 0;
    for start in memchr::memchr_iter(b'&', text) {
        let Some((number @ 0x80.., len)) = reference(&text[start..], policy) else { continue };
        let replacement = (!policy.keeps_bytes()).then_some(char::REPLACEMENT_CHARACTER);
        let Some(c) = meaning(number).or(replacement) else { continue };
        copy(text, copied..start, policy, out)?;
        out.push_char(c);
        copied = start + len;
    }
    copy(text, copied..text.len(), policy, out)
}

/// Writes each character that `charset` lacks as a decimal reference. The result is still UTF-8,
/// ready for [`charset::from_utf8`]. ASCII stays as it is, `&` too.
///
/// `policy` is for bad bytes, and for the controls from U+0080 to U+009F whose references HTML
/// would read as other characters.
pub fn encode(
    text: &[u8],
    charset: Charset,
    policy: Policy,
    out: &mut Writer,
) -> Result<(), Error> {
    // What is wrong with a charset is wrong for the empty text too.
    charset::from_utf8(&[], charset, charset::Options::default(), &mut Writer::new(&mut []))?;
    // Big5 searches a long list for all but Han, so the last answers are remembered.
    let mut answers = [('\0', true); 64];
    let mut holds = |c: char| {
        let answer = &mut answers[c as usize % 64];
        if answer.0 != c {
            *answer = (c, charset.holds(c));
        }
        answer.1
    };
    let (mut copied, mut at) = (0, 0);
    while let Some(&byte) = text.get(at) {
        if byte.is_ascii() {
            at += if text.get(at + 1).is_some_and(u8::is_ascii) {
                ascii_prefix(&text[at..])
            } else {
                1
            };
            continue;
        }
        let (start, unit) = (at, utf8::decode(&text[at..]));
        at += unit.len;
        let value = match unit.value {
            Ok(c) if holds(c) => continue,
            Ok(c) if meaning(c.into()) != Some(c) => Err(ErrorKind::Unmappable),
            value => value,
        };
        if value.is_err() && policy.keeps_bytes() {
            continue;
        }
        out.push(&text[copied..start]);
        copied = at;
        match policy.char_for(value, start)? {
            Some(c) if holds(c) => out.push_char(c),
            Some(c) => push_reference(c, out),
            None => {}
        }
    }
    out.push(&text[copied..]);
    Ok(())
}

fn copy(text: &[u8], part: Range<usize>, policy: Policy, out: &mut Writer) -> Result<(), Error> {
    // An unfinished character is cut short, not incomplete, if a reference follows it.
    let in_whole_text = |error: Error| {
        let offset = part.start + error.offset;
        utf8::decode(&text[offset..]).value.err().unwrap_or(error.kind).at(offset)
    };
    scrub(&text[part.clone()], policy, out).map_err(in_whole_text)
}

/// The number and length of the reference that starts `text`, which starts with `&`.
fn reference(text: &[u8], policy: Policy) -> Option<(u32, usize)> {
    let units = utf8::units(text).skip(1);
    let mut chars =
        units.filter_map(|(at, unit)| Some((policy.seen(unit)?, at + unit.len))).peekable();
    chars.next_if(|next| next.0 == '#')?;
    let radix = if chars.next_if(|next| matches!(next.0, 'x' | 'X')).is_some() { 16 } else { 10 };
    let mut found = None;
    for (c, end) in chars {
        let Some(digit) = c.to_digit(radix) else {
            return found.map(|(number, len)| (number, if c == ';' { end } else { len }));
        };
        let number: u32 = found.map_or(0, |(number, _)| number);
        found = Some((number.saturating_mul(radix).saturating_add(digit), end));
    }
    found
}

/// The character that HTML reads for a number above U+007F, if there is one.
fn meaning(number: u32) -> Option<char> {
    let in_windows = u8::try_from(number).ok().and_then(|byte| Charset::Cp1252.decode_byte(byte));
    in_windows.or(char::from_u32(number))
}

fn push_reference(c: char, out: &mut Writer) {
    out.push(b"&#");
    out.push(decimal(c as usize, &mut [0; 20]));
    out.push_byte(b';');
}
