//! A word of a piece, and what undoing one mistake makes of it.
//!
//! A word runs to the next ASCII character that is no letter, and takes in all such that follow.

use super::piece::{Cell, chars_of};

/// How much of a word bears a mistake out.
#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    /// Where the next word starts.
    pub end: usize,
    /// The characters that came back with all their bytes.
    pub whole: u32,
    /// Those for which a byte was guessed.
    pub guessed: u32,
    /// Those that became U+FFFD, where a mark stood for a byte.
    pub marked: u32,
    /// Those that became U+FFFD, where a byte is just missing.
    pub short: u32,
    /// The characters beyond ASCII that the mistake cannot have made. They stay.
    pub strays: u32,
    /// Those of them that are letters or signs, and not punctuation.
    pub glued: u32,
    pub met_cesu8: bool,
}

impl Word {
    pub fn is_changed(&self) -> bool {
        self.has_witness() || self.short > 0
    }

    /// Whether something shows the mistake, and not only a byte that is missing.
    pub fn has_witness(&self) -> bool {
        self.whole + self.guessed + self.marked > 0
    }
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_ascii() && !c.is_ascii_alphabetic()
}

/// Where the letters of the word that starts at `start` end.
pub(super) fn letters_end(cells: &[Cell], start: usize) -> usize {
    start + chars_of(&cells[start..]).take_while(|&c| !is_separator(c)).count()
}
