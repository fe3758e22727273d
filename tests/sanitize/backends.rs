//! The vector scan, and the C interface, on every backend.

use std::collections::HashMap;

use u8x::ffi::*;

use crate::properties::{any_options, tricky_text};
use crate::support::{
    Guarded, Rng, call, check_contract, check_every_cap, each_backend, with_one_wrong_byte,
};
use crate::{BMP_ONLY, NAME, PLAIN, clean};

#[test]
fn every_backend_finds_each_fault_at_every_offset() {
    let faults = [
        ("\x7F", "", PLAIN),
        ("\x1F", "", PLAIN),
        ("\u{200B}", "", PLAIN),
        ("\u{9F}", "", PLAIN),
        ("\u{D7A4}", "", PLAIN),
        ("ب\u{200C}ب\u{200C}", "ب\u{200C}ب", PLAIN),
        ("α\u{3A2}", "α", PLAIN),
        ("\u{378}", "", PLAIN),
        ("\u{E0041}", "", PLAIN),
        ("\u{5B4}\u{5B0}", "\u{5B0}\u{5B4}", PLAIN),
        ("\u{E48}\u{E38}", "\u{E38}\u{E48}", PLAIN),
        (&"\u{93E}".repeat(9), &"\u{93E}".repeat(8), PLAIN),
        (&"\u{488}".repeat(9), &"\u{488}".repeat(8), PLAIN),
        (&"\u{11038}".repeat(9), &"\u{11038}".repeat(8), PLAIN),
        ("  ", " ", NAME),
        ("\u{A0}", " ", NAME),
        ("\t", " ", NAME),
        ("😀", "\u{FFFD}", BMP_ONLY),
    ];
    let mut page = Guarded::new();
    each_backend(|backend| {
        for offset in 1..270 {
            for (fault, mended, options) in faults {
                for (letter, tail) in
                    [("x", 1), ("x", 200), ("ω", 200), ("中中中，", 20), ("한", 70)]
                {
                    let head =
                        "x".repeat(offset % letter.len()) + &letter.repeat(offset / letter.len());
                    let around = |middle| format!("{head}{middle}{}", letter.repeat(tail));
                    let result = clean(page.at_end(around(fault).as_bytes()), options);
                    assert_eq!(result, around(mended), "{backend:?}");
                }
            }
            let word = "x".repeat(offset);
            assert_eq!(clean(page.at_end(format!("{word} ").as_bytes()), NAME), word);
        }
    });
}

#[test]
fn each_two_byte_character_fares_in_long_text_as_in_short() {
    let filler = "-".repeat(150);
    each_backend(|backend| {
        for c in '\u{80}'..'\u{800}' {
            let word = format!("-a{c}-");
            let expected = format!("{filler}{}{filler}", clean(&word, PLAIN));
            assert!(
                clean(format!("{filler}{word}{filler}"), PLAIN) == expected,
                "{c:?} {backend:?}"
            );
        }
    });
}

#[test]
fn every_backend_refuses_one_wrong_byte_anywhere() {
    each_backend(|_| {
        for text in with_one_wrong_byte(270) {
            let result = call(&text, with_flags(U8X_STRICT));
            assert_eq!(result.is_ok(), str::from_utf8(&text).is_ok(), "{text:02X?}");
        }
    });
}

#[test]
fn every_backend_agrees_with_scalar() {
    let (mut page, mut expected) = (Guarded::new(), HashMap::new());
    each_backend(|backend| {
        let mut rng = Rng::new(8);
        for round in 0..10_000 {
            let mut text =
                rng.pick(&["x", "я", "ω", "אב ", "कि", "a "]).repeat(rng.below(90)).into_bytes();
            text.extend(if round % 2 == 0 {
                tricky_text(&mut rng, 10)
            } else {
                rng.bytes(round % 200)
            });
            let options = any_options(&mut rng);
            let placed =
                if rng.one_in(2) { page.at_end(&text) } else { page.at(round % 64, &text) };
            let result = clean(placed, options);
            assert_eq!(&result, expected.entry(round).or_insert(result.clone()), "{backend:?}");
        }
    });
}

fn with_flags(flags: u32) -> impl crate::support::Rewriter {
    // SAFETY: the checks pass only what the header allows or promises to refuse.
    move |s, len, dst, cap| unsafe { u8x_sanitize(s, len, dst, cap, flags) }
}

#[test]
fn every_capacity_gives_a_terminated_prefix_on_every_backend() {
    each_backend(|_| {
        let mut rng = Rng::new(10);
        for round in 0..200 {
            let mut text = tricky_text(&mut rng, 30);
            if round % 10 == 0 {
                let run = rng.pick(&["x", "я", "कि"]).repeat(90).into_bytes();
                text = [&run[..], &text, &run].concat();
            }
            check_every_cap(&text, Ok(clean(&text, PLAIN).as_bytes()), with_flags(0));
            check_every_cap(&text, Ok(clean(&text, NAME).as_bytes()), with_flags(U8X_NAME));
        }
        check_every_cap(b"a\x01b\xC0", Err(U8X_ERR_OVERLONG), with_flags(U8X_STRICT));
    });
}

#[test]
fn bad_arguments_are_refused() {
    check_contract(with_flags(0));
    for flags in [U8X_KEEP, U8X_DROP | U8X_STRICT, U8X_LANG_TR, U8X_IGNORE_CASE, 1, 1 << 31] {
        assert_eq!(call(b"a", with_flags(flags)), Err(U8X_ERR_ARGUMENT));
    }
}
