//! Matches at the start and at the end of a text. Only that part of the text is read.

use core::ops::Range;

use super::scan::span_of;
use crate::compare::{Comparison, KeyUnits};

/// The match that begins the key of `text`. The needle has bytes.
pub(super) fn at_start<'a, K: KeyUnits<'a>>(
    text: &'a [u8],
    needle: &'a [u8],
    comparison: Comparison,
) -> Option<Range<usize>> {
    let mut wanted = K::starting_at(needle, 0, comparison);
    let mut key = K::starting_at(text, 0, comparison);
    let is_match = wanted.next()?.code == key.next()?.code
        && goes_on_with(&mut key, &mut wanted)
        && !key.is_before_mark();
    is_match.then(|| 0..key.furthest())
}

/// The match that ends the key of `text`. The needle has bytes.
pub(super) fn at_end<'a, K: KeyUnits<'a>>(
    text: &'a [u8],
    needle: &'a [u8],
    comparison: Comparison,
) -> Option<Range<usize>> {
    let key_of = |text, at| K::starting_at(text, at, comparison);
    let len = key_of(needle, 0).count();

    // Keys are read forwards, so ever longer ends of the text are tried until one has units enough.
    let mut stretch = needle.len();
    let (start, surplus) = loop {
        let start = K::piece_start(text, text.len().saturating_sub(stretch), comparison);
        match key_of(text, start).count().checked_sub(len) {
            Some(surplus) => break (start, surplus),
            None if start == 0 => return None,
            None => stretch = (text.len() - start).saturating_mul(2),
        }
    };

    let (mut wanted, mut key) = (key_of(needle, 0), key_of(text, start));
    let first = key.nth(surplus)?;
    let rest = key.clone();
    let is_match = wanted.next()?.code == first.code && goes_on_with(&mut key, &mut wanted);
    is_match.then(|| span_of(first, &rest, 1..len, text.len()).start..text.len())
}

fn goes_on_with<'a, K: KeyUnits<'a>>(key: &mut K, wanted: &mut K) -> bool {
    wanted.all(|expected| key.next().is_some_and(|unit| unit.code == expected.code))
}
