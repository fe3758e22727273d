//! Comparing and searching.

use std::ptr::null_mut;

use u8x::ffi::*;

use super::Group;
use super::rewrite::with_policy;
use crate::input::{CASE_FLAGS, Input, POLICIES};
use crate::probe::{Output, Probe, is_boundary, raw};
use crate::sizes;

pub const GROUPS: &[Group] = &[key, compare, find, ends, replace, fold_code_point];

const EQUALITY: u32 =
    CASE_FLAGS & !POLICIES | U8X_IGNORE_CASE | U8X_CANONICAL | U8X_COMPATIBLE | U8X_IGNORE_ACCENTS;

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
    for direction in [0, U8X_BACKWARDS] {
        let exact = unsafe { u8x_find_exact(s, len, needle, needle_len, from, direction) };
        assert_eq!(exact, unsafe {
            u8x_find(s, len, needle, needle_len, from, direction, null_mut())
        });
    }
}

fn ends(input: &Input, probe: &mut Probe) {
    let (text, (s, len), (needle, needle_len)) = (&input.text, raw(&input.text), raw(&input.other));
    let flags = input.flags(EQUALITY | U8X_WHOLE_GRAPHEMES);
    let length = probe.offset(text, unsafe { u8x_match_prefix(s, len, needle, needle_len, flags) });
    let starts = probe.predicate(unsafe { u8x_starts_with(s, len, needle, needle_len, flags) });
    assert_eq!(starts, length.is_some());
    assert!(!starts || key_of(text, flags).starts_with(&key_of(&input.other, flags)));
    let ends = probe.predicate(unsafe { u8x_ends_with(s, len, needle, needle_len, flags) });
    assert!(!ends || key_of(text, flags).ends_with(&key_of(&input.other, flags)));
}

/// Replaces each match by the needle, and holds the result to the matches of `u8x_find_all`.
fn replace(input: &Input, probe: &mut Probe) {
    let (text, (s, len), (needle, needle_len)) = (&input.text, raw(&input.text), raw(&input.other));
    let flags = input.flags(EQUALITY | POLICIES | U8X_WHOLE_GRAPHEMES);
    let mut spans = vec![[0; 2]; len];
    let room = spans.as_mut_ptr().cast();
    let count =
        probe.number(unsafe { u8x_find_all(s, len, needle, needle_len, 0, flags, room, len) });
    assert_eq!(count, unsafe { u8x_count(s, len, needle, needle_len, flags) });
    let Some(spans) = usize::try_from(count).ok().map(|count| &spans[..count]) else { return };

    let (new, new_len) = raw(&input.other[..needle_len.min(6)]);
    let size = sizes::REPLACE(len, new_len);
    let result = probe.rewrite((Output::under(flags), size, 0), |dst, cap| unsafe {
        u8x_replace(
            s,
            len,
            needle,
            needle_len,
            new,
            new_len,
            dst,
            cap,
            flags,
            null_mut(),
            null_mut(),
        )
    });
    let (mut expected, mut end) = (Vec::new(), 0);
    for &[offset, length] in spans {
        expected.extend([&text[end..offset], &input.other[..new_len]].concat());
        end = offset + length;
    }
    expected.extend(&text[end..]);
    if let (Ok(result), 0) = (result, flags & (U8X_REPLACE | U8X_DROP)) {
        assert_eq!(result, expected);
    }
}

fn fold_code_point(input: &Input, probe: &mut Probe) {
    let flags = input.flags(CASE_FLAGS);
    if let Ok(folded) = u32::try_from(probe.number(u8x_fold_code_point(input.code_point(), flags)))
    {
        assert_eq!(u8x_fold_code_point(folded, flags), folded as i32);
    }
}
