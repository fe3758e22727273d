//! What is measured, and the ratio to the fastest peer that each row must reach.

use crate::contender::Backend;

/// Which targets apply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Bulk,
    Language,
    Short,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Validate,
    Length,
    Substring,
    CodePoints,
    Scrub,
    Lower,
    Upper,
    Title,
    Fold,
    Nfc,
    Nfd,
    Nfkc,
    Find,
    FindCanonical,
    Graphemes,
    Width,
    FromCp1251,
    ToCp1251,
    Detect,
    Sanitize,
    Skeleton,
    Repair,
}

/// What is done to the text before the clock starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Preparation {
    None,
    Composed,
    Decomposed,
    /// Spaces for controls and line breaks, whose width libraries disagree on.
    Printable,
    /// Sanitized, so that sanitizing it again changes nothing.
    Clean,
    /// Russian text, less the characters that CP1251 lacks.
    FitsCp1251,
    /// The same, converted to CP1251.
    InCp1251,
}

pub struct Row {
    /// The name on the command line.
    pub key: &'static str,
    pub title: &'static str,
    pub operation: Operation,
    pub preparation: Preparation,
    /// On bulk text, with AVX-512 and with AVX2.
    bulk_targets: [f64; 2],
    has_short_target: bool,
}

const SHORT_TARGETS: [f64; 2] = [3.0, 2.0];
const LANGUAGE_TARGET: f64 = 1.0;
const SCALAR_TARGET: f64 = 1.0;

/// The least ratio to another build of the library, on any row.
pub const BASELINE_TARGET: f64 = 0.9;

impl Row {
    const fn new(
        key: &'static str,
        title: &'static str,
        operation: Operation,
        bulk_targets: [f64; 2],
    ) -> Self {
        Self {
            key,
            title,
            operation,
            preparation: Preparation::None,
            bulk_targets,
            has_short_target: false,
        }
    }

    const fn on(self, preparation: Preparation) -> Self {
        Self { preparation, ..self }
    }

    const fn also_short(self) -> Self {
        Self { has_short_target: true, ..self }
    }

    pub fn is_russian_only(&self) -> bool {
        matches!(self.preparation, Preparation::FitsCp1251 | Preparation::InCp1251)
    }

    /// NEON is held to the targets of AVX2; the scalar backend to ICU4C's speed.
    pub fn target(&self, group: Group, backend: Backend) -> Option<f64> {
        let column = usize::from(backend != Backend::Avx512);
        let bulk_target = self.bulk_targets[column];
        match (group, backend) {
            (Group::Short, _) if !self.has_short_target => None,
            (_, Backend::Scalar) => Some(SCALAR_TARGET.min(bulk_target)),
            (Group::Bulk, _) => Some(bulk_target),
            (Group::Language, _) => Some(LANGUAGE_TARGET.min(bulk_target)),
            (Group::Short, _) => Some(SHORT_TARGETS[column]),
        }
    }
}

#[rustfmt::skip]
pub static ROWS: [Row; 18] = {
    use Operation::*;
    use Preparation::{Clean, Composed, Decomposed, FitsCp1251, InCp1251, Printable};
    [
        Row::new("validate",    "validate",             Validate,   [1.5, 1.0]),
        Row::new("length",      "length",               Length,     [1.5, 1.0]).also_short(),
        Row::new("substring",   "substring",            Substring,  [1.5, 1.0]),
        Row::new("code-points", "to code points",       CodePoints, [1.25, 1.0]),
        Row::new("lower",       "lower",                Lower,      [20.0, 12.0]).also_short(),
        Row::new("upper",       "upper",                Upper,      [25.0, 18.0]).also_short(),
        Row::new("fold",        "fold",                 Fold,       [2.0, 1.3]),
        Row::new("nfc",         "NFC of NFC text",      Nfc,        [7.0, 4.0]).on(Composed).also_short(),
        Row::new("compose",     "NFC of NFD text",      Nfc,        [4.0, 3.0]).on(Decomposed),
        Row::new("nfd",         "NFD",                  Nfd,        [3.0, 3.0]),
        Row::new("nfkc",        "NFKC",                 Nfkc,       [2.0, 1.5]),
        Row::new("find",        "find, ignoring case",  Find,       [1.0, 1.0]).also_short(),
        Row::new("graphemes",   "grapheme count",       Graphemes,  [5.0, 3.0]).also_short(),
        Row::new("width",       "width",                Width,      [5.0, 3.0]).on(Printable).also_short(),
        Row::new("from-cp1251", "from CP1251",          FromCp1251, [10.0, 6.0]).on(InCp1251).also_short(),
        Row::new("to-cp1251",   "to CP1251",            ToCp1251,   [10.0, 4.0]).on(FitsCp1251).also_short(),
        Row::new("detect",      "detect",               Detect,     [10.0, 10.0]).on(InCp1251),
        Row::new("sanitize",    "sanitize, clean text", Sanitize,   [0.5, 0.5]).on(Clean),
    ]
};
