//! Grapheme clusters, against Unicode's test files and `unicode-segmentation`.

mod support;

use std::ptr;

use support::*;
use u8x::ffi::*;
use u8x::{Policy, grapheme};
use unicode_segmentation::UnicodeSegmentation;

fn walk(text: &[u8], start: usize, step: fn(&[u8], usize) -> Option<usize>) -> Vec<usize> {
    std::iter::successors(Some(start), |&offset| step(text, offset)).collect()
}

/// Checks each way of finding boundaries that needs no kernel.
fn check_boundaries(text: &[u8], expected: &[usize]) {
    let shown = text.escape_ascii();
    assert_eq!(walk(text, 0, grapheme::next_boundary), expected, "forwards in {shown}");
    let mut backwards = walk(text, text.len(), grapheme::previous_boundary);
    backwards.reverse();
    assert_eq!(backwards, expected, "backwards in {shown}");
    let tested = (0..text.len() + 2).filter(|&offset| grapheme::is_boundary(text, offset));
    assert_eq!(Vec::from_iter(tested), expected, "at each offset of {shown}");
}

/// Each line of `GraphemeBreakTest.txt`, with its boundaries.
fn break_tests() -> Vec<(String, Vec<usize>)> {
    let file = data("ucd/GraphemeBreakTest.txt");
    let parse = |line: &str| {
        let (mut text, mut breaks) = (String::new(), Vec::new());
        for word in line.split_whitespace().take_while(|&word| word != "#") {
            match word {
                "÷" => breaks.push(text.len()),
                "×" => {}
                hex => text.push(char::from_u32(u32::from_str_radix(hex, 16).unwrap()).unwrap()),
            }
        }
        (text, breaks)
    };
    let cases: Vec<_> = file.lines().filter(|line| line.starts_with('÷')).map(parse).collect();
    assert!(cases.len() > 700);
    cases
}

#[test]
#[ignore = "needs the test data"]
fn unicode_break_tests_pass_in_both_directions() {
    for (text, breaks) in break_tests() {
        check_boundaries(text.as_bytes(), &breaks);
    }
}

#[test]
#[ignore = "needs the test data"]
fn every_backend_counts_unicodes_break_tests_at_every_alignment() {
    let cases = break_tests();
    each_backend(|backend| {
        for (text, breaks) in &cases {
            assert_eq!(grapheme::length(text.as_bytes()), breaks.len() - 1, "{backend:?} {text:?}");
            for before in 0..135 {
                // A tab is a cluster by itself, whatever is beside it.
                let padded = "\t".repeat(before) + text + &"\t".repeat(70);
                let count = grapheme::length(padded.as_bytes());
                assert_eq!(count, before + breaks.len() - 1 + 70, "{backend:?} {padded:?}");
            }
        }
    });
}

#[test]
#[ignore = "needs the test data"]
fn every_emoji_is_one_cluster() {
    let emoji = emoji_tests();
    for (sequence, _) in &emoji {
        check_boundaries(sequence.as_bytes(), &[0, sequence.len()]);
    }
    let all: String = emoji.iter().flat_map(|(sequence, _)| [sequence, "\n"]).collect();
    each_backend(|_| assert_eq!(grapheme::length(all.as_bytes()), 2 * emoji.len()));
}

#[test]
fn every_character_joins_its_neighbours_as_the_oracle_says() {
    // Between them, these contexts tell all classes apart.
    let contexts = [("a", "a"), ("\u{1100}", "\u{11A8}"), ("각", "\u{1161}"), ("\r", "\u{301}")];
    let more = [("क\u{94D}", "क"), ("क", "क"), ("👩\u{200D}", "🇰"), ("👩", "\u{200D}👩")];
    // The planes from 4 to 13, 15 and 16 are uniform.
    let chars =
        all_chars().filter(|&c| matches!(c as u32 >> 16, 0..4 | 14) || c as u32 & 0xFF == 0);
    let samples: Vec<_> = chars
        .map(|c| {
            let parts = contexts.iter().chain(&more);
            let text: String = parts.map(|(before, after)| format!("{before}{c}{after}")).collect();
            let expected = Vec::from_iter(text.graphemes(true).map(str::as_bytes));
            assert_eq!(Vec::from_iter(grapheme::clusters(text.as_bytes())), expected, "{c:?}");
            (expected.len(), text)
        })
        .collect();
    each_backend(|backend| {
        for (count, text) in &samples {
            assert_eq!(grapheme::length(text.as_bytes()), *count, "{backend:?} {text:?}");
        }
    });
}

#[test]
fn boundaries_of_random_text_are_the_oracles() {
    let mut rng = Rng::new(1);
    for _ in 0..20_000 {
        let text = rng.rough_clusters(60);
        check_boundaries(&text, &boundaries(&oracle_clusters(&text)));
    }
}

#[test]
fn every_backend_counts_as_the_oracle_does_between_unmapped_pages() {
    let mut page = Guarded::new();
    each_backend(|backend| {
        let mut rng = Rng::new(2);
        for round in 0..40_000 {
            let text = rng.rough_clusters(if round % 2 == 0 { 70 } else { 400 });
            let expected = oracle_clusters(&text).len();
            let shown = text.escape_ascii();
            assert_eq!(grapheme::length(page.at_end(&text)), expected, "{backend:?} {shown}");
            assert_eq!(
                grapheme::length(page.at(round % 64, &text)),
                expected,
                "{backend:?} {shown}"
            );
        }
    });
}

#[test]
#[ignore = "needs the test data"]
fn real_text_is_counted_as_the_oracle_counts_it() {
    for name in ["arabic", "hindi", "japanese", "korean", "persian", "thai", "vietnamese"] {
        let text = data(&format!("corpus/mars-{name}.txt"));
        let expected = text.graphemes(true).count();
        each_backend(|_| assert_eq!(grapheme::length(text.as_bytes()), expected, "{name}"));
    }
}

#[test]
fn the_iterator_may_be_taken_from_both_ends() {
    let mut rng = Rng::new(3);
    for _ in 0..5_000 {
        let text = rng.rough_clusters(80);
        let mut expected = oracle_clusters(&text).into_iter();
        let mut clusters = grapheme::clusters(&text);
        for _ in 0..expected.len() + 2 {
            match rng.one_in(2) {
                true => assert_eq!(clusters.next(), expected.next()),
                false => assert_eq!(clusters.next_back(), expected.next_back()),
            }
        }
    }
}

#[test]
fn whole_clusters_are_recognized_in_any_order() {
    let mut rng = Rng::new(8);
    for _ in 0..5_000 {
        let text = rng.rough_clusters(100);
        let offsets = boundaries(&oracle_clusters(&text));
        let mut whole = grapheme::WholeClusters::new(&text);
        for _ in 0..100 {
            let [start, end] = [(); 2].map(|()| match rng.one_in(2) {
                true => rng.pick(&offsets),
                false => rng.below(text.len() + 1),
            });
            let expected = offsets.contains(&start) && offsets.contains(&end);
            assert_eq!(whole.contains(start..end), expected, "{}", text.escape_ascii());
        }
    }
}

#[test]
fn steps_from_any_offset_move_and_stay_inside_the_text() {
    let mut rng = Rng::new(4);
    for _ in 0..3_000 {
        let text = rng.rough_clusters(40);
        for offset in (0..text.len() + 2).chain([usize::MAX]) {
            match grapheme::next_boundary(&text, offset) {
                Some(next) => assert!(offset < next && next <= text.len()),
                None => assert!(offset >= text.len()),
            }
            match grapheme::previous_boundary(&text, offset) {
                Some(previous) => assert!(previous < offset),
                None => assert!(offset == 0 || offset > text.len()),
            }
        }
    }
}

#[test]
fn substr_takes_the_clusters_that_mb_substr_would_take_of_characters() {
    each_backend(|_| {
        let mut rng = Rng::new(5);
        for _ in 0..10_000 {
            let text = rng.rough_clusters(300);
            let offsets = boundaries(&oracle_clusters(&text));
            let total = offsets.len() as isize - 1;
            let [start, count] = [(); 2].map(|()| match rng.one_in(8) {
                true => rng.pick(&[isize::MIN, -1, 0, 1, isize::MAX]),
                false => rng.below(2 * total as usize + 5) as isize - total - 2,
            });
            let from = if start < 0 { total + start } else { start }.clamp(0, total);
            let to = if count < 0 { total + count } else { from.saturating_add(count) };
            let expected = offsets[from as usize]..offsets[to.clamp(from, total) as usize];
            assert_eq!(grapheme::substr(&text, start, Some(count)), expected);
        }
    });
}

#[test]
fn every_backend_stores_the_end_of_each_piece_up_to_the_capacity() {
    let mut page = Guarded::new();
    each_backend(|_| {
        let mut rng = Rng::new(6);
        for _ in 0..5_000 {
            let text = &*page.at_end(&rng.rough_clusters(300));
            let piece_length = rng.pick(&[1, 1, 2, 5, 9, 40, usize::MAX]);
            let by_cluster = rng.one_in(2);
            let split = if by_cluster { u8x_grapheme_split } else { u8x_split };
            let units = if by_cluster { oracle_clusters(text) } else { std_pieces(text) };
            let cap = rng.below(units.len() + 3);
            let offsets = boundaries(&units);
            let expected = offsets[1..].chunks(piece_length).map(|piece| piece[piece.len() - 1]);
            let mut ends = vec![0; cap];
            // SAFETY: both arrays have the lengths given.
            let stored = unsafe {
                split(text.as_ptr().cast(), text.len(), piece_length, ends.as_mut_ptr(), cap)
            };
            assert_eq!(ends[..stored as usize], Vec::from_iter(expected.take(cap)));
        }
    });
}

fn reverse_with(flags: u32) -> impl Rewriter {
    // SAFETY: the helpers that call this keep the header's contract.
    move |s, len, dst, cap| unsafe { u8x_grapheme_reverse(s, len, dst, cap, flags) }
}

#[test]
fn reverse_keeps_clusters_whole_and_treats_bad_bytes_as_scrub_does() {
    let reversed = |text: &str| String::from_iter(text.graphemes(true).rev()).into_bytes();
    let mut rng = Rng::new(7);
    for round in 0..8_000 {
        let text = rng.rough_clusters(if round % 8 == 0 { 300 } else { 40 });
        let replaced = reversed(&String::from_utf8_lossy(&text));
        let dropped = reversed(&String::from_iter(text.utf8_chunks().map(|chunk| chunk.valid())));
        let strict = u8x::validate::validate(&text).map_err(|error| -(error.kind as i32));
        assert!(replaced.len() <= 3 * text.len());
        assert_eq!(call(&text, reverse_with(U8X_DROP)), Ok(dropped), "{}", text.escape_ascii());
        check_every_cap(&text, Ok(&replaced), reverse_with(U8X_REPLACE));
        check_every_cap(&text, strict.map(|()| &replaced[..]), reverse_with(0));
    }
}

#[test]
fn reverse_refuses_to_keep_bad_bytes() {
    check_contract(reverse_with(0));
    assert_eq!(call(b"\x96\xD0", reverse_with(U8X_KEEP)), Err(U8X_ERR_ARGUMENT));
    assert_eq!(call(b"a", reverse_with(U8X_LANG_TR)), Err(U8X_ERR_ARGUMENT));
    assert!(u8x::collect(2, |out| grapheme::reverse(b"\x96\xD0", Policy::Keep, out)).is_err());
}

/// Quadratic time would be hours here, so the test need not be timed.
#[test]
fn walks_over_a_million_flags_or_marks_finish() {
    const COUNT: usize = 1_000_000;
    for (text, clusters) in [
        ("🇰".repeat(COUNT + 1), COUNT / 2 + 1),
        ("\u{301}".repeat(COUNT) + "क", 2),
        ("क\u{94D}\u{301}".repeat(COUNT / 3), 1),
        ("👩\u{200D}".repeat(COUNT / 2), 1),
        ("\u{200D}".repeat(COUNT) + "👩", 2),
        ("\u{600}".repeat(COUNT) + "🇰🇿🇰", 2),
    ] {
        let text = text.as_bytes();
        assert_eq!(walk(text, 0, grapheme::next_boundary).len(), clusters + 1);
        assert_eq!(walk(text, text.len(), grapheme::previous_boundary).len(), clusters + 1);
        assert_eq!(grapheme::substr(text, -(clusters as isize), None), 0..text.len());
        assert_eq!(grapheme::split(text, 9.try_into().unwrap()).count(), clusters.div_ceil(9));
        assert_eq!(call(text, reverse_with(0)).map(|result| result.len()), Ok(text.len()));
        each_backend(|_| assert_eq!(grapheme::length(text), clusters));
        let [mut rising, mut falling] = [(); 2].map(|()| grapheme::WholeClusters::new(text));
        let starts = 0..=text.len();
        let from_start = starts.clone().filter(|&start| rising.contains(start..start));
        let from_end = starts.rev().filter(|&start| falling.contains(start..text.len()));
        assert_eq!((from_start.count(), from_end.count()), (clusters + 1, clusters + 1));
    }
}

#[test]
fn bad_arguments_never_read_as_answers() {
    let (text, refused) = (c"ab".as_ptr(), U8X_ERR_ARGUMENT as isize);
    let mut ends = [7; 2];
    // SAFETY: each call is refused, or keeps the header's contract.
    unsafe {
        assert_eq!(u8x_grapheme_length(ptr::null(), 1), refused);
        assert_eq!(u8x_grapheme_substr(ptr::null(), 1, 0, 1, ptr::null_mut()), refused);
        assert_eq!(u8x_grapheme_next(ptr::null(), 1, 0), refused);
        assert_eq!(u8x_grapheme_prev(ptr::null(), 1, 1), refused);
        assert_eq!(u8x_is_grapheme_boundary(ptr::null(), 1, 0), 0);
        assert_eq!(u8x_grapheme_next(text, 2, 2), U8X_ERR_END as isize);
        assert_eq!(u8x_grapheme_prev(text, 2, 0), U8X_ERR_END as isize);
        assert_eq!(u8x_split(text, 2, 0, ends.as_mut_ptr(), 2), refused);
        assert_eq!(u8x_grapheme_split(text, 2, 1, ptr::null_mut(), 2), refused);
        let inside = ends.as_mut_ptr();
        assert_eq!(u8x_split(inside.cast(), 2, 1, inside, 2), refused);
        assert_eq!(u8x_grapheme_length(ptr::null(), 0), 0);
    }
    assert_eq!(ends, [7; 2]);
}
