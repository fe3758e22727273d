//! `U8X_UNLESS_UTF8`, `U8X_BOM_MARKED`, and byte order marks under `auto`.

use u8x::charset::Charset::*;

use super::support::{Rng, check_every_cap};
use super::*;

#[test]
fn unless_utf8_converts_once_however_often_it_runs() {
    let once = to_utf8(Cp1251, b"\xEA\xEE\xF2", U8X_UNLESS_UTF8).unwrap();
    assert_eq!(once, "кот".as_bytes());
    assert_eq!(to_utf8(Cp1251, &once, U8X_UNLESS_UTF8), Ok(once));
    assert_eq!(to_utf8(Cp1251, "\u{FEFF}я", U8X_UNLESS_UTF8), ok("\u{FEFF}я"));
    assert_eq!(to_utf8(Cp1251, b"\xD1\x8F\xFF", U8X_UNLESS_UTF8), ok("СЏя"));
}

#[test]
fn a_marked_field_is_utf8_and_loses_its_mark() {
    assert_eq!(to_utf8(Cp1251, "\u{FEFF}кот😀", U8X_BOM_MARKED), ok("кот😀"));
    assert_eq!(to_utf8(Cp1251, b"\xD1\x8F", U8X_BOM_MARKED), ok("СЏ"));
    assert_eq!(to_utf8(Cp1251, b"\xEF\xBB\xBF", 0), ok("п»ї"));
    assert_eq!(
        to_utf8(Cp1251, b"\xEF\xBB\xBFa\xFF", U8X_BOM_MARKED),
        Err((U8X_ERR_INVALID_BYTE, 4))
    );
    assert_eq!(to_utf8(Cp1251, "\u{FEFF}я", U8X_BOM_MARKED | U8X_UNLESS_UTF8), ok("я"));
}

#[test]
fn a_field_is_marked_only_if_the_charset_cannot_hold_it_exactly() {
    assert_eq!(from_utf8(Cp1251, "кот", U8X_BOM_MARKED), ok(b"\xEA\xEE\xF2"));
    for text in ["кот😀", "и\u{306}", "п»їж", "\u{FEFF}"] {
        let marked = format!("\u{FEFF}{text}");
        let encode = bind(u8x_from_utf8, Cp1251, U8X_BOM_MARKED);
        check_every_cap(text.as_bytes(), Ok(marked.as_bytes()), encode);
    }
    assert_eq!(from_utf8(Cp1251, b"a\xFF", U8X_BOM_MARKED), Err((U8X_ERR_INVALID_BYTE, 1)));
}

#[test]
fn any_text_comes_back_from_a_marked_field() {
    let mut rng = Rng::new(1);
    let alphabet: Vec<char> = "п»їï¿и\u{306}\u{FEFF}a".chars().collect();
    for _ in 0..20_000 {
        let (charset, text) = (rng.pick(&[Cp1251, Cp1252, Utf8]), rng.string_of(&alphabet, 4));
        let field = from_utf8(charset, &text, U8X_BOM_MARKED).unwrap();
        assert_eq!(to_utf8(charset, field, U8X_BOM_MARKED), ok(text));
    }
}

#[test]
fn files_with_a_wide_mark_are_never_taken_for_a_legacy_charset() {
    let text = "Привет, мир\r\n😀";
    for charset in [Utf16Le, Utf16Be, Utf32Le, Utf32Be] {
        let file = from_utf8(charset, format!("\u{FEFF}{text}"), 0).unwrap();
        for flags in [0, U8X_BY_LINE, U8X_UNLESS_UTF8, U8X_BOM_MARKED] {
            assert_eq!(run(u8x_to_utf8, U8X_CHARSET_AUTO, &file, flags), ok(text), "{charset:?}");
        }
    }
}

#[test]
#[cfg(not(feature = "east-asian"))]
fn a_build_without_the_east_asian_charsets_refuses_them() {
    for charset in Charset::ALL.into_iter().filter(|charset| charset.is_east_asian()) {
        assert_eq!(to_utf8(charset, "a", 0), Err((U8X_ERR_UNSUPPORTED, 0)));
        assert_eq!(from_utf8(charset, "a", U8X_BOM_MARKED), Err((U8X_ERR_UNSUPPORTED, 0)));
    }
}
