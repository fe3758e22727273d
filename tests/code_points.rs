//! Whole texts to and from code points, against the standard library.

#![allow(clippy::undocumented_unsafe_blocks, reason = "every pointer comes from a live slice")]

mod support;

use std::ptr::null_mut;

use support::*;
use u8x::ffi::*;

fn decode(text: &[u8], cap: usize, flags: u32) -> (isize, Vec<u32>) {
    let mut numbers = vec![u32::MAX; cap + 1];
    let dst = numbers.as_mut_ptr();
    let status = unsafe { u8x_code_points(text.as_ptr().cast(), text.len(), dst, cap, flags) };
    assert_eq!(numbers.pop(), Some(u32::MAX), "written past the capacity");
    (status, numbers)
}

fn encode(numbers: &[u32], flags: u32, error_index: *mut usize) -> Result<Vec<u8>, i32> {
    call(b"", |_, _, dst, cap| unsafe {
        u8x_from_code_points(numbers.as_ptr(), numbers.len(), dst, cap, flags, error_index)
    })
}

#[test]
fn all_scalar_values_round_trip() {
    let text: String = all_chars().collect();
    let expected: Vec<u32> = all_chars().map(u32::from).collect();
    each_backend(|_| {
        let (count, numbers) = decode(text.as_bytes(), text.len() + 1, 0);
        assert_eq!(count, 1_112_064);
        assert!(numbers[..expected.len()] == expected);
    });
    assert!(encode(&expected, 0, null_mut()) == Ok(text.into()));
}

#[test]
fn backends_decode_alike_at_every_length_and_capacity() {
    let mut page = Guarded::new();
    each_backend(|_| {
        let mut rng = Rng::new(5);
        for len in (0..300).chain(500..530).chain([1500; 20]).flat_map(|len| [len; 6]) {
            let text = page.at_end(&rng.bytes(len));
            let flags = rng.pick(&[U8X_REPLACE, U8X_DROP]);
            let kept = match flags {
                U8X_REPLACE => String::from_utf8_lossy(text).into_owned(),
                _ => text.utf8_chunks().map(|chunk| chunk.valid()).collect(),
            };
            let expected: Vec<u32> = kept.chars().map(u32::from).collect();
            for cap in
                [1, 1 + rng.below(len + 1), expected.len().max(1), expected.len() + 1, len + 1]
            {
                let (count, numbers) = decode(text, cap, flags);
                let fitting = expected.len().min(cap - 1);
                assert_eq!(count, expected.len() as isize);
                assert_eq!((&numbers[..fitting], numbers[fitting]), (&expected[..fitting], 0));
            }
            assert_eq!(decode(text, 0, flags).0, expected.len() as isize);
            assert_eq!(decode(text, len + 1, 0).0 >= 0, str::from_utf8(text).is_ok());
        }
    });
}

#[test]
fn every_backend_decodes_around_one_wrong_byte_anywhere() {
    each_backend(|_| {
        for text in with_one_wrong_byte(270) {
            let expected: Vec<u32> =
                String::from_utf8_lossy(&text).chars().map(u32::from).collect();
            let (count, numbers) = decode(&text, text.len() + 1, U8X_REPLACE);
            assert_eq!(numbers[..count as usize], expected, "{text:02X?}");
        }
    });
}

#[test]
fn a_strict_failure_names_its_cause_and_leaves_the_empty_array() {
    let (status, numbers) = decode(b"ab\xED\xA0\x80", 8, 0);
    assert_eq!((status, numbers[0]), (U8X_ERR_SURROGATE as isize, 0));
    assert_eq!(decode(b"a", 2, U8X_KEEP), (U8X_ERR_ARGUMENT as isize, vec![u32::MAX; 2]));
}

#[test]
fn numbers_that_are_not_scalar_values_follow_the_policy() {
    let (numbers, mut index) = ([0x41, 0xD800, 0x11_0000, 0x416], 9);
    assert_eq!((encode(&numbers, 0, &raw mut index), index), (Err(U8X_ERR_SURROGATE), 1));
    assert_eq!(encode(&numbers[2..], 0, null_mut()), Err(U8X_ERR_TOO_LARGE));
    assert_eq!(encode(&numbers, U8X_REPLACE, null_mut()), Ok("A\u{FFFD}\u{FFFD}Ж".into()));
    assert_eq!(encode(&numbers, U8X_DROP, null_mut()), Ok("AЖ".into()));
    assert_eq!(encode(&numbers, U8X_KEEP, null_mut()), Err(U8X_ERR_ARGUMENT));
}
