//! Comparing two texts without making their keys.
//!
//! Nearly every pair differs in a base letter soon after its common prefix, so that is tried first,
//! with one look-up a character. Only texts with the same base letters are read again for each level.

use core::cmp::Ordering;

use super::Collator;
use super::entry::Style;
use super::letters::Letters;
use super::level::{Level, Weights, fields};
use crate::utf8;

/// How many bytes the texts start with in common.
#[inline(always)]
fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let (shorter, mut len) = (a.len().min(b.len()), 0);
    let (a, b) = (&a[..shorter], &b[..shorter]);
    while let (Some(a), Some(b)) = (a[len..].first_chunk(), b[len..].first_chunk()) {
        let difference = u32::from_le_bytes(*a) ^ u32::from_le_bytes(*b);
        if difference != 0 {
            return len + difference.trailing_zeros() as usize / 8;
        }
        len += 4;
    }
    while len < shorter && a[len] == b[len] {
        len += 1;
    }
    len
}

impl Collator {
    /// How `a` sorts against `b`.
    #[inline(always)]
    pub fn compare(&self, a: &[u8], b: &[u8]) -> Ordering {
        match self.compare_at(a, b, 0) {
            Some(order) => order,
            None => self.compare_past_prefix(a, b),
        }
    }

    #[inline(never)]
    fn compare_past_prefix(self, a: &[u8], b: &[u8]) -> Ordering {
        let shared = common_prefix(a, b);
        let is_inside = a.get(shared).is_some_and(|&byte| utf8::is_continuation(byte));
        let at = shared.wrapping_sub(is_inside.into());
        // A text sorts before itself with another letter added.
        let adds_letter = |text| self.primary_at(text, at).is_some();
        match (at == a.len(), at == b.len()) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => adds_letter(b).then_some(Ordering::Less),
            (false, true) => adds_letter(a).then_some(Ordering::Greater),
            (false, false) => self.compare_at(a, b, at),
        }
        .unwrap_or_else(|| self.compare_letters(a, b, shared))
    }

    /// The primary at `at`, if a short, plain letter is there that what precedes it leaves alone.
    #[inline(always)]
    fn primary_at(&self, text: &[u8], at: usize) -> Option<u32> {
        let (entry, end) = self.tailoring.short_entry_at(text, at)?;
        let is_plain = self.tailoring.is_plainly_plain(entry, text, end) && entry.0 >= self.floor;
        (is_plain && (at == 0 || !entry.may_be_joined())).then(|| entry.direct_letter().primary)
    }

    /// Settles the usual case without a call: texts that are the same before `at` have different
    /// letters there.
    #[inline(always)]
    fn compare_at(&self, a: &[u8], b: &[u8], at: usize) -> Option<Ordering> {
        let tailoring = self.tailoring;
        let (a, b) = (self.primary_at(a, at)?, self.primary_at(b, at)?);
        if a == b {
            return None;
        } else if !tailoring.reorders {
            return Some(a.cmp(&b));
        }
        let reordered = |primary| match tailoring.lead(primary) {
            0 => None,
            lead => Some(u32::from(lead) << 24 | primary & 0xFF_FFFF),
        };
        Some(reordered(a)?.cmp(&reordered(b)?))
    }

    #[inline(always)]
    fn order_of(&self, primary_a: u32, primary_b: u32) -> Ordering {
        let reordered =
            |primary| u32::from(self.tailoring.script(primary).0) << 24 | primary & 0xFF_FFFF;
        reordered(primary_a).cmp(&reordered(primary_b))
    }

    /// The last offset up to `shared` from which both texts are read the same whatever precedes.
    #[inline(always)]
    fn fresh_start(&self, a: &[u8], b: &[u8], shared: usize) -> usize {
        let is_fresh = |text: &[u8], at| {
            at == text.len()
                || self.tailoring.entry_at(text, at).is_some_and(|(entry, _)| {
                    !entry.may_be_joined() && entry.is_direct() && entry.0 >= self.floor
                })
        };
        let mut start = shared;
        while start > 0 && !(is_fresh(a, start) && is_fresh(b, start)) {
            start -= 1;
        }
        start
    }

    #[inline(never)]
    fn compare_letters(&self, a: &[u8], b: &[u8], shared: usize) -> Ordering {
        let start = self.fresh_start(a, b, shared);
        let (mut at_a, mut at_b) = (start, start);
        let (mut styles, mut differences) = ([Style::COMMON; 2], 0);
        loop {
            match (self.plain_at(a, at_a), self.plain_at(b, at_b)) {
                (Some((letter_a, end_a)), Some((letter_b, end_b))) => {
                    if letter_a.primary != letter_b.primary {
                        return self.order_of(letter_a.primary, letter_b.primary);
                    } else if letter_a.style != letter_b.style {
                        (styles, differences) = ([letter_a.style, letter_b.style], differences + 1);
                    }
                    (at_a, at_b) = (end_a, end_b);
                }
                (None, Some(_)) if at_a == a.len() => return Ordering::Less,
                (Some(_), None) if at_b == b.len() => return Ordering::Greater,
                _ if at_a == a.len()
                    && at_b == b.len()
                    && differences <= 1
                    && !self.tailoring.backward_accents =>
                {
                    return self.compare_styles(styles);
                }
                _ => break,
            }
        }
        self.compare_primaries(&a[at_a..], &b[at_b..])
            .then_with(|| self.compare_minors(a, b, start))
    }

    /// Compares texts that differ in the style of one letter. The letter can be taken alone, as an
    /// accent outweighs whatever the next letter has (UTS #10, condition WF2).
    #[inline(never)]
    fn compare_styles(&self, [a, b]: [u16; 2]) -> Ordering {
        first_difference(
            self.levels()
                .into_iter()
                .flatten()
                .map(|level| level.weights(a).cmp(&level.weights(b))),
        )
    }

    #[inline(never)]
    fn compare_primaries(&self, a: &[u8], b: &[u8]) -> Ordering {
        let (mut a, mut b) = (Letters::new(self, a), Letters::new(self, b));
        let next = |letters: &mut Letters| {
            letters.map(|letter| letter.primary).find(|&primary| primary != 0)
        };
        loop {
            match (next(&mut a), next(&mut b)) {
                (Some(a), Some(b)) if a == b => {}
                (Some(a), Some(b)) => return self.order_of(a, b),
                (a, b) => return a.cmp(&b),
            }
        }
    }

    /// Compares texts of the same primaries, which are the same bytes before `start`.
    #[inline(never)]
    fn compare_minors(&self, a: &[u8], b: &[u8], start: usize) -> Ordering {
        let orders = self.levels().into_iter().flatten().map(|level| {
            if level == Level::AccentsBackwards {
                let orders =
                    fields(a).zip(fields(b)).map(|(a, b)| self.compare_backwards(a, b, level));
                return first_difference(orders);
            }
            let (mut a, mut b) =
                (Weights::new(self, &a[start..], level), Weights::new(self, &b[start..], level));
            a.by_ref().cmp(b.by_ref())
        });
        first_difference(orders)
    }

    /// Lines the weights up by their ends. The last pair that differs then decides.
    fn compare_backwards(&self, a: &[u8], b: &[u8], level: Level) -> Ordering {
        let weights = |text| Weights::new(self, text, level);
        let last_difference = |mut a: Weights, mut b: Weights| {
            let mut order = Ordering::Equal;
            loop {
                match (a.next(), b.next()) {
                    (Some(a), Some(b)) => order = a.cmp(&b).then(order),
                    (left_a, left_b) => {
                        return (
                            order,
                            [left_a.into_iter().chain(a), left_b.into_iter().chain(b)]
                                .map(Iterator::count),
                        );
                    }
                }
            }
        };
        let (order, surplus) = last_difference(weights(a), weights(b));
        if surplus == [0, 0] {
            return order;
        }
        let (mut a, mut b) = (weights(a), weights(b));
        a.by_ref().take(surplus[0]).chain(b.by_ref().take(surplus[1])).for_each(drop);
        last_difference(a, b).0.then(surplus[0].cmp(&surplus[1]))
    }
}

fn first_difference(mut orders: impl Iterator<Item = Ordering>) -> Ordering {
    orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}
