//! Comparing and searching.

use u8x::ffi::*;

use super::Group;
use super::rewrite::with_policy;
use crate::input::{CASE_FLAGS, Input, POLICIES};
use crate::probe::{Output, Probe, is_boundary, raw};
use crate::sizes;

pub const GROUPS: &[Group] = &[key, compare, find, fold_code_point];

const EQUALITY: u32 = CASE_FLAGS & !POLICIES | U8X_IGNORE_CASE | U8X_CANONICAL | U8X_COMPATIBLE;

fn key(input: &Input, probe: &mut Probe) {
    let flags = input.flags(EQUALITY | POLICIES);
    let _ = with_policy(input, probe, flags, sizes::KEY, |s, len, dst, cap| unsafe {
        u8x_key(s, len, dst, cap, flags)
    });
}

fn key_of(text: &[u8], flags: u32) -> Vec<u8> {
    let ((s, len), flags) = (raw(text), flags & EQUALITY | U8X_KEEP);
    let mut key = vec![0; sizes::KEY(len)];
    let key_len = unsafe { u8x_key(s, len, key.as_mut_ptr().cast(), key.len(), flags) };
    key.truncate(usize::try_from(key_len).expect("the flags are valid"));
    key
}

fn compare(input: &Input, probe: &mut Probe) {
    let ((a, a_len), (b, b_len)) = (raw(&input.text), raw(&input.other));
    let (flags, mut order, mut reverse) = (input.flags(EQUALITY | POLICIES), 2, 2);
    unsafe {
        let is_equal = probe.predicate(u8x_equals(a, a_len, b, b_len, flags));
        if probe.number(u8x_compare(a, a_len, b, b_len, flags, &mut order)) != U8X_OK {
            return assert!(!is_equal);
        }
        u8x_compare(b, b_len, a, a_len, flags, &mut reverse);
        assert_eq!((probe.number(order), is_equal), (-reverse, order == 0));
        let keys = [(a, a_len), (b, b_len)].map(|(s, len)| {
            probe.rewrite((Output::under(flags), sizes::KEY(len), 0), |dst, cap| {
                u8x_key(s, len, dst, cap, flags)
            })
        });
        if let ([Ok(a_key), Ok(b_key)], 0) = (keys, flags & (U8X_REPLACE | U8X_DROP)) {
            assert_eq!(a_key.cmp(&b_key) as i32, order);
        }
    }
}

fn find(input: &Input, probe: &mut Probe) {
    let (text, (s, len), (needle, needle_len)) = (&input.text, raw(&input.text), raw(&input.other));
    let (flags, from) = (input.flags(EQUALITY | U8X_WHOLE_GRAPHEMES), input.size(0));
    let mut search = |from: usize, flags: u32| {
        let mut length = usize::MAX;
        let start = probe.offset(text, unsafe {
            u8x_find(s, len, needle, needle_len, from, flags, &mut length)
        })?;
        assert!(start >= from && is_boundary(text, start + probe.number(length)));
        let is_between_clusters = |at| unsafe { u8x_is_grapheme_boundary(s, len, at) } == 1;
        assert!(
            flags & U8X_WHOLE_GRAPHEMES == 0
                || [start, start + length].map(is_between_clusters) == [true; 2]
        );
        // A match may be wider than the needle, which can be part of one character's key.
        let [found, wanted] =
            [&text[start..start + length], &input.other].map(|text| key_of(text, flags));
        assert!(wanted.is_empty() || found.windows(wanted.len()).any(|part| part == wanted));
        Some(start)
    };
    let (first, last) = (search(from, flags), search(from, flags | U8X_BACKWARDS));
    assert!(first.is_some() == last.is_some() && first <= last);
    let is_anywhere = search(0, flags).is_some();
    let count = probe.number(unsafe { u8x_count(s, len, needle, needle_len, flags) });
    assert!(count < 0 || (count > 0) == is_anywhere);
}

fn fold_code_point(input: &Input, probe: &mut Probe) {
    let flags = input.flags(CASE_FLAGS);
    if let Ok(folded) = u32::try_from(probe.number(u8x_fold_code_point(input.code_point(), flags)))
    {
        assert_eq!(u8x_fold_code_point(folded, flags), folded as i32);
    }
}
