//! Finding and counting, against a search that tries every place in the key.

#[path = "../support/mod.rs"]
mod support;

#[path = "../support/keys.rs"]
mod keys;
#[path = "../support/marks.rs"]
mod marks;

mod ends;
mod replace;

use std::ffi::{c_char, c_int};
use std::ops::Range;
use std::ptr;

use keys::{EQUIVALENCES, random_flags, reference_key, reference_key_of_bytes, respelled};
use marks::{tricky_bytes, tricky_text};
use support::{Guarded, Rng, all_chars, each_backend, std_pieces};
use u8x::ffi::*;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class as class;
use unicode_segmentation::UnicodeSegmentation;

fn try_find(text: &[u8], needle: &[u8], from: usize, flags: u32) -> Result<Range<usize>, i32> {
    let (mut length, s) = (usize::MAX, text.as_ptr().cast());
    // SAFETY: the texts are live slices.
    let at = unsafe {
        u8x_find(s, text.len(), needle.as_ptr().cast(), needle.len(), from, flags, &mut length)
    };
    if flags & !U8X_BACKWARDS == 0 {
        // SAFETY: the texts are live slices.
        let exactly = unsafe {
            u8x_find_exact(s, text.len(), needle.as_ptr().cast(), needle.len(), from, flags)
        };
        assert_eq!(exactly, at);
    }
    usize::try_from(at).map(|at| at..at + length).map_err(|_| at as i32)
}

fn find_from(text: &[u8], needle: &[u8], from: usize, flags: u32) -> Option<Range<usize>> {
    try_find(text, needle, from, flags).map_err(|code| assert_eq!(code, U8X_ERR_NOT_FOUND)).ok()
}

fn found<'a>(text: &'a str, needle: &str, flags: u32) -> Option<&'a str> {
    find_from(text.as_bytes(), needle.as_bytes(), 0, flags).map(|span| &text[span])
}

fn count(text: &[u8], needle: &[u8], flags: u32) -> isize {
    // SAFETY: the texts are live slices.
    unsafe {
        u8x_count(text.as_ptr().cast(), text.len(), needle.as_ptr().cast(), needle.len(), flags)
    }
}

fn starts_with_mark(piece: &[u8]) -> bool {
    String::from_utf8_lossy(piece).starts_with(|c| class(c) != 0)
}

/// The smallest stretches of `text` whose keys, joined, are the key of the whole.
fn independent_stretches(text: &[u8], flags: u32) -> Vec<Range<usize>> {
    let key = |range: Range<usize>| reference_key_of_bytes(&text[range], flags);
    let (mut stretches, mut at) = (Vec::<Range<usize>>::new(), 0);
    for piece in std_pieces(text) {
        let next = at..at + piece.len();
        at = next.end;
        let plain = reference_key_of_bytes(piece, flags & EQUIVALENCES);
        let is_attached = |last: &Range<usize>| {
            str::from_utf8(&text[last.clone()]).is_ok()
                && (plain.is_empty() || starts_with_mark(&plain))
                || key(last.start..at) != [key(last.clone()), key(next.clone())].concat()
        };
        match stretches.last_mut() {
            Some(last) if flags & EQUIVALENCES != 0 && is_attached(last) => last.end = at,
            _ => stretches.push(next),
        }
    }
    stretches
}

/// A character of a key, and the stretch that it came from.
type KeyUnit = (Vec<u8>, Range<usize>);

/// An occurrence in the key, widened to independent stretches.
struct Occurrence {
    span: Range<usize>,
    /// Whether that is also the span of its source characters.
    is_exact: bool,
}

fn naive_search(text: &[u8], needle: &[u8], flags: u32) -> Vec<Occurrence> {
    let mut key = Vec::new();
    for stretch in independent_stretches(text, flags) {
        let bytes = reference_key_of_bytes(&text[stretch.clone()], flags);
        key.extend(std_pieces(&bytes).into_iter().map(|piece| (piece.to_vec(), stretch.clone())));
    }
    let needle_key = reference_key_of_bytes(needle, flags);
    let wanted = std_pieces(&needle_key);
    if wanted.is_empty() {
        return Vec::new();
    }
    // Accents beside the marks of such a needle may lie outside its match.
    let is_among_accents = flags & U8X_IGNORE_ACCENTS != 0 && starts_with_mark(wanted[0]);
    let parts_characters = |index: usize| {
        (1..key.len()).contains(&index)
            && key[index - 1].1 == key[index].1
            && std_pieces(&text[key[index].1.clone()]).len() > 1
    };
    let occurrence = |(start, window): (usize, &[KeyUnit])| {
        let end = start + window.len();
        let is_cut_short =
            flags & EQUIVALENCES != 0 && key.get(end).is_some_and(|next| starts_with_mark(&next.0));
        (window.iter().map(|unit| &unit.0).eq(&wanted) && !is_cut_short).then(|| Occurrence {
            span: key[start].1.start..key[end - 1].1.end,
            is_exact: !is_among_accents && !parts_characters(start) && !parts_characters(end),
        })
    };
    key.windows(wanted.len()).enumerate().filter_map(occurrence).collect()
}

/// Checks both directions and the count, and says whether there was a match.
fn check(text: &[u8], needle: &[u8], from: usize, flags: u32) -> bool {
    let case =
        || format!("{} in {} from {from}, {flags:#x}", needle.escape_ascii(), text.escape_ascii());
    // The naive search makes keys piece by piece, and so misses an accent that parts bad bytes.
    let chunks = text
        .utf8_chunks()
        .map(|chunk| reference_key(chunk.valid(), flags).len() + chunk.invalid().len());
    if flags & U8X_IGNORE_ACCENTS != 0
        && chunks.sum::<usize>() != reference_key_of_bytes(text, flags).len()
    {
        return false;
    }
    let mut all = naive_search(text, needle, flags & !U8X_WHOLE_GRAPHEMES);
    if all.iter().any(|occurrence| !occurrence.is_exact) {
        for (expected, direction) in [(&all[0], 0), (&all[all.len() - 1], U8X_BACKWARDS)] {
            let flags = flags & !U8X_WHOLE_GRAPHEMES | direction;
            let span = find_from(text, needle, 0, flags).unwrap_or_else(|| panic!("{}", case()));
            assert!(
                expected.span.start <= span.start && span.end <= expected.span.end,
                "{}",
                case()
            );
        }
        return true;
    }
    if flags & U8X_WHOLE_GRAPHEMES != 0 {
        let clusters = str::from_utf8(text).unwrap().grapheme_indices(true);
        let edges: Vec<usize> = clusters.map(|(at, _)| at).chain([text.len()]).collect();
        all.retain(|Occurrence { span, .. }| {
            edges.contains(&span.start) && edges.contains(&span.end)
        });
    }
    let mut spans = all.iter().map(|occurrence| occurrence.span.clone());
    let mut later = spans.clone().filter(|span| span.start >= from);
    assert_eq!(find_from(text, needle, from, flags), later.clone().next(), "{}", case());
    assert_eq!(
        find_from(text, needle, from, flags | U8X_BACKWARDS),
        later.next_back(),
        "{}",
        case()
    );
    let apart =
        std::iter::successors(spans.next(), |last| spans.find(|span| span.start >= last.end));
    let apart: Vec<_> = apart.collect();
    assert_eq!(count(text, needle, flags), apart.len() as isize, "{}", case());
    let cap = if flags & EQUIVALENCES == 0 { 2 } else { text.len() + 1 };
    assert_eq!(replace::find_all(text, needle, flags, cap), apart, "{}", case());
    !all.is_empty()
}

fn random_search(rng: &mut Rng, most: usize) -> (Vec<u8>, Vec<u8>, u32) {
    let is_valid = !rng.one_in(4);
    let text = if is_valid { tricky_text(rng, most).into() } else { tricky_bytes(rng, most) };
    let source = respelled(rng, &text);
    let pieces = if is_valid { std_pieces(&source) } else { source.chunks(1).collect() };
    let (start, longest) = (rng.below(pieces.len() + 1), rng.pick(&[1, 3, 6, 24]));
    let mut needle = pieces[start..pieces.len().min(start + 1 + rng.below(longest))].concat();
    if needle.is_empty() {
        needle.push(b's');
    }
    let whole = if is_valid && rng.one_in(4) { U8X_WHOLE_GRAPHEMES } else { 0 };
    (text, needle, random_flags(rng) | whole)
}

#[test]
fn short_searches_agree_with_a_naive_search() {
    let mut rng = Rng::new(1);
    let mut matches = 0;
    for _ in 0..40_000 {
        let (text, needle, flags) = random_search(&mut rng, 10);
        let from = if rng.one_in(2) { 0 } else { rng.below(text.len() + 2) };
        matches += usize::from(check(&text, &needle, from, flags));
    }
    assert!(matches > 15_000);
}

#[test]
fn every_backend_agrees_with_a_naive_search_at_any_alignment() {
    let (mut rng, mut page) = (Rng::new(2), Guarded::new());
    each_backend(|_| {
        for round in 0..900 {
            let (text, needle, flags) =
                random_search(&mut rng, if round % 4 == 0 { 150 } else { 8 });
            let filler = rng.pick(&["-", "ж", "中"]);
            let before =
                filler.repeat(round % 300 / filler.len() + if round % 150 == 1 { 2000 } else { 0 });
            let text = [before.as_bytes(), &text, filler.repeat(rng.pick(&[0, 5, 100])).as_bytes()]
                .concat();
            check(page.at_end(&text), &needle, 0, flags);
        }
    });
}

#[test]
fn every_folding_is_found_on_every_backend_wherever_it_stands() {
    let folds = |c: &char| reference_key(&c.to_string(), U8X_IGNORE_CASE) != c.to_string();
    let changing: Vec<char> = all_chars().filter(folds).collect();
    let mut rng = Rng::new(3);
    each_backend(|backend| {
        for &c in &changing {
            let shifts = reference_key(&c.to_string(), U8X_IGNORE_CASE).len() != c.len_utf8();
            for _ in 0..if shifts { 60 } else { 6 } {
                let flags = U8X_IGNORE_CASE | rng.pick(&[0, 0, U8X_SIMPLE, U8X_LANG_TR]);
                let word = format!("{}{c}{}", "1".repeat(rng.below(16)), "2".repeat(rng.below(4)));
                let text = format!(
                    "{}{word}{}",
                    "-".repeat(rng.below(350)),
                    "-".repeat(rng.pick(&[0, 200]))
                );
                assert_eq!(
                    found(&text, &reference_key(&word, flags), flags),
                    Some(&*word),
                    "{backend:?}"
                );
            }
        }
    });
}

#[test]
fn a_last_letter_without_a_probe_is_still_compared() {
    let text = format!("{0}1234x 1234\u{17F} 5678ẗ 9012ﬅ{0}", "😀".repeat(99));
    each_backend(|_| {
        assert_eq!(found(&text, "1234s", U8X_IGNORE_CASE), Some("1234\u{17F}"));
        assert_eq!(found(&text, "5678t", U8X_IGNORE_CASE), Some("5678ẗ"));
        assert_eq!(found(&text, "9012st", U8X_IGNORE_CASE), Some("9012ﬅ"));
        assert_eq!(found(&text, "1234t", U8X_IGNORE_CASE), None);
    });
}

#[test]
fn a_match_may_begin_or_end_inside_any_folding_of_several_characters() {
    for c in all_chars().take(0x2_0000) {
        let parts: Vec<char> = reference_key(&c.to_string(), U8X_IGNORE_CASE).chars().collect();
        for cut in 1..parts.len() {
            let (head, tail) = (String::from_iter(&parts[..cut]), String::from_iter(&parts[cut..]));
            let text = format!("{0}123{c}456{0}", "-".repeat(200));
            assert_eq!(
                found(&text, &format!("123{head}"), U8X_IGNORE_CASE),
                Some(&*format!("123{c}"))
            );
            assert_eq!(
                found(&text, &format!("{tail}456"), U8X_IGNORE_CASE),
                Some(&*format!("{c}456"))
            );
        }
    }
}

#[test]
fn exact_search_agrees_with_the_standard_library_on_every_backend() {
    let (mut rng, mut page) = (Rng::new(6), Guarded::new());
    each_backend(|_| {
        for round in 0..4000 {
            let alphabet: Vec<char> =
                rng.pick(&["ab", "aaaaaaab", "a\0жз中", "abcdefghij"]).chars().collect();
            let text = rng.string_of(&alphabet, round % 700);
            let most = rng.pick(&[1, 3, 5, 200]);
            let needle = format!(
                "{}{}",
                rng.pick(&alphabet),
                rng.string_of(&alphabet[..1 + round % 2], most - 1)
            );
            let (guarded, span) = (&*page.at_end(text.as_bytes()), |at| at..at + needle.len());
            assert_eq!(find_from(guarded, needle.as_bytes(), 0, 0), text.find(&needle).map(span));
            assert_eq!(
                find_from(guarded, needle.as_bytes(), 0, U8X_BACKWARDS),
                text.rfind(&needle).map(span)
            );
            assert_eq!(
                count(guarded, needle.as_bytes(), 0),
                text.matches(&needle).count() as isize
            );
        }
    });
}

/// The long stretch of near misses makes the search give up its filter.
#[test]
fn the_linear_fallback_agrees_with_a_naive_search() {
    let mut rng = Rng::new(4);
    for _ in 0..250 {
        let (a, b) = rng.pick(&[("a", "b"), ("s", "ß"), ("ж", "Ё"), ("é", "e\u{323}")]);
        let period: String = (0..rng.below(4)).map(|_| rng.pick(&[a, b])).collect();
        let period = a.repeat(20) + &period;
        let needle = period.repeat(3 + rng.below(3)) + rng.pick(&["", a, b]);
        let mut text = a.repeat(1200);
        for _ in 0..20 {
            text += rng.pick(&[&period, &period, &period, &needle, a, b]);
        }
        let flags = random_flags(&mut rng) | rng.pick(&[0, U8X_WHOLE_GRAPHEMES]);
        check(text.as_bytes(), needle.as_bytes(), 0, flags);
    }
}

#[test]
fn the_linear_fallback_of_exact_search_agrees_with_a_naive_search() {
    let mut rng = Rng::new(10);
    for _ in 0..60 {
        let (a, b) =
            rng.pick(&[(&b"a"[..], &b"b"[..]), ("ж".as_bytes(), b"\xD0"), (b"\x96", b"\xD0")]);
        let needle =
            [&a.repeat(200)[..], rng.pick(&[a, b]), &a.repeat(rng.pick(&[0, 150]))].concat();
        let text: Vec<u8> = (0..8).flat_map(|_| [&a.repeat(rng.below(700)), b].concat()).collect();
        check(&text, &needle, rng.below(500), 0);
    }
}

#[test]
fn compatibility_finds_part_of_a_character_and_gives_the_whole() {
    for (text, needle, whole) in [
        ("o\u{FB03}ce", "f", "\u{FB03}"),
        ("\u{2168}.", "I", "\u{2168}"),
        ("10\u{2075}", "5", "\u{2075}"),
    ] {
        assert_eq!(found(text, needle, U8X_COMPATIBLE), Some(whole));
        assert_eq!(found(text, needle, U8X_CANONICAL), None);
    }
    assert_eq!(found("Maße", "s", U8X_IGNORE_CASE), Some("ß"));
    assert_eq!(found("Maße", "s", U8X_IGNORE_CASE | U8X_SIMPLE), None);
}

#[test]
fn a_span_is_the_source_of_the_matched_characters() {
    assert_eq!(found("man\u{303}ana", "ñ", U8X_CANONICAL), Some("n\u{303}"));
    assert_eq!(found("x\u{301}\u{323}y", "\u{323}\u{301}", U8X_CANONICAL), Some("\u{301}\u{323}"));
    assert_eq!(found("e\u{331}\u{301}", "\u{331}", U8X_CANONICAL), Some("\u{331}"));
    assert_eq!(found("ﬁ\u{301}", "f", U8X_COMPATIBLE), Some("ﬁ"));
    assert_eq!(found("все\u{308}!", "все", U8X_CANONICAL | U8X_LANG_RU), Some("все\u{308}"));
    assert_eq!(found("Eski İzmir", "izmir", U8X_IGNORE_CASE | U8X_LANG_TR), Some("İzmir"));
}

#[test]
fn equivalent_haystacks_give_equivalent_answers() {
    for text in ["é", "e\u{301}", "e\u{331}"] {
        assert_eq!(found(text, "e", U8X_CANONICAL), None);
    }
    let mut rng = Rng::new(5);
    for _ in 0..20_000 {
        let (text, needle, flags) = random_search(&mut rng, 10);
        let (Ok(text), Ok(needle)) = (String::from_utf8(text), String::from_utf8(needle)) else {
            continue;
        };
        let has = |text: String| {
            found(&text, &needle, flags & !U8X_WHOLE_GRAPHEMES | U8X_CANONICAL).is_some()
        };
        assert_eq!(has(text.nfc().collect()), has(text.nfd().collect()), "{needle:?} in {text:?}");
    }
}

#[test]
fn no_match_starts_or_ends_inside_a_character() {
    for flags in [0, U8X_IGNORE_CASE, U8X_CANONICAL] {
        for needle in [&b"\xD0"[..], b"\x96", b"\x96\xD0", b"?", "\u{FFFD}".as_bytes(), b"\xE2"] {
            assert_eq!(find_from(b"\xD0\x96\xD0\x96\xFE\xE2\x82", needle, 0, flags), None);
        }
        assert_eq!(find_from(b"\xD0\x96\x96", b"\x96", 0, flags), Some(2..3));
        assert_eq!(find_from(b"aa\xFF", b"a\xFF", 0, flags), Some(1..3));
    }
}

#[test]
fn an_empty_needle_matches_where_the_search_begins() {
    let text = "жe\u{301}".as_bytes();
    let at = |from, flags| find_from(text, b"", from, flags);
    assert_eq!(
        [at(0, 0), at(1, 0), at(5, 0), at(6, 0)],
        [Some(0..0), Some(2..2), Some(5..5), None]
    );
    assert_eq!([at(0, U8X_BACKWARDS), at(3, U8X_WHOLE_GRAPHEMES)], [Some(5..5), Some(5..5)]);
    assert_eq!(count(text, b"", 0), U8X_ERR_ARGUMENT as isize);
}

#[test]
fn an_empty_needle_matches_between_clusters_from_anywhere_inside_one() {
    for cluster in ["가", "👩\u{200D}🔧", "🇺🇦", "क्ष", "\r\n"] {
        let (text, end) = (cluster.repeat(2), cluster.len());
        for from in 1..end {
            assert_eq!(find_from(text.as_bytes(), b"", from, U8X_WHOLE_GRAPHEMES), Some(end..end));
        }
    }
}

#[test]
fn only_an_equivalence_limits_the_needle() {
    let text = vec![b'a'; U8X_NEEDLE_MAX + 1];
    assert_eq!(try_find(&text, &text[1..], 0, U8X_CANONICAL), Ok(0..U8X_NEEDLE_MAX));
    assert_eq!(try_find(&text, &text, 0, U8X_CANONICAL), Err(U8X_ERR_NEEDLE_TOO_LONG));
    assert_eq!(try_find(&text, &text, 0, U8X_IGNORE_CASE), Ok(0..text.len()));
}

/// Quadratic work would take hours on each of these.
#[test]
fn needles_that_almost_match_everywhere_are_searched_in_linear_time() {
    const LEN: usize = 300_000;
    let marks = "\u{301}\u{323}";
    let searches = [
        ("a".repeat(LEN), "a".repeat(LEN / 2) + "b", U8X_IGNORE_CASE),
        ("a".repeat(10 * LEN), "a".repeat(5 * LEN) + "b", 0),
        ("ß".repeat(LEN), "s".repeat(LEN / 2) + "b" + &"s".repeat(99), U8X_IGNORE_CASE),
        ("🇷".repeat(LEN), "🇷".repeat(LEN / 2 + 1), U8X_WHOLE_GRAPHEMES),
        (marks.repeat(LEN / 2), "\u{323}".repeat(4000), U8X_CANONICAL),
        ("e\u{301}".repeat(LEN), "é".repeat(8000) + "e", U8X_COMPATIBLE),
        ("b".repeat(LEN) + "\u{301}", format!("b{}", marks.repeat(4000)), U8X_CANONICAL),
    ];
    for (text, needle, flags) in searches {
        assert_eq!(found(&text, &needle, flags), None);
        assert_eq!(found(&text, &needle, flags | U8X_BACKWARDS), None);
    }
    let cut_short = ["ж".repeat(LEN / 2).as_bytes(), b"\xD0"].concat();
    assert_eq!(find_from("ж".repeat(LEN).as_bytes(), &cut_short, 0, 0), None);
}

#[test]
fn a_policy_changes_no_search() {
    for policy in [U8X_STRICT, U8X_REPLACE, U8X_KEEP, U8X_DROP] {
        assert_eq!(find_from(b"a\xFFb ab", b"AB", 0, U8X_IGNORE_CASE | policy), Some(4..6));
        assert_eq!(count(b"\xFF\xFE\xFF", b"\xFF", policy), 2);
    }
}

#[test]
fn bad_arguments_are_refused() {
    for flags in [U8X_NFC as u32, U8X_LANG_TR | U8X_LANG_RU, U8X_REPLACE | U8X_KEEP] {
        assert_eq!(try_find(b"a", b"a", 0, flags), Err(U8X_ERR_ARGUMENT));
    }
    assert_eq!(count(b"a", b"a", U8X_BACKWARDS), U8X_ERR_ARGUMENT as isize);
    let (a, no_length) = (c"a".as_ptr(), ptr::null_mut());
    // SAFETY: NULL is never read or written.
    unsafe {
        assert_eq!(u8x_find(ptr::null(), 1, a, 1, 0, 0, no_length), U8X_ERR_ARGUMENT as isize);
        assert_eq!(u8x_find(a, 1, ptr::null(), 1, 0, 0, no_length), U8X_ERR_ARGUMENT as isize);
        assert_eq!(u8x_find(a, 1, a, 1, 0, 0, no_length), 0);
        assert_eq!(u8x_find_exact(a, 1, a, 1, 0, U8X_IGNORE_CASE), U8X_ERR_ARGUMENT as isize);
    }
}
