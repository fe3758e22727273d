//! What a search is to report, and what it has found so far.

use core::ops::{ControlFlow, Range};

/// Is given each match in turn, and may end the search.
pub(super) type Visitor<'v> = &'v mut dyn FnMut(Range<usize>) -> ControlFlow<()>;

/// Which one match is wanted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Which {
    First,
    Last,
}

/// The matches that a search wants. They are offered from left to right.
pub(super) struct Goal<'v> {
    /// No match may start before this.
    pub(super) floor: usize,
    /// The last match taken.
    pub(super) found: Option<Range<usize>>,
    which: Which,
    visitor: Option<Visitor<'v>>,
}

impl<'v> Goal<'v> {
    #[inline]
    pub(super) fn one(which: Which, from: usize) -> Self {
        Self { floor: from, found: None, which, visitor: None }
    }

    /// Each match that starts where the one before ended, or later.
    #[inline]
    pub(super) fn each(visitor: Visitor<'v>) -> Self {
        Self { visitor: Some(visitor), ..Self::one(Which::First, 0) }
    }

    #[inline]
    pub(super) fn is_backward(&self) -> bool {
        self.which == Which::Last
    }

    /// Takes a match from the floor on, and says whether the search is over.
    #[inline]
    pub(super) fn take(&mut self, span: Range<usize>) -> ControlFlow<()> {
        debug_assert!(self.floor <= span.start && span.start < span.end);
        self.found = Some(span.clone());
        match &mut self.visitor {
            Some(visit) => {
                self.floor = span.end;
                visit(span)
            }
            None if self.which == Which::Last => ControlFlow::Continue(()),
            None => ControlFlow::Break(()),
        }
    }
}

/// Why a quick pass over the text ended early.
pub(super) enum Stop {
    Done,
    /// Comparing has cost too much by this offset.
    TooSlow(usize),
}
