//! Taking the accents off decomposed text.
//!
//! An accent is what the root collation order counts only at its second level: most marks, and
//! the stroke of `ø`. A mark that makes another letter of its base, as in `й`, is none. The table
//! generator has the few exceptions.

use core::ops::Range;

use super::accent_table::{ACCENTS, INSEPARABLE, PLAIN_SPELLINGS, SPECIAL_IN_CANONICAL_KEYS};
use crate::base::policy::would_fuse;
use crate::normalize::order::Classes;
use crate::utf8;

#[inline]
pub(super) fn is_accent(c: char) -> bool {
    ACCENTS.contains(c)
}

/// Whether `c` surely is no accent and has none.
#[inline]
pub(super) fn is_plain(c: char) -> bool {
    !SPECIAL_IN_CANONICAL_KEYS.contains(c)
}

/// The one or two plain letters for a letter that has an accent but no decomposition.
#[inline]
pub(super) fn plain_spelling(c: char) -> Option<(char, Option<char>)> {
    if is_plain(c) {
        return None;
    }
    let index = PLAIN_SPELLINGS.binary_search_by_key(&c, |&(letter, ..)| letter).ok()?;
    let (_, first, second) = PLAIN_SPELLINGS[index];
    Some((first, second))
}

/// The first of the `accents`, if it must stay because the bad bytes around them would fuse.
#[cold]
pub(super) fn parting_accent(text: &[u8], accents: Range<usize>) -> Option<char> {
    let first = utf8::decode(&text[accents.clone()]).value.ok();
    first.filter(|_| would_fuse(&text[..accents.start], &text[accents.end..]))
}

/// Tells which parts of a text stay.
#[derive(Clone, Default)]
pub(super) struct Sieve {
    /// The last starter that stayed.
    base: char,
    /// The classes of the marks since. Only the first mark of a class can belong to the base.
    classes: Classes,
}

impl Sieve {
    #[inline]
    pub(super) fn after(base: char) -> Self {
        Self { base, classes: Classes::default() }
    }

    #[inline]
    pub(super) fn keeps(&mut self, c: char, class: u8) -> bool {
        if class != 0 {
            let is_first = self.classes.insert(class);
            return !is_accent(c) || is_first && INSEPARABLE.binary_search(&[self.base, c]).is_ok();
        }
        let stays = !is_accent(c);
        if stays {
            *self = Self::after(c);
        }
        stays
    }
}
