//! The common kinds of character, for which a pair of neighbours mostly settles a boundary.
//!
//! The table generator includes this file too, so the two cannot disagree. A kind may hold several
//! classes of the standard, and there are 16 at most, so that a vector can look them up.

/// Any character that only the automaton can deal with.
pub const RARE: u8 = 0;
/// A letter of an alphabet. For words, a Hangul syllable too.
pub const LETTER: u8 = 1;
/// A combining mark. For lines, a Hebrew letter too: both mostly behave as letters.
pub const MARK: u8 = 2;
/// A decimal digit.
pub const DIGIT: u8 = 3;
/// A letter that stands alone, as in Chinese.
pub const IDEOGRAPH: u8 = 4;
/// A space.
pub const SPACE: u8 = 5;
/// Carriage return.
pub const CR: u8 = 6;
/// Line feed.
pub const LF: u8 = 7;
/// `"`. For lines, `'` too.
pub const QUOTE: u8 = 8;

/// The kinds that only words have.
pub mod word {
    /// A Hebrew letter.
    pub const HEBREW: u8 = 9;
    /// `_`.
    pub const CONNECTOR: u8 = 10;
    /// `:`, which may stand between letters.
    pub const COLON: u8 = 11;
    /// `,` and `;`, which may stand between digits.
    pub const COMMA: u8 = 12;
    /// `.` and `'`, which may do both.
    pub const DOT: u8 = 13;
    /// `’` and the like, which mostly stand between letters.
    pub const APOSTROPHE: u8 = 14;
    /// A sign or an emoji.
    #[allow(dead_code, reason = "only the generator names it: it joins nothing")]
    pub const SIGN: u8 = 15;
}

/// The kinds that only lines have.
pub mod line {
    /// A narrow opening bracket.
    pub const OPEN: u8 = 9;
    /// `)` and `]`.
    pub const CLOSE: u8 = 10;
    /// Anything else that a line may end with but not start with: `!`, `。`, a small kana, a tab.
    pub const TRAILER: u8 = 11;
    /// `,`, `.`, `:`, `;` and the closing quotation marks.
    pub const STOP: u8 = 12;
    /// `/`.
    pub const SLASH: u8 = 13;
    /// `-`.
    pub const HYPHEN: u8 = 14;
    /// A sign that follows a number, such as `%`.
    pub const POSTFIX: u8 = 15;
}

/// The automaton's state before a segment.
pub const START: u8 = 0;
/// In place of a state: the segment cannot go on.
pub const STUCK: u8 = u8::MAX;
/// The class of no character, which follows the last.
pub const END_OF_TEXT: u8 = 0;

/// A role of a state: a segment may end here.
pub const ACCEPTS: u8 = 1;
/// A role of a state: a segment ends here if a state that [`CONFIRMS`] follows.
pub const PROPOSES: u8 = 2;
/// A role of a state: the segment ends where that was last proposed.
pub const CONFIRMS: u8 = 4;
