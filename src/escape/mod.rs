//! Rewriting JavaScript source in ASCII, so that it means the same under any charset.
//!
//! A character becomes `\uXXXX`, which ECMA-262 allows in strings, templates, regular expressions
//! and names. It allows none between tokens, so white space there becomes its ASCII kin.
//!
//! ```
//! let source = "var é = 'ж😀';".as_bytes();
//! let ascii = u8x::collect(64, |out| u8x::escape::escape_js(source, u8x::Policy::Strict, out))?;
//! assert_eq!(ascii, br"var \u00e9 = '\u0436\ud83d\ude00';");
//! # Ok::<(), u8x::Error>(())
//! ```

mod grammar;
mod lexer;
mod readings;
#[rustfmt::skip]
mod table;

use lexer::{Lexer, OTHER, SEPARATOR, SPACE};
use readings::Readings;
use table::{FAR_NAME_BOUNDS, SPACE_SEPARATORS};

use crate::{Error, Policy, Writer, utf8};

const BOM: char = '\u{FEFF}';

/// Writes `source` with only ASCII characters, keeping the values that it computes.
///
/// What a script reads of its own text does change: `String.raw`, `RegExp.source`,
/// `Function.toString`. Where only a parser could tell whether a character is in a literal, and
/// its spelling depends on that, the error is [`Ambiguous`](crate::ErrorKind::Ambiguous).
pub fn escape_js(source: &[u8], policy: Policy, out: &mut Writer) -> Result<(), Error> {
    let (mut readings, start) = (Readings::new(), out.len());
    let mut after_backslash = false;
    for (offset, unit) in utf8::units(source) {
        let c = match policy.char_for(unit.value, offset)? {
            None => continue,
            // A space in its place would spoil a `#!` line.
            Some(BOM) if out.len() == start => continue,
            Some(c) => c,
        };
        let seen = stand_in(c);
        readings.look_at(seen);
        let mut ask = |question| readings.ask(question, offset);
        match seen {
            _ if c.is_ascii() => out.push_byte(seen),
            _ if unit.value.is_err() && policy.keeps_bytes() => {
                out.push(&source[offset..][..unit.len])
            }
            // After a backslash a separator continues a literal on the next line, as a newline does.
            SEPARATOR if after_backslash || !ask(Lexer::is_in_literal)? => out.push_byte(b'\n'),
            SPACE if !ask(Lexer::is_in_literal)? => out.push_byte(b' '),
            _ if is_far_name_char(c) && ask(Lexer::is_in_code)? => write_in_braces(c, out),
            _ => write_escape(c, after_backslash, out),
        }
        readings.feed(seen, offset)?;
        after_backslash = seen == b'\\' && !after_backslash;
    }
    readings.finish()
}

/// What the lexer takes a character for.
fn stand_in(c: char) -> u8 {
    match c {
        ..'\u{80}' => c as u8,
        '\u{2028}' | '\u{2029}' => SEPARATOR,
        _ if c == BOM || SPACE_SEPARATORS.contains(&c) => SPACE,
        _ => OTHER,
    }
}

fn is_far_name_char(c: char) -> bool {
    c > '\u{FFFF}' && FAR_NAME_BOUNDS.partition_point(|&bound| bound <= c.into()) % 2 == 1
}

fn hex_digit(number: u32, place: u32) -> u8 {
    b"0123456789abcdef"[(number >> (4 * place) & 15) as usize]
}

/// In a literal `\ж` means `ж`, so a backslash that is already there starts the escape.
fn write_escape(c: char, after_backslash: bool, out: &mut Writer) {
    let mut skipped = usize::from(after_backslash);
    for &mut unit in c.encode_utf16(&mut [0; 2]) {
        let digit = |place| hex_digit(unit.into(), place);
        out.push(&[b'\\', b'u', digit(3), digit(2), digit(1), digit(0)][skipped..]);
        skipped = 0;
    }
}

/// A name cannot hold the escapes of a surrogate pair.
fn write_in_braces(c: char, out: &mut Writer) {
    out.push(br"\u{");
    for place in (0..=u32::from(c).ilog2() / 4).rev() {
        out.push_byte(hex_digit(c.into(), place));
    }
    out.push_byte(b'}');
}
