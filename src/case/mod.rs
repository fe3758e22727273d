//! Case mapping and folding (Unicode section 3.13), with the rules of
//! Turkish, Lithuanian, Greek and Dutch.
//!
//! ```
//! use u8x::case::{self, Case, Options};
//!
//! let text = "ΟΔΟΣ Straße".as_bytes();
//! let lower = u8x::collect(32, |out| case::convert(text, Case::Lower, Options::default(), out))?;
//! assert_eq!(lower, "οδος straße".as_bytes());
//! # Ok::<(), u8x::Error>(())
//! ```

mod kernel;
#[rustfmt::skip]
mod plan_table;
#[rustfmt::skip]
mod table;
mod dense;
mod greek;
mod mapper;
mod place;
pub(crate) mod plan;
mod properties;
mod rules;
mod words;

use mapper::Mapper;
use place::Place;
pub use properties::Mapped;
use properties::{CASE_IGNORABLE, MARK_ABOVE, MARK_ELSEWHERE, has};
pub use words::capitalize_words;

use crate::{Error, Language, Policy, Writer, utf8, validate};

/// Which mapping to apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    /// Lower case.
    Lower,
    /// Upper case.
    Upper,
    /// Title case at the start of each word and lower case in the rest. A word is
    /// a run of cased characters, with any case-ignorable ones among them.
    Title,
    /// The form in which texts that differ only in case are equal.
    Fold,
}

/// How to apply a mapping.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Whose rules apply.
    pub language: Language,
    /// Map one character to one, whatever its context. Only Turkish has rules of this kind.
    pub simple: bool,
    /// What to do with ill-formed bytes.
    pub policy: Policy,
}

/// All that a piece of text needs to know of those before it, if cut by [`stream_cut`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Context {
    after_cased: bool,
}

/// Maps the whole of `text`.
#[inline(always)]
pub fn convert(text: &[u8], case: Case, options: Options, out: &mut Writer) -> Result<(), Error> {
    convert_piece(Context::default(), text, case, options, out)
}

#[inline(always)]
fn convert_piece(
    before: Context,
    text: &[u8],
    case: Case,
    options: Options,
    out: &mut Writer,
) -> Result<(), Error> {
    let done = mapper::map_start(text, case, options, out);
    if done == text.len() {
        return Ok(());
    }
    let mut mapper = Mapper::new(before, text, case, options);
    mapper.at = done;
    if case == Case::Title { mapper.finish::<true>(out) } else { mapper.finish::<false>(out) }
}

/// Maps the first character and copies the rest. [`Case::Title`] gives a capital initial.
pub fn convert_first(
    text: &[u8],
    case: Case,
    options: Options,
    out: &mut Writer,
) -> Result<(), Error> {
    let mut mapper = Mapper::new(Context::default(), text, case, options);
    while mapper.at < text.len() && !mapper.map_one(out)? && options.policy.joins_neighbours() {}
    validate::scrub(&text[mapper.at..], options.policy, out).map_err(|error| error.after(mapper.at))
}

/// Whether [`convert`] would succeed and change nothing. Stops soon after the first change.
pub fn is_unchanged(text: &[u8], case: Case, options: Options) -> bool {
    const RUN: usize = 384;
    let mut mapper = Mapper::new(Context::default(), text, case, options);
    let mut buffer = [0; RUN + 128];
    while mapper.at < text.len() {
        let (start, mut out) = (mapper.at, Writer::new(&mut buffer));
        let step = if case == Case::Title { Mapper::step::<true> } else { Mapper::step::<false> };
        let is_same = step(&mut mapper, RUN, &mut out).is_ok()
            && out.is_complete()
            && out.written() == &text[start..mapper.at];
        if !is_same {
            return false;
        }
    }
    true
}

/// The full case folding of one character.
#[inline]
pub fn fold_char(c: char, language: Language) -> Mapped {
    properties::full(c, Case::Fold, language)
}

/// The simple case folding of one character.
#[inline]
pub fn simple_fold_char(c: char, language: Language) -> char {
    properties::simple(c, Case::Fold, language)
}

/// Maps one piece of a stream, and returns what the next needs to know.
pub(crate) fn convert_after(
    before: Context,
    text: &[u8],
    case: Case,
    options: Options,
    out: &mut Writer,
) -> Result<Context, Error> {
    convert_piece(before, text, case, options, out)?;
    let end = Place { text, start: text.len(), end: text.len(), context: before, options };
    Ok(Context { after_cased: end.follows_cased() })
}

/// The last offset at which `window` may be cut, whatever follows it.
pub(crate) fn stream_cut(window: &[u8], case: Case, options: Options) -> usize {
    let mut cut = utf8::complete_len(window);
    if options.simple {
        return cut;
    }
    for (start, unit) in utf8::units(&window[..cut]).rev() {
        match unit.value {
            Ok(c) if rules::binds_to_next(c, case, options.language) => cut = start,
            Ok(c) if has(c, CASE_IGNORABLE | MARK_ABOVE | MARK_ELSEWHERE) => {}
            Err(_) if options.policy.joins_neighbours() => {}
            _ => break,
        }
    }
    cut
}
