//! Reading a text in NFD, with the means to take a mark out of turn, as a discontiguous
//! contraction does (UTS #10, S2.1).
//!
//! A run of marks may be of any length, so it is not copied. One pass finds the first mark of each
//! combining class, and each class is then a queue that moves along the run by itself. A
//! contraction can only ever take the head of a queue: that blocks the rest of its class.

use super::table::COMBINING_CLASSES;
use crate::normalize::properties::Properties;
use crate::normalize::{Form, decompose_char};
use crate::utf8;

/// A character of the text, and one of the characters that it decomposes to.
#[derive(Clone, Copy)]
struct Place {
    offset: usize,
    part: u8,
}

#[derive(Clone, Copy)]
struct Part {
    c: char,
    class: u8,
    next: Place,
}

/// `None` at the end of the text, and at ill-formed bytes.
fn part_at(text: &[u8], Place { offset, part }: Place) -> Option<Part> {
    let unit = utf8::decode(&text[offset..]);
    let (whole, mut next) = (unit.value.ok()?, Place { offset: offset + unit.len, part: 0 });
    let properties = Properties::of(whole);
    if !properties.decomposes() {
        return Some(Part { c: whole, class: properties.class(), next });
    }
    let (mut c, mut count) = (whole, 0);
    decompose_char(whole, Form::Nfd, |each| {
        c = if count == part { each } else { c };
        count += 1;
    });
    if part + 1 < count {
        next = Place { offset, part: part + 1 };
    }
    Some(Part { c, class: Properties::of(c).class(), next })
}

fn mark_at(text: &[u8], place: Place) -> Option<Part> {
    part_at(text, place).filter(|part| part.class != 0)
}

/// The marks of one class that are left in a run.
#[derive(Clone, Copy)]
struct Queue {
    head: Part,
    left: usize,
    /// Whether some are parts of other characters, and so cannot be found without decomposing.
    has_parts: bool,
}

impl Queue {
    /// Moves on to the next mark, which is known to be there.
    fn advance(&mut self, text: &[u8]) -> Option<()> {
        let (class, mut place) = (self.head.class, self.head.next);
        if !self.has_parts {
            let rest = utf8::units(&text[place.offset..]);
            let mut classes =
                rest.map(|(at, unit)| (at, Properties::of(unit.or_replacement()).class()));
            place.offset += classes.find(|&(_, found)| found == class)?.0;
        }
        loop {
            self.head = part_at(text, place)?;
            if self.head.class == class {
                return Some(());
            }
            place = self.head.next;
        }
    }
}

/// Two or more marks in a row. The first `len` queues have marks left, and rise in class.
#[derive(Clone)]
struct Run {
    queues: [Queue; COMBINING_CLASSES],
    len: usize,
}

#[derive(Clone)]
pub(super) struct Decomposed<'a> {
    pub text: &'a [u8],
    /// What comes after `run`.
    place: Place,
    run: Option<Run>,
}

impl<'a> Decomposed<'a> {
    #[inline(always)]
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, place: Place { offset: 0, part: 0 }, run: None }
    }

    /// The offset of the rest of the text, if no character has been read in part or out of turn.
    #[inline(always)]
    pub fn boundary(&self) -> Option<usize> {
        (self.run.is_none() && self.place.part == 0).then_some(self.place.offset)
    }

    /// Goes from one boundary to another.
    #[inline(always)]
    pub fn skip_to(&mut self, offset: usize) {
        debug_assert!(self.boundary().is_some());
        self.place.offset = offset;
    }

    /// Takes the next character if `accept` gives something for it.
    pub fn next_if<T>(&mut self, accept: impl FnOnce(char) -> Option<T>) -> Option<T> {
        let (c, next) = self.peek()?;
        let accepted = accept(c)?;
        match next {
            Some(next) => self.place = next,
            None => self.take_mark(0),
        }
        Some(accepted)
    }

    /// The next character, and the place after it unless it is in `run`.
    fn peek(&mut self) -> Option<(char, Option<Place>)> {
        if self.run.is_none() {
            let part = part_at(self.text, self.place)?;
            if part.class == 0 || mark_at(self.text, part.next).is_none() {
                return Some((part.c, Some(part.next)));
            }
            self.read_run(part);
        }
        Some((self.mark(0)?, None))
    }

    #[inline(never)]
    fn read_run(&mut self, first: Part) {
        let unused = Queue { head: first, left: 0, has_parts: false };
        let run = self.run.insert(Run { queues: [unused; COMBINING_CLASSES], len: 0 });
        while let Some(mark) = mark_at(self.text, self.place) {
            let index =
                run.queues[..run.len].partition_point(|queue| queue.head.class < mark.class);
            if index == run.len || run.queues[index].head.class != mark.class {
                run.queues.copy_within(index..run.len, index + 1);
                run.queues[index] = Queue { head: mark, ..unused };
                run.len += 1;
            }
            run.queues[index].left += 1;
            run.queues[index].has_parts |= self.place.part != 0 || mark.next.part != 0;
            self.place = mark.next;
        }
    }

    /// The first mark left of the `index`th class in the current run.
    pub fn mark(&self, index: usize) -> Option<char> {
        let run = self.run.as_ref()?;
        Some(run.queues[..run.len].get(index)?.head.c)
    }

    /// Takes what [`Self::mark`] gave.
    pub fn take_mark(&mut self, index: usize) {
        let Some(run) = &mut self.run else { return };
        let queue = &mut run.queues[index];
        queue.left -= 1;
        if queue.left > 0 {
            let found = queue.advance(self.text);
            debug_assert!(found.is_some());
        } else if run.len > 1 {
            run.queues.copy_within(index + 1..run.len, index);
            run.len -= 1;
        } else {
            self.run = None;
        }
    }
}
