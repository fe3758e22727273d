//! The Chinese, Japanese and Korean charsets, against glibc's iconv.

use icu_normalizer::DecomposingNormalizerBorrowed;
use u8x::charset::Charset::*;

use super::iconv::Iconv;
use super::support::{Rng, all_chars};
use super::*;

const CHARSETS: [Charset; 7] = [ShiftJis, EucJp, Iso2022Jp, Gbk, Gb18030, Big5, EucKr];

/// A sentence in each charset, as Python's codecs write it.
const SAMPLES: [(Charset, &str, &[u8]); 7] = [
    (ShiftJis, "表示 ①ｱ\\", b"\x95\\\x8E\xA6 \x87@\xB1\\"),
    (EucJp, "日本語 ｱ", b"\xC6\xFC\xCB\xDC\xB8\xEC \x8E\xB1"),
    (Iso2022Jp, "日本 a語", b"\x1B$BF|K\\\x1B(B a\x1B$B8l\x1B(B"),
    (Gbk, "中文 們", b"\xD6\xD0\xCE\xC4 \x82\x83"),
    (Gb18030, "中 😀", b"\xD6\xD0 \x949\xFC6"),
    (Big5, "許功蓋", b"\xB3\\\xA5\\\xBB\\"),
    (EucKr, "한글 똠", b"\xC7\xD1\xB1\xDB \x8Cc"),
];

#[test]
fn samples_convert_both_ways() {
    for (charset, text, bytes) in SAMPLES {
        assert_eq!(to_utf8(charset, bytes, 0), ok(text), "{charset:?}");
        assert_eq!(from_utf8(charset, text, 0), ok(bytes), "{charset:?}");
    }
}

/// The two-byte codes that both we and iconv read, and read differently.
fn disputed_codes(charset: Charset, iconv: &Iconv) -> Vec<u16> {
    let is_disputed = |code: &u16| {
        let bytes = match (charset, code.to_be_bytes()) {
            (Iso2022Jp, [row, cell]) => vec![0x1B, b'$', b'B', row & 0x7F, cell & 0x7F],
            (_, pair) => pair.to_vec(),
        };
        let readings = to_utf8(charset, &bytes, 0).ok().zip(iconv.convert(&bytes));
        readings.is_some_and(|(ours, theirs)| ours != theirs)
    };
    let is_code = |code: &u16| charset != Iso2022Jp || code & 0xFF > 0xA0 && code >> 8 > 0xA0;
    (0x8140..=0xFEFE).filter(is_code).filter(is_disputed).collect()
}

#[test]
fn two_byte_codes_read_as_in_iconv_but_for_those_that_the_manual_lists() {
    for charset in CHARSETS {
        let Some(iconv) = Iconv::open(charset, Utf8) else { continue };
        let mut disputed = disputed_codes(charset, &iconv);
        disputed.retain(|code| match charset {
            EucJp | Iso2022Jp => ![0xA1C1, 0xA1C2, 0xA1DD, 0xA1F1, 0xA1F2, 0xA2CC].contains(code),
            Gb18030 => ![0xA3, 0xA6, 0xA8, 0xFE].contains(&(code >> 8)),
            Big5 => !(0xC6A1..=0xC8FE).contains(code) && *code != 0xF9FE,
            _ => true,
        });
        assert_eq!(disputed, [], "{charset:?} {disputed:X?}");
    }
}

#[test]
fn whatever_encodes_comes_back_but_for_the_japanese_twins() {
    let nfd = DecomposingNormalizerBorrowed::new_nfd();
    for charset in CHARSETS {
        let chars = all_chars().filter(|c| matches!(c, ..'\u{E000}' | '\u{F900}'..='\u{FFFF}'));
        let changed = chars.filter(|c| {
            let text = c.to_string();
            from_utf8(charset, &text, 0).is_ok_and(|bytes| {
                let back = String::from_utf8(to_utf8(charset, bytes, 0).unwrap()).unwrap();
                nfd.normalize(&back) != nfd.normalize(&text)
            })
        });
        let expected = match charset {
            ShiftJis | EucJp => "¢£¥¬—‖‾−〜",
            Iso2022Jp => "¢£¬—‖−〜",
            _ => "",
        };
        assert_eq!(changed.collect::<String>(), expected, "{charset:?}");
    }
}

#[test]
fn decomposed_text_is_composed_where_the_charset_needs_it() {
    let nfd = DecomposingNormalizerBorrowed::new_nfd();
    for (charset, text) in
        [(ShiftJis, "がぱ й"), (Iso2022Jp, "ガ"), (EucKr, "한글 가"), (Gbk, "ǖé")]
    {
        let text = text.repeat(100);
        assert_eq!(from_utf8(charset, &*nfd.normalize(&text), 0), from_utf8(charset, &text, 0));
    }
    assert_eq!(from_utf8(ShiftJis, "\u{2126}", 0), ok(b"\x83\xB6"));
    assert_eq!(from_utf8(Gb18030, "e\u{301}", 0), ok(b"e\x810\xBC7"));
}

#[test]
fn faults_are_named_at_their_offset_or_follow_the_policy() {
    assert_eq!(to_utf8(ShiftJis, b"a\x82", 0), Err((U8X_ERR_INCOMPLETE, 1)));
    assert_eq!(to_utf8(ShiftJis, b"a\x82\"", 0), Err((U8X_ERR_UNDEFINED_BYTE, 1)));
    assert_eq!(to_utf8(Gb18030, b"a\x810\x81 ", 0), Err((U8X_ERR_UNDEFINED_BYTE, 1)));
    assert_eq!(to_utf8(Iso2022Jp, b"\x1B$BF", 0), Err((U8X_ERR_INCOMPLETE, 3)));
    assert_eq!(to_utf8(Iso2022Jp, b"a\xC6", 0), Err((U8X_ERR_UNDEFINED_BYTE, 1)));
    // A bad lead byte must not swallow the quotation mark after it.
    for (policy, expected) in
        [(U8X_REPLACE, "\u{FFFD}\""), (U8X_KEEP, "\u{FFFD}\""), (U8X_DROP, "\"")]
    {
        assert_eq!(to_utf8(Gbk, b"\xBF\"", policy), ok(expected));
    }
    assert_eq!(from_utf8(Big5, "中😀", 0), Err((U8X_ERR_UNMAPPABLE, 3)));
    assert_eq!(from_utf8(Iso2022Jp, "日😀", U8X_REPLACE), ok(b"\x1B$BF|\x1B(B?"));
    assert_eq!(from_utf8(Iso2022Jp, "日😀本", U8X_DROP), ok(b"\x1B$BF|K\\\x1B(B"));
    assert_eq!(from_utf8(Iso2022Jp, "a\x1B$B", 0), Err((U8X_ERR_UNMAPPABLE, 1)));
}

#[test]
fn joined_and_folded_mail_is_read() {
    assert_eq!(to_utf8(Iso2022Jp, b"\x1B$BF|\x1B(B\x1B$BK\\\r\n8l", 0), ok("日本\r\n語"));
    assert_eq!(to_utf8(Iso2022Jp, b"\x1B(J\\1\x1B(I1", 0), ok("¥1ｱ"));
}

#[test]
fn a_marked_field_always_comes_back() {
    for charset in CHARSETS {
        for text in ["中", "中😀", "¥〜", "か\u{3099}", "锘匡", "\u{FEFF}"] {
            let field = from_utf8(charset, text, U8X_BOM_MARKED).unwrap();
            assert_eq!(to_utf8(charset, field, U8X_BOM_MARKED), ok(text), "{charset:?}");
        }
    }
    assert_eq!(from_utf8(Gbk, "中", U8X_BOM_MARKED), ok(b"\xD6\xD0"));
}

#[test]
fn a_short_buffer_ends_between_characters() {
    let encode = |charset| bind(u8x_from_utf8, charset, 0);
    check_cuts("a表😀".as_bytes(), b"a\xB1\xED\x949\xFC6", &[0, 1, 3, 7], encode(Gb18030));
    check_cuts("表a".as_bytes(), b"\x95\\a", &[0, 2, 3], encode(ShiftJis));
    check_cuts("日".as_bytes(), b"\x1B$BF|\x1B(B", &[0, 3, 5, 8], encode(Iso2022Jp));
}

#[test]
fn the_size_macros_are_enough_and_bad_bytes_encode_as_their_scrubbed_text_does() {
    let pieces = ["§", "a", "¥", "か", "\u{3099}", "\u{1112}", "\u{1161}", "\u{80}"];
    let pieces = [&pieces.map(str::as_bytes)[..], &[b"\xFF", b"\xB1"]].concat();
    let mut rng = Rng::new(5);
    for _ in 0..10_000 {
        let text = (0..rng.below(8)).map(|_| rng.pick(&pieces)).collect::<Vec<_>>().concat();
        let charset = rng.pick(&CHARSETS);
        assert!(to_utf8(charset, &text, U8X_REPLACE).unwrap().len() <= 3 * text.len());
        let replaced = String::from_utf8_lossy(&text).into_owned();
        for (policy, scrubbed) in [(U8X_DROP, well_formed(&text)), (U8X_REPLACE, replaced)] {
            let encoded = from_utf8(charset, &text, policy).unwrap();
            assert!(encoded.len() <= 4 * text.len() + 4);
            assert_eq!(Ok(encoded), from_utf8(charset, scrubbed, policy), "{text:X?}");
        }
    }
}
