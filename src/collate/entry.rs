//! What the tables say of a character or a contraction.
//!
//! The unit of work is a *letter*: a collation element, with up to two that follow it and have no
//! primary weight. So "ệ" is one letter: the primary of "e", and a style that holds all the rest.

use super::table::{EXPANSIONS, IS_COMPRESSIBLE, SERIES, WIDE};

/// The weights of a collation element below the first level. Each is 0 where it has none.
#[derive(Clone, Copy)]
pub(super) struct Minor {
    pub secondary: u16,
    pub tertiary: u8,
    /// 0 for lower case and no case, 1 for mixed, 2 for upper.
    pub case: u8,
}

/// A letter's accents, case and variant.
pub(crate) struct Style {
    pub(super) minors: [Minor; 3],
    pub(super) has_primary: bool,
}

impl Style {
    /// The number of the style of a small letter without accents.
    pub(super) const COMMON: u16 = 0;

    pub(super) const fn new(has_primary: bool, elements: &[(u16, u8, u8)]) -> Self {
        let mut minors = [Minor { secondary: 0, tertiary: 0, case: 0 }; 3];
        let mut len = 0;
        while len < elements.len() {
            let (secondary, tertiary, case) = elements[len];
            minors[len] = Minor { secondary, tertiary, case };
            len += 1;
        }
        Self { minors, has_primary }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Letter {
    /// One to four bytes from the top, none of them 0 or 1; or 0. Scripts are not yet reordered.
    pub primary: u32,
    pub style: u16,
}

impl Letter {
    pub const fn common(primary: u32) -> Self {
        Self { primary, style: Style::COMMON }
    }

    /// A byte of an ill-formed subpart. These follow U+FFFD, in the order of their values.
    pub fn ill_formed(byte: u8) -> Self {
        Self::common(u32::from_be_bytes([0xFF, 0xFE, byte, 0]))
    }

    /// These follow all scripts, in the order of their code points (UTS #10, section 10.1.3).
    fn unassigned(c: char) -> Self {
        let digit = |place: u32| (u32::from(c) / 250_u32.pow(place) % 250) as u8 + 4;
        Self::common(u32::from_be_bytes([0xFE, digit(2), digit(1), digit(0)]))
    }

    /// A member of a long series, such as the Han characters. The third byte of its primary counts
    /// from 2 to FF; the second leaves out the bytes that end a compressed run, if it may be in one.
    fn in_series(c: char, [first, primary, step]: [u32; 3]) -> Self {
        let [lead, second, third, _] = primary.to_be_bytes().map(u32::from);
        let (lowest, count) = if IS_COMPRESSIBLE[lead as usize] { (4, 251) } else { (2, 254) };
        let low = third - 2 + (u32::from(c) - first) * step;
        let middle = second - lowest + low / 254;
        let bytes = [lead + middle / count, lowest + middle % count, 2 + low % 254, 0];
        Self::common(u32::from_be_bytes(bytes.map(|byte| byte as u8)))
    }
}

/// Bits 0 to 3 tell how it depends on its neighbours. If bit 4 is clear, it is one letter, with
/// its style in bits 5 to 15 and two bytes of primary above. If not, bits 5 to 7 are the kind of
/// entry, and the rest is an argument.
#[derive(Clone, Copy)]
pub(super) struct Entry(pub u32);

pub(super) enum Meaning {
    Letter(Letter),
    /// The entries of several letters.
    Expansion(&'static [u32]),
    /// Its canonical decomposition must be looked up.
    Decomposes,
    /// It is only the start of a contraction.
    Unfinished,
}

impl Entry {
    /// Whether it may contract or change places with a mark after it, and with a starter.
    const JOINS: u32 = 0b11;
    /// Whether it starts with a mark, and with a starter that goes on with some contraction.
    const IS_JOINED: u32 = Self::JOINS << 2;
    const INDIRECT: u32 = 0x10;
    const STYLE_SHIFT: u32 = 5;

    /// Whether what follows may change its meaning.
    #[inline(always)]
    pub fn may_join(self) -> bool {
        self.0 & Self::JOINS != 0
    }

    /// Whether it may change the meaning of what precedes it.
    #[inline(always)]
    pub fn may_be_joined(self) -> bool {
        self.0 & Self::IS_JOINED != 0
    }

    /// Whether `next` may change its meaning.
    #[inline(always)]
    pub fn joins(self, next: Self) -> bool {
        self.0 & next.0 >> 2 & Self::JOINS != 0
    }

    /// Whether [`Self::direct_letter`] is its meaning.
    #[inline(always)]
    pub fn is_direct(self) -> bool {
        self.0 & Self::INDIRECT == 0
    }

    /// Whether it is direct, and in the common style.
    #[inline(always)]
    pub fn is_common(self) -> bool {
        u32::from(self.0 as u16) < Self::INDIRECT
    }

    /// Whether it is direct, and joins none of some characters. `obstacles` has `INDIRECT`, and the
    /// bits of `JOINS` for their kinds.
    #[inline(always)]
    pub fn is_plain_before(self, obstacles: u8) -> bool {
        self.0 as u8 & obstacles == 0
    }

    #[inline(always)]
    pub fn direct_letter(self) -> Letter {
        Letter { primary: self.0 & 0xFFFF_0000, style: self.0 as u16 >> Self::STYLE_SHIFT }
    }

    pub fn is_unfinished(self) -> bool {
        matches!(self.meaning('\0'), Meaning::Unfinished)
    }

    /// What the entry stands for, given that it is that of `c`.
    #[inline]
    pub fn meaning(self, c: char) -> Meaning {
        let argument = self.0 as usize >> 8;
        Meaning::Letter(match self.0 as u8 >> Self::STYLE_SHIFT {
            _ if self.is_direct() => self.direct_letter(),
            0 => Letter::common(self.0 & !0xFF),
            1 => Letter { primary: WIDE[argument][0], style: WIDE[argument][1] as u16 },
            2 => return Meaning::Expansion(&EXPANSIONS[argument >> 8..][..argument & 0xFF]),
            3 => Letter::in_series(c, SERIES[argument]),
            4 => Letter::unassigned(c),
            5 => return Meaning::Decomposes,
            _ => return Meaning::Unfinished,
        })
    }
}
