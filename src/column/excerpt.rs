//! Cuts a value into short pieces around its bytes beyond ASCII.

use crate::utf8::is_continuation;

/// The most bytes in an excerpt.
pub(super) const MAX_LEN: usize = 100;
/// An excerpt ends with the word that reaches this length.
const USUAL_LEN: usize = 40;
/// The most ASCII before the first other byte.
const LEAD_IN: usize = 16;

/// Whether `byte` is a character of its own in every charset, and no part of a word.
fn parts_words(byte: &u8) -> bool {
    *byte < b'0'
}

/// Excerpts that hold every byte beyond ASCII, and start and end between characters.
pub(super) fn excerpts(mut rest: &[u8], is_utf8: bool) -> impl Iterator<Item = &[u8]> {
    core::iter::from_fn(move || {
        let skipped = 16 * rest.chunks_exact(16).take_while(|chunk| chunk.is_ascii()).count();
        let first = skipped + rest[skipped..].iter().position(|byte| !byte.is_ascii())?;
        let lead_in = rest[..first].iter().rev().take(LEAD_IN).take_while(|b| !parts_words(b));
        let from_start = &rest[first - lead_in.count()..];
        let excerpt;
        (excerpt, rest) = from_start.split_at(end_of_excerpt(from_start, is_utf8));
        Some(excerpt)
    })
}

pub(super) fn first_excerpt(value: &[u8], is_utf8: bool) -> &[u8] {
    excerpts(value, is_utf8).next().unwrap_or_default()
}

fn end_of_excerpt(text: &[u8], is_utf8: bool) -> usize {
    let window = &text[..text.len().min(MAX_LEN)];
    match window.iter().skip(USUAL_LEN).position(parts_words) {
        Some(offset) => USUAL_LEN + offset,
        None if text.len() <= MAX_LEN => text.len(),
        None if is_utf8 => {
            (USUAL_LEN..MAX_LEN).rfind(|&at| !is_continuation(text[at])).unwrap_or(MAX_LEN)
        }
        // East Asian text has no spaces, and its characters are pairs that start with a high byte.
        None => {
            let mut at = 0;
            while at < MAX_LEN - 1 {
                at += if text[at].is_ascii() { 1 } else { 2 };
            }
            at
        }
    }
}
