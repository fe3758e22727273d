//! What normalization needs to know about one character.

use super::stored::Stored;
use super::table::{
    ALWAYS_STARTS_SEGMENT, CHANGES_IN_CASEFOLD, COMBINES_BACKWARD, DECOMPOSES, EXCLUDED_FROM_NFC,
    HAS_COMPATIBILITY_MAPPING, HIDDEN_CLASSES, IGNORABLE, PROPERTIES, STANDS_FOR_MARKS,
};
use super::{DecompositionType, Form, Options, decomposition, decomposition_type, hangul};
use crate::{Language, case};

/// A character's combining class (the low byte) and flags (the high byte).
#[derive(Clone, Copy)]
pub(crate) struct Properties(u16);

impl Properties {
    const CLASS: u16 = 0xFF;

    #[inline(always)]
    pub(crate) fn of(c: char) -> Self {
        Self(PROPERTIES.get(c))
    }

    #[inline(always)]
    pub(crate) fn class(self) -> u8 {
        (self.0 & Self::CLASS) as u8
    }

    /// Whether the character has a canonical decomposition.
    #[inline(always)]
    pub(crate) fn decomposes(self) -> bool {
        self.0 & DECOMPOSES != 0
    }

    /// Whether its NFKD differs from its NFD.
    #[inline(always)]
    pub(crate) fn has_compatibility_mapping(self) -> bool {
        self.0 & HAS_COMPATIBILITY_MAPPING != 0
    }

    /// Whether it may compose with what precedes it: NFC_Quick_Check=Maybe.
    #[inline(always)]
    pub(crate) fn combines_backward(self) -> bool {
        self.0 & COMBINES_BACKWARD != 0
    }

    /// Whether NFKC_Casefold deletes it.
    #[inline(always)]
    pub(crate) fn is_ignorable(self) -> bool {
        self.0 & IGNORABLE != 0
    }

    /// Whether text may be cut before it in every form.
    #[inline(always)]
    pub(crate) fn always_starts_segment(self) -> bool {
        self.0 & ALWAYS_STARTS_SEGMENT != 0
    }

    /// Whether NFKC_Casefold does more to it than NFKC.
    #[inline(always)]
    pub(crate) fn changes_in_casefold(self) -> bool {
        self.0 & CHANGES_IN_CASEFOLD != 0
    }

    /// Whether it never occurs in text of this form: Quick_Check=No.
    #[inline(always)]
    pub(crate) fn is_excluded_from(self, form: Form) -> bool {
        self.0 & Self::exclusions(form) != 0
    }

    /// Whether it is a starter that is its own normal form and leaves what precedes it alone.
    /// UAX #15, section 9.1, calls these code points stable.
    #[inline(always)]
    pub(crate) fn is_stable_in(self, form: Form) -> bool {
        let backward = if form.composes() { COMBINES_BACKWARD } else { 0 };
        self.0 & (Self::exclusions(form) | backward | Self::CLASS) == 0
    }

    #[inline(always)]
    fn exclusions(form: Form) -> u16 {
        match form {
            Form::Nfc => EXCLUDED_FROM_NFC,
            Form::Nfd => DECOMPOSES,
            Form::Nfkc => EXCLUDED_FROM_NFC | HAS_COMPATIBILITY_MAPPING,
            Form::Nfkd => DECOMPOSES | HAS_COMPATIBILITY_MAPPING,
            Form::NfkcCasefold => {
                EXCLUDED_FROM_NFC | HAS_COMPATIBILITY_MAPPING | CHANGES_IN_CASEFOLD
            }
        }
    }
}

/// How each character is taken apart, before marks are ordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mapping {
    Canonical,
    Compatible,
    /// As `Compatible`, but superscripts, subscripts and fractions stay.
    CompatibleKeepingSuperSub,
    /// As `Compatible`, then case-folded and without default ignorable characters.
    Casefold,
}

impl Mapping {
    pub(crate) fn new(form: Form, keep_super_sub: bool) -> Self {
        match form {
            Form::Nfc | Form::Nfd => Self::Canonical,
            Form::Nfkc | Form::Nfkd if keep_super_sub => Self::CompatibleKeepingSuperSub,
            Form::Nfkc | Form::Nfkd => Self::Compatible,
            Form::NfkcCasefold => Self::Casefold,
        }
    }

    /// Whether a character with these properties surely maps to itself.
    #[inline(always)]
    pub(crate) fn leaves_alone(self, properties: Properties) -> bool {
        let changes = match self {
            Self::Canonical => DECOMPOSES,
            Self::Compatible | Self::CompatibleKeepingSuperSub => {
                DECOMPOSES | HAS_COMPATIBILITY_MAPPING
            }
            Self::Casefold => DECOMPOSES | HAS_COMPATIBILITY_MAPPING | CHANGES_IN_CASEFOLD,
        };
        properties.0 & changes == 0
    }

    /// Whether a character with these properties surely maps to no starter and no mark of `class`.
    #[inline(always)]
    pub(crate) fn gives_only_other_marks(self, properties: Properties, class: u8) -> bool {
        // Of the marks, folding changes only U+0345, and makes a letter of it.
        if self == Self::Casefold && properties.changes_in_casefold() {
            return properties.is_ignorable();
        }
        match properties.class() {
            0 => {
                properties.0 & STANDS_FOR_MARKS != 0
                    && !self.leaves_alone(properties)
                    && !HIDDEN_CLASSES.contains(&class)
            }
            own => own != class,
        }
    }

    /// The full decomposition of `c`.
    #[inline]
    pub(crate) fn expand(self, c: char) -> Expansion {
        let mut expansion = Expansion::EMPTY;
        expansion.refill(c, self);
        expansion
    }

    /// The properties of the first character that `c` maps to; `None` if it is deleted.
    #[inline(always)]
    pub(crate) fn first_part(self, c: char, properties: Properties) -> Option<Properties> {
        if self.leaves_alone(properties) {
            Some(properties)
        } else {
            self.expand(c).next().map(Properties::of)
        }
    }
}

/// The characters that one character decomposes to, taken from the front.
#[derive(Clone)]
pub(crate) struct Expansion {
    parts: [char; Self::LONGEST],
    taken: u8,
    len: u8,
}

impl Expansion {
    /// U+FDFA decomposes to a phrase of 18 characters.
    const LONGEST: usize = 18;
    pub(crate) const EMPTY: Self = Self { parts: ['\0'; Self::LONGEST], taken: 0, len: 0 };

    /// Starts afresh, with the full decomposition of `c`.
    #[inline(never)]
    pub(crate) fn refill(&mut self, c: char, mapping: Mapping) {
        (self.taken, self.len) = (0, 0);
        match mapping {
            Mapping::Canonical => self.push_canonical(c),
            Mapping::Compatible => self.push_compatible(c),
            Mapping::CompatibleKeepingSuperSub => self.push_keeping_super_sub(c),
            Mapping::Casefold => self.push_casefolded(c),
        }
    }

    #[inline(always)]
    pub(crate) fn peek(&self) -> Option<char> {
        self.parts.get(usize::from(self.taken)).copied().filter(|_| self.taken < self.len)
    }

    #[inline(always)]
    fn push(&mut self, part: char) {
        self.parts[usize::from(self.len)] = part;
        self.len += 1;
    }

    fn push_stored(&mut self, c: char) {
        Stored::of(c).each_char(|part| self.push(part));
    }

    fn push_canonical(&mut self, c: char) {
        if let Some([first, second]) = hangul::split(c) {
            self.push_canonical(first);
            self.push(second);
        } else if Properties::of(c).decomposes() {
            self.push_stored(c);
        } else {
            self.push(c);
        }
    }

    fn push_compatible(&mut self, c: char) {
        let properties = Properties::of(c);
        if !properties.has_compatibility_mapping() {
            self.push_canonical(c);
        } else if properties.decomposes() {
            Stored::of(c).each_char(|part| self.push_compatible(part));
        } else {
            self.push_stored(c);
        }
    }

    /// Folding a decomposed character gives decomposed characters, so one round is enough.
    fn push_casefolded(&mut self, c: char) {
        for part in Mapping::Compatible.expand(c) {
            match Properties::of(part) {
                properties if !properties.changes_in_casefold() => self.push(part),
                properties if properties.is_ignorable() => {}
                _ => case::fold_char(part, Language::Neutral).iter().for_each(|&c| self.push(c)),
            }
        }
    }

    /// Goes one step at a time, so that the superscript inside U+33A1 "㎡" is kept too.
    fn push_keeping_super_sub(&mut self, c: char) {
        use DecompositionType::{Fraction, Sub, Super};
        match decomposition_type(c) {
            None | Some(Super | Sub | Fraction) => self.push(c),
            Some(_) => decomposition(c, |part| self.push_keeping_super_sub(part)),
        }
    }
}

impl Iterator for Expansion {
    type Item = char;

    #[inline]
    fn next(&mut self) -> Option<char> {
        let part = self.peek()?;
        self.taken += 1;
        Some(part)
    }
}

/// The canonical combining class of `c`: 0 for a starter.
#[inline]
pub fn combining_class(c: char) -> u8 {
    Properties::of(c).class()
}

/// Whether text cut just before `c` can be normalized piece by piece, whatever precedes it.
#[inline]
pub fn has_boundary_before(c: char, form: Form) -> bool {
    Options::new(form).segments().start_at(c, Properties::of(c))
}

/// Calls `emit` with each character of the full decomposition that `form` starts from.
pub fn decompose_char(c: char, form: Form, emit: impl FnMut(char)) {
    Mapping::new(form, false).expand(c).for_each(emit);
}
