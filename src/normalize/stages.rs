//! The three steps of normalization as iterators: decompose, order, compose (Unicode 3.11).
//!
//! They are exact on any input and hold no buffer of marks. A stage that must look through a run
//! of marks clones its source and reads the run again. Ordering reads it once per combining class
//! in it, and there are few classes, so time stays linear.

use super::compose;
use super::properties::{Expansion, Mapping, Properties};

/// Where in the source text an item came from. `()` keeps no record.
pub(crate) trait Origin: Copy + Default {
    /// The origin of something made of both.
    fn join(self, other: Self) -> Self;
}

impl Origin for () {
    fn join(self, (): Self) {}
}

/// A character on its way through the stages.
#[derive(Clone, Copy)]
pub(crate) struct Item<O> {
    pub(crate) c: char,
    pub(crate) properties: Properties,
    pub(crate) origin: O,
}

impl<O> Item<O> {
    #[inline]
    pub(crate) fn new(c: char, origin: O) -> Self {
        Self { c, properties: Properties::of(c), origin }
    }

    #[inline]
    pub(crate) fn class(&self) -> u8 {
        self.properties.class()
    }
}

/// A stage's state is large, so the code that copies it is kept in one place.
#[inline(never)]
fn fork<I: Clone>(source: &I) -> I {
    source.clone()
}

/// Replaces each character by its full decomposition.
#[derive(Clone)]
pub(crate) struct Decomposed<I, O> {
    source: I,
    mapping: Mapping,
    rest: Expansion,
    origin: O,
}

impl<I, O: Origin> Decomposed<I, O> {
    pub(crate) fn new(source: I, mapping: Mapping) -> Self {
        Self { source, mapping, rest: Expansion::EMPTY, origin: O::default() }
    }
}

impl<I: Iterator<Item = (char, O)>, O: Origin> Iterator for Decomposed<I, O> {
    type Item = Item<O>;

    #[inline(never)]
    fn next(&mut self) -> Option<Item<O>> {
        loop {
            if let Some(part) = self.rest.next() {
                return Some(Item::new(part, self.origin));
            }
            let (c, origin) = self.source.next()?;
            let item = Item::new(c, origin);
            if self.mapping.leaves_alone(item.properties) {
                return Some(item);
            }
            self.rest = self.mapping.expand(c);
            self.origin = origin;
        }
    }
}

/// Sorts each run of marks by combining class, keeping the order within a class (D109).
#[derive(Clone)]
pub(crate) struct Ordered<I, O> {
    source: I,
    /// The starter that ended the last run, already taken from `source`.
    ahead: Option<Item<O>>,
    run: Option<Run<I, O>>,
}

/// A run of two or more marks, given out in one pass per class.
#[derive(Clone)]
struct Run<I, O> {
    first_two: [Item<O>; 2],
    /// The source as it was after those two.
    rest: I,
    /// Marks read in this pass.
    read: usize,
    /// The class given out in this pass. The first pass has 0, and only looks.
    class: u8,
    /// The lowest class above it seen in this pass.
    next_class: Option<u8>,
}

impl<I, O> Ordered<I, O> {
    pub(crate) fn new(source: I) -> Self {
        Self { source, ahead: None, run: None }
    }
}

impl<I: Iterator<Item = Item<O>> + Clone, O: Origin> Ordered<I, O> {
    fn next_in_run(&mut self) -> Option<Item<O>> {
        let run = self.run.as_mut()?;
        loop {
            let item = run.first_two.get(run.read).copied().or_else(|| self.source.next());
            run.read += 1;
            match (item, run.next_class) {
                (Some(mark), next_class) if mark.class() != 0 => {
                    if mark.class() == run.class {
                        return Some(mark);
                    }
                    if mark.class() > run.class && next_class.is_none_or(|next| mark.class() < next)
                    {
                        run.next_class = Some(mark.class());
                    }
                }
                (_, Some(class)) => {
                    self.source = fork(&run.rest);
                    (run.read, run.class, run.next_class) = (0, class, None);
                }
                (starter, None) => {
                    self.run = None;
                    return starter;
                }
            }
        }
    }
}

impl<I: Iterator<Item = Item<O>> + Clone, O: Origin> Iterator for Ordered<I, O> {
    type Item = Item<O>;

    #[inline(never)]
    fn next(&mut self) -> Option<Item<O>> {
        if self.run.is_none() {
            let first = self.ahead.take().or_else(|| self.source.next())?;
            if first.class() == 0 {
                return Some(first);
            }
            self.ahead = self.source.next();
            let Some(second) = self.ahead.take_if(|second| second.class() != 0) else {
                return Some(first);
            };
            let rest = fork(&self.source);
            self.run =
                Some(Run { first_two: [first, second], rest, read: 0, class: 0, next_class: None });
        }
        self.next_in_run()
    }
}

/// Says what a starter and a later character compose to.
pub(crate) trait Pairs: Copy {
    fn composite(self, starter: char, next: char) -> Option<char>;
}

/// Unicode's primary composites (D114).
#[derive(Clone, Copy)]
pub(crate) struct PrimaryComposites;

impl Pairs for PrimaryComposites {
    fn composite(self, starter: char, next: char) -> Option<char> {
        compose(starter, next)
    }
}

/// Composes decomposed, ordered text (D117).
///
/// A starter is given out first, but a mark far behind it can still change it. So its marks are
/// tried twice: on a clone, to learn what it becomes, and then for real, to give out those left.
#[derive(Clone)]
pub(crate) struct Composed<I, O, P> {
    source: I,
    pairs: P,
    ahead: Option<Item<O>>,
    /// The starter whose marks are being given out, as composed so far.
    base: Option<Base<O>>,
}

#[derive(Clone, Copy)]
struct Base<O> {
    starter: Item<O>,
    /// The class of the last mark that did not compose. It blocks others of its class (D115).
    blocked_class: Option<u8>,
}

impl<O: Origin> Base<O> {
    /// Takes `next` into the starter if the two compose.
    #[inline(never)]
    fn absorbs(&mut self, next: Item<O>, pairs: impl Pairs) -> bool {
        let may_compose = next.properties.combines_backward()
            && self.blocked_class.is_none_or(|class| class < next.class());
        match may_compose.then(|| pairs.composite(self.starter.c, next.c)).flatten() {
            Some(c) => {
                self.starter = Item::new(c, self.starter.origin.join(next.origin));
                true
            }
            None => {
                self.blocked_class = Some(next.class());
                false
            }
        }
    }
}

impl<I, O, P> Composed<I, O, P> {
    pub(crate) fn new(source: I, pairs: P) -> Self {
        Self { source, pairs, ahead: None, base: None }
    }
}

impl<I: Iterator<Item = Item<O>> + Clone, O: Origin, P: Pairs> Iterator for Composed<I, O, P> {
    type Item = Item<O>;

    #[inline(never)]
    fn next(&mut self) -> Option<Item<O>> {
        let starter = loop {
            let item = self.ahead.take().or_else(|| self.source.next())?;
            if item.class() == 0 {
                break item;
            }
            if !self.base.as_mut().is_some_and(|base| base.absorbs(item, self.pairs)) {
                return Some(item);
            }
        };
        let mut base = Base { starter, blocked_class: None };
        self.ahead = self.source.find(|&next| !base.absorbs(next, self.pairs));
        if self.ahead.is_some_and(|next| next.class() != 0) {
            self.base = Some(base);
            for mark in fork(&self.source).take_while(|next| next.class() != 0) {
                base.absorbs(mark, self.pairs);
            }
        }
        Some(base.starter)
    }
}

/// Text in a decomposed or a composed form.
#[derive(Clone)]
pub(crate) struct Normalized<I> {
    stages: Composed<InOrder<I>, (), PrimaryComposites>,
    composes: bool,
}

type InOrder<I> = Ordered<Decomposed<WithoutOrigin<I>, ()>, ()>;

#[derive(Clone)]
struct WithoutOrigin<I>(I);

impl<I: Iterator<Item = char>> Iterator for WithoutOrigin<I> {
    type Item = (char, ());

    fn next(&mut self) -> Option<(char, ())> {
        self.0.next().map(|c| (c, ()))
    }
}

/// Text in a decomposed form, without the code for composing.
pub(super) fn decomposed(
    source: impl Iterator<Item = char> + Clone,
    mapping: Mapping,
) -> impl Iterator<Item = char> + Clone {
    Ordered::new(Decomposed::new(WithoutOrigin(source), mapping)).map(|item| item.c)
}

impl<I> Normalized<I> {
    pub(crate) fn new(source: I, mapping: Mapping, composes: bool) -> Self {
        let ordered = Ordered::new(Decomposed::new(WithoutOrigin(source), mapping));
        Self { stages: Composed::new(ordered, PrimaryComposites), composes }
    }
}

impl<I: Iterator<Item = char> + Clone> Iterator for Normalized<I> {
    type Item = char;

    #[inline]
    fn next(&mut self) -> Option<char> {
        let item = if self.composes { self.stages.next() } else { self.stages.source.next() };
        item.map(|item| item.c)
    }
}
