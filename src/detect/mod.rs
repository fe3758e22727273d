//! Guesses the charset of a text, as a whole or line by line.
//!
//! The rules, in order:
//!
//! 1. A UTF-16 or UTF-32 byte order mark decides. So does reading as language in one of those.
//! 2. Valid UTF-8 is ASCII or UTF-8, or ISO-2022-JP if it has that charset's escapes. The
//!    confidence is low when a legacy reading is likelier.
//! 3. UTF-8 with a few damaged bytes or a cut-off end is UTF-8.
//! 4. The candidate whose reading looks most like written language wins, unless control bytes
//!    and the lack of any good reading show the data to be binary.
//!
//! A confidence is the chance of being right among all charsets, candidates or not, those that we
//! lack included.
//!
//! ```
//! use u8x::charset::Charset;
//! use u8x::detect::{DEFAULT_CANDIDATES, detect};
//!
//! let guess = detect(b"\xD0\xD2\xC9\xD7\xC5\xD4, \xCD\xC9\xD2", DEFAULT_CANDIDATES);
//! assert_eq!(guess.charset, Charset::Koi8R);
//! assert!(guess.confidence > 0.99);
//! ```

mod charset_set;
mod contest;
mod expectation;
mod fit;
mod history;
mod judge;
mod kernel;
mod lines;
pub(crate) mod prose;
mod reading;
mod survey;
#[rustfmt::skip]
mod suspect_table;
mod verdict;
mod wide;
mod words;

pub(crate) use charset_set::CharsetSet;
pub use lines::{Line, Lines, convert_lines, lines};
pub(crate) use reading::scorer_for;

use crate::charset::Charset;
use judge::judge_text;

pub(crate) use words::high_bytes;

/// What [`detect`] chooses from unless the caller knows better: every charset. The rare ones win
/// only on good evidence.
pub const DEFAULT_CANDIDATES: &[Charset] = &Charset::ALL;

/// The answer of [`detect`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess {
    /// The likeliest charset, or [`Charset::Binary`].
    pub charset: Charset,
    /// From 0 to 1: an estimate of the chance that converting by this guess gives the right text.
    pub confidence: f32,
}

impl Guess {
    /// Whether a person should look at the text before it is converted for good.
    pub fn is_doubtful(self) -> bool {
        self.confidence < DOUBTFUL_BELOW
    }
}

const DOUBTFUL_BELOW: f32 = 0.9;

/// Guesses the charset of `text` among `candidates`, in any order; none means the default ones.
///
/// Of the candidates that give the same text, the commonest is named. Binary data, and UTF-16 or
/// UTF-32 with a byte order mark, are recognised whatever the candidates. When no candidate can
/// hold the text, one of them comes back with confidence 0.
pub fn detect(text: &[u8], candidates: &[Charset]) -> Guess {
    detect_among(text, CharsetSet::of(candidates).or_default())
}

pub(crate) fn detect_among(text: &[u8], candidates: CharsetSet) -> Guess {
    judge_text(text, candidates).guess()
}

/// The chance that `declared` gives the right text, where a file or a person says that it does.
///
/// A declaration is believed unless the bytes speak against it: below 0.1 they plainly do.
///
/// ```
/// use u8x::charset::Charset::{Cp1252, Koi8R};
/// use u8x::detect::plausibility;
///
/// let text = b"\xD0\xD2\xC9\xD7\xC5\xD4, \xCD\xC9\xD2";
/// assert!(plausibility(text, Koi8R) > 0.99 && plausibility(text, Cp1252) < 0.1);
/// ```
pub fn plausibility(text: &[u8], declared: Charset) -> f32 {
    let guess = detect(text, &[declared]);
    let is_by_its_mark = guess.charset.is_wide() && fits_mark(declared, guess.charset);
    if guess.charset == declared || is_by_its_mark { guess.confidence } else { 0.0 }
}

/// Whether `declared` reads a text that starts with the byte order mark of `marked`.
fn fits_mark(declared: Charset, marked: Charset) -> bool {
    use Charset::*;
    matches!(
        (declared, marked),
        (Utf16 | Ucs2, Utf16Le | Utf16Be)
            | (Ucs2Le, Utf16Le)
            | (Ucs2Be, Utf16Be)
            | (Utf32, Utf32Le | Utf32Be)
    )
}

/// Whether converting `text` from either charset gives the same result.
pub fn reads_alike(text: &[u8], a: Charset, b: Charset) -> bool {
    let is_gb = |charset| matches!(charset, Charset::Gbk | Charset::Gb18030);
    let keeps_ascii = |charset: Charset| {
        !charset.is_wide() && !matches!(charset, Charset::Binary | Charset::Iso2022Jp)
    };
    let agree = |&byte: &u8| {
        byte.is_ascii()
            || a.is_single_byte()
                && b.is_single_byte()
                && a.decode_byte(byte) == b.decode_byte(byte)
    };
    a == b || is_gb(a) && is_gb(b) || keeps_ascii(a) && keeps_ascii(b) && text.iter().all(agree)
}
