//! What the values of a column are, and the words for it.

use core::fmt;

use super::server::ServerCharset;
use crate::charset::Charset;

/// Bytes in one charset were taken for another, and then converted to UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Misreading {
    pub actual: Charset,
    pub taken_for: Charset,
}

/// How to read the values of a column. In words it is one or more of these, joined by `or`:
///
/// | Words | The values are |
/// | --- | --- |
/// | `windows-1251` | in that charset; up to two legacy ones may be named |
/// | `UTF-8` | right as they are |
/// | `UTF-8 read as windows-1252` | encoded twice, or more often |
/// | `windows-1251 read as windows-1252` | converted to UTF-8 from the wrong charset |
/// | `garbled UTF-8` | in need of [`repair`](crate::repair::repair) |
/// | `binary` | not text, and to be kept byte for byte |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub(super) binary: bool,
    pub(super) utf8: bool,
    pub(super) garbled: bool,
    pub(super) misread: Option<Misreading>,
    pub(super) legacy: Option<Charset>,
    pub(super) second_legacy: Option<Charset>,
}

const GARBLED: &str = "garbled UTF-8";

impl Reading {
    pub(super) const NONE: Self = Self {
        binary: false,
        utf8: false,
        garbled: false,
        misread: None,
        legacy: None,
        second_legacy: None,
    };

    /// No reading takes more bytes in words.
    pub const MAX_LEN: usize = 127;

    /// Every value is in `charset`, which may be UTF-8 or binary.
    pub fn of(charset: Charset) -> Self {
        match charset {
            Charset::Binary => Self { binary: true, ..Self::NONE },
            Charset::Utf8 => Self { utf8: true, ..Self::NONE },
            legacy => Self { legacy: Some(legacy), ..Self::NONE },
        }
    }

    pub(super) fn misread(actual: Charset, taken_for: Charset) -> Self {
        Self { misread: Some(Misreading { actual, taken_for }), ..Self::NONE }
    }

    /// Reads the words, in either case. A charset goes by any label, or by the server's name.
    pub fn from_words(words: &[u8]) -> Option<Self> {
        let mut rest = Some(words);
        let mut reading = Self::NONE;
        while let Some(words) = rest {
            let (kind, others) = split(words, b" or ");
            (reading, rest) = (reading.or(Self::from_kind(kind)?)?, others);
        }
        Some(reading)
    }

    fn from_kind(words: &[u8]) -> Option<Self> {
        match split(words.trim_ascii(), b" read as ") {
            (words, None) if words.eq_ignore_ascii_case(GARBLED.as_bytes()) => {
                Some(Self { garbled: true, ..Self::NONE })
            }
            (label, None) => charset(label).map(Self::of),
            (actual, Some(taken_for)) => {
                let taken_for = charset(taken_for).filter(|charset| charset.is_single_byte())?;
                Some(Self::misread(charset(actual)?, taken_for))
            }
        }
    }

    /// The kinds of both; `None` if that makes two misreadings or three legacy charsets.
    pub fn or(self, other: Self) -> Option<Self> {
        let mut all = Self {
            binary: self.binary | other.binary,
            utf8: self.utf8 | other.utf8,
            garbled: self.garbled | other.garbled,
            misread: self.misread.or(other.misread),
            ..self
        };
        for charset in [other.legacy, other.second_legacy].into_iter().flatten() {
            let mut places = [&mut all.legacy, &mut all.second_legacy].into_iter();
            *places.find(|place| place.is_none_or(|named| named == charset))? = Some(charset);
        }
        (other.misread.is_none() || all.misread == other.misread).then_some(all)
    }

    /// The charset, if one and the same is all that there is to it.
    pub fn sole_charset(self) -> Option<Charset> {
        let plain = if self.binary { Charset::Binary } else { Charset::Utf8 };
        self.legacy.or(Some(plain)).filter(|&charset| self == Self::of(charset))
    }

    /// The legacy charset that the text was written in, whether or not it was misread later.
    pub fn legacy_charset(self) -> Option<Charset> {
        let misread = self.misread.map(|misread| misread.actual);
        self.legacy.or(misread.filter(|actual| !matches!(actual, Charset::Utf8 | Charset::Binary)))
    }

    /// Whether values come out binary, so that a text column cannot hold them.
    pub fn has_binary(self) -> bool {
        self.binary || self.misread.is_some_and(|misread| misread.actual == Charset::Binary)
    }

    /// Whether values are expected to be in a legacy charset as they are stored.
    pub fn has_legacy(self) -> bool {
        self.legacy.is_some()
    }

    /// Whether values are expected to be valid UTF-8 as they are stored.
    pub fn has_utf8(self) -> bool {
        self.utf8 || self.garbled || self.misread.is_some()
    }
}

fn split<'a>(words: &'a [u8], joint: &[u8]) -> (&'a [u8], Option<&'a [u8]>) {
    match words.windows(joint.len()).position(|window| window.eq_ignore_ascii_case(joint)) {
        Some(at) => (&words[..at], Some(&words[at + joint.len()..])),
        None => (words, None),
    }
}

fn charset(label: &[u8]) -> Option<Charset> {
    let label = label.trim_ascii();
    ServerCharset::from_name(label).map_or_else(|| Charset::from_label(label), |it| it.standard())
}

impl fmt::Display for Reading {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = |name| [name, "", ""];
        let kinds = [
            self.binary.then_some(plain("binary")),
            self.utf8.then_some(plain("UTF-8")),
            self.misread.map(|it| [it.actual.name(), " read as ", it.taken_for.name()]),
            self.garbled.then_some(plain(GARBLED)),
            self.legacy.map(|charset| plain(charset.name())),
            self.second_legacy.map(|charset| plain(charset.name())),
        ];
        for (index, kind) in kinds.into_iter().flatten().enumerate() {
            let joint = if index == 0 { "" } else { " or " };
            [joint].into_iter().chain(kind).try_for_each(|word| formatter.write_str(word))?;
        }
        Ok(())
    }
}
