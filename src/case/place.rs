//! A character among its neighbours: what the conditions of table 3-17 look at.

use core::iter;

use super::properties::{MARK_ELSEWHERE, casedness, has};
use super::{Context, Options};
use crate::utf8;

#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub(super) text: &'a [u8],
    /// Where the character starts and ends.
    pub(super) start: usize,
    pub(super) end: usize,
    /// What came before `text`.
    pub(super) context: Context,
    pub(super) options: Options,
}

impl Place<'_> {
    #[inline(never)]
    fn step_back(&mut self) -> Option<char> {
        utf8::units(&self.text[..self.start]).rev().find_map(|(start, unit)| {
            self.start = start;
            self.options.policy.seen(unit)
        })
    }

    #[inline(never)]
    fn step_on(&mut self) -> Option<char> {
        utf8::units(&self.text[self.end..]).find_map(|(_, unit)| {
            self.end += unit.len;
            self.options.policy.seen(unit)
        })
    }

    /// The characters before, the nearest first.
    pub(super) fn behind(mut self) -> impl Iterator<Item = char> {
        iter::from_fn(move || self.step_back())
    }

    /// The characters after, each with the offset of its end.
    pub(super) fn ahead(mut self) -> impl Iterator<Item = (char, usize)> + Clone {
        iter::from_fn(move || Some((self.step_on()?, self.end)))
    }

    pub(super) fn follows_cased(self) -> bool {
        self.behind().find_map(casedness).unwrap_or(self.context.after_cased)
    }

    pub(super) fn precedes_cased(self) -> bool {
        self.ahead().find_map(|(c, _)| casedness(c)).unwrap_or(false)
    }

    /// The next base or mark above, with the offset of its end.
    pub(super) fn next_base_or_above(self) -> Option<(char, usize)> {
        self.ahead().find(|&(c, _)| !has(c, MARK_ELSEWHERE))
    }
}
