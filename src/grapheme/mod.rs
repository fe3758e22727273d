//! Extended grapheme clusters (UAX #29): what a reader takes for one character.
//! Any bytes are accepted, and an ill-formed subpart is treated as U+FFFD would be.
//!
//! ```
//! use u8x::grapheme;
//!
//! let text = "и\u{306}🇰🇿!".as_bytes();
//! assert_eq!(grapheme::length(text), 3);
//! assert_eq!(&text[grapheme::substr(text, -2, Some(1))], "🇰🇿".as_bytes());
//! assert_eq!(grapheme::clusters(text).next(), Some("и\u{306}".as_bytes()));
//! ```

mod kernel;
pub mod truncate;
pub mod width;
#[rustfmt::skip]
mod table;
mod boundary;
pub(crate) mod class;
mod columns;
pub(crate) mod count;
mod extent;
mod facts;
mod rules;

use core::num::NonZero;
use core::ops::Range;

use boundary::Preceding;
pub(crate) use boundary::would_join;
pub use boundary::{WholeClusters, is_boundary, next_boundary, previous_boundary};
pub use extent::Extent;
pub(crate) use extent::longest_prefix;
pub(crate) use facts::Character;

use crate::{Error, Policy, Writer, cut, validate};
use kernel::count_clusters;

/// Below this many clusters, stepping costs less than a call to a kernel.
const FEW: usize = 8;

/// About how many bytes a kernel counts in the time of one step from cluster to cluster.
const BYTES_PER_STEP: usize = 32;

/// The number of clusters.
#[inline]
pub fn length(text: &[u8]) -> usize {
    count_clusters(text)
}

/// The offset `count` clusters from the start, or the text's length.
fn skip(text: &[u8], count: usize) -> usize {
    if count < FEW {
        return clusters(text).take(count).map(<[u8]>::len).sum();
    }
    longest_prefix(text, Extent { clusters: count, ..Extent::UNLIMITED })
}

/// The bytes of `count` clusters from `start`, with the arguments of [`crate::slice::substr`].
pub fn substr(text: &[u8], start: isize, count: Option<isize>) -> Range<usize> {
    let offset_of = |text: &[u8], index: isize| match index {
        0.. if index >= text.len() as isize => text.len(),
        0.. => skip(text, index.unsigned_abs()),
        // Counting the whole text costs less than walking back over a good part of it.
        _ if index.unsigned_abs() > FEW + text.len() / BYTES_PER_STEP => {
            skip(text, length(text).saturating_sub(index.unsigned_abs()))
        }
        _ => {
            let last = clusters(text).rev().take(index.unsigned_abs());
            text.len() - last.map(<[u8]>::len).sum::<usize>()
        }
    };
    let from = offset_of(text, start);
    from..from + offset_of(&text[from..], count.unwrap_or(isize::MAX))
}

/// Pieces of `count` clusters each. The last may be shorter.
pub fn split(text: &[u8], count: NonZero<usize>) -> impl Iterator<Item = &[u8]> {
    cut::pieces(text, move |rest| skip(rest, count.get()))
}

/// The clusters of `text`, from either end.
pub fn clusters(text: &[u8]) -> Clusters<'_> {
    Clusters { text, end: text.len() }
}

/// The iterator that [`clusters`] returns.
#[derive(Clone, Debug)]
pub struct Clusters<'a> {
    /// Includes the clusters already taken from the end, which keep a walk over flags linear.
    text: &'a [u8],
    end: usize,
}

impl<'a> Iterator for Clusters<'a> {
    type Item = &'a [u8];

    #[inline]
    fn next(&mut self) -> Option<&'a [u8]> {
        let (cluster, rest) = self.text.split_at(next_boundary(&self.text[..self.end], 0)?);
        (self.text, self.end) = (rest, self.end - cluster.len());
        Some(cluster)
    }
}

impl<'a> DoubleEndedIterator for Clusters<'a> {
    #[inline]
    fn next_back(&mut self) -> Option<&'a [u8]> {
        let start = previous_boundary(self.text, self.end)?;
        Some(&self.text[start..core::mem::replace(&mut self.end, start)])
    }
}

/// Writes the clusters in reverse order.
///
/// [`Policy::Keep`] is refused, since bad bytes in a new order could form a character.
pub fn reverse(text: &[u8], policy: Policy, out: &mut Writer) -> Result<(), Error> {
    policy.refuse_keep()?;
    let validity = validate::validate(text);
    if policy.is_strict() {
        validity?;
    }
    let mut preceding = Preceding { text, skips_ill_formed: policy.joins_neighbours() };
    let (mut end, mut following) = (text.len(), class::OTHER);
    while let Some(first) = preceding.step_over_cluster(following) {
        let cluster = &text[preceding.text.len()..end];
        match validity {
            Ok(()) => out.push(cluster),
            Err(_) => validate::scrub(cluster, policy, out)?,
        }
        (end, following) = (preceding.text.len(), first);
    }
    Ok(())
}
