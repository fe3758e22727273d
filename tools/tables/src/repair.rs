//! What repair knows of each character: its shape, and the part that its byte plays in UTF-8.

use std::collections::BTreeMap;

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, Script};

use crate::charset::{high_half, iconv_names};
use crate::emit::{all_chars, array, char_map, intern};

/// The number of the first charset of `iconv_names`.
const FIRST_CHARSET: usize = 11;

/// The signs that writers set right after a word or a number.
const SUFFIXES: &str = "®™©°²³¹ⁿ±¼½¾†‡ªº";

/// The marks that part words, beside dashes.
const GAPS: &str = "\u{A0}…•\u{200E}\u{200F}،؛؟";

/// The marks that stand inside a word.
const JOINERS: &str = "’´·\u{AD}\u{200C}\u{200D}";

/// For each character, the charsets in which its byte continues a sequence of UTF-8, leads one of
/// two, three or four bytes, or does neither.
fn roles() -> BTreeMap<char, [u64; 5]> {
    let mut roles = BTreeMap::<char, [u64; 5]>::new();
    for (index, name) in iconv_names().iter().enumerate() {
        for (byte, c) in (0x80..=0xFF_u8).zip(high_half(name)) {
            let role = match byte {
                ..=0xBF => 0,
                0xC2..=0xDF => 1,
                0xE0..=0xEF => 2,
                0xF0..=0xF4 => 3,
                _ => 4,
            };
            // The other spellings that `byte_of` in src/repair/sequence.rs takes.
            let variant = match (name.as_str(), byte) {
                ("MACINTOSH", 0xBD) => Some('\u{2126}'),
                ("MACINTOSH", 0xC6) => Some('\u{394}'),
                ("MACINTOSH", 0xF0) => Some('\u{E01E}'),
                _ => (name == "CP1252" || c.is_none()).then_some(char::from(byte)),
            };
            for c in c.into_iter().chain(variant) {
                roles.entry(c).or_default()[role] |= 1 << (FIRST_CHARSET + index);
            }
        }
    }
    roles
}

/// The `Shape` of ASCII, or of a character that some single-byte charset has.
fn shape(c: char) -> &'static str {
    use GeneralCategory::*;
    let script = CodePointMapData::<Script>::new().get(c);
    match (CodePointMapData::<GeneralCategory>::new().get(c), script) {
        _ if c.is_ascii_lowercase() => "AsciiLower",
        _ if c.is_ascii_uppercase() => "AsciiUpper",
        _ if c.is_ascii() || GAPS.contains(c) => "Gap",
        _ if SUFFIXES.contains(c) => "Suffix",
        _ if JOINERS.contains(c) => "Joiner",
        _ if matches!(c, '¿' | '¡' | '„' | '‚' | '√') => "Opening",
        (DashPunctuation, _) => "Gap",
        (InitialPunctuation | FinalPunctuation, _) => "Quote",
        (Control | PrivateUse, _) => "Junk",
        (_, Script::Hebrew) => "Hebrew",
        (_, Script::Thai) => "Thai",
        (_, Script::Arabic) => "Arabic",
        _ if matches!(c, '\u{640}'..='\u{652}') => "Arabic",
        (NonspacingMark, _) => "Joiner",
        (LowercaseLetter, Script::Latin) if c != 'ƒ' => "LatinLower",
        (UppercaseLetter, Script::Latin) => "LatinUpper",
        (LowercaseLetter, Script::Cyrillic) => "CyrillicLower",
        _ if matches!(c, 'А'..='Я') => "CyrillicUpper",
        (UppercaseLetter, Script::Cyrillic) => "CyrillicRareUpper",
        (LowercaseLetter, Script::Greek) => "GreekLower",
        (UppercaseLetter, Script::Greek) => "GreekUpper",
        _ => "Sign",
    }
}

/// For each first byte of a character, a bit for each second byte that mojibake may show in.
fn notable(roles: &BTreeMap<char, [u64; 5]>) -> [u64; 256] {
    let western = high_half("CP1252");
    let is_disputed = |c: char| {
        let reads_otherwise = |name| {
            western
                .iter()
                .zip(high_half(name))
                .any(|(&ours, theirs)| ours == Some(c) && theirs != ours)
        };
        // In the others these two are "ŕ" and "ĺ", which hardly any word has.
        !matches!(c, 'à' | 'å')
            && ["CP1250", "ISO-8859-2", "CP1254"].into_iter().any(reads_otherwise)
    };
    let is_notable = |&c: &char| match shape(c) {
        "LatinLower" => is_disputed(c),
        // In KOI8-R it continues a sequence that a small letter leads.
        "CyrillicLower" => c == 'ё',
        // Windows-1256 has some letters of Persian and Urdu where sequences continue.
        "Arabic" => roles.get(&c).is_some_and(|[continues, ..]| *continues != 0),
        "GreekLower" | "Hebrew" => false,
        _ => true,
    };
    let mut table = [0; 256];
    for c in
        roles.keys().copied().filter(is_notable).chain(all_chars().filter(|&c| is_east_asian(c)))
    {
        let mut bytes = [0; 4];
        c.encode_utf8(&mut bytes);
        table[usize::from(bytes[0])] |= 1 << (bytes[1] & 63);
    }
    table
}

fn is_east_asian(c: char) -> bool {
    matches!(c, '\u{3000}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7A3}' | '\u{FF00}'..='\u{FFEF}')
}

pub fn generate() -> String {
    let roles = roles();
    let entry = |shape: &str, masks: [u64; 5]| {
        format!("t({shape}, [{}])", masks.map(|mask| format!("{mask:#X}")).join(","))
    };
    let chars: Vec<char> = ('\0'..='\x7F').chain(roles.keys().copied()).collect();
    let known = chars.iter().map(|c| entry(shape(*c), roles.get(c).copied().unwrap_or_default()));
    let (distinct, indexes) =
        intern([entry("Other", [0; 5]), entry("EastAsian", [0; 5])].into_iter().chain(known));
    let index: BTreeMap<char, usize> = chars.into_iter().zip(indexes.into_iter().skip(2)).collect();
    format!(
        "use super::traits::{{Shape::*, Traits, t}};\n\n{}{}{}",
        array("NOTABLE", "u64", notable(&roles).map(|bits| format!("{bits:#X}"))),
        array("TRAITS", "Traits", distinct),
        char_map("TRAITS_INDEX", "u16", |c| index
            .get(&c)
            .copied()
            .unwrap_or(is_east_asian(c).into())),
    )
}
