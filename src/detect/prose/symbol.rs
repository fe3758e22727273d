//! What the model knows of a single character, and of two kinds of character side by side.

use super::table::{HANGUL_COSTS, IDEOGRAPH_RANKS, SYMBOL_INDEX, SYMBOLS};
use super::{BIT, Cost};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    // The letters of the alphabets come first, in the order of `ALPHABETS`.
    Latin,
    Cyrillic,
    Greek,
    Hebrew,
    Arabic,
    Thai,
    /// Ideographs, kana, Hangul and the punctuation that goes with them.
    EastAsian,
    /// A letter of a script whose spelling the model does not know.
    Foreign,
    /// The start or end of the text, which may fall inside a word.
    Edge,
    Space,
    /// A space that follows a digit.
    AfterNumber,
    FullStop,
    /// Other ASCII punctuation, and line ends.
    Punctuation,
    Digit,
    /// Stands before a word: `«`, `¿`.
    Opening,
    /// Stands after a word: `»`, `…`, `®`.
    Closing,
    /// Stands on either side of a word.
    Quote,
    /// Stands inside a word: `’`, the soft hyphen.
    Joiner,
    /// Stands between words: dashes, the no-break space.
    Gap,
    /// Stands alone or by a number: `№`, `€`.
    Sign,
    /// The upright line between the columns of a table.
    Bar,
    /// Other box drawing.
    Drawing,
    /// A mark that spelling does without, such as a Hebrew vowel point.
    Mark,
    /// Controls, unassigned code points and undecodable bytes.
    Junk,
}

impl Kind {
    pub(super) const ALL: [Kind; Kind::Junk as usize + 1] = {
        use Kind::*;
        [
            Latin,
            Cyrillic,
            Greek,
            Hebrew,
            Arabic,
            Thai,
            EastAsian,
            Foreign,
            Edge,
            Space,
            AfterNumber,
            FullStop,
            Punctuation,
            Digit,
            Opening,
            Closing,
            Quote,
            Joiner,
            Gap,
            Sign,
            Bar,
            Drawing,
            Mark,
            Junk,
        ]
    };

    pub(crate) const fn is_letter(self) -> bool {
        self as u8 <= Kind::Foreign as u8
    }

    pub(super) const fn has_alphabet(self) -> bool {
        (self as u8) < Kind::Foreign as u8
    }

    /// Whether this is ASCII other than a letter, or an end of the text.
    const fn is_separator(self) -> bool {
        Kind::Edge as u8 <= self as u8 && self as u8 <= Kind::Digit as u8
    }

    /// What it costs for `next` to follow directly, spelling aside.
    #[inline]
    pub(super) fn joint(self, next: Kind) -> Cost {
        static JOINTS: [[u8; Kind::ALL.len()]; Kind::ALL.len()] = {
            let mut joints = [[0; Kind::ALL.len()]; Kind::ALL.len()];
            let mut index = 0;
            while index < Kind::ALL.len() * Kind::ALL.len() {
                let (first, second) = (index / Kind::ALL.len(), index % Kind::ALL.len());
                joints[first][second] = Kind::ALL[first].joint_bits(Kind::ALL[second]);
                index += 1;
            }
            joints
        };
        Cost::from(JOINTS[self as usize][next as usize]) * BIT
    }

    const fn joint_bits(self, next: Kind) -> u8 {
        use Kind::*;
        match (self, next) {
            (Bar | Drawing, Bar | Drawing) | (Foreign, Foreign) => 0,
            (Bar, other) | (other, Bar) if other.is_letter() => 6,
            (Bar, other) | (other, Bar) if other.is_separator() => 1,
            (Drawing, other) | (other, Drawing) if other.is_letter() => 11,
            (Drawing, other) | (other, Drawing) if other.is_separator() => 3,
            (Bar | Drawing, _) | (_, Bar | Drawing) => 12,
            // These scripts set no space around a Latin word or a sign.
            (Latin, EastAsian) | (EastAsian, Latin) => 5,
            (Latin, Thai) | (Thai, Latin) => 8,
            (EastAsian, Opening | Sign) | (Closing | Sign, EastAsian) => 3,
            (a, b) if a.is_letter() && b.is_letter() => 12,
            (Digit, Latin) | (Latin, Digit) => 4,
            (Digit, EastAsian) | (EastAsian, Digit) => 0,
            (Digit, other) | (other, Digit) if other.is_letter() => 3,
            (a, Opening) if a.is_letter() => 9,
            (Closing, b) if b.is_letter() => 10,
            (a, Sign) if a.is_letter() => 7,
            (Sign, b) if b.is_letter() => 7,
            (_, Foreign) => 5,
            (Opening, Space) | (Space, Closing) | (Sign, FullStop) => 2,
            (Space | AfterNumber, Joiner) | (Joiner, Space) => 3,
            (Opening, Opening | Closing | Sign | Joiner) | (Closing, Opening | Sign) => 5,
            (Sign | Joiner, Opening | Closing | Sign | Joiner | Quote) => 5,
            (a, Mark) if !a.is_letter() => 10,
            _ => 0,
        }
    }
}

/// A character as the model sees it.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(4))]
pub(crate) struct Symbol {
    pub kind: Kind,
    /// For a letter, its row and column in its alphabet's pairs. For box drawing, the style of the
    /// lines that leave it to the left and to the right, a nibble each. For a mark, the kind of
    /// letter that it goes on. For any other, its row in `HABITS`.
    pub(super) class: u8,
    /// What it costs in any language, on top of its pairs.
    pub(super) cost: u8,
    pub(super) form: u8,
}

/// Values of `Symbol::form`. Those of ideographs come after these and pick a row of their costs.
pub(super) const CASELESS: u8 = 0;
pub(super) const LOWER: u8 = 1;
pub(super) const UPPER: u8 = 2;
pub(super) const FIRST_RANK: u8 = 3;

impl Symbol {
    pub(crate) const EDGE: Symbol = Symbol::separator(Kind::Edge);
    pub(crate) const UNDECODABLE: Symbol = s(Kind::Junk, 0, 28 * BIT as u8, CASELESS);

    #[inline]
    pub(crate) fn of(c: char) -> Symbol {
        let symbol = SYMBOLS[usize::from(SYMBOL_INDEX.get(c))];
        if symbol.kind != Kind::EastAsian {
            return symbol;
        }
        let after = |first: char| (c as usize).wrapping_sub(first as usize);
        match (IDEOGRAPH_RANKS.get(after('\u{4E00}')), HANGUL_COSTS.get(after('\u{AC00}'))) {
            (Some(rank), _) => Symbol { form: FIRST_RANK + rank, cost: 0, ..symbol },
            (_, Some(&cost)) => Symbol { cost, ..symbol },
            _ => symbol,
        }
    }

    /// What stands beside a stretch of text, and is not paid for.
    pub(crate) const fn separator(kind: Kind) -> Symbol {
        s(kind, 0, 0, CASELESS)
    }

    /// This symbol where the text has had it before: a rare sign surprises only once.
    #[inline]
    pub(crate) fn again(self) -> Symbol {
        const FAMILIAR: u8 = 5 * BIT as u8;
        let cost = if self.kind == Kind::Junk { self.cost } else { self.cost.min(FAMILIAR) };
        Symbol { cost, ..self }
    }
}

/// A symbol, as the generated table writes it.
pub(super) const fn s(kind: Kind, class: u8, cost: u8, form: u8) -> Symbol {
    Symbol { kind, class, cost, form }
}
