//! Numeric entities. Expected values are those of the HTML Standard, section 13.2.5.

mod support;

use std::ptr::null_mut;

use support::{Rewriter, Rng, call, check_contract, check_every_cap};
use u8x::ffi::*;

fn decoder(flags: u32) -> impl Rewriter {
    // SAFETY: the callers keep the header's contract.
    move |s, len, dst, cap| unsafe { u8x_decode_entities(s, len, dst, cap, flags) }
}

fn encoder(charset: i32, flags: u32) -> impl Rewriter {
    // SAFETY: the callers keep the header's contract.
    move |s, len, dst, cap| unsafe {
        u8x_encode_entities(charset, s, len, dst, cap, flags, null_mut())
    }
}

#[test]
fn references_above_ascii_are_read_as_in_html() {
    check_contract(decoder(0));
    for (text, expected) in [
        ("С&#1241;лем &#x4d9;&#X4D9;&#0001241;", "Сәлем әәә"),
        ("&#1241 &#x4D9z &#1241", "ә әz ә"),
        ("&#128;&#150;&#153;&#x9F;&#129;&#160;", "€–™Ÿ\u{81}\u{A0}"),
        ("&#128512;&#xFFFF;&#x10FFFF;", "😀\u{FFFF}\u{10FFFF}"),
        (
            "&#xD800;&#x110000;&#4294967356;&#99999999999999999999;",
            "\u{FFFD}\u{FFFD}\u{FFFD}\u{FFFD}",
        ),
        ("&&#1241;#60;", "&ә#60;"),
    ] {
        check_every_cap(text.as_bytes(), Ok(expected.as_bytes()), decoder(0));
    }
}

#[test]
fn nothing_else_is_decoded() {
    let text =
        "&#60;&#x26;&#0;&#127; &lt;&amp;#1241;&eacute; &#;&#x;&# 200;&#-200;&#١٢٩;&".as_bytes();
    assert_eq!(call(text, decoder(0)).unwrap(), text);
    let halves = b"&#55357;&#56832;&#x110000;";
    assert_eq!(call(halves, decoder(U8X_KEEP)).unwrap(), halves);
}

#[test]
fn bad_bytes_follow_the_policy() {
    let text = b"\xD0&#12\xFF41;";
    check_every_cap(text, Err(U8X_ERR_CUT_SHORT), decoder(0));
    check_every_cap(text, Ok("\u{FFFD}&#12\u{FFFD}41;".as_bytes()), decoder(U8X_REPLACE));
    check_every_cap(text, Ok(text), decoder(U8X_KEEP));
    check_every_cap(text, Ok("ә".as_bytes()), decoder(U8X_DROP));
    assert_eq!(call(b"\xD0&#200;", decoder(0)), Err(U8X_ERR_CUT_SHORT));

    let (text, ascii) = (b"\xC3\xA9\xFF\xC2\x80", U8X_CHARSET_ASCII);
    check_every_cap(text, Err(U8X_ERR_INVALID_BYTE), encoder(ascii, 0));
    check_every_cap(&text[3..], Err(U8X_ERR_UNMAPPABLE), encoder(ascii, 0));
    check_every_cap(text, Ok(b"&#233;&#65533;&#65533;"), encoder(ascii, U8X_REPLACE));
    check_every_cap(text, Ok(b"&#233;\xFF\xC2\x80"), encoder(ascii, U8X_KEEP));
    check_every_cap(text, Ok(b"&#233;"), encoder(ascii, U8X_DROP));
}

#[test]
fn only_what_the_charset_lacks_is_encoded() {
    check_contract(encoder(U8X_CHARSET_ASCII, 0));
    let text = "<я & ә>日😀";
    let mut cases = vec![
        (U8X_CHARSET_ASCII, "<&#1103; & &#1241;>&#26085;&#128512;"),
        (U8X_CHARSET_CP1251, "<я & &#1241;>&#26085;&#128512;"),
        (U8X_CHARSET_UCS2, "<я & ә>日&#128512;"),
        (U8X_CHARSET_UTF16, text),
    ];
    if cfg!(feature = "east-asian") {
        cases.push((U8X_CHARSET_SHIFT_JIS, "<я & &#1241;>日&#128512;"));
    }
    for (charset, expected) in cases {
        check_every_cap(text.as_bytes(), Ok(expected.as_bytes()), encoder(charset, 0));
    }
    for refused in [U8X_CHARSET_AUTO, U8X_CHARSET_BINARY, 999] {
        assert_eq!(call(b"a", encoder(refused, 0)), Err(U8X_ERR_ARGUMENT));
    }
}

#[test]
fn encoded_text_fits_the_charset_and_decodes_to_what_it_was() {
    let mut rng = Rng::new(1);
    for round in 0..3000 {
        let text = rng.text(round % 100).replace(|c| matches!(c, '&' | '\u{80}'..='\u{9F}'), "");
        let charset = rng.pick(&[U8X_CHARSET_ASCII, U8X_CHARSET_CP1251, U8X_CHARSET_CP1258]);
        let encoded = call(text.as_bytes(), encoder(charset, 0)).unwrap();
        // SAFETY: `call` keeps the header's contract.
        let convert =
            |s, len, dst, cap| unsafe { u8x_from_utf8(charset, s, len, dst, cap, 0, null_mut()) };
        assert!(call(&encoded, convert).is_ok(), "{text:?}");
        assert_eq!(call(&encoded, decoder(0)).unwrap(), text.as_bytes());
    }
}

#[test]
fn decoding_makes_no_markup() {
    let (mut rng, parts) =
        (Rng::new(2), ["&#", "&#", "&", "#", "x", "3", "c", "60", "38", "0", ";", " "]);
    for _ in 0..5000 {
        let text = String::from_iter((0..10).map(|_| rng.pick(&parts))).into_bytes();
        let whole = call(&text, decoder(0)).unwrap();
        let ampersands = |text: &[u8]| text.iter().filter(|&&byte| byte == b'&').count();
        assert!(!whole.contains(&b'<') && ampersands(&whole) <= ampersands(&text));
    }
}
