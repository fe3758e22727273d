//! Finds a canonically equivalent spelling (definition D70) for a character that a charset lacks.
//!
//! CP1251 has no U+0306, but `и` and U+0306 are `й`. Windows-1258 has no `ệ`, but that is `ê` and
//! U+0323. So the encoder remembers the last letter that it wrote, with its marks, and may take
//! them back.

use super::page::Page;
use crate::normalize::{self, Form, compose, decompose_char};
use crate::{Writer, utf8};

/// More marks than this on one letter are not respelled together.
const MAX_MARKS: usize = 8;

/// A letter and its marks. Those of the encoder are the end of its output, a byte for each.
#[derive(Clone, Copy, Default)]
pub(super) struct Cluster {
    base: Option<char>,
    marks: [char; MAX_MARKS],
    mark_count: usize,
}

/// One copy of the look-up serves this whole rare path.
#[inline(never)]
fn combining_class(c: char) -> u8 {
    normalize::combining_class(c)
}

/// Whether nothing before `c` can combine with it or with what follows it, in any legacy charset.
pub(super) fn starts_cluster(c: char) -> bool {
    combining_class(c) == 0
}

/// Whether `c` is a mark, or a vowel or final consonant that a Hangul syllable takes in.
pub(super) fn may_join_previous(c: char) -> bool {
    !starts_cluster(c) || matches!(c, '\u{1161}'..='\u{11C2}')
}

impl Cluster {
    fn chars(&self) -> impl Iterator<Item = char> {
        self.base.into_iter().chain(self.marks[..self.mark_count].iter().copied())
    }

    /// Adds `c`. Returns false if that displaces what was there.
    #[inline(never)]
    fn push(&mut self, c: char) -> bool {
        let is_base = starts_cluster(c);
        let has_room =
            if is_base { self.chars().next().is_none() } else { self.mark_count < MAX_MARKS };
        if !has_room {
            *self = Self::default();
        }
        if is_base {
            self.base = Some(c);
        } else {
            self.marks[self.mark_count] = c;
            self.mark_count += 1;
        }
        has_room
    }

    /// Takes note of `exact`, which was written character for character.
    pub fn follow(&mut self, exact: &[u8]) {
        let last_base = utf8::units(exact).rfind(|(_, unit)| starts_cluster(unit.or_replacement()));
        for (_, unit) in utf8::units(&exact[last_base.map_or(0, |(offset, _)| offset)..]) {
            self.push(unit.or_replacement());
        }
    }

    /// Writes `c`, which the page lacks and which comes after `exact`, if it has another spelling.
    pub fn respell(&mut self, exact: &[u8], c: char, page: &Page, out: &mut Writer) -> bool {
        let is_mark = !starts_cluster(c);
        if is_mark {
            self.follow(exact);
        }
        let spelling = match Self::default().spelled_with(c, page) {
            Some(alone) => alone,
            None if is_mark => {
                let Some(together) = self.spelled_with(c, page) else { return false };
                out.truncate(out.len() - self.chars().count());
                *self = Self::default();
                together
            }
            None => return false,
        };
        self.write(spelling, page, out);
        true
    }

    /// Writes a spelling that was found for `page`.
    pub fn write(&mut self, spelling: Self, page: &Page, out: &mut Writer) {
        for c in spelling.chars() {
            out.push_byte(page.encode(c).unwrap_or(b'?'));
            self.push(c);
        }
    }

    /// `base` and `mark` as characters that the page has.
    pub fn spelling_of(base: char, mark: char, page: &Page) -> Option<Self> {
        if !starts_cluster(base) || starts_cluster(mark) {
            return None;
        }
        Self { base: Some(base), ..Self::default() }.spelled_with(mark, page)
    }

    /// These characters and then `last`, as characters that the page has.
    fn spelled_with(&self, last: char, page: &Page) -> Option<Self> {
        let (mut parts, mut fits) = (Self::default(), true);
        for c in self.chars().chain([last]) {
            decompose_char(c, Form::Nfd, |part| fits &= parts.push(part));
        }
        if !fits {
            return None;
        }
        parts.sort_marks();
        let spelling = parts.composed(page);
        spelling.chars().all(|c| page.encode(c).is_some()).then_some(spelling)
    }

    /// The canonical ordering algorithm (D109).
    fn sort_marks(&mut self) {
        let marks = &mut self.marks[..self.mark_count];
        for end in 1..marks.len() {
            let class = combining_class(marks[end]);
            for at in (0..end).rev() {
                if combining_class(marks[at]) <= class {
                    break;
                }
                marks.swap(at, at + 1);
            }
        }
    }

    /// The canonical composition algorithm (D117), making only the composites that the page has.
    fn composed(&self, page: &Page) -> Self {
        let mut result = Self { base: self.base, ..Self::default() };
        let mut blocked_class = 0;
        for &mark in &self.marks[..self.mark_count] {
            let class = combining_class(mark);
            let composite = result.base.and_then(|base| compose(base, mark));
            if class != blocked_class && composite.is_some_and(|c| page.encode(c).is_some()) {
                result.base = composite;
            } else {
                result.push(mark);
                blocked_class = class;
            }
        }
        result
    }
}
