//! Cuts the evidence out of a text: the words that hold a byte beyond ASCII.
//!
//! A word is the same bytes in every charset. It takes in the byte after each one beyond ASCII
//! where that could be the second of an East Asian character, so no character is ever parted.

use core::ops::Range;

use super::prose::{Kind, Symbol};

/// A longer word is cut.
pub(super) const LONGEST_WORD: usize = 64;
/// How far from a word the ASCII words are heard on its language.
const CONTEXT: usize = 48;

/// One word with a byte beyond ASCII.
pub(super) struct Word {
    bytes: [u8; LONGEST_WORD],
    len: usize,
    /// Where it is in the text.
    pub place: Range<usize>,
    pub before: Kind,
    /// `Kind::Edge` at the end of the text, and if the word was cut.
    pub after: Kind,
}

/// Whether the byte at `index` is part of a word.
#[inline]
fn is_in_word(text: &[u8], index: usize) -> bool {
    match text[index] {
        0x80.. | b'A'..=b'Z' | b'a'..=b'z' => true,
        b'0'..=b'9' | b'@'..=b'~' => index > 0 && !text[index - 1].is_ascii(),
        _ => false,
    }
}

/// Where the word that goes on at `index` ends.
pub(super) fn end_of_word(text: &[u8], index: usize) -> usize {
    (index..text.len()).find(|&at| !is_in_word(text, at)).unwrap_or(text.len())
}

/// The kind of the byte at `index`, which is beside a word.
#[inline]
fn kind_at(text: &[u8], index: usize) -> Kind {
    if index >= text.len() || is_in_word(text, index) {
        return Kind::Edge;
    }
    match Symbol::of(text[index].into()).kind {
        Kind::Junk => Kind::Punctuation,
        kind => kind,
    }
}

impl Word {
    /// The word that holds the byte at `index`. It starts no earlier than `floor`.
    ///
    /// A run of one byte or of one pair is kept short, as it says no more for being long.
    pub(super) fn around(text: &[u8], index: usize, floor: usize) -> Self {
        let earlier = (floor..index).rev().take(LONGEST_WORD / 2);
        let start = earlier.take_while(|&at| is_in_word(text, at)).last().unwrap_or(index);
        let (mut bytes, mut len, mut end) = ([0; LONGEST_WORD], 0, start);
        while end < text.len() && len < LONGEST_WORD && is_in_word(text, end) {
            bytes[len] = text[end];
            (len, end) = (len + 1, end + 1);
            if let [.., a, b, c, d, e] = bytes[..len]
                && (a, b, c) == (c, d, e)
            {
                len -= 2;
            }
        }
        let before = match kind_at(text, start.wrapping_sub(1)) {
            Kind::Space if start >= 2 && text[start - 2].is_ascii_digit() => Kind::AfterNumber,
            kind => kind,
        };
        Self { bytes, len, place: start..end, before, after: kind_at(text, end) }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    /// Whether it is one byte, digits aside.
    pub(super) fn is_lone(&self) -> bool {
        self.bytes().iter().filter(|byte| !byte.is_ascii_digit()).count() == 1
    }

    pub(super) fn high_bytes(&self) -> u128 {
        high_bytes(self.bytes())
    }

    /// The same for the same word in another case of its ASCII, or before another number.
    fn hash(&self) -> u32 {
        let is_telling = |byte: &&u8| !byte.is_ascii() || byte.is_ascii_alphabetic();
        let mix =
            |hash: u32, byte| (hash.rotate_left(5) ^ u32::from(byte)).wrapping_mul(0x9E37_79B1);
        self.bytes().iter().filter(is_telling).map(u8::to_ascii_lowercase).fold(0, mix)
    }

    /// The ASCII text of the same sentence before the word, back to `floor`, and after it.
    pub(super) fn context(&self, text: &[u8], floor: usize) -> [Range<usize>; 2] {
        let is_prose = |&at: &usize| {
            !matches!(text[at], 0x80..|..b' '| b'<' | b'>' | b'=' | b'{' | b'}' | b'$')
        };
        let Range { start, end } = self.place;
        let first = (floor..start).rev().take(CONTEXT).take_while(is_prose).last().unwrap_or(start);
        let mut last = end + (end..text.len()).take(CONTEXT).take_while(is_prose).count();
        // The start of the next word beyond ASCII is scored with that word.
        if text.get(last).is_some_and(|byte| !byte.is_ascii()) {
            last -= text[end..last].iter().rev().take_while(|b| b.is_ascii_alphabetic()).count();
        }
        [first..start, end..last]
    }
}

/// The words that have been scored. It may forget one, which then counts again.
pub(super) struct Vocabulary([u16; 256]);

impl Vocabulary {
    pub(super) const EMPTY: Self = Self([0; 256]);

    /// Whether the word is new.
    pub(super) fn insert(&mut self, word: &Word) -> bool {
        let [slot, high, low, _] = word.hash().to_be_bytes();
        let mark = u16::from_be_bytes([high, low]) | 1;
        core::mem::replace(&mut self.0[usize::from(slot)], mark) != mark
    }
}

/// Bit `n` is set if `text` has byte `0x80 + n`.
#[inline]
pub(crate) fn high_bytes(text: &[u8]) -> u128 {
    text.iter().fold(0, |set, &byte| set | u128::from(byte >> 7) << (byte & 0x7F))
}
