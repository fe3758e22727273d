//! Cutting text into segments that normalize independently (UAX #15, section 9).

use core::ops::Range;

use super::Form;
use super::properties::{Mapping, Properties};
use super::source::Text;
use super::stages::Normalized;
use crate::Policy;
use crate::base::trie::CharSet;
use crate::utf8::{self, Unit};

/// Where one kind of normalization may cut text.
///
/// An ill-formed subpart is a segment by itself, unless it is dropped: then its neighbours meet.
#[derive(Clone, Copy)]
pub(crate) struct Segments {
    pub(crate) form: Form,
    pub(crate) mapping: Mapping,
    pub(crate) drops_ill_formed: bool,
    /// Characters that are deleted before the marks are ordered, and so start no segment.
    pub(crate) deleted: Option<&'static CharSet>,
}

impl Segments {
    /// Whether `c` starts a segment wherever it stands.
    #[inline(always)]
    pub(crate) fn start_at(self, c: char, properties: Properties) -> bool {
        let is_independent = |first: Properties| {
            first.class() == 0 && !(self.form.composes() && first.combines_backward())
        };
        (properties.always_starts_segment()
            || self.mapping.first_part(c, properties).is_some_and(is_independent))
            && !self.deletes(c)
    }

    #[inline(always)]
    fn deletes(self, c: char) -> bool {
        self.deleted.is_some_and(|set| set.contains(c))
    }

    /// The end of the run of marks that starts at `at`, which may be empty.
    pub(crate) fn end_of_marks(self, text: &[u8], at: usize) -> usize {
        let is_in_run = |c: char| {
            let properties = Properties::of(c);
            properties.class() != 0
                || self.mapping.gives_only_other_marks(properties, 0)
                || self.deletes(c)
        };
        let mut units = utf8::units(&text[at..]);
        units
            .find(|(_, unit)| !unit.value.is_ok_and(is_in_run))
            .map_or(text.len(), |end| at + end.0)
    }

    /// Whether a segment ends just before `rest`, whatever came earlier.
    #[inline]
    pub(crate) fn end_before(self, rest: &[u8]) -> bool {
        rest.first().is_none_or(u8::is_ascii) || self.end_before_other(rest)
    }

    #[inline(never)]
    fn end_before_other(self, rest: &[u8]) -> bool {
        match utf8::decode(rest).value {
            Ok(c) => self.start_at(c, Properties::of(c)),
            Err(_) => !self.drops_ill_formed,
        }
    }

    /// The first boundary from the character at `at` on, the one before it being well-formed.
    pub(crate) fn next_boundary(self, text: &[u8], mut at: usize) -> usize {
        while !self.end_before(&text[at..]) {
            at += utf8::decode(&text[at..]).len;
        }
        at
    }

    /// The start of the segment that holds the character at `at`.
    pub(crate) fn start_around(self, text: &[u8], at: usize) -> usize {
        if self.end_before(&text[at..]) { at } else { self.last_start(&text[..at]) }
    }

    /// The segment that holds the well-formed character at `at`.
    #[inline(never)]
    pub(super) fn around(self, text: &[u8], at: usize) -> Range<usize> {
        self.start_around(text, at)..self.next_boundary(text, at + utf8::decode(&text[at..]).len)
    }

    /// The start of the last segment of `text`, or its length if nothing could join that segment.
    pub(crate) fn last_start(self, text: &[u8]) -> usize {
        let boundary = |(at, unit): (usize, Unit)| match unit.value {
            Ok(c) => self.start_at(c, Properties::of(c)).then_some(at),
            Err(_) => (!self.drops_ill_formed).then_some(at + unit.len),
        };
        utf8::units(text).rev().find_map(boundary).unwrap_or(0)
    }

    /// The length of a prefix that is whole segments, however the text goes on.
    pub(crate) fn settled_len(self, text: &[u8]) -> usize {
        let complete = &text[..utf8::complete_len(text)];
        // Nothing composes with a control or a space, so a line is passed on as soon as it ends.
        if complete.last().is_some_and(|&byte| byte <= b' ') {
            return complete.len();
        }
        // The cut goes before an ill-formed subpart, not after it: what follows tells why it is
        // one. Nor does it part two of them that only an ignorable character keeps from fusing.
        let is_cut = |&(at, unit): &(usize, Unit)| match unit.value {
            Ok(c) => self.start_at(c, Properties::of(c)),
            Err(_) => {
                let before = utf8::decode_last(&complete[..at]).value;
                let follows_ignorable = before.is_ok_and(|c| Properties::of(c).is_ignorable());
                !self.drops_ill_formed && !follows_ignorable
            }
        };
        utf8::units(complete).rev().find(is_cut).map_or(0, |(at, _)| at)
    }

    /// The normal form of a segment that lies in two pieces.
    pub(super) fn normalized<'a>(self, pieces: [&'a [u8]; 2]) -> Normalized<Text<'a>> {
        // A segment holds ill-formed bytes only when they are to be dropped.
        Normalized::new(Text { pieces, policy: Policy::Drop }, self.mapping, self.form.composes())
    }
}
