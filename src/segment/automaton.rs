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
        [lead @ 0xC2..0xE0, last @ 0x80..0xC0, ..] => class_beyond_ascii([lead, last, 0, 0]),
        [lead @ 0xE0..0xF0, second, last, ..] if utf8::is_well_formed(lead, second, [last]) => {
            class_beyond_ascii([lead, second, last, 0])
        }
        _ => {
            let unit = utf8::decode(text);
            (LONG_CLASSES.get(unit.or_replacement()), unit.len)
        }
    })
}

/// The same for a character of two bytes or more that is known to be well-formed.
#[inline(always)]
pub(super) fn class_beyond_ascii(bytes: [u8; 4]) -> (u8, usize) {
    let [lead, second, third, fourth] = bytes.map(|byte| u32::from(byte & 0x3F));
    let (number, len) = match bytes[0] {
        ..0xE0 => return (SHORT_CLASSES[((lead & 0x1F) << 6 | second) as usize], 2),
        0xE0..0xF0 => ((lead & 0x0F) << 12 | second << 6 | third, 3),
        0xF0.. => ((lead & 0x07) << 18 | second << 12 | third << 6 | fourth, 4),
    };
    (LONG_CLASSES.get(char::from_u32(number).unwrap_or_default()), len)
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
