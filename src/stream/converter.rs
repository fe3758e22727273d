//! Runs an operation on one piece after another, and keeps the place in the whole input.

use super::Error;
use super::operation::{Context, Job, Operation};
use crate::{ErrorKind, Writer};

#[derive(Clone, Copy)]
pub(super) struct Converter {
    pub(super) operation: Operation,
    pub(super) failure: Option<Error>,
    job: Job,
    context: Context,
    /// The input that has been converted, in bytes.
    offset: u64,
}

impl Converter {
    #[inline(always)]
    pub(super) fn new(operation: Operation) -> Result<Self, ErrorKind> {
        if operation.needs_whole_text() {
            return Err(ErrorKind::Unsupported);
        }
        let (job, context) = (operation.job(), Context::default());
        // Whatever is wrong with the options is wrong for the empty text too.
        (job.apply)(operation, context, &[], &mut Writer::new(&mut []))
            .map_err(|error| error.kind)?;
        Ok(Self { operation, failure: None, job, context, offset: 0 })
    }

    pub(super) fn reset(&mut self) {
        *self = Self { failure: None, context: Context::default(), offset: 0, ..*self };
    }

    /// The length of the next piece within `window`, or 0 if more input is needed.
    pub(super) fn cut(&self, window: &[u8]) -> usize {
        (self.job.cut)(self.operation, self.context, window)
    }

    /// Converts `window[..cut]`, or the text before a failure in it, and returns the length of
    /// the result. If that does not fit `room`, nothing has happened. The result of a piece that
    /// `is_last` for now is complete without the next.
    pub(super) fn convert(
        &mut self,
        window: &[u8],
        cut: usize,
        is_last: bool,
        room: &mut [u8],
    ) -> Option<usize> {
        let mut out = Writer::new(room);
        let applied = (self.job.apply)(self.operation, self.context, &window[..cut], &mut out);
        match applied.map(|context| if is_last { context.closed(&mut out) } else { context }) {
            Ok(_) if !out.is_complete() => None,
            Ok(context) => {
                self.context = context;
                self.offset += cut as u64;
                Some(out.len())
            }
            Err(error) => {
                // A character that is incomplete in its piece may be cut short by the next byte.
                let in_window = (self.job.apply)(
                    self.operation,
                    self.context,
                    window,
                    &mut Writer::new(&mut []),
                );
                let kind = in_window.err().unwrap_or(error).kind;
                // An operation that fails may have written any part of its result.
                let written = self.convert(window, error.offset.min(cut - 1), true, room)?;
                self.fail(kind);
                Some(written)
            }
        }
    }

    pub(super) fn offset(&self) -> u64 {
        self.offset
    }

    pub(super) fn error(&self, kind: ErrorKind) -> Error {
        Error { kind, offset: self.offset }
    }

    pub(super) fn fail(&mut self, kind: ErrorKind) {
        self.failure = Some(self.error(kind));
    }
}
