//! The three steps of normalization as iterators: decompose, order, compose (Unicode 3.11).
//!
//! They are exact on any input and hold no buffer of marks. A stage that must look through a run
//! of marks clones its source and reads the run again, as [`order`](super::order) describes.

use super::compose;
use super::order::Ordered;
use super::properties::{Expansion, Mapping, Properties};
use super::table::COMPOSING_CLASSES;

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

    #[inline]
    pub(crate) fn is_mark(&self) -> bool {
        self.class() != 0
    }
}

/// Decomposed text, whose marks are yet to be ordered.
pub(crate) trait Parts: Iterator<Item = Item<Self::Origin>> + Clone {
    type Origin: Origin;

    /// As `next`, inside a run of marks, but free to pass over those that do not have `class`.
    /// Afterwards the source need only be right about marks of that class and the end of the run.
    fn next_towards(&mut self, class: u8) -> Option<Item<Self::Origin>>;
}

/// Replaces each character by its full decomposition.
#[derive(Clone)]
pub(crate) struct Decomposed<I, O> {
    source: I,
    mapping: Mapping,
    rest: Expansion,
    origin: O,
}

impl<I: Iterator<Item = (char, O)>, O: Origin> Decomposed<I, O> {
    #[inline]
    pub(crate) fn new(source: I, mapping: Mapping) -> Self {
        Self { source, mapping, rest: Expansion::EMPTY, origin: O::default() }
    }

    pub(crate) fn source(&self) -> &I {
        &self.source
    }

    /// The next part, passing over the characters of the source that `skips` accepts.
    #[inline(always)]
    pub(crate) fn next_skipping(&mut self, skips: impl Fn(Item<O>) -> bool) -> Option<Item<O>> {
        loop {
            if let Some(part) = self.rest.next() {
                return Some(Item::new(part, self.origin));
            }
            let mut items = self.source.by_ref().map(|(c, origin)| Item::new(c, origin));
            let item = items.find(|&item| !skips(item))?;
            if self.mapping.leaves_alone(item.properties) {
                return Some(item);
            }
            (self.rest, self.origin) = (self.mapping.expand(item.c), item.origin);
        }
    }
}

impl<I: Iterator<Item = (char, O)>, O: Origin> Iterator for Decomposed<I, O> {
    type Item = Item<O>;

    #[inline(never)]
    fn next(&mut self) -> Option<Item<O>> {
        self.next_skipping(|_| false)
    }
}

impl<I: Iterator<Item = (char, O)> + Clone, O: Origin> Parts for Decomposed<I, O> {
    type Origin = O;

    #[inline(never)]
    fn next_towards(&mut self, class: u8) -> Option<Item<O>> {
        let mapping = self.mapping;
        self.next_skipping(|item| mapping.gives_only_other_marks(item.properties, class))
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
/// A starter is given out first, but a mark far behind it can still change it. So the first marks
/// of each class are tried twice: to learn what it becomes, and then to give out those left.
#[derive(Clone)]
pub(crate) struct Composed<P: Parts, C> {
    source: Ordered<P>,
    pairs: C,
    /// The first character of what comes next.
    ahead: Option<Item<P::Origin>>,
    /// The starter whose marks are being given out, as composed so far.
    base: Option<Base<P::Origin>>,
}

#[derive(Clone, Copy)]
struct Base<O> {
    starter: Item<O>,
    /// The class of the last mark that did not compose. It blocks others of its class (D115).
    blocked_class: Option<u8>,
}

impl<O: Origin> Base<O> {
    /// Takes `next` into the starter if the two compose.
    #[inline]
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

impl<P: Parts, C: Pairs> Composed<P, C> {
    #[inline]
    pub(crate) fn new(parts: P, pairs: C) -> Self {
        Self { source: Ordered::new(parts), pairs, ahead: None, base: None }
    }

    /// What follows the last item: a mark as it will be given out, or a starter yet to be composed.
    #[inline]
    pub(crate) fn ahead(&self) -> Option<Item<P::Origin>> {
        self.ahead
    }

    /// The source, which has been read to its end once nothing is ahead.
    pub(crate) fn parts(&self) -> &P {
        self.source.parts()
    }

    /// Gives out `starter` with all that composes with it, beginning with the item ahead.
    #[inline(never)]
    fn compose(&mut self, starter: Item<P::Origin>) -> Item<P::Origin> {
        let mut base = Base { starter, blocked_class: None };
        while self.ahead.is_some_and(|next| base.absorbs(next, self.pairs)) {
            self.ahead = self.source.next();
        }
        if let Some(first_left) = self.ahead.filter(Item::is_mark) {
            self.base = Some(base);
            for &class in COMPOSING_CLASSES.iter().filter(|&&class| class > first_left.class()) {
                if let Some(mut marks) = self.source.later_marks(class) {
                    marks.all(|mark| base.absorbs(mark, self.pairs));
                }
            }
        }
        base.starter
    }

    /// Moves on from a mark to the next item that is not part of the starter.
    #[inline(never)]
    fn pass_mark(&mut self) {
        let (base, pairs) = (&mut self.base, self.pairs);
        self.ahead = self.source.find(|&next| {
            !(next.is_mark() && base.as_mut().is_some_and(|base| base.absorbs(next, pairs)))
        });
    }
}

impl<P: Parts, C: Pairs> Iterator for Composed<P, C> {
    type Item = Item<P::Origin>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let item = self.ahead.or_else(|| self.source.next())?;
        if item.is_mark() {
            self.pass_mark();
            return Some(item);
        }
        self.ahead = self.source.next();
        let may_compose = |next: Self::Item| next.is_mark() || next.properties.combines_backward();
        Some(if self.ahead.is_some_and(may_compose) { self.compose(item) } else { item })
    }
}

/// Text in a decomposed or a composed form.
#[derive(Clone)]
pub(crate) struct Normalized<I: Iterator<Item = char> + Clone> {
    stages: Composed<Decomposed<WithoutOrigin<I>, ()>, PrimaryComposites>,
    composes: bool,
}

#[derive(Clone)]
struct WithoutOrigin<I>(I);

impl<I: Iterator<Item = char>> Iterator for WithoutOrigin<I> {
    type Item = (char, ());

    #[inline]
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

impl<I: Iterator<Item = char> + Clone> Normalized<I> {
    pub(crate) fn new(source: I, mapping: Mapping, composes: bool) -> Self {
        let parts = Decomposed::new(WithoutOrigin(source), mapping);
        Self { stages: Composed::new(parts, PrimaryComposites), composes }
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
