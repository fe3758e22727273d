//! Validating and counting in one pass.
//!
//! Valid text has one character for each byte that is not a continuation:
//! `41 D0 96 E2 82 AC` has six bytes, three of the form `10xxxxxx`, and so three
//! characters. A group of windows shares one test for faults, and its highest byte
//! tells how much checking it needs: none for ASCII, and more for each length.

use super::automaton;
use crate::simd::window::{all_below, starts_well};
use crate::simd::word::{HIGH_BITS, continuations_in, last_partial_word};
use crate::simd::{Mask, Simd, Vector, Window, dispatch, is_tiny, low_bits};
use crate::utf8::is_continuation;

/// Windows in a group.
const GROUP: usize = 4;

/// How far ahead long text is fetched.
const PREFETCH: usize = 2048;

/// The same for text to validate, which often has not been read before and is in no near cache.
const COLD_PREFETCH: usize = 6144;

/// A well-formed prefix.
pub(crate) struct Counted {
    pub(crate) len: usize,
    pub(crate) chars: usize,
}

/// The length of the longest well-formed prefix.
#[inline(always)]
pub(crate) fn valid_prefix(text: &[u8]) -> usize {
    if is_tiny(text) { valid_prefix_of_tiny(text) } else { valid_prefix_of_any(text) }
}

/// The longest well-formed prefix, with its characters counted.
#[inline(always)]
pub(crate) fn count_valid(text: &[u8]) -> Counted {
    if is_tiny(text) { count_in_tiny(text) } else { count_in_any(text) }
}

dispatch! {
    fn valid_prefix_of_any(text: &[u8]) -> usize {
        vector: valid_prefix_vector,
        scalar: valid_prefix_scalar,
    }
}

dispatch! {
    fn count_in_any(text: &[u8]) -> Counted {
        vector: scan::<_, true>,
        scalar: automaton::scan::<true>,
    }
}

dispatch! {
    fn count_in_tiny(text: &[u8]) -> Counted {
        tiny: count_in_window,
        scalar: automaton::scan::<true>,
    }
}

dispatch! {
    fn valid_prefix_of_tiny(text: &[u8]) -> usize {
        tiny: valid_prefix_of_window,
        scalar: valid_prefix_scalar,
    }
}

/// The number of bytes that are not continuations.
#[inline(always)]
pub(crate) fn count_leads(text: &[u8]) -> usize {
    match (text.first_chunk(), text.last_chunk()) {
        (Some(&first), Some(&last)) if text.len() <= 16 => {
            let [first, last] = [first, last].map(u64::from_le_bytes);
            // The bits that both words hold go in two steps, since they may be all 64.
            let half_overlap = 4 * (16 - text.len());
            let second = last >> half_overlap >> half_overlap;
            text.len() - continuations_in([first, second])
        }
        _ => count_leads_in_any(text),
    }
}

dispatch! {
    fn count_leads_in_any(text: &[u8]) -> usize {
        vector: count_leads_vector,
        scalar: count_leads_scalar,
    }
}

dispatch! {
    /// The length of the longest ASCII prefix.
    pub(crate) fn ascii_prefix(text: &[u8]) -> usize {
        vector: ascii_prefix_vector,
        scalar: ascii_prefix_scalar,
    }
}

#[inline(always)]
fn count_in_window<S: Simd>(simd: S, text: &[u8]) -> Counted {
    match valid_window(simd, text) {
        Some(window) => {
            Counted { len: text.len(), chars: text.len() - window.continuations().count() }
        }
        None => count_in_any(text),
    }
}

#[inline(always)]
fn valid_prefix_of_window<S: Simd>(simd: S, text: &[u8]) -> usize {
    if valid_window(simd, text).is_some() { text.len() } else { valid_prefix_of_any(text) }
}

/// The one window of a text that fits it and is well-formed.
#[inline(always)]
fn valid_window<S: Simd>(simd: S, text: &[u8]) -> Option<Window<S>> {
    if text.len() >= S::WIDTH || !starts_well(text) {
        return None;
    }
    let window = Window::start(simd, text);
    window.faults().is_zero().then_some(window)
}

#[inline(always)]
fn valid_prefix_vector<S: Simd>(simd: S, text: &[u8]) -> usize {
    scan::<S, false>(simd, text).len
}

#[inline(always)]
fn scan<S: Simd, const COUNT: bool>(simd: S, text: &[u8]) -> Counted {
    if !starts_well(text) {
        return Counted { len: 0, chars: 0 };
    }
    let mut window = Window::start(simd, text);
    let (mut at, mut continuations) = (0, 0);
    loop {
        if let Some(len) = window.first_fault(text, at) {
            let chars = if COUNT { recount(text, at, at - continuations, len) } else { 0 };
            return Counted { len, chars };
        }
        continuations += window.continuations().count();
        at += S::WIDTH;
        if at >= text.len() {
            return Counted { len: text.len(), chars: text.len() - continuations };
        }
        while let Some(group) = text[at - 2..].get(..GROUP * S::WIDTH + 4) {
            let Some(count) = check_group::<S, COUNT>(simd, group) else { break };
            continuations += count;
            at += GROUP * S::WIDTH;
        }
        window = Window::at(simd, text, at);
    }
}

/// The continuations in the windows that start at byte 2 of `group`, or `None` for a fault.
#[inline(always)]
fn check_group<S: Simd, const COUNT: bool>(simd: S, group: &[u8]) -> Option<usize> {
    let mut highest = simd.load(group);
    for index in 0..GROUP {
        highest = highest.max(simd.load(&group[3 + index * S::WIDTH..]));
        if index * S::WIDTH % 64 == 0 {
            simd.prefetch(group, COLD_PREFETCH + index * S::WIDTH);
        }
    }
    if highest.is_ascii() {
        Some(0)
    } else if all_below(simd, highest, 0xE0) {
        check_windows::<S, 2>(simd, group)
    } else if !S::WIDE_LOOKUP && all_below(simd, highest, 0xF0) {
        // This step pays only where look-ups are slow.
        check_windows::<S, 3>(simd, group)
    } else {
        check_windows::<S, 4>(simd, group)
    }
}

/// As [`check_group`], where no character has more than `LONGEST` bytes.
#[inline(always)]
fn check_windows<S: Simd, const LONGEST: usize>(simd: S, group: &[u8]) -> Option<usize> {
    // The checks already tell which of `second` continue, so those are counted, and the ends mended.
    let (mut faults, mut continuations) = (simd.splat(0), usize::from(is_continuation(group[2])));
    for index in 0..GROUP {
        let window = Window::inside(simd, &group[index * S::WIDTH..]);
        faults = faults
            | match LONGEST {
                2 => window.faults_below_e0(),
                3 => window.faults_below_f0(),
                _ => window.faults(),
            };
        continuations += continuing(simd, window.second).count();
    }
    continuations -= usize::from(is_continuation(group[2 + GROUP * S::WIDTH]));
    let is_valid = if LONGEST < 4 { faults.is_ascii() } else { faults.is_zero() };
    is_valid.then_some(continuations)
}

/// The leads before `end`, given those before `at`, which is near it on either side.
#[cold]
fn recount(text: &[u8], at: usize, leads: usize, end: usize) -> usize {
    match text.get(at..end) {
        Some(more) => leads + count_leads_scalar(more),
        None => leads - count_leads_scalar(&text[end..at]),
    }
}

#[inline(always)]
fn count_leads_vector<S: Simd>(simd: S, text: &[u8]) -> usize {
    let (mut rest, mut continuations) = (text, 0);
    if text.len() >= 4 * GROUP * S::WIDTH {
        // A load that straddles two cache lines costs two.
        let unaligned = text.as_ptr().addr().wrapping_neg() % S::WIDTH;
        continuations +=
            (continuing(simd, simd.load(text)).bits() & low_bits(unaligned)).count_ones() as usize;
        let groups;
        (groups, rest) =
            text[unaligned..].split_at((text.len() - unaligned) & !(GROUP * S::WIDTH - 1));
        for stretch in groups.chunks(usize::from(u8::MAX) / GROUP * GROUP * S::WIDTH) {
            continuations += continuations_in_groups(simd, stretch);
        }
    }
    for piece in rest.chunks(S::WIDTH) {
        continuations += continuing(simd, simd.load_padded(piece)).count();
    }
    text.len() - continuations
}

/// Each lane keeps its own count, so `groups` may have 255 vectors at most.
#[inline(always)]
fn continuations_in_groups<S: Simd>(simd: S, groups: &[u8]) -> usize {
    let mut counts = simd.splat(0);
    for group in groups.chunks_exact(GROUP * S::WIDTH) {
        for offset in (0..group.len()).step_by(S::WIDTH) {
            if offset % 64 == 0 {
                simd.prefetch(group, PREFETCH + offset);
            }
            counts =
                counts.sub(continuing(simd, simd.load(&group[offset..])).keep(simd.splat(u8::MAX)));
        }
    }
    let mut lanes = [0; 64];
    counts.store(&mut lanes);
    lanes[..S::WIDTH].iter().map(|&count| u32::from(count)).sum::<u32>() as usize
}

#[inline(always)]
fn continuing<S: Simd>(simd: S, bytes: S::Vector) -> S::Mask {
    bytes.lt_signed(simd.splat(0xC0))
}

#[inline(always)]
fn ascii_prefix_vector<S: Simd>(simd: S, text: &[u8]) -> usize {
    let mut at = 0;
    for pair in text.chunks_exact(2 * S::WIDTH) {
        if !(simd.load(pair) | simd.load(&pair[S::WIDTH..])).is_ascii() {
            break;
        }
        at += pair.len();
    }
    for piece in text[at..].chunks(S::WIDTH) {
        match simd.load_padded(piece).high_bits() {
            0 => at += piece.len(),
            high => return at + high.trailing_zeros() as usize,
        }
    }
    at
}

fn valid_prefix_scalar(text: &[u8]) -> usize {
    automaton::scan::<false>(text).len
}

fn count_leads_scalar(text: &[u8]) -> usize {
    let words = text.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
    text.len()
        - words.chain([last_partial_word(text)]).map(|word| continuations_in([word])).sum::<usize>()
}

#[inline(always)]
pub(crate) fn ascii_prefix_scalar(text: &[u8]) -> usize {
    let (words, tail) = text.as_chunks();
    for (index, bytes) in words.iter().enumerate() {
        let high = u64::from_le_bytes(*bytes) & HIGH_BITS;
        if high != 0 {
            return index * 8 + high.trailing_zeros() as usize / 8;
        }
    }
    words.len() * 8 + tail.iter().take_while(|byte| byte.is_ascii()).count()
}
