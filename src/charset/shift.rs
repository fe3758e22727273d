//! The escape sequences of ISO-2022-JP (RFC 1468), which say what the bytes after them mean.

/// The character set in force. Text in any other charset stays in `Ascii`.
#[derive(Clone, Copy, Default, PartialEq)]
#[cfg_attr(not(feature = "east-asian"), allow(dead_code))]
pub(crate) enum Shift {
    #[default]
    Ascii,
    /// JIS X 0201: ASCII with `¥` and `‾` in place of `\` and `~`.
    Roman,
    /// The half-width katakana of JIS X 0201, which Windows writes though the RFC forbids them.
    Katakana,
    /// JIS X 0208, two bytes a character.
    Kanji,
}

impl Shift {
    pub const fn escape(self) -> &'static [u8; 3] {
        match self {
            Self::Ascii => b"\x1B(B",
            Self::Roman => b"\x1B(J",
            Self::Katakana => b"\x1B(I",
            Self::Kanji => b"\x1B$B",
        }
    }

    /// What takes a text from here back to ASCII, in which it has to end.
    pub fn closing(self) -> &'static [u8] {
        if self == Self::Ascii { b"" } else { Self::Ascii.escape() }
    }
}
