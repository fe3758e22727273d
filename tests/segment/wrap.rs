//! Wrapping, and truncating at a word.

use u8x::ffi::*;
use u8x::truncate::Extent;
use u8x::width::columns;
use u8x::wrap::truncate_at_word;
use unicode_segmentation::UnicodeSegmentation;

use crate::breaks::oracle_line_breaks;
use crate::support::{Rewriter, Rng, call, check_contract, check_every_cap};

fn wrapper(width: usize, line_end: &[u8], cuts: bool) -> impl Rewriter {
    // SAFETY: the callers keep the header's contract.
    move |s, len, dst, cap| unsafe {
        u8x_wrap(s, len, width, line_end.as_ptr().cast(), line_end.len(), cuts.into(), dst, cap)
    }
}

/// With `|` for each new line end.
fn wrapped(text: &str, width: usize, cuts: bool) -> String {
    String::from_utf8(call(text.as_bytes(), wrapper(width, b"|", cuts)).unwrap()).unwrap()
}

#[test]
fn plain_words_wrap_as_in_php() {
    assert_eq!(wrapped("The quick brown fox", 10, false), "The quick|brown fox");
    assert_eq!(wrapped("A very long woooooooooooord.", 8, false), "A very|long|woooooooooooord.");
    assert_eq!(wrapped("A very long woooooooooooord.", 8, true), "A very|long|wooooooo|ooooord.");
    assert_eq!(wrapped("123 123 123", 7, true), "123 123|123");
}

#[test]
fn lines_are_measured_in_columns_and_break_where_uax_14_allows() {
    assert_eq!(wrapped("Съешь же ещё этих", 8, false), "Съешь же|ещё этих");
    assert_eq!(wrapped("日本語、の本。", 6, false), "日本|語、の|本。");
    assert_eq!(wrapped("well-known 10\u{A0}km (a) !", 5, false), "well-|known|10\u{A0}km|(a) !");
    assert_eq!(wrapped("e\u{301}e\u{301} e\u{301}", 4, false), "e\u{301}e\u{301} e\u{301}");
}

#[test]
fn line_ends_and_indents_are_kept() {
    assert_eq!(
        wrapped("ab cd\r\n\n  ef gh  \rij\u{2028}kl mn\n", 5, false),
        "ab cd\r\n\n  ef|gh  \rij\u{2028}kl mn\n"
    );
    assert_eq!(wrapped("ab    cd   ", 2, true), "ab|cd   ");
    assert_eq!(wrapped("  abcdef", 4, false), "  abcdef");
    assert_eq!(wrapped("  abcdef", 4, true), "  ab|cdef");
    assert_eq!(wrapped("  abcd", 4, false), "|abcd");
}

#[test]
fn a_cluster_is_never_split() {
    assert_eq!(wrapped("👩‍👩‍👧🇰🇿日", 1, true), "👩‍👩‍👧|🇰🇿|日");
    assert_eq!(wrapped("a  \u{301}b", 1, true), "a| \u{301}|b");
    assert_eq!(wrapped("\u{600}  b", 1, true), "\u{600} |b");
}

/// The offsets in `text` at which the lines of `result` start. Only spaces may be left out.
fn line_starts(text: &str, result: &str) -> Vec<usize> {
    let mut at = 0;
    let mut starts = Vec::new();
    for (index, line) in result.split('|').enumerate() {
        let spaces = |text: &str| text.len() - text.trim_start_matches(' ').len();
        at += if index == 0 { 0 } else { spaces(&text[at..]) - spaces(line) };
        assert!(text[at..].starts_with(line), "{text:?} became {result:?}");
        starts.push(at);
        at += line.len();
    }
    assert_eq!(at, text.len(), "{text:?} became {result:?}");
    starts
}

#[test]
fn random_text_fills_its_lines_and_loses_only_spaces() {
    let alphabet = Vec::from_iter("aaaaяя    -,!(日。\u{301}\u{200D}😀🇰\u{A0}\u{200B}\n".chars());
    let mut rng = Rng::new(3);
    for _ in 0..10_000 {
        let (text, width, cuts) = (rng.string_of(&alphabet, 50), 1 + rng.below(12), rng.one_in(2));
        let result = wrapped(&text, width, cuts);
        let context = format!("{text:?} at {width} became {result:?}");
        let clusters = Vec::from_iter(text.grapheme_indices(true).map(|(at, _)| at));
        let mut allowed = oracle_line_breaks(&text);
        allowed.retain(|at| *at == text.len() || clusters.contains(at));
        let starts = line_starts(&text, &result);
        for (&start, piece) in starts.iter().zip(result.split('|')) {
            let places = if cuts { &clusters } else { &allowed };
            assert!(start == 0 || places.contains(&start), "{context}");
            let mut at = start;
            for line in piece.split('\n') {
                let (indent, visible) =
                    (line.len() - line.trim_start_matches(' ').len(), line.trim_end_matches(' '));
                let could_break = match cuts {
                    true => visible.graphemes(true).count() > 1,
                    false => {
                        allowed.iter().any(|&end| at + indent < end && end < at + visible.len())
                    }
                };
                assert!(columns(visible.as_bytes()) <= width || !could_break, "{context}");
                at += line.len() + 1;
            }
        }
        for pair in starts.windows(2) {
            let line_start = text[..pair[1]].rfind('\n').map_or(0, |at| at + 1).max(pair[0]);
            let next = *allowed.iter().find(|&&end| end > pair[1]).unwrap();
            let longer = text[line_start..next].trim_end_matches([' ', '\n']);
            assert!(columns(longer.as_bytes()) > width, "an early break: {context}");
        }
    }
}

#[test]
fn wrapping_keeps_the_contract_and_bad_bytes() {
    check_contract(wrapper(5, b"\n", true));
    check_every_cap(
        "ёж и уж".as_bytes(),
        Ok("ёж и¶\nуж".as_bytes()),
        wrapper(4, "¶\n".as_bytes(), false),
    );
    check_every_cap(b"a\xD0 \x96\xFFb", Ok(b"a\xD0\n\x96\xFF\nb"), wrapper(2, b"\n", true));
    for (width, line_end) in [(0, &b"\n"[..]), (5, b""), (5, b"\x96")] {
        assert_eq!(call(b"a b", wrapper(width, line_end, false)), Err(U8X_ERR_ARGUMENT));
    }
}

fn shortener(chars: usize) -> impl Rewriter {
    const ANY: usize = usize::MAX;
    // SAFETY: the callers keep the header's contract.
    move |s, len, dst, cap| unsafe {
        u8x_truncate_at_word(s, len, ANY, chars, ANY, ANY, "…".as_ptr().cast(), 3, dst, cap)
    }
}

#[test]
fn truncating_stops_after_the_last_whole_word() {
    check_contract(shortener(5));
    for (text, chars, expected) in [
        ("Съешь же ещё", 12, "Съешь же ещё"),
        ("Съешь же ещё", 11, "Съешь же…"),
        ("Съешь же ещё", 9, "Съешь же…"),
        ("Съешь же ещё", 8, "Съешь…"),
        ("Съешь же ещё", 4, "Съе…"),
        ("Hi! (there)", 8, "Hi!…"),
        ("a well-known fact", 10, "a well…"),
        ("I don't pay 3.14", 7, "I…"),
        ("pay 3.14 now", 7, "pay…"),
        ("東京タワーへ", 5, "東京…"),
        ("  indented", 5, "  in…"),
        ("a ทำ b", 4, "a…"),
    ] {
        check_every_cap(text.as_bytes(), Ok(expected.as_bytes()), shortener(chars));
    }
}

#[test]
fn a_cut_at_a_word_is_within_the_plain_cut() {
    let mut rng = Rng::new(4);
    for len in (0..3000).map(|round| round % 90) {
        let (text, limit) =
            (rng.bytes(len), Extent { columns: rng.below(40), ..Extent::UNLIMITED });
        let (cut, plain) =
            (truncate_at_word(&text, limit, b"."), u8x::truncate::truncate(&text, limit, b"."));
        assert!(cut.len <= plain.len && u8x::grapheme::is_boundary(&text, cut.len));
        assert!(cut == plain || u8x::segment::word_breaks(&text).any(|end| end == cut.len));
    }
}
