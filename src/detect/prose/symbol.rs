//! What the model knows of a single character, and of two kinds of character side by side.

use super::table::{
    HANGUL_COSTS, IDEOGRAPH_RANKS, LAST_ASCII_CLASS, NEAR_SYMBOLS, SYMBOL_INDEX, SYMBOLS,
};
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
    /// Stands before a word: `„`, `¿`, the `°` of `°C`.
    Opening,
    /// Stands after a word: `…`, `®`.
    Closing,
    /// Stands on either side of a word, as languages differ: `«`, `”`.
    Quote,
    /// Stands inside a word: `’`, the soft hyphen.
    Joiner,
    /// Stands between words, with spaces or without: dashes, emoji.
    Gap,
    /// The no-break space.
    NoBreak,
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
    const ALL: [Kind; Kind::Junk as usize + 1] = {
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
            NoBreak,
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

    #[inline]
    fn joint(self, next: Kind) -> Cost {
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
            (_, Foreign) => 4,
            (Opening, Space) | (Space, Closing) => 4,
            (Sign, FullStop) => 2,
            (Space | AfterNumber, Joiner) | (Joiner, Space) => 2,
            (Space, Quote) | (Quote, Space) => 1,
            (Gap, Gap) => 4,
            (Space, NoBreak) | (NoBreak, Space) => 4,
            (a, NoBreak) if a.is_letter() => 2,
            (Opening, Opening | Closing | Sign | Joiner) | (Closing, Opening | Sign) => 5,
            (Sign | Joiner, Opening | Closing | Sign | Joiner | Quote) => 5,
            (Quote, Sign | Quote) => 5,
            (a, Mark) if !a.is_letter() => 12,
            _ => 0,
        }
    }
}

/// A character as the model sees it.
#[derive(Clone, Copy)]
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
const CASELESS: u8 = 0;
pub(super) const LOWER: u8 = 1;
pub(super) const UPPER: u8 = 2;
pub(super) const FIRST_RANK: u8 = 3;

impl Symbol {
    /// The most that a sign costs once the text has had it.
    const FAMILIAR: u8 = 5 * BIT as u8;

    #[inline(always)]
    pub(crate) fn of(c: char) -> Symbol {
        NEAR_SYMBOLS
            .get(c as usize)
            .map_or_else(|| Self::of_far(c), |&index| SYMBOLS[usize::from(index)])
    }

    fn of_far(c: char) -> Symbol {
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

    #[inline(always)]
    pub(super) fn is_ascii(self) -> bool {
        self.kind == Kind::Latin && self.class <= LAST_ASCII_CLASS
    }

    #[inline(always)]
    pub(super) fn has_case(self) -> bool {
        matches!(self.form, LOWER | UPPER)
    }

    /// What it costs for `next` to follow directly, spelling aside.
    #[inline(always)]
    pub(super) fn joint(self, next: Symbol) -> Cost {
        let is_identifier = self.is_ascii() & (next.kind == Kind::Digit)
            | next.is_ascii() & (self.kind == Kind::Digit);
        if is_identifier { 0 } else { self.kind.joint(next.kind) }
    }

    /// What stands beside a stretch of text, and is not paid for.
    pub(crate) const fn separator(kind: Kind) -> Symbol {
        s(kind, 0, 0, CASELESS)
    }

    #[inline(always)]
    pub(crate) fn is_rare(self) -> bool {
        self.cost > Self::FAMILIAR && self.kind != Kind::Junk
    }

    /// A rare symbol where the text has had it before: it surprises only once.
    #[inline]
    pub(crate) fn again(self) -> Symbol {
        Symbol { cost: Self::FAMILIAR, ..self }
    }
}

/// A symbol, as the generated table writes it.
pub(super) const fn s(kind: Kind, class: u8, cost: u8, form: u8) -> Symbol {
    Symbol { kind, class, cost, form }
}
