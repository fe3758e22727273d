//! What normalization looks up for each character, and the sets that its scan stops at.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use icu_casemap::CaseMapper;
use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{canonical_combining_class, compose};

use crate::emit::{all_chars, array, char_map, char_set, list};

const CLASS: u16 = 0xFF;
const DECOMPOSES: u16 = 1 << 8;
const HAS_COMPATIBILITY_MAPPING: u16 = 1 << 9;
const EXCLUDED_FROM_NFC: u16 = 1 << 10;
const COMBINES_BACKWARD: u16 = 1 << 11;
const CHANGES_IN_CASEFOLD: u16 = 1 << 12;
const IGNORABLE: u16 = 1 << 13;
const ALWAYS_STARTS_SEGMENT: u16 = 1 << 14;
const STANDS_FOR_MARKS: u16 = 1 << 15;

const FLAGS: [(&str, u16); 8] = [
    ("DECOMPOSES", DECOMPOSES),
    ("HAS_COMPATIBILITY_MAPPING", HAS_COMPATIBILITY_MAPPING),
    ("EXCLUDED_FROM_NFC", EXCLUDED_FROM_NFC),
    ("COMBINES_BACKWARD", COMBINES_BACKWARD),
    ("CHANGES_IN_CASEFOLD", CHANGES_IN_CASEFOLD),
    ("IGNORABLE", IGNORABLE),
    ("ALWAYS_STARTS_SEGMENT", ALWAYS_STARTS_SEGMENT),
    ("STANDS_FOR_MARKS", STANDS_FOR_MARKS),
];

/// The most bytes in a decomposition of one of the kinds below, which all begin with a starter.
const QUICK_LEN: usize = 16;
/// The same in NFD and NFKD.
const QUICK_CANONICAL: u8 = 0x40;
/// For NFKD.
const QUICK_COMPATIBLE: u8 = 0x80;
/// For NFKD, and stable in NFKC too.
const QUICK_STABLE: u8 = 0xC0;

const KINDS: [(&str, u8); 2] =
    [("QUICK_CANONICAL", QUICK_CANONICAL), ("QUICK_STABLE", QUICK_STABLE)];

const IN_NFC: u16 = CLASS | EXCLUDED_FROM_NFC | COMBINES_BACKWARD;
const IN_NFD: u16 = CLASS | DECOMPOSES;

/// Each form, with the properties that make a character unstable in it.
const UNSTABLE: [(&str, u16); 5] = [
    ("NFC", IN_NFC),
    ("NFD", IN_NFD),
    ("NFKC", IN_NFC | HAS_COMPATIBILITY_MAPPING),
    ("NFKD", IN_NFD | HAS_COMPATIBILITY_MAPPING),
    ("NFKC_CASEFOLD", IN_NFC | HAS_COMPATIBILITY_MAPPING | CHANGES_IN_CASEFOLD),
];

/// The characters that are the second of some composing pair.
fn second_of_pairs() -> HashSet<char> {
    let second = |composite: char| {
        let parts: Vec<char> = composite.nfd().collect();
        let (&last, rest) = parts.split_last()?;
        let first = rest.iter().copied().nfc().next()?;
        (compose(first, last) == Some(composite)).then_some(last)
    };
    all_chars().filter_map(second).collect()
}

fn is_ignorable(c: char) -> bool {
    CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
}

/// The decomposed NFKC_Casefold mapping.
fn casefold(c: char) -> String {
    let visible: String = c.nfkd().filter(|&part| !is_ignorable(part)).collect();
    CaseMapper::new().fold_string(&visible).into_owned()
}

fn properties(c: char, seconds: &HashSet<char>) -> u16 {
    let (nfd, nfkd, folded) =
        (c.nfd().collect::<String>(), c.nfkd().collect::<String>(), casefold(c));
    let is_excluded = c.nfc().ne([c]);
    let starts_segment = |parts: &str| {
        parts
            .starts_with(|first| canonical_combining_class(first) == 0 && !seconds.contains(&first))
    };
    let class = canonical_combining_class(c);
    let mut classes = nfkd.chars().map(canonical_combining_class);
    assert!(class == 0 || classes.clone().all(|part| part == class), "{c:?} changes its class");
    let flags = [
        (DECOMPOSES, nfd.chars().ne([c])),
        (HAS_COMPATIBILITY_MAPPING, nfkd != nfd),
        (EXCLUDED_FROM_NFC, is_excluded),
        (COMBINES_BACKWARD, !is_excluded && nfd.starts_with(|first| seconds.contains(&first))),
        (CHANGES_IN_CASEFOLD, folded != nfkd),
        (IGNORABLE, folded.is_empty()),
        (ALWAYS_STARTS_SEGMENT, [&nfd, &nfkd, &folded].iter().all(|parts| starts_segment(parts))),
        (STANDS_FOR_MARKS, class == 0 && classes.all(|part| part != 0)),
    ];
    flags.iter().filter(|(_, holds)| *holds).fold(class.into(), |bits, (flag, _)| bits | flag)
}

/// The full canonical decomposition or, failing that, the full compatibility one, after its header.
fn decomposition(c: char, by_number: &[u16]) -> Option<Vec<u8>> {
    let own = by_number[c as usize];
    if own & (DECOMPOSES | HAS_COMPATIBILITY_MAPPING) == 0 || ('가'..='힣').contains(&c) {
        return None;
    }
    let parts: String = if own & DECOMPOSES != 0 { c.nfd().collect() } else { c.nfkd().collect() };
    let is_quick = parts.len() <= QUICK_LEN
        && parts.starts_with(|first| canonical_combining_class(first) == 0)
        && (own & DECOMPOSES == 0 || own & HAS_COMPATIBILITY_MAPPING == 0);
    let kind = match () {
        () if !is_quick => 0,
        () if own & DECOMPOSES != 0 => QUICK_CANONICAL,
        () if parts.chars().any(|part| by_number[part as usize] & IN_NFC != 0) => QUICK_COMPATIBLE,
        () => QUICK_STABLE,
    };
    Some([&[kind | parts.len() as u8], parts.as_bytes()].concat())
}

/// An array of the combining classes of those `chars` that are marks.
fn classes(name: &str, chars: impl Iterator<Item = char>) -> String {
    let classes = chars.map(canonical_combining_class).filter(|&class| class != 0);
    array(name, "u8", classes.collect::<BTreeSet<_>>())
}

/// Each class whose marks, and the characters that stand for them, end in one of three bytes.
fn last_bytes(by_number: &[u16]) -> impl Iterator<Item = String> {
    let mut by_class = BTreeMap::<u8, BTreeSet<u8>>::new();
    for c in all_chars().filter(|&c| by_number[c as usize] & (CLASS | STANDS_FOR_MARKS) != 0) {
        for class in c.nfkd().map(canonical_combining_class) {
            by_class.entry(class).or_default().extend(c.to_string().bytes().last());
        }
    }
    let few = by_class.into_iter().filter(|(_, bytes)| bytes.len() <= 3);
    few.map(|(class, bytes)| format!("({class},{})", list(bytes.iter().cycle().take(3))))
}

pub fn generate() -> String {
    let seconds = second_of_pairs();
    let by_number: Vec<u16> = (0..0x11_0000)
        .map(|number| char::from_u32(number).map_or(0, |c| properties(c, &seconds)))
        .collect();

    let mut source: String = FLAGS
        .iter()
        .map(|(name, bit)| format!("pub(crate) const {name}: u16 = {bit:#06X};\n"))
        .collect();
    source += "\n/// The combining class, and the flags above.\n";
    source += &char_map("PROPERTIES", "u16", |c| by_number[c as usize]);
    source += "/// The classes that have a mark which composes.\n";
    source += &classes("COMPOSING_CLASSES", seconds.iter().copied());
    source += "/// The classes of the marks that a character of class 0 can stand for.\n";
    let stand_ins = all_chars().filter(|&c| by_number[c as usize] & STANDS_FOR_MARKS != 0);
    source += &classes("HIDDEN_CLASSES", stand_ins.flat_map(|c| c.nfkd()));
    source += "/// The classes that come only from characters which end in one of three bytes.\n";
    source += &array("LAST_BYTES", "(u8, [u8; 3])", last_bytes(&by_number));
    source += "/// What each character from U+0040 makes with each mark from U+0300, or 0.\n";
    let with_marks = |letter| {
        list(('\u{300}'..='\u{331}').map(|mark| compose(letter, mark).map_or(0, u32::from)))
    };
    source += &array("ACCENTED_ASCII", "[u16; 50]", ('@'..='z').map(with_marks));
    for (form, unstable) in UNSTABLE {
        source +=
            &char_set(&format!("UNSTABLE_IN_{form}"), |c| by_number[c as usize] & unstable != 0);
    }

    let (mut pool, mut placed, mut offsets) = (vec![0], HashMap::new(), HashMap::new());
    for (c, entry) in all_chars().filter_map(|c| Some((c, decomposition(c, &by_number)?))) {
        let offset = placed.entry(entry).or_insert_with_key(|entry: &Vec<u8>| {
            pool.extend(entry);
            pool.len() - entry.len()
        });
        offsets.insert(c, *offset);
    }
    pool.extend([0; QUICK_LEN]);
    source += &format!("pub(crate) const QUICK_LEN: usize = {QUICK_LEN};\n");
    source
        .extend(KINDS.map(|(name, kind)| format!("pub(crate) const {name}: u8 = {kind:#04X};\n")));
    source +=
        "\n/// Where a character's entry is in `DECOMPOSITIONS`. Offset 0 holds an empty one.\n";
    source += &char_map("DECOMPOSITION_OFFSETS", "u16", |c| offsets.get(&c).copied().unwrap_or(0));
    source += "/// Each entry is a byte with its kind and length, then UTF-8.\n";
    source += &array("DECOMPOSITIONS", "u8", pool);
    source
}
