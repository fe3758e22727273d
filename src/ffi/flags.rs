//! The flags. Each has a bit of its own, above the four that the forms use.

use crate::{Language, Policy};

/// Bad bytes: fail. The default, except where a function says otherwise.
pub const U8X_STRICT: u32 = 0x10;
/// Bad bytes: write U+FFFD for each ill-formed subpart, or "?" in a legacy charset.
pub const U8X_REPLACE: u32 = 0x20;
/// Bad bytes: pass them through.
pub const U8X_KEEP: u32 = 0x40;
/// Bad bytes: leave them out. This joins their neighbours, so check the text afterwards.
pub const U8X_DROP: u32 = 0x80;

/// Turkish and Azeri: I pairs with dotless i, and dotted I with i.
pub const U8X_LANG_TR: u32 = 0x100;
/// Lithuanian: an accented i keeps its dot.
pub const U8X_LANG_LT: u32 = 0x200;
/// Greek: upper case drops accents.
pub const U8X_LANG_EL: u32 = 0x400;
/// Dutch: title case treats ij as one letter.
pub const U8X_LANG_NL: u32 = 0x800;
/// Russian: U+0451 (yo) equals U+0435 (ye) in compare, find and key.
pub const U8X_LANG_RU: u32 = 0x1000;
/// Map case one character to one, without regard to context.
pub const U8X_SIMPLE: u32 = 0x2000;

/// Compare, find, key: case does not count.
pub const U8X_IGNORE_CASE: u32 = 0x4000;
/// Compare, find, key: canonically equivalent spellings are equal.
pub const U8X_CANONICAL: u32 = 0x8000;
/// Compare, find, key: compatibility variants, such as ligatures, are equal too.
pub const U8X_COMPATIBLE: u32 = 0x10000;
/// Find: a match starts and ends between grapheme clusters.
pub const U8X_WHOLE_GRAPHEMES: u32 = 0x20000;

/// Sanitize: one line, white space collapsed and trimmed, no soft hyphens or direction controls.
pub const U8X_NAME: u32 = 0x40000;
/// Sanitize: characters above U+FFFF become U+FFFD, for MySQL's utf8mb3.
pub const U8X_BMP_ONLY: u32 = 0x80000;
/// Sanitize: keep private use characters.
pub const U8X_ALLOW_PRIVATE_USE: u32 = 0x100000;
/// Sanitize: keep unassigned code points.
pub const U8X_ALLOW_UNASSIGNED: u32 = 0x200000;

/// To UTF-8: detect the charset of each line by itself.
pub const U8X_BY_LINE: u32 = 0x400000;
/// To UTF-8: leave valid UTF-8 alone.
pub const U8X_UNLESS_UTF8: u32 = 0x800000;
/// Charsets: a field that starts with a byte order mark is UTF-8.
pub const U8X_BOM_MARKED: u32 = 0x1000000;

/// NFKC and NFKD: leave superscripts, subscripts and fractions alone.
pub const U8X_KEEP_SUPER_SUB: u32 = 0x2000000;
/// Find: the last match instead of the first.
pub const U8X_BACKWARDS: u32 = 0x4000000;
/// Compare, find, key, collation: accents do not count, but letters that the root collation
/// order holds apart stay apart.
pub const U8X_IGNORE_ACCENTS: u32 = 0x8000000;
/// Collation: runs of digits sort by their value, so "file9" comes before "file10".
pub const U8X_NUMERIC: u32 = 0x10000000;
/// Collation: spaces and punctuation do not count. Symbols such as $ and + still do.
pub const U8X_IGNORE_PUNCTUATION: u32 = 0x20000000;
/// From UTF-8: approximate what the charset lacks, as iconv's //TRANSLIT does.
pub const U8X_TRANSLIT: u32 = 0x40000000;

/// The flags of a call that have not been read yet.
pub(super) struct Flags(u32);

impl Flags {
    /// Reads `flags` into options. `None` if `read` refuses them or leaves any unread.
    #[inline(always)]
    pub(super) fn parse<T>(flags: u32, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        // Most calls have none, and for those the compiler works the options out beforehand.
        if flags == 0 {
            return read(&mut Self(0));
        }
        let mut unread = Self(flags);
        read(&mut unread).filter(|_| unread.0 == 0)
    }

    #[inline]
    fn take_group(&mut self, group: u32) -> u32 {
        let present = self.0 & group;
        self.0 &= !group;
        present
    }

    #[inline]
    pub(super) fn take(&mut self, flag: u32) -> bool {
        self.take_group(flag) != 0
    }

    #[inline]
    pub(super) fn policy(&mut self, default: Policy) -> Option<Policy> {
        match self.take_group(U8X_STRICT | U8X_REPLACE | U8X_KEEP | U8X_DROP) {
            0 => Some(default),
            U8X_STRICT => Some(Policy::Strict),
            U8X_REPLACE => Some(Policy::Replace),
            U8X_KEEP => Some(Policy::Keep),
            U8X_DROP => Some(Policy::Drop),
            _ => None,
        }
    }

    /// For a function that alters no bytes, so that one set of flags can be passed everywhere.
    #[inline]
    pub(super) fn ignore_policy(&mut self) -> Option<()> {
        self.policy(Policy::Strict).map(drop)
    }

    #[inline]
    pub(super) fn language(&mut self) -> Option<Language> {
        match self.take_group(U8X_LANG_TR | U8X_LANG_LT | U8X_LANG_EL | U8X_LANG_NL | U8X_LANG_RU) {
            0 => Some(Language::Neutral),
            U8X_LANG_TR => Some(Language::Turkish),
            U8X_LANG_LT => Some(Language::Lithuanian),
            U8X_LANG_EL => Some(Language::Greek),
            U8X_LANG_NL => Some(Language::Dutch),
            U8X_LANG_RU => Some(Language::Russian),
            _ => None,
        }
    }
}
