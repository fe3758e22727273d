//! Alphabetical order.

use std::ffi::CString;

use u8x::ffi::*;

use super::Group;
use crate::input::{Input, POLICIES};
use crate::probe::{Output, Probe, raw};
use crate::sizes;

pub const GROUPS: &[Group] = &[locale, collate, sort];

const FLAGS: u32 =
    POLICIES | U8X_IGNORE_CASE | U8X_IGNORE_ACCENTS | U8X_NUMERIC | U8X_IGNORE_PUNCTUATION;

/// A few more than there are.
const LOCALES: i32 = 102;

fn locale(input: &Input, probe: &mut Probe) {
    let Ok(tag) = CString::new(&input.text[..]) else { return };
    unsafe {
        let locale = probe.number(u8x_locale(tag.as_ptr()));
        let is_known = u8x_collate(locale, tag.as_ptr(), 0, tag.as_ptr(), 0, 0, &mut 0) == U8X_OK;
        assert_eq!(is_known, locale >= 0);
        probe.name(u8x_collation_version());
    }
}

fn collate(input: &Input, probe: &mut Probe) {
    let (locale, flags) = (input.selector(LOCALES), input.flags(FLAGS));
    let ((a, a_len), (b, b_len), mut order) = (raw(&input.text), raw(&input.other), 2);
    let status =
        probe.number(unsafe { u8x_collate(locale, a, a_len, b, b_len, flags, &mut order) });
    let keys = [(a, a_len), (b, b_len)].map(|(s, len)| {
        probe.rewrite((Output::Bytes, sizes::SORT_KEY(len), input.cap), |dst, cap| unsafe {
            u8x_sort_key(locale, s, len, dst, cap, flags)
        })
    });
    match keys {
        [Ok(a_key), Ok(b_key)] => assert!(a_key.cmp(&b_key) as i32 == order && !a_key.contains(&0)),
        [a_key, _] => assert_eq!(a_key, Err(status as isize)),
    }
}

fn sort(input: &Input, probe: &mut Probe) {
    let (locale, flags) = (input.selector(LOCALES), input.flags(FLAGS));
    let texts: Vec<Box<[u8]>> = input
        .text
        .split(|&byte| byte == b' ')
        .map(|word| [&input.other, word].concat().into())
        .collect();
    let (strings, lengths): (Vec<_>, Vec<_>) = texts.iter().map(|text| raw(text)).unzip();
    let (count, size) = (texts.len(), sizes::SORT_SCRATCH(texts.len()));
    let (mut order, mut room) = (vec![0; count], vec![0_u8; input.cap % 8 + size]);
    let scratch = room[input.cap % 8..].as_mut_ptr().cast();
    let status = unsafe {
        u8x_sort(
            locale,
            strings.as_ptr(),
            lengths.as_ptr(),
            count,
            order.as_mut_ptr(),
            scratch,
            size,
            flags,
        )
    };
    if probe.number(status) == U8X_OK {
        let mut expected = Vec::from_iter(0..count);
        expected.sort_by(|&a, &b| {
            let mut order = 0;
            unsafe {
                u8x_collate(
                    locale, strings[a], lengths[a], strings[b], lengths[b], flags, &mut order,
                )
            };
            order.cmp(&0)
        });
        assert_eq!(order, expected);
    }
}
