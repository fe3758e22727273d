//! The rules of UAX #29 on all the characters of a block at once.
//!
//! "The character after each of these" is an addition: a bit put on the byte after a lead is
//! carried across the continuation bytes to the next lead. Letting it cross extenders too gives
//! the rules that look further back. For `क् + ZWJ + ष`, a bit that starts after the virama is
//! carried over the joiner, and lands on the consonant that must stay in the cluster.

use super::block::{BLOCK, Block, Survey};
use crate::grapheme::class::*;
use crate::simd::{Mask, Simd, Vector};
use crate::tables::grapheme::FACTS;

/// The facts of the characters that were looked up, each in the lane of its lead, and otherwise 0.
struct Facts<S> {
    simd: S,
    lanes: [u8; BLOCK],
}

impl<S: Simd> Facts<S> {
    /// Looks up the `wanted` characters, and returns the bits in which any differs from a letter.
    #[inline(always)]
    fn look_up(&mut self, text: &[u8], mut wanted: u64) -> u8 {
        let mut differences = 0;
        while wanted != 0 {
            let lane = wanted.trailing_zeros() as usize;
            self.lanes[lane] = facts_of_valid(&text[lane..]);
            differences |= self.lanes[lane] ^ (OTHER | ONE_COLUMN);
            wanted &= wanted - 1;
        }
        differences
    }

    /// The characters whose class is from `first` to `last`.
    #[inline(always)]
    fn among(&self, first: u8, last: u8) -> u64 {
        let (simd, mut found) = (self.simd, 0);
        for index in 0..BLOCK / S::WIDTH {
            let classes = simd.load(&self.lanes[index * S::WIDTH..]) & simd.splat(CLASS_BITS);
            let chosen = if first == last {
                classes.eq(simd.splat(first))
            } else {
                classes.add(simd.splat(0x80 - first)).lt_signed(simd.splat(0x81 + last - first))
            };
            found |= chosen.bits() << (index * S::WIDTH);
        }
        found
    }

    #[inline(always)]
    fn of(&self, class: u8) -> u64 {
        self.among(class, class)
    }

    #[inline(always)]
    fn with(&self, bit: u8) -> u64 {
        let (simd, mut found) = (self.simd, 0);
        for index in 0..BLOCK / S::WIDTH {
            let facts = simd.load(&self.lanes[index * S::WIDTH..]);
            found |= facts.test(simd.splat(bit)).bits() << (index * S::WIDTH);
        }
        found
    }
}

/// The facts of the well-formed character, not ASCII, that starts `bytes`.
#[inline(always)]
fn facts_of_valid(bytes: &[u8]) -> u8 {
    let payload = |byte: u8| usize::from(byte & 0x3F);
    let (root, branch, leaf) = match *bytes {
        [a @ ..0xE0, b, ..] => (0, a & 0x1F, b),
        [a @ ..0xF0, b, c, ..] => (payload(a & 0x0F), b, c),
        [a, b, c, d, ..] => (payload(a & 0x07) << 6 | payload(b), c, d),
        _ => return 0,
    };
    let branches = &FACTS.branches[usize::from(FACTS.roots[root])];
    FACTS.leaves[usize::from(branches[payload(branch)])][payload(leaf)]
}

/// The first lane after each of `these` that is not `skipped`. The two must not overlap.
#[inline(always)]
fn after(these: u64, skipped: u64) -> u64 {
    (these << 1).wrapping_add(skipped) & !skipped
}

/// Works out the characters in the `known` lanes of a valid block that starts `text`.
///
/// With `EAST_ASIAN`, every character is a cluster and the widths are East Asian widths.
#[inline(always)]
pub(super) fn classify<S: Simd, const EAST_ASIAN: bool>(
    simd: S,
    text: &[u8],
    survey: &Survey,
    known: u64,
) -> Block {
    let mut block = Block::plain(survey);
    if EAST_ASIAN {
        block.narrow |= survey.ascii_controls;
    }
    let unusual = survey.unusual & known;
    if unusual == 0 {
        return block;
    }
    block.wide &= !unusual;
    block.narrow |= unusual;
    let mut facts = Facts { simd, lanes: [0; BLOCK] };
    let differences = facts.look_up(text, unusual);
    if differences == 0 {
        return block;
    }
    if EAST_ASIAN {
        block.wide |= facts.with(EAST_ASIAN_WIDE);
        block.narrow &= !block.wide;
        return block;
    }
    block.narrow = block.narrow & !unusual | facts.with(ONE_COLUMN);
    block.wide |= facts.with(TWO_COLUMNS);
    if differences & CLASS_BITS <= CONTROL {
        return block;
    }

    let inside = !survey.chars;
    let controls = survey.ascii_controls | facts.of(CONTROL);
    let mut joined = facts.among(SPACING_MARK, EMOJI_MARK); // GB9, GB9a
    let mut linkers = facts.of(LINKER);
    if facts.among(ZWJ, T) != 0 {
        linkers |= facts.of(LINKING_LETTER);
        joined |= after(facts.of(PREPEND), inside) & !controls; // GB9b
        let emoji_marks = facts.of(EMOJI_MARK);
        let (pictographs, extenders) = (facts.of(PICTOGRAPH), facts.among(NON_JOINER, EXTEND));
        let joiners = after(pictographs, inside | extenders | emoji_marks) & facts.of(ZWJ);
        let joined_emoji = after(joiners, inside) & pictographs; // GB11
        block.emoji_marks = emoji_marks | joined_emoji;
        joined |= joined_emoji | second_halves(facts.of(REGIONAL));
        if facts.among(L, T) != 0 {
            // Syllables are taken for plain wide characters until a jamo shows up.
            facts.look_up(text, survey.usually_wide & !unusual & known);
            joined |= after(facts.of(L), inside) & facts.among(L, LVT) & !facts.of(T); // GB6
            joined |= after(facts.of(LV) | facts.of(V), inside) & facts.among(V, T); // GB7
            joined |= after(facts.of(LVT) | facts.of(T), inside) & facts.of(T); // GB8
        }
    }
    joined |= after(linkers, inside | facts.among(EXTEND, EMOJI_MARK)) & facts.of(CONSONANT); // GB9c
    block.starts &= !joined | after(controls, inside) | 1; // GB4, GB1
    block
}

/// The regional indicators that complete a flag (GB12, GB13). Each is four bytes long.
#[inline(always)]
fn second_halves(mut regionals: u64) -> u64 {
    let mut seconds = 0;
    while regionals != 0 {
        let first = regionals & regionals.wrapping_neg();
        seconds |= regionals & first << 4;
        regionals &= !(first | first << 4);
    }
    seconds
}
