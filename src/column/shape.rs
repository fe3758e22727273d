//! What one value shows by itself: that it is binary, or UTF-8, or UTF-8 with a fault.

use super::excerpt::{self, first_excerpt};
use crate::charset::{Charset, decode};
use crate::detect::detect;
use crate::detect::prose::{BIT, cost_of};
use crate::serialized::{is_odd, is_serialized};
use crate::{Policy, Writer, utf8};

/// Legacy text is never valid UTF-8 by chance for so many characters beyond ASCII.
pub(super) const CERTAIN_CHARACTERS: usize = 10;

/// A [`lead_of_utf8`] of so many bits either way leaves no doubt.
pub(super) const PROOF: i32 = 10;
/// The lead of text that cannot be anything else.
pub(super) const CERTAINTY: i32 = 100;
/// What it costs to start with a letter that the site's old charset did not even have.
const FOREIGN_LETTER: i32 = 8;

/// Counts the characters beyond ASCII in valid UTF-8, as far as that matters.
pub(super) fn wide_characters(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte >= 0xC0).take(CERTAIN_CHARACTERS).count()
}

/// By how many bits the valid `text` is likelier as UTF-8 than as `rival`: "Ні" in Windows-1251 is
/// also "ͳ". Of a long text only the start is weighed.
pub(super) fn lead_of_utf8(text: &[u8], rival: Charset) -> i32 {
    let (excerpt, room) = (first_excerpt(text, true), &mut [0; 3 * excerpt::MAX_LEN]);
    let mut other = Writer::new(room);
    if wide_characters(text) == CERTAIN_CHARACTERS
        || decode(excerpt, rival, Policy::Strict, &mut other).is_err()
    {
        return CERTAINTY;
    }
    let cost = |text| (cost_of(utf8::units(text).map(|(_, it)| it.or_replacement())) / BIT) as i32;
    let first = utf8::units(excerpt).map(|(_, it)| it.or_replacement()).find(|c| !c.is_ascii());
    let is_foreign = first.is_some_and(|c| c.len_utf8() == 2 && rival.encode_char(c).is_none());
    cost(other.written()) - cost(excerpt) - if is_foreign { FOREIGN_LETTER } else { 0 }
}

/// Whether the ill-formed `value` is UTF-8 but for a few bytes, as after being cut to a length.
pub(super) fn is_damaged_utf8(value: &[u8]) -> bool {
    let mut chunks = value.utf8_chunks();
    // Legacy text fails at its first letter.
    if chunks.clone().next().is_none_or(|chunk| chunk.valid().is_ascii()) {
        return false;
    }
    let (mut characters, mut faults) = (0, 0);
    let stays_near = chunks.all(|chunk| {
        characters += chunk.valid().bytes().filter(|&byte| byte >= 0xC0).count();
        faults += usize::from(!chunk.invalid().is_empty());
        faults <= characters + 2
    });
    stays_near && characters >= 3 * faults
}

/// Whether all that is wrong with `value` is that it stops inside a common character.
pub(super) fn is_cut_utf8(value: &[u8]) -> bool {
    let Err(error) = str::from_utf8(value) else { return false };
    let (intact, rest) = value.split_at(error.valid_up_to());
    // A lone lead of Latin, Cyrillic or punctuation; others are as likely a legacy letter.
    let is_common = matches!(rest, [0xC2..=0xC5 | 0xD0 | 0xD1 | 0xE2] | [_, _, ..]);
    error.error_len().is_none() && (is_common || !intact.is_ascii())
}

/// What the control bytes of a value say.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Controls {
    None,
    /// Those that stray into text, or too few to matter.
    Stray,
    /// Binary, unless the rest is clearly text.
    Suspicious,
    Binary,
}

impl Controls {
    pub fn of(value: &[u8]) -> Self {
        /// NUL, backspace and Ctrl-Z.
        const STRAY: u32 = 1 | 1 << 0x08 | 1 << 0x1A;
        const BINARY_KINDS: u32 = 8;
        const SPARSE: usize = 32;
        let has_odd = |block: &&[u8]| block.iter().fold(false, |any, &byte| any | is_odd(byte));
        let (mut kinds, mut count) = (0_u32, 0);
        for &byte in value.chunks(64).filter(has_odd).flatten().filter(|&&byte| is_odd(byte)) {
            (kinds, count) = (kinds | 1 << (byte & 31), count + 1);
            if kinds.count_ones() == BINARY_KINDS {
                break;
            }
        }
        match kinds {
            0 => Self::None,
            // Private properties have NULs in their names, and binary strings are left alone.
            _ if is_serialized(value) => Self::None,
            _ if kinds.count_ones() == BINARY_KINDS => Self::Binary,
            _ if kinds & !STRAY == 0 || count * SPARSE < value.len() => Self::Stray,
            _ => Self::Suspicious,
        }
    }

    /// Whether `value`, which has these controls and is not valid UTF-8, is binary.
    pub fn show_binary(self, value: &[u8]) -> bool {
        self == Self::Binary || self == Self::Suspicious && !reads_as_text(value)
    }
}

fn reads_as_text(value: &[u8]) -> bool {
    let excerpt = first_excerpt(value, false);
    let room = &mut [0; excerpt::MAX_LEN][..excerpt.len()];
    copy_without_controls(excerpt, room);
    let guess = detect(room, &[]);
    guess.charset != Charset::Binary && !guess.is_doubtful()
}

pub(super) fn copy_without_controls(text: &[u8], room: &mut [u8]) {
    for (slot, &byte) in room.iter_mut().zip(text) {
        *slot = if byte.is_ascii_control() { b' ' } else { byte };
    }
}
