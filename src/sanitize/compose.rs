//! The third step: NFC (Unicode 3.11), knowing that the cap on marks comes next.
//!
//! Exact normalization without a heap reads a run of marks once for each combining class in it,
//! which hostile text can make slow. Here most marks of a long run are bound to be removed, so the
//! few that can matter are sorted into a buffer in one pass.

use super::MAX_MARKS;
use super::class::{Class, UNSTABLE};
use crate::normalize::compose;

/// No character's canonical decomposition has more marks.
const MAX_COMPOSED: usize = 3;

/// A mark from this place on is past the cap, even if some before it compose.
const PAST_CAP: usize = MAX_MARKS + MAX_COMPOSED;

/// More than Unicode has.
const MAX_CLASSES: usize = 64;

/// Composes decomposed text. It may leave out marks that are past the cap.
pub(super) struct Composer {
    starter: Option<char>,
    /// The marks on it in canonical order, each with its combining class.
    marks: [(u8, char); PAST_CAP + MAX_COMPOSED * MAX_CLASSES],
    count: usize,
}

impl Composer {
    pub(super) fn new() -> Self {
        Self { starter: None, marks: [(0, '\0'); _], count: 0 }
    }

    pub(super) fn push(&mut self, c: char, class: Class, emit: &mut impl FnMut(char)) {
        if class.combining_class != 0 {
            return self.insert(class.combining_class, c);
        }
        self.absorb_marks();
        let adjacent = self.starter.filter(|_| self.count == 0 && class.has(UNSTABLE));
        let composite = adjacent.and_then(|starter| compose(starter, c));
        if composite.is_none() {
            self.drain(emit);
        }
        self.starter = composite.or(Some(c));
    }

    /// Gives out all that is held.
    pub(super) fn flush(&mut self, emit: &mut impl FnMut(char)) {
        self.absorb_marks();
        self.drain(emit);
    }

    fn insert(&mut self, class: u8, mark: char) {
        if self.count == self.marks.len() {
            return;
        }
        let place = self.marks[..self.count].partition_point(|&(other, _)| other <= class);
        self.marks.copy_within(place..self.count, place + 1);
        self.marks[place] = (class, mark);
        self.count += 1;
        // Past the cap, a mark matters only if it may compose, and so is among the first of its class.
        let doubtful = place.max(PAST_CAP);
        if doubtful < self.count && self.marks[doubtful - MAX_COMPOSED].0 == self.marks[doubtful].0
        {
            self.marks.copy_within(doubtful + 1..self.count, doubtful);
            self.count -= 1;
        }
    }

    /// Takes into the starter each mark that composes with it and is not blocked (D115, D117).
    fn absorb_marks(&mut self) {
        let Some(starter) = &mut self.starter else { return };
        let mut left = 0;
        for index in 0..self.count {
            let (class, mark) = self.marks[index];
            let is_blocked = left > 0 && self.marks[left - 1].0 == class;
            match (!is_blocked).then(|| compose(*starter, mark)).flatten() {
                Some(composite) => *starter = composite,
                None => (self.marks[left], left) = ((class, mark), left + 1),
            }
        }
        self.count = left;
    }

    fn drain(&mut self, emit: &mut impl FnMut(char)) {
        let marks = self.marks[..core::mem::take(&mut self.count)].iter().map(|&(_, mark)| mark);
        self.starter.take().into_iter().chain(marks).for_each(emit);
    }
}
