//! Adds up the cost of a text, a character at a time.

use super::lanes::{Alphabet, Half, Lanes, lane_cost};
use super::symbol::{Kind, LOWER, Symbol, UPPER};
use super::table::{ANY_LANGUAGE, ENGLISH, HABITS};
use super::word::Word;
use super::{BIT, Cost};

/// For a word of another language, on top of what that language costs at the start.
const BORROWED_WORD: i16 = lane_cost(8 * BIT);
/// For an English word, which text in any language has.
const ENGLISH_WORD: i16 = lane_cost(2 * BIT);
/// The most for a word in ASCII where the language has another script.
const ASCII_WORD: i16 = lane_cost(4 * BIT);
/// For going on in another language, on top of what that language costs at the start.
const LANGUAGE_CHANGE: i16 = lane_cost(20 * BIT);
/// For a change of case inside a word, other than after its first letter.
const MIXED_CASE: Cost = 11 * BIT;
const CAMEL_CASE: Cost = 5 * BIT;
/// For the Latin "i" that typists put for the Cyrillic one.
const LATIN_I: u8 = 6 * BIT as u8;
/// What box drawing costs less if it continues the lines before it, and more if it does not.
const JOINED_DRAWING: Cost = 5 * BIT;
const BROKEN_DRAWING: Cost = 6 * BIT;
/// For a quotation mark after a word where none has come before one.
const UNOPENED_QUOTE: Cost = 5 * BIT;
const QUOTE_IN_WORD: Cost = 9 * BIT;
const DASH_IN_WORD: Cost = 3 * BIT;
const LEADING_APOSTROPHE: Cost = 9 * BIT;
/// For a sign that follows itself.
const REPEATED_SIGN: Cost = 2 * BIT;
/// On top of its own, for such a letter in a script whose pairs are not known.
const DOUBLED_LETTER: Cost = 3 * BIT;
/// From this cost on, two neighbours count as something that writers do not produce.
const ODD: Cost = 7 * BIT;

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
    last: char,
    /// The previous character directly follows a word.
    touches_word: bool,
    /// A quotation has been opened.
    is_quoting: bool,
    after_capitals: bool,
    oddities: u32,
}

impl Scorer {
    /// For text in any language.
    pub(crate) fn new() -> Self {
        Self::expecting(&ANY_LANGUAGE)
    }

    pub(crate) const fn expecting(priors: &'static Lanes) -> Self {
        Self {
            priors,
            behind: *priors,
            word: Word::NONE,
            cost: 0,
            previous: Symbol::separator(Kind::Edge),
            last: '\0',
            touches_word: false,
            is_quoting: false,
            after_capitals: false,
            oddities: 0,
        }
    }

    /// Scores stretches of ASCII for what they say of the language; `None` if they have no word.
    pub(crate) fn of_context(stretches: [&[u8]; 2]) -> Option<Self> {
        static NO_PREFERENCE: Lanes = [Half::ZERO; 2];
        if !stretches.iter().any(|stretch| stretch.iter().any(u8::is_ascii_alphabetic)) {
            return None;
        }
        let mut scorer = Self::expecting(&NO_PREFERENCE);
        for stretch in stretches {
            stretch.iter().for_each(|&byte| scorer.push(byte.into()));
            scorer.finish();
        }
        Some(scorer)
    }

    /// The cost so far. The letters of a word count once it has ended.
    pub(crate) fn cost(&self) -> Cost {
        self.cost
    }

    /// How many characters, or pairs of neighbours, no writer would produce.
    pub(crate) fn oddities(&self) -> u32 {
        self.oddities
    }

    #[inline(always)]
    pub(crate) fn add_cost(&mut self, cost: Cost) {
        self.cost = self.cost.saturating_add(cost);
    }

    pub(crate) fn set_cost(&mut self, cost: Cost) {
        self.cost = cost;
    }

    pub(crate) fn limit_cost(&mut self, most: Cost) {
        self.cost = self.cost.min(most);
    }

    /// Takes in what other words of the same text have told `other` about the language.
    pub(crate) fn learn_from(&mut self, other: &Scorer) {
        self.weigh(&other.behind);
    }

    #[inline(never)]
    pub(crate) fn push(&mut self, c: char) {
        self.push_as(c, Symbol::of(c));
    }

    /// Scores `c` as `symbol`.
    #[inline(always)]
    pub(crate) fn push_as(&mut self, c: char, symbol: Symbol) {
        let last = core::mem::replace(&mut self.last, c);
        if symbol.kind == self.previous.kind && symbol.kind.has_alphabet() {
            self.continue_word(symbol);
        } else if c == last && self.may_repeat(symbol) {
            self.add_cost(REPEATED_SIGN.min(symbol.cost.into()));
        } else {
            self.add_cost(if c == last && symbol.kind == Kind::Foreign {
                DOUBLED_LETTER
            } else {
                0
            });
            self.change_kind(symbol);
        }
    }

    /// Whether `symbol` is a sign of which there are rows. "men³³" is a doubled letter misread.
    #[inline(always)]
    fn may_repeat(&self, symbol: Symbol) -> bool {
        let is_suffix = self.touches_word && matches!(symbol.kind, Kind::Closing | Kind::Joiner);
        !symbol.kind.is_letter() && symbol.kind != Kind::Junk && (!is_suffix || self.last == '…')
    }

    /// Ends the text, which may have been cut inside a word.
    pub(crate) fn finish(&mut self) {
        self.end_before(Kind::Edge);
    }

    /// Ends a stretch of the text before a character of this kind.
    #[inline(never)]
    pub(crate) fn end_before(&mut self, kind: Kind) {
        if self.previous.kind.has_alphabet() {
            self.end_word(kind);
        }
        self.add_cost(self.previous.joint(Symbol::separator(kind)));
        self.resume_after(kind);
    }

    /// Goes on at another place of the text, which follows a character of this kind.
    #[inline(always)]
    pub(crate) fn resume_after(&mut self, kind: Kind) {
        debug_assert!(!kind.is_letter());
        (self.previous, self.last) = (Symbol::separator(kind), '\0');
    }

    #[inline(always)]
    fn continue_word(&mut self, letter: Symbol) {
        let previous = core::mem::replace(&mut self.previous, letter);
        if previous.form ^ letter.form == LOWER ^ UPPER && letter.has_case() {
            let is_title = self.word.length == 1 && previous.form == UPPER;
            let is_code = previous.is_ascii() && letter.is_ascii();
            if !is_title {
                self.add_cost(if is_code { CAMEL_CASE } else { MIXED_CASE });
                self.oddities += u32::from(!is_code);
            }
        }
        if self.word.length == Word::LONGEST {
            self.weigh_word(Alphabet::of(letter));
            self.word.go_on(Alphabet::of(letter));
        }
        self.word.add(letter);
        self.add_cost(letter.cost.into());
    }

    #[inline(never)]
    fn change_kind(&mut self, mut symbol: Symbol) {
        let previous = self.previous;
        if previous.kind.is_letter() {
            if symbol.kind == Kind::Mark && symbol.class == previous.kind as u8 {
                return self.add_cost(symbol.cost.into());
            }
            if previous.kind == Kind::Cyrillic && self.last == 'i' {
                return self.push_as('і', Symbol { cost: LATIN_I, ..Symbol::of('і') });
            }
            if previous.kind.has_alphabet() {
                self.end_word(symbol.kind);
            }
        }
        let is_spaced_letter = symbol.kind.is_letter() && symbol.kind != Kind::EastAsian;
        let joint = match (previous.kind, self.touches_word) {
            (Kind::Quote, true) if is_spaced_letter => QUOTE_IN_WORD,
            (Kind::Gap, true) if is_spaced_letter => DASH_IN_WORD,
            (Kind::Joiner, false) if is_spaced_letter => LEADING_APOSTROPHE,
            _ => previous.joint(symbol),
        };
        self.touches_word = previous.kind.is_letter();
        self.oddities += u32::from(joint >= ODD || symbol.kind == Kind::Junk);
        let own = if symbol.kind.has_alphabet() {
            self.word = Word::starting(previous.kind, symbol);
            symbol.cost.into()
        } else {
            self.sign_cost(previous, symbol)
        };
        self.add_cost(joint + own);
        if (previous.kind, symbol.kind) == (Kind::Digit, Kind::Space) {
            symbol.kind = Kind::AfterNumber;
        }
        self.previous = symbol;
    }

    /// What a character outside the alphabets costs after `previous`, their joint aside.
    #[inline(always)]
    fn sign_cost(&mut self, previous: Symbol, sign: Symbol) -> Cost {
        let own = Cost::from(sign.cost);
        let after_word = previous.kind.is_letter();
        match (previous.kind, sign.kind) {
            (Kind::Bar | Kind::Drawing, Kind::Bar | Kind::Drawing) => {
                let joins = previous.class & 15 == sign.class >> 4 && sign.class >> 4 != 0;
                if joins {
                    own.saturating_sub(JOINED_DRAWING).max(BIT)
                } else {
                    own + BROKEN_DRAWING
                }
            }
            (_, Kind::Bar | Kind::Drawing) => own,
            (_, Kind::Mark) if after_word => own + ODD,
            (_, Kind::Mark) => own,
            (_, Kind::Quote) if after_word && !self.is_quoting => own + UNOPENED_QUOTE,
            _ => {
                self.is_quoting |= matches!(sign.kind, Kind::Quote | Kind::Opening);
                if let Some(habit) = sign.class.checked_sub(1) {
                    self.weigh(&HABITS[usize::from(habit)]);
                }
                own
            }
        }
    }

    #[inline(always)]
    fn end_word(&mut self, after: Kind) {
        let last = self.previous;
        let cost = self.word.end(last, after) + self.case_cost(last);
        self.add_cost(cost);
        self.weigh_word(Alphabet::of(last));
    }

    /// What the case of the word that ends in `last` costs, changes inside it aside.
    #[inline(always)]
    fn case_cost(&mut self, last: Symbol) -> Cost {
        if !last.has_case() {
            return 0;
        }
        let is_capitals = self.word.starts_upper && last.form == UPPER;
        if is_capitals && self.word.length == 1 {
            return if self.after_capitals { BIT / 4 } else { 2 * BIT };
        }
        let after_capitals = core::mem::replace(&mut self.after_capitals, is_capitals);
        match (after_capitals, is_capitals, self.word.starts_upper) {
            (false, false, false) | (true, true, _) => BIT / 4,
            (true, false, false) => 2 * BIT,
            (_, false, true) => 2 * BIT + BIT / 2,
            (false, true, _) => 3 * BIT,
        }
    }

    /// Adds the word to each language, as its own or as a borrowed one.
    #[inline(always)]
    fn weigh_word(&mut self, alphabet: &Alphabet) {
        let costs = &self.word.costs;
        let as_borrowed = costs.plus(&self.priors[alphabet.half]).least();
        let mut borrowed = [as_borrowed.saturating_add(BORROWED_WORD); 2];
        if self.word.is_ascii {
            borrowed[0] = borrowed[0].min(costs.lane(ENGLISH).saturating_add(ENGLISH_WORD));
            borrowed[1] = borrowed[0].min(costs.least().saturating_add(ASCII_WORD));
        }
        let [latin, others] = [Half::all(borrowed[0]), Half::all(borrowed[1])];
        let is_latin = alphabet.half == 0;
        self.weigh(&if is_latin { [latin.min(costs), others] } else { [latin, others.min(costs)] });
    }

    /// Adds a cost to each language.
    #[inline(always)]
    fn weigh(&mut self, costs: &Lanes) {
        let sums = [self.behind[0].plus(&costs[0]), self.behind[1].plus(&costs[1])];
        let least = sums[0].min(&sums[1]).least().max(0);
        let (lead, change) = (Half::all(-least), Half::all(LANGUAGE_CHANGE));
        self.behind[0] = sums[0].plus(&lead).min(&self.priors[0].plus(&change));
        self.behind[1] = sums[1].plus(&lead).min(&self.priors[1].plus(&change));
        self.add_cost(least.unsigned_abs().into());
    }
}
