//! Functions from UTF-8 to UTF-8.

use std::ffi::c_char;
use std::ptr;

use u8x::ffi::*;

use super::Group;
use crate::input::{
    CASE_FLAGS, CASE_MODES, FORMS, Input, NORMALIZE_FLAGS, POLICIES, SANITIZE_FLAGS,
};
use crate::probe::{BAD_ARGUMENT, Outcome, Output, Probe, raw};
use crate::sizes;

pub const GROUPS: &[Group] = &[
    |input, probe| drop(plain(input, probe, u8x_scrub, sizes::SCRUB, POLICIES)),
    |input, probe| drop(plain(input, probe, u8x_lower, sizes::CASE, CASE_FLAGS)),
    |input, probe| drop(plain(input, probe, u8x_upper, sizes::CASE, CASE_FLAGS)),
    |input, probe| drop(plain(input, probe, u8x_title, sizes::CASE, CASE_FLAGS)),
    |input, probe| drop(plain(input, probe, u8x_fold, sizes::CASE, CASE_FLAGS)),
    |input, probe| drop(plain(input, probe, u8x_ucfirst, sizes::CASE, CASE_FLAGS)),
    |input, probe| drop(plain(input, probe, u8x_lcfirst, sizes::CASE, CASE_FLAGS)),
    |input, probe| drop(plain(input, probe, u8x_ucwords, sizes::CASE, CASE_FLAGS)),
    |input, probe| drop(plain(input, probe, u8x_decode_entities, sizes::DECODE_ENTITIES, POLICIES)),
    |input, probe| drop(plain(input, probe, u8x_skeleton, sizes::SKELETON, POLICIES)),
    |input, probe| {
        drop(plain(input, probe, u8x_grapheme_reverse, sizes::GRAPHEME_REVERSE, POLICIES))
    },
    convert_case,
    normalize,
    concat_normalized,
    sanitize,
];

type Plain = unsafe extern "C" fn(*const c_char, usize, *mut c_char, usize, u32) -> isize;

fn plain(
    input: &Input,
    probe: &mut Probe,
    function: Plain,
    size: extern "C" fn(usize) -> usize,
    meaningful: u32,
) -> Outcome {
    let flags = input.flags(meaningful);
    with_policy(input, probe, flags, size, |s, len, dst, cap| unsafe {
        function(s, len, dst, cap, flags)
    })
}

/// Checks the contract, and that the policy in `flags` acts as if it were applied first.
pub fn with_policy(
    input: &Input,
    probe: &mut Probe,
    flags: u32,
    size: extern "C" fn(usize) -> usize,
    function: impl Fn(*const c_char, usize, *mut c_char, usize) -> isize,
) -> Outcome {
    let mut run = |text: &[u8]| {
        let (s, len) = raw(text);
        probe.rewrite((Output::under(flags), size(len), input.cap), |dst, cap| {
            function(s, len, dst, cap)
        })
    };
    let (outcome, (s, len)) = (run(&input.text), raw(&input.text));
    let status = unsafe { u8x_validate(s, len, ptr::null_mut()) };
    if status != U8X_OK && outcome != Err(BAD_ARGUMENT) {
        let valid = input.text.utf8_chunks().map(|chunk| chunk.valid());
        match flags & POLICIES {
            U8X_STRICT => assert_eq!(outcome, Err(status as isize)),
            U8X_REPLACE => {
                assert_eq!(outcome, run(String::from_utf8_lossy(&input.text).as_bytes()))
            }
            U8X_DROP => assert_eq!(outcome, run(valid.collect::<String>().as_bytes())),
            _ => {}
        }
    }
    outcome
}

fn convert_case(input: &Input, probe: &mut Probe) {
    let (mode, flags) = (input.selector(CASE_MODES), input.flags(CASE_FLAGS));
    let outcome = with_policy(input, probe, flags, sizes::CASE, |s, len, dst, cap| unsafe {
        u8x_convert_case(mode, s, len, dst, cap, flags)
    });
    let (s, len) = raw(&input.text);
    assert_eq!(
        probe.predicate(unsafe { u8x_is_case(mode, s, len, flags) }),
        outcome.as_deref() == Ok(&input.text)
    );
}

fn normalize(input: &Input, probe: &mut Probe) {
    let (form, flags) = (input.selector(FORMS), input.flags(NORMALIZE_FLAGS));
    let size = if form <= U8X_NFD { sizes::NFC } else { sizes::NORMALIZE };
    let outcome = with_policy(input, probe, flags, size, |s, len, dst, cap| unsafe {
        u8x_normalize(form, s, len, dst, cap, flags)
    });
    let is_normalized =
        |text: &[u8]| unsafe { u8x_is_normalized(form, raw(text).0, text.len(), flags) };
    let (text, (s, len)) = (&input.text[..], raw(&input.text));
    let is_unchanged = outcome.as_deref() == Ok(text) && str::from_utf8(text).is_ok();
    assert_eq!(probe.predicate(is_normalized(text)), is_unchanged);
    let prefix = probe.offset(text, unsafe { u8x_normalized_prefix(form, s, len, flags) });
    if let Ok(result) = outcome {
        assert!(result.starts_with(&text[..prefix.unwrap()]));
        assert!(flags & U8X_KEEP != 0 || is_normalized(&result) == 1);
    }
}

fn concat_normalized(input: &Input, probe: &mut Probe) {
    let (form, flags) = (input.selector(FORMS), input.flags(NORMALIZE_FLAGS));
    let concat = |probe: &mut Probe, left: &[u8], right: &[u8]| {
        let ((left, left_len), (right, right_len)) = (raw(left), raw(right));
        let shape =
            (Output::under(flags), sizes::CONCAT_NORMALIZED(left_len, right_len), input.cap);
        probe.rewrite(shape, |dst, cap| unsafe {
            u8x_concat_normalized(form, left, left_len, right, right_len, dst, cap, flags, &mut 0)
        })
    };
    let normal = |probe: &mut Probe, text: &[u8]| {
        let (s, len) = raw(text);
        let shape = (Output::under(flags), sizes::NORMALIZE(len), input.cap);
        probe.rewrite(shape, |dst, cap| unsafe { u8x_normalize(form, s, len, dst, cap, flags) })
    };
    let _ = concat(probe, &input.other, &input.text);
    if let (Ok(left), Ok(right), 0) =
        (normal(probe, &input.other), normal(probe, &input.text), flags & U8X_KEEP)
    {
        assert_eq!(concat(probe, &left, &right), normal(probe, &[left, right].concat()));
    }
}

fn sanitize(input: &Input, probe: &mut Probe) {
    let (s, len) = raw(&input.text);
    probe.predicate(unsafe { u8x_is_blank(s, len) });
    probe.predicate(unsafe { u8x_is_mixed_script(s, len) });
    let Ok(result) = plain(input, probe, u8x_sanitize, sizes::SANITIZE, SANITIZE_FLAGS) else {
        return;
    };
    let ((s, len), flags) = (raw(&result), input.flags(SANITIZE_FLAGS));
    assert_eq!(unsafe { u8x_is_normalized(U8X_NFC, s, len, 0) }, 1);
    let again = probe.rewrite((Output::ValidUtf8, len + 1, 0), |dst, cap| unsafe {
        u8x_sanitize(s, len, dst, cap, flags)
    });
    assert_eq!(again.as_ref(), Ok(&result));
}
