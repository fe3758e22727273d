//! Looking characters, contractions and the order of scripts up in one locale's tables.

use core::ops::RangeInclusive;

use super::entry::Entry;
use super::table::{EDGES, ENTRIES, PLANES, ROOT_EDGES, ROWS, SPLITS};
use crate::base::hint::cold_path;
use crate::utf8;

/// A locale's places in the tables that all share.
///
/// Entries beyond ASCII lie in a trie: a plane has 32 rows, a row 64 leaves, and a leaf 32 entries.
/// A tailoring has its own copies of only those that it changes.
pub(crate) struct Tailoring {
    /// For each ASCII character, its key if that is one byte, in the common style; or else 0.
    /// Those that go on with a contraction have 0 too.
    pub(super) key_bytes: &'static [u8; 128],
    /// The same for the 64 characters from `а` on, by their last six bits, within a Cyrillic run.
    pub(super) cyrillic_key_bytes: &'static [u8; 64],
    pub(super) ascii: &'static [u32; 128],
    /// The row of the characters that take two bytes.
    pub(super) first_row: &'static [u16; 64],
    pub(super) planes: [u8; 17],
    /// For each byte, what [`Entry::is_plain_before`] needs to know of the characters it starts.
    pub(super) by_first_byte: &'static [u8; 256],
    /// The start and end of its contractions in `EDGES`.
    pub(super) edges: [u16; 2],
    /// Whether it changes the order of scripts.
    pub(super) reorders: bool,
    /// What that order makes of a primary's first byte; 0 where several scripts share one.
    pub(super) leads: &'static [u8; 256],
    /// For those, the last two-byte start of each script's primaries and their new first byte.
    pub(super) splits: [u8; 2],
    pub(super) backward_accents: bool,
    pub(super) ignores_punctuation: bool,
    pub(super) upper_first: bool,
}

/// A place in a trie of contractions. An edge is a key, made of the node that it leaves and a
/// character, and the entry of the text so far. Edge `n` leads to node `n + 1`.
#[derive(Clone, Copy)]
pub(super) struct Node {
    edges: &'static [[u32; 2]],
    number: u32,
}

impl Node {
    const CHAR_BITS: u32 = 21;

    pub fn child(self, c: char) -> Option<(Self, Entry)> {
        let key = self.number << Self::CHAR_BITS | u32::from(c);
        let index = self.edges.binary_search_by_key(&key, |edge| edge[0]).ok()?;
        Some((Self { number: index as u32 + 1, ..self }, Entry(self.edges[index][1])))
    }
}

#[inline(always)]
fn in_row(row: &[u16; 64], number: usize) -> Entry {
    Entry(ENTRIES[usize::from(row[number >> 5 & 63]) + (number & 31)])
}

impl Tailoring {
    #[inline(always)]
    pub(super) fn entry(&self, c: char) -> Entry {
        let number = c as usize;
        if let Some(&entry) = self.ascii.get(number) {
            return Entry(entry);
        }
        let plane = &PLANES[usize::from(self.planes[number >> 16])];
        in_row(&ROWS[usize::from(plane[number >> 11 & 31])], number)
    }

    /// The entry of a character from U+0080 to U+FFFF.
    #[inline(always)]
    pub(super) fn basic_entry(&self, number: usize) -> Entry {
        let row = PLANES[usize::from(self.planes[0])][number >> 11 & 31];
        in_row(&ROWS[usize::from(row)], number)
    }

    /// The entry of a character of one or two bytes at `at`, and where it ends.
    #[inline(always)]
    pub(super) fn short_entry_at(&self, text: &[u8], at: usize) -> Option<(Entry, usize)> {
        let first = *text.get(at)?;
        if let Some(&entry) = self.ascii.get(usize::from(first)) {
            return Some((Entry(entry), at + 1));
        }
        Some((self.two_byte_entry_at(text, at)?, at + 2))
    }

    #[inline(always)]
    pub(super) fn two_byte_entry_at(&self, text: &[u8], at: usize) -> Option<Entry> {
        let (first, second) = (*text.get(at)?, *text.get(at + 1)?);
        if !matches!(first, 0xC2..0xE0) || !utf8::is_continuation(second) {
            return None;
        }
        Some(in_row(self.first_row, usize::from(first) << 6 | usize::from(second & 0x3F)))
    }

    /// The entry of the character at `at`, and where it ends. `None` at ill-formed bytes.
    #[inline(always)]
    pub(super) fn entry_at(&self, text: &[u8], at: usize) -> Option<(Entry, usize)> {
        if let found @ Some(_) = self.short_entry_at(text, at) {
            return found;
        }
        match *text.get(at..)? {
            [a @ 0xE0..0xF0, b, c, ..] if utf8::is_well_formed(a, b, [c]) => {
                let [a, b, c] = [a & 15, b & 63, c & 63].map(usize::from);
                Some((self.basic_entry(a << 12 | b << 6 | c), at + 3))
            }
            [0xF0..=0xF4, ..] => Some((self.far_entry(&text[at..])?, at + 4)),
            _ => None,
        }
    }

    #[cold]
    fn far_entry(&self, text: &[u8]) -> Option<Entry> {
        utf8::decode(text).value.ok().map(|c| self.entry(c))
    }

    /// Whether one byte shows that `entry` is one letter whatever follows it at `end`.
    /// That is nearly always so, and far easier to predict than the entry's own flags.
    #[inline(always)]
    pub(super) fn is_plainly_plain(&self, entry: Entry, text: &[u8], end: usize) -> bool {
        match text.get(end) {
            Some(&next) => entry.is_plain_before(self.by_first_byte[usize::from(next)]),
            None => entry.is_direct(),
        }
    }

    /// Whether `entry` is one letter, and what follows it at `end` does not change that.
    #[inline(always)]
    pub(super) fn is_plain(&self, entry: Entry, text: &[u8], end: usize) -> bool {
        self.is_plainly_plain(entry, text, end) || {
            cold_path();
            entry.is_direct() && !self.is_joined(entry, text, end)
        }
    }

    /// Whether the character at `end` may change the meaning of `entry`, which precedes it.
    #[inline(never)]
    pub(super) fn is_joined(&self, entry: Entry, text: &[u8], end: usize) -> bool {
        entry.may_join() && self.entry_at(text, end).is_some_and(|(next, _)| entry.joins(next))
    }

    /// The node of the contractions that start with `c`.
    pub(super) fn contractions(&self, c: char) -> Option<Node> {
        let [start, end] = self.edges.map(usize::from);
        let from = |edges| Node { edges, number: 0 }.child(c);
        Some(from(&EDGES[start..end]).or_else(|| from(&EDGES[..ROOT_EDGES]))?.0)
    }

    /// The entry of the contraction that two ASCII characters are or start, if there is one.
    #[inline(never)]
    pub(super) fn ascii_contraction(&self, [first, second]: [u8; 2]) -> Option<Entry> {
        Some(self.contractions(first.into())?.child(second.into())?.1)
    }

    /// The new first byte of a primary that is not 0, or 0 if [`Self::script`] must find it.
    #[inline(always)]
    pub(super) fn lead(&self, primary: u32) -> u8 {
        self.leads[primary as usize >> 24]
    }

    /// The new first byte of a primary that is not 0, and all the primaries that get it.
    #[inline(always)]
    pub(super) fn script(&self, primary: u32) -> (u8, RangeInclusive<u32>) {
        match self.lead(primary) {
            0 => self.script_within_lead(primary),
            lead => (lead, primary & 0xFF00_0000..=primary | 0xFF_FFFF),
        }
    }

    #[inline(never)]
    fn script_within_lead(&self, primary: u32) -> (u8, RangeInclusive<u32>) {
        let ([start, end], mut first) = (self.splits.map(usize::from), primary & 0xFF00_0000);
        for &(last, lead) in &SPLITS[start..end] {
            let last = u32::from(last) << 16 | 0xFFFF;
            if primary <= last {
                return (lead, first..=last);
            }
            first = first.max(last + 1);
        }
        unreachable!("the splits cover each first byte that has them")
    }
}
