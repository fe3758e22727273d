//! The jobs that a stream can do: where each may cut its input, and how it converts a piece.

use crate::{Error, ErrorKind, Policy, Writer, case, utf8, validate};

/// What a stream does, with the arguments of the one-shot function.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Operation {
    /// [`validate::validate`]. It writes nothing, and needs no output buffer.
    Validate,
    /// [`validate::scrub`].
    Scrub(Policy),
    /// [`case::convert`].
    Case(case::Case, case::Options),
}

/// What a piece needs to know of the text before it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Context {
    case: case::Context,
}

impl Operation {
    pub(super) fn check(self) -> Result<(), ErrorKind> {
        Ok(())
    }

    pub(super) fn writes(self) -> bool {
        !matches!(self, Self::Validate)
    }

    pub(super) fn reads_utf8(self) -> bool {
        true
    }

    pub(super) fn writes_utf8(self) -> bool {
        true
    }

    /// The last offset in `window` before which no later input can change the result.
    pub(super) fn cut(self, _before: Context, window: &[u8]) -> usize {
        match self {
            Self::Validate | Self::Scrub(_) => utf8::complete_len(window),
            Self::Case(case, options) => case::stream_cut(window, case, options),
        }
    }

    pub(super) fn apply(
        self,
        mut context: Context,
        piece: &[u8],
        out: &mut Writer,
    ) -> Result<Context, Error> {
        match self {
            Self::Validate => validate::validate(piece)?,
            Self::Scrub(policy) => validate::scrub(piece, policy, out)?,
            Self::Case(case, options) => {
                context.case = case::convert_after(context.case, piece, case, options, out)?;
            }
        }
        Ok(context)
    }
}
