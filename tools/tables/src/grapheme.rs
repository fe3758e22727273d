//! Cluster classes from `icu_properties`, and terminal widths from `unicode-width`.

use icu_properties::props::{
    EastAsianWidth, EmojiModifier, ExtendedPictographic, GraphemeClusterBreak as Break,
    IndicConjunctBreak as Conjunct,
};
use icu_properties::{CodePointMapData, CodePointSetData};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::emit::{all_chars, array, char_map_with_leaves};

#[allow(dead_code, reason = "the library uses the rest")]
#[path = "../../../src/grapheme/class.rs"]
mod class;
use class::*;

/// The terminal columns of `c` with a presentation selector after it.
fn columns_before(c: char, selector: char) -> usize {
    String::from_iter([c, selector]).width()
}

fn pictograph_class(c: char) -> u8 {
    match (c.width(), columns_before(c, '\u{FE0E}')) {
        (Some(1), _) => NARROW_PICTOGRAPH,
        (Some(2), 1) => NARROWING_PICTOGRAPH,
        (Some(2), _) => WIDE_PICTOGRAPH,
        (width, _) => panic!("the pictograph {c:?} needs a class for width {width:?}"),
    }
}

fn extender_class(c: char) -> u8 {
    match c {
        '\u{FE0E}' => TEXT_SELECTOR,
        '\u{FE0F}' => EMOJI_SELECTOR,
        _ if CodePointSetData::new::<EmojiModifier>().contains(c) => SKIN_TONE,
        _ => EXTEND,
    }
}

fn class_of(c: char) -> u8 {
    let is_keycap = c.is_ascii() && columns_before(c, '\u{FE0F}') == 2;
    let is_pictograph = CodePointSetData::new::<ExtendedPictographic>().contains(c);
    let properties =
        (CodePointMapData::<Break>::new().get(c), CodePointMapData::<Conjunct>::new().get(c));
    match properties {
        (Break::Other, Conjunct::None) if is_pictograph => pictograph_class(c),
        _ if is_pictograph => panic!("the pictograph {c:?} needs a class for {properties:?}"),
        (Break::Other, Conjunct::None) if is_keycap => KEYCAP,
        (Break::Other, Conjunct::None) => OTHER,
        (Break::Other, Conjunct::Consonant) => CONSONANT,
        (Break::Other, Conjunct::Linker) => LINKING_LETTER,
        (Break::Extend, Conjunct::Extend) => extender_class(c),
        (Break::Extend, Conjunct::Linker) => LINKER,
        (Break::Extend, Conjunct::None) => NON_JOINER,
        (Break::ZWJ, Conjunct::Extend) => ZWJ,
        (Break::Control, Conjunct::None) => CONTROL,
        (Break::CR, Conjunct::None) => CR,
        (Break::LF, Conjunct::None) => LF,
        (Break::SpacingMark, Conjunct::None) => SPACING_MARK,
        (Break::Prepend, Conjunct::None) => PREPEND,
        (Break::RegionalIndicator, Conjunct::None) => REGIONAL,
        (Break::L, Conjunct::None) => L,
        (Break::V, Conjunct::None) => V,
        (Break::T, Conjunct::None) => T,
        (Break::LV, Conjunct::None) => LV,
        (Break::LVT, Conjunct::None) => LVT,
        _ => panic!("{c:?} needs a class for {properties:?}"),
    }
}

fn facts_of(c: char) -> u8 {
    let class = class_of(c);
    let columns = if (CR..=CONTROL).contains(&class) { 0 } else { c.width().unwrap_or(0) as u8 };
    assert!(columns * ONE_COLUMN <= ONE_COLUMN | TWO_COLUMNS, "{c:?} is too wide");
    let is_wide = matches!(
        CodePointMapData::<EastAsianWidth>::new().get(c),
        EastAsianWidth::Wide | EastAsianWidth::Fullwidth
    );
    class | (columns * ONE_COLUMN) | if is_wide { EAST_ASIAN_WIDE } else { 0 }
}

/// For each lead byte, whether its characters are usually wide, and the range of second bytes
/// outside which all are plain: see `src/grapheme/kernel/survey.rs`.
fn unusual_ranges() -> String {
    const PLAIN: [u8; 2] = [OTHER | ONE_COLUMN, OTHER | TWO_COLUMNS | EAST_ASIAN_WIDE];
    // By lead and by usual width, a bit for each second byte that has an exception.
    let mut exceptions = [[0_u64; 2]; 64];
    for c in all_chars().filter(|c| !c.is_ascii()) {
        let mut bytes = [0; 4];
        c.encode_utf8(&mut bytes);
        let [lead, second, ..] = bytes.map(|byte| usize::from(byte & 0x3F));
        let facts = facts_of(c);
        let facts =
            if matches!(facts & CLASS_BITS, LV | LVT) { facts & !CLASS_BITS } else { facts };
        for (seconds, plain) in exceptions[lead].iter_mut().zip(PLAIN) {
            *seconds |= u64::from(facts != plain) << second;
        }
    }
    let ranges = exceptions.map(|[if_narrow, if_wide]| {
        let span = |seconds: u64| {
            64_u32.saturating_sub(seconds.leading_zeros() + seconds.trailing_zeros())
        };
        let (seconds, wide) =
            if span(if_wide) < span(if_narrow) { (if_wide, 0x80) } else { (if_narrow, 0) };
        (seconds.trailing_zeros(), span(seconds) | wide)
    });
    array("FIRST_UNUSUAL", "u8", ranges.map(|range| range.0))
        + &array("UNUSUAL_COUNT_AND_WIDE", "u8", ranges.map(|range| range.1))
}

pub fn generate() -> String {
    let tables = [
        array("ASCII_FACTS", "u8", ('\0'..='\x7F').map(facts_of)),
        // The kernel reads a leaf as a vector.
        char_map_with_leaves(64, "FACTS", "u8", facts_of),
        unusual_ranges(),
    ];
    tables.concat()
}
