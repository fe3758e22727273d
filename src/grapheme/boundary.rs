//! Finds cluster boundaries a character at a time: forwards, backwards and at any offset.

use core::ops::Range;

use super::class::{OTHER, REGIONAL};
use super::facts::Character;
use super::rules::Rule;
use crate::utf8::{char_start, decode};

/// The length in bytes of every regional indicator.
const REGIONAL_LEN: usize = 4;

/// The classes of a text's characters, from its end to its start.
#[derive(Clone)]
pub(super) struct Preceding<'a> {
    pub(super) text: &'a [u8],
    /// Reads the text as if its ill-formed subparts had been deleted.
    pub(super) skips_ill_formed: bool,
}

impl<'a> Preceding<'a> {
    pub(super) fn new(text: &'a [u8]) -> Self {
        Preceding { text, skips_ill_formed: false }
    }

    /// Steps over one cluster, and returns its first class. `following` is the class after the
    /// boundary that the step starts from.
    pub(super) fn step_over_cluster(&mut self, following: u8) -> Option<u8> {
        let mut first = self.next()?;
        // A boundary between two regional indicators has an even number of them before it. Knowing
        // that, a run of flags is counted only once, at its end.
        if first == REGIONAL && following == REGIONAL {
            self.next();
        }
        let mut is_paired = first == REGIONAL && following == REGIONAL;
        loop {
            let mut further = self.clone();
            let Some(class) = further.next() else { return Some(first) };
            let rule = Rule::between(class, first);
            if (is_paired && rule == Rule::Flag) || !rule.joins(self.clone()) {
                return Some(first);
            }
            is_paired = rule == Rule::Flag;
            (*self, first) = (further, class);
        }
    }
}

impl Iterator for Preceding<'_> {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        loop {
            let last = Character::last(self.text)?;
            let (before, bytes) = self.text.split_at(self.text.len() - last.len);
            self.text = before;
            if !self.skips_ill_formed || decode(bytes).value.is_ok() {
                return Some(last.class());
            }
        }
    }
}

/// The boundary after the one at `offset`, or `None` at the end of the text.
pub fn next_boundary(text: &[u8], offset: usize) -> Option<usize> {
    let text = text.get(offset..)?;
    let mut last = Character::first(text)?;
    let mut len = last.len;
    while let Some(next) = Character::first(&text[len..]) {
        if !Rule::between(last.facts, next.facts).joins(Preceding::new(&text[..len])) {
            break;
        }
        len += next.len;
        last = next;
    }
    Some(offset + len)
}

/// The boundary before the one at `offset`, or `None` at the start of the text.
pub fn previous_boundary(text: &[u8], offset: usize) -> Option<usize> {
    let (before, after) = text.split_at_checked(offset)?;
    let following = Character::first(after).map_or(OTHER, Character::class);
    let mut preceding = Preceding::new(before);
    preceding.step_over_cluster(following)?;
    Some(preceding.text.len())
}

/// Whether a cluster starts or ends at `offset`. Both ends of the text count.
pub fn is_boundary(text: &[u8], offset: usize) -> bool {
    FlagRun::default().is_boundary(text, offset)
}

/// The last boundary at or before `offset`.
pub(super) fn boundary_up_to(text: &[u8], offset: usize) -> usize {
    let mut at = char_start(text, offset);
    while would_join(&text[..at], &text[at..]) {
        at = char_start(text, at - 1);
    }
    at
}

#[inline(always)]
fn rule_at_seam(left: &[u8], right: &[u8]) -> Rule {
    match (Character::last(left), Character::first(right)) {
        (Some(before), Some(after)) => Rule::between(before.facts, after.facts),
        _ => Rule::Break,
    }
}

/// Whether writing `right` after `left` would make one cluster of their facing characters.
pub(crate) fn would_join(left: &[u8], right: &[u8]) -> bool {
    rule_at_seam(left, right).joins(Preceding::new(left))
}

/// The part of a run of regional indicators that has been counted, from the start of the run.
#[derive(Debug, Default)]
struct FlagRun(Range<usize>);

impl FlagRun {
    fn is_boundary(&mut self, text: &[u8], offset: usize) -> bool {
        if offset >= text.len() {
            return offset == text.len();
        }
        if char_start(text, offset) != offset {
            return false;
        }
        let (before, after) = text.split_at(offset);
        match rule_at_seam(before, after) {
            Rule::Flag => self.count_at_end_of(before).is_multiple_of(2),
            rule => !rule.joins(Preceding::new(before)),
        }
    }

    fn count_at_end_of(&mut self, text: &[u8]) -> usize {
        let run = &mut self.0;
        if text.len() <= run.start || text.len() > run.end {
            let known_end = if text.len() > run.end { run.end } else { 0 };
            let start = text.len() - regional_suffix_len(&text[known_end..]);
            *run = if start == known_end && known_end > 0 { run.start } else { start }..text.len();
        }
        (text.len() - run.start) / REGIONAL_LEN
    }
}

/// The length of the regional indicators that end `text`. Each call of a search must count them
/// anew, so they are taken by the block, as numbers.
fn regional_suffix_len(text: &[u8]) -> usize {
    const BLOCK: usize = 16 * REGIONAL_LEN;
    let number =
        |letter: &str| u32::from_be_bytes(*letter.as_bytes().first_chunk().unwrap_or(&[0; 4]));
    let letters = number("🇦")..=number("🇿");
    let is_regional = |bytes: &[u8; REGIONAL_LEN]| letters.contains(&u32::from_be_bytes(*bytes));
    let is_all_regional = |block: &&[u8; BLOCK]| {
        block.as_chunks().0.iter().fold(true, |all, bytes| all & is_regional(bytes))
    };
    let blocks = BLOCK * text.as_rchunks().1.iter().rev().take_while(is_all_regional).count();
    let singles = text[..text.len() - blocks].as_rchunks().1.iter().rev();
    blocks + REGIONAL_LEN * singles.take_while(|bytes| is_regional(bytes)).count()
}

/// Tells which candidate matches in one text consist of whole clusters.
///
/// The time is linear in the text while the candidates move in one direction.
#[derive(Debug)]
pub struct WholeClusters<'a> {
    text: &'a [u8],
    // The two ends of a match may lie in different runs of flags.
    at_start: FlagRun,
    at_end: FlagRun,
}

impl<'a> WholeClusters<'a> {
    /// Starts with nothing known of `text`.
    pub fn new(text: &'a [u8]) -> Self {
        WholeClusters { text, at_start: FlagRun::default(), at_end: FlagRun::default() }
    }

    /// Whether both ends of `range` are cluster boundaries.
    pub fn contains(&mut self, range: Range<usize>) -> bool {
        self.at_start.is_boundary(self.text, range.start)
            && self.at_end.is_boundary(self.text, range.end)
    }
}
