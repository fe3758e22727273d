//! Measures whole clusters in bytes, characters, clusters and terminal columns at once.
//!
//! A cluster is as wide as its characters together, except for the emoji sequences of UTS #51: a
//! joined emoji, or one with a skin tone, takes two columns, and a presentation selector chooses
//! between one and two.

use core::ops::{Add, Sub};

use super::boundary::Preceding;
use super::class::{CLASS_BITS, EMOJI_MARK, NARROWS, TAKES_TONE, WIDENS};
use super::facts::Character;
use super::rules::Rule;
use crate::simd::kernels::grapheme::{BLOCK, measure_blocks};
use crate::tables::grapheme::EMOJI_BASES;

const TEXT_SELECTOR: char = '\u{FE0E}';
const EMOJI_SELECTOR: char = '\u{FE0F}';
const EMOJI_COLUMNS: usize = 2;

/// The size of some text by every measure, or a limit on each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

    #[inline(always)]
    pub(crate) fn is_within(self, limit: Extent) -> bool {
        self.bytes <= limit.bytes
            && self.chars <= limit.chars
            && self.clusters <= limit.clusters
            && self.columns <= limit.columns
    }

    #[inline(always)]
    fn combine(self, other: Extent, each: impl Fn(usize, usize) -> usize) -> Extent {
        Extent {
            bytes: each(self.bytes, other.bytes),
            chars: each(self.chars, other.chars),
            clusters: each(self.clusters, other.clusters),
            columns: each(self.columns, other.columns),
        }
    }

    /// The extent of the cluster that starts `text`.
    #[inline]
    pub(crate) fn of_first_cluster(text: &[u8]) -> Option<Extent> {
        let mut last = Character::first(text)?;
        let mut size = Extent { bytes: last.len, chars: 1, clusters: 1, columns: last.columns() };
        let mut is_joined_emoji = false;
        while let Some(next) = Character::first(&text[size.bytes..]) {
            let rule = Rule::between(last.facts, next.facts);
            if !rule.joins(Preceding::new(&text[..size.bytes])) {
                break;
            }
            is_joined_emoji |= rule == Rule::Emoji;
            size.bytes += next.len;
            size.chars += 1;
            size.columns = match emoji_columns(last, next) {
                Some(columns) => size.columns - last.columns() + columns,
                None => size.columns + next.columns(),
            };
            last = next;
        }
        if is_joined_emoji {
            size.columns = EMOJI_COLUMNS;
        }
        Some(size)
    }
}

/// The longest run of whole clusters that starts `text` and is within `limit`.
pub(crate) fn longest_prefix(text: &[u8], limit: Extent) -> Extent {
    let mut total = Extent::default();
    loop {
        total = total + measure_blocks(&text[total.bytes..], &(limit - total));
        // A cluster at a time through whatever stopped the kernel.
        let resume = total.bytes + BLOCK;
        while total.bytes < resume {
            match Extent::of_first_cluster(&text[total.bytes..]) {
                Some(cluster) if (total + cluster).is_within(limit) => total = total + cluster,
                _ => return total,
            }
        }
    }
}

/// The width of the two characters together, if they are an emoji and a mark that applies to it.
#[inline]
fn emoji_columns(base: Character, mark: Character) -> Option<usize> {
    if mark.facts & CLASS_BITS != EMOJI_MARK {
        return None;
    }
    let (needed, columns) = match mark.value? {
        TEXT_SELECTOR => (NARROWS, 1),
        EMOJI_SELECTOR => (WIDENS, EMOJI_COLUMNS),
        _ => (TAKES_TONE, EMOJI_COLUMNS),
    };
    (EMOJI_BASES.get(base.value?) & needed != 0).then_some(columns)
}

impl Add for Extent {
    type Output = Extent;

    #[inline(always)]
    fn add(self, other: Extent) -> Extent {
        self.combine(other, usize::add)
    }
}

impl Sub for Extent {
    type Output = Extent;

    #[inline(always)]
    fn sub(self, other: Extent) -> Extent {
        self.combine(other, usize::sub)
    }
}
