//! What the sanitizer knows about a character. The table generator decides each class from
//! Unicode properties.

use super::table::{CLASS_INDEX, CLASSES};

/// How a character is treated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A visible character that marks can sit on.
    Base,
    /// A visible combining mark.
    Mark,
    /// White space that stays.
    Space,
    /// VT, FF and NEL, which become LF.
    OddNewline,
    /// Removed wherever it stands.
    Forbidden,
    PrivateUse,
    Unassigned,
    /// A soft hyphen or direction mark, which stays except in names.
    Hint,
    /// Opens or closes a bidi embedding or isolate.
    Bidi,
    /// An invisible character that stays only where it serves a purpose.
    Contextual(Purpose),
}

/// What an invisible character is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Joiner,
    NonJoiner,
    /// Stops marks from being reordered or composed.
    GraphemeJoiner,
    /// Makes or forbids a word boundary.
    WordBoundary,
    /// Modifies the character directly before it, which must have one of these traits.
    Selector(u16),
    /// Part of the spelling of the script that has this trait.
    ScriptFormat(u16),
    Tag,
    /// Stands for the missing first consonant of a Hangul syllable.
    LeadFiller,
    /// Stands for the missing vowel of a Hangul syllable.
    VowelFiller,
}

impl Purpose {
    /// Whether it can matter which base comes next.
    pub(super) fn depends_on_next_base(self) -> bool {
        !matches!(
            self,
            Self::GraphemeJoiner | Self::Selector(_) | Self::ScriptFormat(_) | Self::Tag
        )
    }
}

/// A character's role, and the traits that give its invisible neighbours a purpose.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Class {
    pub(crate) role: Role,
    pub(crate) traits: u16,
    pub(crate) combining_class: u8,
}

/// NFC may change the character, or compose it with the one before.
pub(crate) const UNSTABLE: u16 = 1 << 0;
/// Can stand beside a joiner in an emoji sequence.
pub(crate) const PICTOGRAPH: u16 = 1 << 1;
/// Can be shown as text or as an emoji.
pub(crate) const PRESENTABLE: u16 = 1 << 2;
/// Of a kind that has standardized variants.
pub(crate) const HAS_VARIANTS: u16 = 1 << 3;
pub(crate) const IDEOGRAPH: u16 = 1 << 4;
pub(crate) const MONGOLIAN: u16 = 1 << 5;
pub(crate) const SHORTHAND: u16 = 1 << 6;
/// A letter of a script whose letters join, such as Arabic.
pub(crate) const CURSIVE: u16 = 1 << 7;
/// A letter of a script that forms conjuncts with a virama.
pub(crate) const INDIC: u16 = 1 << 8;
pub(crate) const VIRAMA: u16 = 1 << 9;
/// Of a script that puts no spaces between words, such as Thai.
pub(crate) const UNSPACED: u16 = 1 << 10;
pub(crate) const JAMO_LEAD: u16 = 1 << 11;
pub(crate) const JAMO_VOWEL: u16 = 1 << 12;
pub(crate) const JAMO_TAIL: u16 = 1 << 13;
pub(crate) const WHITE_SPACE: u16 = 1 << 14;
/// A default-ignorable code point.
pub(crate) const IGNORABLE: u16 = 1 << 15;

impl Class {
    /// Stands for the start and the end of the text.
    pub(super) const EDGE: Self = Self::new(Role::Space, 0, 0);

    pub(crate) const fn new(role: Role, traits: u16, combining_class: u8) -> Self {
        Self { role, traits, combining_class }
    }

    #[inline]
    pub(crate) fn of(c: char) -> Self {
        CLASSES[usize::from(CLASS_INDEX.get(c))]
    }

    /// Whether the character has any of `traits`.
    #[inline]
    pub(crate) fn has(self, traits: u16) -> bool {
        self.traits & traits != 0
    }

    /// Whether the character takes room, and so counts as a neighbour of invisible ones.
    pub(super) fn is_solid(self) -> bool {
        matches!(self.role, Role::Base | Role::Mark | Role::Space)
    }
}
