//! The scalar twin, which states the rule plainly.

use crate::sanitize::table::{NOTABLE, ODD_SPACES, QUIET_MARKS, SORTED_MARKS};
use crate::simd::word::{EACH_BYTE, HIGH_BITS};
use crate::utf8;

pub(super) fn clean_prefix_scalar(
    text: &[u8],
    name: bool,
    bmp_only: bool,
    room: &mut [u8],
) -> usize {
    let mut rest = text;
    let (mut marks, mut follows_sorted) = (0, false);
    loop {
        let plain = if name { 0 } else { plain_run(rest) };
        if plain > 0 {
            (rest, marks, follows_sorted) = (&rest[plain..], 0, false);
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
    let len = text.len() - rest.len();
    if let Some(copy) = room.get_mut(..len) {
        copy.copy_from_slice(&text[..len]);
    }
    len
}

/// The length of a prefix of one- and two-byte characters that are not notable.
#[inline(always)]
fn plain_run(text: &[u8]) -> usize {
    let mut rest = text;
    loop {
        rest = match *rest {
            [lead @ 0xC0..0xE0, second @ 0x80..0xC0, ..] if !NOTABLE.has_two_byte(lead, second) => {
                &rest[2..]
            }
            [b' '..=b'~', 0x80..=0xFF, ..] => &rest[1..],
            [b' '..=b'~', ..] => &rest[1 + printable_words(&rest[1..])..],
            _ => return text.len() - rest.len(),
        };
    }
}

/// The length of the printable ASCII that starts `text`, as far as whole words show it.
#[inline(always)]
fn printable_words(text: &[u8]) -> usize {
    let words = text.as_chunks().0;
    for (index, bytes) in words.iter().enumerate() {
        let word = u64::from_le_bytes(*bytes);
        // Borrows and carries start at an unprintable byte, so the lowest flag is right.
        let unprintable =
            (word.wrapping_sub(EACH_BYTE * 0x20) | word.wrapping_add(EACH_BYTE)) & HIGH_BITS;
        if unprintable != 0 {
            return index * 8 + unprintable.trailing_zeros() as usize / 8;
        }
    }
    words.len() * 8
}
