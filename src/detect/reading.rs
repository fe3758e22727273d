//! One way to read a text, and what it has cost so far.

use super::CharsetSet;
use super::prose::{BIT, Cost, Kind, Lanes, Scorer, Symbol};
use super::suspect_table::SUSPECTS;
use super::words::{LONGEST_WORD, Word};
use crate::charset::{Charset, decode};
use crate::{Policy, Writer, utf8};

/// For a last character that the end of the text has cut off, or that we have.
const CUT_OFF_END: Cost = 16 * BIT;
/// For each ill-formed part of UTF-8, which is damaged more often than other charsets are.
const DAMAGED_UTF8: Cost = 22 * BIT;

/// A charset that a text may be in.
pub(crate) struct Suspect {
    /// `None` for one that we lack.
    pub charset: Option<Charset>,
    /// How unusual it is.
    pub prior: Cost,
    /// More than a byte of its prose costs, and less than a misread one does.
    pub rate: Cost,
    /// How unusual each language is in it.
    pub languages: &'static Lanes,
    /// If it has a byte a character, the code points of those from 0x80 up; 0 for an undefined one.
    pub high_half: Option<&'static [u16; 128]>,
}

impl Suspect {
    pub(super) const UTF8: &'static Suspect = &SUSPECTS[0];

    /// Those that this build can read, the commonest first.
    pub(super) fn all() -> impl Iterator<Item = &'static Suspect> {
        let is_readable = |suspect: &&Suspect| {
            cfg!(feature = "east-asian") || !suspect.charset.is_some_and(Charset::is_east_asian)
        };
        SUSPECTS.iter().filter(is_readable)
    }

    /// Its name, if it is one of `charsets`. GBK stands for GB18030 too, which reads it alike.
    #[inline]
    pub(super) fn name_among(&self, charsets: CharsetSet) -> Option<Charset> {
        match self.charset? {
            charset if charsets.contains(charset) => Some(charset),
            Charset::Gbk => Some(Charset::Gb18030).filter(|&twin| charsets.contains(twin)),
            _ => None,
        }
    }

    /// What `byte` is by itself.
    pub(super) fn kind_of(&self, byte: u8) -> Kind {
        let high = |index: u8| self.high_half.map_or(0, |half| half[usize::from(index)]);
        let code_point = byte.checked_sub(0x80).map_or(byte.into(), high);
        Symbol::of(char::from_u32(code_point.into()).unwrap_or_default()).kind
    }

    /// Whether both give the same characters for a text with these bytes beyond ASCII.
    pub(super) fn agrees_with(&self, other: &Suspect, mut high_bytes: u128) -> bool {
        let (Some(ours), Some(theirs)) = (self.high_half, other.high_half) else {
            return core::ptr::eq(self, other);
        };
        while high_bytes != 0 {
            let index = high_bytes.trailing_zeros() as usize % 128;
            if ours[index] != theirs[index] {
                return false;
            }
            high_bytes &= high_bytes - 1;
        }
        true
    }
}

/// A scorer that expects the languages which people write in `charset`.
pub(crate) fn scorer_for(charset: Charset) -> Scorer {
    let suspect = SUSPECTS.iter().find(|suspect| suspect.charset == Some(charset));
    suspect.map_or_else(Scorer::new, |suspect| Scorer::expecting(suspect.languages))
}

#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub suspect: &'static Suspect,
    pub scorer: Scorer,
}

impl Reading {
    pub(super) fn new(suspect: &'static Suspect) -> Self {
        Self { suspect, scorer: Scorer::expecting(suspect.languages) }
    }

    /// Scores a word. `seen` has a bit for each byte from 0x80 up that earlier words had.
    /// It may stop once the cost is over `limit`.
    pub(super) fn read(&mut self, word: &Word, seen: u128, limit: Cost) {
        let scorer = &mut self.scorer;
        scorer.resume_after(word.before);
        if let Some(high_half) = self.suspect.high_half {
            for &byte in word.bytes() {
                let index = usize::from(byte & 0x7F);
                let code_point = if byte.is_ascii() { byte.into() } else { high_half[index] };
                let c = char::from_u32(code_point.into()).unwrap_or_default();
                let symbol = Symbol::of(c);
                let is_familiar = symbol.is_rare() && !byte.is_ascii() && seen >> index & 1 != 0;
                scorer.push_as(c, if is_familiar { symbol.again() } else { symbol });
                if scorer.cost() > limit {
                    return;
                }
            }
        } else if let Some(charset) = self.suspect.charset {
            let mut room = [0; 3 * LONGEST_WORD];
            read_decoded(scorer, word.bytes(), charset, word.after == Kind::Edge, &mut room, limit);
        }
        scorer.end_before(word.after);
    }
}

/// Scores `bytes` in a charset whose characters may have several, by way of UTF-8 in `room`.
pub(super) fn read_decoded(
    scorer: &mut Scorer,
    bytes: &[u8],
    charset: Charset,
    may_be_cut: bool,
    room: &mut [u8],
    limit: Cost,
) {
    let mut out = Writer::new(room);
    let text = match charset {
        Charset::Utf8 => bytes,
        _ if decode(bytes, charset, Policy::Replace, &mut out).is_ok() => out.written(),
        _ => return scorer.add_cost(Cost::MAX),
    };
    for (offset, unit) in utf8::units(text) {
        match unit.value {
            // GBK has the euro sign where Windows-1252 has it, which is no reason to think of GBK.
            Ok('€') if charset == Charset::Gbk => scorer.push('¤'),
            Ok(c) if c != char::REPLACEMENT_CHARACTER || charset == Charset::Utf8 => scorer.push(c),
            _ => {
                scorer.finish();
                match charset {
                    _ if may_be_cut && offset + unit.len == text.len() => {
                        scorer.add_cost(CUT_OFF_END);
                    }
                    Charset::Utf8 => scorer.add_cost(DAMAGED_UTF8),
                    _ => scorer.push('\0'),
                }
            }
        }
        if scorer.cost() > limit {
            return;
        }
    }
}

/// The reading in a charset of which nothing is known. A word costs more there than it does in
/// its language, and less than it does when misread; its ASCII costs what it does in any charset.
pub(super) struct Unread {
    pub scorer: Scorer,
    /// Bit `n` is set once byte `0x80 + n` has been read.
    pub seen: u128,
}

impl Unread {
    const WORD: Cost = 3 * BIT;
    /// A byte by itself is a sign in any charset, and signs are rarer than letters.
    const LONE_BYTE: Cost = 8 * BIT;
    const NEW_BYTE: Cost = 13 * BIT / 2;

    pub(super) fn new() -> Self {
        Self { scorer: Scorer::new(), seen: 0 }
    }

    /// Scores a word, and returns what that has added.
    pub(super) fn read(&mut self, word: &Word) -> Cost {
        // A byte that has come before is one of an alphabet about the size of what has been seen.
        let familiar = 5 * BIT + Cost::min(self.seen.count_ones() / 4, 2 * BIT);
        let start = self.scorer.cost();
        self.scorer.add_cost(if word.is_lone() { Self::LONE_BYTE } else { Self::WORD });
        self.scorer.resume_after(word.before);
        let mut is_in_ascii = false;
        for &byte in word.bytes() {
            if byte.is_ascii() {
                self.scorer.push(byte.into());
            } else {
                if is_in_ascii {
                    self.scorer.finish();
                }
                self.scorer.resume_after(Kind::Edge);
                let is_new = self.seen >> (byte & 0x7F) & 1 == 0;
                self.scorer.add_cost(if is_new { Self::NEW_BYTE } else { familiar });
            }
            is_in_ascii = byte.is_ascii();
        }
        self.scorer.end_before(word.after);
        self.seen |= word.high_bytes();
        self.scorer.cost() - start
    }
}
