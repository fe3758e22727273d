//! Turns the costs of the readings into chances.

use super::expectation::Expectation;
use super::prose::{BIT, Cost};
use super::reading::{Reading, Unread};
use super::{CharsetSet, Guess};
use crate::charset::Charset;

/// The most readings that are named.
pub(super) const RANKS: usize = 4;

/// What a text may be in.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    /// The likeliest readings that differ, in order.
    pub ranking: [Option<Guess>; RANKS],
    /// The candidates that read the text as the first does. Empty if that is ASCII, binary or wide.
    pub equivalents: CharsetSet,
    /// The chance that the text reads as a language in no charset that we know of.
    pub unknown: f32,
    /// The chance that it is in a charset of the lines before it.
    pub standing: f32,
    /// A measure of the time that this took.
    pub work: usize,
}

impl Verdict {
    /// One that no contest was held for.
    pub(super) fn plain(charset: Charset, confidence: f32) -> Self {
        let mut ranking = [None; RANKS];
        ranking[0] = Some(Guess { charset, confidence });
        Self { ranking, equivalents: CharsetSet::EMPTY, unknown: 0.0, standing: 0.0, work: 0 }
    }

    pub(super) fn guess(&self) -> Guess {
        self.ranking[0].unwrap_or(Guess { charset: Charset::Binary, confidence: 0.0 })
    }

    pub(super) fn at_most(mut self, confidence: f32) -> Self {
        for guess in self.ranking.iter_mut().flatten() {
            guess.confidence = guess.confidence.min(confidence);
        }
        let first = self.guess().confidence;
        Self { unknown: self.unknown.min(confidence - first), ..self }
    }

    /// Readings that agree on the bytes that were read pool their chances under the first name.
    pub(super) fn of(
        readings: &[Reading],
        unread: &Unread,
        expectation: &Expectation,
        work: usize,
    ) -> Self {
        let (unknown, seen) = (unread.scorer.cost(), unread.seen);
        debug_assert!(readings.len() <= 64);
        let least = readings.iter().map(|reading| reading.scorer.cost()).fold(unknown, Cost::min);
        let weight = |reading: &Reading| odds(reading.scorer.cost() - least);
        let total = readings.iter().map(weight).sum::<f32>() + odds(unknown - least);

        let mut groups = [None; RANKS];
        let mut taken = 0_u64;
        for group in &mut groups {
            let left = readings.iter().enumerate().filter(|(index, _)| taken >> index & 1 == 0);
            let candidates = left.filter(|(_, it)| expectation.name(it.suspect).is_some());
            let Some((_, best)) = candidates.min_by_key(|(_, it)| it.scorer.cost()) else { break };
            let (mut name, mut equivalents, mut chance) = (None, CharsetSet::EMPTY, 0.0);
            for (index, reading) in readings.iter().enumerate() {
                if reading.suspect.agrees_with(best.suspect, seen) {
                    taken |= 1 << index;
                    chance += weight(reading) / total;
                    let its_name = expectation.name(reading.suspect);
                    its_name.into_iter().for_each(|its_name| equivalents.insert(its_name));
                    name = name.or(its_name);
                }
            }
            *group =
                name.map(|charset| (Guess { charset, confidence: chance.min(1.0) }, equivalents));
        }
        // The order was that of each group's best reading, which pooling may have upset.
        for _ in 1..RANKS {
            for rank in 1..RANKS {
                if let [Some((first, _)), Some((second, _))] = groups[rank - 1..=rank]
                    && first.confidence < second.confidence
                {
                    groups.swap(rank - 1, rank);
                }
            }
        }
        let standing = readings.iter().filter(|reading| expectation.is_standing(reading.suspect));
        Self {
            ranking: groups.map(|group| group.map(|(guess, _)| guess)),
            equivalents: groups[0].map_or(CharsetSet::EMPTY, |(_, equivalents)| equivalents),
            unknown: odds(unknown - least) / total,
            standing: standing.map(weight).sum::<f32>() / total,
            work,
        }
    }
}

/// The odds of a reading that is `behind` another. They halve more slowly than once a bit, as real
/// text strays further from the model than the model expects.
pub(super) fn odds(behind: Cost) -> f32 {
    const HALVING: Cost = 3 * BIT / 2;
    let behind = behind.min(100 * HALVING);
    let between_halvings = 1.0 - (behind % HALVING) as f32 / (2 * HALVING) as f32;
    // The power of two, by way of its exponent.
    between_halvings * f32::from_bits((127 - behind / HALVING) << 23)
}
