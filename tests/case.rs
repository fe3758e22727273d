//! Case mapping, against ICU4X and the Unicode Character Database.

#![allow(clippy::undocumented_unsafe_blocks, reason = "every pointer comes from a live slice")]

mod support;

use icu_casemap::CaseMapper;
use icu_casemap::options::{LeadingAdjustment, TitlecaseOptions};
use icu_locale_core::LanguageIdentifier;
use icu_properties::CodePointSetData;
use icu_properties::props::{CaseIgnorable, Cased};
use support::*;
use u8x::ffi::*;

const FULL_MODES: [i32; 4] = [U8X_CASE_UPPER, U8X_CASE_LOWER, U8X_CASE_TITLE, U8X_CASE_FOLD];

const LANGUAGES: [(u32, &str); 6] = [
    (0, "und"),
    (U8X_LANG_TR, "tr"),
    (U8X_LANG_LT, "lt"),
    (U8X_LANG_EL, "el"),
    (U8X_LANG_NL, "nl"),
    (U8X_LANG_RU, "ru"),
];

/// Characters that the conditional rules look for, look past or stop at.
const ALPHABETS: [&str; 4] = [
    "ΣΣσςΑa .'\u{AD}\u{301}\u{345}ʰ1ǅßŉİ𐐀",
    "IIiİıJjĮįÌÍĨ\u{307}\u{307}\u{300}\u{323}\u{345}\u{31B}\u{34F} aΣ",
    "iIíÍjjJ\u{301}\u{301}\u{300}\u{323} 'a",
    "αάΑιίϊΐΙυύϋΰηήΗἤᾳᾴῃρῥσΣϓ\u{2126}\u{1FBE} .a\u{301}\u{308}\u{344}\u{345}\u{313}\u{342}\u{304}\u{307}",
];

fn converter(mode: i32, flags: u32) -> impl Rewriter {
    move |s, len, dst, cap| unsafe { u8x_convert_case(mode, s, len, dst, cap, flags) }
}

fn convert(mode: i32, text: &str, flags: u32) -> String {
    String::from_utf8(call(text.as_bytes(), converter(mode, flags)).unwrap()).unwrap()
}

fn icu_title_segment(text: &str, language: &LanguageIdentifier) -> String {
    let mut options = TitlecaseOptions::default();
    options.leading_adjustment = Some(LeadingAdjustment::None);
    CaseMapper::new()
        .titlecase_segment_with_only_case_data_to_string(text, language, options)
        .into()
}

/// Cuts words as `mb_convert_case` does, and leaves the mapping to ICU4X.
fn icu_title(text: &str, language: &LanguageIdentifier) -> String {
    let (mut in_word, mut starts) = (false, Vec::new());
    for (at, c) in text.char_indices() {
        if !in_word {
            starts.push(at);
        }
        if !CodePointSetData::new::<CaseIgnorable>().contains(c) {
            in_word = CodePointSetData::new::<Cased>().contains(c);
        }
    }
    starts.push(text.len());
    starts.windows(2).map(|word| icu_title_segment(&text[word[0]..word[1]], language)).collect()
}

fn icu(mode: i32, text: &str, language: &str) -> String {
    let (mapper, id) = (CaseMapper::new(), &language.parse().unwrap());
    let each = |map: &dyn Fn(char) -> char| text.chars().map(map).collect();
    match mode {
        U8X_CASE_UPPER => mapper.uppercase_to_string(text, id).into(),
        U8X_CASE_LOWER => mapper.lowercase_to_string(text, id).into(),
        U8X_CASE_TITLE => icu_title(text, id),
        U8X_CASE_FOLD if language == "tr" => mapper.fold_turkic_string(text).into(),
        U8X_CASE_FOLD => mapper.fold_string(text).into(),
        U8X_CASE_UPPER_SIMPLE => each(&|c| mapper.simple_uppercase(c)),
        U8X_CASE_LOWER_SIMPLE => each(&|c| mapper.simple_lowercase(c)),
        U8X_CASE_TITLE_SIMPLE => each(&|c| mapper.simple_titlecase(c)),
        _ => each(&|c| mapper.simple_fold(c)),
    }
}

fn assert_same_words(ours: &str, expected: &str, what: impl std::fmt::Debug) {
    for (ours, expected) in ours.split(' ').zip(expected.split(' ')) {
        assert_eq!(ours, expected, "{what:?}");
    }
    assert_eq!(ours.len(), expected.len(), "{what:?}");
}

#[test]
fn every_scalar_value_maps_as_in_icu() {
    let text: String = all_chars().flat_map(|c| [c, ' ']).collect();
    for mode in 0..8 {
        let expected = icu(mode, &text, "und");
        each_backend(|backend| {
            assert_same_words(&convert(mode, &text, 0), &expected, (backend, mode))
        });
    }
}

#[test]
fn every_cased_character_maps_as_in_icu_in_each_language() {
    let cased = all_chars().filter(|&c| CodePointSetData::new::<Cased>().contains(c));
    let text: String = cased.flat_map(|c| [c, ' ', 'ά', c, 'ι', ' ']).collect();
    for (flag, language) in LANGUAGES {
        for mode in FULL_MODES {
            let expected = icu(mode, &text, language);
            each_backend(|backend| {
                assert_same_words(
                    &convert(mode, &text, flag),
                    &expected,
                    (backend, mode, language),
                );
            });
        }
    }
}

#[test]
fn language_rules_agree_with_icu_on_random_strings() {
    let mut rng = Rng::new(1);
    for alphabet in ALPHABETS.map(|alphabet| alphabet.chars().collect::<Vec<_>>()) {
        for _ in 0..8000 {
            let text = rng.string_of(&alphabet, 9);
            for (flag, language) in LANGUAGES {
                for mode in FULL_MODES {
                    let (ours, expected) = (convert(mode, &text, flag), icu(mode, &text, language));
                    assert!(
                        ours == expected,
                        "mode {mode}, {language}: {text:?} gave {ours:?}, not {expected:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn every_backend_maps_long_text_that_is_full_of_exceptions_as_icu_does() {
    let mut rng = Rng::new(7);
    let others = ["kişi ılık IRMAK İzmir", "Straße groß ẞ ſ ﬁ", "𐐀𐐨 𞤀𞤢 Ⴀⴀ Ꭰꭰ"];
    let plain = "the quick brown fox, съешь ещё этих булок ".repeat(30);
    for alphabet in ALPHABETS.iter().chain(&others).map(|text| Vec::from_iter(text.chars())) {
        for _ in 0..6 {
            let gap = &String::from_iter(plain.chars().take(rng.below(1200)));
            let text = rng.string_of(&alphabet, 1500) + gap + &rng.string_of(&alphabet, 700);
            let mut damaged = text.clone().into_bytes();
            for _ in 0..text.len() / 300 {
                damaged[rng.below(text.len())] = rng.pick(&[0x80, 0xC4, 0xE1, 0xFF]);
            }
            for ((flag, language), mode) in
                LANGUAGES.iter().flat_map(|&l| FULL_MODES.map(|m| (l, m)))
            {
                let expected = icu(mode, &text, language);
                let dropped = expected_under(U8X_DROP, mode, &damaged, language);
                each_backend(|backend| {
                    assert!(
                        convert(mode, &text, flag) == expected,
                        "{backend:?} {mode} {language}"
                    );
                    let ours = call(&damaged, converter(mode, flag | U8X_DROP));
                    assert!(ours == dropped, "{backend:?} {mode} {language}, damaged");
                });
            }
        }
    }
    let turkish = "ılık kişi ".repeat(20);
    let expected = "ILIK KİŞİ ".repeat(20);
    check_every_cap(
        turkish.as_bytes(),
        Ok(expected.as_bytes()),
        converter(U8X_CASE_UPPER, U8X_LANG_TR),
    );
}

fn hex_string(field: &str) -> String {
    let scalar = |hex| char::from_u32(u32::from_str_radix(hex, 16).unwrap()).unwrap();
    field.split_whitespace().map(scalar).collect()
}

fn records(file: &str) -> impl Iterator<Item = Vec<&str>> {
    let lines = file.lines().map(|line| line.split('#').next().unwrap());
    lines.filter(|line| line.contains(';')).map(|line| line.split(';').map(str::trim).collect())
}

#[test]
#[ignore = "needs the test data"]
fn mappings_are_those_of_the_unicode_character_database() {
    let (folding, special) = (data("ucd/CaseFolding.txt"), data("ucd/SpecialCasing.txt"));
    for fields in records(&folding) {
        let all_flags: &[u32] = match fields[1] {
            "C" => &[0, U8X_SIMPLE],
            "F" => &[0],
            "S" => &[U8X_SIMPLE],
            _ => &[U8X_LANG_TR, U8X_LANG_TR | U8X_SIMPLE],
        };
        for &flags in all_flags {
            assert_eq!(
                convert(U8X_CASE_FOLD, &hex_string(fields[0]), flags),
                hex_string(fields[2])
            );
        }
    }
    for fields in records(&special).filter(|fields| fields[4].is_empty()) {
        for (mode, field) in [(U8X_CASE_LOWER, 1), (U8X_CASE_TITLE, 2), (U8X_CASE_UPPER, 3)] {
            assert_eq!(convert(mode, &hex_string(fields[0]), 0), hex_string(fields[field]));
        }
    }
}

#[test]
fn final_sigma_is_judged_at_any_distance() {
    let marks = "\u{301}".repeat(100_000);
    let lower = |text: String| convert(U8X_CASE_LOWER, &text, 0);
    assert!(lower(format!("Α{marks}Σ{marks} ")) == format!("α{marks}ς{marks} "));
    assert!(lower(format!("Α{marks}Σ{marks}Α")) == format!("α{marks}σ{marks}α"));
    assert!(lower(format!(" {marks}Σ")) == format!(" {marks}σ"));
    assert_eq!(convert(U8X_CASE_LOWER, "ΑΣ", U8X_SIMPLE), "ασ");
}

#[test]
fn a_mark_that_ends_a_word_does_not_hide_a_dot_above() {
    // U+1D16D has combining class 226 and is not case-ignorable.
    let text = "aI\u{1D16D}\u{307}b";
    assert_eq!(convert(U8X_CASE_LOWER, text, U8X_LANG_TR), icu(U8X_CASE_LOWER, text, "tr"));
    assert_eq!(convert(U8X_CASE_TITLE, text, U8X_LANG_TR), "Ai\u{1D16D}B");
}

#[test]
fn greek_upper_case_drops_any_number_of_accents() {
    let text = format!("α{}ι", "\u{301}".repeat(1_000_000));
    assert_eq!(convert(U8X_CASE_UPPER, &text, U8X_LANG_EL), "ΑΙ\u{308}");
}

#[test]
fn title_case_finds_words_as_mbstring_does() {
    // From PHP 8.5's mb_convert_case.
    for (text, expected) in [
        ("it's o'NEIL-smith", "It's O'neil-Smith"),
        ("3rd x_y a.b", "3Rd X_Y A.b"),
        ("ǆem ﬁne ΟΔΟΣ", "ǅem Fine Οδος"),
    ] {
        assert_eq!(convert(U8X_CASE_TITLE, text, 0), expected);
    }
}

#[test]
fn first_letter_functions_leave_the_rest_alone() {
    let ucfirst = |text: &[u8], flags| {
        call(text, |s, len, dst, cap| unsafe { u8x_ucfirst(s, len, dst, cap, flags) })
    };
    let lcfirst = |text: &[u8], flags| {
        call(text, |s, len, dst, cap| unsafe { u8x_lcfirst(s, len, dst, cap, flags) })
    };
    for (text, flags, expected) in [
        ("ǆeM", 0, "ǅeM"),
        ("ßa", 0, "Ssa"),
        ("ßa", U8X_SIMPLE, "ßa"),
        (" a", 0, " a"),
        ("", 0, ""),
        ("ijSSEL", U8X_LANG_NL, "IJSSEL"),
        ("izmir", U8X_LANG_TR, "İzmir"),
    ] {
        assert_eq!(ucfirst(text.as_bytes(), flags), Ok(expected.into()));
    }
    assert_eq!(lcfirst("ΣΑΣ".as_bytes(), 0), Ok("σΑΣ".into()));
    assert_eq!(lcfirst("I\u{307}ZMIR".as_bytes(), U8X_LANG_TR), Ok("iZMIR".into()));
    assert_eq!(ucfirst(b"\xFFab\xFF", U8X_DROP), Ok(b"Ab".into()));
    assert_eq!(ucfirst(b"\xFFab", U8X_KEEP), Ok(b"\xFFab".into()));
    assert_eq!(ucfirst(b"ab\xFF", 0), Err(U8X_ERR_INVALID_BYTE));
}

/// What ICU4X gives for `text` once the standard library has applied the policy.
fn expected_under(policy: u32, mode: i32, text: &[u8], language: &str) -> Result<Vec<u8>, i32> {
    let valid = || text.utf8_chunks().map(|chunk| chunk.valid());
    match policy {
        U8X_REPLACE => Ok(icu(mode, &String::from_utf8_lossy(text), language).into()),
        U8X_DROP => Ok(icu(mode, &valid().collect::<String>(), language).into()),
        U8X_KEEP => Ok(text
            .utf8_chunks()
            .flat_map(|chunk| {
                [icu(mode, chunk.valid(), language).as_bytes(), chunk.invalid()].concat()
            })
            .collect()),
        _ => match u8x::validate::validate(text) {
            Ok(()) => expected_under(U8X_KEEP, mode, text, language),
            Err(error) => Err(-(error.kind as i32)),
        },
    }
}

const POLICIES: [u32; 4] = [0, U8X_REPLACE, U8X_KEEP, U8X_DROP];

#[test]
fn rules_see_bad_bytes_as_they_will_stand_in_the_output() {
    let mut rng = Rng::new(2);
    for _ in 0..60_000 {
        let alphabet: Vec<char> = rng.pick(&ALPHABETS).chars().collect();
        let text = [0; 3].map(|_| rng.string_of(&alphabet, 3).into_bytes()).join(&0xFF);
        let (mode, policy, (flag, language)) =
            (rng.pick(&FULL_MODES), rng.pick(&POLICIES), rng.pick(&LANGUAGES));
        let ours = call(&text, converter(mode, flag | policy));
        assert_eq!(
            ours,
            expected_under(policy, mode, &text, language),
            "{mode} {language} {text:02X?}"
        );
    }
}

#[test]
fn backends_agree_at_every_length_alignment_and_capacity() {
    let mut page = Guarded::new();
    each_backend(|_| {
        let mut rng = Rng::new(3);
        for len in 0..=320 {
            for round in 0..64 {
                let text = if rng.one_in(2) { rng.bytes(len) } else { rng.text(len).into() };
                let (mode, policy) = (rng.pick(&FULL_MODES), rng.pick(&POLICIES));
                let (flag, language) = LANGUAGES[rng.below(12).saturating_sub(6)];
                let expected = expected_under(policy, mode, &text, language);
                let function = converter(mode, flag | policy);
                assert_eq!(call(page.at(round, &text), &function), expected, "{mode} {text:02X?}");
                if round < 3 {
                    check_every_cap(&text, expected.as_deref().map_err(|&code| code), function);
                }
            }
        }
    });
}

#[test]
fn every_backend_carries_words_from_window_to_window() {
    let alphabets = [
        "aB'''.. ",
        "aЖж’’\u{301}\u{301}\u{301} —",
        "aáÁẞḁḀǆა中\u{5B0}😀'\u{AD}«",
        "a'''''''''''''''''''''''''''''' ",
    ];
    each_backend(|_| {
        let mut rng = Rng::new(6);
        for alphabet in alphabets.map(|alphabet| alphabet.chars().collect::<Vec<_>>()) {
            for _ in 0..400 {
                let text = rng.string_of(&alphabet, 200);
                assert_eq!(convert(U8X_CASE_TITLE, &text, 0), icu(U8X_CASE_TITLE, &text, "und"));
            }
        }
    });
}

#[test]
fn is_case_says_whether_converting_would_change_nothing() {
    let mut rng = Rng::new(4);
    for _ in 0..6000 {
        let (mode, flags) = (rng.below(8) as i32, rng.pick(&POLICIES) | rng.pick(&LANGUAGES).0);
        let len = rng.pick(&[3, 40, 1500]);
        let mut text = convert(mode, &rng.text(len), flags).into_bytes();
        let tail = rng.below(3);
        text.extend(rng.bytes(tail));
        let answer = unsafe { u8x_is_case(mode, text.as_ptr().cast(), text.len(), flags) };
        assert_eq!(answer == 1, call(&text, converter(mode, flags)).as_ref() == Ok(&text));
    }
}

#[test]
fn no_character_grows_more_than_the_size_macro_allows() {
    for c in all_chars().filter(|&c| CodePointSetData::new::<Cased>().contains(c)) {
        for (flag, _) in LANGUAGES {
            for mode in FULL_MODES {
                assert!(convert(mode, &c.to_string(), flag).len() <= 3 * c.len_utf8(), "{c:?}");
            }
        }
    }
}

#[test]
fn each_function_keeps_the_contract_and_refuses_foreign_flags() {
    let functions = [u8x_upper, u8x_lower, u8x_title, u8x_fold, u8x_ucfirst, u8x_lcfirst];
    let results = ["ẞA SS", "ßa ß", "ẞa Ss", "ssa ss", "ẞA ß", "ßA ß"];
    for (function, result) in functions.into_iter().zip(results) {
        let with = |flags| move |s, len, dst, cap| unsafe { function(s, len, dst, cap, flags) };
        check_contract(with(0));
        check_every_cap("ẞA ß".as_bytes(), Ok(result.as_bytes()), with(0));
        for flags in [U8X_LANG_TR | U8X_LANG_LT, U8X_KEEP | U8X_DROP, U8X_NAME, 1, 1 << 31] {
            assert_eq!(call(b"a", with(flags)), Err(U8X_ERR_ARGUMENT));
        }
    }
    for mode in [-1, 8] {
        assert_eq!(call(b"a", converter(mode, 0)), Err(U8X_ERR_ARGUMENT));
    }
}
