//! The last step: the cap on marks and, in a name, the collapsing of white space.

use super::MAX_MARKS;
use super::class::{Class, Purpose, Role};
use crate::Writer;

/// Writes the characters of one segment.
pub(super) struct Finish {
    collapses_spaces: bool,
    /// Whether no character but white space has come since the text began.
    is_at_start: bool,
    /// White space waits here until something follows it.
    owes_space: bool,
    marks: usize,
}

impl Finish {
    pub(super) fn new(collapses_spaces: bool, is_at_start: bool) -> Self {
        Self { collapses_spaces, is_at_start, owes_space: false, marks: 0 }
    }

    pub(super) fn push(&mut self, c: char, out: &mut Writer) {
        match Class::of(c).role {
            Role::Space if self.collapses_spaces => {
                (self.owes_space, self.marks) = (!self.is_at_start, 0);
                return;
            }
            // Selectors and the grapheme joiner are marks too, though invisible.
            Role::Mark | Role::Contextual(Purpose::Selector(_) | Purpose::GraphemeJoiner) => {
                if self.marks == MAX_MARKS {
                    return;
                }
                self.marks += 1;
            }
            Role::Hint | Role::Bidi | Role::Contextual(_) => {}
            _ => self.marks = 0,
        }
        if self.owes_space {
            out.push_byte(b' ');
        }
        (self.owes_space, self.is_at_start) = (false, false);
        out.push_char(c);
    }

    /// Unless the text ends here, the next segment starts with a character that stays.
    pub(super) fn end(self, is_end_of_text: bool, out: &mut Writer) {
        if self.owes_space && !is_end_of_text {
            out.push_byte(b' ');
        }
    }
}
