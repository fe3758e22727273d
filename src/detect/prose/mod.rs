//! Measures how much a run of characters looks like something that a person wrote.
//!
//! The cost of a text is its improbability in bits, the sum of:
//!
//! - letter pairs, in whichever language fits best. All languages are scored at once, a lane each.
//!   A word may be borrowed from another language, and the language may change, each at a price;
//! - the case of each word: lower, Title and CAPS are cheap, mIxEd is not;
//! - fixed costs for signs, and for neighbours that do not belong together.
//!
//! "мир" in CP1251 reads as "ЛХП" in KOI8-R and as "ìèð" in Windows-1252: rare pairs and capitals,
//! or accents that no one language has, against common pairs.

#[rustfmt::skip]
mod table;
mod lanes;
mod symbol;

pub(crate) use lanes::{Half, Lanes};
pub(crate) use symbol::{Kind, Symbol};

use lanes::{ABBREVIATION, Alphabet, BOUNDARY, EDGE, LONE, ideograph_costs, lane_cost};
use symbol::{CASELESS, FIRST_RANK, LOWER, UPPER};
use table::{ALPHABETS, ANY_LANGUAGE, ENGLISH, HABITS, LAST_ASCII_CLASS};

/// Improbability, in eighths of a bit.
pub(crate) type Cost = u32;

/// One bit of [`Cost`]: half as likely.
pub(crate) const BIT: Cost = 8;

/// For a word of another language, on top of what that language costs at the start.
const BORROWED_WORD: i16 = lane_cost(7 * BIT);
/// For an English word, which text in any language has.
const ENGLISH_WORD: i16 = lane_cost(3 * BIT);
/// The most for a word in ASCII where the language has another script.
const ASCII_WORD: i16 = lane_cost(4 * BIT);
/// For going on in another language, on top of what that language costs at the start.
const LANGUAGE_CHANGE: i16 = lane_cost(20 * BIT);
/// The most for an ASCII letter that an apostrophe parts from its word.
const CLITIC: i16 = lane_cost(5 * BIT);
/// For a change of case inside a word, other than after its first letter.
const MIXED_CASE: Cost = 11 * BIT;
const CAMEL_CASE: Cost = 5 * BIT;
/// For box drawing that continues the lines before it, and on top of its own for any that does not.
const JOINED_DRAWING: Cost = 2 * BIT;
const BROKEN_DRAWING: Cost = 6 * BIT;
/// For a sign that follows itself.
const REPEATED_SIGN: Cost = 2 * BIT;
/// From this cost on, two neighbours count as something that writers do not produce.
const ODD: Cost = 7 * BIT;
/// A longer word is scored in parts, so that its lanes stay below their limit.
const LONGEST_WORD: u8 = 48;

/// The letters since the last character of another kind.
#[derive(Clone, Copy)]
struct Word {
    costs: Half,
    length: u8,
    is_ascii: bool,
    starts_upper: bool,
    before: Kind,
}

/// Adds up the cost of one text. The sum saturates, after some ten million characters at least.
#[derive(Clone, Copy)]
pub(crate) struct Scorer {
    /// What each language costs before any text is seen.
    priors: &'static Lanes,
    /// How far each language is behind the best one.
    behind: Lanes,
    word: Word,
    cost: Cost,
    previous: Symbol,
    after_capitals: bool,
    oddities: u32,
}

impl Scorer {
    /// For text in any language.
    pub(crate) fn new() -> Self {
        Self::expecting(&ANY_LANGUAGE)
    }

    pub(crate) const fn expecting(priors: &'static Lanes) -> Self {
        let (costs, before) = (Half::ZERO, Kind::Edge);
        Self {
            priors,
            behind: *priors,
            word: Word { costs, length: 0, is_ascii: true, starts_upper: false, before },
            cost: 0,
            previous: Symbol::EDGE,
            after_capitals: false,
            oddities: 0,
        }
    }

    /// The cost so far. The letters of a word count once it has ended.
    pub(crate) fn cost(&self) -> Cost {
        self.cost
    }

    /// How many characters, or pairs of neighbours, no writer would produce.
    pub(crate) fn oddities(&self) -> u32 {
        self.oddities
    }

    /// The alphabet of the language that fits best.
    pub(crate) fn script(&self) -> Kind {
        let lead = |alphabet: &Alphabet| self.behind[alphabet.half].plus(&alphabet.start).least();
        let scripts = Kind::ALL.into_iter().zip(&ALPHABETS);
        scripts.min_by_key(|(_, alphabet)| lead(alphabet)).map_or(Kind::Latin, |(kind, _)| kind)
    }

    pub(crate) fn add_cost(&mut self, cost: Cost) {
        self.cost = self.cost.saturating_add(cost);
    }

    #[inline(never)]
    pub(crate) fn push(&mut self, c: char) {
        self.push_symbol(Symbol::of(c));
    }

    /// Ends the text, which may have been cut inside a word.
    pub(crate) fn finish(&mut self) {
        self.push_symbol(Symbol::EDGE);
    }

    /// Goes on at another place of the text, which follows a character of this kind.
    pub(crate) fn resume_after(&mut self, kind: Kind) {
        debug_assert!(!self.previous.kind.has_alphabet() && !kind.is_letter());
        self.previous = Symbol::separator(kind);
    }

    /// Takes in what other words of the same text have told `other` about the language.
    pub(crate) fn learn_from(&mut self, other: &Scorer) {
        self.weigh(&other.behind);
    }

    #[inline(always)]
    pub(crate) fn push_symbol(&mut self, symbol: Symbol) {
        let previous = self.previous;
        if symbol.kind == previous.kind && symbol.kind.has_alphabet() {
            self.continue_word(previous, symbol);
        } else {
            self.change_kind(previous, symbol);
        }
    }

    #[inline(always)]
    fn continue_word(&mut self, previous: Symbol, letter: Symbol) {
        let is_title = self.word.length == 1 && previous.form == UPPER;
        if previous.form ^ letter.form == LOWER ^ UPPER
            && letter.kind != Kind::EastAsian
            && !is_title
        {
            let is_code = is_ascii(previous) && is_ascii(letter);
            self.add_cost(if is_code { CAMEL_CASE } else { MIXED_CASE });
            self.oddities += u32::from(!is_code);
        }
        if self.word.length == LONGEST_WORD {
            let alphabet = alphabet_of(letter);
            self.weigh_word(alphabet);
            (self.word.costs, self.word.length) = (alphabet.start, 2);
        }
        self.add_letter(previous.class, letter);
    }

    #[inline(always)]
    fn add_letter(&mut self, previous_class: u8, letter: Symbol) {
        let word = &mut self.word;
        word.costs = word.costs.plus(&alphabet_of(letter).pair(previous_class, letter.class));
        if let Some(rank) = letter.form.checked_sub(FIRST_RANK) {
            word.costs = word.costs.plus(&ideograph_costs(rank));
        }
        word.length += 1;
        word.is_ascii &= is_ascii(letter);
        self.previous = letter;
        self.add_cost(letter.cost.into());
    }

    #[inline(never)]
    fn change_kind(&mut self, previous: Symbol, mut symbol: Symbol) {
        if symbol.kind == Kind::Mark && symbol.class == previous.kind as u8 {
            return self.add_cost(symbol.cost.into());
        }
        if previous.kind.has_alphabet() {
            self.end_word(previous, symbol.kind);
        }
        let is_identifier = is_ascii(previous) && symbol.kind == Kind::Digit
            || is_ascii(symbol) && previous.kind == Kind::Digit;
        let joint = if is_identifier { 0 } else { previous.kind.joint(symbol.kind) };
        if symbol == previous && !symbol.kind.is_letter() && symbol.kind != Kind::Junk {
            return self.add_cost(REPEATED_SIGN.min(symbol.cost.into()));
        }
        self.add_cost(joint);
        self.oddities += u32::from(joint >= ODD || symbol.kind == Kind::Junk);
        if symbol.kind.has_alphabet() {
            return self.start_word(previous.kind, symbol);
        }
        let mut cost = Cost::from(symbol.cost);
        match (previous.kind, symbol.kind) {
            (Kind::Digit, Kind::Space) => symbol.kind = Kind::AfterNumber,
            (Kind::Bar | Kind::Drawing, Kind::Bar | Kind::Drawing) => {
                let joins = previous.class & 15 == symbol.class >> 4 && symbol.class >> 4 != 0;
                cost = if joins { JOINED_DRAWING } else { cost + BROKEN_DRAWING };
            }
            (_, Kind::Bar | Kind::Drawing) => {}
            (_, Kind::Mark) => cost += previous.kind.is_letter().then_some(ODD).unwrap_or(0),
            _ if symbol.class != 0 => self.weigh(&HABITS[usize::from(symbol.class) - 1]),
            _ => {}
        }
        self.add_cost(cost);
        self.previous = symbol;
    }

    #[inline(always)]
    fn start_word(&mut self, before: Kind, letter: Symbol) {
        let (costs, starts_upper) = (alphabet_of(letter).start, letter.form == UPPER);
        self.word = Word { costs, length: 0, is_ascii: true, starts_upper, before };
        self.add_letter(class_beside(before), letter);
    }

    #[inline(always)]
    fn end_word(&mut self, last: Symbol, after: Kind) {
        let alphabet = alphabet_of(last);
        let word = &mut self.word;
        word.costs = word.costs.plus(&alphabet.pair(last.class, class_beside(after)));
        if word.length == 1 && last.kind != Kind::EastAsian {
            let by_number = matches!(word.before, Kind::Digit | Kind::AfterNumber);
            let is_short_for =
                word.starts_upper || by_number || matches!(after, Kind::FullStop | Kind::Digit);
            let role = if is_short_for { ABBREVIATION } else { LONE };
            let alone = alphabet.start.plus(&alphabet.pair(role, last.class));
            word.costs = match (word.before, after) {
                (Kind::Joiner, _) | (_, Kind::Joiner) if word.is_ascii => {
                    alone.min(&Half::all(CLITIC))
                }
                (Kind::Edge, _) | (_, Kind::Edge) => alone.min(&word.costs),
                _ => alone,
            };
        }
        let case = self.case_cost(last);
        self.add_cost(case);
        self.weigh_word(alphabet);
    }

    /// What the case of the word that ends in `last` costs, changes inside it aside.
    #[inline(always)]
    fn case_cost(&mut self, last: Symbol) -> Cost {
        if last.form == CASELESS || last.form >= FIRST_RANK {
            return 0;
        }
        let is_capitals = self.word.starts_upper && last.form == UPPER;
        if is_capitals && self.word.length == 1 {
            return if self.after_capitals { BIT / 4 } else { 2 * BIT };
        }
        let after_capitals = core::mem::replace(&mut self.after_capitals, is_capitals);
        match (after_capitals, is_capitals, self.word.starts_upper) {
            (false, false, false) | (true, true, _) => BIT / 2,
            (true, false, false) => 2 * BIT,
            (_, false, true) => 2 * BIT + BIT / 2,
            (false, true, _) => 3 * BIT + BIT / 2,
        }
    }

    /// Adds the word to each language, as its own or as a borrowed one.
    #[inline(always)]
    fn weigh_word(&mut self, alphabet: &Alphabet) {
        let costs = &self.word.costs;
        let as_borrowed = costs.plus(&self.priors[alphabet.half]).least();
        let mut borrowed = [as_borrowed.saturating_add(BORROWED_WORD); 2];
        if self.word.is_ascii {
            borrowed[0] = borrowed[0].min(costs.0[ENGLISH].saturating_add(ENGLISH_WORD));
            borrowed[1] = borrowed[0].min(costs.least().saturating_add(ASCII_WORD));
        }
        let mut lanes = borrowed.map(Half::all);
        lanes[alphabet.half] = lanes[alphabet.half].min(costs);
        self.weigh(&lanes);
    }

    /// Adds a cost to each language.
    #[inline(always)]
    fn weigh(&mut self, costs: &Lanes) {
        let sums = [self.behind[0].plus(&costs[0]), self.behind[1].plus(&costs[1])];
        let least = sums[0].min(&sums[1]).least();
        for (half, sum) in sums.iter().enumerate() {
            let afresh = self.priors[half].plus(&Half::all(LANGUAGE_CHANGE));
            self.behind[half] = sum.plus(&Half::all(-least)).min(&afresh);
        }
        self.add_cost(least.unsigned_abs().into());
    }
}

/// The cost of a whole text.
pub(crate) fn cost_of(text: impl IntoIterator<Item = char>) -> Cost {
    let mut scorer = Scorer::new();
    text.into_iter().for_each(|c| scorer.push(c));
    scorer.finish();
    scorer.cost()
}

#[inline(always)]
fn alphabet_of(letter: Symbol) -> &'static Alphabet {
    &ALPHABETS[letter.kind as usize]
}

#[inline(always)]
fn is_ascii(symbol: Symbol) -> bool {
    symbol.kind == Kind::Latin && symbol.class <= LAST_ASCII_CLASS
}

/// The class of what stands before or after a word.
#[inline(always)]
fn class_beside(kind: Kind) -> u8 {
    if kind == Kind::Edge { EDGE } else { BOUNDARY }
}
