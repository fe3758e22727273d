//! Why an operation failed, and where.

use core::ffi::CStr;
use core::fmt;

/// A failure and the place in the input that caused it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error {
    /// The cause.
    pub kind: ErrorKind,
    /// The offset in the input, in bytes; in code points where the input is code points.
    pub offset: usize,
}

/// Declares each kind once, with the message that is also its documentation.
macro_rules! error_kinds {
    ($($name:ident = $code:literal, $message:literal;)*) => {
        /// The cause of a failure. Each value is the negated `U8X_ERR_*` code of the C interface.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum ErrorKind {
            $(#[doc = $message] $name = $code,)*
        }

        impl ErrorKind {
            pub(crate) fn from_number(number: i32) -> Option<Self> {
                match number {
                    $($code => Some(Self::$name),)*
                    _ => None,
                }
            }

            pub(crate) fn c_message(self) -> &'static CStr {
                let message = match self {
                    $(Self::$name => concat!($message, "\0"),)*
                };
                CStr::from_bytes_until_nul(message.as_bytes()).unwrap_or_default()
            }

            /// The cause in a few words of English.
            pub fn message(self) -> &'static str {
                match self {
                    $(Self::$name => $message,)*
                }
            }
        }
    };
}

error_kinds! {
    Argument = 1, "invalid argument";
    NotFound = 2, "not found";
    End = 3, "past the end of the text";
    Incomplete = 4, "incomplete character at the end of the text";
    StrayContinuation = 5, "stray continuation byte";
    CutShort = 6, "character cut short";
    Overlong = 7, "overlong encoding";
    Surrogate = 8, "surrogate code point";
    TooLarge = 9, "code point above U+10FFFF";
    ObsoleteForm = 10, "obsolete 5- or 6-byte form";
    InvalidByte = 11, "byte FE or FF, which UTF-8 never uses";
    Unmappable = 12, "character missing from the target charset";
    UndefinedByte = 13, "byte undefined in the source charset";
    UnknownCharset = 14, "unknown charset";
    Binary = 15, "binary data, not text";
    Syntax = 16, "malformed serialized data";
    TooDeep = 17, "nested too deeply";
    NeedleTooLong = 18, "needle too long for this kind of search";
    HoldBack = 19, "run of dependent characters too long for a stream";
    Overflow = 20, "result too long to count";
    Unsupported = 21, "not supported by this processor or build, or in a stream";
    Ambiguous = 22, "the input can be read in more than one way";
    UnknownScheme = 23, "unknown transliteration scheme";
}

impl ErrorKind {
    pub(crate) const fn at(self, offset: usize) -> Error {
        Error { kind: self, offset }
    }
}

impl Error {
    /// The same failure, in a text that has `skipped` more bytes in front.
    pub(crate) const fn after(self, skipped: usize) -> Self {
        self.kind.at(self.offset + skipped)
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} at offset {}", self.kind, self.offset)
    }
}

impl core::error::Error for ErrorKind {}

impl core::error::Error for Error {}
