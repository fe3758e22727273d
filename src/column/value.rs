//! Converts one value by the reading of its column.

use super::excerpt::{self, excerpts, first_excerpt};
use super::misread::{
    before_cut_character, count_layers, has_layers, peel, peel_start, peel_to_bytes,
    write_all_or_nothing,
};
use super::reading::{Misreading, Reading};
use super::server::ServerCharset;
use super::shape::{Controls, is_damaged_utf8, lead_of_utf8};
use crate::charset::{Charset, decode};
use crate::detect::detect;
use crate::repair::repair;
use crate::serialized::{is_serialized, rewrite_strings};
use crate::validate::{is_ascii, scrub, validate};
use crate::{Error, ErrorKind, Policy, Writer, utf8};

impl Reading {
    /// Writes the stored `value` in UTF-8, and returns which kind of value it was.
    ///
    /// Serialized PHP keeps its lengths right, and its binary strings. The `declared` charset is
    /// read by the server's table. `policy` is for bytes that the reading has no character for.
    pub fn convert(
        self,
        value: &[u8],
        declared: ServerCharset,
        policy: Policy,
        out: &mut Writer,
    ) -> Result<Self, Error> {
        let sole = self.sole_charset();
        let is_binary = || validate(value).is_err() && Controls::of(value).show_binary(value);
        if sole == Some(Charset::Binary) || self.binary && is_binary() {
            out.push(value);
            return Ok(Self::of(Charset::Binary));
        }
        let conversion = Conversion { reading: self, declared, policy };
        if sole.is_some_and(Charset::is_wide) || self.has_binary() && !self.binary {
            return conversion.text(value, out);
        }
        if !is_serialized(value) {
            return conversion.text(value, out);
        }
        let mut kind = Self::of(Charset::Ascii);
        let mut convert = |text: &[u8], out: &mut Writer| {
            conversion.text(text, out).map(|found| kind = if is_ascii(text) { kind } else { found })
        };
        rewrite_strings(value, &mut convert, out)?;
        Ok(kind)
    }
}

#[derive(Clone, Copy)]
struct Conversion {
    reading: Reading,
    declared: ServerCharset,
    policy: Policy,
}

impl Conversion {
    fn text(self, text: &[u8], out: &mut Writer) -> Result<Reading, Error> {
        let Some(legacy) = self.reading.legacy else { return self.unicode(text, out) };
        let is_utf8 = || match validate(text) {
            Ok(()) => is_ascii(text) || lead_of_utf8(text, legacy) >= 0,
            Err(_) => is_damaged_utf8(text),
        };
        if self.reading.has_utf8() && is_utf8() {
            return self.unicode(text, out);
        }
        let charset = self.reading.second_legacy.map_or(legacy, |second| {
            let guess = detect(text, &[legacy, second]).charset;
            if guess == second { second } else { legacy }
        });
        match self.declared.standard() == Some(charset) {
            true => self.declared.decode(text, self.policy, out)?,
            false => decode(text, charset, self.policy, out)?,
        }
        Ok(Reading::of(charset))
    }

    fn unicode(self, text: &[u8], out: &mut Writer) -> Result<Reading, Error> {
        let Reading { misread, garbled, .. } = self.reading;
        if misread.is_none() && !garbled || is_ascii(text) {
            return scrub(text, self.policy, out).map(|()| Reading::of(Charset::Utf8));
        }
        let Some(misread) = misread else { return self.repair(text, out) };
        if let Some(kind) = self.undo(text, misread, out)? {
            return Ok(kind);
        }
        // Where values were misread whole, others were cut to a length or edited afterwards.
        let Some(whole) = before_cut_character(text, misread.taken_for) else {
            return self.repair(text, out);
        };
        let kind = self.unicode(whole, out)?;
        // What is left of the character is well-formed as it stands.
        if self.policy.keeps_bytes() {
            out.push(&text[whole.len()..]);
        } else if let Some(c) = self.policy.char_for(Err(ErrorKind::Incomplete), whole.len())? {
            out.push_char(c);
        }
        Ok(kind)
    }

    /// `None`, with nothing written, if `text` did not come about in this way.
    fn undo(
        self,
        text: &[u8],
        misread: Misreading,
        out: &mut Writer,
    ) -> Result<Option<Reading>, Error> {
        let Misreading { actual, taken_for } = misread;
        let layers = self.layers_to_peel(text, misread);
        let bytes = (taken_for, layers);
        let is_undone = match actual {
            Charset::Utf8 => false,
            Charset::Binary => {
                write_all_or_nothing(out, |out| peel_to_bytes(text, bytes, |b| out.push_byte(b)))
            }
            _ => {
                self.was_legacy(text, misread, layers) && self.recode(text, misread, layers, out)?
            }
        };
        if is_undone {
            return Ok(Some(Reading::misread(actual, taken_for)));
        }
        let is_peeled = layers > 0 && peel(text, taken_for, layers, out);
        Ok(is_peeled.then_some(Reading::misread(Charset::Utf8, taken_for)))
    }

    /// Good text may look like a layer by chance: "Ø¾". The first layer is not in doubt where the
    /// reading says that every value has one.
    fn layers_to_peel(self, text: &[u8], Misreading { actual, taken_for }: Misreading) -> usize {
        let certain = usize::from(actual == Charset::Utf8 && !self.reading.utf8);
        // Peeling will tell whether the first is there. A second mostly fails at once.
        if certain == 1 && !has_layers(text, taken_for, 2) {
            return 1;
        }
        let layers = count_layers(text, taken_for);
        let room = &mut [0; excerpt::MAX_LEN];
        let rival =
            if matches!(actual, Charset::Utf8 | Charset::Binary) { taken_for } else { actual };
        let is_chance = layers > certain
            && lead_of_utf8(peel_start(text, (taken_for, layers), room), rival) < 0;
        layers - usize::from(is_chance)
    }

    /// Whether `text` is "Ïðèâåò" rather than "café", where the reading allows for both.
    fn was_legacy(self, text: &[u8], misread: Misreading, layers: usize) -> bool {
        let Misreading { actual, taken_for } = misread;
        let is_likelier = || {
            let room = &mut [0; excerpt::MAX_LEN];
            let mut start = Writer::new(room);
            peel_to_bytes(text, (taken_for, layers), |byte| {
                if !start.is_empty() || !byte.is_ascii() || text.len() < excerpt::MAX_LEN {
                    start.push_byte(byte);
                }
            });
            detect(first_excerpt(start.written(), false), &[actual, taken_for]).charset == actual
        };
        peel_to_bytes(text, (taken_for, layers), drop) && (!self.reading.utf8 || is_likelier())
    }

    /// Decodes the bytes under the layers, in pieces that end between characters.
    fn recode(
        self,
        text: &[u8],
        Misreading { actual, taken_for }: Misreading,
        layers: usize,
        out: &mut Writer,
    ) -> Result<bool, Error> {
        const PIECE: usize = 256;
        let (mut piece, mut length, mut result) = ([0; PIECE], 0, Ok(()));
        let mut flush = |piece: &mut [u8; PIECE], length: usize, is_last: bool| {
            // A full piece may stop inside a character, whose start then waits for the rest.
            let decodes = |end: &usize| {
                decode(&piece[..*end], actual, Policy::Strict, &mut Writer::new(&mut [])).is_ok()
            };
            let whole = (length.saturating_sub(3)..=length).rfind(|end| is_last || decodes(end));
            let end = whole.unwrap_or(length);
            result = result.and_then(|()| decode(&piece[..end], actual, self.policy, out));
            piece.copy_within(end..length, 0);
            length - end
        };
        let fits = peel_to_bytes(text, (taken_for, layers), |byte| {
            if length == PIECE {
                length = flush(&mut piece, length, false);
            }
            piece[length] = byte;
            length += 1;
        });
        flush(&mut piece, length, true);
        result.map(|()| fits).map_err(|error| error.kind.at(0))
    }

    fn repair(self, text: &[u8], out: &mut Writer) -> Result<Reading, Error> {
        if repair(text, self.policy, out)?.is_empty() {
            return Ok(Reading::of(Charset::Utf8));
        }
        if self.policy.is_strict() && excerpts(text, true).any(lacks_a_byte) {
            return Err(ErrorKind::CutShort.at(0));
        }
        Ok(Reading { garbled: true, ..Reading::NONE })
    }
}

/// Whether repairing `excerpt` puts U+FFFD where a byte was lost or cut off.
fn lacks_a_byte(excerpt: &[u8]) -> bool {
    let losses =
        |text: &[u8]| utf8::units(text).filter(|(_, it)| it.value == Ok('\u{FFFD}')).count();
    let room = &mut [0; 3 * excerpt::MAX_LEN];
    let mut out = Writer::new(room);
    repair(excerpt, Policy::Strict, &mut out).is_err() || losses(out.written()) > losses(excerpt)
}
