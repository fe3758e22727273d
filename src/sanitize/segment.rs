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

/// A segment, and which steps could change it.
pub(super) struct Segment {
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) has_bidi: bool,
    pub(super) may_need_nfc: bool,
    /// Whether a step other than NFC may remove or replace something.
    may_lose: bool,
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

        let mut segment =
            Self { start, end: start, has_bidi: false, may_need_nfc: false, may_lose: false };
        let (mut marks, mut highest_class) = (0, 0);
        loop {
            segment.may_lose |= passed.is_none_or(|(c, _)| unit.value != Ok(c));
            if let Some((_, class)) = passed {
                match class.role {
                    Role::Base | Role::Hint => {}
                    Role::Mark => marks += 1,
                    Role::Space => segment.may_lose |= options.name,
                    Role::Bidi => (segment.has_bidi, segment.may_lose) = (true, true),
                    _ => segment.may_lose = true,
                }
                segment.may_need_nfc |=
                    class.has(UNSTABLE) || (1..highest_class).contains(&class.combining_class);
                highest_class = highest_class.max(class.combining_class);
            }
            segment.end += unit.len;
            if segment.end == text.len() {
                break;
            }
            unit = utf8::decode(&text[segment.end..]);
            passed = filter(unit.value.ok(), options);
            if is_anchor(passed, options) {
                break;
            }
        }
        segment.may_lose |= marks > MAX_MARKS;
        segment
    }

    /// Whether the segment is known to be clean already.
    #[inline]
    pub(super) fn stays(&self, text: &[u8]) -> bool {
        let nfc = normalize::Options::new(Form::Nfc);
        !self.may_lose
            && (!self.may_need_nfc || normalize::is_normalized(&text[self.start..self.end], nfc))
    }
}

#[inline]
pub(super) fn is_anchor(passed: Option<(char, Class)>, options: Options) -> bool {
    passed.is_some_and(|(c, class)| {
        (class.role == Role::Base || class.role == Role::Space && !options.name)
            && (!class.has(UNSTABLE) || normalize::has_boundary_before(c, Form::Nfc))
    })
}
