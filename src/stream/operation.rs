//! The jobs that a stream can do: where each may cut its input, and how it converts a piece.

use crate::charset::stream::{from_utf8_after, from_utf8_cut, to_utf8_after, to_utf8_cut};
use crate::charset::{self, Charset, Lacking};
use crate::{Error, Policy, Writer, case, normalize, sanitize, transliterate, utf8, validate};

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
    /// [`normalize::normalize`].
    Normalize(normalize::Options),
    /// [`charset::to_utf8`] from a known charset, without `by_line` or `unless_utf8`.
    ToUtf8(Charset, charset::Options),
    /// [`charset::from_utf8`], without `bom_marked`.
    FromUtf8(Charset, charset::Options),
    /// [`charset::from_utf8_translit`].
    FromUtf8Translit(Charset, charset::Options),
    /// [`sanitize::sanitize`].
    Sanitize(sanitize::Options),
}

/// What a piece needs to know of the text before it.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    charset: charset::stream::Context,
    case: case::Context,
    sanitize: sanitize::Context,
}

impl Context {
    /// Writes what the output lacks to be complete as it stands.
    pub(super) fn closed(mut self, out: &mut Writer) -> Self {
        self.charset.close(out);
        self
    }
}

/// [`Operation::cut`] and [`Operation::apply`], compiled for one kind of operation. A stream calls
/// through these pointers, so a program links only the jobs of the streams that it sets up.
#[derive(Clone, Copy)]
pub(super) struct Job {
    pub(super) cut: fn(Operation, Context, &[u8]) -> usize,
    pub(super) apply: fn(Operation, Context, &[u8], &mut Writer) -> Result<Context, Error>,
}

/// The assertions let the compiler drop the arms of every other kind.
macro_rules! job_for {
    ($kind:pat) => {
        Job {
            cut: |operation, before, window| {
                assert!(matches!(operation, $kind));
                operation.cut(before, window)
            },
            apply: |operation, context, piece, out| {
                assert!(matches!(operation, $kind));
                operation.apply(context, piece, out)
            },
        }
    };
}

impl Operation {
    #[inline(always)]
    pub(super) fn job(self) -> Job {
        match self {
            Self::Validate => job_for!(Self::Validate),
            Self::Scrub(..) => job_for!(Self::Scrub(..)),
            Self::Case(..) => job_for!(Self::Case(..)),
            Self::Normalize(..) => job_for!(Self::Normalize(..)),
            Self::ToUtf8(..) => job_for!(Self::ToUtf8(..)),
            Self::FromUtf8(..) => job_for!(Self::FromUtf8(..)),
            Self::FromUtf8Translit(..) => job_for!(Self::FromUtf8Translit(..)),
            Self::Sanitize(..) => job_for!(Self::Sanitize(..)),
        }
    }

    pub(super) fn needs_whole_text(self) -> bool {
        match self {
            Self::ToUtf8(_, options) => options.by_line || options.unless_utf8,
            Self::FromUtf8(_, options) => options.bom_marked,
            _ => false,
        }
    }

    /// How many of the bytes that [`Operation::cut`] left over are whole characters.
    pub(super) fn complete_len(self, held: &[u8]) -> usize {
        // Decoding holds back nothing else than a part of a character.
        if matches!(self, Self::ToUtf8(..)) { 0 } else { utf8::complete_len(held) }
    }

    pub(super) fn writes(self) -> bool {
        !matches!(self, Self::Validate)
    }

    pub(super) fn writes_utf8(self) -> bool {
        !matches!(self, Self::FromUtf8(to, _) | Self::FromUtf8Translit(to, _) if to != Charset::Utf8)
    }

    /// The last offset in `window` before which no later input can change the result.
    #[inline(always)]
    fn cut(self, before: Context, window: &[u8]) -> usize {
        match self {
            Self::Validate | Self::Scrub(_) => utf8::complete_len(window),
            Self::Case(case, options) => case::stream_cut(window, case, options),
            Self::Normalize(options) => normalize::stream_cut(window, options),
            Self::ToUtf8(from, options) => to_utf8_cut(before.charset, window, from, options),
            Self::FromUtf8(to, options) => from_utf8_cut(window, to, options),
            Self::FromUtf8Translit(_, options) => transliterate::stream_cut(window, options.policy),
            Self::Sanitize(options) => sanitize::stream_cut(window, options),
        }
    }

    #[inline(always)]
    fn apply(self, mut context: Context, piece: &[u8], out: &mut Writer) -> Result<Context, Error> {
        match self {
            Self::Validate => validate::validate(piece)?,
            Self::Scrub(policy) => validate::scrub(piece, policy, out)?,
            Self::Case(case, options) => {
                context.case = case::convert_after(context.case, piece, case, options, out)?;
            }
            Self::Normalize(options) => normalize::normalize(piece, options, out)?,
            Self::ToUtf8(from, options) => {
                context.charset = to_utf8_after(context.charset, piece, from, options, out)?;
            }
            Self::FromUtf8(to, options) => {
                context.charset =
                    from_utf8_after(context.charset, piece, to, options, Lacking::IsFault, out)?;
            }
            Self::FromUtf8Translit(to, options) => {
                context.charset = from_utf8_after(
                    context.charset,
                    piece,
                    to,
                    options,
                    Lacking::IsApproximated,
                    out,
                )?;
            }
            Self::Sanitize(options) => {
                context.sanitize = sanitize::sanitize_after(context.sanitize, piece, options, out)?;
            }
        }
        Ok(context)
    }
}
