//! Sorts characters into the kinds that the text model tells apart.
//!
//! Costs are in bits: roughly, how surprising it is to meet the character in ordinary text.

use icu_casemap::CaseMapper;
use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup, Script};

use super::bigrams::{Alphabet, OTHER_LETTER};
use super::{CYRILLIC, GREEK, LATIN};

fn category(c: char) -> GeneralCategory {
    CodePointMapData::<GeneralCategory>::new().get(c)
}

pub fn is_letter(c: char) -> bool {
    GeneralCategoryGroup::Letter.contains(category(c))
}

pub fn lower(c: char) -> char {
    CaseMapper::new().simple_lowercase(c)
}

/// The character whose symbol `c` takes. No legacy charset reaches most blocks, so a rough idea of
/// them is enough and keeps the table small: 64 characters in a row share one symbol.
pub fn stand_in(c: char) -> char {
    match c as u32 {
        ..0x700 | 0xE00..0xE80 | 0x2000..0x2140 | 0xFE00..0xFE40 | 0xFEC0..0x10000 => c,
        0x10000..0x1F000 => '\u{10000}',
        0x1F000..0x20000 => '\u{1F600}',
        0x20000..0x40000 => '\u{20000}',
        0x40000.. => '\u{40000}',
        code => char::from_u32(code & !63 | 1).unwrap_or(c),
    }
}

/// The Rust expression of the `Symbol` for `c`.
pub fn symbol(c: char) -> String {
    let is_upper = category(c) == GeneralCategory::UppercaseLetter;
    let letter = |kind: &str, alphabet: &Alphabet| {
        let class = alphabet.class_of(c).unwrap_or(OTHER_LETTER);
        let case = if is_upper { "upper" } else { "lower" };
        format!("{case}({kind}, {class})")
    };
    match CodePointMapData::<Script>::new().get(c) {
        _ if c.is_ascii_alphabetic() => letter("AsciiLetter", &LATIN),
        Script::Latin if is_letter(c) && !"ªº".contains(c) => letter("Latin", &LATIN),
        Script::Cyrillic if is_letter(c) => letter("Cyrillic", &CYRILLIC),
        Script::Greek if is_letter(c) => letter("Greek", &GREEK),
        script => {
            let (kind, bits) = unmodelled(c, script);
            format!("other({kind}, {bits})")
        }
    }
}

fn unmodelled(c: char, script: Script) -> (&'static str, u8) {
    let is_mark = GeneralCategoryGroup::Mark.contains(category(c));
    match c {
        ' ' | '\t' => ("Space", 0),
        '0'..='9' => ("Digit", 0),
        _ if c.is_ascii() => ("Punctuation", 0),
        '«' | '„' | '¿' | '¡' => ("Opening", 6),
        '‘' => ("Opening", 9),
        '‚' | '‹' => ("Opening", 13),
        '»' | '”' | '…' => ("Closing", 6),
        '®' | '™' | '²' | '°' | 'º' => ("Closing", 9),
        'ª' | '³' => ("Closing", 11),
        '›' | '¹' | '†' | '‰' => ("Closing", 13),
        // German closes with the mark that English opens with.
        '“' => ("Quote", 7),
        '’' => ("Joiner", 6),
        '\u{A0}' => ("Gap", 7),
        '—' | '–' => ("Gap", 6),
        '\u{AD}' | '´' => ("Joiner", 12),
        '\u{200B}'..='\u{2015}' | '\u{202F}' | '\u{2009}' | '\u{FEFF}' | '\u{FFFD}' => ("Gap", 12),
        '№' | '€' => ("Sign", 7),
        '©' | '£' | '§' | '•' | '·' | '×' => ("Sign", 9),
        '±' | 'µ' | '½' | '¥' => ("Sign", 11),
        '\u{2500}'..='\u{25BF}' => ("Drawing", 7),
        '\u{2800}'..='\u{28FF}' => ("Sign", 28),
        '\u{3000}'..='\u{303F}' | '\u{FF01}'..='\u{FF5E}' => ("Gap", 13),
        '\u{4E00}'..='\u{9FFF}' => ("Foreign", 12),
        '\u{300}'..='\u{30C}' | '\u{FE0F}' => ("Mark", 10),
        _ if script == Script::Inherited => ("Mark", 16),
        _ if is_letter(c) || is_mark => ("Foreign", letter_bits(script) + 3 * u8::from(is_mark)),
        _ => match category(c) {
            GeneralCategory::Control
            | GeneralCategory::Unassigned
            | GeneralCategory::PrivateUse => ("Junk", 28),
            _ => ("Sign", 15),
        },
    }
}

/// What a letter costs in a script without training text: about the size of its alphabet.
fn letter_bits(script: Script) -> u8 {
    use Script as S;
    match script {
        S::Hebrew | S::Arabic | S::Thai => 5,
        S::Hiragana | S::Katakana | S::Armenian | S::Georgian | S::Devanagari | S::Bengali => 7,
        S::Tamil | S::Telugu | S::Gujarati | S::Kannada | S::Malayalam | S::Gurmukhi => 7,
        S::Sinhala | S::Khmer | S::Lao | S::Myanmar | S::Ethiopic | S::Tibetan => 8,
        S::Hangul => 11,
        _ => 19,
    }
}
