//! The characters that keys and searches cannot take one at a time.

use std::collections::HashMap;

use icu_casemap::CaseMapper;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick, is_nfkc_quick};

use crate::emit::{all_chars, array, char_map, char_set, list};

fn fold(text: &str) -> String {
    CaseMapper::new().fold_string(text).into_owned()
}

/// Whether the key of `c` may be something other than its simple folding, or depend on what precedes it.
pub fn is_special(c: char, compatible: bool) -> bool {
    let alone = || [c].into_iter();
    let check = if compatible { is_nfkc_quick(alone()) } else { is_nfc_quick(alone()) };
    let simple = CaseMapper::new().simple_fold(c).to_string();
    let decomposed: String = if compatible { c.nfkd().collect() } else { c.nfd().collect() };
    check != IsNormalized::Yes
        || unicode_normalization::char::canonical_combining_class(c) != 0
        || matches!(c, 'ё' | 'Ё')
        || fold(&c.to_string()) != simple
        || fold(&decomposed).nfc().ne(simple.chars())
}

fn common_fold(c: char) -> u32 {
    let simple = CaseMapper::new().simple_fold(c);
    let is_fixed = fold(&c.to_string()).chars().eq([simple]) && !matches!(c, 'I' | 'ё' | 'Ё');
    if is_fixed { simple.into() } else { 0 }
}

fn utf8(c: char) -> Vec<u8> {
    c.to_string().into_bytes()
}

/// The alarm that a character raises if its folding shifts the text. The nibbles of a group's
/// members are tested separately, so the groups are those whose mixtures are rare in any language.
fn alarm_group(c: char) -> u8 {
    let number = match utf8(c)[..] {
        [0xC3, ..] => 0,
        [0xC4 | 0xC7, ..] => 1,
        [0xC5, ..] => 2,
        [0xCE, ..] => 3,
        [0xE1, 0xB2 | 0xBA, ..] => 4,
        [0xE2, 0x84, ..] | [0xEF, ..] => 5,
        [0xE1 | 0xEA, ..] => 6,
        _ => 7,
    };
    1 << number
}

/// What folds to one character.
#[derive(Default)]
struct Variants {
    free_bits: u8,
    whole: u8,
    leading: u8,
    trailing: u8,
}

pub fn generate() -> String {
    let mut variants = HashMap::<char, Variants>::new();
    let (mut by_nibble, mut leads) = ([[0_u8; 16]; 4], [0_u8; 16]);
    for c in all_chars() {
        let (simple, full) = (CaseMapper::new().simple_fold(c), fold(&c.to_string()));
        let keeps_length = simple.len_utf8() == c.len_utf8();
        if keeps_length && simple != c {
            variants.entry(simple).or_default().free_bits |=
                utf8(c).pop().unwrap() ^ utf8(simple).pop().unwrap();
        }
        if keeps_length && full.chars().eq([simple]) {
            continue;
        }
        let (bytes, group) = (utf8(c), alarm_group(c));
        if !keeps_length {
            variants.entry(simple).or_default().whole |= group;
        }
        for (before, after) in full.chars().zip(full.chars().skip(1)) {
            variants.entry(before).or_default().leading |= group;
            variants.entry(after).or_default().trailing |= group;
        }
        let nibbles = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]).skip(1);
        by_nibble
            .iter_mut()
            .zip(nibbles)
            .for_each(|(table, nibble)| table[usize::from(nibble)] |= group);
        if bytes.len() == 2 {
            by_nibble[3].iter_mut().for_each(|groups| *groups |= group);
        }
        let lead = &mut leads[usize::from(bytes[0] & 15)];
        assert!([0, bytes[0]].contains(lead), "two alarming leads share a low nibble");
        *lead = bytes[0];
    }

    let packed = |c| {
        let bytes = |of: &Variants| [of.free_bits, of.whole, of.leading, of.trailing];
        variants.get(&c).map(bytes).map_or(0, u32::from_le_bytes)
    };
    format!(
        "{}{}/// For a character of a key, from the lowest byte up: the bits in which the last bytes of its\n\
         /// variants differ; then the groups of shifting characters whose folding has it as the\n\
         /// whole, before another character, and after another.\n{}\
         /// The groups that each of a character's second to fifth nibbles allows.\n{}\
         /// The lead bytes in those groups, by their low nibble.\n{}\
         /// The folding of each code point in the first blocks, or 0 if that is not always the same one.\n{}",
        char_set("SPECIAL_IN_CANONICAL_KEYS", |c| is_special(c, false)),
        char_set("SPECIAL_IN_COMPATIBLE_KEYS", |c| is_special(c, true)),
        char_map("VARIANTS", "u32", packed),
        array("ALARMS_BY_NIBBLE", "[u8; 16]", by_nibble.map(list)),
        array("ALARM_LEADS", "u8", leads),
        array("COMMON_FOLDS", "u16", ('\0'..'\u{500}').map(common_fold)),
    )
}
