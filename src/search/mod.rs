//! Finding one text in another, under any kind of [comparison](crate::compare).
//!
//! A match is a run of whole characters of the haystack's key that equals the needle's key,
//! widened to whole source characters. Under an equivalence, no non-starter may follow it.
//!
//! ```
//! use u8x::compare::{self, Equivalence};
//! use u8x::search::{Options, find};
//!
//! let comparison = compare::Options { equivalence: Equivalence::Canonical, ..Default::default() };
//! let options = Options { comparison, ..Options::default() };
//! let text = "cafe\u{301}".as_bytes();
//! assert_eq!(find(text, "é".as_bytes(), 0, options), Ok(Some(3..6)));
//! assert_eq!(find(text, b"e", 0, options), Ok(None));
//! ```

mod anchored;
pub(crate) mod exact;
mod goal;
mod kernel;
mod probes;
mod replace;
mod scan;
mod two_way;

use core::ops::{ControlFlow, Range};

use crate::compare::{self, Comparison, Equivalence, Equivalent, Folded, KeyUnits};
use crate::grapheme::WholeClusters;
use crate::{ErrorKind, Writer};
use goal::Goal;
pub(crate) use goal::Which;
use scan::Scan;

/// The most bytes that the key of a needle may have under an equivalence.
///
/// A search reads the needle many times, so its marks are put in order once, on the stack.
pub const NEEDLE_MAX: usize = 16 * 1024;

/// Room for the key of an ordinary needle, which is quicker to clear.
const SHORT_NEEDLE: usize = 192;

/// What counts as a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// What counts as equal.
    pub comparison: compare::Options,
    /// Whether a match must start and end between grapheme clusters.
    pub whole_graphemes: bool,
}

impl Options {
    #[inline]
    fn finder(self, needle: &[u8]) -> Finder<'_> {
        Finder::new(needle, Comparison::new(self.comparison)).whole_graphemes(self.whole_graphemes)
    }
}

/// The first match that starts at or after byte `from`. An empty needle matches at once.
///
/// Fails only for a needle over [`NEEDLE_MAX`].
#[inline]
pub fn find(
    text: &[u8],
    needle: &[u8],
    from: usize,
    options: Options,
) -> Result<Option<Range<usize>>, ErrorKind> {
    options.finder(needle).find(text, from)
}

/// The last match that starts at or after byte `from`. An empty needle matches at the end.
#[inline]
pub fn rfind(
    text: &[u8],
    needle: &[u8],
    from: usize,
    options: Options,
) -> Result<Option<Range<usize>>, ErrorKind> {
    options.finder(needle).rfind(text, from)
}

/// How many matches [`find`] gives when each search starts where the last match ended.
///
/// An empty needle is [`ErrorKind::Argument`].
#[inline]
pub fn count(text: &[u8], needle: &[u8], options: Options) -> Result<usize, ErrorKind> {
    options.finder(needle).count(text)
}

/// A needle, and what counts as a match of it.
///
/// Where accents are ignored, a needle of accents alone is found nowhere.
///
/// ```
/// use u8x::compare::Comparison;
/// use u8x::search::Finder;
///
/// let finder = Finder::new(b"cafe", Comparison::default().ignoring_accents());
/// assert_eq!(finder.find("un café".as_bytes(), 0), Ok(Some(3..8)));
/// assert!(finder.is_prefix_of("cafétéria".as_bytes()));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Finder<'n> {
    needle: &'n [u8],
    comparison: Comparison,
    whole_graphemes: bool,
}

impl<'n> Finder<'n> {
    /// Matches may start and end between any two characters.
    #[inline]
    pub const fn new(needle: &'n [u8], comparison: Comparison) -> Self {
        Self { needle, comparison, whole_graphemes: false }
    }

    /// Says whether a match must start and end between grapheme clusters.
    #[inline]
    #[must_use]
    pub const fn whole_graphemes(self, whole_graphemes: bool) -> Self {
        Self { whole_graphemes, ..self }
    }

    /// As [`find`].
    #[inline]
    pub fn find(&self, text: &[u8], from: usize) -> Result<Option<Range<usize>>, ErrorKind> {
        self.find_one(text, from, Which::First)
    }

    /// As [`rfind`].
    #[inline]
    pub fn rfind(&self, text: &[u8], from: usize) -> Result<Option<Range<usize>>, ErrorKind> {
        self.find_one(text, from, Which::Last)
    }

    /// Gives `visit` each match that starts where the one before ended or later, until it breaks.
    /// Unlike a loop over [`find`](Self::find), this takes linear time on any text.
    ///
    /// An empty needle is [`ErrorKind::Argument`].
    pub fn find_all(
        &self,
        text: &[u8],
        mut visit: impl FnMut(Range<usize>) -> ControlFlow<()>,
    ) -> Result<(), ErrorKind> {
        if self.needle.is_empty() {
            return Err(ErrorKind::Argument);
        }
        self.search(text, &mut Goal::each(&mut visit))
    }

    /// How many matches [`find_all`](Self::find_all) gives.
    pub fn count(&self, text: &[u8]) -> Result<usize, ErrorKind> {
        if let (&[byte @ ..0x80], true) = (self.needle, self.is_bytewise()) {
            return Ok(memchr::memchr_iter(byte, text).count());
        }
        let mut count = 0;
        self.find_all(text, |_| {
            count += 1;
            ControlFlow::Continue(())
        })?;
        Ok(count)
    }

    /// The length of the match that begins the key of `text`. The needle may have any length.
    pub fn match_prefix(&self, text: &[u8]) -> Option<usize> {
        let Self { needle, comparison, .. } = *self;
        let span = match comparison.equivalence {
            _ if needle.is_empty() || comparison.is_exact() => {
                text.starts_with(needle).then_some(0..needle.len())
            }
            Equivalence::Exact => anchored::at_start::<Folded>(text, needle, comparison),
            _ => anchored::at_start::<Equivalent>(text, needle, comparison),
        };
        span.filter(|span| self.has_fit_ends(text, span)).map(|span| span.end)
    }

    /// Whether `text` starts with a match.
    #[inline]
    pub fn is_prefix_of(&self, text: &[u8]) -> bool {
        self.match_prefix(text).is_some()
    }

    /// Whether `text` ends with a match. The needle may have any length.
    pub fn is_suffix_of(&self, text: &[u8]) -> bool {
        let Self { needle, comparison, .. } = *self;
        let span = match comparison.equivalence {
            _ if needle.is_empty() || comparison.is_exact() => {
                text.strip_suffix(needle).map(|before| before.len()..text.len())
            }
            Equivalence::Exact => anchored::at_end::<Folded>(text, needle, comparison),
            _ => anchored::at_end::<Equivalent>(text, needle, comparison),
        };
        span.is_some_and(|span| self.has_fit_ends(text, &span))
    }

    fn has_fit_ends(&self, text: &[u8], span: &Range<usize>) -> bool {
        exact::is_whole(text, span)
            && (!self.whole_graphemes || WholeClusters::new(text).contains(span.clone()))
    }

    #[inline]
    fn is_bytewise(&self) -> bool {
        self.comparison.is_exact() && !self.whole_graphemes
    }

    #[inline]
    pub(crate) fn find_one(
        &self,
        text: &[u8],
        from: usize,
        which: Which,
    ) -> Result<Option<Range<usize>>, ErrorKind> {
        if self.is_bytewise() {
            return Ok(exact::find(text, self.needle, from, which));
        }
        if self.needle.is_empty() || from > text.len() {
            return Ok(self.find_nothing(text, from, which));
        }
        let mut goal = Goal::one(which, from);
        self.search(text, &mut goal).map(|()| goal.found)
    }

    /// The first or last boundary from `from` on.
    #[cold]
    fn find_nothing(&self, text: &[u8], from: usize, which: Which) -> Option<Range<usize>> {
        // Stepping to the next cluster would need a boundary to start from.
        let mut clusters = WholeClusters::new(text);
        let start = if which == Which::First { from } else { from.max(text.len()) };
        let mut places = (start..=text.len()).map(|at| at..at);
        places.find(|place| {
            exact::is_whole(text, place)
                && (!self.whole_graphemes || clusters.contains(place.clone()))
        })
    }

    #[inline]
    fn search(&self, text: &[u8], goal: &mut Goal) -> Result<(), ErrorKind> {
        if self.is_bytewise() {
            exact::search(text, self.needle, goal);
        } else if self.comparison.equivalence == Equivalence::Exact {
            Scan::<Folded>::run(text, (self.needle, self.comparison), self, goal);
        } else {
            self.search_by_key::<SHORT_NEEDLE>(text, goal)
                .or_else(|_| self.search_by_key::<NEEDLE_MAX>(text, goal))?;
        }
        Ok(())
    }

    /// Fails if the needle's key has more than `ROOM` bytes.
    #[inline(never)]
    fn search_by_key<const ROOM: usize>(
        &self,
        text: &[u8],
        goal: &mut Goal,
    ) -> Result<(), ErrorKind> {
        let mut buffer = [0; ROOM];
        let mut key = Writer::new(&mut buffer);
        // Unit by unit, as the haystack is read: `Comparison::key` would link much more code.
        for unit in Equivalent::starting_at(self.needle, 0, self.comparison) {
            unit.bytes().for_each(|byte| key.push_byte(byte));
            if !key.is_complete() {
                return Err(ErrorKind::NeedleTooLong);
            }
        }
        if !key.is_empty() {
            Scan::<Equivalent>::run(text, (key.written(), Comparison::default()), self, goal);
        }
        Ok(())
    }
}
