//! Finding a character by its index, a short way into the text.
//!
//! In valid text, character `n` starts at the byte that is the `n`th, from 0,
//! not to be a continuation. In `41 D0 96 E2 82 AC` those are bytes 0, 1 and 3,
//! so character 2 is at offset 3. The end of the text counts as one more.

use core::ops::Range;

use super::automaton::scan;
use super::validate::Counted;
use crate::simd::window::starts_well;
use crate::simd::word::continuations_in;
use crate::simd::{Mask, Simd, Vector, Window, dispatch, low_bits};
use crate::utf8::is_continuation;

const NOTHING: Counted = Counted { len: 0, chars: 0 };

dispatch! {
    /// The first `count` characters, or all if there are fewer.
    /// Near ill-formed bytes it may stop short of that, before them.
    pub(crate) fn take_valid(text: &[u8], count: usize) -> Counted {
        vector: take_vector,
        scalar: take_scalar,
    }
}

/// Text shorter than this has a bit in one word for each character, and one for its end.
pub(crate) const SHORT: usize = 64;

dispatch! {
    /// What [`crate::slice::substr`] gives for text shorter than [`SHORT`], from one look at it.
    /// `None` leaves the job to the general code, as ill-formed bytes do.
    pub(crate) fn short_substr(text: &[u8], start: isize, count: isize) -> Option<Range<u8>> {
        tiny: short_substr_vector,
        scalar: |_, _, _| None,
    }
}

#[inline(always)]
fn short_substr_vector<S: Simd>(
    simd: S,
    text: &[u8],
    start: isize,
    count: isize,
) -> Option<Range<u8>> {
    if text.len() >= SHORT || !starts_well(text) {
        return None;
    }
    let window = Window::start(simd, text);
    let (mut faults, mut continuations) = (window.faults(), window.continuations().bits());
    for at in (S::WIDTH..text.len()).step_by(S::WIDTH) {
        let window = Window::at(simd, text, at);
        faults = faults | window.faults();
        continuations |= window.continuations().bits() << at;
    }
    let boundaries = !continuations & low_bits(text.len() + 1);
    let within = |chars: usize, place: isize| match place {
        0.. => chars.min(place.unsigned_abs()),
        _ => chars.saturating_sub(place.unsigned_abs()),
    };
    let chars = text.len() - continuations.count_ones() as usize;
    let first = within(chars, start);
    let last = first + within(chars - first, count);
    let offsets = |width| {
        simd.nth_bit(boundaries, width, first) as u8..simd.nth_bit(boundaries, width, last) as u8
    };
    faults.is_zero().then_some(if text.len() < SHORT / 2 {
        offsets(SHORT / 2)
    } else {
        offsets(SHORT)
    })
}

#[inline(always)]
fn take_vector<S: Simd>(simd: S, text: &[u8], count: usize) -> Counted {
    if !starts_well(text) {
        return NOTHING;
    }
    let (mut at, mut chars) = (0, 0);
    let mut window = Window::start(simd, text);
    while window.faults().is_zero() {
        let leads = !window.continuations().bits() & low_bits(S::WIDTH.min(text.len() - at));
        let here = leads.count_ones() as usize;
        if chars + here > count {
            return Counted {
                len: at + simd.nth_bit(leads, S::WIDTH, count - chars),
                chars: count,
            };
        }
        (at, chars) = (at + S::WIDTH, chars + here);
        if at >= text.len() {
            return Counted { len: text.len(), chars };
        }
        window = Window::at(simd, text, at);
    }
    NOTHING
}

fn take_scalar(text: &[u8], count: usize) -> Counted {
    let (mut len, mut chars) = (0, 0);
    for &word in text.as_chunks::<8>().0 {
        let here = 8 - continuations_in([u64::from_le_bytes(word)]);
        // A word of continuations is ill-formed, and there could be no end of them.
        if here == 0 || chars + here > count {
            break;
        }
        (len, chars) = (len + 8, chars + here);
    }
    for &byte in text[len..].iter().take(8) {
        chars += usize::from(!is_continuation(byte));
        len += usize::from(chars <= count);
    }
    scan::<true>(&text[..len])
}
