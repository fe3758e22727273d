//! Spelling in ASCII, slugs and numeric entities.

use std::ffi::{CString, c_int};
use std::ptr;

use u8x::ffi::*;

use super::Group;
use super::rewrite::with_policy;
use crate::input::{CHARSETS, Input, POLICIES};
use crate::probe::{Output, Probe, raw};
use crate::sizes;

pub const GROUPS: &[Group] = &[scheme, to_ascii, slug, encode_entities];

const SCHEMES: c_int = u8x::transliterate::Scheme::ALL.len() as c_int;

/// The flags, but for U8X_STRICT: under it, a character that cannot be written may fail before the
/// first bad byte, which `with_policy` expects to be blamed. Having no flag is as strict.
fn policy(input: &Input) -> u32 {
    input.flags(POLICIES) & !U8X_STRICT
}

fn scheme(input: &Input, probe: &mut Probe) {
    let Ok(name) = CString::new(&input.text[..]) else { return };
    unsafe {
        let scheme = probe.number(u8x_scheme(name.as_ptr()));
        assert!(scheme < 0 || u8x_scheme(u8x_scheme_name(scheme)) == scheme);
    }
}

fn to_ascii(input: &Input, probe: &mut Probe) {
    let (scheme, flags) = (input.selector(SCHEMES), policy(input));
    let outcome = with_policy(input, probe, flags, sizes::TO_ASCII, |s, len, dst, cap| unsafe {
        u8x_to_ascii(scheme, s, len, dst, cap, flags, ptr::null_mut())
    });
    assert!(flags & U8X_KEEP != 0 || outcome.unwrap_or_default().is_ascii());
}

fn slug(input: &Input, probe: &mut Probe) {
    let ((s, len), (separator, separator_len)) = (raw(&input.text), raw(&input.other));
    let (scheme, flags) = (input.selector(SCHEMES), input.flags(POLICIES));
    let shape = (Output::ValidUtf8, sizes::SLUG(len, separator_len), input.cap);
    let outcome = probe.rewrite(shape, |dst, cap| unsafe {
        u8x_slug(scheme, s, len, separator, separator_len, dst, cap, flags)
    });
    let is_allowed =
        |byte: &u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9') || input.other.contains(byte);
    assert!(outcome.unwrap_or_default().iter().all(is_allowed));
}

fn encode_entities(input: &Input, probe: &mut Probe) {
    let (charset, flags) = (input.selector(CHARSETS), policy(input));
    let outcome =
        with_policy(input, probe, flags, sizes::ENCODE_ENTITIES, |s, len, dst, cap| unsafe {
            u8x_encode_entities(charset, s, len, dst, cap, flags, ptr::null_mut())
        });
    if let (Ok(encoded), 0, false) = (outcome, flags, input.text.contains(&b'&')) {
        let (s, len) = raw(&encoded);
        let shape = (Output::ValidUtf8, sizes::DECODE_ENTITIES(len), input.cap);
        let decoded =
            probe.rewrite(shape, |dst, cap| unsafe { u8x_decode_entities(s, len, dst, cap, 0) });
        assert_eq!(decoded.as_deref(), Ok(&*input.text));
    }
}
