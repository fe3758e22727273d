//! Corrects what the model of text says of a word by what the model does not know: how mojibake
//! comes about, and what else people write beside prose.

use super::piece::{Cell, chars_of};
use super::screen::{ODD, Screen, WESTERN_PAIR, is_odd};
use super::traits::{Charsets, Shape, Traits};
use super::undoing::Undoing;
use super::word::{Word, is_separator};
use crate::detect::prose::{BIT, cost_of};

/// A difference of costs.
pub(super) type Gain = i32;

pub(super) const fn bits(count: i32) -> Gain {
    count * BIT as Gain
}

/// The most that a character of prose costs on average.
pub(super) const PROSE: Gain = bits(9) / 2;
/// Against a word that a writer could have meant as it stands.
pub(super) const TIDY: Gain = bits(5);
/// Against one that looks like a unit, an abbreviation or a formula, which the model takes for
/// rarer than they are: "В±", "Å²", "дБ", "√π", "CAFÉ®".
pub(super) const TECHNICAL: Gain = bits(13);
/// The gain of a word that stays whatever its neighbours are.
pub(super) const GOOD: Gain = -bits(16);
/// Against each place in a word where good characters touch damaged ones.
const GLUED: Gain = bits(6);
const GUESSED_BYTE: Gain = bits(3);
/// Against each character that becomes U+FFFD, which the model reads for nothing.
const LOST_CHAR: Gain = bits(10);
/// For the end of a text that was cut to a length inside a character.
const CUT_OFF: Gain = bits(5);
/// What a character costs in a list of letters or a row of signs, which is not prose but is meant.
const LISTED: Gain = bits(8);

/// The longest word that passes for a unit or an abbreviation.
const SHORT_WORD: usize = 5;

/// What may follow a unit: "220 В±10%", "340 Å²".
const AFTER_UNITS: [char; 3] = ['±', '²', '³'];

/// A word of a piece, as it stands and undone.
pub(super) struct Trial<'a> {
    pub word: Word,
    pub is_last: bool,
    /// The piece up to the word.
    pub before: &'a [Cell],
    pub as_is: &'a [Cell],
    pub undone: &'a [Cell],
    pub cost_as_is: Gain,
    pub cost_undone: Gain,
}

impl Trial<'_> {
    /// What mending the word gains.
    pub fn gain(&self, undoing: &Undoing) -> Gain {
        let Word { guessed, marked, short, glued, .. } = self.word;
        let by_model = self.cost_as_is
            - self.cost_undone
            - GLUED * glued.min(2) as Gain
            - GUESSED_BYTE * guessed as Gain
            - LOST_CHAR * (marked + short) as Gain;
        let gain = match undoing {
            _ if is_alphabet(self.as_is) => GOOD,
            Undoing::Utf8(misreading) => self.gain_as_utf8(by_model, misreading),
            Undoing::Utf8AsEastAsian(_) if self.has_rare_letter() => -TECHNICAL,
            Undoing::Utf8AsEastAsian(_) if self.letters().any(|c| c.is_ascii_lowercase()) => {
                by_model
            }
            // Any one character may be a name or an entry of a dictionary.
            Undoing::Utf8AsEastAsian(_) if self.letters().count() == 1 => (by_model - TIDY).min(0),
            Undoing::Utf8AsEastAsian(_) => by_model - TIDY,
            Undoing::Legacy { .. } if self.is_unit() => by_model - TECHNICAL,
            Undoing::Legacy { .. } if self.ends_in_stray_capital() || self.is_drawn_out() => {
                by_model.min(0)
            }
            Undoing::Legacy { .. } => by_model + (self.cost_as_list() - self.cost_as_is).min(0),
        };
        // Leaving out a letter always saves its cost, and a few of any bytes are UTF-8 by chance.
        let proves_nothing = !self.word.has_witness() || glued > 0 && self.would_be_odd();
        match undoing {
            Undoing::Utf8(misreading) if self.is_cut_off(misreading) => gain.max(CUT_OFF),
            _ if proves_nothing || self.is_unit() => gain.min(0),
            _ => gain,
        }
    }

    /// Typists put a Latin "i" for the Cyrillic one, so that is not odd.
    fn would_be_odd(&self) -> bool {
        let is_cyrillic = self.result().any(|c| Shape::of(c).is_cyrillic());
        is_odd(chars_of(self.undone).map(|c| if c == 'i' && is_cyrillic { 'і' } else { c }))
    }

    /// The word as it stands, without the separators after it.
    pub fn letters(&self) -> impl Iterator<Item = char> + Clone {
        chars_of(self.as_is).take_while(|&c| !is_separator(c))
    }

    /// The characters beyond ASCII that the word would have.
    pub fn result(&self) -> impl Iterator<Item = char> {
        chars_of(self.undone).filter(|c| !c.is_ascii())
    }

    /// Whether it would have a two-byte character that no single-byte charset has.
    pub fn has_rare_letter(&self) -> bool {
        self.result().any(|c| c < '\u{800}' && Shape::of(c) == Shape::Other)
    }

    pub fn is_short_and_cyrillic(&self) -> bool {
        self.letters().enumerate().all(|(at, c)| at < SHORT_WORD && Shape::of(c).is_cyrillic())
    }

    pub fn is_unit(&self) -> bool {
        let mut before = self.before.iter().rev().take(2).map(|cell| cell.c);
        let follows_number = before.find(|&c| c != ' ').is_some_and(|c| c.is_ascii_digit());
        let is_symbol = |c| Shape::of(c).is_upper() && !matches!(c, 'Â' | 'Ã');
        let has_suffix = || matches!(self.as_is, [unit, next, ..] if is_symbol(unit.c) && AFTER_UNITS.contains(&next.c));
        follows_number
            && (has_suffix() || self.is_short_and_cyrillic())
            && self.letters().count() <= 3
    }

    /// Whether the word is all that there is, or ends in the "ã" of Portuguese names, which would
    /// make a likelier Romanian word.
    pub fn is_likely_western(&self) -> bool {
        self.before.is_empty() && self.is_last || matches!(self.letters().last(), Some('ã' | 'Ã'))
    }

    /// Whether the word has one letter four times in a row, as a cry has. A row of signs would
    /// always read better.
    fn is_drawn_out(&self) -> bool {
        self.as_is.windows(4).any(|four| {
            !four[0].c.is_ascii()
                && Shape::of(four[0].c).is_letter()
                && four.iter().all(|cell| cell.c == four[0].c)
        })
    }

    /// "sÃ" is UTF-8 that was cut off, and "sĂ" is no better.
    fn ends_in_stray_capital(&self) -> bool {
        let [.., before, capital] = self.undone else { return false };
        (before.c.is_ascii_lowercase() || self.undone.len() == 2)
            && Shape::of(capital.c) == Shape::LatinUpper
    }

    fn cost_as_list(&self) -> Gain {
        if self.letters().any(|c| c.is_ascii()) {
            return self.cost_as_is;
        }
        // No list has controls, but nor are they worth more than one mistake.
        LISTED * (self.as_is.len() + 2 * usize::from(self.letters().any(char::is_control))) as Gain
    }
}

/// What a word costs between spaces, in any language.
pub(super) fn cost_alone(word: impl Iterator<Item = char>) -> Gain {
    cost_of([' '].into_iter().chain(word).chain([' '])) as Gain
}

/// Whether `word` is the nonsense that one of `charsets` makes of another legacy charset. Where
/// there is such, some of its neighbours are UTF-8 by chance.
pub(super) fn is_legacy_nonsense(word: &[Cell], charsets: Charsets) -> bool {
    let beyond_ascii = chars_of(word).filter(|c| !c.is_ascii());
    let charsets = beyond_ascii.clone().fold(charsets, |all, c| all & Traits::of(c).charsets);
    let count = beyond_ascii.count();
    if count < 3 || charsets == 0 {
        return false;
    }
    let screen = Screen::of(chars_of(word));
    let has_only_accents =
        screen.has(WESTERN_PAIR) && !chars_of(word).any(|c| c.is_ascii_alphabetic());
    (screen.has(ODD) || count > 3 && has_only_accents) && !screen.has_utf8_run
}

/// Whether the word starts with characters in their order: "àáâãäå" is no damaged "абвгде".
fn is_alphabet(word: &[Cell]) -> bool {
    let follows = |pair: &[Cell]| u32::from(pair[1].c) == u32::from(pair[0].c) + 1;
    word.get(..5).is_some_and(|start| !start[0].c.is_ascii() && start.windows(2).all(follows))
}
