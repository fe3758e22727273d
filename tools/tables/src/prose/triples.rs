//! What a Russian letter costs after two others, beyond what its pair says.

use super::languages::{BOUNDARY, CYRILLIC, Language};
use super::pairs::{Library, Statistics};
use crate::emit::array;

/// After the boundary, the letters that triples are kept for. "ё" goes with "е".
const LETTERS: &str = "абвгдежзийклмнопрстуфхцчшщъыьэюя";
const SIZE: usize = 33;
/// A pair that starts this share of all words is trusted by half to show what follows it.
const HALF_TRUSTED: f64 = 1.0 / 2500.0;
/// The share of a letter's probability that heeds its pair alone.
const PAIR_SHARE: f64 = 0.15;

/// `TRIPLE_INDEX`, from a class to its index or to none, and `TRIPLES`, a nibble each.
pub fn tables(russian: &Language, pairs: &Statistics, library: &Library) -> String {
    let classes: Vec<usize> =
        [BOUNDARY].into_iter().chain(LETTERS.chars().map(|c| CYRILLIC.class_of(c))).collect();
    let index_of = |class: usize| {
        let class = if class == CYRILLIC.class_of('ё') { CYRILLIC.class_of('е') } else { class };
        classes.iter().position(|&listed| listed == class)
    };
    let mut weights = vec![[0.0; SIZE]; SIZE * SIZE];
    for &(name, share) in russian.texts {
        for (word, weight) in library[name].iter().filter(|(word, _)| word.len() > 1) {
            let path: Vec<_> = [&[BOUNDARY], &word[..], &[BOUNDARY]].concat();
            for triple in path.into_iter().map(index_of).collect::<Vec<_>>().windows(3) {
                if let [Some(first), Some(second), Some(third)] = *triple {
                    weights[first * SIZE + second][third] += share * weight;
                }
            }
        }
    }
    let nibble = |at: usize| -> u8 {
        let Some(row) = weights.get(at / SIZE) else { return 0 };
        let by_pair = pairs.pairs[classes[at / SIZE % SIZE]][classes[at % SIZE]];
        let seen: f64 = row.iter().sum();
        let trust = (1.0 - PAIR_SHARE) / (seen + HALF_TRUSTED);
        let by_triple = trust * row[at % SIZE] + (1.0 - trust * seen) * by_pair;
        (8.0 + 2.0 * (by_pair / by_triple).log2()).round().clamp(0.0, 15.0) as u8
    };
    let bytes = (0..SIZE.pow(3)).step_by(2).map(|at| nibble(at) | nibble(at + 1) << 4);
    array("TRIPLE_INDEX", "u8", (0..64).map(|class| index_of(class).unwrap_or(SIZE)))
        + &array("TRIPLES", "u8", bytes)
}
