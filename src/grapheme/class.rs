//! What clusters and widths need to know of a character, packed into a byte.
//!
//! The table generator includes this file too, so the two cannot disagree. Classes refine
//! `Grapheme_Cluster_Break` by `Indic_Conjunct_Break` and `Extended_Pictographic`. Their order lets
//! the vector kernel test for a group of them with one comparison.

/// Anything that no rule names, an ill-formed subpart included.
pub const OTHER: u8 = 0;
/// An Indic consonant that a linker can join to.
pub const CONSONANT: u8 = 1;
/// The first of the marks, which run to [`EMOJI_MARK`].
pub const SPACING_MARK: u8 = 2;
/// An extender that ends a conjunct: ZWNJ.
pub const NON_JOINER: u8 = 3;
/// An extender that links consonants: a virama.
pub const LINKER: u8 = 4;
/// Any other extender.
pub const EXTEND: u8 = 5;
/// Zero width joiner.
pub const ZWJ: u8 = 6;
/// An extender that can change an emoji's width: a presentation selector or a skin tone.
pub const EMOJI_MARK: u8 = 7;
/// An extended pictograph. This class and those after it are rare in most text.
pub const PICTOGRAPH: u8 = 8;
/// A linker that is not an extender.
pub const LINKING_LETTER: u8 = 9;
/// A regional indicator: half a flag.
pub const REGIONAL: u8 = 10;
/// Carriage return.
pub const CR: u8 = 11;
/// Line feed.
pub const LF: u8 = 12;
/// Any other control.
pub const CONTROL: u8 = 13;
/// A sign that joins what follows it.
pub const PREPEND: u8 = 14;
/// A leading Hangul jamo.
pub const L: u8 = 15;
/// A Hangul vowel jamo.
pub const V: u8 = 16;
/// A trailing Hangul jamo.
pub const T: u8 = 17;
/// A Hangul syllable with no trailing consonant.
pub const LV: u8 = 18;
/// A Hangul syllable with one.
pub const LVT: u8 = 19;

/// The bits that hold the class.
pub const CLASS_BITS: u8 = 0x1F;
/// One terminal column. This bit and the next hold a number from 0 to 3.
pub const ONE_COLUMN: u8 = 0x20;
/// Two terminal columns.
pub const TWO_COLUMNS: u8 = 0x40;
/// `East_Asian_Width` is Wide or Fullwidth.
pub const EAST_ASIAN_WIDE: u8 = 0x80;

/// In the table of emoji bases: U+FE0F makes it two columns wide.
pub const WIDENS: u8 = 1;
/// In the table of emoji bases: U+FE0E makes it one column wide.
pub const NARROWS: u8 = 2;
/// In the table of emoji bases: it takes a skin tone.
pub const TAKES_TONE: u8 = 4;
