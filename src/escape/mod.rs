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

mod lexer;

use lexer::{Lexer, OTHER};

use crate::charset::table::SPACE_SEPARATORS;
use crate::{Error, ErrorKind, Policy, Writer, utf8};

const BOM: char = '\u{FEFF}';

/// Writes `source` with only ASCII characters, keeping the values that it computes.
///
/// What a script reads of its own text does change: `String.raw`, `RegExp.source`,
/// `Function.toString`. A name with a character above U+FFFF becomes a syntax error.
pub fn escape_js(source: &[u8], policy: Policy, out: &mut Writer) -> Result<(), Error> {
    let (mut lexer, start) = (Lexer::new(), out.len());
    let mut after_backslash = false;
    for (offset, unit) in utf8::units(source) {
        let seen = match policy.char_for(unit.value, offset)? {
            None => continue,
            Some(c) if c.is_ascii() => {
                out.push_byte(c as u8);
                c as u8
            }
            // A space in its place would spoil a `#!` line.
            Some(BOM) if out.len() == start => continue,
            Some(_) if unit.value.is_err() && policy.keeps_bytes() => {
                out.push(&source[offset..][..unit.len]);
                OTHER
            }
            Some(c) => write_other(c, lexer.is_in_literal(), after_backslash, out),
        };
        lexer.feed(seen).ok_or(ErrorKind::TooDeep.at(offset))?;
        after_backslash = seen == b'\\' && !after_backslash;
    }
    Ok(())
}

/// Writes a character beyond ASCII, and returns what the lexer should take it for.
fn write_other(c: char, is_in_literal: bool, after_backslash: bool, out: &mut Writer) -> u8 {
    let white_space = match c {
        // After a backslash these continue a literal on the next line, as a newline does.
        '\u{2028}' | '\u{2029}' if after_backslash || !is_in_literal => b'\n',
        _ if !is_in_literal && (c == BOM || SPACE_SEPARATORS.contains(&c)) => b' ',
        _ => {
            write_escape(c, after_backslash, out);
            return OTHER;
        }
    };
    out.push_byte(white_space);
    white_space
}

/// In a literal `\ж` means `ж`, so a backslash that is already there starts the escape.
fn write_escape(c: char, after_backslash: bool, out: &mut Writer) {
    let mut skipped = usize::from(after_backslash);
    for &mut unit in c.encode_utf16(&mut [0; 2]) {
        let digit = |shift: u16| b"0123456789abcdef"[usize::from(unit >> shift & 15)];
        out.push(&[b'\\', b'u', digit(12), digit(8), digit(4), digit(0)][skipped..]);
        skipped = 0;
    }
}
