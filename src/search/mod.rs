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

mod exact;
mod kernel;
mod probes;
mod scan;
mod two_way;

use core::ops::Range;

use crate::compare::{self, Equivalence, Equivalent, Folded};
use crate::{ErrorKind, Policy, Writer, grapheme, utf8};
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

/// What a search is to report.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Goal {
    First,
    Last,
    Count,
}

/// The match that was wanted, or the number of matches.
#[derive(Default)]
pub(crate) struct Outcome {
    pub(crate) span: Option<Range<usize>>,
    count: usize,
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
    search(text, needle, from, options, Goal::First).map(|outcome| outcome.span)
}

/// The last match that starts at or after byte `from`. An empty needle matches at the end.
#[inline]
pub fn rfind(
    text: &[u8],
    needle: &[u8],
    from: usize,
    options: Options,
) -> Result<Option<Range<usize>>, ErrorKind> {
    search(text, needle, from, options, Goal::Last).map(|outcome| outcome.span)
}

/// How many matches [`find`] gives when each search starts where the last match ended.
///
/// An empty needle is [`ErrorKind::Argument`].
#[inline]
pub fn count(text: &[u8], needle: &[u8], options: Options) -> Result<usize, ErrorKind> {
    if needle.is_empty() {
        return Err(ErrorKind::Argument);
    }
    search(text, needle, 0, options, Goal::Count).map(|outcome| outcome.count)
}

#[inline(always)]
pub(crate) fn search(
    text: &[u8],
    needle: &[u8],
    from: usize,
    options: Options,
    goal: Goal,
) -> Result<Outcome, ErrorKind> {
    if options.comparison.is_exact()
        && !options.whole_graphemes
        && from <= text.len()
        && exact::has_whole_ends(needle)
        && let Some(outcome) = exact::search(text, needle, from, goal)
    {
        return Ok(outcome);
    }
    let comparison = options.comparison;
    Ok(if from > text.len() {
        Outcome::default()
    } else if needle.is_empty() {
        let at = if goal == Goal::Last { text.len() } else { first_boundary(text, from, options) };
        Outcome { span: Some(at..at), count: 1 }
    } else if comparison.equivalence != Equivalence::Exact {
        search_by_key::<SHORT_NEEDLE>(text, needle, from, options, goal)
            .or_else(|| search_by_key::<NEEDLE_MAX>(text, needle, from, options, goal))
            .ok_or(ErrorKind::NeedleTooLong)?
    } else {
        Scan::<Folded>::run(text, (needle, comparison), from, options, goal)
    })
}

#[cold]
fn first_boundary(text: &[u8], from: usize, options: Options) -> usize {
    // Stepping to the next cluster would need a boundary to start from.
    let mut clusters = grapheme::WholeClusters::new(text);
    (from..text.len())
        .filter(|&at| utf8::char_start(text, at) == at)
        .find(|&at| !options.whole_graphemes || clusters.contains(at..at))
        .unwrap_or(text.len())
}

/// `None` if the needle's key has more than `ROOM` bytes.
#[inline(never)]
fn search_by_key<const ROOM: usize>(
    text: &[u8],
    needle: &[u8],
    from: usize,
    options: Options,
    goal: Goal,
) -> Option<Outcome> {
    let mut buffer = [0; ROOM];
    let mut key = Writer::new(&mut buffer);
    compare::key(needle, options.comparison, Policy::Keep, &mut key)
        .ok()
        .filter(|()| key.is_complete())?;
    Some(Scan::<Equivalent>::run(
        text,
        (key.written(), compare::Options::default()),
        from,
        options,
        goal,
    ))
}
