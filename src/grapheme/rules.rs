//! The rules of UAX #29 that join two characters into one extended grapheme cluster.
//!
//! Most pairs are decided by their classes alone. Three rules look further back, over an iterator,
//! so that one definition serves walking forwards, walking backwards and asking about one offset.

use super::class::*;

/// What lies between two neighbouring characters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rule {
    Break,
    Join,
    /// Joined if a linker comes before the extenders (GB9c).
    Conjunct,
    /// Joined if a pictograph comes before the joiner and the extenders (GB11).
    Emoji,
    /// Joined after an odd number of regional indicators (GB12, GB13).
    Flag,
}

const fn decide(before: u8, after: u8) -> Rule {
    match (before, after) {
        (CR, LF) => Rule::Join,                               // GB3
        (CR..=CONTROL, _) | (_, CR..=CONTROL) => Rule::Break, // GB4, GB5
        (L, L | V | LV | LVT) => Rule::Join,                  // GB6
        (LV | V, V | T) | (LVT | T, T) => Rule::Join,         // GB7, GB8
        (_, SPACING_MARK..=SKIN_TONE) => Rule::Join,          // GB9, GB9a
        (PREPEND, _) => Rule::Join,                           // GB9b
        (LINKER | LINKING_LETTER, CONSONANT) => Rule::Join,   // GB9c
        (EXTEND..=SKIN_TONE, CONSONANT) => Rule::Conjunct,
        (ZWJ, NARROW_PICTOGRAPH..=WIDE_PICTOGRAPH) => Rule::Emoji,
        (REGIONAL, REGIONAL) => Rule::Flag,
        _ => Rule::Break,
    }
}

static RULES: [[Rule; CLASSES]; CLASSES] = {
    let mut rules = [[Rule::Break; CLASSES]; CLASSES];
    let mut pair = 0;
    while pair < CLASSES * CLASSES {
        let (before, after) = (pair / CLASSES, pair % CLASSES);
        rules[before][after] = decide(before as u8, after as u8);
        pair += 1;
    }
    rules
};

impl Rule {
    #[inline(always)]
    pub(super) fn between(before: u8, after: u8) -> Rule {
        RULES[usize::from(before & CLASS_BITS)][usize::from(after & CLASS_BITS)]
    }

    /// Settles the rule. `preceding` gives the classes before the place in question, nearest first.
    #[inline(always)]
    pub(super) fn joins(self, preceding: impl Iterator<Item = u8>) -> bool {
        self == Rule::Join || (self != Rule::Break && self.joins_in_context(preceding))
    }

    #[inline(never)]
    fn joins_in_context(self, mut preceding: impl Iterator<Item = u8>) -> bool {
        match self {
            Rule::Conjunct => matches!(
                preceding.find(|class| !matches!(*class, EXTEND..=SKIN_TONE)),
                Some(LINKER | LINKING_LETTER)
            ),
            Rule::Emoji => {
                let is_extender =
                    |class: &u8| matches!(*class, NON_JOINER..=SKIN_TONE) && *class != ZWJ;
                let base = preceding.skip(1).find(|class| !is_extender(class));
                matches!(base, Some(NARROW_PICTOGRAPH..=WIDE_PICTOGRAPH))
            }
            _ => preceding.take_while(|&class| class == REGIONAL).count() % 2 == 1,
        }
    }
}
