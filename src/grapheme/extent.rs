//! Finds how many whole clusters fit limits on bytes, characters, clusters and columns at once.

use super::boundary::{Preceding, boundary_up_to};
use super::columns::Columns;
use super::facts::Character;
use super::rules::Rule;
use crate::{slice, width};

/// Below this many bytes, stepping costs less than calls to kernels.
const FEW: usize = 12;

/// A limit on each measure of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// Bytes of UTF-8.
    pub bytes: usize,
    /// Code points and ill-formed subparts.
    pub chars: usize,
    /// Extended grapheme clusters.
    pub clusters: usize,
    /// Terminal columns.
    pub columns: usize,
}

impl Extent {
    /// The limit that any text is within.
    pub const UNLIMITED: Extent =
        Extent { bytes: usize::MAX, chars: usize::MAX, clusters: usize::MAX, columns: usize::MAX };

    /// So many bytes always fit, since no measure of a text exceeds its length.
    fn safe_len(self) -> usize {
        self.bytes.min(self.chars).min(self.clusters).min(self.columns)
    }

    /// What `piece` leaves for up to `following` more bytes, if it fits.
    /// A limit that the two together cannot reach is not measured against.
    pub(crate) fn left_after(self, piece: &[u8], following: usize) -> Option<Extent> {
        let left = |limit: usize, measure: fn(&[u8]) -> usize| {
            if limit < piece.len() + following {
                limit.checked_sub(measure(piece))
            } else {
                Some(limit)
            }
        };
        Some(Extent {
            bytes: left(self.bytes, <[u8]>::len)?,
            chars: left(self.chars, slice::length)?,
            clusters: left(self.clusters, super::length)?,
            columns: left(self.columns, width::columns)?,
        })
    }

    /// What the cluster that starts `text` leaves, if it fits, and its length.
    #[inline(always)]
    fn left_after_cluster(self, text: &[u8]) -> Option<(Extent, usize)> {
        let mut last = Character::first(text)?;
        let (mut len, mut chars, mut columns) = (0, 0, Columns::default());
        loop {
            columns.add(last);
            (len, chars) = (len + last.len, chars + 1);
            match Character::first(&text[len..]) {
                Some(next)
                    if Rule::between(last.facts, next.facts)
                        .joins(Preceding::new(&text[..len])) =>
                {
                    last = next
                }
                _ => break,
            }
        }
        let left = Extent {
            bytes: self.bytes.checked_sub(len)?,
            chars: self.chars.checked_sub(chars)?,
            clusters: self.clusters.checked_sub(1)?,
            columns: self.columns.checked_sub(columns.sum)?,
        };
        Some((left, len))
    }
}

/// The length of the longest run of whole clusters that starts `text` and is within `room`.
pub(crate) fn longest_prefix(text: &[u8], mut room: Extent) -> usize {
    let mut rest = text;
    while room.safe_len() < rest.len() {
        let safe = if room.safe_len() < FEW { 0 } else { boundary_up_to(rest, room.safe_len()) };
        let step = match safe {
            0 => room.left_after_cluster(rest),
            _ => room.left_after(&rest[..safe], rest.len() - safe).zip(Some(safe)),
        };
        let Some((left, len)) = step else { return text.len() - rest.len() };
        (rest, room) = (&rest[len..], left);
    }
    text.len()
}
