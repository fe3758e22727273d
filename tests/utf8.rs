//! Decoding, validating, counting and slicing, against the standard library.

#![allow(clippy::undocumented_unsafe_blocks, reason = "every pointer comes from a live slice")]

mod support;

use std::ffi::CStr;
use std::ptr::null_mut;

use support::*;
use u8x::ffi::*;
use u8x::{ErrorKind, slice, utf8, validate};

fn check_against_std(text: &[u8]) {
    let std_error = str::from_utf8(text).err();
    let error = validate::validate(text).err();
    assert_eq!(
        error.map(|error| (error.offset, error.kind == ErrorKind::Incomplete)),
        std_error.map(|error| (error.valid_up_to(), error.error_len().is_none())),
        "{text:02X?}"
    );
    let length = text
        .utf8_chunks()
        .map(|chunk| chunk.valid().chars().count() + chunk.invalid().len().min(1))
        .sum();
    assert_eq!(slice::length(text), length, "{text:02X?}");
    assert_eq!(slice::strict_length(text), error.map_or(Ok(length), Err));
    if error.is_none() {
        assert_eq!(slice::trusted_length(text), length);
    }
    assert_eq!(validate::is_ascii(text), text.is_ascii());
}

#[test]
fn exactly_the_scalar_values_round_trip() {
    let mut valid = 0;
    for number in (0..0x11_0100).chain([u32::MAX]) {
        let mut buffer = [0xAA_u8; 5];
        let len = unsafe { u8x_get_char(number, buffer.as_mut_ptr().cast(), 5) };
        let Some(c) = char::from_u32(number) else {
            let why = if number > 0x10_FFFF { U8X_ERR_TOO_LARGE } else { U8X_ERR_SURROGATE };
            assert_eq!((len, buffer[0]), (why as isize, 0));
            continue;
        };
        let (len, mut index) = (len as usize, 0);
        assert_eq!((&buffer[..len], buffer[len]), (c.encode_utf8(&mut [0; 4]).as_bytes(), 0));
        assert_eq!(
            unsafe { u8x_get_code_point(buffer.as_ptr().cast(), len, &mut index) },
            number as i32
        );
        assert_eq!(index, len);
        assert_eq!(
            unsafe { u8x_prev_code_point(buffer.as_ptr().cast(), len, &mut index) },
            number as i32
        );
        assert_eq!(index, 0);
        valid += 1;
    }
    assert_eq!(valid, 1_112_064);
}

#[test]
fn all_strings_of_up_to_three_bytes_agree_with_std() {
    each_backend(|_| {
        for len in 0..=3 {
            for number in 0..1_u32 << (8 * len) {
                check_against_std(&number.to_le_bytes()[..len]);
            }
        }
    });
}

#[test]
fn four_edge_bytes_agree_with_std_across_a_vector_boundary() {
    let edges = b"\x7F\x80\x8F\x90\x9F\xA0\xBF\xC1\xC2\xE0\xED\xEF\xF0\xF4\xF5\xFF";
    each_backend(|_| {
        for number in 0..1_usize << 16 {
            let mut text = [b'a'; 400];
            let at = [60, 316][number % 2] + number % 5;
            text[at..at + 4]
                .copy_from_slice(&[0, 4, 8, 12].map(|shift| edges[number >> shift & 15]));
            check_against_std(&text);
            check_against_std(&text[..at + 4]);
        }
    });
}

#[test]
fn every_length_and_alignment_agrees_with_std_beside_unmapped_pages() {
    let mut page = Guarded::new();
    each_backend(|_| {
        let mut rng = Rng::new(1);
        for len in 0..700 {
            for alignment in 0..64 {
                let text = rng.bytes(len);
                check_against_std(page.at(alignment, &text));
                check_against_std(page.at_end(&text));
            }
        }
    });
}

#[test]
fn every_backend_finds_one_wrong_byte_anywhere() {
    each_backend(|_| with_one_wrong_byte(600).for_each(|text| check_against_std(&text)));
}

#[test]
fn every_backend_counts_long_trusted_text_from_any_address() {
    each_backend(|_| {
        // In the first two, some lanes hold a continuation in every vector.
        for text in ["я", "😀", "aя€"].map(|pattern| pattern.repeat(20_000)) {
            for (start, _) in text.char_indices().take(70) {
                let part = &text[start..];
                assert_eq!(slice::trusted_length(part.as_bytes()), part.chars().count());
            }
        }
    });
}

#[test]
fn each_fault_is_named() {
    for (text, reason, words) in [
        (&b"a\x80"[..], U8X_ERR_STRAY_CONTINUATION, "stray"),
        (b"a\xE2\x82b", U8X_ERR_CUT_SHORT, "cut short"),
        (b"a\xF0\x9F\x98", U8X_ERR_INCOMPLETE, "incomplete"),
        (b"a\xC0\xAF", U8X_ERR_OVERLONG, "overlong"),
        (b"a\xE0\x9F\xBF", U8X_ERR_OVERLONG, "overlong"),
        (b"a\xF0\x8F\xBF\xBF", U8X_ERR_OVERLONG, "overlong"),
        (b"a\xED\xA0\x80", U8X_ERR_SURROGATE, "surrogate"),
        (b"a\xF4\x90\x80\x80", U8X_ERR_TOO_LARGE, "10FFFF"),
        (b"a\xF7\xBF\xBF\xBF", U8X_ERR_TOO_LARGE, "10FFFF"),
        (b"a\xF8\x88\x80\x80\x80", U8X_ERR_OBSOLETE_FORM, "6-byte"),
        (b"a\xFE", U8X_ERR_INVALID_BYTE, "FE or FF"),
    ] {
        let mut offset = 0;
        assert_eq!(unsafe { u8x_validate(text.as_ptr().cast(), text.len(), &mut offset) }, reason);
        assert_eq!(offset, 1);
        assert_eq!(
            unsafe { u8x_get_code_point(text.as_ptr().cast(), text.len(), &mut offset) },
            reason
        );
        assert!(unsafe { CStr::from_ptr(u8x_strerror(reason)) }.to_str().unwrap().contains(words));
    }
}

#[test]
fn walking_either_way_cuts_where_std_does() {
    let mut rng = Rng::new(2);
    for round in 0..20_000 {
        let text = rng.bytes(round % 24);
        let (s, len) = (text.as_ptr().cast(), text.len());
        let mut steps = Vec::new();
        let mut index = 0;
        for piece in std_pieces(&text) {
            let start = index;
            steps.push((start, unsafe { u8x_get_code_point(s, len, &mut index) }));
            assert_eq!(index, start + piece.len());
            assert!((start..index).all(|offset| utf8::char_start(&text, offset) == start));
        }
        assert_eq!((unsafe { u8x_get_code_point(s, len, &mut index) }, index), (U8X_ERR_END, len));
        assert!(
            utf8::units(&text).rev().map(|(at, _)| at).eq(steps.iter().rev().map(|step| step.0))
        );
        for &(start, value) in steps.iter().rev() {
            assert_eq!((unsafe { u8x_prev_code_point(s, len, &mut index) }, index), (value, start));
        }
        assert_eq!(unsafe { u8x_prev_code_point(s, len, &mut index) }, U8X_ERR_END);
    }
}

#[test]
fn on_every_backend_each_slice_of_short_text_is_the_one_that_std_cuts() {
    let mut page = Guarded::new();
    each_backend(|_| {
        let mut rng = Rng::new(4);
        for round in 0..420 {
            let text = rng.text(round % 70);
            let offsets: Vec<_> =
                text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
            let (text, total) = (&*page.at_end(text.as_bytes()), offsets.len() as isize - 1);
            for start in -total - 1..=total + 1 {
                let first = if start < 0 { total + start } else { start }.clamp(0, total);
                for count in -total - 1..=total + 1 {
                    let last = (if count < 0 { total } else { first } + count).clamp(first, total);
                    let expected = offsets[first as usize]..offsets[last as usize];
                    assert_eq!(slice::substr(text, start, Some(count)), expected);
                }
            }
        }
    });
}

#[test]
fn on_every_backend_slices_count_the_pieces_that_std_cuts() {
    let mut page = Guarded::new();
    each_backend(|_| {
        let mut rng = Rng::new(3);
        for round in 0..20_000 {
            let text = &*page.at_end(&rng.bytes(round % 600));
            let pieces = std_pieces(text);
            let total = pieces.len() as isize;
            let offset_of = |index: isize| {
                pieces[..index as usize].iter().map(|piece| piece.len()).sum::<usize>()
            };
            let mut position = || match rng.below(20) {
                0 => rng.pick(&[isize::MIN, isize::MAX, 0, total, -total]),
                _ => rng.below(2 * pieces.len() + 7) as isize - total - 3,
            };
            let (start, count) = (position(), position());

            let index = if start < 0 { total + start } else { start };
            let expected = (0..=total).contains(&index).then(|| offset_of(index));
            assert_eq!(slice::index_to_offset(text, start), expected);
            if let Some(offset) = expected {
                let last_byte =
                    offset + pieces.get(index as usize).map_or(0, |piece| piece.len() - 1);
                assert_eq!(slice::offset_to_index(text, last_byte), Some(index as usize));
            }
            assert_eq!(slice::offset_to_index(text, text.len() + 1), None);

            let from = index.clamp(0, total);
            let to = if count < 0 { total + count } else { from.saturating_add(count) }
                .clamp(from, total);
            let mut offset = 0;
            let len =
                unsafe { u8x_substr(text.as_ptr().cast(), text.len(), start, count, &mut offset) };
            assert_eq!(
                offset..offset + len as usize,
                offset_of(from)..offset_of(to),
                "{start} {count} {text:02X?}"
            );
        }
    });
}

#[test]
fn scrub_applies_each_policy_at_every_capacity() {
    each_backend(|_| {
        let mut rng = Rng::new(4);
        for len in 0..200 {
            let text = rng.bytes(len);
            let replaced = String::from_utf8_lossy(&text);
            let dropped: String = text.utf8_chunks().map(|chunk| chunk.valid()).collect();
            let strict = match unsafe { u8x_validate(text.as_ptr().cast(), len, null_mut()) } {
                U8X_OK => Ok(&text[..]),
                code => Err(code),
            };
            for (flags, expected) in [
                (0, Ok(replaced.as_bytes())),
                (U8X_DROP, Ok(dropped.as_bytes())),
                (U8X_KEEP, Ok(&text[..])),
                (U8X_STRICT, strict),
            ] {
                check_every_cap(&text, expected, |s, len, dst, cap| unsafe {
                    u8x_scrub(s, len, dst, cap, flags)
                });
            }
        }
        let long = rng.bytes(100_000);
        let scrubbed = call(&long, |s, len, dst, cap| unsafe { u8x_scrub(s, len, dst, cap, 0) });
        assert_eq!(scrubbed.unwrap(), String::from_utf8_lossy(&long).as_bytes());
    });
}

#[test]
fn bad_arguments_are_refused() {
    check_contract(|s, len, dst, cap| unsafe { u8x_scrub(s, len, dst, cap, 0) });
    for flags in [U8X_KEEP | U8X_DROP, U8X_LANG_TR, 1, 1 << 31] {
        assert_eq!(
            call(b"a", |s, len, dst, cap| unsafe { u8x_scrub(s, len, dst, cap, flags) }),
            Err(U8X_ERR_ARGUMENT)
        );
    }
    unsafe {
        assert_eq!(u8x_validate(null_mut(), 1, null_mut()), U8X_ERR_ARGUMENT);
        assert_eq!(u8x_length(null_mut(), 1), U8X_ERR_ARGUMENT as isize);
        assert_eq!(u8x_length(null_mut(), 0), 0);
        assert_eq!(u8x_is_ascii(null_mut(), 1), 0);
        assert_eq!(u8x_use_backend(c"mmx".as_ptr()), U8X_ERR_ARGUMENT);
    }
}

#[test]
fn the_plain_filter_refuses_private_use_and_the_byte_order_mark() {
    let refused = [0xD800, 0xE000, 0xF8FF, 0xFEFF, 0xF_0000, 0x10_FFFF, 0x11_0000];
    let passed = [0, 0x80, 0x800, 0xD7FF, 0xF900, 0xFFFD, 0x1_0000, 0xE_FFFF];
    assert_eq!(refused.map(|number| u8x_is_plain_code_point(number)), [0; 7]);
    assert_eq!(passed.map(|number| u8x_is_plain_code_point(number)), [1; 8]);
}
