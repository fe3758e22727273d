//! The normalization forms of UAX #15, and NFKC_Casefold.
//!
//! Vector code skips the characters that a form leaves alone. Most of the others are settled by a
//! look at the character before. Around the rest lies a *segment*, which normalizes independently
//! of its neighbours and is taken apart and put together again.
//!
//! ```
//! use u8x::normalize::{Form, Options, is_normalized, normalize};
//!
//! let nfc = Options::new(Form::Nfc);
//! let text = "man\u{303}ana".as_bytes();
//! assert!(!is_normalized(text, nfc));
//! assert_eq!(u8x::collect(text.len(), |out| normalize(text, nfc, out))?, "mañana".as_bytes());
//! # Ok::<(), u8x::Error>(())
//! ```

#[rustfmt::skip]
mod tag_table;
#[rustfmt::skip]
mod table;
mod check;
mod concat;
mod hangul;
pub(crate) mod order;
pub(crate) mod properties;
mod quick;
mod rewrite;
pub(crate) mod segments;
pub(crate) mod source;
pub(crate) mod stages;
mod stored;
mod tags;

pub use check::{is_normalized, normalized_prefix};
pub use concat::concat;
pub use properties::{combining_class, decompose_char, has_boundary_before};
pub(crate) use quick::stays_after;
pub use rewrite::normalize;
pub use tags::{DecompositionType, decomposition, decomposition_type};
pub use unicode_normalization::char::compose;

use crate::Policy;
use crate::base::trie::CharSet;
use properties::Mapping;
use segments::Segments;

/// A normalization form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// Canonical decomposition, then composition.
    #[default]
    Nfc,
    /// Canonical decomposition.
    Nfd,
    /// Compatibility decomposition, then composition.
    Nfkc,
    /// Compatibility decomposition.
    Nfkd,
    /// NFKC, case-folded and without default ignorable characters.
    NfkcCasefold,
}

impl Form {
    #[inline]
    pub(crate) fn composes(self) -> bool {
        !matches!(self, Self::Nfd | Self::Nfkd)
    }

    /// The characters that are not stable in this form.
    #[inline]
    pub(crate) fn unstable(self) -> &'static CharSet {
        // A `match` would become an indirect jump.
        static BY_FORM: [&CharSet; 5] = [
            &table::UNSTABLE_IN_NFC,
            &table::UNSTABLE_IN_NFD,
            &table::UNSTABLE_IN_NFKC,
            &table::UNSTABLE_IN_NFKD,
            &table::UNSTABLE_IN_NFKC_CASEFOLD,
        ];
        BY_FORM[self as usize]
    }
}

/// How to normalize.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The form to produce.
    pub form: Form,
    /// Whether NFKC and NFKD leave superscripts, subscripts and fractions alone.
    pub keep_super_sub: bool,
    /// What happens to ill-formed bytes.
    pub policy: Policy,
}

impl Options {
    /// The standard form, failing on ill-formed bytes.
    pub const fn new(form: Form) -> Self {
        Self { form, keep_super_sub: false, policy: Policy::Strict }
    }

    #[inline]
    pub(crate) fn segments(self) -> Segments {
        Segments {
            form: self.form,
            mapping: Mapping::new(self.form, self.keep_super_sub),
            drops_ill_formed: self.policy.joins_neighbours(),
            deleted: None,
        }
    }
}

/// The characters of `source` in normal form.
///
/// In place of a buffer, `source` is cloned to read a run of marks more than once. It must keep
/// returning `None` once it has ended.
pub fn chars(
    source: impl Iterator<Item = char> + Clone,
    form: Form,
) -> impl Iterator<Item = char> + Clone {
    stages::Normalized::new(source::Chars::new(source), Mapping::new(form, false), form.composes())
}

/// The characters of `text` in NFD, as `policy` has them seen.
pub(crate) fn nfd_chars(text: &[u8], policy: Policy) -> impl Iterator<Item = char> + Clone {
    let source = source::Text { pieces: [text, &[]], policy };
    order::Ordered::new(stages::Decomposed::new(source, Mapping::Canonical)).map(|item| item.c)
}

/// The length of a prefix of `text` whose normal form no later bytes can change.
pub(crate) fn stream_cut(text: &[u8], options: Options) -> usize {
    options.segments().settled_len(text)
}
