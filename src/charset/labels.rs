//! Reads the name of a charset as IANA, iconv, Windows, MySQL, PostgreSQL, Java or Python spell it.
//!
//! Only letters and digits count, in either case (UTS #22, section 1.4). Most names are a family
//! and a number, such as `windows` and 1251; the rest are listed.

use super::Charset::{self, *};
use crate::base::word_list::has_word;

/// More letters and digits than any known label has.
const MAX_LABEL: usize = 40;

/// The words that may stand before the number of a code page.
const CODE_PAGE_PREFIXES: &str = "cp xcp windows cswindows win ms ibm csibm dos";

const ISO_PREFIXES: &str = "iso csiso";

const LATIN_PREFIXES: &str = "latin l isolatin csisolatin";

/// The part of ISO 8859 that holds Latin-1, Latin-2 and so on.
const LATIN_PARTS: [u32; 10] = [1, 2, 3, 4, 9, 10, 13, 14, 15, 16];

/// The labels that follow no pattern, separated by spaces.
const OTHER_LABELS: &[(Charset, &str)] = &[
    (Utf8, "utf8 utf8mb4 utf8mb3 csutf8 unicode11utf8"),
    (Cp1251, "mscyrl ansi1251"),
    (Cp1252, "msansi"),
    (Ascii, "ascii usascii csascii us ansix341968 ansix341986 iso646us iso646irv1991 isoir6"),
    (Binary, "binary"),
    (Koi8R, "koi8r koi8 koi cskoi8r"),
    (Koi8U, "koi8u cskoi8u"),
    (MacCyrillic, "maccyrillic xmaccyrillic macukrainian xmacukrainian macuk"),
    (Kz1048, "kz1048 rk1048 strk10482002 cskz1048"),
    (Pt154, "pt154 ptcp154 csptcp154 cyrillicasian"),
    (Utf16, "utf16 csutf16"),
    (Utf16Le, "utf16le csutf16le"),
    (Utf16Be, "utf16be csutf16be"),
    (Utf32, "utf32 csutf32"),
    (Utf32Le, "utf32le csutf32le"),
    (Utf32Be, "utf32be csutf32be"),
    (Iso8859_1, "iso885911987 isoir100"),
    (Iso8859_2, "iso885921987 isoir101"),
    (Iso8859_3, "iso885931988 isoir109"),
    (Iso8859_4, "iso885941988 isoir110"),
    (Iso8859_5, "iso885951988 isoir144 cyrillic csisolatincyrillic"),
    (Iso8859_6, "iso885961987 isoir127 arabic csisolatinarabic asmo708 ecma114"),
    (Iso8859_6, "iso88596e iso88596i csiso88596e csiso88596i"),
    (Iso8859_7, "iso885971987 iso885972003 isoir126 greek greek8 csisolatingreek elot928 ecma118"),
    (Iso8859_8, "iso885981988 isoir138 hebrew csisolatinhebrew"),
    (Iso8859_8, "iso88598e iso88598i csiso88598e csiso88598i"),
    (Iso8859_9, "iso885991989 isoir148"),
    (Iso8859_10, "iso8859101992 isoir157"),
    (Iso8859_13, "isoir179"),
    (Iso8859_14, "iso8859141998 isoir199 isoceltic"),
    (Iso8859_15, "iso8859151998 isoir203"),
    (Iso8859_16, "iso8859162001 isoir226"),
    (Cp437, "cspc8codepage437"),
    (Cp850, "cspc850multilingual"),
    (Cp852, "cspcp852"),
    (Cp874, "xwindows874"),
    (Tis620, "tis620 cstis620 tis6200 tis62025291 tis6202533 tis62025330 isoir166"),
    (MacRoman, "macintosh csmacintosh mac macroman xmacroman"),
    (Ucs2, "ucs2 iso10646ucs2 csunicode"),
    (Ucs2Le, "ucs2le"),
    (Ucs2Be, "ucs2be"),
    (ShiftJis, "shiftjis csshiftjis sjis xsjis sjiswin mskanji windows31j cswindows31j"),
    (EucJp, "eucjp xeucjp ujis cseucpkdfmtjapanese extendedunixcodepackedformatforjapanese"),
    (Iso2022Jp, "iso2022jp csiso2022jp jis"),
    (Gbk, "gbk csgbk xgbk gb2312 csgb2312 euccn gb231280 isoir58 csiso58gb231280 chinese"),
    (Gb18030, "gb18030 csgb18030"),
    (Big5, "big5 csbig5 cnbig5 xxbig5 bigfive big5hkscs csbig5hkscs"),
    (EucKr, "euckr cseuckr uhc korean ksc5601 ksc56011987 ksc56011989 csksc56011987 isoir149"),
];

impl Charset {
    /// The charset that `label` names, in any usual spelling: `CP1251`, `windows-1251`, `win1251`.
    pub fn from_label(label: &[u8]) -> Option<Self> {
        let mut buffer = [0; MAX_LABEL];
        let key = letters_and_digits(label, &mut buffer)?;
        let (word, digits) = key.split_at(key.iter().take_while(|b| !b.is_ascii_digit()).count());
        let follows = |prefixes| word.is_empty() || has_word(prefixes, word);
        let numbered = match digits.strip_prefix(b"8859") {
            Some(part) if follows(ISO_PREFIXES) => number(part).and_then(iso_part),
            _ if follows(CODE_PAGE_PREFIXES) => number(digits).and_then(code_page),
            _ if follows(LATIN_PREFIXES) => number(digits).and_then(latin),
            _ => None,
        };
        numbered.or_else(|| Some(OTHER_LABELS.iter().find(|(_, labels)| has_word(labels, key))?.0))
    }
}

/// Lowercases `label` without its separators. Any other sign, as in `//IGNORE`, makes it unknown.
fn letters_and_digits<'a>(label: &[u8], buffer: &'a mut [u8; MAX_LABEL]) -> Option<&'a [u8]> {
    let mut length = 0;
    for &byte in label {
        if byte.is_ascii_alphanumeric() {
            *buffer.get_mut(length)? = byte.to_ascii_lowercase();
            length += 1;
        } else if !matches!(byte, b'-' | b'_' | b'.' | b':') && !byte.is_ascii_whitespace() {
            return None;
        }
    }
    Some(&buffer[..length])
}

/// Reads a positive number.
#[inline(never)]
fn number(digits: &[u8]) -> Option<u32> {
    let append = |number: u32, digit: &u8| {
        digit.is_ascii_digit().then_some(())?;
        number.checked_mul(10)?.checked_add(u32::from(digit - b'0'))
    };
    digits.iter().try_fold(0, append).filter(|&number| number > 0)
}

fn code_page(number: u32) -> Option<Charset> {
    match number {
        1250..=1258 => Charset::from_number(Cp1250 as i32 + (number - 1250) as i32),
        28591..=28606 => iso_part(number - 28590),
        154 => Some(Pt154),
        367 | 20127 => Some(Ascii),
        437 => Some(Cp437),
        819 => Some(Iso8859_1),
        850 => Some(Cp850),
        852 => Some(Cp852),
        855 => Some(Cp855),
        866 => Some(Cp866),
        878 | 20866 => Some(Koi8R),
        874 => Some(Cp874),
        932 => Some(ShiftJis),
        936 => Some(Gbk),
        949 | 51949 => Some(EucKr),
        950 => Some(Big5),
        10000 => Some(MacRoman),
        10007 | 10017 => Some(MacCyrillic),
        1200 => Some(Utf16Le),
        1201 => Some(Utf16Be),
        12000 => Some(Utf32Le),
        12001 => Some(Utf32Be),
        21866 => Some(Koi8U),
        50220 | 50221 => Some(Iso2022Jp),
        51932 => Some(EucJp),
        54936 => Some(Gb18030),
        65001 => Some(Utf8),
        _ => None,
    }
}

fn latin(number: u32) -> Option<Charset> {
    iso_part(*LATIN_PARTS.get(number as usize - 1)?)
}

fn iso_part(part: u32) -> Option<Charset> {
    // Part 12 was never published.
    match part {
        1..=11 => Charset::from_number(Iso8859_1 as i32 + (part - 1) as i32),
        13..=16 => Charset::from_number(Iso8859_13 as i32 + (part - 13) as i32),
        _ => None,
    }
}
