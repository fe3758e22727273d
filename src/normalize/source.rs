//! What the stages of normalization read: characters, each with its origin.

use super::table::LAST_BYTES;
use crate::{Policy, utf8};

/// Where in the source text an item came from. `()` keeps no record.
pub(crate) trait Origin: Copy + Default {
    /// The origin of something made of both.
    fn join(self, other: Self) -> Self;
}

impl Origin for () {
    fn join(self, (): Self) {}
}

/// Characters that can be read again from a clone. Those that lie in UTF-8 can be searched too.
pub(crate) trait Source: Clone {
    type Origin: Origin;

    fn next(&mut self) -> Option<(char, Self::Origin)>;

    /// How many bytes are unread. Without bytes, any count that falls with each character.
    fn unread(&self) -> usize;

    /// Leaves out as many bytes as `count` says. It is shown some that come next.
    fn skip(&mut self, count: impl FnOnce(&[u8]) -> usize);
}

/// What a pass over a run of marks looks for.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    pub(crate) class: u8,
    /// Most classes have a mark or two, which are found by their last bytes.
    last_bytes: Option<[u8; 3]>,
    /// The bytes of the source that come after the run.
    after_run: usize,
}

impl Wanted {
    pub(super) fn new(class: u8, after_run: usize) -> Self {
        let index = LAST_BYTES.binary_search_by_key(&class, |&(class, _)| class);
        Self { class, last_bytes: index.ok().map(|index| LAST_BYTES[index].1), after_run }
    }

    /// The next character of the run that may give a mark of the class.
    #[inline(always)]
    pub(super) fn next_in<S: Source>(self, source: &mut S) -> Option<(char, S::Origin)> {
        if let Some([first, second, third]) = self.last_bytes {
            let in_run = source.unread() - self.after_run;
            source.skip(|rest| {
                let run = &rest[..in_run.min(rest.len())];
                let found = memchr::memchr3(first, second, third, run);
                found.map_or(run.len(), |at| utf8::char_start(run, at))
            });
        }
        if source.unread() > self.after_run { source.next() } else { None }
    }
}

/// The characters of two texts, one after the other, as a policy has them seen.
#[derive(Clone)]
pub(crate) struct Text<'a> {
    pub(crate) pieces: [&'a [u8]; 2],
    pub(crate) policy: Policy,
}

impl Source for Text<'_> {
    type Origin = ();

    #[inline(always)]
    fn next(&mut self) -> Option<(char, ())> {
        let [rest, second] = &mut self.pieces;
        loop {
            if rest.is_empty() {
                *rest = Some(core::mem::take(second)).filter(|second| !second.is_empty())?;
            }
            let unit = utf8::decode(rest);
            *rest = &rest[unit.len..];
            if let Some(c) = self.policy.seen(unit) {
                return Some((c, ()));
            }
        }
    }

    #[inline]
    fn unread(&self) -> usize {
        self.pieces[0].len() + self.pieces[1].len()
    }

    #[inline]
    fn skip(&mut self, count: impl FnOnce(&[u8]) -> usize) {
        let [rest, _] = &mut self.pieces;
        *rest = &rest[count(rest)..];
    }
}

/// The characters of any iterator.
#[derive(Clone)]
pub(super) struct Chars<I> {
    chars: I,
    countdown: usize,
}

impl<I> Chars<I> {
    pub(super) fn new(chars: I) -> Self {
        Self { chars, countdown: usize::MAX }
    }
}

impl<I: Iterator<Item = char> + Clone> Source for Chars<I> {
    type Origin = ();

    #[inline(always)]
    fn next(&mut self) -> Option<(char, ())> {
        self.countdown -= 1;
        self.chars.next().map(|c| (c, ()))
    }

    fn unread(&self) -> usize {
        self.countdown
    }

    fn skip(&mut self, _: impl FnOnce(&[u8]) -> usize) {}
}
