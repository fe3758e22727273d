//! Settling the common kinds of segment without taking them apart.
//!
//! This is the quick check of UAX #15, section 9, carried far enough to give the answer as well:
//! for marks already in order, a letter and the marks that compose with it, and a lone letter
//! that decomposes. Anything else is left to the general stages.

use unicode_normalization::char::compose;

use super::hangul;
use super::properties::{Mapping, Properties};
use super::segments::Segments;
use crate::tables::normalize::{SHORT_DECOMPOSITION_INDEX, SHORT_DECOMPOSITIONS};
use crate::{Language, case, utf8};

/// What to do with a stretch of text.
pub(super) enum Edit {
    Leave,
    /// Write this character in place of it.
    Char(char),
    /// Write the first `len` of these bytes in place of it.
    Bytes([u8; 16], usize),
    /// Normalize it by the general stages, which may find nothing to change.
    Rework,
}

/// An edit of `start..end`. The text from there to `segment_end` stays.
pub(super) struct Step {
    pub(super) edit: Edit,
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) segment_end: usize,
}

impl Step {
    #[inline(always)]
    fn new(edit: Edit, start: usize, end: usize) -> Self {
        Self { edit, start, end, segment_end: end }
    }
}

/// A character that is not stable, in its text.
#[derive(Clone, Copy)]
pub(super) struct Suspect<'a> {
    pub(super) text: &'a [u8],
    pub(super) segments: Segments,
    /// Where the last segment that needed a look ended. From there to `at` all is stable.
    pub(super) floor: usize,
    pub(super) at: usize,
    pub(super) end: usize,
}

impl Suspect<'_> {
    /// The step for the segment that holds `c`, which is this suspect.
    #[inline(always)]
    pub(super) fn step(self, c: char) -> Step {
        let properties = Properties::of(c);
        let form = self.segments.form;
        if properties.is_excluded_from(form) {
            if !self.segments.start_at(c, properties) {
                return self.rework();
            }
            let alone = self.segments.end_before(&self.text[self.end..]);
            return match alone.then(|| replacement(c, properties, self.segments)).flatten() {
                Some(edit) => Step::new(edit, self.at, self.end),
                None => self.rework_from(self.at),
            };
        }
        if form.composes() && properties.combines_backward() {
            return self.compose(c);
        }
        match self.end_of_settled_marks(self.end, properties.class(), None) {
            Some(end) => Step::new(Edit::Leave, self.at, end),
            None => self.rework(),
        }
    }

    /// The stable character before the suspect, and where it starts. NUL composes with nothing.
    #[inline(always)]
    fn base(self) -> (char, usize) {
        let stable = &self.text[self.floor..self.at];
        match *stable {
            [] => ('\0', self.at),
            [.., byte @ ..0x80] => (byte.into(), self.at - 1),
            _ => {
                let last_lead = stable.iter().rposition(|&byte| !utf8::is_continuation(byte));
                let start = self.floor + last_lead.unwrap_or(0);
                (utf8::decode(&self.text[start..]).or_replacement(), start)
            }
        }
    }

    /// Composes the base with as many characters as follow in the right order. Each step keeps
    /// the text canonically equivalent, so the result stands if what is left needs no change.
    #[inline(always)]
    fn compose(self, first: char) -> Step {
        let (base, start) = self.base();
        let Some(mut starter) = compose(base, first) else {
            return match self.end_of_settled_marks(self.at, 0, Some(base)) {
                Some(end) => Step::new(Edit::Leave, self.at, end),
                None => self.rework_from(start),
            };
        };
        let mut end = self.end;
        while !self.segments.end_before(&self.text[end..]) {
            let next = utf8::decode(&self.text[end..]);
            let usable = |&c: &char| !Properties::of(c).is_excluded_from(self.segments.form);
            match next.value.ok().filter(usable).and_then(|c| compose(starter, c)) {
                Some(composite) => (starter, end) = (composite, end + next.len),
                None => {
                    return match self.end_of_settled_marks(end, 0, Some(starter)) {
                        Some(segment_end) => {
                            Step { edit: Edit::Char(starter), start, end, segment_end }
                        }
                        None => self.rework_from(start),
                    };
                }
            }
        }
        Step::new(Edit::Char(starter), start, end)
    }

    /// The end of the segment, if from `at` on it surely needs no change. `starter` is the last
    /// starter, where that is not the base.
    #[inline(always)]
    fn end_of_settled_marks(
        self,
        mut at: usize,
        mut last_class: u8,
        mut starter: Option<char>,
    ) -> Option<usize> {
        let form = self.segments.form;
        while !self.segments.end_before(&self.text[at..]) {
            let unit = utf8::decode(&self.text[at..]);
            let c = unit.value.ok()?;
            let properties = Properties::of(c);
            let class = properties.class();
            if properties.is_excluded_from(form) || (1..last_class).contains(&class) {
                return None;
            }
            if form.composes() && properties.combines_backward() {
                let before = starter.unwrap_or_else(|| self.base().0);
                let is_blocked = last_class != 0 && last_class >= class;
                // A mark might sort in among those hidden in a composite.
                let may_reorder = class != 0 && Properties::of(before).decomposes();
                if properties.decomposes()
                    || may_reorder
                    || !is_blocked && compose(before, c).is_some()
                {
                    return None;
                }
            }
            if class == 0 {
                starter = Some(c);
            }
            (at, last_class) = (at + unit.len, class);
        }
        Some(at)
    }

    /// Leaves the segment, from its base on, to the general stages.
    #[inline(always)]
    pub(super) fn rework(self) -> Step {
        self.rework_from(self.base().1)
    }

    #[inline(always)]
    fn rework_from(self, start: usize) -> Step {
        Step::new(Edit::Rework, start, self.segments.next_boundary(self.text, self.end))
    }
}

/// What an excluded character becomes when it is a whole segment, if that is simple to say.
#[inline(always)]
fn replacement(c: char, properties: Properties, segments: Segments) -> Option<Edit> {
    if segments.form.composes() || properties.has_compatibility_mapping() {
        return stable_replacement(c, properties, segments);
    }
    if let Some((jamo, len)) = hangul::decomposed(c) {
        return Some(Edit::Bytes(jamo, len));
    }
    let index = usize::from(SHORT_DECOMPOSITION_INDEX.get(c)).checked_sub(1)?;
    let packed = SHORT_DECOMPOSITIONS[index];
    Some(Edit::Bytes(u128::from(packed).to_le_bytes(), (packed >> 56) as usize))
}

/// A replacement made of stable characters, as for a no-break space, a ligature or a capital.
#[inline(never)]
fn stable_replacement(c: char, properties: Properties, segments: Segments) -> Option<Edit> {
    let is_stable = |part: char| Properties::of(part).is_stable_in(segments.form);
    if segments.mapping == Mapping::Casefold && !properties.has_compatibility_mapping() {
        let mut folded = case::fold_char(c, Language::Neutral).into_iter();
        return folded
            .next()
            .filter(|&first| is_stable(first) && folded.next().is_none())
            .map(Edit::Char);
    }
    let (mut bytes, mut len) = ([0; 16], 0);
    for part in segments.mapping.expand(c) {
        let room = bytes[len..].first_chunk_mut::<4>().filter(|_| is_stable(part))?;
        len += part.encode_utf8(room).len();
    }
    Some(Edit::Bytes(bytes, len))
}
