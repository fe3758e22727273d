//! Converting between UTF-8 and the legacy charsets, UTF-16, UTF-32 and UCS-2.
//!
//! ```
//! use u8x::charset::{Charset, Options, from_utf8, to_utf8};
//!
//! let (legacy, options) = (b"\xEA\xEE\xF2", Options::default());
//! let text = u8x::collect(6, |out| to_utf8(legacy, Some(Charset::Cp1251), options, out))?;
//! assert_eq!(text, "кот".as_bytes());
//!
//! let koi8 = u8x::collect(3, |out| from_utf8(&text, Charset::Koi8R, options, out))?;
//! assert_eq!(koi8, b"\xCB\xCF\xD4");
//! # Ok::<(), u8x::Error>(())
//! ```

mod kernel;
#[rustfmt::skip]
pub(crate) mod table;
mod cluster;
#[cfg_attr(not(feature = "east-asian"), path = "east_asian/absent.rs")]
mod east_asian;
mod labels;
mod lacking;
pub(crate) mod legacy;
mod names;
pub(crate) mod page;
mod shift;
pub(crate) mod stream;
mod wide;

pub(crate) use east_asian::bytes_of as east_asian_bytes;
pub use names::Charset;
// A released path.
pub use crate::convert::to_utf8;
pub(crate) use lacking::Lacking;
use shift::Shift;
use wide::Layout;

use crate::validate::scrub;
use crate::{Error, ErrorKind, Policy, Writer, transliterate};

/// How to convert. By default all the text is in the charset given, and a fault is an error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// What to do with bad bytes, and with characters that the target lacks.
    pub policy: Policy,
    /// To UTF-8: detect the charset of each line by itself.
    pub by_line: bool,
    /// To UTF-8: leave valid UTF-8 alone.
    pub unless_utf8: bool,
    /// A field that starts with a byte order mark is UTF-8; any other is in the charset given.
    pub bom_marked: bool,
}

impl Options {
    /// Whether [`encode`] takes these options and this target.
    #[inline(always)]
    pub(crate) fn can_encode(self, to: Charset, lacking: Lacking) -> bool {
        let can_mark = !to.is_wide() && lacking == Lacking::IsFault;
        let is_meaningless = self.by_line || self.unless_utf8 || self.bom_marked && !can_mark;
        !is_meaningless && !self.policy.keeps_bytes() && to != Charset::Binary
    }

    #[inline(always)]
    fn check_encoding(self, to: Charset, lacking: Lacking) -> Result<(), Error> {
        match lacking {
            _ if !self.can_encode(to, lacking) => Err(ErrorKind::Argument.at(0)),
            Lacking::IsFault => Ok(()),
            Lacking::IsApproximated => transliterate::require_feature(),
        }
    }
}

impl Charset {
    /// Whether `c` would come back from this charset as it is.
    #[inline]
    pub(crate) fn holds(self, c: char) -> bool {
        match self.page() {
            Some(page) => page.encode(c).is_some(),
            None if self.is_east_asian() => east_asian::holds_exactly(
                c.encode_utf8(&mut [0; 4]).as_bytes(),
                self,
                Policy::Strict,
            ),
            None => Layout::to_write(self).is_none_or(|(layout, _)| layout.holds(c)),
        }
    }
}

pub(crate) const UTF8_BOM: &[u8] = Charset::Utf8.bom();

/// [`to_utf8`] where nothing is left to guess: `by_line` and `unless_utf8` are not read.
pub(crate) fn decode_field(
    text: &[u8],
    from: Charset,
    options: Options,
    out: &mut Writer,
) -> Result<(), Error> {
    match text.strip_prefix(UTF8_BOM).filter(|_| options.bom_marked) {
        Some(field) => {
            scrub(field, options.policy, out).map_err(|error| error.after(UTF8_BOM.len()))
        }
        None => decode(text, from, options.policy, out),
    }
}

/// Converts text that is all in one known charset.
#[inline]
pub(crate) fn decode(
    text: &[u8],
    from: Charset,
    policy: Policy,
    out: &mut Writer,
) -> Result<(), Error> {
    match from.page() {
        Some(page) => legacy::decode(text, page, policy, out),
        None => decode_multibyte(text, from, policy, out),
    }
}

fn decode_multibyte(
    text: &[u8],
    from: Charset,
    policy: Policy,
    out: &mut Writer,
) -> Result<(), Error> {
    match Layout::to_read(from, text) {
        Some((layout, mark)) => {
            layout.decode(&text[mark..], policy, out).map_err(|error| error.after(mark))
        }
        None if from == Charset::Binary => Err(ErrorKind::Binary.at(0)),
        None if from.is_east_asian() => {
            east_asian::decode(Shift::Ascii, text, from, policy, out).map(drop)
        }
        None => scrub(text, policy, out),
    }
}

/// Converts UTF-8 to another charset, composing or decomposing only what that charset lacks.
///
/// With `bom_marked`, text that the charset cannot hold exactly is written as a byte order mark
/// and UTF-8. [`Policy::Keep`] and the options for reading are refused as
/// [`ErrorKind::Argument`].
#[inline(always)]
pub fn from_utf8(
    text: &[u8],
    to: Charset,
    options: Options,
    out: &mut Writer,
) -> Result<(), Error> {
    encode(text, to, options, Lacking::IsFault, out)
}

/// As [`from_utf8`], but approximates what the charset lacks, as iconv's `//TRANSLIT` does: by the
/// bare letter if it has that, and otherwise as [`transliterate::to_ascii`] would.
///
/// `bom_marked`, which promises to lose nothing, is refused as [`ErrorKind::Argument`].
pub fn from_utf8_translit(
    text: &[u8],
    to: Charset,
    options: Options,
    out: &mut Writer,
) -> Result<(), Error> {
    encode(text, to, options, Lacking::IsApproximated, out)
}

#[inline(always)]
pub(crate) fn encode(
    text: &[u8],
    to: Charset,
    options: Options,
    lacking: Lacking,
    out: &mut Writer,
) -> Result<(), Error> {
    options.check_encoding(to, lacking)?;
    match to.page() {
        Some(page) if !options.bom_marked => {
            legacy::encode(text, page, options.policy, lacking, out)
        }
        _ if options.bom_marked => encode_field(text, to, options.policy, out),
        _ => encode_multibyte(text, to, options.policy, lacking, true, out),
    }
}

/// Writes a charset that is not single-byte, with a byte order mark if one is due.
fn encode_multibyte(
    text: &[u8],
    to: Charset,
    policy: Policy,
    lacking: Lacking,
    is_start: bool,
    out: &mut Writer,
) -> Result<(), Error> {
    match Layout::to_write(to) {
        Some((layout, is_marked)) => {
            layout.encode(text, is_marked && is_start, policy, lacking, out)
        }
        None if to.is_east_asian() => {
            let shift = east_asian::encode(Shift::Ascii, text, to, policy, lacking, out)?;
            out.push(shift.closing());
            Ok(())
        }
        None => scrub(text, policy, out),
    }
}

/// Writes `text` so that reading it with `bom_marked` gives it back unchanged.
fn encode_field(text: &[u8], to: Charset, policy: Policy, out: &mut Writer) -> Result<(), Error> {
    let start = out.len();
    if to.is_east_asian() && east_asian::holds_exactly(text, to, policy) {
        let mut head = [0; UTF8_BOM.len()];
        encode_multibyte(text, to, policy, Lacking::IsFault, true, &mut Writer::new(&mut head))?;
        if head != UTF8_BOM {
            return encode_multibyte(text, to, policy, Lacking::IsFault, true, out);
        }
    }
    if let Some(page) = to.page()
        && !legacy::starts_with(text, page, UTF8_BOM)
        && legacy::encode_exactly(text, page, policy, out)
    {
        return Ok(());
    }
    out.truncate(start);
    out.push(UTF8_BOM);
    scrub(text, policy, out)
}

/// The length of the whole characters in `prefix`, the start of what [`from_utf8`] makes of `text`.
pub(crate) fn whole_prefix(prefix: &[u8], text: &[u8], to: Charset, options: Options) -> usize {
    // A prefix may be too short to show the mark.
    let is_marked = || {
        let mut start = [0; UTF8_BOM.len()];
        from_utf8(text, to, options, &mut Writer::new(&mut start)).is_ok() && start == UTF8_BOM
    };
    match Layout::to_write(to) {
        Some((layout, _)) => layout.complete_len(prefix),
        None if to == Charset::Utf8 || options.bom_marked && is_marked() => {
            crate::utf8::complete_len(prefix)
        }
        None if to.is_east_asian() => east_asian::complete_len(Shift::Ascii, prefix, to),
        None => prefix.len(),
    }
}
