//! What is known about a text's charset before its bytes are read.

use super::CharsetSet;
use super::prose::{BIT, Cost};
use super::reading::Suspect;
use crate::charset::Charset;

/// How unusual it is for a text to be in none of the charsets that we know of.
const UNKNOWN: Cost = 13 * BIT;
/// How much less likely a charset is for being left out of the caller's candidates.
const OUTSIDER: Cost = 10 * BIT;
/// The head start of UTF-8 where the text is valid.
const VALID_UTF8: Cost = 6 * BIT;

#[derive(Clone, Copy)]
pub(super) struct Expectation {
    /// The charsets that may be the answer. The others are weighed too, and take confidence away.
    pub candidates: CharsetSet,
    /// What those others cost on top of their own prior.
    pub outsider: Cost,
    /// The charsets of the lines before, which cost nothing.
    pub standing: CharsetSet,
    /// Other charsets of the same file, and what each costs.
    pub met: (CharsetSet, Cost),
    /// What the remaining ones cost on top of their own prior.
    pub change: Cost,
    /// What all but UTF-8 cost on top of that.
    pub validity: Cost,
}

impl Expectation {
    pub(super) fn among(candidates: CharsetSet) -> Self {
        let is_narrowed = !candidates.has_all(CharsetSet::DEFAULT);
        let is_legacy_candidate = |suspect: &&Suspect| {
            suspect.charset.is_some_and(|its| its != Charset::Utf8 && candidates.contains(its))
        };
        // To list a rare charset is to say that it is not rare here.
        let commonest = || Suspect::all().find(is_legacy_candidate).map_or(0, |first| first.prior);
        Self {
            candidates,
            outsider: if is_narrowed { OUTSIDER + commonest() } else { 0 },
            standing: CharsetSet::EMPTY,
            met: (CharsetSet::EMPTY, 0),
            change: 0,
            validity: 0,
        }
    }

    /// For text that is valid UTF-8, which most legacy words are not.
    pub(super) fn of_valid_utf8(&self) -> Self {
        Self { validity: VALID_UTF8, ..*self }
    }

    /// The name of `suspect`, if it may be the answer.
    pub(super) fn name(&self, suspect: &Suspect) -> Option<Charset> {
        suspect.name_among(self.candidates)
    }

    pub(super) fn is_standing(&self, suspect: &Suspect) -> bool {
        self.name(suspect).is_some_and(|name| self.standing.contains(name))
    }

    /// What `suspect` costs to begin with.
    pub(super) fn prior(&self, suspect: &Suspect) -> Cost {
        // Enough to keep the commoner of two ahead.
        let tiebreak = suspect.prior / 4;
        let prior = match self.name(suspect) {
            Some(name) if self.standing.contains(name) => tiebreak,
            Some(name) if self.met.0.contains(name) => tiebreak + self.met.1,
            Some(_) => suspect.prior + self.change,
            None => suspect.prior + self.change + self.outsider,
        };
        if suspect.charset == Some(Charset::Utf8) { prior } else { prior + self.validity }
    }

    /// What it costs to begin with that the charset is unknown to us.
    pub(super) fn unknown(&self) -> Cost {
        UNKNOWN + self.change + self.outsider
    }
}
