//! The scan that skips and copies stable text, at the edges of its blocks.

use u8x::ffi::*;

use crate::marks::tricky_text;
use crate::support::{Rng, call, check_every_cap, each_backend, with_one_wrong_byte};
use crate::{STANDARD_FORMS, is_normal, normal, normalizer, reference, reference_with_policy};

/// The scan works in blocks of 64 bytes, surveys of 2 KiB and stretches of 16 KiB.
#[test]
fn a_change_or_a_fault_is_seen_at_every_alignment_of_long_text() {
    let inserts: [&[u8]; 6] = [
        "e\u{301}".as_bytes(),
        "\u{1112}\u{1161}\u{11AB}".as_bytes(),
        "\u{1D15E}".as_bytes(),
        b"\x80",
        b"\xE2\x82",
        b"\xC0\xAF",
    ];
    let offsets = [0..140, 2105..2120, 16_378..16_390];
    each_backend(|backend| {
        for (filler, offset) in ["-", "ж", "😀"].into_iter().flat_map(|filler| {
            offsets.clone().into_iter().flatten().map(move |offset| (filler, offset))
        }) {
            let before = "-".repeat(offset % filler.len()) + &filler.repeat(offset / filler.len());
            let after = filler.repeat(offset % 2 * 150);
            let around = |middle: &[u8]| [before.as_bytes(), middle, after.as_bytes()].concat();
            for insert in inserts {
                let expected = reference_with_policy(U8X_NFC, U8X_REPLACE, insert)
                    .map(|middle| around(&middle));
                assert!(
                    call(&around(insert), normalizer(U8X_NFC, U8X_REPLACE)) == expected,
                    "{insert:?} at {offset}, {backend:?}"
                );
                assert!(!is_normal(U8X_NFC, 0, &around(insert)));
            }
        }
    });
}

#[test]
fn every_backend_sees_each_two_byte_character_amid_plain_text() {
    let filler = "-".repeat(150);
    each_backend(|backend| {
        for (c, form) in ('\u{80}'..'\u{800}').flat_map(|c| STANDARD_FORMS.map(|form| (c, form))) {
            // The second mark must move in front of any whose class is higher.
            let text = format!("{filler}a{c}{filler}{c}\u{334}{filler}");
            assert!(normal(form, 0, &text) == reference(form, &text), "{c:?} {form} {backend:?}");
        }
    });
}

#[test]
fn every_backend_copies_text_that_seldom_changes_at_every_capacity() {
    let words = ["plain ", "слово ", "λόγος ", "हिन्दी ", "น้ำ ", "か、", "—", "😀"];
    each_backend(|backend| {
        let mut rng = Rng::new(21);
        for round in 0..300 {
            let (mut text, len) = (String::new(), if round % 10 == 0 { 40_000 } else { 400 });
            while text.len() < len {
                text += &rng.pick(&words).repeat(rng.below(len / 20));
                if rng.one_in(4) {
                    text += &tricky_text(&mut rng, 3);
                }
            }
            let form = rng.pick(&STANDARD_FORMS);
            let expected = reference(form, &text);
            assert!(normal(form, 0, &text) == expected, "round {round}, {backend:?}");
            if round % 10 == 1 {
                check_every_cap(text.as_bytes(), Ok(expected.as_bytes()), normalizer(form, 0));
            }
        }
    });
}

#[test]
fn every_backend_normalizes_around_one_wrong_byte_anywhere() {
    let cases: Vec<_> = with_one_wrong_byte(200)
        .map(|text| (reference_with_policy(U8X_NFC, U8X_REPLACE, &text), text))
        .collect();
    each_backend(|_| {
        for (expected, text) in &cases {
            assert_eq!(&call(text, normalizer(U8X_NFC, U8X_REPLACE)), expected, "{text:02X?}");
        }
    });
}
