//! Functions that decode, measure and slice.

use std::ffi::{CString, c_int};

use u8x::ffi::*;

use super::Group;
use crate::input::{Input, POLICIES};
use crate::probe::{Output, Probe, is_boundary, raw};
use crate::sizes;

pub const GROUPS: &[Group] = &[
    validate,
    decode,
    code_points,
    from_code_points,
    slice,
    graphemes,
    split,
    trim,
    pad,
    truncate,
    strimwidth,
    copy,
    facts,
];

fn validate(input: &Input, probe: &mut Probe) {
    let ((s, len), mut offset) = (raw(&input.text), 0);
    let chars = String::from_utf8_lossy(&input.text).chars().count() as isize;
    unsafe {
        let status = probe.number(u8x_validate(s, len, &mut offset));
        let fault = str::from_utf8(&input.text).err().map(|error| error.valid_up_to());
        assert_eq!((status != U8X_OK).then_some(offset), fault);
        assert_eq!(probe.predicate(u8x_is_ascii(s, len)), input.text.is_ascii());
        assert_eq!(u8x_length(s, len), chars);
        assert_eq!(
            u8x_strict_length(s, len),
            if fault.is_none() { chars } else { status as isize }
        );
        assert!((0..=len as isize).contains(&probe.number(u8x_trusted_length(s, len))));
    }
}

fn decode(input: &Input, probe: &mut Probe) {
    let (s, len) = raw(&input.text);
    let mut index = 0;
    while index < len {
        let start = index;
        let value = probe.number(unsafe { u8x_get_code_point(s, len, &mut index) });
        let mut back = index;
        assert_eq!((unsafe { u8x_prev_code_point(s, len, &mut back) }, back), (value, start));
    }
    for step in [u8x_get_code_point, u8x_prev_code_point] {
        probe.number(unsafe { step(s, len, &mut input.size(0)) });
    }
}

fn code_points(input: &Input, probe: &mut Probe) {
    let ((s, len), flags) = (raw(&input.text), input.flags(POLICIES));
    let run = |cap: usize| {
        let mut buffer = vec![u32::MAX; cap];
        (unsafe { u8x_code_points(s, len, buffer.as_mut_ptr(), cap, flags) }, buffer)
    };
    let (count, all) = run(sizes::CODE_POINTS(len));
    let (short_count, some) = run(input.cap % (len + 20));
    assert_eq!(probe.number(count), short_count);
    let Ok(count) = usize::try_from(count) else { return };
    assert_eq!(all[count], 0);
    if let Some(last) = some.len().checked_sub(1) {
        let end = last.min(count);
        assert_eq!((&some[..end], some[end]), (&all[..end], 0));
    }
    all[..count].iter().for_each(|&number| assert!(char::from_u32(probe.number(number)).is_some()));
}

fn from_code_points(input: &Input, probe: &mut Probe) {
    let mut numbers: Vec<u32> =
        String::from_utf8_lossy(&input.text).chars().map(u32::from).collect();
    numbers.insert(input.size(0) % (numbers.len() + 1), input.code_point());
    let (numbers, flags) = (numbers.into_boxed_slice(), input.flags(POLICIES));
    let index = &mut 0_usize as *mut usize;
    let shape = (Output::ValidUtf8, sizes::FROM_CODE_POINTS(numbers.len()), input.cap);
    let _ = probe.rewrite(shape, |dst, cap| unsafe {
        u8x_from_code_points(numbers.as_ptr(), numbers.len(), dst, cap, flags, index)
    });
    assert!(probe.number(unsafe { *index }) < numbers.len());
}

fn slice(input: &Input, probe: &mut Probe) {
    let (text, (s, len)) = (&input.text, raw(&input.text));
    for function in [u8x_substr, u8x_strcut, u8x_grapheme_substr] {
        probe.slice(text, |offset| unsafe {
            function(s, len, input.signed(0), input.signed(1), offset)
        });
    }
    unsafe {
        probe.offset(text, u8x_index_to_offset(s, len, input.signed(2)));
        let start = probe.offset(text, u8x_char_start(s, len, input.size(3)));
        let index = probe.number(u8x_offset_to_index(s, len, input.size(3)));
        assert!(index < 0 || start == Some(u8x_index_to_offset(s, len, index) as usize));
    }
}

fn graphemes(input: &Input, probe: &mut Probe) {
    let (text, (s, len)) = (&input.text, raw(&input.text));
    unsafe {
        let mut boundaries = vec![0];
        while let Some(next) =
            probe.offset(text, u8x_grapheme_next(s, len, boundaries[boundaries.len() - 1]))
        {
            assert_eq!(u8x_grapheme_prev(s, len, next) as usize, boundaries[boundaries.len() - 1]);
            boundaries.push(next);
        }
        assert_eq!(u8x_grapheme_length(s, len) as usize, boundaries.len() - 1);
        let anywhere = input.size(0);
        assert_eq!(
            probe.predicate(u8x_is_grapheme_boundary(s, len, anywhere)),
            boundaries.contains(&anywhere)
        );
        probe.number(u8x_grapheme_next(s, len, anywhere));
        probe.number(u8x_grapheme_prev(s, len, anywhere));
        let width_of = |ends: &[usize]| u8x_width(s.add(ends[0]), ends[1] - ends[0]);
        assert_eq!(probe.number(u8x_width(s, len)), boundaries.windows(2).map(width_of).sum());
        probe.number(u8x_east_asian_width(s, len));
    }
}

fn split(input: &Input, probe: &mut Probe) {
    let (s, len) = raw(&input.text);
    for function in [u8x_split, u8x_grapheme_split] {
        let mut ends = vec![0; input.cap % (len + 3)];
        let stored =
            probe.number(unsafe { function(s, len, input.size(0), ends.as_mut_ptr(), ends.len()) });
        let ends = &ends[..stored.max(0) as usize];
        assert!(ends.is_sorted_by(|a, b| a < b));
        assert!(ends.iter().all(|&end| is_boundary(&input.text, probe.number(end))));
    }
}

fn trim(input: &Input, probe: &mut Probe) {
    let ((s, len), (chars, chars_len)) = (raw(&input.text), raw(&input.other));
    let sides = input.selector(U8X_BOTH + 1);
    probe.slice(&input.text, |offset| unsafe { u8x_trim(s, len, sides, offset) });
    probe.slice(&input.text, |offset| unsafe {
        u8x_trim_chars(s, len, chars, chars_len, sides, offset)
    });
}

fn pad(input: &Input, probe: &mut Probe) {
    let ((s, len), (padding, padding_len)) = (raw(&input.text), raw(&input.other));
    let (sides, length) = (input.selector(U8X_BOTH + 1), input.size(0));
    let function =
        |dst, cap| unsafe { u8x_pad(s, len, length, padding, padding_len, sides, dst, cap) };
    if length <= 1 << 16 {
        let _ = probe.rewrite((Output::AnyUtf8, sizes::PAD(len, length), input.cap), function);
    } else {
        let mut buffer = vec![0; input.cap];
        probe.number(function(buffer.as_mut_ptr(), buffer.len()));
    }
}

/// Checks that `result` is the first `kept` bytes of the text, and the marker if it is `marked`.
fn check_cut(input: &Input, probe: &mut Probe, result: &[u8], kept: isize, marked: c_int) {
    let kept = probe.offset(&input.text, kept).expect("any text can be cut");
    let marker = if probe.predicate(marked) { &input.other[..] } else { &[] };
    assert_eq!(result, [&input.text[..kept], marker].concat());
}

fn truncate(input: &Input, probe: &mut Probe) {
    let ((s, len), (marker, marker_len)) = (raw(&input.text), raw(&input.other));
    let [bytes, chars, clusters, width] = [0, 1, 2, 3].map(|index| input.size(index));
    let at_word = input.selector(2) != 0;
    let write = if at_word { u8x_truncate_at_word } else { u8x_truncate };
    let measure = if at_word { u8x_truncate_at_word_offset } else { u8x_truncate_offset };
    let shape = (Output::AnyUtf8, sizes::TRUNCATE(len, marker_len), input.cap);
    unsafe {
        let result = probe.rewrite(shape, |dst, cap| {
            write(s, len, bytes, chars, clusters, width, marker, marker_len, dst, cap)
        });
        let (result, mut marked) = (result.unwrap(), -1);
        let kept = measure(s, len, bytes, chars, clusters, width, marker, marker_len, &mut marked);
        check_cut(input, probe, &result, kept, marked);
        let (s, len) = raw(&result);
        assert!(len <= bytes && u8x_length(s, len) as usize <= chars);
        assert!(
            u8x_grapheme_length(s, len) as usize <= clusters && u8x_width(s, len) as usize <= width
        );
    }
}

fn strimwidth(input: &Input, probe: &mut Probe) {
    let ((s, len), (marker, marker_len)) = (raw(&input.text), raw(&input.other));
    let (width, mut marked) = (input.size(0), -1);
    let shape = (Output::AnyUtf8, sizes::TRUNCATE(len, marker_len), input.cap);
    let result = probe.rewrite(shape, |dst, cap| unsafe {
        u8x_strimwidth(s, len, width, marker, marker_len, dst, cap)
    });
    let kept = unsafe { u8x_strimwidth_offset(s, len, width, marker, marker_len, &mut marked) };
    check_cut(input, probe, &result.unwrap(), kept, marked);
}

fn copy(input: &Input, probe: &mut Probe) {
    let (s, len) = raw(&input.text);
    let shape = (Output::AnyUtf8, len + 1, input.cap);
    assert_eq!(
        probe.rewrite(shape, |dst, cap| unsafe { u8x_copy(s, len, dst, cap) }).unwrap(),
        &input.text[..]
    );
    if let Ok(string) = CString::new(&input.text[..]) {
        let result =
            probe.rewrite(shape, |dst, cap| unsafe { u8x_strlcpy(dst, string.as_ptr(), cap) });
        assert_eq!(result.unwrap(), &input.text[..]);
    }
}

fn facts(input: &Input, probe: &mut Probe) {
    let (code_point, number) = (input.code_point(), input.signed(0) as c_int);
    for fact in [u8x_char_kind, u8x_char_plane, u8x_char_combining_class, u8x_is_plain_code_point] {
        probe.number(fact(code_point));
    }
    unsafe {
        for fact in
            [u8x_char_category, u8x_char_script, u8x_char_script_code, u8x_char_decomposition_tag]
        {
            probe.name(fact(code_point));
        }
        for name_of in [u8x_kind_name, u8x_strerror, u8x_charset_name, u8x_repair_step_name] {
            probe.name(name_of(number));
        }
        probe.name(u8x_version());
        probe.name(u8x_unicode_version());
        let shape = |enough| (Output::ValidUtf8, enough, input.cap);
        let _ = probe.rewrite(shape(sizes::CHAR()), |dst, cap| u8x_get_char(code_point, dst, cap));
        let _ = probe.rewrite(shape(sizes::DECOMPOSITION()), |dst, cap| {
            u8x_char_decomposition(code_point, dst, cap)
        });
    }
}
