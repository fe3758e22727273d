//! Converting the output of PHP's `serialize()` to UTF-8, lengths included.
//!
//! ```
//! use u8x::charset::{Charset, Options};
//!
//! let (data, from) = (b"a:1:{i:0;s:3:\"\xEA\xEE\xF2\";}", Some(Charset::Cp1251));
//! let converted = u8x::collect(32, |out| u8x::serialized::convert(data, from, Options::default(), out))?;
//! assert_eq!(converted, "a:1:{i:0;s:6:\"кот\";}".as_bytes());
//! # Ok::<(), u8x::Error>(())
//! ```

mod parser;

use parser::{Field, Parser, Role};

use crate::charset::{Charset, Options};
use crate::convert::to_utf8;
use crate::detect::detect;
use crate::validate::validate;
use crate::{Error, ErrorKind, Writer};

/// How deep arrays and objects may nest: the default of PHP's `unserialize_max_depth`.
pub const MAX_DEPTH: usize = 4096;

/// How deep serialized strings may nest within each other.
pub const MAX_LAYERS: usize = 32;

/// How much text is gathered to detect its charset.
const SAMPLE: usize = 2048;

/// The syntax around the strings is ASCII, so their charset must extend it.
pub(crate) fn can_read(from: Option<Charset>) -> bool {
    from.is_none_or(|charset| charset.is_single_byte() || charset == Charset::Utf8)
}

/// Converts each string, key and name in `data` as [`charset::to_utf8`] would, and mends its
/// length. A string that is itself serialized data is treated likewise.
///
/// Binary strings, which are those with a control byte that text does not use, stay as they
/// are, and so do the payloads of `C:` objects. Without a charset, one is detected for all the
/// strings that are not UTF-8, unless `by_line` asks for each to be judged by itself.
pub fn convert(
    data: &[u8],
    from: Option<Charset>,
    options: Options,
    out: &mut Writer,
) -> Result<(), Error> {
    if !can_read(from) {
        return Err(ErrorKind::Argument.at(0));
    }
    let counters = &mut [0; MAX_DEPTH];
    let (from, options) = match from {
        None if !options.by_line => {
            (shared_charset(data, counters)?, Options { unless_utf8: true, ..options })
        }
        _ => (from, options),
    };
    let mut convert_text = |text: &[u8], out: &mut Writer| to_utf8(text, from, options, out);
    rewrite(data, counters, 0, &mut convert_text, out)
}

/// The legacy charset of the strings, which one by one are often too short to tell it.
#[inline(never)]
fn shared_charset(data: &[u8], counters: &mut [u32]) -> Result<Option<Charset>, Error> {
    let mut buffer = [0; SAMPLE];
    let mut sample = Writer::new(&mut buffer);
    let mut gather = |text: &[u8], _: &mut Writer| {
        if validate(text).is_err() {
            sample.push_byte(b'\n');
            sample.push(text);
        }
        Ok(())
    };
    rewrite(data, counters, 0, &mut gather, &mut Writer::new(&mut []))?;
    Ok(Some(detect(sample.written(), &[]).charset).filter(|charset| charset.is_single_byte()))
}

/// What to write for a string that holds text.
type Rewriter<'a> = dyn FnMut(&[u8], &mut Writer) -> Result<(), Error> + 'a;

/// Copies `data`, which is inside `layer` serialized strings, passing its text through `rewriter`.
fn rewrite(
    data: &[u8],
    counters: &mut [u32],
    layer: usize,
    rewriter: &mut Rewriter,
    out: &mut Writer,
) -> Result<(), Error> {
    if layer > MAX_LAYERS {
        return Err(ErrorKind::TooDeep.at(0));
    }
    let mut parser = Parser::new(data, counters);
    let mut copied = 0;
    while let Some(Field { role, start, content }) = parser.next_field()? {
        let (string, counters) = (&data[content.clone()], parser.spare_counters());
        let in_data = |error: Error| error.after(content.start);
        let is_nested = role == Role::Value && is_serialized(string, counters).map_err(in_data)?;
        if !is_nested && (string.is_ascii() || is_binary(string, role)) {
            continue;
        }
        out.push(&data[copied..start]);
        let length_at = out.len();
        out.push(b":\"");
        let string_at = out.len();
        if is_nested {
            rewrite(string, counters, layer + 1, rewriter, out)
        } else if role == Role::Key {
            rewrite_key(string, rewriter, out)
        } else {
            rewriter(string, out)
        }
        .map_err(in_data)?;
        out.insert(length_at, decimal(out.len() - string_at, &mut [0; 20]));
        copied = content.end;
    }
    out.push(&data[copied..]);
    Ok(())
}

/// Converts the class and the name in `\0Class\0name` apart, so that the NULs mislead no detection.
fn rewrite_key(key: &[u8], rewriter: &mut Rewriter, out: &mut Writer) -> Result<(), Error> {
    let mut at = 0;
    for part in key.split(|&byte| byte == 0) {
        if at > 0 {
            out.push_byte(0);
        }
        rewriter(part, out).map_err(|error| error.after(at))?;
        at += part.len() + 1;
    }
    Ok(())
}

fn is_serialized(string: &[u8], counters: &mut [u32]) -> Result<bool, Error> {
    let mut parser = Parser::new(string, counters);
    loop {
        match parser.next_field() {
            Ok(Some(_)) => {}
            Ok(None) => return Ok(true),
            Err(error) if error.kind == ErrorKind::TooDeep => return Err(error),
            Err(_) => return Ok(false),
        }
    }
}

fn is_binary(string: &[u8], role: Role) -> bool {
    const ESCAPE: u8 = 0x1B;
    let is_odd = |&&byte: &&u8| byte.is_ascii_control() && !matches!(byte, b'\t'..=b'\r' | ESCAPE);
    let mut odd = string.iter().filter(is_odd);
    match (role, string) {
        // PHP names a private property `\0Class\0name`, and a protected one `\0*\0name`.
        (Role::Key, [0, ..]) => !odd.eq(&[0, 0]),
        _ => odd.next().is_some(),
    }
}

fn decimal(mut number: usize, room: &mut [u8; 20]) -> &[u8] {
    let digits = &mut room[..=number.checked_ilog10().unwrap_or(0) as usize];
    for digit in digits.iter_mut().rev() {
        (*digit, number) = (b'0' + (number % 10) as u8, number / 10);
    }
    digits
}
