//! Hangul syllables, which compose and decompose by arithmetic (Unicode 3.12).
//!
//! A syllable is a leading consonant, a vowel and perhaps a trailing consonant, numbered in that
//! order of significance.

const FIRST_SYLLABLE: u32 = 0xAC00;
const FIRST_LEADING: u32 = 0x1100;
const FIRST_VOWEL: u32 = 0x1161;
/// Trailing consonants count from 1: number 0 stands for none.
const NO_TRAILING: u32 = 0x11A7;
const LEADINGS: u32 = 19;
const VOWELS: u32 = 21;
const TRAILINGS: u32 = 28;
const SYLLABLES: u32 = LEADINGS * VOWELS * TRAILINGS;

/// Jamo and syllables all take three bytes.
const CHAR_LEN: usize = 3;

/// The leading consonant, vowel and trailing consonant (or `NO_TRAILING`) of a syllable.
#[inline(always)]
fn jamo(c: char) -> Option<[u32; 3]> {
    let number = u32::from(c).wrapping_sub(FIRST_SYLLABLE);
    let (open, trailing) = (number / TRAILINGS, number % TRAILINGS);
    (number < SYLLABLES).then(|| {
        [FIRST_LEADING + open / VOWELS, FIRST_VOWEL + open % VOWELS, NO_TRAILING + trailing]
    })
}

/// One step of decomposition: the open syllable and its trailing consonant, or two jamo.
pub(super) fn split(c: char) -> Option<[char; 2]> {
    let [first, second] = match jamo(c)? {
        [leading, vowel, NO_TRAILING] => [leading, vowel],
        [.., trailing] => [u32::from(c) - (trailing - NO_TRAILING), trailing],
    };
    Some([char::from_u32(first)?, char::from_u32(second)?])
}

/// The jamo of a syllable in UTF-8, and how many bytes they take.
#[inline(always)]
pub(super) fn decomposed(c: char) -> Option<([u8; 16], usize)> {
    let [leading, vowel, trailing] = jamo(c)?;
    let utf8 = |jamo: u32| {
        u128::from(0x80_80_E0 | jamo >> 12 | (jamo << 2 & 0x3F00) | (jamo & 0x3F) << 16)
    };
    let bytes = utf8(leading) | utf8(vowel) << (8 * CHAR_LEN) | utf8(trailing) << (16 * CHAR_LEN);
    Some((bytes.to_le_bytes(), CHAR_LEN * (2 + usize::from(trailing != NO_TRAILING))))
}
