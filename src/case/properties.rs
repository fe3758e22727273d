//! What the tables say about one character.

use core::iter::Take;
use core::ops::Deref;

use super::Case;
use super::table::{EXPANSIONS, PROPERTIES, RECORD_IDS, RECORDS, SPECIALS};
use crate::Language;

pub(super) const CASED: u8 = 1 << 0;
pub(super) const CASE_IGNORABLE: u8 = 1 << 1;
pub(super) const SOFT_DOTTED: u8 = 1 << 2;
/// Combining class 230.
pub(super) const MARK_ABOVE: u8 = 1 << 3;
/// A combining class other than 0 and 230.
pub(super) const MARK_ELSEWHERE: u8 = 1 << 4;

/// Whether `c` has any of `properties`.
pub(super) fn has(c: char, properties: u8) -> bool {
    PROPERTIES.get(c) & properties != 0
}

/// Whether `c` is cased, or `None` if it is to be skipped in asking.
#[inline]
pub(super) fn casedness(c: char) -> Option<bool> {
    let properties = PROPERTIES.get(c);
    (properties & CASE_IGNORABLE == 0).then_some(properties & CASED != 0)
}

/// The one to three characters that a character maps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mapped {
    chars: [char; 3],
    len: usize,
}

impl From<char> for Mapped {
    #[inline]
    fn from(c: char) -> Self {
        Self { chars: [c, '\0', '\0'], len: 1 }
    }
}

impl Deref for Mapped {
    type Target = [char];

    #[inline]
    fn deref(&self) -> &[char] {
        &self.chars[..self.len]
    }
}

impl IntoIterator for Mapped {
    type Item = char;
    type IntoIter = Take<core::array::IntoIter<char, 3>>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.chars.into_iter().take(self.len)
    }
}

#[inline]
pub(super) fn table_char(number: impl Into<u32>) -> char {
    char::from_u32(number.into()).unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// The simple mapping, and whether a full one may differ from it.
#[inline]
fn look_up(c: char, case: Case, language: Language) -> (char, bool) {
    match (language, case, c) {
        (Language::Turkish, Case::Lower | Case::Fold, 'I') => ('ı', false),
        (Language::Turkish, Case::Lower | Case::Fold, 'İ') => ('i', false),
        (Language::Turkish, Case::Upper | Case::Title, 'i') => ('İ', false),
        _ => {
            let (deltas, is_special) = &RECORDS[usize::from(RECORD_IDS.get(c))];
            (table_char(u32::from(c).wrapping_add_signed(deltas[case as usize])), *is_special)
        }
    }
}

#[inline]
pub(super) fn simple(c: char, case: Case, language: Language) -> char {
    look_up(c, case, language).0
}

/// The full mapping where no condition holds.
#[inline]
pub(super) fn full(c: char, case: Case, language: Language) -> Mapped {
    match look_up(c, case, language) {
        (mapped, false) => mapped.into(),
        (mapped, true) => special(c, case).unwrap_or(mapped.into()),
    }
}

fn special(c: char, case: Case) -> Option<Mapped> {
    let index = SPECIALS.binary_search_by_key(&u32::from(c), |entry| entry.0).ok()?;
    let numbers = EXPANSIONS[usize::from(SPECIALS[index].1[case as usize])];
    let len = numbers.iter().filter(|&&number| number != 0).count();
    (len > 0).then(|| Mapped { chars: numbers.map(table_char), len })
}
