//! The masks of one block. Bit `i` stands for the character that starts at byte `i`.
//!
//! Nearly all characters with the same lead byte are alike: each a cluster of its own, and all
//! narrow or all wide. The rest have their second byte in one range. After `D2`, for example, only
//! `83` to `89` (Cyrillic marks) are unusual, and need to be looked up.

use crate::grapheme::Extent;
use crate::simd::{Mask, Simd, Vector, Window, low_bits};
use crate::tables::grapheme::{FIRST_UNUSUAL, UNUSUAL_COUNT_AND_WIDE};

pub(crate) const BLOCK: usize = 64;

/// What the bytes of a block show before any character is looked up.
pub(super) struct Survey {
    pub(super) is_valid: bool,
    pub(super) chars: u64,
    pub(super) ascii_controls: u64,
    /// Each CR that has an LF after it.
    pub(super) line_ends: u64,
    pub(super) usually_wide: u64,
    pub(super) unusual: u64,
}

impl Survey {
    const EMPTY: Survey = Survey {
        is_valid: true,
        chars: 0,
        ascii_controls: 0,
        line_ends: 0,
        usually_wide: 0,
        unusual: 0,
    };

    /// The block that starts at byte `at`.
    #[inline(always)]
    pub(super) fn at<S: Simd>(simd: S, text: &[u8], at: usize) -> Survey {
        let mut survey = Survey::EMPTY;
        if let Some(bytes) =
            text.get(at.wrapping_sub(2)..).and_then(<[u8]>::first_chunk::<{ BLOCK + 4 }>)
        {
            for index in 0..BLOCK / S::WIDTH {
                survey.add(&Window::inside(simd, &bytes[index * S::WIDTH..]), index * S::WIDTH);
            }
            return survey;
        }
        let mut lane = 0;
        while lane < BLOCK && at + lane < text.len() {
            survey.add(&Window::at(simd, text, at + lane), lane);
            lane += S::WIDTH;
        }
        survey
    }

    /// A whole text that fits one block.
    #[inline(always)]
    pub(super) fn of_short<S: Simd>(simd: S, text: &[u8]) -> Survey {
        let mut survey = Survey::EMPTY;
        survey.add(&Window::start(simd, text), 0);
        for index in 1..BLOCK / S::WIDTH {
            if index * S::WIDTH < text.len() {
                survey.add(&Window::at(simd, text, index * S::WIDTH), index * S::WIDTH);
            }
        }
        survey
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, window: &Window<S>, lane: usize) {
        let Window { simd, first, second, .. } = *window;
        let continuations = window.continuations().bits();
        let leads = first.high_bits() & !continuations;
        let count_and_wide = first.lookup64(&UNUSUAL_COUNT_AND_WIDE);
        let place = second.sub(first.lookup64(&FIRST_UNUSUAL));
        let unusual = place.lt(count_and_wide & simd.splat(0x7F));
        let line_ends = first.eq(simd.splat(b'\r')) & second.eq(simd.splat(b'\n'));

        self.is_valid &= window.faults().is_zero();
        self.chars |= (!continuations & low_bits(S::WIDTH)) << lane;
        self.ascii_controls |= ascii_controls(simd, first).bits() << lane;
        self.line_ends |= line_ends.bits() << lane;
        self.usually_wide |= (count_and_wide.high_bits() & leads) << lane;
        self.unusual |= (unusual.bits() & leads) << lane;
    }
}

#[inline(always)]
pub(super) fn ascii_controls<S: Simd>(simd: S, bytes: S::Vector) -> S::Mask {
    bytes.lt(simd.splat(b' ')) | bytes.eq(simd.splat(0x7F))
}

/// The clusters and widths of a block.
pub(super) struct Block {
    pub(super) chars: u64,
    /// The characters that start a cluster.
    pub(super) starts: u64,
    /// Those that take one column. A character in both this and `wide` takes three.
    pub(super) narrow: u64,
    /// Those that take two.
    pub(super) wide: u64,
    /// Those that may make their cluster's width differ from the sum.
    pub(super) emoji_marks: u64,
}

impl Block {
    /// The block as it is if it has no unusual characters.
    #[inline(always)]
    pub(super) fn plain(survey: &Survey) -> Block {
        Block {
            chars: survey.chars,
            starts: survey.chars & !(survey.line_ends << 1),
            narrow: survey.chars & !survey.ascii_controls & !survey.usually_wide,
            wide: survey.usually_wide,
            emoji_marks: 0,
        }
    }

    /// The size of the given lanes, with no regard to emoji sequences.
    #[inline(always)]
    pub(super) fn extent(&self, lanes: u64) -> Extent {
        let count = |mask: u64| (mask & lanes).count_ones() as usize;
        Extent {
            bytes: count(lanes),
            chars: count(self.chars),
            clusters: count(self.starts),
            columns: count(self.narrow) + 2 * count(self.wide),
        }
    }

    /// Corrects the `columns` of the first `len` bytes by measuring each emoji sequence again.
    #[inline(always)]
    pub(super) fn with_emoji_sequences(
        &self,
        text: &[u8],
        len: usize,
        mut columns: usize,
    ) -> usize {
        let mut marks = self.emoji_marks & low_bits(len);
        while marks != 0 {
            let start = (self.starts & (marks ^ (marks - 1)) | 1).ilog2() as usize;
            let Some(cluster) = Extent::of_first_cluster(&text[start..len]) else { break };
            let lanes = low_bits(cluster.bytes) << start;
            columns = columns + cluster.columns - self.extent(lanes).columns;
            marks &= !lanes;
        }
        columns
    }
}
