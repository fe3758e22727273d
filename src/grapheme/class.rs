//! What clusters and widths need to know of a character, packed into a byte.
//!
//! The table generator includes this file too, so the two cannot disagree. Classes refine
//! `Grapheme_Cluster_Break` by `Indic_Conjunct_Break` and by the part that a character plays in
//! emoji. Their order lets the vector kernel test for a group of them with one comparison.

/// Anything that no rule names, an ill-formed subpart included.
pub const OTHER: u8 = 0;
/// An Indic consonant that a linker can join to.
pub const CONSONANT: u8 = 1;
/// An ASCII character that U+FE0F turns into an emoji: a digit, `#` or `*`.
pub const KEYCAP: u8 = 2;
/// The first of the marks, which run to [`SKIN_TONE`].
pub const SPACING_MARK: u8 = 3;
/// An extender that ends a conjunct: ZWNJ.
pub const NON_JOINER: u8 = 4;
/// An extender that links consonants: a virama.
pub const LINKER: u8 = 5;
/// An extender with no other role.
pub const EXTEND: u8 = 6;
/// Zero width joiner.
pub const ZWJ: u8 = 7;
/// U+FE0E, which asks for an emoji to be shown as text.
pub const TEXT_SELECTOR: u8 = 8;
/// U+FE0F, which asks for the opposite.
pub const EMOJI_SELECTOR: u8 = 9;
/// An emoji modifier, two columns wide by itself.
pub const SKIN_TONE: u8 = 10;
/// An extended pictograph of one column. This class and those after it are rare in most text.
pub const NARROW_PICTOGRAPH: u8 = 11;
/// One of two columns, or of one before U+FE0E.
pub const NARROWING_PICTOGRAPH: u8 = 12;
/// One of two columns in any case.
pub const WIDE_PICTOGRAPH: u8 = 13;
/// A linker that is not an extender.
pub const LINKING_LETTER: u8 = 14;
/// A regional indicator: half a flag.
pub const REGIONAL: u8 = 15;
/// Carriage return.
pub const CR: u8 = 16;
/// Line feed.
pub const LF: u8 = 17;
/// Any other control.
pub const CONTROL: u8 = 18;
/// A sign that joins what follows it.
pub const PREPEND: u8 = 19;
/// A leading Hangul jamo.
pub const L: u8 = 20;
/// A Hangul vowel jamo.
pub const V: u8 = 21;
/// A trailing Hangul jamo.
pub const T: u8 = 22;
/// A Hangul syllable with no trailing consonant.
pub const LV: u8 = 23;
/// A Hangul syllable with one.
pub const LVT: u8 = 24;

/// The bits that hold the class.
pub const CLASS_BITS: u8 = 0x1F;
/// The size of a table with an entry for each class.
pub const CLASSES: usize = CLASS_BITS as usize + 1;
/// One terminal column. This bit and the next hold a number from 0 to 3.
pub const ONE_COLUMN: u8 = 0x20;
/// Two terminal columns.
pub const TWO_COLUMNS: u8 = 0x40;
/// `East_Asian_Width` is Wide or Fullwidth.
pub const EAST_ASIAN_WIDE: u8 = 0x80;
