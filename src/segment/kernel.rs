//! Finding the boundaries that neighbours settle, a vector at a time.
//!
//! A first pass writes each character's kind over its bytes. A second looks up each kind with the
//! one before it. For words, where U+0085 is too rare to have a kind:
//!
//! ```text
//! text     H      i      ,      ␣      я             U+0085
//! kinds    LETTER LETTER COMMA  SPACE  LETTER LETTER RARE   RARE
//! starts   1      0      1      1      1      0      0      0
//! words    1      1      0      0      1      1      0      0
//! unsure   0      0      0      0      0      0      1      0
//! ```

use super::automaton::class_beyond_ascii;
use super::bitmap::{BLOCK, Bitmap, SPAN};
use super::kinds::{LETTER, LF};
use super::rules::{Kinds, LETTERS_AND_DIGITS, Pairs, Rules};
use crate::scan::char_set::{row_bits, row_entries};
use crate::simd::window::{all_below, starts_well};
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
    /// Fills in a blank survey of `text`, which has at most [`SPAN`] bytes and starts at a boundary.
    /// Returns false, and leaves it blank, for ill-formed text and where there are no vectors.
    pub(super) fn survey(rules: &Rules, text: &[u8], found: &mut Survey) -> bool {
        vector: survey_vector,
        scalar: |_, _, _| false,
    }
}

/// The kind of each byte's character, after one for the start of the text and before a spare one.
type KindsOfText = [u8; 1 + SPAN + 1];

#[inline(always)]
fn survey_vector<S: Simd>(simd: S, rules: &Rules, text: &[u8], found: &mut Survey) -> bool {
    // The start of a text is like that of a line.
    let mut kinds = [LF; size_of::<KindsOfText>()];
    let Some(chars) = classify(simd, rules.kinds, text, &mut kinds) else { return false };
    let mut after_bridge = 0;
    for block in 0..text.len().min(SPAN).div_ceil(BLOCK) {
        let (mut joined, mut sure, mut words, mut unbridged) = (0, 0, 0, 0);
        for lane in (0..BLOCK).step_by(S::WIDTH) {
            let around = &kinds[block * BLOCK + lane..];
            let (before, here) = (simd.load(around), simd.load(&around[1..]));
            joined |= lanes_outside(simd, &rules.breaks, before, here) << lane;
            sure |= lanes_outside(simd, &rules.unsure, before, here) << lane;
            if let Some([outer, middle]) = &rules.bridges {
                let after = simd.load(&around[2..]);
                let shared = before.lookup16(outer) & here.lookup16(middle) & after.lookup16(outer);
                unbridged |= shared.eq(simd.splat(0)).bits() << lane;
                words |= here.lookup16(&LETTERS_AND_DIGITS).high_bits() << lane;
            } else {
                unbridged = u64::MAX;
            }
        }
        let (chars, bridges) = (chars.0[block], !unbridged);
        found.starts.0[block] = chars & !(joined | bridges | bridges << 1 | after_bridge);
        found.words.0[block] = words;
        found.unsure.0[block] = chars & !sure;
        after_bridge = bridges >> (BLOCK - 1);
    }
    true
}

/// Writes the kinds of `text`, and returns where its characters start, if it is well-formed.
#[inline(always)]
fn classify<S: Simd>(
    simd: S,
    table: &Kinds,
    text: &[u8],
    kinds: &mut KindsOfText,
) -> Option<Bitmap> {
    // A copy with zeros around it has no edges to care for.
    let mut padded = [0; 2 + SPAN + 3];
    padded[2..2 + text.len()].copy_from_slice(text);
    let (mut chars, mut unusual, mut faults) =
        (Bitmap::default(), Bitmap::default(), simd.splat(0));
    for block in 0..text.len().div_ceil(BLOCK) {
        let bytes = &padded[block * BLOCK..][..BLOCK + 4];
        let is_short = has_only_short_characters(simd, bytes);
        let (mut continuations, mut in_unusual_rows) = (0, 0);
        for lane in (0..BLOCK).step_by(S::WIDTH) {
            let window = Window::inside(simd, &bytes[lane..]);
            let guess = if is_short {
                Guess::for_short(table, &window)
            } else {
                Guess::for_any(table, &window)
            };
            let is_ascii = simd.splat(0xFF).lt_signed(window.first);
            let room = &mut kinds[1 + block * BLOCK + lane..];
            is_ascii.select(window.first.lookup128(&table.ascii), guess.usual_kinds).store(room);
            continuations |= window.continuations().bits() << lane;
            in_unusual_rows |= guess.unusual_rows.test(row_bits(&window)).bits() << lane;
            faults = faults | guess.faults;
        }
        chars.0[block] = !continuations & low_bits(text.len() - block * BLOCK);
        unusual.0[block] = in_unusual_rows;
    }
    if !faults.is_zero() || !starts_well(text) {
        return None;
    }
    for at in unusual.places() {
        let (class, len) = class_beyond_ascii(*padded[2 + at..].first_chunk()?);
        // Nothing reads the bytes between the first and the last.
        let kind = table.by_class[usize::from(class)];
        (kinds[1 + at], kinds[at + len]) = (kind, kind);
    }
    Some(chars)
}

/// Whether no character of three bytes or four starts in the block at byte 2, or just before it.
#[inline(always)]
fn has_only_short_characters<S: Simd>(simd: S, bytes: &[u8]) -> bool {
    let mut highest = simd.load(&bytes[2 + BLOCK - S::WIDTH..]);
    for lane in (0..BLOCK).step_by(S::WIDTH) {
        highest = highest.max(simd.load(&bytes[lane..]));
    }
    all_below(simd, highest, 0xE0)
}

/// What the lead bytes of a window say. It holds no masks: where two ways of making those meet,
/// the compiler takes them apart bit by bit.
struct Guess<S: Simd> {
    usual_kinds: S::Vector,
    /// Each lead's entry in [`Kinds::unusual`].
    unusual_rows: S::Vector,
    faults: S::Vector,
}

impl<S: Simd> Guess<S> {
    #[inline(always)]
    fn for_short(table: &Kinds, window: &Window<S>) -> Self {
        Self {
            usual_kinds: window.simd.splat(LETTER),
            unusual_rows: window.first.lookup_low_nibble(&table.unusual.two_byte),
            faults: window.faults_below_e0() & window.simd.splat(0x80),
        }
    }

    #[inline(always)]
    fn for_any(table: &Kinds, window: &Window<S>) -> Self {
        let Window { simd, first, before1, before2, .. } = *window;
        let lead = before1.lt_signed(simd.splat(0xC0)).select(before2, before1);
        let lead = window.continuations().select(lead, first);
        let is_short = lead.lt_signed(simd.splat(0xE0));
        Self {
            usual_kinds: is_short
                .select(simd.splat(LETTER), lead.lookup_low_nibble(&table.three_byte)),
            unusual_rows: row_entries::<S>(&table.unusual, first, is_short),
            faults: window.faults(),
        }
    }
}

/// A bit for each lane whose two kinds are not among `pairs`.
#[inline(always)]
fn lanes_outside<S: Simd>(simd: S, pairs: &Pairs, before: S::Vector, here: S::Vector) -> u64 {
    let low = before.lookup16(&pairs[0]) & here.lookup16(&KIND_BITS[0]);
    let high = before.lookup16(&pairs[1]) & here.lookup16(&KIND_BITS[1]);
    (low | high).eq(simd.splat(0)).bits()
}
