//! The bad-byte policy.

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
