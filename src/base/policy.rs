//! The bad-byte policy, and the only code that tells its four cases apart. A job asks what to
//! write in place of a fault, or how the fault looks to the characters around it.

use super::error::{Error, ErrorKind};
use super::utf8::{self, Unit};
use super::writer::Writer;

/// What a rewriting function does with ill-formed bytes, or with a character
/// that a legacy charset lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Policy {
    /// Fail at the first one.
    #[default]
    Strict,
    /// Write U+FFFD, or `?` in a legacy charset.
    Replace,
    /// Pass the bytes through.
    Keep,
    /// Leave them out. This joins their neighbours: `<scr\xFFipt>` becomes `<script>`.
    Drop,
}

impl Policy {
    /// Whether a fault leaves nothing behind, so that the characters on either side meet.
    #[inline]
    pub(crate) fn joins_neighbours(self) -> bool {
        self == Self::Drop
    }

    /// Whether a fault's own bytes go to the output.
    #[inline]
    pub(crate) fn keeps_bytes(self) -> bool {
        self == Self::Keep
    }

    /// Whether a fault is an error.
    #[inline]
    pub(crate) fn is_strict(self) -> bool {
        self == Self::Strict
    }

    /// For a job whose output has no place for bad bytes, or could fuse them.
    #[inline]
    pub(crate) fn refuse_keep(self) -> Result<(), Error> {
        if self.keeps_bytes() { Err(ErrorKind::Argument.at(0)) } else { Ok(()) }
    }

    /// How `unit` looks to its neighbours: as itself, as U+FFFD, or as nothing.
    #[inline]
    pub(crate) fn seen(self, unit: Unit) -> Option<char> {
        (unit.value.is_ok() || !self.joins_neighbours()).then(|| unit.or_replacement())
    }

    /// Whether something stands in the place of `fault`, or else the error.
    #[inline]
    pub(crate) fn leaves_trace(self, fault: Error) -> Result<bool, Error> {
        if self.is_strict() { Err(fault) } else { Ok(!self.joins_neighbours()) }
    }

    /// The character to go on with, for a job that cannot keep bytes.
    #[inline]
    pub(crate) fn char_for(
        self,
        value: Result<char, ErrorKind>,
        offset: usize,
    ) -> Result<Option<char>, Error> {
        match value {
            Ok(c) => Ok(Some(c)),
            Err(why) => {
                Ok(self.leaves_trace(why.at(offset))?.then_some(char::REPLACEMENT_CHARACTER))
            }
        }
    }

    /// Whether kept bytes at the end of `before` would fuse with `after`, if nothing parted them.
    #[inline]
    pub(crate) fn would_fuse(self, before: &[u8], after: &[u8]) -> bool {
        self.keeps_bytes() && would_fuse(before, after)
    }

    /// The policy for the first byte of `text`, which a legacy charset does not define. It is
    /// replaced where, with more such bytes, it would read as UTF-8 if kept.
    pub(crate) fn for_undefined(self, text: &[u8], is_undefined: impl Fn(u8) -> bool) -> Self {
        let unit = utf8::decode(text);
        let spells = unit.value.is_ok() && text[..unit.len].iter().all(|&byte| is_undefined(byte));
        if self.keeps_bytes() && spells { Self::Replace } else { self }
    }
}

/// Whether an unfinished character at the end of `before` would take in the first byte of `after`.
#[cold]
pub(crate) fn would_fuse(before: &[u8], after: &[u8]) -> bool {
    let unfinished = &before[utf8::complete_len(before)..];
    let Some(&next) = after.first().filter(|_| !unfinished.is_empty()) else { return false };
    let mut seam = [next; 4];
    seam[..unfinished.len()].copy_from_slice(unfinished);
    utf8::decode(&seam[..=unfinished.len()]).len > unfinished.len()
}

impl Writer<'_> {
    /// Applies `policy` to the ill-formed subpart `bytes`, found at `offset`.
    pub(crate) fn ill_formed(
        &mut self,
        policy: Policy,
        bytes: &[u8],
        why: ErrorKind,
        offset: usize,
    ) -> Result<(), Error> {
        debug_assert!(bytes.len() < 4, "an ill-formed subpart has at most three bytes");
        if policy.keeps_bytes() {
            self.push(bytes);
        } else if let Some(c) = policy.char_for(Err(why), offset)? {
            self.push_char(c);
        }
        Ok(())
    }
}
