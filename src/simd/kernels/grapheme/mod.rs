//! Counting clusters and columns, 64 bytes at a time.
//!
//! Each block starts at a cluster boundary, so it needs nothing from the one before. It becomes a
//! few masks with a bit for each byte, and is measured by counting bits up to its last boundary:
//!
//! ```text
//! text      и     U+0306  日        !
//! bytes     D0 B8 CC 86   E6 97 A5  21
//! chars     1  0  1  0    1  0  0   1
//! starts    1  0  0  0    1  0  0   1    3 clusters
//! narrow    1  0  0  0    0  0  0   1
//! wide      0  0  0  0    1  0  0   0    2 + 2 x 1 = 4 columns
//! ```
//!
//! The kernels stop at bad bytes, at a cluster that fills a block, and before a block that would
//! pass a limit. Their callers go on from there a character at a time.

mod block;
mod rules;

pub(crate) use block::BLOCK;
use block::{Block, Survey};

use super::validate::ascii_prefix_scalar;
use crate::grapheme::{Extent, longest_prefix};
use crate::simd::window::starts_well;
use crate::simd::{Mask, Simd, Vector, dispatch, low_bits};

dispatch! {
    /// The number of clusters.
    pub(crate) fn count_clusters(text: &[u8]) -> usize {
        vector: count::<_, false>,
        scalar: count_any::<false>,
    }
}

dispatch! {
    /// The number of terminal columns.
    pub(crate) fn count_columns(text: &[u8]) -> usize {
        vector: count::<_, true>,
        scalar: count_any::<true>,
    }
}

dispatch! {
    /// Some whole clusters that start `text` and are within `limit`.
    pub(crate) fn measure_blocks(text: &[u8], limit: &Extent) -> Extent {
        vector: measure::<_, false>,
        scalar: measure_scalar,
    }
}

dispatch! {
    /// The length and East Asian width of some prefix that is at most `limit` wide.
    pub(crate) fn measure_east_asian_blocks(text: &[u8], limit: usize) -> (usize, usize) {
        vector: measure_east_asian,
        scalar: measure_east_asian_scalar,
    }
}

/// Answers at once for a short string that holds nothing to look up.
#[inline(always)]
fn count<S: Simd, const COLUMNS: bool>(simd: S, text: &[u8]) -> usize {
    if text.len() <= BLOCK && starts_well(text) {
        let survey = Survey::of_short(simd, text);
        if survey.is_valid && survey.unusual == 0 {
            let size = Block::plain(&survey).extent(low_bits(text.len()));
            return if COLUMNS { size.columns } else { size.clusters };
        }
    }
    count_any::<COLUMNS>(text)
}

#[inline(never)]
fn count_any<const COLUMNS: bool>(text: &[u8]) -> usize {
    let size = longest_prefix(text, Extent::UNLIMITED);
    if COLUMNS { size.columns } else { size.clusters }
}

/// With `EAST_ASIAN`, the columns are East Asian widths.
#[inline(always)]
fn measure<S: Simd, const EAST_ASIAN: bool>(simd: S, text: &[u8], limit: &Extent) -> Extent {
    let mut total = Extent::default();
    while starts_well(&text[total.bytes..]) {
        let rest = &text[total.bytes..];
        let size = match ascii_block::<S, EAST_ASIAN>(simd, rest) {
            Some(size) => Some(size),
            None => any_block::<S, EAST_ASIAN>(simd, text, total.bytes),
        };
        match size {
            Some(size) if (total + size).is_within(*limit) => total = total + size,
            _ => break,
        }
    }
    total
}

/// Measures a block of ASCII that has no CR, and is followed by more ASCII.
#[inline(always)]
fn ascii_block<S: Simd, const EAST_ASIAN: bool>(simd: S, text: &[u8]) -> Option<Extent> {
    let text = text.get(..=BLOCK)?;
    let (mut obstacles, mut controls) = (u64::from(text[BLOCK] >> 7), 0);
    for index in 0..BLOCK / S::WIDTH {
        let bytes = simd.load(&text[index * S::WIDTH..]);
        obstacles |= bytes.high_bits() | bytes.eq(simd.splat(b'\r')).bits();
        controls += block::ascii_controls(simd, bytes).count();
    }
    let columns = if EAST_ASIAN { BLOCK } else { BLOCK - controls };
    (obstacles == 0).then_some(Extent { bytes: BLOCK, chars: BLOCK, clusters: BLOCK, columns })
}

#[inline(always)]
fn any_block<S: Simd, const EAST_ASIAN: bool>(simd: S, text: &[u8], at: usize) -> Option<Extent> {
    let survey = Survey::at(simd, text, at);
    if !survey.is_valid {
        return None;
    }
    let text = &text[at..];
    let is_last = text.len() <= BLOCK;
    // A character that starts in the last lanes has not been validated to its end.
    let known = low_bits(if is_last { text.len() } else { BLOCK - 2 });
    let block = rules::classify::<S, EAST_ASIAN>(simd, text, &survey, known);
    let len =
        if is_last { text.len() } else { (block.starts & known & !1).checked_ilog2()? as usize };
    let mut size = block.extent(low_bits(len));
    if block.emoji_marks != 0 {
        size.columns = block.with_emoji_sequences(text, len, size.columns);
    }
    Some(size)
}

#[inline(always)]
fn measure_east_asian<S: Simd>(simd: S, text: &[u8], limit: usize) -> (usize, usize) {
    let size = measure::<S, true>(simd, text, &Extent { columns: limit, ..Extent::UNLIMITED });
    (size.bytes, size.columns)
}

/// Takes only ASCII with no CR, a word at a time.
fn measure_scalar(text: &[u8], limit: &Extent) -> Extent {
    let most = limit.bytes.min(limit.chars).min(limit.clusters).min(limit.columns);
    let mut total = Extent::default();
    for piece in text[..most.min(text.len())].windows(9).step_by(8) {
        if !piece.is_ascii() || piece.contains(&b'\r') {
            break;
        }
        let columns = piece[..8].iter().filter(|byte| !byte.is_ascii_control()).count();
        total = total + Extent { bytes: 8, chars: 8, clusters: 8, columns };
    }
    total
}

fn measure_east_asian_scalar(text: &[u8], limit: usize) -> (usize, usize) {
    let len = ascii_prefix_scalar(&text[..limit.min(text.len())]);
    (len, len)
}
