//! What the single-byte charsets map to.

use icu_normalizer::DecomposingNormalizerBorrowed;
use u8x::charset::Charset::*;

use super::iconv::Iconv;
use super::support::{Rng, all_chars, check_contract};
use super::*;

fn nfd(text: &str) -> String {
    DecomposingNormalizerBorrowed::new_nfd().normalize(text).into_owned()
}

fn read(charset: Charset, bytes: &[u8]) -> String {
    bytes.iter().map(|&byte| charset.decode_byte(byte).unwrap()).collect()
}

#[test]
fn each_byte_decodes_as_in_iconv_and_holes_below_a0_are_controls() {
    for charset in single_byte_charsets() {
        let Some(iconv) = Iconv::open(charset, Utf8) else { continue };
        for byte in 0..=0xFF {
            let control = (byte < 0xA0 && charset != Ascii).then(|| char::from(byte).to_string());
            let expected = match (charset, byte) {
                // Here glibc departs from Apple's table, which browsers and Python follow.
                (MacRoman, 0xC6) => Some("\u{2206}".into()),
                (MacRoman, 0xF0) => Some("\u{F8FF}".into()),
                _ => iconv.convert(&[byte]).or(control.map(String::into_bytes)),
            };
            let decoded = charset.decode_byte(byte).map(|c| c.to_string().into_bytes());
            assert_eq!(decoded, expected, "{charset:?} {byte:02X}");
            assert_eq!(to_utf8(charset, [byte], 0), expected.ok_or((U8X_ERR_UNDEFINED_BYTE, 0)));
        }
    }
}

#[test]
fn defined_bytes_round_trip_in_any_order() {
    let mut rng = Rng::new(1);
    for charset in single_byte_charsets() {
        let defined: Vec<u8> = (0..=0xFF).filter(|&b| charset.decode_byte(b).is_some()).collect();
        let text: Vec<u8> = (0..20_000).map(|_| rng.pick(&defined)).collect();
        let decoded = to_utf8(charset, &text, 0).unwrap();
        assert_eq!(decoded, read(charset, &text).as_bytes(), "{charset:?} composed something");
        assert_eq!(from_utf8(charset, decoded, 0), Ok(text), "{charset:?}");
    }
}

#[test]
fn a_character_encodes_exactly_if_a_byte_decodes_to_it() {
    for charset in single_byte_charsets() {
        let found = all_chars().filter_map(|c| Some((charset.encode_char(c)?, c)));
        let mut found: Vec<_> = found.collect();
        found.sort();
        let defined = (0..=0xFF).filter_map(|byte| Some((byte, charset.decode_byte(byte)?)));
        assert_eq!(found, defined.collect::<Vec<_>>(), "{charset:?}");
    }
}

#[test]
fn whatever_encodes_is_canonically_equivalent_and_no_longer() {
    let has_other_spelling = |c: &char| nfd(&c.to_string()) != c.to_string();
    let chars: Vec<char> = all_chars().filter(has_other_spelling).collect();
    for charset in single_byte_charsets() {
        let iconv = Iconv::open(Utf8, charset);
        for text in chars.iter().map(char::to_string) {
            let by_iconv = iconv.as_ref().and_then(|iconv| iconv.convert(text.as_bytes()));
            // For a few Vietnamese letters iconv writes the marks in an order that is not equivalent.
            let by_iconv = by_iconv.filter(|bytes| nfd(&read(charset, bytes)) == nfd(&text));
            match from_utf8(charset, &text, 0) {
                Ok(bytes) => {
                    assert_eq!(nfd(&read(charset, &bytes)), nfd(&text), "{charset:?}");
                    assert!(bytes.len() <= text.len(), "{charset:?} {text}");
                }
                Err(error) => {
                    assert_eq!((error, by_iconv), ((U8X_ERR_UNMAPPABLE, 0), None), "{text}")
                }
            }
        }
    }
}

#[test]
fn text_that_a_charset_holds_encodes_in_every_normal_form() {
    let mut rng = Rng::new(2);
    for charset in single_byte_charsets().filter(|&charset| charset != Ascii) {
        let alphabet = [high_chars(charset), "aeiouyAEO ".chars().collect()].concat();
        for _ in 0..400 {
            let text = rng.string_of(&alphabet, 50);
            let composed = icu_normalizer::ComposingNormalizerBorrowed::new_nfc().normalize(&text);
            for form in [nfd(&text), composed.into_owned()] {
                let bytes = from_utf8(charset, &form, 0);
                let bytes = bytes.unwrap_or_else(|error| panic!("{charset:?} {form:?} {error:?}"));
                assert_eq!(nfd(&read(charset, &bytes)), nfd(&text), "{charset:?}");
            }
        }
    }
}

#[test]
fn only_what_the_target_lacks_is_respelled() {
    assert_eq!(from_utf8(Cp1251, "мои\u{306} е\u{308}ж", 0), ok(b"\xEC\xEE\xE9 \xB8\xE6"));
    assert_eq!(from_utf8(Cp1258, "a\u{301} á", 0), ok(b"a\xEC \xE1"));
    assert_eq!(
        from_utf8(Cp1258, "ệ e\u{323}\u{302} ẹ\u{302}", 0),
        ok(b"\xEA\xF2 \xEA\xF2 \xEA\xF2")
    );
    assert_eq!(from_utf8(Cp1253, "ι\u{308}\u{301} ι\u{344} \u{2126}", 0), ok(b"\xC0 \xC0 \xD9"));
    assert_eq!(from_utf8(Cp866, "І\u{308}", 0), ok(b"\xF4"));
    assert_eq!(from_utf8(Cp1255, "\u{FB2C}", 0), ok(b"\xF9\xCC\xD1"));
}

#[test]
fn a_missing_character_is_an_error_at_its_offset_or_follows_the_policy() {
    let text = "й\u{301} é 😀 и\u{306}\u{301}";
    assert_eq!(from_utf8(Cp1251, text, 0), Err((U8X_ERR_UNMAPPABLE, 2)));
    assert_eq!(from_utf8(Cp1251, text, U8X_REPLACE), ok(b"\xE9? ? ? \xE9?"));
    assert_eq!(from_utf8(Cp1251, text, U8X_DROP), ok(b"\xE9   \xE9"));
    assert_eq!(from_utf8(Cp1251, "и中\u{306}", U8X_DROP), ok(b"\xE8"));
    assert_eq!(from_utf8(Iso8859_1, "€", 0), Err((U8X_ERR_UNMAPPABLE, 0)));
    assert_eq!(from_utf8(Cp1251, b"ab\xD0", 0), Err((U8X_ERR_INCOMPLETE, 2)));
}

#[test]
fn a_long_run_of_marks_keeps_every_mark() {
    let text = format!("a{}", "\u{301}\u{340}\u{323}".repeat(1000));
    assert_eq!(from_utf8(Cp1258, text, 0), ok([&b"a"[..], &b"\xEC\xCC\xF2".repeat(1000)].concat()));
}

#[test]
fn bad_bytes_encode_as_their_scrubbed_text_does() {
    let pieces = ["и", "І", "e", "\u{306}", "\u{308}", "\u{323}", "\u{302}", "ẹ", "п»ї", "\n"];
    let pieces = [&pieces.map(str::as_bytes)[..], &[b"\xFF", b"\xD0", b"\xE2\x82"]].concat();
    let mut rng = Rng::new(3);
    for _ in 0..20_000 {
        let text = (0..rng.below(8)).map(|_| rng.pick(&pieces)).collect::<Vec<_>>().concat();
        let to = rng.pick(&[Cp1251, Cp1258, Cp866, Utf8, Utf16]);
        let mode = if to.is_wide() { 0 } else { rng.pick(&[0, U8X_BOM_MARKED]) };
        let replaced = String::from_utf8_lossy(&text).into_owned();
        for (policy, scrubbed) in [(U8X_DROP, well_formed(&text)), (U8X_REPLACE, replaced)] {
            let flags = mode | policy;
            assert_eq!(from_utf8(to, &text, flags), from_utf8(to, scrubbed, flags), "{text:X?}");
        }
    }
}

#[test]
fn undefined_bytes_follow_the_policy() {
    let text = b"\xE1\xD2\xE2";
    assert_eq!(to_utf8(Cp1253, text, 0), Err((U8X_ERR_UNDEFINED_BYTE, 1)));
    assert_eq!(to_utf8(Cp1253, text, U8X_REPLACE), ok("α\u{FFFD}β"));
    assert_eq!(to_utf8(Cp1253, text, U8X_DROP), ok("αβ"));
    assert_eq!(to_utf8(Cp1253, text, U8X_KEEP), ok(b"\xCE\xB1\xD2\xCE\xB2"));
}

#[test]
fn kept_bytes_never_fuse_into_a_character() {
    assert_eq!(to_utf8(Cp1253, b"\xD2\xAA", U8X_KEEP), ok(b"\xEF\xBF\xBD\xAA"));
    let mut rng = Rng::new(4);
    for charset in single_byte_charsets() {
        let text: Vec<u8> = (0..5000).map(|_| rng.next() as u8 | 0x80).collect();
        let chars = |policy| well_formed(&to_utf8(charset, &text, policy).unwrap());
        assert_eq!(chars(U8X_KEEP).replace('\u{FFFD}', ""), chars(U8X_DROP), "{charset:?}");
    }
}

#[test]
fn bad_arguments_are_refused() {
    check_contract(bind(u8x_to_utf8, Cp1251, 0));
    check_contract(bind(u8x_from_utf8, Cp1251, 0));
    check_contract(bind(u8x_from_utf8, Utf16, 0));
    let refused = Err((U8X_ERR_ARGUMENT, usize::MAX));
    for converter in [u8x_to_utf8, u8x_from_utf8, u8x_convert_serialized] {
        for charset in [0, -1, U8X_ERR_UNKNOWN_CHARSET, U8X_CHARSET_EUC_KR + 1, 256 + 12] {
            assert_eq!(run(converter, charset, b"N;", 0), refused);
        }
        for flags in [1, U8X_STRICT | U8X_DROP, U8X_LANG_RU] {
            assert_eq!(run(converter, U8X_CHARSET_CP1251, b"N;", flags), refused);
        }
    }
    for flags in [U8X_KEEP, U8X_BY_LINE, U8X_UNLESS_UTF8] {
        assert_eq!(from_utf8(Cp1251, "a", flags), refused);
    }
    assert_eq!(from_utf8(Utf16, "a", U8X_BOM_MARKED), refused);
    assert_eq!(from_utf8(Binary, "a", 0), refused);
    assert_eq!(run(u8x_from_utf8, U8X_CHARSET_AUTO, b"a", 0), refused);
    assert_eq!(to_utf8(Binary, "a", 0), Err((U8X_ERR_BINARY, 0)));
}
