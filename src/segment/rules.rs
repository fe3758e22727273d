//! What a pair of common characters says about the place between them: a short cut past the
//! automaton, which has the last word wherever a pair is unsure.
//!
//! The automaton then reads from the boundary before to the boundary after. So for a rule with a
//! long context, such as `OP SP* ×`, it is enough that the first pair of that context is unsure.

use super::automaton::Automaton;
use super::kinds::*;
use super::table::{LINE_AUTOMATON, LINE_KINDS, WORD_AUTOMATON, WORD_KINDS};
use crate::base::trie::Rows;

/// One way of cutting text into segments.
pub(super) struct Rules {
    pub(super) automaton: &'static Automaton,
    pub(super) kinds: &'static Kinds,
    pub(super) breaks: Pairs,
    pub(super) unsure: Pairs,
    /// By the kinds of the outer two of three characters, and of the middle one, which is ASCII.
    /// If the three entries share a bit, they are joined, whatever the pairs say.
    pub(super) bridges: Option<[[u8; 16]; 2]>,
}

/// The kind of every character.
pub(super) struct Kinds {
    pub(super) ascii: [u8; 128],
    /// The usual kind by the low nibble of a three-byte lead. That of two bytes is [`LETTER`].
    pub(super) three_byte: [u8; 16],
    /// The rows that have a character of another kind than the usual.
    pub(super) unusual: Rows,
    pub(super) by_class: [u8; 256],
}

/// A set of pairs: for the first eight kinds and for the last, a bit for each by the kind before.
pub(super) type Pairs = [[u8; 16]; 2];

#[derive(Clone, Copy)]
enum Verdict {
    Break,
    Join,
    Unsure,
}
use Verdict::*;

const fn between_words(before: u8, after: u8) -> Verdict {
    use word::*;
    match (before, after) {
        (_, RARE) => Unsure,
        (LETTER, APOSTROPHE) | (APOSTROPHE, LETTER) => Join, // WB6, WB7
        (_, APOSTROPHE) | (APOSTROPHE, _) => Unsure,
        (CR, LF) | (SPACE, SPACE) => Join,      // WB3, WB3d
        (LETTER | HEBREW | MARK, MARK) => Join, // WB4
        (_, MARK) | (MARK, COLON | CONNECTOR) => Unsure, // WB4, WB6, WB13a
        (HEBREW | MARK, DOT | QUOTE) => Unsure, // WB6, WB7a-c
        // WB5, WB8-10, WB13a-b
        (LETTER | HEBREW | MARK | DIGIT | CONNECTOR, LETTER | HEBREW | DIGIT | CONNECTOR) => Join,
        // Any other segment is a word just if it starts with a letter or a digit.
        (_, CONNECTOR) => Unsure,
        _ => Break,
    }
}

const fn between_lines(before: u8, after: u8) -> Verdict {
    use line::*;
    match (before, after) {
        (_, RARE) => Unsure,
        (CR, LF) => Join,                           // LB5
        (CR | LF | SPACE | RARE, HYPHEN) => Unsure, // LB20a
        (CR | LF, _) => Break,                      // LB5
        (OPEN, SPACE) => Unsure,                    // LB14
        (_, CR | LF | SPACE) => Join,               // LB6, LB7
        (_, CLOSE | SLASH) => Join,                 // LB13
        (SPACE, TRAILER | STOP) => Unsure,          // LB13, LB15c, LB16
        (SPACE, _) => Break,                        // LB18
        (LETTER | MARK, MARK) => Join,              // LB9, LB28
        (_, MARK) | (MARK, HYPHEN) => Unsure,       // LB9, LB21a
        (OPEN | QUOTE, _) => Join,                  // LB14, LB19
        // LB13, LB15d, LB19, LB21
        (_, TRAILER | STOP | QUOTE | HYPHEN) => Join,
        // LB23, LB24, LB25, LB28, LB30
        (LETTER | MARK | DIGIT, LETTER | DIGIT | OPEN | POSTFIX) => Join,
        (POSTFIX | CLOSE | STOP, LETTER | DIGIT) => Join, // LB24, LB25, LB29, LB30
        (IDEOGRAPH, POSTFIX) | (HYPHEN, DIGIT) => Join,   // LB23a, LB25
        // LB25
        (CLOSE | TRAILER | STOP | SLASH, POSTFIX) | (SLASH, DIGIT) | (POSTFIX, OPEN) => Unsure,
        (STOP, IDEOGRAPH | OPEN) => Unsure, // LB19a
        _ => Break,
    }
}

/// The set of the pairs for which `$between` gives `$verdict`.
macro_rules! pairs {
    ($between:ident, $verdict:pat) => {{
        let (mut set, mut pair) = ([[0; 16]; 2], 0);
        while pair < 16 * 16 {
            let (before, after) = (pair / 16, pair % 16);
            if let $verdict = $between(before as u8, after as u8) {
                set[after / 8][before] |= 1 << (after % 8);
            }
            pair += 1;
        }
        set
    }};
}

/// WB6 and WB7, as in `don't`, and WB11 and WB12, as in `3.14`.
const WORD_BRIDGES: [[u8; 16]; 2] = {
    use word::*;
    const OF_LETTERS: u8 = 1;
    const OF_DIGITS: u8 = 2;
    let (mut outer, mut middle) = ([0; 16], [0; 16]);
    (outer[LETTER as usize], outer[HEBREW as usize]) = (OF_LETTERS, OF_LETTERS);
    outer[DIGIT as usize] = OF_DIGITS;
    (middle[COLON as usize], middle[COMMA as usize]) = (OF_LETTERS, OF_DIGITS);
    middle[DOT as usize] = OF_LETTERS | OF_DIGITS;
    [outer, middle]
};

/// 0x80 for the kinds of word character that are letters or digits.
pub(super) const LETTERS_AND_DIGITS: [u8; 16] = {
    let mut kinds = [0; 16];
    (kinds[LETTER as usize], kinds[word::HEBREW as usize]) = (0x80, 0x80);
    (kinds[DIGIT as usize], kinds[IDEOGRAPH as usize]) = (0x80, 0x80);
    kinds
};

pub(super) static WORDS: Rules = Rules {
    automaton: &WORD_AUTOMATON,
    kinds: &WORD_KINDS,
    breaks: pairs!(between_words, Break),
    unsure: pairs!(between_words, Unsure),
    bridges: Some(WORD_BRIDGES),
};

pub(super) static LINES: Rules = Rules {
    automaton: &LINE_AUTOMATON,
    kinds: &LINE_KINDS,
    breaks: pairs!(between_lines, Break),
    unsure: pairs!(between_lines, Unsure),
    bridges: None,
};
