//! Trains letter-pair costs for the languages of one alphabet.

use std::collections::BTreeMap;

use super::Sentences;
use super::symbols::{is_letter, lower};

/// Every fifth sentence is left out, for the tests and the benchmark to measure on.
const HELD_OUT_EVERY: usize = 5;
/// The share of a letter's probability that ignores the letter before it. Names, abbreviations
/// and loan words break the habits of the training text.
const CONTEXT_FREE_SHARE: f64 = 0.04;
/// A context seen this often is trusted by half.
const HALF_TRUSTED_COUNT: f64 = 20.0;
/// The probability of a letter that a language does not have.
const FOREIGN_LETTER: f64 = 1.0 / 50_000.0;
/// The probability of a letter that the training text lacks but related languages have.
const RELATED_LETTER: f64 = 1.0 / 600.0;

/// A word counts by this power of its frequency, so that the topics of the training text fade.
const DAMPING: f64 = 0.75;
/// The weight of loan words, and of each related word, beside that of the language's own words.
const BORROWED_SHARE: f64 = 0.35;
const RELATED_WORD_SHARE: f64 = 0.01;

/// Classes before the letters: between words, the text's edge, and a letter not listed.
const BOUNDARY: usize = 0;
const EDGE: usize = 1;
pub const OTHER_LETTER: usize = 2;
const FIRST_LETTER: usize = 3;

/// One lane of a table.
pub struct Language {
    /// Names of files under `sentences/`, pooled.
    pub files: &'static [&'static str],
    /// Letters of the languages that this one stands in for.
    pub related_letters: &'static str,
    /// Their short words that the training text lacks.
    pub related_words: &'static [&'static str],
    /// The file whose words stand in for the loan words that the training text is poor in.
    pub borrows_from: Option<&'static str>,
}

/// The lower-case letters that have a class of their own, and the languages that use them.
pub struct Alphabet {
    pub name: &'static str,
    pub letters: &'static str,
    pub languages: &'static [Language],
}

impl Alphabet {
    pub fn class_count(&self) -> usize {
        FIRST_LETTER + self.letters.chars().count()
    }

    pub fn class_of(&self, letter: char) -> Option<usize> {
        let letter = lower(letter);
        let position = self.letters.chars().position(|listed| listed == letter)?;
        Some(FIRST_LETTER + position)
    }

    /// Costs in eighths of a bit, by previous class, then class, then language.
    pub fn train(&self, sentences: &Sentences) -> Vec<u8> {
        let lanes: Vec<_> = (self.languages.iter())
            .map(|language| self.probabilities(language, &self.count(language, sentences)))
            .collect();
        let mut costs = Vec::new();
        for previous in 0..self.class_count() {
            for class in 0..self.class_count() {
                costs.extend(lanes.iter().map(|lane| cost(lane[previous][class])));
            }
        }
        costs
    }

    fn count(&self, language: &Language, sentences: &Sentences) -> Vec<Vec<f64>> {
        let mut words = weighted_words(language.files, sentences);
        let own_weight = total_weight(&words);
        let borrowed = weighted_words(language.borrows_from.as_slice(), sentences);
        let scale = BORROWED_SHARE * own_weight / total_weight(&borrowed);
        words.extend(borrowed.into_iter().map(|(word, weight)| (word, scale * weight)));
        let related = language.related_words.iter();
        words.extend(related.map(|&word| (word.into(), RELATED_WORD_SHARE * own_weight)));

        let mut counts = vec![vec![0.0; self.class_count()]; self.class_count()];
        for (word, weight) in words {
            let classes = word.chars().map(|c| self.class_of(c).unwrap_or(OTHER_LETTER));
            let mut previous = BOUNDARY;
            for class in classes.chain([BOUNDARY]) {
                counts[previous][class] += weight;
                previous = class;
            }
        }
        counts
    }

    fn probabilities(&self, language: &Language, counts: &[Vec<f64>]) -> Vec<Vec<f64>> {
        let totals: Vec<f64> = counts.iter().map(|row| row.iter().sum()).collect();
        let total: f64 = totals.iter().sum();
        let mut alone: Vec<f64> = totals.iter().map(|n| n / total + FOREIGN_LETTER).collect();
        alone[OTHER_LETTER] = FOREIGN_LETTER;
        let mut floor = vec![0.0; alone.len()];
        for letter in language.related_letters.chars() {
            let class = self.class_of(letter).expect("a related letter is listed");
            floor[class] = RELATED_LETTER;
        }

        let smoothed = |(row, seen): (&Vec<f64>, &f64)| -> Vec<f64> {
            let trust = (1.0 - CONTEXT_FREE_SHARE) * seen / (seen + HALF_TRUSTED_COUNT);
            (0..row.len())
                .map(|class| {
                    let in_context = row[class] / seen.max(1.0);
                    trust * in_context + (1.0 - trust) * alone[class] + floor[class]
                })
                .collect()
        };
        let mut table: Vec<Vec<f64>> = counts.iter().zip(&totals).map(smoothed).collect();

        // Text may have been cut in the middle of a word, at either end.
        const CUT: f64 = 0.4;
        table[EDGE] = (table[BOUNDARY].iter().zip(&alone))
            .map(|(at_start, anywhere)| (1.0 - CUT) * at_start + CUT * anywhere)
            .collect();
        for row in &mut table {
            row[EDGE] = (1.0 - CUT) * row[BOUNDARY] + CUT * alone[BOUNDARY];
        }
        table
    }
}

/// The distinct words of the sentences that are not held out, in lower case.
fn weighted_words(files: &[&str], sentences: &Sentences) -> Vec<(String, f64)> {
    let mut words: BTreeMap<String, f64> = BTreeMap::new();
    for &file in files {
        let numbered = (1..).zip(sentences[file].lines());
        let trained = numbered.filter(|(line, _)| line % HELD_OUT_EVERY != 0);
        let all_words = trained.flat_map(|(_, sentence)| sentence.split(|c| !is_letter(c)));
        for word in all_words.filter(|word| !word.is_empty()) {
            *words.entry(word.chars().map(lower).collect()).or_default() += 1.0;
        }
    }
    words.into_iter().map(|(word, count)| (word, count.powf(DAMPING))).collect()
}

fn total_weight(words: &[(String, f64)]) -> f64 {
    words.iter().map(|(_, weight)| weight).sum()
}

fn cost(probability: f64) -> u8 {
    (-8.0 * probability.log2()).round() as u8
}
