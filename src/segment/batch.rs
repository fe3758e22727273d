//! The segments that start in the next stretch of a text: the kernel's survey, put right by the
//! automaton wherever it was unsure.

use super::bitmap::{Bitmap, SPAN};
use super::kernel::{Survey, survey};
use super::rules::Rules;
use crate::utf8::char_start;

/// Below this many bytes, the automaton costs less than a call to the kernel.
const FEW: usize = 48;

/// Whole segments from the start of a text.
#[derive(Clone, Debug, Default)]
pub(super) struct Batch {
    found: Survey,
    /// Where the last one ends, which may be past the bitmaps.
    pub(super) len: usize,
}

impl Batch {
    /// The segments that start in the first `wanted` bytes of `text`, or [`SPAN`] if that is less.
    #[inline]
    pub(super) fn of(rules: &Rules, text: &[u8], wanted: usize) -> Self {
        let mut batch = Self::default();
        batch.fill(rules, text, wanted.min(SPAN).min(text.len()));
        batch
    }

    /// Where each segment but the last ends.
    #[inline]
    pub(super) fn breaks(&self) -> &Bitmap {
        &self.found.starts
    }

    /// Where each word starts.
    #[inline]
    pub(super) fn words(&self) -> &Bitmap {
        &self.found.words
    }

    #[inline(never)]
    fn fill(&mut self, rules: &Rules, text: &[u8], wanted: usize) {
        let whole = &text[..char_start(text, wanted)];
        let is_surveyed = whole.len() >= FEW && survey(rules, whole, &mut self.found);
        let surveyed = if is_surveyed { whole.len() } else { 0 };
        while self.len < wanted {
            // The automaton has shown that a segment starts here.
            self.found.starts.set(self.len, true);
            let (doubt, settled) = match self.found.unsure.first_from(self.len) {
                Some(doubt) => (doubt, doubt + 1),
                None => (surveyed, wanted),
            };
            // What stands at the doubtful place may undo the boundary a byte before it: `a.א`.
            let start = self.found.starts.last_before(doubt.saturating_sub(1));
            self.len = self.len.max(start.unwrap_or(0));
            while self.len < settled {
                self.read_segment(rules, text);
            }
        }
        let Survey { starts, words, .. } = &mut self.found;
        words.0.iter_mut().zip(starts.0).for_each(|(words, starts)| *words &= starts);
        starts.set(0, false);
    }

    #[inline(always)]
    fn read_segment(&mut self, rules: &Rules, text: &[u8]) {
        let segment = rules.automaton.first_segment(&text[self.len..]);
        self.found.starts.clear(self.len..self.len + segment.len);
        self.found.starts.set(self.len, true);
        self.found.words.set(self.len, segment.is_word);
        self.len += segment.len;
    }
}
