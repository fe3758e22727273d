//! Scanning a text for the members of a [`CharSet`], while validating it.
//!
//! Most text has few, so each step is there to spare the next:
//!
//! 1. The [`survey`] clears whole blocks of 64 bytes: those that are ASCII, and on AVX-512 also
//!    those whose two-byte characters are no members.
//! 2. In the other blocks, [`long`] looks for faults, and for characters in rows that have members.
//! 3. Only those characters are looked up, and the members' offsets go into the caller's list.
//!
//! Take the characters that NFD changes. A block that holds `Größe` is not ASCII, so it is examined.
//! `C3 B6` (ö) and `C3 9F` (ß) both lie in rows that have members, and the look-up lists the first.
//! [`short`] text takes steps 2 and 3 alone, a window at a time.

mod long;
mod scalar;
mod short;
mod survey;

pub(crate) use super::list::SPARE;
use long::locate_vector;
use short::{copy_if_clear_vector, copy_tiny_vector, span_vector, tiny_span_vector};

use crate::base::trie::CharSet;
use crate::simd::{dispatch, is_tiny};
use crate::utf8;

/// Text up to this length is scanned without a list.
pub(crate) const SHORT: usize = 128;

/// The most text that one list covers. It is still in the first-level cache when it is copied.
const STRETCH: usize = 16 * 1024;

/// What [`locate`] went through.
pub(crate) struct Located {
    /// The length of a well-formed prefix. It is empty only before ill-formed bytes or the end.
    pub(crate) len: usize,
    /// The members in it.
    pub(crate) count: usize,
    /// How much of it was copied in passing.
    pub(crate) copied: usize,
}

/// A quick test for short text: if true, it is well-formed and has no member, and it has been
/// copied to `room` if that is long enough. False may only mean that a member's row occurs.
#[inline(always)]
pub(crate) fn copy_if_clear(set: &CharSet, text: &[u8], room: &mut [u8]) -> bool {
    if is_tiny(text) {
        copy_tiny_if_clear(set, text, room)
    } else {
        copy_any_if_clear(set, text, room)
    }
}

dispatch! {
    fn copy_tiny_if_clear(set: &CharSet, text: &[u8], room: &mut [u8]) -> bool {
        tiny: copy_tiny_vector,
        scalar: scalar::copy_if_clear,
    }
}

dispatch! {
    fn copy_any_if_clear(set: &CharSet, text: &[u8], room: &mut [u8]) -> bool {
        vector: copy_if_clear_vector,
        scalar: scalar::copy_if_clear,
    }
}

dispatch! {
    fn tiny_span(set: &CharSet, text: &[u8]) -> usize {
        tiny: tiny_span_vector,
        scalar: scalar::span,
    }
}

dispatch! {
    fn short_span(set: &CharSet, text: &[u8]) -> usize {
        vector: span_vector,
        scalar: scalar::span,
    }
}

dispatch! {
    fn locate_in_stretch(set: &CharSet, text: &[u8], list: &mut [u16], room: &mut [u8]) -> Located {
        vector: locate_vector,
        scalar: |set, text, list, _| scalar::locate(set, text, list),
    }
}

/// Lists the offsets of the members in a prefix of `text`, until fewer than [`SPARE`] places are left.
/// `list` must start with that many. The text may be copied to `room`, which can be empty.
#[inline]
pub(crate) fn locate(set: &CharSet, text: &[u8], list: &mut [u16], room: &mut [u8]) -> Located {
    debug_assert!(list.len() >= SPARE);
    locate_in_stretch(set, &text[..utf8::char_start(text, STRETCH)], list, room)
}

/// The offset of the first member of `set` or ill-formed subpart, or else the text's length.
#[inline]
pub(crate) fn span(set: &CharSet, text: &[u8]) -> usize {
    if is_tiny(text) {
        tiny_span(set, text)
    } else if text.len() <= SHORT {
        short_span(set, text)
    } else {
        long_span(set, text)
    }
}

#[inline(never)]
fn long_span(set: &CharSet, text: &[u8]) -> usize {
    let (mut at, mut list) = (0, [0; SPARE]);
    loop {
        match locate(set, &text[at..], &mut list, &mut []) {
            Located { len: 0, .. } => return at,
            Located { count: 0, len, .. } => at += len,
            _ => return at + usize::from(list[0]),
        }
    }
}
