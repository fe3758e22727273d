//! The collation elements of a text (UTS #10, step S2), a letter at a time.
//!
//! Most characters are one letter by themselves, whatever their neighbours, and are looked up as
//! they stand. Only around marks and contractions is the text read in NFD.

use super::Collator;
use super::decomposed::Decomposed;
use super::entry::{Entry, Letter, Meaning};
use super::number::Number;
use super::table::PUNCTUATION_LIMIT;
use super::tailoring::Node;
use crate::utf8;

/// The primary of U+FFFE, which joins the fields of a record: the lowest, and never ignored.
pub(super) const FIELD_SEPARATOR: u32 = 0x0200_0000;

pub(super) struct Letters<'a> {
    collator: &'a Collator,
    source: Decomposed<'a>,
    /// What is left of an expansion.
    pending: &'static [u32],
    number: Number<'a>,
}

impl<'a> Letters<'a> {
    #[inline(always)]
    pub fn new(collator: &'a Collator, text: &'a [u8]) -> Self {
        Self { collator, source: Decomposed::new(text), pending: &[], number: Number::default() }
    }

    /// How far the text has been read, if nothing is left of what came before that.
    #[inline(always)]
    pub fn boundary(&self) -> Option<usize> {
        self.source.boundary().filter(|_| self.pending.is_empty() && self.number.is_done())
    }

    /// Ignored punctuation takes its accents with it (UTS #10, section 4.1).
    #[inline(never)]
    fn next_of_any_kind(&mut self) -> Option<Letter> {
        let mut is_ignoring = false;
        loop {
            let letter = self.next_with_punctuation()?;
            if letter.primary != 0 {
                is_ignoring = self.collator.options.ignore_punctuation
                    && (FIELD_SEPARATOR + 1..PUNCTUATION_LIMIT).contains(&letter.primary);
            }
            if !is_ignoring {
                return Some(letter);
            }
        }
    }

    fn next_with_punctuation(&mut self) -> Option<Letter> {
        if !self.number.is_done() {
            return Some(Letter::common(self.number.next_primary()));
        }
        let mut meaning = match self.source.boundary() {
            Some(at) if self.pending.is_empty() => self.meaning_at(at)?,
            _ if self.pending.is_empty() => Meaning::Decomposes,
            _ => Meaning::Expansion(self.pending),
        };
        loop {
            meaning = match meaning {
                Meaning::Letter(letter) => return Some(letter),
                Meaning::Expansion(entries) => {
                    self.pending = entries.get(1..)?;
                    Entry(entries[0]).meaning(char::REPLACEMENT_CHARACTER)
                }
                Meaning::Decomposes | Meaning::Unfinished => self.next_in_nfd()?,
            };
        }
    }

    /// Takes the character at the boundary `at`, unless it must be read in NFD.
    fn meaning_at(&mut self, at: usize) -> Option<Meaning> {
        let text = self.source.text;
        if self.collator.options.numeric
            && let Some((number, len)) = Number::read(&text[at..])
        {
            self.number = number;
            self.source.skip_to(at + len);
            return Some(Meaning::Letter(Letter::common(self.number.next_primary())));
        }
        let Ok(c) = utf8::decode(&text[at..]).value else {
            let byte = *text.get(at)?;
            self.source.skip_to(at + 1);
            return Some(Meaning::Letter(Letter::ill_formed(byte)));
        };
        let (entry, end) = (self.collator.tailoring.entry(c), at + c.len_utf8());
        if self.collator.tailoring.is_joined(entry, text, end) {
            return Some(Meaning::Decomposes);
        }
        let meaning = entry.meaning(c);
        if !matches!(meaning, Meaning::Decomposes) {
            self.source.skip_to(end);
        }
        Some(meaning)
    }

    #[inline(never)]
    fn next_in_nfd(&mut self) -> Option<Meaning> {
        let (c, tailoring) = (self.source.next_if(Some)?, self.collator.tailoring);
        let mut entry = tailoring.entry(c);
        if entry.may_join()
            && let Some(node) = tailoring.contractions(c)
        {
            entry = self.longest_contraction(node, entry);
        }
        Some(entry.meaning(c))
    }

    /// Steps S2.1 to S2.1.3: the longest match, and then the marks that are not blocked.
    fn longest_contraction(&mut self, mut node: Node, mut entry: Entry) -> Entry {
        while entry.may_join()
            && let Some(longer) = self.next_longer(node)
        {
            (node, entry) = longer;
        }
        let mut class = 1;
        while entry.may_join()
            && let Some(mark) = self.source.mark(class)
        {
            match node.child(mark).filter(|(_, entry)| !entry.is_unfinished()) {
                Some(longer) => {
                    (node, entry) = longer;
                    self.source.take_mark(class);
                }
                None => class += 1,
            }
        }
        entry
    }

    /// Takes the fewest characters that make a longer contraction of `node`, if any do.
    fn next_longer(&mut self, node: Node) -> Option<(Node, Entry)> {
        let mut is_far = false;
        let near = self.source.next_if(|c| {
            let (child, entry) = node.child(c)?;
            is_far = entry.is_unfinished();
            (!is_far).then_some((child, entry))
        });
        if is_far { self.next_longer_by_trial(node) } else { near }
    }

    #[cold]
    fn next_longer_by_trial(&mut self, mut node: Node) -> Option<(Node, Entry)> {
        let mut trial = self.source.clone();
        loop {
            let entry;
            (node, entry) = trial.next_if(|c| node.child(c))?;
            if !entry.is_unfinished() {
                self.source = trial;
                return Some((node, entry));
            }
        }
    }
}

impl Iterator for Letters<'_> {
    type Item = Letter;

    #[inline(always)]
    fn next(&mut self) -> Option<Letter> {
        // One character can expand to 18 letters, which then come the short way.
        if let [entry, rest @ ..] = self.pending
            && Entry(*entry).is_direct()
            && Entry(*entry).direct_letter().primary >= PUNCTUATION_LIMIT
        {
            self.pending = rest;
            return Some(Entry(*entry).direct_letter());
        }
        self.next_of_any_kind()
    }
}
