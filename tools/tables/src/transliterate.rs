//! The general table of ASCII spellings, from `any_ascii`.

use std::collections::HashMap;

use any_ascii::any_ascii_char;
use icu_properties::props::{
    DefaultIgnorableCodePoint, GeneralCategory as Category, GeneralCategoryGroup as Group,
    HangulSyllableType as Hangul, Ideographic,
};
use icu_properties::{CodePointMapData, CodePointSetData};
use unicode_normalization::UnicodeNormalization;

use crate::emit::{all_chars, array, char_map_with_leaves, list};

#[path = "../../../src/transliterate/kind.rs"]
mod kind;
use kind::*;

/// The overlay that negates a sign, as in `≠`.
const NEGATION: char = '\u{338}';

/// The letters that `any_ascii` leaves out on purpose: carriers of vowels, and signs of length.
/// Its other gaps are letters newer than it.
const SILENT: &str = "\u{627}\u{640}\u{6E5}\u{6E6}\u{787}\u{7D1}\u{8AD}\u{A72}\u{A73}\u{E45}\u{EAD}\u{F68}\
    \u{110B}\u{1147}\u{1843}\u{1900}\u{1970}\u{1971}\u{1972}\u{1973}\u{1974}\u{1980}\u{1981}\u{19C8}\u{19C9}\
    \u{1A15}\u{1A4B}\u{1BC0}\u{1BC1}\u{1C23}\u{30FC}\u{3147}\u{3180}\u{AAAE}\u{AAAF}\u{FF70}\u{FFB7}";

fn kind_of(c: char) -> u8 {
    let category = CodePointMapData::<Category>::new().get(c);
    match (CodePointMapData::<Hangul>::new().get(c), category) {
        (Hangul::VowelJamo | Hangul::TrailingJamo, _) => MARK,
        (Hangul::LVSyllable | Hangul::LVTSyllable, _) => SYLLABLE,
        (_, Category::UppercaseLetter | Category::TitlecaseLetter) => CAPITAL,
        (_, Category::LowercaseLetter) => SMALL,
        (_, Category::Format) => INVISIBLE,
        _ if Group::Mark.contains(category) => MARK,
        _ if Group::Number.contains(category) && c.nfkd().any(|part| part == '⁄') => FRACTION,
        _ if Group::Number.contains(category) => NUMBER,
        _ if !Group::Letter.contains(category) => SIGN,
        _ if CodePointSetData::new::<Ideographic>().contains(c) => HAN,
        _ => CASELESS,
    }
}

/// Beyond plane 0, the alphabets and the styled letters. The rest is mostly catalogue numbers of
/// hieroglyphs and readings of rare Han, and would treble the table.
fn is_covered(c: char) -> bool {
    matches!(u32::from(c), ..0x12000 | 0x1D400..0x1D800 | 0x1E000..0x1F300 | 0x1FBF0..0x1FC00)
}

fn own_spelling(c: char) -> Option<String> {
    let spelling = any_ascii_char(c);
    let is_emoji_name = spelling.len() > 3 && spelling.starts_with(':') && spelling.ends_with(':');
    let is_ignorable = CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c);
    let may_be_empty = matches!(kind_of(c), MARK | INVISIBLE) || SILENT.contains(c);
    match c {
        _ if c.is_ascii() => Some(c.into()),
        // Tags would show text that was hidden.
        _ if is_ignorable => Some(String::new()),
        NEGATION => Some("/".into()),
        // It marks damage, which the policy should hear of.
        char::REPLACEMENT_CHARACTER => None,
        _ if spelling.is_empty() => may_be_empty.then(String::new),
        _ if is_emoji_name || !is_covered(c) => None,
        _ if kind_of(c) == SYLLABLE => Some(String::new()),
        _ if c.nfd().any(|part| part == NEGATION) => Some(format!("!{spelling}")),
        _ => Some(spelling.into()),
    }
}

/// That of its normal form, so that equivalent texts are spelled alike.
fn spelling_of(c: char) -> Option<String> {
    c.nfc().map(own_spelling).collect()
}

pub fn generate() -> String {
    let (mut entries, mut starts) = (Vec::new(), HashMap::new());
    let mut start_of_entry = |c: char| {
        let entry = match spelling_of(c) {
            Some(spelling) => [&[kind_of(c), spelling.len() as u8], spelling.as_bytes()].concat(),
            None if kind_of(c) == MARK => vec![MARK, UNSPELLED],
            None => vec![SIGN, UNSPELLED],
        };
        *starts.entry(entry).or_insert_with_key(|entry| {
            entries.extend_from_slice(entry);
            u16::try_from(entries.len() - entry.len()).expect("entries within 64 KiB")
        })
    };
    // Surrogates get entry 0, and then share their leaves with private use.
    start_of_entry('\u{E000}');
    let start_by_char: HashMap<_, _> = all_chars().map(|c| (c, start_of_entry(c))).collect();
    let russian = ('а'..='я').map(|c| format!("({c:?},{:?})", any_ascii_char(c)));
    let tables = [
        format!("pub(super) const RUSSIAN_SPELLINGS: [(char, &str); 32] = {};\n\n", list(russian)),
        char_map_with_leaves(32, "ENTRY_STARTS", "u16", |c| start_by_char[&c]),
        array("ENTRIES", "u8", entries),
    ];
    tables.concat()
}
