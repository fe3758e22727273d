//! How common each ideograph, kana and Hangul syllable is.
//!
//! The training text has only the commonest. The national charsets tell the rest: each sorts its
//! characters into everyday ones and rare ones.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::pairs::cost;
use super::texts::training_text;
use crate::charset::iconv_char;

pub const IDEOGRAPHS: RangeInclusive<char> = '\u{4E00}'..='\u{9FFF}';
pub const SYLLABLES: RangeInclusive<char> = '\u{AC00}'..='\u{D7A3}';
const HIRAGANA: RangeInclusive<char> = 'ぁ'..='ゟ';
const KATAKANA: RangeInclusive<char> = 'ァ'..='ヿ';

/// A character counts by this power of its frequency.
const DAMPING: f64 = 0.8;
/// Costs of ideographs are rounded to these bits, so that a byte can stand for all languages'.
const STEPS: [f64; 6] = [7.5, 10.0, 12.5, 15.0, 18.0, 22.0];
/// Korean has few ideographs, and no text tells which.
const HANJA: u8 = 12 * 8;

/// A part of a charset, and the share of a text that is spread evenly over it.
type Level = (&'static str, RangeInclusive<u16>, f64);

const LEVELS: [(&str, [Level; 2]); 3] = [
    ("ja", [("EUC-JP", 0xB0A1..=0xCFD3, 0.15), ("EUC-JP", 0xD0A1..=0xF4A6, 0.01)]),
    ("zh-CN", [("GB2312", 0xB0A1..=0xD7F9, 0.10), ("GB2312", 0xD8A1..=0xF7FE, 0.01)]),
    ("zh-TW", [("BIG5", 0xA440..=0xC67E, 0.15), ("BIG5", 0xC940..=0xF9D5, 0.01)]),
];

/// The probability of each character of `range` among them.
fn probabilities(
    language: &str,
    range: RangeInclusive<char>,
    levels: &[Level],
    floor: f64,
) -> Vec<f64> {
    let mut counts: BTreeMap<char, f64> = range.clone().map(|c| (c, 0.0)).collect();
    for c in training_text(language).chars().filter(|c| range.contains(c)) {
        *counts.entry(c).or_default() += 1.0;
    }
    let total: f64 = counts.values().map(|count| count.powf(DAMPING)).sum();
    let trusted = 1.0 - levels.iter().map(|level| level.2).sum::<f64>();
    counts.values_mut().for_each(|count| *count = trusted * count.powf(DAMPING) / total + floor);
    for (charset, codes, share) in levels {
        let decoded = codes.clone().filter_map(|code| iconv_char(charset, &code.to_be_bytes()));
        let members: BTreeSet<char> = decoded.filter(|c| range.contains(c)).collect();
        for member in &members {
            *counts.entry(*member).or_default() += share / members.len() as f64;
        }
    }
    counts.into_values().collect()
}

/// For each ideograph, its cost in each language of East Asia.
pub fn ideograph_costs() -> Vec<[u8; 4]> {
    let rounded = |probability: f64| {
        let distance = |step: &f64| (step + probability.log2()).abs();
        let nearest = STEPS.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.map_or(u8::MAX, |bits| (8.0 * bits) as u8)
    };
    let mut costs = vec![[HANJA; 4]; IDEOGRAPHS.count()];
    for (lane, (language, levels)) in LEVELS.iter().enumerate() {
        for (row, probability) in
            costs.iter_mut().zip(probabilities(language, IDEOGRAPHS, levels, 2e-7))
        {
            row[lane] = rounded(probability);
        }
    }
    costs
}

pub fn syllable_costs() -> Vec<u8> {
    let levels = [("EUC-KR", 0xB0A1..=0xC8FE, 0.08)];
    probabilities("ko", SYLLABLES, &levels, 2e-7).into_iter().map(cost).collect()
}

/// The cost of each kana among those of its kind.
pub fn kana_costs() -> BTreeMap<char, u8> {
    let mut costs = BTreeMap::new();
    for range in [HIRAGANA, KATAKANA] {
        costs
            .extend(range.clone().zip(probabilities("ja", range, &[], 2e-4).into_iter().map(cost)));
    }
    costs
}
