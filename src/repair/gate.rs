//! Lets most good text pass without a trial.
//!
//! Mojibake hardly ever keeps to ASCII and the small letters that all charsets agree on. So only
//! the words with some other character go through the screen: in "Ещё раз — да", two of the four.

use super::screen::{CYRILLIC_CAPITALS, CYRILLIC_TITLE, EAST_ASIAN, Screen, WESTERN, WESTERN_PAIR};
use super::table::NOTABLE;
use super::traits::{Traits, only};
use super::word::is_separator;
use crate::charset::Charset;
use crate::detect::prose::{BIT, Cost, cost_of};
use crate::utf8;

/// So many characters of Cyrillic text are tried, and may cost this much.
const SAMPLE: usize = 12;
const FLUENT: Cost = 52 * BIT;

/// Whether `text`, which is valid UTF-8, is good beyond reasonable doubt.
pub(super) fn is_plain(text: &[u8]) -> bool {
    let (mut remarks, mut rest) = (0, text);
    while let Some(hit) = first_notable(rest) {
        let start =
            rest[..hit].iter().rposition(|&byte| is_separator(byte.into())).map_or(0, |at| at + 1);
        let end = rest[hit..]
            .iter()
            .position(|&byte| is_separator(byte.into()))
            .map_or(rest.len(), |at| hit + at);
        let word = &rest[start..end];
        let screen = Screen::of(chars(word));
        // Another alphabet read as Western leaves no ASCII letter in a word.
        let may_be_alphabet = screen.has(WESTERN_PAIR) && !word.iter().any(u8::is_ascii);
        if screen.suggests_utf8() || screen.has(CYRILLIC_CAPITALS | EAST_ASIAN) || may_be_alphabet {
            return false;
        }
        (remarks, rest) = (remarks | screen.remarks, &rest[end..]);
    }
    if remarks & (WESTERN | WESTERN_PAIR) != 0 && !has_eastern_letter(text) {
        return false;
    }
    // Capitals in one Cyrillic charset are small letters in another, and only spelling shows it.
    remarks & CYRILLIC_TITLE != 0
        || memchr::memchr2(0xD0, 0xD1, text)
            .is_none_or(|start| cost_of(chars(&text[start..]).take(SAMPLE)) <= FLUENT)
}

/// Whether `text` has a letter of Latin Extended-A that no text read as Windows-1252 has.
fn has_eastern_letter(text: &[u8]) -> bool {
    let mut letters =
        memchr::memchr2_iter(0xC4, 0xC5, text).flat_map(|at| chars(&text[at..]).next());
    letters.any(|c| Traits::of(c).charsets & only(Charset::Cp1252) == 0)
}

/// Where the first character is that mojibake may show in. Its first two bytes decide.
#[inline]
fn first_notable(text: &[u8]) -> Option<usize> {
    let is_notable = |pair: &[u8]| NOTABLE[usize::from(pair[0])] >> (pair[1] & 63) & 1 != 0;
    text.windows(2).position(is_notable)
}

#[inline(always)]
fn chars(mut text: &[u8]) -> impl Iterator<Item = char> {
    core::iter::from_fn(move || {
        let unit = utf8::decode(text);
        text = &text[unit.len..];
        unit.value.ok()
    })
}
