//! The outcome of a survey.

use super::reading::Reading;

/// How a [`Verdict`] stands to the declared charset. The numbers are those of the C interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Judgement {
    /// No value has a byte beyond ASCII.
    Ascii = 1,
    /// The values prove the declaration right.
    Declared,
    /// They prove nothing, and nothing speaks against the declaration.
    Assumed,
    /// They prove that the column holds something else.
    Other,
    /// They speak against the declaration, but the reading is a guess.
    Doubtful,
    /// They are of several kinds, which no rule tells apart for certain.
    Mixed,
}

impl Judgement {
    /// Whether the reading can be applied without a person looking at the values.
    pub fn is_settled(self) -> bool {
        self <= Self::Other
    }

    /// A word for it, such as "doubtful".
    pub fn name(self) -> &'static str {
        match self {
            Self::Ascii => "ascii",
            Self::Declared => "declared",
            Self::Assumed => "assumed",
            Self::Other => "other",
            Self::Doubtful => "doubtful",
            Self::Mixed => "mixed",
        }
    }
}

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// How far to trust the reading.
    pub judgement: Judgement,
    /// The right reading, or else the likeliest.
    pub reading: Reading,
}

impl Verdict {
    pub(super) fn new(judgement: Judgement, reading: Reading) -> Self {
        Self { judgement, reading }
    }

    /// The verdict on the values of both.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        let (surer, graver) =
            if self.judgement <= other.judgement { (self, other) } else { (other, self) };
        if surer.judgement == Judgement::Ascii || surer.reading == graver.reading {
            return graver;
        }
        match self.reading.or(other.reading) {
            // Only UTF-8 is told from the other kinds by a rule.
            Some(both) if both.second_legacy.is_none() && !both.has_binary() => {
                Self::new(graver.judgement.max(Judgement::Other), both)
            }
            both => Self::new(Judgement::Mixed, both.unwrap_or(graver.reading)),
        }
    }
}
