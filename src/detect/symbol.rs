//! What the text model knows of a single character, and of two kinds of character side by side.

use super::table::{SYMBOL_INDEX, SYMBOLS};

/// Improbability, in eighths of a bit.
pub(crate) type Cost = u32;

/// One bit of [`Cost`]: half as likely.
pub(crate) const BIT: Cost = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// The start or end of the text, which may fall inside a word.
    Edge,
    Space,
    /// ASCII punctuation, controls and line ends.
    Punctuation,
    Digit,
    AsciiLetter,
    /// A Latin letter beyond ASCII.
    Latin,
    Cyrillic,
    Greek,
    /// A letter of a script whose spelling the model does not know.
    Foreign,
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
    /// Box drawing.
    Drawing,
    Mark,
    /// C1 controls, unassigned code points and undecodable bytes.
    Junk,
}

impl Kind {
    pub(crate) const fn is_letter(self) -> bool {
        use Kind::*;
        matches!(self, AsciiLetter | Latin | Cyrillic | Greek | Foreign)
    }

    /// ASCII reads the same in every candidate, so it is no evidence by itself.
    pub(crate) const fn is_ascii(self) -> bool {
        use Kind::*;
        matches!(self, Edge | Space | Punctuation | Digit | AsciiLetter)
    }

    /// The bits that it costs for `next` to follow directly, spelling aside.
    pub(crate) const fn joint_bits(self, next: Kind) -> Cost {
        use Kind::*;
        match (self, next) {
            (Drawing, Drawing) => 0,
            (Drawing, other) | (other, Drawing) if other.is_letter() => 13,
            (Drawing, other) | (other, Drawing) if other.is_ascii() => 4,
            (Drawing, _) | (_, Drawing) => 12,
            (AsciiLetter | Latin, AsciiLetter | Latin) => 0,
            (Cyrillic, Cyrillic) | (Greek, Greek) | (Foreign, Foreign) => 0,
            (AsciiLetter, Cyrillic | Greek | Foreign) => 10,
            // A Latin reading pays for the ASCII letter after its accent, so its rivals must too.
            (Cyrillic | Greek, AsciiLetter) => 13,
            (Sign | Closing, AsciiLetter) => 11,
            (Foreign, AsciiLetter) => 10,
            (a, b) if a.is_letter() && b.is_letter() => 12,
            (Digit, Latin) | (Latin, Digit) => 4,
            (Digit, Cyrillic | Greek) | (Cyrillic | Greek, Digit) => 3,
            (a, Opening) if a.is_letter() => 9,
            (Closing, b) if b.is_letter() => 10,
            (a, Sign) if a.is_letter() => 7,
            (Sign, b) if b.is_letter() => 7,
            (Opening, Space) | (Space, Closing) => 2,
            (Space, Joiner) | (Joiner, Space) => 3,
            (Opening, Opening | Closing | Sign | Joiner) | (Closing, Opening | Sign) => 5,
            (Sign | Joiner, Opening | Closing | Sign | Joiner | Quote) => 5,
            (a, Mark) if !a.is_letter() => 4,
            _ => 0,
        }
    }
}

/// A character as the model sees it.
#[derive(Clone, Copy)]
pub(crate) struct Symbol {
    pub kind: Kind,
    pub is_upper: bool,
    /// For a letter of a modelled alphabet, its row and column in that alphabet's table.
    pub class: u8,
    /// For any other character, what it costs by itself.
    pub bits: u8,
}

impl Symbol {
    pub(crate) const EDGE: Symbol = other(Kind::Edge, 0);

    pub(crate) fn of(c: char) -> Symbol {
        SYMBOLS[usize::from(SYMBOL_INDEX.get(c))]
    }
}

pub(crate) const fn lower(kind: Kind, class: u8) -> Symbol {
    Symbol { kind, is_upper: false, class, bits: 0 }
}

pub(crate) const fn upper(kind: Kind, class: u8) -> Symbol {
    Symbol { is_upper: true, ..lower(kind, class) }
}

pub(crate) const fn other(kind: Kind, bits: u8) -> Symbol {
    Symbol { bits, ..lower(kind, 0) }
}
