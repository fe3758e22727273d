//! The stage between decomposing and ordering that makes a key of a text: it takes off accents
//! and folds case, as far as the comparison asks. Decomposed text stays decomposed.
//!
//! D145 and D146 order the marks before folding as well as after. That matters to one character:
//! U+0345 sorts after all other marks, and folds to a letter. So it is put off to the end of its
//! run, and the marks are ordered once.

use super::Comparison;
use super::accents::{Sieve, is_accent, is_plain, plain_spelling};
use super::units::fold;
use crate::normalize::compose;
use crate::normalize::properties::{Mapping, Properties};
use crate::normalize::source::{Origin, Source, Wanted};
use crate::normalize::stages::{Decomposed, Item, Parts};
use crate::{Language, utf8};

const IOTA_SUBSCRIPT: char = '\u{345}';
/// A space and an iota subscript, but only by compatibility.
const SPACING_IOTA_SUBSCRIPT: char = '\u{37A}';
const DOT_ABOVE: char = '\u{307}';

/// The bytes of a text that an item came from.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Origin for Span {
    fn join(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }
}

/// The characters of a text from `at` on, and where each is.
#[derive(Clone)]
pub(super) struct Spanned<'a> {
    pub(super) text: &'a [u8],
    pub(super) at: usize,
    /// Whether to pass over ill-formed bytes, or to end before them.
    pub(super) skips_ill_formed: bool,
}

impl Source for Spanned<'_> {
    type Origin = Span;

    #[inline(always)]
    fn next(&mut self) -> Option<(char, Span)> {
        while self.at < self.text.len() {
            let (start, unit) = (self.at, utf8::decode(&self.text[self.at..]));
            if let Ok(c) = unit.value {
                self.at += unit.len;
                return Some((c, Span { start, end: self.at }));
            }
            if !self.skips_ill_formed {
                break;
            }
            self.at += unit.len;
        }
        None
    }

    #[inline]
    fn unread(&self) -> usize {
        self.text.len() - self.at
    }

    #[inline]
    fn skip(&mut self, count: impl FnOnce(&[u8]) -> usize) {
        self.at += count(&self.text[self.at..]);
    }
}

type Part = Item<Span>;

/// The parts of a key, before their marks are ordered.
#[derive(Clone)]
pub(super) struct Folding<'a> {
    comparison: Comparison,
    parts: Decomposed<Spanned<'a>>,
    /// Taken from `parts`, and waiting for `iotas`.
    ahead: Option<Part>,
    /// What is left of a starter that became several, and where that came from.
    rest: [Option<char>; 2],
    rest_origin: Span,
    iotas: Iotas,
    /// Whether the next dot above has already been made part of a Turkish `i`.
    drops_dot: bool,
    sieve: Sieve,
}

/// The iota subscripts put off in the current run of marks.
#[derive(Clone, Copy, Default)]
struct Iotas {
    count: usize,
    origin: Span,
    /// Whether the canonical decomposition alone shows one of them.
    canonical: bool,
}

impl<'a> Folding<'a> {
    #[inline]
    pub(super) fn new(source: Spanned<'a>, comparison: Comparison) -> Self {
        Self {
            comparison,
            parts: Decomposed::new(source, comparison.segments().mapping),
            ahead: None,
            rest: [None; 2],
            rest_origin: Span::default(),
            iotas: Iotas::default(),
            drops_dot: false,
            sieve: Sieve::default(),
        }
    }

    /// How far the text has been read.
    pub(super) fn offset(&self) -> usize {
        self.parts.source().at
    }

    #[inline(always)]
    fn read(&mut self, next_part: impl Fn(&mut Self) -> Option<Part>) -> Option<Part> {
        if let [Some(c), last] = self.rest {
            self.rest = [last, None];
            return Some(Item::new(c, self.rest_origin));
        }
        let Comparison { ignore_case, ignore_accents, .. } = self.comparison;
        loop {
            let next = self.ahead.take().or_else(|| next_part(self));
            if self.iotas.count > 0 && next.is_none_or(|next| self.releases_iotas(next)) {
                self.ahead = next;
                self.iotas.count -= 1;
                return Some(Item::new('ι', self.iotas.origin));
            }
            let item = next?;
            match item.c {
                c if ignore_accents && !self.sieve.keeps(c, item.class()) => {}
                IOTA_SUBSCRIPT if ignore_case => self.put_off(item),
                DOT_ABOVE if self.drops_dot => self.drops_dot = false,
                _ if item.is_mark() => return Some(item),
                c => {
                    let plain = ignore_accents.then(|| plain_spelling(c)).flatten();
                    let may_fold = ignore_case && !Mapping::Casefold.leaves_alone(item.properties);
                    let may_change = plain.is_some() || may_fold;
                    return Some(if may_change { self.change(item, plain) } else { item });
                }
            }
        }
    }

    /// The first character that a starter becomes.
    #[inline(never)]
    fn change(&mut self, starter: Part, plain: Option<(char, Option<char>)>) -> Part {
        let comparison = self.comparison;
        if starter.c == 'I' && comparison.ignore_case && comparison.language == Language::Turkish {
            return self.fold_turkish_i(starter.origin);
        }
        let (first, second) = plain.unwrap_or((starter.c, None));
        let folded = fold(first, comparison);
        debug_assert!(second.is_none() || folded.len() == 1, "plain letters fold one to one");
        let second = second.map(|c| fold(c, comparison)[0]).or(folded.get(1).copied());
        (self.rest, self.rest_origin) = ([second, folded.get(2).copied()], starter.origin);
        Item::new(folded[0], starter.origin)
    }

    fn source_of(&self, item: Part) -> char {
        utf8::decode(&self.parts.source().text[item.origin.start..]).or_replacement()
    }

    #[inline(never)]
    fn put_off(&mut self, iota: Part) {
        let canonical = self.source_of(iota) != SPACING_IOTA_SUBSCRIPT;
        let earlier = if self.iotas.count == 0 {
            Iotas { origin: iota.origin, ..Iotas::default() }
        } else {
            self.iotas
        };
        self.iotas = Iotas {
            count: earlier.count + 1,
            origin: earlier.origin.join(iota.origin),
            canonical: earlier.canonical || canonical,
        };
    }

    /// D146 first folds the canonical decomposition, where a half-width sound mark is a starter.
    #[inline(never)]
    fn releases_iotas(&self, next: Part) -> bool {
        let source = Properties::of(self.source_of(next));
        !next.is_mark() || self.iotas.canonical && source.class() == 0 && !source.decomposes()
    }

    /// `I` is dotless in Turkish, unless it carries a dot or an accent: `İ` is `i`, and `Î` is `î`.
    fn fold_turkish_i(&mut self, mut origin: Span) -> Part {
        let above = Properties::of(DOT_ABOVE).class();
        let (mut first_above, mut is_accented) = (None, false);
        for mark in self.parts.clone().take_while(Item::is_mark) {
            first_above = first_above.or(Some(mark).filter(|mark| mark.class() == above));
            is_accented = is_accented || compose('I', mark.c).is_some();
        }
        if let Some(dot) = first_above.filter(|mark| mark.c == DOT_ABOVE) {
            (self.drops_dot, origin) = (true, origin.join(dot.origin));
        }
        Item::new(if is_accented { 'i' } else { 'ı' }, origin)
    }
}

impl Iterator for Folding<'_> {
    type Item = Part;

    #[inline(never)]
    fn next(&mut self) -> Option<Part> {
        self.read(|this| this.parts.next())
    }
}

impl Parts for Folding<'_> {
    type Origin = Span;

    #[inline(never)]
    fn next_towards(&mut self, wanted: Wanted) -> Option<Part> {
        let ignore_accents = self.comparison.ignore_accents;
        // Accents of the wanted class must be seen, as only its first mark can stay.
        let is_deleted = |part: Part| ignore_accents && !part.is_mark() && is_accent(part.c);
        self.read(|this| this.parts.next_towards_without(wanted, is_deleted))
    }

    #[inline(always)]
    fn next_letter(&mut self) -> Option<Part> {
        if self.ahead.is_some() || self.rest[0].is_some() || self.iotas.count > 0 {
            return None;
        }
        let ignore_accents = self.comparison.ignore_accents;
        let letter = self.parts.next_part_if(|part| {
            part.is_independent()
                && Mapping::Casefold.leaves_alone(part.properties)
                && (!ignore_accents || is_plain(part.c))
        })?;
        self.sieve = Sieve::after(letter.c);
        Some(letter)
    }

    #[inline]
    fn unread(&self) -> usize {
        self.parts.unread()
    }
}
