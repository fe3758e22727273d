//! Rewriting the strings in the output of PHP's `serialize()` and in its session files, lengths
//! included. Line ends may follow the data.
//!
//! ```
//! use u8x::charset::{Charset, Options};
//!
//! let (data, from) = (b"a:1:{i:0;s:3:\"\xEA\xEE\xF2\";}", Some(Charset::Cp1251));
//! let converted = u8x::collect(32, |out| u8x::serialized::convert(data, from, Options::default(), out))?;
//! assert_eq!(converted, "a:1:{i:0;s:6:\"кот\";}".as_bytes());
//! # Ok::<(), u8x::Error>(())
//! ```

mod limits;
mod mend;
mod parser;
mod token;

pub use limits::{MAX_DEPTH, MAX_LAYERS};
use parser::{Parser, Role, is_well_formed};

use crate::charset::{Charset, Options};
use crate::convert::to_utf8;
use crate::detect::detect;
use crate::validate::validate;
use crate::{Error, ErrorKind, Writer};

/// How much text is gathered to detect its charset.
const SAMPLE: usize = 2048;

const ESCAPE: u8 = 0x1B;

/// The syntax around the strings is ASCII, so their charset must extend it.
pub(crate) fn can_read(from: Option<Charset>) -> bool {
    from.is_none_or(|charset| !charset.is_wide() && charset != Charset::Binary)
}

/// Whether `data` is a serialized value or a session, with every length right.
pub fn is_serialized(data: &[u8]) -> bool {
    // Most text is told apart by its last byte, without the room for counters.
    matches!(data.trim_ascii_end().last(), Some(b';' | b'}')) && parses(data)
}

#[inline(never)]
fn parses(data: &[u8]) -> bool {
    // Data that nests past the limit is serialized as far as can be seen; rewriting it fails.
    with_counters(data, |counters| is_well_formed(data, counters)).unwrap_or(true)
}

/// Gives `work` a counter for each container that `data` can have open. Clearing all
/// [`MAX_DEPTH`] of them would take longer than reading a short value.
#[inline(always)]
fn with_counters<T>(data: &[u8], work: impl FnOnce(&mut [u32]) -> T) -> T {
    const FEW: usize = 128;
    let (mut few, mut all);
    work(if data.len() <= FEW * "a:1:{".len() {
        few = [0; FEW];
        &mut few
    } else {
        all = [0; MAX_DEPTH];
        &mut all
    })
}

/// Copies `data` with each string, key and name as `rewriter` writes it, under its new length.
/// A string that is itself serialized data is treated likewise. Binary strings
/// are copied, and never shown to `rewriter`.
///
/// ```
/// use u8x::{Policy, serialized::rewrite_strings, validate::scrub};
///
/// let data = b"name|s:2:\"a\xFF\";";
/// let clean = u8x::collect(32, |out| {
///     rewrite_strings(data, &mut |text, out| scrub(text, Policy::Drop, out), out)
/// })?;
/// assert_eq!(clean, b"name|s:1:\"a\";");
/// # Ok::<(), u8x::Error>(())
/// ```
#[inline(never)]
pub fn rewrite_strings(
    data: &[u8],
    rewriter: &mut Rewriter,
    out: &mut Writer,
) -> Result<(), Error> {
    with_counters(data, |counters| rewrite(data, counters, 0, rewriter, out))
}

/// Recounts the lengths in `data`, nested data included, and changes nothing else.
/// Fails with [`ErrorKind::Ambiguous`] where the end of a string is in doubt.
///
/// ```
/// let stale = "a:1:{i:0;s:3:\"кот\";}".as_bytes();
/// let mended = u8x::collect(32, |out| u8x::serialized::mend(stale, out))?;
/// assert_eq!(mended, "a:1:{i:0;s:6:\"кот\";}".as_bytes());
/// # Ok::<(), u8x::Error>(())
/// ```
#[inline(never)]
pub fn mend(data: &[u8], out: &mut Writer) -> Result<(), Error> {
    mend::mend(data, &mut [0; MAX_DEPTH], 0, out)
}

/// Converts each string, key and name in `data` as [`to_utf8`] would, and mends its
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
    let mut convert_text = |text: &[u8], out: &mut Writer| {
        if text.is_ascii() && !has_shifts(text) {
            out.push(text);
            return Ok(());
        }
        to_utf8(text, from, options, out)
    };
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
    let guess = detect(sample.written(), &[]).charset;
    Ok(Some(guess).filter(|charset| charset.is_single_byte() || charset.is_east_asian()))
}

/// Whether `text` may be in ISO-2022-JP, whose bytes are all ASCII.
fn has_shifts(text: &[u8]) -> bool {
    text.contains(&ESCAPE)
}

/// What to write for a string that holds text.
pub type Rewriter<'a> = dyn FnMut(&[u8], &mut Writer) -> Result<(), Error> + 'a;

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
    while let Some(field) = parser.next_field()? {
        let (string, counters) = (&data[field.content.clone()], parser.spare_counters());
        let is_nested = field.role == Role::Value
            && is_well_formed(string, counters)
                .map_err(|error| error.after(field.content.start))?;
        if !is_nested && is_binary(string, field.role) {
            continue;
        }
        out.push(&data[copied..field.start]);
        field.rewrite(data, out, |out| match field.role {
            _ if is_nested => rewrite(string, counters, layer + 1, rewriter, out),
            Role::Key => rewrite_key(string, rewriter, out),
            _ => rewriter(string, out),
        })?;
        copied = field.content.end;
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

/// Whether `byte` is a control other than white space and escape, which text seldom has.
#[inline]
pub(crate) fn is_odd(byte: u8) -> bool {
    matches!(byte, 0..=8 | 0x0E..=0x1A | 0x1C..=0x1F | 0x7F)
}

fn is_binary(string: &[u8], role: Role) -> bool {
    let mut odd = string.iter().filter(|&&byte| is_odd(byte));
    match (role, string) {
        // PHP names a private property `\0Class\0name`, and a protected one `\0*\0name`.
        (Role::Key, [0, ..]) => !odd.eq(&[0, 0]),
        _ => odd.next().is_some(),
    }
}
