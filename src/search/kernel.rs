//! Finding the places where a needle may start, whatever its case.
//!
//! Most characters have the same length as their folding, and the last bytes of the two differ in
//! a few known bits: `р` is `D1 80` and `Р` is `D0 A0`, so either ends in a byte that is `A0` once
//! bit `20` is set. Three such probes, each at its offset, pass about one place in thousands.
//!
//! The other characters, such as `ß` and the Kelvin sign, put the offsets out. They are in eight
//! groups, and a needle sets an alarm for each group that could take part in its match. Nibble
//! look-ups on three bytes find them, and places shortly before one pass on the first probe alone.

use core::ops::{ControlFlow, Range};

use crate::base::hint::align_frame;
use crate::compare::table::{ALARM_LEADS, ALARMS_BY_NIBBLE};
use crate::simd::word::{EACH_BYTE, HIGH_BITS, gather};
use crate::simd::{Mask, Simd, Vector, dispatch, low_bits};

/// The probes, and the characters that they stand for, lie within this many bytes of the start.
pub(crate) const REACH: usize = 14;

/// Bytes after a place that can decide whether it passes.
const LOOKAHEAD: usize = REACH + 2;

/// Bytes that are judged together, a bit for each.
const BLOCK: usize = 64;

/// Bytes that are skipped together.
const GROUP: usize = 2 * BLOCK;

/// A group, its lookahead, and the rest of a character that starts there.
const WITH_LOOKAHEAD: usize = GROUP + LOOKAHEAD + 2;

/// Passes a place if the byte `offset` on from it equals `value` once `free_bits` are set.
///
/// The three share a word, so that a probe is built in a register.
#[derive(Clone, Copy)]
pub(crate) struct Probe(u32);

impl Probe {
    pub(crate) const ANY: Self = Self::new(0, 0, 0xFF);

    #[inline(always)]
    pub(crate) const fn new(offset: usize, byte: u8, free_bits: u8) -> Self {
        Self(u32::from_le_bytes([offset as u8, free_bits, byte | free_bits, 0]))
    }

    #[inline(always)]
    fn offset(self) -> usize {
        self.0 as usize % LOOKAHEAD
    }

    #[inline(always)]
    fn free_bits(self) -> u8 {
        (self.0 >> 8) as u8
    }

    #[inline(always)]
    fn value(self) -> u8 {
        (self.0 >> 16) as u8
    }
}

/// What a search looks for. The first probe is for the needle's first character.
pub(crate) struct Filter {
    pub(crate) probes: [Probe; 3],
    /// A bit for each group of characters whose folding shifts the text.
    pub(crate) alarms: u8,
}

/// The places that pass in one block of text.
struct Candidates {
    places: Range<usize>,
    bits: u64,
}

dispatch! {
    /// The first block of `text` in which a place passes, or else its last block.
    fn candidates(filter: &Filter, text: &[u8]) -> Candidates {
        vector: candidates_vector,
        scalar: candidates_scalar,
    }
}

dispatch! {
    /// A bit for each `byte` in `text`, which has 64 bytes at most.
    pub(crate) fn places_of(byte: u8, text: &[u8]) -> u64 {
        vector: places_of_vector,
        scalar: places_of_scalar,
    }
}

/// Calls `visit` with each of the places `starts` that passes, in order.
#[inline(always)]
pub(crate) fn each_candidate<B>(
    filter: &Filter,
    text: &[u8],
    starts: Range<usize>,
    mut visit: impl FnMut(usize) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (text, mut at) = (&text[..text.len().min(starts.end + LOOKAHEAD)], starts.start);
    while at < starts.end {
        let Candidates { places, mut bits } = candidates(filter, &text[at..]);
        while bits != 0 {
            let start = at + places.start + bits.trailing_zeros() as usize;
            if start < starts.end {
                visit(start)?;
            }
            bits &= bits - 1;
        }
        at += places.end;
    }
    ControlFlow::Continue(())
}

/// How many places one block settles, when `len` bytes are left.
#[inline(always)]
fn judged(len: usize) -> usize {
    if len <= BLOCK { len } else { BLOCK - LOOKAHEAD }
}

/// Combines the bytes that suit each probe and those that start an alarming character.
#[inline(always)]
fn passing(filter: &Filter, suits: [u64; 3], alarms: u64, len: usize) -> u64 {
    let [first, middle, last] =
        [0, 1, 2].map(|index| suits[index] >> filter.probes[index].offset());
    let before_alarm = [1, 2, 4, 8].iter().fold(alarms, |bits, shift| bits | bits >> shift);
    (first & (middle & last | before_alarm) | alarms) & low_bits(judged(len))
}

/// By low nibble, the lead bytes of the characters that raise `alarms`. Other entries match no byte.
#[inline(always)]
fn alarming_leads(alarms: u8) -> [u8; 16] {
    core::array::from_fn(|nibble| {
        if ALARMS_BY_NIBBLE[0][nibble] & alarms != 0 {
            ALARM_LEADS[nibble]
        } else {
            !(nibble as u8)
        }
    })
}

#[inline(always)]
fn candidates_vector<S: Simd>(simd: S, filter: &Filter, text: &[u8]) -> Candidates {
    align_frame();
    let (mut start, mut judge_until) = (0, 0);
    loop {
        let rest = &text[start..];
        if start >= judge_until && rest.len() >= WITH_LOOKAHEAD && !is_alarming(simd, filter, rest)
        {
            let is_literal =
                filter.probes.iter().fold(filter.alarms, |bits, probe| bits | probe.free_bits())
                    == 0;
            let (quiet, is_clear) = if is_literal {
                skip::<S, true>(simd, filter, rest)
            } else {
                skip::<S, false>(simd, filter, rest)
            };
            start += quiet;
            if is_clear {
                let bits = probe_block(simd, filter, &text[start..]);
                if bits != 0 {
                    return Candidates { places: start..start + BLOCK, bits };
                }
                start += BLOCK;
                return Candidates {
                    places: start..start + BLOCK,
                    bits: probe_block(simd, filter, &text[start..]),
                };
            }
            judge_until = start + GROUP;
            continue;
        }
        let (places, bits) = (start..start + judged(rest.len()), judge(simd, filter, rest));
        if bits != 0 || places.end == text.len() {
            return Candidates { places, bits };
        }
        start = places.end;
    }
}

/// Skips the groups in which no place passes. Also says whether it stopped at a group that the
/// probes alone settle. No alarming character may start in the first [`LOOKAHEAD`] bytes.
#[inline(always)]
fn skip<S: Simd, const LITERAL: bool>(simd: S, filter: &Filter, text: &[u8]) -> (usize, bool) {
    let leads = alarming_leads(filter.alarms);
    // A load that straddles two cache lines costs two, so a short first step aligns one probe's.
    let (mut at, mut step) =
        (0, GROUP - (text.as_ptr().addr() + filter.probes[0].offset()) % BLOCK);
    while let Some(group) = text[at..].first_chunk::<WITH_LOOKAHEAD>() {
        let (mut least_wrong, mut least_unlike_lead) = (simd.splat(0xFF), simd.splat(0xFF));
        for offset in (0..GROUP).step_by(S::WIDTH) {
            least_wrong = least_wrong.min(wrong_bits::<S, LITERAL>(simd, filter, &group[offset..]));
            if !LITERAL {
                let ahead = simd.load(&group[offset + LOOKAHEAD..]);
                least_unlike_lead = least_unlike_lead.min(ahead.lookup_low_nibble(&leads) ^ ahead);
            }
        }
        if least_wrong.min(least_unlike_lead).eq(simd.splat(0)).any() {
            let mut groups = simd.splat(0);
            for offset in (LOOKAHEAD..GROUP + LOOKAHEAD).step_by(S::WIDTH).filter(|_| !LITERAL) {
                groups = groups | alarm_groups_at(simd, &group[offset..]);
            }
            let is_clear = (groups & simd.splat(filter.alarms)).is_zero();
            if !is_clear || least_wrong.eq(simd.splat(0)).any() {
                return (at, is_clear);
            }
        }
        (at, step) = (at + step, GROUP);
    }
    (at, false)
}

/// Zero in the lanes of the places that pass all three probes. `LITERAL` ones have no free bits.
#[inline(always)]
fn wrong_bits<S: Simd, const LITERAL: bool>(simd: S, filter: &Filter, bytes: &[u8]) -> S::Vector {
    let mut wrong = simd.splat(0);
    for probe in filter.probes {
        let free_bits = simd.splat(if LITERAL { 0 } else { probe.free_bits() });
        wrong =
            wrong | (simd.load(&bytes[probe.offset()..]) | free_bits) ^ simd.splat(probe.value());
    }
    wrong
}

/// A bit for each place in the first block of `bytes` that passes all three probes.
#[inline(always)]
fn probe_block<S: Simd>(simd: S, filter: &Filter, bytes: &[u8]) -> u64 {
    let (bytes, mut bits) = (&bytes[..BLOCK + LOOKAHEAD], 0);
    for offset in (0..BLOCK).step_by(S::WIDTH) {
        bits |= wrong_bits::<S, false>(simd, filter, &bytes[offset..]).eq(simd.splat(0)).bits()
            << offset;
    }
    bits
}

/// Whether an alarming character may start in the first [`LOOKAHEAD`] bytes.
#[inline(always)]
fn is_alarming<S: Simd>(simd: S, filter: &Filter, bytes: &[u8]) -> bool {
    alarm_groups_at(simd, bytes).test(simd.splat(filter.alarms)).bits() & low_bits(LOOKAHEAD) != 0
}

#[inline(always)]
fn alarm_groups_at<S: Simd>(simd: S, bytes: &[u8]) -> S::Vector {
    alarm_groups(simd.load(bytes), simd.load(&bytes[1..]), simd.load(&bytes[2..]))
}

/// A bit for each place that passes in the first block of `text`.
#[inline(always)]
fn judge<S: Simd>(simd: S, filter: &Filter, text: &[u8]) -> u64 {
    let (mut suits, mut alarms) = ([0; 3], 0);
    let mut bytes = simd.load_padded(text);
    let mut at = 0;
    while at < text.len().min(BLOCK) {
        let next = match text.get(at + S::WIDTH..) {
            Some(rest) if at + S::WIDTH < BLOCK => simd.load_padded(rest),
            _ => simd.splat(0),
        };
        for (bits, probe) in suits.iter_mut().zip(filter.probes) {
            *bits |= suit(simd, probe, bytes).bits() << at;
        }
        if filter.alarms != 0 {
            let groups = alarm_groups(bytes, bytes.later(1, next), bytes.later(2, next));
            alarms |= groups.test(simd.splat(filter.alarms)).bits() << at;
        }
        (bytes, at) = (next, at + S::WIDTH);
    }
    passing(filter, suits, alarms, text.len())
}

#[inline(always)]
fn suit<S: Simd>(simd: S, probe: Probe, bytes: S::Vector) -> S::Mask {
    (bytes | simd.splat(probe.free_bits())).eq(simd.splat(probe.value()))
}

/// The groups that a character starting with these bytes may be in.
#[inline(always)]
fn alarm_groups<V: Vector>(first: V, second: V, third: V) -> V {
    let groups = first.lookup_low_nibble(&ALARMS_BY_NIBBLE[0])
        & second.lookup_high_nibble(&ALARMS_BY_NIBBLE[1])
        & second.lookup_low_nibble(&ALARMS_BY_NIBBLE[2])
        & third.lookup_high_nibble(&ALARMS_BY_NIBBLE[3]);
    first.lookup_low_nibble(&ALARM_LEADS).eq(first).keep(groups)
}

#[inline(always)]
fn places_of_vector<S: Simd>(simd: S, byte: u8, text: &[u8]) -> u64 {
    let mut bits = 0;
    for (index, piece) in text.chunks(S::WIDTH).take(BLOCK / S::WIDTH).enumerate() {
        bits |= simd.load_padded(piece).eq(simd.splat(byte)).bits() << (index * S::WIDTH);
    }
    bits & low_bits(text.len())
}

fn places_of_scalar(byte: u8, text: &[u8]) -> u64 {
    text.iter().rfold(0, |bits, &other| bits << 1 | u64::from(other == byte))
}

fn candidates_scalar(filter: &Filter, text: &[u8]) -> Candidates {
    let mut start = 0;
    loop {
        let rest = &text[start..];
        let (places, bits) = (start..start + judged(rest.len()), judge_scalar(filter, rest));
        if bits != 0 || places.end == text.len() {
            return Candidates { places, bits };
        }
        start = places.end;
    }
}

/// Works a word at a time.
#[inline(always)]
fn judge_scalar(filter: &Filter, text: &[u8]) -> u64 {
    const LOW_BITS: u64 = !HIGH_BITS;
    let mut padded = [0; BLOCK];
    let block = text.first_chunk().unwrap_or_else(|| {
        padded[..text.len()].copy_from_slice(text);
        &padded
    });
    let (mut suits, mut leads) = ([0; 3], 0);
    for (index, &bytes) in block.as_chunks().0.iter().enumerate().take(text.len().div_ceil(8)) {
        let word = u64::from_le_bytes(bytes);
        for (bits, probe) in suits.iter_mut().zip(filter.probes) {
            let wrong = (word | (u64::from(probe.free_bits()) * EACH_BYTE))
                ^ (u64::from(probe.value()) * EACH_BYTE);
            *bits |= gather(!(((wrong & LOW_BITS) + LOW_BITS) | wrong | LOW_BITS)) << (8 * index);
        }
        leads |= gather(word & word << 1 & HIGH_BITS) << (8 * index);
    }
    let mut alarms = 0;
    while leads != 0 && filter.alarms != 0 {
        let at = leads.trailing_zeros() as usize;
        let [first, second, third] =
            [0, 1, 2].map(|index| usize::from(block[(at + index) % BLOCK]));
        if usize::from(ALARM_LEADS[first & 15]) == first {
            let entries =
                ALARMS_BY_NIBBLE.iter().zip([first & 15, second >> 4, second & 15, third >> 4]);
            let groups =
                entries.fold(filter.alarms, |groups, (table, nibble)| groups & table[nibble]);
            alarms |= u64::from(groups != 0) << at;
        }
        leads &= leads - 1;
    }
    passing(filter, suits, alarms, text.len())
}
