//! What can be wrong with a text or a file, and where.

use std::io;
use std::path::Path;

use u8x::charset::Charset;
use u8x::detect::Guess;
use u8x::{Error, ErrorKind};

use crate::position::{Columns, Position};
use crate::terminal::visible;

/// Why the work on a source, or all work, stopped.
pub enum Failure {
    /// The text is at fault.
    Text(Finding),
    /// The source is not for this job; nothing is wrong with it.
    Skipped(&'static str),
    /// The source could not be read or replaced.
    File(io::Error),
    /// The output that all sources share could not be written.
    Output(io::Error),
    Usage(String),
}

impl Failure {
    pub const BINARY: Self = Self::Skipped("binary data");
}

impl From<Finding> for Failure {
    fn from(finding: Finding) -> Self {
        Self::Text(finding)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::File(error)
    }
}

/// Where a finding is, as far as that is known.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub line: Option<u64>,
    pub column: Option<u64>,
    pub offset: Option<u64>,
}

impl Place {
    pub const START: Self = Self { line: Some(1), column: Some(1), offset: Some(0) };

    pub fn line(line: u64) -> Self {
        Self { line: Some(line), ..Self::default() }
    }
}

impl From<Position> for Place {
    fn from(at: Position) -> Self {
        Self { line: Some(at.line), column: Some(at.column), offset: Some(at.offset) }
    }
}

pub struct Finding {
    pub place: Place,
    pub reason: String,
}

impl Finding {
    pub fn new(place: Place, reason: impl Into<String>) -> Self {
        Self { place, reason: reason.into() }
    }

    /// One about a source as a whole.
    pub fn of_all(reason: impl Into<String>) -> Self {
        Self::new(Place::default(), reason)
    }

    /// The library's `error` in `text`, which begins at `start`.
    pub fn of_error_in(start: Position, text: &[u8], columns: Columns, error: Error) -> Self {
        let (before, rest) = text.split_at(error.offset);
        Self::of_error(start.after(before, columns).into(), error.kind, rest)
    }

    /// The library's error, with the character or bytes that `rest` starts with.
    pub fn of_error(place: Place, kind: ErrorKind, rest: &[u8]) -> Self {
        let unit = u8x::utf8::decode(rest);
        let culprit = match (kind, unit.value) {
            _ if rest.is_empty() || kind == ErrorKind::Binary => {
                return Self::new(place, kind.message());
            }
            (ErrorKind::UndefinedByte, _) => hex(&rest[..1]),
            (_, Ok(c)) => format!("U+{:04X} {c}", u32::from(c)),
            (_, Err(_)) => hex(&rest[..unit.len]),
        };
        Self::new(place, format!("{kind} ({culprit})"))
    }

    /// Adds what the text seems to be, if `sample` is clearly in the legacy charset of `guess`.
    #[must_use]
    pub fn with_guess(mut self, sample: &[u8], guess: Guess) -> Self {
        // Fewer bytes may be one damaged character.
        let is_enough = sample.iter().filter(|byte| !byte.is_ascii()).nth(3).is_some();
        if is_enough && is_legacy(guess.charset) && !guess.is_doubtful() {
            self.reason += "; looks like ";
            self.reason += guess.charset.iconv_name();
        }
        self
    }
}

/// Whether `charset` is neither Unicode nor binary data.
pub fn is_legacy(charset: Charset) -> bool {
    charset.is_single_byte() || charset.is_east_asian()
}

pub fn hex(bytes: &[u8]) -> String {
    let digit = |value: u8| char::from(b"0123456789ABCDEF"[usize::from(value)]);
    bytes.iter().flat_map(|byte| [' ', digit(byte >> 4), digit(byte & 15)]).skip(1).collect()
}

pub fn name(path: &Path) -> String {
    visible(path.as_os_str().as_encoded_bytes())
}

/// The system's message without its number.
pub fn cause(error: &io::Error) -> String {
    let message = error.to_string();
    message.split(" (os error").next().unwrap_or_default().into()
}
