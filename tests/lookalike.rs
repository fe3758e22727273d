//! Skeletons and mixed scripts, against confusables.txt and the `unicode-security` crate.

mod support;

use icu_normalizer::DecomposingNormalizerBorrowed;
use icu_properties::props::{
    BinaryProperty, DefaultIgnorableCodePoint, Emoji, EnumeratedProperty, ExtendedPictographic,
    Script,
};
use support::{Rewriter, Rng, all_chars, call, check_contract, check_every_cap, data};
use u8x::Policy;
use u8x::ffi::*;
use u8x::lookalike::{is_mixed_script, skeleton};
use unicode_security::MixedScript;

fn skeleton_with(text: &[u8], policy: Policy) -> String {
    String::from_utf8(u8x::collect(64, |out| skeleton(text, policy, out)).unwrap()).unwrap()
}

fn skeleton_of(text: &str) -> String {
    skeleton_with(text.as_bytes(), Policy::Strict)
}

fn expected_skeleton(text: &str) -> String {
    unicode_security::skeleton(text).collect()
}

fn with_flags(flags: u32) -> impl Rewriter {
    // SAFETY: the checks pass only what the header allows or promises to refuse.
    move |s, len, dst, cap| unsafe { u8x_skeleton(s, len, dst, cap, flags) }
}

#[test]
#[ignore = "needs the test data"]
fn skeletons_agree_with_confusables_txt() {
    let file = data("ucd/confusables.txt");
    let parse = |field: &str| -> String {
        let parse = |hex| char::from_u32(u32::from_str_radix(hex, 16).unwrap()).unwrap();
        field.split_whitespace().map(parse).collect()
    };
    let rows =
        file.lines().map(|line| line.split('#').next().unwrap().split(';').collect::<Vec<_>>());
    let prototypes: std::collections::HashMap<_, _> =
        rows.filter(|row| row.len() == 3).map(|row| (parse(row[0]), parse(row[1]))).collect();
    assert!(prototypes.len() > 6000);
    let nfd = DecomposingNormalizerBorrowed::new_nfd();
    for text in all_chars().map(String::from) {
        let mapped: String = nfd
            .normalize(&text)
            .chars()
            .filter(|&c| !DefaultIgnorableCodePoint::for_char(c))
            .map(String::from)
            .map(|part| prototypes.get(&part).cloned().unwrap_or(part))
            .collect();
        assert_eq!(skeleton_of(&text), nfd.normalize(&mapped), "{}", text.escape_unicode());
    }
}

#[test]
fn marks_are_ordered_before_and_after_they_are_mapped() {
    let alphabet: Vec<char> =
        "amсé가ǆㅇ\u{301}\u{323}\u{327}\u{321}\u{5C1}\u{64E}\u{650}\u{902}\u{93C}\u{94D}\u{E4D}\u{34F}\u{200D}\u{FE0F}\u{309A}"
            .chars()
            .collect();
    let mut rng = Rng::new(1);
    for round in 0..50_000 {
        let text = if round % 2 == 0 { rng.string_of(&alphabet, 10) } else { rng.text(round % 40) };
        assert_eq!(skeleton_of(&text), expected_skeleton(&text), "{}", text.escape_unicode());
    }
}

#[test]
fn long_runs_of_all_marks_are_ordered_at_every_capacity() {
    let marks: Vec<char> =
        all_chars().filter(|&c| u8x::normalize::combining_class(c) != 0).collect();
    let mut rng = Rng::new(4);
    for round in 0..2000 {
        let text = format!("й{}\u{34F}{}m", rng.string_of(&marks, 60), rng.string_of(&marks, 20));
        assert_eq!(skeleton_of(&text), expected_skeleton(&text), "{}", text.escape_unicode());
        if round % 50 == 0 {
            check_every_cap(
                text.as_bytes(),
                Ok(expected_skeleton(&text).as_bytes()),
                with_flags(0),
            );
        }
    }
}

#[test]
fn skeletons_join_alphabets_but_not_cases() {
    assert_eq!(skeleton_of("сосоа"), "cocoa");
    assert_eq!(skeleton_of("ВОВ"), skeleton_of("BOB"));
    assert_eq!(skeleton_of("pay\u{200B}pa1"), skeleton_of("paypal"));
    assert_ne!(skeleton_of("Ivan"), skeleton_of("ivan"));
}

#[test]
fn each_policy_acts_as_if_applied_first() {
    let mut rng = Rng::new(2);
    for round in 0..20_000 {
        let text = rng.bytes(round % 30);
        let valid: String = text.utf8_chunks().map(|chunk| chunk.valid()).collect();
        assert_eq!(skeleton_with(&text, Policy::Drop), expected_skeleton(&valid));
        assert_eq!(
            skeleton_with(&text, Policy::Replace),
            expected_skeleton(&String::from_utf8_lossy(&text))
        );
    }
}

#[test]
fn the_c_function_follows_snprintf_and_is_strict_by_default() {
    check_contract(with_flags(0));
    let text = "mёж\u{FDFA}";
    check_every_cap(text.as_bytes(), Ok(expected_skeleton(text).as_bytes()), with_flags(0));
    check_every_cap(b"m\xFF", Err(U8X_ERR_INVALID_BYTE), with_flags(0));
    for flags in [U8X_KEEP, U8X_NAME, U8X_IGNORE_CASE] {
        assert_eq!(call(b"a", with_flags(flags)), Err(U8X_ERR_ARGUMENT));
    }
}

#[test]
fn ordinary_writing_is_not_mixed() {
    for text in
        ["", "R2-D2 😀", "Иван-1", "e\u{301}", "東京タワーへ", "大韓민국", "注音ㄅㄆ", "عربي١٢"]
    {
        assert!(!is_mixed_script(text.as_bytes()), "{text}");
    }
    for text in ["p\u{430}ypal", "Ωmega", "ひら한", "abc漢", "a\u{E000}", "a١"] {
        assert!(is_mixed_script(text.as_bytes()), "{text}");
    }
    assert!(!is_mixed_script(b"a\xFFb"));
}

#[test]
fn an_emoji_is_no_script() {
    for c in all_chars().filter(|&c| Emoji::for_char(c) || ExtendedPictographic::for_char(c)) {
        for word in ["abc", "где", "漢字"] {
            assert!(!is_mixed_script(format!("{word}{c}\u{FE0F}").as_bytes()), "{word}{c}");
        }
    }
    assert!(is_mixed_script("a\u{3030}я".as_bytes()));
}

#[test]
fn mixed_scripts_agree_with_unicode_security() {
    // To that crate Unknown is no script at all, so one private use character is mixed.
    let is_known = |&c: &char| Script::for_char(c) != Script::Unknown;
    let known: Vec<char> =
        all_chars().filter(is_known).filter(|&c| !ExtendedPictographic::for_char(c)).collect();
    let mut rng = Rng::new(3);
    for (index, &c) in known.iter().enumerate() {
        let near = known[index.saturating_sub(rng.below(200))];
        for other in ['a', 'я', 'か', '한', 'ㄅ', 'ب', 'क', near] {
            let text = String::from_iter([c, other]);
            assert_eq!(
                is_mixed_script(text.as_bytes()),
                !text.as_str().is_single_script(),
                "{text:?}"
            );
        }
    }
}
