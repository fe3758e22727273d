//! The whole of UAX #29's word rules or UAX #14's line rules, as an automaton that reads a segment.
//!
//! It starts afresh at each boundary, and reads on until it is stuck. The segment ends at the last
//! place that it accepted: in `end. Next`, it gets stuck on the space and goes back to the dot.

use super::kinds::{ACCEPTS, CONFIRMS, END_OF_TEXT, PROPOSES, START, STUCK};
use super::table::{FIRST_ALPHANUMERIC, LONG_CLASSES, SHORT_CLASSES};
use crate::utf8;

pub(super) struct Automaton {
    /// For each class, where the next states for its symbol start in `steps`.
    pub(super) columns: [u16; 256],
    /// For each symbol, the state that follows each state.
    pub(super) steps: &'static [u8],
    /// For each state, its roles.
    pub(super) roles: [u8; 256],
}

/// The start of a text, up to its first boundary.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub(super) len: usize,
    /// Whether it holds a letter or a digit.
    pub(super) is_word: bool,
}

/// The class and length of the first character. An ill-formed subpart counts as U+FFFD.
#[inline(always)]
pub(super) fn first_class(text: &[u8]) -> Option<(u8, usize)> {
    Some(match *text {
        [] => return None,
        [byte @ ..0x80, ..] => (SHORT_CLASSES[usize::from(byte)], 1),
        [lead @ 0xC2..0xE0, last @ 0x80..0xC0, ..] => {
            (SHORT_CLASSES[usize::from(lead & 0x1F) << 6 | usize::from(last & 0x3F)], 2)
        }
        _ => {
            let unit = utf8::decode(text);
            (LONG_CLASSES.get(unit.or_replacement()), unit.len)
        }
    })
}

impl Automaton {
    /// The first segment of `text`, which must not be empty.
    #[inline(always)]
    pub(super) fn first_segment(&self, text: &[u8]) -> Segment {
        let nothing = Segment { len: 0, is_word: false };
        let (mut read, mut accepted, mut proposed) = (nothing, nothing, nothing);
        let mut state = START;
        loop {
            let (class, len) = first_class(&text[read.len..]).unwrap_or((END_OF_TEXT, 0));
            let column = self.columns[usize::from(class)];
            state = self.steps[usize::from(column) + usize::from(state)];
            if state == STUCK {
                debug_assert!(accepted.len > 0, "any one character is a segment");
                return accepted;
            }
            read = Segment {
                len: read.len + len,
                is_word: read.is_word | (class >= FIRST_ALPHANUMERIC),
            };
            let roles = self.roles[usize::from(state)];
            if roles == ACCEPTS {
                accepted = read;
                continue;
            }
            if roles & CONFIRMS != 0 && proposed.len > 0 {
                return proposed;
            }
            if roles & ACCEPTS != 0 {
                accepted = read;
            }
            if roles & PROPOSES != 0 {
                proposed = read;
            }
        }
    }
}
