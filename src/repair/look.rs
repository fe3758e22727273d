//! What the look of a word says for or against its being misread UTF-8.
//!
//! A word is odd if it has neighbours that writers do not put side by side, as "fÃ¼r" has, and
//! tidy otherwise. An odd word is left to the model. A tidy one may be UTF-8 by chance, as "CAFÉ…"
//! and "groß“" are, so what it would become has to be likely too.

use super::evidence::{GOOD, Gain, TECHNICAL, TIDY, Trial, bits, cost_alone};
use super::piece::{Cell, chars_of};
use super::screen::{ODD, Recent, is_odd};
use super::sequence::in_cp1252;
use super::single_byte::Misreading;
use super::traits::Shape;
use crate::detect::prose::{Kind, Symbol};

/// Against a tidy word whose lead is plainly damage elsewhere in the piece.
const FAMILIAR: Gain = bits(2);
/// For a lead where no language has that letter, or with no other of its alphabet in the piece.
const LEAD_OUT_OF_PLACE: Gain = bits(6);
/// For each U+FFFD that turns out to stand for a byte of a sequence.
const EXPLAINED_LOSS: Gain = bits(15);
/// For each odd pair in a word of sequences. The model knows too little of rare characters to be
/// left to choose between them and nonsense that happens to be UTF-8.
const ODD_PAIR: Gain = bits(4);
/// Against a rare letter as the result of a rare mistake.
const RARE_LETTER: Gain = bits(7);
/// What a C1 control costs beyond the punctuation that it stands for.
const CONTROL: Gain = bits(4);

/// What may follow "√" in a formula, and make UTF-8 with it in MacRoman.
const RADICANDS: [char; 7] = ['π', 'µ', 'Ω', '∑', '∏', '∂', '∆'];

/// The leads in Windows-1252 that are also written before a sign: "Å²", "Ø¾", "3×½".
const SYMBOLS: [char; 3] = ['Å', 'Ø', '×'];

const CLOSING: [char; 7] = ['…', '”', '’', '»', '›', '—', '\u{A0}'];

impl Trial<'_> {
    /// What mending the word gains, given what the model alone says.
    pub fn gain_as_utf8(&self, by_model: Gain, misreading: &Misreading) -> Gain {
        let is_western = misreading.is_western();
        let is_tidy = !is_odd(chars_of(self.as_is).map(|c| misreading.shown(c)));
        let lead = self.letters().find(|&c| misreading.is_lead(c)).unwrap_or_default();
        if is_tidy && self.is_good(lead, misreading) {
            return GOOD;
        }
        let losses = chars_of(self.as_is).filter(|&c| c == char::REPLACEMENT_CHARACTER).count();
        let explained = losses.min((self.word.marked + self.word.guessed) as usize) as Gain;
        let look = if self.is_unit() || self.is_abbreviation() || self.is_root() {
            if misreading.is_known_lead(lead) && !self.is_root() { -FAMILIAR } else { -TECHNICAL }
        } else if !is_tidy {
            let most = if self.word.glued == 0 { 2 * self.word.whole } else { 0 };
            ODD_PAIR * odd_pairs(self.as_is).min(most) as Gain
        } else if explained > 0 {
            0
        } else {
            self.tidy_look(lead, misreading)
        };
        let mut gain = by_model + look + EXPLAINED_LOSS * explained;
        if is_western {
            gain +=
                controls_cost(self.undone) - if is_tidy { controls_cost(self.as_is) } else { 0 };
        } else if self.has_rare_letter() || is_odd(chars_of(self.undone)) {
            gain -= RARE_LETTER;
        }
        let is_far_fetched = has_rare_mark(self.undone) && !misreading.is_repeated_lead(lead)
            || !is_western && self.word.short >= self.word.whole.max(1);
        if self.is_root() || is_far_fetched {
            gain.min(0)
        } else if self.is_lone_rarity(is_tidy, misreading) && !misreading.is_repeated_lead(lead) {
            gain.min(-TIDY)
        } else {
            gain
        }
    }

    /// Whether the word ends the piece with the start of a character, where no letter is meant.
    pub fn is_cut_off(&self, misreading: &Misreading) -> bool {
        let Some(last) = self.undone.last().filter(|_| self.is_last && self.word.short == 1) else {
            return false;
        };
        let remnant = self.as_is.iter().skip_while(|cell| cell.source < last.source);
        let lead = remnant.clone().next().map_or(' ', |cell| cell.c);
        let follows_small_letter =
            matches!(self.undone, [.., before, _] if Shape::of(before.c).is_lower());
        let is_out_of_place = misreading.is_western()
            && (follows_small_letter && Shape::of(lead).is_upper()
                || lead == 'â' && remnant.count() > 1);
        last.c == char::REPLACEMENT_CHARACTER
            && self.word.strays == 0
            && (is_out_of_place || misreading.is_known_lead(lead) && !misreading.has_strays())
    }

    /// Whether a tidy word is beyond suspicion.
    fn is_good(&self, lead: char, misreading: &Misreading) -> bool {
        let has_ascii = self.letters().any(|c| c.is_ascii());
        let is_unlikely = || {
            let ends_capitals = self.word.guessed > 0 && self.follows_capital(lead);
            has_misfit(self.undone) || has_ascii && self.has_rare_letter() || ends_capitals
        };
        !self.word.has_witness() && has_ascii || is_unlikely() && !misreading.is_known_lead(lead)
    }

    fn tidy_look(&self, lead: char, misreading: &Misreading) -> Gain {
        let mut from_lead = self.letters().skip_while(|&c| c != lead).skip(1).map(in_cp1252);
        let (second, third) = (from_lead.next().map(Shape::of), from_lead.next().map(Shape::of));
        let is_inside = self.letters().take_while(|&c| c != lead).any(|c| Shape::of(c).is_letter());
        let has_suffix = second == Some(Shape::Suffix);
        if !misreading.is_western() {
            let is_latin = self.letters().all(|c| Shape::of(c).is_latin());
            let is_western = |c| c < '\u{180}' && Shape::of(c) != Shape::Junk || c > '\u{2000}';
            let is_acronym = self.letters().all(|c| Shape::of(c) == Shape::CyrillicUpper);
            let is_alone = || !is_latin && !is_acronym && misreading.is_amid_ascii();
            return match () {
                _ if misreading.is_known_lead(lead) => -FAMILIAR,
                _ if self.closes_capitals(lead) => -TECHNICAL,
                // "Г©" and "В°" have no other Cyrillic to keep them company.
                _ if self.result().all(is_western) && is_alone() => LEAD_OUT_OF_PLACE,
                _ if has_suffix || is_latin => -TECHNICAL,
                _ => -TIDY,
            };
        }
        let may_end_word = is_inside && second.is_none_or(|shape| !shape.is_letter());
        let is_quoted = self.word.strays > 0 && third.is_none() && second == Some(Shape::Quote);
        match lead {
            'Â' | 'Ã' if second.is_none() && !is_inside && misreading.has_strays() => -TIDY,
            'Â' | 'Ã' | 'â' if !may_end_word && !is_quoted => LEAD_OUT_OF_PLACE,
            _ if self.word.whole > 1 => ODD_PAIR,
            _ if lead == 'Â' || misreading.is_known_lead(lead) => -FAMILIAR,
            _ if self.closes_capitals(lead) => -TECHNICAL,
            'Ã' if !self.letters().any(|c| matches!(c, '®' | '™' | '“')) => -FAMILIAR,
            _ if has_suffix && (is_inside || SYMBOLS.contains(&lead)) => -TECHNICAL,
            // A capital, a sign and a small letter: "Å koda" with a no-break space.
            _ if has_suffix || !is_inside && third.is_some_and(Shape::is_lower) => ODD_PAIR,
            _ => -TIDY,
        }
    }

    /// Whether `lead` ends a word in capitals, and punctuation follows: "IRMÃ…".
    fn closes_capitals(&self, lead: char) -> bool {
        let mut rest = self.letters().skip_while(|&c| c != lead).skip(1).peekable();
        self.letters().next() != Some(lead)
            && self.follows_capital(lead)
            && rest.peek().is_some()
            && rest.all(|c| CLOSING.contains(&c))
    }

    /// Whether the last letter before `lead`, in this word or the one before, is a capital.
    fn follows_capital(&self, lead: char) -> bool {
        let own = self.letters().take_while(|&c| c != lead).last();
        let earlier = || self.before.iter().rev().nth(1).map(|cell| cell.c);
        own.or_else(earlier).is_some_and(|c| Shape::of(c).is_upper())
    }

    /// Whether the word would be one character that hardly stands alone: "×¢" is no "ע".
    fn is_lone_rarity(&self, is_tidy: bool, misreading: &Misreading) -> bool {
        let Some(c) = self.result().next().filter(|_| self.word.whole == 1) else { return false };
        let is_alone =
            chars_of(self.undone).filter(|&c| Symbol::of(c).kind.is_letter()).all(|l| l == c);
        is_alone
            && match (Symbol::of(c).kind, misreading.is_western()) {
                (Kind::Hebrew | Kind::Arabic | Kind::Mark | Kind::Junk, _) => c > '\u{A0}',
                (kind, _) if kind.is_letter() && self.has_rare_letter() => true,
                (_, true) => ('\u{590}'..'\u{800}').contains(&c),
                (Kind::Latin, false) if c > '\u{FF}' => {
                    !self.letters().any(|c| Shape::of(c).is_letter())
                }
                (_, false) => is_tidy && misreading.has_strays(),
            }
    }

    /// Cyrillic letters in mixed case, which would become a letter of another script.
    fn is_abbreviation(&self) -> bool {
        let is_foreign = |c| {
            c < '\u{2000}' && matches!(Shape::of(c), Shape::Other | Shape::Arabic | Shape::Hebrew)
        };
        self.is_short_and_cyrillic() && self.result().any(is_foreign)
    }

    fn is_root(&self) -> bool {
        let is_radicand = self.as_is.get(1).is_some_and(|cell| RADICANDS.contains(&cell.c));
        self.as_is[0].c == '√' && is_radicand && self.letters().count() <= 3
    }
}

/// What the model charges too much for controls in `word` that a later step makes punctuation.
fn controls_cost(word: &[Cell]) -> Gain {
    if chars_of(word).all(|c| in_cp1252(c) == c) {
        return 0;
    }
    (cost_alone(chars_of(word)) - cost_alone(chars_of(word).map(in_cp1252)) - CONTROL).max(0)
}

/// The kinds of the characters of `word`, each with the one before it.
fn kinds(word: &[Cell]) -> impl Iterator<Item = (char, Kind, Kind)> {
    let known = chars_of(word).filter(|&c| c != char::REPLACEMENT_CHARACTER);
    known.scan(Kind::Space, |previous, c| {
        let kind = Symbol::of(in_cp1252(c)).kind;
        Some((c, kind, core::mem::replace(previous, kind)))
    })
}

/// Whether a Latin letter of `word` has a mark that no alphabet uses.
fn has_rare_mark(word: &[Cell]) -> bool {
    let is_rare = |c| ('\u{340}'..'\u{800}').contains(&c);
    kinds(word).any(|(c, kind, before)| (before, kind) == (Kind::Latin, Kind::Mark) && is_rare(c))
}

/// Whether `word` has an unassigned character, a rare mark, or letters of two scripts in a row.
fn has_misfit(word: &[Cell]) -> bool {
    let is_misfit = |(_, kind, before): (char, Kind, Kind)| {
        kind == Kind::Junk || kind.is_letter() && before.is_letter() && kind != before
    };
    has_rare_mark(word) || kinds(word).any(is_misfit)
}

fn odd_pairs(word: &[Cell]) -> u32 {
    // A Latin "i" in a Ukrainian word is odd, but no mojibake.
    let ignores_ascii = chars_of(word).any(|c| Shape::of(c).is_cyrillic());
    let shape = |c: char| if c.is_ascii() && ignores_ascii { Shape::Gap } else { Shape::of(c) };
    let mut recent = Recent::START;
    chars_of(word).map(|c| u32::from(recent.push(shape(c)) & ODD != 0)).sum()
}
