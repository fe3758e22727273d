//! Finding the boundaries that neighbours settle, a vector at a time.
//!
//! A first pass writes each character's kind over its bytes. A second looks up each kind with the
//! one before it. For words, where `’` is too rare to have a kind:
//!
//! ```text
//! text     H      i      ,      ␣      я             ’
//! kinds    LETTER LETTER COMMA  SPACE  LETTER LETTER RARE   …
//! starts   1      0      1      1      1      0      0      0
//! words    1      1      0      0      1      1      0      0
//! unsure   0      0      0      0      0      0      1      0
//! ```

use super::automaton::first_class;
use super::bitmap::{BLOCK, Bitmap, SPAN};
use super::kinds::{LETTER, LF};
use super::rules::{Kinds, LETTERS_AND_DIGITS, Pairs, Rules};
use crate::scan::char_set::lanes_in_rows;
use crate::simd::{Mask, Simd, Vector, Window, dispatch, low_bits};

/// For the first eight kinds and for the last, the bit of each in [`Pairs`].
const KIND_BITS: Pairs = [
    [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128],
];

/// A bit for each byte of a text.
#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    /// Where segments start.
    pub(super) starts: Bitmap,
    /// Where a segment that starts is a word.
    pub(super) words: Bitmap,
    /// Where the other two may be wrong: from the start before to the start after.
    pub(super) unsure: Bitmap,
}

dispatch! {
    /// Fills in a blank survey of well-formed `text`, which has at most [`SPAN`] bytes and starts
    /// at a boundary. Returns whether it did: without vectors, the automaton is as quick.
    pub(super) fn survey(rules: &Rules, text: &[u8], found: &mut Survey) -> bool {
        vector: survey_vector,
        scalar: |_, _, _| false,
    }
}

#[inline(always)]
fn survey_vector<S: Simd>(simd: S, rules: &Rules, text: &[u8], found: &mut Survey) -> bool {
    let blocks = text.len().min(SPAN).div_ceil(BLOCK);
    // The start of a text is like that of a line, and one more kind follows the last.
    let mut kinds = [LF; 1 + SPAN + 1];
    let mut unusual = Bitmap::default();
    for block in 0..blocks {
        let kinds = &mut kinds[1 + block * BLOCK..];
        (found.starts.0[block], unusual.0[block]) =
            guess_kinds(simd, rules.kinds, text, block * BLOCK, kinds);
    }
    for at in unusual.places() {
        if let Some((class, len)) = first_class(&text[at..]) {
            // Nothing reads the bytes between the first and the last.
            let kind = rules.kinds.by_class[usize::from(class)];
            (kinds[1 + at], kinds[at + len]) = (kind, kind);
        }
    }
    let mut after_bridge = 0;
    for block in 0..blocks {
        let (mut joined, mut sure, mut words, mut unbridged) = (0, 0, 0, 0);
        for lane in (0..BLOCK).step_by(S::WIDTH) {
            let around = &kinds[block * BLOCK + lane..];
            let (before, here) = (simd.load(around), simd.load(&around[1..]));
            joined |= lanes_outside(simd, &rules.breaks, before, here) << lane;
            sure |= lanes_outside(simd, &rules.unsure, before, here) << lane;
            if let Some([first, middle, last]) = &rules.bridges {
                let after = simd.load(&around[2..]);
                let shared = before.lookup16(first) & here.lookup16(middle) & after.lookup16(last);
                unbridged |= shared.eq(simd.splat(0)).bits() << lane;
                words |= here.lookup16(&LETTERS_AND_DIGITS).high_bits() << lane;
            } else {
                unbridged = u64::MAX;
            }
        }
        let (chars, bridges) = (found.starts.0[block], !unbridged);
        let starts = chars & !(joined | bridges | bridges << 1 | after_bridge);
        after_bridge = bridges >> (BLOCK - 1);
        found.starts.0[block] = starts;
        found.words.0[block] = words;
        found.unsure.0[block] = chars & !sure;
    }
    true
}

/// Writes the usual kinds of the block at `text[at]`. Returns where its characters start, and which
/// of them may be of another kind.
#[inline(always)]
fn guess_kinds<S: Simd>(
    simd: S,
    table: &Kinds,
    text: &[u8],
    at: usize,
    kinds: &mut [u8],
) -> (u64, u64) {
    let (mut continuations, mut unusual) = (0, 0);
    for lane in (0..BLOCK).step_by(S::WIDTH) {
        let window = Window::at(simd, text, text.len().min(at + lane));
        let Window { first, before1, before2, .. } = window;
        let is_continuation = window.continuations();
        let lead = before1.lt_signed(simd.splat(0xC0)).select(before2, before1);
        let lead = is_continuation.select(lead, first);
        let usual = lead
            .lt_signed(simd.splat(0xE0))
            .select(simd.splat(LETTER), lead.lookup_low_nibble(&table.three_byte));
        let is_ascii = simd.splat(0xFF).lt_signed(first);
        is_ascii.select(first.lookup128(&table.ascii), usual).store(&mut kinds[lane..]);
        continuations |= is_continuation.bits() << lane;
        unusual |= lanes_in_rows(&table.unusual, &window) << lane;
    }
    (!continuations & low_bits(text.len() - at), unusual)
}

/// A bit for each lane whose two kinds are not among `pairs`.
#[inline(always)]
fn lanes_outside<S: Simd>(simd: S, pairs: &Pairs, before: S::Vector, here: S::Vector) -> u64 {
    let low = before.lookup16(&pairs[0]) & here.lookup16(&KIND_BITS[0]);
    let high = before.lookup16(&pairs[1]) & here.lookup16(&KIND_BITS[1]);
    (low | high).eq(simd.splat(0)).bits()
}
