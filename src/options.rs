//! Choices that several jobs share.

/// What a rewriting function does with ill-formed bytes, or with a character
/// that a legacy charset lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Policy {
    /// Fail at the first one.
    #[default]
    Strict,
    /// Write U+FFFD, or `?` in a legacy charset.
    Replace,
    /// Pass the bytes through.
    Keep,
    /// Leave them out. This joins their neighbours: `<scr\xFFipt>` becomes `<script>`.
    Drop,
}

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
