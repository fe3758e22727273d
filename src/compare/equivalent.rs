//! Keys under an equivalence: decompose, fold, order, compose.
//!
//! An ordinary character is only folded. At any other the stages start, and they stop as soon as
//! all that they have read, up to the start of some character, has been given out. That is a piece.

use super::Comparison;
use super::accents::parting_accent;
use super::folding::{Folding, Span, Spanned};
use super::units::{KeyUnits, Unit, fold};
use crate::normalize::compose;
use crate::normalize::stages::{Composed, Item, Pairs};
use crate::{Language, Writer, utf8};

const DIAERESIS: char = '\u{308}';

type Stages<'a> = Composed<Folding<'a>, Language>;

#[inline(always)]
fn stages(source: Spanned<'_>, comparison: Comparison) -> Stages<'_> {
    Composed::new(Folding::new(source, comparison), comparison.language)
}

/// Writes the key of the well-formed characters in one segment.
#[inline(never)]
pub(super) fn write_segment(text: &[u8], comparison: Comparison, out: &mut Writer) {
    let source = Spanned { text, at: 0, skips_ill_formed: true };
    for item in &mut stages(source, comparison) {
        out.push_char(item.c);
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

/// A key under an equivalence.
pub(crate) struct Equivalent<'a> {
    text: &'a [u8],
    comparison: Comparison,
    furthest: usize,
    /// What is left of the current piece.
    stages: Option<Stages<'a>>,
}

impl Clone for Equivalent<'_> {
    // A search clones in many places, and each inlined copy is a kilobyte of code.
    #[inline(never)]
    fn clone(&self) -> Self {
        Self { stages: self.stages.clone(), ..*self }
    }
}

impl<'a> KeyUnits<'a> for Equivalent<'a> {
    const COMPOSED: bool = true;

    #[inline]
    fn starting_at(text: &'a [u8], at: usize, comparison: Comparison) -> Self {
        Self { text, comparison, furthest: at, stages: None }
    }

    fn piece_start(text: &[u8], at: usize, comparison: Comparison) -> usize {
        comparison.segments().start_around(text, utf8::char_start(text, at))
    }

    #[inline]
    fn piece_end(&self) -> Option<usize> {
        self.stages.is_none().then_some(self.furthest)
    }

    #[inline]
    fn furthest(&self) -> usize {
        self.furthest
    }

    /// A run of marks is read whole before any is given out, and a Turkish `I` reads its own.
    fn reach(&self) -> usize {
        let (text, segments) = (self.text, self.comparison.segments());
        let next = segments.end_of_marks(text, self.furthest);
        segments.end_of_marks(text, next + utf8::decode(&text[next..]).len)
    }

    fn is_before_mark(&self) -> bool {
        match &self.stages {
            Some(stages) => stages.ahead().is_some_and(|next| next.is_mark()),
            None if self.comparison.segments().end_before(&self.text[self.furthest..]) => false,
            None => self.clone().next().is_some_and(Unit::is_mark),
        }
    }
}

impl Iterator for Equivalent<'_> {
    type Item = Unit;

    #[inline(never)]
    fn next(&mut self) -> Option<Unit> {
        loop {
            if let Some(unit) = self.next_in_piece() {
                return Some(unit);
            }
            let (text, start, comparison) = (self.text, self.furthest, self.comparison);
            let first = utf8::decode(text.get(start..).filter(|rest| !rest.is_empty())?);
            let end = start + first.len;
            let is_special = |c| comparison.special().is_some_and(|set| set.contains(c));
            let unit = match first.value {
                Err(_) => Unit::ill_formed(text, start, end),
                Ok(c) if !is_special(c) && comparison.segments().end_before(&text[end..]) => {
                    Unit { code: fold(c, comparison)[0].into(), start, end }
                }
                Ok(_) => {
                    self.start_piece();
                    continue;
                }
            };
            self.furthest = end;
            return Some(unit);
        }
    }
}

impl Equivalent<'_> {
    #[inline(never)]
    fn start_piece(&mut self) {
        let source = Spanned { text: self.text, at: self.furthest, skips_ill_formed: false };
        self.stages = Some(stages(source, self.comparison));
    }

    /// `None` between pieces, and mostly for a piece of accents alone.
    #[inline(always)]
    fn next_in_piece(&mut self) -> Option<Unit> {
        let stages = self.stages.as_mut()?;
        let unit = stages.next().map(|Item { c, origin: Span { start, end }, .. }| {
            self.furthest = self.furthest.max(end);
            Unit { code: c.into(), start, end }
        });
        // Accents that were taken off lie before the end, and so belong to this piece.
        let end = match stages.ahead() {
            None => stages.parts().offset(),
            Some(next) if !next.is_mark() && next.origin.start >= self.furthest => {
                next.origin.start
            }
            Some(_) => return unit,
        };
        let start = self.furthest;
        (self.furthest, self.stages) = (end, None);
        unit.or_else(|| {
            parting_accent(self.text, start..end).map(|c| Unit { code: c.into(), start, end })
        })
    }
}
