//! Collation through the C interface, and `icu_collator` set up to mean the same.

use std::cmp::Ordering;
use std::ffi::{CString, c_int};
use std::ptr;

use icu_collator::options::{AlternateHandling, CaseLevel, CollatorOptions, Strength};
use icu_collator::preferences::CollationNumericOrdering;
use icu_collator::{Collator, CollatorBorrowed, CollatorPreferences};
use icu_locale_core::Locale;
use u8x::ffi::*;

/// A tag for each of the orders that `icu_collator` has.
pub const TAGS: &str = "und af am ar ar-u-co-compat as az be bg blo bn br bs bs-Cyrl ceb chr cs cy da \
    de-u-co-phonebk dsb ee el en-US-posix eo es es-u-co-trad et fa ff-Adlm fi fi-u-co-trad fil fo \
    fr-CA fy gl gu ha he hi hr hsb hu hy ig is ka kk kk-Arab km kn kok ku ky lo lt lv mk ml mn mr mt \
    ne no nso om or pa pl ps ro ru si si-u-co-dict sk sl sq sr sr-Latn sv sv-u-co-trad ta te th \
    tk tn to tr ug uk und-u-co-eor ur uz vi vi-u-co-trad wo yo";

/// The orders that `icu_collator` has no data for. `collate_icu.phpt` holds them to ICU4C.
#[allow(dead_code, reason = "the fuzz target needs an oracle")]
pub const FURTHER_TAGS: &str = "de-AT-u-co-phonebk haw kl lkt ln ln-u-co-phonetic se smn";

/// Each of the 16 sets of flags.
pub fn flag_sets() -> impl Iterator<Item = u32> {
    let flags = [U8X_IGNORE_CASE, U8X_IGNORE_ACCENTS, U8X_NUMERIC, U8X_IGNORE_PUNCTUATION];
    (0..16).map(move |set| (0..4).map(|bit| flags[bit] * (set >> bit & 1)).sum())
}

pub fn locale(tag: &str) -> c_int {
    // SAFETY: the tag is a C string.
    unsafe { u8x_locale(CString::new(tag).unwrap().as_ptr()) }
}

pub fn oracle(tag: &str, flags: u32) -> CollatorBorrowed<'static> {
    let has = |flag: u32| flags & flag != 0;
    let mut preferences = CollatorPreferences::from(&tag.parse::<Locale>().unwrap());
    preferences.numeric_ordering = has(U8X_NUMERIC).then_some(CollationNumericOrdering::True);
    let mut options = CollatorOptions::default();
    options.alternate_handling = has(U8X_IGNORE_PUNCTUATION).then_some(AlternateHandling::Shifted);
    (options.strength, options.case_level) = match (has(U8X_IGNORE_ACCENTS), has(U8X_IGNORE_CASE)) {
        (false, false) => (Some(Strength::Tertiary), None),
        (false, true) => (Some(Strength::Secondary), None),
        (true, false) => (Some(Strength::Primary), Some(CaseLevel::On)),
        (true, true) => (Some(Strength::Primary), None),
    };
    Collator::try_new(preferences, options).unwrap()
}

pub fn oracle_key(oracle: &CollatorBorrowed, text: &str) -> Vec<u8> {
    let mut key = Vec::new();
    let Ok(()) = oracle.write_sort_key_to(text, &mut key);
    key
}

/// A locale and flags.
#[derive(Clone, Copy)]
pub struct Order(pub c_int, pub u32);

impl Order {
    pub fn new(tag: &str, flags: u32) -> Self {
        Self(locale(tag), flags)
    }

    pub fn compare(self, a: impl AsRef<[u8]>, b: impl AsRef<[u8]>) -> Ordering {
        let (a, b, mut order) = (a.as_ref(), b.as_ref(), 2);
        // SAFETY: each pointer comes with its length.
        let status = unsafe {
            u8x_collate(
                self.0,
                a.as_ptr().cast(),
                a.len(),
                b.as_ptr().cast(),
                b.len(),
                self.1,
                &mut order,
            )
        };
        assert!(status == U8X_OK && (-1..=1).contains(&order), "status {status}, order {order}");
        order.cmp(&0)
    }

    pub fn key(self, text: impl AsRef<[u8]>) -> Vec<u8> {
        let text = text.as_ref();
        // SAFETY: each pointer comes with its length.
        let write = |dst: *mut u8, cap| unsafe {
            u8x_sort_key(self.0, text.as_ptr().cast(), text.len(), dst.cast(), cap, self.1)
        };
        let len = usize::try_from(write(ptr::null_mut(), 0)).unwrap();
        let mut key = vec![0xAA; len + 8];
        assert_eq!(write(key.as_mut_ptr(), key.len()), len as isize);
        assert_eq!(key.iter().position(|&byte| byte == 0), Some(len));
        key.truncate(len);
        key
    }

    /// The indexes of `texts` in order.
    pub fn sort(self, texts: &[impl AsRef<[u8]>]) -> Vec<usize> {
        let (strings, lengths): (Vec<_>, Vec<_>) =
            texts.iter().map(|text| (text.as_ref().as_ptr().cast(), text.as_ref().len())).unzip();
        let (count, mut order) = (texts.len(), vec![usize::MAX; texts.len()]);
        let mut room = vec![0xAA_u8; count * 32 + 8 + count % 8];
        let scratch = &mut room[count % 8..];
        // SAFETY: each pointer comes with its length.
        let status = unsafe {
            let (order, size) = (order.as_mut_ptr(), scratch.len());
            u8x_sort(
                self.0,
                strings.as_ptr(),
                lengths.as_ptr(),
                count,
                order,
                scratch.as_mut_ptr().cast(),
                size,
                self.1,
            )
        };
        assert_eq!(status, U8X_OK);
        order
    }
}
