//! Equality, order and keys, against definitions D144 to D146 worked with other implementations.

mod support;

#[path = "support/keys.rs"]
mod keys;
#[path = "support/marks.rs"]
mod marks;

use std::ptr;

use keys::{random_flags, reference_key, reference_key_of_bytes, respelled};
use marks::{tricky_bytes, tricky_text};
use support::{Rng, all_chars, call, check_contract, check_every_cap, each_backend};
use u8x::ffi::*;
use unicode_normalization::UnicodeNormalization;

const CASELESS: u32 = U8X_IGNORE_CASE | U8X_CANONICAL;

fn keyer(flags: u32) -> impl support::Rewriter {
    // SAFETY: the test support passes live buffers, or arguments that must be refused.
    move |s, len, dst, cap| unsafe { u8x_key(s, len, dst, cap, flags) }
}

fn key(text: &str, flags: u32) -> String {
    String::from_utf8(call(text.as_bytes(), keyer(flags)).unwrap()).unwrap()
}

fn equals(a: impl AsRef<[u8]>, b: impl AsRef<[u8]>, flags: u32) -> bool {
    let (a, b) = (a.as_ref(), b.as_ref());
    // SAFETY: the texts are live slices.
    unsafe { u8x_equals(a.as_ptr().cast(), a.len(), b.as_ptr().cast(), b.len(), flags) == 1 }
}

fn compare(a: &[u8], b: &[u8], flags: u32) -> Result<i32, i32> {
    let mut order = 9;
    // SAFETY: the texts are live slices.
    match unsafe {
        u8x_compare(a.as_ptr().cast(), a.len(), b.as_ptr().cast(), b.len(), flags, &mut order)
    } {
        U8X_OK => Ok(order),
        code => Err(code),
    }
}

#[test]
fn canonical_spellings_are_equal_and_the_order_of_like_marks_counts() {
    assert!(equals("\u{212B}", "\u{C5}", U8X_CANONICAL));
    assert!(equals("\u{212B}", "A\u{30A}", U8X_CANONICAL));
    assert!(!equals("\u{212B}", "\u{C5}", 0));
    assert!(equals("\u{1EBF}", "e\u{302}\u{301}", U8X_CANONICAL));
    assert!(!equals("\u{1EBF}", "e\u{301}\u{302}", U8X_CANONICAL));
    assert!(equals("α\u{345}\u{301}", "α\u{301}\u{345}", CASELESS));
    assert!(equals("ﬃ", "ffi", U8X_COMPATIBLE) && !equals("ﬃ", "ffi", U8X_CANONICAL));
    assert!(equals("Maße", "MASSE", U8X_IGNORE_CASE));
    assert!(!equals("Maße", "MASSE", U8X_IGNORE_CASE | U8X_SIMPLE));
}

#[test]
fn russian_merges_yo_with_ye_and_keeps_short_i() {
    for equivalence in [0, U8X_CANONICAL, U8X_COMPATIBLE] {
        let flags = U8X_LANG_RU | equivalence;
        assert_eq!(key("Зелёный Ёж", flags), "Зеленый Еж");
        assert_eq!(key("Зелёный Ёж", flags | U8X_IGNORE_CASE), "зеленый еж");
        assert!(!equals("мой", "мои", flags) && !equals("всё", "все", equivalence));
    }
    assert!(equals("Але\u{308}на", "Алена", U8X_LANG_RU | U8X_CANONICAL));
}

#[test]
fn turkish_pairs_each_i_with_its_own_capital_in_every_spelling() {
    for equivalence in [0, U8X_CANONICAL, U8X_COMPATIBLE] {
        assert_eq!(key("MİLLÎ IRMAK", U8X_IGNORE_CASE | U8X_LANG_TR | equivalence), "millî ırmak");
    }
    assert_eq!(key("MI\u{307}LLI\u{302}", CASELESS | U8X_LANG_TR), "millî");
    assert_eq!(key("I\u{323}\u{307}", CASELESS | U8X_LANG_TR), "ị");
    assert_eq!(key("Ｉ", U8X_IGNORE_CASE | U8X_COMPATIBLE | U8X_LANG_TR), "ı");
}

#[test]
fn the_key_of_every_character_follows_the_definitions_and_fits_the_size_macro() {
    let is_touched = |&c: &char| {
        c.nfkd().ne([c])
            || icu_casemap::CaseMapper::new().fold_string(&c.to_string()).chars().ne([c])
    };
    let (touched, others): (Vec<char>, Vec<char>) = all_chars().partition(is_touched);
    let others: String = others.iter().flat_map(|&c| [c, ' ']).collect();
    for equivalence in [0, U8X_CANONICAL, U8X_COMPATIBLE] {
        assert!(key(&others, U8X_IGNORE_CASE | equivalence) == others);
        for extra in [0, U8X_SIMPLE, U8X_LANG_TR, U8X_LANG_RU] {
            let flags = U8X_IGNORE_CASE | equivalence | extra;
            for &c in &touched {
                assert!(key(&c.to_string(), flags).len() <= 11 * c.len_utf8());
                let text = format!("{c} {c}\u{323}\u{301} ᾳ{c}");
                let expected = reference_key(&text, flags);
                assert_eq!(key(&text, flags), expected, "{c:?} {flags:#x}");
                assert!(equals(&text, &expected, flags), "{c:?} {flags:#x}");
            }
        }
    }
}

#[test]
fn keys_follow_the_definitions_on_every_backend_and_are_their_own_keys() {
    let mut rng = Rng::new(1);
    each_backend(|_| {
        for round in 0..20_000 {
            let (text, flags) = (tricky_text(&mut rng, round % 30), random_flags(&mut rng));
            let expected = reference_key(&text, flags);
            assert_eq!(key(&text, flags), expected, "{text:?} {flags:#x}");
            assert_eq!(key(&expected, flags), expected, "{text:?} {flags:#x}");
        }
    });
}

#[test]
fn texts_compare_as_their_keys_do() {
    let mut rng = Rng::new(2);
    let mut equal_pairs = 0;
    for round in 0..60_000 {
        let a = if round % 3 == 0 {
            tricky_bytes(&mut rng, 8)
        } else {
            tricky_text(&mut rng, round % 50).into()
        };
        let (head, tail) = a.split_at(rng.below(a.len() + 1));
        let b = match rng.below(4) {
            0 => [head, &tricky_bytes(&mut rng, 2)].concat(),
            1 => [head, &respelled(&mut rng, tail)].concat(),
            _ => respelled(&mut rng, &a),
        };
        let flags = random_flags(&mut rng);
        let expected = reference_key_of_bytes(&a, flags).cmp(&reference_key_of_bytes(&b, flags));
        let case = || format!("{} {} {flags:#x}", a.escape_ascii(), b.escape_ascii());
        assert_eq!(compare(&a, &b, flags), Ok(expected as i32), "{}", case());
        assert_eq!(equals(&b, &a, flags), expected.is_eq(), "{}", case());
        equal_pairs += usize::from(expected.is_eq() && a != b);
    }
    assert!(equal_pairs > 5000);
}

#[test]
fn long_runs_of_marks_compare_exactly() {
    let a = format!("Α{}", "\u{345}\u{301}\u{323}".repeat(20_000));
    let b = format!("α{}", ["\u{323}", "\u{301}", "ι"].map(|mark| mark.repeat(20_000)).concat());
    assert!(equals(&a, &b, CASELESS) && !equals(&a, b + "ι", CASELESS));
}

#[test]
fn bad_bytes_in_a_key_follow_the_policy_at_every_capacity() {
    let mut rng = Rng::new(3);
    for round in 0..20_000 {
        let (text, flags) = (tricky_bytes(&mut rng, 10), random_flags(&mut rng));
        let policy = rng.pick(&[0, U8X_REPLACE, U8X_KEEP, U8X_DROP]);
        let of_valid = |valid: &str| Ok(reference_key(valid, flags).into_bytes());
        let expected = match (policy, u8x::validate::validate(&text)) {
            (0, Err(error)) => Err(-(error.kind as i32)),
            (U8X_KEEP, _) => Ok(reference_key_of_bytes(&text, flags)),
            (U8X_DROP, _) => {
                of_valid(&text.utf8_chunks().map(|chunk| chunk.valid()).collect::<String>())
            }
            _ => of_valid(&String::from_utf8_lossy(&text)),
        };
        let function = keyer(flags | policy);
        assert_eq!(
            call(&text, &function),
            expected,
            "{} {:#x}",
            text.escape_ascii(),
            flags | policy
        );
        if round % 20 == 0 {
            check_every_cap(&text, expected.as_deref().map_err(|&code| code), function);
        }
    }
}

#[test]
fn one_code_point_folds_as_icu_folds_it() {
    let mapper = icu_casemap::CaseMapper::new();
    for c in all_chars() {
        assert_eq!(u8x_fold_code_point(c.into(), 0), mapper.simple_fold(c) as i32);
        assert_eq!(u8x_fold_code_point(c.into(), U8X_LANG_TR), mapper.simple_fold_turkic(c) as i32);
    }
    assert_eq!(u8x_fold_code_point(0xD800, 0), U8X_ERR_SURROGATE);
    assert_eq!(u8x_fold_code_point(0x11_0000, 0), U8X_ERR_TOO_LARGE);
    assert_eq!(u8x_fold_code_point(0x41, U8X_NAME), U8X_ERR_ARGUMENT);
}

#[test]
fn a_policy_changes_no_comparison() {
    for policy in [U8X_STRICT, U8X_REPLACE, U8X_KEEP, U8X_DROP] {
        assert!(equals(b"a\xFF", b"A\xFF", U8X_IGNORE_CASE | policy));
        assert!(!equals(b"a\xFF", b"a", policy) && !equals(b"\xFF", "\u{FFFD}", policy));
        assert_eq!(compare(b"\xFE", b"\xFF", policy), Ok(-1));
    }
}

#[test]
fn bad_arguments_are_refused() {
    check_contract(keyer(CASELESS));
    for flags in [U8X_NFC as u32, U8X_LANG_TR | U8X_LANG_RU, U8X_BACKWARDS, U8X_NAME] {
        assert_eq!(call(b"a", keyer(flags)), Err(U8X_ERR_ARGUMENT));
        assert_eq!(compare(b"a", b"a", flags), Err(U8X_ERR_ARGUMENT));
        assert!(!equals("a", "a", flags));
    }
    assert_eq!(compare(b"a", b"a", U8X_REPLACE | U8X_KEEP), Err(U8X_ERR_ARGUMENT));
    // SAFETY: NULL is never read.
    unsafe {
        assert_eq!(u8x_equals(ptr::null(), 1, ptr::null(), 1, 0), 0);
        assert_eq!(u8x_equals(ptr::null(), 0, ptr::null(), 0, CASELESS), 1);
        assert_eq!(u8x_compare(ptr::null(), 0, ptr::null(), 0, 0, ptr::null_mut()), U8X_OK);
    }
}
