//! The levels that decide between texts of the same base letters.

use super::entry::{Minor, Style};
use super::letters::Letters;
use super::table::{COMMON_SECONDARY, COMMON_TERTIARY, LAST_TERTIARY, STYLES};
use super::{Collator, Options};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Level {
    Accents,
    /// Accents from the end of each field, as in Canadian French.
    AccentsBackwards,
    /// Case and variants together: the third level.
    Variants,
    VariantsUpperFirst,
    /// Case alone, for when accents do not count: CLDR's "case level".
    Case,
    CaseUpperFirst,
}

/// The `Minor::case` of capitals, which is the highest.
const UPPER: u16 = 2;

impl Level {
    /// The weight of a small letter without accents.
    #[inline(always)]
    pub const fn common(self) -> u16 {
        match self {
            Self::Accents | Self::AccentsBackwards => COMMON_SECONDARY,
            Self::Variants => COMMON_TERTIARY,
            Self::VariantsUpperFirst => UPPER * LAST_TERTIARY + COMMON_TERTIARY,
            Self::Case => 1,
            Self::CaseUpperFirst => 1 + UPPER,
        }
    }

    /// The weights of a letter in the style of this number, from the highest 16 bits down.
    pub const fn weights(self, style: u16) -> u64 {
        let Style { minors, has_primary } = &STYLES[style as usize];
        let (mut weights, mut index) = (0, minors.len());
        while index > 0 {
            index -= 1;
            let Minor { secondary, tertiary, case } = minors[index];
            let (tertiary, case, has_case) =
                (tertiary as u16, case as u16, index == 0 && *has_primary);
            let weight = match self {
                Self::Accents | Self::AccentsBackwards => secondary,
                Self::Variants => tertiary,
                Self::VariantsUpperFirst if tertiary != 0 => {
                    (UPPER - case) * LAST_TERTIARY + tertiary
                }
                Self::Case if has_case => 1 + case,
                Self::CaseUpperFirst if has_case => 1 + UPPER - case,
                _ => 0,
            };
            if weight != 0 {
                weights = weights >> 16 | (weight as u64) << 48;
            }
        }
        weights
    }
}

impl Collator {
    /// Whether the levels are [`Level::Accents`] and [`Level::Variants`].
    #[inline(always)]
    pub(super) fn has_usual_levels(&self) -> bool {
        let (options, tailoring) = (self.options, self.tailoring);
        !(options.ignore_case
            | options.ignore_accents
            | tailoring.backward_accents
            | tailoring.upper_first)
    }

    /// The levels after the first, in order.
    #[inline(always)]
    pub(super) fn levels(&self) -> [Option<Level>; 2] {
        let Options { ignore_case, ignore_accents, .. } = self.options;
        let (accents, case) = match (self.tailoring.backward_accents, self.tailoring.upper_first) {
            (true, _) => (Level::AccentsBackwards, [Level::Variants, Level::Case]),
            (_, true) => (Level::Accents, [Level::VariantsUpperFirst, Level::CaseUpperFirst]),
            _ => (Level::Accents, [Level::Variants, Level::Case]),
        };
        [
            (!ignore_accents).then_some(accents),
            (!ignore_case).then_some(case[usize::from(ignore_accents)]),
        ]
    }
}

/// The weights of a text at one level, from its start.
pub(super) struct Weights<'a> {
    letters: Letters<'a>,
    level: Level,
    /// The rest of the last letter's, from the highest 16 bits down.
    waiting: u64,
}

impl<'a> Weights<'a> {
    #[inline(always)]
    pub fn new(collator: &'a Collator, text: &'a [u8], level: Level) -> Self {
        Self { letters: Letters::new(collator, text), level, waiting: 0 }
    }
}

impl Iterator for Weights<'_> {
    type Item = u16;

    #[inline(never)]
    fn next(&mut self) -> Option<u16> {
        while self.waiting == 0 {
            match self.letters.next()?.style {
                style if self.level.is_plain(style) => return Some(self.level.common()),
                style => self.waiting = self.level.weights(style),
            }
        }
        let weight = (self.waiting >> 48) as u16;
        self.waiting <<= 16;
        Some(weight)
    }
}

/// The stretches of `text` between its U+FFFE, each of which is read backwards by itself.
pub(super) fn fields(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let separator = "\u{FFFE}".as_bytes();
    let mut rest = Some(text);
    core::iter::from_fn(move || {
        let text = rest?;
        let end = text.windows(separator.len()).position(|bytes| bytes == separator);
        rest = end.map(|end| &text[end + separator.len()..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}
