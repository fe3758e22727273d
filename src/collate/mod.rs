//! Alphabetical order: the Unicode Collation Algorithm (UTS #10) with CLDR's root order and
//! tailorings (UTS #35, part 5).
//!
//! Base letters decide first, then accents, then case. Canonically equivalent texts are equal.
//! Ill-formed bytes follow U+FFFD, in the order of their values.
//!
//! ```
//! use u8x::collate::{Collator, Locale, Options};
//!
//! let (apple, zebra) = ("Äpple".as_bytes(), b"zebra");
//! let german = Collator::new(Locale::from_tag(b"de")?, Options::default());
//! let swedish = Collator::new(Locale::from_tag(b"sv_SE.UTF-8")?, Options::default());
//! assert!(german.compare(apple, zebra).is_lt());
//! assert!(swedish.compare(apple, zebra).is_gt());
//! # Ok::<(), u8x::ErrorKind>(())
//! ```

mod compare;
mod decomposed;
mod encoder;
mod entry;
mod kernel;
mod key;
mod letters;
mod level;
mod locale;
mod number;
mod sort;
#[rustfmt::skip]
mod table;
mod tailoring;

use core::ffi::CStr;
use core::fmt;

use entry::Letter;
pub use locale::Locale;
pub use sort::SORT_SCRATCH;
use table::{DIGIT_LIMIT, PUNCTUATION_LIMIT};
use tailoring::Tailoring;

/// CLDR's release, a hyphen, and the revision of the keys' format. Stored keys, and indexes in this
/// order, hold for as long as it stays the same.
pub const VERSION: &CStr = table::VERSION;

/// What counts in a comparison.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Whether case does not count, nor variants such as "ﬁ" for "fi".
    pub ignore_case: bool,
    /// Whether accents do not count, nor variants. What a locale takes for a letter still does.
    pub ignore_accents: bool,
    /// Whether runs of digits sort by their value: "file9" before "file10".
    pub numeric: bool,
    /// Whether spaces and punctuation do not count: CLDR's "shifted".
    pub ignore_punctuation: bool,
}

/// A locale and options. Making one costs nothing.
#[derive(Clone, Copy)]
pub struct Collator {
    tailoring: &'static Tailoring,
    options: Options,
    /// The lowest primary that the options leave alone. Only its first byte is not 0.
    floor: u32,
}

impl Collator {
    /// A locale's own settings hold too: Thai always ignores punctuation.
    #[inline]
    pub fn new(locale: Locale, mut options: Options) -> Self {
        let tailoring = locale.tailoring();
        options.ignore_punctuation |= tailoring.ignores_punctuation;
        let floor = match options {
            Options { numeric: true, .. } => DIGIT_LIMIT,
            Options { ignore_punctuation: true, .. } => PUNCTUATION_LIMIT,
            _ => letters::FIELD_SEPARATOR,
        };
        Self { tailoring, options, floor }
    }

    /// The character at `at` and its end, if a look-up is all that it needs, and it has a primary.
    #[inline(always)]
    fn plain_at(&self, text: &[u8], at: usize) -> Option<(Letter, usize)> {
        let (entry, end) = self.tailoring.entry_at(text, at)?;
        let is_plain = self.tailoring.is_plain(entry, text, end) && entry.0 >= self.floor;
        is_plain.then(|| (entry.direct_letter(), end))
    }
}

impl fmt::Debug for Collator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Collator").field("options", &self.options).finish_non_exhaustive()
    }
}
