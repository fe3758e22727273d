//! The UTF-16 and UTF-32 encoding schemes (definitions D96 to D101), as files come in them,
//! and UCS-2, which is UTF-16 without surrogates.

use super::Charset::{self, *};
use super::Lacking;
use crate::{Error, ErrorKind, Policy, Writer, utf8};

const HIGH_SURROGATES: core::ops::Range<u32> = 0xD800..0xDC00;
const LOW_SURROGATES: core::ops::Range<u32> = 0xDC00..0xE000;

/// The size and byte order of code units.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    unit_len: usize,
    is_big_endian: bool,
    has_pairs: bool,
}

impl Layout {
    fn of(charset: Charset) -> Option<Self> {
        let unit_len = if matches!(charset, Utf32 | Utf32Le | Utf32Be) { 4 } else { 2 };
        let is_big_endian = !matches!(charset, Utf16Le | Utf32Le | Ucs2Le);
        let has_pairs = matches!(charset, Utf16 | Utf16Le | Utf16Be);
        charset.is_wide().then_some(Self { unit_len, is_big_endian, has_pairs })
    }

    /// The layout of `text` in a wide charset, and the length of its byte order mark.
    pub fn to_read(charset: Charset, text: &[u8]) -> Option<(Self, usize)> {
        let is_marked = |ordered: Charset| text.starts_with(ordered.bom());
        let ordered = match charset {
            Utf16 if is_marked(Utf16Le) => Utf16Le,
            Utf32 if is_marked(Utf32Le) => Utf32Le,
            Ucs2 if is_marked(Ucs2Le) => Ucs2Le,
            Utf16 => Utf16Be,
            Utf32 => Utf32Be,
            Ucs2 => Ucs2Be,
            _ => charset,
        };
        Some((Self::of(ordered)?, if is_marked(ordered) { ordered.bom().len() } else { 0 }))
    }

    /// The layout to write in a wide charset, and whether it needs a mark. Where the byte order
    /// is open it is that of Windows; UCS-2 goes without a mark, and so is big-endian.
    pub fn to_write(charset: Charset) -> Option<(Self, bool)> {
        let is_open = matches!(charset, Utf16 | Utf32);
        let layout = Self::of(charset)?;
        Some((Self { is_big_endian: layout.is_big_endian && !is_open, ..layout }, is_open))
    }

    #[inline(always)]
    fn unit(self, bytes: &[u8]) -> Option<u32> {
        Some(match (self.unit_len, self.is_big_endian) {
            (2, false) => u16::from_le_bytes(*bytes.first_chunk()?).into(),
            (2, true) => u16::from_be_bytes(*bytes.first_chunk()?).into(),
            (_, false) => u32::from_le_bytes(*bytes.first_chunk()?),
            (_, true) => u32::from_be_bytes(*bytes.first_chunk()?),
        })
    }

    fn opens_pair(self, unit: u32) -> bool {
        self.has_pairs && HIGH_SURROGATES.contains(&unit)
    }

    /// The first character of `bytes`, which must not be empty, and its length.
    #[inline(always)]
    fn first_char(self, bytes: &[u8]) -> (Result<char, ErrorKind>, usize) {
        let cut_off = (Err(ErrorKind::Incomplete), bytes.len());
        let Some(unit) = self.unit(bytes) else { return cut_off };
        if self.opens_pair(unit) {
            let Some(low) = self.unit(&bytes[2..]) else { return cut_off };
            if LOW_SURROGATES.contains(&low) {
                return (utf8::scalar(0x1_0000 + ((unit & 0x3FF) << 10 | low & 0x3FF)), 4);
            }
        }
        (utf8::scalar(unit), self.unit_len)
    }

    /// The length of `text` without a last character that more bytes could complete.
    pub fn complete_len(self, text: &[u8]) -> usize {
        let whole = text.len() - text.len() % self.unit_len;
        let last = whole.saturating_sub(self.unit_len);
        if self.unit(&text[last..]).is_some_and(|unit| self.opens_pair(unit)) {
            last
        } else {
            whole
        }
    }

    pub fn decode(self, text: &[u8], policy: Policy, out: &mut Writer) -> Result<(), Error> {
        let mut at = 0;
        while at < text.len() {
            let (value, len) = self.first_char(&text[at..]);
            // Half a code unit kept among UTF-8 would read as some other character.
            if let Some(c) = policy.char_for(value, at)? {
                out.push_char(c);
            }
            at += len;
        }
        Ok(())
    }

    /// Empty text gets no mark, as with iconv.
    pub fn encode(
        self,
        text: &[u8],
        mut needs_mark: bool,
        policy: Policy,
        lacking: Lacking,
        out: &mut Writer,
    ) -> Result<(), Error> {
        let mut at = 0;
        while at < text.len() {
            let (offset, unit) = (at, utf8::decode(&text[at..]));
            at += unit.len;
            let Some(c) = policy.char_for(unit.value, offset)? else { continue };
            if core::mem::take(&mut needs_mark) {
                self.push_unit(0xFEFF, out);
            }
            match u32::from(c) {
                number @ 0x1_0000.. if self.has_pairs => {
                    self.push_unit(HIGH_SURROGATES.start + ((number - 0x1_0000) >> 10), out);
                    self.push_unit(LOW_SURROGATES.start + (number & 0x3FF), out);
                }
                _ if !self.holds(c) => {
                    let write = |c: char| self.push_unit(c.into(), out);
                    if let Some(after) =
                        lacking.stand_in((text, offset), policy, |c| self.holds(c), write)
                    {
                        at = after;
                    } else if policy.leaves_trace(ErrorKind::Unmappable.at(offset))? {
                        self.push_unit(b'?'.into(), out);
                    }
                }
                number => self.push_unit(number, out),
            }
        }
        Ok(())
    }

    /// UCS-2 alone lacks some characters.
    #[inline(always)]
    pub fn holds(self, c: char) -> bool {
        c <= '\u{FFFF}' || self.has_pairs || self.unit_len > 2
    }

    #[inline(always)]
    fn push_unit(self, unit: u32, out: &mut Writer) {
        let bytes = match self.is_big_endian {
            true => (unit << (32 - 8 * self.unit_len)).to_be_bytes(),
            false => unit.to_le_bytes(),
        };
        match out.spare().first_chunk_mut() {
            Some(room) => {
                *room = bytes;
                out.advance(self.unit_len);
            }
            None => out.push(&bytes[..self.unit_len]),
        }
    }
}
