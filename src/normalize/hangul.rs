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

/// The first byte of every jamo.
pub(super) const JAMO_LEAD: u8 = 0xE1;

/// Jamo and syllables all take three bytes.
pub(super) const CHAR_LEN: usize = 3;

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

/// A three-byte character as UTF-8, from the lowest byte up.
#[inline(always)]
fn utf8(number: u32) -> u32 {
    0x80_80_E0 | number >> 12 | (number << 2 & 0x3F00) | (number & 0x3F) << 16
}

/// The jamo of a syllable in UTF-8, and how many bytes they take.
#[inline(always)]
pub(super) fn decomposed(c: char) -> Option<([u8; 16], usize)> {
    let [leading, vowel, trailing] = jamo(c)?;
    let [first, second, third] = [leading, vowel, trailing].map(|jamo| u128::from(utf8(jamo)));
    let bytes = first | second << (8 * CHAR_LEN) | third << (16 * CHAR_LEN);
    Some((bytes.to_le_bytes(), CHAR_LEN * (2 + usize::from(trailing != NO_TRAILING))))
}

/// The syllable spelt by the jamo that start `bytes`, and how many jamo those are.
#[inline(always)]
pub(super) fn composed(bytes: &[u8; 3 * CHAR_LEN + 1]) -> Option<(char, usize)> {
    // Anything but a three-byte character gives a number that is no jamo.
    let number = |at: usize| {
        let word = u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]);
        let payload = (word & 0x0F) << 12 | (word >> 2 & 0xFC0) | (word >> 16 & 0x3F);
        payload | u32::from(word & 0xC0_C0_F0 != 0x80_80_E0) << 16
    };
    let leading = number(0).wrapping_sub(FIRST_LEADING);
    let vowel = number(CHAR_LEN).wrapping_sub(FIRST_VOWEL);
    if leading >= LEADINGS || vowel >= VOWELS {
        return None;
    }
    let trailing = number(2 * CHAR_LEN).wrapping_sub(NO_TRAILING);
    let trailing = core::hint::select_unpredictable(trailing < TRAILINGS, trailing, 0);
    let syllable = FIRST_SYLLABLE + (leading * VOWELS + vowel) * TRAILINGS + trailing;
    Some((char::from_u32(syllable)?, 2 + usize::from(trailing != 0)))
}
