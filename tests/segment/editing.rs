//! Capitals for words, and replacing by position. The ASCII cases are what PHP's own functions give.

use icu_properties::CodePointSetData;
use icu_properties::props::WhiteSpace;
use u8x::ffi::*;

use crate::support::{Rewriter, Rng, all_chars, call, check_contract, check_every_cap, std_pieces};

fn capitalizer(flags: u32) -> impl Rewriter {
    // SAFETY: the callers keep the header's contract.
    move |s, len, dst, cap| unsafe { u8x_ucwords(s, len, dst, cap, flags) }
}

#[test]
fn words_get_a_capital_and_keep_their_other_letters() {
    check_contract(capitalizer(0));
    for (text, flags, expected) in [
        ("hello wORLD\to'neil-smith (x)\r\n1st", 0, "Hello WORLD\tO'neil-smith (x)\r\n1st"),
        ("ёж  иВан\u{A0}ǆep ßa ﬁn", 0, "Ёж  ИВан\u{A0}ǅep Ssa Fin"),
        ("ßa ﬁn", U8X_SIMPLE, "ßa ﬁn"),
        ("iki ılık", U8X_LANG_TR, "İki Ilık"),
        ("het ijs", U8X_LANG_NL, "Het IJs"),
    ] {
        check_every_cap(text.as_bytes(), Ok(expected.as_bytes()), capitalizer(flags));
    }
}

#[test]
fn a_word_starts_after_exactly_the_white_space() {
    for c in all_chars().take(0x3100) {
        let result = call(format!("x{c}a").as_bytes(), capitalizer(0)).unwrap();
        assert_eq!(
            result.ends_with(b"A"),
            CodePointSetData::new::<WhiteSpace>().contains(c),
            "{c:?}"
        );
    }
}

#[test]
fn bad_bytes_in_words_follow_the_policy() {
    let text = b"a \xFFb c\xD0";
    check_every_cap(text, Err(U8X_ERR_INVALID_BYTE), capitalizer(0));
    check_every_cap(text, Ok("A \u{FFFD}b C\u{FFFD}".as_bytes()), capitalizer(U8X_REPLACE));
    check_every_cap(text, Ok(b"A \xFFb C\xD0"), capitalizer(U8X_KEEP));
    check_every_cap(text, Ok(b"A B C"), capitalizer(U8X_DROP));
}

fn replacer(start: isize, count: isize, new: &[u8]) -> impl Rewriter {
    // SAFETY: the callers keep the header's contract.
    move |s, len, dst, cap| unsafe {
        u8x_substr_replace(s, len, start, count, new.as_ptr().cast(), new.len(), dst, cap)
    }
}

#[test]
fn characters_are_replaced_as_php_replaces_bytes() {
    check_contract(replacer(0, 0, b""));
    for (start, count, expected) in [
        (0, isize::MAX, "日"),
        (0, 0, "日абвгд"),
        (1, 2, "а日гд"),
        (-2, 1, "абв日д"),
        (1, -1, "а日д"),
        (3, -4, "абв日гд"),
        (9, 1, "абвгд日"),
        (isize::MIN, 1, "日бвгд"),
    ] {
        let function = replacer(start, count, "日".as_bytes());
        check_every_cap("абвгд".as_bytes(), Ok(expected.as_bytes()), function);
    }
}

#[test]
fn bad_bytes_are_copied_unless_they_would_fuse() {
    check_every_cap(b"\xD0-\x96", Ok(b"\xD0+\x96"), replacer(1, 1, b"+"));
    check_every_cap(b"\xD0-\x96", Err(U8X_ERR_CUT_SHORT), replacer(1, 1, b""));
    let mut rng = Rng::new(5);
    for round in 0..5000 {
        let (text, new) = (rng.bytes(round % 9), rng.bytes(round % 4));
        let mut pieces = std_pieces(&text);
        let start = rng.below(pieces.len() + 1);
        let count = rng.below(pieces.len() - start + 1);
        pieces.splice(start..start + count, std_pieces(&new));
        let joined = pieces.concat();
        let expected =
            if std_pieces(&joined) == pieces { Ok(joined) } else { Err(U8X_ERR_CUT_SHORT) };
        assert_eq!(call(&text, replacer(start as isize, count as isize, &new)), expected);
    }
}
