//! Character facts through the C interface, against UnicodeData.txt and ICU.

mod support;

use std::collections::BTreeMap;
use std::ffi::{CStr, c_char};

use icu_properties::props::Script;
use icu_properties::{CodePointMapData, PropertyNamesLong, PropertyNamesShort};
use support::{call, check_every_cap, data};
use u8x::ffi::*;

fn name(pointer: *const c_char) -> Option<&'static str> {
    // SAFETY: the functions return NULL or a static string.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_str().unwrap())
}

fn decomposer(code_point: u32) -> impl support::Rewriter {
    // SAFETY: the checks pass a real buffer.
    move |_, _, dst, cap| unsafe { u8x_char_decomposition(code_point, dst, cap) }
}

/// The decomposition as UnicodeData.txt spells it.
fn decomposition_field(code_point: u32) -> String {
    let parts = String::from_utf8(call(b"", decomposer(code_point)).unwrap()).unwrap();
    let tag = name(u8x_char_decomposition_tag(code_point));
    assert_eq!(tag.is_none(), parts.is_empty());
    let tag = tag.filter(|&tag| tag != "canonical").map(|tag| format!("<{tag}>"));
    let numbers = parts.chars().map(|c| format!("{:04X}", u32::from(c)));
    tag.into_iter().chain(numbers).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_kinds_add_up_over_the_17_planes() {
    let (mut kinds, mut planes) = (BTreeMap::new(), [0; 17]);
    for code_point in 0..=0x10_FFFF {
        *kinds.entry(name(u8x_kind_name(u8x_char_kind(code_point))).unwrap()).or_insert(0) += 1;
        planes[u8x_char_plane(code_point) as usize] += 1;
    }
    assert_eq!(planes, [65_536; 17]);
    assert_eq!(
        (kinds["surrogate"], kinds["noncharacter"], kinds["private use"]),
        (2_048, 66, 137_468)
    );
    assert_eq!(kinds["assigned"] + kinds["unassigned"], 974_530);
}

#[test]
#[ignore = "needs the test data"]
fn facts_agree_with_unicode_data() {
    let file = data("ucd/UnicodeData.txt");
    let mut next = 0;
    for fields in file.lines().map(|line| line.split(';').collect::<Vec<_>>()) {
        let last = u32::from_str_radix(fields[0], 16).unwrap();
        let first = if fields[1].ends_with("Last>") { next } else { last };
        for unlisted in next..first {
            assert_eq!(name(u8x_char_category(unlisted)), Some("Cn"), "{unlisted:X}");
            assert_ne!(u8x_char_kind(unlisted), U8X_KIND_ASSIGNED, "{unlisted:X}");
        }
        for code_point in first..=last {
            assert_eq!(name(u8x_char_category(code_point)), Some(fields[2]), "{code_point:X}");
            assert_eq!(
                u8x_char_combining_class(code_point).to_string(),
                fields[3],
                "{code_point:X}"
            );
            if !fields[1].starts_with("<Hangul Syllable") {
                assert_eq!(decomposition_field(code_point), fields[5], "{code_point:X}");
            }
        }
        next = last + 1;
    }
}

#[test]
fn hangul_syllables_decompose_as_in_section_3_12() {
    assert_eq!(decomposition_field(0xD4DB), "D4CC 11B6");
    assert_eq!(decomposition_field(0xD4CC), "1111 1171");
}

#[test]
fn scripts_agree_with_icu() {
    for code_point in 0..=0x10_FFFF {
        let script = CodePointMapData::<Script>::new().get32(code_point);
        assert_eq!(name(u8x_char_script(code_point)), PropertyNamesLong::new().get(script));
        assert_eq!(name(u8x_char_script_code(code_point)), PropertyNamesShort::new().get(script));
    }
}

#[test]
fn numbers_that_are_not_code_points_are_refused() {
    for number in [0x11_0000, 0x20_0000, u32::MAX] {
        let numbers = [u8x_char_kind, u8x_char_plane, u8x_char_combining_class];
        assert_eq!(numbers.map(|fact| fact(number)), [U8X_ERR_TOO_LARGE; 3]);
        let names =
            [u8x_char_category, u8x_char_script, u8x_char_script_code, u8x_char_decomposition_tag];
        assert_eq!(names.map(|fact| name(fact(number))), [None; 4]);
        check_every_cap(b"", Err(U8X_ERR_TOO_LARGE), decomposer(number));
    }
    assert_eq!([-1, 5].map(|kind| name(u8x_kind_name(kind))), [None; 2]);
}

#[test]
fn a_decomposition_is_cut_between_characters() {
    check_every_cap(b"", Ok("\u{EA}\u{301}".as_bytes()), decomposer(0x1EBF));
}
