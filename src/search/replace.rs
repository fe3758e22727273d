//! Replacing every match.

use core::ops::{ControlFlow, Range};

use super::Finder;
use crate::{Error, ErrorKind, Policy, Writer, validate};

impl Finder<'_> {
    /// Writes `text` with `replacement` in place of each match that [`find_all`](Self::find_all)
    /// gives, and returns their number. An empty needle replaces nothing.
    ///
    /// Matches are found in the text as it is; `policy` then applies to the rest of the text and
    /// to the replacement. An error's offset counts through the text, then the replacement.
    /// [`Policy::Keep`] fails too where kept bytes would fuse into a character.
    ///
    /// ```
    /// use u8x::compare::{Comparison, Options};
    /// use u8x::{Policy, Writer, search::Finder};
    ///
    /// let caseless = Comparison::new(Options { ignore_case: true, ..Options::default() });
    /// let mut buffer = [0; 32];
    /// let mut out = Writer::new(&mut buffer);
    /// let finder = Finder::new(b"STRASSE", caseless);
    /// assert_eq!(finder.replace("Straße 5".as_bytes(), b"Str.", Policy::Strict, &mut out)?, 1);
    /// assert_eq!(out.written(), b"Str. 5");
    /// # Ok::<(), u8x::Error>(())
    /// ```
    pub fn replace(
        &self,
        text: &[u8],
        replacement: &[u8],
        policy: Policy,
        out: &mut Writer,
    ) -> Result<usize, Error> {
        let validity = validate::validate(text).and_then(|()| {
            validate::validate(replacement).map_err(|error| error.after(text.len()))
        });
        if policy.is_strict() {
            validity?;
        }
        let mut splice = Splice { policy, is_valid: validity.is_ok(), out, last: &[], copy: None };
        let (mut count, mut written, mut result) = (0, 0, Ok(()));
        if !self.needle.is_empty() {
            let visit = |span: Range<usize>| {
                result = splice
                    .push(&text[written..span.start])
                    .and_then(|()| splice.push_replacement(replacement))
                    .map_err(|kind| kind.at(span.start));
                (count, written) = (count + 1, span.end);
                if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            self.find_all(text, visit).map_err(|kind| kind.at(0))?;
        }
        result?;
        splice.push(&text[written..]).map_err(|kind| kind.at(written))?;
        Ok(count)
    }
}

/// Joins pieces of text that start and end between characters.
struct Splice<'a, 'w, 'b> {
    policy: Policy,
    /// Whether all pieces are well-formed.
    is_valid: bool,
    out: &'w mut Writer<'b>,
    /// The last piece that had bytes.
    last: &'a [u8],
    /// Where an ill-formed replacement was first written.
    copy: Option<Range<usize>>,
}

impl<'a> Splice<'a, '_, '_> {
    #[inline]
    fn push(&mut self, piece: &'a [u8]) -> Result<(), ErrorKind> {
        if self.is_valid {
            self.out.push(piece);
            return Ok(());
        }
        self.check_seam(piece)?;
        validate::scrub(piece, self.policy, self.out).map_err(|error| error.kind)
    }

    /// The policy goes over the replacement only once, as all of it may be dropped.
    #[inline]
    fn push_replacement(&mut self, replacement: &'a [u8]) -> Result<(), ErrorKind> {
        if let Some(copy) = self.copy.clone() {
            self.check_seam(replacement)?;
            self.out.push_again(copy);
        } else {
            let start = self.out.len();
            self.push(replacement)?;
            self.copy = (!self.is_valid).then_some(start..self.out.len());
        }
        Ok(())
    }

    fn check_seam(&mut self, piece: &'a [u8]) -> Result<(), ErrorKind> {
        if self.policy.would_fuse(self.last, piece) {
            return Err(ErrorKind::Incomplete);
        }
        if !piece.is_empty() {
            self.last = piece;
        }
        Ok(())
    }
}
