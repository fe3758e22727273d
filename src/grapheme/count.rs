//! Counting clusters and widths without vectors: the twins of the kernels, which also take over
//! from them around bad bytes.

use super::boundary::{Preceding, boundary_up_to, next_boundary};
use super::class::{CONTROL, OTHER, PREPEND};
use super::columns::Columns;
use super::facts::Character;
use super::rules::Rule;
use crate::simd::word::{EACH_BYTE, HIGH_BITS};

/// How much text a bad byte takes away from the kernels.
const DAMAGED_PIECE: usize = 512;

const WORD: usize = 8;

/// Whether `text` starts with a word of printable ASCII: a cluster and a column for each byte.
#[inline(always)]
fn starts_plain(text: &[u8]) -> bool {
    text.first_chunk::<WORD>().is_some_and(|bytes| {
        let word = u64::from_le_bytes(*bytes);
        // A control sets its high bit in the difference; DEL and all above it, in one or the other.
        (word.wrapping_sub(0x20 * EACH_BYTE) | word.wrapping_add(EACH_BYTE)) & HIGH_BITS == 0
    })
}

pub(crate) fn clusters(text: &[u8]) -> usize {
    let (mut rest, mut count, mut last) = (text, 0, CONTROL);
    loop {
        while starts_plain(rest) {
            (rest, count, last) =
                (&rest[WORD..], count + WORD - usize::from(last == PREPEND), OTHER);
        }
        let Some(next) = Character::first_inlined(rest) else { return count };
        let rule = Rule::between(last, next.facts);
        last = next.class();
        match rule {
            // A complete flag joins no further regional indicator.
            Rule::Flag => last = OTHER,
            _ => {
                count += usize::from(!rule.joins(Preceding::new(&text[..text.len() - rest.len()])))
            }
        }
        rest = &rest[next.len..];
    }
}

pub(crate) fn columns(text: &[u8]) -> usize {
    let (mut rest, mut columns) = (text, Columns::default());
    loop {
        // The word's last byte is left, in case it is a keycap.
        while starts_plain(rest) {
            columns.add_plain(WORD - 1);
            rest = &rest[WORD - 1..];
        }
        let Some(next) = Character::first_inlined(rest) else { return columns.sum };
        columns.add(next);
        rest = &rest[next.len..];
    }
}

pub(crate) fn east_asian_width(text: &[u8]) -> usize {
    let (mut rest, mut sum) = (text, 0);
    loop {
        while starts_plain(rest) {
            (rest, sum) = (&rest[WORD..], sum + WORD);
        }
        let Some(next) = Character::first_inlined(rest) else { return sum };
        (rest, sum) = (&rest[next.len..], sum + next.east_asian_width());
    }
}

/// Measures text with bad bytes in pieces, so that `kernel` still gets those that have none.
#[cold]
pub(crate) fn damaged(text: &[u8], kernel: fn(&[u8]) -> usize, twin: fn(&[u8]) -> usize) -> usize {
    let (mut rest, mut sum) = (text, 0);
    while rest.len() > DAMAGED_PIECE {
        let (len, measure) = match boundary_up_to(rest, DAMAGED_PIECE) {
            0 => (next_boundary(rest, 0).unwrap_or(rest.len()), twin),
            len => (len, kernel),
        };
        (sum, rest) = (sum + measure(&rest[..len]), &rest[len..]);
    }
    sum + twin(rest)
}
