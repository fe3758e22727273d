//! The skeleton of each character by itself, from the prototypes of confusables.txt.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;

use crate::emit::{all_chars, array, char_map};

/// The most bytes in an image that is copied by one move.
const QUICK_LEN: usize = 16;
/// In an entry's header: the image is short, and no mark is sorted across its start.
const QUICK: u8 = 0x80;

/// The offsets that stand for no entry: a starter that is its own image, a mark that is, and a
/// Hangul syllable, whose image is that of its jamo.
const SPECIAL_OFFSETS: [&str; 3] = ["PLAIN_STARTER", "PLAIN_MARK", "SYLLABLE"];

/// Characters below this all have entries and a direct table, which is quickest for alphabets.
const ALWAYS_LISTED: char = '\u{800}';

fn is_starter(c: char) -> bool {
    canonical_combining_class(c) == 0
}

fn image(c: char) -> String {
    unicode_security::skeleton(&c.to_string()).collect()
}

/// A header with the length, then the image.
fn entry(c: char, image: &str) -> Vec<u8> {
    let is_quick = image.len() <= QUICK_LEN
        && image.starts_with(is_starter)
        && c.nfd().next().is_some_and(is_starter);
    assert!(image.len() < usize::from(QUICK));
    assert!(is_quick || !('\u{1100}'..='\u{11FF}').contains(&c) || image.is_empty(), "{c:?}");
    [&[image.len() as u8 | if is_quick { QUICK } else { 0 }], image.as_bytes()].concat()
}

pub fn generate() -> String {
    let (mut pool, mut placed) = (vec![0; SPECIAL_OFFSETS.len()], HashMap::new());
    let mut offset_of = |c: char| match image(c) {
        _ if ('가'..='힣').contains(&c) => 2,
        image if c >= ALWAYS_LISTED && image.chars().eq([c]) => usize::from(!is_starter(c)),
        image => *placed.entry(entry(c, &image)).or_insert_with_key(|entry: &Vec<u8>| {
            pool.extend(entry);
            pool.len() - entry.len()
        }),
    };
    let offsets: HashMap<char, usize> =
        all_chars().map(|c| (c, offset_of(c))).filter(|&(_, offset)| offset != 0).collect();
    pool.extend([0; QUICK_LEN]);

    let special = SPECIAL_OFFSETS.iter().enumerate();
    [
        format!("pub(crate) const QUICK_LEN: usize = {QUICK_LEN};\n"),
        format!("pub(crate) const QUICK: u8 = {QUICK:#04X};\n"),
        special
            .map(|(offset, name)| format!("pub(crate) const {name}: u16 = {offset};\n"))
            .collect(),
        "\n/// Where a character's entry is in `IMAGES`, or one of the offsets above.\n".into(),
        array("FIRST_OFFSETS", "u16", ('\0'..ALWAYS_LISTED).map(|c| offsets[&c])),
        "/// The same for all later characters.\n".into(),
        char_map("IMAGE_OFFSETS", "u16", |c| {
            offsets.get(&c).copied().filter(|_| c >= ALWAYS_LISTED).unwrap_or(0)
        }),
        "/// Each entry is a byte with its length and perhaps `QUICK`, then UTF-8.\n".into(),
        array("IMAGES", "u8", pool),
    ]
    .concat()
}
