//! Undoes UTF-8 that was read in a single-byte charset. Where a sequence lacks bytes, the rest of
//! the piece tells whether it is one at all.

use core::cell::OnceCell;

use super::piece::{Cell, Cells, chars_of};
use super::screen::is_odd;
use super::sequence::{Sequence, State, byte_of, in_cp1252, marks_loss};
use super::traits::Shape;
use super::word::{Word, is_separator};
use crate::charset::Charset;
use crate::detect::prose::{BIT, cost_of};

/// How many characters on either side tell whether "à" ends its word.
const CONTEXT: usize = 16;

/// What the piece as a whole shows.
#[derive(Default)]
struct Survey {
    /// The leads of sequences that no writer would produce; see [`lead_bit`].
    leads: u32,
    /// The leads of more than one sequence.
    repeated_leads: u32,
    has_strays: bool,
    has_ascii_words: bool,
    /// Some `A0` has survived, so a space stands for none.
    has_a0: bool,
}

/// Neighbouring leads share a bit, as an alphabet takes two: `D0` and `D1` for Cyrillic.
fn lead_bit(lead: u8) -> u32 {
    1 << (lead / 2 % 32)
}

pub(super) struct Misreading<'a> {
    cells: &'a [Cell],
    read_as: Charset,
    survey: OnceCell<Survey>,
}

impl<'a> Misreading<'a> {
    pub fn new(cells: &'a [Cell], read_as: Charset) -> Self {
        Self { cells, read_as, survey: OnceCell::new() }
    }

    fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| {
            let (mut survey, mut at, mut bare_leads, mut seen_leads) = (Survey::default(), 0, 0, 0);
            while let Some(cell) = self.cells.get(at) {
                let Some(found) = Sequence::first_of(&self.cells[at..], self.read_as) else {
                    survey.has_strays |= !cell.c.is_ascii() && !marks_loss(cell.c);
                    survey.has_ascii_words |= cell.c.is_ascii_alphanumeric();
                    at += 1;
                    continue;
                };
                let end = at + found.len;
                if found.state == State::Whole {
                    let around = &self.cells[at.saturating_sub(1)..self.cells.len().min(end + 1)];
                    survey.repeated_leads |= seen_leads & lead_bit(found.lead);
                    seen_leads |= lead_bit(found.lead);
                    let around = chars_of(around).map(|c| self.shown(c));
                    if survey.leads & lead_bit(found.lead) == 0 && is_odd(around) {
                        survey.leads |= lead_bit(found.lead);
                    }
                    survey.has_a0 |= chars_of(&self.cells[at + 1..end]).any(|c| c == '\u{A0}');
                }
                if found.is_bare() && found.state == State::Short {
                    bare_leads |= lead_bit(found.lead);
                }
                at = end;
            }
            survey.has_strays |= bare_leads & !survey.leads != 0;
            survey
        })
    }

    /// Whether the charset is Windows-1252, or differs from it in a few letters.
    pub fn is_western(&self) -> bool {
        use Charset::*;
        matches!(self.read_as, Cp1252 | Cp1254 | Iso8859_9 | Iso8859_15)
    }

    /// `c` as it would be if the charset was not Latin-1, but Windows-1252.
    pub fn shown(&self, c: char) -> char {
        if self.is_western() { in_cp1252(c) } else { c }
    }

    /// The bit of the lead that was read as `c`, or 0.
    fn lead_bit_of(&self, c: char) -> u32 {
        byte_of(c, self.read_as).filter(|&lead| lead >= 0xC2).map_or(0, lead_bit)
    }

    pub fn is_lead(&self, c: char) -> bool {
        self.lead_bit_of(c) != 0
    }

    /// Whether the piece has plainly damaged characters that start as `c` does.
    pub fn is_known_lead(&self, c: char) -> bool {
        self.survey().leads & self.lead_bit_of(c) != 0
    }

    /// Whether it has several sequences that start as `c` does.
    pub fn is_repeated_lead(&self, c: char) -> bool {
        self.survey().repeated_leads & self.lead_bit_of(c) != 0
    }

    /// Whether it has ASCII letters or digits, and nothing else but sequences.
    pub fn is_amid_ascii(&self) -> bool {
        self.survey().has_ascii_words && !self.has_strays()
    }

    /// Whether the piece has a character beyond ASCII that cannot be damage of this kind.
    pub fn has_strays(&self) -> bool {
        self.survey().has_strays
    }

    /// Appends what the letters at `start` were.
    pub fn undo_word(&self, start: usize, out: &mut Cells) -> Word {
        let len_before = out.len();
        let word = self.read_word(start, true, out);
        if word.glued == 0 || word.marked + word.short == 0 {
            return word;
        }
        // Among good characters, what looks like the rest of a sequence is good too.
        out.truncate(len_before);
        self.read_word(start, false, out)
    }

    fn read_word(&self, start: usize, takes_remnants: bool, out: &mut Cells) -> Word {
        let mut word = Word { end: start, ..Word::default() };
        while let Some(&cell) = self.cells.get(word.end).filter(|cell| !is_separator(cell.c)) {
            let found = Sequence::first_of(&self.cells[word.end..], self.read_as)
                .map(|found| self.check_guess(found, word.end, out))
                .filter(|found| match found.state {
                    _ if found.is_bare() => takes_remnants && self.is_remnant(found, word.end, out),
                    State::Short => takes_remnants,
                    // "vä�šine" has lost a letter, and holds no ideograph.
                    State::Marked if (0xE3..=0xED).contains(&found.lead) => {
                        !out.last().is_some_and(|cell| cell.c.is_ascii_lowercase())
                            || self.survey().leads != 0
                    }
                    _ => true,
                });
            let Some(sequence) = found else {
                if !cell.c.is_ascii() && !marks_loss(cell.c) {
                    word.strays += 1;
                    word.glued += u32::from(!Shape::of(cell.c).is_neutral());
                }
                word.end += 1;
                out.push(cell);
                continue;
            };
            *match sequence.state {
                State::Whole => &mut word.whole,
                State::Guessed => &mut word.guessed,
                State::Marked => &mut word.marked,
                State::Short => &mut word.short,
            } += 1;
            word.met_cesu8 |= sequence.is_cesu8();
            word.end += sequence.len;
            out.push(Cell { c: sequence.c, ..cell });
        }
        word
    }

    /// Holds a guessed byte against the characters around it.
    #[inline]
    fn check_guess(&self, found: Sequence, at: usize, before: &[Cell]) -> Sequence {
        if found.state != State::Guessed {
            return found;
        }
        let follows_small_letter = before.last().is_some_and(|cell| Shape::of(cell.c).is_lower());
        let is_space = chars_of(&self.cells[at..at + found.len]).any(|c| c == ' ');
        let lost = || Sequence::lost(&self.cells[at..], self.read_as, found.lead);
        match found.c {
            // Two spaces in a row are often made one.
            'à' if ends_word(before, &self.cells[at + 2..]) => Sequence { len: 1, ..found },
            'à' | '\u{A0}' => found,
            c if Shape::of(c).is_upper() && follows_small_letter
                || is_space && self.survey().has_a0 =>
            {
                lost()
            }
            _ if found.len > 2
                && !found.has_continuation
                && !self.is_known_lead(self.cells[at].c) =>
            {
                lost()
            }
            _ => found,
        }
    }

    /// Whether a lead that nothing continues is what is left of a character, and not a letter.
    fn is_remnant(&self, found: &Sequence, at: usize, before: &[Cell]) -> bool {
        let (lead, rest) = (self.cells[at].c, &self.cells[at + 1..]);
        let follows_small_letter = before.last().is_some_and(|cell| Shape::of(cell.c).is_lower());
        let is_out_of_place = follows_small_letter && Shape::of(lead).is_upper();
        let is_known = || is_out_of_place || self.is_known_lead(lead);
        match (found.state, rest.first().map(|cell| cell.c)) {
            (State::Marked, Some('?')) => {
                is_known() || rest.get(1).is_some_and(|next| Shape::of(next.c).is_lower())
            }
            // Only those of the common alphabets are likelier a lead than a letter before a loss.
            (State::Marked, _) => {
                matches!(found.lead, 0xC2..=0xC5 | 0xCE..=0xD1 | 0xD7..=0xD9)
                    || is_known()
                    || self.survey().leads != 0 && !self.has_strays()
            }
            // Only a cut takes more than one byte, and leaves nothing to tell what the lead began.
            _ if found.lead >= 0xE0 && !chars_of(rest).all(is_separator) => false,
            _ if is_out_of_place => true,
            _ => {
                is_known()
                    && (rest.first().is_some_and(|next| !next.c.is_ascii()) || !self.has_strays())
            }
        }
    }
}

/// Whether the space that stood for the last byte of "à" is also the one after its word.
fn ends_word(before: &[Cell], after: &[Cell]) -> bool {
    let Some(next) = after.first().map(|cell| cell.c) else { return false };
    // Under another layer, "à" leads the letters of India and Thailand.
    if matches!(after, [_, second, third, ..] if next == 'Â' && second.c != '«' && !third.c.is_ascii())
    {
        return false;
    }
    if !next.is_ascii_lowercase() {
        return next.is_ascii_alphanumeric() || !next.is_ascii() || next == '(';
    }
    let before = chars_of(&before[before.len().saturating_sub(CONTEXT)..]);
    let after = chars_of(after).take_while(char::is_ascii).take(CONTEXT);
    let cost = |middle: &str| cost_of(before.clone().chain(middle.chars()).chain(after.clone()));
    cost("à ") < cost("à") + BIT
}
