//! Trains the costs of letter pairs for one language.

use std::collections::HashMap;

use super::languages::{ABBREVIATION, Alphabet, BOUNDARY, EDGE, LONE, Language};
use super::symbols::letter_of;
use super::texts::{Words, words};

/// The share of a letter's probability that ignores the letter before it. Names, abbreviations
/// and loan words break the habits of the training text.
pub const CONTEXT_FREE_SHARE: f64 = 0.04;
/// A letter with this share of a text is trusted by half to show what follows it.
const HALF_TRUSTED: f64 = 1.0 / 8000.0;
/// The probability of a letter that a language does not have.
const FOREIGN_LETTER: f64 = 1.0 / 200_000.0;
/// The probability of each of a language's `more_letters`.
const LISTED_LETTER: f64 = 1.0 / 1000.0;
/// The share of each listed abbreviation among all words, and of one letter among short forms.
const LISTED_WORD: f64 = 1.0 / 1500.0;
const LISTED_UNIT: f64 = 1.0 / 200.0;
/// How often any letter that can start a word is one by itself, and is an initial.
const STRAY_LETTER: f64 = 0.004;
const INITIAL: f64 = 0.08;
/// How often a text is cut inside a word.
const CUT: f64 = 0.3;

/// The words of each training text that has been read.
pub type Library = HashMap<&'static str, Words>;

/// What one language is like.
pub struct Statistics {
    /// The probability of each class, whatever precedes it.
    pub alone: Vec<f64>,
    /// The probability of each class, by the class before it.
    pub pairs: Vec<Vec<f64>>,
    /// The share of each pair among all pairs of the training text.
    pub shares: Vec<Vec<f64>>,
}

pub fn train(alphabet: &Alphabet, language: &Language, library: &mut Library) -> Statistics {
    let classes = alphabet.class_count();
    let (mut shares, mut lone) = (vec![vec![0.0; classes]; classes], vec![0.0; classes]);
    let mut count = |word: &[usize], weight: f64| match word {
        &[class] if alphabet.kind != "EastAsian" => lone[class] += weight,
        _ => {
            let mut path = [&[BOUNDARY], word, &[BOUNDARY]].concat();
            if language.is_reversed {
                path.reverse();
            }
            path.windows(2).for_each(|pair| shares[pair[0]][pair[1]] += weight);
        }
    };
    let all_shares: f64 = language.texts.iter().map(|(_, share)| share).sum();
    for &(name, share) in language.texts {
        let words = library.entry(name).or_insert_with(|| words(name, alphabet));
        words.iter().for_each(|(word, weight)| count(word, weight * share / all_shares));
    }
    let abbreviations: Vec<_> = language.abbreviations.split(' ').map(classes_of).collect();
    abbreviations.iter().filter(|word| word.len() > 1).for_each(|word| count(word, LISTED_WORD));
    let total: f64 = shares.iter().flatten().sum();
    shares.iter_mut().flatten().for_each(|share| *share /= total);

    let seen: Vec<f64> = shares.iter().map(|row| row.iter().sum()).collect();
    let alone: Vec<f64> = seen.iter().map(|share| share + FOREIGN_LETTER).collect();
    let mut listed = vec![0.0; classes];
    classes_of(language.more_letters).into_iter().for_each(|class| listed[class] = LISTED_LETTER);
    let smoothed = |(row, &seen): (&Vec<f64>, &f64)| -> Vec<f64> {
        let trust = (1.0 - CONTEXT_FREE_SHARE) / (seen + HALF_TRUSTED);
        let backed_off = |class: usize| (1.0 - trust * seen) * alone[class].max(listed[class]);
        (0..classes)
            .map(|class| trust * row[class] + backed_off(class) + listed[class] / 2.0)
            .collect()
    };
    let mut pairs: Vec<Vec<f64>> = shares.iter().zip(&seen).map(smoothed).collect();

    for class in 0..classes {
        let first = pairs[BOUNDARY][class];
        let is_unit = abbreviations.iter().any(|word| word == &[class]);
        pairs[EDGE][class] = (1.0 - CUT) * first + CUT * alone[class];
        pairs[LONE][class] = lone[class] + STRAY_LETTER * first;
        pairs[ABBREVIATION][class] =
            lone[class] + INITIAL * first + if is_unit { LISTED_UNIT } else { 0.0 };
    }
    for row in &mut pairs {
        row[EDGE] = (1.0 - CUT) * row[BOUNDARY] + CUT * alone[BOUNDARY].max(0.2);
    }
    let alone = alone.iter().zip(listed).map(|(alone, listed)| alone + 8.0 * listed).collect();
    Statistics { alone, pairs, shares }
}

pub fn classes_of(word: &str) -> Vec<usize> {
    word.chars().map(|c| letter_of(c).expect("a letter").1).collect()
}

/// A probability as a cost in eighths of a bit.
pub fn cost(probability: f64) -> u8 {
    (-8.0 * probability.log2()).round() as u8
}
