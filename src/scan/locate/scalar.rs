//! The same scan without vectors, and without a branch for each character.
//!
//! Words give the places of a block's leads, and show whether continuations follow them as they
//! must. A loop for each length then looks up the characters. In `aя€` one loop takes byte 1 and
//! the next byte 3; nothing is done for the other four.

use super::Located;
use crate::base::trie::CharSet;
use crate::scan::char_set::{BLOCK, has_ascii};
use crate::scan::list::{SPARE, append};
use crate::scan::validate::ascii_prefix_scalar;
use crate::simd::word::{HIGH_BITS, gather, last_partial_word};
use crate::utf8::{self, is_continuation};

pub(super) fn copy_if_clear(set: &CharSet, text: &[u8], room: &mut [u8]) -> bool {
    if let Some(room) = room.get_mut(..text.len()) {
        room.copy_from_slice(text);
    }
    span(set, text) == text.len()
}

pub(super) fn span(set: &CharSet, text: &[u8]) -> usize {
    let mut at = 0;
    while at < text.len() {
        match scan_block(set, &text[at..]) {
            (0, _) => break,
            (len, 0) => at += len,
            (_, found) => return at + found.trailing_zeros() as usize,
        }
    }
    at
}

pub(super) fn locate(set: &CharSet, text: &[u8], list: &mut [u16]) -> Located {
    let (mut at, mut count) = (0, 0);
    while list.len() - count >= SPARE {
        if !has_ascii(set) {
            at += ascii_prefix_scalar(&text[at..]);
        }
        let (len @ 1.., found) = scan_block(set, &text[at..]) else { break };
        count += append(found, at, &mut list[count..]);
        at += len;
    }
    Located { len: at, count, copied: 0 }
}

/// The length of a well-formed prefix of a block at most, and a bit at each member in it.
/// It is empty only before ill-formed bytes or the end.
#[inline(never)]
fn scan_block(set: &CharSet, text: &[u8]) -> (usize, u64) {
    let len = match text.first_chunk::<BLOCK>() {
        Some(bytes) => {
            (0..3).fold(BLOCK - 1, |end, _| end - usize::from(is_continuation(bytes[end])))
        }
        None => text.len(),
    };
    if !has_ascii(set)
        && let Some(found) = members(set, &text[..len])
    {
        return (len, found);
    }
    let (mut at, mut found) = (0, 0);
    while at < len
        && let utf8::Unit { value: Ok(c), len } = utf8::decode(&text[at..])
    {
        found |= u64::from(set.contains(c)) << at;
        at += len;
    }
    (at, found)
}

/// A bit at each member beyond ASCII in a text shorter than a block; `None` if it is ill-formed.
#[inline(always)]
fn members(set: &CharSet, text: &[u8]) -> Option<u64> {
    let from_80 = with_bit::<7>(text);
    let from_c0 = from_80 & with_bit::<6>(text);
    // Longer leads are looked for only while continuations are left to explain.
    let mut unexplained = from_80 ^ from_c0 ^ from_c0 << 1;
    let from_e0 = if unexplained == 0 { 0 } else { from_c0 & with_bit::<5>(text) };
    unexplained ^= from_e0 << 2;
    let from_f0 = if unexplained == 0 { 0 } else { from_e0 & with_bit::<4>(text) };
    if from_80 ^ from_c0 != from_c0 << 1 | from_e0 << 2 | from_f0 << 3 {
        return None;
    }
    let twos = members_among(from_c0 ^ from_e0, text, |[lead, last]| {
        matches!(lead, 0xC2..0xE0).then(|| set.has_two_byte(lead, last))
    })?;
    let threes = members_among(from_e0 ^ from_f0, text, |[lead, middle, last]| {
        // A bit for each 16 pages. The upper half is for a lead from `F0` up that was cut short.
        const OVERLONG: u64 = 1;
        const SURROGATES: u64 = 1 << (0xD800 / 128 / 16);
        const WELL_FORMED: u64 = 0xFFFF_FFFF & !(OVERLONG | SURROGATES);
        let page = (usize::from(lead) & 31) << 5 | usize::from(middle) >> 1 & 31;
        (WELL_FORMED >> (page / 16) & 1 != 0).then(|| set.page_has(page % 512, [middle, last]))
    })?;
    let fours = members_among(from_f0, text, |bytes: [u8; 4]| match bytes {
        [0xF0, second @ 0x90..0xA0, third, _]
            if set.plane_1[usize::from(second & 15)] >> (third & 63) & 1 == 0 =>
        {
            Some(false)
        }
        _ => utf8::decode(&bytes).value.ok().map(|c| set.contains(c)),
    })?;
    Some(twos | threes | fours)
}

/// Those of `leads` that start a member of `N` bytes; `None` if `is_member` finds one ill-formed.
#[inline(always)]
fn members_among<const N: usize>(
    mut leads: u64,
    text: &[u8],
    is_member: impl Fn([u8; N]) -> Option<bool>,
) -> Option<u64> {
    let mut found = 0;
    while leads != 0 {
        let at = leads.trailing_zeros() as usize;
        found |= u64::from(is_member(*text.get(at..at + N)?.first_chunk()?)?) << at;
        leads &= leads - 1;
    }
    Some(found)
}

/// A bit for each byte that has bit `BIT`, in a text shorter than a block.
#[inline(always)]
fn with_bit<const BIT: u32>(text: &[u8]) -> u64 {
    let bits = |word: u64| gather(word << (7 - BIT) & HIGH_BITS);
    let words = text.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
    words.rfold(bits(last_partial_word(text)), |all, word| all.rotate_left(8) | bits(word))
}
