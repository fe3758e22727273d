//! Alphabetical order.

#![cfg(feature = "collate")]

#[path = "../support/collation.rs"]
mod collation;
#[path = "../support/mod.rs"]
mod support;

mod interface;
mod keys;
mod oracle;
mod rules;

use std::cmp::Ordering;

use collation::*;
use support::{Rng, data};
use u8x::ffi::*;

fn all_tags() -> impl Iterator<Item = &'static str> {
    TAGS.split(' ').chain(FURTHER_TAGS.split(' '))
}

/// Checks that sorting `texts` is stable, and that comparing and keys agree with it on each pair of
/// neighbours. Returns those pairs, with whether they are equal.
fn check_agreement<T: AsRef<[u8]>>(order: Order, texts: &[T]) -> Vec<(usize, usize, Ordering)> {
    let keys: Vec<_> = texts.iter().map(|text| order.key(text)).collect();
    let mut by_key: Vec<_> = (0..texts.len()).collect();
    by_key.sort_by_key(|&index| &keys[index]);
    assert!(order.sort(texts) == by_key, "sorting differs from the keys");
    let neighbours = |pair: &[usize]| {
        let (a, b) = (texts[pair[0]].as_ref(), texts[pair[1]].as_ref());
        let expected = keys[pair[0]].cmp(&keys[pair[1]]);
        let shown =
            || [a, b].map(|text| String::from_utf8_lossy(text).escape_default().to_string());
        let both_ways = (order.compare(a, b), order.compare(b, a).reverse());
        assert_eq!(
            both_ways,
            (expected, expected),
            "{:?} in {} with {:#X}",
            shown(),
            order.0,
            order.1
        );
        (pair[0], pair[1], expected)
    };
    by_key.windows(2).map(neighbours).collect()
}
