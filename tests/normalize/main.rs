//! The normalization forms, against Unicode's conformance data and two other implementations.

#[path = "../support/marks.rs"]
mod marks;
mod scan;
#[path = "../support/mod.rs"]
mod support;

use std::collections::{HashMap, HashSet};
use std::ptr;

use icu_normalizer::uts46::Uts46Mapper;
use marks::{tricky_bytes, tricky_text};
use support::{Guarded, Rng, all_chars, call, check_contract, check_every_cap, data, each_backend};
use u8x::ffi::*;
use u8x::normalize::{self, DecompositionType, Form, Options};
use unicode_normalization::UnicodeNormalization;

const STANDARD_FORMS: [i32; 4] = [U8X_NFC, U8X_NFD, U8X_NFKC, U8X_NFKD];
const FORMS: [i32; 5] = [U8X_NFC, U8X_NFD, U8X_NFKC, U8X_NFKD, U8X_NFKC_CASEFOLD];
const POLICIES: [u32; 4] = [U8X_STRICT, U8X_REPLACE, U8X_KEEP, U8X_DROP];

fn normalizer(form: i32, flags: u32) -> impl support::Rewriter {
    // SAFETY: the test support passes live buffers, or arguments that must be refused.
    move |s, len, dst, cap| unsafe { u8x_normalize(form, s, len, dst, cap, flags) }
}

fn normal(form: i32, flags: u32, text: &str) -> String {
    String::from_utf8(call(text.as_bytes(), normalizer(form, flags)).unwrap()).unwrap()
}

fn is_normal(form: i32, flags: u32, text: &[u8]) -> bool {
    // SAFETY: the text is a live slice.
    unsafe { u8x_is_normalized(form, text.as_ptr().cast(), text.len(), flags) == 1 }
}

fn joiner(form: i32, flags: u32, right: &[u8]) -> impl support::Rewriter {
    // SAFETY: the test support passes live buffers, or arguments that must be refused.
    move |s, len, dst, cap| unsafe {
        let (right, right_len) = (right.as_ptr().cast(), right.len());
        u8x_concat_normalized(form, s, len, right, right_len, dst, cap, flags, ptr::null_mut())
    }
}

fn casefold_of_char(c: char) -> String {
    use icu_properties::{CodePointSetData, props::DefaultIgnorableCodePoint};
    let ignorable = CodePointSetData::new::<DefaultIgnorableCodePoint>();
    let round = |text: String| -> String {
        let folded = icu_casemap::CaseMapper::new().fold_string(&text);
        folded.nfkc().filter(|&c| !ignorable.contains(c)).collect()
    };
    round(round(round(c.into())))
}

/// The result by the `unicode-normalization` crate, and for NFKC_Casefold by definition R5.
fn reference(form: i32, text: &str) -> String {
    match form {
        U8X_NFC => text.nfc().collect(),
        U8X_NFD => text.nfd().collect(),
        U8X_NFKC => text.nfkc().collect(),
        U8X_NFKD => text.nfkd().collect(),
        _ => text.chars().map(casefold_of_char).collect::<String>().nfc().collect(),
    }
}

fn from_hex(field: &str) -> String {
    let parse = |hex| char::from_u32(u32::from_str_radix(hex, 16).unwrap()).unwrap();
    field.split_whitespace().map(parse).collect()
}

fn rows(file: &str) -> impl Iterator<Item = Vec<&str>> {
    let lines = file.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_hexdigit()));
    lines.map(|line| line.split('#').next().unwrap().split(';').map(str::trim).collect())
}

/// Checks every character, a batch at a time.
fn check_all_chars(form: i32, expected: impl Fn(char) -> String) {
    let pairs: Vec<_> = all_chars().map(|c| (c, expected(c))).collect();
    let batch = |pairs: &[(char, String)]| -> (String, String) {
        pairs.iter().map(|(c, result)| (format!("{c}\n"), format!("{result}\n"))).unzip()
    };
    let batches: Vec<_> = pairs.chunks(61).map(batch).collect();
    each_backend(|backend| {
        for (text, result) in &batches {
            assert_eq!(&normal(form, 0, text), result, "form {form} on {backend:?}");
            assert_eq!(is_normal(form, 0, text.as_bytes()), text == result, "{text:?}");
        }
    });
}

#[test]
#[ignore = "needs the test data"]
fn normalization_test_passes_at_shifting_alignments() {
    let file = data("ucd/NormalizationTest.txt");
    let cases: Vec<Vec<String>> =
        rows(&file).map(|row| row[..5].iter().map(|field| from_hex(field)).collect()).collect();
    assert!(cases.len() > 19_000);
    let expected_columns = [[1, 1, 1, 3, 3], [2, 2, 2, 4, 4], [3; 5], [4; 5]];
    each_backend(|backend| {
        for (number, columns) in cases.iter().enumerate() {
            for (form, expected) in STANDARD_FORMS.into_iter().zip(expected_columns) {
                for (index, (source, expected)) in columns.iter().zip(expected).enumerate() {
                    let before = "\n".repeat((number + 13 * index) % 71);
                    let after = "\n".repeat(number % 3 * 40);
                    let padded = |text: &str| [&before, text, &after].concat();
                    let (source, expected) = (padded(source), padded(&columns[expected]));
                    assert_eq!(normal(form, 0, &source), expected, "form {form} on {backend:?}");
                    assert_eq!(is_normal(form, 0, source.as_bytes()), source == expected);
                }
            }
        }
    });
}

#[test]
#[ignore = "needs the test data"]
fn code_points_that_normalization_test_does_not_list_are_unchanged() {
    let file = data("ucd/NormalizationTest.txt");
    let part_1 = file.split("\n@Part").nth(2).unwrap();
    let listed: HashSet<char> =
        rows(part_1.split_once('\n').unwrap().1).flat_map(|row| from_hex(row[0]).pop()).collect();
    assert!(listed.contains(&'Å'));
    let unlisted: Vec<char> = all_chars().filter(|c| !listed.contains(c)).collect();
    let text: String = unlisted.iter().flat_map(|&c| [c, '\n']).collect();
    each_backend(|backend| {
        for form in STANDARD_FORMS {
            assert!(normal(form, 0, &text) == text, "form {form} on {backend:?}");
            assert!(is_normal(form, 0, text.as_bytes()));
        }
    });
}

#[test]
#[ignore = "needs the test data"]
fn casefold_matches_derived_normalization_props() {
    let file = data("ucd/DerivedNormalizationProps.txt");
    let mut mappings = HashMap::new();
    for row in rows(&file).filter(|row| row[1] == "NFKC_CF") {
        let ends: Vec<char> = from_hex(&row[0].replace("..", " ")).chars().collect();
        mappings.extend((ends[0]..=ends[ends.len() - 1]).map(|c| (c, from_hex(row[2]))));
    }
    assert!(mappings.len() > 10_000);
    check_all_chars(U8X_NFKC_CASEFOLD, |c| mappings.get(&c).cloned().unwrap_or(c.into()));
}

/// UTS #46 maps as NFKC_Casefold does, apart from the characters that it refuses or keeps.
#[test]
fn casefold_of_strings_matches_icu4x() {
    let mapped = |text: &str| Uts46Mapper::new().map_normalize(text.chars()).collect::<String>();
    let is_shared = |&c: &char| mapped(&c.to_string()) == casefold_of_char(c);
    let mut rng = Rng::new(1);
    for _ in 0..10_000 {
        let text: String = tricky_text(&mut rng, 12).chars().filter(is_shared).collect();
        assert_eq!(normal(U8X_NFKC_CASEFOLD, 0, &text), mapped(&text), "{text:?}");
    }
}

#[test]
fn every_backend_agrees_with_the_reference_on_random_text() {
    check_random_text(Rng::new(2), 4000);
}

#[test]
fn much_random_text_agrees_with_the_reference_and_is_then_stable() {
    check_random_text(Rng::new(10), 26_000);
}

fn check_random_text(mut rng: Rng, rounds: usize) {
    let mut cases = Vec::new();
    for round in 0..rounds {
        let text = tricky_text(&mut rng, if round % 100 == 0 { 1500 } else { round % 40 });
        let form = rng.pick(&FORMS);
        cases.push((reference(form, &text), text, form));
    }
    let mut page = Guarded::new();
    each_backend(|backend| {
        for (expected, text, form) in &cases {
            let guarded = str::from_utf8(page.at_end(text.as_bytes())).unwrap();
            assert_eq!(&normal(*form, 0, guarded), expected, "{text:?} {form} {backend:?}");
            assert_eq!(is_normal(*form, 0, guarded.as_bytes()), text == expected, "{text:?}");
            assert_eq!(&normal(*form, 0, expected), expected);
            assert!(is_normal(*form, 0, expected.as_bytes()), "{expected:?} {form}");
        }
    });
}

#[test]
#[ignore = "needs the test data"]
fn real_text_agrees_with_the_reference() {
    for language in ["korean", "vietnamese", "hindi", "thai", "greek", "arabic", "japanese"] {
        let text = data(&format!("corpus/mars-{language}.txt"));
        let decomposed = reference(U8X_NFD, &text);
        let expected = STANDARD_FORMS.map(|form| (form, reference(form, &text)));
        each_backend(|backend| {
            for (form, expected) in &expected {
                for source in [&text, &decomposed] {
                    assert!(&normal(*form, 0, source) == expected, "{language} {form} {backend:?}");
                }
            }
        });
    }
}

#[test]
fn a_run_of_marks_of_any_length_is_ordered_exactly() {
    let marks: Vec<char> = all_chars().filter(|&c| normalize::combining_class(c) != 0).collect();
    let mut rng = Rng::new(3);
    for len in (1..140).chain([20_000]) {
        let run: String = (0..len).map(|_| rng.pick(&marks)).collect();
        let text = format!("{}{run}\u{323}z", rng.pick(&["", "a", "ế", "\u{1100}", "ᾧ", "ﷺ"]));
        for form in FORMS {
            assert!(normal(form, 0, &text) == reference(form, &text), "{len} marks, form {form}");
        }
    }
}

#[test]
fn the_character_iterator_agrees_with_the_reference() {
    let forms = [Form::Nfc, Form::Nfd, Form::Nfkc, Form::Nfkd, Form::NfkcCasefold];
    let mut rng = Rng::new(4);
    for _ in 0..3000 {
        let text = tricky_text(&mut rng, 20);
        for (form, number) in forms.into_iter().zip(FORMS) {
            let result: String = normalize::chars(text.chars(), form).collect();
            assert_eq!(result, reference(number, &text), "{text:?}");
        }
    }
}

fn reference_with_policy(form: i32, policy: u32, text: &[u8]) -> Result<Vec<u8>, i32> {
    let valid = match policy {
        U8X_STRICT => {
            u8x::validate::validate(text).map_err(|error| -(error.kind as i32))?;
            String::from_utf8_lossy(text)
        }
        U8X_REPLACE => String::from_utf8_lossy(text),
        U8X_DROP => text.utf8_chunks().map(|chunk| chunk.valid()).collect(),
        _ => return Ok(reference_keeping(form, text)),
    };
    Ok(reference(form, &valid).into_bytes())
}

fn reference_keeping(form: i32, text: &[u8]) -> Vec<u8> {
    let (mut result, mut last_invalid) = (Vec::new(), &[][..]);
    for chunk in text.utf8_chunks() {
        let valid = reference(form, chunk.valid());
        let facing = [last_invalid, chunk.invalid()].concat();
        let fuses = valid.is_empty()
            && !last_invalid.is_empty()
            && support::std_pieces(&facing)[0] != last_invalid;
        result.extend(if fuses { chunk.valid() } else { &valid }.as_bytes());
        result.extend(chunk.invalid());
        last_invalid = chunk.invalid();
    }
    result
}

#[test]
fn bad_bytes_follow_the_policy_at_every_capacity() {
    let mut rng = Rng::new(5);
    each_backend(|_| {
        for round in 0..8000 {
            let text = tricky_bytes(&mut rng, round % 50);
            let (form, policy) = (rng.pick(&FORMS), rng.pick(&POLICIES));
            let expected = reference_with_policy(form, policy, &text);
            let function = normalizer(form, policy);
            assert_eq!(call(&text, &function), expected, "{} {form} {policy}", text.escape_ascii());
            if round % 16 == 0 {
                check_every_cap(&text, expected.as_deref().map_err(|&code| code), function);
            }
            assert!(str::from_utf8(&text).is_ok() || !is_normal(form, policy, &text));
        }
    });
}

#[test]
fn casefold_does_not_fuse_kept_bytes() {
    let text = b"\xE2\x80\xC2\xAD\xAE";
    assert_eq!(call(text, normalizer(U8X_NFKC_CASEFOLD, U8X_KEEP)).unwrap(), text);
}

#[test]
fn the_normalized_prefix_can_be_copied_under_any_policy() {
    let mut rng = Rng::new(6);
    for round in 0..20_000 {
        let text = tricky_bytes(&mut rng, round % 12);
        let (form, policy) = (rng.pick(&FORMS), rng.pick(&POLICIES));
        // SAFETY: the text is a live slice.
        let len = unsafe { u8x_normalized_prefix(form, text.as_ptr().cast(), text.len(), policy) };
        let (prefix, rest) = text.split_at(len as usize);
        let in_two = call(rest, normalizer(form, policy)).map(|rest| [prefix, &rest].concat());
        assert_eq!(in_two, call(&text, normalizer(form, policy)), "{}", text.escape_ascii());
    }
}

#[test]
fn joining_at_the_seam_equals_normalizing_the_whole() {
    let mut rng = Rng::new(7);
    for round in 0..30_000 {
        let form = rng.pick(&FORMS);
        let may_keep = matches!(form, U8X_NFKC | U8X_NFKD);
        let flags = if may_keep && rng.one_in(2) { U8X_KEEP_SUPER_SUB } else { 0 };
        let text = tricky_text(&mut rng, 10);
        let (left, right) = text.as_bytes().split_at(rng.below(text.len() + 1));
        let (Ok(left), Ok(right)) = (str::from_utf8(left), str::from_utf8(right)) else { continue };
        let (left, right) = (normal(form, flags, left), normal(form, flags, right));
        let expected = normal(form, flags, &format!("{left}{right}"));
        let function = joiner(form, flags, right.as_bytes());
        assert_eq!(call(left.as_bytes(), &function).unwrap(), expected.as_bytes(), "{text:?}");
        if round % 50 == 0 {
            check_every_cap(left.as_bytes(), Ok(expected.as_bytes()), function);
        }
    }
}

#[test]
fn joining_applies_the_policy_to_each_side() {
    let mut rng = Rng::new(8);
    for _ in 0..30_000 {
        let (form, policy) = (rng.pick(&STANDARD_FORMS), rng.pick(&POLICIES[1..]));
        let text = tricky_bytes(&mut rng, 8);
        let (left, right) = text.split_at(rng.below(text.len() + 1));
        let each = |side, policy| call(side, normalizer(form, policy)).unwrap();
        let (left, right) = (each(left, U8X_KEEP), each(right, U8X_KEEP));
        let whole = [each(&left, policy), each(&right, policy)].concat();
        let joined = call(&left, joiner(form, policy, &right));
        let count = |text: &[u8]| support::std_pieces(text).len();
        let fuses = policy == U8X_KEEP
            && support::std_pieces(&whole)[..count(&left).min(count(&whole))].concat() != left;
        let expected = if fuses { Err(U8X_ERR_INCOMPLETE) } else { Ok(each(&whole, policy)) };
        assert_eq!(joined, expected, "{} {policy}", text.escape_ascii());
    }
}

#[test]
fn joining_does_not_fuse_kept_bytes() {
    assert_eq!(call(b"a\xE2\x80", joiner(U8X_NFC, U8X_KEEP, b"\xAE")), Err(U8X_ERR_INCOMPLETE));
    assert_eq!(call(b"a\xE2\x80", joiner(U8X_NFC, U8X_KEEP, b"b")).unwrap(), b"a\xE2\x80b");
}

#[test]
fn a_strict_join_reports_an_offset_that_counts_through_both_sides() {
    let offset = |left: &[u8], right: &[u8]| {
        let join = |out: &mut u8x::Writer| normalize::concat(left, right, Options::default(), out);
        u8x::collect(0, join).unwrap_err().offset
    };
    assert_eq!(offset(b"ab\xD0", b"\x96"), 2);
    assert_eq!(offset(b"ab", b"\xCC\x81c\xFF"), 5);
}

#[test]
fn superscripts_subscripts_and_fractions_can_be_kept() {
    let text = "m² 10⁵ H₂O ½ ﬁ ㎡ Ａ é";
    assert_eq!(normal(U8X_NFKC, 0, text), "m2 105 H2O 1⁄2 fi m2 A é");
    assert_eq!(normal(U8X_NFKC, U8X_KEEP_SUPER_SUB, text), "m² 10⁵ H₂O ½ fi m² A é");
    assert_eq!(normal(U8X_NFKD, U8X_KEEP_SUPER_SUB, text), "m² 10⁵ H₂O ½ fi m² A e\u{301}");
    let mut rng = Rng::new(9);
    for _ in 0..5000 {
        let (text, form) = (tricky_text(&mut rng, 12), rng.pick(&[U8X_NFKC, U8X_NFKD]));
        let kept = normal(form, U8X_KEEP_SUPER_SUB, &text);
        assert!(is_normal(form, U8X_KEEP_SUPER_SUB, kept.as_bytes()), "{text:?}");
        assert_eq!(reference(form, &kept), reference(form, &text));
    }
}

#[test]
#[ignore = "needs the test data"]
fn decompositions_and_tags_match_unicode_data() {
    let file = data("ucd/UnicodeData.txt");
    let field = |row: Vec<&str>| Some((from_hex(row[0]).pop()?, row[5].to_owned()));
    let fields: HashMap<_, _> =
        rows(&file).filter(|row| !row[5].is_empty()).filter_map(field).collect();
    for c in all_chars().filter(|c| !('가'..='힣').contains(c)) {
        let mut words = match normalize::decomposition_type(c) {
            None | Some(DecompositionType::Canonical) => vec![],
            Some(tag) => vec![format!("<{}>", tag.name().to_str().unwrap())],
        };
        normalize::decomposition(c, |part| words.push(format!("{:04X}", u32::from(part))));
        assert_eq!(words.join(" "), fields.get(&c).map_or("", String::as_str), "{c:?}");
    }
}

#[test]
fn a_hangul_syllable_decomposes_in_two_steps() {
    let step = |c| {
        let mut parts = String::new();
        normalize::decomposition(c, |part| parts.push(part));
        parts
    };
    assert_eq!([step('\u{D4DB}'), step('\u{D4CC}')], ["\u{D4CC}\u{11B6}", "\u{1111}\u{1171}"]);
}

#[test]
fn the_size_macros_cover_every_character() {
    for c in all_chars().filter(|&c| normalize::decomposition_type(c).is_some() || c < '\u{2000}') {
        for (form, growth) in FORMS.into_iter().zip([3, 3, 11, 11, 11]) {
            assert!(normal(form, 0, &c.to_string()).len() <= growth * c.len_utf8(), "{c:?}");
        }
    }
}

#[test]
fn bad_arguments_are_refused() {
    for form in FORMS {
        check_contract(normalizer(form, 0));
        check_contract(joiner(form, 0, b""));
    }
    let refused = [
        (0, 0),
        (6, 0),
        (U8X_REPLACE as i32, 0),
        (U8X_NFC, U8X_NFD as u32),
        (U8X_NFC, U8X_KEEP | U8X_DROP),
        (U8X_NFC, U8X_IGNORE_CASE),
        (U8X_NFC, U8X_KEEP_SUPER_SUB),
        (U8X_NFKC_CASEFOLD, U8X_KEEP_SUPER_SUB),
    ];
    for (form, flags) in refused {
        assert_eq!(call(b"a", normalizer(form, flags)), Err(U8X_ERR_ARGUMENT));
        assert_eq!(call(b"a", joiner(form, flags, b"b")), Err(U8X_ERR_ARGUMENT));
        assert!(!is_normal(form, flags, b"a"));
    }
    let mut right = *b"right";
    let (dst, no_offset) = (right.as_mut_ptr().cast(), ptr::null_mut());
    // SAFETY: the buffers are live.
    let status =
        unsafe { u8x_concat_normalized(U8X_NFC, c"a".as_ptr(), 1, dst, 2, dst, 5, 0, no_offset) };
    assert_eq!((status, &right), (U8X_ERR_ARGUMENT as isize, b"right"));
}
