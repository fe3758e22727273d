//! The charsets of MySQL and MariaDB, by their names there and with the server's own tables.

use crate::charset::{Charset, decode, legacy};
use crate::{Error, ErrorKind, Policy, Writer};

/// A charset as the server knows it. Its `latin1` is Windows-1252, and some of its other tables
/// differ from the standard ones in a few places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ServerCharset(&'static Entry);

#[derive(Debug, PartialEq, Eq)]
struct Entry {
    name: &'static str,
    max_char_len: u8,
    standard: Option<Charset>,
    /// The codes that the server reads otherwise than the standard table does.
    deviations: &'static [(u16, char)],
}

const fn entry(name: &'static str, max_char_len: u8, standard: Charset) -> Entry {
    Entry { name, max_char_len, standard: Some(standard), deviations: &[] }
}

const fn lacking(name: &'static str) -> Entry {
    Entry { name, max_char_len: 1, standard: None, deviations: &[] }
}

impl Entry {
    const fn but(self, deviations: &'static [(u16, char)]) -> Self {
        Self { deviations, ..self }
    }
}

const UTF8MB4: Entry = entry("utf8mb4", 4, Charset::Utf8);
const BINARY: Entry = entry("binary", 1, Charset::Binary);
#[rustfmt::skip]
const LATIN1: Entry = entry("latin1", 1, Charset::Cp1252)
    .but(&[(0x81, '\u{81}'), (0x8D, '\u{8D}'), (0x8F, '\u{8F}'), (0x90, '\u{90}'), (0x9D, '\u{9D}')]);

/// tests/scripts/sql-dump.sh compares each code of these with what the server makes of it.
#[rustfmt::skip]
static ENTRIES: &[Entry] = &[
    UTF8MB4, entry("utf8mb3", 3, Charset::Utf8), BINARY, entry("ascii", 1, Charset::Ascii), LATIN1,
    entry("ucs2", 2, Charset::Utf16Be), entry("utf16", 4, Charset::Utf16Be),
    entry("utf16le", 4, Charset::Utf16Le), entry("utf32", 4, Charset::Utf32Be),
    entry("latin2", 1, Charset::Iso8859_2), entry("latin5", 1, Charset::Iso8859_9),
    entry("latin7", 1, Charset::Iso8859_13),
    entry("cp1250", 1, Charset::Cp1250), entry("cp1251", 1, Charset::Cp1251),
    entry("cp1256", 1, Charset::Cp1256), entry("cp1257", 1, Charset::Cp1257),
    entry("cp850", 1, Charset::Cp850), entry("cp852", 1, Charset::Cp852),
    entry("cp866", 1, Charset::Cp866).but(&[(0xFC, 'ⁿ'), (0xFD, '²')]),
    entry("koi8r", 1, Charset::Koi8R), entry("koi8u", 1, Charset::Koi8U).but(&[(0x95, '•')]),
    entry("greek", 1, Charset::Iso8859_7).but(&[(0xA1, 'ʽ'), (0xA2, 'ʼ')]),
    entry("hebrew", 1, Charset::Iso8859_8).but(&[(0xAF, '‾')]),
    entry("tis620", 1, Charset::Iso8859_11),
    entry("macroman", 1, Charset::MacRoman).but(&[(0xC6, '∆'), (0xF0, '\u{F8FF}')]),
    entry("cp932", 2, Charset::ShiftJis), entry("eucjpms", 3, Charset::EucJp),
    entry("sjis", 2, Charset::ShiftJis).but(&[
        (0x815F, '\\'), (0x8160, '〜'), (0x8161, '‖'), (0x817C, '−'), (0x8191, '¢'), (0x8192, '£'),
        (0x81CA, '¬'),
    ]),
    entry("ujis", 3, Charset::EucJp).but(&[
        (0xA1C0, '\\'), (0xA1C1, '〜'), (0xA1C2, '‖'), (0xA1DD, '−'), (0xA1F1, '¢'), (0xA1F2, '£'),
        (0xA2CC, '¬'),
    ]),
    entry("gb2312", 2, Charset::Gbk).but(&[(0xA1A4, '・'), (0xA1AA, '―')]),
    entry("gbk", 2, Charset::Gbk), entry("gb18030", 4, Charset::Gb18030),
    entry("big5", 2, Charset::Big5).but(&[
        (0xA145, '•'), (0xA14E, '､'), (0xA1C2, '‾'), (0xA1E3, '∼'), (0xA1F2, '♁'), (0xA1F3, '☉'),
        (0xA241, '／'), (0xA242, '＼'), (0xA244, '¥'), (0xA246, '¢'), (0xA247, '£'),
    ]),
    entry("euckr", 2, Charset::EucKr),
    lacking("armscii8"), lacking("dec8"), lacking("geostd8"), lacking("hp8"), lacking("keybcs2"),
    lacking("macce"), lacking("swe7"),
];

/// Here the server's Big5 has kana and Cyrillic in an order of its own, which we have no table of.
const BIG5_EXTENSION: core::ops::RangeInclusive<u16> = 0xC6A1..=0xC7FC;

impl ServerCharset {
    /// All of UTF-8.
    pub const UTF8MB4: Self = Self(&UTF8MB4);
    /// That of `BLOB` and `VARBINARY` columns.
    pub const BINARY: Self = Self(&BINARY);
    /// The default of old servers.
    pub const LATIN1: Self = Self(&LATIN1);

    /// The charset that the server calls `name`, in either case. `utf8` is `utf8mb3`.
    pub fn from_name(name: &[u8]) -> Option<Self> {
        let name = if name.eq_ignore_ascii_case(b"utf8") { b"utf8mb3" } else { name };
        ENTRIES.iter().find(|entry| name.eq_ignore_ascii_case(entry.name.as_bytes())).map(Self)
    }

    /// The server's name for it.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The most bytes that the server allows for one character.
    pub fn max_char_len(self) -> usize {
        self.0.max_char_len.into()
    }

    /// The standard charset that is nearest to it; `None` for the few that we lack.
    pub fn standard(self) -> Option<Charset> {
        self.0.standard
    }

    /// The length of the character that `text` starts with, as the server's parser sees it.
    /// In Shift_JIS, GBK and Big5, a second byte may look like a backslash or a backquote.
    pub fn char_len(self, text: &[u8]) -> usize {
        use Charset::{Big5, EucJp, EucKr, Gb18030, Gbk, ShiftJis};
        match (self.0.standard, text) {
            (Some(ShiftJis), [0x81..=0x9F | 0xE0..=0xFC, 0x40..=0x7E | 0x80..=0xFC, ..])
            | (Some(Gbk | Gb18030), [0x81..=0xFE, 0x40..=0x7E | 0x80..=0xFE, ..])
                if self.0.name != "gb2312" =>
            {
                2
            }
            (Some(Gb18030), [0x81..=0xFE, b'0'..=b'9', 0x81..=0xFE, b'0'..=b'9', ..]) => 4,
            (Some(EucJp), [0x8F, 0xA1..=0xFE, 0xA1..=0xFE, ..]) => 3,
            (Some(Big5), [0xA1..=0xF9, 0x40..=0x7E | 0xA1..=0xFE, ..])
            | (Some(EucJp | Gbk), [0x8E | 0xA1..=0xFE, 0xA1..=0xFE, ..])
            | (Some(EucKr), [0x81..=0xFE, b'A'..=b'Z' | b'a'..=b'z' | 0x81..=0xFE, ..]) => 2,
            _ => 1,
        }
    }

    /// Converts `text` to UTF-8 as the server would, but applies `policy` where that writes `?`.
    pub fn decode(self, text: &[u8], policy: Policy, out: &mut Writer) -> Result<(), Error> {
        let standard = self.0.standard.ok_or(ErrorKind::UnknownCharset.at(0))?;
        let mut start = 0;
        loop {
            let deviant = self.find_deviant(text, start);
            let end = deviant.map_or(text.len(), |(at, _)| at);
            decode(&text[start..end], standard, policy, out).map_err(|error| error.after(start))?;
            let Some((at, c)) = deviant else { return Ok(()) };
            start = at + self.char_len(&text[at..]);
            if let Some(c) = policy.char_for(c.ok_or(ErrorKind::UndefinedByte), at)? {
                out.push_char(c);
            }
        }
    }

    /// The next place where the standard table would be wrong, and what is right there.
    fn find_deviant(self, text: &[u8], mut at: usize) -> Option<(usize, Option<char>)> {
        let deviations = self.0.deviations;
        let (first, last) = (deviations.first()?.0, deviations.last()?.0);
        let deviant = |code| deviations.iter().find(|&&(known, _)| known == code).map(|&(_, c)| c);
        if self.0.max_char_len == 1 {
            let is_near = |&at: &usize| (first..=last).contains(&text[at].into());
            let mut near = (at..text.len()).filter(is_near);
            return near.find_map(|at| Some((at, Some(deviant(text[at].into())?))));
        }
        while let [lead, trail, ..] = text[at..] {
            let (code, length) = (u16::from_be_bytes([lead, trail]), self.char_len(&text[at..]));
            let is_unknown =
                self.0.standard == Some(Charset::Big5) && BIG5_EXTENSION.contains(&code);
            if length == 2 && (is_unknown || deviant(code).is_some()) {
                return Some((at, deviant(code)));
            }
            at += length;
        }
        None
    }

    /// Writes the bytes that a column in this single-byte charset stores for `text`, which undoes
    /// the server's conversion. Returns false, part of the way, if it cannot hold the text.
    pub fn encode(self, text: &[u8], out: &mut Writer) -> bool {
        let Some(page) = self.0.standard.and_then(Charset::page) else { return false };
        let deviant = |c| self.0.deviations.iter().find(|&&(_, known)| known == c);
        legacy::encode_or(text, page, |c| deviant(c).map(|&(code, _)| code as u8), out)
    }
}
