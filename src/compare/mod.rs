//! Comparing texts exactly, without regard to case, or by equivalence (definitions D144 to D146).
//!
//! Every kind of comparison has a *key*: the text folded and composed as the options ask. Texts
//! compare as their keys do, by code point. [`compare`] makes the keys a character at a time, and
//! [`key`] writes one out.
//!
//! ```
//! use u8x::compare::{Equivalence, Options, equals, key};
//!
//! let options =
//!     Options { ignore_case: true, equivalence: Equivalence::Canonical, ..Options::default() };
//! assert!(equals("MAN\u{303}ANA".as_bytes(), "mañana".as_bytes(), options));
//! let key = u8x::collect(16, |out| key("Maße".as_bytes(), options, u8x::Policy::Strict, out))?;
//! assert_eq!(key, b"masse");
//! # Ok::<(), u8x::Error>(())
//! ```

#[rustfmt::skip]
pub(crate) mod table;
mod equivalent;
mod key;
mod units;

use core::cmp::Ordering;
use core::iter;

pub(crate) use equivalent::Equivalent;
pub use key::key;
pub(crate) use units::{Folded, KeyUnits, Unit};

use crate::Language;
use crate::base::trie::CharSet;
use crate::normalize::{self, Form, segments::Segments};
use table::{SPECIAL_IN_CANONICAL_KEYS, SPECIAL_IN_COMPATIBLE_KEYS};

/// Which spellings count as the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Equivalence {
    /// Only the same code points.
    #[default]
    Exact,
    /// Those with the same NFC: `ñ` and `n` + U+0303.
    Canonical,
    /// Those with the same NFKC: also `ﬁ` and `fi`.
    Compatible,
}

/// What counts as equal. The default is the same bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
// As one aligned word, it is passed and copied without a stall.
#[repr(align(4))]
pub struct Options {
    /// Whether case is folded away.
    pub ignore_case: bool,
    /// Whether folding maps one character to one, so that `ß` stays apart from `ss`.
    pub simple: bool,
    /// Which spellings count as the same.
    pub equivalence: Equivalence,
    /// Turkish changes how case is folded, and Russian makes `ё` equal `е`.
    pub language: Language,
}

impl Options {
    /// Whether every text is its own key.
    #[inline]
    pub(crate) fn is_exact(self) -> bool {
        !self.ignore_case && self.special().is_none()
    }

    /// The characters near which a key is more than each character folded; `None` if it never is.
    #[inline]
    pub(crate) fn special(self) -> Option<&'static CharSet> {
        match self.equivalence {
            Equivalence::Exact if self.language != Language::Russian => None,
            Equivalence::Exact | Equivalence::Canonical => Some(&SPECIAL_IN_CANONICAL_KEYS),
            Equivalence::Compatible => Some(&SPECIAL_IN_COMPATIBLE_KEYS),
        }
    }

    /// Folding keeps a starter a starter, so keys may be cut wherever their normal form may.
    #[inline]
    pub(crate) fn segments(self) -> Segments {
        let form = if self.equivalence == Equivalence::Compatible { Form::Nfkc } else { Form::Nfc };
        normalize::Options::new(form).segments()
    }
}

/// Whether the two texts have the same key. An ill-formed subpart equals only the same bytes.
#[inline]
pub fn equals(a: &[u8], b: &[u8], options: Options) -> bool {
    if options.is_exact() { a == b } else { compare(a, b, options).is_eq() }
}

/// Orders two texts by the bytes of their keys, which is by code point and not alphabetically.
pub fn compare(a: &[u8], b: &[u8], options: Options) -> Ordering {
    if options.is_exact() {
        return a.cmp(b);
    }
    if options.equivalence == Equivalence::Exact {
        compare_keys::<Folded>(a, b, options)
    } else {
        compare_keys::<Equivalent>(a, b, options)
    }
}

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let words = iter::zip(a.as_chunks::<16>().0, b.as_chunks::<16>().0);
    let whole = 16 * words.take_while(|(ours, theirs)| ours == theirs).count();
    whole + iter::zip(&a[whole..], &b[whole..]).take_while(|(ours, theirs)| ours == theirs).count()
}

/// Takes turns between skipping the bytes that the texts share and reading their keys.
fn compare_keys<'a, K: KeyUnits<'a>>(
    mut a: &'a [u8],
    mut b: &'a [u8],
    options: Options,
) -> Ordering {
    const UNITS_PER_TURN: usize = 16;
    loop {
        let same = common_prefix(a, b);
        if same == a.len() && same == b.len() {
            return Ordering::Equal;
        }
        let start = K::piece_start(a, same, options).min(K::piece_start(b, same, options));
        let (mut a_key, mut b_key) =
            (K::starting_at(a, start, options), K::starting_at(b, start, options));
        let mut count = 0;
        while count < UNITS_PER_TURN || a_key.is_inside_piece() || b_key.is_inside_piece() {
            match (a_key.next(), b_key.next()) {
                (Some(ours), Some(theirs)) if ours.code == theirs.code => count += 1,
                (Some(ours), Some(theirs)) => {
                    return match ours.char().zip(theirs.char()) {
                        Some((ours, theirs)) => ours.cmp(&theirs),
                        None => compare_bytes([(ours, &mut a_key), (theirs, &mut b_key)]),
                    };
                }
                (ours, theirs) => return ours.is_some().cmp(&theirs.is_some()),
            }
        }
        (a, b) = (&a[a_key.piece_end()..], &b[b_key.piece_end()..]);
    }
}

/// An ill-formed subpart can be a prefix of what faces it, and then the bytes after it decide.
#[cold]
fn compare_bytes(sides: [(Unit, &mut dyn Iterator<Item = Unit>); 2]) -> Ordering {
    let [ours, theirs] =
        sides.map(|(first, rest)| iter::once(first).chain(rest).flat_map(Unit::bytes));
    ours.cmp(theirs)
}
