//! Putting each run of marks in order of combining class (D109), without a buffer.
//!
//! A run is read once to learn its classes, and then once for each of them. Unicode has some 55,
//! so those passes must be cheap: in them the source searches its bytes for the class, or steps
//! over other marks by one look-up each. Most runs are in order, and need one pass.

use core::iter;

use super::source::Wanted;
use super::stages::{Item, Parts};

/// A set of combining classes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Classes([u64; 4]);

impl Classes {
    /// Adds `class`, and says whether it is new.
    #[inline]
    pub(crate) fn insert(&mut self, class: u8) -> bool {
        let is_new = !self.contains(class);
        self.0[usize::from(class / 64)] |= 1 << (class % 64);
        is_new
    }

    #[inline]
    fn contains(&self, class: u8) -> bool {
        self.0[usize::from(class / 64)] >> (class % 64) & 1 != 0
    }

    fn take_lowest(&mut self) -> Option<u8> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let class = 64 * index as u32 + word.trailing_zeros();
        *word &= *word - 1;
        Some(class as u8)
    }

    fn is_empty(&self) -> bool {
        self.0 == [0; 4]
    }
}

/// Sorts each run of marks by combining class, keeping the order within a class.
#[derive(Clone)]
pub(crate) struct Ordered<P: Parts> {
    parts: P,
    /// The next item, if it has been taken from `parts` already.
    ahead: Option<Item<P::Origin>>,
    run: Option<Run<P>>,
}

/// A run of two or more marks that is being given out.
#[derive(Clone)]
struct Run<P: Parts> {
    first: Item<P::Origin>,
    /// The source as it was after `first`.
    rest: P,
    /// The bytes of the source that come after the run.
    after: usize,
    /// What this pass gives out; `None` if the run is in order, and it gives out all.
    wanted: Option<Wanted>,
    /// The classes that are left for other passes; all of them if the run is in order.
    later: Classes,
}

impl<P: Parts> Run<P> {
    fn start_pass(&mut self) {
        self.wanted = self.later.take_lowest().map(|class| Wanted::new(class, self.after));
    }
}

impl<P: Parts> Ordered<P> {
    #[inline]
    pub(crate) fn new(parts: P) -> Self {
        Self { parts, ahead: None, run: None }
    }

    /// The source, which has been read to its end once this stage has ended.
    pub(crate) fn parts(&self) -> &P {
        &self.parts
    }

    /// As [`Parts::next_letter`].
    #[inline(always)]
    pub(super) fn next_letter(&mut self) -> Option<Item<P::Origin>> {
        if self.run.is_none() && self.ahead.is_none() { self.parts.next_letter() } else { None }
    }

    /// The marks of the current run that have `class`, which must be above that of the last item.
    pub(super) fn later_marks(&self, class: u8) -> Option<impl Iterator<Item = Item<P::Origin>>> {
        let run = self.run.as_ref().filter(|run| run.later.contains(class))?;
        let (mut rest, wanted) = (run.rest.clone(), Wanted::new(class, run.after));
        let marks = iter::once(run.first).chain(iter::from_fn(move || rest.next_towards(wanted)));
        Some(marks.take_while(Item::is_mark).filter(move |mark| mark.class() == class))
    }

    #[inline(never)]
    fn start_run(&mut self, first: Item<P::Origin>) -> Option<Item<P::Origin>> {
        let rest = self.parts.clone();
        self.ahead = self.parts.next();
        let Some(second) = self.ahead.take_if(|second| second.is_mark()) else {
            return Some(first);
        };

        let mut run = Run { first, rest, after: 0, wanted: None, later: Classes::default() };
        run.later.insert(first.class());
        let (mut next, mut last_class, mut is_ordered) = (Some(second), first.class(), true);
        while let Some(mark) = next.filter(Item::is_mark) {
            run.later.insert(mark.class());
            run.after = self.parts.unread();
            is_ordered &= last_class <= mark.class();
            (next, last_class) = (self.parts.next(), mark.class());
        }
        if !is_ordered {
            run.start_pass();
        }
        (self.parts, self.ahead, self.run) = (run.rest.clone(), Some(first), Some(run));
        self.next_in_run()
    }

    #[inline(never)]
    fn next_in_run(&mut self) -> Option<Item<P::Origin>> {
        let run = self.run.as_mut()?;
        loop {
            // The last pass skips nothing, so that the source ends as if it had been read once.
            let earlier_pass = run.wanted.filter(|_| !run.later.is_empty());
            let item = self.ahead.take().or_else(|| match earlier_pass {
                Some(wanted) => self.parts.next_towards(wanted),
                None => self.parts.next(),
            });
            match item.filter(Item::is_mark) {
                Some(mark) if run.wanted.is_none_or(|wanted| wanted.class == mark.class()) => {
                    return item;
                }
                Some(_) => {}
                None if earlier_pass.is_some() => {
                    run.start_pass();
                    (self.parts, self.ahead) = (run.rest.clone(), Some(run.first));
                }
                None => {
                    self.run = None;
                    return item;
                }
            }
        }
    }
}

impl<P: Parts> Iterator for Ordered<P> {
    type Item = Item<P::Origin>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.run.is_some() {
            return self.next_in_run();
        }
        let item = if self.ahead.is_some() { self.ahead.take() } else { self.parts.next() }?;
        if item.is_mark() { self.start_run(item) } else { Some(item) }
    }
}
