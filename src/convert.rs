//! The conversions that may have to guess the charset.

use crate::charset::{Charset, Options, UTF8_BOM, decode, decode_field, legacy};
use crate::detect::{convert_lines, detect};
use crate::validate::validate;
use crate::{Error, Writer};

/// Converts `text` to UTF-8, from the charset given or, with `None`, the one detected.
///
/// Nothing is composed. UTF-16 and UTF-32 lose their byte order mark.
#[inline(always)]
pub fn to_utf8(
    text: &[u8],
    from: Option<Charset>,
    options: Options,
    out: &mut Writer,
) -> Result<(), Error> {
    let has_mode = options.by_line | options.unless_utf8 | options.bom_marked;
    match from.and_then(Charset::page) {
        Some(page) if !has_mode => legacy::decode(text, page, options.policy, out),
        _ => choose_and_decode(text, from, options, out),
    }
}

/// Settles which charset the text is in, and converts it.
#[inline(never)]
fn choose_and_decode(
    text: &[u8],
    from: Option<Charset>,
    options: Options,
    out: &mut Writer,
) -> Result<(), Error> {
    if options.bom_marked && text.starts_with(UTF8_BOM) {
        return decode_field(text, Charset::Utf8, options, out);
    }
    if options.unless_utf8 && validate(text).is_ok() {
        out.push(text);
        return Ok(());
    }
    match from {
        Some(charset) if !options.by_line || !is_by_line(charset) => {
            decode(text, charset, options.policy, out)
        }
        _ => decode_detected(text, from, options, out),
    }
}

/// Whether lines in `charset` can stand among lines of UTF-8.
fn is_by_line(charset: Charset) -> bool {
    charset.is_single_byte() || charset.is_east_asian() && charset != Charset::Iso2022Jp
}

/// Converts text whose charset is not given, or may differ from line to line.
fn decode_detected(
    text: &[u8],
    from: Option<Charset>,
    options: Options,
    out: &mut Writer,
) -> Result<(), Error> {
    match from {
        Some(legacy) => convert_lines(text, &[Charset::Utf8, legacy], options.policy, out),
        None if options.by_line => convert_lines(text, &[], options.policy, out),
        None => decode(text, detect(text, &[]).charset, options.policy, out),
    }
}
