//! The prototypes of confusables.txt, for the characters that can stand in decomposed text.

use unicode_normalization::is_nfd;

use crate::emit::{all_chars, array, intern};

/// An entry is a code point above the index of its prototype.
const INDEX_BITS: u32 = 14;

/// The prototype in NFD, if it differs. Default ignorables have an empty skeleton, and no entry.
fn prototype(c: char) -> Option<String> {
    let text = c.to_string();
    let image: String = unicode_security::skeleton(&text).collect();
    (is_nfd(&text) && !image.is_empty() && image != text).then_some(image)
}

pub fn generate() -> Option<String> {
    let (sources, images): (Vec<_>, Vec<_>) =
        all_chars().filter_map(|c| Some((c, prototype(c)?))).unzip();
    let (prototypes, indexes) = intern(images);
    assert!(prototypes.len() < 1 << INDEX_BITS);
    let entries = sources.iter().zip(indexes).map(|(&c, index)| (c as usize) << INDEX_BITS | index);
    let ends = prototypes.iter().scan(0, |end, image| {
        *end += image.len();
        Some(*end)
    });
    let escaped: Vec<_> =
        prototypes.concat().chars().map(|c| c.escape_unicode().to_string()).collect();
    let lines: Vec<_> = escaped.chunks(12).map(|line| line.concat()).collect();
    let ascii_entries = sources.partition_point(char::is_ascii);
    let parts = [
        format!("pub(crate) const INDEX_BITS: u32 = {INDEX_BITS};\n"),
        format!("pub(crate) const ASCII_ENTRIES: usize = {ascii_entries};\n\n"),
        array("CONFUSABLES", "u32", entries),
        array("PROTOTYPE_STARTS", "u16", [0].into_iter().chain(ends)),
        format!("pub(crate) const PROTOTYPES: &str = \"\\\n{}\";\n", lines.join("\\\n")),
    ];
    Some(parts.concat())
}
