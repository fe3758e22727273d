//! Mapping case in place, while validating, up to the first exception.
//!
//! Nearly every letter maps to one of its own length, by a sum on its last two
//! bytes: `D0 A0` (Р) plus `01 E0` is `D1 80` (р). A [`Plan`] holds those sums by
//! page, so a window costs one step for each cased script in it. Sums are found
//! in the lane of a character's pivot, and the second is moved one lane on.

use super::validate::HIGH_BITS;
use crate::case::plan::{EXCEPTION, Plan};
use crate::simd::window::{byte_at, starts_well};
use crate::simd::{Mask, Simd, Vector, Window, dispatch};
use crate::utf8::{self, is_continuation};

const CASE_BIT: u8 = b'a' - b'A';
const LETTERS: u8 = 26;

/// How far ahead long text is fetched.
const PREFETCH: usize = 1024;

dispatch! {
    /// Maps `text` into `room`, up to the first exception, ill-formed subpart or
    /// character that does not fit. Returns the length, which is the same in both.
    pub(crate) fn map_plain(plan: &Plan, text: &[u8], room: &mut [u8]) -> usize {
        vector: map_vector,
        scalar: map_scalar,
    }
}

/// What the characters of a window add to their bytes, each in the lane of its pivot.
struct Deltas<V> {
    pivot: V,
    next: V,
    exceptions: u64,
}

#[inline(always)]
fn map_vector<S: Simd>(simd: S, plan: &Plan, text: &[u8], room: &mut [u8]) -> usize {
    let text = &text[..text.len().min(room.len())];
    if !starts_well(text) {
        return 0;
    }
    let mut carried = simd.splat(0);
    let mut window = Window::start(simd, text);
    let mut at = 0;
    loop {
        let (mapped, exceptions) = map_window(plan, &window, text, at, &mut carried);
        mapped.store_partial(&mut room[at..]);
        let fault = window.first_fault(text, at);
        if exceptions != 0 {
            let pivot = at + exceptions.trailing_zeros() as usize;
            let start = pivot - usize::from(is_continuation(text[pivot]));
            return fault.map_or(start, |fault| fault.min(start));
        }
        at += S::WIDTH;
        match fault {
            Some(fault) => return fault,
            None if at >= text.len() => return text.len(),
            None => at = map_inside(simd, plan, text, room, at, &mut carried),
        }
        window = Window::at(simd, text, at);
    }
}

/// Maps the windows from `at` that need no care, and returns where the first other one starts.
#[inline(always)]
fn map_inside<S: Simd>(
    simd: S,
    plan: &Plan,
    text: &[u8],
    room: &mut [u8],
    mut at: usize,
    carried: &mut S::Vector,
) -> usize {
    while let Some(bytes) = text[at - 2..].get(..S::WIDTH + 4) {
        simd.prefetch(bytes, PREFETCH);
        let window = Window::inside(simd, bytes);
        if (window.first | window.second).is_ascii() {
            map_ascii(simd, plan, window.first).store(&mut room[at..]);
        } else {
            let mut carry = *carried;
            let (mapped, exceptions) = map_window(plan, &window, text, at, &mut carry);
            if exceptions != 0 || !window.faults().is_zero() {
                break;
            }
            mapped.store(&mut room[at..]);
            *carried = carry;
        }
        at += S::WIDTH;
    }
    at
}

/// The mapped bytes, and a bit at the pivot of each exception.
#[inline(always)]
fn map_window<S: Simd>(
    plan: &Plan,
    window: &Window<S>,
    text: &[u8],
    at: usize,
    carried: &mut S::Vector,
) -> (S::Vector, u64) {
    let Deltas { pivot, next, exceptions } = deltas(plan, window, text, at);
    let mapped =
        map_ascii(window.simd, plan, window.first).add(pivot).add(next.earlier(1, *carried));
    *carried = next;
    (mapped, exceptions)
}

#[inline(always)]
fn map_ascii<S: Simd>(simd: S, plan: &Plan, bytes: S::Vector) -> S::Vector {
    let from_lowest = bytes.add(simd.splat(0x80 - plan.ascii_first));
    bytes ^ from_lowest.lt_signed(simd.splat(0x80 + LETTERS)).keep(simd.splat(CASE_BIT))
}

#[inline(always)]
fn deltas<S: Simd>(plan: &Plan, window: &Window<S>, text: &[u8], at: usize) -> Deltas<S::Vector> {
    let (simd, pivots) = (window.simd, window.first);
    let after_long_lead = (window.before1 & simd.splat(0xE0)).eq(simd.splat(0xE0));
    let [bias, limit] = plan.two_byte_span;
    let in_two_byte_span = pivots.add(simd.splat(bias)).lt_signed(simd.splat(limit));
    let in_long_span = pivots
        .add(window.before1.lookup_low_nibble(&plan.long_biases))
        .lt_signed(window.before1.lookup_low_nibble(&plan.long_limits));
    let mut undecided = (in_two_byte_span | after_long_lead & in_long_span).bits();

    let mut found = Deltas { pivot: simd.splat(0), next: simd.splat(0), exceptions: 0 };
    let long_leads = after_long_lead.keep(window.before1);
    let odd_pivots = pivots | simd.splat(1);
    while undecided != 0 {
        let offset = at + undecided.trailing_zeros() as usize;
        let (before, pivot) = (byte_at(text, offset.wrapping_sub(1)), byte_at(text, offset));
        let lead = if before >= 0xE0 { before } else { 0 };
        let page = plan.page(lead, pivot);
        let in_page = odd_pivots.eq(simd.splat(pivot | 1)) & long_leads.eq(simd.splat(lead));
        let pairs = window.second.lookup64(&page.classes);
        let classes = pivots.eq(odd_pivots).select(pairs.shr(4), pairs & simd.splat(15));
        let classes = in_page.keep(classes);
        found.pivot = found.pivot | classes.lookup16(&page.pivot_deltas);
        found.next = found.next | classes.lookup16(&page.next_deltas);
        found.exceptions |= classes.eq(simd.splat(EXCEPTION)).bits();
        undecided &= !in_page.bits();
    }
    found
}

fn map_scalar(plan: &Plan, text: &[u8], room: &mut [u8]) -> usize {
    let len = text.len().min(room.len());
    let (mut text, mut room) = (&text[..len], &mut room[..len]);
    while let Some(done) = map_next(plan, text, room) {
        (text, room) = (&text[done..], &mut room[done..]);
    }
    len - text.len()
}

/// Maps the first character, or several ASCII ones, and returns their length.
#[inline(always)]
fn map_next(plan: &Plan, text: &[u8], room: &mut [u8]) -> Option<usize> {
    #[inline(always)]
    fn put<const N: usize>(bytes: [u8; N], room: &mut [u8]) -> Option<usize> {
        *room.first_chunk_mut()? = bytes;
        Some(N)
    }
    match *text {
        [..0x80, ..] => Some(map_ascii_word(plan, text, room)),
        [pivot @ 0xC2..0xE0, next, ..] if is_continuation(next) => {
            put(plan.page(0, pivot).map(pivot, next)?, room)
        }
        [lead @ 0xE0..0xF0, pivot, next, ..] if utf8::is_well_formed(lead, pivot, [next]) => {
            let [pivot, next] = plan.page(lead, pivot).map(pivot, next)?;
            put([lead, pivot, next], room)
        }
        [lead @ 0xF0..0xF5, pivot, next, last, ..]
            if utf8::is_well_formed(lead, pivot, [next, last]) =>
        {
            plan.page(lead, pivot).map(pivot, next)?;
            put([lead, pivot, next, last], room)
        }
        _ => None,
    }
}

/// Maps one to eight ASCII bytes, and returns how many.
#[inline(always)]
fn map_ascii_word(plan: &Plan, text: &[u8], room: &mut [u8]) -> usize {
    let each = |byte: u8| u64::from_ne_bytes([byte; 8]);
    let map = |word: u64| {
        let from_first = (word & !HIGH_BITS) + each(0x80 - plan.ascii_first);
        let past_last = (word & !HIGH_BITS) + each(0x80 - plan.ascii_first - LETTERS);
        word ^ (from_first & !past_last & HIGH_BITS) >> 2
    };
    match (text.first_chunk(), room.first_chunk_mut()) {
        (Some(&bytes), Some(room)) if bytes[1] < 0x80 => {
            let word = u64::from_le_bytes(bytes);
            *room = map(word).to_le_bytes();
            (word & HIGH_BITS).trailing_zeros() as usize / 8
        }
        _ => {
            room[0] = map(u64::from(text[0])) as u8;
            1
        }
    }
}
