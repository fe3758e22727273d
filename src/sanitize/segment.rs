//! Cutting text into segments that can be sanitized one at a time.
//!
//! A segment runs from one *anchor* to the next. An anchor is a character that is sure to stay,
//! restarts the count of marks, and neither composes with nor sorts before what precedes it. In a
//! name white space is not an anchor, so that each run of it lies within one segment.

use super::class::{Class, Role, UNSTABLE};
use super::filter::filter;
use super::{MAX_MARKS, Options};
use crate::normalize::{self, Form};
use crate::utf8;

/// NFC gives at most three marks for a base and two for a mark, so this many stay within the cap.
const FEW_MARKS: usize = (MAX_MARKS - 3) / 2;

/// Which steps could change a segment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    Nothing,
    Nfc,
    Everything,
}

pub(super) struct Segment {
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) need: Need,
}

impl Segment {
    /// The segment that holds the character at `at`. It starts at `floor` or later.
    #[inline]
    pub(super) fn around(text: &[u8], floor: usize, at: usize, options: Options) -> Self {
        let mut start = at;
        let mut unit = utf8::decode(&text[at..]);
        let mut passed = filter(unit.value.ok(), options);
        while start > floor && !is_anchor(passed, options) {
            start = utf8::char_start(text, start - 1);
            unit = utf8::decode(&text[start..]);
            passed = filter(unit.value.ok(), options);
        }

        let (mut end, mut may_lose, mut may_need_nfc) = (start, false, false);
        let (mut marks, mut highest_class) = (0, 0);
        loop {
            may_lose |= passed.is_none_or(|(c, _)| unit.value != Ok(c));
            if let Some((_, class)) = passed {
                match class.role {
                    Role::Base | Role::Hint => {}
                    Role::Mark => marks += 1,
                    Role::Space => may_lose |= options.name,
                    _ => may_lose = true,
                }
                may_need_nfc |=
                    class.has(UNSTABLE) || (1..highest_class).contains(&class.combining_class);
                highest_class = highest_class.max(class.combining_class);
            }
            end += unit.len;
            if end == text.len() {
                break;
            }
            unit = utf8::decode(&text[end..]);
            passed = filter(unit.value.ok(), options);
            if is_anchor(passed, options) {
                break;
            }
        }
        let need = match may_need_nfc {
            false if !may_lose && marks <= MAX_MARKS => Need::Nothing,
            true if !may_lose && marks <= FEW_MARKS => Need::Nfc,
            _ => Need::Everything,
        };
        Self { start, end, need }
    }
}

#[inline]
pub(super) fn is_anchor(passed: Option<(char, Class)>, options: Options) -> bool {
    passed.is_some_and(|(c, class)| {
        (class.role == Role::Base || class.role == Role::Space && !options.name)
            && (!class.has(UNSTABLE) || normalize::has_boundary_before(c, Form::Nfc))
    })
}
