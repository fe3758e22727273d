//! Detecting strings that look alike, and words that mix alphabets (UTS #39, sections 4 and 5).
//!
//! ```
//! use u8x::Policy;
//! use u8x::lookalike::{is_mixed_script, skeleton};
//!
//! let cyrillic = "сосоа".as_bytes();
//! assert_eq!(u8x::collect(16, |out| skeleton(cyrillic, Policy::Strict, out))?, b"cocoa");
//! assert!(is_mixed_script("p\u{430}ypal".as_bytes()));
//! # Ok::<(), u8x::Error>(())
//! ```

#[rustfmt::skip]
mod table;

use crate::char_info::script_set;
use crate::normalize::{self, Form};
use crate::sanitize::class::{Class, IGNORABLE};
use crate::{Error, Policy, Writer, utf8, validate};
use table::{ASCII_ENTRIES, CONFUSABLES, EXTRA_BITS, INDEX_BITS, PROTOTYPE_STARTS, PROTOTYPES};

/// Writes a string that is equal for texts that look alike: the standard's `internalSkeleton`.
///
/// It is case-sensitive, changes with the Unicode version, and is not for display.
/// [`Policy::Keep`] is refused.
pub fn skeleton(text: &[u8], policy: Policy, out: &mut Writer) -> Result<(), Error> {
    policy.refuse_keep()?;
    if policy.is_strict() {
        validate::validate(text)?;
    }
    // Each stretch starts with a character that no mark can be sorted across.
    let (mut start, mut start_image) = (0, None);
    for (at, unit) in utf8::units(text) {
        let Some(image) = unit.value.ok().and_then(|c| simple_image(c, &text[at..][..unit.len]))
        else {
            start_image = None;
            continue;
        };
        write_stretch(&text[start..at], start_image, policy, out);
        (start, start_image) = (at, Some(image));
    }
    write_stretch(&text[start..], start_image, policy, out);
    Ok(())
}

/// The skeleton of `c`, whose bytes are `encoded`, if it takes one look-up and starts with a starter.
#[inline]
fn simple_image(c: char, encoded: &[u8]) -> Option<&[u8]> {
    let is_simple =
        c.is_ascii() || !Form::Nfd.unstable().contains(c) && !Class::of(c).has(IGNORABLE);
    match is_simple.then(|| prototype(c))? {
        None => Some(encoded),
        Some(image) if image.starts_with(|first| normalize::combining_class(first) == 0) => {
            Some(image.as_bytes())
        }
        Some(_) => None,
    }
}

/// Writes the skeleton of `stretch`, which may be `known` already.
#[inline]
fn write_stretch(stretch: &[u8], known: Option<&[u8]>, policy: Policy, out: &mut Writer) {
    match known {
        Some(image) => out.push(image),
        None if stretch.is_empty() => {}
        None => write_by_definition(stretch, policy, out),
    }
}

#[inline(never)]
fn write_by_definition(text: &[u8], policy: Policy, out: &mut Writer) {
    let chars = utf8::units(text).filter_map(move |(_, unit)| policy.seen(unit));
    let mapped =
        normalize::nfd_chars(chars).filter(|&c| !Class::of(c).has(IGNORABLE)).flat_map(|c| {
            let image = prototype(c);
            image.unwrap_or_default().chars().chain(image.is_none().then_some(c))
        });
    normalize::nfd_chars(mapped).for_each(|c| out.push_char(c));
}

/// What stands for `c` and all that look like it, in NFD. `None` if `c` itself does.
#[inline]
fn prototype(c: char) -> Option<&'static str> {
    let entries = if c.is_ascii() { &CONFUSABLES[..ASCII_ENTRIES] } else { &CONFUSABLES[..] };
    // Each entry packs a first code point, its prototype's index, and how many more follow in step.
    let first_of = |entry: u32| entry >> (INDEX_BITS + EXTRA_BITS);
    let &entry = entries[..entries.partition_point(|&entry| first_of(entry) <= c.into())].last()?;
    let step = u32::from(c) - first_of(entry);
    if step > entry % (1 << EXTRA_BITS) {
        return None;
    }
    let index = ((entry >> EXTRA_BITS) % (1 << INDEX_BITS) + step) as usize;
    PROTOTYPES.get(PROTOTYPE_STARTS[index].into()..PROTOTYPE_STARTS[index + 1].into())
}

/// Whether no one writing system covers all of `text`.
///
/// Digits, punctuation, emoji and ill-formed bytes fit any. Han counts as one with kana, with
/// Hangul and with Bopomofo.
pub fn is_mixed_script(text: &[u8]) -> bool {
    let mut candidates = [u64::MAX; 3];
    let mut last_run = 0..0;
    for c in utf8::units(text).filter_map(|(_, unit)| unit.value.ok()) {
        if last_run.contains(&c.into()) || c.is_ascii() && !c.is_ascii_alphabetic() {
            continue;
        }
        let (users, run) = script_set(c);
        last_run = run;
        candidates.iter_mut().zip(users).for_each(|(word, users)| *word &= users);
        if candidates == [0; 3] {
            return true;
        }
    }
    false
}
