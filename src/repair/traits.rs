//! What repair knows of a single character, and which neighbours writers never put side by side.

use super::table::{TRAITS, TRAITS_INDEX};
use crate::charset::Charset;

/// Single-byte charsets, a bit for each number.
pub(super) type Charsets = u64;

pub(super) const fn only(charset: Charset) -> Charsets {
    1 << charset as u8
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// Parts words: all ASCII but the letters, dashes, the no-break space.
    Gap,
    /// No single-byte charset has it, so no misreading of one made it.
    Other,
    EastAsian,
    Opening,
    Quote,
    /// Stands inside a word: `’`, the soft hyphen.
    Joiner,
    /// Follows a word or a number: `®`, `²`, `±`.
    Suffix,
    /// Any other sign, and box drawing.
    Sign,
    /// A C1 control.
    Junk,
    AsciiLower,
    AsciiUpper,
    LatinLower,
    LatinUpper,
    CyrillicLower,
    CyrillicUpper,
    /// One beyond `А` to `Я`. CP866 has some where CP1251 has small letters.
    CyrillicRareUpper,
    GreekLower,
    GreekUpper,
    Hebrew,
    Arabic,
    Thai,
}

impl Shape {
    pub const ALL: [Self; Self::Thai as usize + 1] = {
        use Shape::*;
        [
            Gap,
            Other,
            EastAsian,
            Opening,
            Quote,
            Joiner,
            Suffix,
            Sign,
            Junk,
            AsciiLower,
            AsciiUpper,
            LatinLower,
            LatinUpper,
            CyrillicLower,
            CyrillicUpper,
            CyrillicRareUpper,
            GreekLower,
            GreekUpper,
            Hebrew,
            Arabic,
            Thai,
        ]
    };

    #[inline]
    pub fn of(c: char) -> Self {
        Traits::of(c).shape
    }

    pub const fn is_letter(self) -> bool {
        self as u8 >= Self::AsciiLower as u8
    }

    /// Whether it is at home next to any word.
    pub const fn is_neutral(self) -> bool {
        self as u8 <= Self::Joiner as u8
    }

    pub const fn is_lower(self) -> bool {
        matches!(self, Self::AsciiLower | Self::LatinLower | Self::CyrillicLower | Self::GreekLower)
    }

    pub const fn is_upper(self) -> bool {
        matches!(
            self,
            Self::AsciiUpper
                | Self::LatinUpper
                | Self::CyrillicUpper
                | Self::CyrillicRareUpper
                | Self::GreekUpper
        )
    }

    pub const fn is_cyrillic(self) -> bool {
        self.alphabet() == Self::CyrillicLower as u8
    }

    pub const fn is_latin(self) -> bool {
        self.alphabet() == Self::LatinLower as u8
    }

    const fn is_ascii_letter(self) -> bool {
        matches!(self, Self::AsciiLower | Self::AsciiUpper)
    }

    /// The same number for the letters of one alphabet.
    const fn alphabet(self) -> u8 {
        match self {
            Self::AsciiLower | Self::AsciiUpper | Self::LatinUpper => Self::LatinLower as u8,
            Self::CyrillicUpper | Self::CyrillicRareUpper => Self::CyrillicLower as u8,
            Self::GreekUpper => Self::GreekLower as u8,
            _ => self as u8,
        }
    }

    /// Whether writers do not put this shape after `first` and `second`.
    pub const fn is_odd_after(self, first: Self, second: Self) -> bool {
        use Shape::*;
        match (second, self) {
            (_, Junk) => true,
            (Gap | Other | EastAsian, _) | (_, Gap | Other | EastAsian) => false,
            _ if second.is_letter() && self.is_letter() => {
                let is_code = second.is_ascii_letter() && self.is_ascii_letter();
                let turns_up = second.is_lower() && self.is_upper() && !is_code;
                let turns_down = first.is_upper()
                    && second.is_upper()
                    && self.is_lower()
                    && !(is_code && first.is_ascii_letter());
                second.alphabet() != self.alphabet() || turns_up || turns_down
            }
            (Quote, _) if self.is_letter() => first.is_letter(),
            (Joiner, _) if self.is_letter() => {
                first.is_letter() && first.alphabet() != self.alphabet()
            }
            (Suffix, _) if self.is_letter() => first.is_letter() || !self.is_ascii_letter(),
            (Opening, Sign) => false,
            (Sign, _) | (_, Sign) | (Suffix, Suffix) => true,
            (_, Opening) => second.is_letter(),
            _ => false,
        }
    }
}

/// A character's shape, and the charsets in which its byte has each part in UTF-8.
pub(crate) struct Traits {
    pub(super) shape: Shape,
    pub(super) continues: Charsets,
    /// It starts a sequence with one, two or three continuations.
    pub(super) leads: [Charsets; 3],
    /// All the charsets that have it.
    pub(super) charsets: Charsets,
}

impl Traits {
    #[inline(always)]
    pub(super) fn of(c: char) -> &'static Self {
        &TRAITS[usize::from(TRAITS_INDEX.get(c))]
    }

    /// One move of the UTF-8 automaton in all charsets at once. A state holds the charsets in which
    /// the text so far lacks no continuation, and one, two and three.
    #[inline(always)]
    pub(super) fn advance(&self, [none, one, two, three]: [Charsets; 4]) -> [Charsets; 4] {
        let Self { continues, leads, .. } = *self;
        [
            one & continues,
            two & continues | none & leads[0],
            three & continues | none & leads[1],
            none & leads[2],
        ]
    }

    pub(super) fn leads_any(&self) -> Charsets {
        self.leads[0] | self.leads[1] | self.leads[2]
    }
}

/// Traits, as the generated table writes them.
pub(super) const fn t(shape: Shape, [continues, two, three, four, rest]: [Charsets; 5]) -> Traits {
    let charsets = continues | two | three | four | rest;
    Traits { shape, continues, leads: [two, three, four], charsets }
}
