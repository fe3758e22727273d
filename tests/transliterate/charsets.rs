//! `U8X_TRANSLIT`.

use u8x::ffi::*;

use crate::support::{Rng, call, check_contract, check_every_cap};
use crate::{encoder, speller};

#[test]
fn only_what_the_charset_lacks_is_approximated() {
    check_contract(encoder(U8X_CHARSET_CP1251, 0));
    let cases: [(i32, &str, &[u8]); 8] = [
        (U8X_CHARSET_CP1251, "café «да»", b"cafe \xAB\xE4\xE0\xBB"),
        (U8X_CHARSET_CP1251, "cafe\u{301} и\u{306} ѝ", b"cafe \xE9 \xE8"),
        (U8X_CHARSET_KOI8R, "«да» — 5€", b"<<\xC4\xC1>> - 5EUR"),
        (U8X_CHARSET_CP1252, "Łódź, Щука, ЩУКА", b"L\xF3dz, Shchuka, SHCHUKA"),
        (U8X_CHARSET_CP1253, "ἀ ﬁ", b"\xE1 fi"),
        (U8X_CHARSET_ASCII, "и\u{306} \u{1112}\u{1161}\u{11AB}", b"y Han"),
        (U8X_CHARSET_UCS2BE, "é𝐀", b"\0\xE9\0A"),
        (U8X_CHARSET_UTF8, "é😀", "é😀".as_bytes()),
    ];
    for (charset, text, expected) in cases {
        assert_eq!(call(text.as_bytes(), encoder(charset, 0)).as_deref(), Ok(expected), "{text}");
    }
    check_every_cap("ЩУКА ½".as_bytes(), Ok(b"SHCHUKA 1/2"), encoder(U8X_CHARSET_ASCII, 0));
}

#[cfg(feature = "east-asian")]
#[test]
fn east_asian_charsets_shift_to_ascii_for_it() {
    let encoded = |charset| call("日é本".as_bytes(), encoder(charset, 0)).unwrap();
    assert_eq!(encoded(U8X_CHARSET_SHIFT_JIS), b"\x93\xFAe\x96\x7B");
    assert_eq!(encoded(U8X_CHARSET_ISO2022_JP), b"\x1B$BF|\x1B(Be\x1B$BK\\\x1B(B");
}

#[test]
fn what_cannot_be_approximated_follows_the_policy() {
    let encoded = |flags| call("é😀".as_bytes(), encoder(U8X_CHARSET_CP1251, flags));
    assert_eq!(encoded(0), Err(U8X_ERR_UNMAPPABLE));
    assert_eq!(encoded(U8X_REPLACE), Ok(b"e?".to_vec()));
    assert_eq!(encoded(U8X_DROP), Ok(b"e".to_vec()));
    assert_eq!(encoded(U8X_KEEP), Err(U8X_ERR_ARGUMENT));
    assert_eq!(encoded(U8X_BOM_MARKED), Err(U8X_ERR_ARGUMENT));
    assert_eq!(call(b"a\xFF", encoder(U8X_CHARSET_CP1251, 0)), Err(U8X_ERR_INVALID_BYTE));
}

#[test]
fn into_ascii_it_spells_as_the_general_table_does() {
    let (mut rng, alphabet) =
        (Rng::new(8), Vec::from_iter("a1 éщи\u{306}\u{301}½中한😀\u{AD}".chars()));
    for _ in 0..3000 {
        let text = rng.string_of(&alphabet, 12);
        let expected = call(text.as_bytes(), speller(U8X_SCHEME_GENERAL, U8X_REPLACE));
        assert_eq!(
            call(text.as_bytes(), encoder(U8X_CHARSET_ASCII, U8X_REPLACE)),
            expected,
            "{text:?}"
        );
    }
}
