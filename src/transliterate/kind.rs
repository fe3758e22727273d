//! What a spelling needs to know of a character. The table generator includes this file too.

/// Punctuation, a symbol, a space or a control.
pub const SIGN: u8 = 0;
/// A combining mark, or a Hangul vowel or final: it may compose with what comes before it.
pub const MARK: u8 = 1;
/// A format character, such as a soft hyphen.
pub const INVISIBLE: u8 = 2;
/// A digit or another number.
pub const NUMBER: u8 = 3;
/// A number such as `½`.
pub const FRACTION: u8 = 4;
/// A letter in upper or title case. This kind and those after it are letters.
pub const CAPITAL: u8 = 5;
/// A letter in lower case.
pub const SMALL: u8 = 6;
/// A letter without case.
#[allow(dead_code, reason = "only the generator names it")]
pub const CASELESS: u8 = 7;
/// A Chinese character.
pub const HAN: u8 = 8;
/// A Hangul syllable, which is spelled by its parts.
pub const SYLLABLE: u8 = 9;

/// In place of a spelling's length: there is none.
pub const UNSPELLED: u8 = u8::MAX;
