//! Judging a column, and converting its values.

use std::ffi::CStr;

use u8x::ffi::*;

use super::Group;
use crate::input::{Input, POLICIES};
use crate::probe::{Output, Probe, raw};
use crate::sizes;

pub const GROUPS: &[Group] = &[judge, |input, probe| {
    convert(input, probe, READINGS[input.other.len() % READINGS.len()]);
}];

const DECLARED: [&CStr; 8] =
    [c"latin1", c"utf8", c"cp1251", c"binary", c"cp866", c"sjis", c"big5", c"ucs2"];

const READINGS: [&CStr; 9] = [
    c"cp866",
    c"big5",
    c"UTF-8 or cp1251 or koi8r",
    c"binary or sjis",
    c"UTF-8 read as cp1251",
    c"UTF-8 or cp1251 read as latin1",
    c"gbk read as latin1",
    c"binary read as latin1",
    c"garbled UTF-8",
];

fn declared(input: &Input) -> &'static CStr {
    DECLARED[input.cap % DECLARED.len()]
}

/// Each line of the text is a value. Whatever the verdict, its reading must be one to convert by.
fn judge(input: &Input, probe: &mut Probe) {
    let mut memory = vec![0_u8; u8x_column_size()];
    let (column, mut reading) = (memory.as_mut_ptr().cast(), [0_u8; U8X_COLUMN_READING_CAP]);
    let neighbour = if input.other.is_empty() { U8X_CHARSET_AUTO } else { U8X_CHARSET_CP1251 };
    let judgement = unsafe {
        assert_eq!(u8x_column_init(column, memory.len(), declared(input).as_ptr()), U8X_OK);
        for (s, len) in input.text.split(|&byte| byte == b'\n').map(raw) {
            assert_eq!(u8x_column_add(column, s, len), U8X_OK);
        }
        u8x_column_judge(column, neighbour, reading.as_mut_ptr().cast(), reading.len())
    };
    assert!((U8X_COLUMN_ASCII..=U8X_COLUMN_MIXED).contains(&probe.number(judgement)));
    convert(input, probe, CStr::from_bytes_until_nul(&reading).unwrap());
}

fn convert(input: &Input, probe: &mut Probe, reading: &CStr) {
    let ((s, len), flags) = (raw(&input.text), input.flags(POLICIES));
    let (declared, offset) = (declared(input).as_ptr(), &mut 0_usize as *mut usize);
    let shape = (Output::Bytes, sizes::COLUMN_CONVERT(len), input.cap);
    let outcome = probe.rewrite(shape, |dst, cap| unsafe {
        u8x_column_convert(declared, reading.as_ptr(), s, len, dst, cap, flags, offset)
    });
    assert_ne!(outcome, Err(U8X_ERR_UNKNOWN_CHARSET as isize));
    assert!(probe.number(unsafe { *offset }) <= len);
}
