//! What an encoder tries for a character that its charset lacks, before it asks the policy.

use crate::{Policy, transliterate};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lacking {
    IsFault,
    /// As by iconv's `//TRANSLIT`.
    IsApproximated,
}

impl Lacking {
    /// Gives `write` what stands in for the character at `text[at]`, all of which the charset `has`,
    /// and returns where to go on. `None` leaves the character to the policy.
    #[inline]
    pub(super) fn stand_in(
        self,
        (text, at): (&[u8], usize),
        policy: Policy,
        has: impl Fn(char) -> bool,
        mut write: impl FnMut(char),
    ) -> Option<usize> {
        match self {
            Self::IsFault => None,
            Self::IsApproximated => transliterate::approximate(text, at, policy, &has, &mut write),
        }
    }
}
