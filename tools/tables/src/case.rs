//! Case mappings and the properties that their conditions ask about, from ICU4X.

use icu_casemap::CaseMapper;
use icu_casemap::options::{LeadingAdjustment, TitlecaseOptions};
use icu_locale_core::LanguageIdentifier;
use icu_properties::props::{
    CanonicalCombiningClass, CaseIgnorable, Cased, GeneralCategory, GeneralCategoryGroup, Script,
    SoftDotted,
};
use icu_properties::{CodePointMapData, CodePointSetData};
use unicode_normalization::UnicodeNormalization;

use crate::emit::{all_chars, array, char_map, intern, list};

/// In the order of `u8x::case::Case`.
#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    Lower,
    Upper,
    Title,
    Fold,
}

const CASES: [Case; 4] = [Case::Lower, Case::Upper, Case::Title, Case::Fold];

pub fn simple(case: Case, c: char) -> char {
    let mapper = CaseMapper::new();
    match case {
        Case::Lower => mapper.simple_lowercase(c),
        Case::Upper => mapper.simple_uppercase(c),
        Case::Title => mapper.simple_titlecase(c),
        Case::Fold => mapper.simple_fold(c),
    }
}

pub fn full(case: Case, c: char) -> String {
    let (mapper, root) = (CaseMapper::new(), &LanguageIdentifier::UNKNOWN);
    let text = &*c.encode_utf8(&mut [0; 4]).to_owned();
    let mut from_the_start = TitlecaseOptions::default();
    from_the_start.leading_adjustment = Some(LeadingAdjustment::None);
    match case {
        Case::Lower => mapper.lowercase_to_string(text, root),
        Case::Upper => mapper.uppercase_to_string(text, root),
        Case::Title => {
            mapper.titlecase_segment_with_only_case_data_to_string(text, root, from_the_start)
        }
        Case::Fold => mapper.fold_string(text),
    }
    .into_owned()
}

/// Only these can have a mapping.
pub fn is_cased(c: char) -> bool {
    CodePointSetData::new::<Cased>().contains(c)
}

pub fn is_case_ignorable(c: char) -> bool {
    CodePointSetData::new::<CaseIgnorable>().contains(c)
}

fn is_special(c: char) -> bool {
    is_cased(c) && CASES.iter().any(|&case| full(case, c) != simple(case, c).to_string())
}

fn record(c: char) -> String {
    let deltas = CASES.map(|case| simple(case, c) as i32 - c as i32);
    format!("({deltas:?},{})", is_special(c))
}

/// A full mapping that is not the simple one, padded with zeros.
fn expansion(case: Case, c: char) -> String {
    let mapped = Some(full(case, c)).filter(|mapped| *mapped != simple(case, c).to_string());
    list(mapped.unwrap_or_default().chars().map(u32::from).chain([0; 3]).take(3))
}

/// The bits of `u8x::case::properties`.
fn properties(c: char) -> u8 {
    let class = CodePointMapData::<CanonicalCombiningClass>::new().get(c);
    let bits = [
        is_cased(c),
        is_case_ignorable(c),
        CodePointSetData::new::<SoftDotted>().contains(c),
        class == CanonicalCombiningClass::Above,
        class != CanonicalCombiningClass::Above && class != CanonicalCombiningClass::NotReordered,
    ];
    bits.iter().rev().fold(0, |byte, &bit| byte << 1 | u8::from(bit))
}

/// A Greek letter as the capital of its base and the marks that it is composed with.
pub fn greek_letter(c: char) -> Option<(char, Vec<char>)> {
    let category = CodePointMapData::<GeneralCategory>::new().get(c);
    if !matches!(c, '\u{370}'..='\u{3FF}' | '\u{1F00}'..='\u{1FFF}' | '\u{2126}')
        || CodePointMapData::<Script>::new().get(c) != Script::Greek
        || !GeneralCategoryGroup::Letter.contains(category)
    {
        return None;
    }
    let mut parts = [c].into_iter().nfd();
    Some((simple(Case::Upper, parts.next()?), parts.collect()))
}

fn greek_entry(c: char) -> Option<String> {
    let (capital, marks) = greek_letter(c)?;
    let marks = marks.iter().map(|&mark| mark as u32 - 0x300).chain([0xFF; 3]).take(3);
    Some(format!("({},{},{})", c as u32, capital as u32, list(marks)))
}

pub fn generate() -> String {
    let cased: Vec<char> = ['\0'].into_iter().chain(all_chars().filter(|&c| is_cased(c))).collect();
    let (records, ids) = intern(cased.iter().map(|&c| record(c)));
    let id = |c| cased.binary_search(&c).map_or(0, |index| ids[index]);
    let specials: Vec<char> = cased.iter().copied().filter(|&c| is_special(c)).collect();
    let (expansions, indexes) =
        intern(specials.iter().flat_map(|&c| CASES.map(|case| expansion(case, c))));
    let specials = specials
        .iter()
        .zip(indexes.chunks(4))
        .map(|(&c, four)| format!("({},{})", c as u32, list(four)));

    [
            char_map("RECORD_IDS", "u8", id),
            "// What lower, upper, title and fold add to a code point, and whether it is in SPECIALS.\n".into(),
            array("RECORDS", "([i32; 4], bool)", records),
            "// A code point, and where its four full mappings are in EXPANSIONS.\n".into(),
            array("SPECIALS", "(u32, [u8; 4])", specials),
            "// Padded with zeros. All zeros stands for the simple mapping.\n".into(),
            array("EXPANSIONS", "[u16; 3]", expansions),
            char_map("PROPERTIES", "u8", properties),
            "// A letter, the capital of its base, and its marks less U+0300, padded with 255.\n".into(),
            array("GREEK_LETTERS", "(u16, u16, [u8; 3])", all_chars().filter_map(greek_entry)),
        ]
        .concat()
}
