//! The languages that have rules of their own for case or equality.

/// A language whose rules for case or equality differ from Unicode's defaults.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// The default rules.
    #[default]
    Neutral,
    /// Turkish and Azeri: `I` pairs with `ı`, and `İ` with `i`.
    Turkish,
    /// An accented `i` keeps its dot.
    Lithuanian,
    /// Upper case drops accents.
    Greek,
    /// Title case treats `ij` as one letter.
    Dutch,
    /// `ё` equals `е` in comparisons. Case mapping is as by default.
    Russian,
}
