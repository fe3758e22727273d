//! Text of a few windows, for which a survey and a list would cost more than they save.

use super::short_span;
use crate::base::trie::CharSet;
use crate::scan::char_set::{in_touched_rows, members};
use crate::simd::window::starts_well;
use crate::simd::{Simd, Vector, Window};

#[inline(always)]
pub(super) fn copy_tiny_vector<S: Simd>(
    simd: S,
    set: &CharSet,
    text: &[u8],
    room: &mut [u8],
) -> bool {
    text.len() < S::WIDTH && copy_if_clear_vector(simd, set, text, room)
}

#[inline(always)]
pub(super) fn copy_if_clear_vector<S: Simd>(
    simd: S,
    set: &CharSet,
    text: &[u8],
    room: &mut [u8],
) -> bool {
    let copies = room.len() >= text.len();
    let window = Window::start(simd, text);
    if copies {
        window.first.store_partial(room);
    }
    // Faults and rows that have members are gathered, and tested once at the end.
    let mut doubts = window.faults() | in_touched_rows(set, &window);
    let mut at = S::WIDTH;
    while at < text.len() {
        let window = Window::at(simd, text, at);
        if copies {
            window.first.store_partial(&mut room[at..]);
        }
        doubts = doubts | window.faults() | in_touched_rows(set, &window);
        at += S::WIDTH;
    }
    doubts.is_zero() && starts_well(text)
}

#[inline(always)]
pub(super) fn tiny_span_vector<S: Simd>(simd: S, set: &CharSet, text: &[u8]) -> usize {
    if text.len() < S::WIDTH { span_vector(simd, set, text) } else { short_span(set, text) }
}

#[inline(always)]
pub(super) fn span_vector<S: Simd>(simd: S, set: &CharSet, text: &[u8]) -> usize {
    if !starts_well(text) {
        return 0;
    }
    let mut window = Window::start(simd, text);
    let mut at = 0;
    loop {
        let found = members(set, &window, text, at);
        let member = if found == 0 { text.len() } else { at + found.trailing_zeros() as usize };
        if let Some(fault) = window.first_fault(text, at) {
            return fault.min(member);
        }
        at += S::WIDTH;
        if found != 0 || at >= text.len() {
            return member;
        }
        window = Window::at(simd, text, at);
    }
}
