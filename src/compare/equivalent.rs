//! Keys under an equivalence: decompose, fold, order, compose.
//!
//! D145 and D146 order the marks before folding as well as after. That matters to one character:
//! U+0345 sorts after all other marks, and folds to a letter. So it is put off to the end of its
//! run, and the marks are ordered once.

use super::Options;
use super::units::{KeyUnits, Unit, fold};
use crate::case::Mapped;
use crate::normalize::compose;
use crate::normalize::properties::Properties;
use crate::normalize::stages::{Composed, Decomposed, Item, Ordered, Origin, Pairs};
use crate::{Language, utf8};

const IOTA_SUBSCRIPT: char = '\u{345}';
/// A space and an iota subscript, but only by compatibility.
const SPACING_IOTA_SUBSCRIPT: char = '\u{37A}';
const DOT_ABOVE: char = '\u{307}';
const DIAERESIS: char = '\u{308}';

/// A key under an equivalence. Each segment is a piece.
#[derive(Clone)]
pub(crate) struct Equivalent<'a> {
    text: &'a [u8],
    options: Options,
    /// The end of the last segment begun.
    end: usize,
    /// What is left of it, unless it was a single ordinary character.
    segment: Option<SegmentKey<'a>>,
    furthest: usize,
}

impl<'a> KeyUnits<'a> for Equivalent<'a> {
    const COMPOSED: bool = true;

    #[inline]
    fn starting_at(text: &'a [u8], at: usize, options: Options) -> Self {
        Self { text, options, end: at, segment: None, furthest: at }
    }

    fn piece_start(text: &[u8], at: usize, options: Options) -> usize {
        options.segments().start_around(text, utf8::char_start(text, at))
    }

    #[inline]
    fn piece_end(&self) -> usize {
        self.end
    }

    #[inline]
    fn is_inside_piece(&self) -> bool {
        self.segment.is_some()
    }

    #[inline]
    fn furthest(&self) -> usize {
        self.furthest
    }
}

impl Iterator for Equivalent<'_> {
    type Item = Unit;

    #[inline(never)]
    fn next(&mut self) -> Option<Unit> {
        self.read().inspect(|unit| self.furthest = self.furthest.max(unit.end))
    }
}

impl Equivalent<'_> {
    #[inline(always)]
    fn read(&mut self) -> Option<Unit> {
        if let Some(segment) = &mut self.segment {
            match segment.next() {
                None => self.segment = None,
                unit => return unit,
            }
        }
        let (text, start, options) = (self.text, self.end, self.options);
        let first = utf8::decode(text.get(start..).filter(|rest| !rest.is_empty())?);
        self.end += first.len;
        let Ok(c) = first.value else { return Some(Unit::ill_formed(text, start, self.end)) };
        let segments = options.segments();
        if !options.special().is_some_and(|set| set.contains(c))
            && segments.end_before(&text[self.end..])
        {
            return Some(Unit { code: fold(c, options)[0].into(), start, end: self.end });
        }
        self.end = segments.next_boundary(text, self.end);
        self.segment.insert(SegmentKey::new(&text[..self.end], start, options)).next()
    }
}

/// The key of the well-formed characters in one segment.
pub(super) struct SegmentKey<'a>(Composed<Ordered<Folding<'a>, Span>, Span, Language>);

impl Clone for SegmentKey<'_> {
    // A search clones in many places, and each inlined copy is a kilobyte of code.
    #[inline(never)]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<'a> SegmentKey<'a> {
    /// The segment is `text[start..]`.
    #[inline(never)]
    pub(super) fn new(text: &'a [u8], start: usize, options: Options) -> Self {
        let folding = Folding {
            text,
            options,
            source: Decomposed::new(Source { text, at: start }, options.segments().mapping),
            ahead: None,
            rest: None,
            iotas: Iotas::default(),
            drops_dot: false,
        };
        Self(Composed::new(Ordered::new(folding), options.language))
    }
}

impl Iterator for SegmentKey<'_> {
    type Item = Unit;

    #[inline]
    fn next(&mut self) -> Option<Unit> {
        let Item { c, origin: Span { start, end }, .. } = self.0.next()?;
        Some(Unit { code: c.into(), start, end })
    }
}

/// In Russian, `е` swallows a diaeresis.
impl Pairs for Language {
    fn composite(self, starter: char, next: char) -> Option<char> {
        match (self, starter, next) {
            (Self::Russian, 'е' | 'Е', DIAERESIS) => Some(starter),
            _ => compose(starter, next),
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Span {
    start: usize,
    end: usize,
}

impl Origin for Span {
    fn join(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }
}

/// The well-formed characters of a text, and where each is.
#[derive(Clone)]
struct Source<'a> {
    text: &'a [u8],
    at: usize,
}

impl Iterator for Source<'_> {
    type Item = (char, Span);

    #[inline]
    fn next(&mut self) -> Option<(char, Span)> {
        while self.at < self.text.len() {
            let (start, unit) = (self.at, utf8::decode(&self.text[self.at..]));
            self.at += unit.len;
            if let Ok(c) = unit.value {
                return Some((c, Span { start, end: self.at }));
            }
        }
        None
    }
}

/// Folds decomposed text, which stays decomposed.
#[derive(Clone)]
struct Folding<'a> {
    text: &'a [u8],
    options: Options,
    source: Decomposed<Source<'a>, Span>,
    /// Taken from `source`, and waiting for `iotas`.
    ahead: Option<Item<Span>>,
    /// What is left of a folding of several characters.
    rest: Option<(<Mapped as IntoIterator>::IntoIter, Span)>,
    iotas: Iotas,
    /// Whether the next dot above has already been made part of a Turkish `i`.
    drops_dot: bool,
}

/// The iota subscripts put off in the current run of marks.
#[derive(Clone, Copy, Default)]
struct Iotas {
    count: usize,
    origin: Span,
    /// Whether the canonical decomposition alone shows one of them.
    canonical: bool,
}

impl Folding<'_> {
    fn source_of(&self, item: Item<Span>) -> char {
        utf8::decode(&self.text[item.origin.start..]).or_replacement()
    }

    fn put_off(&mut self, iota: Item<Span>) {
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
    fn releases_iotas(&self, next: Item<Span>) -> bool {
        let source = Properties::of(self.source_of(next));
        next.class() == 0 || self.iotas.canonical && source.class() == 0 && !source.decomposes()
    }

    /// `I` is dotless in Turkish, unless it carries a dot or an accent: `İ` is `i`, and `Î` is `î`.
    fn fold_turkish_i(&mut self, mut origin: Span) -> Item<Span> {
        let marks = self.source.clone().take_while(|next| next.class() != 0);
        let above = Properties::of(DOT_ABOVE).class();
        if let Some(dot) =
            marks.clone().find(|mark| mark.class() == above).filter(|mark| mark.c == DOT_ABOVE)
        {
            (self.drops_dot, origin) = (true, origin.join(dot.origin));
        }
        let is_accented = marks.into_iter().any(|mark| compose('I', mark.c).is_some());
        Item::new(if is_accented { 'i' } else { 'ı' }, origin)
    }
}

impl Iterator for Folding<'_> {
    type Item = Item<Span>;

    #[inline(never)]
    fn next(&mut self) -> Option<Item<Span>> {
        if !self.options.ignore_case {
            return self.source.next();
        }
        loop {
            if let Some((rest, origin)) = &mut self.rest
                && let Some(c) = rest.next()
            {
                return Some(Item::new(c, *origin));
            }
            let next = self.ahead.take().or_else(|| self.source.next());
            if self.iotas.count > 0 && next.is_none_or(|next| self.releases_iotas(next)) {
                self.ahead = next;
                self.iotas.count -= 1;
                return Some(Item::new('ι', self.iotas.origin));
            }
            let item = next?;
            match item.c {
                IOTA_SUBSCRIPT => self.put_off(item),
                DOT_ABOVE if self.drops_dot => self.drops_dot = false,
                _ if item.class() != 0 => return Some(item),
                'I' if self.options.language == Language::Turkish => {
                    return Some(self.fold_turkish_i(item.origin));
                }
                c => self.rest = Some((fold(c, self.options).into_iter(), item.origin)),
            }
        }
    }
}
