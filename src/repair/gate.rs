//! Lets most good text pass at a fraction of a nanosecond a byte.
//!
//! Mojibake hardly ever keeps to ASCII and the small letters that all charsets agree on. So only
//! the words with some other character go through the screen: in "Ещё раз — да", two of the four.

use super::screen::{CYRILLIC_TITLE, Screen};
use super::table::NOTABLE;
use crate::detect::prose::{BIT, Cost, cost_of};
use crate::utf8;

/// So many characters of Cyrillic text are tried, and may cost this much.
const SAMPLE: usize = 12;
const FLUENT: Cost = 52 * BIT;

/// Whether `text`, which is valid UTF-8, is good beyond reasonable doubt.
pub(super) fn is_plain(text: &[u8]) -> bool {
    let (mut screen, mut rest) = (Screen::new(), text);
    while let Some(hit) = first_notable(rest) {
        let start = rest[..hit].iter().rposition(|&byte| is_separator(byte)).map_or(0, |at| at + 1);
        let end = rest[hit..]
            .iter()
            .position(|&byte| is_separator(byte))
            .map_or(rest.len(), |at| hit + at);
        chars(&rest[start..end]).for_each(|c| screen.push(c));
        screen.push(' ');
        if screen.has_signs_of_damage() {
            return false;
        }
        rest = &rest[end..];
    }
    // Capitals in one Cyrillic charset are small letters in another, and only spelling shows it.
    screen.has(CYRILLIC_TITLE)
        || memchr::memchr2(0xD0, 0xD1, text)
            .is_none_or(|start| cost_of(chars(&text[start..]).take(SAMPLE)) <= FLUENT)
}

/// Where the first character is that mojibake may show in. Its first two bytes decide.
#[inline]
fn first_notable(text: &[u8]) -> Option<usize> {
    let is_notable = |pair: &[u8]| NOTABLE[usize::from(pair[0])] >> (pair[1] & 63) & 1 != 0;
    text.windows(2).position(is_notable)
}

fn is_separator(byte: u8) -> bool {
    byte.is_ascii() && !byte.is_ascii_alphabetic()
}

#[inline(always)]
fn chars(text: &[u8]) -> impl Iterator<Item = char> {
    utf8::units(text).map(|(_, unit)| unit.or_replacement())
}
