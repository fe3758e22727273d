//! The cost of one word in each language of its alphabet.

use super::lanes::{
    ABBREVIATION, Alphabet, BOUNDARY, EDGE, Half, LONE, ideograph_costs, lane_cost,
};
use super::symbol::{FIRST_RANK, Kind, Symbol, UPPER};
use super::table::{ABBREVIATIONS, FIRST_ACCENTED_GREEK, RUSSIAN, TRIPLE_INDEX, TRIPLES};
use super::{BIT, Cost};

/// The most for an ASCII letter that an apostrophe parts from its word.
const CLITIC: i16 = lane_cost(5 * BIT);
/// The most for a known abbreviation: after a number, and otherwise before a full stop.
const UNIT: i16 = lane_cost(4 * BIT);
const SHORT_FORM: i16 = lane_cost(9 * BIT);
/// For a Greek word of some length in lower case that has no accent, or for one with several.
const MISACCENTED: Cost = 6 * BIT;
/// A nibble of `TRIPLES` counts in these steps from its middle.
const TRIPLE_STEP: i16 = lane_cost(BIT / 2);

/// The letters since the last character of another kind.
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub costs: Half,
    /// The classes of the last four letters, the latest in the low byte.
    recent: u32,
    /// What the triples add to the cost in Russian.
    triples: i16,
    pub length: u8,
    accents: u8,
    pub is_ascii: bool,
    pub starts_upper: bool,
    before: Kind,
}

impl Word {
    /// A longer word is scored in parts, so that its costs stay below their limit.
    pub(super) const LONGEST: u8 = 48;

    pub(super) const NONE: Word = Word {
        costs: Half::ZERO,
        recent: 0,
        triples: 0,
        length: 0,
        accents: 0,
        is_ascii: true,
        starts_upper: false,
        before: Kind::Edge,
    };

    #[inline(always)]
    pub(super) fn starting(before: Kind, letter: Symbol) -> Word {
        let (costs, starts_upper) = (Alphabet::of(letter).start, letter.form == UPPER);
        let recent = class_beside(before).into();
        let mut word = Word { costs, recent, starts_upper, before, ..Word::NONE };
        word.add(letter);
        word
    }

    /// Starts the next part of a long word.
    pub(super) fn go_on(&mut self, alphabet: &Alphabet) {
        const NO_ABBREVIATION: u8 = 5;
        (self.costs, self.triples, self.length) = (alphabet.start, 0, NO_ABBREVIATION);
    }

    #[inline(always)]
    pub(super) fn add(&mut self, letter: Symbol) {
        self.follow(letter, letter.class);
        if let Some(rank) = letter.form.checked_sub(FIRST_RANK) {
            self.costs = self.costs.plus(&ideograph_costs(rank));
        }
        self.recent = self.recent << 8 | u32::from(letter.class);
        self.length += 1;
        self.accents = self.accents.wrapping_add((letter.class >= FIRST_ACCENTED_GREEK).into());
        self.is_ascii &= letter.is_ascii();
    }

    /// Pays for `class` to come next, in the alphabet of `letter`.
    #[inline(always)]
    fn follow(&mut self, letter: Symbol, class: u8) {
        let [previous, earlier, ..] = self.recent.to_le_bytes();
        self.costs = self.costs.plus(&Alphabet::of(letter).pair(previous, class));
        if letter.kind == Kind::Cyrillic && self.length > 0 {
            self.triples += triple([earlier, previous, class]);
        }
    }

    /// Completes `costs` after the `last` letter. Returns what the word costs in every language.
    #[inline(always)]
    pub(super) fn end(&mut self, last: Symbol, after: Kind) -> Cost {
        self.follow(last, class_beside(after));
        if last.kind == Kind::Cyrillic {
            self.costs.change(RUSSIAN, |cost| cost.saturating_add(self.triples));
        }
        let by_number = matches!(self.before, Kind::Digit | Kind::AfterNumber);
        if self.length == 1 && last.kind != Kind::EastAsian {
            self.costs = self.lone_letter(last, by_number, after);
        }
        if self.length <= 4 && !self.is_ascii && (by_number || after == Kind::FullStop) {
            self.abbreviate(last.kind, if by_number { UNIT } else { SHORT_FORM });
        }
        let is_cut = self.before == Kind::Edge || after == Kind::Edge;
        let needs_accent = self.length >= 5 && last.form != UPPER && !is_cut;
        let is_misaccented = self.accents > 1 || self.accents == 0 && needs_accent;
        if last.kind == Kind::Greek && is_misaccented { MISACCENTED } else { 0 }
    }

    fn lone_letter(&self, letter: Symbol, by_number: bool, after: Kind) -> Half {
        let is_short_for =
            self.starts_upper || by_number || matches!(after, Kind::FullStop | Kind::Digit);
        let role = if is_short_for { ABBREVIATION } else { LONE };
        let alphabet = Alphabet::of(letter);
        let alone = alphabet.start.plus(&alphabet.pair(role, letter.class));
        match (self.before, after) {
            (Kind::Joiner, _) | (_, Kind::Joiner) if self.is_ascii => alone.min(&Half::all(CLITIC)),
            (Kind::Edge, _) | (_, Kind::Edge) => alone.min(&self.costs),
            _ => alone,
        }
    }

    /// Limits the cost to `most` in the languages that have the word as an abbreviation.
    fn abbreviate(&mut self, kind: Kind, most: i16) {
        let word = (kind as u8, self.recent & u32::MAX >> (8 * (4 - self.length)));
        let first = ABBREVIATIONS.partition_point(|&(kind, classes, _)| (kind, classes) < word);
        let is_it = |&&(kind, classes, _): &&(u8, u32, u8)| (kind, classes) == word;
        for &(.., lane) in ABBREVIATIONS[first..].iter().take_while(is_it) {
            self.costs.change(lane.into(), |cost| cost.min(most));
        }
    }
}

/// How much more the last of three Cyrillic classes costs in Russian than its pair says.
#[inline(always)]
fn triple(classes: [u8; 3]) -> i16 {
    const SIZE: usize = 33;
    let index = |class: u8| usize::from(TRIPLE_INDEX[usize::from(class) % TRIPLE_INDEX.len()]);
    let (first, second, third) = (index(classes[0]), index(classes[1]), index(classes[2]));
    if first.max(second).max(third) >= SIZE {
        return 0;
    }
    let at = (first * SIZE + second) * SIZE + third;
    (i16::from(TRIPLES[at / 2] >> (at % 2 * 4) & 15) - 8) * TRIPLE_STEP
}

/// The class of what stands before or after a word.
#[inline(always)]
fn class_beside(kind: Kind) -> u8 {
    if kind == Kind::Edge { EDGE } else { BOUNDARY }
}
