//! Comparing texts exactly, without regard to case or accents, or by equivalence (D144 to D146).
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
mod accent_table;
#[rustfmt::skip]
pub(crate) mod table;
mod accents;
mod equivalent;
mod folding;
mod key;
mod units;

use core::cmp::Ordering;
use core::iter;

pub(crate) use equivalent::Equivalent;
pub(crate) use units::{Folded, KeyUnits, Unit};

use crate::base::trie::CharSet;
use crate::normalize::{self, Form, segments::Segments};
use crate::scan::locate::span;
use crate::{Error, Language, Policy, Writer, utf8};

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

/// What counts as equal: [`Options`], and whether accents do.
///
/// ```
/// use u8x::compare::{Comparison, Options};
///
/// let loosely = Comparison::new(Options { ignore_case: true, ..Options::default() });
/// assert!(loosely.ignoring_accents().equals("Łódź".as_bytes(), b"lodz"));
/// assert!(!loosely.ignoring_accents().equals("мой".as_bytes(), "мои".as_bytes()));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
// As one aligned word, it is passed and copied without a stall.
#[repr(align(8))]
pub struct Comparison {
    pub(crate) ignore_case: bool,
    simple: bool,
    pub(crate) equivalence: Equivalence,
    pub(crate) language: Language,
    ignore_accents: bool,
}

impl Comparison {
    /// As the options say. Accents count.
    #[inline]
    pub const fn new(options: Options) -> Self {
        let Options { ignore_case, simple, equivalence, language } = options;
        Self { ignore_case, simple, equivalence, language, ignore_accents: false }
    }

    /// The same, but accents do not count: `é` equals `e`, and `ø` equals `o`. Letters that the
    /// root collation order holds apart, such as `й` and `и`, stay apart.
    ///
    /// This implies canonical equivalence.
    #[inline]
    #[must_use]
    pub const fn ignoring_accents(self) -> Self {
        let equivalence = match self.equivalence {
            Equivalence::Exact => Equivalence::Canonical,
            other => other,
        };
        Self { equivalence, ignore_accents: true, ..self }
    }

    /// Whether the two texts have the same key. An ill-formed subpart equals only the same bytes.
    #[inline]
    pub fn equals(self, a: &[u8], b: &[u8]) -> bool {
        if self.is_exact() { a == b } else { self.compare(a, b).is_eq() }
    }

    /// Orders two texts by the bytes of their keys, which is by code point and not alphabetically.
    pub fn compare(self, a: &[u8], b: &[u8]) -> Ordering {
        match self.equivalence {
            _ if self.is_exact() => a.cmp(b),
            Equivalence::Exact => compare_keys::<Folded>(a, b, self),
            _ => compare_keys::<Equivalent>(a, b, self),
        }
    }

    /// Writes the key of `text`. With [`Policy::Keep`], keys compare bytewise as
    /// [`compare`](Self::compare) orders their texts.
    #[inline]
    pub fn key(self, text: &[u8], policy: Policy, out: &mut Writer) -> Result<(), Error> {
        key::write(text, self, policy, out)
    }

    /// Whether every text is its own key.
    #[inline]
    pub(crate) fn is_exact(self) -> bool {
        !self.ignore_case && self.equivalence == Equivalence::Exact && !self.merges_yo()
    }

    #[inline]
    fn merges_yo(self) -> bool {
        self.language == Language::Russian
    }

    /// The characters near which a key is more than each character folded; `None` if it never is.
    #[inline]
    pub(crate) fn special(self) -> Option<&'static CharSet> {
        Some(match (self.equivalence, self.ignore_accents) {
            (Equivalence::Exact, _) if !self.merges_yo() => return None,
            (Equivalence::Compatible, false) => &table::SPECIAL_IN_COMPATIBLE_KEYS,
            (Equivalence::Compatible, true) => &accent_table::SPECIAL_IN_COMPATIBLE_KEYS,
            (_, false) => &table::SPECIAL_IN_CANONICAL_KEYS,
            (_, true) => &accent_table::SPECIAL_IN_CANONICAL_KEYS,
        })
    }

    /// Folding keeps a starter a starter, so keys may be cut wherever their normal form may.
    #[inline]
    fn segments(self) -> Segments {
        let form = if self.equivalence == Equivalence::Compatible { Form::Nfkc } else { Form::Nfc };
        let deleted = self.ignore_accents.then_some(&accent_table::ACCENTS);
        Segments { deleted, ..normalize::Options::new(form).segments() }
    }
}

/// Whether the two texts have the same key. An ill-formed subpart equals only the same bytes.
#[inline]
pub fn equals(a: &[u8], b: &[u8], options: Options) -> bool {
    Comparison::new(options).equals(a, b)
}

/// Orders two texts by the bytes of their keys, which is by code point and not alphabetically.
pub fn compare(a: &[u8], b: &[u8], options: Options) -> Ordering {
    Comparison::new(options).compare(a, b)
}

/// Writes the key of `text`. With [`Policy::Keep`], keys compare bytewise as [`compare`] orders
/// their texts.
pub fn key(text: &[u8], options: Options, policy: Policy, out: &mut Writer) -> Result<(), Error> {
    Comparison::new(options).key(text, policy, out)
}

/// The offset of the first `special` character or ill-formed subpart, or else the text's length.
#[inline]
pub(crate) fn ordinary_len(special: &CharSet, text: &[u8]) -> usize {
    // Special characters come in crowds, and a vector scan is slow to start.
    let is_ordinary = utf8::decode(text).value.is_ok_and(|c| !special.contains(c));
    if is_ordinary { span(special, text) } else { 0 }
}

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let words = iter::zip(a.as_chunks::<16>().0, b.as_chunks::<16>().0);
    let whole = 16 * words.take_while(|(ours, theirs)| ours == theirs).count();
    whole + iter::zip(&a[whole..], &b[whole..]).take_while(|(ours, theirs)| ours == theirs).count()
}

/// Takes turns between skipping the bytes that the texts share and reading their keys.
fn compare_keys<'a, K: KeyUnits<'a>>(a: &'a [u8], b: &'a [u8], comparison: Comparison) -> Ordering {
    const UNITS_PER_TURN: usize = 16;
    let (mut a_at, mut b_at) = (0, 0);
    loop {
        let (a_rest, b_rest) = (&a[a_at..], &b[b_at..]);
        let same = common_prefix(a_rest, b_rest);
        if same == a_rest.len() && same == b_rest.len() {
            return Ordering::Equal;
        }
        let skipped =
            K::piece_start(a_rest, same, comparison).min(K::piece_start(b_rest, same, comparison));
        let mut a_key = K::starting_at(a, a_at + skipped, comparison);
        let mut b_key = K::starting_at(b, b_at + skipped, comparison);
        let mut count = 0;
        // A turn gets past the difference, or the next one would skip the same bytes again.
        let is_unfinished = |key: &K, at| key.piece_end().is_none_or(|end| end <= at + same);
        while count < UNITS_PER_TURN || is_unfinished(&a_key, a_at) || is_unfinished(&b_key, b_at) {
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
        (a_at, b_at) = (a_key.furthest(), b_key.furthest());
    }
}

/// An ill-formed subpart can be a prefix of what faces it, and then the bytes after it decide.
#[cold]
fn compare_bytes(sides: [(Unit, &mut dyn Iterator<Item = Unit>); 2]) -> Ordering {
    let [ours, theirs] =
        sides.map(|(first, rest)| iter::once(first).chain(rest).flat_map(Unit::bytes));
    ours.cmp(theirs)
}
