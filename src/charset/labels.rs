//! Reads the name of a charset as IANA, iconv, Windows, MySQL, PostgreSQL, Java or Python spell it.
//!
//! Only letters and digits count, in either case (UTS #22, section 1.4). Most names are a family
//! and a number, such as `windows` and 1251; the rest are listed.

use super::Charset::{self, *};
use crate::base::word_list::has_word;

/// More letters and digits than any known label has.
const MAX_LABEL: usize = 24;

/// The words that may stand before the number of a code page.
const CODE_PAGE_PREFIXES: &str = "cp xcp windows cswindows win ms ibm csibm dos";

const ISO_PREFIXES: &str = "iso csiso";

const LATIN_PREFIXES: &str = "latin l isolatin csisolatin";

/// The part of ISO 8859 that holds Latin-1, Latin-2 and so on.
const LATIN_PARTS: [u32; 10] = [1, 2, 3, 4, 9, 10, 13, 14, 15, 16];

/// The labels that follow no pattern, separated by spaces.
const OTHER_LABELS: [(Charset, &str); 25] = [
    (Utf8, "utf8 utf8mb4 utf8mb3 csutf8 unicode11utf8"),
    (Cp1251, "mscyrl ansi1251"),
    (Cp1252, "msansi"),
    (Ascii, "ascii usascii csascii ansix341968 iso646us"),
    (Binary, "binary"),
    (Koi8R, "koi8r koi8 koi cskoi8r"),
    (Koi8U, "koi8u cskoi8u"),
    (MacCyrillic, "maccyrillic xmaccyrillic macukrainian xmacukrainian macuk"),
    (Kz1048, "kz1048 rk1048 strk10482002 cskz1048"),
    (Pt154, "pt154 ptcp154 csptcp154 cyrillicasian"),
    (Utf16, "utf16"),
    (Utf16Le, "utf16le"),
    (Utf16Be, "utf16be"),
    (Utf32, "utf32"),
    (Utf32Le, "utf32le"),
    (Utf32Be, "utf32be"),
    (Iso8859_1, "iso885911987 isoir100"),
    (Iso8859_2, "iso885921987 isoir101"),
    (Iso8859_3, "iso885931988 isoir109"),
    (Iso8859_4, "iso885941988 isoir110"),
    (Iso8859_5, "iso885951988 isoir144 cyrillic csisolatincyrillic"),
    (Iso8859_6, "iso885961987 isoir127 arabic csisolatinarabic asmo708 ecma114"),
    (Iso8859_7, "iso885971987 iso885972003 isoir126 greek greek8 csisolatingreek elot928 ecma118"),
    (Iso8859_8, "iso885981988 isoir138 hebrew csisolatinhebrew iso88598i"),
    (Iso8859_9, "iso885991989 isoir148"),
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
        819 => Some(Iso8859_1),
        866 => Some(Cp866),
        878 | 20866 => Some(Koi8R),
        10007 | 10017 => Some(MacCyrillic),
        1200 => Some(Utf16Le),
        1201 => Some(Utf16Be),
        12000 => Some(Utf32Le),
        12001 => Some(Utf32Be),
        21866 => Some(Koi8U),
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
