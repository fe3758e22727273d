//! The prototypes of confusables.txt, for the characters that can stand in decomposed text.

use unicode_normalization::is_nfd;

use crate::emit::{all_chars, array, intern};

/// An entry is a run of code points whose prototypes are consecutive. From the top down it holds
/// the first code point, the index of its prototype, and the number of those that follow.
const INDEX_BITS: u32 = 12;
const EXTRA_BITS: u32 = 2;

/// The prototype in NFD, if it differs. Default ignorables have an empty skeleton, and no entry.
fn prototype(c: char) -> Option<String> {
    let text = c.to_string();
    let image: String = unicode_security::skeleton(&text).collect();
    (is_nfd(&text) && !image.is_empty() && image != text).then_some(image)
}

/// Groups pairs of a code point and an index, adding to the first of each run how many follow it.
fn runs(pairs: impl Iterator<Item = (usize, usize)>) -> Vec<(usize, usize, usize)> {
    let mut runs = Vec::new();
    for pair in pairs {
        match runs.last_mut() {
            Some((first, index, extra))
                if *extra + 1 < 1 << EXTRA_BITS
                    && pair == (*first + *extra + 1, *index + *extra + 1) =>
            {
                *extra += 1
            }
            _ => runs.push((pair.0, pair.1, 0)),
        }
    }
    runs
}

pub fn generate() -> String {
    let (sources, images): (Vec<_>, Vec<_>) =
        all_chars().filter_map(|c| Some((c, prototype(c)?))).unzip();
    // Sorted, the single letters make runs of the many styled alphabets.
    let mut letters: Vec<_> = images.iter().filter(|image| image.chars().count() == 1).collect();
    letters.sort();
    let (prototypes, indexes) = intern(letters.iter().copied().chain(&images).map(String::as_str));
    assert!(prototypes.len() <= 1 << INDEX_BITS);
    let runs =
        runs(sources.iter().map(|&c| c as usize).zip(indexes[letters.len()..].iter().copied()));
    let entries = runs
        .iter()
        .map(|(first, index, extra)| (first << INDEX_BITS | index) << EXTRA_BITS | extra);
    let ends = prototypes.iter().scan(0, |end, image| {
        *end += image.len();
        Some(*end)
    });
    let escaped: Vec<_> =
        prototypes.concat().chars().map(|c| c.escape_unicode().to_string()).collect();
    let lines: Vec<_> = escaped.chunks(12).map(|line| line.concat()).collect();
    let ascii_entries = runs.partition_point(|run| run.0 < 0x80);
    let parts = [
        format!("pub(crate) const INDEX_BITS: u32 = {INDEX_BITS};\n"),
        format!("pub(crate) const EXTRA_BITS: u32 = {EXTRA_BITS};\n"),
        format!("pub(crate) const ASCII_ENTRIES: usize = {ascii_entries};\n\n"),
        array("CONFUSABLES", "u32", entries),
        array("PROTOTYPE_STARTS", "u16", [0].into_iter().chain(ends)),
        format!("pub(crate) const PROTOTYPES: &str = \"\\\n{}\";\n", lines.join("\\\n")),
    ];
    parts.concat()
}
