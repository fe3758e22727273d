//! The charsets, their numbers, names and byte order marks.

use core::ffi::CStr;

/// A charset that text can be converted from and to. Its number is its constant in C.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
#[non_exhaustive]
pub enum Charset {
    /// Not text at all: an answer of detection, which conversion refuses.
    Binary = 2,
    /// US-ASCII: seven bits, so every byte from 80 up is undefined.
    Ascii,
    /// UTF-8 itself; converting checks it and applies the bad-byte policy.
    Utf8,
    /// UTF-16 in the byte order that its mark gives, big-endian without one.
    Utf16,
    /// Little-endian UTF-16.
    Utf16Le,
    /// Big-endian UTF-16.
    Utf16Be,
    /// UTF-32 in the byte order that its mark gives, big-endian without one.
    Utf32,
    /// Little-endian UTF-32.
    Utf32Le,
    /// Big-endian UTF-32.
    Utf32Be,
    /// Windows-1250, Central European.
    Cp1250,
    /// Windows-1251, Cyrillic.
    Cp1251,
    /// Windows-1252, Western European.
    Cp1252,
    /// Windows-1253, Greek.
    Cp1253,
    /// Windows-1254, Turkish.
    Cp1254,
    /// Windows-1255, Hebrew.
    Cp1255,
    /// Windows-1256, Arabic.
    Cp1256,
    /// Windows-1257, Baltic.
    Cp1257,
    /// Windows-1258, Vietnamese.
    Cp1258,
    /// KOI8-R, Russian.
    Koi8R,
    /// KOI8-U, Ukrainian.
    Koi8U,
    /// CP866, Cyrillic under DOS.
    Cp866,
    /// MacCyrillic, with the Ukrainian letters and no euro sign.
    MacCyrillic,
    /// KZ-1048, Kazakh; also known as RK1048.
    Kz1048,
    /// PT154, Kazakh and other languages of Central Asia.
    Pt154,
    /// ISO-8859-1, true Latin-1: 80 to 9F are controls.
    Iso8859_1,
    /// ISO-8859-2, Latin-2.
    Iso8859_2,
    /// ISO-8859-3, Latin-3.
    Iso8859_3,
    /// ISO-8859-4, Latin-4.
    Iso8859_4,
    /// ISO-8859-5, Cyrillic.
    Iso8859_5,
    /// ISO-8859-6, Arabic.
    Iso8859_6,
    /// ISO-8859-7, Greek.
    Iso8859_7,
    /// ISO-8859-8, Hebrew.
    Iso8859_8,
    /// ISO-8859-9, Latin-5.
    Iso8859_9,
    /// ISO-8859-10, Latin-6.
    Iso8859_10,
    /// ISO-8859-11, Thai.
    Iso8859_11,
    /// ISO-8859-13, Latin-7.
    Iso8859_13,
    /// ISO-8859-14, Latin-8.
    Iso8859_14,
    /// ISO-8859-15, Latin-9.
    Iso8859_15,
    /// ISO-8859-16, Latin-10.
    Iso8859_16,
    /// CP437, the IBM PC's own: DOS in the United States, and file names in ZIP archives.
    Cp437,
    /// CP850, Western European under DOS.
    Cp850,
    /// CP852, Central European under DOS.
    Cp852,
    /// CP855, IBM's Cyrillic under DOS.
    Cp855,
    /// Windows-874, Thai.
    Cp874,
    /// TIS-620, Thai: ISO-8859-11 without the no-break space.
    Tis620,
    /// MacRoman, Western European, with the euro sign.
    MacRoman,
    /// UCS-2 in the byte order that its mark gives, big-endian without one. It ends at U+FFFF.
    Ucs2,
    /// Little-endian UCS-2.
    Ucs2Le,
    /// Big-endian UCS-2.
    Ucs2Be,
    /// Shift_JIS as Windows has it, CP932: Japanese.
    ShiftJis,
    /// EUC-JP, Japanese under Unix.
    EucJp,
    /// ISO-2022-JP, Japanese in mail: seven bits, with escape sequences.
    Iso2022Jp,
    /// GBK or CP936, Simplified Chinese; it includes GB2312.
    Gbk,
    /// GB18030: GBK, and the rest of Unicode in four bytes a character.
    Gb18030,
    /// Big5, Traditional Chinese.
    Big5,
    /// EUC-KR as Windows has it, CP949: Korean.
    EucKr,
}

impl Charset {
    /// Every charset of text, in the order of their numbers.
    pub const ALL: [Self; 55] = [
        Self::Ascii,
        Self::Utf8,
        Self::Utf16,
        Self::Utf16Le,
        Self::Utf16Be,
        Self::Utf32,
        Self::Utf32Le,
        Self::Utf32Be,
        Self::Cp1250,
        Self::Cp1251,
        Self::Cp1252,
        Self::Cp1253,
        Self::Cp1254,
        Self::Cp1255,
        Self::Cp1256,
        Self::Cp1257,
        Self::Cp1258,
        Self::Koi8R,
        Self::Koi8U,
        Self::Cp866,
        Self::MacCyrillic,
        Self::Kz1048,
        Self::Pt154,
        Self::Iso8859_1,
        Self::Iso8859_2,
        Self::Iso8859_3,
        Self::Iso8859_4,
        Self::Iso8859_5,
        Self::Iso8859_6,
        Self::Iso8859_7,
        Self::Iso8859_8,
        Self::Iso8859_9,
        Self::Iso8859_10,
        Self::Iso8859_11,
        Self::Iso8859_13,
        Self::Iso8859_14,
        Self::Iso8859_15,
        Self::Iso8859_16,
        Self::Cp437,
        Self::Cp850,
        Self::Cp852,
        Self::Cp855,
        Self::Cp874,
        Self::Tis620,
        Self::MacRoman,
        Self::Ucs2,
        Self::Ucs2Le,
        Self::Ucs2Be,
        Self::ShiftJis,
        Self::EucJp,
        Self::Iso2022Jp,
        Self::Gbk,
        Self::Gb18030,
        Self::Big5,
        Self::EucKr,
    ];

    /// The charset with this number.
    #[inline]
    pub fn from_number(number: i32) -> Option<Self> {
        if number == Self::Binary as i32 {
            return Some(Self::Binary);
        }
        let index = usize::try_from(number).ok()?.checked_sub(Self::Ascii as usize)?;
        Self::ALL.get(index).copied()
    }

    /// The usual name, as a file would declare it. [`Charset::from_label`] takes it.
    pub fn name(self) -> &'static str {
        self.c_name().to_str().unwrap_or_default()
    }

    /// The name under which iconv has this charset, or the nearest to it. [`Charset::from_label`]
    /// takes it too.
    pub fn iconv_name(self) -> &'static str {
        match self {
            Self::Kz1048 => "RK1048",
            // To iconv the usual names mean the national standards, without what Windows added.
            Self::ShiftJis => "CP932",
            Self::EucKr => "CP949",
            _ => self.name(),
        }
    }

    pub(crate) const fn c_name(self) -> &'static CStr {
        match self {
            Self::Binary => c"binary",
            Self::Ascii => c"ASCII",
            Self::Utf8 => c"UTF-8",
            Self::Utf16 => c"UTF-16",
            Self::Utf16Le => c"UTF-16LE",
            Self::Utf16Be => c"UTF-16BE",
            Self::Utf32 => c"UTF-32",
            Self::Utf32Le => c"UTF-32LE",
            Self::Utf32Be => c"UTF-32BE",
            Self::Cp1250 => c"windows-1250",
            Self::Cp1251 => c"windows-1251",
            Self::Cp1252 => c"windows-1252",
            Self::Cp1253 => c"windows-1253",
            Self::Cp1254 => c"windows-1254",
            Self::Cp1255 => c"windows-1255",
            Self::Cp1256 => c"windows-1256",
            Self::Cp1257 => c"windows-1257",
            Self::Cp1258 => c"windows-1258",
            Self::Koi8R => c"KOI8-R",
            Self::Koi8U => c"KOI8-U",
            Self::Cp866 => c"CP866",
            Self::MacCyrillic => c"MacCyrillic",
            Self::Kz1048 => c"KZ-1048",
            Self::Pt154 => c"PT154",
            Self::Iso8859_1 => c"ISO-8859-1",
            Self::Iso8859_2 => c"ISO-8859-2",
            Self::Iso8859_3 => c"ISO-8859-3",
            Self::Iso8859_4 => c"ISO-8859-4",
            Self::Iso8859_5 => c"ISO-8859-5",
            Self::Iso8859_6 => c"ISO-8859-6",
            Self::Iso8859_7 => c"ISO-8859-7",
            Self::Iso8859_8 => c"ISO-8859-8",
            Self::Iso8859_9 => c"ISO-8859-9",
            Self::Iso8859_10 => c"ISO-8859-10",
            Self::Iso8859_11 => c"ISO-8859-11",
            Self::Iso8859_13 => c"ISO-8859-13",
            Self::Iso8859_14 => c"ISO-8859-14",
            Self::Iso8859_15 => c"ISO-8859-15",
            Self::Iso8859_16 => c"ISO-8859-16",
            Self::Cp437 => c"CP437",
            Self::Cp850 => c"CP850",
            Self::Cp852 => c"CP852",
            Self::Cp855 => c"CP855",
            Self::Cp874 => c"windows-874",
            Self::Tis620 => c"TIS-620",
            Self::MacRoman => c"macintosh",
            Self::Ucs2 => c"UCS-2",
            Self::Ucs2Le => c"UCS-2LE",
            Self::Ucs2Be => c"UCS-2BE",
            Self::ShiftJis => c"Shift_JIS",
            Self::EucJp => c"EUC-JP",
            Self::Iso2022Jp => c"ISO-2022-JP",
            Self::Gbk => c"GBK",
            Self::Gb18030 => c"GB18030",
            Self::Big5 => c"Big5",
            Self::EucKr => c"EUC-KR",
        }
    }

    const fn is_among(self, first: Self, last: Self) -> bool {
        first as u8 <= self as u8 && self as u8 <= last as u8
    }

    /// Whether each character takes one byte.
    pub const fn is_single_byte(self) -> bool {
        matches!(self, Self::Ascii) || self.is_among(Self::Cp1250, Self::MacRoman)
    }

    /// Whether this is a form of UTF-16, UTF-32 or UCS-2.
    pub const fn is_wide(self) -> bool {
        self.is_among(Self::Utf16, Self::Utf32Be) || self.is_among(Self::Ucs2, Self::Ucs2Be)
    }

    /// Whether this is one of the Chinese, Japanese and Korean charsets. ASCII is one byte in
    /// them, but a byte of another character may look like ASCII too. Converting them takes the
    /// feature `east-asian`.
    pub const fn is_east_asian(self) -> bool {
        self.is_among(Self::ShiftJis, Self::EucKr)
    }

    /// The charset whose byte order mark opens `text`, and the length of that mark.
    pub fn from_bom(text: &[u8]) -> Option<(Self, usize)> {
        // The mark of UTF-32LE begins with that of UTF-16LE, so it goes first.
        [Self::Utf8, Self::Utf32Le, Self::Utf32Be, Self::Utf16Le, Self::Utf16Be]
            .into_iter()
            .find(|charset| text.starts_with(charset.bom()))
            .map(|charset| (charset, charset.bom().len()))
    }

    /// U+FEFF in this charset; empty where there is no such character or no fixed byte order.
    pub(crate) const fn bom(self) -> &'static [u8] {
        match self {
            Self::Utf8 => b"\xEF\xBB\xBF",
            Self::Utf16Le | Self::Ucs2Le => b"\xFF\xFE",
            Self::Utf16Be | Self::Ucs2Be => b"\xFE\xFF",
            Self::Utf32Le => b"\xFF\xFE\0\0",
            Self::Utf32Be => b"\0\0\xFE\xFF",
            _ => b"",
        }
    }
}
