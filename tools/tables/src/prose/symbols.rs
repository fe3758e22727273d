//! Sorts characters into the kinds that the model tells apart.
//!
//! Costs are in bits: roughly, how surprising it is to meet the character in ordinary text.

use std::collections::BTreeMap;

use icu_casemap::CaseMapper;
use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup, Script};

use super::east_asian::{IDEOGRAPHS, SYLLABLES};
use super::languages::{
    ARABIC, Alphabet, CYRILLIC, EAST_ASIAN, GREEK, HEBREW, LATIN, OTHER_LETTER, THAI,
};

/// Signs that belong to some languages, and the bits that they cost more in all others.
pub const HABITS: [(&str, &str, i16); 9] = [
    ("¿¡", "es", 8),
    ("ºª", "es pt it ca", 4),
    ("№", "ru uk be bg kk mn", 5),
    ("،؛؟\u{200C}", "ar fa", 10),
    ("׳״־₪", "he he-visual", 10),
    ("„", "de nl is et lv lt cs sk pl hu ro hr bg sr mk", 3),
    ("’", "en fr it ca nl tr uk be other", 5),
    ("฿", "th", 8),
    ("·", "ca el", 4),
];

fn category(c: char) -> GeneralCategory {
    CodePointMapData::<GeneralCategory>::new().get(c)
}

fn script(c: char) -> Script {
    CodePointMapData::<Script>::new().get(c)
}

/// Vowel points and the Arabic stretching stroke, which most text does without.
pub fn is_optional_mark(c: char) -> bool {
    let is_mark = GeneralCategoryGroup::Mark.contains(category(c));
    c == '\u{640}' || is_mark && ('\u{591}'..='\u{6FF}').contains(&c)
}

/// The letter whose class `c` takes, and the bits that it costs more than that one.
fn representative(c: char) -> (char, u8) {
    match CaseMapper::new().simple_lowercase(c) {
        'ș' => ('ş', 0),
        'ț' => ('ţ', 0),
        'ی' => ('ي', 0),
        'ک' => ('ك', 0),
        'ĉ' | 'ĝ' | 'ĥ' | 'ĵ' | 'ŝ' | 'ŭ' => ('ĉ', 1),
        'ĩ' | 'ũ' | '\u{1EA0}'..='\u{1EF9}' => ('ạ', 4),
        '๐'..='๙' => ('๑', 3),
        c if IDEOGRAPHS.contains(&c) => ('一', 0),
        c if SYLLABLES.contains(&c) => ('가', 0),
        '々' => ('一', 10),
        'ぁ'..='ゟ' => ('あ', 0),
        '・' => ('。', 4),
        'ァ'..='ヿ' => ('ア', 0),
        '｡'..='ﾟ' => ('ｱ', 6),
        'ㄱ'..='ㅣ' => ('가', 14),
        '。' | '、' | '，' => ('。', 2),
        '\u{3000}' | '「' | '」' | '（' | '）' | '：' | '？' | '！' => ('。', 4),
        '《' | '》' | '『' | '』' | '【' | '】' | '；' | '～' | '〜' | '．' => ('。', 6),
        '０'..='９' => ('。', 7),
        '\u{3000}'..='\u{301F}' | '！'..='～' | '￥' => ('。', 9),
        c => (c, 0),
    }
}

/// The alphabet that `c` is a letter of, and its class there.
pub fn letter_of(c: char) -> Option<(&'static Alphabet, usize)> {
    let (letter, _) = representative(c);
    let is_letter = GeneralCategoryGroup::Letter.contains(category(c)) && !"ªºµ".contains(c);
    let alphabet = match script(letter) {
        Script::Latin | Script::Inherited => &LATIN,
        Script::Cyrillic => &CYRILLIC,
        Script::Greek => &GREEK,
        Script::Hebrew => &HEBREW,
        Script::Arabic => &ARABIC,
        Script::Thai => &THAI,
        _ if EAST_ASIAN.letters.contains(letter) => &EAST_ASIAN,
        _ => return None,
    };
    let class = alphabet.class_of(letter);
    (class != OTHER_LETTER || is_letter).then_some((alphabet, class))
}

/// The character whose symbol `c` takes. No legacy charset reaches most blocks, so a rough idea of
/// them is enough and keeps the table small: 64 characters in a row share one symbol.
pub fn stand_in(c: char) -> char {
    match c as u32 {
        ..0x700 | 0xE00..0xE80 | 0x2000..0x2140 | 0x2500..0x25A0 | 0x3000..0x3180 => c,
        0x10D0..0x1100 | 0xFE00..0xFE40 | 0xFEC0..0x10000 => c,
        0x1EA0..0x1F00 => char::from_u32(0x1EA0 | c as u32 & 1).unwrap_or(c),
        0x10000..0x1F000 => '\u{10000}',
        0x1F000..0x20000 => '\u{1F600}',
        0x20000..0x40000 => '\u{20000}',
        0x40000.. => '\u{40000}',
        code => char::from_u32(code & !63 | 1).unwrap_or(c),
    }
}

/// The Rust expression of the `Symbol` for `c`.
pub fn symbol(c: char, kana_costs: &BTreeMap<char, u8>) -> String {
    if let Some((alphabet, class)) = letter_of(c) {
        let form = match category(c) {
            _ if alphabet.kind == EAST_ASIAN.kind => 0,
            GeneralCategory::LowercaseLetter if c != 'ß' => 1,
            GeneralCategory::UppercaseLetter => 2,
            _ => 0,
        };
        let bits = if class == OTHER_LETTER { 2 } else { representative(c).1 };
        let cost = kana_costs.get(&c).filter(|_| bits == 0).map_or(8 * bits, |&cost| cost);
        return format!("s({},{class},{cost},{form})", alphabet.kind);
    }
    let (kind, bits) = unmodelled(c);
    let class = match kind {
        "Bar" | "Drawing" => arms(c),
        // The number of the kind of letter that it goes on.
        "Mark" => match c {
            '\u{591}'..='\u{5FF}' => 3,
            '\u{600}'..='\u{6FF}' => 4,
            '\u{300}'..='\u{36F}' => 0,
            _ => 7,
        },
        _ => HABITS.iter().position(|habit| habit.0.contains(c)).map_or(0, |index| index + 1),
    };
    format!("s({kind},{class},{},0)", 8 * bits)
}

/// The style of the lines that leave box drawing to the left and to the right, a nibble each.
fn arms(c: char) -> usize {
    const BLOCKS: &str = "░▒▓█▀▄▌▐■";
    let style = |styles: [&str; 3]| styles.iter().position(|s| s.contains(c)).map_or(0, |n| n + 1);
    style(["─┐┘┤┬┴┼╖╜╢╥╨╫", "═╗╝╣╦╩╬╕╛╡╤╧╪", BLOCKS]) << 4
        | style(["─┌└├┬┴┼╓╙╟╥╨╫", "═╔╚╠╦╩╬╒╘╞╤╧╪", BLOCKS])
}

fn unmodelled(c: char) -> (&'static str, u8) {
    let is_mark = GeneralCategoryGroup::Mark.contains(category(c));
    match c {
        ' ' => ("Space", 1),
        '\t' => ("Space", 5),
        '0'..='9' => ("Digit", 4),
        '.' => ("FullStop", 4),
        '\n' | '\r' | ',' => ("Punctuation", 4),
        '@' | '\\' | '^' | '`' | '{' | '|' | '}' | '~' => ("Punctuation", 10),
        '[' | ']' | '_' => ("Punctuation", 8),
        '!'..='~' => ("Punctuation", 6),
        '«' | '»' | '“' | '”' => ("Quote", 5),
        '„' | '¿' | '°' => ("Opening", 6),
        '¡' => ("Opening", 8),
        '‘' => ("Opening", 8),
        '‚' | '‹' => ("Opening", 13),
        '،' => ("Closing", 6),
        '…' => ("Closing", 7),
        '®' | '™' | '²' | 'º' | '؟' | '؛' => ("Closing", 8),
        'ª' | '³' => ("Closing", 10),
        '›' | '¹' | '†' | '‰' => ("Closing", 13),
        '’' | '\u{200C}' => ("Joiner", 5),
        '´' | '׳' | '״' | '־' => ("Joiner", 10),
        '\u{AD}' => ("Joiner", 12),
        '\u{A0}' => ("NoBreak", 6),
        '—' | '–' => ("Gap", 7),
        '·' => ("Gap", 8),
        '\u{200B}'..='\u{2015}' | '\u{202F}' | '\u{2009}' | '\u{FEFF}' | '\u{FFFD}' => ("Gap", 12),
        '№' | '€' | '£' => ("Sign", 6),
        '©' | '§' | '•' | '×' => ("Sign", 7),
        '±' | '½' | '¥' | '₪' | '฿' => ("Sign", 9),
        '¼' | '¾' | '¢' | '÷' | '¶' => ("Sign", 12),
        'µ' => ("Opening", 10),
        '│' | '║' => ("Bar", 7),
        '─' | '═' => ("Drawing", 7),
        '┌' | '└' | '├' | '╔' | '╚' | '█' | '░' => ("Drawing", 9),
        '╒'..='╓' | '╕'..='╖' | '╘'..='╙' | '╛'..='╜' | '╞'..='╟' | '╡'..='╢' => {
            ("Drawing", 14)
        }
        '╤' | '╥' | '╧' | '╨' | '╪' | '╫' => ("Drawing", 14),
        '\u{2500}'..='\u{259F}' => ("Drawing", 11),
        '\u{2800}'..='\u{2AFF}' => ("Sign", 28),
        // Georgian reads as plausible Russian in KOI8-R, unless its common letters are known.
        'ა' | 'ი' | 'ე' => ("Foreign", 3),
        'ს' | 'რ' | 'მ' | 'ლ' | 'ო' | 'ბ' => ("Foreign", 4),
        'ნ' | 'დ' | 'ვ' | 'გ' | 'თ' | 'უ' => ("Foreign", 5),
        '\u{1F600}' => ("Gap", 13),
        '\u{591}'..='\u{5AF}' => ("Mark", 12),
        _ if is_optional_mark(c) => ("Mark", 7),
        '\u{300}'..='\u{30C}' => ("Mark", 10),
        '\u{FE0F}' => ("Gap", 8),
        _ if script(c) == Script::Inherited => ("Mark", 16),
        _ if is_mark || GeneralCategoryGroup::Letter.contains(category(c)) => {
            ("Foreign", letter_bits(script(c)))
        }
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
        S::Armenian | S::Georgian | S::Devanagari | S::Bengali => 6,
        S::Tamil | S::Telugu | S::Gujarati | S::Kannada | S::Malayalam | S::Gurmukhi => 7,
        S::Sinhala | S::Khmer | S::Lao | S::Myanmar | S::Ethiopic | S::Tibetan => 8,
        S::Oriya | S::Thaana => 8,
        S::Hangul | S::Bopomofo => 14,
        _ => 21,
    }
}
