//! Skipping the text that the sanitizer would leave alone, while validating it.
//!
//! Most windows hold no notable character. Where they do, it is mostly a quiet mark, which matters
//! only next to other marks: two that have combining classes may be out of order, and a run of
//! three may go on past the cap. A mark follows another if it starts two or three bytes later, so
//! shifts find both cases. In `हैं` the marks start at bytes 3 and 6: a pair, but of class 0, so the
//! scan goes on.

use super::char_set::members;
use crate::simd::window::starts_well;
use crate::simd::{Mask, Simd, Vector, Window, dispatch};
use crate::tables::sanitize::{NOTABLE, ODD_SPACES, QUIET_MARKS, SORTED_MARKS};
use crate::utf8;

const FIRST_FOUR_BYTE_LEAD: u8 = 0xF0;

/// By low nibble, the one control that has it and stays. Other entries match no control.
const ALLOWED_CONTROLS: [u8; 16] = *b"         \t\n  \r  ";

dispatch! {
    /// The offset of the first character that may need attention, or else the text's length.
    /// Backends agree on what does, but some stop at a little more.
    ///
    /// In a `name`, a space that starts the text is left to the caller.
    pub(crate) fn clean_prefix(text: &[u8], name: bool, bmp_only: bool) -> usize {
        vector: clean_prefix_vector,
        scalar: clean_prefix_scalar,
    }
}

/// A bit at the first byte of each quiet mark in a window, and of each that follows another.
#[derive(Clone, Copy, Default)]
struct Marks {
    all: u64,
    following: u64,
}

#[inline(always)]
fn clean_prefix_vector<S: Simd>(simd: S, text: &[u8], name: bool, bmp_only: bool) -> usize {
    if !starts_well(text) {
        return 0;
    }
    let mut window = Window::start(simd, text);
    let (mut at, mut marks) = (0, Marks::default());
    loop {
        let mut found = suspects(&window, text, at, &mut marks);
        if name {
            found |= untidy_spaces(&window, text, at);
        }
        if bmp_only {
            found |= (!window.first.lt(simd.splat(FIRST_FOUR_BYTE_LEAD))).bits();
        }
        let suspect = if found == 0 { text.len() } else { at + found.trailing_zeros() as usize };
        if let Some(fault) = window.first_fault(text, at) {
            return fault.min(suspect);
        }
        at += S::WIDTH;
        if found != 0 || at >= text.len() {
            return suspect;
        }
        while !name
            && text[at..].get(..2 * S::WIDTH + 1).is_some()
            && is_plain_ascii(simd, &text[at..])
        {
            at += 2 * S::WIDTH;
            marks = Marks::default();
        }
        window = Window::at(simd, text, at);
    }
}

/// Whether two vectors of `bytes` hold only ASCII that stays, and the byte after them is ASCII too.
#[inline(always)]
fn is_plain_ascii<S: Simd>(simd: S, bytes: &[u8]) -> bool {
    let bytes = &bytes[..2 * S::WIDTH + 1];
    simd.prefetch(bytes, 2048);
    simd.prefetch(bytes, 2048 + S::WIDTH);
    let (low, high) = (simd.load(bytes), simd.load(&bytes[S::WIDTH..]));
    bytes[2 * S::WIDTH].is_ascii()
        && !(not_plain_ascii(simd, low) | not_plain_ascii(simd, high)).any()
}

#[inline(always)]
fn not_plain_ascii<S: Simd>(simd: S, bytes: S::Vector) -> S::Mask {
    // Adding one makes DEL negative, and keeps all but FF of the other high bytes so.
    let is_unprintable = bytes.add(simd.splat(1)).lt_signed(simd.splat(b' ' + 1));
    is_unprintable & !bytes.lookup_low_nibble(&ALLOWED_CONTROLS).eq(bytes)
}

/// A bit at each character in `window` that may need attention under any options.
/// `marks` holds those of the window before, and is given this one's.
#[inline(always)]
fn suspects<S: Simd>(window: &Window<S>, text: &[u8], at: usize, marks: &mut Marks) -> u64 {
    let before = core::mem::take(marks);
    let notable = members(&NOTABLE, window, text, at);
    if notable == 0 {
        return 0;
    }
    marks.all = members(&QUIET_MARKS, window, text, at);
    marks.following = marks.all & after::<S>(marks.all, before.all);
    let mut found = notable & !marks.all;
    if marks.following != 0 {
        let sorted = members(&SORTED_MARKS, window, text, at);
        found |= sorted & after::<S>(sorted, before.all);
        found |= marks.all & after::<S>(marks.following, before.following);
    }
    found
}

/// The lanes two and three bytes after those set in this window or the one before.
#[inline(always)]
fn after<S: Simd>(lanes: u64, lanes_before: u64) -> u64 {
    lanes << 2 | lanes << 3 | lanes_before >> (S::WIDTH - 2) | lanes_before >> (S::WIDTH - 3)
}

/// A bit at each white space character, except a space that something other than one follows.
#[inline(always)]
fn untidy_spaces<S: Simd>(window: &Window<S>, text: &[u8], at: usize) -> u64 {
    let simd = window.simd;
    // The end of the text reads as NUL.
    let is_last_or_doubled = window.second.lt(simd.splat(b' ' + 1));
    (window.first.eq(simd.splat(b' ')) & is_last_or_doubled).bits()
        | members(&ODD_SPACES, window, text, at)
}

fn clean_prefix_scalar(text: &[u8], name: bool, bmp_only: bool) -> usize {
    let mut rest = text;
    let (mut marks, mut follows_sorted) = (0, false);
    loop {
        let ascii = if name { 0 } else { printable_words(rest) };
        if ascii > 0 {
            (rest, marks, follows_sorted) = (&rest[ascii..], 0, false);
        }
        let unit = utf8::decode(rest);
        let Ok(c) = unit.value else { break };
        let is_untidy = || ODD_SPACES.contains(c) || matches!(rest, [b' '] | [b' ', b' ', ..]);
        if name && is_untidy() || bmp_only && unit.len == 4 {
            break;
        }
        if NOTABLE.contains(c) {
            let is_sorted = SORTED_MARKS.contains(c);
            if !QUIET_MARKS.contains(c) || marks == 2 || is_sorted && follows_sorted {
                break;
            }
            (marks, follows_sorted) = (marks + 1, is_sorted);
        } else {
            (marks, follows_sorted) = (0, false);
        }
        rest = &rest[unit.len..];
    }
    text.len() - rest.len()
}

/// The length of the printable ASCII that starts `text`, as far as whole words show it.
#[inline(always)]
fn printable_words(text: &[u8]) -> usize {
    const ONES: u64 = u64::MAX / 0xFF;
    if !text.first().is_some_and(u8::is_ascii) {
        return 0;
    }
    let words = text.as_chunks().0;
    for (index, bytes) in words.iter().enumerate() {
        let word = u64::from_le_bytes(*bytes);
        // Borrows and carries start at an unprintable byte, so the lowest flag is right.
        let unprintable =
            (word.wrapping_sub(ONES * 0x20) | word.wrapping_add(ONES)) & (ONES * 0x80);
        if unprintable != 0 {
            return index * 8 + unprintable.trailing_zeros() as usize / 8;
        }
    }
    words.len() * 8
}
