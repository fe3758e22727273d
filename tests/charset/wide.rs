//! UTF-16 and UTF-32.

use u8x::charset::Charset::*;

use super::iconv::Iconv;
use super::support::{Rng, all_chars};
use super::*;

#[test]
fn every_character_converts_as_in_iconv() {
    let text: String = all_chars().collect();
    for charset in [Utf16Le, Utf16Be, Utf32Le, Utf32Be] {
        let Some(iconv) = Iconv::open(Utf8, charset) else { continue };
        let encoded = iconv.convert(text.as_bytes()).unwrap();
        assert!(from_utf8(charset, &text, 0) == ok(&encoded), "{charset:?}");
        assert!(to_utf8(charset, &encoded, 0) == ok(&text), "{charset:?}");
    }
}

#[test]
fn the_mark_gives_the_byte_order_and_is_removed_once() {
    assert_eq!(to_utf8(Utf16, b"\xFF\xFE\x16\x04\r\0\n\0", 0), ok("Ж\r\n"));
    assert_eq!(to_utf8(Utf16, b"\xFE\xFF\x04\x16", 0), ok("Ж"));
    assert_eq!(to_utf8(Utf16, b"\x04\x16", 0), ok("Ж"));
    assert_eq!(to_utf8(Utf16Le, b"\xFF\xFE\xFF\xFE", 0), ok("\u{FEFF}"));
    assert_eq!(to_utf8(Utf32, b"\xFF\xFE\0\0\x16\x04\0\0", 0), ok("Ж"));
    assert_eq!(to_utf8(Utf32, b"\0\0\xFE\xFF\0\0\x04\x16", 0), ok("Ж"));
    assert_eq!(to_utf8(Utf16, b"\xFF\xFE", 0), ok(""));
    assert_eq!(from_utf8(Utf16, "Ж", 0), ok(b"\xFF\xFE\x16\x04"));
    assert_eq!(from_utf8(Utf32, "a", 0), ok(b"\xFF\xFE\0\0a\0\0\0"));
}

#[test]
fn faults_are_named_at_their_offset() {
    assert_eq!(to_utf8(Utf16, b"\xFF\xFEa\0\0\xDC", 0), Err((U8X_ERR_SURROGATE, 4)));
    assert_eq!(to_utf8(Utf16, b"\xFF\xFEa\0b", 0), Err((U8X_ERR_INCOMPLETE, 4)));
    assert_eq!(to_utf8(Utf16Be, b"\xD8\x3D", 0), Err((U8X_ERR_INCOMPLETE, 0)));
    assert_eq!(to_utf8(Utf32Be, b"\0\x11\0\0", 0), Err((U8X_ERR_TOO_LARGE, 0)));
    assert_eq!(to_utf8(Utf32Be, b"\0\0\xD8\0\0\0\xDC\0", 0), Err((U8X_ERR_SURROGATE, 0)));
    assert_eq!(from_utf8(Utf16, b"a\xFF", 0), Err((U8X_ERR_INVALID_BYTE, 1)));
}

#[test]
fn unpaired_surrogates_are_replaced_as_by_the_standard_library() {
    let mut rng = Rng::new(1);
    for _ in 0..5000 {
        let choices = [0x41, 0x416, 0xD7FF, 0xD800, 0xDBFF, 0xDC00, 0xDFFF, 0xE000];
        let units: Vec<u16> = (0..rng.below(8)).map(|_| rng.pick(&choices)).collect();
        let bytes: Vec<u8> = units.iter().flat_map(|unit| unit.to_le_bytes()).collect();
        let expected = String::from_utf16_lossy(&units);
        assert_eq!(to_utf8(Utf16Le, &bytes, U8X_REPLACE), ok(&expected));
        assert_eq!(to_utf8(Utf16Le, &bytes, U8X_KEEP), ok(&expected));
        assert_eq!(to_utf8(Utf16Le, &bytes, U8X_DROP), ok(expected.replace('\u{FFFD}', "")));
    }
}

#[test]
fn a_short_buffer_ends_between_characters() {
    let (text, encode) = ("a😀b".as_bytes(), bind(u8x_from_utf8, Utf16, 0));
    check_cuts(text, b"\xFF\xFEa\0\x3D\xD8\0\xDEb\0", &[0, 2, 4, 8, 10], encode);
}

#[test]
fn ucs2_converts_as_in_iconv() {
    let text: String = all_chars().filter(|&c| c <= '\u{FFFF}').collect();
    for charset in [Ucs2Le, Ucs2Be] {
        let Some(iconv) = Iconv::open(Utf8, charset) else { continue };
        let encoded = iconv.convert(text.as_bytes()).unwrap();
        assert!(from_utf8(charset, &text, 0) == ok(&encoded), "{charset:?}");
        assert!(to_utf8(charset, &encoded, 0) == ok(&text), "{charset:?}");
    }
}

#[test]
fn ucs2_is_big_endian_unless_marked_and_has_no_pairs() {
    assert_eq!(from_utf8(Ucs2, "Ж", 0), ok(b"\x04\x16"));
    assert_eq!(to_utf8(Ucs2, b"\x04\x16", 0), ok("Ж"));
    assert_eq!(to_utf8(Ucs2, b"\xFF\xFE\x16\x04", 0), ok("Ж"));
    assert_eq!(to_utf8(Ucs2, b"\0a\xD8\x3D\xDE\0", 0), Err((U8X_ERR_SURROGATE, 2)));
    assert_eq!(from_utf8(Ucs2, "a😀", 0), Err((U8X_ERR_UNMAPPABLE, 1)));
    assert_eq!(from_utf8(Ucs2Le, "a😀", U8X_REPLACE), ok(b"a\0?\0"));
    assert_eq!(from_utf8(Ucs2Le, "😀a", U8X_DROP), ok(b"a\0"));
}
