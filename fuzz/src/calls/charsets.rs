//! Converting, detecting and repairing charsets.

use std::ffi::{CString, c_char, c_int};
use std::ptr;

use u8x::ffi::*;

use super::Group;
use crate::input::{CHARSET_FLAGS, CHARSETS, FROM_UTF8_FLAGS, Input, POLICIES};
use crate::probe::{Outcome, Output, Probe, raw};
use crate::sizes;

pub const GROUPS: &[Group] = &[
    to_utf8,
    from_utf8,
    |input, probe| drop(convert_serialized(input, probe, &input.text)),
    |input, probe| drop(mend_serialized(input, probe, &input.text)),
    escape_js,
    label,
    detect,
    repair,
];

type Converter =
    unsafe extern "C" fn(c_int, *const c_char, usize, *mut c_char, usize, u32, *mut usize) -> isize;

/// Checks the contract, and that an error lies in the text.
fn convert(
    input: &Input,
    probe: &mut Probe,
    text: &[u8],
    (function, meaningful): (Converter, u32),
    (output, enough): (Output, usize),
) -> Outcome {
    let (charset, flags) = (input.selector(CHARSETS), input.flags(meaningful));
    let ((s, len), offset) = (raw(text), &mut 0_usize as *mut usize);
    let outcome = probe.rewrite((output, enough, input.cap), |dst, cap| unsafe {
        function(charset, s, len, dst, cap, flags, offset)
    });
    assert!(probe.number(unsafe { *offset }) <= len);
    outcome
}

fn to_utf8(input: &Input, probe: &mut Probe) {
    let shape = (Output::under(input.flags(POLICIES)), sizes::TO_UTF8(input.text.len()));
    let _ = convert(input, probe, &input.text, (u8x_to_utf8, CHARSET_FLAGS), shape);
}

fn from_utf8(input: &Input, probe: &mut Probe) {
    let is_exact = input.flags(FROM_UTF8_FLAGS) & U8X_TRANSLIT == 0;
    let size = if is_exact { sizes::FROM_UTF8 } else { sizes::TRANSLIT };
    let shape = (Output::Bytes, size(input.text.len()));
    let _ = convert(input, probe, &input.text, (u8x_from_utf8, FROM_UTF8_FLAGS), shape);
}

/// Converts `data` with the charset and flags of `input`.
pub fn convert_serialized(input: &Input, probe: &mut Probe, data: &[u8]) -> Outcome {
    let shape = (Output::AnyUtf8, sizes::CONVERT_SERIALIZED(data.len()));
    convert(input, probe, data, (u8x_convert_serialized, CHARSET_FLAGS), shape)
}

/// Recounts the lengths in `data`.
pub fn mend_serialized(input: &Input, probe: &mut Probe, data: &[u8]) -> Outcome {
    let ((s, len), offset) = (raw(data), &mut 0_usize as *mut usize);
    let shape = (Output::AnyUtf8, sizes::MEND_SERIALIZED(len), input.cap);
    let outcome =
        probe.rewrite(shape, |dst, cap| unsafe { u8x_mend_serialized(s, len, dst, cap, offset) });
    assert!(probe.number(unsafe { *offset }) <= len);
    outcome
}

fn escape_js(input: &Input, probe: &mut Probe) {
    let ((s, len), flags) = (raw(&input.text), input.flags(POLICIES));
    let shape = (Output::under(flags), sizes::ESCAPE_JS(len), input.cap);
    let outcome =
        probe.rewrite(shape, |dst, cap| unsafe { u8x_escape_js(s, len, dst, cap, flags) });
    assert!(flags & U8X_KEEP != 0 || outcome.unwrap_or_default().is_ascii());
}

fn label(input: &Input, probe: &mut Probe) {
    let Ok(label) = CString::new(&input.text[..]) else { return };
    unsafe {
        let charset = probe.number(u8x_charset(label.as_ptr()));
        assert!(charset < 0 || u8x_charset(u8x_charset_name(charset)) == charset);
    }
}

pub fn detect(input: &Input, probe: &mut Probe) {
    let candidates: Box<[c_int]> =
        input.other.iter().map(|&byte| c_int::from(byte) % (CHARSETS + 1)).collect();
    let ((s, len), mut confidence) = (raw(&input.text), f64::NAN);
    let charset =
        unsafe { u8x_detect(s, len, candidates.as_ptr(), candidates.len(), &mut confidence) };
    if probe.number(charset) != U8X_ERR_ARGUMENT {
        assert!(!u8x_charset_name(charset).is_null() && (0.0..=1.0).contains(&confidence));
        probe.number(confidence.to_bits());
    }
}

pub fn repair(input: &Input, probe: &mut Probe) {
    let ((s, len), flags) = (raw(&input.text), input.flags(POLICIES));
    let shape = (Output::under(flags), sizes::REPAIR(len), input.cap);
    let outcome = probe.rewrite(shape, |dst, cap| unsafe { u8x_repair(s, len, dst, cap, flags) });
    let mut steps = vec![0; input.cap % 5];
    let count = unsafe {
        u8x_repair_steps(s, len, steps.as_mut_ptr(), steps.len(), flags, ptr::null_mut())
    };
    assert_eq!(probe.number(count).min(0), outcome.err().unwrap_or(0));
    assert!(count <= U8X_REPAIR_MAX_STEPS as isize);
    for &step in steps.iter().take(count.max(0) as usize) {
        assert!(!u8x_repair_step_name(probe.number(step)).is_null());
    }
}
