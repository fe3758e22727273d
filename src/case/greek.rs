//! Upper case in modern Greek, as CLDR defines it: accents and breathings go.
//!
//! Two traces stay. An accent that kept two vowels apart becomes a dialytika on
//! the second (άι gives ΑΪ), and the word ή ("or") keeps its accent.

use super::place::Place;
use super::properties::table_char;
use super::table::GREEK_LETTERS;
use crate::Writer;

const ACCENT: u8 = 1 << 0;
const DIALYTIKA: u8 = 1 << 1;
const YPOGEGRAMMENI: u8 = 1 << 2;

/// What `c` adds to a Greek letter, if it is one of their diacritics.
fn diacritic(c: char) -> Option<u8> {
    match c {
        '\u{300}'..='\u{303}' | '\u{311}' | '\u{342}' => Some(ACCENT),
        '\u{304}' | '\u{306}' | '\u{313}' | '\u{314}' | '\u{343}' => Some(0),
        '\u{308}' => Some(DIALYTIKA),
        '\u{344}' => Some(DIALYTIKA | ACCENT),
        '\u{345}' => Some(YPOGEGRAMMENI),
        _ => None,
    }
}

/// The capital of a letter's base, and the diacritics composed into the letter.
fn letter(c: char) -> Option<(char, u8)> {
    let number = u16::try_from(c).ok().filter(|&number| number >= GREEK_LETTERS[0].0)?;
    let index = GREEK_LETTERS.binary_search_by_key(&number, |entry| entry.0).ok()?;
    let (_, capital, marks) = GREEK_LETTERS[index];
    let diacritics =
        marks.iter().filter_map(|&mark| diacritic(table_char(0x300 + u16::from(mark))));
    Some((table_char(capital), diacritics.fold(0, |all, one| all | one)))
}

pub(super) fn is_letter(c: char) -> bool {
    letter(c).is_some()
}

fn is_vowel(capital: char) -> bool {
    matches!(capital, 'Α' | 'Ε' | 'Η' | 'Ι' | 'Ο' | 'Υ' | 'Ω' | 'ϒ')
}

/// Writes `c` and the diacritics after it, and returns their end, if it is a Greek letter.
pub(super) fn upper(c: char, place: Place, out: &mut Writer) -> Option<usize> {
    let (capital, composed) = letter(c)?;
    let marks = place.ahead().map_while(|(c, end)| Some((diacritic(c)?, end)));
    let (combining, end) =
        marks.clone().fold((0, place.end), |(all, _), (one, end)| (all | one, end));
    if is_vowel(capital) {
        upper_vowel(capital, composed, combining, place, out);
    } else {
        out.push_char(capital);
    }
    for diacritics in marks.map(|(diacritics, _)| diacritics).chain([composed]) {
        if diacritics & YPOGEGRAMMENI != 0 {
            out.push_char('Ι');
        }
    }
    Some(end)
}

fn upper_vowel(capital: char, mut composed: u8, mut combining: u8, place: Place, out: &mut Writer) {
    let all = composed | combining;
    if matches!(capital, 'Ι' | 'Υ') && all & DIALYTIKA == 0 {
        match previous_vowel(place) {
            Some((a, b)) if (a | b) & DIALYTIKA != 0 => {}
            Some((_, theirs)) if theirs & ACCENT != 0 => combining |= DIALYTIKA,
            Some((theirs, _)) if theirs & ACCENT != 0 => composed |= DIALYTIKA,
            _ => {}
        }
    }
    let is_or = || {
        all & (ACCENT | YPOGEGRAMMENI) == ACCENT
            && !place.follows_cased()
            && !place.precedes_cased()
    };
    match capital {
        'Ι' if composed & DIALYTIKA != 0 => return out.push_char('Ϊ'),
        'Υ' if composed & DIALYTIKA != 0 => return out.push_char('Ϋ'),
        'Η' if is_or() => {
            out.push(if composed & ACCENT != 0 { "Ή" } else { "Η\u{301}" }.as_bytes())
        }
        _ => out.push_char(capital),
    }
    if (composed | combining) & DIALYTIKA != 0 {
        out.push_char('\u{308}');
    }
}

/// The composed and the combining diacritics of a vowel right before `place`.
fn previous_vowel(place: Place) -> Option<(u8, u8)> {
    let mut combining = 0;
    for c in place.behind() {
        match diacritic(c) {
            Some(one) if one != YPOGEGRAMMENI => combining |= one,
            _ => {
                let (_, composed) = letter(c).filter(|&(capital, _)| is_vowel(capital))?;
                return Some((composed, combining));
            }
        }
    }
    None
}
