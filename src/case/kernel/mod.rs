//! Mapping case in place, while validating, up to the first exception.
//!
//! Nearly every letter maps to one of its own length, by a sum on its last two
//! bytes: `D0 A0` (Р) plus `01 E0` is `D1 80` (р). The tables hold those sums by
//! page, so a window costs one step for each cased script in it. Sums are found
//! in the lane of a character's pivot, and the second is moved one lane on.

mod plain;
mod title;

pub(crate) use plain::{Listed, map_around, map_plain};
pub(crate) use title::map_title;

use crate::base::hint::align_frame;
use crate::case::plan::{Classes, Directory};
use crate::simd::window::{byte_at, starts_well};
use crate::simd::{Mask, Simd, Vector, Window, low_bits};
use crate::utf8::is_continuation;

const CASE_BIT: u8 = b'a' - b'A';
const LETTERS: u8 = 26;

/// How far ahead long text is fetched.
const PREFETCH: usize = 1024;

/// The wide windows that share one test for ASCII. Mapping a few in vain costs less than the
/// mispredicted branches of a test on each.
const GROUP: usize = 8;

/// The windows that [`map_in_two_passes`] takes at a time.
const PASS: usize = 32;

/// A mapping, with what it carries from one window to the next.
trait Mapping<S: Simd>: Copy {
    /// Whether windows of ASCII can be mapped ahead of those before them.
    const ASCII_STANDS_ALONE: bool;

    /// Maps a window of ASCII.
    fn map_ascii(&mut self, simd: S, bytes: S::Vector) -> S::Vector;
    /// Maps the window at `text[at]`. Also gives a bit at the pivot of each exception.
    fn map(&mut self, window: &Window<S>, text: &[u8], at: usize) -> (S::Vector, u64);
}

#[inline(always)]
fn map_text<S: Simd, M: Mapping<S>>(
    simd: S,
    mut mapping: M,
    text: &[u8],
    room: &mut [u8],
) -> usize {
    align_frame();
    let text = &text[..text.len().min(room.len())];
    if !starts_well(text) {
        return 0;
    }
    let mut window = Window::start(simd, text);
    let mut at = 0;
    loop {
        if let Some(end) = map_with_care(&mut mapping, &window, text, room, at) {
            return end;
        }
        at += S::WIDTH;
        at = match (M::ASCII_STANDS_ALONE, S::WIDTH) {
            (true, 64) => map_inside::<S, GROUP>(simd, &mut mapping, text, room, at),
            (true, _) => map_in_two_passes(simd, &mut mapping, text, room, at),
            (false, _) => map_inside::<S, 1>(simd, &mut mapping, text, room, at),
        };
        window = Window::at(simd, text, at);
    }
}

/// Maps any window, and says where mapping ends if it is there.
#[inline(always)]
fn map_with_care<S: Simd>(
    mapping: &mut impl Mapping<S>,
    window: &Window<S>,
    text: &[u8],
    room: &mut [u8],
    at: usize,
) -> Option<usize> {
    let (mapped, exceptions) = mapping.map(window, text, at);
    mapped.store_partial(&mut room[at..]);
    let fault = window.first_fault(text, at);
    if exceptions == 0 {
        return fault.or((at + S::WIDTH >= text.len()).then_some(text.len()));
    }
    let pivot = at + exceptions.trailing_zeros() as usize;
    let start = pivot - usize::from(is_continuation(byte_at(text, pivot)));
    Some(start.min(fault.unwrap_or(text.len())))
}

/// Maps the windows from `at` that need no care, and returns where the first other one starts.
/// It asks of `WINDOWS` at a time whether they are ASCII.
#[inline(always)]
fn map_inside<S: Simd, const WINDOWS: usize>(
    simd: S,
    mapping: &mut impl Mapping<S>,
    text: &[u8],
    room: &mut [u8],
    mut at: usize,
) -> usize {
    let len = WINDOWS * S::WIDTH;
    while let Some(group) = text[at - 2..].get(..len + 4) {
        let mut all = simd.load(&group[2..]);
        for offset in (0..WINDOWS).map(|index| index * S::WIDTH) {
            simd.prefetch(group, PREFETCH + offset);
            all = all | simd.load(&group[3 + offset..]);
        }
        if all.is_ascii() {
            let places = room[at..at + len].chunks_exact_mut(S::WIDTH);
            for (bytes, place) in group[2..].chunks_exact(S::WIDTH).zip(places) {
                mapping.map_ascii(simd, simd.load(bytes)).store(place);
            }
        } else {
            for offset in (0..WINDOWS).map(|index| index * S::WIDTH) {
                let window = Window::inside(simd, &group[offset..]);
                if !try_window(mapping, &window, text, room, at + offset) {
                    return at + offset;
                }
            }
        }
        at += len;
    }
    at
}

/// As [`map_inside`]. In a script with accents, whether a narrow window is ASCII is a coin toss. So
/// all are first mapped as if they were, without a branch, and the others are then done again.
#[inline(always)]
fn map_in_two_passes<S: Simd>(
    simd: S,
    mapping: &mut impl Mapping<S>,
    text: &[u8],
    room: &mut [u8],
    mut at: usize,
) -> usize {
    // Where nearly every window needs the second pass, the first is left out.
    let mut is_dense = false;
    loop {
        let count = (text.len().saturating_sub(at + 2) / S::WIDTH).min(PASS);
        if count == 0 {
            return at;
        }
        let end = at + count * S::WIDTH;
        let mut waiting = match is_dense {
            true => low_bits(count),
            false => map_as_ascii(simd, mapping, &text[at..=end], &mut room[at..end]),
        };
        let mut needed = 0;
        while waiting != 0 {
            let start = at + S::WIDTH * waiting.trailing_zeros() as usize;
            let window = Window::inside(simd, &text[start - 2..]);
            if !try_window(mapping, &window, text, room, start) {
                return start;
            }
            needed += usize::from(!window.first.is_ascii());
            waiting &= waiting - 1;
        }
        (at, is_dense) = (end, needed > PASS * 7 / 8);
    }
}

/// Maps the windows of `room` as ASCII, and gives a bit for each that is not, with its next byte.
#[inline(always)]
fn map_as_ascii<S: Simd>(
    simd: S,
    mapping: &mut impl Mapping<S>,
    text: &[u8],
    room: &mut [u8],
) -> u64 {
    let windows = text.chunks_exact(S::WIDTH).zip(text[1..].chunks_exact(S::WIDTH));
    let mut others = 0;
    for (index, ((first, second), place)) in
        windows.zip(room.chunks_exact_mut(S::WIDTH)).enumerate()
    {
        simd.prefetch(first, PREFETCH);
        let bytes = simd.load(first);
        mapping.map_ascii(simd, bytes).store(place);
        others |= u64::from(!(bytes | simd.load(second)).is_ascii()) << index;
    }
    others
}

/// Maps the window at `text[at]`, unless it has an exception or a fault.
#[inline(always)]
fn try_window<S: Simd>(
    mapping: &mut impl Mapping<S>,
    window: &Window<S>,
    text: &[u8],
    room: &mut [u8],
    at: usize,
) -> bool {
    let mut next = *mapping;
    let (mapped, exceptions) = next.map(window, text, at);
    if exceptions != 0 || !window.faults().is_zero() {
        return false;
    }
    mapped.store(&mut room[at..]);
    *mapping = next;
    true
}

/// The lanes that hold one of the 26 letters from `first`.
#[inline(always)]
fn ascii_letters<S: Simd>(simd: S, bytes: S::Vector, first: u8) -> S::Mask {
    bytes.add(simd.splat(0x80 - first)).lt_signed(simd.splat(0x80 + LETTERS))
}

/// The characters of a window that may be on a page other than 0, to be taken a page at a time.
struct Pages<'a, S: Simd> {
    directory: &'a Directory,
    window: &'a Window<S>,
    after_long_lead: S::Mask,
    /// A bit at each pivot not yet taken.
    waiting: u64,
    /// A pivot of the last page taken, or 0 if that is no page of two-byte characters.
    two_byte_pivot: u8,
}

impl<'a, S: Simd> Pages<'a, S> {
    #[inline(always)]
    fn new(directory: &'a Directory, window: &'a Window<S>) -> Self {
        let Window { simd, before1, first: pivots, .. } = *window;
        let after_long_lead = (before1 & simd.splat(0xE0)).eq(simd.splat(0xE0));
        let [bias, limit] = directory.two_byte_span;
        let in_two_byte_span = pivots.add(simd.splat(bias)).lt_signed(simd.splat(limit));
        let in_long_span = pivots
            .add(before1.lookup_low_nibble(&directory.long_biases))
            .lt_signed(before1.lookup_low_nibble(&directory.long_limits));
        let waiting = (in_two_byte_span | after_long_lead & in_long_span).bits();
        Self { directory, window, after_long_lead, waiting, two_byte_pivot: 0 }
    }

    /// The number of another page, and the pivots of its characters. The window is at `text[at]`.
    #[inline(always)]
    fn take(&mut self, text: &[u8], at: usize) -> Option<(usize, S::Mask)> {
        if self.waiting == 0 {
            return None;
        }
        let Window { simd, before1, first: pivots, .. } = *self.window;
        let offset = at + self.waiting.trailing_zeros() as usize;
        let (before, pivot) = (byte_at(text, offset.wrapping_sub(1)), byte_at(text, offset));
        let lead = if before >= 0xE0 { before } else { 0 };
        let lanes = (pivots | simd.splat(1)).eq(simd.splat(pivot | 1))
            & self.after_long_lead.keep(before1).eq(simd.splat(lead));
        self.waiting &= !lanes.bits();
        self.two_byte_pivot = if lead == 0 { pivot } else { 0 };
        Some((self.directory.page(lead, pivot), lanes))
    }

    /// The pivots of the two-byte characters that share a page with `pivot`.
    #[inline(always)]
    fn take_known(&mut self, pivot: u8) -> S::Mask {
        let Window { simd, first: pivots, .. } = *self.window;
        let lanes = (pivots | simd.splat(1)).eq(simd.splat(pivot | 1));
        self.waiting &= !lanes.bits();
        lanes
    }

    /// The classes in `lanes`, and 0 elsewhere.
    #[inline(always)]
    fn classes(&self, classes: &Classes, lanes: S::Mask) -> S::Vector {
        let Window { simd, first: pivots, second, .. } = *self.window;
        let pairs = second.lookup64(&classes.0);
        let is_odd = pivots.eq(pivots | simd.splat(1));
        lanes.keep(is_odd.select(pairs.shr(4), pairs & simd.splat(15)))
    }
}
