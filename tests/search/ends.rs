//! Matches at the start and the end of a text, against the keys of the definitions.

use super::*;

type Test = unsafe extern "C" fn(*const c_char, usize, *const c_char, usize, u32) -> c_int;

fn holds(test: Test, text: impl AsRef<[u8]>, needle: impl AsRef<[u8]>, flags: u32) -> bool {
    let (text, needle) = (text.as_ref(), needle.as_ref());
    // SAFETY: the texts are live slices.
    unsafe {
        test(text.as_ptr().cast(), text.len(), needle.as_ptr().cast(), needle.len(), flags) == 1
    }
}

fn match_prefix(text: &[u8], needle: &[u8], flags: u32) -> isize {
    let (s, len) = (text.as_ptr().cast(), text.len());
    // SAFETY: the texts are live slices.
    unsafe { u8x_match_prefix(s, len, needle.as_ptr().cast(), needle.len(), flags) }
}

#[test]
fn a_text_starts_and_ends_as_its_key_does() {
    let (mut rng, mut page, mut hits) = (Rng::new(7), Guarded::new(), [0; 2]);
    for round in 0..30_000 {
        let (text, needle, flags) = random_search(&mut rng, if round % 8 == 0 { 30 } else { 4 });
        let (text, flags) = (&*page.at_end(&text), flags & !U8X_WHOLE_GRAPHEMES);
        let [key, wanted] = [text, &needle].map(|text| reference_key_of_bytes(text, flags));
        let (key, wanted) = (std_pieces(&key), std_pieces(&wanted));
        let is_cut_short = flags & EQUIVALENCES != 0
            && key.get(wanted.len()).is_some_and(|next| starts_with_mark(next));
        let expected = [key.starts_with(&wanted) && !is_cut_short, key.ends_with(&wanted)]
            .map(|is_there| is_there && !wanted.is_empty());
        let case = format!("{} in {}, {flags:#x}", needle.escape_ascii(), text.escape_ascii());
        let tests: [Test; 2] = [u8x_starts_with, u8x_ends_with];
        assert_eq!(tests.map(|test| holds(test, text, &needle, flags)), expected, "{case}");

        let length = match_prefix(text, &needle, flags);
        if !expected[0] {
            assert_eq!(length, U8X_ERR_NOT_FOUND as isize, "{case}");
        } else if !starts_with_mark(wanted[0]) {
            assert_eq!(find_from(text, &needle, 0, flags).unwrap().end, length as usize, "{case}");
        }
        hits = [0, 1].map(|end| hits[end] + usize::from(expected[end]));
    }
    assert!(hits.iter().all(|&count| count > 4000), "{hits:?}");
}

#[test]
fn whole_graphemes_holds_at_both_ends() {
    for flags in [0, U8X_IGNORE_CASE, U8X_CANONICAL] {
        let whole = flags | U8X_WHOLE_GRAPHEMES;
        assert!(
            holds(u8x_starts_with, "🇷🇺🇸🇪", "🇷", flags) && holds(u8x_ends_with, "🇷🇺🇸", "🇺🇸", flags)
        );
        assert!(
            !holds(u8x_starts_with, "🇷🇺🇸🇪", "🇷", whole)
                && !holds(u8x_ends_with, "🇷🇺🇸", "🇺🇸", whole)
        );
        assert!(
            holds(u8x_starts_with, "🇷🇺🇸🇪", "🇷🇺", whole)
                && holds(u8x_ends_with, "🇷🇺🇸🇪", "🇸🇪", whole)
        );
    }
}

#[test]
fn any_needle_is_taken_and_bad_flags_are_not() {
    let long = "É".repeat(U8X_NEEDLE_MAX);
    for test in [u8x_starts_with as Test, u8x_ends_with] {
        assert!(holds(test, "", "", 0) && holds(test, "\u{301}", "", U8X_CANONICAL));
        assert!(holds(
            test,
            &long,
            "e".repeat(U8X_NEEDLE_MAX),
            U8X_IGNORE_CASE | U8X_IGNORE_ACCENTS
        ));
        assert!(
            holds(test, "a", "a", U8X_BACKWARDS | U8X_DROP) && !holds(test, "a", "a", U8X_NAME)
        );
    }
    assert_eq!(match_prefix("Straße 5".as_bytes(), b"STRASSE", U8X_IGNORE_CASE), 7);
    assert_eq!(match_prefix(b"a", b"a", U8X_NAME), U8X_ERR_ARGUMENT as isize);
}
