//! Decomposition mappings as UnicodeData.txt gives them: one step, with a tag (UAX #44, 5.7.3).

use core::ffi::CStr;

use super::hangul;
use super::properties::{Mapping, Properties};
use super::tag_table::{STEP_PARTS, STEPS, TAG_RUNS};

/// What a decomposition changes: nothing (`Canonical`), or the distinction that its tag names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DecompositionType {
    /// The same character, spelled in another way.
    Canonical,
    /// An encircled form.
    Circle,
    /// Any compatibility character that has no other tag.
    Compat,
    /// An Arabic final form.
    Final,
    /// A font variant, such as black letter.
    Font,
    /// A vulgar fraction.
    Fraction,
    /// An Arabic initial form.
    Initial,
    /// An Arabic isolated form.
    Isolated,
    /// An Arabic medial form.
    Medial,
    /// A half-width form.
    Narrow,
    /// A space or hyphen that does not break.
    NoBreak,
    /// A small form.
    Small,
    /// A CJK squared form.
    Square,
    /// A subscript.
    Sub,
    /// A superscript.
    Super,
    /// A form for vertical text.
    Vertical,
    /// A full-width form.
    Wide,
}

impl DecompositionType {
    /// The tag without its angle brackets, or "canonical".
    pub fn name(self) -> &'static CStr {
        match self {
            Self::Canonical => c"canonical",
            Self::Circle => c"circle",
            Self::Compat => c"compat",
            Self::Final => c"final",
            Self::Font => c"font",
            Self::Fraction => c"fraction",
            Self::Initial => c"initial",
            Self::Isolated => c"isolated",
            Self::Medial => c"medial",
            Self::Narrow => c"narrow",
            Self::NoBreak => c"noBreak",
            Self::Small => c"small",
            Self::Square => c"square",
            Self::Sub => c"sub",
            Self::Super => c"super",
            Self::Vertical => c"vertical",
            Self::Wide => c"wide",
        }
    }
}

/// The kind of decomposition that `c` has, if any.
pub fn decomposition_type(c: char) -> Option<DecompositionType> {
    let properties = Properties::of(c);
    if properties.decomposes() {
        return Some(DecompositionType::Canonical);
    }
    let runs_begun = properties
        .has_compatibility_mapping()
        .then(|| TAG_RUNS.partition_point(|&(first, _)| first <= c))?;
    TAG_RUNS[..runs_begun].last().map(|&(_, tag)| tag)
}

/// Calls `emit` with each character that `c` decomposes to in one step, if it decomposes at all.
///
/// They may decompose further: U+1EBF gives U+00EA U+0301.
pub fn decomposition(c: char, mut emit: impl FnMut(char)) {
    if let Some(pair) = hangul::split(c) {
        return pair.into_iter().for_each(emit);
    }
    // Only the mappings that differ from the full decomposition are stored.
    if let Ok(index) = STEPS.binary_search_by_key(&c, |&(source, ..)| source) {
        let (_, start, end) = STEPS[index];
        return STEP_PARTS[start.into()..end.into()].chars().for_each(emit);
    }
    let mapping = match decomposition_type(c) {
        None => return,
        Some(DecompositionType::Canonical) => Mapping::Canonical,
        Some(_) => Mapping::Compatible,
    };
    mapping.expand(c).for_each(&mut emit);
}
