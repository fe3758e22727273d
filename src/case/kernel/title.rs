//! Title case: each character has two sums, and its place in a word picks one.
//!
//! Adding finds the places. Put a bit after each letter, and add a bit for each
//! byte that words ignore: the carries run on to the next character that counts.
//! In `it's`, the bit after `t` is carried over the apostrophe to `s`.

use super::{CASE_BIT, Mapping, Pages, ascii_letters, map_text};
use crate::case::plan::{EXCEPTION, role};
use crate::case::plan_table::{ASCII_IGNORED, TITLE, TITLE_PAGES};
use crate::simd::{Mask, Simd, Vector, Window, dispatch};
use crate::utf8;

dispatch! {
    /// As [`map_plain`](super::map_plain), for title case. `in_word` is the state before `text`.
    pub(crate) fn map_title(in_word: bool, text: &[u8], room: &mut [u8]) -> usize {
        vector: map_vector,
        scalar: map_scalar,
    }
}

#[inline(always)]
fn map_vector<S: Simd>(simd: S, in_word: bool, text: &[u8], room: &mut [u8]) -> usize {
    map_text(simd, Title { in_word, carried: simd.splat(0) }, text, room)
}

#[derive(Clone, Copy)]
struct Title<S: Simd> {
    in_word: bool,
    /// The last window's sums for the bytes after its pivots.
    carried: S::Vector,
}

impl<S: Simd> Title<S> {
    /// Which of the `counting` lanes, those of characters that words do not ignore, are in a word.
    #[inline(always)]
    fn places(&mut self, letters: u64, counting: u64) -> u64 {
        let (sum, carry) = (letters << 1 | u64::from(self.in_word)).overflowing_add(!counting);
        self.in_word = carry | (letters >> 63 != 0);
        sum & counting
    }
}

/// The lanes that hold an ASCII letter, and those that hold ASCII that words ignore.
#[inline(always)]
fn ascii_roles<S: Simd>(simd: S, bytes: S::Vector) -> (S::Mask, S::Mask) {
    let mut ignored = bytes.eq(simd.splat(ASCII_IGNORED[0]));
    for &byte in &ASCII_IGNORED[1..] {
        ignored = ignored | bytes.eq(simd.splat(byte));
    }
    (ascii_letters(simd, bytes | simd.splat(CASE_BIT), b'a'), ignored)
}

#[inline(always)]
fn set_ascii_case<S: Simd>(
    simd: S,
    bytes: S::Vector,
    letters: S::Mask,
    in_word: S::Mask,
) -> S::Vector {
    let case_bits = letters.keep(simd.splat(CASE_BIT));
    (bytes | case_bits) ^ (!in_word).keep(case_bits)
}

impl<S: Simd> Mapping<S> for Title<S> {
    const ASCII_STANDS_ALONE: bool = false;

    #[inline(always)]
    fn map_ascii(&mut self, simd: S, bytes: S::Vector) -> S::Vector {
        let (letters, ignored) = ascii_roles(simd, bytes);
        let in_word = self.places(letters.bits(), (!ignored).bits());
        set_ascii_case(simd, bytes, letters, simd.mask(in_word))
    }

    #[inline(always)]
    fn map(&mut self, window: &Window<S>, text: &[u8], at: usize) -> (S::Vector, u64) {
        let (simd, bytes) = (window.simd, window.first);
        let (mut roles, mut exceptions) = (simd.splat(role::UNKNOWN), 0);
        let (mut inner, mut initial) = ([simd.splat(0); 2], [simd.splat(0); 2]);
        let mut pages = Pages::new(&TITLE, window);
        while let Some((number, lanes)) = pages.take(text, at) {
            let page = &TITLE_PAGES[number];
            let classes = pages.classes(&page.classes, lanes);
            for (found, sums) in [(&mut inner, &page.in_word), (&mut initial, &page.at_start)] {
                *found =
                    [found[0] | classes.lookup16(&sums.0), found[1] | classes.lookup16(&sums.1)];
            }
            roles = roles | classes.lookup16(&page.roles);
            exceptions |= classes.eq(simd.splat(EXCEPTION)).bits();
        }

        let (ascii_letters, ascii_ignored) = ascii_roles(simd, bytes);
        let pivots = pages.after_long_lead | (bytes & simd.splat(0xE0)).eq(simd.splat(0xC0));
        let letters = ascii_letters | roles.eq(simd.splat(role::LETTER));
        let ignored = ascii_ignored | roles.eq(simd.splat(role::IGNORED));
        let counting = (pivots | !bytes.lt_signed(simd.splat(0))) & !ignored;
        let places = self.places(letters.bits(), counting.bits());
        exceptions |= places & (pivots & roles.eq(simd.splat(role::UNKNOWN))).bits();

        let in_word = simd.mask(places);
        let for_next = in_word.select(inner[1], initial[1]);
        let mapped = set_ascii_case(simd, bytes, ascii_letters, in_word)
            .add(in_word.select(inner[0], initial[0]))
            .add(for_next.earlier(1, self.carried));
        self.carried = for_next;
        (mapped, exceptions)
    }
}

fn map_scalar(mut in_word: bool, text: &[u8], room: &mut [u8]) -> usize {
    let text = &text[..text.len().min(room.len())];
    let mut at = 0;
    while let utf8::Unit { value: Ok(_), len } = utf8::decode(&text[at..]) {
        let lead = text[at];
        if len == 1 {
            room[at] = if in_word { lead.to_ascii_lowercase() } else { lead.to_ascii_uppercase() };
            in_word = lead.is_ascii_alphabetic() || in_word && ASCII_IGNORED.contains(&lead);
        } else {
            let offset = at + usize::from(len > 2);
            let (pivot, next) = (text[offset], text[offset + 1]);
            let page = &TITLE_PAGES[TITLE.page(lead, pivot)];
            let Some(class) = page.classes.get(pivot, next) else { break };
            let sums = if in_word { &page.in_word } else { &page.at_start };
            in_word = match page.roles[class] {
                role::UNKNOWN if in_word => break,
                role::UNKNOWN | role::ENDS => false,
                role::IGNORED => in_word,
                _ => true,
            };
            (room[at], room[at + len - 1]) = (lead, text[at + len - 1]);
            room[offset..offset + 2].copy_from_slice(&sums.apply(class, pivot, next));
        }
        at += len;
    }
    at
}
