//! A stable sort by the first bytes of the keys, which for a word are all of them.
//!
//! Each text gets a *ticket*: a 64-bit number with its index in the low bits, and above that as
//! many bits of its key as fit. Sorting plain numbers is fast, and the index makes it stable.
//! Tickets that tie take the next bits of their keys and are sorted among themselves. Only texts
//! that still tie when the stored bytes run out are compared.

use core::cmp::Ordering;

use super::Collator;
use super::key::Extent;
use crate::ErrorKind;

/// The words of each key that are stored.
const KEY_WORDS: usize = 3;
const KEY_BITS: u32 = KEY_WORDS as u32 * u64::BITS;

/// The words of scratch space that [`Collator::sort`] needs for each text.
pub const SORT_SCRATCH: usize = KEY_WORDS + 1;

struct Sorter<'a, 'b> {
    collator: &'a Collator,
    text: &'a dyn Fn(usize) -> &'b [u8],
    keys: &'a [[u64; KEY_WORDS]],
    index_bits: u32,
}

impl Sorter<'_, '_> {
    fn index(&self, ticket: u64) -> usize {
        (ticket & ((1 << self.index_bits) - 1)) as usize
    }

    /// Sorts tickets whose keys agree in their first `known` bits.
    fn sort(&self, tickets: &mut [u64], known: u32) {
        let (word, shift) = ((known / u64::BITS) as usize, known % u64::BITS);
        for ticket in &mut *tickets {
            let index = self.index(*ticket);
            let key_word = |at: usize| u128::from(self.keys[index].get(at).copied().unwrap_or(0));
            let bits =
                ((key_word(word) << u64::BITS | key_word(word + 1)) << shift >> u64::BITS) as u64;
            *ticket = bits >> self.index_bits << self.index_bits | index as u64;
        }
        tickets.sort_unstable();

        let known = (known + u64::BITS - self.index_bits).min(KEY_BITS);
        let ties = tickets.chunk_by_mut(|a, b| (a ^ b) >> self.index_bits == 0);
        for tie in ties.filter(|tie| tie.len() > 1) {
            let last_byte = known as usize / 8 - 1;
            // Only the padding after a key has a zero byte.
            if self.keys[self.index(tie[0])][last_byte / 8].to_be_bytes()[last_byte % 8] == 0 {
                continue;
            }
            if known < KEY_BITS { self.sort(tie, known) } else { self.sort_by_comparing(tie) }
        }
    }

    #[inline(never)]
    fn compare(&self, a: u64, b: u64) -> Ordering {
        let text = |ticket| (self.text)(self.index(ticket));
        self.collator.compare(text(a), text(b)).then(a.cmp(&b))
    }

    fn sort_by_comparing(&self, tickets: &mut [u64]) {
        let lengths = tickets.iter().map(|&ticket| (self.text)(self.index(ticket)).len());
        let (total, longest) = lengths.fold((0_usize, 0), |(total, longest), len| {
            (total.saturating_add(len), len.max(longest))
        });
        // As a pivot, one text far longer than the rest could be read whole for each of them.
        if longest / 16 > total / tickets.len() {
            merge_exchange(tickets, |a, b| self.compare(a, b).is_gt());
        } else {
            tickets.sort_unstable_by(|&a, &b| self.compare(a, b));
        }
    }
}

/// Batcher's sorting network (Knuth, algorithm 5.2.2M). No item meets more than log² n others.
fn merge_exchange(items: &mut [u64], is_greater: impl Fn(u64, u64) -> bool) {
    let top = items.len().next_power_of_two() / 2;
    let halves = |from: usize| core::iter::successors(Some(from), |bit| Some(bit / 2));
    for bit in halves(top).take_while(|&bit| bit > 0) {
        let merges = halves(top).take_while(|&span| span > bit).map(|span| (span - bit, bit));
        for (distance, side) in [(bit, 0)].into_iter().chain(merges) {
            for low in (0..items.len() - distance).filter(|low| low & bit == side) {
                if is_greater(items[low], items[low + distance]) {
                    items.swap(low, low + distance);
                }
            }
        }
    }
}

impl Collator {
    /// Fills `order` with the indexes of as many texts, in their order. Equal texts keep theirs.
    ///
    /// Fails if `scratch` has fewer than [`SORT_SCRATCH`] words for each.
    pub fn sort<'a>(
        &self,
        text: &dyn Fn(usize) -> &'a [u8],
        order: &mut [usize],
        scratch: &mut [u64],
    ) -> Result<(), ErrorKind> {
        let count = order.len();
        let scratch = scratch.get_mut(..count * SORT_SCRATCH).ok_or(ErrorKind::Argument)?;
        let (tickets, keys) = scratch.split_at_mut(count);
        let keys = keys.as_chunks_mut::<KEY_WORDS>().0;
        for (index, (ticket, key)) in tickets.iter_mut().zip(&mut *keys).enumerate() {
            (*ticket, *key) = (index as u64, self.start_of_key(text(index)));
        }
        let index_bits = count.next_power_of_two().ilog2();
        let sorter = Sorter { collator: self, text, keys, index_bits };
        sorter.sort(tickets, 0);
        order.iter_mut().zip(tickets).for_each(|(place, ticket)| *place = sorter.index(*ticket));
        Ok(())
    }

    fn start_of_key(&self, text: &[u8]) -> [u64; KEY_WORDS] {
        // With room to spare, a word's key takes the short way to its end.
        let mut bytes = [[0; 8]; 3 * KEY_WORDS];
        let len = self.write_key(text, bytes.as_flattened_mut(), Extent::WhatFits);
        const KEPT: usize = size_of::<[u64; KEY_WORDS]>();
        bytes.as_flattened_mut()[len.min(KEPT)..][..KEPT].fill(0);
        core::array::from_fn(|word| u64::from_be_bytes(bytes[word]))
    }
}
