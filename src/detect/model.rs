//! Measures how much a run of characters looks like text that a person wrote.
//!
//! The cost of a reading is its improbability in bits, the sum of:
//!
//! - letter pairs, in whichever language of the alphabet fits best. All languages are scored at
//!   once, a lane each, and the language may change between words at a price;
//! - the case of each word: lower, Title and CAPS are cheap, mIxEd is not;
//! - fixed costs for symbols, and for neighbours that do not belong together.
//!
//! "мир" in CP1251 reads as "ЛХП" in KOI8-R and as "ìèð" in Windows-1252: three rare pairs and
//! capitals, or three accents in a row, against three common pairs.

use super::symbol::{BIT, Cost, Kind, Symbol};
use super::table::{CYRILLIC_PAIRS, GREEK_PAIRS, LATIN_PAIRS, LATIN_STEP};

/// The classes of the pair tables that stand for no letter.
const BOUNDARY: usize = 0;
const EDGE: usize = 1;

/// What each Cyrillic language costs before any text is seen: Russian, Ukrainian, Belarusian,
/// Bulgarian, Serbian, Macedonian, Kazakh.
pub(crate) type CyrillicBits = [u8; 7];
pub(crate) const ANY_CYRILLIC: CyrillicBits = [0, 2, 4, 4, 4, 4, 3];
pub(crate) const KOI8_R_LANGUAGES: CyrillicBits = [0, 9, 9, 6, 9, 9, 9];
/// Western European, Czech, Polish, Turkish.
const LATIN_BITS: [u8; 4] = [0, 2, 2, 2];
const GREEK_BITS: [u8; 1] = [3];

/// For going on in another language, on top of twice what that language costs at the start.
const LANGUAGE_CHANGE: Cost = 5 * BIT;
/// For a Latin word next to one in another script. Halved where more than spaces part them.
const SCRIPT_CHANGE: Cost = 3 * BIT;
/// On top of that for a Latin word in lower case, which is seldom a name or an abbreviation.
const LOWER_CASE_STRANGER: Cost = 2 * BIT;
const FIRST_FOREIGN_LETTER: Cost = 6 * BIT;
const FOREIGN_WORD: Cost = 2 * BIT;
/// Rules and frames repeat one character, while words hardly ever have a letter three times.
const REPEATED_DRAWING: Cost = BIT;
const TRIPLED_LETTER: Cost = 4 * BIT;
/// For a change of case inside a word, other than after its first letter.
pub(crate) const MIXED_CASE: Cost = 11 * BIT;
/// From this cost on, a pair of characters counts as something that writers do not produce.
const ODD: Cost = 7 * BIT;

/// The running cost in each language of one alphabet.
#[derive(Clone, Copy)]
struct Languages<const N: usize> {
    costs: [Cost; N],
    start_bits: [u8; N],
    is_used: bool,
}

impl<const N: usize> Languages<N> {
    fn new(start_bits: [u8; N]) -> Self {
        Self { costs: start_bits.map(|bits| Cost::from(bits) * BIT), start_bits, is_used: false }
    }

    /// Adds the costs of a pair that ends in `class`.
    fn add(&mut self, pair: [u8; N], class: usize) {
        self.is_used = true;
        for (cost, pair) in self.costs.iter_mut().zip(pair) {
            *cost += Cost::from(pair);
        }
        if class == BOUNDARY {
            let change = self.best() + LANGUAGE_CHANGE;
            for (cost, bits) in self.costs.iter_mut().zip(self.start_bits) {
                *cost = Cost::min(*cost, change + Cost::from(bits) * 2 * BIT);
            }
        }
    }

    fn best(&self) -> Cost {
        let best = self.costs.into_iter().fold(Cost::MAX, Cost::min);
        if self.is_used { best } else { 0 }
    }
}

/// The case of the word so far.
#[derive(Clone, Copy, PartialEq)]
enum WordCase {
    NoLetters,
    Lower,
    OneCapital,
    Capitals,
}

/// Adds up the cost of one reading. Callers stop well before a million characters, so the sums
/// cannot overflow.
#[derive(Clone, Copy)]
pub(crate) struct Scorer {
    cyrillic: Languages<7>,
    latin: Languages<4>,
    greek: Languages<1>,
    fixed: Cost,
    previous: Symbol,
    last_two: [char; 2],
    last_letter: Kind,
    last_word_is_lower: bool,
    /// Only spaces have followed the last letter.
    is_same_phrase: bool,
    word_case: WordCase,
    after_capitals: bool,
    has_foreign_letters: bool,
    pairs: u32,
    cyrillic_pairs: u32,
    oddities: u32,
}

impl Scorer {
    pub(crate) fn new(cyrillic: CyrillicBits) -> Self {
        Self {
            cyrillic: Languages::new(cyrillic),
            latin: Languages::new(LATIN_BITS),
            greek: Languages::new(GREEK_BITS),
            fixed: 0,
            previous: Symbol::EDGE,
            last_two: ['\0'; 2],
            last_letter: Kind::Edge,
            last_word_is_lower: false,
            is_same_phrase: false,
            word_case: WordCase::NoLetters,
            after_capitals: false,
            has_foreign_letters: false,
            pairs: 0,
            cyrillic_pairs: 0,
            oddities: 0,
        }
    }

    #[inline(never)]
    pub(crate) fn cost(&self) -> Cost {
        self.fixed + self.cyrillic.best() + self.latin.best() + self.greek.best()
    }

    /// How many pairs of neighbours were scored: those with a character beyond ASCII.
    pub(crate) fn pairs(&self) -> u32 {
        self.pairs
    }

    /// How many of those pairs are inside Cyrillic words.
    pub(crate) fn cyrillic_pairs(&self) -> u32 {
        self.cyrillic_pairs
    }

    /// How many of those pairs, or of their characters, no writer would produce.
    pub(crate) fn oddities(&self) -> u32 {
        self.oddities
    }

    #[inline(never)]
    pub(crate) fn push(&mut self, c: char) {
        let symbol = Symbol::of(c);
        let mut own = Cost::from(symbol.bits) * BIT;
        if c == self.last_two[1] && !c.is_ascii() {
            if symbol.kind == Kind::Drawing {
                own = REPEATED_DRAWING;
            } else if c == self.last_two[0] && symbol.kind.is_letter() {
                own += TRIPLED_LETTER;
            }
        }
        self.last_two = [self.last_two[1], c];
        self.step(symbol, own);
    }

    /// Ends the text, or a stretch of it after which some is skipped.
    pub(crate) fn push_edge(&mut self) {
        self.step(Symbol::EDGE, 0);
    }

    #[inline(never)]
    fn step(&mut self, symbol: Symbol, own: Cost) {
        let previous = core::mem::replace(&mut self.previous, symbol);
        let case = self.case_cost(symbol);
        self.fixed += self.script_cost(previous.kind, symbol);
        if previous.kind.is_ascii() && symbol.kind.is_ascii() {
            return;
        }
        let joint = previous.kind.joint_bits(symbol.kind) * BIT;
        self.fixed += own + joint + case;
        self.pairs += 1;
        self.oddities += u32::from(joint >= ODD || case >= ODD || symbol.kind == Kind::Junk);

        let either_is = |kind| previous.kind == kind || symbol.kind == kind;
        let classes = |kind| (class_in(kind, previous), class_in(kind, symbol));
        if either_is(Kind::Cyrillic) {
            let (previous, class) = classes(Kind::Cyrillic);
            self.cyrillic.add(CYRILLIC_PAIRS[previous][class], class);
            self.cyrillic_pairs += u32::from(previous > EDGE && class > EDGE);
        }
        if either_is(Kind::Latin) {
            let (previous, class) = classes(Kind::Latin);
            let [a, b] = LATIN_PAIRS[previous][class];
            self.latin.add([a & 15, a >> 4, b & 15, b >> 4].map(|steps| steps * LATIN_STEP), class);
        }
        if either_is(Kind::Greek) {
            let (previous, class) = classes(Kind::Greek);
            self.greek.add(GREEK_PAIRS[previous][class], class);
        }
        if symbol.kind == Kind::Foreign && previous.kind != Kind::Foreign {
            let is_first = !core::mem::replace(&mut self.has_foreign_letters, true);
            self.fixed += FOREIGN_WORD + if is_first { FIRST_FOREIGN_LETTER } else { 0 };
        }
    }

    fn case_cost(&mut self, symbol: Symbol) -> Cost {
        use WordCase::*;
        if !symbol.kind.is_letter() {
            if matches!(self.word_case, Lower | Capitals) {
                self.after_capitals = self.word_case == Capitals;
            }
            self.word_case = NoLetters;
            return 0;
        }
        let (next, cost) = match (self.word_case, symbol.is_upper, self.after_capitals) {
            (NoLetters, false, false) => (Lower, BIT / 2),
            (NoLetters, false, true) => (Lower, 2 * BIT),
            (NoLetters, true, false) => (OneCapital, 2 * BIT),
            (NoLetters, true, true) => (OneCapital, BIT / 4),
            (OneCapital, false, false) => (Lower, BIT / 2),
            (OneCapital, false, true) => (Lower, 2 * BIT),
            (OneCapital, true, false) => (Capitals, BIT + BIT / 4),
            (OneCapital, true, true) => (Capitals, BIT / 4),
            (Lower, false, _) => (Lower, 0),
            (Capitals, true, _) => (Capitals, 0),
            (Lower, true, _) => (OneCapital, MIXED_CASE),
            (Capitals, false, _) => (Lower, MIXED_CASE),
        };
        self.word_case = next;
        cost
    }

    fn script_cost(&mut self, previous: Kind, symbol: Symbol) -> Cost {
        let kind = symbol.kind;
        if !kind.is_letter() {
            self.is_same_phrase &= kind == Kind::Space;
            return 0;
        }
        let is_same_phrase = core::mem::replace(&mut self.is_same_phrase, true);
        let last = core::mem::replace(&mut self.last_letter, kind);
        let is_latin = |kind| matches!(kind, Kind::AsciiLetter | Kind::Latin);
        if previous.is_letter() {
            return 0;
        }
        let last_is_lower = core::mem::replace(&mut self.last_word_is_lower, !symbol.is_upper);
        let latin_is_lower = if is_latin(kind) { !symbol.is_upper } else { last_is_lower };
        match (is_same_phrase, latin_is_lower) {
            _ if !last.is_letter() || is_latin(last) == is_latin(kind) => 0,
            (true, true) => SCRIPT_CHANGE + LOWER_CASE_STRANGER,
            (true, false) => SCRIPT_CHANGE,
            (false, _) => SCRIPT_CHANGE / 2,
        }
    }
}

/// The row or column of `symbol` in the pair table of `alphabet`.
fn class_in(alphabet: Kind, symbol: Symbol) -> usize {
    match symbol.kind {
        Kind::Edge => EDGE,
        Kind::AsciiLetter if alphabet == Kind::Latin => symbol.class.into(),
        kind if kind == alphabet => symbol.class.into(),
        _ => BOUNDARY,
    }
}
