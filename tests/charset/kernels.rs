//! Every backend against a conversion that goes one character at a time.

use u8x::charset::Charset::*;

use super::support::{Guarded, Rng, check_every_cap, each_backend};
use super::*;

/// Legacy text in which ASCII, the regular rows and the other bytes come in varying shares.
fn legacy_text(rng: &mut Rng, len: usize) -> Vec<u8> {
    let (ascii, other) = (rng.pick(&[1, 2, 8, 1000]), rng.pick(&[1, 40, 1000]));
    let first_letter = rng.pick(&[0xC0, 0xE0]);
    let mut byte = || match rng.next() as u8 {
        any if rng.one_in(other) => any | 0x80,
        any if rng.one_in(ascii) => any & 0x7F,
        any => any | first_letter,
    };
    (0..len).map(|_| byte()).collect()
}

fn decode_slowly(charset: Charset, text: &[u8]) -> String {
    text.iter().map(|&byte| charset.decode_byte(byte).unwrap_or('\u{FFFD}')).collect()
}

/// `None` if some character has another spelling that the charset might hold.
fn encode_slowly(charset: Charset, text: &[u8]) -> Option<Vec<u8>> {
    use unicode_normalization::char::{canonical_combining_class, decompose_canonical};
    let encode = |c: char| {
        let mut is_plain = canonical_combining_class(c) == 0;
        decompose_canonical(c, |part| is_plain &= part == c);
        charset.encode_char(c).or(is_plain.then_some(b'?'))
    };
    String::from_utf8_lossy(text).chars().map(encode).collect()
}

#[test]
fn decoding_agrees_at_every_length_and_alignment() {
    each_backend(|backend| {
        let (mut rng, mut page) = (Rng::new(1), Guarded::new());
        for (charset, len) in single_byte_charsets().flat_map(|c| (0..400).map(move |n| (c, n))) {
            let text = legacy_text(&mut rng, len);
            let expected = ok(decode_slowly(charset, &text));
            let context = format!("{backend:?} {charset:?} {text:X?}");
            assert_eq!(to_utf8(charset, page.at_end(&text), U8X_REPLACE), expected, "{context}");
            let hole = text.iter().position(|&byte| charset.decode_byte(byte).is_none());
            let strict = hole.map_or(expected, |at| Err((U8X_ERR_UNDEFINED_BYTE, at)));
            assert_eq!(to_utf8(charset, page.at(len % 64, &text), 0), strict, "{context}");
        }
    });
}

#[test]
fn encoding_agrees_at_every_length_and_alignment_with_damage_anywhere() {
    each_backend(|backend| {
        let (mut rng, mut page) = (Rng::new(2), Guarded::new());
        for (charset, len) in single_byte_charsets().flat_map(|c| (0..400).map(move |n| (c, n))) {
            let mut text = decode_slowly(charset, &legacy_text(&mut rng, len)).into_bytes();
            text.truncate(len);
            for _ in 0..rng.below(3).min(len) {
                text[rng.below(len)] = rng.next() as u8;
            }
            let Some(expected) = encode_slowly(charset, &text) else { continue };
            for place in [0, len % 64, 64 * 1024 - len] {
                let encoded = from_utf8(charset, page.at(place, &text), U8X_REPLACE);
                assert_eq!(encoded, ok(&expected), "{backend:?} {charset:?} {text:X?}");
            }
        }
    });
}

#[test]
fn no_pair_of_bytes_is_mistaken_for_a_character_of_the_table() {
    each_backend(|backend| {
        for (charset, lead) in [(Cp1251, 0xE2), (Koi8R, 0xE2), (Iso8859_11, 0xE0)] {
            for pair in (0..=u16::MAX).map(u16::to_be_bytes) {
                // The pair alone, and as the end of a three-byte character.
                let text = [pair[0], pair[1], b' ', lead, pair[0], pair[1]];
                let Some(expected) = encode_slowly(charset, &text) else { continue };
                let encoded = from_utf8(charset, text, U8X_REPLACE);
                assert_eq!(encoded, Ok(expected), "{backend:?} {charset:?} {text:X?}");
            }
        }
    });
}

#[test]
fn a_short_buffer_holds_a_prefix_of_the_result_on_every_backend() {
    each_backend(|_| {
        let mut rng = Rng::new(3);
        for len in [0, 1, 15, 16, 33, 64, 65, 130, 300] {
            for charset in [Cp1251, Cp1253, Cp866] {
                let text = legacy_text(&mut rng, len);
                let decoded = decode_slowly(charset, &text);
                let decode = bind(u8x_to_utf8, charset, U8X_REPLACE);
                check_every_cap(&text, Ok(decoded.as_bytes()), decode);

                let encoded = encode_slowly(charset, decoded.as_bytes()).unwrap();
                let encode = bind(u8x_from_utf8, charset, U8X_REPLACE);
                check_cuts(decoded.as_bytes(), &encoded, &Vec::from_iter(0..=len), encode);
            }
        }
        let encode = bind(u8x_from_utf8, Cp1251, 0);
        check_cuts("ёи\u{306}е\u{308}".as_bytes(), b"\xB8\xE9\xB8", &[0, 1, 2, 3], &encode);
        check_every_cap("кот😀".as_bytes(), Err(U8X_ERR_UNMAPPABLE), encode);
    });
}
