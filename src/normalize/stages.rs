//! The three steps of normalization as iterators: decompose, order, compose (Unicode 3.11).
//!
//! They are exact on any input and hold no buffer of marks. A stage that must look through a run
//! of marks clones its source and reads the run again, as [`order`](super::order) describes.

use super::compose;
use super::order::Ordered;
use super::properties::{Expansion, Mapping, Properties};
use super::source::{Origin, Source, Wanted};
use super::table::COMPOSING_CLASSES;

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

    /// Whether it neither moves past nor composes with what comes before it.
    #[inline]
    pub(crate) fn is_independent(&self) -> bool {
        !self.is_mark() && !self.properties.combines_backward()
    }
}

/// Decomposed text, whose marks are yet to be ordered.
pub(crate) trait Parts: Iterator<Item = Item<Self::Origin>> + Clone {
    type Origin: Origin;

    /// As `next`, inside a run of marks, but free to pass over those that are not `wanted`.
    /// Afterwards it need only be right about the wanted marks of that run.
    fn next_towards(&mut self, wanted: Wanted) -> Option<Item<Self::Origin>>;

    /// As `next`, if that is a starter which is at hand and composes with nothing before it.
    /// The 18 letters of U+FDFA take this short way through the stages.
    fn next_letter(&mut self) -> Option<Item<Self::Origin>>;

    /// As [`Source::unread`].
    fn unread(&self) -> usize;
}

/// Replaces each character by its full decomposition.
#[derive(Clone)]
pub(crate) struct Decomposed<S: Source> {
    source: S,
    mapping: Mapping,
    rest: Expansion,
    origin: S::Origin,
}

impl<S: Source> Decomposed<S> {
    #[inline]
    pub(crate) fn new(source: S, mapping: Mapping) -> Self {
        Self { source, mapping, rest: Expansion::EMPTY, origin: Default::default() }
    }

    pub(crate) fn source(&self) -> &S {
        &self.source
    }

    /// The next part of the character that is being decomposed, if it has one that `suits`.
    #[inline(always)]
    pub(crate) fn next_part_if(
        &mut self,
        suits: impl Fn(Item<S::Origin>) -> bool,
    ) -> Option<Item<S::Origin>> {
        let item = Some(Item::new(self.rest.peek()?, self.origin)).filter(|&item| suits(item))?;
        self.rest.next();
        Some(item)
    }

    /// As [`Parts::next_towards`], also passing over the characters that a later stage deletes.
    #[inline(always)]
    pub(crate) fn next_towards_without(
        &mut self,
        wanted: Wanted,
        is_deleted: impl Fn(Item<S::Origin>) -> bool,
    ) -> Option<Item<S::Origin>> {
        let mapping = self.mapping;
        self.next_of(|shared| {
            // A copy can stay in registers.
            let mut source = shared.clone();
            let item = loop {
                match wanted.next_in(&mut source).map(|(c, origin)| Item::new(c, origin)) {
                    Some(item) if mapping.gives_only_other_marks(item.properties, wanted.class) => {
                    }
                    Some(item) if is_deleted(item) => {}
                    other => break other,
                }
            };
            *shared = source;
            item
        })
    }

    #[inline(always)]
    fn next_of(
        &mut self,
        read: impl Fn(&mut S) -> Option<Item<S::Origin>>,
    ) -> Option<Item<S::Origin>> {
        loop {
            if let Some(part) = self.next_part_if(|_| true) {
                return Some(part);
            }
            let item = read(&mut self.source)?;
            if self.mapping.leaves_alone(item.properties) {
                return Some(item);
            }
            self.rest.refill(item.c, self.mapping);
            self.origin = item.origin;
        }
    }
}

impl<S: Source> Iterator for Decomposed<S> {
    type Item = Item<S::Origin>;

    #[inline(never)]
    fn next(&mut self) -> Option<Self::Item> {
        self.next_of(|source| source.next().map(|(c, origin)| Item::new(c, origin)))
    }
}

impl<S: Source> Parts for Decomposed<S> {
    type Origin = S::Origin;

    #[inline(never)]
    fn next_towards(&mut self, wanted: Wanted) -> Option<Self::Item> {
        self.next_towards_without(wanted, |_| false)
    }

    #[inline(always)]
    fn next_letter(&mut self) -> Option<Self::Item> {
        self.next_part_if(|part| part.is_independent())
    }

    #[inline]
    fn unread(&self) -> usize {
        self.source.unread()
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

    #[inline(never)]
    fn next_in_full(&mut self) -> Option<Item<P::Origin>> {
        let item = self.ahead.or_else(|| self.source.next())?;
        self.ahead = self.source.next();
        if item.is_mark() {
            self.pass_absorbed_marks();
        } else if self.ahead.is_some_and(|next| !next.is_independent()) {
            return Some(self.compose(item));
        }
        Some(item)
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

    /// Moves on to the next item that is not part of the starter.
    fn pass_absorbed_marks(&mut self) {
        while let (Some(mark), Some(base)) = (self.ahead.filter(Item::is_mark), &mut self.base)
            && base.absorbs(mark, self.pairs)
        {
            self.ahead = self.source.next();
        }
    }
}

impl<P: Parts, C: Pairs> Iterator for Composed<P, C> {
    type Item = Item<P::Origin>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some(item) = self.ahead
            && !item.is_mark()
            && let Some(letter) = self.source.next_letter()
        {
            self.ahead = Some(letter);
            return Some(item);
        }
        self.next_in_full()
    }
}

/// Text in a decomposed or a composed form.
#[derive(Clone)]
pub(crate) struct Normalized<S: Source> {
    stages: Composed<Decomposed<S>, PrimaryComposites>,
    composes: bool,
}

impl<S: Source> Normalized<S> {
    pub(crate) fn new(source: S, mapping: Mapping, composes: bool) -> Self {
        Self {
            stages: Composed::new(Decomposed::new(source, mapping), PrimaryComposites),
            composes,
        }
    }
}

impl<S: Source> Iterator for Normalized<S> {
    type Item = char;

    #[inline(never)]
    fn next(&mut self) -> Option<char> {
        let item = if self.composes { self.stages.next() } else { self.stages.source.next() };
        item.map(|item| item.c)
    }
}
