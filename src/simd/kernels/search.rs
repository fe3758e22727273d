//! Finding the places where a needle may start, whatever its case.
//!
//! Most characters have the same length as their folding, and the last bytes of the two differ in
//! a few known bits: `р` is `D1 80` and `Р` is `D0 A0`, so either ends in a byte that is `A0` once
//! bit `20` is set. Three such probes, each at its offset, pass about one place in thousands.
//!
//! The other characters, such as `ß` and the Kelvin sign, put the offsets out. They are in eight
//! groups, and a needle sets an alarm for each group that could take part in its match. Nibble
//! look-ups on three bytes find them, and places shortly before one pass on the first probe alone.

use crate::simd::{Mask, Simd, Vector, dispatch, low_bits};
use crate::tables::compare::{ALARM_LEADS, ALARMS_BY_NIBBLE};

/// The probes, and the characters that they stand for, lie within this many bytes of the start.
pub(crate) const REACH: usize = 14;

/// Bytes after a place that can decide whether it passes.
pub(crate) const LOOKAHEAD: usize = REACH + 2;

/// Bytes that are judged together, a bit for each.
const BLOCK: usize = 64;

/// Bytes that are skipped together.
const GROUP: usize = 128;

/// Passes a place if the byte `offset` on from it equals `value` once `free_bits` are set.
#[derive(Clone, Copy)]
pub(crate) struct Probe {
    pub(crate) offset: u8,
    pub(crate) free_bits: u8,
    pub(crate) value: u8,
}

impl Probe {
    pub(crate) const ANY: Self = Self { offset: 0, free_bits: 0xFF, value: 0xFF };

    #[inline(always)]
    fn offset(self) -> usize {
        usize::from(self.offset) % LOOKAHEAD
    }
}

/// What a search looks for. The first probe is for the needle's first character.
pub(crate) struct Filter {
    pub(crate) probes: [Probe; 3],
    /// A bit for each group of characters whose folding shifts the text.
    pub(crate) alarms: u8,
}

/// The places that pass in one block of text.
pub(crate) struct Candidates {
    pub(crate) start: usize,
    pub(crate) bits: u64,
}

impl Candidates {
    /// Where the next block starts, in text of `len` bytes.
    #[inline(always)]
    pub(crate) fn end(&self, len: usize) -> usize {
        self.start + judged(len - self.start)
    }
}

dispatch! {
    /// The first block of `text` in which a place passes, or else its last block.
    pub(crate) fn candidates(filter: &Filter, text: &[u8]) -> Candidates {
        vector: candidates_vector,
        scalar: candidates_scalar,
    }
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
        if ALARMS_BY_NIBBLE[1][nibble] & alarms != 0 {
            ALARM_LEADS[nibble]
        } else {
            !(nibble as u8)
        }
    })
}

#[inline(always)]
fn candidates_vector<S: Simd>(simd: S, filter: &Filter, text: &[u8]) -> Candidates {
    let mut start = 0;
    loop {
        // Judges as far as the group that stopped the skipping, and one block at first.
        let mut stop = start;
        if start > 0 {
            let quiet = quiet_len(simd, filter, &text[start..]);
            stop = start + quiet + GROUP;
            start += quiet.saturating_sub(LOOKAHEAD);
        }
        loop {
            let rest = &text[start..];
            let bits = judge(simd, filter, rest);
            if bits != 0 || rest.len() <= BLOCK {
                return Candidates { start, bits };
            }
            start += BLOCK - LOOKAHEAD;
            if start >= stop {
                break;
            }
        }
    }
}

/// The length of the leading groups in which no place passes the probes and nothing is alarming.
#[inline(always)]
fn quiet_len<S: Simd>(simd: S, filter: &Filter, text: &[u8]) -> usize {
    let leads = alarming_leads(filter.alarms);
    let mut at = 0;
    while let Some(group) = text[at..].first_chunk::<{ GROUP + LOOKAHEAD }>() {
        simd.prefetch(group, 2048);
        simd.prefetch(group, 2048 + 64);
        let (mut hits, mut has_lead) = (simd.mask(0), simd.mask(0));
        for index in 0..GROUP / S::WIDTH {
            let bytes = &group[index * S::WIDTH..];
            let [first, middle, last] = filter.probes;
            hits = hits
                | suit(simd, first, simd.load(&bytes[first.offset()..]))
                    & suit(simd, middle, simd.load(&bytes[middle.offset()..]))
                    & suit(simd, last, simd.load(&bytes[last.offset()..]));
            has_lead = has_lead | simd.load(bytes).lookup_low_nibble(&leads).eq(simd.load(bytes));
        }
        if (hits | has_lead).any() {
            let mut groups = simd.splat(0);
            for index in 0..GROUP / S::WIDTH {
                let bytes = &group[index * S::WIDTH..];
                groups = groups
                    | alarm_groups(
                        simd.load(bytes),
                        simd.load(&bytes[1..]),
                        simd.load(&bytes[2..]),
                    );
            }
            if (hits | groups.test(simd.splat(filter.alarms))).any() {
                break;
            }
        }
        at += GROUP;
    }
    at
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
        let groups = alarm_groups(bytes, bytes.later(1, next), bytes.later(2, next));
        alarms |= groups.test(simd.splat(filter.alarms)).bits() << at;
        (bytes, at) = (next, at + S::WIDTH);
    }
    passing(filter, suits, alarms, text.len())
}

#[inline(always)]
fn suit<S: Simd>(simd: S, probe: Probe, bytes: S::Vector) -> S::Mask {
    (bytes | simd.splat(probe.free_bits)).eq(simd.splat(probe.value))
}

/// The groups that a character starting with these bytes may be in.
#[inline(always)]
fn alarm_groups<V: Vector>(first: V, second: V, third: V) -> V {
    first.lookup_high_nibble(&ALARMS_BY_NIBBLE[0])
        & first.lookup_low_nibble(&ALARMS_BY_NIBBLE[1])
        & second.lookup_high_nibble(&ALARMS_BY_NIBBLE[2])
        & second.lookup_low_nibble(&ALARMS_BY_NIBBLE[3])
        & third.lookup_high_nibble(&ALARMS_BY_NIBBLE[4])
}

fn candidates_scalar(filter: &Filter, text: &[u8]) -> Candidates {
    let mut start = 0;
    loop {
        let rest = &text[start..];
        let bits = judge_scalar(filter, rest);
        if bits != 0 || rest.len() <= BLOCK {
            return Candidates { start, bits };
        }
        start += BLOCK - LOOKAHEAD;
    }
}

/// Works a word at a time.
#[inline(always)]
fn judge_scalar(filter: &Filter, text: &[u8]) -> u64 {
    const EACH: u64 = 0x0101_0101_0101_0101;
    const LOW_BITS: u64 = 0x7F * EACH;
    let gather = |high_bits: u64| (high_bits >> 7 & EACH).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let mut padded = [0; BLOCK];
    let block = text.first_chunk().unwrap_or_else(|| {
        padded[..text.len()].copy_from_slice(text);
        &padded
    });
    let (mut suits, mut leads) = ([0; 3], 0);
    for (index, &bytes) in block.as_chunks().0.iter().enumerate().take(text.len().div_ceil(8)) {
        let word = u64::from_le_bytes(bytes);
        for (bits, probe) in suits.iter_mut().zip(filter.probes) {
            let wrong =
                (word | (u64::from(probe.free_bits) * EACH)) ^ (u64::from(probe.value) * EACH);
            *bits |= gather(!(((wrong & LOW_BITS) + LOW_BITS) | wrong)) << (8 * index);
        }
        leads |= gather(word & word << 1) << (8 * index);
    }
    let mut alarms = 0;
    while leads != 0 && filter.alarms != 0 {
        let at = leads.trailing_zeros() as usize;
        let [first, second, third] =
            [0, 1, 2].map(|index| usize::from(block[(at + index) % BLOCK]));
        let nibbles = [first >> 4, first & 15, second >> 4, second & 15, third >> 4];
        let groups = ALARMS_BY_NIBBLE
            .iter()
            .zip(nibbles)
            .fold(filter.alarms, |groups, (table, nibble)| groups & table[nibble]);
        alarms |= u64::from(groups != 0) << at;
        leads &= leads - 1;
    }
    passing(filter, suits, alarms, text.len())
}
